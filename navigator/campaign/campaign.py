"""A campaign: tables of frozen records, changed only by applying edits."""

import threading
import weakref
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypeVar, cast

from navigator.campaign import records as r
from navigator.campaign.mission_records import Mission
from navigator.campaign.note_records import NoteFolder
from navigator.campaign.own_records import RollTable
from navigator.campaign.records import Record

T = TypeVar("T")

RECORD_TYPES: tuple[type[Record], ...] = (
    r.System,
    r.Lane,
    r.Place,
    r.Terrain,
    r.Region,
    r.Faction,
    r.Ship,
    r.Craft,
    r.Encounter,
    r.Journey,
    r.LogEntry,
    r.Picture,
    r.Backdrop,
    r.Pin,
    r.Handout,
    RollTable,
    Mission,
    NoteFolder,
)
TYPE_OF_TABLE = {kind.table: kind for kind in RECORD_TYPES}


class Change(NamedTuple):
    before: Record | None
    after: Record | None

    @property
    def record(self) -> Record:
        record = self.after or self.before
        assert record
        return record


@dataclass(frozen=True)
class Edit:
    """A named set of records before and after. It costs what changed, whatever the size of the galaxy."""

    name: str
    changes: tuple[Change, ...]

    def reversed(self) -> "Edit":
        return Edit(self.name, tuple(Change(after, before) for before, after in reversed(self.changes)))

    def then(self, later: "Edit") -> "Edit":
        """Both as one, under this one's name."""
        merged = {change.record.id: change for change in self.changes}
        for before, after in later.changes:
            key = Change(before, after).record.id
            merged[key] = Change(merged[key].before if key in merged else before, after)
        return Edit(self.name, tuple(change for change in merged.values() if change.before != change.after))

    @property
    def tables(self) -> frozenset[str]:
        return frozenset(change.record.table for change in self.changes)

    @cached_property
    def touched(self) -> frozenset[str]:
        """Each table, and each `table.field` that differs. A record that comes or goes touches all its fields."""
        fields: dict[type[Record], set[str]] = {}
        for before, after in self.changes:
            kind = type(after or before)
            assert issubclass(kind, Record)
            found = fields.setdefault(kind, set())
            names = kind.__struct_fields__
            if len(found) == len(names):
                continue
            if before and after:
                found.update(name for name in names if getattr(before, name) != getattr(after, name))
            else:
                found.update(names)
        return self.tables | {f"{kind.table}.{name}" for kind, names in fields.items() for name in names}


@cache
def reading(table: str, *fields: str) -> tuple[str, ...]:
    """For `Campaign.derived`: these fields of a table, and which records it holds."""
    kind = TYPE_OF_TABLE.get(table, r.Settings)
    assert set(fields) <= set(kind.__struct_fields__), fields
    return tuple(f"{table}.{field}" for field in ("id", *fields))


POSITIONS = reading("systems", "x", "y")
LANE_ENDS = reading("lanes", "a", "b", "one_way")


class Index(Protocol):
    """Derived data that keeps itself current."""

    def __init__(self, campaign: "Campaign") -> None: ...

    def update(self, edit: Edit) -> None: ...


class SharedIndex(ABC):
    """An index that a campaign shares with its snapshots, until an edit touches what it `reads`."""

    reads: ClassVar[frozenset[str]]

    @abstractmethod
    def update(self, edit: Edit) -> None: ...

    @abstractmethod
    def copy(self) -> Self: ...


X = TypeVar("X", bound=Index)


class _Kept(NamedTuple):
    revisions: list[int]
    given: object
    value: Any
    revision: int  # of the campaign that it was built from


