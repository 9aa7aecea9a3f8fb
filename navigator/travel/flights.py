"""Ships under way: beginning a stage, moving the clock, and stopping short. Each gives one edit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.locations import Location
from navigator.campaign.records import LogEntry, Ship
from navigator.campaign.trips import Account, Course, Event, Flight, Line, Step, Trip
from navigator.campaign.whereabouts import title_of
from navigator.errors import NavigatorError
from navigator.figures import worded
from navigator.travel import encounters, logbook
from navigator.travel.ledger import Ledger
from navigator.travel.pace import INSTANT, beat_at, soonest_stop, stays_put, whereabouts
from navigator.travel.ruleset import Rulebook, Stage
from navigator.travel.run import Run
from navigator.travel.tracks import part_of

# A trip flown at once can meet hundreds. All are logged; only so many wait for the GM.
_MOST_WAITING = 10


@dataclass
class Passing:
    """What came of moving the clock."""

    edit: Edit = field(default_factory=lambda: Edit("", ()))
    hours: float = 0.0
    paused: bool = False  # by an encounter
    news: list[str] = field(default_factory=list)  # for the GM, of ships other than the one in hand


def flight_of(ship: Ship | None) -> Flight | None:
    return ship.trip.flight if ship and ship.trip else None


def begin(
    rulebook: Rulebook,
    campaign: Campaign,
    ship: Ship,
    stage: Stage,
    run: Run,
    course: Course | None = None,
    ahead: Sequence[Step] = (),
) -> Edit:
    """Set out on a stage whose dice are cast. No time passes until `advance`."""
    ledger = Ledger(rulebook, campaign)
    _begin(ledger, ship, campaign.settings.clock, stage, run, Trip(course=course, ahead=tuple(ahead)))
    return ledger.edit(stage.title)


def advance(
    rulebook: Rulebook, campaign: Campaign, in_hand: str, hours: float, random: Random, *, play_out: bool = True
) -> Passing:
    """Move the clock and every ship. It stops early where the ship in hand ends its stage or meets a planned
    encounter; and at a random one too, if the trip is being played out."""
    ledger, clock = Ledger(rulebook, campaign), campaign.settings.clock
    flight = flight_of(campaign.ships.get(in_hand))
    due = [
        (wait, encounter, ship)
        for encounter in campaign.encounters.values()
        for ship in campaign.ships.values()
        if encounter.state == "planned" and (ship.crewed or ship.id == in_hand)
        if (wait := encounters.falls_in(campaign, encounter, flight_of(ship))) is not None
    ]
    pauses = [wait for wait, _, _ in due]
    if flight and play_out:
        pauses += [e.hour - flight.flown for e in flight.result.events[flight.passed :] if e.kind == "encounter"]
    hours = max(min([hours, *pauses, *([flight.result.hours - flight.flown] if flight else [])]), 0)
    passing = Passing(hours=hours, paused=any(pause <= hours + INSTANT for pause in pauses))
    for ship in campaign.ships.values():
        _carry(ledger, ship, hours, random, passing, steered=ship.id == in_hand)
    for wait, encounter, ship in due:
        if wait <= hours + INSTANT:
            ledger.put(encounter, state="met", ship=ship.id)
    ledger.put(campaign.settings, clock=clock + hours)
    passing.edit = ledger.edit("Advance")
    return passing


def stop(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> Edit:
    """End the journey where the ship is, having paid for the part flown."""
    ledger = Ledger(rulebook, campaign)
    if flight := flight_of(ship):
        _close(ledger, flight, "stopped short")
    ledger.put(ship, trip=None, status="ready" if ship.status == "under-way" else ship.status)
    return ledger.edit("Stop")


def at_next_stop(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> Ship:
    """The ship as it will be when it can first change course."""
    flight = flight_of(ship)
    return after(rulebook, campaign, ship, soonest_stop(flight)) if flight else ship


def after(rulebook: Rulebook, campaign: Campaign, ship: Ship, hour: float) -> Ship:
    """The ship at that hour of its flight, for planning on from there."""
    flight = flight_of(ship)
    assert flight
    ship = _burnt(rulebook, campaign, ship, flight, hour)
    location = ship.location if stays_put(flight) else whereabouts(flight, hour)
    return replace(ship, location=location, trip=None, status="ready" if ship.status == "under-way" else ship.status)


def still_to_go(course: Course, here: Location, ahead: Sequence[Step]) -> Course:
    """The course from here on, without the waypoints already passed."""
    stops = [stop for step in ahead for stop in (*step.via, step.end)]
    systems = {stop.system for stop in stops} | {hop.target for step in ahead for hop in step.hops}
    left = (stop for stop in course.via if stop in stops or stop.system in systems - {here.system})
    return replace(course, start=None, via=tuple(left))


def placed(rulebook: Rulebook, campaign: Campaign, ship: Ship, location: Location) -> Edit:
    """The GM's word puts the ship there, whatever the rules say."""
    entry = logbook.written(campaign, ship, campaign.settings.clock, "Moved", (ship.location, location), "GM's call")
    moved = replace(ship, location=location, trip=None, status="ready")
    return Edit("Move ship", ()).then(stop(rulebook, campaign, ship)).then(campaign.edit("", [moved, entry]))


def _begin(ledger: Ledger, ship: Ship, when: float, stage: Stage, run: Run, trip: Trip) -> Ship:
    assert run.result
    entry = ledger.put(logbook.opened(ledger.campaign, ship, when, stage, run, bool(stage.plan.refusal)))
    flight = Flight(step=stage.step, track=stage.track, result=run.result, entry=entry.id)
    return ledger.put(ship, trip=replace(trip, flight=flight), status=ship.status if stays_put(flight) else "under-way")


