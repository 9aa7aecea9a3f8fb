"""What a ship does with nobody at its helm: its next stage, its timetable, and the last stretch to its quarry."""

import dataclasses
from random import Random

from msgspec.structs import replace

from navigator.campaign.fields import FAR
from navigator.campaign.parts.fleet_state import Fix
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.time.dated import turning_points
from navigator.campaign.trips import Course, Step, Trip
from navigator.errors import NavigatorError
from navigator.travel.fly.edit_builder import EditBuilder
from navigator.travel.fly.fleet.as_planned import as_planned
from navigator.travel.fly.fleet.formation import stretched
from navigator.travel.fly.fleet.intercepts import intercept
from navigator.travel.fly.fleet.paths import TOGETHER, are_together, distance_between, gaps, up_to
from navigator.travel.fly.fleet.timetables import after_call, leg, path_ahead, supplied
from navigator.travel.fly.flights import set_out
from navigator.travel.fly.pace import INSTANT
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.ruleset import Stage
from navigator.travel.stages.run import Run
from navigator.travel.stages.staging import stage_at
from navigator.travel.stages.upkeep import Stay, Upkeep

CLOSING = "Closing in"
_RETRY_HOURS = 24.0
_SHORT = 0.25  # a last stretch needs no roll if it is no more than this many hours, or this share of the stage before
_LONGEST_WAIT = 24.0
_PATIENCE = 1 / 6  # hours that a ship would rather wait for its quarry than fly to meet it


class SelfSteering:
    def __init__(self, builder: EditBuilder, random: Random, news: list[str]) -> None:
        self._builder, self._random, self._news = builder, random, news

    def go_on(self, ship: Ship) -> Ship:
        """Its next stage, unless the dice are the players' to roll."""
        if not (ship.trip and ship.trip.ahead) or ship.trip.flight or ship.status != "ready":
            return ship
        builder, (step, *ahead), present = self._builder, ship.trip.ahead, self._builder.present
        diceless = keeps_time(ship)
        try:
            flying = supplied(builder.rulebook, present, ship) if diceless else ship
            stage = stage_at(builder.rulebook[step.ruleset], present, flying, replace(step, start=ship.location))
        except NavigatorError:
            stage = None  # the GM reads why on taking it in hand
        if not stage or stage.plan.refusal:
            return builder.put(ship, trip=None) if ship.trip.scheduled else ship
        stage = as_planned(present, stage, burns=False) if diceless else stage
        run = Run(stage.passage, self._random)
        if run.ask and ship.crewed:
            return ship
        run.finish()
        self._news += [f"{line.text}. {line.why}" for line in getattr(stage.passage, "left", ())]
        return set_out(
            builder, ship, stage, run, replace(ship.trip, ahead=tuple(ahead)), logged=ship.crewed or not diceless
        )

    def depart(self, ship: Ship) -> Ship:
        """On the next leg of its timetable, which is due."""
        builder, table = self._builder, ship.timetable
        assert table
        for _ in table.calls:
            if not (call := table.due_at) or (table.departs or 0) > builder.clock + INSTANT:
                return builder.put(ship, timetable=table)
            try:
                steps = self._steps(ship, call.at, dice=table.dice)
            except NavigatorError as error:
                self._news.append(f"{title_of(ship)} cannot keep its timetable. {error}")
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
        """The dice or the quarry have put the meeting off. What is left is part of the same roll, if it is short."""
        builder, present = self._builder, self._builder.present
        quarry, clock = present.ships.get(course.quarry), builder.clock
        if not quarry or distance_between(present, ship.location, quarry.location)[0] < 1e-6:
            return ship
        course = replace(course, start=None, via=(), orders=())
        try:
            route, hour = intercept(builder.rulebook, present, ship, course)
        except NavigatorError as error:
            self._news.append(str(error))
            return ship
        unseen = ship.crewed and quarry.last_seen
        near = len(route.stages) == 1 and not route.hops and hour - clock <= max(_SHORT, _SHORT * flown)
        passing = self._passes(ship, quarry, hour + (_PATIENCE if near else _LONGEST_WAIT))
        if passing is not None and passing > clock + INSTANT:
            step = Stay(hours=passing - clock).on(
                Step(ruleset=Upkeep.id, kind="wait", start=ship.location, end=ship.location)
            )
            return self._unrolled(ship, stage_at(Upkeep(builder.rulebook), present, ship, step), passing - clock)
        if are_together(present, ship.location, quarry.location):
            return ship
        if near and not (unseen or route.refusal):
            return self._unrolled(ship, route.stages[0], hour - clock)
        if not route.stages:
            return ship
        self._news.append(f"{title_of(quarry)} is not where {title_of(ship)} expected it.")
        return builder.put(ship, interrupted=course, course_seen="unshown")

    def _steps(self, ship: Ship, end: Location, *, dice: bool) -> tuple[Step, ...]:
        rulebook, present = self._builder.rulebook, self._builder.present
        if not dice:
            return tuple(flight.step for flight in leg(rulebook, present, ship, end))
        route = plan_journey(rulebook, present, ship, Course(end=end))
        if route.refusal:
            raise NavigatorError(route.refusal)
        return route.steps

    def _passes(self, ship: Ship, quarry: Ship, by: float) -> float | None:
        """When the quarry comes to where the ship is, if it does by that hour."""
        present, clock = self._builder.present, self._builder.clock
        path = list(up_to(path_ahead(self._builder.rulebook, present, quarry), by))
        nearest = ((gap.scale, *gap.nearest()) for gap in gaps(present, [Fix(clock, ship.location)], path, clock))
        near = [(round(far, 6), hour) for scale, far, hour in nearest if far <= TOGETHER[scale] / 10 and hour <= by]
        return min(near)[1] if near else None

    def _unrolled(self, ship: Ship, stage: Stage, hours: float) -> Ship:
        stage = dataclasses.replace(as_planned(self._builder.present, stage, burns=True), title=CLOSING)
        run = Run(stage.passage, self._random)
        result = run.finish()
        wing = {id: stretched(own, hours) for id, own in result.wing.items()}
        run.result = replace(stretched(result, hours), wing=wing, values={CLOSING: True})
        return set_out(self._builder, ship, stage, run, Trip(), logged=hours >= _PATIENCE or bool(result.fuel))


def keeps_time(ship: Ship) -> bool:
    """Whether it is on a leg of its timetable that takes no dice."""
    return bool(ship.trip and ship.trip.scheduled and not (ship.timetable and ship.timetable.dice))


def departure_of(ship: Ship, clock: float) -> float | None:
    """When it next sets out by its timetable, if it is free to."""
    table = ship.timetable
    free = ship.status == "ready" and not (ship.trip or ship.aboard or ship.leader)
    return max(table.departs or 0, clock) if free and table and table.due_at else None
