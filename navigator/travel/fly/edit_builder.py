"""Changes gathered into one edit, each seeing those before it."""

from copy import copy
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.fields import fields_of
from navigator.campaign.naming.names import folded
from navigator.campaign.parts.own_parts import Store
from navigator.campaign.records import Lane, LaneKind, Record, Ship, new_id
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.trips import Effect, Event
from navigator.travel.fly.logbook import is_theirs
from navigator.travel.ruleset import Rulebook

R = TypeVar("R", bound=Record)
S = TypeVar("S", bound=Struct)


class EditBuilder:
    def __init__(self, rulebook: Rulebook, campaign: Campaign) -> None:
        self.rulebook, self.campaign = rulebook, campaign
        self._put: dict[str, Record] = {}
        self.ships = dict(campaign.ships)  # each as it now is

    @property
    def clock(self) -> float:
        return self.latest(self.campaign.settings).clock

    @property
    def present(self) -> Campaign:
        """The same map with the builder's clock and ships, for the rules to read."""
        present = copy(self.campaign)
        present.settings = self.latest(present.settings)
        present.ships, present.tables = self.ships, present.tables | {"ships": self.ships}
        return present

    def get(self, id: str) -> Record | None:
        return self._put.get(id) or self.campaign.get(id)

    def latest(self, record: R) -> R:
        return cast(R, self._put.get(record.id, record))

    def put(self, record: R, **changes: Any) -> R:
        """Add the record, or change these fields of its latest state."""
        self._put[record.id] = record = replace(self.latest(record), **changes) if changes else record
        if isinstance(record, Ship) and record.id in self.ships:
            self.ships[record.id] = record
        return record

    def edit(self, name: str) -> Edit:
        return self.campaign.edit(name, self._put.values())

    def suffer(self, ship: str, event: Event) -> None:
        """Apply what an event does. Its targets may have been deleted since it was rolled."""
        finder = self.get(ship)
        by_the_crew = isinstance(finder, Ship) and is_theirs(self.campaign, finder)
        for effect in event.effects:
            target = self.get(effect.target or ship)
            if isinstance(target, Lane) and effect.field == "kind" and target.known != "hidden" and not by_the_crew:
                self._open_lane(target.a, target.b, effect.to, by_the_crew=False)
            elif target:
                self.put(self._affected(target, effect))
        if event.opens and all(end in self.campaign.systems for end in event.opens[:2]):
            self._open_lane(*event.opens, by_the_crew=by_the_crew)

    def _open_lane(self, a: str, b: str, kind: str, *, by_the_crew: bool) -> None:
        """What another ship finds is the GM's secret, so it never changes a lane on the players' map."""
        lanes = (self.campaign.lanes[id] for id in self.campaign.index(Galaxy).lanes_at(a))
        # A major lane or a wormhole that the ship chose not to use stays what it is.
        minor = (lane for lane in lanes if {lane.a, lane.b} == {a, b} and lane.kind == "minor")
        new = Lane(id=new_id(), a=a, b=b, known="charted" if by_the_crew else "hidden")
        self.put(
            next((lane for lane in minor if by_the_crew or lane.known == "hidden"), new), kind=cast(LaneKind, kind)
        )

    def _affected(self, record: Record, effect: Effect) -> Record:
        if effect.store and isinstance(record, Ship):
            return replace(record, stores=tuple(_counted(store, effect) for store in record.stores))
        ruleset, _, name = effect.field.rpartition(".")
        if not ruleset:
            return _changed(record, name, effect)
        carrier: Any = record
        schema = self.rulebook[ruleset].bound(self.campaign.settings).fields.get(type(record))
        if not schema or name not in schema.__struct_fields__:  # the GM has changed their rule since the roll
            return record
        return cast(Record, _changed(schema.of(carrier), name, effect).on(carrier))


def _counted(store: Store, effect: Effect) -> Store:
    if folded(store.name) != folded(effect.store):
        return store
    return replace(store, left=float(effect.to) if effect.add is None else round(store.left + effect.add, 9))


def _changed(values: S, name: str, effect: Effect) -> S:
    value = effect.to
    if effect.add is not None:
        limits = next(field.type for field in fields_of(type(values)) if field.name == name)
        before, most = getattr(values, name), getattr(limits, "le", None)
        value = max(before + effect.add, 0) if most is None else min(max(before + effect.add, 0), most)
    return replace(values, **{name: msgspec.convert(value, _annotations(type(values))[name], strict=False)})


@cache
def _annotations(schema: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(schema)}
