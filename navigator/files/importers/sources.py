"""Files and pasted cells, opened and told apart by what is in them rather than by their names."""

import json
import logging
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from navigator.collector import collector_paused
from navigator.errors import NavigatorError
from navigator.files.galaxy_geojson import RULESET_KEY
from navigator.files.importers.guess.titles import title_for
from navigator.files.importers.notices import Notice, Where
from navigator.files.importers.read.catalogues import stars_and_bodies
from navigator.files.importers.read.json_lists import json_tables
from navigator.files.importers.read.sector_text import sectors_in
from navigator.files.importers.read.tables import Table, cell_text
from navigator.files.importers.read.text import text_tables
from navigator.files.importers.read.workbooks import workbook_tables
from navigator.files.limits import check_file_size
from navigator.files.saving import read
from navigator.progress import Progress, unwatched

# What is taken from a folder. A file that is named outright may be called anything.
SUFFIXES: tuple[str, ...] = (".csv", ".tsv", ".tab", ".txt", ".sec", ".sector", ".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES += (".json", ".geojson", ".xml", ".system")
_ROOTS = ("sector", "sectors", "galaxy", "system")
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DECLARED = re.compile(rb"\s*<\?xml[^>]*encoding")
_SPOKEN = {"cp1252": "Western Windows"}

logging.getLogger("bs4.dammit").disabled = True  # what it would log is reported with the file's name


@dataclass(frozen=True)
class Document:
    path: Path
    root: Element

    @property
    def name(self) -> str:
        return self.path.name


@dataclass
class Sources:
    """Reading never changes these, so that a preview can be made again with other choices."""

    title: str = ""
    ruleset: str = ""  # The one that our own GeoJSON was played by.
    tables: list[Table] = field(default_factory=list)
    # By the root's tag: Traveller's sector and index of sectors, and Vega Strike's galaxy and system.
    xml: dict[str, list[Document]] = field(default_factory=lambda: {tag: [] for tag in _ROOTS})
    swn: list[tuple[str, dict[str, Any]]] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)


@collector_paused()
def open_sources(
    paths: Sequence[Path],
    pasted: Sequence[str] = (),
    *,
    encoding: str = "",
    headers: Collection[str] = (),
    progress: Progress = unwatched,
) -> Sources:
    """A file in a folder that cannot be read is passed over with a notice; one that was asked for is an error."""
    sources = Sources(title_for(paths))
    files = {file.resolve(): (file, file in paths) for path in paths for file in _files(path)}
    for done, (file, asked_for) in enumerate(files.values()):
        progress(done / len(files), f"Reading {file.name}")
        try:
            _open(sources, file, encoding, headers)
        except NavigatorError as error:
            if asked_for:
                raise
            sources.notices.append(Notice(Where(file.name), "skipped", str(error)))
    for number, text in enumerate(pasted, 1):
        check_file_size(len(text), "What was pasted")
        _parse(sources, Path(pasted_name(number)), text, headers)
    sources.tables = [part for table in sources.tables for part in sectors_in(table)]
    sources.tables = [part for table in sources.tables for part in stars_and_bodies(table)]
    met = Counter[str]()
    for table in sources.tables:
        sources.notices += table.notices
        met[table.name] += 1
        if met[table.name] > 1:  # choices find a table by its name
            table.name = f"{table.name} ({met[table.name]})"
    return sources


def pasted_name(number: int) -> str:
    return "Pasted cells" + (f" {number}" if number > 1 else "")


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    inside = (file for file in sorted(path.rglob("*")) if file.suffix.lower() in SUFFIXES and file.is_file())
    found = [file for file in inside if not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)]
    if not found:
        notes = " Its notes are read by themselves: File › Read a folder of notes." if any(path.rglob("*.md")) else ""
        raise NavigatorError(f"The folder {path} holds no map files ({', '.join(SUFFIXES)}).{notes}")
    yield from found


