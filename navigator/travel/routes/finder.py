"""The best route over a network, by the quickest method that is sure to find it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from navigator.campaign.shapes import Floats
from navigator.campaign.trips import Hop, Line, Step
from navigator.errors import NavigatorError
from navigator.figures import percent
from navigator.progress import Progress
from navigator.travel.routes.crossings import Crossings
from navigator.travel.routes.dead_ends import no_route
from navigator.travel.routes.jump_points import JumpPointCosts, all_points, refuelled
from navigator.travel.routes.labels import Found, Search
from navigator.travel.routes.network import Network

# On maps of more systems than this, refuelling is fitted to the route that is best without it.
REFUELLING_SEARCHED = 2_500

_FITTED = Line("Refuelling fitted to the route", why="On a map this large, routes are compared without their stops.")
_DRY = Line(
    "No route within the tank",
    why="This is the way with fuel enough. More fuel, a larger tank or a port along it would open it.",
    tone="warning",
)
_GAVE_UP = Line(
    "Search gave up",
    why="It found no route within the tank in the time allowed. A waypoint at a port may help.",
    tone="warning",
)


class Route(NamedTuple):
    hops: Sequence[Hop]
    notes: tuple[Line, ...] = ()
    inside: Sequence[Sequence[Step]] = ()  # with jump points: the local steps before each hop, and after the last


def best_route(network: Network, progress: Progress) -> Route:
    """Where only fuel is in the way, it is the route that a GM could overrule."""
    costs = network.costs(network.course.goal)
    floor, notes = network.closed(costs.floor()), ()
    progress(0.0, "Finding a route")
    if not costs.additive:
        if route := costs.solve(network.graph, np.isfinite(floor), network.stops):
            return Route(network.hops(route))
        search = Search(network, costs, floor, progress)
        if found := search.run():
            return Route(network.hops(found.legs, [label.act for label in found.labels]), _bounded(found))
        notes = (_GAVE_UP if search.gave_up else _DRY,)
    if (route := network.shortest(costs)) is None:
        raise no_route(network, costs)
    return Route(network.hops(route), notes)


def best_by_jump_points(network: Network, crossings: Crossings, progress: Progress) -> Route:
    """First as if the tank were endless, which is quick and mostly enough; then with stops for fuel."""
    own, costs = network.costs(network.course.goal), JumpPointCosts(network, crossings)
    floor, tank = network.closed(own.floor()), network.ruleset.tank(network.campaign, network.ship)
    fuel, large = tank.level if tank else math.inf, network.graph.size > REFUELLING_SEARCHED
    progress(0.0, "Finding a route")
    if (route := network.shortest(costs)) is None:
        raise no_route(network, own)

    def search(legs: Floats, fuel: float, *, lenient: bool = False) -> Found | None:
        return Search(network, JumpPointCosts(network, crossings, fuel, lenient), legs, progress).run()

    notes: tuple[Line, ...] = ()
    if all_points(network, route):
        inside = refuelled(network, crossings, route, costs.burnt, fuel)
        if inside and (large or not any(inside)):
            return Route(
                network.hops(route), (_FITTED,) if any(inside) and network.course.goal == "time" else (), inside
            )
    elif found := Search(network, costs, floor, progress).run() or search(floor, math.inf, lenient=True):
        route, notes, planned = found.legs, _bounded(found), _route(network, found)
        steps = [step for steps in planned.inside for step in steps]
        if costs.burnt[route].sum() + crossings.burnt(steps) <= fuel + 1e-9:
            return planned
    else:
        raise NavigatorError(f"No route: a system on the way cannot be crossed. {''.join(costs.obstacles[:1])}")

    along = np.full_like(floor, np.inf)
    along[route] = floor[route]
    fitted = search(along, fuel)
    if fitted and large:
        return _route(network, fitted)._replace(notes=(*notes, _FITTED))
    if (found := search(floor, fuel)) and fitted and fitted.total[:2] < found.total[:2]:
        found = fitted._replace(least=found.least)
    if found := found or fitted:
        return _route(network, found)
    if not (found := search(along, fuel, lenient=True)):
        raise NavigatorError(f"No route: {_GAVE_UP.why}")
    return _route(network, found)._replace(notes=() if costs.obstacles else (_DRY,))


def _route(network: Network, found: Found) -> Route:
    return Route(network.hops(found.legs), _bounded(found), [one.state.steps for one in (*found.labels, found.total)])


def _bounded(found: Found) -> tuple[Line, ...]:
    cost, least = found.total.cost, found.least
    if cost <= least * (1 + 1e-6) + 1e-8:
        return ()
    within = f"it is within {percent(cost / least - 1)} of the best" if cost < least * 1.25 else "a better may exist"
    return (Line("Search bounded", why=f"There are too many routes to try them all; {within}."),)
