"""A campaign: tables of frozen records, changed only by applying edits."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from navigator.campaign import records as r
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
)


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


class Index(Protocol):
    """Derived data that keeps itself current."""

    def __init__(self, campaign: "Campaign") -> None: ...

    def update(self, edit: Edit) -> None: ...


X = TypeVar("X", bound=Index)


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
        self.revision = 0
        self._revisions = dict.fromkeys([*self.tables, "settings"], 0)
        self._indexes: dict[type, Index] = {}
        self._derived: dict[Hashable, tuple[object, Any]] = {}
        for record in records:
            self.tables[record.table][record.id] = record

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Campaign) and (self.settings, self.tables) == (other.settings, other.tables)

    def __iter__(self) -> Iterator[Record]:
        """Every record but the settings."""
        for table in self.tables.values():
            yield from table.values()

    def copy(self) -> "Campaign":
        """A snapshot that later edits leave alone. The records are shared."""
        twin = Campaign(self.settings)
        for name, table in self.tables.items():
            twin.tables[name].update(table)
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
        return active or min(self.ships.values(), key=lambda ship: (not ship.crewed, ship.id), default=None)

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
        for change in edit.changes:
            record = change.record
            if isinstance(record, r.Settings):
                self.settings = record
            elif change.after:
                self.tables[record.table][record.id] = record
            else:
                del self.tables[record.table][record.id]
        self.revision += 1
        for table in edit.tables:
            self._revisions[table] += 1
        for index in list(self._indexes.values()):
            index.update(edit)

    def index(self, kind: type[X]) -> X:
        """The campaign's one index of this kind, built on first use."""
        while kind not in self._indexes:
            revision, built = self.revision, kind(self)
            if revision == self.revision:  # a worker thread may have been overtaken by an edit
                self._indexes.setdefault(kind, built)
        return cast(X, self._indexes[kind])

    def derived(self, name: Hashable, tables: Iterable[str], build: Callable[[], T], given: object = None) -> T:
        """`build()`, kept until one of `tables` changes or it is asked for with another `given`.

        It must not hold the campaign: the window hides that from the garbage collector, so a cycle is never freed.
        """
        stamp = ([self._revisions[table] for table in tables], given)
        kept = self._derived.get(name)
        if kept is None or kept[0] != stamp:
            kept = self._derived[name] = (stamp, build())
        return cast(T, kept[1])

    def _held(self, record: Record) -> Record | None:
        return self.settings if isinstance(record, r.Settings) else self.tables[record.table].get(record.id)
