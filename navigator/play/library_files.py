"""Filling the library of craft from a spreadsheet or another GM's file, and saving it to share."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.fields import Field, RuleFields, fields_of
from navigator.campaign.naming.names import folded
from navigator.campaign.parts.fleet_state import Sensors
from navigator.campaign.records import Craft, Faction, Record, Settings, Ship, new_id
from navigator.campaign.typed import read_choice, read_yes_no, reworded
from navigator.errors import NavigatorError
from navigator.figures import count
from navigator.files.csv_cells import csv_bytes
from navigator.files.importers.read.cells import decimal_mark, number_in, unit_in
from navigator.files.importers.read.tables import Table
from navigator.files.importers.sources import open_sources
from navigator.files.saving import load, proven
from navigator.play.library import CAPACITIES, FIGURES, model_of, with_figure
from navigator.travel.ruleset import Rulebook

MOST_CRAFT = 5000
_SCALARS = (inspect.IntType, inspect.FloatType, inspect.BoolType, inspect.LiteralType, inspect.StrType)
_EMPTY = ("", "-", "–", "—", "n/a", "?")
# Other headers that people give these fields, in lower case and without spaces.
_ALSO_CALLED = {
    "name": ("craft", "ship", "shipname", "fighter", "vessel", "model", "class", "type"),
    "si": ("strength", "strengthindex"),
    "faction": ("side", "owner", "allegiance"),
    "notes": ("note", "description"),
    "speed": ("maxspeed", "maximumspeed"),
    "tank": ("fuel", "fueltank", "fuelcapacity"),
    "full_shields": ("shields", "shield"),
    "full_armor": ("armor", "armour", "fullarmour"),
    "full_hull": ("hull", "hp", "hitpoints"),
    "nav": ("sensors", "sensorrange"),
}


class CraftColumn(NamedTuple):
    """One column of a sheet of craft. Its field belongs to `Craft`, `Ship`, `Sensors` or a ruleset's own fields."""

    owner: type[Struct]
    field: Field

    @property
    def header(self) -> str:
        return f"Sensors {self.field.title.lower()}" if self.owner is Sensors else self.field.title


class Filling(NamedTuple):
    edit: Edit
    report: str


def is_sheet_of_craft(text: str) -> bool:
    """Whether pasted cells have a header that only a list of craft would, and none that would put them on a map."""
    figures = {
        "si",
        "topspeed",
        "piloting",
        "hyperdriveclass",
        *_ALSO_CALLED["full_shields"],
        *_ALSO_CALLED["full_hull"],
    }
    figures |= {*_ALSO_CALLED["full_armor"], "fullshields", "fullhull"}
    rows = ({_letters(cell) for cell in re.split(r"[\t;,|]", line)} for line in text[:5000].splitlines()[:10])
    return any(row & figures and not row & {"x", "y", "hex", "grid", "from", "to"} for row in rows)


def pasted(rulebook: Rulebook, campaign: Campaign, text: str) -> Filling:
    if not text.strip():
        raise NavigatorError("Copy the craft in a spreadsheet first, with a row of headers such as Name, SI and Hull.")
    tables = open_sources([], [text], headers=_headers(rulebook, campaign)).tables
    return _from_tables(rulebook, campaign, tables)


def from_file(rulebook: Rulebook, campaign: Campaign, path: Path) -> Filling:
    """The craft of a spreadsheet, of a library that was saved, or of any other campaign."""
    if path.suffix.lower() == ".starmap":
        return _from_campaign(campaign, load(path), path.name)
    return _from_tables(rulebook, campaign, open_sources([path], headers=_headers(rulebook, campaign)).tables)


def as_campaign(campaign: Campaign) -> bytes:
    """A campaign file with the craft, their pictures and the names of their factions, and nothing else."""
    craft = list(campaign.roster.values())
    factions = [campaign.factions[id] for id in dict.fromkeys(one.faction for one in craft) if id]
    pictures = [campaign.pictures[id] for id in dict.fromkeys(one.portrait for one in craft) if id]
    flags = [Faction(id=one.id, name=one.name, known=one.known, colour=one.colour) for one in factions]
    was = campaign.settings
    settings = Settings(
        id=new_id(), name="Craft", local=was.local, interstellar=was.interstellar, own_rule=was.own_rule
    )
    return proven(Campaign(settings, [*flags, *pictures, *craft]))


def as_spreadsheet(rulebook: Rulebook, campaign: Campaign) -> bytes:
    figures = _figures(rulebook, campaign)
    craft = sorted(campaign.roster.values(), key=lambda one: folded(one.name))
    rows = ([_cell(campaign, one, figure) for figure in figures] for one in craft)
    return csv_bytes([figure.header for figure in figures], rows)


