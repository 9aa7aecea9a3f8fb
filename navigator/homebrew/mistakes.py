"""What is wrong with a rule, named by the field that it is in."""

import keyword
import math
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from navigator.campaign.fields import fields_of
from navigator.campaign.parts.own_rule import Change, Check, Outcome, OwnField, Procedure, Reroll, Rule, Table
from navigator.campaign.records import Ship
from navigator.campaign.units import unit_named
from navigator.dice.notation import read_dice, read_span, so_many
from navigator.dice.throws import Sum
from navigator.errors import NavigatorError
from navigator.homebrew.formulas import CONSTANTS, FUNCTIONS, LOOKUPS, formula, word_for
from navigator.homebrew.measures import units_fault
from navigator.homebrew.spelling import BARE_PERCENT, strict, suggestion
from navigator.homebrew.tables import DEEPEST_TABLE, faces_read, fault_in, table_named, tables_used
from navigator.homebrew.vocabulary import (
    BUILT_IN,
    MEANINGS,
    FormulaSite,
    Path,
    Scope,
    is_known,
    is_time,
    names_at,
    sites,
    takes_dice,
)
from navigator.homebrew.way import KINDS

MOST_FORMULAS = 3000
# The last few would clash with the methods of a ruleset's fields, or with the flags of `navigator calc`.
_RESERVED = {*BUILT_IN, *CONSTANTS, *FUNCTIONS, *keyword.kwlist, "of", "on", "ruleset", "passage"}
_RESERVED |= {"help", "json", "roll", "seed", "schema"}
_SHIP_FIGURES = [field.name for field in fields_of(Ship) if isinstance(field.default, int | float)]
_NUMBERS = ("whole", "number", "measure")
NATURAL = "natural"
ACCEPT = "Keep the roll"
_DAYS_OR_DICE = re.compile(r"(?<![\w.])(\d+)d(?![\w%])(?! ?(?:second|minute|hour|day|week))")
WORDS = ("success", "failure", "any")


class Mistake(NamedTuple):
    path: Path
    text: str
    unknown: str = ""  # a name that a new field would make good


def mistakes(rule: Rule) -> Iterator[Mistake]:
    formulas = list(sites(rule))
    if len(formulas) > MOST_FORMULAS:
        yield Mistake((), f"A rule has at most {MOST_FORMULAS:,} formulas.")
        return
    for at, field in enumerate(rule.fields):
        yield from _in_field(field, rule.fields[:at], ("fields", at))
    for site in formulas:
        for scope in _scopes(rule, site):
            yield from _in_formula(rule, site, scope)
    for path, procedure in procedures(rule):
        for at, check in enumerate(procedure.checks):
            yield from _in_check(rule, check, (*path, "checks", at))
        for at, cost in enumerate(procedure.costs):
            if not cost.store.strip():
                yield Mistake((*path, "costs", at, "store"), "Name the store, such as credits.")
    for at, source in enumerate(rule.between.refuel):
        yield from _in_changes(rule, source.changes, ("between", "refuel", at))
    for at, supply in enumerate(rule.stores):
        if not supply.name.strip() or word_for(supply.name) in [word_for(one.name) for one in rule.stores[:at]]:
            yield Mistake(("stores", at, "name"), "Give each store a name of its own, such as Air.")
    for at, table in enumerate(rule.tables):
        yield from _in_table(rule, table, ("tables", at))
    for at, design in enumerate(rule.ships):
        known = [*(field.name for field in rule.fields if field.on == "ship"), *_SHIP_FIGURES]
        for name in design.values.keys() - known:
            yield Mistake(("ships", at, "values"), f"A ship has no field “{name}”. {suggestion(name, known)}")


def checked(rule: Rule) -> Rule:
    """Raises `NavigatorError` for its first mistake."""
    if mistake := next(mistakes(rule), None):
        raise NavigatorError(f"{place_of(rule, mistake.path)}: {mistake.text}")
    return rule


