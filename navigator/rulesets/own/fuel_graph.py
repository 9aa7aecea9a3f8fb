"""Every best route from one start, in one search, where the tank can hold only a few different amounts.

Each system becomes a node for each state of the tank, so that jumping and refuelling are legs whose costs add up.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from navigator.campaign.parts.shapes import Floats, Ints
from navigator.travel.costs import Legs, Solved
from navigator.travel.plan.routes.graph import Graph

_MOST_LEVELS = 16
_MOST_LEGS = 3_000_000
_SLACK = 1e-9


class Jumps(NamedTuple):
    """For each leg. An infinite cost is a jump that cannot be made."""

    cost: Floats
    tie: Floats
    fuel: Floats


class Refuelling(NamedTuple):
    """One way of filling the tank from one level, at the systems that offer it."""

    act: int
    variant: int  # of the ship afterwards, since unrefined fuel may change its rolls
    nodes: Ints
    cost: Floats
    tie: Floats


def levels_of(amounts: Iterable[float], jumps: Iterable[Jumps]) -> list[float] | None:
    """All that the tank may hold, starting from those amounts. None if there are too many."""
    burns = np.unique(np.concatenate([one.fuel[np.isfinite(one.cost)] for one in jumps]).round(9)).tolist()
    levels = list(dict.fromkeys(round(amount, 9) for amount in amounts))
    for level in levels:
        levels += [left for burnt in burns[:99] if (left := round(level - burnt, 9)) >= 0 and left not in levels]
        if len(levels) > _MOST_LEVELS or len(burns) > _MOST_LEVELS:
            return None
    return levels


class FuelGraph:
    def __init__(
        self,
        legs: Legs,
        jumps: Mapping[int, Jumps],
        levels: Sequence[float],
        refuelling: Callable[[float], Iterable[Refuelling]],
    ) -> None:
        """`jumps` is by the ship's variant. The first of the `levels` is a full tank."""
        self._size, self._legs = len(legs.xy), legs
        states = [(level, variant) for level in levels for variant in jumps]
        self._first = {state: (at + 1) * self._size for at, state in enumerate(states)}
        everywhere, nothing = np.arange(self._size), np.zeros(self._size)
        # Origins, targets, costs, ties, and the leg flown; or −1 for arriving, and −2 − act for refuelling.
        parts: list[tuple[Ints, Ints, Floats, Floats, Ints]] = []
        for (level, variant), first in self._first.items():
            table = jumps[variant]
            parts.append((first + everywhere, everywhere, nothing, nothing, np.full(self._size, -1)))
            for left in levels:
                flown = np.flatnonzero(np.isfinite(table.cost) & (np.abs(level - table.fuel - left) < 2 * _SLACK))
                ends = first + legs.origin[flown], self._first[left, variant] + legs.target[flown]
                parts.append((*ends, table.cost[flown], table.tie[flown], flown))
        for level in levels:
            for way in refuelling(level) if level < levels[0] else ():
                full, act = self._first[levels[0], way.variant] + way.nodes, np.full(len(way.nodes), -2 - way.act)
                parts += [(self._first[level, one] + way.nodes, full, way.cost, way.tie, act) for one in jumps]
        origin, target, cost, tie, meaning = map(np.concatenate, zip(*parts, strict=True))
        order = np.argsort(origin, kind="stable")
        self._graph = Graph((len(states) + 1) * self._size, origin[order], target[order])
        self._cost, self._tie, self._meaning = cost[order], tie[order], meaning[order]
        self._tree: tuple[object, Callable[[int], list[int] | None]] | None = None

    @staticmethod
    def fits(legs: Legs, variants: int, levels: int) -> bool:
        return len(legs.origin) * variants * levels <= _MOST_LEGS

    def route(self, start: int, level: float, end: int, dead_ends: Ints) -> Solved | None:
        """A route may end at one of the `dead_ends`, but not pass through it."""
        asked = self._first[round(level, 9), 0] + start, dead_ends.tobytes()
        if not (tree := self._tree) or tree[0] != asked:
            cost = self._cost
            if len(dead_ends := dead_ends[dead_ends != start]):
                leaving = np.isin(self._graph.origin % self._size, dead_ends) & (self._meaning >= 0)
                cost = np.where(leaving, np.inf, cost)
            tree = self._tree = asked, self._graph.best_paths(cost, self._tie, asked[0])
        if not (path := tree[1](end)):
            return None
        legs, acts, act = [], [], ""
        for meaning in self._meaning[path[:-1]].tolist():
            if meaning >= 0:
                legs.append(meaning)
                acts.append(act)
            act = "" if meaning >= 0 else str(-2 - meaning)
        return Solved(legs, acts)
