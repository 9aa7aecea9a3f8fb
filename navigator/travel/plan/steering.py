"""Ways across a nav map that go round shapes, by turning on whole squares."""

import cmath
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, pairwise, product, starmap

import numpy as np

from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import NAV_SQUARES
from navigator.campaign.parts.shapes import Belt, Circle, Polygon, Shape, geometry_of, radii_of, touches, touches_line

Obstacles = tuple[tuple[Shape, float], ...]  # each with its severity
Turns = tuple[Point, ...]

# Squares of detour worth one point of an obstacle's severity: at any price, then only where it is cheap.
_PRICES = (1000.0, 12.0, 2.0)
_A_TURN = 1.5  # squares that a way may be longer by, to save the GM one waypoint
_CLEARANCE = 0.3  # squares
_WIDEST_TURN = math.radians(60)
_RING = 16  # corners round a circle
_MOST_CORNERS = 60  # of a polygon; one with more is simplified
_NARROW = 4.0  # squares. A gap between two circles that is narrower than this gets a corner of its own.


@lru_cache(maxsize=4096)
def ways_round(start: Point, end: Point, obstacles: Obstacles) -> tuple[Turns, ...]:
    """The best way at each of several prices of a detour, the most careful first."""
    # A belt with one end inside it and the other outside is crossed on any way.
    obstacles = tuple(one for one in obstacles if not _separates(one[0], start, end))
    in_the_way = _touched(obstacles, [start, end])
    sweeps = (_sweep(shape, start, end) for shape, _ in in_the_way if not isinstance(shape, Polygon))
    ways = {turns: _touched(obstacles, [start, *turns, end]) for turns in sweeps if turns}
    ways[()] = in_the_way
    if all(ways.values()):
        ways |= _searched(start, end, obstacles, [one for touched in ways.values() for one in touched])

    def cost(turns: Turns, price: float) -> float:
        length = sum(starmap(math.dist, pairwise([start, *turns, end])))
        return length + len(turns) * _A_TURN + price * sum(severity for _, severity in ways[turns])

    return tuple(min(ways, key=lambda turns: cost(turns, price)) for price in _PRICES)


def _separates(shape: Shape, start: Point, end: Point) -> bool:
    if not isinstance(shape, Belt):
        return False
    near, far = sorted(math.dist(shape.centre, point) for point in (start, end))
    return near <= shape.outer and far >= shape.inner


def _touched(obstacles: Obstacles, points: Sequence[Point]) -> Obstacles:
    return tuple(one for one in obstacles if touches_line(one[0], points))


def _sweep(shape: Circle | Belt, start: Point, end: Point) -> Turns:
    """The shorter way round a circle, along its tangents. It is empty if that would leave the map."""
    centre = complex(*shape.centre)
    first = complex(*start) - centre
    last = complex(*end) - centre
    radius = radii_of(shape)[1] + _CLEARANCE
    between = cmath.phase(last * first.conjugate())
    side = math.copysign(1.0, between)
    joins, leaves = (math.acos(radius / max(abs(spot), radius)) for spot in (first, last))
    arc = max(abs(between) - joins - leaves, 0.0)
    fewest = max(math.ceil(arc / _WIDEST_TURN), 1)
    # More turns keep closer to the circle, which helps where it comes near the edge of the map.
    for count in (fewest, fewest + 1, fewest + 2):
        out = radius / math.cos(arc / count / 2)
        angles = (cmath.phase(first) + side * (joins + arc * (turn + 0.5) / count) for turn in range(count))
        turns = tuple(_square_outside(centre, cmath.rect(out, angle)) for angle in angles)
        if all(map(_is_on_the_map, turns)):
            return turns
    return ()


def _square_outside(centre: complex, offset: complex) -> Point:
    """The nearest whole square that is no nearer to the centre along either axis."""
    spot = centre + offset
    x = math.ceil(spot.real) if offset.real > 0 else math.floor(spot.real)
    y = math.ceil(spot.imag) if offset.imag > 0 else math.floor(spot.imag)
    return float(x), float(y)


def _is_on_the_map(square: Point) -> bool:
    return min(square) >= 0 and max(square) < NAV_SQUARES


