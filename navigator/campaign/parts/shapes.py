"""The outlines of terrain and regions, and what touches them. An edge counts as inside."""

from copy import copy
from functools import lru_cache
from typing import Annotated, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from navigator.campaign.fields import ALL, Amount, Point, Positive, Value, about

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
_SLACK = 1e-9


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
    (x, y), radius = shape.centre, _radii(shape)[1]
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


def distance_to_lines(point: ArrayLike, starts: Floats, ends: Floats) -> Floats:
    """From one point to each of n straight lines."""
    along, offset = ends - starts, np.asarray(point) - starts
    share = np.clip((offset * along).sum(axis=1) / np.maximum((along * along).sum(axis=1), 1e-300), 0, 1)
    distances: Floats = np.hypot(*(offset - along * share[:, None]).T)
    return distances


def _radii(shape: Circle | Belt) -> tuple[float, float]:
    return (0.0, shape.radius) if isinstance(shape, Circle) else (shape.inner, shape.outer)


def _touches_round(shape: Circle | Belt, a: Floats, b: Floats) -> Bools:
    inner, outer = _radii(shape)
    farthest = np.maximum(np.hypot(*(a - shape.centre).T), np.hypot(*(b - shape.centre).T))
    touched: Bools = (distance_to_lines(shape.centre, a, b) <= outer + _SLACK) & (farthest >= inner - _SLACK)
    return touched


@lru_cache(maxsize=1024)
def _geometry(shape: Polygon) -> Any:
    import shapely

    return shapely.make_valid(shapely.Polygon(shape.corners, shape.holes))


def _touches_polygon(shape: Polygon, a: Floats, b: Floats) -> Bools:
    import shapely  # late: the first frame does not need it

    polygon = copy(_geometry(shape))  # each thread prepares its own
    shapely.prepare(polygon)
    touched: Bools = np.asarray(shapely.intersects_xy(polygon, a[:, 0], a[:, 1]))
    if (rest := ~touched & (a != b).any(axis=1)).any():
        touched[rest] = shapely.intersects(polygon, shapely.linestrings(np.stack([a[rest], b[rest]], axis=1)))
    return touched
