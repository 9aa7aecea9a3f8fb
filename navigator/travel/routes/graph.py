"""Shortest paths over weights that simply add up. An infinite weight closes its leg."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from navigator.campaign.shapes import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Graph:
    """Directed legs, arranged by origin. Parallel legs stay apart."""

    def __init__(self, size: int, origin: Ints, target: Ints) -> None:
        self.size, self.origin, self.target = size, origin, target
        self._in_order = bool((origin[1:] >= origin[:-1]).all())
        self._order = np.argsort(origin, kind="stable")
        self._first = np.concatenate([[0], np.bincount(origin, minlength=size).cumsum()]).astype(np.int32)
        self._targets = target[self._order].astype(np.int32)

    def leaving(self, node: int) -> Ints:
        return self._order[self._first[node] : self._first[node + 1]]

    def costs_from(self, weights: Floats, node: int, limit: float = np.inf) -> Floats:
        from scipy.sparse.csgraph import dijkstra

        return dijkstra(self._matrix(weights), indices=node, limit=limit)

    def costs_to(self, weights: Floats, node: int) -> Floats:
        from scipy.sparse.csgraph import dijkstra

        return dijkstra(self._matrix(weights).T.tocsr(), indices=node)

    def costs_through(self, weights: Floats, stops: Sequence[int]) -> list[Floats]:
        """For each stop, the cost from every node to it and on through the rest."""
        onward: list[Floats] = []
        for stop in reversed(stops):
            onward.insert(0, self.costs_to(weights, stop) + (onward[0][stop] if onward else 0.0))
        return onward

    def pieces(self) -> Ints:
        """For each node, a number that it shares with all those joined to it by legs in either direction."""
        from scipy.sparse.csgraph import connected_components

        return connected_components(self._matrix(np.ones(len(self.origin))), connection="weak")[1].astype(np.intp)

    def path(self, weights: Floats, start: int, end: int) -> list[int] | None:
        """The legs of a cheapest path."""
        from scipy.sparse.csgraph import dijkstra

        costs, before = dijkstra(self._matrix(weights), indices=start, return_predecessors=True)
        return self._walk(weights, before, start, end) if np.isfinite(costs[end]) else None

    def _walk(self, weights: Floats, before: Ints, start: int, end: int) -> list[int]:
        nodes = [end]
        while nodes[-1] != start:
            nodes.append(before.item(nodes[-1]))
        path = []
        for node, origin in pairwise(nodes):
            joining = (leg for leg in self.leaving(origin).tolist() if self.target.item(leg) == node)
            path.append(min(joining, key=weights.item))
        return path[::-1]

    def _matrix(self, weights: Floats) -> "csr_array[np.float64, tuple[int, int]]":
        from scipy.sparse import csr_array

        # Built from its three arrays, the matrix neither adds parallel legs together nor drops those that cost nothing.
        data = weights if self._in_order else weights[self._order]
        return csr_array((data, self._targets, self._first), shape=(self.size, self.size))
