"""Where along each leg the GM's own hazards lie. One counts for just those skips that fly through it."""

import numpy as np

from navigator.campaign.campaign import Campaign, reading
from navigator.campaign.fields import Point
from navigator.campaign.parts.shapes import Bools, first_touch, touches
from navigator.campaign.space.own_hazards import modifying_regions
from navigator.travel.costs import Legs

# For each hazard on a leg: its bit, and the parsecs along the leg at which the ship first and last touches it.
Met = tuple[tuple[int, float, float], ...]
EVERY_HAZARD = -1  # every bit is set


class Hazards:
    """Those that make a roll harder. A set of them is a whole number, with a bit for each."""

    def __init__(self, campaign: Campaign, legs: Legs) -> None:
        self._legs = legs
        self._regions = [(shape, -modifier) for shape, modifier in modifying_regions(campaign) if modifier < 0]
        self._met: dict[int, Met] = {}
        if self._regions:
            self._touched = legs.measured(campaign, "psiwars.hazards", reading("regions", "hazard", "shape"), self._any)

    def on(self, leg: int) -> Met:
        if not (self._regions and self._touched[leg]):
            return ()
        if leg not in self._met:
            legs = self._legs
            start, end = (tuple(legs.xy[ends[leg]].tolist()) for ends in (legs.origin, legs.target))
            length = legs.length.item(leg)
            self._met[leg] = tuple(
                (1 << number, first * length, (1 - (first_touch(shape, end, start) or 0.0)) * length)
                for number, (shape, _) in enumerate(self._regions)
                if (first := first_touch(shape, start, end)) is not None
            )
        return self._met[leg]

    def within(self, met: Met, first: float, last: float) -> int:
        """Those of a leg that lie between so many parsecs along it and so many."""
        return sum(bit for bit, enters, leaves in met if enters <= last and leaves >= first)

    def holding(self, point: Point) -> int:
        holds = (first_touch(shape, point, point) is not None for shape, _ in self._regions)
        return sum(1 << number for number, is_held in enumerate(holds) if is_held)

    def penalty(self, crossed: int) -> int:
        return sum(each for number, (_, each) in enumerate(self._regions) if crossed >> number & 1)

    def _any(self, legs: Legs) -> Bools:
        starts, ends = legs.xy[legs.origin], legs.xy[legs.target]
        touched: Bools = np.any([touches(shape, starts, ends) for shape, _ in self._regions], axis=0)
        return touched