def procedures(rule: Rule) -> Iterator[tuple[Path, Procedure]]:
    yield ("between",), rule.between
    if rule.between.preparation:
        yield ("between", "preparation"), rule.between.preparation
    if rule.inside:
        yield ("inside",), rule.inside


def place_of(rule: Rule, path: Path) -> str:
    """Such as "Between the stars › Checks › Pilot › Target (between.checks[1].target)"."""
    titles: list[str] = []
    value: Any = rule
    for part in path:
        if isinstance(part, int):
            value = value[part]
            titles.append(getattr(value, "name", "") or getattr(value, "on", "") or str(part + 1))
        else:
            schema: type[Struct] = type(value)
            titles.append(next(field.title for field in fields_of(schema) if field.name == part))
            value = getattr(value, part)
    return f"{' › '.join(titles)} ({key_of(path)})" if path else "The rule"


def key_of(path: Path) -> str:
    """The path as a rule file spells it, such as between.checks[1].target. It counts from 1."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path).lstrip(".")


def fits(field: OwnField, value: object) -> bool:
    if field.kind in ("choice", "text"):
        return isinstance(value, str) and (value in field.choices if field.kind == "choice" else len(value) <= 500)
    if field.kind == "yes-no" or isinstance(value, bool):
        return field.kind == "yes-no" and isinstance(value, bool)
    least, most = bounds_of(field)
    return isinstance(value, int | float) and least <= value <= most and (field.kind != "whole" or value % 1 == 0)


def bounds_of(field: OwnField) -> tuple[float, float]:
    return -1e9 if field.least is None else field.least, 1e9 if field.most is None else field.most


def is_free(name: str) -> bool:
    """Whether a field may be called so."""
    return (
        bool(re.fullmatch(r"(?!to_|no_)[a-z][a-z0-9_]*(?<!_)", name)) and strict(name) == name and name not in _RESERVED
    )


def _in_field(field: OwnField, earlier: Sequence[OwnField], path: Path) -> Iterator[Mistake]:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", field.name):
        better = re.sub(r"[^a-z0-9]+", "_", field.name.lower()).strip("_0123456789") or "pilot"
        yield Mistake((*path, "name"), f"A name is one word in small letters, such as “{better}”.")
    elif not is_free(field.name):
        yield Mistake((*path, "name"), f"“{field.name}” already means something. Try “my_{field.name.strip('_')}”.")
    elif any(other.name == field.name for other in earlier):
        yield Mistake((*path, "name"), f"There are two fields called “{field.name}”. Rename one.")
    least, most = bounds_of(field)
    if not -1e9 <= least <= most <= 1e9 or (field.kind == "whole" and math.ceil(least) > most):
        yield Mistake((*path, "least"), "The least is more than the most, or one of them is beyond a billion.")
    elif field.kind == "measure" and not unit_named(field.unit):
        yield Mistake((*path, "unit"), "Give a unit of distance, time, speed or acceleration, such as AU, days or g.")
    elif field.kind == "choice" and not (field.choices and all(field.choices)):
        yield Mistake((*path, "choices"), "List what it may be, such as low, high.")
    elif not fits(field, field.usual):
        advice = {
            "choice": suggestion(str(field.usual), field.choices),
            "text": "Give text.",
            "yes-no": "Give true or false.",
        }.get(field.kind, f"Give a {'whole ' if field.kind == 'whole' else ''}number within its least and most.")
        yield Mistake((*path, "default"), f"“{field.usual}” does not suit this field. {advice}")


def _scopes(rule: Rule, site: FormulaSite) -> list[Scope | None]:
    if site.path[0] != "tables":
        return [None]
    table = rule.tables[int(site.path[1])]
    users = {path[0] for path, procedure in procedures(rule) if table in tables_used(procedure, rule.tables)}
    return ["transit" if user == "inside" else "jump" for user in sorted(users)] or ["jump"]


def _in_formula(rule: Rule, site: FormulaSite, scope: Scope | None) -> Iterator[Mistake]:
    try:
        read = formula(site.text)
    except NavigatorError as error:
        yield Mistake(site.path, str(error))
        return
    if doubt := _doubt_about(rule, site):
        yield Mistake(site.path, doubt)
        return
    known = names_at(rule, site.path, scope)
    plain_names = [name for name in known if ":" not in name]
    for name in (name for name in read.names if not is_known(name, known, site.path)):
        if name in LOOKUPS or word_for(name) in KINDS:
            advice = LOOKUPS.get(name, f"crosses('{name}')")
            yield Mistake(site.path, f"Nothing is called “{name}”. Did you mean {advice}?")
        elif ":" in name or name in MEANINGS or any(field.name == name for field in rule.fields):
            free = is_free(name) and all(field.name != name for field in rule.fields)
            text = f"“{name.partition(':')[0]}” is not known here. Choose from {', '.join(plain_names)}."
            yield Mistake(site.path, text, name if free else "")
        else:
            hint = suggestion(name, plain_names)
            advice = hint if hint.endswith("?") else "Add a field of that name, or put text in quotes."
            yield Mistake(site.path, f"Nothing is called “{name}”. {advice}", name if is_free(name) else "")
    if read.has_dice and not takes_dice(site.path):
        advice = "A check's dice go under Dice." if "checks" in site.path else "Give a fixed figure."
        yield Mistake(site.path, f"This cannot be rolled. {advice}")


def _doubt_about(rule: Rule, site: FormulaSite) -> str:
    """Why a formula that can be worked out would probably not do what was meant, if there is a reason."""
    text = re.sub(r"""'[^']*'|"[^"]*\"""", "''", site.text)
    if is_time(site.path) and (found := _DAYS_OR_DICE.search(text)):
        return f"“{found[0]}” could be days or dice. Write {found[1]} days, or {found[1]}d6."
    if not is_time(site.path) and (found := BARE_PERCENT.search(text)):
        return f"Say what {found[0]} is of, as in {found[0]} of hull, or write just {found[1]}."
    return units_fault(rule.fields, site)


