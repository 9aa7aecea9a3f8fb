"""Where a location is on each map, and what to call it."""

import math
from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import NAV_SQUARES, Location, Orbit, orbit_at, orbit_name, square_name
from navigator.campaign.parts.shapes import Floats, Ints, distance_to_lines
from navigator.campaign.records import Lane, Place, Record, System, Thing
from navigator.campaign.space.ephemeris import position_of
from navigator.campaign.space.indexes import KNOWN, Galaxy, has_interior, places_in, terrain_in
from navigator.campaign.space.notable import notable_lanes
from navigator.campaign.space.worlds import main_world
from navigator.figures import nearest, number


def location_of(record: System | Place) -> Location:
    return Location(system=record.id) if isinstance(record, System) else Location(system=record.system, place=record.id)


def galaxy_point(campaign: Campaign, location: Location) -> Point:
    if system := campaign.systems.get(location.system):
        return system.x, system.y
    return location.point or (0.0, 0.0)


def body_of(campaign: Campaign, location: Location) -> Place | None:
    """The place that the location is at or circles: for a moon, its planet."""
    place = campaign.places.get(location.place or location.around)
    return campaign.places.get(place.parent, place) if place else None


def square_of(campaign: Campaign, location: Location) -> Point | None:
    """Where it is on the nav map. A satellite with no square of its own shares its planet's."""
    if (place := campaign.places.get(location.place)) and place.square:
        return place.square
    body = body_of(campaign, location)
    return body.square if body else location.square


def orbit_of(campaign: Campaign, location: Location, hour: float | None = None) -> Orbit | None:
    """Where it is around the primary, in AU, at that hour or else now. A satellite shares its planet's position."""
    body = body_of(campaign, location)
    return position_of(campaign, body, hour) if body else location.orbit


def satellite_orbit(campaign: Campaign, location: Location, hour: float | None = None) -> Orbit | None:
    """Where it is around `body_of` the location, in km, at that hour or else now. None at that body itself."""
    if location.around:
        return location.orbit
    place = campaign.places.get(location.place)
    return position_of(campaign, place, hour) if place and place.parent in campaign.places else None


def is_placed(location: Location) -> bool:
    """Whether it says where in its system it is."""
    return bool(location.place or location.square or location.orbit)


def edge_of(campaign: Campaign, system: str, facing: Point | None = None) -> Location:
    """The rim of a system on the side that faces a galaxy position."""
    if not has_interior(campaign, system):
        return Location(system=system)
    here = campaign.systems[system]
    dx, dy = (facing[0] - here.x, facing[1] - here.y) if facing and facing != (here.x, here.y) else (-1.0, 0.0)
    places = [place for place in places_in(campaign, system) if not place.parent]
    radii = [place.orbit.radius for place in places if place.orbit]
    radii += [terrain.band.outer for terrain in terrain_in(campaign, system) if terrain.band and not terrain.parent]
    if radii and (here.model == "orbits" or not any(place.square for place in places)):
        quadrant = orbit_at(math.degrees(math.atan2(-dy, dx)), 0).quadrant
        return Location(system=system, orbit=Orbit(quadrant, round(max(radii) * 1.1, 3)))
    middle = (NAV_SQUARES - 1) / 2
    longer = max(abs(dx), abs(dy))
    x, y = (float(nearest(middle + middle * axis / longer)) for axis in (dx, dy))
    return Location(system=system, square=(x, y))


def anchored(campaign: Campaign, location: Location) -> Location:
    """The location; or, if it does not say where in its system it is, the main world, or failing that the rim."""
    if is_placed(location) or not location.system:
        return location
    world = main_world(campaign, location.system)
    return location_of(world) if world else edge_of(campaign, location.system)


def loosened(campaign: Campaign, location: Location, present: Callable[[str], bool]) -> Location:
    """The same spot, as bare coordinates wherever it names a record that is not `present`."""
    if location.system and not present(location.system):
        return Location(point=galaxy_point(campaign, location))
    anchor = location.place or location.around
    body = body_of(campaign, location)
    if not anchor or (present(anchor) and body and present(body.id)):
        return location
    if body and present(body.id) and (circling := satellite_orbit(campaign, location)):
        return Location(system=location.system, around=body.id, orbit=circling)
    square = square_of(campaign, location)
    orbit = orbit_of(campaign, location)
    if orbit and (not square or campaign.systems[location.system].model == "orbits"):
        return Location(system=location.system, orbit=orbit)
    return Location(system=location.system, square=square)


