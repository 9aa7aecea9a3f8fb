"""The least that a journey by jump points could cost, with the crossing of each system and the time for refuelling."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.space.ephemeris import depends_on_hour
from navigator.campaign.space.whereabouts import in_orbit, is_placed
from navigator.campaign.trips import Course
from navigator.progress import Progress
from navigator.travel.plan.routes.crossing_floors import crossing_floors
from navigator.travel.plan.routes.crossing_guide import CrossingGuide
from navigator.travel.plan.routes.crossings import Crossings
from navigator.travel.plan.routes.jump_finder import REFUELLING_SEARCHED
from navigator.travel.plan.routes.jump_points import JumpPointCosts
from navigator.travel.plan.routes.network import Network
from navigator.travel.plan.stand_in import stand_in
from navigator.travel.ruleset import Rulebook
from navigator.travel.stages.staging import company_of
from navigator.travel.world import world_at

# One transit through a waypoint is rounded once, and its two halves once each. They differ by no more than this.
_ROUNDED_SQUARES = 2.0
_ROUNDED_FUEL = 2.0


class JumpFloors:
    """In hours or fuel, by the course's goal. They are 0 under any other rules or goal, and on a large map."""

    def __init__(self, rulebook: Rulebook, campaign: Campaign, ship: Ship, course: Course, progress: Progress) -> None:
        self._world = world_at(campaign)
        local, self._ruleset = rulebook.in_use(campaign)
        self._ship = stand_in(rulebook, self._world, company_of(campaign, ship))
        self._course = replace(course, goal="fuel" if course.goal == "fuel" else "time", via=())
        self._crossings = Crossings(local, self._world, self._ship, self._course)
        self._progress = progress
        self._legs: dict[tuple[Location, Location], tuple[float, float]] = {}
        suits = self._ruleset.jump_points and course.goal != "jumps" and len(campaign.systems) <= REFUELLING_SEARCHED
        self._rounding = self._crossings.floors(np.array([[_ROUNDED_SQUARES, 0.0]])) if suits else None

    def least(self, stops: Sequence[Location]) -> float:
        """For a journey from the first of these through the rest in order."""
        if not self._rounding:
            return 0.0
        rate = self._rounding.refuelling
        waypoints = sum(map(is_placed, stops[1:-1]))
        hours = waypoints * self._rounding.hours.item()
        fuel = waypoints * (self._rounding.fuel.item() + _ROUNDED_FUEL)
        cost, flying = (sum(figures) for figures in zip(*(self._leg(*leg) for leg in pairwise(stops)), strict=True))
        if self._course.goal == "fuel":
            return cost - fuel
        return max(flying, cost - rate * (fuel + self._ship.fuel)) - hours

    def _leg(self, start: Location, end: Location) -> tuple[float, float]:
        """As `CrossingGuide.from_the_start` gives them."""
        if (start, end) not in self._legs:
            self._legs[start, end] = (self._inside if start.system == end.system else self._between)(start, end)
        return self._legs[start, end]

    def _between(self, start: Location, end: Location) -> tuple[float, float]:
        ship = replace(self._ship, location=start)
        course = replace(self._course, start=start, end=end, avoid=())
        network = Network(self._ruleset, self._world, ship, course, progress=self._progress)
        if not (floors := crossing_floors(network, self._crossings)):
            return 0.0, 0.0
        costs = JumpPointCosts(network, self._crossings, ship.fuel)
        return CrossingGuide(network, costs, costs.floor(), floors).from_the_start()

    def _inside(self, start: Location, end: Location) -> tuple[float, float]:
        """By some rules the way by a port is shorter than the straight one."""
        if not (is_placed(start) and is_placed(end)) or depends_on_hour(self._world, start.system):
            return 0.0, 0.0
        start, end = in_orbit(start), in_orbit(end)
        priced = self._crossings.priced
        ways = [(priced(start, (), by), priced(by, (), end)) for by in (start, *self._crossings.ports_of(start.system))]
        hours = min(first.hours + second.hours for first, second in ways)
        fuel = min(first.fuel + second.fuel for first, second in ways)
        assert self._rounding
        return (fuel, fuel) if self._course.goal == "fuel" else (hours + self._rounding.refuelling * fuel, hours)
