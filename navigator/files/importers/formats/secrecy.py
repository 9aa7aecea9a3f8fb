"""What a table hides from the players. Doubt about secrecy hides the row."""

import re

from navigator.files.importers.build.draft import Draft
from navigator.files.importers.guess.columns import passes
from navigator.files.importers.notices import Where, quoted
from navigator.files.importers.read import cells
from navigator.files.importers.read.roles import SECRECY, Roles, header_word
from navigator.files.importers.read.tables import Table

_SECRET_TITLE = re.compile(
    r"(gm|dm|referee)s?(only|eyesonly)?|spoilers?|secrets|(gm|secret|hidden)(systems|worlds|lanes|routes|places)?"
)
_SECRET_NAME = re.compile(r"(?i)[(\[](hidden|secret|(gm|dm)( only)?)[)\]]")
_FROM_OPEN = ("", "charted", "detected", "hidden")


class Secrecy:
    def __init__(self, draft: Draft, table: Table, roles: Roles) -> None:
        self._draft = draft
        self._table = table
        self._name = roles.index("name") if "name" in roles and "record" not in roles else None
        self._columns = [(column, role) for column, role in enumerate(roles) if role in SECRECY]
        self._blank_hides = {
            column for column, role in self._columns if "record" not in roles and self._is_gap(column, role)
        }
        self.hides_all = table.hidden or (not self._columns and bool(_SECRET_TITLE.fullmatch(header_word(table.title))))
        if self.hides_all:
            why = "the sheet is hidden" if table.hidden else "it is titled as a secret"
            draft.note(Where(table.name), f"{why}, so what it adds is hidden from the players")

    def known(self, where: Where, row: list[str], *, hides_sheet: bool) -> str:
        """The most secret of all that is said of the row; "" if nothing is."""
        if self.hides_all and hides_sheet:
            return "hidden"
        if where.at in self._table.hidden_rows and hides_sheet:
            return self._hide(where, "the row is hidden in the workbook")
        if self._name is not None and _SECRET_NAME.search(row[self._name]):
            return self._hide(where, "its name marks it as a secret")
        said = (self._read(where, column, role, row[column]) for column, role in self._columns)
        return max(said, key=_FROM_OPEN.index, default="")

    def _is_gap(self, column: int, role: str) -> bool:
        """Whether an empty cell is a missing answer, where other rows say outright that players may see them."""
        if role == "status" or (role == "hidden" and not self._table.errors_are_blank):
            return False
        words = cells.KNOWN if role == "known" else cells.HIDDEN
        values = {row[column] for row in self._table.rows} - {""}
        return any(passes(lambda cell: words.read(cell) == "charted", value) for value in values)

    def _read(self, where: Where, column: int, role: str, cell: str) -> str:
        if role == "status":
            return "hidden" if cells.SAYS_SECRET.search(cell) else ""
        heading = quoted(self._table.heading(column))
        if not cell:
            return self._hide(where, f"{heading} is empty") if column in self._blank_hides else ""
        try:
            return (cells.KNOWN if role == "known" else cells.HIDDEN).read(cell)
        except ValueError:
            return self._hide(where, f"{heading} was not understood", quoted(cell))

    def _hide(self, where: Where, why: str, detail: str = "") -> str:
        self._draft.note(where, f"hidden from the players, as {why}", detail)
        return "hidden"
