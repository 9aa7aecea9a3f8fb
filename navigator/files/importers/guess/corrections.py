"""The user's word on which column is which, as `--map` gives it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from navigator.campaign.typed import read_choice
from navigator.errors import NavigatorError
from navigator.files.importers.notices import quoted
from navigator.files.importers.read.cells import key_of
from navigator.files.importers.read.roles import ENDS, POSITIONS, REPEATED, ROLES, ROLES_OF, Roles, header_word, kind_of
from navigator.files.importers.read.tables import Table

_DETAIL = "detail"
_CHOICES = [*(role for role in ROLES if ROLES[role].headers), _DETAIL]


class Correction(NamedTuple):
    file: str  # "" for whichever table it suits
    role: str
    column: str  # a header, or a number from 1

    @property
    def header(self) -> str:
        return "" if self.column.isdecimal() else self.column

    def column_in(self, table: Table) -> int | None:
        if self.file and not key_of(table.name).startswith(key_of(self.file)):
            return None
        if not self.header:
            return int(self.column) - 1 if len(self.column) < 9 and 0 < int(self.column) <= len(table.header) else None
        alike: list[Callable[[str], str]] = [str, key_of, header_word]
        same = (at for key in alike for at, text in enumerate(table.header) if key(text) == key(self.header) != "")
        return next(same, None)


def read_correction(text: str) -> Correction:
    """`name=4`, `x=Longitude` or `lanes.csv:from=2`."""
    left, _, column = text.partition("=")
    file, _, role = left.rpartition(":")
    if not column.strip():
        raise NavigatorError(f"“{text}” does not say which column. Write it as name=4 or name=Header.")
    role = read_choice(role, _CHOICES)
    return Correction(
        file.strip().replace("\\", "/").rpartition("/")[2], "" if role == _DETAIL else role, column.strip()
    )


def assigned(roles: Roles, column: int, role: str) -> Roles:
    """With that column in that role, and the roles that cannot stand beside it given up."""
    kind = kind_of(roles)
    if role and role not in ROLES_OF[kind]:
        kind = next(kind for kind, own in ROLES_OF.items() if role in own)
    rivals = {role} - set(REPEATED)
    rivals |= {"from": {"from-id"}, "to": {"to-id"}, "xy": {"x", "y"}, "x": {"xy"}, "y": {"xy"}}.get(role, set())
    kept = [old if old in (*ROLES_OF[kind], "line", "outline") and old not in rivals else "" for old in roles]
    return [role if at == column else old for at, old in enumerate(kept)]


def corrected(tables: Sequence[Table], guessed: Sequence[Roles], corrections: Sequence[Correction]) -> list[Roles]:
    """Each correction goes to the tables that have its column and, of those, to the ones that it suits best."""
    roles = list(guessed)
    # Ends first: they settle which tables are of lanes.
    for correction in sorted(corrections, key=lambda one: one.role not in (*ENDS, "stops")):
        columns = {at: column for at, table in enumerate(tables) if (column := correction.column_in(table)) is not None}
        if not columns:
            have = "; ".join(f"{table.name} has {_columns_of(table)}" for table in tables) or "there are no tables"
            raise NavigatorError(f"There is no column {quoted(correction.column)}: {have}.")
        merits = {at: _merit(tables[at], roles[at], correction) for at in columns}
        for at, column in columns.items():
            if merits[at] == max(merits.values()):
                roles[at] = assigned(roles[at], column, correction.role)
    return roles


def _merit(table: Table, roles: Roles, correction: Correction) -> tuple[bool, ...]:
    kind, role = kind_of(roles), correction.role
    if not role:
        return ()
    placed = any(position in roles for position in POSITIONS)
    suits = role in ROLES_OF[kind] and (kind != "lanes" or role not in ROLES_OF["systems"])
    return suits, not (table.from_json and not correction.header), role in ROLES_OF["systems"] or not placed


def _columns_of(table: Table) -> str:
    return ", ".join(filter(None, table.header[:40])) or f"{len(table.header)} columns and no header"
