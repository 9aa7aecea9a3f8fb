"""Values with units in a rule. Formulas get them in hours and in the stage's unit of distance, so that
`2 * sqrt(distance / 1 g)` is a time with no conversion to write.
"""

import ast
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from navigator.campaign.parts.own_rule import OwnField, Rule
from navigator.campaign.units import UNITS, kind_of, read_measure, split_measure, unit_named
from navigator.homebrew.formulas import formula, parsed
from navigator.homebrew.spelling import SPANS, with_units
from navigator.homebrew.vocabulary import FormulaSite, is_time, with_formulas

_SAME_KIND = ("min", "max", "abs", "floor", "ceil", "round")


class _Kind(NamedTuple):
    """What part of a formula measures. Only a part that has a unit in it is held to that."""

    lengths: float = 0
    times: float = 0
    has_unit: bool = False


class _Mismatch(Exception):
    """Two things of different kinds are compared."""


def with_typed_default(field: dict[str, Any]) -> dict[str, Any]:
    """A field's values, where its default may have been typed as "1 g" or as a fraction."""
    default = field.get("default")
    kind = field.get("kind", "whole")
    if kind not in ("whole", "number", "measure") or not isinstance(default, str):
        return field
    if not (measure := split_measure(default)):
        return field
    unit = field.get("unit")
    if isinstance(unit, str) and unit_named(unit):
        return field | {"default": read_measure(default, unit), "kind": "number" if kind == "whole" else kind}
    return field | {"default": measure[0], "kind": "measure", "unit": measure[1].symbol}


def measured(rule: Rule) -> Rule:
    """The rule with the unit of each field that is a measure written after its name, in every formula."""
    if not any(field.kind == "measure" for field in rule.fields):
        return rule
    return replace(_measured(replace(rule, ships=())), ships=rule.ships)


@lru_cache(16)
def _measured(rule: Rule) -> Rule:
    return with_formulas(rule, lambda text: _with_field_units(rule.fields, text))


def _with_field_units(fields: Sequence[OwnField], text: str) -> str:
    measures = [(one.name, unit_named(one.unit)) for one in fields if one.kind == "measure"]
    units = {prefix + name: unit.symbol.lower() for name, unit in measures if unit for prefix in ("", "to_")}
    return text if units.keys().isdisjoint(formula(text).names) else with_units(text, units)


def units_fault(fields: Sequence[OwnField], site: FormulaSite) -> str:
    """What is wrong with the units of a formula, if anything."""
    is_length = site.path[-1] in ("range", "standoff", "distance")
    wanted = (0, 1) if is_time(site.path) else (1, 0) if is_length else (0, 0)
    text = _with_field_units(fields, site.text)
    formula(text)  # which refuses what is too long or too deep to look through
    try:
        terms = list(_terms(parsed(text)))
    except _Mismatch:
        return "It compares things of different kinds. Give both a unit, as in distance > 2 AU."
    for term in terms:
        if term.has_unit and term[:2] not in (wanted, (0, 0)):
            advice = "Units are converted for you. For a plain number, divide by one, as in thrust / 1 g."
            return f"It comes to {kind_of(term[:2])}, where {kind_of(wanted)} is needed. {advice}"
    return ""


def _terms(node: ast.AST) -> Iterator[_Kind]:
    """The kind of each part that is added up, or that may be chosen."""
    match node:
        case ast.BinOp(op=ast.Add() | ast.Sub()):
            parts = [node.left, node.right]
        case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
            parts = [node.operand]
        case ast.IfExp():
            _kind(node.test)
            parts = [node.body, node.orelse]
        case ast.BoolOp():
            parts = node.values
        case ast.Call(func=ast.Name(id=name)) if name in _SAME_KIND:
            parts = node.args
        case ast.Call(func=ast.Name(id="choose")):
            parts = [*node.args[2::2], node.args[-1]]
        case _:
            yield _single(node)
            return
    for part in parts:
        yield from _terms(part)


def _kind(node: ast.AST) -> _Kind:
    return max(_terms(node), key=lambda kind: (kind.has_unit, kind[:2] != (0, 0)))


def _single(node: ast.AST) -> _Kind:
    match node:
        case ast.Name(id="distance" | "diameter"):
            return _Kind(lengths=1)
        case ast.Name(id=name) if name in SPANS or name == "time":
            return _Kind(times=1)
        case ast.Attribute(attr=word) if unit := UNITS.get(word):
            return _product(_kind(node.value), _Kind(unit.lengths, unit.times, True), 1)
        case ast.BinOp(op=ast.Mult() | ast.Div() | ast.FloorDiv()):
            return _product(_kind(node.left), _kind(node.right), 1 if isinstance(node.op, ast.Mult) else -1)
        case ast.BinOp(op=ast.Pow(), right=ast.Constant(value=int() | float() as power)):
            return _product(_Kind(), _kind(node.left), power)
        case ast.Call(func=ast.Name(id="sqrt"), args=[inner]):
            return _product(_Kind(), _kind(inner), 0.5)
        case ast.Compare():
            sides = [_kind(side) for side in (node.left, *node.comparators) if getattr(side, "value", None) != 0]
            if any(side.has_unit for side in sides) and len({side[:2] for side in sides}) > 1:
                raise _Mismatch
        case ast.UnaryOp():
            _kind(node.operand)
    return _Kind()


def _product(first: _Kind, second: _Kind, power: float) -> _Kind:
    """The first, times the second to that power."""
    return _Kind(
        first.lengths + second.lengths * power, first.times + second.times * power, first.has_unit or second.has_unit
    )
