"""Best-first search over a ruleset's labels, for costs that do not add up leg by leg.

It is exact until it has spent its budget. From then on it favours the labels nearest the end, more and more, so that
it always finishes.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from heapq import heapify, heappop, heappush
from itertools import count
from typing import NamedTuple

import numpy as np

from navigator.campaign.parts.shapes import Floats
from navigator.travel.costs import Label
from navigator.travel.plan.routes.guide import Guide, Move, Trail
from navigator.travel.plan.routes.network import Network

# Work is counted in calls of `Costs.extend`, never in seconds, so that one map always gives one answer.
MOST_EXACT, LEAST_EXACT = 60_000, 6_000
_EXACT_BY_SIZE = 8e10  # between those two, the budget is this divided by the square of the number of systems
GREEDY, STUCK = 400_000, 40_000  # it gives up after this much more in all, or this much without coming any nearer
_ROUNDS = 5  # greed is reviewed this often for each budget spent
_FIRST_GREED = 0.1  # of the least that the route could cost
_MOST_GREED = 1e9
_STALLED = 0.05  # greed doubles after a round that covers less of the way than this
_SAME = 2e-9
_COARSE = 2.0**22  # adding and removing it rounds off floating-point noise, which would otherwise break ties


class Found(NamedTuple):
    legs: list[int]
    labels: list[Label]  # after each leg
    total: Label
    least: float  # no route costs less


class _Waiting(NamedTuple):
    """A trail's dearer moves. They wait in the queue as one, so most are never looked at."""

    moves: Sequence[Move]
    first: int


# What waits in the queue with a trail: word that it is to be settled or has arrived, a move to fly, or dearer moves.
_SETTLE, _ARRIVED = "settle", "arrived"
_Task = str | Move | _Waiting
_Entry = tuple[float, float, float, int, Trail, _Task, float, float, float]


def budget_for(network: Network) -> int:
    return min(max(int(_EXACT_BY_SIZE / network.graph.size**2), LEAST_EXACT), MOST_EXACT)


