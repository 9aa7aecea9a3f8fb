"""The visits that the players have paid to a system or a place, as the log tells of them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.spots import place_near
from navigator.campaign.parts.facts import Spot
from navigator.campaign.records import LogEntry
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.time.calendar import day_of
from navigator.figures import count
from navigator.travel.words.entries import account_of, part_name

_READS = ("log", "ships.name", "places.name", "places.square")
_PASSING = 3.0  # squares
_TOGETHER = 1 / 60  # hours within which two ships come as one visit


@dataclass
class Visit:
    hour: float
    ships: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # who was met there, and the GM's lines for the players


def visits_to(campaign: Campaign, id: str) -> list[Visit]:
    """The earliest first. On the players' campaign, these are the visits that the crew knows it has paid."""
    return campaign.derived("visits", _READS, lambda: _visits(campaign)).get(id, [])


def visits_text(campaign: Campaign, id: str) -> str:
    """Such as "3 times, last on 2669.112". It is empty for a place that has had none."""
    if not (visits := visits_to(campaign, id)):
        return ""
    last = day_of(campaign.settings, visits[-1].hour)
    return f"{count(len(visits), 'time')}, last on {last}" if visits[1:] else f"Once, on {last}"


def _visits(campaign: Campaign) -> dict[str, list[Visit]]:
    moments = [(hour, spot, entry) for entry in campaign.log.values() if entry.told for hour, spot in _spots(entry)]
    visits: dict[str, list[Visit]] = defaultdict(list)
    last_at: dict[str, set[str]] = {}
    for hour, spot, entry in sorted(moments, key=lambda moment: round(moment[0], 6)):
        here = _ids_at(campaign, spot, entry)
        for id in here - last_at.get(entry.ship, set()):
            if not visits[id] or hour - visits[id][-1].hour > _TOGETHER:
                visits[id].append(Visit(hour))
            visit = visits[id][-1]
            visit.ships = list(dict.fromkeys([*visit.ships, *_ships_of(campaign, entry)]))
        last_at[entry.ship] = here
        if spot is _scene_of(entry):
            met = account_of(campaign, entry).outcome if entry.kind == "encounter" else ""
            for id in here:
                visits[id][-1].remarks += filter(None, [met, entry.story])
    return dict(visits)


def _ships_of(campaign: Campaign, entry: LogEntry) -> Iterator[str]:
    """The names of the ship and of its wing."""
    ship = campaign.ships.get(entry.ship)
    if name := entry.account.ship or (title_of(ship) if ship else ""):
        yield name
    yield from (part_name(campaign, part) for part in entry.account.parts if entry.kind in ("stage", "handover"))


def _spots(entry: LogEntry) -> Iterator[tuple[float, Spot]]:
    """Where the ship was, and when. Where the GM moved it from was never visited."""
    account = entry.account
    if account.start and entry.kind not in ("moved", "handover"):
        yield entry.when, account.start
    yield from ((entry.when + event.hour, event.at) for event in account.events if event.at)
    if account.end and account.ending == "arrived":
        yield entry.when + account.hours, account.end


def _scene_of(entry: LogEntry) -> Spot | None:
    """The spot that the GM's line is taken to be about."""
    return entry.account.end if entry.account.ending == "arrived" else entry.account.start


def _ids_at(campaign: Campaign, spot: Spot, entry: LogEntry) -> set[str]:
    """The spot's system and its place."""
    # An encounter that lay in wait at a place is met at bare coordinates by a ship that is only passing.
    near = place_near(campaign, spot, within=_PASSING) if entry.kind == "encounter" else None
    return {spot.system, spot.site.place if spot.site else "", near.id if near else ""} - {""}
