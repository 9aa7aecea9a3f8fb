"""Everything drawn over a map, gathered from whoever has something to show."""

from collections.abc import Iterable
from dataclasses import fields, replace
from itertools import chain
from typing import Any

from PySide6.QtCore import QEasingCurve, QObject, QSignalBlocker, QVariantAnimation

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.space.whereabouts import anchored, orbit_of, satellite_orbit, title_of
from navigator.campaign.trips import Flight, Step
from navigator.geometry.projection import position
from navigator.geometry.scene import DrawnRoute, Overlay, Sheet
from navigator.travel.fly.pace import beat_at
from navigator.travel.passage import Mark
from navigator.travel.plan.gauges import worst_peril
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.supplies import Outlook
from navigator.travel.ruleset import Stage
from navigator.travel.tracks import local_track, location_at, part_of
from navigator.travel.words.totals import totals
from navigator.ui.map.view import MapView

_BLANK = Overlay()
_CLEAR_DEGREES = 8  # round an orbit, past which a route's end is clear of its planet's symbol


class Layers(QObject):
    """Named overlays on one map. Their routes add up; for anything else the last one set wins."""

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self._view = view
        self._layers: dict[str, Overlay] = {}
        self._ripple, self._glide = (QVariantAnimation(self) for _ in range(2))
        self._pinged: Point = (0, 0)
        self._gliding: tuple[str, Track] | None = None
        self._ripple.valueChanged.connect(lambda run: self.set("ping", Overlay(ping=(self._pinged, run))))
        self._ripple.finished.connect(lambda: self.set("ping", _BLANK))
        self._glide.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._glide.valueChanged.connect(self._glide_to)
        self._glide.finished.connect(self.settle)

    def set(self, name: str, overlay: Overlay) -> None:
        self._layers[name] = overlay
        merged: dict[str, Any] = {
            field.name: value
            for layer in self._layers.values()
            for field in fields(layer)
            if (value := getattr(layer, field.name)) is not None and (field.name == "reachable" or value)
        }
        merged["routes"] = tuple(route for layer in self._layers.values() for route in layer.routes)
        self._view.set_overlay(Overlay(**merged))

    def shows(self, name: str) -> bool:
        return self._layers.get(name, _BLANK) != _BLANK

    def ping(self, point: Point) -> None:
        self._pinged = point
        _play(self._ripple, 0.0, 1.0, 1600)

    def glide(self, ship: str, track: Track, start: float, end: float) -> None:
        """Show a ship moving between two shares of a track. The campaign already has it at the end."""
        self._gliding = ship, track
        self._glide_to(start)  # or the first frame would show it at the end
        _play(self._glide, start, end, round(350 + 650 * (end - start)))

    def settle(self) -> None:
        self._glide.stop()
        self._gliding = None
        self.set("glide", _BLANK)

    def _glide_to(self, share: float) -> None:
        if self._gliding:
            ship, track = self._gliding
            trail = DrawnRoute(part_of(track, 0, share), "travelled")
            self.set("glide", Overlay(routes=(trail,), ships={ship: location_at(track, share)}))


def _play(animation: QVariantAnimation, start: float, end: float, milliseconds: int) -> None:
    animation.stop()
    with QSignalBlocker(animation):
        animation.setStartValue(float(start))
        animation.setEndValue(float(end))
        animation.setDuration(milliseconds)
    animation.start()


def track_on(campaign: Campaign, sheet: Sheet, step: Step, track: Track | None) -> Track | None:
    """A transit measured on one of a system's two maps is also drawn on the other."""
    other = track and track.system == sheet.system and track.view not in (sheet.view, "galaxy") and not sheet.around
    if other and sheet.view != "galaxy":
        return local_track(campaign, [step.start, *step.via, step.end], sheet.view)
    return track


def routes_of(campaign: Campaign, sheet: Sheet, itinerary: Itinerary, style: Any = "planned") -> Iterable[DrawnRoute]:
    for stage in itinerary.stages:
        if track := track_on(campaign, sheet, stage.step, stage.track):
            marks = (*stage.plan.marks, *_meeting(campaign, stage, track)) if style != "alternative" else ()
            yield DrawnRoute(
                track, style, marks if track is stage.track else tuple(replace(m, point=None) for m in marks)
            )
    if style == "planned" and itinerary.priced:
        yield from _danger_on(campaign, sheet, itinerary)
        if turning := itinerary.kept.get("outlook", Outlook()).no_return:
            spot = spot_on(campaign, sheet, itinerary.stages[turning[0]], turning[1])
            yield from _sign(campaign, sheet, spot, "Point of no return")


def _meeting(campaign: Campaign, stage: Stage, track: Track) -> Iterable[Mark]:
    """A route to a body that moves ends in what is still empty space, so that spot is named."""
    end, place = stage.step.end, campaign.places.get(stage.step.end.place)
    now = satellite_orbit(campaign, end) if track.around else orbit_of(campaign, end)
    if not (place and now and now.radius and track.view == "orbits"):
        return
    if abs((track.points[-1][0] - now.degrees + 180) % 360 - 180) > _CLEAR_DEGREES:
        yield Mark(1.0, f"{title_of(place)} by then")


def spot_on(campaign: Campaign, sheet: Sheet, stage: Stage, share: float) -> Location | None:
    """Where the ship is, that far through a stage; None if this map does not show it."""
    track = track_on(campaign, sheet, stage.step, stage.track)
    spot = location_at(track, share) if track else stage.step.start
    return spot if position(campaign, sheet, spot) else None


def nearest_on(campaign: Campaign, sheet: Sheet, itinerary: Itinerary, index: int) -> Location | None:
    """For a stage that is not on this map: where the journey leaves the map before it, or else enters it after."""
    steps = itinerary.steps
    before = (end for step in reversed(steps[: index + 1]) for end in (step.end, step.start))
    after = (end for step in steps[index + 1 :] for end in (step.start, step.end))
    return next((end for end in chain(before, after) if position(campaign, sheet, end)), None)


def _danger_on(campaign: Campaign, sheet: Sheet, itinerary: Itinerary) -> Iterable[DrawnRoute]:
    """A sign where the ship is most at risk."""
    if not (peril := worst_peril(itinerary)):
        return
    spot, label = spot_on(campaign, sheet, itinerary.stages[peril.stage], peril.share), totals(itinerary).danger
    if not spot:
        spot, label = nearest_on(campaign, sheet, itinerary, peril.stage), f"Off this map: {label}"
    yield from _sign(campaign, sheet, spot, label)


def _sign(campaign: Campaign, sheet: Sheet, spot: Location | None, label: str) -> Iterable[DrawnRoute]:
    if spot and (point := _track_point(campaign, sheet, spot)):
        track = Track(view=sheet.view, points=(point,), system=sheet.system, around=sheet.around)
        yield DrawnRoute(track, "planned", (Mark(0.0, label, "danger"),))


def _track_point(campaign: Campaign, sheet: Sheet, spot: Location) -> Point | None:
    """As a track on that map holds it."""
    if sheet.view != "orbits":
        return position(campaign, sheet, spot)
    orbit = satellite_orbit(campaign, spot) if sheet.around else orbit_of(campaign, anchored(campaign, spot))
    return (orbit.degrees, orbit.radius) if orbit else (0.0, 0.0)


def routes_in_flight(flight: Flight, ahead: Any = "planned") -> Iterable[DrawnRoute]:
    if flight.track:
        share = beat_at(flight.result, flight.flown).share
        yield DrawnRoute(part_of(flight.track, 0, share), "travelled")
        yield DrawnRoute(part_of(flight.track, share, 1), ahead)
