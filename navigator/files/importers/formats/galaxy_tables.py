"""Tables of what has a place in the galaxy: systems and regions."""

import re
from collections.abc import Callable
from contextlib import suppress

from navigator.campaign.fields import FAR, Point
from navigator.campaign.grids import hex_centre
from navigator.errors import NavigatorError
from navigator.files.importers.build.draft import Area, Frame, Grid, LaneChain, Star
from navigator.files.importers.formats.rows import Rows
from navigator.files.importers.notices import Where, quoted
from navigator.files.importers.read import cells
from navigator.files.importers.read.cells import PARSECS, Cell
from navigator.files.importers.read.roles import POSITIONS, header_word
from navigator.files.limits import check_counts

_UNIT = re.compile(r"(?<![a-z])[xyz]?(kpc|pc|kiloparsec|parsec|kly|ly|light[ -]?year)s?(?![a-z])")
_OWN_GRID = re.compile(r".*\(size (\S+) origin (\S+) (\S+)\)", re.IGNORECASE)
_Position = tuple[Frame | None, Point | None, Cell | None]


def read_systems(rows: Rows, *, shift: tuple[int, int] = (0, 0), hex_parsecs: float | None = None) -> list[Star]:
    """`shift` moves a sector's hexes to where it lies among the others."""
    draft, first = rows.draft, len(rows.draft.stars)
    check_counts({"systems": first + len(rows.table.rows)})
    if ("x" in rows.columns) != ("y" in rows.columns):
        has, lacks = ("x", "y") if "x" in rows.columns else ("y", "x")
        raise NavigatorError(f"{rows.table.name} has a column for {has} but none for {lacks} (--map {lacks}=COLUMN).")
    position, links = _positioner(rows, shift, hex_parsecs), rows.lister("links")
    placed = any(role in rows.columns for role in POSITIONS)
    # With nothing but its name to tell a system by, a row that repeats one gives it more links.
    by_name = "links" in rows.columns and not placed and "id" not in rows.columns
    by_row: dict[Where, Star] = {}
    for where in rows:
        if rows.is_total():
            continue
        if by_name and len(known := draft.find(rows["name"])) == 1:
            by_row[where] = known[0]
            continue
        fields = rows.fields(port=("port", cells.PORT.read), model=("model", cells.MODEL.read))
        if rows["star"]:
            with suppress(ValueError):  # whatever it says is among the details
                fields["star"] = cells.STAR.read(rows["star"])
        if "name" not in rows.columns and not rows["id"].isdigit():
            fields["name"] = draft.name(where, rows["id"])
        frame, at, cell = position()
        if not frame and not fields["name"] and not rows["id"]:
            rows.note("skipped, as it has neither a name nor a position", quoted(" ".join(rows.row)))
            continue
        if not fields["name"] and "name" in rows.columns:
            rows.note("has no name, and became an unnamed system")
        star = by_row[where] = Star(where, fields, frame, at, cell, lost=placed and not frame)
        star.id = rows.own_id("systems") or star.id
        draft.add(star, (rows["id"], rows["record"]), cell if frame and frame.measure == "hexes" else None)
    if "links" in rows.columns:  # only now can a name with a comma in it be told from a list
        for where in rows.again():
            if where in by_row:
                draft.chains += [LaneChain(where, [by_row[where], name], {}, both_listed=True) for name in links()]
    return draft.stars[first:]


def _positioner(rows: Rows, shift: tuple[int, int], hex_parsecs: float | None) -> Callable[[], _Position]:
    plane = _plane(rows)
    units = {unit: parsecs / (plane.parsecs or 1) for unit, parsecs in PARSECS.items()}
    hexes, squares = Frame("hexes", hex_parsecs, False), Frame("squares", None, False)
    x_column = rows.columns.get("x")
    lettered = x_column is not None and not any(cells.is_number(row[x_column]) for row in rows.table.rows)
    in_hexes = "hex" in header_word(rows.header("x"))  # "Hex column" and "Hex row"
    if header_word(rows.header("y")) == "z":
        rows.draft.guess("The map was drawn from x and z, with y taken for the galaxy's thickness (--map y=COLUMN).")

    def position() -> _Position:
        hex = None if plane.grid else rows.read("hex", cells.hex_in)
        if in_hexes and not hex and all(rows[axis].isdecimal() and len(rows[axis]) < 7 for axis in "xy"):
            hex = Cell(int(rows["x"]), int(rows["y"]))
        if hex:
            hex = Cell(hex.column + shift[0], hex.row + shift[1])
            return hexes, hex_centre(*hex), hex
        if lettered and cells.is_column_letter(rows["x"]):
            cell = rows.read("y", lambda row: cells.square_in(rows["x"] + row))
            return (squares if cell else None), None, cell
        x, y = rows.number("x", units), rows.number("y", units)
        at = rows.read("xy", cells.pair_in) if x is None or y is None else (x, y)
        cell = None if plane.grid else rows.read("grid", cells.square_in)
        if at or (cell and ("x" in rows.columns or "xy" in rows.columns)):
            return plane, at, cell
        return (squares if cell else None), None, cell

    return position


def _plane(rows: Rows) -> Frame:
    """Its unit is in a header or beside the numbers, if anywhere."""
    headers = " ".join(rows.header(role) for role in ("x", "y", "xy")).casefold()
    unit = re.sub("[ -]", "", match[1]) if (match := _UNIT.search(headers)) else ""
    if not unit and "x" in rows.columns:
        ends = (row[rows.columns[axis]] for row in rows.table.rows for axis in "xy")
        unit = next((one for cell in ends if cell[-1:].isalpha() and (one := cells.unit_in(cell)) in PARSECS), "")
    said = re.search(r"\b(up|down)\b", rows.header("y").casefold())
    grid = None
    for role, kind in (("grid", "square"), ("hex", "hex")):
        if match := _OWN_GRID.fullmatch(rows.header(role)):
            with suppress(ValueError):
                size, left, top = map(cells.number_in, match.groups())
                if size > 0 and max(size, abs(left), abs(top)) <= FAR:
                    grid = Grid("hex" if kind == "hex" else "square", size, (left, top))
    return Frame("plane", PARSECS.get(unit), said[1] == "up" if said else rows.table.up, grid)


def read_regions(rows: Rows) -> None:
    for where in rows:
        fields = rows.fields()
        said = " ".join([fields["name"], *(value for _, value in fields.get("details", ()))]).casefold()
        fields["kind"] = "nebula" if "nebula" in said else "territory"
        rows.draft.areas.append(
            Area(where, Frame(up=rows.table.up), rows.read("outline", cells.corners_in) or [], fields)
        )