def _searched(
    start: Point, end: Point, obstacles: Obstacles, heeded: Sequence[tuple[Shape, float]]
) -> dict[Turns, Obstacles]:
    """The cheapest ways from corner to corner, and what each touches.

    Only the `heeded` obstacles are reckoned with at first, and each other one once a way has run into it.
    """
    while True:
        heeded = list(dict.fromkeys(heeded))
        ways = {turns: _touched(obstacles, [start, *turns, end]) for turns in _by_corners(start, end, heeded)}
        if not (unheeded := [one for touched in ways.values() for one in touched if one not in heeded]):
            return ways
        heeded += unheeded


def _by_corners(start: Point, end: Point, obstacles: Sequence[tuple[Shape, float]]) -> Iterator[Turns]:
    from scipy.sparse import csr_array  # late: the first frame does not need it
    from scipy.sparse.csgraph import dijkstra

    shapes = [shape for shape, _ in obstacles]
    corners = [corner for shape in shapes for corner in _corners(shape)]
    corners += (turn for shape in shapes if not isinstance(shape, Polygon) for turn in _sweep(shape, start, end))
    corners += _in_gaps([shape for shape in shapes if not isinstance(shape, Polygon)])
    spots = [start, end, *dict.fromkeys(corners)]
    size = len(spots)
    points = np.array(spots)
    # Each spot is paired with itself too, which tells whether it lies inside a shape.
    first, second = np.triu_indices(size)
    starts, ends = points[first], points[second]
    dread = np.zeros((size, size))
    for shape, severity in obstacles:
        touched = np.zeros((size, size), bool)
        touched[first, second] = touched[second, first] = touches(shape, starts, ends)
        # A feature counts once, however long the ship is in it.
        dread += severity * (touched & ~touched.diagonal()[:, None])
    length = np.hypot(*(points[:, None] - points).T) + _A_TURN
    columns = np.tile(np.arange(size, dtype=np.int32), size)
    rows = np.arange(size + 1, dtype=np.int32) * size
    for price in _PRICES:
        graph = csr_array(((length + price * dread).ravel(), columns, rows), shape=(size, size))
        before = dijkstra(graph, indices=[0], return_predecessors=True)[1][0].tolist()
        walk = [before[1]]
        while walk[-1]:
            walk.append(before[walk[-1]])
        yield tuple(spots[spot] for spot in reversed(walk[:-1]))


@lru_cache(maxsize=256)
def _corners(shape: Shape) -> Turns:
    """Whole squares just outside it, between which a ship can get all the way round."""
    if isinstance(shape, Polygon):
        import shapely  # late: the first frame does not need it

        outline = geometry_of(shape).buffer(2 * _CLEARANCE, join_style="mitre", mitre_limit=2)
        tolerance = _CLEARANCE / 2
        while len(points := shapely.get_coordinates(outline.simplify(tolerance))) > _MOST_CORNERS and tolerance < 8:
            tolerance *= 2
        squares = [square for x, y in points[:: len(points) // (4 * _MOST_CORNERS) + 1] for square in _near(x, y)]
    else:
        out = (radii_of(shape)[1] + _CLEARANCE) / math.cos(math.pi / _RING)
        offsets = (cmath.rect(out, math.tau * corner / _RING) for corner in range(_RING))
        squares = [_square_outside(complex(*shape.centre), offset) for offset in offsets]
    # A corner that is off the map is brought to its edge, since there may just be room there.
    edge = NAV_SQUARES - 1.0
    return tuple((min(max(x, 0.0), edge), min(max(y, 0.0), edge)) for x, y in squares)


def _in_gaps(circles: Sequence[Circle | Belt]) -> Iterator[Point]:
    for one, other in combinations(circles, 2):
        apart = complex(*other.centre) - complex(*one.centre)
        gap = abs(apart) - radii_of(one)[1] - radii_of(other)[1]
        if 0 < gap < _NARROW:
            middle = complex(*one.centre) + apart / abs(apart) * (radii_of(one)[1] + gap / 2)
            yield from filter(_is_on_the_map, _near(middle.real, middle.imag))


def _near(x: float, y: float) -> list[Point]:
    """The whole squares on each side of a point."""
    columns, rows = ((float(math.floor(along)), float(math.ceil(along))) for along in (x, y))
    return list(product(columns, rows))
