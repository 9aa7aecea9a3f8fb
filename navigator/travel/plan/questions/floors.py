"""The least that a journey could cost, found from the legs between the stars without planning it."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Floats
from navigator.campaign.records import Lane, Ship
from navigator.campaign.time.dated import dated
from navigator.campaign.trips import Course, Goal
from navigator.progress import Progress, unwatched
from navigator.travel.costs import Costs
from navigator.travel.plan.journeys import setting_out
from navigator.travel.plan.routes.network import Network
from navigator.travel.ruleset import Rulebook
from navigator.travel.world import world_at


class Floors:
    """In hours, fuel or jumps, by the course's goal. The safest course has them in hours.

    They leave out all travel inside systems, every stop for fuel, and any hazard that comes and goes.
    """

    def __init__(
        self,
        rulebook: Rulebook,
        campaign: Campaign,
        ship: Ship,
        course: Course,
        progress: Progress = unwatched,
        *,
        everywhere: bool = False,
    ) -> None:
        """They are for journeys among the course's own stops, or from its start to `everywhere`."""
        passing = frozenset(thing.id for thing in dated(campaign) if not isinstance(thing, Lane))
        campaign = world_at(campaign, absent=passing)
        ship, course = setting_out(campaign, ship, course)
        self._network = Network(rulebook.interstellar(campaign), campaign, ship, course, everywhere, progress)
        self._goal: Goal = "time" if course.goal == "safety" else course.goal
        self._from: dict[int, Floats] = {}

    def least(self, stops: Sequence[Location]) -> float:
        """For a journey from the course's start through these stops in order. It is infinite if there is no way."""
        way = [self._network.ship.location, *(stop for stop in stops if stop.system)]
        legs = sum(self.between(start, end) for start, end in pairwise(way))
        if legs in (0, math.inf):
            return legs
        # The rules know what a sum of legs implies, such as the stops that it needs, or the fuel already aboard.
        return self._costs.estimate(self._costs.depart(self._network.stops[0]), legs)

    def between(self, start: Location, end: Location) -> float:
        """The least sum of the legs from one to the other, which is good for telling near from far."""
        if start.system == end.system or not end.system:
            return 0.0
        network = self._network
        node = network.galaxy.slot[start.system] if start.system else network.stops[0]
        if node not in self._from:
            self._from[node] = network.graph.costs_from(network.closed(self._costs.floor()), node)
        return float(self._from[node][network.galaxy.slot[end.system]])

    @cached_property
    def _costs(self) -> Costs:
        return self._network.costs(self._goal)
