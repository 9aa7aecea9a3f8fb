"""The sheets of Excel and OpenDocument workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Collection

from navigator.errors import NavigatorError
from navigator.files.importers.read.cells import column_number
from navigator.files.importers.read.sheet_layout import tables_in
from navigator.files.importers.read.tables import Table, cell_text, check_size
from navigator.files.limits import check_file_size


def workbook_tables(name: str, data: bytes, headers: Collection[str] = ()) -> list[Table]:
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
        table
        for title, rows in filled.items()
        for table in tables_in(
            f"{name} ({title})" if len(filled) > 1 else name,
            ((number, list(map(cell_text, row))) for number, row in enumerate(rows, 1)),
            headers,
        )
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
