"""What a ship does with nobody at its helm: its next stage, its timetable, and the last stretch to its quarry."""

import dataclasses
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from random import Random

import msgspec
from msgspec.structs import replace

from navigator.campaign.fields import FAR
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import in_orbit, title_of
from navigator.campaign.time.dated import dated, turning_points
from navigator.campaign.trips import Course, Flight, Step, Trip
from navigator.errors import NavigatorError
from navigator.travel.fly.edit_builder import EditBuilder
from navigator.travel.fly.fleet.as_planned import as_planned
from navigator.travel.fly.fleet.intercepts import PATIENCE, intercept, last_stretch
from navigator.travel.fly.fleet.paths import are_together
from navigator.travel.fly.fleet.timetables import after_call, leg, path_ahead, supplied
from navigator.travel.fly.flights import flight_of, set_out
from navigator.travel.fly.pace import INSTANT
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.ruleset import Stage
from navigator.travel.stages.formation import left_behind, stretched
from navigator.travel.stages.run import Run
from navigator.travel.stages.staging import Company, company_of
from navigator.travel.voyage import keeps_time, next_stage
from navigator.travel.words.notices import Notice

_CLOSING = "Closing in"  # the key in a result's values that marks the last stretch to a quarry
_RETRY_HOURS = 24.0
_MOST_FIXES_FOLLOWED = 24  # of a quarry's way ahead, which on a timetable that loops has no end


