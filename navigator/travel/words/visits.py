"""The visits that the players have paid to a system or a place, as the log tells of them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.spots import place_near
from navigator.campaign.parts.facts import Spot
from navigator.campaign.records import LogEntry
from navigator.campaign.time.calendar import date_of
from navigator.figures import count
from navigator.travel.words.entries import account_of

_READS = ("log", "ships.name", "places.name", "places.square")
_TOGETHER = 1 / 60  # hours within which two ships come as one visit


@dataclass
class Visit:
    hour: float
    ships: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # who was met there, and the GM's lines for the players


def visits_to(campaign: Campaign, id: str) -> list[Visit]:
    """The earliest first. On the players' campaign, these are the visits that the crew knows it has paid."""
    if id not in campaign.systems and id not in campaign.places:
        return []
    return campaign.derived("visits", _READS, lambda: _visits(campaign, id), id)


def visits_text(campaign: Campaign, id: str) -> str:
    """Such as "3 times, last on 2669.112 16:32". It is empty for a place that has had none."""
    if not (visits := visits_to(campaign, id)):
        return ""
    last = date_of(campaign.settings, visits[-1].hour)
    return f"{count(len(visits), 'time')}, last on {last}" if visits[1:] else f"Once, on {last}"


def _visits(campaign: Campaign, id: str) -> list[Visit]:
    moments = [(hour, spot, entry) for entry in campaign.log.values() if entry.told for hour, spot in _spots(entry)]
    visits: list[Visit] = []
    present: set[str] = set()
    remarked: set[str] = set()
    for hour, spot, entry in sorted(moments, key=lambda moment: round(moment[0], 6)):
        if not _is_at(campaign, spot, id, entry):
            present.discard(entry.ship)
            continue
        if entry.ship not in present:
            present.add(entry.ship)
            if not visits or hour - visits[-1].hour > _TOGETHER:
                visits.append(Visit(hour))
            if (name := account_of(campaign, entry).ship) and name not in visits[-1].ships:
                visits[-1].ships.append(name)
        if spot is _scene_of(entry) and entry.id not in remarked:
            remarked.add(entry.id)
            met = account_of(campaign, entry).outcome if entry.kind == "encounter" else ""
            visits[-1].remarks += filter(None, [met, entry.story])
    return visits


def _spots(entry: LogEntry) -> Iterator[tuple[float, Spot]]:
    """Where the ship was, and when. Where the GM moved it from was never visited."""
    account = entry.account
    if account.start and entry.kind != "moved":
        yield entry.when, account.start
    yield from ((entry.when + event.hour, event.at) for event in account.events if event.at)
    if account.end and account.ending == "arrived":
        yield entry.when + account.hours, account.end


def _scene_of(entry: LogEntry) -> Spot | None:
    """The spot that the GM's line is taken to be about."""
    return entry.account.end if entry.account.ending == "arrived" else entry.account.start


def _is_at(campaign: Campaign, spot: Spot, id: str, entry: LogEntry) -> bool:
    if id in (spot.system, spot.site and spot.site.place):
        return True
    # An encounter that lay in wait at a place is met at bare coordinates by a ship that is only passing.
    place = campaign.places.get(id)
    passing = place and entry.kind == "encounter" and spot.system == place.system and not spot.site
    return bool(passing) and place_near(campaign, spot) is place