def _in_check(rule: Rule, check: Check, path: Path) -> Iterator[Mistake]:
    try:
        dice = read_dice("d100" if check.kind == "percentile" else check.dice)
        if check.kind == "pool" and not (isinstance(dice, Sum) and (dice.count, dice.plus) == (1, 0)):
            yield Mistake((*path, "dice"), "Give one die of the pool, such as d6. Their number has its own box.")
        elif not isinstance(dice, Sum) and faces_read(check, rule.tables, [field.name for field in rule.fields]):
            yield Mistake((*path, "dice"), f"The faces of {dice.notation} cannot be counted. Use “roll” for its total.")
        elif check.size.strip():
            so_many(dice, 1)
    except NavigatorError as error:
        yield Mistake((*path, "dice"), str(error))
    if check.kind != "bands" and not check.target.strip():
        yield Mistake((*path, "target"), "Give a target, such as 8.")
    if check.kind == "pool" and not check.hit.strip():
        yield Mistake((*path, "hit"), "Say what a die must show to succeed, such as 5.")
    if check.kind == "pool" and not (check.size + check.modifier).strip():
        yield Mistake((*path, "size"), "Say how many dice are rolled, such as pilot + 2.")
    if check.kind == "bands" and not check.results:
        yield Mistake((*path, "results"), "Add the bands, such as 6-, 7-9 and 10+.")
    for at, choice in enumerate(check.choices):
        yield from _in_on(check, choice.on, (*path, "choices", at, "on"))
        yield from _in_choice(rule, check, choice, (*path, "choices", at))
    for at, outcome in enumerate(check.results):
        yield from _in_on(check, outcome.on, (*path, "results", at, "on"))
        yield from _in_outcome(rule, outcome, (*path, "results", at))