def _carry(ledger: Ledger, ship: Ship, hours: float, random: Random, passing: Passing, *, steered: bool) -> None:
    """One ship through these hours."""
    clock, spent = ledger.campaign.settings.clock, 0.0
    while flight := flight_of(ship):
        span = min(hours - spent, flight.result.hours - flight.flown)
        ship = _fly(ledger, ship, flight, span, clock + spent - flight.flown, random)
        spent += span
        if steered or flight_of(ship):
            break
        ship = _go_on(ledger, ship, clock + spent, random)
        if not flight_of(ship):
            state = "waits for its next roll" if ship.trip else f"is {ship.status}"
            passing.news.append(f"{title_of(ship)} {'has arrived' if state == 'is ready' else state}.")
    flight = flight_of(ship)
    if hours and ship.status != "destroyed" and (not flight or stays_put(flight)):
        for ruleset in ledger.rulebook.in_use(ledger.campaign):
            for event in ruleset.idle(ledger.campaign, ship, hours):
                if event.text:
                    _note(ledger, ledger.latest(ship), clock, event)
                    passing.news.append(f"{title_of(ship)}: {event.text}")
                ledger.suffer(ship.id, event)
                ledger.put(ship, location=event.halt or ledger.latest(ship).location)


def _fly(ledger: Ledger, ship: Ship, flight: Flight, span: float, began: float, random: Random) -> Ship:
    result, campaign = flight.result, ledger.campaign
    hour = result.hours if (over := flight.flown + span >= result.hours - INSTANT) else flight.flown + span
    events = [event for event in result.events[flight.passed :] if over or event.hour <= hour + INSTANT]
    ledger.put(_burnt(ledger.rulebook, campaign, ledger.latest(ship), flight, hour))
    room = _MOST_WAITING - len(encounters.waiting(campaign))
    for event in events:
        ledger.suffer(ship.id, event)
        if event.kind == "encounter" and (room > 0 or event is events[-1]):
            there = replace(ship, location=whereabouts(flight, event.hour))
            ledger.put(encounters.at_random(campaign, there, began + event.hour, random))
            room -= 1
    if not stays_put(flight) or (over and result.end):
        ledger.put(ship, location=whereabouts(flight, hour))
    beat = beat_at(result, hour)
    track = part_of(flight.track, 0, beat.share) if flight.track and beat.share else None
    if isinstance(entry := ledger.get(flight.entry), LogEntry):
        entry = logbook.with_events(entry, events)
        ledger.put(logbook.amended(entry, lambda account: replace(account, hours=hour, fuel=beat.fuel, track=track)))
    trip = ship.trip
    assert trip
    if not over:
        flight = replace(flight, flown=hour, passed=flight.passed + len(events))
        return ledger.put(ship, trip=replace(trip, flight=flight))
    _close(ledger, flight, "" if result.status in ("ready", ship.status) else result.status)
    goes_on = trip.ahead and result.status == "ready"
    return ledger.put(ship, trip=replace(trip, flight=None) if goes_on else None, status=result.status)


def _burnt(rulebook: Rulebook, campaign: Campaign, ship: Ship, flight: Flight, hour: float) -> Ship:
    # A stage that takes no time has burnt nothing until it is flown, though its last hour is also its first.
    before = beat_at(flight.result, flight.flown).fuel if flight.flown < flight.result.hours else 0.0
    fuel = beat_at(flight.result, hour).fuel - before
    return rulebook[flight.step.ruleset].burn(campaign, ship, fuel) if fuel else ship


def _close(ledger: Ledger, flight: Flight, ending: str) -> None:
    """Give the log entry its last word."""

    def closed(account: Account) -> Account:
        outcome = account.outcome
        if outcome == logbook.UNDER_WAY:
            outcome = worded(ending or flight.result.outcome)
        elif ending not in outcome.lower():
            outcome = f"{outcome}, {ending}"
        tone = account.tone if not ending else "plain" if ending == "stopped short" else "danger"
        return replace(account, outcome=outcome, tone=tone)

    if isinstance(entry := ledger.get(flight.entry), LogEntry):
        ledger.put(logbook.amended(entry, closed))


def _go_on(ledger: Ledger, ship: Ship, when: float, random: Random) -> Ship:
    """A ship that nobody is steering takes its next stage by itself, unless the dice are the players' to roll."""
    if not ship.trip:
        return ship
    step, *ahead = ship.trip.ahead
    try:
        stage = ledger.rulebook[step.ruleset].stage(ledger.campaign, ship, replace(step, start=ship.location))
        if stage.plan.refusal:
            return ship
    except NavigatorError:
        return ship  # the GM reads why on taking it in hand
    run = Run(stage.passage, random)
    if run.ask and ship.crewed:
        return ship
    run.finish()
    return _begin(ledger, ship, when, stage, run, replace(ship.trip, ahead=tuple(ahead)))


def _note(ledger: Ledger, ship: Ship, clock: float, event: Event) -> None:
    """Something that happens to a ship lying idle gets an entry of its own."""
    ends = (ship.location, event.halt or ship.location)
    entry = logbook.written(ledger.campaign, ship, clock + event.hour, "Event", ends, "")
    truth = replace(entry.account, outcome=event.text, tone="danger", lines=(Line(event.text, sources=event.sources),))
    told = entry.told and replace(entry.told, outcome=event.told, tone="danger", lines=(Line(event.told),))
    ledger.put(replace(entry, truth=truth, told=told if event.told else None))
