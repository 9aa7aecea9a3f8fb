"""Time passing for every ship, from one moment that matters to the next, so that how it is split up never does."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field
from random import Random
from typing import Any

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.fields import FAR
from navigator.campaign.fleet import hull_of, leader_of
from navigator.campaign.parts.fleet_state import Fix
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Encounter, LogEntry, Ship
from navigator.campaign.space.whereabouts import in_orbit, is_placed, title_of
from navigator.campaign.time import timeline as dates_timeline
from navigator.campaign.time.dated import as_of, turning_points
from navigator.campaign.trips import Event, Flight, Trip
from navigator.travel.fly import encounters, harm, logbook
from navigator.travel.fly.edit_builder import EditBuilder
from navigator.travel.fly.fleet.contacts import Lookout
from navigator.travel.fly.fleet.paths import fixes_of
from navigator.travel.fly.fleet.self_steering import SelfSteering, departure_of, keeps_time
from navigator.travel.fly.fleet.settling import settle
from navigator.travel.fly.fleet.timetables import after_call
from navigator.travel.fly.flights import burnt, cut_short, flight_of, halt, still_to_go
from navigator.travel.fly.pace import INSTANT, beat_at, stays_put, whereabouts
from navigator.travel.plan.dated import shut_ahead
from navigator.travel.ruleset import Rulebook
from navigator.travel.stages import stores
from navigator.travel.stages.run import Run
from navigator.travel.stages.upkeep import Upkeep, no_waiting
from navigator.travel.tracks import location_at, shares_of

MOST_MOMENTS = 5000  # in one advance: timetables that loop have no end of them


@dataclass
class Passing:
    """What came of moving the clock."""

    edit: Edit = field(default_factory=lambda: Edit("", ()))
    hours: float = 0.0
    paused: bool = False  # by an encounter, a contact, an incident, a stop, or trouble that will not wait
    news: list[str] = field(default_factory=list)  # for the GM


def advance(
    rulebook: Rulebook, campaign: Campaign, in_hand: str, hours: float, random: Random, *, play_out: bool = True
) -> Passing:
    """Move the clock and every ship. It stops early where the ship in hand ends its stage, at whatever the GM must
    answer, and when an orbit decays; and at a random encounter too, if the trip is played out."""
    return _ClockAdvance(EditBuilder(rulebook, campaign), in_hand, random, play_out).keep(hours)


def _matters(event: Event) -> bool:
    """Whether the clock must come to its very hour."""
    return bool(event.effects or event.halt) or event.kind in ("encounter", "incident", "stop")


class _ClockAdvance:
    """A ship that nobody watches is brought up to the clock only at its own moments, and at the end."""

    def __init__(self, builder: EditBuilder, in_hand: str, random: Random, play_out: bool) -> None:
        self._builder, self._in_hand, self._random, self._play_out = builder, in_hand, random, play_out
        campaign = self._campaign = builder.campaign
        held = [ship for ship in campaign.ships.values() if ship.id == in_hand]
        theirs = [ship for ship in campaign.ships.values() if ship.crewed] or held
        self._theirs = list(dict.fromkeys(hull_of(campaign, ship).id for ship in theirs))
        self._watched = {
            one.id for ship in (*held, *theirs) for one in (ship, leader_of(campaign, hull_of(campaign, ship)))
        }
        self._starts: dict[str, float] = {}
        self._paths: dict[str, list[Fix]] = {}
        self._brought = dict.fromkeys(campaign.ships, builder.clock)  # the hour that each ship is up to
        self._passing = Passing()
        self._turning_points = turning_points(campaign)
        self._lookout = Lookout(builder, [ship.id for ship in theirs], self._path_of)
        self._steering = SelfSteering(builder, random, self._passing.news)

    def keep(self, hours: float) -> Passing:
        builder, passing, until = self._builder, self._passing, self._builder.clock + hours
        in_hand = self._campaign.ships.get(self._in_hand)
        if in_hand and (flight := flight_of(in_hand)):
            until = self._began(flight) + min(flight.flown + hours, FAR if keeps_time(in_hand) else flight.result.hours)
        elif in_hand and hours and (why := no_waiting(builder.rulebook, self._campaign, in_hand)):
            return Passing(paused=True, news=[f"{title_of(in_hand)}: {why}"])
        self._strike(builder.ships)
        until = builder.clock if passing.paused else until
        for ship in list(builder.ships.values()) if hours else ():
            if ship.id not in self._watched or keeps_time(ship):
                self._steering.go_on(builder.latest(ship))
        for _ in range(MOST_MOMENTS):
            self._pass_to_next_moment(until)
            if passing.paused or (builder.clock >= until and not self._unfinished(until)):
                break
        else:
            passing.paused = True
            passing.news.append(f"The clock paused after {MOST_MOMENTS:,} arrivals and departures. Advance it again.")
        self._catch_up()
        changes = dates_timeline.between(self._campaign, self._campaign.settings.clock, builder.clock)
        passing.news[:] = dict.fromkeys([*passing.news, *(f"{change.text}." for change in changes)])
        passing.hours, passing.edit = builder.clock - self._campaign.settings.clock, builder.edit("Advance")
        return passing

    def _began(self, flight: Flight) -> float:
        """By its log entry, so that no rounding builds up; unless the GM has since reset the clock."""
        if flight.entry not in self._starts:
            entry, began = self._builder.get(flight.entry), round(self._builder.clock - flight.flown, 9)
            logged = entry.when if isinstance(entry, LogEntry) else began
            self._starts[flight.entry] = logged if abs(logged - began) < 1e-5 else began
        return self._starts[flight.entry]

    def _path_of(self, ship: Ship) -> list[Fix]:
        if not (flight := flight_of(ship)) or stays_put(flight):
            return [Fix(self._builder.clock, ship.location)]
        if flight.entry not in self._paths:
            self._paths[flight.entry] = fixes_of(self._builder.rulebook, self._campaign, flight, self._began(flight))
        return self._paths[flight.entry]

    def _unfinished(self, until: float) -> bool:
        """Whether a stage that takes no time has just been begun."""
        flights = filter(None, map(flight_of, self._builder.ships.values()))
        return any(self._began(one) + one.result.hours <= until for one in flights)

    def _moment_of(self, ship: Ship) -> float:
        if flight := flight_of(ship):
            hours = (event.hour for event in flight.result.events[flight.passed :] if _matters(event))
            return self._began(flight) + next(hours, flight.result.hours)
        departs = departure_of(ship, self._builder.clock)
        return FAR if departs is None else departs

    def _pass_to_next_moment(self, until: float) -> None:
        builder, clock = self._builder, self._builder.clock
        for ship in list(builder.ships.values()) if until > clock else ():
            if departure_of(ship, clock + INSTANT) == clock + INSTANT:
                self._bring_up([ship.id] if self._brought[ship.id] < clock else [])
                self._steering.depart(builder.latest(ship))
        due = {id: self._moment_of(ship) for id, ship in builder.ships.items()}
        planned, contacts = self._planned(), self._lookout.coming()
        idle = (event for id in self._watched for event in self._idle(builder.ships[id], clock, until - clock))
        turning = next((hour for hour in self._turning_points if hour > clock + INSTANT), FAR)
        moments = [*due.values(), turning, *(when for when, _, _ in planned), *(change.hour for change in contacts)]
        moments += [clock + event.hour for event in idle if event.text]
        now = max(min([until, *(moment for moment in moments if moment < until - INSTANT)]), clock)

        builder.put(self._campaign.settings, clock=now)
        for when, encounter, ship in planned:
            if when <= now + INSTANT and builder.latest(encounter).state == "planned":
                builder.put(encounter, state="met", ship=ship.id)
                self._passing.paused = True
        # A ship is lost from view only once time moves on: the clock may be halting at the moment that it jumps.
        contacts = [
            one for one in contacts if one.hour <= now + INSTANT and (one.kind != "loses" or one.hour < until - INSTANT)
        ]
        awake = {
            *self._watched,
            *(id for id, hour in due.items() if hour <= now + INSTANT),
            *(one.theirs for one in contacts),
        }
        awake |= {
            ship.id for ship in builder.ships.values() if ship.leader and leader_of(builder.present, ship).id in awake
        }
        ended = self._bring_up([id for id in builder.ships if id in awake or turning <= now + INSTANT])
        for change in sorted(contacts, key=lambda change: (change.kind == "loses", change.kind == "meets")):
            self._passing.paused |= self._lookout.happen(change)
        for id, trip, flight in ended:
            self._go_on(builder.ships[id], trip, flight)

    def _catch_up(self) -> None:
        self._bring_up([id for id, hour in self._brought.items() if hour < self._builder.clock])

    def _bring_up(self, ids: Sequence[str]) -> list[tuple[str, Trip, Flight]]:
        """Gives the stages that have ended."""
        builder, ended = self._builder, []
        for id in ids:
            ship, since = builder.ships[id], self._brought[id]
            for event in self._idle(ship, since, builder.clock - since):
                self._befall(builder.ships[id], [event], since)
            self._use_stores(id, hours=builder.clock - since)
            self._brought[id], ship = builder.clock, builder.ships[id]
            if ship.trip and (flight := ship.trip.flight) and self._fly(ship, flight):
                ended.append((id, ship.trip, flight))
        self._strike(ids)
        self._passing.news += settle(builder)
        return ended

    def _use_stores(self, id: str, **uses: Any) -> None:
        if (ship := self._builder.ships[id]).stores and not keeps_time(ship):
            after = self._builder.put(stores.used(self._campaign, ship, **uses))
            self._passing.news += [f"{title_of(ship)} has run out of {name}." for name in stores.run_out(ship, after)]

    def _strike(self, ids: Iterable[str]) -> None:
        """What the rules do to ships at this moment, such as a shockwave. Nothing reaches one in hyperspace."""
        present = as_of(self._builder.present)
        for ruleset in self._builder.rulebook.in_use(present):
            for ship in [self._builder.ships[id] for id in ids]:
                flight = flight_of(ship)
                if flight and flight.step.hops and not is_placed(ship.location):
                    ship = replace(ship, location=Location())
                if ship.status != "destroyed" and not ship.aboard and (passage := ruleset.befalls(present, ship)):
                    self._befall(self._builder.latest(ship), Run(passage, self._random).finish().events)

    def _planned(self) -> list[tuple[float, Encounter, Ship]]:
        """They are planned for the players: another ship passes them by."""
        builder, present = self._builder, self._builder.present
        ships = sorted((builder.ships[id] for id in self._theirs), key=lambda ship: bool(ship.leader))
        return [
            (builder.clock + wait, encounter, ship)
            for encounter in self._campaign.encounters.values()
            if encounter.state == "planned"
            for ship in ships
            if (wait := encounters.falls_in(present, encounter, ship)) is not None
        ]

    def _idle(self, ship: Ship, since: float, hours: float) -> list[Event]:
        flight = flight_of(ship)
        if hours <= 0 or ship.status == "destroyed" or (flight and not stays_put(flight)):
            return []
        then = copy(self._campaign)
        then.settings = replace(then.settings, clock=since)
        # A hangar is in no orbit of its own.
        ship = replace(ship, location=Location(system=ship.location.system)) if ship.aboard else ship
        return [event for one in self._builder.rulebook.in_use(then) for event in one.idle(then, ship, hours)]

    def _befall(self, ship: Ship, events: Sequence[Event], since: float | None = None) -> None:
        """What happens to a ship apart from its stage gets an entry of its own. Their hours count from `since`."""
        builder = self._builder
        there = next((event.halt for event in events if event.halt), ship.location)
        if said := [event for event in events if event.text]:
            self._tell(ship, (builder.clock if since is None else since) + said[0].hour, there, said)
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
            halt(builder, ship)

    def _tell(self, ship: Ship, when: float, there: Location, events: Sequence[Event]) -> None:
        self._builder.put(logbook.happened(self._campaign, ship, when, there, events))
        self._passing.news.append(f"{title_of(ship)}: {' '.join(event.text for event in events)}")

    def _must_act(self, ship: Ship) -> bool:
        return ship.id in self._watched and bool(no_waiting(self._builder.rulebook, self._builder.present, ship))

    def _wreck(self, ship: Ship) -> None:
        if flight := flight_of(ship):
            cut_short(self._builder, flight, "destroyed")
        self._builder.put(ship, trip=None)

    def _fly(self, ship: Ship, flight: Flight) -> bool:
        """Bring a ship up to the clock. True if its stage is then over."""
        builder, result, began = self._builder, flight.result, self._began(flight)
        over = began + result.hours <= builder.clock + INSTANT
        events = [e for e in result.events[flight.passed :] if over or began + e.hour <= builder.clock + INSTANT]
        marks = [event.hour for event in events[-1:]] + [beat.hour for beat in result.pace] + [flight.flown]
        exact = (hour for hour in marks if abs(began + hour - builder.clock) <= INSTANT)
        hour = result.hours if over else max(next(exact, round(builder.clock - began, 9)), flight.flown)
        builder.put(burnt(builder.rulebook, self._campaign, ship, flight, hour))
        for event in events:
            self._pass(ship, flight, event)
        if not stays_put(flight) or (over and result.end):
            builder.put(ship, location=whereabouts(flight, hour))
        if isinstance(entry := builder.get(flight.entry), LogEntry):
            entry = logbook.with_events(entry, events, self._campaign.settings)
            builder.put(logbook.flown(self._campaign, entry, flight, hour, lost=bool(ship.believed)))
        elif blows := [event for event in events if event.kind == "hazard" and event.text and event.effects]:
            self._tell(there := builder.latest(ship), builder.clock, there.location, blows)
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
            return True
        elif halts and (why := shut_ahead(self._campaign, flight, halts[-1], builder.clock)):
            self._turn_back(ship, ship.trip, flight, why)
        else:
            flight = replace(flight, flown=hour, passed=flight.passed + len(events))
            builder.put(ship, trip=replace(ship.trip, flight=flight))
        return False

    def _pass(self, ship: Ship, flight: Flight, event: Event) -> None:
        builder, watched = self._builder, ship.id in self._watched
        before = builder.latest(ship)
        builder.suffer(ship.id, harm.fitted(before, event))
        self._passing.news += [
            f"{title_of(ship)} has run out of {name}." for name in stores.run_out(before, builder.latest(ship))
        ]
        if event.kind in ("incident", "stop"):
            self._passing.news.append(f"{title_of(ship)}: {event.text}")
            self._passing.paused |= watched or event.kind == "stop"
        if event.kind == "encounter" and watched:
            there, when = whereabouts(flight, event.hour), self._began(flight) + event.hour
            met = encounters.at_random(
                builder.present, replace(builder.latest(ship), location=there), when, self._random
            )
            from_table = any(id in self._campaign.roll_tables for id in event.sources)
            builder.put(replace(met, name=event.text[:500], group=()) if from_table else met)
            self._passing.paused |= self._play_out

    def _turn_back(self, ship: Ship, trip: Trip, flight: Flight, why: str) -> None:
        """The next lane has closed since the stage was rolled, or the dice have made the ship late for it."""
        builder, event = self._builder, Event(hour=0.0, text=why, told="The way ahead is closed.")
        cut_short(builder, flight, logbook.STOPPED)
        ship = builder.latest(ship)
        course = None if trip.scheduled else trip.course
        course = course and still_to_go(course, ship.location, [flight.step, *trip.ahead])
        ship = builder.put(ship, trip=None, status="ready", interrupted=course)
        if not ship.leader:
            self._befall(ship, [event])

    def _end(self, ship: Ship, trip: Trip, flight: Flight) -> None:
        builder, status, step = self._builder, flight.result.status, flight.step
        if isinstance(entry := builder.get(flight.entry), LogEntry):
            builder.put(logbook.closed(entry, flight.result))
        journey = leader_of(builder.present, self._campaign.ships[ship.id]).trip if ship.leader else trip
        journey = journey or Trip()
        ports = stores.ports_in(self._campaign, step, journey.ahead, journey=bool(journey.course)) * (status == "ready")
        jump_points = builder.rulebook.interstellar(self._campaign).jump_points
        self._use_stores(ship.id, jumps=stores.jumps_in(step, jump_points=jump_points), ports=ports)
        onward = replace(trip, flight=None) if trip.ahead and status == "ready" else None
        believed = (ship.believed or _expected_at(flight)) if status == "lost" else None
        ship = builder.put(ship, trip=onward, status=status, believed=believed)
        if trip.scheduled and not onward and status == "ready" and ship.timetable:
            builder.put(ship, timetable=after_call(ship.timetable, builder.clock))

    def _go_on(self, ship: Ship, trip: Trip, flight: Flight) -> None:
        """Once its whole wing has ended the stage too."""
        if trip.course and trip.course.quarry and not ship.trip and ship.status == "ready":
            self._catch_up()
            ship = self._steering.close_in(ship, trip.course, flight.result.hours)
        elif ship.id != self._in_hand or keeps_time(ship):
            ship = self._steering.go_on(ship)
        routine = ship.status == "ready" and (ship.leader or (trip.scheduled and not ship.trip))
        if ship.id != self._in_hand and not (flight_of(ship) or routine):
            state = "has arrived" if ship.status == "ready" else f"is {ship.status}"
            self._passing.news.append(f"{title_of(ship)} {'waits for its next roll' if ship.trip else state}.")


def _expected_at(flight: Flight) -> Location:
    """Where a ship would be if the stage had gone as its crew meant it to, so far."""
    share = beat_at(flight.result, flight.result.hours).share
    if share == 1 or not flight.track:
        return in_orbit(flight.step.end)
    passed = zip(flight.step.hops, shares_of(flight.track)[1:], strict=False)
    system = next((hop.target for hop, at in passed if abs(at - share) < 1e-9), "")
    return Location(system=system) if system else location_at(flight.track, share)
