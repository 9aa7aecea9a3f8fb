"""The ids that records hold, found from their declarations, and what to do when one is gone."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Field, RuleFields, fields_of
from navigator.campaign.parts.locations import Location
from navigator.campaign.space.whereabouts import loosened

S = TypeVar("S", bound=Struct)
# Each ruleset's own fields, by its id and by what carries them.
Schemas = Mapping[str, Mapping[type, type[RuleFields]]]


@cache
def referring_fields(schema: type[Struct]) -> tuple[Field, ...]:
    """The fields that hold ids, directly or inside the values that they hold."""
    return tuple(field for field in fields_of(schema) if field.refers or _nests_references(field.type))


def _nests_references(kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.VarTupleType):
        return _nests_references(kind.item_type)
    return isinstance(kind, inspect.StructType) and bool(referring_fields(kind.cls))


def references(value: Struct) -> list[tuple[str, str]]:
    """Each table and id that the value refers to, outside the rulesets' own fields."""
    found: list[tuple[str, str]] = []
    _gather(value, found)
    return found


def _gather(value: Struct, found: list[tuple[str, str]]) -> None:
    for field in referring_fields(type(value)):
        if held := getattr(value, field.name):
            for item in held if isinstance(held, (tuple, dict)) else (held,):
                if not isinstance(item, str):
                    _gather(item, found)
                elif item:
                    found.append((field.refers, item))


def rewired(value: S, ids: Mapping[str, str], schemas: Schemas) -> S:
    """The value with each id that it refers to exchanged for the one that `ids` gives, if any."""

    def exchanged(held: Any) -> Any:
        if isinstance(held, Struct):
            return rewired(held, ids, schemas)
        if isinstance(held, dict):
            return {ids.get(id, id): item for id, item in held.items()}
        return tuple(map(exchanged, held)) if isinstance(held, tuple) else ids.get(held, held)

    fields = referring_fields(type(value))
    result: Any = replace(value, **{field.name: exchanged(getattr(value, field.name)) for field in fields})
    for own in own_fields(value, schemas):
        result = exchanged(own).on(result)
    return result  # type: ignore[no-any-return]


def own_fields(value: Any, schemas: Schemas) -> list[RuleFields]:
    """The rulesets' own fields on a value, where they can hold ids."""
    declared = (schemas.get(ruleset, {}).get(type(value)) for ruleset in getattr(value, "rules", ()))
    return [schema.of(value) for schema in declared if schema and referring_fields(schema)]


def mended(campaign: Campaign, value: S, present: Callable[[str], bool], schemas: Schemas) -> S | None:
    """The value without its references to ids that are not `present`; None if it cannot stand without them.

    `campaign` still holds what is gone, so that a location there can keep its coordinates.
    """
    if isinstance(value, Location):
        return loosened(campaign, value, present)  # type: ignore[return-value]

    def kept(item: Any) -> Any:
        if isinstance(item, Struct):
            return mended(campaign, item, present, schemas)
        return item if present(item) else None

    changes: dict[str, Any] = {}
    for field in referring_fields(type(value)):
        if not (held := getattr(value, field.name)):
            continue
        if isinstance(held, dict):
            new: Any = {id: item for id, item in held.items() if present(id)}
        elif isinstance(held, tuple):
            new = tuple(item for item in map(kept, held) if item is not None)
        else:
            new = kept(held)
        lost = len(new) < len(held) if isinstance(held, dict | tuple) else new is None
        if lost and (field.vital or (new is None and field.default is msgspec.NODEFAULT)):
            return None
        if new != held:
            changes[field.name] = field.default if new is None else new
    result: Any = replace(value, **changes) if changes else value
    for own in own_fields(value, schemas):
        if (new := kept(own)) != own:
            result = (new or type(own)()).on(result)
    return result  # type: ignore[no-any-return]
