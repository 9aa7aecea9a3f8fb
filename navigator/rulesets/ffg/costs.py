"""Route search. Squares are counted over the whole route, and its worst leg sets the difficulty."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import Bools, Floats, Ints
from navigator.campaign.space.indexes import LANE_KINDS, Galaxy
from navigator.campaign.trips import Goal
from navigator.rulesets.ffg.fields import Choices, Drive, Options
from navigator.rulesets.ffg.odds import success
from navigator.rulesets.ffg.plot import MOST_DIFFICULTY, Leg, Plot
from navigator.rulesets.ffg.routes import HOURS_A_SQUARE, OF_LANE, UNMAPPED, Grid
from navigator.travel.costs import Costs, Label, Legs, Solved
from navigator.travel.plan.routes.graph import Graph

# Many routes are equally quick, as a leg inside one square takes no time. Among them the safest wins, and then the one
# that strays least: a leg's length in squares, by route type, and a little for being a leg at all.
_STRAYING = np.array([1.0, 1.1, 4.0])
_RISK_FIRST, _STRAYING_LAST = 1e6, 1e-6
_SLACK = 1e-9


class Run(NamedTuple):
    """A route so far."""

    worst: int
    squares: int
    hours: int  # before the hyperdrive's class
    jumps: int
    straying: float


class JumpCosts(Costs):
    def __init__(self, campaign: Campaign, drive: Drive, choices: Choices, legs: Legs, goal: Goal) -> None:
        grid, options = Grid.of(campaign.settings), Options.of(campaign.settings)
        self.goal, self.rating = goal, drive.hyperdrive_class
        self.routes = legs.measured(campaign, "ffg routes", ["lanes"], lambda some: _routes(campaign, some))
        self.crossings = legs.measured(
            campaign, "ffg squares", ["systems"], lambda some: grid.crossings(some.xy, some.origin, some.target), grid
        )
        self.straying: Floats = legs.length / grid.size * _STRAYING[self.routes] + 0.01
        # Past this many squares the check gets no harder.
        self.hardest = MOST_DIFFICULTY + 1 if options.each_square else 2
        self.risks = {
            (route, squares): _risk(
                Plot(legs=(Leg(route, squares - 1),), drive=drive, choices=choices, options=options)
            )
            for route in range(len(HOURS_A_SQUARE))
            for squares in range(1, self.hardest + 1)
        }

    def _hours(self) -> Floats:
        hours: Floats = self.crossings * np.take(HOURS_A_SQUARE, self.routes) * self.rating
        return hours

    def floor(self) -> Floats:
        if self.goal == "time":
            return self._hours()
        return (
            self.crossings.astype(float)
            if self.goal == "fuel"
            else np.full(len(self.routes), self.goal == "jumps", float)
        )

    def ties(self) -> Floats:
        return self.straying if self.goal == "time" else self._hours() + self.straying * _STRAYING_LAST

    def solve(self, graph: Graph, usable: Bools, stops: Sequence[int]) -> Solved | None:
        """A route too long to get any harder has the risk of its worst leg, so each risk is one shortest path."""
        squares = np.where(usable, self.crossings, np.inf)
        fewest = 1 + sum(graph.costs_from(squares, a, self.hardest)[b] for a, b in pairwise(stops))
        if self.goal not in ("time", "safety") or fewest < self.hardest:
            return None
        sections = (
            [graph.path(later if n else first, *ends) for n, ends in enumerate(pairwise(stops))]
            for first, later in self._weights(graph, usable, stops[0])
        )
        return self._best([leg for path in paths for leg in path or ()] for paths in sections if all(paths))

    def solve_each(self, graph: Graph, usable: Bools, start: int, ends: Sequence[int]) -> list[Solved | None] | None:
        if self.goal not in ("time", "safety"):
            return None
        fewest = 1 + graph.costs_from(np.where(usable, self.crossings, np.inf), start, self.hardest)
        by_risk = [graph.paths(first, start, ends) for first, _ in self._weights(graph, usable, start)]
        return [
            self._best(filter(None, routes)) if fewest[end] >= self.hardest else None
            for end, *routes in zip(ends, *by_risk, strict=True)
        ]

    def _weights(self, graph: Graph, usable: Bools, start: int) -> Iterator[tuple[Floats, Floats]]:
        """For each risk, the least first: for a route's first section, which pays for a square more, and the rest."""
        rates = np.take(HOURS_A_SQUARE, self.routes)
        later = np.where(usable, rates * self.crossings + self.straying * _STRAYING_LAST, np.inf)
        first = later + rates * (graph.origin == start)
        risks = np.array([self.risks[route, self.hardest] for route in range(len(HOURS_A_SQUARE))])
        for risk in np.unique(risks):
            barred = np.where(risks > risk, np.inf, 0.0)[self.routes]
            yield first + barred, later + barred

    def _best(self, routes: Iterable[list[int]]) -> Solved | None:
        """Of the quickest at each risk, the least risky first."""

        def hours(route: list[int]) -> float:
            rates = np.take(HOURS_A_SQUARE, self.routes[route])
            return float(rates[0] + rates @ self.crossings[route])

        best = next(iter(routes), None) if self.goal == "safety" else min(routes, key=hours, default=None)
        return Solved(best) if best else None

    def extend(self, label: Label, leg: int) -> Iterable[Label]:
        route, crossed = self.routes.item(leg), self.crossings.item(leg)
        rate = HOURS_A_SQUARE[route]
        worst, squares, hours, jumps, straying = label.state or (route, 1, rate, 0, 0.0)
        run = Run(
            max(worst, route), squares + crossed, hours + rate * crossed, jumps + 1, straying + self.straying.item(leg)
        )
        risk, time = self.risks[run.worst, min(run.squares, self.hardest)], run.hours * self.rating
        if self.goal == "time":
            return (Label(time, risk * _RISK_FIRST + run.straying, run),)
        cost = risk if self.goal == "safety" else run.squares if self.goal == "fuel" else run.jumps
        return (Label(cost, time + run.straying * _STRAYING_LAST, run),)

    def dominates(self, first: Label, second: Label) -> bool:
        one, other = first.state, second.state
        if not one or not other:
            return not one  # no route comes back to its start just to have had a cheaper first square
        if self.goal != "safety" and abs(first.cost - second.cost) > _SLACK:
            return first.cost < second.cost
        if self.goal in ("fuel", "jumps"):
            return first.tie <= second.tie
        no_harder = one.worst <= other.worst and min(one.squares, self.hardest) <= other.squares
        return bool(no_harder and (one.straying <= other.straying if self.goal == "time" else first.tie <= second.tie))


def _routes(campaign: Campaign, legs: Legs) -> Ints:
    of_kind = np.array([OF_LANE[kind] for kind in LANE_KINDS])
    return np.append(of_kind[campaign.index(Galaxy).lane_kind], UNMAPPED)[legs.lane]


def _risk(plot: Plot) -> float:
    return -math.log(success(plot.astrogation))
