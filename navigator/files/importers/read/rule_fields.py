"""Columns that hold one of a ruleset's own figures, such as a lane's jump time."""

import re
from typing import NamedTuple

import msgspec
from msgspec import inspect

from navigator.campaign.fields import Field, RuleFields, fields_of
from navigator.campaign.records import Lane, System
from navigator.files.importers.read.cells import hours_in, letters_of, number_in
from navigator.files.importers.read.units import HOURS
from navigator.rulesets import rulebook

_TIME = "(travel|transit|jump)?(time|duration|hours|days)(in)?(hours|days)?"


class RuleColumn(NamedTuple):
    schema: type[RuleFields]
    field: Field
    factor: float  # from the header's unit to the field's; 0 if only a cell's own unit will do

    def read(self, cell: str, mark: str) -> float:
        """Raises `ValueError` for what the field cannot hold."""
        if self.field.unit == "h" and (not self.factor or ":" in cell or any(map(str.isalpha, cell[-1:]))):
            value = hours_in(cell, mark)
        elif self.factor:
            value = number_in(cell, mark) * self.factor
        else:
            raise ValueError(cell)
        if isinstance(self.field.type, inspect.IntType) and float(value).is_integer():
            value = int(value)
        msgspec.convert({self.field.name: value}, self.schema)
        return value


def field_headers() -> list[str]:
    """Patterns for the headers of every ruleset's figures."""
    schemas = (own[kind] for own in rulebook().schemas.values() for kind in (System, Lane) if kind in own)
    return [_pattern(field) for schema in schemas for field in _figures(schema)]


def rule_column(ruleset: str, kind: type, header: str, word: str) -> RuleColumn | None:
    """`word` is the header's letters, less anything in brackets."""
    if not (schema := rulebook().schemas[ruleset].get(kind)):
        return None
    for field in _figures(schema):
        if re.fullmatch(_pattern(field), word):
            said = [one.rstrip("s") for one in re.findall("[a-z]+", header.casefold())]
            if field.unit == "h":  # a bare "Time" might be in anything
                factor = next((HOURS[one] for one in said if one in HOURS), word == letters_of(field.title))
            else:
                factor = not re.search(r"[(\[]", header) or (bool(field.unit) and field.unit.rstrip("s") in said)
            return RuleColumn(schema, field, float(factor))
    return None


def _figures(schema: type[RuleFields]) -> list[Field]:
    return [field for field in fields_of(schema) if isinstance(field.type, inspect.IntType | inspect.FloatType)]


def _pattern(field: Field) -> str:
    """Its title, or the word of that or the unit that it is named by: "Jump fuel" or "Fuel"."""
    words = [letters_of(field.title)]
    if field.name in (*field.title.casefold().split(), field.unit):
        words.append(field.name)
    return f"({'|'.join([*words, _TIME] if field.unit == 'h' else words)})"
