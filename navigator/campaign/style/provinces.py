"""The regions that a map's colours imply: where neighbouring systems share a value, such as Mid Rim."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from navigator.campaign.campaign import POSITIONS, Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.shapes import Floats, Ints, Polygon, contains
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.style.columns import held_territories
from navigator.campaign.style.key import Key, Swatch, colour_key

_NEIGHBOURS = 7  # who vote on which region a system lies in, so that one stray does not make a hole
_LEAST_SYSTEMS = 6  # in a piece that is outlined
_MOST_SYSTEMS = 6_000  # that the outlines are worked out from. Of more, an even sample will do.
_LEAST_AGREEMENT = 0.5  # among neighbours: 0 is no more than by chance, and 1 is always


class Province(NamedTuple):
    swatch: Swatch
    shape: Polygon
    systems: int


def provinces(campaign: Campaign) -> list[Province]:
    """The largest first. There are none for values that lie scattered, or that have territories drawn already."""
    key = colour_key(campaign)
    if not key or len(campaign.systems) < 2 * _LEAST_SYSTEMS:
        return []
    drawn = {key.swatch_of(campaign.factions[one.faction].name) for one in held_territories(campaign)}
    found = campaign.derived("provinces", POSITIONS, lambda: _provinces(campaign.index(Galaxy), key), key)
    return [province for province in found if province.swatch not in drawn]


def sampled_systems(galaxy: Galaxy, key: Key) -> tuple[Floats, Ints]:
    """The distinct positions that outlines are drawn from, and the class of the system at each."""
    slots = np.flatnonzero(galaxy.alive)
    slots = slots[:: len(slots) // _MOST_SYSTEMS + 1]
    xy, first = np.unique(galaxy.xy[slots], axis=0, return_index=True)
    return xy, key.codes[slots[first]]


def lands(xy: Floats, codes: Ints, *, rounded: bool = False) -> dict[int, list[Polygon]]:
    """For each class, the space nearer to its systems than to any other's, in pieces, the largest first.

    It takes three systems or more. Rounding makes a smoother outline, which may leave out a system at a corner.
    """
    import shapely  # late, as is scipy: the first frame needs neither
    from scipy.spatial import KDTree

    step = float(np.quantile(np.asarray(KDTree(xy).query(xy, min(5, len(xy)))[0])[:, -1], 0.7))
    settled = shapely.union_all(shapely.buffer(shapely.points(xy), 2.4 * step, quad_segs=4)).buffer(-1.6 * step)
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(xy), extend_to=settled, ordered=True))
    found = {}
    for code in np.unique(codes).tolist():
        land = settled.intersection(shapely.union_all(cells[codes == code], grid_size=step / 1e4))
        land = land.buffer(0.5 * step).buffer(-0.9 * step).buffer(0.36 * step) if rounded else land.buffer(-0.06 * step)
        parts = sorted(shapely.get_parts(land.simplify(0.03 * step)), key=lambda piece: -piece.area)
        pieces = [piece for piece in parts if isinstance(piece, shapely.Polygon) and not piece.is_empty]
        found[code] = [
            Polygon(_corners(piece.exterior.coords), tuple(_corners(hole.coords) for hole in piece.interiors)[:200])
            for piece in pieces
        ]
    return found


def _corners(ring: Iterable[Sequence[float]]) -> tuple[Point, ...]:
    """A ring's corners without the last, which repeats the first."""
    return tuple((round(x, 4), round(y, 4)) for x, y in ring)[:-1]


def _provinces(galaxy: Galaxy, key: Key) -> list[Province]:
    from scipy.spatial import KDTree

    xy, codes = sampled_systems(galaxy, key)
    if len(xy) < 2 * _LEAST_SYSTEMS:
        return []
    votes = codes[KDTree(xy).query(xy, _NEIGHBOURS)[1]]
    if _agreement(codes, votes[:, 1:]) < _LEAST_AGREEMENT:
        return []
    lies_in = np.array([np.bincount(row).argmax() for row in votes])
    found = [
        Province(key.classes[code], piece, int(contains(piece, xy[codes == code]).sum()))
        for code, pieces in lands(xy, lies_in, rounded=True).items()
        for piece in pieces
        if key.classes[code].named
    ]
    return sorted((one for one in found if one.systems >= _LEAST_SYSTEMS), key=lambda one: -one.systems)


def _agreement(codes: Ints, neighbours: Ints) -> float:
    """Cohen's kappa between each system's value and its neighbours'."""
    by_chance = float(((np.bincount(codes) / len(codes)) ** 2).sum())
    alike = float((neighbours == codes[:, None]).mean())
    return (alike - by_chance) / (1 - by_chance) if by_chance < 1 else 0.0
