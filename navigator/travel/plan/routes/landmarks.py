"""Costs from a few far-flung nodes, which steer search on a large map straight to its end."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from navigator.campaign.parts.shapes import Floats, Ints
from navigator.travel.plan.routes.graph import Graph
from navigator.travel.plan.routes.renumbered import Renumbered
from navigator.travel.plan.routes.steered import steered_path

LARGE = 20_000  # nodes; smaller maps are quick enough without
_KEPT, _USED = 32, 12
_MOST_SHORTCUTS = 8


class _Survey(NamedTuple):
    pairs: Ints  # origin and target of each leg of the graph that was surveyed, as one number, in order
    weights: Floats  # of those
    rows: tuple[Floats, ...]  # for each landmark, the cost to every node


class Landmarks:
    """For one goal. Each takes as long as a search, so the first search on a map goes without.

    They outlast an edit: legs that are gone or dearer do no harm, and a few that are new or cheaper are allowed for.
    """

    def __init__(self, at_once: bool) -> None:
        """Unless they are surveyed `at_once`, each search adds one."""
        self._batch = _KEPT if at_once else 1
        self._renumbered: Renumbered | None = None
        # The graph's targets and weights as last seen, the survey, and the legs that it lacks. Threads share it.
        self._state: tuple[Ints, Floats, _Survey | None, list[int]] | None = None

    def best_path(
        self, graph: Graph, floor: Floats, weights: Floats, ties: Floats, start: int, end: int
    ) -> list[int] | None:
        """As `Graph.best_path` finds it. The weights are the floor, with any legs closed."""
        if not ((close := self._renumbered) and close.is_of(graph)):
            nodes = close.nodes if close else None
            close = self._renumbered = None  # so that its memory serves for the next
            close = self._renumbered = Renumbered(graph, nodes)
        searched, arranged = close.graph.watched_like(graph), close.arranged(floor)
        ends = close.number.item(start), close.number.item(end)
        if searched.pieces[ends[0]] != searched.pieces[ends[1]]:
            return None
        least = self._least_to(searched, arranged, *ends)
        weights = arranged if weights is floor else weights.take(close.legs)
        return steered_path(searched, weights, least, ties, close.legs, *ends)

    def _least_to(self, graph: Graph, weights: Floats, start: int, end: int) -> Floats | None:
        """For each node, no more than the cost from it to `end`, however many legs are then closed."""
        state = self._state
        if not (state and state[0] is graph.target and (state[1] is weights)):
            survey = state[2] if state else None
            shortcuts = _shortcuts(survey, graph, weights) if survey else None
            state = self._state = graph.target, weights, None if shortcuts is None else survey, shortcuts or []
            if shortcuts is None:
                return None
        survey, shortcuts = state[2:]
        if not survey:
            order = np.lexsort((weights, pairs := _pairs(graph.origin, graph.target)))
            survey = _Survey(pairs[order], weights[order], ())
        if wanted := min(self._batch, _KEPT - len(survey.rows)):
            both, either_way = _both_ways(survey, graph, weights)
            for _ in range(wanted):
                # Kept one by one, so that a search that is cancelled leaves the next less to do.
                survey = survey._replace(rows=(*survey.rows, _surveyed(both, either_way, survey.rows)))
                self._state = graph.target, weights, survey, shortcuts
        if len(survey.rows) < _USED:
            return None
        rows = sorted(survey.rows, key=lambda row: abs(row.item(start) - row.item(end)))[-_USED:]
        least = _apart(rows, end)
        ways = [(graph.target.item(leg), weights.item(leg), _apart(rows, graph.origin.item(leg))) for leg in shortcuts]
        for _ in ways:  # a route may take several
            for target, weight, to_origin in ways:
                least = np.minimum(least, to_origin + np.float64(weight + least.item(target)))
        return least


def _apart(rows: Sequence[Floats], node: int) -> Floats:
    """Two nodes are at least as far apart as their costs from any landmark differ."""
    least = np.zeros(len(rows[0]), np.result_type(*rows))
    scratch = np.empty_like(least)
    for row in rows:
        np.maximum(least, np.abs(np.subtract(row, row[node], out=scratch), out=scratch), out=least)
    return least


def _pairs(origin: Ints, target: Ints) -> Ints:
    return origin << 32 | target


def _shortcuts(survey: _Survey, graph: Graph, weights: Floats) -> list[int] | None:
    """The legs that are new or cheaper since a whole survey. None if it must be made again."""
    if len(survey.rows) < _KEPT or len(survey.rows[0]) != graph.size:
        return None
    found = _cheaper(survey, _pairs(graph.origin, graph.target), weights)
    return found.tolist() if len(found) <= _MOST_SHORTCUTS else None


def _cheaper(survey: _Survey, pairs: Ints, weights: Floats) -> Ints:
    """Which of these legs the survey lacks, or has only at a greater cost."""
    at = survey.pairs.searchsorted(pairs).clip(max=len(survey.pairs) - 1)
    return np.flatnonzero(np.where(survey.pairs.take(at) == pairs, survey.weights.take(at), np.inf) > weights)


def _both_ways(survey: _Survey, graph: Graph, weights: Floats) -> tuple[Graph, Floats]:
    """With a leg back beside each that has none as cheap. It is quicker to search than as an undirected graph."""
    back = _cheaper(survey, _pairs(graph.target, graph.origin), weights)
    origin, target = np.append(graph.origin, graph.target[back]), np.append(graph.target, graph.origin[back])
    return Graph(graph.size, origin, target).watched_like(graph), np.append(weights, weights[back])


def _surveyed(graph: Graph, weights: Floats, rows: tuple[Floats, ...]) -> Floats:
    """The costs from the next landmark: the node farthest from those before it, in the map's largest piece."""
    nearest = reduce(np.minimum, rows) if rows else graph.pieces == np.bincount(graph.pieces).argmax()
    costs = np.nan_to_num(graph.costs_from(weights, int(nearest.argmax())), posinf=0.0)
    # Whole hours and counts of jumps fit in a quarter of the bytes, and each search reads them all.
    return costs.astype(np.int16) if costs.max() < 2**15 and (costs == costs.round()).all() else costs
