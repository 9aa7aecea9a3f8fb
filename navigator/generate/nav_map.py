"""A nav map for a system that has only orbits."""

import math
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import NAV_SQUARES
from navigator.campaign.parts.shapes import Belt, Circle, Shape
from navigator.campaign.records import Place, Record, Terrain
from navigator.campaign.space.ephemeris import position_of
from navigator.campaign.space.indexes import places_in, terrain_in
from navigator.figures import nearest

MIDDLE: Point = (NAV_SQUARES / 2, NAV_SQUARES / 2)
_RIM = 44  # squares from the middle to the outermost orbit
# Degrees from mid-quadrant, taken in turn so that the bodies of one quadrant do not stand in a row.
_FAN = (0, 27, -27, 13, -13, 36, -36)


def derive_nav_map(campaign: Campaign, system: str) -> list[Record]:
    """The system's places and terrain that had an orbit and no position on the nav map, now with one."""
    # A body that has moved gets its square in the direction that it is in now.
    now = [replace(place, orbit=position_of(campaign, place)) for place in places_in(campaign, system)]
    return [
        replace(campaign.places[one.id], square=one.square) if isinstance(one, Place) else one
        for one in laid_out(now, terrain_in(campaign, system))
    ]


def laid_out(places: Sequence[Place], terrain: Sequence[Terrain]) -> Iterator[Place | Terrain]:
    """Orbits keep their order and quadrant, on a logarithmic scale. Satellites and rings stay with their planet."""
    bodies = [(place.orbit, place) for place in places if place.orbit and not place.parent]
    bands = [(hazard.band, hazard) for hazard in terrain if hazard.band and not hazard.parent]
    squares = _scale([orbit.radius for orbit, _ in bodies] + [band.outer for band, _ in bands])
    taken = {place.square for place in places}
    fanned = dict.fromkeys(range(1, 5), 0)
    for orbit, place in sorted(bodies, key=lambda body: (body[0].radius, body[1].id)):
        if place.square:
            continue
        degrees = orbit.degrees + (_FAN[fanned[orbit.quadrant] % len(_FAN)] if orbit.bearing is None else 0)
        fanned[orbit.quadrant] += orbit.radius > 0
        out = max(squares(orbit.radius), 2) if orbit.radius else 0
        tries = (square_at(degrees + turn, out + further) for further in range(5) for turn in (0, 4, -4, 8, -8))
        square = next((one for one in tries if one not in taken), square_at(degrees, out))
        taken.add(square)
        yield replace(place, square=square)
    for place in places:
        if place.kind == "star" and not (place.square or place.orbit or place.parent) and MIDDLE not in taken:
            taken.add(MIDDLE)
            yield replace(place, square=MIDDLE)
    for band, hazard in bands:
        if not hazard.shape:
            inner = round(squares(band.inner), 1)
            outer = round(max(squares(band.outer), inner + 1), 1)
            shape: Shape = Belt(MIDDLE, inner, outer) if inner else Circle(MIDDLE, outer)
            yield replace(hazard, shape=shape)


def square_at(degrees: float, out: float) -> Point:
    """The square that is `out` squares from the middle, at an angle counterclockwise from the right."""
    turn = math.radians(degrees)
    return float(nearest(MIDDLE[0] + out * math.cos(turn))), float(nearest(MIDDLE[1] - out * math.sin(turn)))


def _scale(radii: Sequence[float]) -> Callable[[float], float]:
    outermost = max(radii, default=0) or 1.0
    knee = max(min((radius for radius in radii if radius), default=1.0), outermost / 60)
    return lambda radius: _RIM * math.log1p(radius / knee) / math.log1p(outermost / knee)
