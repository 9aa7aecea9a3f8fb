"""Writing the log: what happened, and beside it what the crew experienced.

An entry keeps who and where by id. `travel.words.entries` puts it into words for whoever reads it.
"""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, Literal

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import plain
from navigator.campaign.fleet import believed_at, hull_of, wing_of
from navigator.campaign.naming.spots import spot_at
from navigator.campaign.parts.facts import EntryKind, Fate, Occurrence, Part, Spot
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.records import LogEntry, Ship, new_id
from navigator.campaign.space.whereabouts import galaxy_point, in_orbit, title_of
from navigator.campaign.trips import Account, Event, Flight, Line, Result, Status, Tone
from navigator.dice.throws import Throw
from navigator.figures import worded
from navigator.travel.fly.harm import is_damage
from navigator.travel.fly.pace import beat_at, fuel_by, whereabouts
from navigator.travel.passage import Roll
from navigator.travel.ruleset import Stage
from navigator.travel.stages.run import Run
from navigator.travel.tracks import part_of
from navigator.travel.words.headlines import headline_of

UNDER_WAY = "Under way"
STOPPED = "stopped short"
_RECENT = 50
_TONES: dict[str, Literal["warning", "danger"]] = {"hazard": "danger", "encounter": "warning", "incident": "danger"}

Throws = Sequence[tuple[Roll, Throw[Any]]]


def is_theirs(campaign: Campaign, ship: Ship) -> bool:
    """Whether the players are aboard. If no ship is marked as theirs, any that they have charted may be."""
    return ship.crewed or (ship.known == "charted" and not any(other.crewed for other in campaign.ships.values()))


def takes_part(entry: LogEntry, ship: str) -> bool:
    return entry.ship == ship or any(part.ship == ship for part in entry.account.parts)


def latest(campaign: Campaign, ship: str = "") -> LogEntry | None:
    """The entry that was last added to: a trip that goes on after an encounter comes before it in the log."""
    entries = (one for one in reversed(campaign.log.values()) if not (ship and one.ship) or takes_part(one, ship))
    recent = list(islice((one for one in entries if one.kind != "note"), _RECENT))
    ends = {entry.id: round(entry.when + entry.account.hours, 5) for entry in recent}
    past = [entry for entry in recent if ends[entry.id] <= campaign.settings.clock + 1e-5]
    return max(past or recent[:1], key=lambda entry: ends[entry.id], default=None)


def written(
    campaign: Campaign,
    ship: Ship,
    when: float,
    title: str,
    ends: tuple[Location, Location],
    outcome: str,
    *,
    kind: EntryKind = "stage",
) -> LogEntry:
    """A bare entry. Only the players' own ship has a public account, and that puts it where its crew thinks it is."""

    def account(start: Location, end: Location) -> Account:
        bound_for = spot_at(end) if start != end else None
        return Account(title=title, outcome=outcome, start=spot_at(start, ship.aboard), end=bound_for)

    start, end = ends
    told = None
    if is_theirs(campaign, ship) and ship.known == "charted":
        believed = _believed(campaign, ship, start)
        # A point in deep space is worked out from where the ship really is, so a lost crew cannot name it.
        elsewhere = end.system not in ("", start.system)
        told = account(believed, end if elsewhere else believed) if believed else account(start, end)
    entry = LogEntry(id=new_id(), when=when, kind=kind, truth=account(start, end), told=told)
    if ship.id in campaign.ships:
        return replace(entry, ship=ship.id)
    return amended(entry, lambda account: replace(account, ship=ship.name))


def _believed(campaign: Campaign, ship: Ship, here: Location) -> Location | None:
    """Where a lost crew thinks it is. That includes one that is becoming lost at this very moment."""
    hull = hull_of(campaign, ship)
    if believed := believed_at(campaign, ship) or believed_at(campaign, hull):
        return believed
    flight = hull.trip.flight if hull.trip else None
    if flight and flight.result.status == "lost" and here == whereabouts(flight, flight.result.hours):
        return in_orbit(flight.step.end)
    return None