def _open(sources: Sources, path: Path, encoding: str, headers: Collection[str]) -> None:
    if path.suffix.lower() == ".starmap":
        raise NavigatorError(f"{path.name} is already a campaign. Open it instead.")
    data = read(path)
    if data.startswith(_WORKBOOK_MARKS):
        sources.tables += workbook_tables(path.name, data, headers)
        return
    if not encoding and _DECLARED.match(data):  # XML says what its own encoding is
        _parse_xml(sources, path, data.lstrip())
        return
    _parse(sources, path, decoded(data, path.name, encoding, sources.notices), headers)


def decoded(data: bytes, name: str, encoding: str, notices: list[Notice]) -> str:
    """A file's text. An encoding that had to be assumed is added to `notices`."""
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(data, [encoding] if encoding else [], user_encodings=["utf-8", "cp1252"])
    if data and text.contains_replacement_characters:
        raise NavigatorError(f"{name} is not a workbook, or text in an encoding that was expected (--encoding).")
    if data and (used := str(text.original_encoding)) != encoding and (encoding or not used.startswith("utf")):
        advice = "if letters look wrong, choose its encoding (--encoding)"
        notices.append(Notice(Where(name), f"read as {_SPOKEN.get(used, used)} text", advice))
    return text.unicode_markup or ""


def _parse(sources: Sources, path: Path, text: str, headers: Collection[str]) -> None:
    start, suffix = text.lstrip("\ufeff \t\r\n"), path.suffix.lower()
    if not start.strip():
        raise NavigatorError(f"{path.name} is empty.")
    if suffix in (".xml", ".system") or re.match(r"<(\?xml|!|sector|galaxy|system)", start, re.IGNORECASE):
        _parse_xml(sources, path, start)
    elif suffix in (".json", ".geojson") or re.match(r'\{\s*"|\[\s*[\[{"]', start):
        _parse_json(sources, path.name, start)
    else:
        for table in text_tables(path.name, text, headers):
            table.folder = path.absolute().parent
            sources.tables.append(table)


def _parse_xml(sources: Sources, path: Path, content: bytes | str) -> None:
    from defusedxml import DefusedXmlException, ElementTree

    try:
        root = ElementTree.fromstring(content)
    except ParseError as error:
        advice = "" if content.isascii() and "encoding" not in str(error) else " Its encoding may differ (--encoding)."
        raise NavigatorError(f"{path.name} is not well-formed XML: {error}.{advice}") from None
    except DefusedXmlException:
        raise NavigatorError(f"{path.name} declares XML entities, which are never expanded.") from None
    except (LookupError, ValueError):
        raise NavigatorError(f"{path.name} declares an encoding that XML is not read in (--encoding).") from None
    for element in root.iter():  # the games that write these files pay no heed to letter case
        element.tag = element.tag.rpartition("}")[2].lower()
        element.attrib = {key.lower(): cell_text(value) for key, value in element.attrib.items()}
    if root.tag not in sources.xml:
        raise NavigatorError(f"{path.name} is XML, but not a Traveller sector or a Vega Strike universe or system.")
    sources.xml[root.tag].append(Document(path.absolute(), root))


def _parse_json(sources: Sources, name: str, text: str) -> None:
    try:
        data = json.loads(text, object_pairs_hook=_object)
        if isinstance(data, dict) and isinstance(data.get("sector"), dict) and {"system", "blackHole"} & set(data):
            sources.swn.append((name, data))
        elif tables := list(json_tables(name, data)):
            sources.tables += tables
            if isinstance(data, dict) and RULESET_KEY in data:
                sources.title = cell_text(data.get("name")) or sources.title
                sources.ruleset = cell_text(data[RULESET_KEY])
        else:
            raise NavigatorError(f"{name} is JSON, but holds no points, lines or lists of systems or lanes.")
    except ValueError as error:
        raise NavigatorError(f"{name} is not valid JSON: {error}.") from None
    except RecursionError:
        raise NavigatorError(f"{name} is nested too deeply to be a map.") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Two routes may have one name. A repeated key is kept apart by spaces, which are dropped later."""
    if len(made := dict(pairs)) == len(pairs):
        return made
    made, met = {}, Counter[str]()
    for key, value in pairs:
        made[key + " " * met[key]] = value
        met[key] += 1
    return made
