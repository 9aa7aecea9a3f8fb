"""Shortest paths over weights that simply add up. An infinite weight closes its leg."""

import copy
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from navigator.campaign.parts.shapes import Floats, Ints
from navigator.progress import Progress, unwatched

if TYPE_CHECKING:
    from scipy.sparse import csr_array

SAME = 1e-10  # costs this close, as a share of the whole, are equal
A_LEG = 1e-9  # all else being equal, the fewest legs
_POCKET = 100  # nodes


class Graph:
    """Directed legs, arranged by origin. Parallel legs stay apart."""

    def __init__(self, size: int, origin: Ints, target: Ints, progress: Progress = unwatched) -> None:
        self.size, self.origin, self.target, self._progress = size, origin, target, progress
        self._order = None if (origin[1:] >= origin[:-1]).all() else np.argsort(origin, kind="stable")
        self._first = np.concatenate([[0], np.bincount(origin, minlength=size).cumsum()]).astype(np.int32)
        self._targets = (target if self._order is None else target[self._order]).astype(np.int32)
        self._kept: dict[str, Ints] = {}  # worked out when first needed, and shared with each `watched` copy

    def watched(self, progress: Progress) -> "Graph":
        """The same graph, which calls `progress` before each pass over it."""
        graph = copy.copy(self)
        graph._progress = progress
        return graph

    def watched_like(self, other: "Graph") -> "Graph":
        return self.watched(other._progress)

    def pause(self) -> None:
        """No other thread runs during a call to scipy, so between two is the time to paint a frame or to cancel."""
        self._progress(0.0, "Finding a route")

    def leaving(self, node: int) -> Ints:
        first, last = self._first.item(node), self._first.item(node + 1)
        return np.arange(first, last) if self._order is None else self._order[first:last]

    def entering(self, node: int) -> Ints:
        first, legs = self.by_target()
        return legs[first[node] : first[node + 1]]

    def by_target(self) -> tuple[Ints, Ints]:
        """Where each node's entering legs begin in the second array, which holds the legs in order of target."""
        if "entering" not in self._kept:
            columns = self.matrix(np.arange(len(self.origin), dtype=float)).tocsc()
            self._kept.update(first=columns.indptr.astype(np.intp), entering=columns.data.astype(np.intp))
        return self._kept["first"], self._kept["entering"]

    def wall(self, weights: Floats, start: int, end: int) -> list[int] | None:
        """The closed legs round a small pocket that holds one of the nodes and not the other; None if there is none.

        It looks only near the two, where a search would try the whole map before it gave up.
        """
        for node, other, legs_at, far in (
            (end, start, self.entering, self.origin),
            (start, end, self.leaving, self.target),
        ):
            waiting, pocket, closed = [node], {node}, []
            for inside in waiting:
                for leg in legs_at(inside).tolist():
                    if weights.item(leg) == np.inf:
                        closed.append(leg)
                    elif (beyond := far.item(leg)) not in pocket:
                        pocket.add(beyond)
                        waiting.append(beyond)
                if other in pocket or len(pocket) > _POCKET:
                    break
            else:
                return [leg for leg in closed if far.item(leg) not in pocket]
        return None

    def costs_from(self, weights: Floats, nodes: int | Ints, limit: float = np.inf) -> Floats:
        """From the nearest of the nodes; infinite past the limit."""
        from scipy.sparse.csgraph import dijkstra

        return dijkstra(self.matrix(weights), indices=np.atleast_1d(nodes), limit=limit, min_only=True)

    def costs_to(self, weights: Floats, nodes: int | Ints, limit: float = np.inf) -> Floats:
        from scipy.sparse.csgraph import dijkstra

        backward = self.matrix(weights).T.tocsr()
        self.pause()
        return dijkstra(backward, indices=np.atleast_1d(nodes), limit=limit, min_only=True)

    def costs_through(self, weights: Floats, stops: Sequence[int]) -> list[Floats]:
        """For each stop, the cost from every node to it and on through the rest."""
        onward: list[Floats] = []
        for stop in reversed(stops):
            onward.insert(0, self.costs_to(weights, stop) + (onward[0][stop] if onward else 0.0))
        return onward

    @property
    def pieces(self) -> Ints:
        """For each node, a number that it shares with all those joined to it by legs in either direction."""
        from scipy.sparse.csgraph import connected_components

        if "pieces" not in self._kept:
            joined = self.matrix(np.ones(len(self.origin)))
            self._kept["pieces"] = connected_components(joined, connection="weak")[1].astype(np.intp)
        return self._kept["pieces"]

    def path(self, weights: Floats, start: int, end: int) -> list[int] | None:
        """The legs of a cheapest path."""
        from scipy.sparse.csgraph import dijkstra

        costs, before, _ = dijkstra(self.matrix(weights), indices=[start], return_predecessors=True, min_only=True)
        return self._walk(weights, before.astype(np.intp), start, end) if np.isfinite(costs[end]) else None

    def paths(self, weights: Floats, start: int, ends: Sequence[int]) -> list[list[int] | None]:
        """What `path` gives for each end, from one search."""
        from scipy.sparse.csgraph import dijkstra

        costs, before, _ = dijkstra(self.matrix(weights), indices=[start], return_predecessors=True, min_only=True)
        into = self._legs_into(weights, before.astype(np.intp), np.arange(len(self.target)))

        def walk(node: int) -> list[int]:
            legs = []
            while node != start:
                legs.append(into[node])
                node = before.item(node)
            return legs[::-1]

        return [walk(end) if np.isfinite(costs[end]) else None for end in ends]

    def best_path(self, weights: Floats, ties: Floats, start: int, end: int) -> list[int] | None:
        """Of the cheapest paths, that with the least ties."""
        costs = self.costs_from(weights, start)
        if np.isinf(costs[end]):
            return None
        slack = costs[end] * SAME
        near = self.leaving_all(np.flatnonzero(costs <= costs[end] + slack))
        reached = costs.take(self.origin.take(near)) + weights.take(near)
        return self._path_among(near.compress(reached <= costs.take(self.target.take(near)) + slack), ties, start, end)

    def best_paths(self, weights: Floats, ties: Floats, start: int) -> Callable[[int], list[int] | None]:
        """Like `best_path`, for any end that is asked for later."""
        from scipy.sparse.csgraph import dijkstra

        costs = self.costs_from(weights, start)
        reached = costs.take(self.origin) + weights
        tight = np.flatnonzero((reached <= costs.take(self.target) * (1 + SAME)) & (reached < np.inf))
        part, ties = Graph(self.size, self.origin[tight], self.target[tight]), ties[tight] + A_LEG
        before = dijkstra(part.matrix(ties), indices=[start], return_predecessors=True, min_only=True)[1]

        def path(end: int) -> list[int] | None:
            return tight[part._walk(ties, before.astype(np.intp), start, end)].tolist() if costs[end] < np.inf else None

        return path

    def leaving_all(self, nodes: Ints) -> Ints:
        """Node by node."""
        first = self._first[nodes]
        counts = self._first[nodes + 1] - first
        legs: Ints = np.repeat(first - (counts.cumsum() - counts), counts).astype(np.intp, copy=False)
        legs += np.arange(len(legs), dtype=np.int32)
        return legs if self._order is None else self._order[legs]

    def _path_among(self, legs: Ints, weights: Floats, start: int, end: int) -> list[int] | None:
        """A cheapest one. Each of the legs leaves the start or the target of another."""
        legs, kept = np.sort(legs), np.zeros(self.size, bool)
        origins, targets = self.origin.take(legs), self.target.take(legs)
        kept[targets] = kept[start] = True
        nodes, renumbered = np.flatnonzero(kept), np.zeros(self.size, np.int32)
        renumbered[nodes] = np.arange(len(nodes))
        origins, targets = (renumbered.take(ends).astype(np.intp) for ends in (origins, targets))
        part = Graph(len(nodes), origins, targets, self._progress)
        path = part.path(weights.take(legs) + A_LEG, renumbered.item(start), renumbered.item(end))
        return None if path is None else legs[path].tolist()

    def _walk(self, weights: Floats, before: Ints, start: int, end: int) -> list[int]:
        nodes, back = [end], before.data
        while nodes[-1] != start:
            nodes.append(back[nodes[-1]])
        into = self._legs_into(weights, before, self.leaving_all(np.array(nodes[1:], np.intp)))
        return [into[node] for node in reversed(nodes[:-1])]

    def _legs_into(self, weights: Floats, before: Ints, joining: Ints) -> dict[int, int]:
        """By node, which of these legs comes to it from the node before it."""
        joining = joining[before[self.target[joining]] == self.origin[joining]]
        joining = joining[np.argsort(-weights[joining], kind="stable")]  # of parallel legs, the cheapest is last
        return dict(zip(self.target[joining].tolist(), joining.tolist(), strict=True))

    def matrix(self, weights: Floats) -> "csr_array[np.float64, tuple[int, int]]":
        from scipy.sparse import csr_array

        self.pause()
        # Built from its three arrays, the matrix neither adds parallel legs together nor drops those that cost nothing.
        data = weights if self._order is None else weights[self._order]
        return csr_array((data, self._targets, self._first), shape=(self.size, self.size))
