"""What every local ruleset asks of the map: the way that a transit takes, and what a ship can do where it is."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import NAV_SQUARES, Location, Orbit, Track
from navigator.campaign.records import Place, Ship
from navigator.campaign.space.ephemeris import ellipse_of, xy_of
from navigator.campaign.space.whereabouts import (
    anchored,
    body_of,
    edge_of,
    in_orbit,
    is_placed,
    name_of,
    orbit_of,
    square_of,
    title_of,
)
from navigator.campaign.trips import Step
from navigator.errors import NavigatorError
from navigator.figures import number
from navigator.travel.stages.aiming import first_meeting
from navigator.travel.tracks import Model, local_track, model_for, orbit_on, polar_points, shares_of

KM_AN_AU = 150_000_000
LONGEST_HOURS = 1e9


@dataclass(frozen=True)
class Way:
    """A transit's stops, and the map on which they are measured. A system that is simply a point has no track."""

    stops: tuple[Location, ...]
    model: Model
    track: Track | None

    @property
    def system(self) -> str:
        return self.stops[0].system

    def straightened(self) -> "Way":
        """Flown in straight lines. Otherwise a track among the orbits curves round the star."""
        curved = self.track and self.track.view == "orbits"
        return Way(self.stops, self.model, replace(self.track, straight=True)) if self.track and curved else self

    def paced(self, legs: Sequence[float]) -> Track | None:
        """The track, with each leg's share of the trip as the rules measure it."""
        if not self.track or len(legs) < 2 or not (total := sum(legs)):
            return self.track
        return replace(self.track, shares=(0.0, *(min(run / total, 1.0) for run in accumulate(legs))))


def way_of(campaign: Campaign, step: Step, hours: Callable[[Way], float] | None = None) -> Way:
    """The way between the stops as they stand now.

    Rules that aim at where a body will be give `hours`, which says how long the ship takes over any way. Where
    planets move, such a ship flies the straight line that is measured.
    """
    given = [in_orbit(stop) for stop in (step.start, *step.via, step.end)]
    systems = {stop.system for stop in given if stop.system}
    if len(systems) != 1 or not systems <= campaign.systems.keys():
        raise NavigatorError("A transit stays inside one system.")
    system, placed = systems.pop(), [stop for stop in given if is_placed(stop)]
    if not placed:
        return Way((Location(system=system),) * len(given), "nav", None)
    stops = tuple(stop if is_placed(stop) else _rim(campaign, system, stop, placed[0]) for stop in given)
    model = model_for(campaign, stops)
    way = Way(stops, model, local_track(campaign, stops, model))
    if not hours or not campaign.settings.planets_move:
        return way
    return _aimed(campaign, way.straightened(), hours) if way_moves(campaign, way) else way.straightened()


def way_moves(campaign: Campaign, way: Way) -> bool:
    """Whether it would be measured otherwise at another hour."""
    if not campaign.settings.planets_move or way.model == "nav" or not way.track:
        return False
    return any(period_of(campaign, stop, way.model) < math.inf for stop in way.stops)


def period_of(campaign: Campaign, stop: Location, model: Model) -> float:
    """The hours in which a stop goes round on the map that measures a transit. Infinite if it stays put there."""
    place = campaign.places.get(stop.place) if model == "moons" else body_of(campaign, stop)
    if not place or model == "nav" or (model == "moons" and not place.parent):
        return math.inf
    path = ellipse_of(campaign, place)
    return path.period if path else math.inf


