"""Route costs. Every jump is its own roll, so they simply add up."""

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import Floats
from navigator.campaign.records import Ship
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.trips import Goal
from navigator.rulesets.brp.fields import Crew, Options, Span
from navigator.rulesets.brp.jump import SURE_FAILURE, Jump
from navigator.travel.costs import Costs, Legs

# The risk of a jump that cannot succeed. The rules allow one, so it is the last resort and not out of bounds.
HOPELESS = 1e6


def steps_in(parsecs: Floats, step: float) -> Floats:
    """Rounded up as `figures.up` does, and never less than one."""
    steps: Floats = np.maximum(np.ceil(np.round(parsecs / step, 9)), 1)
    return steps


def _lane_figures(campaign: Campaign) -> Floats:
    """By lane slot, 0 where the map is measured. One more at the end serves the −1 of a leg off the lanes."""
    slots = campaign.index(Galaxy).lane_slot
    figures = np.zeros(len(slots) + 1)
    for lane in campaign.lanes.values():
        if lane.rules:
            figures[slots[lane.id]] = Span.of(lane).distance or 0
    return figures


class JumpCosts(Costs):
    additive = True

    def __init__(self, campaign: Campaign, ship: Ship, legs: Legs, goal: Goal) -> None:
        options, crew = Options.of(campaign.settings), Crew.of(ship)
        figures = campaign.derived("brp.lanes", ["lanes"], lambda: _lane_figures(campaign))[legs.lane]
        distances = np.where(figures > 0, figures, steps_in(legs.length, options.step))
        jumps = [
            Jump(navigation=crew.navigation, distance=distance, sabotage=crew.sabotage, options=options)
            for distance in range(SURE_FAILURE + 1)
        ]
        risks = np.array([np.log(100 / jump.chance) if jump.chance else HOPELESS for jump in jumps])
        risk = risks[np.minimum(distances, SURE_FAILURE).astype(int)]
        hours = np.full(len(risk), options.jump_hours)
        # No fuel is counted, so the least fuel is the least time.
        by_goal: dict[str, tuple[Floats, Floats]] = {"safety": (risk, hours), "jumps": (np.ones(len(risk)), risk)}
        floor, ties = by_goal.get(goal, (hours, risk))
        self._floor: Floats = floor
        self._ties: Floats = ties

    def floor(self) -> Floats:
        return self._floor

    def ties(self) -> Floats:
        return self._ties