class Campaign:
    def __init__(self, settings: r.Settings | None = None, records: Iterable[Record] = ()) -> None:
        self.settings = settings or r.Settings(id=r.new_id())
        self.tables: dict[str, dict[str, Any]] = {kind.table: {} for kind in RECORD_TYPES}
        self.systems: dict[str, r.System] = self.tables["systems"]
        self.lanes: dict[str, r.Lane] = self.tables["lanes"]
        self.places: dict[str, r.Place] = self.tables["places"]
        self.terrain: dict[str, r.Terrain] = self.tables["terrain"]
        self.regions: dict[str, r.Region] = self.tables["regions"]
        self.factions: dict[str, r.Faction] = self.tables["factions"]
        self.ships: dict[str, r.Ship] = self.tables["ships"]
        self.roster: dict[str, r.Craft] = self.tables["roster"]
        self.encounters: dict[str, r.Encounter] = self.tables["encounters"]
        self.journeys: dict[str, r.Journey] = self.tables["journeys"]
        self.log: dict[str, r.LogEntry] = self.tables["log"]  # in the order written
        self.pictures: dict[str, r.Picture] = self.tables["pictures"]
        self.backdrops: dict[str, r.Backdrop] = self.tables["backdrops"]
        self.pins: dict[str, r.Pin] = self.tables["pins"]
        self.handouts: dict[str, r.Handout] = self.tables["handouts"]
        self.missions: dict[str, Mission] = self.tables["missions"]
        self.roll_tables: dict[str, RollTable] = self.tables["roll_tables"]
        self.note_folders: dict[str, NoteFolder] = self.tables["note_folders"]
        self.revision = 0
        self._revisions: Counter[str] = Counter()
        self._indexes: dict[type, Index | SharedIndex] = {}
        self._derived: dict[Hashable, _Kept] = {}
        self._editing = threading.Lock()
        self._snapshots: list[weakref.ref[Campaign]] = []
        for record in records:
            self.tables[record.table][record.id] = record

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Campaign) and (self.settings, self.tables) == (other.settings, other.tables)

    def __iter__(self) -> Iterator[Record]:
        """Every record but the settings."""
        for table in self.tables.values():
            yield from table.values()

    def set_table(self, name: str, table: dict[str, Any]) -> None:
        """Call this only before the campaign is used, or with a table that holds the same records."""
        self.tables[name] = table
        setattr(self, name, table)

    def copy(self) -> "Campaign":
        """One that can be edited apart from this. The records are shared."""
        twin = Campaign(self.settings)
        for name, table in self.tables.items():
            twin.set_table(name, table.copy())
        return twin

    def snapshot(self) -> "Campaign":
        """The campaign as it is now, for a worker to read. It costs nothing until an edit overtakes it."""
        self._snapshots = [held for held in self._snapshots if held() is not None]
        last = self._snapshots[-1]() if self._snapshots else None
        if last is not None and last.revision == self.revision and last._derived is self._derived:
            return last
        twin = self.records_now()
        twin._indexes = {kind: index for kind, index in self._indexes.copy().items() if isinstance(index, SharedIndex)}
        twin._derived = self._derived
        return twin

    def records_now(self) -> "Campaign":
        """A snapshot that shares nothing derived, so that an edit need copy only its own table."""
        twin = Campaign.__new__(Campaign)
        vars(twin).update(vars(self))
        twin.tables, twin._revisions = dict(self.tables), self._revisions.copy()
        twin._indexes = {}
        twin._derived = {}
        twin._snapshots = []
        self._snapshots.append(weakref.ref(twin))
        return twin

    def get(self, id: str) -> Record | None:
        """Ids are unique across all tables."""
        if id == self.settings.id:
            return self.settings
        return next((table[id] for table in self.tables.values() if id in table), None)

    def holds(self, id: str) -> bool:
        return self.get(id) is not None

    @property
    def ship(self) -> r.Ship | None:
        """The active ship; failing that the players', or any."""
        active = self.ships.get(self.settings.active_ship)
        ships = self.ships.values()
        return active or min(ships, key=lambda one: (not one.crewed, one.aboard, one.leader, one.id), default=None)

    def hostile(self, first: str, second: str) -> bool:
        """Whether either of two factions is hostile to the other."""
        pairs = ((first, second), (second, first))
        return any(a in self.factions and b in self.factions[a].hostile_to for a, b in pairs)

    def edit(self, name: str, put: Iterable[Record] = (), drop: Iterable[Record] = ()) -> Edit:
        """The edit that would add or replace `put` and remove `drop`. To delete safely, see `removal`."""
        changes = {record.id: Change(self._held(record), record) for record in put}
        changes |= {record.id: Change(self._held(record), None) for record in drop}
        return Edit(name, tuple(change for change in changes.values() if change.before != change.after))

    def apply(self, edit: Edit) -> None:
        self._leave_snapshots(edit)
        for change in edit.changes:
            record = change.record
            if isinstance(record, r.Settings):
                self.settings = record
            elif change.after:
                self.tables[record.table][record.id] = record
            else:
                del self.tables[record.table][record.id]
        with self._editing:
            self.revision += 1
        self._revisions.update(edit.touched)
        for index in list(self._indexes.values()):
            if not isinstance(index, SharedIndex) or not index.reads.isdisjoint(edit.touched):
                index.update(edit)

    def index(self, kind: type[X]) -> X:
        """The campaign's one index of this kind, built on first use."""
        if kind not in self._indexes:
            self._indexes[kind] = kind(self)
        return cast(X, self._indexes[kind])

    def adopt(self, kind: type[X], index: X, revision: int) -> None:
        """Take an index that a worker built on the snapshot of that revision, unless an edit has overtaken it."""
        with self._editing:
            if revision == self.revision:
                self._indexes.setdefault(kind, index)

    def derived(self, name: Hashable, tables: Iterable[str], build: Callable[[], T], given: object = None) -> T:
        """`build()`, kept until what it reads changes or it is asked for with another `given`.

        `tables` names whole tables, or single fields through `reading`. Snapshots share what is kept. It must not
        hold the campaign: the window hides that from the garbage collector, so a cycle is never freed.
        """
        revisions = [self._revisions[table] for table in tables]
        kept = self._derived.get(name)
        if kept is None or (kept.revisions, kept.given) != (revisions, given):
            del kept
            kept = _Kept(revisions, given, build(), self.revision)
            # A worker on an old snapshot must not push out what is current.
            if self._derived.get(name, kept).revision <= self.revision:
                self._derived[name] = kept
        return cast(T, kept.value)

    def let_go(self, name: Hashable) -> None:
        """Forgets a large cache that is being rebuilt, and those made from it, so that its memory can be reused."""
        if (stale := self._derived.get(name)) is None or stale.revision > self.revision:
            return
        for key, kept in list(self._derived.items()):
            given = kept.given if isinstance(kept.given, tuple) else (kept.given,)
            if kept is stale or any(part is stale.value for part in given):
                self._derived.pop(key, None)

    def _leave_snapshots(self, edit: Edit) -> None:
        """Take a copy of whatever the edit would change under a snapshot."""
        for snapshot in [one for held in self._snapshots if (one := held()) is not None]:
            for name in edit.tables & self.tables.keys():
                if snapshot.tables[name] is self.tables[name]:
                    self.set_table(name, self.tables[name].copy())
            for kind, index in list(self._indexes.items()):
                shared = snapshot._indexes.get(kind) is index
                if shared and isinstance(index, SharedIndex) and not index.reads.isdisjoint(edit.touched):
                    self._indexes[kind] = index.copy()

    def _held(self, record: Record) -> Record | None:
        return self.settings if isinstance(record, r.Settings) else self.tables[record.table].get(record.id)