def moved(campaign: Campaign, ship: Ship, there: Location) -> LogEntry:
    """The entry for a ship that the GM has put somewhere by their word alone."""
    found = replace(ship, believed=None, status="ready", trip=None) if ship.location == there else ship
    entry = written(campaign, found, campaign.settings.clock, "Moved", (ship.location, there), "", kind="moved")
    truth = replace(entry.account, outcome="GM's call", ending="arrived")
    told = entry.told and replace(entry.told, outcome="Arrived", ending="arrived")
    return replace(entry, truth=truth, told=told)


def berthed(campaign: Campaign, ship: Ship, when: float, carrier: Ship, kind: Literal["dock", "launch"]) -> LogEntry:
    """The entry for a ship that has docked with a carrier, or launched from it."""
    entry = written(campaign, ship, when, kind.capitalize(), (ship.location, ship.location), "", kind=kind)
    wing = [one for one in wing_of(campaign, ship) if one.aboard == ship.aboard]
    return _with_wing(entry, wing, Part(ship=carrier.id, opposing=True))


def _with_wing(entry: LogEntry, wing: Sequence[Ship], *others: Part) -> LogEntry:
    """A lone ship has no wing, and the crew counts only the ships that it knows."""

    def manned(account: Account, ships: Sequence[Ship]) -> Account:
        return replace(account, parts=(*others, *(Part(ship=one.id) for one in ships if ships[1:])))

    told = entry.told and manned(entry.told, [one for one in wing if one.known == "charted"])
    return replace(entry, truth=manned(entry.account, wing), told=told)


def befell(campaign: Campaign, ship: Ship, when: float, fate: Fate, why: str = "") -> LogEntry:
    """The entry for a ship that is destroyed or stranded, and has no stage of its own in the log to say so."""
    entry = written(campaign, ship, when, "Event", (ship.location, ship.location), worded(fate), kind="event")
    entry = amended(entry, lambda account: replace(account, fate=fate, tone="danger"))
    return replace(entry, truth=replace(entry.account, lines=(Line(why),))) if why else entry


def noted(campaign: Campaign, text: str) -> LogEntry:
    """The GM's note on the evening, which the players read."""
    return LogEntry(id=new_id(), when=campaign.settings.clock, kind="note", story=text)


def happened(campaign: Campaign, ship: Ship, when: float, there: Location, events: Sequence[Event]) -> LogEntry:
    """The entry for what befell a ship unasked. The last event is its headline."""
    entry = written(campaign, ship, when, "Event", (ship.location, there), "", kind="event")
    felt = [event for event in events if event.told]
    fate: Fate = "destroyed" if ship.status == "destroyed" or any(map(_destroys, events)) else ""
    entry = amended(entry, lambda account: replace(account, tone="danger", fate=fate))
    truth = replace(
        entry.account,
        outcome=events[-1].text,
        damage=sum(map(_damage, events)),
        lines=tuple(Line(event.text, sources=event.sources) for event in events),
    )
    if not (entry.told and felt):
        return replace(entry, truth=truth, told=None)
    lines = tuple(Line(event.told) for event in felt[:-1])
    told = replace(entry.told, outcome=felt[-1].told, damage=sum(map(_damage, felt)), lines=lines)
    return replace(entry, truth=truth, told=told)


