"""Costs from a few far-flung nodes, which steer search on a large map straight to its end."""

from functools import reduce

import numpy as np

from navigator.campaign.shapes import Floats
from navigator.travel.routes.graph import Graph

LARGE = 20_000  # nodes; smaller maps are quick enough without
_KEPT, _USED = 24, 10


class Landmarks:
    """For one graph and one goal. Each takes as long as a search, so the first search goes without."""

    def __init__(self, at_once: bool) -> None:
        """Unless they are surveyed `at_once`, each search adds one."""
        self._batch = _KEPT if at_once else 1
        self._state: tuple[Floats | None, tuple[Floats, ...]] = None, ()  # one tuple, since threads share it

    def least_to(self, graph: Graph, weights: Floats, start: int, end: int) -> Floats | None:
        """For each node, no more than the cost from it to `end`, however many legs are then closed."""
        seen, rows = self._state
        if seen is None or not (seen is weights or np.array_equal(seen, weights)):
            self._state = weights, ()
            return None
        for _ in range(min(self._batch, _KEPT - len(rows))):
            # Kept one by one, so that a search that is cancelled leaves the next less to do.
            self._state = weights, (rows := (*rows, _surveyed(graph, weights, rows)))
        if len(rows) < _USED:
            return None
        # Two nodes are at least as far apart as their costs from any landmark differ.
        least = np.zeros(graph.size)
        for row in sorted(rows, key=lambda row: abs(row.item(start) - row.item(end)))[-_USED:]:
            np.maximum(least, np.abs(row - row[end]), out=least)
        return least


def _surveyed(graph: Graph, weights: Floats, rows: tuple[Floats, ...]) -> Floats:
    """The costs from the next landmark: the node farthest from those before it, in the map's largest piece."""
    nearest = reduce(np.minimum, rows) if rows else graph.pieces == np.bincount(graph.pieces).argmax()
    return np.nan_to_num(graph.costs_between(weights, int(nearest.argmax())), posinf=0.0)
