"""What a field declares about itself. Forms, flags, the JSON Schema and the players' campaign all read it here."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Protocol, Self, TypeVar, get_args, get_origin

import msgspec
from msgspec import Meta, Struct, inspect


class Seen(Enum):
    ALL = "all"  # even when the thing is only detected
    CHARTED = "charted"
    GM = "gm"


ALL, CHARTED, GM = Seen.ALL, Seen.CHARTED, Seen.GM

FAR = 1e12
Coordinate = Annotated[float, Meta(ge=-FAR, le=FAR)]
Point = tuple[Coordinate, Coordinate]
Amount = Annotated[float, Meta(ge=0, le=FAR)]
Positive = Annotated[float, Meta(gt=0, le=FAR)]
Whole = Annotated[int, Meta(ge=0, le=1_000_000_000)]


def about(
    title: str,
    seen: Seen,
    help: str = "",
    *,
    unit: str = "",
    house: bool = False,
    refers: str = "",
    vital: bool = False,
    editor: str = "",
    quick: bool = False,
    only: str = "",
    **limits: Any,
) -> Meta:
    """Declare a field.

    house: the value is not in the game's text, and is marked so.
    refers: the table whose ids the field holds.
    vital: what holds the field cannot stand without all of it, as a moon without its planet.
    editor: "prose", "colour", or "none" to keep it out of forms; otherwise it follows from the type.
    quick: it is also editable in the side panel.
    only: the kind of step, or the view of a track, that it matters to. The side panel offers it only for such a trip.
    limits: `ge`, `le` and the like, as `msgspec.Meta` takes them.
    """
    extra = {"seen": seen, "unit": unit, "house": house, "refers": refers, "vital": vital}
    extra |= {"editor": editor, "quick": quick, "only": only}
    return Meta(title=title, description=help or None, extra=extra, **limits)


@dataclass(frozen=True)
class Field:
    name: str
    type: inspect.Type  # without its metadata, and without None if `optional`
    optional: bool
    default: Any  # msgspec.NODEFAULT if required
    title: str
    help: str
    choices: tuple[Any, ...]  # of a Literal, in the order declared
    seen: Seen | None = None
    unit: str = ""
    house: bool = False
    refers: str = ""
    vital: bool = False
    editor: str = ""
    quick: bool = False
    only: str = ""


_described: dict[type, inspect.StructType] = {}


def _remember(kind: object) -> None:
    """msgspec describes every struct inside the one asked about, and doing that again for each would slow the start."""
    if isinstance(kind, inspect.StructType):
        if kind.cls not in _described:
            _described[kind.cls] = kind
            for field in kind.fields:
                _remember(field.type)
    else:
        for inner in (getattr(kind, "type", None), getattr(kind, "item_type", None), *getattr(kind, "types", ())):
            if inner:
                _remember(inner)


@cache
def fields_of(schema: type[Struct]) -> tuple[Field, ...]:
    if schema not in _described:
        _remember(inspect.type_info(schema))
    info = _described[schema]
    declared = {field.name: field.type for field in msgspec.structs.fields(schema)}
    return tuple(_field(field, declared[field.name]) for field in info.fields)


def _choices(annotation: Any) -> tuple[Any, ...]:
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return tuple(choice for inner in get_args(annotation) for choice in _choices(inner))


def _field(field: inspect.Field, annotation: Any) -> Field:
    kind = field.type
    labels = {}
    extra = {}
    if isinstance(kind, inspect.Metadata):
        labels = kind.extra_json_schema or {}
        extra = kind.extra or {}
        kind = kind.type
    optional = isinstance(kind, inspect.UnionType) and kind.includes_none
    if isinstance(kind, inspect.UnionType) and optional:
        rest = tuple(member for member in kind.types if not isinstance(member, inspect.NoneType))
        kind = rest[0] if len(rest) == 1 else inspect.UnionType(rest)
    default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    title = labels.get("title", field.name.replace("_", " ").capitalize())
    return Field(
        field.name, kind, optional, default, title, labels.get("description", ""), _choices(annotation), **extra
    )


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Anything stored in a campaign. Unknown fields are refused, since dropping them would lose data."""


# Each ruleset's own data on a record, by ruleset id. Each field inside declares who sees it.
RulesData = Annotated[dict[str, dict[str, Any]], about("Rules", ALL, editor="none")]


class HasRules(Protocol):
    @property
    def rules(self) -> Mapping[str, dict[str, Any]]: ...


H = TypeVar("H", bound=HasRules)


class RuleFields(Value, frozen=True):
    """A ruleset's own fields on one kind of record. Every field has a default, so that any map is playable."""

    ruleset: ClassVar[str]

    @classmethod
    def of(cls, record: HasRules) -> Self:
        data = record.rules.get(cls.ruleset)
        return msgspec.convert(data, cls) if data else cls()

    @classmethod
    def declared_in(cls, data: Mapping[str, Any]) -> Self:
        """Whatever else the data holds is left out."""
        declared = {field.encode_name for field in msgspec.structs.fields(cls)}
        return msgspec.convert({key: value for key, value in data.items() if key in declared}, cls)

    def on(self, record: H) -> H:
        """The record with these values."""
        rules = {ruleset: data for ruleset, data in record.rules.items() if ruleset != self.ruleset}
        if data := plain(self):
            rules[self.ruleset] = data
        assert isinstance(record, Struct)
        return msgspec.structs.replace(record, rules=rules)


def plain(value: object) -> Any:
    """The value as it reads back from a file (lists for tuples), so that saving never changes equality."""
    return msgspec.json.decode(msgspec.json.encode(value))


def held_within(schema: type[Struct], name: str, value: int) -> int:
    """The nearest that a field of whole numbers can hold."""
    limits = next(field.type for field in fields_of(schema) if field.name == name)
    assert isinstance(limits, inspect.IntType)
    value = value if limits.ge is None else max(value, limits.ge)
    return value if limits.le is None else min(value, limits.le)