def _figures(rulebook: Rulebook, campaign: Campaign) -> list[CraftColumn]:
    figures = [CraftColumn(Craft, field) for field in fields_of(Craft) if field.name != "notes"]
    figures += (CraftColumn(Ship, field) for field in fields_of(Ship) if field.name in FIGURES - CAPACITIES.keys())
    figures += (CraftColumn(Sensors, field) for field in fields_of(Sensors))
    for schema in filter(None, (ruleset.fields.get(Ship) for ruleset in rulebook.in_use(campaign))):
        figures += (CraftColumn(schema, field) for field in fields_of(schema) if not field.refers)
    figures += (CraftColumn(Craft, field) for field in fields_of(Craft) if field.name == "notes")
    editable = (one for one in figures if one.field.editor not in ("none", "picture"))
    return [one for one in editable if isinstance(one.field.type, _SCALARS)]


def _headers(rulebook: Rulebook, campaign: Campaign) -> list[str]:
    """Words that mark the row of headers. A title above the table may well be "Craft", so that is not one of them."""
    others = (word for name, words in _ALSO_CALLED.items() if name != "name" for word in words)
    return [*(figure.header for figure in _figures(rulebook, campaign)), *others]


def _letters(header: str) -> str:
    return re.sub(r"[(\[].*|[\W_]", "", folded(header))


def _columns(figures: Sequence[CraftColumn], table: Table) -> dict[int, CraftColumn]:
    """The figure that each column holds. A field's own title comes before any other word for it."""
    words = [_letters(header) for header in table.header]
    wanted = [(_letters(one.header), one) for one in figures]
    wanted += ((_letters(one.field.name), one) for one in figures)
    wanted += ((word, one) for one in figures for word in _ALSO_CALLED.get(one.field.name, ()))
    found: dict[int, CraftColumn] = {}
    for word, figure in wanted:
        if word in words and words.index(word) not in found and figure not in found.values():
            found[words.index(word)] = figure
    return found


def _from_tables(rulebook: Rulebook, campaign: Campaign, tables: Sequence[Table]) -> Filling:
    if (rows := sum(len(table.rows) for table in tables)) > MOST_CRAFT:
        raise NavigatorError(f"That has {rows:,} rows, and a library takes {MOST_CRAFT:,} craft at a time.")
    shelf = _Shelf(campaign)
    figures = _figures(rulebook, campaign)
    unread: dict[str, None] = {}
    for table in tables:
        columns = _columns(figures, table)
        if not any(figure.field.name == "name" and figure.owner is Craft for figure in columns.values()):
            continue
        unread |= {header: None for at, header in enumerate(table.header) if header and at not in columns}
        marks = {at: _decimal_mark(table, at, figure) for at, figure in columns.items()}
        for at, (number, row) in enumerate(zip(table.numbers, table.rows, strict=True)):
            if not table.is_total(at):
                shelf.take_row(table, number, row, columns, marks)
    if not shelf.craft:
        raise NavigatorError("No craft were found. They need a row of headers, with Name among them.")
    return shelf.filling(f" Their notes have {', '.join(unread)}." if unread else "")


