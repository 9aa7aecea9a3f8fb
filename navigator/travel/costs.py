"""What route search asks of an interstellar ruleset.

Costs need not add up leg by leg. The ruleset gives a `floor` for each leg, from which search knows the least that the
rest of a route can cost; it then extends `Label`s, best first, and keeps at each system those that no other dominates.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import Bools, Floats, Ints
from navigator.travel.plan.routes.graph import Graph


@dataclass(frozen=True, eq=False)
class Legs:
    """The directed legs that a search may use. Nodes and lanes are slots of the campaign's `Galaxy` index."""

    xy: Floats  # of each node; a node past the index's last slot is a start or an end in deep space
    origin: Ints
    target: Ints
    lane: Ints  # −1 off the lanes
    length: Floats  # parsecs
    # Where these legs are two sets end to end: the map's own, which last, and those added for one search.
    parts: "tuple[Legs, Legs] | None" = None

    def measured(
        self,
        campaign: Campaign,
        name: Hashable,
        tables: Iterable[str],
        measure: "Callable[[Legs], NDArray[Any]]",
        given: object = None,
    ) -> NDArray[Any]:
        """`measure(self)`, a row for each leg, with the rows for the map's own legs kept as `Campaign.derived` does."""
        if self.parts:
            lasting, added = self.parts
            return np.concatenate([lasting.measured(campaign, name, tables, measure, given), measure(added)])
        return campaign.derived(name, tables, lambda: measure(self), (self, given))


class Label(NamedTuple):
    """One way of having come to a node."""

    cost: float  # hours, −log(chance of arriving), fuel or jumps, by the goal; it never falls
    tie: float = 0.0  # decides between equal costs: the hours, or for the fastest route the risk
    state: Any = None  # whatever else the rest of the trip depends on, such as the fuel left
    act: str = ""  # becomes the `Hop.act` of the leg just flown


class Solved(NamedTuple):
    """A route that a ruleset has found in its own way."""

    legs: Sequence[int]
    acts: Sequence[str] = ()  # the `Hop.act` of each leg, if there are any
    # Where it may not be the best: what it costs, and what no route costs less than.
    cost: float = 0.0
    least: float = 0.0


class TransitFloors(NamedTuple):
    """For each of many transits, figures that no way between its two ends can better. Staying put costs nothing."""

    hours: Floats
    fuel: Floats
    success: Floats  # the best chance of passing its check
    refuelling: float  # the least hours that each unit of fuel takes to come aboard


class Costs(ABC):
    """One ship's costs over some legs, for one goal."""

    # True if a route costs exactly the sum of its floors, with the sum of `ties` to break ties.
    additive = False
    # Work done so far that is much dearer than one `extend`, counted in those. Search bounds itself by it.
    effort = 0

    @abstractmethod
    def floor(self) -> Floats:
        """For each leg, no more than it adds to any route's cost; infinite if this ship cannot use it."""

    def ties(self) -> Floats | None:
        """For each leg, no more than it adds to a label's `tie`. It guides search among routes of equal cost."""
        return None

    def solve(self, graph: Graph, usable: Bools, stops: Sequence[int]) -> Solved | None:
        """The best route through the stops, where there is a quicker way to it than by labels."""
        return None

    def solve_each(self, graph: Graph, usable: Bools, start: int, ends: Sequence[int]) -> list[Solved | None] | None:
        """What `solve` would give for each end, where one search can serve them all."""
        return None

    def in_range(self, graph: Graph, usable: Bools, stops: Sequence[int]) -> Bools:
        """The usable legs, less any that no route has the fuel for. Search need not then learn that label by label."""
        return usable

    def depart(self, node: int) -> Label:
        return Label(0.0)

    def extend(self, label: Label, leg: int) -> Iterable[Label]:
        """Each way of flying the leg next. Needed unless `additive`."""
        raise NotImplementedError

    def estimate(self, label: Label, rest: float) -> float:
        """No more than the whole route can cost, given the least sum of floors from here to the end."""
        return label.cost + rest

    def estimate_tie(self, label: Label, rest: float) -> float:
        """The same for the tie, given the least sum of `ties`."""
        return label.tie + rest

    def arrive(self, label: Label, node: int) -> Label:
        """The final figures, if the route ends here."""
        return label

    def dominates(self, first: Label, second: Label) -> bool:
        """Whether, at one node, nothing that `second` can go on to would beat `first`."""
        return bool(first.state == second.state and first[:2] <= second[:2])

    def obstacle(self, leg: int) -> str:
        """Why a leg's floor is infinite, and what would open it."""
        return "the rules forbid it"
