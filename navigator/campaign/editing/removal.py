"""Deleting records so that ships, journeys and the log stay valid."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import RECORD_TYPES, Campaign, Edit
from navigator.campaign.editing.log_names import with_names_kept
from navigator.campaign.editing.references import Schemas, mended, references, referring_fields
from navigator.campaign.portraits import portrayed, unused_pictures
from navigator.campaign.records import Lane, LogEntry, Picture, Place, Record, Ship, System, Terrain
from navigator.campaign.space.indexes import Galaxy, Interiors

# Too many to read through for every deletion.
_LARGE = (System, Lane, Place, Terrain)


def removal(campaign: Campaign, name: str, records: Iterable[Record], schemas: Schemas) -> Edit:
    """Remove the records and whatever cannot stand without them, and mend what refers to any of those."""
    gone = {record.id: record for record in records}

    def present(id: str) -> bool:
        return id not in gone

    while True:
        mending = {
            record.id: (record, mended(campaign, _named(campaign, record, present), present, schemas))
            for record in _might_refer(campaign, list(gone.values()), schemas)
            if present(record.id)
        }
        if not (fallen := {id: before for id, (before, after) in mending.items() if after is None}):
            break
        gone |= fallen
    pictures = unused_pictures(campaign, list(gone.values()))
    changed = [_settled(before, after) for before, after in mending.values() if after and after != before]
    return campaign.edit(name, changed, [*gone.values(), *pictures])


def _named(campaign: Campaign, record: Record, present: Callable[[str], bool]) -> Record:
    return with_names_kept(campaign, record, present) if isinstance(record, LogEntry) else record


def _might_refer(campaign: Campaign, gone: list[Record], schemas: Schemas) -> Iterator[Record]:
    yield campaign.settings
    ids = {record.id for record in gone}
    tables = {record.table for record in gone} | {"any", ""}
    for kind in RECORD_TYPES:
        records = campaign.tables[kind.table].values()
        if kind.table == "log":
            yield from (entry for entry in records if any(id in ids for _, id in references(entry)))
        elif kind not in _LARGE:
            yield from records
        elif any(f.refers in tables for own in schemas.values() if kind in own for f in referring_fields(own[kind])):
            yield from (record for record in records if record.rules)
    for picture in (one for one in gone if isinstance(one, Picture)):
        yield from portrayed(campaign, picture.id)
    systems = {one.id if isinstance(one, System) else one.system for one in gone if isinstance(one, System | Place)}
    galaxy = campaign.index(Galaxy)
    inside = campaign.index(Interiors).inside
    for system in systems:
        yield from inside.get(system, {}).values()
    touched = np.zeros(len(galaxy.ids), bool)
    touched[[galaxy.slot[system] for system in systems]] = True
    for slot in np.flatnonzero((touched[galaxy.ends[:, 0]] | touched[galaxy.ends[:, 1]]) & galaxy.lane_alive):
        yield campaign.lanes[galaxy.lane_ids[slot]]


def _settled(before: Record, after: Record) -> Record:
    """A ship whose way has been deleted stops where it is."""
    if not (isinstance(before, Ship) and isinstance(after, Ship) and before.trip):
        return after
    if not after.trip:
        return replace(after, status="ready") if after.status == "under-way" else after
    if [step.end for step in after.trip.ahead] != [step.end for step in before.trip.ahead]:
        return replace(after, trip=replace(after.trip, ahead=()) if after.trip.flight else None)
    return after
