"""The things that have dates, and what the players may know of those dates."""

from bisect import bisect_right
from copy import copy
from typing import Self, TypeVar

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit, SharedIndex
from navigator.campaign.parts.dates import Closure, Dates
from navigator.campaign.records import Lane, Record, Region, Terrain
from navigator.campaign.space.notable import notable_lanes

R = TypeVar("R", bound=Record)
Dated = Lane | Terrain | Region
_AREAS = ("terrain", "regions")


class _WithDates(SharedIndex):
    reads = frozenset({"lanes", *_AREAS})

    def __init__(self, campaign: Campaign) -> None:
        areas: list[Dated] = [*campaign.terrain.values(), *campaign.regions.values()]
        self.found: dict[str, Dated] = {one.id: one for one in notable_lanes(campaign) if one.dates or one.closed}
        self.found |= {one.id: one for one in areas if one.dates}

    def copy(self) -> Self:
        twin = copy(self)
        twin.found = self.found.copy()
        return twin

    def update(self, edit: Edit) -> None:
        for before, after in edit.changes:
            if isinstance(before, Dated):
                self.found.pop(before.id, None)
            if isinstance(after, Dated) and spans_of(after):
                self.found[after.id] = after


def dated(campaign: Campaign) -> list[Dated]:
    """Every lane, hazard and region that has dates or a closure."""
    return sorted(whole(campaign).index(_WithDates).found.values(), key=lambda one: one.id)


def spans_of(record: Dated) -> list[Dates]:
    return [span for span in (record.dates, record.closed if isinstance(record, Lane) else None) if span]


def turning_points(campaign: Campaign) -> list[float]:
    """The hours at which something starts or ends, in order."""
    spans = (span for record in dated(campaign) for span in spans_of(record))
    return sorted({hour for span in spans for hour in (span.start, span.end) if hour is not None})


def phase(campaign: Campaign) -> int:
    """Changes with the clock only when something starts or ends."""
    return bisect_right([round(hour, 6) for hour in turning_points(campaign)], round(campaign.settings.clock, 6))


def exists(record: Dated, hour: float) -> bool:
    return not record.dates or record.dates.cover(hour)


def is_open(lane: Lane, hour: float) -> bool:
    return exists(lane, hour) and not (lane.closed and lane.closed.cover(hour))


class View(Campaign):
    """A campaign as it is at some hour. `travel.world` makes them."""

    whole: Campaign


def whole(campaign: Campaign) -> Campaign:
    """The campaign itself, with all its dated things, if this is only a view of it."""
    return campaign.whole if isinstance(campaign, View) else campaign


def is_on_players_map(record: Record, clock: float) -> bool:
    """A thing outside its dates is there for the players only if they know those dates."""
    return not isinstance(record, Dated) or exists(record, clock) or bool(_known_dates(record))


def disclosed(record: R, public: R, clock: float) -> R:
    """The players' version of a record, which has no dates, with those that they may know."""
    if not isinstance(record, Dated) or record.known != "charted" or not spans_of(record):
        return public
    if not isinstance(record, Lane):
        return replace(public, dates=_known_dates(record))
    closed = record.closed
    if closed and (closed.secret or not closed.announced):
        closed = Closure(reason=closed.reason) if closed.cover(clock) and not closed.secret else None
    return replace(public, dates=_known_dates(record), closed=closed)


def _known_dates(record: Dated) -> Dates | None:
    return record.dates if record.dates and record.dates.announced and record.known == "charted" else None
