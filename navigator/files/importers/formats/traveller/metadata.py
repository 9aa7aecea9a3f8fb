"""What is known of a sector besides its worlds: from its file's comments, its own XML, and a milieu's index."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePath
from xml.etree.ElementTree import Element

from navigator.files.importers.build.draft import Draft
from navigator.files.importers.formats.rows import Rows
from navigator.files.importers.notices import Doubt, Where
from navigator.files.importers.read.cells import letters_of
from navigator.files.importers.read.tables import cell_text
from navigator.files.importers.sources import Document

_POSITION = re.compile(r"#\s*(-?\d{1,4})\s*,\s*(-?\d{1,4})")
_NAME = re.compile(r"#\s*(?:Name|Abbreviation):\s*(.+?)(?: \(\w+\))?")
_SUBSECTOR = re.compile(r"(?:#\s*Subsector )?([A-P]): (.+?)(?:\s+\S+\.dat)?")
_ALLEGIANCE = re.compile(r'#\s*Alleg: (\S+): "?(.+?)"?|(?:#\s*|\d\d )?(\w\w)(?: += +| {2,}|(?<=^..) )(\w.{2,60})')
_FARTHEST = 10_000  # sectors


@dataclass(eq=False)
class Sector:
    rows: Rows | None  # None for metadata that came without worlds
    names: list[str] = field(default_factory=list)
    at: tuple[int, int] | None = None  # in sectors, with x to trailing and y to rimward
    subsectors: dict[str, str] = field(default_factory=dict)
    allegiances: dict[str, str] = field(default_factory=dict)
    xml: list[tuple[str, Element]] = field(default_factory=list)  # each with its file's name
    shift: tuple[int, int] = (0, 0)  # of its hexes, on the whole map

    def elements(self, tag: str) -> Iterator[tuple[Where, Element]]:
        for source, root in self.xml:
            for number, element in enumerate(root.iter(tag), 1):
                yield Where(source, f"{tag} {number}"), element

    def add(self, source: str, root: Element) -> None:
        self.xml.append((source, root))
        self.names = [*filter(None, (cell_text(name.text) for name in root.findall("name"))), *self.names]
        self.subsectors |= {one.get("index", ""): cell_text(one.text) for one in root.iter("subsector")}
        self.allegiances |= {one.get("code", ""): cell_text(one.text) for one in root.iter("allegiance")}
        with suppress(ValueError):
            x, y = int(root.findtext("x", "")), int(root.findtext("y", ""))
            self.at = (x, y) if max(abs(x), abs(y)) < _FARTHEST else self.at


def sectors_of(
    draft: Draft, tables: Sequence[Rows], own: Sequence[Document], indexes: Sequence[Document]
) -> list[Sector]:
    """Metadata goes only to the sector that it names. With one of each, they belong together."""
    sectors = [_from_comments(rows) for rows in tables]
    by_key: dict[str, list[Sector]] = {}
    for sector, rows in zip(sectors, tables, strict=True):
        for key in {
            letters_of(rows.table.title),
            *map(letters_of, sector.names),
            *map(letters_of, _abbreviations(rows)),
        } - {""}:
            by_key.setdefault(key, []).append(sector)

    def find(document: Document, *names: str) -> Sector | None:
        for name in names:
            found = by_key.get(letters_of(name), [])
            near = [sector for sector in found if sector.rows and sector.rows.table.folder == document.path.parent]
            if len(near or found) == 1:
                return (near or found)[0]
        return None

    listed: dict[str, Sector] = {}  # by the file that an index names for its metadata
    for index in indexes:
        entries = index.root.findall("sector")
        met: set[Sector] = set()
        # A sector's data file says more surely than its names do which entry is its own.
        for names_of in (_data_file, _names):
            for entry in entries:
                if (found := find(index, *names_of(entry))) and found not in met:
                    met.add(found)
                    found.add(index.name, entry)
                    listed[letters_of(PurePath(entry.findtext("metadatafile", "")).stem)] = found
        if not met:
            draft.note(Where(index.name), "skipped, as it is an index, and none of its sectors' files came with it")
    for document in own:
        root, stem = document.root, document.path.stem
        found = find(document, *_data_file(root), stem, *_names(root)) or listed.get(letters_of(stem))
        if not found and (not tables or len(tables) == len(own) == 1):
            sectors += [] if tables else [Sector(None)]
            found = sectors[-1]
        if found:
            found.add(document.name, root)
        else:
            told = f"{document.name} names none of these sectors, so its routes and borders were left out"
            draft.doubts.append(Doubt(f"{told}. Give it the name of its sector's file."))
    return sectors


def _data_file(root: Element) -> list[str]:
    return [PurePath(cell_text(root.findtext("datafile"))).stem]


def _names(root: Element) -> list[str]:
    return [*(cell_text(name.text) for name in root.findall("name")), root.get("abbreviation", "")]


def _abbreviations(rows: Rows) -> list[str]:
    columns = [at for at, header in enumerate(rows.table.header) if letters_of(header) == "sector"]
    return [row[column] for row in rows.table.rows[:1] for column in columns]


def _from_comments(rows: Rows) -> Sector:
    """Traveller Map writes a sector's name, and under it the position. Older files list subsectors and allegiances."""
    sector, above = Sector(rows), ""
    for line in (line for line in rows.table.comments if len(line) < 200):
        if (at := _POSITION.fullmatch(line)) and not sector.at:
            sector.at = int(at[1]), int(at[2])
            sector.names += [above] if above else []
        elif name := _NAME.fullmatch(line):
            sector.names.append(name[1])
        elif subsector := _SUBSECTOR.fullmatch(line):
            sector.subsectors.setdefault(subsector[1], subsector[2])
        elif code := _ALLEGIANCE.fullmatch(line):
            sector.allegiances.setdefault(code[1] or code[3], code[2] or code[4])
        above = line.lstrip("# ")
    return sector
