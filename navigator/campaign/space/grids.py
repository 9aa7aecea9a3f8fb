"""The galaxy's grid: lettered columns and numbered rows of squares, or numbered hexes. Both count from 1."""

import math

import numpy as np

from navigator.campaign.fields import Point
from navigator.campaign.parts.shapes import Floats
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
    """Its position, measured in hexes from the centre of 0101. Even columns sit half a hex lower."""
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


def cells_between(settings: Settings, starts: Floats, ends: Floats) -> Floats:
    """Steps from hex to hex, or from square to square, for each pair of galaxy positions."""
    if settings.grid == "hex":
        cubes = _cubes(settings, np.concatenate([starts, ends]))
        steps: Floats = np.abs(cubes[:, len(starts) :] - cubes[:, : len(starts)]).max(axis=0)
        return steps
    a, b = (np.floor(((points - settings.grid_origin) / settings.grid_size).round(9)) for points in (starts, ends))
    return np.asarray(np.abs(b - a).max(axis=1), float)


def cell_centre(settings: Settings, column: int, row: int) -> Point:
    x, y = hex_centre(column, row) if settings.grid == "hex" else (column - 0.5, row - 0.5)
    return settings.grid_origin[0] + x * settings.grid_size, settings.grid_origin[1] + y * settings.grid_size


def _cubes(settings: Settings, points: Floats) -> Floats:
    """Each point's hex on the grid's three axes, which add up to 0. A step changes two of them by one."""
    x, y = ((points - settings.grid_origin) / settings.grid_size).T
    column = x / HEX_COLUMN
    exact = np.array([column, y - column / 2, -y - column / 2])
    cubes: Floats = exact.round()
    cubes[np.abs(cubes - exact).argmax(axis=0), np.arange(len(points))] -= cubes.sum(axis=0)
    return cubes
