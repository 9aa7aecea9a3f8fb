"""Making a campaign of a file's records, and checking every one of them quickly.

Fetching a record from memory takes longer than anything that is done with it. So systems and lanes, which are most of
a large file, are each looked at once, as their batch arrives.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

import msgspec

from navigator.campaign.campaign import RECORD_TYPES, Campaign
from navigator.campaign.id_keys import GalaxyIds
from navigator.campaign.records import Lane, Record, Settings, System
from navigator.files.batches import Batch
from navigator.files.checks import check_column, check_ids, check_records, check_rulesets, required_ids
from navigator.files.first_look import FirstLook
from navigator.files.limits import check_counts


def assembled(settings: Settings, batches: Iterable[Batch], *, to_show: bool = False) -> Campaign:
    """Takes records of the right types. Raises `Fault` if they do not make a campaign."""
    campaign, galaxy, counts = Campaign(settings), GalaxyIds(), Counter[str]()
    tables: dict[str, dict[Any, Any]] = campaign.tables
    read = defaultdict[type[Record], list[Sequence[Record]]](list)
    suspects, look = {System: _Suspects(), Lane: _Suspects()}, FirstLook(galaxy) if to_show else None
    for kind, batch in batches:
        counts[kind.table] += len(batch)
        check_counts(counts)
        read[kind].append(batch)
        galaxy.see(kind, batch, ids := [record.id for record in batch])
        if kind in suspects:
            suspects[kind].see(kind, batch)
        if look:
            look.see(kind, batch, ids)
        # A dict that has held a key other than a string keeps its keys' hashes, and so grows without fetching each.
        (table := tables[kind.table])[None] = None
        for record in batch:
            table[record.id] = record
    for table in tables.values():
        table.pop(None, None)

    def records(kind: type[Record]) -> list[Record]:
        return [record for batch in read[kind] for record in batch]

    check_rulesets(settings)
    sound = galaxy.are_sound()
    if any(len(tables[table]) < count for table, count in counts.items()) or _tables_share_an_id(campaign, sound):
        check_ids([settings, *(record for kind in RECORD_TYPES for record in records(kind))])
    check_records(Settings, [settings], tables)
    for kind in RECORD_TYPES:
        if sound and kind in suspects:
            check_records(kind, suspects[kind].records, tables)
            continue
        for field in required_ids(kind):
            check_column(field, records(kind), tables[field.refers])
        check_records(kind, records(kind), tables)
    if look:
        look.give_to(campaign)
    return campaign


def _tables_share_an_id(campaign: Campaign, galaxy_is_sound: bool) -> bool:
    ids = {name: table.keys() for name, table in campaign.tables.items()} | {"": {campaign.settings.id: 0}.keys()}
    pairs = [pair for pair in combinations(ids, 2) if not (galaxy_is_sound and pair == ("systems", "lanes"))]
    return not all(ids[one].isdisjoint(ids[other]) for one, other in pairs)


class _Suspects:
    """The systems or lanes that `check_records` could find fault with. Of those with the same rules, one will do."""

    def __init__(self) -> None:
        self.records: list[Record] = []
        self._rules: set[bytes] = set()

    def see(self, kind: type[Record], batch: Sequence[Any]) -> None:
        if kind is System:
            self.records += [one for one in batch if one.portrait]
        else:
            self.records += [one for one in batch if one.a_point or one.b_point]
        if not (ruled := [one for one in batch if one.rules]):
            return
        rules = msgspec.json.Encoder().encode_lines([one.rules for one in ruled]).split(b"\n")[:-1]
        if not self._rules.issuperset(rules):
            for text, record in zip(rules, ruled, strict=True):
                self.records += [] if text in self._rules else [record]
                self._rules.add(text)
