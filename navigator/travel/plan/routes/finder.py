"""The best route over a network, by the quickest method that is sure to find it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from navigator.campaign.parts.shapes import Floats
from navigator.campaign.trips import Hop, Line, Step
from navigator.errors import NavigatorError
from navigator.figures import percent
from navigator.travel.plan.routes.crossing_floors import crossing_floors
from navigator.travel.plan.routes.crossing_guide import CrossingGuide
from navigator.travel.plan.routes.crossings import Crossings
from navigator.travel.plan.routes.dead_ends import no_route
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
_CUT_SHORT = Line("Search bounded", why="There are too many routes to try them all; a better may exist.")
_DRY = Line(
    "No route within the tank",
    why="This one runs dry. More fuel, a larger tank or a port along it would open it.",
    tone="warning",
)
_GAVE_UP = Line(
    "Search gave up",
    why="It found no route within the tank in the time allowed. A waypoint at a port may help.",
    tone="warning",
)


class FoundRoute(NamedTuple):
    """What search finds, before it is cut into stages."""

    hops: Sequence[Hop]
    notes: tuple[Line, ...] = ()
    inside: Sequence[Sequence[Step]] = ()  # with jump points: the local steps before each hop, and after the last


def find_route(network: Network, crossings: Crossings) -> FoundRoute:
    return best_by_jump_points(network, crossings) if network.ruleset.jump_points else best_route(network)


def best_route(network: Network) -> FoundRoute:
    """Where only fuel is in the way, it is the route that a GM could overrule."""
    costs = network.costs(network.course.goal)
    floor = network.closed(costs.floor())
    notes: tuple[Line, ...] = ()
    if network.walled(floor):
        raise no_route(network, costs)
    if not costs.additive:
        asked = network.graph, np.isfinite(floor), network.stops
        if solved := costs.solve(*asked):
            return FoundRoute(network.hops(solved.legs, solved.acts), _bounded(solved.cost, solved.least))
        search = Search(Guide(network, costs, np.where(costs.in_range(*asked), floor, np.inf)))
        if found := search.run():
            hops = network.hops(found.legs, [label.act for label in found.labels])
            return FoundRoute(hops, _bounded(found.total.cost, found.least))
        notes = (_GAVE_UP if search.gave_up else _DRY,)
    if (route := network.shortest(costs)) is None:
        raise no_route(network, costs)
    return FoundRoute(network.hops(route), notes)


def best_by_jump_points(network: Network, crossings: Crossings) -> FoundRoute:
    """First as if the tank were endless, which is quick and mostly enough; then with stops for fuel."""
    own, endless = network.costs(network.course.goal), JumpPointCosts(network, crossings)
    floor, tank = network.closed(own.floor()), network.ruleset.tank(network.campaign, network.ship)
    fuel, large = tank.level if tank else math.inf, network.graph.size > REFUELLING_SEARCHED
    if (network.avoided and network.walled(floor)) or (route := network.shortest(endless)) is None:
        raise no_route(network, own)

    floors = None if large or not network.campaign.places else crossing_floors(network, crossings)

    def search_of(legs: Floats, fuel: float, manner: Manner = "strict") -> Search:
        costs = JumpPointCosts(network, crossings, fuel, manner)
        guided = floors and manner != "lenient"
        return Search(CrossingGuide(network, costs, legs, floors) if floors and guided else Guide(network, costs, legs))

    def search(legs: Floats, fuel: float, manner: Manner = "strict", *, greedy: bool = True) -> Found | None:
        return search_of(legs, fuel, manner).run(greedy=greedy)

    fitted: FoundRoute | None = None
    if points := all_points(network, route):
        if inside := refuelled(network, crossings, route, endless.burnt, fuel):
            fitted = FoundRoute(network.hops(route), (), inside)
            if not any(inside):
                return fitted
    else:
        unfuelled = search_of(floor, math.inf)
        first = unfuelled.run() or (None if unfuelled.gave_up else search(floor, math.inf, "lenient"))
        notes: tuple[Line, ...] = ()
        if not first:
            # Search has run out of steps, or a system cannot be crossed at all. The way of the least jumps may do.
            along = search_of(_only(route, floor), math.inf, "lenient")
            if not (first := along.run()):
                raise NavigatorError(
                    f"No route: a system on the way cannot be crossed. {along.guide.costs.obstacle(0)}"
                )
            notes = (_CUT_SHORT,)
        route, planned = first.legs, _found_route(network, first, notes)
        if endless.burnt[route].sum() + sum(label.state.burnt for label in (*first.labels, first.total)) <= fuel + 1e-9:
            return planned
        large = large or bool(planned.notes) or unfuelled.spent * _DEARER_WITH_STOPS > 1
        # With floors for a guide, trying every route with its stops is hardly more work than fitting them to one.
        if floors and not large and network.course.goal != "safety" and (found := search(floor, fuel, greedy=False)):
            return _found_route(network, found)
    if not points and (found := search(_only(route, floor), fuel, "sparing") or search(_only(route, floor), fuel)):
        fitted = _found_route(network, found)._replace(notes=planned.notes)
        assert first
        if _is_as_safe(network, found, first):
            return fitted
        large = large or (bool(floors) and network.course.goal != "safety")
    worth_searching = not large if fitted else tank_may_do(network, endless.burnt, fuel)
    if worth_searching and (found := search(floor, fuel, greedy=not fitted)):
        return _found_route(network, found)
    if fitted:
        # Stops add no jumps, and at points they add nothing but time.
        certain = network.course.goal == "jumps" or (points and network.course.goal != "time")
        return fitted if certain or fitted.notes else fitted._replace(notes=(_FITTED,))
    if not (found := search(_only(route, floor), fuel, "lenient")):
        raise NavigatorError(f"No route. {_GAVE_UP.why}")
    dry = not any(label.state.refused for label in (*found.labels, found.total))
    return _found_route(network, found)._replace(notes=(_DRY,) if dry else ())


def _is_as_safe(network: Network, fuelled: Found, endless: Found) -> bool:
    """No route with stops is safer than the safest without them, so one that comes this close needs no rival."""
    compared = network.course.goal == "safety" and network.graph.size > _TIES_SEARCHED
    return compared and fuelled.total.cost <= endless.total.cost + _AS_SAFE


def _only(route: Sequence[int], floor: Floats) -> Floats:
    """With every other leg closed."""
    along = np.full_like(floor, np.inf)
    along[route] = floor[route]
    return along


def _found_route(network: Network, found: Found, notes: tuple[Line, ...] = ()) -> FoundRoute:
    inside = [one.state.steps for one in (*found.labels, found.total)]
    return FoundRoute(network.hops(found.legs), notes or _bounded(found.total.cost, found.least), inside)


def _bounded(cost: float, least: float) -> tuple[Line, ...]:
    if cost <= least * (1 + 1e-6) + 1e-8:
        return ()
    within = f"it is within {percent(cost / least - 1)} of the best" if cost < least * 1.25 else "a better may exist"
    return (Line("Search bounded", why=f"There are too many routes to try them all; {within}."),)
