"""Copying records, with all that is inside them, under new ids."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from navigator.campaign.campaign import TYPE_OF_TABLE, Campaign
from navigator.campaign.editing.references import Schemas, own_fields, references, rewired
from navigator.campaign.records import Encounter, Lane, Place, Record, Ship, System, new_id
from navigator.campaign.space.indexes import Interiors
from navigator.errors import NavigatorError

# What copies share with their originals, and so must be brought along into another campaign.
_SHARED = ("pictures", "factions", "roster")
_Packed = list[tuple[str, dict[str, Any]]]


class Parcel(NamedTuple):
    records: list[Record]
    shared: list[Record]  # these keep their ids, so that a campaign gets each only once


def with_contents(campaign: Campaign, records: Iterable[Record]) -> list[Record]:
    """A system with its interior, its pictures and the lanes to the others; a planet with its moons and rings."""
    found = {record.id: record for record in records}
    inside = campaign.index(Interiors).inside
    for record in list(found.values()):
        if isinstance(record, System):
            found |= inside.get(record.id, {})
        elif isinstance(record, Place):
            found |= {id: one for id, one in inside[record.system].items() if one.parent == record.id}
    found |= {id: backdrop for id, backdrop in campaign.backdrops.items() if backdrop.system in found}
    if sum(isinstance(record, System) for record in found.values()) > 1:
        found |= {lane.id: lane for lane in campaign.lanes.values() if lane.a in found and lane.b in found}
    return [one for one in found.values() if not isinstance(one, Lane) or (one.a in found and one.b in found)]


def parcel_of(campaign: Campaign, records: Sequence[Record], schemas: Schemas) -> Parcel:
    shared: dict[str, Record] = {}
    waiting = list(records)
    own = {record.id for record in records}
    while waiting:
        record = waiting.pop()
        for table, id in (held for value in (record, *own_fields(record, schemas)) for held in references(value)):
            if table in _SHARED and table != record.table and id not in own and id not in shared:
                waiting.append(shared.setdefault(id, campaign.tables[table][id]))
    return Parcel(list(records), list(shared.values()))


def renewed(records: Sequence[Record], schemas: Schemas) -> list[Record]:
    """Copies with new ids, which refer to each other as the originals do. A ship's copy is at rest."""
    ids = {record.id: new_id() for record in records}
    resting = (idle(record) if isinstance(record, Ship) else _planned(record) for record in records)
    return [replace(rewired(record, ids, schemas), id=ids[record.id]) for record in resting]


def _planned(record: Record) -> Record:
    """The copy of an encounter has yet to happen."""
    return (
        replace(record, state="planned", ship="", fight=None, at=None, met_hour=None)
        if isinstance(record, Encounter)
        else record
    )


def idle(ship: Ship) -> Ship:
    ship = replace(ship, course_seen="unshown", interrupted=None, last_roll=None, discoveries=None)
    return replace(ship, trip=None, status="ready") if ship.trip else ship


def packed(parcel: Parcel) -> bytes:
    """The parcel as bytes for the clipboard."""
    return msgspec.json.encode([[(record.table, record) for record in part] for part in parcel])


def unpacked(data: bytes) -> Parcel:
    try:
        parts = msgspec.json.decode(data, type=tuple[_Packed, _Packed])
        return Parcel(*([msgspec.convert(record, TYPE_OF_TABLE[table]) for table, record in part] for part in parts))
    except (msgspec.MsgspecError, KeyError) as error:
        raise NavigatorError(f"What is on the clipboard cannot be pasted: {error}") from error
