"""Where a failed Navigation roll puts a ship: proposed from the map, and the GM's to change."""

from typing import Annotated

import numpy as np
from msgspec import Struct

from navigator.campaign.campaign import Campaign, reading
from navigator.campaign.fields import GM, Point, Value, about
from navigator.campaign.parts.locations import Location, Orbit
from navigator.campaign.space.indexes import KNOWN, Galaxy, has_interior, places_in
from navigator.campaign.space.whereabouts import edge_of, galaxy_point, title_of
from navigator.dice.throws import Sum
from navigator.errors import NavigatorError
from navigator.figures import number
from navigator.travel.passage import Asking, decide, roll

_SUNWARD_AU = 0.05
_SAMPLE = 100  # any very distant system will do, so a large map is only sampled


class Landfall(Struct, frozen=True):
    """A system that a lost ship may come out in."""

    system: str
    name: str
    rim: Location
    sunward: Location


class Whereabouts(Value, frozen=True):
    system: Annotated[
        str, about("Comes out in", GM, "Clear it for deep space, at the position below.", refers="systems")
    ] = ""
    sunward: Annotated[bool, about("Too close to the star", GM, "Otherwise it is far out, at the system's rim.")] = (
        False
    )
    point: Annotated[Point | None, about("Deep space at", GM, "Used if there is no system.", unit="pc")] = None


class Astray(Struct, frozen=True, kw_only=True):
    near: tuple[Whereabouts, ...]  # after a failure
    far: tuple[Whereabouts, ...]  # after a critical failure
    landfalls: tuple[Landfall, ...]

    def choose(self, critical: bool) -> Asking[Whereabouts]:
        proposals = self.far if critical else self.near
        drawn = yield from roll("Where the ship comes out", Sum(1, 6), concealed=True)
        proposal = proposals[(drawn.value - 1) * len(proposals) // 6]
        return (yield from decide("Where the lost ship comes out", proposal, self.describe))

    def describe(self, where: Whereabouts) -> str:
        if where.system:
            name = found.name if (found := self._landfall(where)) else "the system chosen"
            return f"Heading straight for the star of {name}" if where.sunward else f"Far out on the rim of {name}"
        if not where.point:
            raise NavigatorError("Choose a system, or give a position in deep space.")
        return f"In deep space at {number(where.point[0], 1)}; {number(where.point[1], 1)}"

    def location(self, where: Whereabouts) -> Location:
        if found := self._landfall(where):
            return found.sunward if where.sunward else found.rim
        return Location(system=where.system) if where.system else Location(point=where.point)

    def _landfall(self, where: Whereabouts) -> Landfall | None:
        return next((landfall for landfall in self.landfalls if landfall.system == where.system), None)


class _Sky:
    """The systems of a map, for finding those near a point and those far from it."""

    def __init__(self, campaign: Campaign) -> None:
        from scipy.spatial import KDTree

        galaxy = campaign.index(Galaxy)
        self._ids, self._slots = galaxy.ids, np.flatnonzero(galaxy.alive)
        self._tree = KDTree(galaxy.xy[self._slots], balanced_tree=False)
        unknown = self._slots[galaxy.known[self._slots] != KNOWN["charted"]]
        self._some = np.union1d(*(slots[:: len(slots) // _SAMPLE + 1] for slots in (self._slots, unknown)))
        self._x, self._y = galaxy.xy[self._some].T.copy()
        self._charted = galaxy.known[self._some] == KNOWN["charted"]

    def nearest(self, point: Point) -> list[str]:
        found = np.ravel(self._tree.query(point, 3)[1]).tolist()
        return [self._ids[self._slots.item(index)] for index in found if index < len(self._slots)]

    def distant(self, point: Point, reach: float) -> list[str]:
        """The farthest, with those beyond reach that the crew has not charted before the rest."""
        parsecs = np.hypot(self._x - point[0], self._y - point[1])
        order = np.lexsort((-parsecs, self._charted | (parsecs <= reach)))
        return [self._ids[slot] for slot in self._some[order[:3]].tolist()]


def astray(campaign: Campaign, start: Location, end: Location, reach: float) -> Astray:
    """For a skip between two locations. A very distant system is one beyond a skip's `reach`."""
    (x0, y0), (x, y) = galaxy_point(campaign, start), galaxy_point(campaign, end)
    wide = (round(x - 0.2 * (y - y0), 2), round(y + 0.2 * (x - x0), 2))
    sky = campaign.derived("psiwars.sky", reading("systems", "x", "y", "known"), lambda: _Sky(campaign))
    ends = (start.system, end.system)
    neighbour = [id for id in sky.nearest((x, y)) if id not in ends][:1]
    distant = [id for id in sky.distant((x, y), reach) if id not in ends][:1]
    # A system with no inner map has no rim to be far out on.
    wrong_part = [end.system] if has_interior(campaign, end.system) else []
    near = [Whereabouts(id, point=wide) for id in wrong_part + neighbour]
    far = [Whereabouts(id, point=wide) for id in distant]
    far += [Whereabouts(id, True, wide) for id in ([end.system] if end.system else neighbour)]
    off_course = Whereabouts(point=wide)
    named = dict.fromkeys(where.system for where in near + far)
    return Astray(
        near=tuple(near if near and end.system else [off_course, *near]),
        far=tuple(far or [off_course]),
        landfalls=tuple(_landfall(campaign, id, wide) for id in named),
    )


def _landfall(campaign: Campaign, system: str, facing: Point) -> Landfall:
    rim = sunward = edge_of(campaign, system, facing)
    if rim.orbit:
        sunward = Location(system=system, orbit=Orbit(rim.orbit.quadrant, _SUNWARD_AU))
    elif rim.square:
        stars = [place.square for place in places_in(campaign, system) if place.kind == "star" and place.square]
        x, y = stars[0] if stars else (50.0, 50.0)
        sunward = Location(system=system, square=(abs(x - 1), y))
    return Landfall(system, title_of(campaign.systems[system]), rim, sunward)
