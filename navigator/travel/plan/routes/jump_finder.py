"""The best route by jump points: first as if the tank were endless, which is mostly enough, and then with stops."""

import math
from collections.abc import Sequence

import numpy as np

from navigator.campaign.trips import Line
from navigator.errors import NavigatorError
from navigator.travel.plan.routes.crossing_floors import crossing_floors
from navigator.travel.plan.routes.crossing_guide import CrossingGuide
from navigator.travel.plan.routes.crossings import Crossings
from navigator.travel.plan.routes.dead_ends import no_route
from navigator.travel.plan.routes.found import DRY, GAVE_UP, FoundRoute, bounded
from navigator.travel.plan.routes.guide import Guide
from navigator.travel.plan.routes.jump_points import JumpPointCosts, Manner, all_points, refuelled, tank_may_do
from navigator.travel.plan.routes.labels import Found, Search
from navigator.travel.plan.routes.network import Network

# On maps of more systems than this, refuelling is fitted to the route that is best without it.
REFUELLING_SEARCHED = 2_500
_DEARER_WITH_STOPS = 3  # a search with stops takes at least this many times the work, so it may be sure not to finish
_AS_SAFE = 0.002  # as a risk: well within the half point at which two routes count as equally safe
_TIES_SEARCHED = 15  # on maps of up to this many systems, even equally safe routes are all compared with their stops
_FITTED = Line("Refuelling fitted to the route", why="There are too many routes to compare each with its stops.")


def best_by_jump_points(network: Network, crossings: Crossings) -> FoundRoute:
    return _JumpFinder(network, crossings).best()


class _JumpFinder:
    def __init__(self, network: Network, crossings: Crossings) -> None:
        self._network = network
        self._crossings = crossings
        self._goal = network.course.goal
        self._own = network.costs(self._goal)
        self._endless = JumpPointCosts(network, crossings)
        self._floor = network.closed(self._own.floor())
        tank = network.ruleset.tank(network.campaign, network.ship)
        self._fuel = tank.level if tank else math.inf
        self._large = network.graph.size > REFUELLING_SEARCHED

    def best(self) -> FoundRoute:
        network = self._network
        if (network.avoided and network.walled(self._floor)) or (route := network.shortest(self._endless)) is None:
            raise no_route(network, self._own)
        return self._among_points(route) if all_points(network, route) else self._across_systems(route)

    def _among_points(self, route: Sequence[int]) -> FoundRoute:
        """The best route by its jumps alone has nothing to cross, so only fuel can make another better."""
        inside = refuelled(self._network, self._crossings, route, self._endless.burnt, self._fuel)
        if not inside:
            return self._by_any_route(route)
        fitted = FoundRoute(self._network.hops(route), (), inside)
        if not any(inside):
            return fitted
        if not self._large and (found := self._search(self._fuel).run(greedy=False)):
            return self._route_of(found)
        # A stop at a point adds nothing but time.
        return fitted._replace(notes=(_FITTED,)) if self._goal == "time" else fitted

    def _across_systems(self, shortest: Sequence[int]) -> FoundRoute:
        unfuelled = self._search(math.inf)
        first = unfuelled.run() or self._overruled(shortest, gave_up=unfuelled.gave_up)
        planned = self._route_of(first)
        crossed = sum(label.state.burnt for label in (*first.labels, first.total))
        if self._endless.burnt[first.legs].sum() + crossed <= self._fuel + 1e-9:
            return planned

        may_finish = not (self._large or planned.notes or unfuelled.spent * _DEARER_WITH_STOPS > 1)
        # With floors for a guide, trying every route with its stops is hardly more work than fitting them to one.
        if may_finish and self._goal != "safety" and isinstance(unfuelled.guide, CrossingGuide):
            if found := self._search(self._fuel).run(greedy=False):
                return self._route_of(found)
            may_finish = False
        along = first.legs
        if not (
            fitted := self._search(self._fuel, "sparing", along).run() or self._search(self._fuel, along=along).run()
        ):
            return self._by_any_route(along)
        # No route with stops is safer than the safest without them, so one that comes this close needs no rival.
        is_as_safe = self._goal == "safety" and fitted.total.cost <= first.total.cost + _AS_SAFE
        # A wary search only offers a rival to be judged by its endings, so its costs are not worth perfecting.
        if (is_as_safe or self._crossings.wary) and self._network.graph.size > _TIES_SEARCHED:
            return self._route_of(fitted)._replace(notes=planned.notes)
        if may_finish and (found := self._search(self._fuel).run(greedy=False)):
            return self._route_of(found)
        # Stops add no jumps.
        return self._route_of(fitted)._replace(notes=planned.notes or (() if self._goal == "jumps" else (_FITTED,)))

    def _overruled(self, shortest: Sequence[int], *, gave_up: bool) -> Found:
        """Where no route keeps to the rules, the one that breaks them least. If search gave up, the `shortest`."""
        found = None if gave_up else self._search(math.inf, "lenient").run()
        if found:
            return found
        along = self._search(math.inf, "lenient", shortest)
        if not (found := along.run()):
            raise NavigatorError(f"No route: a system on the way cannot be crossed. {along.guide.costs.obstacle(0)}")
        return found._replace(least=0.0)

    def _by_any_route(self, route: Sequence[int]) -> FoundRoute:
        """No stops will do along the best route. If none will along any other, it is that route, running dry."""
        if tank_may_do(self._network, self._endless.burnt, self._fuel) and (found := self._search(self._fuel).run()):
            return self._route_of(found)
        if not (found := self._search(self._fuel, "lenient", route).run()):
            raise NavigatorError(f"No route. {GAVE_UP.why}")
        is_refused = any(label.state.refused for label in (*found.labels, found.total))
        return self._route_of(found)._replace(notes=() if is_refused else (DRY,))

    def _search(self, fuel: float, manner: Manner = "strict", along: Sequence[int] | None = None) -> Search:
        """Over the whole map, or with every leg closed but those of one route."""
        network = self._network
        floor = self._floor
        if along is not None:
            floor = np.full_like(floor, np.inf)
            floor[along] = self._floor[along]
        costs = JumpPointCosts(network, self._crossings, fuel, manner)
        has_floors = manner != "lenient" and not self._large and network.campaign.places
        if has_floors and (floors := crossing_floors(network, self._crossings)):
            return Search(CrossingGuide(network, costs, floor, floors))
        return Search(Guide(network, costs, floor))

    def _route_of(self, found: Found) -> FoundRoute:
        inside = [one.state.steps for one in (*found.labels, found.total)]
        return FoundRoute(self._network.hops(found.legs), bounded(found.total.cost, found.least), inside)
