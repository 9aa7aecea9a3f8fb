"""What an event does to a record. Events are rolled ahead of time, so each is fitted to the ship that it finds."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import fields_of
from navigator.campaign.naming.names import folded
from navigator.campaign.parts.own_parts import Store
from navigator.campaign.records import Record, Ship
from navigator.campaign.trips import Effect, Event
from navigator.travel.ruleset import Rulebook

R = TypeVar("R", bound=Record)
S = TypeVar("S", bound=Struct)
LAYERS = ("shields", "armor", "hull")  # in the order that they take damage


def suffered(rulebook: Rulebook, world: Campaign, ship: Ship, event: Event) -> Ship:
    """The ship after an event that happens at the world's hour. What the event does to the map is left out."""
    if any(map(is_damage, event.effects)):
        ship = rulebook.local(world).struck(world, ship)
    for effect in _fitted(ship, event.effects):
        if effect.target in ("", ship.id):
            ship = affected(rulebook, world, ship, effect)
    return ship


def is_damage(effect: Effect) -> bool:
    return effect.field in LAYERS and not effect.target and (effect.add or 0) < 0


def affected(rulebook: Rulebook, campaign: Campaign, record: R, effect: Effect) -> R:
    if effect.store and isinstance(record, Ship):
        return replace(record, stores=tuple(_counted(store, effect) for store in record.stores))
    ruleset, _, name = effect.field.rpartition(".")
    if not ruleset:
        return _changed(record, name, effect)
    carrier: Any = record
    schema = rulebook[ruleset].bound(campaign.settings).fields.get(type(record))
    if not schema or name not in schema.__struct_fields__:  # the GM has changed their rule since the roll
        return record
    return cast(R, _changed(schema.of(carrier), name, effect).on(carrier))


def _fitted(ship: Ship, effects: Sequence[Effect]) -> Iterator[Effect]:
    """Damage spills from layer to layer, since something else may have weakened the ship after the roll."""
    losses = {effect.field: -(effect.add or 0) for effect in effects if is_damage(effect)}
    spilled = 0.0
    for layer in LAYERS if losses else ():
        lost = losses.get(layer, 0) + spilled
        spilled = max(lost - getattr(ship, layer), 0)
        if lost:
            yield Effect(field=layer, add=-lost)
        if layer == "hull" and lost and lost >= ship.hull:
            yield Effect(field="status", to="destroyed")
    for effect in effects:
        if not is_damage(effect):
            yield replace(effect, to=getattr(ship, effect.like, effect.to)) if effect.like else effect


def _counted(store: Store, effect: Effect) -> Store:
    if folded(store.name) != folded(effect.store):
        return store
    return replace(store, left=float(effect.to) if effect.add is None else round(store.left + effect.add, 9))


def _changed(values: S, name: str, effect: Effect) -> S:
    value = effect.to
    if effect.add is not None:
        limits = next(field.type for field in fields_of(type(values)) if field.name == name)
        before = getattr(values, name)
        most = getattr(limits, "le", None)
        value = max(before + effect.add, 0) if most is None else min(max(before + effect.add, 0), most)
    return replace(values, **{name: msgspec.convert(value, _annotations(type(values))[name], strict=False)})


@cache
def _annotations(schema: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(schema)}
