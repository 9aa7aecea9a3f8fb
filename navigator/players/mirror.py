"""A players' campaign that follows the GM's, at the cost of each edit."""

from collections import defaultdict, deque

from navigator.campaign.campaign import Campaign, Change, Edit
from navigator.campaign.naming.secret_names import telltale_points
from navigator.campaign.portraits import PORTRAYED
from navigator.campaign.records import LogEntry, Place, Record, Settings, System
from navigator.campaign.time.dated import dated, phase
from navigator.players.campaign import PRIVATE, Censor, stands
from navigator.players.ships import may_change_unedited
from navigator.travel.ruleset import Rulebook


class Mirror:
    def __init__(self, rulebook: Rulebook, campaign: Campaign) -> None:
        self._rulebook, self._truth, self._rule = rulebook, campaign, campaign.settings.own_rule
        self._censor = Censor(rulebook, campaign)
        self.campaign = self._censor.campaign()
        self._telltale, self._phase = telltale_points(campaign), phase(campaign)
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
        changes = [Change(self.campaign.settings, self._censor.settings())]
        for id in reviewed:
            record = self._truth.get(id) if id in self._censor.shown else None
            changes.append(Change(self.campaign.get(id), record and self._censor.told(record)))
        # The GM's name for the edit may be a secret too.
        told = Edit("Update", tuple(change for change in changes if change.before != change.after))
        if told.changes:
            self.campaign.apply(told)
        if any(isinstance(old, LogEntry) and not old.told and old.id in self.campaign.log for old, _ in edit.changes):
            self._order_log()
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
            if isinstance(change.before, System | Place) and change.before.known != getattr(change.after, "known", ""):
                waiting += self._referrers.get(change.before.id, ())
        # A ship at a hidden place borrows its coordinates, and so moves with it.
        waiting += self._truth.ships if edit.tables & {"systems", "places"} else ()
        waiting += (id for id, ship in self._truth.ships.items() if may_change_unedited(ship))
        was, self._phase = self._phase, phase(self._truth)
        waiting += [record.id for record in dated(self._truth)] if was != self._phase else []
        telltale, self._telltale = self._telltale, telltale_points(self._truth)
        waiting += sorted(telltale ^ self._telltale)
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

    def _order_log(self) -> None:
        """An entry that has only now been told belongs where it was written."""
        log = self.campaign.log
        ordered = {id: log[id] for id in self._truth.log if id in log}
        log.clear()
        log.update(ordered)
