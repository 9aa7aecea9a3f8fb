"""The best route over a network, by the quickest method that is sure to find it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from navigator.campaign.parts.shapes import Floats
from navigator.campaign.trips import Hop, Line, Step
from navigator.errors import NavigatorError
from navigator.figures import percent
from navigator.travel.plan.routes.crossings import Crossings
from navigator.travel.plan.routes.dead_ends import no_route
from navigator.travel.plan.routes.jump_points import JumpPointCosts, Manner, all_points, refuelled, tank_may_do
from navigator.travel.plan.routes.labels import Found, Search
from navigator.travel.plan.routes.network import Network

# On maps of more systems than this, refuelling is fitted to the route that is best without it.
REFUELLING_SEARCHED = 2_500
_DEARER_WITH_STOPS = 3  # a search with stops takes at least this many times the work, so it may be sure not to finish
_AS_SAFE = 0.002  # as a risk: well within the half point at which two routes count as equally safe
_TIES_SEARCHED = 15  # on maps of up to this many systems, even equally safe routes are all compared with their stops

_FITTED = Line("Refuelling fitted to the route", why="There are too many routes to compare each with its stops.")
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
        search = Search(network, costs, np.where(costs.in_range(*asked), floor, np.inf))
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

    def search(legs: Floats, fuel: float, manner: Manner = "strict", *, greedy: bool = True) -> Found | None:
        costs = JumpPointCosts(network, crossings, fuel, manner)
        return Search(network, costs, legs).run(greedy=greedy)

    fitted: FoundRoute | None = None
    if points := all_points(network, route):
        if inside := refuelled(network, crossings, route, endless.burnt, fuel):
            fitted = FoundRoute(network.hops(route), (), inside)
            if not any(inside):
                return fitted
    else:
        unfuelled = Search(network, endless, floor)
        first = unfuelled.run() or search(floor, math.inf, "lenient")
        if not first:
            raise NavigatorError(f"No route: a system on the way cannot be crossed. {endless.obstacle(0)}")
        route, planned = first.legs, _found_route(network, first)
        if endless.burnt[route].sum() + sum(label.state.burnt for label in (*first.labels, first.total)) <= fuel + 1e-9:
            return planned
        large = large or bool(planned.notes) or unfuelled.spent * _DEARER_WITH_STOPS > 1
    if not points and (found := search(along := _only(route, floor), fuel, "sparing") or search(along, fuel)):
        fitted = _found_route(network, found)._replace(notes=planned.notes)
        assert first
        if _is_as_safe(network, found, first):
            return fitted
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


def _found_route(network: Network, found: Found) -> FoundRoute:
    inside = [one.state.steps for one in (*found.labels, found.total)]
    return FoundRoute(network.hops(found.legs), _bounded(found.total.cost, found.least), inside)


def _bounded(cost: float, least: float) -> tuple[Line, ...]:
    if cost <= least * (1 + 1e-6) + 1e-8:
        return ()
    within = f"it is within {percent(cost / least - 1)} of the best" if cost < least * 1.25 else "a better may exist"
    return (Line("Search bounded", why=f"There are too many routes to try them all; {within}."),)
