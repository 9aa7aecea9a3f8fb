"""Rows and columns out of delimited text, fixed columns and workbooks, with the header found."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise

from navigator.campaign.locations import is_coordinates
from navigator.errors import NavigatorError
from navigator.files.exporters.sheets import unguarded
from navigator.files.importers.cells import column_number, is_number, tidied
from navigator.files.importers.notices import Notice, Where, quoted
from navigator.files.importers.roles import header_word, is_header
from navigator.files.limits import MAX_PLACES, check_file_size

MAX_ROWS = MAX_PLACES
MAX_CELLS = 50_000_000
_HEAD = 40  # rows searched for the header
_RULE = re.compile(r"\s*-+( +-+){2,}\s*")
_FURNITURE = re.compile(r"```\w*|:?-{3,}:?")
_Row = tuple[int, list[str]]

csv.field_size_limit(2**31 - 1)  # the size of the file is the limit


@dataclass(eq=False)
class Table:
    name: str
    header: list[str]  # all empty if the file has none
    rows: list[list[str]]  # each as wide as the header
    numbers: list[int]  # each row's number in the file
    mark: str = ""  # the decimal mark usual in such a file, if there is one
    given: dict[int, str] = field(default_factory=dict)  # roles that the format itself fixes
    up: bool | None = None  # whether y points up, if the format says
    from_json: bool = False
    notices: list[Notice] = field(default_factory=list)

    def title(self, column: int) -> str:
        return self.header[column] or f"Column {column + 1}"


def check_size(name: str, rows: int, columns: int = 1) -> None:
    if rows > MAX_ROWS or rows * columns > MAX_CELLS:
        size = f"{rows:,} rows" + (f" of {columns:,} columns" if columns > 1 else "")
        raise NavigatorError(f"{name} has {size}, and the limit is {MAX_ROWS:,} rows or {MAX_CELLS:,} cells.")


def text_table(name: str, text: str, headers: Collection[str] = ()) -> Table:
    """`headers` are cells that the user says are in the header row."""
    check_size(name, max(text.count("\n"), text.count("\r")))
    lines = io.StringIO(tidied(text), newline="").readlines()
    if hint := re.fullmatch(r'"?sep=(.)"?\s*', lines[0], re.IGNORECASE):
        lines[0] = ""
    head = list(islice((line for line in lines if line.strip() and not line.startswith("#")), _HEAD))
    if rule := next((line for line in head if _RULE.fullmatch(line) and "\t" not in line), ""):
        return table_of(name, _fixed_rows(lines, rule), headers)
    delimiter = hint[1] if hint else _delimiter(head)
    try:
        table = table_of(name, _delimited_rows(name, lines, delimiter), headers)
    except csv.Error as error:
        raise NavigatorError(f"{name} cannot be read as a table: {error}.") from None
    table.mark = "," if delimiter == ";" else ""
    return table


def _delimiter(head: list[str]) -> str:
    def merit(delimiter: str) -> tuple[int, bool, int]:
        rows = list(csv.reader(head, delimiter=delimiter, skipinitialspace=True))
        split = [row for row in rows if len(row) > 1]
        numbers = sum(is_number(cell) for row in split for cell in row)
        return max(map(_header_marks, split), default=0) // 2, len(split) * 2 > len(rows), numbers

    return max("\t;,|", key=merit)


def _delimited_rows(name: str, lines: list[str], delimiter: str) -> Iterator[_Row]:
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 0
    for number, row in enumerate(reader, 1):
        if reader.line_num > line + 1:
            try:
                list(csv.reader(lines[line : reader.line_num], delimiter=delimiter, skipinitialspace=True, strict=True))
            except csv.Error:
                raise NavigatorError(f"{name}, row {number}: a quotation mark is opened and never closed.") from None
        line = reader.line_num
        yield number, [unguarded(cell).strip() if "'" in cell else cell.strip() for cell in row]


def _fixed_rows(lines: list[str], rule: str) -> Iterator[_Row]:
    """Columns start where the dashes under the header do."""
    spans = list(pairwise([0, *(match.start() for match in list(re.finditer("-+", rule))[1:]), None]))
    for number, line in enumerate(lines, 1):
        if line.startswith("#"):
            yield number, [line.strip()]
        elif not _RULE.fullmatch(line):
            yield number, [line[start:end].strip() for start, end in spans]


def workbook_tables(name: str, data: bytes, headers: Collection[str] = ()) -> list[Table]:
    """One for each sheet that has anything on it."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            _check_unpacked(name, zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {title: book.get_sheet_by_name(title).to_python(skip_empty_area=False) for title in book.sheet_names}
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise NavigatorError(f"{name} cannot be read as a workbook: {error}.") from None
    filled = {title: rows for title, rows in sheets.items() if rows}
    return [
        table_of(
            f"{name} ({title})" if len(filled) > 1 else name,
            ((number, list(map(cell_text, row))) for number, row in enumerate(rows, 1)),
            headers,
        )
        for title, rows in filled.items()
    ]


