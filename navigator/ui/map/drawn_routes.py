"""Turns an itinerary or a flight into the lines and marks that one map shows of it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import Any

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.space.whereabouts import anchored, orbit_of, satellite_orbit, title_of
from navigator.campaign.trips import Flight, Step
from navigator.geometry.projection import position
from navigator.geometry.scene import DrawnRoute, Sheet
from navigator.travel.fly.pace import beat_at
from navigator.travel.passage import Mark
from navigator.travel.plan.gauges import worst_peril
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.supplies import Outlook
from navigator.travel.ruleset import Stage
from navigator.travel.tracks import local_track, location_at, part_of
from navigator.travel.words.totals import totals

_CLEAR_DEGREES = 8  # round an orbit, past which a route's end is clear of its planet's symbol


def track_on(campaign: Campaign, sheet: Sheet, step: Step, track: Track | None) -> Track | None:
    """A transit measured on one of a system's two maps is also drawn on the other."""
    other = track and track.system == sheet.system and track.view not in (sheet.view, "galaxy") and not sheet.around
    if other and sheet.view != "galaxy":
        return local_track(campaign, [step.start, *step.via, step.end], sheet.view)
    return track


def routes_of(campaign: Campaign, sheet: Sheet, itinerary: Itinerary, style: Any = "planned") -> Iterable[DrawnRoute]:
    still_in: set[str] = set()
    for stage in itinerary.stages:
        if track := track_on(campaign, sheet, stage.step, stage.track):
            marks = (*stage.plan.marks, *_meeting(campaign, stage, track)) if style != "alternative" else ()
            if track.view == "galaxy":
                # A hazard that spans several jumps is marked once, where the route enters it.
                was_in = still_in
                still_in = {mark.label for mark in marks if mark.kind == "hazard"}
                marks = tuple(mark for mark in marks if mark.kind != "hazard" or mark.label not in was_in)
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
    end = stage.step.end
    place = campaign.places.get(stage.step.end.place)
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
    spot = spot_on(campaign, sheet, itinerary.stages[peril.stage], peril.share)
    label = totals(itinerary).danger
    if not spot:
        spot = nearest_on(campaign, sheet, itinerary, peril.stage)
        label = f"Off this map: {label}"
    yield from _sign(campaign, sheet, spot, label)


def _sign(campaign: Campaign, sheet: Sheet, spot: Location | None, label: str) -> Iterable[DrawnRoute]:
    if spot and (point := _track_point(campaign, sheet, spot)):
        track = Track(view=sheet.view, points=(point,), system=sheet.system, around=sheet.around)
        yield DrawnRoute(track, "planned", (Mark(0.0, label, "danger"),))


def _track_point(campaign: Campaign, sheet: Sheet, spot: Location) -> Point | None:
    """The spot in the coordinates that a track on that map uses."""
    if sheet.view != "orbits":
        return position(campaign, sheet, spot)
    orbit = satellite_orbit(campaign, spot) if sheet.around else orbit_of(campaign, anchored(campaign, spot))
    return (orbit.degrees, orbit.radius) if orbit else (0.0, 0.0)


def routes_in_flight(flight: Flight, ahead: Any = "planned") -> Iterable[DrawnRoute]:
    if flight.track:
        share = beat_at(flight.result, flight.flown).share
        yield DrawnRoute(part_of(flight.track, 0, share), "travelled")
        yield DrawnRoute(part_of(flight.track, share, 1), ahead)
