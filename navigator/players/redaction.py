"""One value with its secret fields put back to their defaults, as their declarations say."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from operator import attrgetter, is_
from typing import Any, TypeVar

import msgspec
from msgspec import NODEFAULT, Struct, inspect
from msgspec.structs import replace

from navigator.campaign.editing.references import Schemas
from navigator.campaign.fields import ALL, CHARTED, Field, fields_of, plain

S = TypeVar("S", bound=Struct)


@dataclass(frozen=True)
class _Cuts:
    """What to do to one kind of struct, worked out once."""

    secret: dict[str, Any]  # the default of each field that is not seen
    read: Callable[[Any], tuple[object, ...]]  # those fields of a value
    nested: tuple[Field, ...]  # seen, but holding structs with secrets of their own
    ruled: bool
    possible: bool  # not if a secret field has no default to stand in for it


class Redactor:
    def __init__(self, schemas: Schemas) -> None:
        self._schemas = schemas
        # A galaxy repeats the same few values of a ruleset's fields many times over.
        self._rules: dict[tuple[type, bool, bytes], dict[str, Any] | None] = {}

    def __call__(self, value: S, charted: bool = True) -> S | None:
        """The value itself if it holds no secret, and None if it cannot be told without one."""
        cuts = _cuts(type(value), charted)
        if not cuts.possible:
            return None
        # Equal is not enough: a file omits only the default object itself, so a mere twin would show.
        changes = {} if all(map(is_, cuts.read(value), cuts.secret.values())) else dict(cuts.secret)
        for field in cuts.nested:
            held = getattr(value, field.name)
            told = self._inside(held, charted)
            if told is None and held is not None and (told := field.default) is NODEFAULT:
                return None
            if told is not held:
                changes[field.name] = told
        if cuts.ruled and (rules := value.rules):  # type: ignore[attr-defined]
            key = (type(value), charted, msgspec.json.encode(rules))
            if key not in self._rules:
                public = self._public_rules(type(value), rules, charted)
                self._rules[key] = None if msgspec.json.encode(public) == key[2] else public
            if self._rules[key] is not None:
                changes["rules"] = self._rules[key]
        return replace(value, **changes) if changes else value

    def _inside(self, value: Any, charted: bool) -> Any:
        if isinstance(value, Struct):
            return self(value, charted)
        if isinstance(value, tuple | list):
            items = [self._inside(item, charted) for item in value]
            if all(map(is_, items, value)):
                return value
            return type(value)(
                told for told, item in zip(items, value, strict=True) if told is not None or item is None
            )
        if isinstance(value, dict):
            entries = ((key, self._inside(item, charted)) for key, item in value.items())
            return {key: told for key, told in entries if told is not None or value[key] is None}
        return value

    def _public_rules(self, carrier: type, rules: dict[str, Any], charted: bool) -> dict[str, Any]:
        """Sorted, since the order of rulesets would tell which was edited last. What is not declared is dropped."""
        public = {}
        for ruleset in sorted(rules):
            if schema := self._schemas.get(ruleset, {}).get(carrier):
                held = schema.declared_in(rules[ruleset])
                if data := plain(self(held, charted)):
                    public[ruleset] = data
        return public


def structs_in(kind: inspect.Type) -> Iterator[type[Struct]]:
    """The structs that a field of this type holds directly."""
    if isinstance(kind, inspect.StructType):
        yield kind.cls
    elif isinstance(kind, inspect.Metadata):
        yield from structs_in(kind.type)
    elif isinstance(kind, inspect.UnionType | inspect.TupleType):
        for member in kind.types if isinstance(kind, inspect.UnionType) else kind.item_types:
            yield from structs_in(member)
    elif isinstance(kind, inspect.CollectionType):
        yield from structs_in(kind.item_type)
    elif isinstance(kind, inspect.DictType):
        yield from structs_in(kind.value_type)


@cache
def _cuts(schema: type[Struct], charted: bool) -> _Cuts:
    fields = fields_of(schema)
    seen = [field for field in fields if field.seen is ALL or (charted and field.seen is CHARTED)]
    secret = {field.name: field.default for field in fields if field not in seen}
    return _Cuts(
        secret=secret,
        read=attrgetter(*secret) if len(secret) > 1 else lambda value: tuple(getattr(value, name) for name in secret),
        nested=tuple(field for field in seen if any(_has_secrets(kind, charted) for kind in structs_in(field.type))),
        ruled=any(field.name == "rules" for field in seen),
        possible=bool(seen) and NODEFAULT not in secret.values(),
    )


def _has_secrets(schema: type[Struct], charted: bool) -> bool:
    cuts = _cuts(schema, charted)
    return bool(cuts.secret or cuts.nested or cuts.ruled)
