"""Ships under way: beginning a stage, moving the clock, and stopping short. Each gives one edit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from msgspec.structs import replace

from navigator.campaign import dates_timeline
from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.dates_index import as_of, turning_points
from navigator.campaign.locations import Location
from navigator.campaign.records import Encounter, LogEntry, Ship
from navigator.campaign.trips import Course, Event, Flight, Step, Trip
from navigator.campaign.whereabouts import is_placed, title_of
from navigator.errors import NavigatorError
from navigator.travel import encounters, harm, logbook
from navigator.travel.dated import shut_ahead, stage_at
from navigator.travel.edit_builder import EditBuilder
from navigator.travel.pace import INSTANT, burns, soonest_stop, stays_put, whereabouts
from navigator.travel.ruleset import Rulebook, Stage
from navigator.travel.run import Run
from navigator.travel.upkeep import Upkeep, no_waiting


@dataclass
class Passing:
    """What came of moving the clock."""

    edit: Edit = field(default_factory=lambda: Edit("", ()))
    hours: float = 0.0
    paused: bool = False  # by an encounter, an incident, or trouble that will not wait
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
    builder = EditBuilder(rulebook, campaign)
    _begin(builder, ship, stage, run, Trip(course=course, ahead=tuple(ahead)))
    return builder.edit(stage.title)


def advance(
    rulebook: Rulebook, campaign: Campaign, in_hand: str, hours: float, random: Random, *, play_out: bool = True
) -> Passing:
    """Move the clock and every ship. It stops early where the ship in hand ends its stage, at a planned
    encounter, at an incident and when an orbit decays; and at a random encounter too, if the trip is played out."""
    return _ClockAdvance(EditBuilder(rulebook, campaign), in_hand, random, play_out).keep(hours)


def stop(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> Edit:
    """End the journey where the ship is, having paid for the part flown. Cutting a wait short leaves the rest."""
    builder, trip = EditBuilder(rulebook, campaign), None
    if ship.trip and (flight := ship.trip.flight):
        _cut_short(builder, flight, logbook.STOPPED)
        trip = replace(ship.trip, flight=None) if stays_put(flight) and ship.trip.ahead else None
    builder.put(ship, trip=trip, status="ready" if ship.status == "under-way" else ship.status)
    return builder.edit("Stop")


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


def _begin(builder: EditBuilder, ship: Ship, stage: Stage, run: Run, trip: Trip) -> Ship:
    assert run.result
    entry = builder.put(logbook.opened(builder.campaign, ship, builder.clock, stage, run, bool(stage.plan.refusal)))
    flight = Flight(
        step=stage.step, track=stage.track, result=run.result, entry=entry.id, overruled=bool(stage.plan.refusal)
    )
    return builder.put(
        ship, trip=replace(trip, flight=flight), status=ship.status if stays_put(flight) else "under-way"
    )


def _burnt(rulebook: Rulebook, campaign: Campaign, ship: Ship, flight: Flight, hour: float) -> Ship:
    for fuel in burns(flight, hour):
        ship = rulebook[flight.step.ruleset].burn(campaign, ship, fuel)
    return ship


def _cut_short(builder: EditBuilder, flight: Flight, ending: str) -> None:
    if isinstance(entry := builder.get(flight.entry), LogEntry):
        builder.put(logbook.cut_short(entry, ending))


def _matters(event: Event) -> bool:
    """Whether the clock must come to its very hour."""
    return bool(event.effects or event.halt) or event.kind in ("encounter", "incident")


class _ClockAdvance:
    """Time passing for every ship, from one moment that matters to the next, so that how it is split up never does."""

    def __init__(self, builder: EditBuilder, in_hand: str, random: Random, play_out: bool) -> None:
        self._builder, self._in_hand, self._random, self._play_out = builder, in_hand, random, play_out
        campaign = self._campaign = builder.campaign
        self._theirs = [id for id, ship in campaign.ships.items() if ship.crewed] or list(
            {in_hand} & set(campaign.ships)
        )
        self._watched = {in_hand, *self._theirs}
        self._starts: dict[str, float] = {}
        self._passing = Passing()
        self._turning_points = turning_points(campaign)

    def keep(self, hours: float) -> Passing:
        builder, passing, until = self._builder, self._passing, self._builder.clock + hours
        in_hand = self._campaign.ships.get(self._in_hand)
        if flight := flight_of(in_hand):
            until = self._began(flight) + min(flight.flown + hours, flight.result.hours)
        elif in_hand and hours and (why := no_waiting(builder.rulebook, self._campaign, in_hand)):
            return Passing(paused=True, news=[f"{title_of(in_hand)}: {why}"])
        self._strike_all()
        until = builder.clock if passing.paused else until
        for ship in self._ships() if hours else ():
            if ship.id not in self._watched and not flight_of(ship):
                self._go_on(ship)
        while True:
            self._pass_to_next_moment(until)
            if passing.paused or (builder.clock >= until and not self._unfinished(until)):
                break
        changes = dates_timeline.between(self._campaign, self._campaign.settings.clock, builder.clock)
        passing.news += [f"{change.text}." for change in changes]
        passing.hours, passing.edit = builder.clock - self._campaign.settings.clock, builder.edit("Advance")
        return passing

    def _ships(self) -> list[Ship]:
        return [self._builder.latest(ship) for ship in self._campaign.ships.values()]

    def _began(self, flight: Flight) -> float:
        """By its log entry, so that no rounding builds up; unless the GM has since reset the clock."""
        if flight.entry not in self._starts:
            entry, began = self._builder.get(flight.entry), self._builder.clock - flight.flown
            logged = entry.when if isinstance(entry, LogEntry) else began
            self._starts[flight.entry] = logged if abs(logged - began) < 1e-5 else began
        return self._starts[flight.entry]

    def _unfinished(self, until: float) -> bool:
        """Whether a stage that takes no time has just been begun."""
        return any(self._began(one) + one.result.hours <= until for one in map(flight_of, self._ships()) if one)

    def _pass_to_next_moment(self, until: float) -> None:
        builder, ships, clock = self._builder, self._ships(), self._builder.clock
        planned = self._planned()
        idle = {ship.id: self._idle(ship, until - clock) for ship in ships if ship.id in self._watched}
        moments = [when for when, _, _ in planned]
        moments += [hour for hour in self._turning_points if hour > clock + INSTANT][:1]
        moments += [clock + event.hour for events in idle.values() for event in events if event.text]
        for flight in filter(None, map(flight_of, ships)):
            hours = (event.hour for event in flight.result.events[flight.passed :] if _matters(event))
            moments.append(self._began(flight) + next(hours, flight.result.hours))
        now = max(min([until, *(moment for moment in moments if moment < until - INSTANT)]), clock)
        for ship in ships:
            due = [event for event in idle.get(ship.id, ()) if clock + event.hour <= now + INSTANT]
            for event in due or self._idle(ship, now - clock):
                self._befall(ship, [event])
        builder.put(self._campaign.settings, clock=now)
        for when, encounter, ship in planned:
            if when <= now + INSTANT and builder.latest(encounter).state == "planned":
                builder.put(encounter, state="met", ship=ship.id)
                self._passing.paused = True
        for ship in self._ships():
            if under_way := flight_of(ship):
                self._fly(ship, under_way)
        self._strike_all()

    def _strike_all(self) -> None:
        """What the rules do to ships at this moment, such as a shockwave. Nothing reaches one in hyperspace."""
        present = as_of(self._builder.present)
        for ruleset in self._builder.rulebook.in_use(present):
            for ship in self._ships():
                flight = flight_of(ship)
                if flight and flight.step.hops and not is_placed(ship.location):
                    ship = replace(ship, location=Location())
                if ship.status != "destroyed" and (passage := ruleset.befalls(present, ship)):
                    self._befall(self._builder.latest(ship), Run(passage, self._random).finish().events)

    def _planned(self) -> list[tuple[float, Encounter, Ship]]:
        """They are planned for the players: another ship passes them by."""
        builder, present = self._builder, self._builder.present
        ships = [builder.latest(self._campaign.ships[id]) for id in self._theirs]
        return [
            (builder.clock + wait, encounter, ship)
            for encounter in self._campaign.encounters.values()
            if encounter.state == "planned"
            for ship in ships
            if (wait := encounters.falls_in(present, encounter, ship)) is not None
        ]

    def _idle(self, ship: Ship, hours: float) -> list[Event]:
        flight, present = flight_of(ship), self._builder.present
        if hours <= 0 or ship.status == "destroyed" or (flight and not stays_put(flight)):
            return []
        return [event for one in self._builder.rulebook.in_use(present) for event in one.idle(present, ship, hours)]

    def _befall(self, ship: Ship, events: Sequence[Event]) -> None:
        """What happens to a ship apart from its stage gets an entry of its own."""
        builder = self._builder
        there = next((event.halt for event in events if event.halt), ship.location)
        if said := [event for event in events if event.text]:
            when = builder.clock + said[0].hour
            builder.put(logbook.happened(self._campaign, ship, when, there, said))
            self._passing.news.append(f"{title_of(ship)}: {' '.join(event.text for event in said)}")
            self._passing.paused |= ship.id in self._watched
        for event in events:
            builder.suffer(ship.id, harm.fitted(builder.latest(ship), event))
        ship = builder.put(ship, location=there)
        flight = flight_of(ship)
        if ship.status == "destroyed":
            self._wreck(ship)
        elif said and ship.trip and flight and flight.step.ruleset == Upkeep.id and self._must_act(ship):
            if isinstance(entry := builder.get(flight.entry), LogEntry):
                builder.put(logbook.flown(self._campaign, entry, flight, flight.flown + said[0].hour))
            _cut_short(builder, flight, logbook.STOPPED)
            builder.put(ship, trip=replace(ship.trip, flight=None) if ship.trip.ahead else None)

    def _must_act(self, ship: Ship) -> bool:
        return ship.id in self._watched and bool(no_waiting(self._builder.rulebook, self._builder.present, ship))

    def _wreck(self, ship: Ship) -> None:
        if flight := flight_of(ship):
            _cut_short(self._builder, flight, "destroyed")
        self._builder.put(ship, trip=None)

    def _fly(self, ship: Ship, flight: Flight) -> None:
        """Bring a ship up to the clock."""
        builder, result, began = self._builder, flight.result, self._began(flight)
        over = began + result.hours <= builder.clock + INSTANT
        events = [e for e in result.events[flight.passed :] if over or began + e.hour <= builder.clock + INSTANT]
        marks = [event.hour for event in events[-1:]] + [beat.hour for beat in result.pace] + [flight.flown]
        exact = (hour for hour in marks if abs(began + hour - builder.clock) <= INSTANT)
        hour = result.hours if over else max(next(exact, round(builder.clock - began, 9)), flight.flown)
        builder.put(_burnt(builder.rulebook, self._campaign, builder.latest(ship), flight, hour))
        for event in events:
            builder.suffer(ship.id, harm.fitted(builder.latest(ship), event))
            if event.kind == "incident":
                self._passing.news.append(f"{title_of(ship)}: {event.text}")
                self._passing.paused |= ship.id in self._watched
            if event.kind == "encounter" and ship.id in self._watched:
                there = replace(builder.latest(ship), location=whereabouts(flight, event.hour))
                builder.put(encounters.at_random(self._campaign, there, began + event.hour, self._random))
                self._passing.paused |= self._play_out
        if not stays_put(flight) or (over and result.end):
            builder.put(ship, location=whereabouts(flight, hour))
        if isinstance(entry := builder.get(flight.entry), LogEntry):
            entry = logbook.with_events(entry, events, self._campaign.settings)
            builder.put(logbook.flown(self._campaign, entry, flight, hour))
        assert ship.trip
        # Weakened since the roll, it can be lost to a blow that it was to have lived through.
        wrecked = builder.latest(ship).status == "destroyed" and ship.status != "destroyed"
        halts = [event.halt for event in events if event.halt and event.hour == hour]
        if wrecked and not (over and result.status == "destroyed"):
            self._wreck(ship)
            self._passing.news.append(f"{title_of(ship)} is destroyed.")
            self._passing.paused |= ship.id in self._watched
        elif over:
            self._end(ship, ship.trip, flight)
        elif halts and (why := shut_ahead(self._campaign, flight, halts[-1], builder.clock)):
            self._turn_back(ship, ship.trip, flight, why)
        else:
            flight = replace(flight, flown=hour, passed=flight.passed + len(events))
            builder.put(ship, trip=replace(ship.trip, flight=flight))

    def _turn_back(self, ship: Ship, trip: Trip, flight: Flight, why: str) -> None:
        """The next lane has closed since the stage was rolled, or the dice have made the ship late for it."""
        builder, event = self._builder, Event(hour=0.0, text=why, told="The way ahead is closed.")
        _cut_short(builder, flight, logbook.STOPPED)
        ship = builder.latest(ship)
        course = trip.course and still_to_go(trip.course, ship.location, [flight.step, *trip.ahead])
        self._befall(builder.put(ship, trip=None, status="ready", interrupted=course), [event])

    def _end(self, ship: Ship, trip: Trip, flight: Flight) -> None:
        status = flight.result.status
        if isinstance(entry := self._builder.get(flight.entry), LogEntry):
            self._builder.put(logbook.closed(entry, flight.result))
        onward = replace(trip, flight=None) if trip.ahead and status == "ready" else None
        ship = self._builder.put(ship, trip=onward, status=status)
        if ship.id != self._in_hand and not flight_of(ship := self._go_on(ship)):
            state = "waits for its next roll" if ship.trip else "has arrived" if status == "ready" else f"is {status}"
            self._passing.news.append(f"{title_of(ship)} {state}.")

    def _go_on(self, ship: Ship) -> Ship:
        """A ship that nobody is steering takes its next stage by itself, unless the dice are the players' to roll."""
        if not (ship.trip and ship.trip.ahead) or ship.status != "ready":
            return ship
        builder, (step, *ahead) = self._builder, ship.trip.ahead
        try:
            stage = stage_at(builder.rulebook[step.ruleset], builder.present, ship, replace(step, start=ship.location))
            if stage.plan.refusal:
                return ship
        except NavigatorError:
            return ship  # the GM reads why on taking it in hand
        run = Run(stage.passage, self._random)
        if run.ask and ship.crewed:
            return ship
        run.finish()
        return _begin(builder, ship, stage, run, replace(ship.trip, ahead=tuple(ahead)))
