"""The fastest routes by jump points from one start to many ends, with their stops for fuel, from one search."""

import math
from collections import defaultdict
from heapq import heappop, heappush
from itertools import count

import numpy as np

from navigator.travel.plan.routes.crossings import Crossings
from navigator.travel.plan.routes.found import FoundRoute
from navigator.travel.plan.routes.guide import Trail
from navigator.travel.plan.routes.jump_points import JumpPointCosts
from navigator.travel.plan.routes.network import Network

_MOST_SETTLED = 100_000  # labels; past that, each end is searched for by itself
_REPORT_EVERY = 50
_PLACES = 8  # to which costs are rounded, so that floating-point noise breaks no tie


class JumpFan:
    """It spreads from the start, cheapest first, and goes only as far as the ends asked for so far have needed."""

    def __init__(self, network: Network, crossings: Crossings) -> None:
        """`network` is that of any one of the courses."""
        self._network = Network(
            network.ruleset, network.campaign, network.ship, network.course, True, network.progress, network.detour
        )
        tank = network.ruleset.tank(network.campaign, network.ship)
        self._fuel = tank.level if tank else math.inf
        self._costs = JumpPointCosts(self._network, crossings, self._fuel)
        self._open = np.isfinite(self._network.closed(self._costs.floor()))
        self._settled = defaultdict[int, list[Trail]](list)
        self._count = 0
        self._serial = count()
        start = self._network.stops[0]
        self._queue = [(0.0, 0.0, next(self._serial), Trail(self._costs.depart(start), start, 0))]

    def route(self, network: Network, crossings: Crossings) -> FoundRoute | None:
        """None where it finds no way within the tank, so that the ordinary search can say why."""
        node = network.stops[-1]
        arriving = JumpPointCosts(network, crossings, self._fuel)
        best: Trail | None = None
        least = (math.inf, math.inf)
        tried = 0
        while True:
            for trail in self._settled[node][tried:]:
                total = arriving.arrive(trail.label, node)
                if (figures := (round(total.cost, _PLACES), round(total.tie, _PLACES))) < least:
                    best = trail._replace(label=total, before=trail)
                    least = figures
            tried = len(self._settled[node])
            if not self._queue or self._queue[0][:2] >= least:
                break
            if self._count > _MOST_SETTLED:
                return None
            self._settle_the_next()
        if not best or least[0] == math.inf:
            return None
        trails = best.unwound()
        hops = self._network.hops([trail.leg for trail in trails[:-1]])
        return FoundRoute(hops, (), [trail.label.state.steps for trail in trails])

    def _settle_the_next(self) -> None:
        network = self._network
        costs = self._costs
        if self._count % _REPORT_EVERY == 0:
            network.progress(0.5, "Finding the routes")
        self._count += 1
        trail = heappop(self._queue)[3]
        settled = self._settled[trail.node]
        if any(costs.dominates(other.label, trail.label) for other in settled):
            return
        settled.append(trail)
        legs = network.graph.leaving(trail.node)
        for leg in legs[self._open[legs]].tolist():
            for label in costs.extend(trail.label, leg):
                after = Trail(label, network.legs.target.item(leg), 0, leg, before=trail)
                heappush(
                    self._queue, (round(label.cost, _PLACES), round(label.tie, _PLACES), next(self._serial), after)
                )
