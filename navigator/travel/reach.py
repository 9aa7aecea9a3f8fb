"""Which systems a ship can get to within a time, or on the fuel that it has."""

import math
from collections import defaultdict
from heapq import heappop, heappush
from itertools import count

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.indexes import Interiors
from navigator.campaign.records import Ship
from navigator.campaign.shapes import Bools
from navigator.campaign.trips import Course
from navigator.campaign.whereabouts import in_orbit, is_placed
from navigator.errors import NavigatorError
from navigator.progress import Progress, unwatched
from navigator.travel.costs import Costs, Label
from navigator.travel.journeys import setting_out
from navigator.travel.routes.crossings import Crossings
from navigator.travel.routes.jump_points import JumpPointCosts, Manner
from navigator.travel.routes.labels import MOST_EXACT
from navigator.travel.routes.network import Network
from navigator.travel.ruleset import Rulebook

_FEW_INTERIORS = 100  # with more, only the nearest ports are tried


def reachable(
    rulebook: Rulebook,
    campaign: Campaign,
    ship: Ship,
    course: Course,
    hours: float | None,
    progress: Progress = unwatched,
) -> Bools:
    """By `Galaxy` slot: within so many hours, stops for fuel included, or if None without refuelling.

    Of the course, the start, the choices and what to avoid count; its end and waypoints do not.
    """
    if hours is not None and not hours >= 0:
        raise NavigatorError("The time to reach within must be a number of hours, zero or more.")
    local, ruleset = rulebook.in_use(campaign)
    start, goal = course.start or ship.location, "fuel" if hours is None else "time"
    ship, course = setting_out(campaign, ship, replace(course, end=start, via=(), goal=goal))
    network, crossings = Network(ruleset, campaign, ship, course, True), Crossings(local, campaign, ship, course)
    tank = ruleset.tank(campaign, ship)
    fuel = tank.level if tank else math.inf
    limit, costs = fuel if hours is None else hours, network.costs(course.goal)
    floor = network.closed(costs.floor())
    if not ruleset.jump_points:
        limit -= 0.0 if hours is None else crossings.between(start, (), in_orbit(start)).hours
    limit = min(max(limit, 0.0) * (1 + 1e-9) + 1e-5, 1e300)  # finite, so that a closed leg is past it
    reached: Bools = network.graph.costs_from(floor, network.stops[0], limit) <= limit
    if ruleset.jump_points:
        crossed = campaign.index(Interiors).inside or is_placed(start)
        manner: Manner = "sparing" if len(campaign.index(Interiors).inside) > _FEW_INTERIORS else "strict"
        if crossed or (hours is not None and tank):
            costs = JumpPointCosts(network, crossings, math.inf if hours is None else fuel, manner)
    if not costs.additive:
        reached = _spread(network, costs, np.isfinite(floor) & reached[network.legs.target], limit, progress)
    reached[network.stops[0]] = True
    return reached[: len(network.galaxy.ids)]


def _spread(network: Network, costs: Costs, usable: Bools, limit: float, progress: Progress) -> Bools:
    """Cheapest first. Past its budget it follows only each system's first few labels, and may miss some systems."""
    reached, floor, targets = np.zeros(network.graph.size, bool), costs.floor(), network.legs.target
    settled: dict[int, list[Label]] = defaultdict(list)
    serial, start, work = count(), network.stops[0], 0
    queue = [(0.0, 0.0, next(serial), start, costs.depart(start))]
    while queue:
        cost, _, _, node, label = heappop(queue)
        labels = settled[node]
        most = math.inf if work + costs.effort < MOST_EXACT else 3
        if len(labels) >= most or any(costs.dominates(other, label) for other in labels):
            continue
        labels.append(label)
        reached[node] = reached[node] or costs.arrive(label, node).cost <= limit
        legs = network.graph.leaving(node)
        for leg in legs[usable[legs]].tolist():
            if (work := work + 1) % 500 == 0:
                progress(min(cost / limit, 0.99), "Finding what is in reach")
            target = targets.item(leg)
            if len(settled[target]) < most and costs.estimate(label, floor.item(leg)) <= limit:
                for after in costs.extend(label, leg):
                    if after.cost <= limit:
                        heappush(queue, (after.cost, after.tie, next(serial), target, after))
    return reached
