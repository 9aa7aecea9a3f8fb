"""The best path across a large graph, found by looking at little more than the path itself."""

from heapq import heappop, heappush

import numpy as np

from navigator.campaign.parts.shapes import Floats, Ints
from navigator.travel.plan.routes.graph import A_LEG, SAME, Graph

# How far past its least cost a route is looked for, in turn, as shares of that cost.
_DETOURS = (0.03, 0.06, 0.11, 0.2, 0.35, 0.6)


def steered_path(
    graph: Graph, weights: Floats, least: Floats | None, ties: Floats, original: Ints, start: int, end: int
) -> list[int] | None:
    """Of the cheapest paths, that with the least ties. `least` is no more than each node's cost to the end.

    `original` gives the number that each leg has in `ties`, and in the path.
    """
    if least is None:
        costs, saved = graph.costs_from(weights, start), 0.0
    else:
        # Reweighted so, legs toward the end cost next to nothing, and a search cut short finds it as A* would.
        gained, saved = least.take(graph.target), least.item(start)
        gained -= least.take(graph.origin)
        weights = weights + gained
        if least.dtype.kind == "f":
            weights.clip(0, out=weights)  # rounding can leave one just below
        for limit in (*(share * saved for share in _DETOURS), np.inf):
            if np.isfinite((costs := graph.costs_from(weights, start, limit))[end]):
                break
    if np.isinf(costs[end]):
        return None
    return _traced(graph, weights, costs, (costs.item(end) + saved) * SAME, ties, original, start, end)


def _traced(
    graph: Graph, weights: Floats, costs: Floats, slack: float, ties: Floats, original: Ints, start: int, end: int
) -> list[int]:
    """Back from the end, by the legs that make a cheapest path. They are few, so this beats any pass over arrays."""
    first, entering = (numbers.data for numbers in graph.by_target())
    origin, weight, cost, tie, number = graph.origin.data, weights.data, costs.data, ties.data, original.data
    waiting, onward = [(0.0, -1, end, end)], dict[int, tuple[int, int]]()
    while start not in onward:
        tied, taken, node, after = heappop(waiting)
        if node not in onward:
            onward[node], most = (taken, after), cost[node] + slack
            for leg in entering[first[node] : first[node + 1]]:
                if cost[origin[leg]] + weight[leg] <= most:
                    heappush(waiting, (tied + tie[number[leg]] + A_LEG, number[leg], origin[leg], node))
    path, node = [], start
    while node != end:
        taken, node = onward[node]
        path.append(taken)
    return path