def opened(campaign: Campaign, ship: Ship, when: float, stage: Stage, run: Run, overruled: bool) -> LogEntry:
    """The entry of a stage just rolled. The crew sees its dice, but learns what came of them only by flying it."""
    result = run.result
    assert result
    entry = written(campaign, ship, when, stage.title, (stage.step.start, stage.step.end), UNDER_WAY)
    entry = _as_flight(entry) if stage.step.via or stage.step.hops else entry
    shown = [(ask, throw) for ask, throw in run.throws if not ask.concealed]
    own = [(ask, throw) for ask, throw in shown if ask.ship in ("", ship.id)]
    public = [(ask, throw) for ask, throw in own if ask.told]
    overruling = [Line("Overruled by the GM", why=stage.plan.refusal, tone="warning")] if overruled else []
    # A check is a roll with outcomes; damage dice would only clutter the column.
    checks = [throw for ask, throw in own if ask.outcomes] or [throw for _, throw in own[:1]]
    rolls = (_roll_line(campaign, ask, throw) for ask, throw in shown)
    wing = _rolls_of_wing(ship, result, shown)
    truth = replace(
        entry.account,
        ending="under-way",
        roll="; ".join(map(_as_rolled, checks)),
        check=result.check,
        tone=result.tone,
        lines=(*overruling, *stage.plan.working, *rolls, *result.lines),
        parts=tuple(_part(id, result.wing.get(id, result), stage, throws) for id, throws in wing.items()),
    )
    told = entry.told and replace(
        entry.told,
        ending="under-way",
        roll=_public_checks(public),
        lines=tuple(Line(ask.told, throw.text, ask.dice.notation) for ask, throw in public),
        parts=tuple(
            Part(ship=id, roll=_public_checks(throws))
            for id, throws in wing.items()
            if campaign.ships[id].known == "charted"
        ),
    )
    felt = result.hours or result.fuel or public or stage.step.start != stage.step.end or result.status != "ready"
    # What takes no time and touches nobody, such as a change to the map, is not the crew's experience.
    told = told if felt or any(event.told for event in result.events) else None
    return replace(entry, truth=truth, told=told, inputs=plain(stage.passage))


def _as_flight(entry: LogEntry) -> LogEntry:
    """A patrol is bound for the very spot that it set out from."""
    return amended(entry, lambda account: replace(account, end=account.end or account.start))


def took_over(campaign: Campaign, heir: Ship, wing: Sequence[Ship], flight: Flight) -> LogEntry:
    """The entry of a wingman that leads the others on, for the rest of a stage whose leader has dropped out."""
    began = max(campaign.settings.clock - flight.flown, 0.0)
    ends = flight.step.start, flight.step.end
    entry = written(campaign, heir, began, "Leads the wing on", ends, UNDER_WAY, kind="handover")
    entry = _as_flight(entry) if flight.step.via or flight.step.hops else entry
    taking_over = Occurrence(hour=flight.flown, text="Takes the lead.")
    entry = amended(entry, lambda account: replace(account, ending="under-way", events=(taking_over,)))
    return replace(_with_wing(entry, wing), id=flight.entry)


def _roll_line(campaign: Campaign, ask: Roll, throw: Throw[Any]) -> Line:
    roller = campaign.ships.get(ask.ship)
    label = f"{title_of(roller)}: {ask.label}" if roller else ask.label
    return Line(label, _as_rolled(throw), ", ".join(filter(None, [ask.dice.notation, ask.needs])))


def _rolls_of_wing(leader: Ship, result: Result, throws: Throws) -> dict[str, Throws]:
    """The checks that each ship of a wing made for itself, the leader's first. A lone ship has no wing."""
    ids = [leader.id, *result.wing] if result.wing else []
    return {id: [(ask, one) for ask, one in throws if ask.outcomes and (ask.ship or leader.id) == id] for id in ids}


def _part(ship: str, result: Result, stage: Stage, checks: Throws) -> Part:
    if not checks:
        return Part(ship=ship)
    hours = result.hours if result.alone is None else result.alone
    roll = "; ".join(_as_rolled(throw) for _, throw in checks)
    late = round(hours - stage.plan.hours, 9) if result.status == "ready" else 0.0
    return Part(ship=ship, roll=roll, verdict=result.outcome, late=late)


def _public_checks(throws: Throws) -> str:
    return "; ".join(throw.text for ask, throw in throws if ask.outcomes and ask.told)


def _as_rolled(throw: Throw[Any]) -> str:
    return f"GM's call, shown as {throw.text}" if throw.forced else throw.text


def flown(campaign: Campaign, entry: LogEntry, flight: Flight, hour: float, *, lost: bool = False) -> LogEntry:
    """With the time, fuel and track up to that hour of the flight. A crew that is `lost` cannot draw its track."""
    result = flight.result
    share = beat_at(result, hour).share
    track = part_of(flight.track, 0, share) if flight.track and share else None
    entry = amended(entry, lambda account: replace(account, hours=hour, fuel=fuel_by(flight, hour), track=track))
    if lost:
        return replace(entry, told=entry.told and replace(entry.told, track=None))
    if not (track and track.view == "galaxy" and result.status == "lost" and result.end and hour >= result.hours):
        return entry
    # The GM's track bends to where the ship came out. The crew's gives out on the way, since they do not know.
    known = part_of(track, 0, 0.5)
    true = Track(view="galaxy", points=(*known.points, galaxy_point(campaign, result.end)))
    return replace(
        entry,
        truth=entry.truth and replace(entry.truth, track=true),
        told=entry.told and replace(entry.told, track=known),
    )


