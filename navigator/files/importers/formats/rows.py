"""A table's cells by role, with a notice for each that cannot be read."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from typing import Any, TypeVar

import msgspec

from navigator.campaign.records import Lane, Region, System, Thing
from navigator.errors import NavigatorError
from navigator.files.csv_cells import COPY, GM_COPY
from navigator.files.galaxy_csv import DETAIL, SHARED
from navigator.files.galaxy_geojson import carried_fields
from navigator.files.importers.build.draft import Draft, Fields
from navigator.files.importers.formats.secrecy import Secrecy
from navigator.files.importers.guess.columns import passes
from navigator.files.importers.guess.decisions import Decision
from navigator.files.importers.notices import Doubt, Where, quoted
from navigator.files.importers.read import cells
from navigator.files.importers.read.name_lists import names_in, separator_of
from navigator.files.importers.read.roles import ROLES, header_word, kind_of
from navigator.files.importers.read.rule_fields import RuleColumn, rule_column
from navigator.files.importers.read.units import unit_of
from navigator.progress import Progress

T = TypeVar("T")
_NUMERIC = ("x", "y", "z", "distance", "orbit", "gravity", "order", "square-x", "square-y")
# These say more than the record keeps of them, such as a whole spectral class, or serve to match a later import.
_KEPT_AS_DETAILS: tuple[str, ...] = (
    "",
    "id",
    "grid",
    "hex",
    "star",
    "kind",
    "atmosphere",
    "port",
    "field",
    "leads",
    "status",
)
_KEPT_AS_DETAILS += ("ra", "dec", "distance")
_RULES = msgspec.json.Decoder(dict[str, dict[str, Any]])


class Rows:
    """Reads the cells of one row at a time, by their roles. Iterating moves it from row to row."""

    def __init__(self, draft: Draft, decision: Decision, mark: str, progress: Progress) -> None:
        table, roles = decision.table, decision.roles
        self.draft, self.decision, self.table, self.roles = draft, decision, table, roles
        self._progress = progress
        self._secrecy = Secrecy(draft, table, roles)
        self.columns = {role: column for column, role in enumerate(roles) if role}
        self.mark = mark or self._decimal_mark()
        self.row: list[str] = []
        self._at = 0
        self.where = Where(table.name)
        self._details: list[tuple[int, str, str]] = []
        for column, role in enumerate(roles):
            title = table.heading(column)
            if title == COPY and all(row[column] in (GM_COPY, "") for row in table.rows):
                continue
            if title.casefold().startswith(SHARED.casefold()) and not role:
                self._details.append((column, "shared", title[len(SHARED) :]))
            elif not role or (role in _KEPT_AS_DETAILS and "record" not in roles):
                key = ROLES[role].title if role and not table.header[column] else title
                self._details.append((column, "details", key[len(DETAIL) :] if _is_detail(key) else key))
        headed = max((column + 1 for column, header in enumerate(table.header) if header), default=len(roles))
        self._beyond = headed if headed < len(roles) and not any(roles[headed:]) else 0

    def __iter__(self) -> Iterator[Where]:
        for where in self.again():
            if self._beyond and any(self.row[self._beyond :]):
                self._overflow()
            yield where

    def again(self) -> Iterator[Where]:
        """Goes through the rows without noting those that are too long, which the first pass has done."""
        table = self.table
        for at, (number, self.row) in enumerate(zip(table.numbers, table.rows, strict=True)):
            if not at % 2000:
                self._progress(at / len(table.rows), f"Reading {table.name}")
            self._at, self.where = at, Where(table.name, number)
            yield self.where

    def __getitem__(self, role: str) -> str:
        return self.row[self.columns[role]] if role in self.columns else ""

    @property
    def on_hidden_sheet(self) -> bool:
        return self._secrecy.hides_all

    def header(self, role: str) -> str:
        return self.table.header[self.columns[role]] if role in self.columns else ""

    def note(self, cause: str, detail: str = "") -> None:
        self.draft.note(self.where, cause, detail)

    def is_total(self) -> bool:
        if is_total := not self["record"] and self.table.is_total(self._at):
            self.note("skipped, as it is a row of totals")
        return is_total

    def read(self, role: str, read: Callable[[str], T]) -> T | None:
        return self._read(self.columns[role], read) if role in self.columns else None

    def _read(self, column: int, read: Callable[[str], T]) -> T | None:
        if (cell := self.row[column]) in cells.NO_VALUE:
            return None
        try:
            return read(cell)
        except ValueError:
            self.note(f"“{self.table.heading(column)}” was not understood", quoted(cell))
            return None

    def number(self, role: str, units: Mapping[str, float] | None = None) -> float | None:
        return self.read(role, lambda cell: cells.number_in(cell, self.mark, units)) if role in self.columns else None

    def unit(self, role: str, units: Mapping[str, float], otherwise: str) -> float | None:
        """What the header's unit multiplies by. One that is not known raises a doubt, which ends in `otherwise`."""
        try:
            return unit_of(self.header(role), units)
        except ValueError:
            told = f"In {self.table.name}, the unit of {quoted(self.header(role))} could not be converted"
            self.draft.doubts.append(Doubt(f"{told}, so {otherwise}."))
            return None

    def lister(self, role: str, headed: Callable[[str], object] = lambda _: True) -> Callable[[], list[str]]:
        """Gives the names that the current row lists in the columns of that role whose headers pass the test."""
        columns = [column for column, own in enumerate(self.roles) if own == role and headed(self.table.header[column])]
        if self._beyond and columns and columns[-1] == self._beyond - 1:  # the list runs on past its header
            columns, self._beyond = columns + list(range(self._beyond, len(self.roles))), 0
            self._details = [detail for detail in self._details if detail[0] not in columns]
        mark = "\n" if self.table.from_json else separator_of(r[c] for r in self.table.rows for c in columns)
        return lambda: [name for c in columns for name in names_in(self.row[c], self.draft.find, mark)]

    def fields(self, **words: tuple[str, Callable[[str], object]]) -> Fields:
        """What any record has, and for each of `words` a field read from a role."""
        fields: Fields = {"name": self.draft.name(self.where, self["name"])}
        for column, field, key in self._details:
            if cell := self.row[column]:
                fields[field] = (*fields.get(field, ()), (key, cell))
        for field, (role, read) in words.items():
            if role in self.columns and (value := self.read(role, read)) is not None:
                fields[field] = value
        for role in ("description", "notes"):
            if cell := self[role]:
                fields[role] = cell
        if known := self._secrecy.known(self.where, self.row, hides_sheet=not self.decision.joined):
            fields["known"] = known
        if "aliases" in self.columns:
            typed = (cell for cell, role in zip(self.row, self.roles, strict=True) if role == "aliases")
            names = (name.strip() for cell in typed for name in cell.split(separator_of([cell])))
            fields["aliases"] = tuple(name for name in names if not cells.is_nothing(name))
        fields |= self.read("rest", self._the_rest) or {}
        if rules := self.read("rules", _RULES.decode):
            fields["rules"] = rules
        for column, rule in self._rule_columns.items():
            if (figure := self._read(column, partial(rule.read, mark=self.mark))) is not None:
                fields.setdefault("rules", {}).setdefault(rule.schema.ruleset, {})[rule.field.name] = figure
        return fields

    def _the_rest(self, cell: str) -> Fields:
        """The fields of our own GeoJSON that have no property to themselves."""
        kinds: dict[str, type[Thing]] = {"lanes": Lane, "regions": Region}
        kind = kinds.get(kind_of(self.roles), System)
        types = {field.name: field.type for field in msgspec.structs.fields(kind)}
        given = msgspec.json.decode(cell, type=Fields)
        return {name: msgspec.convert(given[name], types[name]) for name, _ in carried_fields(kind) if name in given}

    @cached_property
    def _rule_columns(self) -> dict[int, RuleColumn]:
        kind, found = Lane if kind_of(self.roles) == "lanes" else System, {}
        for column, header in enumerate(self.table.header):
            ruleset = self.draft.into.settings.interstellar
            if self.roles[column] == "field" and (rule := rule_column(ruleset, kind, header, header_word(header))):
                title = f"the rules' {rule.field.title}"
                if rule.factor or any(passes(cells.hours_in, row[column]) for row in self.table.rows[:50]):
                    found[column] = rule
                    self.draft.guess(f"{quoted(header)} was taken for {title} (--map detail=COLUMN).")
                else:
                    self.draft.guess(f"{quoted(header)} is only a detail, as its unit is not that of {title}.")
        return found

    def own_id(self, table: str) -> str:
        """The id that the record had when we exported it, unless something else has that now."""
        id, taken = self["record"], self.draft.own_ids
        if not id or id in taken or ((held := self.draft.into.get(id)) and held.table != table):
            return ""
        taken.add(id)
        return id

    def _decimal_mark(self) -> str:
        columns = [self.columns[role] for role in _NUMERIC if role in self.columns] + list(self._rule_columns)
        try:
            return cells.decimal_mark([row[column] for column in columns for row in self.table.rows], self.table.mark)
        except ValueError as doubt:
            digits = str(doubt)
            rows = zip(self.table.numbers, self.table.rows, strict=True)
            number = next((number for number, row in rows if any(digits in row[column] for column in columns)), "")
            raise NavigatorError(
                f"{Where(self.table.name, number)}: {digits} could mean {digits.replace(',', '')} or "
                f"{digits.replace(',', '.')}. Say which is the decimal mark (--decimal point or --decimal comma)."
            ) from None

    def _overflow(self) -> None:
        from_x = self.row[self.columns.get("x", len(self.row)) :][:3]
        if not self.table.mark and len(from_x) == 3 and all(cell.lstrip("-").isdigit() for cell in from_x):
            raise NavigatorError(
                f"{self.where} has more cells than the header, so its commas may be decimal commas. "
                "Put such numbers in quotation marks, or give every column a header."
            )
        self.note("has more cells than the header, kept as details", quoted(" ".join(self.row[self._beyond :])))


def _is_detail(header: str) -> bool:
    return header.casefold().startswith(DETAIL.casefold())
