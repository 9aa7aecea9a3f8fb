"""Where a row's system lies: by x and y, by its direction in the sky, or by its hex or square."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from navigator.campaign.fields import FAR, Point
from navigator.campaign.space.grids import hex_centre
from navigator.errors import NavigatorError
from navigator.files.importers.build.draft import Frame, Grid
from navigator.files.importers.formats.rows import Rows
from navigator.files.importers.notices import quoted
from navigator.files.importers.read import cells
from navigator.files.importers.read.cells import Cell
from navigator.files.importers.read.roles import POSITIONS, header_word
from navigator.files.importers.read.units import PARSECS

_OWN_GRID = re.compile(r".*\(size (\S+) origin (\S+) (\S+)\)", re.IGNORECASE)
_BARE_FRACTION = re.compile(r"[ :]+\.")
_PAIRS = (("x", "y"), ("ra", "dec"), ("grid-x", "grid-y"), ("q", "r"))
# From equatorial axes (J2000) to galactic ones: x to the core, y spinward and z to the galaxy's north.
_GALACTIC = np.array(
    [[-0.0548756, -0.8734371, -0.4838350], [0.4941094, -0.4448296, 0.7469822], [-0.8676661, -0.1980764, 0.4559838]]
)
_Axes = Callable[[], list[float] | None]


class Position(NamedTuple):
    frame: Frame | None = None
    at: Point | None = None
    cell: Cell | None = None
    z: float | None = None


def positioner(rows: Rows, shift: tuple[int, int], hex_parsecs: float | None) -> Callable[[], Position]:
    """Returns a function that reads the position of the current row."""
    for has, lacks in (*_PAIRS, *(pair[::-1] for pair in _PAIRS)):
        if has in rows.columns and lacks not in rows.columns:
            raise NavigatorError(
                f"{rows.table.name} has a column for {has} but none for {lacks} (--map {lacks}=COLUMN)."
            )
    plane, axes = _in_the_sky(rows) if "ra" in rows.columns else _on_a_plane(rows)
    hexes, squares = Frame("hexes", hex_parsecs, False), Frame("squares", None, False)
    in_hexes = "hex" in header_word(rows.header("x"))  # "Hex column" and "Hex row"
    axial = _axial_hexes(rows)
    has_axes = "x" in rows.columns or "xy" in rows.columns

    def position() -> Position:
        hex = None if plane.grid else rows.read("hex", cells.hex_in)
        if in_hexes and not hex and all(rows[axis].isdecimal() and len(rows[axis]) < 7 for axis in "xy"):
            hex = Cell(int(rows["x"]), int(rows["y"]))
        if hex := hex or axial():
            hex = Cell(hex.column + shift[0], hex.row + shift[1])
            return Position(hexes, hex_centre(*hex), hex)
        cell = None if plane.grid else rows.read("grid", cells.square_in)
        if not cell and rows["grid-x"]:
            cell = rows.read("grid-y", lambda row: cells.square_in(f"{rows['grid-x']}-{cells.key_of(row)}"))
        if at := axes():
            return Position(plane, (at[0], at[1]), cell, at[2] if len(at) > 2 else None)
        if cell:
            return Position(plane if has_axes else squares, None, cell)
        rows.draft.misread_rows[rows.table.name] += not all(cells.is_nothing(rows[role]) for role in POSITIONS)
        return Position()

    return position


def _axial_hexes(rows: Rows) -> Callable[[], Cell | None]:
    """Q counts columns, and r counts down rows that slope with them. The map is moved to start at hex 0101."""
    if "q" not in rows.columns:
        return lambda: None
    given: dict[tuple[str, str], tuple[int, int]] = {}
    for row in rows.table.rows:
        q, r = row[rows.columns["q"]], row[rows.columns["r"]]
        with suppress(ValueError):
            given[q, r] = round(cells.number_in(q)), round(cells.number_in(r))
    left = min((q for q, _ in given.values()), default=0)
    offset = {text: (q - left, r + (q - left) // 2) for text, (q, r) in given.items()}
    top = min((row for _, row in offset.values()), default=0)
    hexes = {text: Cell(column + 1, row - top + 1) for text, (column, row) in offset.items()}
    return lambda: hexes.get((rows["q"], rows["r"]))


def _on_a_plane(rows: Rows) -> tuple[Frame, _Axes]:
    """Its unit is in a header or beside the numbers, if anywhere. Every axis is brought to that of the first."""
    own = {role: rows.unit(role, PARSECS, "the scale was guessed (--scale)") for role in ("x", "y", "z", "xy")}
    parsecs = next(filter(None, own.values()), None)
    if not parsecs and "x" in rows.columns:
        ends = (row[rows.columns[axis]] for row in rows.table.rows for axis in "xy")
        parsecs = next(
            (one for cell in ends if cell[-1:].isalpha() and (one := PARSECS.get(cells.unit_in(cell)))), None
        )
    factors = {role: unit / parsecs if unit and parsecs else 1 for role, unit in own.items()}
    units = {axis: {unit: size / (own[axis] or parsecs or 1) for unit, size in PARSECS.items()} for axis in "xyz"}
    said = re.search(r"\b(up|down)\b", rows.header("y").casefold())
    named = [axis for axis in "xyz" if axis in rows.columns]

    def axes() -> list[float] | None:
        figures = [rows.number(axis, units[axis]) for axis in named]
        if len(figures) < 2 or None in figures[:2]:
            return rows.read("xy", cells.axes_in)
        return [figure * factors[axis] for axis, figure in zip(named, figures, strict=True) if figure is not None]

    return Frame("plane", parsecs, said[1] == "up" if said else rows.table.up, _own_grid(rows)), axes


def _own_grid(rows: Rows) -> Grid | None:
    for role in ("hex", "grid"):
        if match := _OWN_GRID.fullmatch(rows.header(role)):
            with suppress(ValueError):
                size, left, top = map(cells.number_in, match.groups())
                if size > 0 and max(size, abs(left), abs(top)) <= FAR:
                    return Grid("hex" if role == "hex" else "square", size, (left, top))
    return None


def _in_the_sky(rows: Rows) -> tuple[Frame, _Axes]:
    name, header = rows.table.name, rows.header("distance")
    if "distance" not in rows.columns:
        raise NavigatorError(
            f"{name} gives directions in the sky, in {quoted(rows.header('ra'))} and {quoted(rows.header('dec'))}, "
            "but no distances. Say which column holds them, or add one (--map distance=COLUMN)."
        )
    parallax = header_word(header) in ("parallax", "plx")
    unit = None if parallax else rows.unit("distance", PARSECS, "it was read as parsecs (--scale)")
    units = {one: size / (unit or 1) for one, size in PARSECS.items()}
    galactic = header_word(rows.header("ra")).startswith("g")
    in_hours = not galactic and _is_in_hours(rows)
    taken = [f"{quoted(rows.header('ra'))} in {'hours' if in_hours else 'degrees'}"]
    if not unit:
        taken.append(f"{quoted(header)} in {'milliarcseconds' if parallax else 'parsecs'}")
    rows.draft.guess(
        f"Stars were placed by direction and distance, with {' and '.join(taken)}. "
        "X runs to the galaxy's core, y spinward and z north."
    )

    def angle(most: float, cell: str) -> float:
        if (mended := _BARE_FRACTION.sub(" 0.", cell)) != cell and cells.is_sexagesimal(mended):
            rows.note("an angle has no digit before its point, which was read as 0", quoted(cell))
            cell = mended
        if abs(read := cells.angle_in(cell, rows.mark)) > most:
            raise ValueError(cell)
        return read

    def axes() -> list[float] | None:
        along = rows.read("ra", partial(angle, 24 if in_hours else 360))
        up = rows.read("dec", partial(angle, 90))
        far = rows.number("distance", units)
        if far == 0 and not parallax:  # the Sun has no direction
            return [0.0, 0.0, 0.0]
        if along is None or up is None or not far or far < 0:
            return None
        along, up = math.radians(along * 15 if in_hours else along), math.radians(up)
        toward = np.array([math.cos(up) * math.cos(along), math.cos(up) * math.sin(along), math.sin(up)])
        parsecs = 1000 / far if parallax else far * (unit or 1)
        return [round(float(axis) * parsecs, 4) for axis in (toward if galactic else _GALACTIC @ toward)]

    return Frame("plane", 1.0, True), axes


def _is_in_hours(rows: Rows) -> bool:
    """Right ascension runs to 24 hours, or to 360 degrees. The column's usual cell decides, and not an odd one."""
    if re.search("deg|°", rows.header("ra").casefold()):
        return False
    in_degrees = []
    for row in rows.table.rows:
        with suppress(ValueError):
            if abs(angle := cells.angle_in(cell := row[rows.columns["ra"]], rows.mark)) <= 360:
                in_degrees.append("°" in cell or angle > 24)
    return sum(in_degrees) <= len(in_degrees) // 4
