"""What every local ruleset asks of the map: the way that a transit takes, and what a ship can do where it is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import NAV_SQUARES, Location, Orbit, Track
from navigator.campaign.records import Place, Ship
from navigator.campaign.space.whereabouts import edge_of, in_orbit, is_placed, name_of, orbit_of, square_of, title_of
from navigator.campaign.trips import Step
from navigator.errors import NavigatorError
from navigator.figures import number
from navigator.travel.tracks import Model, local_track, model_for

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

    def paced(self, legs: Sequence[float]) -> Track | None:
        """The track, with each leg's share of the trip as the rules measure it."""
        if not self.track or len(legs) < 2 or not (total := sum(legs)):
            return self.track
        return replace(self.track, shares=(0.0, *(min(run / total, 1.0) for run in accumulate(legs))))


def way_of(campaign: Campaign, step: Step) -> Way:
    given = [in_orbit(stop) for stop in (step.start, *step.via, step.end)]
    systems = {stop.system for stop in given if stop.system}
    if len(systems) != 1 or not systems <= campaign.systems.keys():
        raise NavigatorError("A transit stays inside one system.")
    system, placed = systems.pop(), [stop for stop in given if is_placed(stop)]
    if not placed:
        return Way((Location(system=system),) * len(given), "nav", None)
    stops = tuple(stop if is_placed(stop) else _rim(campaign, system, stop, placed[0]) for stop in given)
    model = model_for(campaign, stops)
    return Way(stops, model, local_track(campaign, stops, model))


def leg_lengths(way: Way) -> list[float]:
    """In a straight line from stop to stop: squares, AU, or km among moons."""
    points = way.track.points if way.track else ()
    if way.model != "nav":
        points = tuple((far * math.cos(math.radians(turn)), far * math.sin(math.radians(turn))) for turn, far in points)
    return [math.dist(a, b) for a, b in pairwise(points)]


def _rim(campaign: Campaign, system: str, stop: Location, other: Location) -> Location:
    """Where a stop with no position of its own is, on a map that the other stop is on too."""
    edge, square, orbit = edge_of(campaign, system, stop.point), square_of(campaign, other), orbit_of(campaign, other)
    if (edge.square and square) or (edge.orbit and orbit):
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
