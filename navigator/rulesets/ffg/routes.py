"""The three types of route, and the grid squares that a line passes through."""

from typing import NamedTuple

import numpy as np

from navigator.campaign.parts.shapes import Floats, Ints
from navigator.campaign.records import LaneKind, Settings
from navigator.errors import NavigatorError
from navigator.figures import number

# A route type is numbered by its base difficulty.
MAJOR, MINOR, UNMAPPED = range(3)
ROUTES = ("major", "minor", "unmapped")
HOURS_A_SQUARE = (12, 18, 24)
OF_LANE: dict[LaneKind, int] = {"major": MAJOR, "minor": MINOR, "wormhole": MAJOR}
SQUARE_PARSECS = 1500.0
_MOST_CROSSINGS = 20_000_000


class Grid(NamedTuple):
    size: float
    origin: tuple[float, float]

    @classmethod
    def of(cls, settings: Settings) -> "Grid":
        return cls(settings.grid_size if settings.grid == "square" else SQUARE_PARSECS, settings.grid_origin)

    def crossings(self, xy: Floats, origin: Ints, target: Ints) -> Ints:
        """The boundaries crossed by each straight line between two of the points, a corner counting once."""
        placed = (xy - self.origin) / self.size
        cells = np.floor(placed.round(9))  # as the map names them: a point on a boundary is in the later square
        across, below = (np.abs(axis[target] - axis[origin]) for axis in cells.T)
        slanted = np.flatnonzero((across > 0) & (below > 0))
        if across[slanted].sum() > _MOST_CROSSINGS or (across + below).max(initial=0) > _MOST_CROSSINGS:
            raise NavigatorError(f"Squares of {number(self.size, 6)} pc are too many to count. Enlarge the grid size.")
        crossed: Ints = (across + below).astype(np.intp)
        a, b = origin[slanted], target[slanted]
        crossed[slanted] -= _corners(placed[a], placed[b], cells[a], cells[b])
        return crossed


def _corners(a: Floats, b: Floats, first: Floats, last: Floats) -> Ints:
    """How many of each line's column boundaries it meets just where it crosses a row boundary."""
    low, high = np.minimum(first, last), np.maximum(first, last)
    columns = (high[:, 0] - low[:, 0]).astype(np.intp)
    line = np.repeat(np.arange(len(a)), columns)
    x = low[line, 0] + 1 + np.arange(len(line)) - (np.cumsum(columns) - columns)[line]
    y = a[line, 1] + (x - a[line, 0]) * ((b[:, 1] - a[:, 1]) / (b[:, 0] - a[:, 0]))[line]
    row = y.round()
    corner = (np.abs(y - row) < 1e-9) & (row > low[line, 1]) & (row <= high[line, 1])
    return np.minimum(np.bincount(line[corner], minlength=len(a)), (high[:, 1] - low[:, 1]).astype(np.intp))
