"""The galaxy's grid: lettered columns and numbered rows of squares, or numbered hexes. Both count from 1."""

import math

from navigator.campaign.fields import Point
from navigator.campaign.records import Settings
from navigator.figures import down

# Hexes are flat-topped, so columns stand closer than rows.
HEX_COLUMN = math.sqrt(3) / 2


def column_letters(column: int) -> str:
    """A to Z, then AA. Columns left of A count back from it: −A, −B."""
    if column < 1:
        return "−" + column_letters(1 - column)
    rest, letter = divmod(column - 1, 26)
    return (column_letters(rest) if rest else "") + chr(ord("A") + letter)


def hex_centre(column: int, row: int) -> Point:
    """In hexes from the centre of 0101. Even columns sit half a hex lower."""
    return (column - 1) * HEX_COLUMN, row - 1 + (0.5 if column % 2 == 0 else 0.0)


def cell_of(settings: Settings, point: Point) -> tuple[int, int]:
    """The column and row that a galaxy position is in."""
    x, y = ((axis - origin) / settings.grid_size for axis, origin in zip(point, settings.grid_origin, strict=True))
    if settings.grid != "hex":
        return down(x) + 1, down(y) + 1
    column, row = math.floor(x / HEX_COLUMN) + 1, math.floor(y) + 1
    near = [(column + across, row + below) for across in (0, 1) for below in (-1, 0, 1)]
    return min(near, key=lambda cell: math.dist(hex_centre(*cell), (x, y)))


def cell_name(settings: Settings, point: Point) -> str:
    """Such as K-9 or 1910; empty with no grid."""
    if settings.grid == "none":
        return ""
    column, row = cell_of(settings, point)
    return f"{column:02}{row:02}" if settings.grid == "hex" else f"{column_letters(column)}-{row}"
