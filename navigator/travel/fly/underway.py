"""Bringing ships up to the clock: what they burn, meet and suffer on the way, and what the log says of it."""

from collections.abc import Collection, Iterable, Sequence
from random import Random
from typing import Literal

from msgspec.structs import replace

from navigator.campaign.fields import FAR
from navigator.campaign.fleet import hull_of, leader_of, wingmen
from navigator.campaign.parts.fleet_state import Fix
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import LogEntry, Ship
from navigator.campaign.space.whereabouts import in_orbit, is_placed, title_of
from navigator.campaign.time.dated import dated
from navigator.campaign.trips import Event, Flight, Trip
from navigator.travel.fly import encounters, logbook
from navigator.travel.fly.edit_builder import EditBuilder
from navigator.travel.fly.fleet.paths import fixes_of
from navigator.travel.fly.fleet.self_steering import departure_of
from navigator.travel.fly.fleet.settling import settle
from navigator.travel.fly.fleet.timetables import after_call
from navigator.travel.fly.flights import cut_short, flight_of, halt, still_to_go
from navigator.travel.fly.losses import hand_over, has_no_hull, out_of_action, runs_dry_at
from navigator.travel.fly.pace import INSTANT, beat_at, stays_put, whereabouts
from navigator.travel.ruleset import UPKEEP
from navigator.travel.stages import stores
from navigator.travel.stages.dated import shut_ahead
from navigator.travel.stages.run import Run
from navigator.travel.stages.upkeep import no_waiting
from navigator.travel.tracks import location_at, shares_of
from navigator.travel.voyage import at_stages_end, counts_supplies, flown_to, keeps_time, still_ahead
from navigator.travel.words.notices import Notice
from navigator.travel.world import world_at

Ended = tuple[str, Trip, Flight]  # a ship whose stage is over, with its trip and that stage as they were


