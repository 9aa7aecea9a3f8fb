"""Text cut into cells: at delimiters, or in fixed columns."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import islice

from navigator.errors import NavigatorError
from navigator.files.csv_cells import unguarded
from navigator.files.importers.read.cells import is_number, tidied
from navigator.files.importers.read.sector_text import RULE, column_table, header_line, headerless_table, spans_over
from navigator.files.importers.read.sheet_layout import HEAD, Row, header_marks, tables_in
from navigator.files.importers.read.tables import Table, check_size

_DELIMITER = re.compile(r"[\t;,|]")
_MAY_BE_SECTOR = re.compile(r"UWP|uwp|\s[A-Z?][0-9A-Z?]{6}-")
_GAP = re.compile(r" {2,}")

csv.field_size_limit(2**31 - 1)  # the size of the file is the limit


def text_tables(name: str, text: str, headers: Collection[str] = ()) -> list[Table]:
    """`headers` are cells that the user says are in the header row."""
    check_size(name, max(text.count("\n"), text.count("\r")))
    lines = io.StringIO(tidied(text), newline="").readlines() or [""]
    if hint := re.fullmatch(r'"?sep=(.)"?\s*', lines[0], re.IGNORECASE):
        lines[0] = ""
    delimiter = hint[1] if hint else ""
    if not (sectors := _sector_tables(name, lines, delimiter, headers) if _MAY_BE_SECTOR.search(text) else None):
        return _tables(name, lines, delimiter, headers)
    for table in sectors:
        worlds = set(table.numbers)
        table.comments = [line.strip() for at, line in enumerate(lines, 1) if at not in worlds and line.strip()]
    return sectors


def _sector_tables(name: str, lines: list[str], delimiter: str, headers: Collection[str]) -> list[Table] | None:
    """Traveller's own formats. A GM's table that only has a column of profiles is not one."""
    if (start := header_line(lines)) is not None:
        if _DELIMITER.search(lines[start]):
            return _tables(name, ["\n"] * start + lines[start:], delimiter, headers)
        if table := column_table(name, lines, start):
            return [table]
    if any(header_marks(_DELIMITER.split(line)) for line in _head(lines)[:5]):
        return None
    return [table] if (table := headerless_table(name, lines)) else None


def _head(lines: list[str]) -> list[str]:
    return list(islice((line for line in lines if line.strip() and not line.startswith("#")), HEAD))


def _tables(name: str, lines: list[str], delimiter: str, headers: Collection[str]) -> list[Table]:
    head = _head(lines)
    if rule := next((line for line in head if RULE.fullmatch(line) and "\t" not in line), ""):
        return tables_in(name, _fixed_rows(lines, rule), headers)
    delimiter = delimiter or _delimiter(head)
    undivided = sum(delimiter in line for line in head) * 2 <= len(head)
    if undivided and all(_GAP.search(line.strip()) for line in head[1:] or head):
        return tables_in(name, enumerate((_GAP.split(line.strip()) for line in lines), 1), headers)
    try:
        tables = tables_in(name, _delimited_rows(name, lines, delimiter), headers)
    except csv.Error as error:
        raise NavigatorError(f"{name} cannot be read as a table: {error}.") from None
    for table in tables:
        table.mark = "," if delimiter == ";" else ""
    return tables


def _delimiter(head: list[str]) -> str:
    def merit(delimiter: str) -> tuple[int, bool, bool, int]:
        rows = list(csv.reader(head, delimiter=delimiter, skipinitialspace=True))
        split = [row for row in rows if len(row) > 1]
        numbers = sum(is_number(cell) for row in split for cell in row)
        even = len(rows) > 2 and len(set(map(len, rows))) == 1
        # A mark with a space after it is the likelier to belong to a list inside one cell.
        bare = sum(max(len(row) - 1 - line.count(f"{delimiter} "), 0) for row, line in zip(rows, head, strict=False))
        return max(map(header_marks, split), default=0) // 2, len(split) * 2 > len(rows), even, numbers + bare

    return max("\t;,|", key=merit)


def _delimited_rows(name: str, lines: list[str], delimiter: str) -> Iterator[Row]:
    # Programs that write tabs seldom quote anything, so there a stray quotation mark is part of a name.
    as_typed = delimiter == "\t" and not _is_well_quoted(lines, delimiter)
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, quotechar=None if as_typed else '"'), 0
    for number, row in enumerate(reader, 1):
        if reader.line_num > line + 1 and not _is_well_quoted(lines[line : reader.line_num], delimiter):
            raise NavigatorError(f"{name}, row {number}: a quotation mark is opened and never closed.")
        line = reader.line_num
        yield number, [unguarded(cell).strip() if "'" in cell else cell.strip() for cell in row]


def _is_well_quoted(lines: list[str], delimiter: str) -> bool:
    quoted = (re.sub(r'" +(?=\t|\r?$)', '"', line) for line in lines if '"' in line)
    try:
        list(csv.reader(quoted, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _fixed_rows(lines: list[str], rule: str) -> Iterator[Row]:
    spans = spans_over(rule)
    for number, line in enumerate(lines, 1):
        if line.startswith("#"):
            yield number, [line.strip()]
        elif not RULE.fullmatch(line):
            yield number, [line[start:end].strip() for start, end in spans]
