"""A rule as the players get it: enough to plan on, without the GM's fields and tables."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from navigator.campaign.parts.own_rule import OWN_BETWEEN, Change, Check, Outcome, OwnField, Procedure, Reroll, Rule
from navigator.campaign.records import Record, Region, Terrain, Thing
from navigator.homebrew.formulas import formula, looked_up, word_for
from navigator.homebrew.measures import measured
from navigator.homebrew.spelling import strict, substituted
from navigator.homebrew.tables import table_named, tables_used
from navigator.homebrew.vocabulary import with_formulas
from navigator.homebrew.way import names_crossed, words_for

_names_crossed = lru_cache(16)(names_crossed)
T = TypeVar("T", bound=Thing)
P = TypeVar("P", bound=Procedure)
_CROSSES = re.compile(r"""\bcrosses ?\( ?(['"])(.*?)\1 ?\)""")


def players_rule(rule: Rule, known: Iterable[Record] = ()) -> Rule:
    """A GM-only field is replaced in each formula by its default, and a roll on a GM-only table is left out.

    `known` are the regions, terrain and factions as the players have them. The rule names no others.
    """
    rule = replace(rule, notes="", ships=())
    unknown = set(_names_crossed(rule))
    for record in known if unknown else ():
        unknown -= words_for(record, {}) if isinstance(record, Region | Terrain) else set()
        unknown -= {word_for(record.name)} if isinstance(record, Thing) else set()
    return _public(rule, frozenset(unknown))


def without_withheld(rule: Rule, thing: T) -> T:
    """The thing without the values that were filled in from details which the players may not read."""
    if not (gone := _withheld(rule, thing)):
        return thing
    kept = {name: value for name, value in thing.rules[OWN_BETWEEN].items() if name not in gone}
    return replace(thing, rules=thing.rules | {OWN_BETWEEN: kept})


def unshared_behind(rule: Rule, thing: Thing) -> list[str]:
    """The names of the details for which the players lack one of the thing's values."""
    return [name for names in _withheld(rule, thing).values() for name in names]


def _withheld(rule: Rule, thing: Thing) -> dict[str, list[str]]:
    """For each field whose value is kept from the players, the unshared details that fill it in."""
    held = thing.rules.get(OWN_BETWEEN, {})
    unshared = {name.strip().casefold(): name for name, _ in thing.details} if held else {}
    sources = ((field, reads) for field, reads in _sources(rule.fields) if field in held)
    return {field: names for field, reads in sources if (names := [unshared[one] for one in reads if one in unshared])}


@lru_cache(16)
def _sources(fields: tuple[OwnField, ...]) -> list[tuple[str, list[str]]]:
    filled = (field for field in fields if field.withheld and field.fill.strip())
    return [(field.name, sorted(looked_up("detail", formula(field.fill).names))) for field in filled]


@lru_cache(16)
def _public(rule: Rule, unknown: frozenset[str]) -> Rule:
    secret = {prefix + field.name: field.usual for field in rule.fields if field.secret for prefix in ("", "to_")}
    rule = measured(rule)

    def told(text: str) -> str:
        names = formula(text).names
        if not unknown.isdisjoint(looked_up("crosses", names)):
            text = _CROSSES.sub(lambda found: "no" if word_for(found[2]) in unknown else found[0], strict(text))
        return text if secret.keys().isdisjoint(names) else substituted(text, secret)

    def changes(all: tuple[Change, ...]) -> tuple[Change, ...]:
        return tuple(change for change in all if change.name.strip().lower() not in secret)

    def outcome(one: Outcome) -> Outcome:
        if one.table and (table := table_named(rule.tables, one.table)) and table.secret:
            one = replace(one, table="", unknown=True)
        return replace(one, changes=changes(one.changes))

    def is_open(choice: Reroll) -> bool:
        return all(word_for(cost.store) not in secret for cost in choice.costs)

    def check(one: Check) -> Check:
        choices = tuple(replace(choice, changes=changes(choice.changes)) for choice in one.choices if is_open(choice))
        return replace(one, choices=choices, results=tuple(map(outcome, one.results)))

    def procedure(one: P) -> P:
        return replace(one, checks=tuple(map(check, one.checks)))

    between = replace(
        procedure(rule.between),
        preparation=rule.between.preparation and procedure(rule.between.preparation),
        refuel=tuple(replace(source, changes=changes(source.changes)) for source in rule.between.refuel),
    )
    inside = rule.inside and procedure(rule.inside)
    shown = [replace(table, rows=tuple(map(outcome, table.rows))) for table in rule.tables if not table.secret]
    used = {table for one in (between, between.preparation, inside) if one for table in tables_used(one, shown)}
    fields = tuple(field for field in rule.fields if not field.secret)
    tables = tuple(table for table in shown if table in used)
    return with_formulas(replace(rule, fields=fields, between=between, inside=inside, tables=tables), told)
