"""A rule's own fields as a schema that forms and the gate can read, and the names that its formulas are given."""

import math
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, Self, cast

import msgspec
from msgspec.structs import asdict, replace

from navigator.campaign.fields import CHARTED, GM, H, HasRules, RuleFields, about, plain
from navigator.campaign.parts.own_rule import OWN_BETWEEN, Carrier, OwnField, Rule, Scalar
from navigator.campaign.records import Lane, Settings, Ship, System, Thing
from navigator.campaign.trips import Course
from navigator.homebrew.mistakes import bounds_of, fits

CARRIERS: Mapping[Carrier, type] = {"ship": Ship, "system": System, "lane": Lane, "trip": Course, "campaign": Settings}
_QUICK = 4  # of a ship's fields are in the side panel


class OwnValues(RuleFields, frozen=True):
    """A value that the rule has no field for is passed over but kept: the rule may change back."""

    ruleset = OWN_BETWEEN
    declared: ClassVar[Mapping[str, OwnField]] = {}

    @classmethod
    def of(cls, record: HasRules) -> Self:
        return cls.declared_in(record.rules.get(cls.ruleset, {}))

    @classmethod
    def declared_in(cls, data: Mapping[str, Any]) -> Self:
        fields = cls.declared
        return cls(**{name: value for name, value in data.items() if name in fields and fits(fields[name], value)})

    def on(self, record: H) -> H:
        others = {
            name: value for name, value in record.rules.get(self.ruleset, {}).items() if name not in self.declared
        }
        own = {name: value for name, value in asdict(self).items() if value != self.declared[name].usual}
        rules = {ruleset: data for ruleset, data in record.rules.items() if ruleset != self.ruleset}
        assert isinstance(record, msgspec.Struct)
        return replace(record, rules=rules | ({self.ruleset: plain(others | own)} if others or own else {}))


@lru_cache(64)
def schemas_of(fields: tuple[OwnField, ...]) -> dict[type, type[OwnValues]]:
    schemas = {}
    for carrier, kind in CARRIERS.items():
        if own := [field for field in fields if field.on == carrier]:
            columns = [
                (one.name, _annotation(one, carrier == "ship" and at < _QUICK), one.usual) for at, one in enumerate(own)
            ]
            namespace = {"declared": {field.name: field for field in own}}
            schemas[kind] = msgspec.defstruct(
                f"Own{kind.__name__}", columns, bases=(OwnValues,), namespace=namespace, frozen=True
            )
    return cast(dict[type, type[OwnValues]], schemas)


def values_on(rule: Rule, kind: type, record: HasRules | None) -> dict[str, Scalar]:
    """The record's values for the rule's own fields, or their defaults if there is no record."""
    if not (schema := schemas_of(rule.fields).get(kind)):
        return {}
    return asdict(schema.of(record) if record and OWN_BETWEEN in record.rules else schema())


def vessel_names(rule: Rule, settings: Settings | None, ship: Ship) -> dict[str, Scalar]:
    """What any formula may read of a ship, wherever it is and whatever trip it is on."""
    speed = ship.speed * (3600 if ship.speed_unit == "kps" else 1)
    return {"hull": ship.hull, "speed": speed, **values_on(rule, Settings, settings), **values_on(rule, Ship, ship)}


def details_of(thing: Thing | None, wanted: Iterable[str], function: str) -> dict[str, Scalar]:
    """Those among the wanted names that the function reads, such as "detail:uwp"."""
    if not (names := _read_by(frozenset(wanted), function)):
        return {}
    held = {name.strip().casefold(): text for name, text in (*thing.shared, *thing.details)} if thing else {}
    return {name: _typed(held.get(name.partition(":")[2], "")) for name in names}


@lru_cache(256)
def _read_by(wanted: frozenset[str], function: str) -> list[str]:
    return [name for name in wanted if name.startswith(f"{function}:")]


def _typed(text: str) -> Scalar:
    """A detail that is a plain number counts as one. One with a leading zero is a code."""
    return (
        float(text)
        if re.fullmatch(r"-?(0|[1-9]\d{0,14})\.\d{1,15}", text)
        else int(text)
        if re.fullmatch(r"-?(0|[1-9]\d{0,14})", text)
        else text
    )


def _annotation(field: OwnField, quick: bool) -> Any:
    least, most = bounds_of(field)
    kinds: dict[str, tuple[Any, dict[str, Any]]] = {
        "whole": (int, {"ge": math.ceil(least), "le": math.floor(most)}),
        "number": (float, {"ge": float(least), "le": float(most)}),
        "measure": (float, {"ge": float(least), "le": float(most)}),
        "yes-no": (bool, {}),
        "text": (str, {"max_length": 500}),
    }
    kind, limits = kinds.get(field.kind) or (Literal[field.choices], {})
    return Annotated[
        kind, about(field.label, GM if field.secret else CHARTED, field.help, unit=field.unit, quick=quick, **limits)
    ]
