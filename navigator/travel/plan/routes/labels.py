"""Best-first search over a ruleset's labels, for costs that do not add up leg by leg.

It is exact until it has spent its budget. From then on it favours the labels nearest the end, more and more, so that
it always finishes.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from navigator.campaign.parts.shapes import Floats
from navigator.travel.costs import Costs, Label
from navigator.travel.plan.routes.network import Network

# Work is counted in calls of `Costs.extend`, never in seconds, so that one map always gives one answer.
MOST_EXACT, LEAST_EXACT = 60_000, 6_000
_EXACT_BY_SIZE = 8e10  # between those two, the budget is this divided by the square of the number of systems
GREEDY, STUCK = 400_000, 40_000  # it gives up after this much more in all, or this much without coming any nearer
_ROUNDS = 5  # greed is reviewed this often for each budget spent
_FIRST_GREED = 0.1  # of the least that the route could cost
_MOST_GREED = 1e9
_STALLED = 0.05  # greed doubles after a round that covers less of the way than this
_COARSE = 2.0**22  # adding and removing it rounds off floating-point noise, which would otherwise break ties


class Trail(NamedTuple):
    label: Label
    node: int
    bound_for: int  # which stop is next, counting from the one after the start
    leg: int = -1
    flown: float = 0.0
    before: "Trail | None" = None

    def unwound(self) -> list["Trail"]:
        """One for each leg, in order."""
        trail, trails = self, []
        while trail.before:
            trails.append(trail)
            trail = trail.before
        return trails[::-1]


class Found(NamedTuple):
    legs: list[int]
    labels: list[Label]  # after each leg
    total: Label
    least: float  # no route costs less


# What waits in the queue: a label to settle, one that has arrived, or else the number of a leg to fly next.
_SETTLE, _ARRIVED = -1, -2
_Entry = tuple[float, float, float, int, Trail, int, float, float, float]


def budget_for(network: Network) -> int:
    return min(max(int(_EXACT_BY_SIZE / network.graph.size**2), LEAST_EXACT), MOST_EXACT)


class Search:
    def __init__(self, network: Network, costs: Costs, floor: Floats) -> None:
        self._network, self._costs, self._floor = network, costs, floor
        self._legs, self._stops = network.legs, network.stops[1:]
        self._rest = network.graph.costs_through(floor, self._stops)
        ties, self._open = costs.ties(), np.isfinite(floor)
        self._ties = np.zeros_like(floor) if ties is None else np.where(self._open, ties, np.inf)
        self._tie_rest = [np.zeros(network.graph.size)] * len(self._stops)
        if ties is not None and ties.any():
            self._tie_rest = network.graph.costs_through(self._ties, self._stops)
        xy = self._legs.xy
        spans = [math.dist(xy[a], xy[b]) for a, b in pairwise(self._stops)]
        self._straight = [np.hypot(*(xy - xy[stop]).T) + sum(spans[at:]) for at, stop in enumerate(self._stops)]
        self._onward: dict[tuple[int, int], list[tuple[int, float, float, float]]] = {}
        self._settled: dict[tuple[int, int], list[Label]] = defaultdict(list)
        self._queue: list[_Entry] = []
        self._serial = count(0, -1)
        self._work = 0.0
        self._left: list[Floats] = []  # once greedy: how far each node is from the end, where the start is 1
        self._greed = (0.0, 0.0)  # added to the cost and the tie for all of that way
        self._nearest = self._was_nearest = 1.0
        self.gave_up = False
        self.spent = 0.0  # the share of its budget that `run` has used

    def run(self, *, greedy: bool = True) -> Found | None:
        """None if there is no route, or if it `gave_up`: unless `greedy`, as soon as its budget is spent."""
        start, budget = self._network.stops[0], budget_for(self._network)
        self._offer(Trail(self._costs.depart(start), start, 0))
        if not self._queue:
            return None
        first = highest = self._queue[0][:2]
        least, report, review, effort = math.inf, 0.0, float(budget), self._costs.effort
        work, hope = 0.0, float(budget + STUCK)
        while self._queue:
            trail, leg, cost, tie, left = heappop(self._queue)[4:]
            highest = max(highest, (cost, tie))
            if leg == _ARRIVED:
                trails = trail.unwound()
                assert trail.before
                labels = [one.label for one in trails[:-1]]
                return Found([one.leg for one in trails[:-1]], labels, trail.label, min(least, trail.label.cost))
            if leg == _SETTLE:
                if left < self._nearest and self._left:
                    self._nearest, hope = left, work + STUCK
                self._settle(trail)
            else:
                self._fly(trail, leg)
            if (work := self._work + self._costs.effort - effort) >= report:
                report = work + 200
                self._network.progress(min(work / budget, 0.95), "Finding a route")
            self.spent = work / budget
            if work > min(budget + GREEDY * greedy, hope):
                self.gave_up = True
                break
            if work > review and self._queue:
                least, review = min(least, highest[0]), work + budget / _ROUNDS + len(self._queue) / 50
                self._hurry(first[0], highest[0] - first[0], highest[1] - first[1])
        return None

    def _offer(self, trail: Trail) -> None:
        label, node, bound_for = trail[:3]
        cost = self._costs.estimate(label, rest) if (rest := self._rest[bound_for].item(node)) < math.inf else rest
        tie = label.tie + self._tie_rest[bound_for].item(node)
        self._push(cost, tie, trail.flown + 1.5 * self._straight[bound_for].item(node), trail, _SETTLE)

    def _push(self, cost: float, tie: float, detour: float, trail: Trail, leg: int) -> None:
        """`detour` orders equals: it leads straight on, rather than through every route that is as good."""
        if cost < math.inf:
            cost, tie = cost + _COARSE - _COARSE, tie + _COARSE - _COARSE
            left, (greed, tie_greed) = self._left_after(trail, leg) if self._left else 0.0, self._greed
            entry = cost + greed * left, tie + tie_greed * left, detour, next(self._serial), trail, leg, cost, tie, left
            heappush(self._queue, entry)

    def _fly(self, trail: Trail, leg: int) -> None:
        node, bound_for = self._legs.target.item(leg), trail.bound_for
        if node == self._stops[bound_for] and bound_for + 1 < len(self._stops):
            bound_for += 1
        self._work += 1
        for label in self._costs.extend(trail.label, leg):
            self._offer(Trail(label, node, bound_for, leg, trail.flown + self._legs.length.item(leg), trail))

    def _settle(self, trail: Trail) -> None:
        label, node, bound_for = trail[:3]
        settled, dominates, estimate = self._settled[bound_for, node], self._costs.dominates, self._costs.estimate
        self._work += len(settled) / 20
        if any(dominates(other, label) for other in settled):
            return
        settled.append(label)
        if node == self._stops[-1] and bound_for + 1 == len(self._stops):
            total = self._costs.arrive(label, node)
            self._push(total.cost, total.tie, trail.flown, trail._replace(label=total, before=trail), _ARRIVED)
        if (onward := self._onward.get((bound_for, node))) is None:
            onward = self._onward[bound_for, node] = list(self._leaving(node, bound_for))
        self._work += len(onward) / 5
        # A leg waits at the least that it could come to, so most are never worked out.
        for leg, rest, tie_rest, detour in onward:
            self._push(estimate(label, rest), label.tie + tie_rest, trail.flown + detour, trail, leg)

    def _leaving(self, node: int, bound_for: int) -> Iterator[tuple[int, float, float, float]]:
        legs = self._network.graph.leaving(node)
        targets = self._legs.target[legs]
        rest = self._floor[legs] + self._rest[bound_for][targets]
        tie_rest = self._ties[legs] + self._tie_rest[bound_for][targets]
        detour = self._legs.length[legs] + 1.5 * self._straight[bound_for][targets]
        rows = zip(legs.tolist(), rest.tolist(), tie_rest.tolist(), detour.tolist(), strict=True)
        return (row for row in rows if row[1] < math.inf)

    def _hurry(self, first: float, risen: float, tie_risen: float) -> None:
        """If the last round came no nearer, expect the rest of the way to exceed its floors by much more."""
        if not self._left:
            floor, length = self._floor[self._open], self._legs.length
            weights = self._floor / (floor.mean() or 1) + 0.1 * (length / (length[self._open].mean() or 1) + 0.1)
            left = self._network.graph.costs_through(weights, self._stops)
            self._left = [each / left[0][self._network.stops[0]] for each in left]
            self._queue = [(*entry[:8], self._left_after(entry[4], entry[5])) for entry in self._queue]
            self._nearest = min(entry[8] for entry in self._queue)
            come = max(1 - self._nearest, 0.02)
            self._greed = max(risen / come, first * _FIRST_GREED if risen else 0.0), max(tie_risen / come, 1e-3)
        elif self._nearest > self._was_nearest - _STALLED:
            self._greed = min(max(self._greed[0] * 2, risen), _MOST_GREED), min(self._greed[1] * 2, _MOST_GREED)
        else:
            self._was_nearest = self._nearest
            return
        self._was_nearest, (greed, tie_greed) = self._nearest, self._greed
        self._queue = [
            (cost + greed * left, tie + tie_greed * left, detour, serial, trail, leg, cost, tie, left)
            for _, _, detour, serial, trail, leg, cost, tie, left in self._queue
        ]
        heapify(self._queue)

    def _left_after(self, trail: Trail, leg: int) -> float:
        return self._left[trail.bound_for].item(trail.node if leg < 0 else self._legs.target.item(leg))
