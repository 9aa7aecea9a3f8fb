"""The legs that a search may use: every lane, and a bounded choice of straight legs off them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from navigator.campaign.campaign import LANE_ENDS, POSITIONS, Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.shapes import Floats, Ints
from navigator.campaign.space.indexes import Galaxy
from navigator.travel.costs import Legs

ALL_PAIRS = 120  # up to this many systems, a leg joins every pair
NEIGHBOURS = 8  # on larger maps each system has legs to at least this many of its nearest
NEIGHBOUR_LEGS = 40_000  # and to more, while the map has no more than this many
FROM_STOPS = 500  # a start, waypoint or end has legs to this many
_AT_A_TIME = 16_000  # legs, so that the sums stay in the processor's cache
_COLUMNS = ("origin", "target", "lane", "length")


def map_legs(campaign: Campaign, *, off_lane: bool) -> Legs:
    """The map's own legs in order of origin, kept until it changes."""

    def build() -> Legs:
        campaign.let_go(("legs", off_lane))
        galaxy = campaign.index(Galaxy)
        forth, back = np.flatnonzero(galaxy.lane_alive), np.flatnonzero(galaxy.lane_alive & ~galaxy.one_way)
        pairs = _neighbours(campaign) if off_lane else np.empty((0, 2), np.intp)
        a, b = galaxy.ends.T
        # A stable argsort at a fifth of the time. All is done in place, as fresh memory costs more than the sums.
        order = np.concatenate([a[forth], b[back], pairs[:, 0]])
        order <<= 32
        order |= np.arange(len(order))
        order.sort()
        origin = order >> 32
        order &= 0xFFFFFFFF
        target = np.concatenate([b[forth], a[back], pairs[:, 1]]).take(order)
        lane = np.concatenate([forth, back, np.full(len(pairs), -1)]).take(order)
        del order, forth, back
        return Legs(galaxy.xy.copy(), origin, target, lane, _lengths(galaxy.xy, origin, target))

    return campaign.derived(("legs", off_lane), (*POSITIONS, *LANE_ENDS), build)


def added_pairs(campaign: Campaign, stops: Sequence[int], deep: Sequence[Point], *, lanes_only: bool) -> list[Ints]:
    """Straight legs to and from these nodes that the map's own lack. `deep` places the nodes past the last slot."""
    galaxy = campaign.index(Galaxy)
    systems, xy = np.flatnonzero(galaxy.alive), np.concatenate([galaxy.xy, np.reshape(deep, (-1, 2))])
    wanting = {stop for stop in stops if stop >= len(galaxy.ids) or (len(systems) > ALL_PAIRS and not lanes_only)}
    if lanes_only and wanting and campaign.lanes:  # deep space is on no lane, so it gets one leg to the nearest
        systems = np.unique(galaxy.ends[galaxy.lane_alive])
    near = {stop: _nearest(xy, systems, stop, 1 if lanes_only else FROM_STOPS) for stop in wanting}
    pairs = [pairs_of(stop, near[stop]) for stop in sorted(wanting.intersection(stops[:-1]))]
    pairs += [pairs_of(near[stop], stop) for stop in sorted(wanting.intersection(stops[1:]))]
    if not lanes_only:
        pairs += [pairs_of(a, b) for a, b in pairwise(stops) if a in wanting and b in wanting]
    return pairs


def extended(lasting: Legs, deep: Sequence[Point], pairs: Sequence[Ints]) -> Legs:
    """With nodes in deep space, and a leg off the lanes for each pair."""
    if not deep and not pairs:
        return lasting
    ends = np.concatenate([np.empty((0, 2), np.intp), *pairs])
    ends = ends[ends[:, 0] != ends[:, 1]]
    added = legs_of(np.concatenate([lasting.xy, np.reshape(deep, (-1, 2))]), ends, np.full(len(ends), -1))
    columns = (np.concatenate([getattr(part, name) for part in (lasting, added)]) for name in _COLUMNS)
    origin, target, lane, length = columns
    return Legs(added.xy, origin, target, lane, length, (lasting, added) if len(ends) else None)


def legs_of(xy: Floats, ends: Ints, lane: Ints) -> Legs:
    origin, target = np.ascontiguousarray(ends.T)
    return Legs(xy, origin, target, lane, _lengths(xy, origin, target))


def _lengths(xy: Floats, origin: Ints, target: Ints) -> Floats:
    lengths = np.empty(len(origin))
    for start in range(0, len(origin), _AT_A_TIME):
        part = slice(start, start + _AT_A_TIME)
        lengths[part] = np.hypot(*(xy.take(target[part], 0) - xy.take(origin[part], 0)).T)
    return lengths


def pairs_of(origins: ArrayLike, targets: ArrayLike) -> Ints:
    return np.column_stack([side.ravel() for side in np.broadcast_arrays(origins, targets)]).astype(np.intp)


def _nearest(xy: Floats, systems: Ints, node: int, most: int) -> Ints:
    if len(systems) <= most:
        return systems
    nearest: Ints = systems[np.argpartition(np.hypot(*(xy[systems] - xy[node]).T), most)[:most]]
    return nearest


def _neighbours(campaign: Campaign) -> Ints:
    """Pairs of slots, both ways. Nearest neighbours leave clusters apart, so a triangulation bridges the gaps."""

    def build() -> Ints:
        galaxy = campaign.index(Galaxy)
        systems = np.flatnonzero(galaxy.alive)
        size, each = len(systems), np.arange(len(systems))[:, None]
        if size <= ALL_PAIRS:
            pairs = pairs_of(each, each.T)
        else:
            from scipy.spatial import Delaunay, KDTree

            xy = galaxy.xy[systems] - galaxy.xy[systems].mean(axis=0)
            _, nearest = KDTree(xy).query(xy, min(max(NEIGHBOURS, NEIGHBOUR_LEGS // size) + 1, size))
            # The jitter lets systems lie in one line or on one spot.
            jitter = np.random.default_rng(0).uniform(-1e-5, 1e-5, xy.shape)
            corners = Delaunay(xy / (np.abs(xy).max() or 1) + jitter).simplices
            pairs = np.concatenate([pairs_of(each, nearest), pairs_of(corners, np.roll(corners, 1, axis=1))])
            codes = np.sort(np.concatenate([pairs @ (size, 1), pairs @ (1, size)]))
            pairs = np.column_stack(np.divmod(codes[np.diff(codes, prepend=-1) > 0], size))
        slots: Ints = systems[pairs[pairs[:, 0] != pairs[:, 1]]]
        return slots

    return campaign.derived("neighbours", POSITIONS, build)