class Search:
    def __init__(self, guide: Guide) -> None:
        self.guide = guide
        self._network = guide.network
        self._costs = guide.costs
        self._legs = guide.network.legs
        self._stops = guide.network.stops[1:]
        self._moves: dict[Hashable, Sequence[Move]] = {}
        self._settled: dict[tuple[int, int], list[Label]] = defaultdict(list)
        self._queue: list[_Entry] = []
        self._serial = count(0, -1)
        self._work = 0.0
        self._left: list[Floats] = []  # once greedy: how far each node is from the end, where the start is 1
        self._greed = (0.0, 0.0)  # added to the cost and the tie for all of that way
        self._nearest = self._was_nearest = 1.0
        self.gave_up = self.too_dear = False
        self.spent = 0.0  # the share of its budget that `run` has used

    def run(self, *, greedy: bool = True, ceiling: float = math.inf) -> Found | None:
        """None if there is no route, or if it `gave_up`: unless `greedy`, as soon as its budget is spent.

        It is also None if every route is `too_dear`, by costing more than the `ceiling`.
        """
        start, budget = self._network.stops[0], budget_for(self._network)
        self.guide.survey()
        self._offer(Trail(self._costs.depart(start), start, 0))
        if not self._queue:
            return None
        first = highest = self._queue[0][:2]
        least, report, review, effort = math.inf, 0.0, float(budget), self._costs.effort
        work, hope = 0.0, float(budget + STUCK)
        while self._queue:
            trail, task, cost, tie, left = heappop(self._queue)[4:]
            highest = max(highest, (cost, tie))
            if cost > ceiling:
                self.too_dear = True
                break
            if task is _ARRIVED:
                trails = trail.unwound()
                assert trail.before
                labels = [one.label for one in trails[:-1]]
                return Found([one.leg for one in trails[:-1]], labels, trail.label, min(least, trail.label.cost))
            if isinstance(task, str):
                if left < self._nearest and self._left:
                    self._nearest, hope = left, work + STUCK
                self._settle(trail)
            elif isinstance(task, _Waiting):
                self._queue_moves(trail, *task)
            else:
                self._fly(trail, task, cost, tie)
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
        detour = trail.flown + self.guide.straight[trail.bound_for].item(trail.node)
        self._push(*self.guide.least(trail), detour, trail, _SETTLE)

    def _push(self, cost: float, tie: float, detour: float, trail: Trail, task: _Task) -> None:
        if cost < math.inf:
            cost, tie = cost + _COARSE - _COARSE, tie + _COARSE - _COARSE
            left, (greed, tie_greed) = self._left_after(trail, task) if self._left else 0.0, self._greed
            serial = next(self._serial)
            heappush(
                self._queue, (cost + greed * left, tie + tie_greed * left, detour, serial, trail, task, cost, tie, left)
            )

    def _fly(self, trail: Trail, move: Move, cost: float, tie: float) -> None:
        """The move has waited at that cost and tie. It waits on, or is dropped, if a closer look shows it worse."""
        leg = move[3]
        node, bound_for = self._legs.target.item(leg), trail.bound_for
        if node == self._stops[bound_for] and bound_for + 1 < len(self._stops):
            bound_for += 1
        self._work += 1
        flown = trail.flown + self._legs.length.item(leg)
        if hoped := self.guide.hoped(trail.label, move):
            best = Trail(hoped, node, bound_for, leg)
            if hoped.cost == math.inf or self.guide.is_beaten(best, self._settled[bound_for, node]):
                return
            least, least_tie = self.guide.least(best)
            if least > cost + _SAME or (least > cost - _SAME and least_tie > tie + _SAME):
                self._push(least, least_tie, trail.flown + move[2], trail, move)
                return
        for label in self.guide.fly(trail.label, move):
            self._offer(Trail(label, node, bound_for, leg, flown, trail))

    def _settle(self, trail: Trail) -> None:
        label, node, bound_for = trail[:3]
        settled = self._settled[bound_for, node]
        self._work += len(settled) / 20
        if self.guide.is_beaten(trail, settled):
            return
        settled.append(label)
        if node == self._stops[-1] and bound_for + 1 == len(self._stops):
            total = self._costs.arrive(label, node)
            self._push(total.cost, total.tie, trail.flown, trail._replace(label=total, before=trail), _ARRIVED)
        if (moves := self._moves.get(place := self.guide.place(trail))) is None:
            moves = self.guide.moves(trail)
            if self._left:
                moves = sorted(moves, key=lambda move: move[0] + self._greed[0] * self._left_after(trail, move))
            self._moves[place] = moves
            self._work += len(moves) / 10
        self._queue_moves(trail, moves, 0)

    def _queue_moves(self, trail: Trail, moves: Sequence[Move], first: int) -> None:
        """Those from the first on that may cost as little as it does. Each waits at the least that it could come to."""
        least = math.inf
        for index in range(first, len(moves)):
            move = moves[index]
            cost, tie = self.guide.estimate(trail.label, move[0], move[1])
            self._work += 0.2
            if cost > least + _SAME:
                self._push(cost, -math.inf, 0.0, trail, _Waiting(moves, index))
                return
            least = min(least, cost)
            self._push(cost, tie, trail.flown + move[2], trail, move)

    def _hurry(self, first: float, risen: float, tie_risen: float) -> None:
        """If the last round came no nearer, expect the rest of the way to exceed its floors by much more."""
        if not self._left:
            floor, length = self.guide.floor, self._legs.length
            usable = np.isfinite(floor)
            weights = floor / (floor[usable].mean() or 1) + 0.1 * (length / (length[usable].mean() or 1) + 0.1)
            left = self._network.graph.costs_through(weights, self._stops)
            self._left = [each / left[0][self._network.stops[0]] for each in left]
            self._moves.clear()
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
            (cost + greed * left, tie + tie_greed * left, detour, serial, trail, task, cost, tie, left)
            for _, _, detour, serial, trail, task, cost, tie, left in self._queue
        ]
        heapify(self._queue)

    def _left_after(self, trail: Trail, task: _Task) -> float:
        move = task.moves[task.first] if isinstance(task, _Waiting) else task
        node = trail.node if isinstance(move, str) else self._legs.target.item(move[3])
        return self._left[trail.bound_for].item(node)
