"""Seats many names at once, so that none is left out while there is room for it and none misleads.

A name sits beside its star only where no other star is as near. Failing that it stands off on a leader line.
"""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from navigator.campaign.parts.shapes import Floats, Ints
from navigator.geometry.camera import Box

GAP = 3.5  # pixels between a star's edge and its name
# Right, left, below and above; the corners; then below and above, slid each way.
_BESIDE = np.array(
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (1, 1), (-1, -1), (-1, 1), (0.6, 1), (-0.6, 1), (0.6, -1), (-0.6, -1)]
)
_DISLIKE = np.array([0, 0.5, 0.7, 0.7, 1, 1, 1.3, 1.3, 1.6, 1.6, 1.6, 1.6])
_TURNS = 20
_AMBIGUOUS, _CLOSE = 1.5, 9.0  # how much farther than its own star another must be, and had better be
_ON_A_LANE, _NEAR_A_STAR, _OVER_STARS, _AS_BEFORE = 2.5, 2.0, 30.0, -6.0
_GRAIN, _APART = 2, 3


class Seat(NamedTuple):
    box: Box
    side: int  # which of the places beside its star; −1 on a leader line
    leader: Box | None = None  # x1, y1, x2, y2
    over_stars: bool = False


@dataclass
class _Options:
    """By name and option."""

    boxes: Floats
    costs: Floats  # infinite if it will not do
    leaders: Floats  # NaN beside the star


