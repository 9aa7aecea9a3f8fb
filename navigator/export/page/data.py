"""All that the page is given of a campaign, and what an edit changes of that."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from navigator.campaign import records as r
from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.editing.references import references
from navigator.campaign.space.indexes import Galaxy, places_in
from navigator.campaign.space.notable import notable_lanes
from navigator.campaign.space.worlds import main_world
from navigator.campaign.time.calendar import date_of
from navigator.campaign.units import KM_AN_AU
from navigator.export.page.keys import key_of
from navigator.export.page.looks import Looks
from navigator.export.page.things import TABLES, IsNew, Things, markup
from navigator.export.page.values import Data
from navigator.progress import Progress, unwatched
from navigator.render.draw.theme import Theme
from navigator.travel.ruleset import Rulebook

_SELF_CONTAINED = {"description", "notes", "portrait", "shared", "details"}
_NAMING = ("name", "aliases", "known")


class PageData:
    """Follows one campaign. `head` is what the page says of it as a whole, and `tables` has its records by key."""

    def __init__(
        self, rulebook: Rulebook, campaign: Campaign, theme: Theme, is_new: IsNew, progress: Progress = unwatched
    ) -> None:
        self._rulebook = rulebook
        self._campaign = campaign
        self._theme = theme
        self._is_new = is_new
        self._readers = defaultdict[str, set[str]](set)
        self._ticks = 0  # of the clock
        self._placed_at: dict[str, int] = {}  # the tick at which each system's places were last written
        self._linking: set[str] = set()  # the ids of the records whose descriptions have links
        self.tables: dict[str, dict[str, Data]] = {table: {} for table in (*TABLES, "pictures", "motifs", "symbols")}
        looks = Looks(campaign, theme, self.tables["symbols"])
        self.fixed = looks.fixed()
        self.head: Data = {}
        self._styling = looks.styling()
        self._write(looks, self._everything(), progress)

    def whole(self) -> Data:
        """As the change that fills an empty page."""
        return {"head": self.head, "put": {name: list(table.values()) for name, table in self.tables.items()}}

    def update(self, edit: Edit, watched: Iterable[str], *, everything: bool = False) -> Data:
        """Call it once the campaign has had the edit. Returns what the page must change, or nothing.

        Under `head` and `put` are only the fields that differ, with None for one that has gone. The clock moves every
        planet of a galaxy, so those of a system are written again only once its id is among the `watched`.
        """
        symbols = self.tables["symbols"]
        symbols_before = len(symbols)
        looks = Looks(self._campaign, self._theme, symbols)
        restyled = self._restyled(looks)
        everything |= any(field.startswith("settings.") and field != "settings.clock" for field in edit.touched)
        self._ticks += "settings.clock" in edit.touched
        ids = [*restyled, *self._affected(edit), *self._moved(watched)]
        stale = self._everything() if everything else self._held(ids)
        change = self._write(looks, stale, unwatched)
        for before, after in edit.changes:
            if before and not after and self.tables.get(before.table, {}).pop(key_of(before.id), None):
                change.setdefault("drop", {}).setdefault(before.table, []).append(key_of(before.id))
        if len(symbols) > symbols_before:
            change.setdefault("put", {})["symbols"] = list(symbols.values())[symbols_before:]
        return change

    def _everything(self) -> list[r.Record]:
        return [record for table in (*TABLES, "pictures") for record in self._campaign.tables[table].values()]

    def _held(self, ids: Iterable[str]) -> list[r.Record]:
        records = map(self._campaign.get, sorted(set(ids)))
        return [record for record in records if record and record.table in self.tables]

    def _restyled(self, looks: Looks) -> list[str]:
        """The ids of the systems whose colour, size or importance has changed."""
        old_colours, old = self._styling
        colours, new = self._styling = looks.styling()
        if colours != old_colours or len(new) < len(old):
            return list(self._campaign.systems)
        ids = self._campaign.index(Galaxy).ids
        return [ids[slot] for slot in np.flatnonzero((old != new[: len(old)]).any(axis=1)).tolist()]

    def _affected(self, edit: Edit) -> Iterator[str]:
        """The ids of all whose data the edit may have changed."""
        campaign = self._campaign
        yield from (change.record.id for change in edit.changes)
        fields = far_reaching(edit)
        tables = {field.partition(".")[0] for field in fields}
        yield from campaign.missions if tables else ()
        if tables - {"ships", "log"}:
            yield from campaign.ships
            yield from campaign.pins
        elif tables:  # a wingman's data depends on its leader, and where a ship is bound on the log
            yield from (ship.id for ship in campaign.ships.values() if ship.leader or ship.status == "under-way")
        if any(f"{table}.{field}" in fields for table in tables for field in _NAMING):
            yield from self._linking
            yield from campaign.log  # its entries are worded from the names that things have now
        if "log" in edit.tables:
            yield from self._visited(edit)
        if "log.id" in fields:
            yield from self._misplaced_entries()
        if "settings.clock" in fields:
            yield from (lane.id for lane in notable_lanes(campaign) if lane.closed)
        if tables & {"factions", "regions"} or "ships.faction" in fields:
            # A ruleset's badge may depend on whose space a system is in, and so may a caption.
            captioned = bool(campaign.settings.style.captions)
            yield from (system.id for system in campaign.systems.values() if captioned or system.rules)
        if not fields.isdisjoint({"systems.x", "systems.y"}):
            moved = {change.record.id for change in edit.changes}
            yield from (lane.id for lane in campaign.lanes.values() if lane.a in moved or lane.b in moved)
        for record in (change.record for change in edit.changes):
            yield from self._readers.get(record.id, ())
            if isinstance(record, r.System | r.Place) and record.table in tables:
                system = record.id if isinstance(record, r.System) else record.system
                yield system
                yield from (place.id for place in places_in(campaign, system))

    def _visited(self, edit: Edit) -> Iterator[str]:
        """The systems that the changed entries mention, and their places, since each says when it was visited."""
        entries = (one for change in edit.changes for one in change if isinstance(one, r.LogEntry))
        for system in {id for entry in entries for table, id in references(entry) if table == "systems"}:
            yield system
            yield from (place.id for place in places_in(self._campaign, system))

    def _misplaced_entries(self) -> Iterator[str]:
        written = self.tables["log"]
        return (id for turn, id in enumerate(self._campaign.log) if written.get(key_of(id), {}).get("turn") != turn)

    def _moved(self, watched: Iterable[str]) -> Iterator[str]:
        for system in watched if self._campaign.settings.planets_move else ():
            if self._placed_at.get(system, 0) != self._ticks:
                self._placed_at[system] = self._ticks
                yield from (place.id for place in places_in(self._campaign, system))

    def _write(self, looks: Looks, records: list[r.Record], progress: Progress) -> Data:
        things = Things(self._rulebook, self._campaign, looks, self._is_new, self._readers)
        put = defaultdict[str, list[Data]](list)
        turns: dict[str, int] = {}

        def keep(table: str, data: Data) -> None:
            before = self.tables[table].get(data["key"])
            self.tables[table][data["key"]] = data
            if data != before:
                put[table].append({"key": data["key"]} | difference(before, data) if before else data)

        for done, record in enumerate(records):
            if not done % 5000:
                progress(done / len(records), "Writing the map")
            if isinstance(record, r.Picture):
                keep("pictures", {"key": key_of(record.id)})
                continue
            data = things.data(record)
            if isinstance(record, r.LogEntry):
                turns = turns or {id: turn for turn, id in enumerate(self._campaign.log)}
                data["turn"] = turns[record.id]
            elif isinstance(record, r.Thing) and ("[[" in record.description or self._shows_a_world(record)):
                self._linking.add(record.id)
            if isinstance(record, r.Terrain | r.Region) and record.kind not in ("territory", *self.tables["motifs"]):
                keep("motifs", looks.motif(record.kind))
            keep(record.table, data)
        head = self._head(looks, things)
        change = {"head": difference(self.head, head), "put": dict(put)}
        self.head = head
        return {part: value for part, value in change.items() if value}

    def _shows_a_world(self, thing: r.Thing) -> bool:
        """A system's details may borrow its main world's description, with the links in that."""
        world = main_world(self._campaign, thing.id) if isinstance(thing, r.System) else None
        return bool(world and "[[" in world.description)

    def _head(self, looks: Looks, things: Things) -> Data:
        campaign = self._campaign
        settings = campaign.settings
        grid = {"kind": settings.grid, "size": settings.grid_size, "origin": settings.grid_origin}
        square_km = things.rule_facts.option(self._rulebook.local(campaign), "square_km")
        return {
            "key": key_of(settings.id),
            "name": settings.name,
            "html": markup(campaign, settings.description),
            "notes": settings.notes,
            "gm": settings.audience == "gm",
            "date": date_of(settings, settings.clock),
            "grid": grid | {"off": "grid" in settings.style.layers_off},
            "kilometres": {"squares": square_km, "AU": KM_AN_AU},
            "colourKey": looks.colour_key(),
        }


def far_reaching(edit: Edit) -> set[str]:
    """The fields that it touches, as `table.field`, apart from those that are only shown in a thing's own details."""
    return {field for field in edit.touched if "." in field and field.partition(".")[2] not in _SELF_CONTAINED}


def difference(old: Data, new: Data) -> Data:
    """The fields that differ, with None for each that has gone."""
    changed = {field: value for field, value in new.items() if field not in old or old[field] != value}
    return changed | dict.fromkeys(field for field in old if field not in new)
