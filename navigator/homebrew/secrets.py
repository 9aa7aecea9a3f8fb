"""A rule as the players get it: enough to plan on, without the GM's fields and tables."""

from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from navigator.campaign.parts.own_rule import Between, Change, Inside, Outcome, OwnField, Procedure, Rule, Table
from navigator.homebrew.formulas import formula
from navigator.homebrew.spelling import substituted
from navigator.homebrew.tables import table_named, tables_used
from navigator.homebrew.vocabulary import reworded

P = TypeVar("P", bound=Procedure)
# The players cannot know that a ship comes through the GM's table, so their odds do not count on it.
UNKNOWN = "Up to the GM"


def players_rule(rule: Rule) -> Rule:
    """A GM-only field is replaced in each formula by its default, and a roll on a GM-only table by an unknown fate."""
    fields, between, inside, tables = _public(rule.fields, rule.between, rule.inside, rule.tables)
    public = Rule(id=rule.id, name=rule.name, description=rule.description)
    return replace(public, fields=fields, between=between, inside=inside, tables=tables)


@lru_cache(16)
def _public(
    fields: tuple[OwnField, ...], between: Between, inside: Inside | None, tables: tuple[Table, ...]
) -> tuple[tuple[OwnField, ...], Between, Inside | None, tuple[Table, ...]]:
    secret = {prefix + field.name: field.usual for field in fields if field.secret for prefix in ("", "to_")}

    def told(text: str) -> str:
        return text if secret.keys().isdisjoint(formula(text).names) else substituted(text, secret)

    def changes(all: tuple[Change, ...]) -> tuple[Change, ...]:
        return tuple(change for change in all if change.name.strip().lower() not in secret)

    def outcome(one: Outcome) -> Outcome:
        if one.table and (table := table_named(tables, one.table)) and table.secret:
            one = replace(one, table="", again=False, name=one.name or UNKNOWN)
            one = replace(one, arrive="lost") if one.arrive == "as-planned" else one
        return replace(one, changes=changes(one.changes))

    def procedure(one: P) -> P:
        checks = tuple(replace(check, results=tuple(map(outcome, check.results))) for check in one.checks)
        return reworded(replace(one, checks=checks), told)

    between = replace(
        between,
        preparation=between.preparation and procedure(between.preparation),
        refuel=tuple(replace(source, changes=changes(source.changes)) for source in between.refuel),
    )
    between = procedure(between)
    inside = inside and procedure(inside)
    shown = [reworded(replace(one, rows=tuple(map(outcome, one.rows))), told) for one in tables if not one.secret]
    used = {table for one in (between, between.preparation, inside) if one for table in tables_used(one, shown)}
    return tuple(one for one in fields if not one.secret), between, inside, tuple(one for one in shown if one in used)
