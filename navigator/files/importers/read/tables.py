"""A table of text, which is what every list of things is opened as."""

import re
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from navigator.errors import NavigatorError
from navigator.files.importers.notices import Notice
from navigator.files.importers.read.cells import tidied
from navigator.files.limits import MAX_PLACES

MAX_ROWS = MAX_PLACES
MAX_CELLS = 50_000_000
_TOTAL = re.compile(r"((grand |sub[ -]?)?totals?|sum|average|avg|mean|count)( systems| lanes)? ?([(:].*)?")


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
    title: str = ""  # of its sheet or list, or else of its file
    folder: Path = Path()
    comments: list[str] = field(default_factory=list)  # the lines of a Traveller file that are not worlds
    unread: int = 0  # lines that should have been rows
    hidden: bool = False  # the workbook hides the sheet
    hidden_rows: set[int] = field(default_factory=set)
    errors_are_blank: bool = False  # a cell such as #N/A cannot be told from an empty one

    def __post_init__(self) -> None:
        self.title = self.title or PurePath(self.name).stem

    def heading(self, column: int) -> str:
        return self.header[column] or f"Column {column + 1}"

    def is_total(self, at: int) -> bool:
        """A row that adds up those above it has only an empty row, a footnote or other such rows after it."""
        if at < 2 or not (said := _total_in(self.rows[at])):
            return False
        if said.startswith("sub") or at + 1 == len(self.rows) or self.numbers[at + 1] > self.numbers[at] + 1:
            return True
        return bool(_total_in(self.rows[at + 1])) or sum(map(bool, self.rows[at + 1])) == 1


def _total_in(row: list[str]) -> str:
    first = next(filter(None, row), "")[:40].casefold()
    return first if _TOTAL.fullmatch(first) else ""


def check_size(name: str, rows: int, columns: int = 1) -> None:
    if rows > MAX_ROWS or rows * columns > MAX_CELLS:
        size = f"{rows:,} rows" + (f" of {columns:,} columns" if columns > 1 else "")
        raise NavigatorError(f"{name} has {size}, and the limit is {MAX_ROWS:,} rows or {MAX_CELLS:,} cells.")


def cell_text(value: object) -> str:
    """A workbook's or a JSON file's value as it would be typed."""
    if isinstance(value, str):
        return (value if value.isascii() and value.isprintable() else tidied(value)).strip()
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return "" if value is None else str(value)
