"""Leaving and entering a system: where a ship comes out, and who sees it."""

import math
from typing import Literal

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Location, Orbit, orbit_at
from navigator.campaign.records import Place, Ship, Thing
from navigator.campaign.space.indexes import places_in
from navigator.campaign.space.whereabouts import (
    body_of,
    galaxy_point,
    in_orbit,
    is_placed,
    location_of,
    orbit_of,
    satellite_orbit,
    square_of,
    title_of,
)
from navigator.campaign.trips import Line
from navigator.rulesets.psiwars.ways import regions_touching

IDEAL_POINT_KM = 384_400.0  # as far from a world as the Moon is from Earth
_WORLDS = ("planet", "gas-giant")
_COMPASS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")


def _degrees(here: Point, there: Point) -> float:
    return math.degrees(math.atan2(here[1] - there[1], there[0] - here[0]))


def arrival(campaign: Campaign, bound: Location, origin: Point, precise: bool = False) -> Location:
    """The ideal point of the world nearest to where the ship is bound. A precision jump comes out right there."""
    if precise or not is_placed(bound):
        return in_orbit(bound)
    body = body_of(campaign, bound)
    if body and body.kind == "base":
        return in_orbit(bound)
    if not body or body.kind not in _WORLDS:
        worlds = [one for one in places_in(campaign, bound.system) if one.kind in _WORLDS and one.known == "charted"]
        body = min(worlds, key=lambda world: (_apart(campaign, world, bound), world.id), default=None)
        if not body or math.isinf(_apart(campaign, body, bound)):
            return in_orbit(bound)
    # On the side of the moon that it is bound for, so that no route arrives nearer than another.
    moon = campaign.places.get(bound.place)
    parent, orbit = (moon.parent, satellite_orbit(campaign, bound)) if moon else (bound.around, bound.orbit)
    facing = orbit_at(_degrees(galaxy_point(campaign, bound), origin), 0)
    quadrant = (orbit if orbit and parent == body.id else facing).quadrant
    return Location(system=bound.system, around=body.id, orbit=Orbit(quadrant, IDEAL_POINT_KM))


def _apart(campaign: Campaign, world: Place, location: Location) -> float:
    """On the map that governs travel in the system; infinite if either is not on it."""
    if campaign.systems[world.system].model == "nav":
        square = square_of(campaign, location)
        return math.dist(world.square, square) if world.square and square else math.inf
    first, second = orbit_of(campaign, location_of(world)), orbit_of(campaign, location)
    if not first or not second:
        return math.inf
    angle = math.radians(first.degrees - second.degrees)
    return math.hypot(first.radius - second.radius * math.cos(angle), second.radius * math.sin(angle))


def sighting(
    campaign: Campaign, ship: Ship, system: str, way: Literal["Departure", "Arrival"], other: Point
) -> Line | None:
    """Anyone in a system detects a ship jumping in or out, and roughly which way: toward or from `other`."""
    if not (here := campaign.systems.get(system)):
        return None
    point = (here.x, here.y)
    ships = [one for one in campaign.ships.values() if one.location.system == system and one.id != ship.id]
    ships = [one for one in ships if one.status != "destroyed"]
    held = [region.faction for region in regions_touching(campaign, "territory", point, point)]
    factions = [campaign.factions[id] for id in dict.fromkeys(held) if id in campaign.factions]
    watchers: list[Thing] = [*ships, *factions, *(one for one in places_in(campaign, system) if one.kind == "base")]
    hostile = any(campaign.hostile(ship.faction, side) for side in [*held, *(one.faction for one in ships)])
    heading = _COMPASS[round(_degrees(point, other) / 45) % 8]
    names = ", ".join(map(title_of, watchers)) or "anyone there"
    return Line(
        f"{way} seen" + (" by an enemy" if hostile else ""),
        f"at {title_of(here)}",
        f"{'heading' if way == 'Departure' else 'from the'} {heading}, by {names}",
        tone="warning" if hostile else "plain",
        sources=(system, *(watcher.id for watcher in watchers)),
    )
