"""The best route over a network, by the quickest method that is sure to find it."""

import numpy as np

from navigator.campaign.trips import Line
from navigator.errors import NavigatorError
from navigator.travel.plan.routes.crossings import Crossings
from navigator.travel.plan.routes.dead_ends import no_route
from navigator.travel.plan.routes.found import DRY, GAVE_UP, FoundRoute, bounded
from navigator.travel.plan.routes.guide import Guide
from navigator.travel.plan.routes.jump_finder import best_by_jump_points
from navigator.travel.plan.routes.labels import Search
from navigator.travel.plan.routes.network import Network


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
            return FoundRoute(network.hops(solved.legs, solved.acts), bounded(solved.cost, solved.least))
        search = Search(Guide(network, costs, np.where(costs.in_range(*asked), floor, np.inf)))
        if found := search.run(ceiling=network.detour.ceiling):
            hops = network.hops(found.legs, [label.act for label in found.labels])
            return FoundRoute(hops, bounded(found.total.cost, found.least))
        if search.too_dear:
            raise NavigatorError("No route is as safe as that.")
        notes = (GAVE_UP if search.gave_up else DRY,)
    if (route := network.shortest(costs)) is None:
        raise no_route(network, costs)
    return FoundRoute(network.hops(route), notes)
