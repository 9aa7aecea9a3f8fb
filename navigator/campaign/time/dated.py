"""The things that have dates, the map as it stands at an hour, and what the players may know of either."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable
from copy import copy
from typing import Any, Self, TypeVar, cast

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit, SharedIndex, X
from navigator.campaign.parts.dates import Closure, Dates
from navigator.campaign.records import Lane, Record, Region, Terrain
from navigator.campaign.space.indexes import Interiors
from navigator.campaign.space.notable import notable_lanes

T = TypeVar("T")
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


def as_of(campaign: Campaign, hour: float | None = None) -> Campaign:
    """For the rules to read: without the hazards and regions that are not there at that hour, by default now."""
    hour = campaign.settings.clock if hour is None else hour
    areas = (record for record in dated(campaign) if not isinstance(record, Lane))
    return without(campaign, frozenset(area.id for area in areas if not exists(area, hour)))


def without(campaign: Campaign, absent: frozenset[str]) -> Campaign:
    """A view that lacks those hazards and regions, and only those. It cannot be edited."""
    if not absent and not isinstance(campaign, _View):
        return campaign
    return _View(campaign, absent)


class View(Campaign):
    """A campaign as it is at some hour. `travel.world` makes them."""

    whole: Campaign


def whole(campaign: Campaign) -> Campaign:
    """The campaign itself, with all its dated things, if this is only a view of it."""
    return campaign.whole if isinstance(campaign, View) else campaign


class _View(View):
    """It shares the whole campaign's tables, indexes and caches wherever the absent things make no difference."""

    def __init__(self, campaign: Campaign, absent: frozenset[str]) -> None:
        base = whole(campaign)
        vars(self).update(vars(base))
        self.whole, self._absent = base, absent
        self.settings = campaign.settings
        kept: dict[frozenset[str], dict[str, dict[str, Any]]] = base.derived("areas present", _AREAS, dict)
        if absent not in kept:
            kept[absent] = {
                table: {id: one for id, one in base.tables[table].items() if id not in absent} for table in _AREAS
            }
        self.tables = base.tables | kept[absent]
        self.terrain = self.tables["terrain"]
        self.regions = self.tables["regions"]

    def index(self, kind: type[X]) -> X:
        index = self.whole.index(kind)
        if not isinstance(index, Interiors):
            return index
        return cast(X, self.derived("interiors present", ["places", "terrain"], lambda: self._interiors(index)))

    def _interiors(self, index: Interiors) -> Interiors:
        index = index.copy()
        for system in {self.whole.terrain[id].system for id in self._absent if id in self.whole.terrain}:
            index.inside[system] = {id: one for id, one in index.inside[system].items() if id not in self._absent}
        return index

    def derived(self, name: Hashable, tables: Iterable[str], build: Callable[[], T], given: object = None) -> T:
        tables = tuple(tables)
        if any(table.startswith(_AREAS) for table in tables):
            name = (name, self._absent)
        return super().derived(name, tables, build, given)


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
