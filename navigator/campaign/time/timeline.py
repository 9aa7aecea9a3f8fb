"""What is coming: each start and end of a dated thing, in order."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.dates import Dates
from navigator.campaign.records import Encounter, Lane, Terrain
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.time.dated import Dated, dated, spans_of

_MANY = 3


class Happening(NamedTuple):
    hour: float
    text: str
    record: str
    announced: bool = False  # the players know the date
    of_many: str = ""  # what to say after a count of such happenings, as in "36 lanes open again"
    route: str = ""  # the name of its lane


def lane_title(campaign: Campaign, lane: Lane) -> str:
    ends = " and ".join(title_of(campaign.systems[end]) for end in (lane.a, lane.b))
    return f"{lane.name} between {ends}" if lane.name else f"The lane between {ends}"


def has_dates(campaign: Campaign) -> bool:
    """Whether there is anything for a timeline to show, past or to come."""
    return bool(happenings(campaign))


def coming(campaign: Campaign) -> list[Happening]:
    ahead = (one for one in happenings(campaign) if round(one.hour - campaign.settings.clock, 6) > 0)
    return [one for _, at_once in groupby(ahead, attrgetter("hour")) for one in _gathered(at_once)]


def between(campaign: Campaign, start: float, end: float) -> list[Happening]:
    """What changed on the map while the clock went from one hour to the other."""
    passed = (one for one in happenings(campaign) if round(start, 6) < round(one.hour, 6) <= round(end, 6))
    return _gathered(one for one in passed if one.record not in campaign.encounters)


def _gathered(found: Iterable[Happening]) -> list[Happening]:
    """Many of one kind become one, such as "36 lanes open again (Corellian Run)"."""
    kinds: dict[object, list[Happening]] = {}
    for one in found:
        kinds.setdefault((one.of_many, one.announced) if one.of_many else one, []).append(one)
    gathered = []
    for alike in kinds.values():
        if len(alike) < _MANY:
            gathered += alike
            continue
        routes = list(dict.fromkeys(one.route for one in alike))
        named = f" ({', '.join(routes)})" if all(routes) and len(routes) <= _MANY else ""
        gathered.append(alike[0]._replace(text=f"{len(alike):,} {alike[0].of_many}{named}"))
    return sorted(gathered)


def happenings(campaign: Campaign) -> list[Happening]:
    found = [one for record in dated(campaign) for one in _of_thing(campaign, record)]
    planned = (encounter for encounter in campaign.encounters.values() if encounter.state == "planned")
    found += _deadlines(campaign)
    return sorted([*found, *(one for encounter in planned for one in _of_encounter(campaign, encounter))])


def _deadlines(campaign: Campaign) -> Iterator[Happening]:
    for mission in campaign.missions.values():
        delivered = bool(mission.objectives) and all(one.state == "met" for one in mission.objectives)
        if mission.deadline is not None and mission.state != "done" and not delivered:
            yield Happening(mission.deadline, f"{title_of(mission)} is due", mission.id, mission.known == "charted")


def _of_thing(campaign: Campaign, record: Dated) -> Iterator[Happening]:
    for span in spans_of(record):
        known = span.announced and record.known == "charted" and not getattr(span, "secret", False)
        words = zip(_words(campaign, record, span), _words_for_many(record, span), strict=True)
        for hour, (text, of_many) in zip((span.start, span.end), words, strict=True):
            if hour is not None:
                yield Happening(hour, text, record.id, known, of_many, record.name if isinstance(record, Lane) else "")


def _words_for_many(record: Dated, span: Dates) -> tuple[str, str]:
    """What to say when many such spans start, and when they end. An eruption is always told by itself."""
    if isinstance(record, Lane) and record.closed and span is record.closed:
        return "lanes close" + (f": {record.closed.reason}" if record.closed.reason else ""), "lanes open again"
    if isinstance(record, Terrain) and record.erupting:
        return "", ""
    noun = "hazards" if isinstance(record, Terrain) else record.table
    return f"{noun} appear", f"{noun} are gone"


def _words(campaign: Campaign, record: Dated, span: Dates) -> tuple[str, str]:
    """What to say when the span starts, and when it ends."""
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
