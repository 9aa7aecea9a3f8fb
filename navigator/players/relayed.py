"""Text that the GM prepares in private, and that the log passes on to the players when its moment comes."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, reading
from navigator.campaign.records import LogEntry, Record, Region, Terrain

READS = (*reading("encounters", "shown_as"), *reading("terrain", "hazard"), *reading("regions", "hazard"))


class Relayed(NamedTuple):
    source: str  # the id of the record that it was written on
    title: str  # of its field
    text: str


def relayed(campaign: Campaign) -> list[Relayed]:
    return campaign.derived("relayed texts", READS, lambda: list(_found(campaign)))


def _found(campaign: Campaign) -> Iterator[Relayed]:
    yield from (Relayed(one.id, "Shown as", one.shown_as) for one in campaign.encounters.values() if one.shown_as)
    areas: list[Terrain | Region] = [*campaign.terrain.values(), *campaign.regions.values()]
    yield from (Relayed(one.id, "The crew feels", one.hazard.feels) for one in areas if one.hazard and one.hazard.feels)


def relays(record: Record, text: str) -> bool:
    if not (isinstance(record, LogEntry) and (told := record.told)):
        return False
    passed_on = (told.outcome, told.met.name if told.met else "", *(one.text for one in told.events))
    return any(text in one for one in passed_on)


def without(entry: LogEntry, text: str) -> LogEntry:
    """The entry with that text left out of the crew's account."""
    if not (told := entry.told):
        return entry

    def rest(whole: str, otherwise: str) -> str:
        return whole.replace(text, "").strip(": ") or otherwise if text in whole else whole

    met = told.met and replace(told.met, name=rest(told.met.name, "Encounter"))
    events = tuple(replace(one, text=rest(one.text, "Something strikes the ship.")) for one in told.events)
    return replace(entry, told=replace(told, outcome=rest(told.outcome, ""), met=met, events=events))
