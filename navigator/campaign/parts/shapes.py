"""The outlines of terrain and regions, and what touches them. An edge counts as inside."""

import math
from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from navigator.campaign.fields import ALL, Amount, Point, Positive, Value, about

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
_SLACK = 1e-9
_FEW_POINTS = 20  # a line through more is quicker to try with arrays


class Circle(Value, frozen=True, tag="circle"):
    centre: Annotated[Point, about("Centre", ALL)]
    radius: Annotated[Positive, about("Radius", ALL)]


class Belt(Value, frozen=True, tag="belt"):
    centre: Annotated[Point, about("Centre", ALL)]
    inner: Annotated[Amount, about("Inner radius", ALL)]
    outer: Annotated[Positive, about("Outer radius", ALL)]

    def __post_init__(self) -> None:
        if self.inner > self.outer:
            raise ValueError("a belt's inner radius is larger than its outer")


class Polygon(Value, frozen=True, tag="polygon"):
    corners: Annotated[tuple[Point, ...], about("Corners", ALL, min_length=3, max_length=10_000)]
    # Each is a ring of corners, and what lies within it is outside the shape.
    holes: Annotated[tuple[tuple[Point, ...], ...], about("Holes", ALL, editor="none", max_length=1000)] = ()

    def __post_init__(self) -> None:
        if not all(3 <= len(hole) <= 10_000 for hole in self.holes):
            raise ValueError("a hole needs from 3 to 10,000 corners")


Shape = Circle | Belt | Polygon


def bounds(shape: Shape) -> tuple[float, float, float, float]:
    """Left, top, right, bottom."""
    if isinstance(shape, Polygon):
        xs, ys = zip(*shape.corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)
    (x, y), radius = shape.centre, radii_of(shape)[1]
    return x - radius, y - radius, x + radius, y + radius


def contains(shape: Shape, points: ArrayLike) -> Bools:
    """For each of n points."""
    return touches(shape, points, points)


def touches(shape: Shape, starts: ArrayLike, ends: ArrayLike) -> Bools:
    """For each of n straight lines."""
    a, b = (np.asarray(side, dtype=float).reshape(-1, 2) for side in (starts, ends))
    left, top, right, bottom = bounds(shape)
    low, high = np.minimum(a, b) - _SLACK, np.maximum(a, b) + _SLACK
    touched: Bools = (high[:, 0] >= left) & (low[:, 0] <= right) & (high[:, 1] >= top) & (low[:, 1] <= bottom)
    if touched.any():
        test = _touches_polygon if isinstance(shape, Polygon) else _touches_round
        touched[touched] = test(shape, a[touched], b[touched])  # type: ignore[arg-type]
    return touched


def touches_line(shape: Shape, points: Sequence[Point]) -> bool:
    """For the one line through these points."""
    if len(points) > _FEW_POINTS or isinstance(shape, Polygon):
        return bool(touches(shape, points[:-1], points[1:]).any())
    return any(first_touch(shape, start, end) is not None for start, end in pairwise(points))


def first_touch(shape: Shape, start: Point, end: Point) -> float | None:
    """How far along one straight line it first touches the shape, from 0 to 1. None if it never does."""
    if isinstance(shape, Polygon):
        return _first_touch_of_polygon(shape, start, end)
    inner, outer = radii_of(shape)
    x, y = start[0] - shape.centre[0], start[1] - shape.centre[1]
    away = math.hypot(x, y)
    if inner - _SLACK <= away <= outer + _SLACK:
        return 0.0
    dx, dy = end[0] - start[0], end[1] - start[1]
    if not (length := math.hypot(dx, dy)):
        return None
    # The line comes nearest to the centre after `along`, and misses it by `aside`.
    along, aside = -(x * dx + y * dy) / length, (x * dy - y * dx) / length
    edge = inner - _SLACK if away < inner else outer + _SLACK
    if abs(aside) > edge:
        return None
    half_chord = math.sqrt(edge**2 - aside**2)
    reached = along + half_chord if away < inner else along - half_chord
    return reached / length if 0 <= reached <= length else None


def distance_to_lines(point: ArrayLike, starts: Floats, ends: Floats) -> Floats:
    """From one point to each of n straight lines."""
    along, offset = ends - starts, np.asarray(point) - starts
    share = np.clip((offset * along).sum(axis=1) / np.maximum((along * along).sum(axis=1), 1e-300), 0, 1)
    distances: Floats = np.hypot(*(offset - along * share[:, None]).T)
    return distances


def radii_of(shape: Circle | Belt) -> tuple[float, float]:
    """The inner and the outer."""
    return (0.0, shape.radius) if isinstance(shape, Circle) else (shape.inner, shape.outer)


def _touches_round(shape: Circle | Belt, a: Floats, b: Floats) -> Bools:
    inner, outer = radii_of(shape)
    farthest = np.maximum(np.hypot(*(a - shape.centre).T), np.hypot(*(b - shape.centre).T))
    touched: Bools = (distance_to_lines(shape.centre, a, b) <= outer + _SLACK) & (farthest >= inner - _SLACK)
    return touched


@lru_cache(maxsize=1024)
def geometry_of(shape: Polygon) -> Any:
    """As shapely holds it."""
    import shapely

    return shapely.make_valid(shapely.Polygon(shape.corners, shape.holes))


def _touches_polygon(shape: Polygon, a: Floats, b: Floats) -> Bools:
    import shapely  # late: the first frame does not need it

    polygon = copy(geometry_of(shape))  # each thread prepares its own
    shapely.prepare(polygon)
    touched: Bools = np.asarray(shapely.intersects_xy(polygon, a[:, 0], a[:, 1]))
    if (rest := ~touched & (a != b).any(axis=1)).any():
        touched[rest] = shapely.intersects(polygon, shapely.linestrings(np.stack([a[rest], b[rest]], axis=1)))
    return touched


@lru_cache(maxsize=4096)
def _first_touch_of_polygon(shape: Polygon, start: Point, end: Point) -> float | None:
    import shapely  # late: the first frame does not need it

    line = shapely.Point(start) if start == end else shapely.LineString([start, end])
    met = shapely.get_coordinates(geometry_of(shape).intersection(line)).tolist()
    return min(min(math.dist(start, spot) for spot in met) / (math.dist(start, end) or 1), 1.0) if met else None
