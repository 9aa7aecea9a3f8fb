"""Costs from a few far-flung nodes, which steer search on a large map straight to its end."""

import numpy as np

from navigator.campaign.shapes import Floats
from navigator.travel.routes.graph import Graph

LARGE = 20_000  # nodes; smaller maps are quick enough without
_KEPT, _USED = 24, 10


class Landmarks:
    """For one graph and one goal. They take as long as two dozen searches, so the first search goes without."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._state: tuple[Floats | None, Floats | None] = None, None  # one tuple, since threads share it

    def least_to(self, weights: Floats, start: int, end: int) -> Floats | None:
        """For each node, no more than the cost from it to `end`, however many legs are then closed."""
        seen, table = self._state
        if seen is None or not (seen is weights or np.array_equal(seen, weights)):
            self._state = weights, None
            return None
        if table is None:
            self._state = weights, (table := self._surveyed(weights))
        # Two nodes are at least as far apart as their costs from any landmark differ.
        least = np.zeros(self._graph.size)
        for row in np.argsort(np.abs(table[:, start] - table[:, end]))[-_USED:]:
            np.maximum(least, np.abs(table[row] - table[row, end]), out=least)
        return least

    def _surveyed(self, weights: Floats) -> Floats:
        """Each landmark is the node farthest from those before it, in the map's largest piece."""
        pieces, rows = self._graph.pieces, []
        nearest = (pieces == np.bincount(pieces).argmax()).astype(float)
        for _ in range(_KEPT):
            rows.append(np.nan_to_num(self._graph.costs_between(weights, int(nearest.argmax())), posinf=0.0))
            nearest = np.minimum(nearest, rows[-1]) if len(rows) > 1 else rows[0]
        return np.array(rows)
