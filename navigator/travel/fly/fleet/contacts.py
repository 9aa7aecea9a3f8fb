"""When the players' ships come within sensor range of others, lose them, or meet them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import FAR
from navigator.campaign.fleet import carried, hull_of, is_friend, leader_of, wing_name, wing_of
from navigator.campaign.parts.fleet_state import Fix
from navigator.campaign.records import ContactKind, Encounter, Ship, new_id
from navigator.travel.fly.edit_builder import EditBuilder
from navigator.travel.fly.fleet.paths import TOGETHER, Gap, Scale, gaps
from navigator.travel.fly.sightings import sighted

_SLACK = 1e-5  # hours: a contact that the clock has just halted at is not made again


class ContactChange(NamedTuple):
    hour: float
    kind: ContactKind | Literal["loses"]
    ours: str
    theirs: str


class Lookout:
    """Works out each pair's changes once, and again only when one of them sets out on another stage."""

    def __init__(
        self, builder: EditBuilder, crews: Sequence[str], path_of: Callable[[Ship], list[Fix]], until: float
    ) -> None:
        """It looks ahead as far as `until`, where planets carry ships about for ever."""
        self._builder = builder
        self._crews = crews
        self._path_of = path_of
        self._until = until
        self._basis: object = None
        self._states: dict[str, object] = {}
        self._coming: dict[str, list[ContactChange]] = {}  # only for the ships that have any

    def coming(self, moved: Iterable[str]) -> list[ContactChange]:
        """`moved` holds the ids of the ships that may have changed since it was last asked."""
        present = self._builder.present
        ours = self._watchers(present)
        own = {ship.id for ship in ours}
        if (basis := [_state(ship) for ship in ours]) != self._basis:
            self._basis = basis
            self._states.clear()
            self._coming.clear()
            moved = present.ships
        for id in sorted(moved) if ours else ():
            other = present.ships[id]
            state = None if other.crewed or other.aboard or other.leader or id in own else _state(other)
            if state != self._states.get(id):
                self._states[id] = state
                self._coming.pop(id, None)
                if state and (changes := list(self._changes(present, ours, other))):
                    self._coming[id] = changes
        return [change for changes in self._coming.values() for change in changes]

    def happen(self, change: ContactChange) -> bool:
        """Whether the clock halts for it."""
        builder = self._builder
        present = self._builder.present
        ours = builder.ships[change.ours]
        other = builder.ships[change.theirs]
        if change in (left := self._coming.get(other.id, [])):
            left.remove(change)
        if change.kind != "is-seen":
            wing = wing_of(present, other)
            for ship in (*wing, *(aboard for one in wing if one.berths for aboard in carried(present, one))):
                lost = change.kind == "loses" and ship.known != "hidden" and not ship.crewed
                builder.put(ship, last_seen=sighted(ship, builder.clock) if lost else None)
        if change.kind == "loses":
            return False
        waiting = (one for one in present.encounters.values() if one.other == other.id and one.state == "met")
        card = next(waiting, None) or Encounter(id=new_id(), state="met", random=True, other=other.id)
        builder.put(replace(card, hour=builder.clock, system=ours.location.system, ship=ours.id, contact=change.kind))
        return True

    def _watchers(self, present: Campaign) -> list[Ship]:
        """A wing watches as one, and a ship in a hangar through its carrier."""
        ships = {(hull := hull_of(present, present.ships[id])).id: hull for id in self._crews}
        return [ship for ship in ships.values() if ship.leader not in ships and ship.status != "destroyed"]

    def _changes(self, present: Campaign, watchers: list[Ship], other: Ship) -> Iterator[ContactChange]:
        theirs = self._path_of(other)
        friend = is_friend(present, other)
        seen = []
        for ship in watchers:
            ours = self._path_of(ship)
            # A jump that takes no time has yet to bring its ship here.
            since = present.settings.clock - (10 * _SLACK if ours[0].jumped or theirs[0].jumped else 0)
            if leader_of(present, ship).id == other.id or not (
                apart := list(gaps(present, ours, theirs, since, self._until))
            ):
                continue
            met = list(_meetings(apart, since))
            yield from (ContactChange(hour, "meets", ship.id, other.id) for hour in met)
            if not friend:
                own = _in_range(apart, wing_of(present, ship))
                seen += [(start, end, ship.id, since, met) for start, end in own]
                for start, _ in _in_range(apart, wing_of(present, other)):
                    if start > since + _SLACK and not any(
                        a - _SLACK <= start <= b for a, b in (*own, *zip(met, met, strict=True))
                    ):
                        yield ContactChange(start, "is-seen", ship.id, other.id)
        for index, (start, end, id, since, met) in enumerate(seen):
            rest = [(at, *one[:2]) for at, one in enumerate(seen) if at != index]
            held = any((a, at) < (start, index) and start <= b + _SLACK for at, a, b in rest)
            if start > since + _SLACK and not held and not any(abs(hour - start) <= _SLACK for hour in met):
                yield ContactChange(start, "sees", id, other.id)
            if end < FAR and not any(a <= end + _SLACK and (b, at) > (end, index) for at, a, b in rest):
                yield ContactChange(end, "loses", id, other.id)


def card_text(campaign: Campaign, contact: Encounter) -> str:
    """It names both ships, for the GM."""
    ours = campaign.ships.get(contact.ship)
    other = campaign.ships[contact.other]
    names = wing_name(campaign, ours) if ours else "A ship", wing_name(campaign, other)
    if contact.contact == "is-seen":
        return f"{names[1]} detects {names[0]}"
    return f"{names[0]} {'meets' if contact.contact == 'meets' else 'detects'} {names[1]}"


def _state(ship: Ship) -> object:
    flight = ship.trip and ship.trip.flight
    return ship.id, flight.entry if flight else ship.location


def _reach(ships: Sequence[Ship], scale: Scale) -> float:
    return max((float(getattr(ship.sensors, scale)) for ship in ships if ship.sensors), default=0.0)


def _in_range(apart: Sequence[Gap], ships: Sequence[Ship]) -> list[tuple[float, float]]:
    """The spans of hours in which those ships' sensors reach across."""
    spans: list[tuple[float, float]] = []
    for gap in apart:
        reach = _reach(ships, gap.scale)
        # Where only the long range is on, it covers the ship's own system too.
        span = gap.within(reach) if reach else (gap.start, gap.end) if _reach(ships, "galaxy") else None
        if span and spans and span[0] <= spans[-1][1] + _SLACK:
            spans[-1] = spans[-1][0], max(spans[-1][1], span[1])
        elif span:
            spans.append(span)
    return spans


def _meetings(apart: Sequence[Gap], since: float) -> Iterator[float]:
    """The hour of the closest approach, each time that they come together."""
    closest: list[tuple[float, float]] = []
    until = -FAR
    for gap in apart:
        if span := gap.within(TOGETHER[gap.scale]):
            distance, hour = gap.nearest()
            nearest = (0.0, since) if gap.parting else (distance / TOGETHER[gap.scale], hour)
            if span[0] > until + _SLACK:
                closest.append(nearest)
            elif nearest[0] < closest[-1][0] - 1e-4 and not gap.parting:
                closest[-1] = nearest
            until = max(until, span[1])
    return (hour for _, hour in closest if hour > since + _SLACK)
