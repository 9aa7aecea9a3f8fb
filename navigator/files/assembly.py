"""Making a campaign of a file's records, and checking every one of them quickly."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navigator.campaign.campaign import RECORD_TYPES, Campaign
from navigator.campaign.records import Record, Settings
from navigator.files.checks import check_column, check_ids, check_records, check_rulesets, required_ids
from navigator.files.faults import Fault
from navigator.files.limits import check_counts

Hashes = NDArray[np.int64]
# Few enough records to stay in the processor's cache from one column to the next.
_BATCH = 1000


def assembled(settings: Settings, records: Mapping[str, Sequence[Record]]) -> Campaign:
    """Takes records of the right types, by table. Raises `Fault` if they do not make a campaign.

    References are compared as sorted 64-bit hashes, since looking each up would wait on memory most of the time.
    Only where the hashes show a fault are the ids themselves read, to find it.
    """
    check_counts({table: len(held) for table, held in records.items()})
    check_rulesets(settings)
    campaign = Campaign(settings)
    tables = campaign.tables
    repeated = [_fill(tables[table], held) for table, held in records.items()]
    keys = [table.keys() for table in (*tables.values(), {settings.id: settings})]
    if any(repeated) or not all(one.isdisjoint(other) for one, other in combinations(keys, 2)):
        check_ids([settings, *(record for held in records.values() for record in held)])

    ids = cache(lambda table: np.sort(_hashes(tables[table], len(tables[table]))))
    check_records(Settings, [settings], tables)
    for kind in RECORD_TYPES:
        held, fields = records[kind.table], required_ids(kind)
        columns: list[list[Hashes]] = [[] for _ in fields]
        for batch in _batches(held):
            try:
                check_records(kind, batch, tables)
            except Fault:
                for field in fields:  # a missing system is the better explanation
                    check_column(field, batch, tables[field.refers])
                raise
            for field, parts in zip(fields, columns, strict=True):
                parts.append(_hashes(map(attrgetter(field.name), batch), len(batch)))
        for field, parts in zip(fields, columns, strict=True):
            if parts and not _all_among(np.sort(np.concatenate(parts)), ids(field.refers)):
                check_column(field, held, tables[field.refers])
    return campaign


def _fill(table: dict[Any, Any], records: Sequence[Record]) -> bool:
    """Whether any id came twice."""
    # A dict that has held a key other than a string keeps its keys' hashes, and so grows without fetching each again.
    table[None] = None
    for record in records:
        table[record.id] = record
    del table[None]
    return len(table) < len(records)


def _batches(records: Sequence[Record]) -> Iterator[Sequence[Record]]:
    return (records[start : start + _BATCH] for start in range(0, len(records), _BATCH))


def _hashes(ids: Iterable[str], count: int) -> Hashes:
    return np.fromiter(map(hash, ids), np.int64, count)


def _all_among(wanted: Hashes, held: Hashes) -> bool:
    return len(held) > 0 and np.array_equal(held.take(held.searchsorted(wanted), mode="clip"), wanted)
