"""What is coming: each start and end of a dated thing, in order."""

from collections.abc import Iterator
from typing import NamedTuple

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.dates import Dates
from navigator.campaign.records import Encounter, Lane, Terrain
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.time.dated import Dated, dated, spans_of


class Happening(NamedTuple):
    hour: float
    text: str
    record: str
    announced: bool = False  # the players know the date


def lane_title(campaign: Campaign, lane: Lane) -> str:
    ends = " and ".join(title_of(campaign.systems[end]) for end in (lane.a, lane.b))
    return f"{lane.name} between {ends}" if lane.name else f"The lane between {ends}"


def has_dates(campaign: Campaign) -> bool:
    """Whether there is anything for a timeline to show, past or to come."""
    return bool(happenings(campaign))


def coming(campaign: Campaign) -> list[Happening]:
    return [one for one in happenings(campaign) if round(one.hour - campaign.settings.clock, 6) > 0]


def between(campaign: Campaign, start: float, end: float) -> list[Happening]:
    """What changed on the map while the clock went from one hour to the other."""
    passed = (one for one in happenings(campaign) if round(start, 6) < round(one.hour, 6) <= round(end, 6))
    return [one for one in passed if one.record not in campaign.encounters]


def happenings(campaign: Campaign) -> list[Happening]:
    found = [one for record in dated(campaign) for one in _of_thing(campaign, record)]
    planned = (encounter for encounter in campaign.encounters.values() if encounter.state == "planned")
    found += _deadlines(campaign)
    return sorted([*found, *(one for encounter in planned for one in _of_encounter(campaign, encounter))])


def _deadlines(campaign: Campaign) -> Iterator[Happening]:
    for mission in campaign.missions.values():
        if mission.deadline is not None and mission.state != "done":
            yield Happening(mission.deadline, f"{title_of(mission)} is due", mission.id, mission.known == "charted")


def _of_thing(campaign: Campaign, record: Dated) -> Iterator[Happening]:
    for span in spans_of(record):
        known = span.announced and record.known == "charted" and not getattr(span, "secret", False)
        for hour, text in zip((span.start, span.end), _words(campaign, record, span), strict=True):
            if hour is not None:
                yield Happening(hour, text, record.id, known)


def _words(campaign: Campaign, record: Dated, span: Dates) -> tuple[str, str]:
    """For its start and for its end."""
    if isinstance(record, Lane):
        title = lane_title(campaign, record)
        if record.closed and span is record.closed:
            reason = f": {record.closed.reason}" if record.closed.reason else ""
            return f"{title} closes{reason}", f"{title} opens again"
        return f"{title} appears", f"{title} is gone"
    title = title_of(record)
    if isinstance(record, Terrain):
        title += f" in {title_of(campaign.systems[record.system])}"
        if record.erupting:
            return f"{title} erupts", f"{title} is over"
    return f"{title} appears", f"{title} is gone"


def _of_encounter(campaign: Campaign, encounter: Encounter) -> Iterator[Happening]:
    where = campaign.places.get(encounter.place) or campaign.systems.get(encounter.system)
    title = encounter.name or "An encounter"
    if encounter.hour is not None:
        text = f"{title} lies in wait at {title_of(where)}" if where else f"{title} happens"
        yield Happening(encounter.hour, text, encounter.id)
    if encounter.until is not None:
        yield Happening(encounter.until, f"{title} no longer lies in wait", encounter.id)
