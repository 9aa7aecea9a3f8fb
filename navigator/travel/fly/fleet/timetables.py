"""A ship's legs from stop to stop, and its whole way ahead if nothing goes wrong."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, reading
from navigator.campaign.fields import FAR
from navigator.campaign.fleet import hull_of, leader_of, wing_of
from navigator.campaign.parts.fleet_state import Call, Fix, Timetable
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Faction, Lane, Place, Region, Ship, System, Terrain
from navigator.campaign.space.ephemeris import depends_on_hour
from navigator.campaign.time.dated import phase, turning_points
from navigator.campaign.trips import Course, Flight, Step
from navigator.errors import NavigatorError
from navigator.travel.fly.fleet.as_planned import as_planned
from navigator.travel.fly.fleet.paths import fixes_of
from navigator.travel.fly.pace import stays_put, whereabouts
from navigator.travel.plan.journeys import plan_journey, stages_for
from navigator.travel.ruleset import Rulebook, Stage
from navigator.travel.stages.run import Run
from navigator.travel.world import world_at

_WORDS = ("notes", "description", "aliases", "portrait")
# All of the map that can change the way that a ship takes.
MAP = tuple(
    read
    for kind in (System, Lane, Place, Terrain, Region, Faction)
    for read in reading(kind.table, *(name for name in kind.__struct_fields__ if name not in _WORDS))
)
_RULES = reading("settings", "rules", "local", "interstellar", "own_rule", "grid", "grid_size", "grid_origin")
_MOST_KEPT = 5000


class Planned(NamedTuple):
    began: float
    flight: Flight
    ends_leg: bool = False  # it brings the ship to a stop of its timetable, or to the end of its journey


def supplied(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> Ship:
    """With fuel for any leg: a ship that keeps its timetable without dice looks after that itself.

    The players' ships do not: they burn what they have, and stop for more.
    """
    if ship.crewed:
        return replace(ship, trip=None, status="ready")
    ship = replace(ship, tank=1e9, trip=None, status="ready")
    for ruleset in rulebook.in_use(campaign):
        ship = ruleset.burn(campaign, ship, -1e9)
    return ship


def leg(rulebook: Rulebook, campaign: Campaign, ship: Ship, end: Location) -> tuple[Flight, ...]:
    """From where the ship is, setting out now, as planned. Raises `NavigatorError` if it cannot."""
    kept: dict[object, tuple[Flight, ...]] = campaign.derived("timetable legs", (*MAP, *_RULES), dict)
    figures = [
        (one.speed, one.speed_unit, one.rules, one.faction, one.shadowing, one.crewed and (one.fuel, one.tank))
        for one in wing_of(campaign, ship)
    ]
    clock = campaign.settings.clock
    trip = ship.location, end, msgspec.json.encode(figures)
    hours_unchanged = min((hour for hour in turning_points(campaign) if hour > clock), default=FAR) - clock

    def holds_at_any_hour(flights: tuple[Flight, ...]) -> bool:
        """Whether it is over before anything opens or closes, and has nothing to do with where the planets are."""
        if sum(flight.result.hours for flight in flights) >= hours_unchanged:
            return False
        among_planets = rulebook.interstellar(campaign).jump_points or not all(one.step.hops for one in flights)
        return not (among_planets and depends_on_hour(campaign))

    usual = trip, phase(campaign)
    if usual in kept and holds_at_any_hour(kept[usual]):
        return kept[usual]
    if (trip, "at", clock) in kept:
        return kept[trip, "at", clock]
    if len(kept) > _MOST_KEPT:
        kept.clear()
    route = plan_journey(rulebook, campaign, supplied(rulebook, campaign, ship), Course(end=end))
    if route.refusal:
        raise NavigatorError(route.refusal)
    flights = tuple(_flight(campaign, stage) for stage in route.stages)
    kept[usual if holds_at_any_hour(flights) else (trip, "at", clock)] = flights
    return flights


def way_ahead(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> Iterator[Planned]:
    """The stage in flight as it was rolled, then all that the ship will fly by itself. A loop never ends."""
    ship = leader_of(campaign, hull_of(campaign, ship))
    hour = campaign.settings.clock
    trip = ship.trip
    table = ship.timetable
    with suppress(NavigatorError):
        if trip and (flight := trip.flight):
            yield Planned(hour - flight.flown, flight, not trip.ahead)
            if flight.result.status != "ready":
                return
            hour += flight.result.hours - flight.flown
            ship = replace(
                ship, location=ship.location if stays_put(flight) else whereabouts(flight, flight.result.hours)
            )
        elif ship.status != "ready":
            return
        if trip and trip.ahead and ship.crewed and not trip.scheduled:
            return  # it waits for the table's dice
        for index, stage in enumerate(_stages(rulebook, world_at(campaign, hour), ship, trip.ahead if trip else ()), 1):
            yield Planned(hour, flight := _flight(campaign, stage), bool(trip and index == len(trip.ahead)))
            hour += flight.result.hours
            ship = replace(ship, location=stage.step.end)
        if table and trip and trip.scheduled:
            table = after_call(table, hour)
        idle = 0
        while table and (call := table.due_at) and idle <= len(table.calls):
            hour = left = max(hour, table.departs or 0)
            flights = leg(rulebook, world_at(campaign, hour), ship, call.at)
            for flight in flights:
                yield Planned(hour, flight, flight is flights[-1])
                hour += flight.result.hours
            ship = replace(ship, location=flights[-1].step.end if flights else ship.location)
            table = after_call(table, hour)
            idle = idle + 1 if hour == left else 0


def path_ahead(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> Iterator[Fix]:
    """As far as this campaign knows it: the players' has only what they can foresee."""
    ship = hull_of(campaign, ship)
    last = None
    if campaign.settings.audience == "players":
        yield from leader_of(campaign, ship).foreseen or ship.foreseen or [Fix(campaign.settings.clock, ship.location)]
        return
    for began, flight, _ in way_ahead(rulebook, campaign, ship):
        if not stays_put(flight):
            yield from (last := fixes_of(rulebook, campaign, flight, began))
    if last is None:
        yield Fix(campaign.settings.clock, ship.location)


def after_call(table: Timetable, hour: float) -> Timetable:
    """Once the ship has come to the stop that it was due at."""
    call = table.due_at
    passed = (table.passed + 1) % len(table.calls) if table.loop and table.calls else table.passed + 1
    return replace(table, passed=passed, departs=round(hour + call.wait, 9)) if call else table


def timetable_of(ship: Ship, course: Course) -> Timetable:
    """A plotted course as the ship's timetable."""
    calls = tuple(Call(at=stop) for stop in (*course.via, course.end))
    return replace(ship.timetable or Timetable(), calls=calls, passed=0)


def _stages(rulebook: Rulebook, campaign: Campaign, ship: Ship, steps: tuple[Step, ...]) -> tuple[Stage, ...]:
    return stages_for(rulebook, campaign, supplied(rulebook, campaign, ship), steps) if steps else ()


def _flight(campaign: Campaign, stage: Stage) -> Flight:
    result = Run(as_planned(campaign, stage, burns=False).passage, Random(0)).finish()
    return Flight(step=stage.step, track=stage.track, result=replace(result, wing={}), entry="")