def _check_unpacked(name: str, archive: zipfile.ZipFile) -> None:
    """A small file can unpack to a huge one, and a sheet is read as far as its farthest cell."""
    check_file_size(sum(member.file_size for member in archive.infolist()), f"Unpacked, {name}")
    for member in archive.namelist():
        if "worksheets/" in member:
            sheet = archive.read(member)
            letters = max(set(re.findall(rb' r="([A-Z]{1,3})\d', sheet)), key=lambda a: (len(a), a), default=b"A")
            rows = max(map(int, re.findall(rb'row r="(\d{1,9})"', sheet)), default=0)
            check_size(name, rows, column_number(letters.decode()))


def cell_text(value: object) -> str:
    """A workbook's or a JSON file's value as it would be typed."""
    if isinstance(value, str):
        return (value if value.isascii() and value.isprintable() else tidied(value)).strip()
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return "" if value is None else str(value)


def table_of(name: str, numbered: Iterable[_Row], headers: Collection[str] = ()) -> Table:
    rows = [(number, row) for number, row in numbered if any(row)]
    while rows and _is_furniture(rows[-1][1]):
        rows.pop()
    top = list(islice(((n, row) for n, row in rows if not _is_comment(row) and not _is_furniture(row)), _HEAD))
    start, headed = _start(top, {header_word(header) for header in headers})
    header = next((row for number, row in top if number == start), []) if headed else []
    table = Table(name, [], [], [])
    for number, row in rows:
        if number < start and not _is_comment(row) and not _is_furniture(row):
            table.notices.append(Notice(Where(name, number), "skipped, as it is above the table", _shown(row)))
        elif number < start + headed or (row[0][:1] in "`-:" and _is_furniture(row)):
            continue
        elif row == header or (row[0][:1] == "#" and not any(row[1:]) and len(header) > 1):
            table.notices.append(Notice(Where(name, number), "skipped, as it is a heading or a comment", _shown(row)))
        else:
            table.rows.append(row)
            table.numbers.append(number)
    _square_off(table, header)
    return table


def _shown(row: list[str]) -> str:
    return quoted(" ".join(row))


def _is_comment(row: list[str]) -> bool:
    return row[0].startswith(("# ", "//")) or (row[0].startswith("#") and not any(row[1:]))


def _is_furniture(row: list[str]) -> bool:
    """A code fence or a rule, from a table copied out of a chat."""
    return all(_FURNITURE.fullmatch(cell) for cell in row if cell)


def _header_marks(row: list[str]) -> int:
    """Twice the number of headers in it that mean something, less what speaks for its being data."""
    known = len({header_word(cell) for cell in row if is_header(cell)})
    return max(2 * known - 3 * sum(map(is_number, row)), 0) if known > 1 else 0


def _start(top: list[_Row], wanted: set[str]) -> tuple[int, bool]:
    """The number of the table's first row, and whether that is a header."""
    if not top:
        return 0, False
    if named := [number for number, row in top if wanted.intersection(map(header_word, filter(None, row)))]:
        return named[0], True
    filled = [sum(map(bool, row)) for _, row in top]
    usual = Counter(reversed(filled)).most_common(1)[0][0]
    first = next(at for at, count in enumerate(filled) if count >= min(usual, 2) and count * 2 >= usual)
    number, row = max(top[: first + 8], key=lambda numbered: _header_marks(numbered[1]))
    if _header_marks(row):
        return number, True
    (number, row), below = top[first], [row for _, row in top[first + 1 :]]
    if any(_is_position(cell) and not is_header(cell) for cell in row):
        return number, False
    over_figures = any(
        cell and sum(at < len(other) and _is_position(other[at]) for other in below) * 2 > len(below)
        for at, cell in enumerate(row)
    )
    return number, over_figures or any(len(header_word(cell)) > 1 and is_header(cell) for cell in row[:2])


def _is_position(cell: str) -> bool:
    return is_number(cell) or is_coordinates(cell) or bool(re.fullmatch(r"[A-Za-z]{1,2}-?\d{1,3}", cell))


def _square_off(table: Table, header: list[str]) -> None:
    width = max(len(header), max(map(len, table.rows), default=0))
    check_size(table.name, len(table.rows), width)
    for row in table.rows:
        row += [""] * (width - len(row))
    table.header = [" ".join(cell.split()) for cell in header] + [""] * (width - len(header))
