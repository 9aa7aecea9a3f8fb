"""Waypoints that keep a nav-map course out of hazards."""

import math
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import pairwise, starmap

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import NAV_SQUARES, Location
from navigator.campaign.parts.shapes import Bools, Floats, Ints, Shape, bounds, contains, touches
from navigator.campaign.records import Ship, Terrain
from navigator.campaign.space.indexes import terrain_in
from navigator.campaign.trips import Step
from navigator.travel.plan.safety import Prospect, safest_of
from navigator.travel.ruleset import Local
from navigator.travel.stages.inside import way_of
from navigator.travel.stages.own_hazards import menace, stage_of

Obstacles = tuple[tuple[Shape, float], ...]  # each with its severity
_MOVES = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3) if math.gcd(dx, dy) == 1]
# Squares of detour worth one point of a hazard's severity: at any price, then only where it is cheap.
_PRICES = (1000.0, 12.0, 2.0)


def way_round(local: Local, campaign: Campaign, ship: Ship, step: Step) -> tuple[Location, ...]:
    """The ruleset's own waypoints, or else ours: it need not know of the GM's own hazards."""
    via = local.safest(campaign, ship, step)
    mined = any(terrain.hazard for terrain in terrain_in(campaign, step.start.system))
    return safest_via(local, campaign, ship, step) if mined and via == step.via else via


def safest_via(
    local: Local, campaign: Campaign, ship: Ship, step: Step, severity: Callable[[Terrain], float] = lambda _: 0
) -> tuple[Location, ...]:
    """Round the GM's own hazards, and any other terrain that has a `severity`. It keeps the step's own waypoints.

    Each detour is judged by its real odds, against the direct line too.
    """
    way = way_of(campaign, step)
    if way.model != "nav" or not way.track:
        return step.via

    def dread(terrain: Terrain) -> float:
        if not terrain.hazard:
            return severity(terrain)
        return 0 if terrain.id in step.ticks else menace(terrain.hazard)

    # What holds a stop, or counts wherever the ship goes, cannot be steered round.
    stops = way.track.points
    obstacles = tuple(
        (terrain.shape, weight)
        for terrain in terrain_in(campaign, way.system)
        if terrain.shape and (weight := dread(terrain)) and not contains(terrain.shape, stops).any()
    )
    if not any(touches(shape, stops[:-1], stops[1:]).any() for shape, _ in obstacles):
        return step.via
    courses = [step.via]
    for price in _PRICES:
        via: list[Location] = []
        for stop, (start, end) in zip(way.stops[1:], pairwise(stops), strict=True):
            via += [*(Location(system=way.system, square=turn) for turn in _turns(start, end, obstacles, price)), stop]
        courses.append(tuple(via[:-1]))
    if len(set(courses)) == 1:
        return step.via
    transits = [stage_of(local, campaign, ship, replace(step, via=via)) for via in dict.fromkeys(courses)]
    # Where the odds are the same, as they are for a pilot who cannot fail, it is still better to keep out of a hazard.
    return safest_of(transits, lambda stage: Prospect.of(stage)._replace(hazards=len(stage.plan.marks))).step.via


@lru_cache(maxsize=64)
def _walks(first: int, obstacles: Obstacles, price: float) -> Ints:
    """For each square, the one before it on the cheapest walk from the first. Route search asks for many ends."""
    from scipy.sparse import csr_array  # late: the first frame does not need it
    from scipy.sparse.csgraph import dijkstra

    squares, _, _, length = _grid()
    cost: Floats = length.copy()
    for shape, severity in obstacles:
        cost[_entering(shape)] += severity * price
    graph = csr_array((cost, *_columns_and_rows()), shape=(len(squares),) * 2)
    before: Ints = dijkstra(graph, indices=[first], return_predecessors=True)[1][0].astype(np.intp)
    return before