def in_orbit(location: Location) -> Location:
    """The same location, but above the surface if it was on one."""
    return replace(location, surface=None)


_NOUNS = {"systems": "system", "lanes": "lane", "places": "place", "regions": "region", "roster": "craft"}


def title_of(record: Record) -> str:
    """A record's name, or what stands in for one."""
    if name := getattr(record, "name", ""):
        return str(name)
    if isinstance(record, Thing) and record.known == "detected":
        return "Unknown contact"
    return f"Unnamed {_NOUNS.get(record.table, type(record).__name__.lower())}"


def name_of(campaign: Campaign, location: Location) -> str:
    if place := campaign.places.get(location.place):
        if location.surface is None:
            return title_of(place)
        return f"{title_of(place)} ({location.surface or 'surface'})"
    if not (system := campaign.systems.get(location.system)):
        charted_only = campaign.settings.audience == "players"
        return deep_space_name(campaign, galaxy_point(campaign, location), charted_only=charted_only)
    if location.orbit and (planet := campaign.places.get(location.around)):
        return f"{title_of(planet)} {orbit_name(location.orbit, of_planet=True)}"
    if location.square:
        return f"{title_of(system)} {square_name(location.square)}"
    return f"{title_of(system)} {orbit_name(location.orbit)}" if location.orbit else title_of(system)


def deep_space_name(campaign: Campaign, point: Point, *, charted_only: bool) -> str:
    """Such as "Deep space near Gacerian, on the Hydian Way"."""
    galaxy = campaign.index(Galaxy)
    named = galaxy.alive & (galaxy.known == KNOWN["charted"]) if charted_only else galaxy.alive
    if not named.any():
        return f"Deep space ({number(point[0], 1)}; {number(point[1], 1)})"
    squares = (galaxy.xy[:, 0] - point[0]) ** 2 + (galaxy.xy[:, 1] - point[1]) ** 2
    near = f"Deep space near {title_of(campaign.systems[galaxy.ids[np.where(named, squares, np.inf).argmin()]])}"
    for lane in _named_lanes_at(campaign, point):
        ends = (campaign.systems[lane.a], campaign.systems[lane.b])
        known = lane.known == "charted" and all(end.known != "hidden" for end in ends)
        if not charted_only or (known and (not lane.dates or lane.dates.cover(campaign.settings.clock))):
            return f"{near}, on {'' if lane.name.lower().startswith('the ') else 'the '}{lane.name}"
    return near


def _named_lanes_at(campaign: Campaign, point: Point) -> list[Lane]:
    """Those that pass within a hundredth of their length. A wormhole does not cross the space between its ends."""
    galaxy = campaign.index(Galaxy)

    def lines() -> tuple[Ints, Floats, Floats, Floats, Floats]:
        lanes = (lane for lane in notable_lanes(campaign) if lane.name and lane.kind != "wormhole")
        slots = np.array([galaxy.lane_slot[lane.id] for lane in lanes], np.intp)
        a, b = galaxy.xy[galaxy.ends[slots, 0]], galaxy.xy[galaxy.ends[slots, 1]]
        return slots, a, b, (a[:, 0] + b[:, 0]) / 2, np.hypot(*(b - a).T)

    slots, a, b, middle, length = campaign.derived("named lanes", ["systems", "lanes"], lines)
    near = np.flatnonzero(np.abs(middle - point[0]) <= length)
    gaps = distance_to_lines(point, a[near], b[near])
    on = np.flatnonzero(gaps <= length[near] / 100)
    return [campaign.lanes[galaxy.lane_ids[slot]] for slot in slots[near[on[np.argsort(gaps[on])]]]]


def stop_name(campaign: Campaign, location: Location, other_end: Location) -> str:
    """One end of a stage. A jump point is named for where it leads, so across one the system's name is clearer."""
    place = campaign.places.get(location.place)
    across = location.system != other_end.system and (not place or place.kind == "jump-point")
    return name_of(campaign, Location(system=location.system) if across and location.system else location)
