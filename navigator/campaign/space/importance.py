"""Which systems matter most, and so are named first. It reads only the campaign that it is given."""

from collections import Counter

import numpy as np

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.fields import Point
from navigator.campaign.naming.search_text import plain
from navigator.campaign.parts.shapes import Floats, Ints
from navigator.campaign.records import LogEntry, Record, System
from navigator.campaign.space.indexes import LANE_KINDS, Galaxy, Interiors
from navigator.campaign.space.notable import notable_systems
from navigator.campaign.style.columns import Details, edition_of
from navigator.campaign.style.marks import standing
from navigator.campaign.style.traveller import profile_of

# What each thing adds to a system's worth. A landmark's is more than all the rest can come to.
LANDMARK, _ALL_ELSE = 127.0, 100.0
_VISITED, _NOTED, _DESCRIBED, _MAPPED, _CAPITAL, _WELL_DOCUMENTED, _MOST_FOR_LANES = 24, 20, 8, 14, 14, 12, 12
# For the greatest amount in a detail of such a name.
_TELLING = {"importance": 16, "ix": 12, "population": 10, "pop": 10, "canon": 7, "capital": 14, "major": 10}
_SIZED = 12
_MOST_READ = 20_000  # systems, past which their details are not read one by one


class _Marked:
    """What the GM has written of each system, and where ships have been. `edition` changes when either does."""

    def __init__(self, campaign: Campaign) -> None:
        self.edition = 0
        systems = notable_systems(campaign)
        self.worth = {one.id: _written(one) for one in systems if one.landmark or one.notes or one.description}
        self.visits = Counter(visit for entry in campaign.log.values() for visit in _visits(entry))

    def update(self, edit: Edit) -> None:
        for change in edit.changes:
            if isinstance(change.record, System) and _written(change.before) != _written(change.after):
                self.worth[change.record.id] = _written(change.after)
                self.edition += 1
            elif isinstance(change.record, LogEntry):
                visited = len(self.visits)
                self.visits.update(_visits(change.after))
                self.visits -= Counter(_visits(change.before))
                self.edition += bool(change.before) or len(self.visits) != visited


def _written(system: Record | None) -> float:
    if not isinstance(system, System):
        return 0
    return LANDMARK if system.landmark else _NOTED if system.notes else _DESCRIBED if system.description else 0


def _visits(entry: Record | None) -> list[str | Point]:
    """The system that a logged stage was flown in, or the two ends of one between the stars."""
    if not isinstance(entry, LogEntry) or not (track := entry.account.track):
        return []
    return [*track.points[:1], *track.points[-1:]] if track.view == "galaxy" else [track.system]


def systems_at(campaign: Campaign, points: list[Point]) -> Ints:
    """The slots of the systems that lie exactly on any of the points."""
    galaxy = campaign.index(Galaxy)
    if not points:
        return np.zeros(0, np.intp)
    xs = np.sort([x for x, _ in points])
    wanted = set(points)
    level = np.flatnonzero(xs.take(np.searchsorted(xs, galaxy.xy[:, 0]), mode="clip") == galaxy.xy[:, 0])
    return np.array([slot for slot in level if galaxy.alive[slot] and tuple(galaxy.xy[slot]) in wanted], np.intp)


def worths(campaign: Campaign) -> Floats:
    """How much each system matters, from 0 up to `LANDMARK`, indexed by its `Galaxy` slot."""
    size_by = campaign.settings.style.size_by

    def current() -> Floats:
        given = campaign.index(_Marked).edition, size_by, edition_of(campaign, size_by)
        return campaign.derived("worths", ("lanes", "places", "pins"), lambda: _worths(campaign), given)

    # A frame asks many times, and even finding that nothing has changed takes a while.
    return campaign.derived("worths of now", (), current, (campaign.revision, size_by))


def ranks(campaign: Campaign) -> tuple[Ints, Ints]:
    """Each slot's place in the queue for a name, and the slots in that order."""
    worth = worths(campaign)

    def rank() -> tuple[Ints, Ints]:
        count = len(worth)
        # Sixteen bits, which numpy sorts without comparing. Equals are shuffled, so that their names spread evenly.
        keys = (255 - (2 * worth).astype(np.intp) << 8 | shuffled(np.arange(count)) >> 8).astype(np.uint16)
        queue = np.argsort(keys, kind="stable")
        places = np.empty(count, np.intp)
        places[queue] = np.arange(count)
        return places, queue

    return campaign.derived("name ranks", (), rank, Same(worth))


class Same:
    """Equal only for the very same object, which it keeps alive. For a cache that depends on an array."""

    def __init__(self, held: object) -> None:
        self._held = held

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and self._held is other._held


def shuffled(slots: Ints) -> Ints:
    """A number below 65,536 for each slot, which looks random and never changes."""
    return (slots * 40_503) & 0xFFFF


def _worths(campaign: Campaign) -> Floats:
    galaxy = campaign.index(Galaxy)
    marked = campaign.index(_Marked)

    def slots(ids: list[str]) -> list[int]:
        return [galaxy.slot[id] for id in ids if id in galaxy.slot]

    weights = galaxy.lane_alive * (0.75 + 0.75 * (galaxy.lane_kind == LANE_KINDS["major"]))
    lanes = np.bincount(galaxy.ends.ravel(), weights.repeat(2), len(galaxy.ids))
    worth = np.minimum(lanes, _MOST_FOR_LANES) + _by_details(campaign)
    if len(inside := campaign.index(Interiors).inside) < 2_000:
        worth[slots(list(inside))] += _MAPPED
    visited = slots([visit for visit in marked.visits if isinstance(visit, str)])
    visited += systems_at(campaign, [visit for visit in marked.visits if not isinstance(visit, str)]).tolist()
    worth[visited] += _VISITED
    worth[slots([pin.location.system for pin in campaign.pins.values()])] += _NOTED
    written = galaxy.by_slot(marked.worth)
    total: Floats = np.where(written == LANDMARK, LANDMARK, np.minimum(worth + written, _ALL_ELSE))
    return total


def _by_details(campaign: Campaign) -> Floats:
    size_by = campaign.settings.style.size_by
    given = size_by, edition_of(campaign, size_by)
    return campaign.derived("worth by details", (), lambda: _read_details(campaign, size_by), given)


def _read_details(campaign: Campaign, size_by: str) -> Floats:
    galaxy = campaign.index(Galaxy)
    details = campaign.index(Details)
    worth = np.zeros(len(galaxy.ids))
    names = details.names
    weights = {name: _TELLING[plain(name)] for name in names if plain(name) in _TELLING}
    for name, weight in (weights | ({size_by: _SIZED} if size_by else {})).items():
        if (shares := standing(campaign, name)) is not None:
            worth += weight * shares
    if not names or len(campaign.systems) > _MOST_READ:
        return worth
    if details.has("UWP"):
        profiles = ((galaxy.slot[one.id], profile_of(one)) for one in campaign.systems.values())
        worth[[slot for slot, profile in profiles if profile and profile.capital]] += _CAPITAL
        return worth
    # A file says most about the worlds that matter most, and leaves the rest blank or at a stock value.
    said = np.zeros(len(worth))
    for column in map(details.column, names):
        for usual, count in Counter(column.values()).most_common(1):
            stock = usual if count > len(column) / 2 else ""
            said[[galaxy.slot[id] for id, value in column.items() if value != stock]] += 1
    above = (said - np.median(said)).clip(0)
    worth += _WELL_DOCUMENTED * above / max(above.max(initial=0), 4)
    return worth