class SelfSteering:
    def __init__(self, builder: EditBuilder, random: Random, news: list[str]) -> None:
        self._builder = builder
        self._random = random
        self._news = news
        self._routine: dict[bytes, Stage] = {}  # the jumps that ships on timetables make again and again

    def go_on(self, ship: Ship) -> Ship:
        """Its next stage, unless the dice are the players' to roll."""
        if not (ship.trip and ship.trip.ahead) or ship.trip.flight or ship.status != "ready":
            return ship
        builder = self._builder
        present = builder.present
        step, *ahead = ship.trip.ahead
        diceless = keeps_time(ship)
        leader = supplied(builder.rulebook, present, ship) if diceless else ship
        company = company_of(present, leader) if builder.attached else (leader,)
        step = replace(step, start=ship.location)
        if not (stage := self._routine_stage(company, step) if diceless else self._stage(company, step)):
            # The GM reads why on taking it in hand.
            return builder.put(ship, trip=None) if ship.trip.scheduled else ship
        run = Run(stage.passage, self._random)
        if run.ask and ship.crewed:
            return ship
        run.finish()
        self._news += [f"{one.line.text}. {one.line.why}" for one in left_behind(stage)]
        return set_out(
            builder, ship, stage, run, replace(ship.trip, ahead=tuple(ahead)), logged=ship.crewed or not diceless
        )

    def hunt(self, ship: Ship) -> Ship:
        """Sets out to cut its quarry off, or failing that for the last place where the quarry is known to be going."""
        builder = self._builder
        present = builder.present
        quarry = present.ships[ship.hunts]
        last_known = list(islice(path_ahead(builder.rulebook, present, quarry), _MOST_FIXES_FOLLOWED))[-1].at
        steps: Sequence[Step] = ()
        course = Course(end=in_orbit(last_known), quarry=quarry.id)
        if quarry.status != "destroyed" and not are_together(present, ship.location, quarry.location):
            with suppress(NavigatorError):
                steps = intercept(builder.rulebook, present, ship, course)[0].steps
        if quarry.status != "destroyed" and not (steps or are_together(present, ship.location, last_known)):
            try:
                steps = plan_journey(builder.rulebook, present, ship, course).steps
            except NavigatorError as error:
                self._news.append(f"{title_of(ship)} cannot follow {title_of(quarry)}. {error}")
        if not steps:
            return ship
        gone = self.go_on(builder.put(ship, trip=Trip(course=course, ahead=tuple(steps))))
        return gone if flight_of(gone) else builder.put(gone, trip=None)

    def depart(self, ship: Ship) -> Ship:
        """Sets the ship out on the next leg of its timetable, which is due."""
        builder = self._builder
        table = ship.timetable
        assert table
        for _ in table.calls:
            if not (call := table.due_at) or (table.departs or 0) > builder.clock + INSTANT:
                return builder.put(ship, timetable=table)
            try:
                steps = self._steps(ship, call.at, dice=table.dice)
            except NavigatorError as error:
                why = str(error).removesuffix(".")
                self._news.append(
                    Notice(title_of(ship), f"cannot keep its timetable. {why}", f"cannot keep to time. {why}")
                )
                break
            if steps:
                trip = Trip(course=Course(end=call.at), ahead=steps, scheduled=True)
                gone = self.go_on(builder.put(ship, trip=trip, timetable=replace(table, departs=None)))
                if gone.trip:
                    return gone
                break
            table = after_call(table, builder.clock)
        changes = (hour for hour in turning_points(builder.campaign) if hour > builder.clock + INSTANT)
        again = min(next(changes, FAR), builder.clock + _RETRY_HOURS)
        waiting = (table.departs or 0) > builder.clock + INSTANT
        return builder.put(ship, timetable=table if waiting else replace(table, departs=again))

    def close_in(self, ship: Ship, course: Course, flown: float) -> Ship:
        """At the end of a route to another ship, which the dice or that ship may have made it miss."""
        builder = self._builder
        last = last_stretch(builder.rulebook, builder.present, ship, course, flown)
        if last.stage:
            return self._unrolled(ship, last.stage, last.hours)
        if not last.news:
            return ship
        self._news.append(last.news)
        again = replace(course, start=None, via=(), orders=())
        return builder.put(ship, interrupted=again, course_seen="unshown") if last.can_be_caught else ship

    def _stage(self, company: Company, step: Step) -> Stage | None:
        builder = self._builder
        upcoming = next_stage(builder.rulebook, builder.present, company, step, builder.clock)
        return None if upcoming.refusal else upcoming.stage

    def _routine_stage(self, company: Company, step: Step) -> Stage | None:
        """As it is flown without dice. A jump that is the same at any hour is worked out only once."""
        builder = self._builder
        ship = company[0]
        key = msgspec.json.encode([step, replace(ship, timetable=None)])
        if key in self._routine:
            return self._routine[key]
        stage = self._stage(company, step)
        stage = stage and as_planned(builder.present, stage, burns=ship.crewed)
        # The run between two jump points may depend on where the planets are.
        varies = builder.rulebook.interstellar(builder.campaign).jump_points or dated(builder.campaign)
        if stage and step.hops and not (varies or ship.crewed or ship.stores or company[1:]):
            self._routine[key] = stage
        return stage

    def _steps(self, ship: Ship, end: Location, *, dice: bool) -> tuple[Step, ...]:
        rulebook = self._builder.rulebook
        present = self._builder.present
        if not dice:
            return tuple(flight.step for flight in leg(rulebook, present, ship, end))
        route = plan_journey(rulebook, present, ship, Course(end=end))
        if route.refusal:
            raise NavigatorError(route.refusal)
        return route.steps

    def _unrolled(self, ship: Ship, stage: Stage, hours: float) -> Ship:
        stage = dataclasses.replace(as_planned(self._builder.present, stage, burns=True), title="Closing in")
        run = Run(stage.passage, self._random)
        result = run.finish()
        wing = {id: stretched(own, hours) for id, own in result.wing.items()}
        run.result = replace(stretched(result, hours), wing=wing, values={_CLOSING: True})
        return set_out(self._builder, ship, stage, run, Trip(), logged=hours >= PATIENCE or bool(result.fuel))


def is_closing_in(flight: Flight | None) -> bool:
    """Whether it is the last stretch to a quarry, which is part of the roll before it."""
    return bool(flight and _CLOSING in flight.result.values)


def is_free(ship: Ship) -> bool:
    """Whether it can set out somewhere by itself."""
    return ship.status == "ready" and not (ship.trip or ship.aboard or ship.leader)


def departure_of(ship: Ship, clock: float) -> float | None:
    """When it next sets out by its timetable, if it is free to."""
    table = ship.timetable
    free = is_free(ship) and not ship.hunts
    return max(table.departs or 0, clock) if free and table and table.due_at else None
