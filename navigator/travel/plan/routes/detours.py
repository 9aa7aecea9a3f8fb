"""Legs that one search must keep off, so that it finds another route than those found before."""

import math
from typing import NamedTuple

import numpy as np

from navigator.campaign.parts.shapes import Bools, Ints
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.trips import Hop
from navigator.travel.costs import Legs

# A leg by its origin, target and lane. An empty origin or target is deep space.
LegName = tuple[str, str, str]


def name_of_leg(hop: Hop) -> LegName:
    return hop.origin, hop.target, hop.lane


class Detour(NamedTuple):
    avoid: frozenset[str] = frozenset()  # ids of systems, lanes and regions, beside those that the course avoids
    barred: frozenset[LegName] = frozenset()
    only_exits: frozenset[LegName] = frozenset()  # a system that one of these leaves may be left by no other leg
    ceiling: float = math.inf  # a route whose risk is more than this is of no use, so search need not find it

    def closed(self, galaxy: Galaxy, legs: Legs) -> Bools:
        """The legs that `barred` and `only_exits` rule out."""

        def at(nodes: Ints, system: str) -> Bools:
            found: Bools = nodes == galaxy.slot[system] if system else nodes >= len(galaxy.ids)
            return found

        def named(name: LegName) -> Bools:
            origin, target, lane = name
            found: Bools = (
                at(legs.origin, origin)
                & at(legs.target, target)
                & (legs.lane == (galaxy.lane_slot[lane] if lane else -1))
            )
            return found

        closed = np.zeros(len(legs.lane), bool)
        for origin, _, _ in self.only_exits:
            closed |= at(legs.origin, origin)
        for name in self.only_exits:
            closed &= ~named(name)
        for name in self.barred:
            closed |= named(name)
        return closed
