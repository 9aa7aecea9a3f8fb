"""Ships under way: beginning a stage, moving the clock, and stopping short. Each gives one edit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.locations import Location
from navigator.campaign.records import Encounter, LogEntry, Ship
from navigator.campaign.trips import Course, Event, Flight, Line, Step, Trip
from navigator.campaign.whereabouts import title_of
from navigator.errors import NavigatorError
from navigator.travel import encounters, logbook
from navigator.travel.ledger import Ledger
from navigator.travel.pace import INSTANT, beat_at, burns, fuel_by, soonest_stop, stays_put, whereabouts
from navigator.travel.ruleset import Rulebook, Stage
from navigator.travel.run import Run
from navigator.travel.tracks import part_of


@dataclass
class Passing:
    """What came of moving the clock."""

    edit: Edit = field(default_factory=lambda: Edit("", ()))
    hours: float = 0.0
    paused: bool = False  # by an encounter, or by trouble that will not wait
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
    _begin(ledger, ship, stage, run, Trip(course=course, ahead=tuple(ahead)))
    return ledger.edit(stage.title)


def advance(
    rulebook: Rulebook, campaign: Campaign, in_hand: str, hours: float, random: Random, *, play_out: bool = True
) -> Passing:
    """Move the clock and every ship. It stops early where the ship in hand ends its stage, at a planned
    encounter, and when an orbit decays; and at a random encounter too, if the trip is being played out."""
    return _Watch(Ledger(rulebook, campaign), in_hand, random, play_out).keep(hours)


def stop(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> Edit:
    """End the journey where the ship is, having paid for the part flown. Cutting a wait short leaves the rest."""
    ledger, trip = Ledger(rulebook, campaign), None
    if ship.trip and (flight := ship.trip.flight):
        _close(ledger, flight, logbook.STOPPED)
        trip = replace(ship.trip, flight=None) if stays_put(flight) and ship.trip.ahead else None
    ledger.put(ship, trip=trip, status="ready" if ship.status == "under-way" else ship.status)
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
    entry = replace(entry, told=entry.told and replace(entry.told, outcome="Arrived"))
    moved = replace(ship, location=location, trip=None, status="ready")
    return Edit("Move ship", ()).then(stop(rulebook, campaign, ship)).then(campaign.edit("", [moved, entry]))


def _begin(ledger: Ledger, ship: Ship, stage: Stage, run: Run, trip: Trip) -> Ship:
    assert run.result
    entry = ledger.put(logbook.opened(ledger.campaign, ship, ledger.clock, stage, run, bool(stage.plan.refusal)))
    flight = Flight(step=stage.step, track=stage.track, result=run.result, entry=entry.id)
    return ledger.put(ship, trip=replace(trip, flight=flight), status=ship.status if stays_put(flight) else "under-way")


def _burnt(rulebook: Rulebook, campaign: Campaign, ship: Ship, flight: Flight, hour: float) -> Ship:
    for fuel in burns(flight, hour):
        ship = rulebook[flight.step.ruleset].burn(campaign, ship, fuel)
    return ship


def _close(ledger: Ledger, flight: Flight, ending: str) -> None:
    if isinstance(entry := ledger.get(flight.entry), LogEntry):
        ledger.put(logbook.closed(entry, flight.result, ending))


class _Watch:
    """Time passing for every ship, from one moment that matters to the next, so that how it is split up never does."""

    def __init__(self, ledger: Ledger, in_hand: str, random: Random, play_out: bool) -> None:
        self._ledger, self._in_hand, self._random, self._play_out = ledger, in_hand, random, play_out
        campaign = self._campaign = ledger.campaign
        self._theirs = [id for id, ship in campaign.ships.items() if ship.crewed] or list(
            {in_hand} & set(campaign.ships)
        )
        self._watched = {in_hand, *self._theirs}
        self._starts: dict[str, float] = {}
        self._passing = Passing()

    def keep(self, hours: float) -> Passing:
        ledger, passing, until = self._ledger, self._passing, self._ledger.clock + hours
        if flight := flight_of(self._campaign.ships.get(self._in_hand)):
            until = self._began(flight) + min(flight.flown + hours, flight.result.hours)
        for ship in self._ships() if hours else ():
            if ship.id not in self._watched and not flight_of(ship):
                self._go_on(ship)
        while True:
            self._pass_to_next_moment(until)
            if passing.paused or (ledger.clock >= until and not self._unfinished(until)):
                break
        passing.hours, passing.edit = ledger.clock - self._campaign.settings.clock, ledger.edit("Advance")
        return passing

    def _ships(self) -> list[Ship]:
        return [self._ledger.latest(ship) for ship in self._campaign.ships.values()]

    def _began(self, flight: Flight) -> float:
        """By its log entry, so that no rounding builds up; unless the GM has since reset the clock."""
        if flight.entry not in self._starts:
            entry, began = self._ledger.get(flight.entry), self._ledger.clock - flight.flown
            logged = entry.when if isinstance(entry, LogEntry) else began
            self._starts[flight.entry] = logged if abs(logged - began) < 1e-5 else began
        return self._starts[flight.entry]

    def _unfinished(self, until: float) -> bool:
        """Whether a stage that takes no time has just been begun."""
        return any(self._began(one) + one.result.hours <= until for one in map(flight_of, self._ships()) if one)

    def _pass_to_next_moment(self, until: float) -> None:
        ledger, ships, clock = self._ledger, self._ships(), self._ledger.clock
        planned = self._planned()
        idle = {ship.id: self._idle(ship, until - clock) for ship in ships if ship.id in self._watched}
        moments = [when for when, _, _ in planned]
        moments += [clock + event.hour for events in idle.values() for event in events if event.text]
        for flight in filter(None, map(flight_of, ships)):
            hours = (e.hour for e in flight.result.events[flight.passed :] if e.effects or e.kind == "encounter")
            moments.append(self._began(flight) + next(hours, flight.result.hours))
        now = max(min([until, *(moment for moment in moments if moment < until - INSTANT)]), clock)
        for ship in ships:
            due = [event for event in idle.get(ship.id, ()) if clock + event.hour <= now + INSTANT]
            for event in due or self._idle(ship, now - clock):
                self._befall(ship, event)
        ledger.put(self._campaign.settings, clock=now)
        for when, encounter, ship in planned:
            if when <= now + INSTANT and ledger.latest(encounter).state == "planned":
                ledger.put(encounter, state="met", ship=ship.id)
                self._passing.paused = True
        for ship in self._ships():
            if under_way := flight_of(ship):
                self._fly(ship, under_way)

    def _planned(self) -> list[tuple[float, Encounter, Ship]]:
        """They are planned for the players: another ship passes them by."""
        ledger, present = self._ledger, self._ledger.present
        ships = [ledger.latest(self._campaign.ships[id]) for id in self._theirs]
        return [
            (ledger.clock + wait, encounter, ship)
            for encounter in self._campaign.encounters.values()
            if encounter.state == "planned"
            for ship in ships
            if (wait := encounters.falls_in(present, encounter, ship)) is not None
        ]

    def _idle(self, ship: Ship, hours: float) -> list[Event]:
        flight, present = flight_of(ship), self._ledger.present
        if hours <= 0 or ship.status == "destroyed" or (flight and not stays_put(flight)):
            return []
        return [event for one in self._ledger.rulebook.in_use(present) for event in one.idle(present, ship, hours)]

    def _befall(self, ship: Ship, event: Event) -> None:
        """Something that happens to a ship lying idle gets an entry of its own."""
        ledger, ends = self._ledger, (ship.location, event.halt or ship.location)
        if event.text:
            entry = logbook.written(self._campaign, ship, ledger.clock + event.hour, "Event", ends, "")
            line = Line(event.text, sources=event.sources)
            truth = replace(entry.account, outcome=event.text, tone="danger", lines=(line,))
            told = replace(entry.told, outcome=event.told, tone="danger") if entry.told and event.told else None
            ledger.put(replace(entry, truth=truth, told=told))
            self._passing.news.append(f"{title_of(ship)}: {event.text}")
            self._passing.paused |= ship.id in self._watched
        ledger.suffer(ship.id, event)
        if ledger.put(ship, location=ends[1]).status == "destroyed":
            if flight := flight_of(ship):
                _close(ledger, flight, "destroyed")
            ledger.put(ship, trip=None)

    def _fly(self, ship: Ship, flight: Flight) -> None:
        """Bring a ship up to the clock."""
        ledger, result, began = self._ledger, flight.result, self._began(flight)
        over = began + result.hours <= ledger.clock + INSTANT
        events = [e for e in result.events[flight.passed :] if over or began + e.hour <= ledger.clock + INSTANT]
        marks = [event.hour for event in events[-1:]] + [beat.hour for beat in result.pace] + [flight.flown]
        exact = (hour for hour in marks if abs(began + hour - ledger.clock) <= INSTANT)
        hour = result.hours if over else max(next(exact, round(ledger.clock - began, 9)), flight.flown)
        ledger.put(_burnt(ledger.rulebook, self._campaign, ledger.latest(ship), flight, hour))
        for event in events:
            ledger.suffer(ship.id, event)
            if event.kind == "encounter" and ship.id in self._watched:
                there = replace(ship, location=whereabouts(flight, event.hour))
                ledger.put(encounters.at_random(self._campaign, there, began + event.hour, self._random))
                self._passing.paused |= self._play_out
        if not stays_put(flight) or (over and result.end):
            ledger.put(ship, location=whereabouts(flight, hour))
        share, fuel = beat_at(result, hour).share, fuel_by(flight, hour)
        track = part_of(flight.track, 0, share) if flight.track and share else None
        if isinstance(entry := ledger.get(flight.entry), LogEntry):
            entry = logbook.with_events(entry, events)
            ledger.put(logbook.amended(entry, lambda account: replace(account, hours=hour, fuel=fuel, track=track)))
        assert ship.trip
        if over:
            self._end(ship, ship.trip, flight)
        else:
            flight = replace(flight, flown=hour, passed=flight.passed + len(events))
            ledger.put(ship, trip=replace(ship.trip, flight=flight))

    def _end(self, ship: Ship, trip: Trip, flight: Flight) -> None:
        status = flight.result.status
        _close(self._ledger, flight, "" if status in ("ready", ship.status) else status)
        onward = replace(trip, flight=None) if trip.ahead and status == "ready" else None
        ship = self._ledger.put(ship, trip=onward, status=status)
        if ship.id != self._in_hand and not flight_of(ship := self._go_on(ship)):
            state = "waits for its next roll" if ship.trip else "has arrived" if status == "ready" else f"is {status}"
            self._passing.news.append(f"{title_of(ship)} {state}.")

    def _go_on(self, ship: Ship) -> Ship:
        """A ship that nobody is steering takes its next stage by itself, unless the dice are the players' to roll."""
        if not (ship.trip and ship.trip.ahead) or ship.status != "ready":
            return ship
        ledger, (step, *ahead) = self._ledger, ship.trip.ahead
        try:
            stage = ledger.rulebook[step.ruleset].stage(ledger.present, ship, replace(step, start=ship.location))
            if stage.plan.refusal:
                return ship
        except NavigatorError:
            return ship  # the GM reads why on taking it in hand
        run = Run(stage.passage, self._random)
        if run.ask and ship.crewed:
            return ship
        run.finish()
        return _begin(ledger, ship, stage, run, replace(ship.trip, ahead=tuple(ahead)))
