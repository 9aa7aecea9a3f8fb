"""The words of a rule that people read, as opposed to its formulas and the names that those use."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from navigator.campaign.fields import Field, fields_of
from navigator.campaign.parts.own_rule import Change, OwnField, Rule, Supply, Table
from navigator.homebrew.files import preset, preset_ids
from navigator.homebrew.tables import table_named

S = TypeVar("S", bound=Struct)
_PROSE = ("description", "text", "help", "title", "name")


def prose_of(value: object) -> Iterator[tuple[Field, str]]:
    """Each such text in a rule or in any part of one."""
    if isinstance(value, tuple):
        for item in value:
            yield from prose_of(item)
    elif isinstance(value, Struct):
        for field in fields_of(type(value)):
            held = getattr(value, field.name)
            yield from [(field, held)] if _is_prose(value, field) and held.strip() else prose_of(held)


def is_from_a_preset(text: str) -> bool:
    """The GM did not write such a text, so it cannot be speaking of anything on their map."""
    return text in _presets_prose()


def with_prose(rule: Rule, rewrite: Callable[[str], str]) -> Rule:
    """The rule with each text rewritten. What loses its name gets a plain one, and the rule plays as before."""
    tables = {one: rewrite(one.name) or f"Table {at}" for at, one in enumerate(rule.tables, 1)}

    def inside(held: Any) -> Any:
        if isinstance(held, tuple):
            return tuple(map(inside, held))
        if not isinstance(held, Struct):
            return held
        return replace(held, **{field.name: changed(held, field) for field in fields_of(type(held))})

    def changed(part: Struct, field: Field) -> Any:
        held = getattr(part, field.name)
        if isinstance(part, Table) and field.name == "name":
            return tables[part]
        if field.name == "table" and held and (table := table_named(rule.tables, held)):
            return held if tables[table] == table.name else tables[table]
        return (rewrite(held) or field.default) if _is_prose(part, field) and held else inside(held)

    rewritten: Rule = inside(rule)
    return rewritten


def _is_prose(part: Struct, field: Field) -> bool:
    used_by_formulas = field.name == "name" and isinstance(part, OwnField | Change | Supply)
    return field.name in _PROSE and not used_by_formulas


@cache
def _presets_prose() -> frozenset[str]:
    return frozenset(text for id in preset_ids() for _, text in prose_of(preset(id)))
