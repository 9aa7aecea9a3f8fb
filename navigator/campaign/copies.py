"""Copying records, with all that is inside them, under new ids."""

from collections.abc import Iterable
from typing import Any

import msgspec

from navigator.campaign.campaign import RECORD_TYPES, Campaign
from navigator.campaign.fields import plain
from navigator.campaign.indexes import Interiors, places_in, terrain_in
from navigator.campaign.records import Backdrop, Lane, Picture, Place, Record, Ship, System, new_id
from navigator.errors import NavigatorError

_TYPES = {kind.table: kind for kind in RECORD_TYPES}


def with_contents(campaign: Campaign, records: Iterable[Record]) -> list[Record]:
    """A system with its interior and the lanes to the others, a planet with its moons and rings."""
    found = {record.id: record for record in records}
    for record in list(found.values()):
        if isinstance(record, System):
            found |= campaign.index(Interiors).inside.get(record.id, {})
        elif isinstance(record, Place):
            inside: list[Any] = [*places_in(campaign, record.system), *terrain_in(campaign, record.system)]
            found |= {one.id: one for one in inside if one.parent == record.id}
        elif isinstance(record, Backdrop):
            found[record.picture] = campaign.pictures[record.picture]
    if sum(isinstance(record, System) for record in found.values()) > 1:
        found |= {lane.id: lane for lane in campaign.lanes.values() if lane.a in found and lane.b in found}
    return [one for one in found.values() if not isinstance(one, Lane) or (one.a in found and one.b in found)]


def packed(records: Iterable[Record]) -> bytes:
    """For the clipboard. A ship's copy is not under way."""
    idle = (msgspec.structs.replace(r, trip=None, status="ready") if isinstance(r, Ship) else r for r in records)
    return msgspec.json.encode([(record.table, record) for record in idle])


def unpacked(data: bytes) -> list[Record]:
    """New records, which refer to each other as the packed ones did."""
    try:
        pairs = msgspec.json.decode(data, type=list[tuple[str, dict[str, Any]]])
        # A picture's id is its hash, so that it is stored once.
        ids = {record["id"]: new_id() for table, record in pairs if table != Picture.table}
        return [msgspec.convert(_renamed(plain(record), ids), _TYPES[table]) for table, record in pairs]
    except (msgspec.MsgspecError, KeyError) as error:
        raise NavigatorError(f"What is on the clipboard cannot be pasted: {error}") from error


def _renamed(value: Any, ids: dict[str, str], key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _renamed(item, ids, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_renamed(item, ids, key) for item in value]
    return ids.get(value, value) if isinstance(value, str) and key not in ("name", "description", "notes") else value
