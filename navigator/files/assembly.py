"""Making a campaign of a file's records, and checking every one of them quickly.

Fetching a record from memory takes longer than anything that is done with it. So systems and lanes, which are most of
a large file, are each looked at once, as their batch arrives.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

import msgspec

from navigator.campaign.campaign import RECORD_TYPES, Campaign
from navigator.campaign.id_keys import GalaxyIds
from navigator.campaign.late_table import table_of
from navigator.campaign.records import Lane, Record, Settings, System
from navigator.files.batches import Batch
from navigator.files.checks import check_column, check_ids, check_records, check_rulesets, required_ids
from navigator.files.first_look import FirstLook
from navigator.files.limits import check_counts


def assembled(settings: Settings, batches: Iterable[Batch], *, to_show: bool = False) -> Campaign:
    """Takes records of the right types. Raises `Fault` if they do not make a campaign."""
    records, ids = {kind: list[Record]() for kind in RECORD_TYPES}, {kind: list[str]() for kind in RECORD_TYPES}
    galaxy, suspects = GalaxyIds(), {System: _Suspects(), Lane: _Suspects()}
    look = FirstLook(galaxy) if to_show else None
    for kind, batch in batches:
        records[kind] += batch
        check_counts({kind.table: len(records[kind])})
        ids[kind] += (fresh := [record.id for record in batch])
        galaxy.see(kind, batch, fresh)
        if kind in suspects:
            suspects[kind].see(kind, batch)
        if look:
            look.see(kind, batch, fresh)
    check_rulesets(settings)

    campaign, sound = Campaign(settings), galaxy.are_sound()
    for kind in RECORD_TYPES:
        campaign.set_table(kind.table, table_of(ids[kind], records[kind], galaxy.search(kind) if sound else None))
    tables = campaign.tables
    if any(len(tables[kind.table]) < len(ids[kind]) for kind in RECORD_TYPES) or _share_an_id(campaign, sound):
        check_ids([settings, *(record for held in records.values() for record in held)])
    check_records(Settings, [settings], tables)
    for kind in RECORD_TYPES:
        if sound and kind in suspects:
            check_records(kind, suspects[kind].records, tables)
            continue
        for field in required_ids(kind):
            check_column(field, records[kind], tables[field.refers])
        check_records(kind, records[kind], tables)
    if look:
        look.give_to(campaign)
    return campaign


def _share_an_id(campaign: Campaign, galaxy_is_sound: bool) -> bool:
    """Whether any two tables do."""
    tables = campaign.tables | {"": {campaign.settings.id: None}}
    pairs = [pair for pair in combinations(tables, 2) if not (galaxy_is_sound and pair == ("systems", "lanes"))]
    sized = (sorted((tables[one], tables[other]), key=len) for one, other in pairs)
    return any(any(map(larger.__contains__, smaller)) for smaller, larger in sized)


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
