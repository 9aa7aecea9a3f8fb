"""A large graph with neighbours numbered close together. Search over it waits far less on memory."""

import numpy as np

from navigator.campaign.parts.shapes import Floats, Ints
from navigator.travel.plan.routes.graph import Graph


class Renumbered:
    def __init__(self, original: Graph, nodes: Ints | None) -> None:
        """`nodes` is the order that they had before an edit. It is kept if they are still as many."""
        from scipy.sparse.csgraph import reverse_cuthill_mckee

        self._of = original.target
        if nodes is None or len(nodes) != original.size:
            joined = original.matrix(np.ones(len(original.origin)))
            nodes = reverse_cuthill_mckee(joined + joined.T, symmetric_mode=True).astype(np.intp)
        self.nodes, self.number = nodes, np.empty_like(nodes)
        self.number[nodes] = np.arange(len(nodes))
        self.legs = original.leaving_all(nodes)  # for each of its own, the original
        origin = np.arange(original.size).repeat(np.bincount(original.origin, minlength=original.size)[nodes])
        target = self.number.take(original.target.take(self.legs))
        self.graph: Graph = Graph(original.size, origin, target)
        self._last: tuple[Floats, Floats] | None = None

    def is_of(self, graph: Graph) -> bool:
        return graph.target is self._of

    def arranged(self, floor: Floats) -> Floats:
        """By its own legs. It is the very same array for as long as the floor is unchanged."""
        last = self._last
        if not (last and (last[0] is floor or np.array_equal(last[0], floor))):
            last = self._last = floor, floor.take(self.legs)
        return last[1]