def _in_on(check: Check, text: str, path: Path) -> Iterator[Mistake]:
    on = text.strip().lower()
    if check.kind == "bands" and on in WORDS[:2] and "results" in path:
        yield Mistake(path, "Bands have no target. Give the totals, such as 7-9.")
    elif on not in WORDS:
        try:
            read_span(on.removeprefix(NATURAL))
        except NavigatorError:
            advice = "Give success, failure, totals such as 7-9 or 10+, natural 2, or any."
            yield Mistake(path, f"“{text}” is not a result. {advice}")


def _in_choice(rule: Rule, check: Check, choice: Reroll, path: Path) -> Iterator[Mistake]:
    names = [ACCEPT, *(one.name for one in check.choices)]
    if not choice.name.strip() or names.count(choice.name) > 1:
        yield Mistake((*path, "name"), "Give each choice a name of its own, such as Push.")
    if choice.keeps.startswith("successes") and check.kind != "pool":
        yield Mistake((*path, "keeps"), "Only a pool has successes to keep.")
    for at, cost in enumerate(choice.costs):
        name = word_for(cost.store)
        field = next((field for field in rule.fields if field.name == name), None)
        if not name:
            yield Mistake((*path, "costs", at, "store"), "Name the store, such as Luck.")
        elif name in ("fuel", "hull") and not field:
            box = "Extra fuel" if name == "fuel" else "Damage"
            yield Mistake((*path, "costs", at, "store"), f"That is not a store. Give the amount under {box}.")
        elif field and (field.on != "ship" or field.kind not in _NUMBERS):
            yield Mistake(
                (*path, "costs", at, "store"), f"“{name}” is not a number on the ship, so it cannot be spent."
            )
    yield from _in_changes(rule, choice.changes, path)


def _in_outcome(rule: Rule, outcome: Outcome, path: Path) -> Iterator[Mistake]:
    if outcome.table and not table_named(rule.tables, outcome.table):
        hint = suggestion(outcome.table, [table.name for table in rule.tables])
        yield Mistake((*path, "table"), f"There is no table “{outcome.table}”. {hint}")
    if outcome.arrive in ("scattered", "star-near-goal") and not outcome.distance.strip():
        yield Mistake((*path, "distance"), "Say how far, such as 1d6.")
    if outcome.again and outcome.arrive != "as-planned":
        yield Mistake((*path, "again"), "A ship that ends up elsewhere cannot check again. Choose one.")
    yield from _in_changes(rule, outcome.changes, path)


def _in_changes(rule: Rule, changes: Sequence[Change], path: Path) -> Iterator[Mistake]:
    for at, change in enumerate(changes):
        where = (*path, "changes", at)
        field = next((field for field in rule.fields if field.name == change.name.strip().lower()), None)
        if not change.name.strip():
            yield Mistake((*where, "name"), "Name a store, such as food, or one of the ship's fields.")
        elif field and field.on != "ship":
            yield Mistake((*where, "name"), f"“{field.name}” is not on the ship, so nothing here can change it.")
        elif bool(change.add.strip()) == bool(change.to.strip()):
            yield Mistake((*where, "add"), "Either add to it or set it.")
        elif field and change.add.strip() and field.kind not in _NUMBERS:
            yield Mistake((*where, "add"), f"“{field.name}” is not a number. Set it instead.")


def _in_table(rule: Rule, table: Table, path: Path) -> Iterator[Mistake]:
    if not table.name.strip() or table_named(rule.tables, table.name) is not table:
        yield Mistake((*path, "name"), "Give each table a name of its own.")
    if fault := fault_in(table.dice, [row.on for row in table.rows]):
        yield Mistake((*path, "rows"), fault)
    for at, row in enumerate(table.rows):
        yield from _in_outcome(rule, row, (*path, "rows", at))
    names = {table.name}
    for _ in range(DEEPEST_TABLE):
        reached = filter(None, (table_named(rule.tables, name) for name in names))
        names = {row.table for one in reached for row in one.rows if row.table}
    if names:
        yield Mistake((*path, "rows"), f"Tables lead to one another in a ring, or more than {DEEPEST_TABLE} deep.")
