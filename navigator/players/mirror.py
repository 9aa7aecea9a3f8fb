"""A players' campaign that follows the GM's, at the cost of each edit."""

from collections import defaultdict, deque

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Change, Edit
from navigator.campaign.fleet import leader_of
from navigator.campaign.portraits import PORTRAYED
from navigator.campaign.records import LogEntry, Place, Record, Settings, Ship, System
from navigator.campaign.time.dated import dated, phase
from navigator.players.campaign import Censor
from navigator.players.chart_details import visited
from navigator.players.mentions import BEARING
from navigator.players.ships import may_change_unedited
from navigator.players.standing import PRIVATE, stands
from navigator.players.texts import Texts
from navigator.travel.ruleset import Rulebook

# An edit of only these fields moves no ship and changes no route.
_WORDS = frozenset({"notes", "description", "aliases", "portrait", "mentions"})


class Mirror:
    def __init__(self, rulebook: Rulebook, campaign: Campaign) -> None:
        self._rulebook = rulebook
        self._truth = campaign
        self._rule = campaign.settings.own_rule
        self._censor = Censor(rulebook, campaign)
        self.campaign = self._censor.campaign()
        self._reworded = self._censor.reworded()
        self._edition = campaign.index(Texts).edition
        self._phase = phase(campaign)
        self._visited = visited(campaign)
        self._until_found = [id for id, entry in campaign.log.items() if entry.until_found]
        # Who has ever referred to each id. A stale entry only costs a second look.
        self._referrers: dict[str, list[str]] = defaultdict(list)
        for record in campaign:
            self._note(None, record)

    def update(self, edit: Edit) -> Edit:
        """Call once the GM's campaign has had the edit. Applies what the players may see of it, and returns that."""
        for before, after in edit.changes:
            if after:
                self._note(before, after)
        reviewed = self._review(edit)
        if self._rule != (rule := self._truth.settings.own_rule):  # it says which of its fields are secret
            self._rule, self._censor = rule, Censor(self._rulebook, self._truth)
            reviewed = list(dict.fromkeys([*reviewed, *(one.id for one in self._truth if getattr(one, "rules", None))]))
        changes = {self.campaign.settings.id: Change(self.campaign.settings, self._censor.settings())}
        for id in reviewed:
            record = self._truth.get(id) if id in self._censor.shown else None
            changes[id] = Change(self.campaign.get(id), record and self._censor.told(record))
        told = self._apply(changes)
        written = {new.id for old, new in edit.changes if new and not old}
        if any(isinstance(new, LogEntry) and not old and new.id not in written for old, new in told.changes):
            self._order_log()
        return told

    def _apply(self, changes: dict[str, Change]) -> Edit:
        """Timetables are followed on the players' map as it is after the other changes, so they come second."""
        ships = {id: new for id, (_, new) in changes.items() if isinstance(new, Ship)}
        timetabled = {id for id in ships if leader_of(self._truth, self._truth.ships[id]).timetable}
        # Until then such a ship keeps the way that it had, so that an edit which changes nothing is no edit at all.
        for id in timetabled & self.campaign.ships.keys():
            changes[id] = Change(self.campaign.ships[id], replace(ships[id], foreseen=self.campaign.ships[id].foreseen))
        # The GM's name for the edit may be a secret too.
        told = Edit("Update", tuple(change for change in changes.values() if change.before != change.after))
        if told.changes:
            self.campaign.apply(told)
        ways = {id: ships[id] for id in timetabled} | {
            one.id: one for one in self._censor.timetabled(self.campaign, timetabled)
        }
        if (following := self.campaign.edit("Update", ways.values())).changes:
            self.campaign.apply(following)
            return told.then(following)
        return told

    def _note(self, before: Record | None, after: Record) -> None:
        if type(after) not in PRIVATE and not isinstance(after, Settings):
            named = self._censor.named_by(after)
            for id in set(named).difference(self._censor.named_by(before)) if before else named:
                self._referrers[id].append(after.id)

    def _review(self, edit: Edit) -> list[str]:
        """Decide again what stands, and return the ids of all that the edit may have changed for the players."""
        waiting: deque[str] = deque()
        for change in edit.changes:
            if not isinstance(change.record, Settings):
                waiting.append(change.record.id)
            if isinstance(change.record, Place):
                waiting.append(change.record.system)  # its star's mass is told with the first of its places
            if isinstance(change.before, System | Place) and change.before.known != getattr(change.after, "known", ""):
                waiting += self._referrers.get(change.before.id, ())
        waiting += self._until_found if "ships" in edit.tables else ()
        # A ship at a hidden place borrows its coordinates, and so moves with it.
        if moving := {field for field in edit.touched if "." in field and field.partition(".")[2] not in _WORDS}:
            everywhere = any(field.startswith(("systems.", "places.")) for field in moving)
            ships = self._truth.ships.items()
            waiting += (
                id for id, ship in ships if everywhere or may_change_unedited(ship) or self._is_at_a_secret(ship)
            )
        seen_before = self._visited
        self._visited = visited(self._truth)
        waiting += sorted(seen_before ^ self._visited)
        was = self._phase
        self._phase = phase(self._truth)
        waiting += [record.id for record in dated(self._truth)] if was != self._phase else []
        edition = self._edition
        self._edition = self._truth.index(Texts).edition
        if not edit.touched.isdisjoint(BEARING) or was != self._phase or edition is not self._edition:
            held_back, renamed = self._reworded
            self._reworded = self._censor.reworded()
            waiting += sorted((held_back | self._reworded[0]) - {self._truth.settings.id})
            waiting += sorted(id for id, _ in renamed.items() ^ self._reworded[1].items())
            waiting += (id for id, ship in self._truth.ships.items() if ship.last_seen)
        if not edit.tables.isdisjoint({"backdrops", *PORTRAYED}):
            waiting += self._truth.pictures
        reviewed: dict[str, None] = {}
        shown = self._censor.shown
        while waiting:
            if (id := waiting.popleft()) in reviewed:
                continue
            reviewed[id] = None
            held = self._truth.get(id)
            if (held is not None and stands(self._truth, held)) != (id in shown):
                shown.symmetric_difference_update([id])
                waiting += self._referrers.get(id, ())
        return list(reviewed)

    def _is_at_a_secret(self, ship: Ship) -> bool:
        """Whether it is at a place that the players lack, which may be a planet that moves with the clock."""
        anchor = ship.location.place or ship.location.around
        return bool(anchor) and anchor not in self.campaign.places

    def _order_log(self) -> None:
        """An entry that has only now been told belongs where it was written."""
        log = self.campaign.log
        ordered = {id: log[id] for id in self._truth.log if id in log}
        log.clear()
        log.update(ordered)
