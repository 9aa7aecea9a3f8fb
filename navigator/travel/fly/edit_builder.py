"""Changes gathered into one edit, each seeing those before it."""

from typing import Any, TypeVar, cast

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.records import Lane, LaneKind, Record, Ship, new_id
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.trips import Event
from navigator.travel.fly.harm import affected, suffered
from navigator.travel.fly.logbook import is_theirs
from navigator.travel.ruleset import Rulebook
from navigator.travel.world import world_at

R = TypeVar("R", bound=Record)


class EditBuilder:
    def __init__(self, rulebook: Rulebook, campaign: Campaign) -> None:
        self.rulebook = rulebook
        self.campaign = campaign
        self._put: dict[str, Record] = {}
        self.ships = dict(campaign.ships)  # each as it now is
        self.moved: set[str] = set()  # the ships that have changed since the clock last asked
        self.attached = {ship.id: None for ship in self.ships.values() if ship.leader or ship.aboard}  # in order
        self._present: Campaign | None = None

    @property
    def clock(self) -> float:
        return self.latest(self.campaign.settings).clock

    @property
    def present(self) -> Campaign:
        """The same map with the builder's clock and ships, for the rules to read."""
        if self._present is None or self._present.settings.clock != self.clock:
            self._present = world_at(self.campaign, self.clock, ships=self.ships)
        return self._present

    def get(self, id: str) -> Record | None:
        return self._put.get(id) or self.campaign.get(id)

    def latest(self, record: R) -> R:
        return cast(R, self._put.get(record.id, record))

    def put(self, record: R, **changes: Any) -> R:
        """Add the record, or change these fields of its latest state."""
        self._put[record.id] = record = replace(self.latest(record), **changes) if changes else record
        if isinstance(record, Ship) and record.id in self.ships:
            self.ships[record.id] = record
            self.moved.add(record.id)
            if record.leader or record.aboard:
                self.attached[record.id] = None
        return record

    def edit(self, name: str) -> Edit:
        return self.campaign.edit(name, self._put.values())

    def suffer(self, ship: str, event: Event) -> None:
        """Apply what an event does. Its targets may have been deleted since it was rolled."""
        finder = self.put(suffered(self.rulebook, self.present, self.ships[ship], event))
        self.change_map(finder, event)

    def change_map(self, finder: Ship, event: Event) -> None:
        """Apply what an event does to everything but the ship that it befalls."""
        by_the_crew = is_theirs(self.campaign, finder)
        for effect in event.effects:
            target = self.get(effect.target) if effect.target not in ("", finder.id) else None
            if isinstance(target, Lane) and effect.field == "kind" and target.known != "hidden" and not by_the_crew:
                self._open_lane(target.a, target.b, effect.to, by_the_crew=False)
            elif target:
                self.put(affected(self.rulebook, self.campaign, target, effect))
        if event.opens and all(end in self.campaign.systems for end in event.opens[:2]):
            self._open_lane(*event.opens, by_the_crew=by_the_crew)

    def _open_lane(self, a: str, b: str, kind: str, *, by_the_crew: bool) -> None:
        """What another ship finds is the GM's secret, so it never changes a lane on the players' map."""
        lanes = (self.campaign.lanes[id] for id in self.campaign.index(Galaxy).lanes_at(a))
        # A major lane or a wormhole that the ship chose not to use stays what it is.
        minor = (lane for lane in lanes if {lane.a, lane.b} == {a, b} and lane.kind == "minor")
        new = Lane(id=new_id(), a=a, b=b, known="charted" if by_the_crew else "hidden")
        self.put(
            next((lane for lane in minor if by_the_crew or lane.known == "hidden"), new), kind=cast(LaneKind, kind)
        )
