"""What route search knows of the way ahead: the least that a label can come to, and the moves open to it."""

import math
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from navigator.campaign.parts.shapes import Floats
from navigator.travel.costs import Costs, Label
from navigator.travel.plan.routes.network import Network


class Trail(NamedTuple):
    label: Label
    node: int
    bound_for: int  # which stop is next, counting from the one after the start
    leg: int = -1
    flown: float = 0.0
    before: "Trail | None" = None

    def unwound(self) -> list["Trail"]:
        """One for each leg, in order."""
        trail, trails = self, []
        while trail.before:
            trails.append(trail)
            trail = trail.before
        return trails[::-1]


# One way of flying a leg: the least cost and the least tie from here to the end by it, a distance that orders
# equals, the leg, and whatever else its guide needs to fly it. It is a plain tuple, since there are very many.
Move = tuple[float, float, float, int, Any]


class Guide:
    """This one knows only the ruleset's floor for each leg. A leg whose `floor` is infinite is closed."""

    def __init__(self, network: Network, costs: Costs, floor: Floats) -> None:
        self.network = network
        self.costs = costs
        self.floor = floor
        self._stops = network.stops[1:]
        xy = network.legs.xy
        spans = [math.dist(xy[a], xy[b]) for a, b in pairwise(self._stops)]
        # Ordering equals by this leads straight on, rather than through every route that is as good.
        self.straight = [1.5 * (np.hypot(*(xy - xy[stop]).T) + sum(spans[at:])) for at, stop in enumerate(self._stops)]

    def survey(self) -> None:
        """Works out the least cost and tie from everywhere. Search calls it once, before anything else."""
        graph = self.network.graph
        self._rest = graph.costs_through(self.floor, self._stops)
        ties = self.costs.ties()
        self._ties = np.zeros_like(self.floor) if ties is None else np.where(np.isfinite(self.floor), ties, np.inf)
        self._tie_rest = [np.zeros(graph.size)] * len(self._stops)
        if ties is not None and ties.any():
            self._tie_rest = graph.costs_through(self._ties, self._stops)

    def least(self, trail: Trail) -> tuple[float, float]:
        """The cost and the tie that no route which begins with this trail can beat."""
        rest = self._rest[trail.bound_for].item(trail.node)
        tie_rest = self._tie_rest[trail.bound_for].item(trail.node)
        return self.estimate(trail.label, rest, tie_rest) if rest < math.inf else (rest, rest)

    def estimate(self, label: Label, rest: float, tie_rest: float) -> tuple[float, float]:
        """The same for a move. The cost never falls as `rest` rises."""
        return self.costs.estimate(label, rest), self.costs.estimate_tie(label, tie_rest)

    def place(self, trail: Trail) -> Hashable:
        """Trails with the same place have the same moves."""
        return trail.bound_for, trail.node

    def moves(self, trail: Trail) -> Sequence[Move]:
        """The cheapest first."""
        legs = self.network.graph.leaving(trail.node)
        targets = self.network.legs.target[legs]
        rest = self.floor[legs] + self._rest[trail.bound_for][targets]
        tie_rest = self._ties[legs] + self._tie_rest[trail.bound_for][targets]
        detour = self.network.legs.length[legs] + self.straight[trail.bound_for][targets]
        order = np.argsort(rest, kind="stable")[: np.isfinite(rest).sum()]
        columns = (column[order].tolist() for column in (rest, tie_rest, detour, legs))
        return list(zip(*columns, [None] * len(order), strict=True))

    def hoped(self, label: Label, move: Move) -> Label | None:
        """Where flying a move is slow: a label that is at least as good as any that it gives."""
        return None

    def fly(self, label: Label, move: Move) -> Iterable[Label]:
        return self.costs.extend(label, move[3])

    def is_beaten(self, trail: Trail, settled: Sequence[Label]) -> bool:
        """Whether one of the labels already settled at its node can do all that it can."""
        dominates = self.costs.dominates
        return any(dominates(other, trail.label) for other in settled)
