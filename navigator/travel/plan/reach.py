"""Which systems a ship can get to within a time, or on the fuel that it has."""

import math
from collections import defaultdict
from heapq import heappop, heappush
from itertools import count

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import Bools, Floats
from navigator.campaign.records import Ship
from navigator.campaign.space.indexes import Interiors
from navigator.campaign.space.whereabouts import in_orbit
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.progress import Progress, unwatched
from navigator.travel.costs import Costs, Label
from navigator.travel.plan.journeys import setting_out
from navigator.travel.plan.routes.crossings import Crossings
from navigator.travel.plan.routes.jump_points import JumpPointCosts, Manner
from navigator.travel.plan.routes.network import Network
from navigator.travel.ruleset import Rulebook

BUDGET = 200_000  # of work, as route search counts it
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
    network, crossings = (
        Network(ruleset, campaign, ship, course, True, progress),
        Crossings(local, campaign, ship, course),
    )
    tank = ruleset.tank(campaign, ship)
    fuel = tank.level if tank else math.inf
    limit, costs = fuel if hours is None else hours, network.costs(course.goal)
    floor = network.closed(costs.floor())
    if hours is not None and not ruleset.jump_points:
        limit -= crossings.between(start, (), in_orbit(start)).hours
    limit = max(limit, 0.0) + 1e-5
    least = network.graph.costs_from(floor, network.stops[0], limit)
    interiors = len(campaign.index(Interiors).inside)
    if ruleset.jump_points and (interiors or hours is not None):
        manner: Manner = "sparing" if interiors > _FEW_INTERIORS else "strict"
        costs = JumpPointCosts(network, crossings, math.inf if hours is None else fuel, manner)
    unlimited = hours is None and not tank
    reached = np.isfinite(least) if costs.additive or unlimited else _spread(network, costs, least, limit)
    reached[network.stops[0]] = True
    return reached[: len(network.galaxy.ids)]


def _spread(network: Network, costs: Costs, least: Floats, limit: float) -> Bools:
    """Cheapest first. Once its budget is spent, it supposes that the ship goes on at the pace that it has kept."""
    floor, targets = network.closed(costs.floor()), network.legs.target
    usable = np.isfinite(floor) & np.isfinite(least)[targets]
    best = np.full(network.graph.size, np.inf)
    settled: dict[int, list[Label]] = defaultdict(list)
    serial, start, work, report = count(), network.stops[0], 0.0, 0.0
    queue = [(0.0, 0.0, next(serial), start, costs.depart(start))]
    while queue and work + costs.effort < BUDGET:
        cost, _, _, node, label = heappop(queue)
        work += 1 + len(settled[node]) / 20
        if any(costs.dominates(other, label) for other in settled[node]):
            continue
        settled[node].append(label)
        best[node] = min(best[node], costs.arrive(label, node).cost)
        legs = network.graph.leaving(node)
        for leg in legs[usable[legs]].tolist():
            if (work := work + 1) + costs.effort > report:
                report = work + costs.effort + 200
                network.progress(
                    min(max(cost / limit, (work + costs.effort) / BUDGET), 1.0), "Finding what is in reach"
                )
            if costs.estimate(label, floor.item(leg)) <= limit:
                for after in costs.extend(label, leg):
                    if after.cost <= limit:
                        heappush(queue, (after.cost, after.tie, next(serial), targets.item(leg), after))
    if queue:
        known = np.isfinite(best)
        pace = max(best[known].sum() / (least[known].sum() or math.inf), 1.0)
        best[~known] = np.maximum(least[~known] * pace, queue[0][0])
    reached: Bools = np.isfinite(best) & (best <= limit)
    return reached