def _decimal_mark(table: Table, column: int, figure: CraftColumn) -> str:
    """In a column of whole numbers, 1,200 and 1.200 can only be twelve hundred."""
    cells = [row[column] for row in table.rows]
    if not isinstance(figure.field.type, inspect.FloatType):
        return "," if any(re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", cell) for cell in cells) else "."
    try:
        return decimal_mark(cells, table.mark)
    except ValueError as doubt:
        either = f"{str(doubt).replace(',', '')} or {str(doubt).replace(',', '.')}"
        raise NavigatorError(f"{table.name}, {table.header[column]}: “{doubt}” could mean {either}.") from None


def _from_campaign(campaign: Campaign, other: Campaign, name: str) -> Filling:
    if not other.roster:
        raise NavigatorError(f"{name} has no craft.")
    shelf = _Shelf(campaign)
    for craft in other.roster.values():
        flag = other.factions.get(craft.faction)
        faction = shelf.faction(Faction(id="", name=flag.name, known=flag.known, colour=flag.colour)) if flag else ""
        shelf.others |= {craft.portrait: other.pictures[craft.portrait]} if craft.portrait else {}
        shelf.put(replace(craft, id=shelf.called(craft.name).id, faction=faction))
    return shelf.filling()


class _Shelf:
    """The craft being added. One that has the name of a craft in the library updates it."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._by_name = {folded(craft.name): craft for craft in campaign.roster.values()}
        self._factions = {folded(faction.name): faction for faction in campaign.factions.values()}
        self.craft: dict[str, Craft] = {}
        self.others: dict[str, Record] = {}

    def called(self, name: str) -> Craft:
        return self._by_name.pop(folded(name), None) or Craft(id=new_id(), name=name)

    def put(self, craft: Craft) -> None:
        self.craft[craft.id] = craft

    def faction(self, wanted: Faction) -> str:
        if (key := folded(wanted.name)) not in self._factions:
            self._factions[key] = replace(wanted, id=new_id())
            self.others[self._factions[key].id] = self._factions[key]
        return self._factions[key].id

    def take_row(
        self, table: Table, number: int, row: list[str], columns: dict[int, CraftColumn], marks: dict[int, str]
    ) -> None:
        name = next(row[at] for at, one in columns.items() if one.field.name == "name" and one.owner is Craft)
        if not name:
            raise NavigatorError(f"{table.name}, row {number}: the craft has no name.")
        craft = self.called(name)
        for at, figure in columns.items():
            if row[at].casefold() in _EMPTY:
                continue
            try:
                craft = self._with_cell(craft, figure, row[at], marks[at], table.header[at])
            except (ValueError, NavigatorError) as error:
                raise NavigatorError(f"{table.name}, row {number}, {table.header[at]}: {error}") from error
        extras = (f"{table.heading(at)}: {cell}" for at, cell in enumerate(row) if cell and at not in columns)
        lines = dict.fromkeys([*craft.notes.splitlines(), *extras])
        self.put(replace(craft, notes="\n".join(lines)) if len(columns) < len(row) else craft)

    def filling(self, remark: str = "") -> Filling:
        updated = sum(id in self._campaign.roster for id in self.craft)
        added = len(self.craft) - updated
        parts = [f"{added:,} craft added"] * bool(added) + [f"{updated:,} updated"] * bool(updated)
        if factions := sum(isinstance(one, Faction) for one in self.others.values()):
            parts.append(count(factions, "new faction"))
        edit = self._campaign.edit("Fill the library of craft", [*self.craft.values(), *self.others.values()])
        return Filling(edit, f"{', '.join(parts)}.{remark}")

    def _with_cell(self, craft: Craft, figure: CraftColumn, cell: str, mark: str, header: str) -> Craft:
        owner = figure.owner
        name = figure.field.name
        value = self.faction(Faction(id="", name=cell)) if figure.field.refers else _value(figure, cell, mark)
        if owner is Craft:
            return replace(craft, **{name: value})
        if owner is Sensors:
            return with_figure(craft, "sensors", (craft.values.get("sensors") or {}) | {name: value})
        if issubclass(owner, RuleFields):
            rules = craft.values.get("rules", {})
            return with_figure(craft, "rules", rules | {owner.ruleset: rules.get(owner.ruleset, {}) | {name: value}})
        for unit in _speed_units(f"{header} {cell}") if name == "speed" else ():
            craft = with_figure(craft, "speed_unit", unit)
        return with_figure(craft, name, value)


def _speed_units(text: str) -> Iterator[str]:
    for unit, spellings in (("kps", r"kps|km/s"), ("kph", r"kph|km/h")):
        if re.search(spellings, text, re.IGNORECASE):
            yield unit


def _value(figure: CraftColumn, cell: str, mark: str) -> Any:
    field = figure.field
    value: Any = cell
    if isinstance(field.type, inspect.BoolType):
        value = read_yes_no(cell)
    elif isinstance(field.type, inspect.LiteralType):
        value = read_choice(cell, field.choices)
    elif not isinstance(field.type, inspect.StrType):
        unit = unit_in(cell)
        usual = unit == field.unit.casefold() or (field.name == "speed" and any(_speed_units(unit)))
        try:
            value = number_in(cell, mark, {unit: 1.0} if usual else None)
        except ValueError:
            raise NavigatorError(f"“{cell}” is not a number.") from None
        value = int(value) if float(value).is_integer() else value
    declared = next(one.type for one in msgspec.structs.fields(figure.owner) if one.name == field.name)
    try:
        return msgspec.convert(value, declared)
    except msgspec.ValidationError as error:
        raise NavigatorError(f"“{cell}” {reworded(error)}") from error


def _cell(campaign: Campaign, craft: Craft, figure: CraftColumn) -> object:
    """Only what the craft states is written, so that reading the sheet back gives the same craft."""
    owner = figure.owner
    name = figure.field.name
    if figure.field.refers:
        return campaign.factions[craft.faction].name if craft.faction else ""
    if owner is Craft:
        value = getattr(craft, name)
    elif owner is Sensors:
        sensors = model_of(craft).sensors
        value = getattr(sensors, name) if sensors else None
    elif issubclass(owner, RuleFields):
        value = craft.values.get("rules", {}).get(owner.ruleset, {}).get(name)
    else:
        value = craft.values.get(name)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else value
