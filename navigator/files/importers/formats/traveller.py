"""Traveller sectors: a T5 table of worlds by hex, and beside it XML with the routes and borders."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePath
from xml.etree.ElementTree import Element

from navigator.campaign.fields import Point
from navigator.campaign.grids import hex_centre
from navigator.files.importers.build.draft import Area, Draft, Fields, Frame, LaneChain, Star
from navigator.files.importers.formats.galaxy_tables import read_systems
from navigator.files.importers.formats.rows import Rows
from navigator.files.importers.notices import Where, quoted
from navigator.files.importers.read.cells import Cell, hex_in, key_of
from navigator.files.importers.read.roles import Roles, header_word
from navigator.files.importers.read.tables import Table, cell_text
from navigator.files.importers.sources import Document

_COLUMNS, _ROWS = 32, 40
_FRAME = Frame("hexes", 1.0, False)
_SHORT_HEADERS = {"N": "Nobility", "B": "Bases", "Z": "Zone", "W": "Worlds", "A": "Allegiance", "SS": "Subsector"}
_Shift = tuple[int, int]


def is_sector(table: Table, roles: Roles) -> bool:
    return "hex" in roles and "uwp" in map(header_word, table.header)


def read_sectors(draft: Draft, sectors: Sequence[Rows], documents: Sequence[Document]) -> None:
    """Several sectors lie as their XML says, or else side by side."""
    pairs = {id(document): _table_for(document, sectors, len(documents)) for document in documents}
    lies = {id(document): at for document in documents if (at := _sector_position(document.root))}
    left, top = (min((at[axis] for at in lies.values()), default=0) for axis in (0, 1))
    shifts: dict[Rows | None, _Shift] = {}
    for key, (x, y) in lies.items():
        if (shift := ((x - left) * _COLUMNS, (y - top) * _ROWS)) not in shifts.values() and pairs[key]:
            shifts[pairs[key]] = shift
    for rows in sorted(sectors, key=lambda rows: rows not in shifts):
        shift = shifts.setdefault(rows, (draft.free_column, 0))
        draft.free_column = max(draft.free_column, shift[0] + _COLUMNS)
        root = next((document.root for document in documents if pairs[id(document)] is rows), Element("sector"))
        for star in read_systems(rows, shift=shift, hex_parsecs=_FRAME.parsecs):
            _explain(star, root)
    for document in documents:
        shift = shifts.get(pairs[id(document)], (0, 0))
        _read_routes(draft, document, shift)
        _read_borders(draft, document, shift)
    if len(documents) == 1 and (name := cell_text(documents[0].root.findtext("name"))):
        draft.title = name


def _table_for(document: Document, sectors: Sequence[Rows], documents: int) -> Rows | None:
    names = {key_of(document.path.stem), *(key_of(name.text or "") for name in document.root.findall("name"))}
    only = sectors[0] if len(sectors) == documents == 1 else None
    return next((rows for rows in sectors if key_of(PurePath(rows.table.name).stem) in names), only)


def _sector_position(root: Element) -> tuple[int, int] | None:
    with suppress(ValueError):
        x, y = int(root.findtext("x", "")), int(root.findtext("y", ""))
        return (x, y) if max(abs(x), abs(y)) < 10_000 else None
    return None


def _names(root: Element, tag: str, key: str) -> dict[str, str]:
    return {element.get(key, ""): cell_text(element.text) for element in root.iter(tag)}


def _explain(star: Star, root: Element) -> None:
    """Spell out the codes, and see whether there is fuel: at a starport of class A to D, or from a gas giant."""
    spelled = {"Allegiance": _names(root, "allegiance", "code"), "Subsector": _names(root, "subsector", "index")}
    details = [(_SHORT_HEADERS.get(key, key), value) for key, value in star.fields.get("details", ())]
    star.fields["details"] = tuple((key, spelled.get(key, {}).get(value) or value) for key, value in details)
    codes = {header_word(key): value.upper() for key, value in details}
    star.fields["port"] = codes.get("uwp", "X")[0] in "ABCD" or codes.get("pbg", "0")[-1] not in "0?X"


def _hex(element: Element, end: str, shift: _Shift) -> Cell:
    column, row = hex_in(element.get(end, ""))
    across, down = (int(element.get(f"{end}offset{axis}") or 0) for axis in "xy")
    return Cell(column + shift[0] + across * _COLUMNS, row + shift[1] + down * _ROWS)


def _read_routes(draft: Draft, document: Document, shift: _Shift) -> None:
    """A route of no stated type is the X-boat network, the trunk that minor and trade routes feed."""
    for number, route in enumerate(document.root.iter("route"), 1):
        where, told = Where(document.name, f"route {number}"), f"{route.get('start')} to {route.get('end')}"
        try:
            ends = [_hex(route, end, shift) for end in ("start", "end")]
        except ValueError:
            draft.note(where, "skipped, as its ends are not hexes", quoted(told))
            continue
        missing = [end for end in ends if not draft.find(end)]
        if any(not (0 < end.column - shift[0] <= _COLUMNS and 0 < end.row - shift[1] <= _ROWS) for end in missing):
            draft.note(where, "skipped, as it leaves the sector", told)
        elif missing:
            draft.note(where, "skipped, as it ends in an empty hex", told)
        else:
            major = re.search(r"^$|boat|comm|major|main|core", route.get("type", "").casefold())
            details = tuple((key.capitalize(), route.attrib[key]) for key in ("type", "allegiance") if route.get(key))
            draft.chains.append(LaneChain(where, [*ends], {"kind": "major" if major else "minor", "details": details}))


def _read_borders(draft: Draft, document: Document, shift: _Shift) -> None:
    """A border lists the hexes just inside it, all the way round."""
    allegiances = _names(document.root, "allegiance", "code")
    for number, border in enumerate(document.root.iter("border"), 1):
        where, code = Where(document.name, f"border {number}"), border.get("allegiance", "")
        try:
            hexes = [hex_in(word) for word in (border.text or "").split()]
        except ValueError:
            hexes = []
        if not hexes:
            draft.note(where, "skipped, as it is not a list of hexes")
            continue
        name = draft.name(where, border.get("label") or allegiances.get(code) or code)
        fields: Fields = {"name": name if border.get("showlabel", "").lower() != "false" else "", "kind": "territory"}
        if name:
            fields["faction"] = draft.faction(name, border.get("color", ""))
        corners = _outline([hex_centre(column + shift[0], row + shift[1]) for column, row in hexes])
        draft.areas.append(Area(where, _FRAME, corners, fields))


def _outline(centres: list[Point]) -> list[Point]:
    import shapely

    # A hair larger than a hex, so that neighbours fuse.
    spokes = [(0.5775 * math.cos(k * math.pi / 3), 0.5775 * math.sin(k * math.pi / 3)) for k in range(6)]
    parts = [shapely.Polygon([(x + dx, y + dy) for dx, dy in spokes]) for x, y in centres]
    path = shapely.LineString([*centres, centres[0]]).buffer(0.2)
    whole = max(shapely.get_parts(shapely.union_all([*parts, path])), key=lambda part: part.area)
    return [(x, y) for x, y in whole.exterior.simplify(0.02).coords[:-1]]
