"""Making a campaign of a file's records, and checking every one of them quickly."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, count
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from navigator.campaign.campaign import RECORD_TYPES, Campaign
from navigator.campaign.indexes import Hashes, id_hashes
from navigator.campaign.records import Record, Settings
from navigator.files.checks import check_column, check_ids, check_records, check_rulesets, required_ids, unusual
from navigator.files.limits import check_counts

# Few enough records to stay in the processor's cache from one column to the next.
_BATCH = 1000


class _Read(NamedTuple):
    """What is left to check of a table, once each record has been seen."""

    unusual: list[Record]
    hashes: dict[str, Hashes]  # by field, sorted


def assembled(settings: Settings, records: Mapping[str, Sequence[Record]]) -> Campaign:
    """Takes records of the right types, by table. Raises `Fault` if they do not make a campaign.

    References are compared as sorted 64-bit hashes, since looking each up would wait on memory most of the time.
    Only where the hashes show a fault are the ids themselves read, to find it.
    """
    check_counts({table: len(held) for table, held in records.items()})
    check_rulesets(settings)
    campaign = Campaign(settings)
    tables = campaign.tables
    read = {kind.table: _fill(tables[kind.table], kind, records[kind.table]) for kind in RECORD_TYPES}
    ids = [table.keys() for table in (*tables.values(), {settings.id: settings})]
    repeated = any(len(tables[table]) < len(held) for table, held in records.items())
    if repeated or not all(one.isdisjoint(other) for one, other in combinations(ids, 2)):
        check_ids([settings, *(record for held in records.values() for record in held)])

    check_records(Settings, [settings], tables)
    for kind in RECORD_TYPES:
        for field in required_ids(kind):
            if not _all_among(read[kind.table].hashes[field.name], read[field.refers].hashes["id"]):
                check_column(field, records[kind.table], tables[field.refers])
        for batch in _batches(read[kind.table].unusual):
            check_records(kind, batch, tables)
    return campaign


def _fill(table: dict[Any, Any], kind: type[Record], records: Sequence[Record]) -> _Read:
    """In one pass, since fetching a record from memory takes longer than anything that is done with it."""
    needed = any(field.refers == kind.table for other in RECORD_TYPES for field in required_ids(other))
    fields = [field.name for field in required_ids(kind)] + ["id"] * needed
    hashes = {field: np.empty(len(records), np.int64) for field in fields}
    left: list[Record] = []
    # A dict that has held a key other than a string keeps its keys' hashes, and so grows without fetching each again.
    table[None] = None
    for start, batch in zip(count(0, _BATCH), _batches(records)):
        for record in batch:
            table[record.id] = record
        left += unusual(kind, batch)
        for field, column in hashes.items():
            column[start : start + _BATCH] = id_hashes(map(attrgetter(field), batch), len(batch))
    del table[None]
    for column in hashes.values():
        column.sort()
    return _Read(left, hashes)


def _batches(records: Sequence[Record]) -> Iterator[Sequence[Record]]:
    return (records[start : start + _BATCH] for start in range(0, len(records), _BATCH))


def _all_among(wanted: Hashes, held: Hashes) -> bool:
    return len(held) > 0 and np.array_equal(held.take(held.searchsorted(wanted), mode="clip"), wanted)
