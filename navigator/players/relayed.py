"""Text that the GM prepares in private, and that the log passes on to the players when its moment comes."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, reading
from navigator.campaign.parts.own_rule import OWN_BETWEEN
from navigator.campaign.records import LogEntry, Record, Region, Terrain
from navigator.homebrew.secrets import players_rule
from navigator.players.rule_prose import prose_of

READS = (
    *reading("encounters", "shown_as"),
    *reading("terrain", "hazard"),
    *reading("regions", "hazard"),
    *reading("settings", "own_rule", "interstellar"),
)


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
    if (rule := campaign.settings.own_rule) and campaign.settings.interstellar == OWN_BETWEEN:
        for field, text in prose_of(players_rule(rule)):
            yield Relayed(campaign.settings.id, f"Travel rule, {field.title}", text)


def relays(record: Record, text: str) -> bool:
    if not (isinstance(record, LogEntry) and (told := record.told)):
        return False
    passed_on = (told.title, told.roll, told.check, told.outcome, told.met.name if told.met else "")
    parts = (*(event.text for event in told.events), *(line.text for line in told.lines))
    return any(text.strip() in one for one in (*passed_on, *parts))


def without(entry: LogEntry, text: str) -> LogEntry:
    """The entry with that text left out of the crew's account."""
    if not (told := entry.told):
        return entry
    text = text.strip()

    def rest(whole: str, otherwise: str) -> str:
        return whole.replace(text, "").strip(": ") or otherwise if text in whole else whole

    met = told.met and replace(told.met, name=rest(told.met.name, "Encounter"))
    events = tuple(replace(one, text=rest(one.text, "Something strikes the ship.")) for one in told.events)
    lines = tuple(replace(one, text=rest(one.text, "Roll")) for one in told.lines)
    words = {name: rest(getattr(told, name), "") for name in ("title", "roll", "check", "outcome")}
    return replace(entry, told=replace(told, **words, met=met, events=events, lines=lines))