@lru_cache(maxsize=4096)
def _turns(start: Point, end: Point, obstacles: Obstacles, price: float) -> tuple[Point, ...]:
    """The cheapest walk over the grid, pulled straight. The crew's plan and the GM's mostly ask for the same ones."""
    if price < _PRICES[0]:
        turns = _turns(start, end, obstacles, _PRICES[0])
        further = sum(starmap(math.dist, pairwise([start, *turns, end]))) - math.dist(start, end)
        # Going round cost less than the mildest hazard does at this price too, so a second search would find the same.
        if further <= price * min(severity for _, severity in obstacles):
            return turns
    squares = _grid()[0]
    first, last = map(_nearest_square, (start, end))
    before = _walks(first, obstacles, price)
    walk = [last]
    while walk[-1] != first:
        walk.append(before.item(walk[-1]))
    path = np.array([start, *squares[walk[::-1]], end])
    clear = [shape for shape, _ in obstacles if not touches(shape, path[:-1], path[1:]).any()]
    return tuple(_pulled_straight(path, clear))


def _nearest_square(point: Point) -> int:
    column, row = (min(max(math.ceil(along - 0.5), 0), NAV_SQUARES - 1) for along in point)
    return column * NAV_SQUARES + row


def _pulled_straight(path: Floats, shapes: Sequence[Shape]) -> list[Point]:
    def clear(starts: Floats, ends: Floats) -> Bools:
        starts, ends = np.broadcast_arrays(starts, ends)
        free: Bools = ~np.any([np.zeros(len(ends), bool), *(touches(shape, starts, ends) for shape in shapes)], axis=0)
        return free

    kept, at = [path[0]], 0
    while at < len(path) - 1:
        at += 1 + int(np.flatnonzero(clear(path[at], path[at + 1 :]))[-1])
        kept.append(path[at])
    # Two turns that hug one hazard can often be one, for a square or two more.
    squares, at = _grid()[0], 1
    while at < len(kept) - 2:
        start, end = kept[at - 1], kept[at + 2]
        through = np.hypot(*(squares - start).T) + np.hypot(*(squares - end).T)
        near = np.flatnonzero(through <= 1.03 * sum(math.dist(a, b) for a, b in pairwise(kept[at - 1 : at + 3])))
        if len(near := near[clear(start, squares[near]) & clear(squares[near], end)]):
            kept[at : at + 2] = [squares[near[through[near].argmin()]]]
        else:
            at += 1
    return [(float(x), float(y)) for x, y in kept[1:-1]]


@cache
def _grid() -> tuple[Floats, Ints, Ints, Floats]:
    """Every square, and every move to one of its sixteen neighbours: from, to and length."""
    squares = np.indices((NAV_SQUARES, NAV_SQUARES)).reshape(2, -1).T
    ends = squares[:, None] + np.array(_MOVES)
    origin, move = np.nonzero(((ends >= 0) & (ends < NAV_SQUARES)).all(axis=2))
    target = ends[origin, move] @ (NAV_SQUARES, 1)
    return squares.astype(float), origin, target, np.hypot(*np.array(_MOVES).T)[move]


@cache
def _columns_and_rows() -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The grid's moves as a sparse matrix holds them."""
    squares, origin, target, _ = _grid()
    return target.astype(np.int32), np.searchsorted(origin, np.arange(len(squares) + 1)).astype(np.int32)


@lru_cache(maxsize=256)
def _entering(shape: Shape) -> Ints:
    """The moves that touch the shape from outside. A feature counts once, however long the ship is in it."""
    squares, origin, target, _ = _grid()
    inside = contains(shape, squares)
    entering = ~inside[origin] & inside[target]
    # A move between two squares outside it can still clip it.
    left, top, right, bottom = bounds(shape)
    near = ((squares >= (left - 3, top - 3)) & (squares <= (right + 3, bottom + 3))).all(axis=1)
    outside = (near & ~inside)[origin] & ~inside[target]
    entering[outside] = touches(shape, squares[origin[outside]], squares[target[outside]])
    return np.flatnonzero(entering)
