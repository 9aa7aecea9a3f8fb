"""The user's word on which column is which, as `--map` and the dialog give it."""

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
    file: str  # a table's name or title, or "" for whichever table it suits
    role: str
    column: str  # a header, or a number from 1

    @property
    def header(self) -> str:
        return "" if self.column.isdecimal() else self.column

    def column_in(self, table: Table) -> int | None:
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


def tables_called(tables: Sequence[Table], names: Sequence[str]) -> list[Table]:
    """By the whole name, the title of the sheet or list, or the start of the file's name."""
    found = []
    for name in names:
        key = key_of(name.replace("\\", "/").rpartition("/")[2])
        called = [table for table in tables if table.name == name]
        called = called or [table for table in tables if key_of(table.title) == key]
        called = called or [table for table in tables if key_of(table.name).startswith(key)]
        if not called:
            have = ", ".join(table.name for table in tables[:20]) or "none"
            raise NavigatorError(f"There is no table {quoted(name)}. The tables are: {have}.")
        found += called
    return found


def chosen_columns(
    tables: Sequence[Table], guessed: Sequence[Roles], corrections: Sequence[Correction]
) -> dict[int, dict[int, str]]:
    """By table and column. A correction goes to the tables that have its column and, of those, that it suits best."""
    chosen: dict[int, dict[int, str]] = {}
    roles = list(guessed)
    # Ends first: they settle which tables are of lanes.
    for correction in sorted(corrections, key=lambda one: not one.file and one.role not in (*ENDS, "stops")):
        meant, role = tables_called(tables, [correction.file]) if correction.file else tables, correction.role
        found = ((at, correction.column_in(table)) for at, table in enumerate(tables) if table in meant)
        if not (columns := {at: column for at, column in found if column is not None}):
            have = "; ".join(f"{table.name} has {_columns_of(table)}" for table in meant) or "there are no tables"
            raise NavigatorError(f"There is no column {quoted(correction.column)}: {have}.")
        merits = {at: _merit(tables[at], roles[at], correction) for at in columns}
        for at, column in columns.items():
            if merits[at] == max(merits.values()):
                kept = {other: old for other, old in chosen.get(at, {}).items() if _stand_together(old, role)}
                chosen[at] = kept | {column: role}
                roles[at] = [role if other == column else old for other, old in enumerate(roles[at])]
    return chosen


def _stand_together(old: str, new: str) -> bool:
    if old == new:
        return not old or old in REPEATED
    return not old or not new or any(old in own and new in own for own in ROLES_OF.values())


def _merit(table: Table, roles: Roles, correction: Correction) -> tuple[bool, ...]:
    kind, role = kind_of(roles), correction.role
    if not role:
        return ()
    placed = any(position in roles for position in POSITIONS)
    suits = role in ROLES_OF[kind] and (kind != "lanes" or role not in ROLES_OF["systems"])
    return suits, not (table.from_json and not correction.header), role in ROLES_OF["systems"] or not placed


def _columns_of(table: Table) -> str:
    return ", ".join(filter(None, table.header[:40])) or f"{len(table.header)} columns and no header"
