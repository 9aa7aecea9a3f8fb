"""Getting from one spot to another inside a system: the steps, and what they come to."""

import cmath
import math
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import NAV_SQUARES, Location, Orbit
from navigator.campaign.parts.shapes import Floats
from navigator.campaign.records import Lane, Ship, Terrain
from navigator.campaign.space.ephemeris import depends_on_hour
from navigator.campaign.space.indexes import has_interior, places_in, terrain_in
from navigator.campaign.space.whereabouts import (
    anchored,
    edge_of,
    in_orbit,
    is_placed,
    location_of,
    orbit_of,
    square_of,
)
from navigator.campaign.trips import Course, Step
from navigator.errors import NavigatorError
from navigator.travel.costs import TransitFloors
from navigator.travel.plan.endings.branching import branching
from navigator.travel.plan.hazard_waypoints import way_round
from navigator.travel.plan.memory import Memory, as_it_flies
from navigator.travel.ruleset import Local, Stage
from navigator.travel.stages.own_hazards import stage_of

T = TypeVar("T")
_AMPLE = 1e9  # fuel, so that a crossing's figures hold whatever is in the tank
_EFFORT, _CAREFUL_EFFORT, _STEERED_EFFORT = 10, 20, 60  # of working out one crossing, as `Costs.effort` counts
_A_POINT_OF_DAMAGE, _A_FAILED_ROLL = 1e-5, 1e-6  # as risks: together far below the half point that counts as a tie
_HOPELESS = 1e-100  # the least that a chance counts as
_TABLES = ("settings", "systems", "places", "terrain", "regions", "factions", "roster")


def jump_point(campaign: Campaign, lane: Lane, system: str) -> Location:
    """Where a lane meets one of its two systems: its jump point, or else the rim that faces the other."""
    point, other = (lane.a_point, lane.b) if system == lane.a else (lane.b_point, lane.a)
    if (place := campaign.places.get(point)) and place.system == system:
        return location_of(place)
    if not has_interior(campaign, system):
        return Location(system=system)
    return edge_of(campaign, system, (campaign.systems[other].x, campaign.systems[other].y))


def risk(chance: float) -> float:
    """Risks add where chances multiply. A hopeless roll is the worst, but still a way."""
    return -math.log(min(max(chance, _HOPELESS), 1.0))


class Crossing(NamedTuple):
    steps: tuple[Step, ...] = ()
    hours: float = 0.0
    fuel: float = 0.0  # negative if taken on
    risk: float = 0.0  # only worked out for the safest route
    refusal: str = ""  # for any cause but fuel