def _aimed(campaign: Campaign, way: Way, hours: Callable[[Way], float]) -> Way:
    """Takes each stop in turn where it will be when the ship gets to it."""
    assert way.track
    track, now = way.track, campaign.settings.clock
    passed = [orbit_on(campaign, way.stops[0], way.model, now)]
    elapsed = 0.0

    def through(points: tuple[Point, ...]) -> Way:
        return Way(way.stops[: len(points)], way.model, replace(track, points=points))

    def hours_for(gap: float) -> float:
        # Only the length of the last leg matters to its time, so it is tried as a leg straight outwards.
        *before, (degrees, radius) = polar_points(passed)
        return max(hours(through((*before, (degrees, radius), (degrees, radius + gap)))) - elapsed, 0.0)

    def gap_to(stop: Location, wait: float) -> float:
        return math.dist(xy_of(passed[-1]), xy_of(orbit_on(campaign, stop, way.model, now + elapsed + wait)))

    for stop in way.stops[1:]:
        period = period_of(campaign, stop, way.model)
        if period == math.inf:
            leg = hours_for(gap_to(stop, 0.0))
        else:
            leg = first_meeting(partial(gap_to, stop), hours_for, period)
        elapsed += leg
        passed.append(orbit_on(campaign, stop, way.model, now + elapsed))
    return through(polar_points(passed))


def led_to_arrival(campaign: Campaign, way: Way, track: Track | None, hours: float) -> Track | None:
    """For rules that measure a transit as it begins: its track, redrawn to pass each body where that will be."""
    if not track or not way_moves(campaign, way):
        return track
    passing = (campaign.settings.clock + hours * share for share in shares_of(track).tolist())
    orbits = [orbit_on(campaign, stop, way.model, hour) for stop, hour in zip(way.stops, passing, strict=True)]
    return replace(track, points=polar_points(orbits))


def leg_lengths(way: Way) -> list[float]:
    """In a straight line from stop to stop: squares, AU, or km among moons."""
    points = way.track.points if way.track else ()
    if way.model != "nav":
        points = tuple((far * math.cos(math.radians(turn)), far * math.sin(math.radians(turn))) for turn, far in points)
    return [math.dist(a, b) for a, b in pairwise(points)]


def km_a_unit(way: Way, square_km: float) -> float:
    """What one unit of `leg_lengths` comes to."""
    return {"nav": square_km, "orbits": KM_AN_AU, "moons": 1}[way.model]


def way_km(way: Way, square_km: float) -> float:
    return sum(leg_lengths(way)) * km_a_unit(way, square_km)


def _rim(campaign: Campaign, system: str, stop: Location, other: Location) -> Location:
    """Where a stop with no position of its own is, on a map that the other stop is on too."""
    edge = anchored(campaign, stop) if stop.system else edge_of(campaign, system, stop.point)
    square, orbit = square_of(campaign, other), orbit_of(campaign, other)
    if (square and square_of(campaign, edge)) or (orbit and orbit_of(campaign, edge)):
        return edge
    if orbit:
        return Location(system=system, orbit=Orbit(orbit.quadrant, round(orbit.radius * 1.1, 3)))
    return Location(system=system, square=(0.0, NAV_SQUARES / 2))


def km_an_hour(ship: Ship) -> float:
    return ship.speed * (3600 if ship.speed_unit == "kps" else 1)


def flight_hours(km: float, kph: float) -> float:
    if not km:
        return 0.0
    if kph <= 0:
        raise NavigatorError("A ship with a speed of 0 goes nowhere. Give it a top speed.")
    if km > kph * LONGEST_HOURS:
        raise NavigatorError(f"At that speed the trip would take more than {number(LONGEST_HOURS)} hours.")
    return km / kph


def ground_at(campaign: Campaign, location: Location) -> Place:
    """The place to launch from or land on."""
    if not (place := campaign.places.get(location.place)):
        raise NavigatorError(f"There is nothing to land on or launch from at {name_of(campaign, location)}.")
    return place


def no_surface(place: Place) -> str:
    """Why a ship cannot land there, if it cannot."""
    return "" if place.has_surface else f"{title_of(place)} has no surface to land on."


def no_fuel(campaign: Campaign, location: Location) -> str:
    """Why a ship cannot refuel there, if it cannot."""
    place, system = campaign.places.get(location.place), campaign.systems.get(location.system)
    sold = place.has_fuel if place else bool(system and system.port and not is_placed(location))
    return "" if sold else f"There is no fuel at {name_of(campaign, in_orbit(location))}."