class Seating:
    """A name is known by its star's row in `stars`."""

    def __init__(self, stars: Floats, radii: Floats, lanes: Floats, inside: Box, taken: list[Box]) -> None:
        import shapely  # late: the first frame does not need it

        self.seats: dict[int, Seat] = {}
        self._stars, self._radii, self._inside = stars, radii, inside
        self._star_tree = shapely.STRtree(np.asarray(shapely.points(stars)))
        self._lane_tree = shapely.STRtree(np.asarray(shapely.linestrings(lanes.reshape(-1, 2, 2))))
        # Who holds each cell: 0 for no one, −1 for good, or else a name's row plus one.
        self._held = np.zeros((int(inside[3]) // _GRAIN + 4, int(inside[2]) // _GRAIN + 4), np.int32)
        self._others: dict[int, list[Seat]] = {}  # where a seated name could go instead
        for box in taken:
            self._cells(box)[:] = -1

    def seat(
        self,
        rows: Ints,
        sizes: Floats,
        leaders: tuple[float, ...] = (),
        *,
        beside: bool = True,
        over_stars: bool = False,
        sides: Ints | None = None,
    ) -> None:
        """In the order given. `sizes` are widths and heights, `leaders` the lengths to try, `sides` those preferred."""
        if not len(rows):
            return
        parts = [self._beside(rows, sizes, over_stars, sides)] if beside else []
        parts += [self._led(rows, sizes, length) for length in leaders]
        boxes, costs, lines = (np.concatenate([getattr(one, name) for one in parts], 1) for name in vars(parts[0]))
        order, usable = np.argsort(costs, 1, kind="stable"), np.isfinite(costs).sum(1)
        for at in np.flatnonzero(usable).tolist():
            best = order[at, : usable[at]]
            found = zip(best.tolist(), boxes[at, best].tolist(), lines[at, best].tolist(), costs[at, best], strict=True)
            seats = [
                Seat(box, side, None, cost > _OVER_STARS / 2) if math.isnan(line[0]) else Seat(box, -1, line)
                for side, box, line, cost in found
            ]
            self._choose(int(rows[at]), seats)

    def grow(self, row: int, box: Box) -> bool:
        """Gives a seated name a larger box, if that is free and takes it no nearer to another star."""
        import shapely

        left, top, right, bottom = self._inside
        if box[0] < left or box[1] < top or box[2] > right or box[3] > bottom:
            return False
        cells = self._cells(box, _APART)
        if ((cells != 0) & (cells != row + 1)).any():
            return False
        near = self._star_tree.query(shapely.box(*np.add(box, (-16, -16, 16, 16))))
        apart = _distances(np.array([box]), self._stars[near]) - self._radii[near]
        if (apart < np.where(near == row, 1, GAP + _AMBIGUOUS)).any():
            return False
        self._take(row, self.seats[row]._replace(box=box))
        return True

    def _choose(self, row: int, seats: list[Seat]) -> None:
        """A free place beside the star, or one that a neighbour can make free, before any on a leader line."""
        plain = [seat for seat in seats if not seat.leader and not seat.over_stars]
        chosen = next(filter(self._is_free, plain), None) or next(filter(self._make_room, plain), None)
        chosen = chosen or next(filter(self._is_free, [seat for seat in seats if seat.leader or seat.over_stars]), None)
        if chosen:
            self._take(row, chosen)
            self._others[row] = [] if chosen.leader else plain

    def _make_room(self, seat: Seat) -> bool:
        cells = self._cells(seat.box, _APART)
        holder = int(cells.max())
        if holder < 1 or ((cells != 0) & (cells != holder)).any() or not self._others[holder - 1]:
            return False
        before = self.seats[holder - 1]
        self._cells(before.box)[:] = 0
        self._cells(seat.box)[:] = -1
        moved = next(filter(self._is_free, self._others[holder - 1]), None)
        self._cells(seat.box)[:] = 0
        self._take(holder - 1, moved or before)
        return moved is not None

    def _is_free(self, seat: Seat) -> bool:
        if self._cells(seat.box, _APART).any():
            return False
        return not seat.leader or not (self._held[self._along(seat.leader)] > 0).any()

    def _take(self, row: int, seat: Seat) -> None:
        self.seats[row] = seat
        if seat.leader:
            self._held[self._along(seat.leader)] = -1
        self._cells(seat.box)[:] = row + 1

    def _cells(self, box: Box, wider: float = 0) -> Any:
        left, top = max(int((box[0] - wider) / _GRAIN), 0), max(int(box[1] / _GRAIN), 0)
        right, bottom = max(int((box[2] + wider) / _GRAIN) + 1, 0), max(math.ceil(box[3] / _GRAIN), 0)
        return self._held[top:bottom, left:right]

    def _along(self, line: Box) -> tuple[Ints, Ints]:
        steps = int(math.dist(line[:2], line[2:]) / _GRAIN) + 2
        x, y = (np.linspace(line[:2], line[2:], steps) / _GRAIN).astype(np.intp).T
        return y.clip(0, len(self._held) - 1), x.clip(0, self._held.shape[1] - 1)

    def _beside(self, rows: Ints, sizes: Floats, over_stars: bool, sides: Ints | None) -> _Options:
        halves, reach = sizes[:, None] / 2, (self._radii[rows] + GAP)[:, None, None]
        corner = (np.abs(_BESIDE) == 1).all(1)[:, None]
        gaps = np.trunc(_BESIDE) * np.where(corner, (0.85, 0.4), 1) * reach
        centres = self._stars[rows][:, None] + _BESIDE * halves + gaps
        boxes = np.concatenate([centres - halves, centres + halves], 2)
        nearest, costs = self._judged(rows, boxes)
        costs += _DISLIKE + _NEAR_A_STAR * (nearest < _CLOSE)
        costs[nearest < GAP + _AMBIGUOUS] += _OVER_STARS if over_stars else np.inf
        if sides is not None:
            costs += _AS_BEFORE * (sides[:, None] == np.arange(len(_BESIDE)))
        return _Options(boxes, costs, np.full(boxes.shape, np.nan))

    def _led(self, rows: Ints, sizes: Floats, length: float) -> _Options:
        angles = (np.arange(_TURNS) + 0.5) * math.tau / _TURNS
        ways = np.column_stack([np.cos(angles), np.sin(angles)])
        stars, radii, halves = self._stars[rows][:, None], self._radii[rows][:, None, None], sizes[:, None] / 2
        ends = stars + ways * (radii + length)
        # The line meets the name's near end, or from steeply above or below its near corner.
        steep = np.abs(ways[:, 1]) > 0.8
        centres = ends + np.sign(ways) * np.column_stack([np.ones(_TURNS), steep]) * halves
        centres[..., 0] += np.sign(ways[:, 0]) * np.where(steep, -3, 2)
        boxes = np.concatenate([centres - halves, centres + halves], 2)
        nearest, costs = self._judged(rows, boxes)
        costs += 5 + length / 6 + _NEAR_A_STAR * (nearest < _CLOSE)
        costs[nearest < GAP + _AMBIGUOUS] = np.inf
        return _Options(boxes, costs, np.concatenate([stars + ways * (radii + 0.5), ends], 2))

    def _judged(self, rows: Ints, boxes: Floats) -> tuple[Floats, Floats]:
        """How near each box comes to another's star, and what lanes and the edge of the view make it cost."""
        import shapely

        flat, reach = boxes.reshape(-1, 4), _CLOSE + self._radii.max()
        which, star = self._star_tree.query(shapely.box(*(flat + np.array([-reach, -reach, reach, reach])).T))
        other = star != rows[which // boxes.shape[1]]
        which, star = which[other], star[other]
        nearest = np.full(len(flat), np.inf)
        np.minimum.at(nearest, which, _distances(flat[which], self._stars[star]) - self._radii[star])
        costs = np.where((flat[:, :2] >= self._inside[:2]).all(1) & (flat[:, 2:] <= self._inside[2:]).all(1), 0, np.inf)
        hopeful = np.flatnonzero(nearest > 0)
        costs[hopeful[self._lane_tree.query(shapely.box(*flat[hopeful].T), "intersects")[0]]] += _ON_A_LANE
        return nearest.reshape(boxes.shape[:2]), costs.reshape(boxes.shape[:2])


def _distances(boxes: Floats, points: Floats) -> Floats:
    distances: Floats = np.hypot(*np.maximum(np.maximum(boxes[:, :2] - points, points - boxes[:, 2:]), 0).T)
    return distances