class Crossings:
    """One ship's travel inside systems, worked out when first needed and kept until the map or the ship changes."""

    def __init__(
        self,
        local: Local,
        campaign: Campaign,
        ship: Ship,
        course: Course,
        *,
        wary: bool = False,
        steer_by: Campaign | None = None,
        memory: Memory | None = None,
    ) -> None:
        """A `wary` search for safety dreads damage that adds up, and keeps fuel for the worst that the dice can ask.

        `steer_by` is a view of the map with more hazards to keep clear of than those that are priced.
        """
        self._local = local
        self._campaign = campaign
        self._course = course
        self._steer_by = steer_by or campaign
        self._ship = replace(ship, location=Location(), fuel=0.0, status="ready", trip=None)
        self._careful = course.goal == "safety"
        self.wary = wary
        self._a_point = 1 / max(ship.armor + ship.hull, 1) if wary else _A_POINT_OF_DAMAGE
        self._given = self._ship, course.rules, course.ticks
        hour = depends_on_hour(campaign) and campaign.settings.clock
        manner = self._careful, self._steer_by is campaign
        # A wary search prices the same ways otherwise, so it steers no crossing that the first search has steered.
        self._unwary: dict[object, Crossing] = self.kept(manner, (), dict, hour)
        self._known: dict[object, Crossing] = self.kept((*manner, "wary"), (), dict, hour) if wary else self._unwary
        question = as_it_flies(self._ship), course.rules, course.ticks, manner, wary
        self._recalled = (memory or Memory()).crossings(campaign, question, self._known)
        self._used: set[object] = set()
        # For every crossing asked for, kept from before or not, so that a second search goes as the first did.
        self.effort = 0

    def kept(self, name: Hashable, tables: Sequence[str], build: Callable[[], T], given: object) -> T:
        """As `Campaign.derived`, for what also depends on all that a crossing does."""
        return self._campaign.derived(("crossings", name), (*_TABLES, *tables), build, (self._given, given))

    def steps(self, start: Location, via: Sequence[Location], end: Location, *, steer: bool = False) -> list[Step]:
        """Launch, one transit and landing, as needed. Any spot will do for an end that names only the system."""
        stops = [in_orbit(stop) for stop in (*via, end) if is_placed(stop)]
        if not stops or (start == end and len(stops) == 1):
            return []
        steps = [] if start.surface is None else [self._step("launch", start, in_orbit(start))]
        if stops != [here := self._underway(start, stops[0])]:
            transit = replace(self._step("transit", here, stops[-1]), via=tuple(stops[:-1]))
            steps.append(self._steered(transit) if steer or self._careful else transit)
        return steps if end.surface is None else [*steps, self._step("landing", stops[-1], end)]

    def between(self, start: Location, via: tuple[Location, ...], end: Location) -> Crossing:
        """What `priced` gives, counted in the search's `effort`."""
        if (key := (start, via, end)) not in self._used and (via or is_placed(end)):
            self._used.add(key)
            steered = self._careful and any(terrain.shape for terrain in terrain_in(self._campaign, start.system))
            self.effort += _STEERED_EFFORT if steered else _CAREFUL_EFFORT if self._careful else _EFFORT
        return self.priced(start, via, end)

    def priced(self, start: Location, via: tuple[Location, ...], end: Location) -> Crossing:
        """Round whatever forbids the straight line. Its hours are infinite where the rules can give no figures."""
        if not via and (start == end or not is_placed(end)):
            return Crossing()
        if (crossing := self._known.get(key := (start, via, end))) is None:
            recalled = self._recalled(start.system, key) if is_placed(start) else None
            crossing = self._known[key] = recalled or self._worked_out(start, via, end)
        return crossing

    def _worked_out(self, start: Location, via: tuple[Location, ...], end: Location) -> Crossing:
        try:
            if (steered := self._unwary.get((start, via, end))) and steered.steps:
                return self._summed([*map(self._stage, steered.steps)])
            crossing = self._summed([*map(self._stage, self.steps(start, via, end))])
            if crossing.refusal:
                return self._summed([*map(self._stage, self.steps(start, via, end, steer=True))])
        except NavigatorError as error:
            return Crossing(hours=math.inf, refusal=str(error))
        return crossing

    def ports_of(self, system: str) -> list[Location]:
        if not has_interior(self._campaign, system):
            return [Location(system=system)] if self._campaign.systems[system].port else []
        # Of equal ways search takes the last, so a planet wins over its moons, and on the crew's map as on the GM's.
        places = sorted(places_in(self._campaign, system), key=lambda place: (not place.parent, place.id))
        return [location_of(place) for place in places if self._local.refuels_at(self._ship, place)]

    def ports(self, start: Location, end: Location) -> list[Location]:
        """Those of the system, the least out of the way first."""
        a, b = self._spot(start), self._spot(end)
        return sorted(self.ports_of(end.system), key=lambda port: abs(self._spot(port) - a) + abs(self._spot(port) - b))

    def floors(self, offsets: Floats) -> TransitFloors | None:
        return self._local.floors(self._campaign, self._ship, self._course, offsets)

    def least_damage(self, terrain: Terrain) -> float:
        return self._local.least_damage(terrain) if self._course.ticks.get(terrain.id, True) else 0.0

    def risks(self, damage: Floats, success: Floats) -> Floats:
        """`Crossing.risk` for many transits that destroy no ship."""
        return damage * self._a_point - np.log(np.maximum(success, _HOPELESS)) * _A_FAILED_ROLL

    def refuel(self, port: Location, level: float) -> Crossing:
        """Filling the tank from this level. Systems that are points are all alike."""
        step = self._step("refuel", port, port)
        if (key := (port.place and port, level)) not in self._known:
            ship = replace(self._ship, location=port, fuel=level)
            self._known[key] = self._summed([self._local.stage(self._campaign, ship, step)])
        return Crossing((step,), *self._known[key][1:])

    def _step(self, kind: str, start: Location, end: Location) -> Step:
        course = self._course
        return Step(ruleset=self._local.id, kind=kind, start=start, end=end, ticks=course.ticks, rules=course.rules)

    def _stage(self, step: Step) -> Stage:
        ship = replace(self._ship, location=step.start, fuel=_AMPLE, tank=_AMPLE)
        return stage_of(self._local, self._campaign, ship, step)

    def _summed(self, stages: Sequence[Stage]) -> Crossing:
        return Crossing(
            tuple(stage.step for stage in stages),
            sum(stage.plan.hours for stage in stages),
            sum(_most_fuel(stage) if self.wary else stage.plan.fuel for stage in stages),
            sum(map(self._risk, stages)) if self._careful else 0.0,
            next((stage.plan.refusal for stage in stages if stage.plan.refusal), ""),
        )

    def _risk(self, stage: Stage) -> float:
        """Of not arriving. Damage and failed rolls only break ties, unless the search is wary."""
        odds = stage.odds
        return risk(1 - odds.destroyed) + odds.damage * self._a_point + risk(odds.success) * _A_FAILED_ROLL

    def _underway(self, start: Location, toward: Location) -> Location:
        """Where a transit begins. An empty system has no rim of its own, so it gets one on the map being plotted."""
        if is_placed(here := anchored(self._campaign, in_orbit(start))):
            return here
        if toward.orbit:
            return replace(here, orbit=Orbit(2, max(toward.orbit.radius, 1.0)))
        return replace(here, square=(0.0, NAV_SQUARES / 2))

    def _spot(self, location: Location) -> complex:
        """Roughly where it is in its system."""
        square, orbit = square_of(self._campaign, location), orbit_of(self._campaign, location)
        if orbit and (not square or self._campaign.systems[location.system].model == "orbits"):
            return cmath.rect(orbit.radius, math.radians(orbit.degrees))
        return complex(*square or (0, 0))

    def _steered(self, direct: Step) -> Step:
        """Round the hazards, if the dice say that is safer."""
        if not terrain_in(self._steer_by, direct.start.system):
            return direct
        ship = replace(self._ship, location=direct.start, fuel=_AMPLE, tank=_AMPLE)
        return replace(direct, via=way_round(self._local, self._steer_by, ship, direct))


def _most_fuel(stage: Stage) -> float:
    return max(branch.result.fuel for branch in branching(stage.passage).branches)