class Underway:
    """The ships during one advance of the clock. `clock` says when each is to be brought up."""

    def __init__(
        self, builder: EditBuilder, in_hand: str, random: Random, *, halting: bool, holding: Collection[str]
    ) -> None:
        self.builder = builder
        self.in_hand = in_hand
        self.holding = frozenset(holding)
        self.paused = False
        self.news: list[str] = []
        self._random = random
        self._halting = halting
        campaign = self._campaign = builder.campaign
        held = [campaign.ships[in_hand]] if in_hand in campaign.ships else []
        crews = [ship for ship in campaign.ships.values() if ship.crewed] or held
        self.crews = [ship.id for ship in crews]
        self.hulls = list(dict.fromkeys(hull_of(campaign, ship).id for ship in crews))
        # What happens to these halts the clock for the GM.
        self.watched = {
            one.id for ship in (*held, *crews) for one in (ship, leader_of(campaign, hull_of(campaign, ship)))
        }
        self._never_closes = not dated(campaign)
        self._starts: dict[str, float] = {}
        self._paths: dict[str, list[Fix]] = {}
        self._brought = dict.fromkeys(campaign.ships, builder.clock)  # the hour that each ship is up to

    def flight_of(self, ship: Ship) -> Flight | None:
        return None if ship.id in self.holding else flight_of(ship)

    def began(self, flight: Flight) -> float:
        """The hour at which it began. That is its log entry's, so that no rounding builds up, if the two agree."""
        if flight.entry not in self._starts:
            entry = self.builder.get(flight.entry)
            began = round(self.builder.clock - flight.flown, 9)
            logged = entry.when if isinstance(entry, LogEntry) else began
            self._starts[flight.entry] = logged if abs(logged - began) < 1e-5 else began
        return self._starts[flight.entry]

    def path_of(self, ship: Ship) -> list[Fix]:
        if not (flight := self.flight_of(ship)) or stays_put(flight):
            return [Fix(self.builder.clock, ship.location)]
        if flight.entry not in self._paths:
            self._paths[flight.entry] = fixes_of(self.builder.rulebook, self._campaign, flight, self.began(flight))
        return self._paths[flight.entry]

    def next_moment(self, ship: Ship) -> float:
        """The next hour at which the clock must come to this ship."""
        if flight := self.flight_of(ship):
            unheeded = self._never_closes and keeps_time(ship) and ship.id not in self.watched
            hours = (one.hour for one in flight.result.events[flight.passed :] if _matters(one, unheeded=unheeded))
            return self.began(flight) + min(next(hours, flight.result.hours), self._runs_dry_at(ship, flight))
        departs = None if ship.id in self.holding else departure_of(ship, self.builder.clock)
        return FAR if departs is None else departs

    def check_all(self) -> None:
        """Before any time passes, deals with ships that are flying with no hull, and with whatever strikes now."""
        for ship in list(self.builder.ships.values()):
            if flight_of(ship) and has_no_hull(self.builder.rulebook, self._campaign, ship):
                self._lose(self.builder.latest(ship), "destroyed")
        self._apply_sudden_events(self.builder.ships)

    def catch_up(self, ids: Iterable[str] | None = None) -> None:
        """Brings up those of these ships, or of all, that are behind the clock."""
        behind = [id for id in (self._brought if ids is None else ids) if self._brought[id] < self.builder.clock]
        if behind or ids is None:
            self.bring_up(behind)

    def bring_up(self, ids: Collection[str]) -> list[Ended]:
        builder = self.builder
        journeys = {id: leader_of(builder.present, builder.ships[id]).trip for id in ids if builder.ships[id].leader}
        ended = []
        for id in ids:
            since = self._brought[id]
            for event in self.idle(builder.ships[id], since, builder.clock - since):
                self._apply_events(builder.ships[id], [event], since)
            if counts_supplies(ship := builder.ships[id]):
                ship = self._put(stores.used(self._campaign, ship, hours=builder.clock - since))
            self._brought[id] = builder.clock
            if (
                ship.trip
                and (flight := self.flight_of(ship))
                and self._fly(ship, flight, journeys.get(id) or ship.trip)
            ):
                ended.append((id, ship.trip, flight))
        self._apply_sudden_events(ids)
        self._hand_over(ended)
        self.news += settle(builder)
        return ended

    def idle(self, ship: Ship, since: float, hours: float) -> list[Event]:
        """What befalls a ship that stays put for so long."""
        flight = flight_of(ship)
        if hours <= 0 or ship.status == "destroyed" or (flight and not stays_put(flight)):
            return []
        then = world_at(self._campaign, since)
        # A hangar is in no orbit of its own.
        ship = replace(ship, location=Location(system=ship.location.system)) if ship.aboard else ship
        return [event for one in self.builder.rulebook.in_use(then) for event in one.idle(then, ship, hours)]

    def _put(self, ship: Ship) -> Ship:
        before = self.builder.ships[ship.id]
        if ship is not before:
            self.news += (
                Notice(title_of(ship), f"has run out of {name}", f"have run out of {name}")
                for name in stores.run_out(before, ship)
            )
            self.builder.put(ship)
        return ship

    def _apply_sudden_events(self, ids: Iterable[str]) -> None:
        """What the rules do to ships at this moment, such as a shockwave. Nothing reaches one in hyperspace."""
        present = self.builder.present
        for ruleset in self.builder.rulebook.in_use(present):
            for ship in [self.builder.ships[id] for id in ids]:
                flight = flight_of(ship)
                if flight and flight.step.hops and not is_placed(ship.location):
                    ship = replace(ship, location=Location())
                if ship.status != "destroyed" and not ship.aboard and (passage := ruleset.befalls(present, ship)):
                    self._apply_events(self.builder.latest(ship), Run(passage, self._random).finish().events)

    def _apply_events(self, ship: Ship, events: Sequence[Event], since: float | None = None) -> None:
        """What happens to a ship apart from its stage gets an entry of its own. Their hours count from `since`."""
        builder = self.builder
        there = next((event.halt for event in events if event.halt), ship.location)
        if said := [event for event in events if event.text]:
            self._tell(ship, (builder.clock if since is None else since) + said[0].hour, there, said)
            self.paused |= ship.id in self.watched
        for event in events:
            builder.suffer(ship.id, event)
        ship = builder.put(ship, location=there)
        flight = flight_of(ship)
        if ship.status == "destroyed":
            self._lose(ship, "destroyed", told=bool(said))
        elif said and flight and flight.step.ruleset == UPKEEP and self._must_act(ship):
            if isinstance(entry := builder.get(flight.entry), LogEntry):
                builder.put(logbook.flown(self._campaign, entry, flight, flight.flown + said[0].hour))
            halt(builder, ship)

    def _tell(self, ship: Ship, when: float, there: Location, events: Sequence[Event]) -> None:
        self.builder.put(logbook.happened(self._campaign, ship, when, there, events))
        self.news.append(Notice(title_of(ship), " ".join(event.text for event in events)))

    def _must_act(self, ship: Ship) -> bool:
        return ship.id in self.watched and bool(no_waiting(self.builder.rulebook, self.builder.present, ship))

    def _lose(self, ship: Ship, fate: Literal["destroyed", "stranded"], *, told: bool = False) -> None:
        """Its flight ends here and now. `told` if the log already says why."""
        out_of_action(self.builder, ship, fate, logged=told)
        if not told:
            self.news.append(Notice(title_of(ship), f"is {fate}", f"are {fate}"))
        self.paused |= ship.id in self.watched
        self._lead_on(ship, ship.trip)

    def _runs_dry_at(self, ship: Ship, flight: Flight) -> float:
        return runs_dry_at(self.builder.rulebook, self._campaign, ship, flight)

    def _fly(self, ship: Ship, flight: Flight, journey: Trip) -> bool:
        """Brings a ship in flight up to the clock. True if its stage is then over."""
        builder = self.builder
        result = flight.result
        elapsed = builder.clock - self.began(flight)
        dry = self._runs_dry_at(ship, flight)
        stranded = dry <= elapsed + INSTANT
        over = result.hours <= elapsed + INSTANT and not stranded
        events = [one for one in result.events[flight.passed :] if over or one.hour <= min(elapsed, dry) + INSTANT]
        marks = [event.hour for event in events[-1:]] + [beat.hour for beat in result.pace] + [flight.flown]
        exact = (hour for hour in marks if abs(hour - elapsed) <= INSTANT)
        hour = result.hours if over else dry if stranded else max(next(exact, round(elapsed, 9)), flight.flown)

        after = flown_to(builder.rulebook, builder.present, ship, flight, hour, events)
        # Weakened since the roll, it can be lost to a blow that it was to have lived through.
        wrecked = after.status == "destroyed" != ship.status and not (over and result.status == "destroyed")
        if over and not wrecked:
            after = at_stages_end(builder.rulebook, builder.present, after, flight, journey)
            after = replace(after, believed=(ship.believed or _expected_at(flight)) if after.status == "lost" else None)
        after = self._put(after)
        for event in events:
            self._pass(after, flight, event)
        told = self._log(after, flight, hour, events, lost=bool(ship.believed))

        assert ship.trip
        halts = [event.halt for event in events if event.halt and event.hour == hour]
        if wrecked or stranded:
            self._lose(after, "destroyed" if wrecked else "stranded", told=told and wrecked)
        elif over:
            self._end(after, ship.trip, flight, told=told)
            return True
        elif halts and (why := shut_ahead(self._campaign, flight, halts[-1], builder.clock)):
            self._turn_back(after, ship.trip, flight, why)
        else:
            flight = replace(flight, flown=hour, passed=flight.passed + len(events))
            builder.put(after, trip=replace(ship.trip, flight=flight))
        return False

    def _log(self, ship: Ship, flight: Flight, hour: float, events: Sequence[Event], *, lost: bool) -> bool:
        """Adds to the stage's entry. A wingman has none, so a blow gets one of its own, and this then says so."""
        if isinstance(entry := self.builder.get(flight.entry), LogEntry):
            self.builder.put(logbook.flown(self._campaign, logbook.with_events(entry, events), flight, hour, lost=lost))
            return False
        if blows := [event for event in events if event.kind == "hazard" and event.text and event.effects]:
            self._tell(ship, self.builder.clock, ship.location, blows)
        return bool(blows)

    def _pass(self, ship: Ship, flight: Flight, event: Event) -> None:
        """What an event does beyond the ship itself."""
        builder = self.builder
        watched = ship.id in self.watched
        builder.change_map(ship, event)
        if event.kind in ("incident", "stop"):
            self.news.append(Notice(title_of(ship), event.text))
            self.paused |= event.kind == "stop" or (watched and self._halting)
        if event.kind == "encounter" and watched and ship.status != "destroyed":
            there = whereabouts(flight, event.hour)
            when = self.began(flight) + event.hour
            met = replace(
                encounters.at_random(builder.present, replace(ship, location=there), when, self._random), at=there
            )
            from_table = any(id in self._campaign.roll_tables for id in event.sources)
            builder.put(replace(met, name=event.text[:500], group=()) if from_table else met)
            self.paused |= self._halting

    def _turn_back(self, ship: Ship, trip: Trip, flight: Flight, why: str) -> None:
        """The next lane has closed since the stage was rolled, or the dice have made the ship early or late."""
        cut_short(self.builder, flight, logbook.STOPPED)
        course = None if trip.scheduled else trip.course
        course = course and still_to_go(course, ship.location, [flight.step, *trip.ahead])
        ship = self.builder.put(ship, trip=None, status="ready", interrupted=course)
        if not ship.leader:
            self._apply_events(ship, [Event(hour=0.0, text=why, told="The way ahead is closed.")])

    def _end(self, ship: Ship, trip: Trip, flight: Flight, *, told: bool) -> None:
        builder = self.builder
        if isinstance(entry := builder.get(flight.entry), LogEntry):
            builder.put(logbook.closed(entry, flight.result))
        elif ship.status in ("destroyed", "stranded"):
            self.paused |= ship.id in self.watched and bool(ship.leader)
            if not told:
                builder.put(logbook.befell(self._campaign, ship, builder.clock, ship.status))
        ahead = still_ahead(trip.ahead, builder.clock) if ship.status == "ready" else ()
        ship = builder.put(ship, trip=replace(trip, flight=None, ahead=ahead) if ahead else None)
        if trip.scheduled and not ahead and ship.status == "ready" and ship.timetable:
            builder.put(ship, timetable=after_call(ship.timetable, builder.clock))

    def _hand_over(self, ended: Sequence[Ended]) -> None:
        """A leader whose stage has gone wrong leaves the journey to the ships whose stage has not."""
        ships = self.builder.ships
        for id, trip, _ in ended:
            leader = ships.get(ships[id].leader)
            if not leader and ships[id].status != "ready":
                self._lead_on(ships[id], trip)
            elif leader and (flight := flight_of(leader)) and ships[id].status == "ready" != flight.result.status:
                self._lead_on(leader, leader.trip)

    def _lead_on(self, leader: Ship, trip: Trip | None) -> None:
        if heir := hand_over(self.builder, leader, trip, wingmen(self.builder.present, leader)):
            self.news.append(f"{title_of(heir)} now leads the wing.")
            self.paused |= leader.id in self.watched
            self.watched |= {heir.id} if leader.id in self.watched else set()
            self.in_hand = heir.id if self.in_hand == leader.id else self.in_hand


def _matters(event: Event, *, unheeded: bool) -> bool:
    """Whether the clock must come to its very hour. An `unheeded` ship has no reason to stop at a system in passing."""
    halts = event.halt and (is_placed(event.halt) or not unheeded)
    return bool(event.effects or halts) or event.kind in ("encounter", "incident", "stop")


def _expected_at(flight: Flight) -> Location:
    """Where a ship would be if the stage had gone as its crew meant it to, so far."""
    share = beat_at(flight.result, flight.result.hours).share
    if share == 1 or not flight.track:
        return in_orbit(flight.step.end)
    passed = zip(flight.step.hops, shares_of(flight.track)[1:], strict=False)
    system = next((hop.target for hop, at in passed if abs(at - share) < 1e-9), "")
    return Location(system=system) if system else location_at(flight.track, share)