def closed(entry: LogEntry, result: Result) -> LogEntry:
    """With its last word, for a stage flown to its end. The crew now learns how each ship's roll went."""
    truth = entry.account
    rolled = {part.ship: part for part in truth.parts}
    arrived = result.status == "ready" and _came_to(truth, result.end)

    def judged(part: Part) -> Part:
        true = rolled.get(part.ship)
        return replace(part, verdict=true.verdict, late=true.late) if true and part.roll else part

    def close(account: Account) -> Account:
        moved = bool(account.end or account.destination)
        return replace(
            account,
            outcome=headline_of(result, moved=moved),
            check=result.check,
            tone="danger" if moved and result.status != "ready" else result.tone,
            ending="" if not moved else "arrived" if arrived else "astray",
            fate=_fate(result.status) if moved or result.status == "destroyed" else "",
            parts=tuple(map(judged, account.parts)),
        )

    return amended(entry, close)


def _came_to(account: Account, end: Location | None) -> bool:
    """Whether a stage that ended there reached the place that it was bound for, or between the stars its system."""
    if not (end and account.start and account.end):
        return True
    site = account.end.site
    if end.system != account.end.system:
        return False
    return account.start.system != end.system or not site or site.place in (end.place, end.around)


def _fate(status: Status) -> Fate:
    return "" if status == "ready" or status == "under-way" else status


def cut_short(entry: LogEntry, ending: str) -> LogEntry:
    """For a stage that was `STOPPED`, or that the ship did not outlive. The crew never learns how the roll went."""
    tone: Tone = "plain" if ending == STOPPED else "danger"
    fate: Fate = "destroyed" if ending == "destroyed" else "stranded" if ending == "stranded" else ""
    return amended(entry, lambda one: replace(one, outcome=worded(ending), tone=tone, ending="stopped", fate=fate))


def amended(entry: LogEntry, change: Callable[[Account], Account]) -> LogEntry:
    """The same change to both accounts."""
    return replace(entry, truth=entry.truth and change(entry.truth), told=entry.told and change(entry.told))


def with_events(entry: LogEntry, events: Sequence[Event]) -> LogEntry:
    """With the events of its stage that the ship has now come to."""
    if not events:
        return entry
    truth = [
        replace(_occurrence(event, event.text, _stop_of(event)), sources=event.sources)
        for event in events
        if event.text
    ]
    # A crew that does not know where it set out from cannot tell which places it comes to.
    lost = bool(entry.truth and entry.told and entry.truth.start != entry.told.start)
    told = [
        _occurrence(event, event.told, None if lost else _stop_of(event))
        for event in events
        if event.told or (event.reaches and not lost)
    ]
    return replace(entry, truth=entry.truth and _with(entry.truth, truth), told=entry.told and _with(entry.told, told))


def _with(account: Account, events: Sequence[Occurrence]) -> Account:
    damage = account.damage + sum(event.damage for event in events)
    return replace(account, events=(*account.events, *events), damage=damage)


def _occurrence(event: Event, text: str, at: Spot | None) -> Occurrence:
    return Occurrence(hour=event.hour, text=text, tone=_TONES.get(event.kind, "plain"), at=at, damage=_damage(event))


def _stop_of(event: Event) -> Spot | None:
    """The waypoint, or the system on the way, that the crew sees itself come to."""
    if event.reaches:
        return spot_at(event.reaches)
    called = event.halt and event.halt.system and event.told and event.kind == "note"
    return Spot(system=event.halt.system) if called and event.halt else None


def _damage(event: Event) -> int:
    return min(round(-sum(effect.add or 0 for effect in event.effects if is_damage(effect))), 1_000_000_000)


def _destroys(event: Event) -> bool:
    return any(effect.field == "status" and effect.to == "destroyed" and not effect.target for effect in event.effects)
