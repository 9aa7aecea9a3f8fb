"""Sectors side by side on one map of hexes, with their worlds and routes."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from xml.etree.ElementTree import Element

from navigator.campaign.space.grids import cell_of
from navigator.files.importers.build.draft import Draft, LaneChain, Star
from navigator.files.importers.formats.galaxy_tables import read_systems
from navigator.files.importers.formats.rows import Rows
from navigator.files.importers.formats.traveller.borders import FRAME, read_borders
from navigator.files.importers.formats.traveller.metadata import Sector, sectors_of
from navigator.files.importers.formats.traveller.polities import polity
from navigator.files.importers.notices import Doubt, Where, quoted
from navigator.files.importers.read.cells import Cell, hex_in
from navigator.files.importers.read.roles import header_word
from navigator.files.importers.sources import Document

_COLUMNS, _ROWS = 32, 40
_POSITION = "Sector position"  # the detail by which a sector merged later finds its place
# Every format's fields go by the same names, which the map and the rules look for.
_SPELLINGS = {
    "Hex": "hex",
    "UWP": "uwp",
    "Bases": "b base bases",
    "Remarks": "remarks tradecodes codes comments",
    "Zone": "z zone travelzone",
    "PBG": "pbg",
    "Allegiance": "a al allegiance",
    "Stars": "stars stellar stellardata",
    "Subsector": "ss subsector",
    "Sector": "sector",
    "Nobility": "n nobility",
    "Worlds": "w worlds",
    "{Ix}": "ix",
    "(Ex)": "ex",
    "[Cx]": "cx",
}
_FIELDS = {word: name for name, words in _SPELLINGS.items() for word in words.split()}
_UNSURVEYED = re.compile(r"(.)X{6}-.")
_Pair = tuple[int, int]


def read_sectors(draft: Draft, tables: Sequence[Rows], own: Sequence[Document], indexes: Sequence[Document]) -> None:
    if not (sectors := sectors_of(draft, tables, own, indexes)):
        return
    _lay_out(draft, sectors)
    for sector in sectors:
        explain = cache(partial(polity, sector=sector, sectors=sectors))
        for star in read_systems(sector.rows, shift=sector.shift, hex_parsecs=FRAME.parsecs) if sector.rows else ():
            _describe(star, sector, explain)
    for sector in sectors:
        _read_routes(draft, sector)
    read_borders(draft, sectors)
    if len(sectors) == 1 and sectors[0].names:
        draft.title = sectors[0].names[0]


def _lay_out(draft: Draft, sectors: list[Sector]) -> None:
    """Puts each sector where its position says. Those with none go to the right of the rest."""
    taken, corner = _in_campaign(draft)
    placed = [sector.at for sector in sectors if sector.at]
    if not corner and placed and any(sector.rows for sector in sectors):
        left, top = min(x for x, _ in placed), min(y for _, y in placed)
        corner = left - _free_column(draft, taken) // _COLUMNS, top
    adrift, shifts = [], set()
    for sector in sorted(sectors, key=lambda sector: not sector.at):
        subsectors = _subsectors(sector)
        shift = corner and sector.at and ((sector.at[0] - corner[0]) * _COLUMNS, (sector.at[1] - corner[1]) * _ROWS)
        if shift and shift not in shifts:
            sector.shift = shift
            shifts.add(shift)
        elif sector.rows and (len(subsectors) > 1 or subsectors & taken or draft.free_column):  # else part of the first
            sector.shift, sector.at = (_free_column(draft, taken), 0), None
            adrift += [sector.rows.table.name] if taken else []
        taken |= {(x + sector.shift[0] // 8, y + sector.shift[1] // 10) for x, y in subsectors}
    if adrift:
        told = ", ".join(adrift[:3]) + (f" and {len(adrift) - 3:,} more" if len(adrift) > 3 else "")
        draft.doubts.append(
            Doubt(
                f"Nothing gives {told} a place of its own, so it was put to the right of the rest. "
                "Add the milieu's index, such as M1105.xml, or a line such as “# -4,-1” at the top of the file."
            )
        )


def _free_column(draft: Draft, taken: set[_Pair]) -> int:
    last = max([draft.free_column, *(8 * x + 8 for x, _ in taken)])
    return -(-last // _COLUMNS) * _COLUMNS


def _subsectors(sector: Sector) -> set[_Pair]:
    found = set()
    for text in [row[sector.rows.columns["hex"]] for row in sector.rows.table.rows] if sector.rows else ():
        with suppress(ValueError):
            found.add(_subsector(hex_in(text)))
    return found


def _subsector(hex: _Pair) -> _Pair:
    return (hex[0] - 1) // 8, (hex[1] - 1) // 10


def _in_campaign(draft: Draft) -> tuple[set[_Pair], _Pair | None]:
    """The subsectors that it has systems in, and the position of the sector that its hex 0101 is in, if it knows."""
    settings, taken, corner = draft.into.settings, set(), None
    for system in draft.into.systems.values() if settings.grid == "hex" else ():
        column, row = cell_of(settings, (system.x, system.y))
        taken.add(_subsector((column, row)))
        with suppress(ValueError):
            x, y = map(int, dict(system.details + system.shared).get(_POSITION, "").split(","))
            corner = corner or (x - (column - 1) // _COLUMNS, y - (row - 1) // _ROWS)
    return taken, corner


def _describe(star: Star, sector: Sector, explain: Callable[[str], str]) -> None:
    """Spell out the codes, and see whether there is fuel: at a starport of class A to D, or from a gas giant."""
    details = {}
    for key, value in star.fields.get("details", ()):
        if value.strip("-"):
            details[name if (name := _FIELDS.get(header_word(key), key)) not in details else key] = value
    # X stands for what nobody has surveyed, though as a starport alone it means that there is none.
    if unsurveyed := _UNSURVEYED.fullmatch(details.get("UWP", "")):
        details["UWP"] = ("?" if unsurveyed[1] == "X" else unsurveyed[1]) + "??????-?"
    elif "UWP" in details:
        details["UWP"] = details["UWP"][0] + details["UWP"][1:].replace("X", "?")
    if "PBG" in details:
        details["PBG"] = details["PBG"].upper().replace("X", "?")
    if details.get("Zone", "").upper() in ("G", "GREEN"):
        del details["Zone"]
    if (code := details.get("Allegiance", "")) and (name := explain(code)):
        details |= {"Allegiance": name, "Allegiance code": code}
    if star.cell:
        x, y = _subsector((star.cell.column - sector.shift[0], star.cell.row - sector.shift[1]))
        letter = details.get("Subsector") or (chr(ord("A") + 4 * y + x) if 0 <= x < 4 and 0 <= y < 4 else "")
        details["Subsector"] = sector.subsectors.get(letter) or details.get("Subsector", "")
    details["Sector"] = next(iter(sector.names), details.get("Sector", ""))
    details[_POSITION] = f"{sector.at[0]}, {sector.at[1]}" if sector.at else ""
    star.fields["details"] = tuple((key, value) for key, value in details.items() if value)
    star.fields["port"] = details.get("UWP", "X")[0].upper() in "ABCD" or details.get("PBG", "0")[-1] not in "0?Xx"


def _hex(element: Element, end: str, shift: _Pair) -> Cell:
    column, row = hex_in(element.get(end, ""))
    across, down = (int(element.get(f"{end}offset{axis}") or 0) for axis in "xy")
    return Cell(column + shift[0] + across * _COLUMNS, row + shift[1] + down * _ROWS)


def _read_routes(draft: Draft, sector: Sector) -> None:
    """A route of no stated type is the X-boat network, the trunk that minor and trade routes feed."""
    left, top = sector.shift
    routes, astray = list(sector.elements("route")), 0
    for where, route in routes:
        told = f"{route.get('start')} to {route.get('end')}"
        try:
            ends = [_hex(route, end, sector.shift) for end in ("start", "end")]
        except ValueError:
            draft.note(where, "skipped, as its ends are not hexes", quoted(told))
            continue
        missing = [end for end in ends if not draft.find(end)]
        if any(not (0 < end.column - left <= _COLUMNS and 0 < end.row - top <= _ROWS) for end in missing):
            draft.note(where, "skipped, as it leaves the sector", told)
        elif missing:
            draft.note(where, "skipped, as it ends in an empty hex", told)
            astray += 1
        else:
            major = re.search(r"^$|boat|comm|major|main|core", route.get("type", "").casefold())
            details = tuple((key.capitalize(), route.attrib[key]) for key in ("type", "allegiance") if route.get(key))
            fields = {"kind": "major" if major else "minor", "details": details}
            draft.chains.append(LaneChain(where, [*ends], fields, both_listed=True))
    if astray * 2 > len(routes):
        told = f"{astray:,} of the {len(routes):,} routes of {routes[0][0].source} end in empty hexes"
        draft.doubts.append(Doubt(f"{told}. Import it with its own sector's worlds."))
    for where, _ in list(sector.elements("label"))[:1]:
        draft.note(Where(where.source), "its free-standing labels were left out")
