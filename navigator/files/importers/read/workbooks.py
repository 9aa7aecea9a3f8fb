"""The sheets of Excel and OpenDocument workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Collection
from datetime import datetime, time, timedelta
from typing import Any
from xml.etree.ElementTree import ParseError

from navigator.errors import NavigatorError
from navigator.files.importers.notices import Notice, Where
from navigator.files.importers.read.cells import column_number
from navigator.files.importers.read.sheet_layout import tables_in
from navigator.files.importers.read.tables import Table, cell_text, check_size
from navigator.files.limits import check_file_size

# The reader gives an empty cell for both of these, and says nothing of hidden rows, so they are found in the XML.
_ERROR = re.compile(rb'<c (?=[^>]*\bt="e")[^>]*?\br="([A-Z]+)(\d+)"')
_NEVER_WORKED_OUT = re.compile(
    rb'<c (?![^>]*\bt="str")[^>]*?\br="([A-Z]+)(\d+)"[^>]*><f\b[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
_HIDDEN_ROW = re.compile(rb'<row (?=[^>]*\bhidden="(?:1|true)")[^>]*?\br="(\d+)"')
_SPANS_ROWS = re.compile(rb'number-rows-spanned="(?!1")')
_DAY_0 = datetime(1899, 12, 31)


def workbook_tables(name: str, data: bytes, headers: Collection[str] = ()) -> list[Table]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        xml = _sheets_xml(name, zipfile.ZipFile(io.BytesIO(data))) if zipfile.is_zipfile(io.BytesIO(data)) else {}
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {title: _cells_of(book, title) for title in book.sheet_names}
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ParseError, ValueError) as error:
        raise NavigatorError(f"{name} cannot be read as a workbook: {error}.") from None
    hidden = {sheet.name for sheet in book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
    filled = {title: [list(map(_typed, row)) for row in rows] for title, rows in sheets.items() if rows}
    tables = []
    for title, rows in filled.items():
        sheet = xml.get(title, b"")
        _mark_errors(rows, sheet)
        for table in tables_in(f"{name} ({title})" if len(filled) > 1 else name, enumerate(rows, 1), headers):
            table.title = title if len(filled) > 1 else table.title
            table.hidden = title in hidden
            table.hidden_rows = set(map(int, _HIDDEN_ROW.findall(sheet)))
            table.errors_are_blank = not sheet
            tables.append(table)
    if tables and _has_merges_unread(data):
        cause = "has cells merged over several rows, which count only for the first"
        tables[0].notices.append(Notice(Where(name), cause, "save it as .xlsx to have them count for each"))
    return tables


def _has_merges_unread(data: bytes) -> bool:
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return False
    archive = zipfile.ZipFile(io.BytesIO(data))
    return "content.xml" in archive.namelist() and bool(_SPANS_ROWS.search(archive.read("content.xml")))


def _cells_of(book: Any, title: str) -> list[list[Any]]:
    """A cell that is merged down over several rows holds for each of them."""
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(title, load_merged_cells=True)
    except MergedCellsNotSupported:  # It cannot tell for an OpenDocument file.
        return list(book.get_sheet_by_name(title, load_merged_cells=False).to_python(skip_empty_area=False))
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row):
                row[left] = rows[top][left]
    return rows


def _typed(value: object) -> str:
    """A length of time comes in three forms, and is given as hours, minutes and seconds."""
    if isinstance(value, str | float):
        return cell_text(value)
    if isinstance(value, time):
        value = datetime.combine(_DAY_0, value)
    if isinstance(value, datetime) and value.year <= 1900:
        value = value - _DAY_0
    if isinstance(value, timedelta) and (seconds := round(value.total_seconds())) >= 0:
        return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return cell_text(value)


def _mark_errors(rows: list[list[str]], sheet: bytes) -> None:
    for pattern, hint in ((_ERROR, b't="e"'), (_NEVER_WORKED_OUT, b"</f>")):
        for letters, number in pattern.findall(sheet) if hint in sheet else ():
            row, column = int(number) - 1, column_number(letters.decode()) - 1
            if row < len(rows) and column < len(rows[row]):
                rows[row][column] = "#N/A"


def _sheets_xml(name: str, archive: zipfile.ZipFile) -> dict[str, bytes]:
    """An xlsx file's, by title. A small file can unpack to a huge one, and a sheet is read to its farthest cell."""
    from defusedxml import ElementTree

    check_file_size(sum(member.file_size for member in archive.infolist()), f"Unpacked, {name}")
    members = {member.rpartition("/")[2]: archive.read(member) for member in archive.namelist() if _is_needed(member)}
    for sheet in members.values():
        letters = max(set(re.findall(rb' r="([A-Z]{1,3})\d', sheet)), key=lambda a: (len(a), a), default=b"A")
        rows = max(map(int, re.findall(rb'row r="(\d{1,9})"', sheet)), default=0)
        check_size(name, rows, column_number(letters.decode()))
    if not {"workbook.xml", "workbook.xml.rels"} <= set(members):
        return {}
    book, links = (ElementTree.fromstring(members[member]) for member in ("workbook.xml", "workbook.xml.rels"))
    files = {link.get("Id"): link.get("Target", "").rpartition("/")[2] for link in links}
    return {
        sheet.get("name", ""): members.get(files.get(value, ""), b"")
        for sheet in book.iterfind("{*}sheets/{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }


def _is_needed(member: str) -> bool:
    return "worksheets/" in member or member.endswith(("/workbook.xml", "/workbook.xml.rels"))
