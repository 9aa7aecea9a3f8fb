"""A ship with some of its figures changed, as typed: `fuel=20`, or `jump=2` for a ruleset's own field."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import TypeVar

import msgspec
from msgspec import Struct, inspect

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Field, RuleFields, fields_of
from navigator.campaign.records import Ship
from navigator.campaign.trips import Course
from navigator.campaign.typed import read_choice, read_yes_no, reworded
from navigator.campaign.units import read_measure
from navigator.errors import NavigatorError
from navigator.travel.ruleset import Rulebook

C = TypeVar("C", Ship, Course)
S = TypeVar("S", bound=Struct)
_TYPED = (inspect.IntType, inspect.FloatType, inspect.BoolType, inspect.LiteralType, inspect.StrType)


def with_figures(rulebook: Rulebook, campaign: Campaign, carrier: C, settings: Iterable[str]) -> C:
    """The ship, or the course, with those that are its own. `wcrpg.skill` says whose, where two rulesets have one."""
    for setting in settings:
        name, equals, text = setting.partition("=")
        if not equals:
            raise NavigatorError(f"Write a what-if as FIELD=VALUE, such as fuel=20, not “{setting}”.")
        for schema, field in _named(rulebook, campaign, name):
            if not schema and isinstance(carrier, Ship):
                carrier = _set(carrier, field, text)
            elif schema and any(one.fields.get(type(carrier)) is schema for one in rulebook.in_use(campaign)):
                carrier = _set(schema.of(carrier), field, text).on(carrier)
    return carrier


def _named(rulebook: Rulebook, campaign: Campaign, name: str) -> list[tuple[type[RuleFields] | None, Field]]:
    rulesets = rulebook.in_use(campaign)
    schemas = [None, *(one.fields[kind] for kind in (Ship, Course) for one in rulesets if kind in one.fields)]
    fields = [
        (schema, field)
        for schema in schemas
        for field in fields_of(schema or Ship)
        if isinstance(field.type, _TYPED) and not (field.editor or field.refers)
    ]
    ruleset, _, wanted = _key(name).rpartition(".")
    fields = [(schema, field) for schema, field in fields if not ruleset or (schema and schema.ruleset == ruleset)]
    found = [one for one in fields if one[1].name == wanted] or [one for one in fields if _key(one[1].title) == wanted]
    if not found:
        names = list(dict.fromkeys(field.name for _, field in fields))
        alike = get_close_matches(wanted, names, 1)
        hint = f"Did you mean {alike[0]}?" if alike else f"It has {', '.join(names) or 'none under that ruleset'}."
        raise NavigatorError(f"A ship has no field “{name.strip()}” under these rules. {hint}")
    return found


def _key(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())


def _set(values: S, field: Field, text: str) -> S:
    try:
        return msgspec.convert(msgspec.to_builtins(values) | {field.name: _read(field, text)}, type(values))
    except msgspec.ValidationError as error:
        raise NavigatorError(f"{field.name} {reworded(error)}") from error
    except NavigatorError as error:
        raise NavigatorError(f"{field.name}: {error}") from error


def _read(field: Field, text: str) -> object:
    if isinstance(field.type, inspect.BoolType):
        return read_yes_no(text)
    if isinstance(field.type, inspect.LiteralType):
        return read_choice(text, field.choices)
    if isinstance(field.type, inspect.StrType):
        return text.strip()
    return read_measure(text, field.unit, whole=isinstance(field.type, inspect.IntType))
