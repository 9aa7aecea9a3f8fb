"""The quickest way from port to port across a large map, where a refuel costs more than any flying between two."""

from collections.abc import Callable

import numpy as np

from navigator.campaign.parts.shapes import Bools, Floats, Ints
from navigator.rulesets.psiwars.skips import SLACK
from navigator.travel.plan.routes.graph import Graph

# Of the ports that could be the nth stop of a route with the fewest stops, the most promising so many are tried.
PORTS_A_STOP = 12


def between_ports(
    graph: Graph, lengths: Floats, ports: Bools, ends: tuple[int, int], ranges: tuple[float, float]
) -> Bools:
    """The legs that lie on some way of one tank or less from the start or a port, to a port or the end."""
    aboard, tank = ranges
    sources = np.flatnonzero(ports)
    used = graph.costs_from(lengths, ends[0], aboard) + (tank - aboard)
    if len(sources):
        used = np.minimum(used, graph.costs_from(lengths, sources, tank))
    needed = graph.costs_to(lengths, np.append(sources, ends[1]), tank)
    within: Bools = used[graph.origin] + lengths + needed[graph.target] <= tank + SLACK
    return within


def by_ports(
    graph: Graph,
    lengths: Floats,
    ports: Bools,
    ends: tuple[int, int],
    ranges: tuple[float, float],
    price: Callable[[Floats], Floats],
) -> list[int] | None:
    """The nodes of a route with the fewest refuels, and the least `price` for the distances between them.

    `ranges` are how far the ship can go on the fuel that it has, and on a full tank.
    """
    from scipy.sparse.csgraph import dijkstra

    start, end = ends
    if (stops := _stops(graph, lengths, ports, ends, ranges)) is None:
        return None
    # Backward from the end. Each port in `stops` can be reached, so no choice among them is a dead end.
    back = graph.matrix(lengths).T.tocsr()
    tried, costs, rounds = np.array([end]), np.zeros(1), []
    for number, (among, flown) in reversed(list(enumerate(stops))):
        graph.pause()
        parsecs, onward = dijkstra(back, indices=tried, limit=ranges[min(number, 1)], return_predecessors=True)
        totals = price(parsecs[:, among]) + costs[:, None]
        best = totals.min(axis=0)
        kept = np.argsort(best + price(flown), kind="stable")[: min(PORTS_A_STOP, np.isfinite(best).sum())]
        if not len(kept):
            return None  # floating point has tipped a stretch of exactly one tank
        rounds.append((onward, totals[:, kept].argmin(axis=0)))
        tried, costs = among[kept], best[kept]
    nodes, chosen = [start], 0
    for onward, following in reversed(rounds):
        chosen = following.item(chosen)
        while (node := onward.item(chosen, nodes[-1])) >= 0:
            nodes.append(node)
    return nodes


def _stops(
    graph: Graph, lengths: Floats, ports: Bools, ends: tuple[int, int], ranges: tuple[float, float]
) -> list[tuple[Ints, Floats]] | None:
    """The start, then the ports that each further tank first reaches, with the length of one way to each."""
    from scipy.sparse.csgraph import dijkstra

    forth = graph.matrix(lengths)
    stops, waiting, flown = [(np.array(ends[:1]), np.zeros(1))], ports.copy(), np.zeros(len(ports))
    while len(sources := stops[-1][0]):
        graph.pause()
        limit = ranges[min(len(stops) - 1, 1)]
        parsecs, _, nearest = dijkstra(forth, indices=sources, limit=limit, min_only=True, return_predecessors=True)
        if np.isfinite(parsecs[ends[1]]):
            return stops
        reached = np.flatnonzero(np.isfinite(parsecs) & waiting)
        waiting[reached], flown[reached] = False, flown[nearest[reached]] + parsecs[reached]
        stops.append((reached, flown[reached]))
    return None
