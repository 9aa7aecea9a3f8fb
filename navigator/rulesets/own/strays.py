"""Where a ship comes out when the GM's rule sends it somewhere else."""

import math

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_rule import Rule
from navigator.campaign.space.grids import cell_centre, cell_of, cells_between
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.space.whereabouts import galaxy_point
from navigator.campaign.trips import Step
from navigator.rulesets.own.figures import distances, unit_parsecs
from navigator.rulesets.own.passage import DIRECTIONS, WHICH_STAR


def stray(campaign: Campaign, rule: Rule, step: Step, how: str, far: float, rolled: int) -> Location | None:
    """`rolled` is the die for its direction, or for which star. None where it ends as far as it has flown."""
    settings, galaxy = campaign.settings, campaign.index(Galaxy)
    start, goal = (galaxy_point(campaign, end) for end in (step.start, step.end))
    if how in ("start", "destroyed") or not step.hops:
        return step.start if how == "start" else None
    if how in ("scattered", "lost"):
        centre = start if how == "scattered" else goal
        reach = far * unit_parsecs(rule, settings) or math.dist(start, goal) / 2
        sides = DIRECTIONS[rule.between.unit]
        # A 1 is up the map and the rest go clockwise; but a d12 is read as a clock's face.
        turn = math.tau * (rolled if sides == 12 else rolled - 1) / sides
        if rule.between.unit == settings.grid + "s" == "squares":  # a diagonal step is one square too
            reach /= max(abs(math.sin(turn)), abs(math.cos(turn)))
        point = round(centre[0] + reach * math.sin(turn), 4), round(centre[1] - reach * math.cos(turn), 4)
        if rule.between.unit == "parsecs" or settings.grid == "none":
            return Location(point=point)
        point = cell_centre(settings, *cell_of(settings, point))
        there = galaxy.alive & (cells_between(settings, np.broadcast_to(point, galaxy.xy.shape), galaxy.xy) == 0)
        return Location(system=galaxy.ids[there.argmax()]) if there.any() else Location(point=point)
    centre, besides = (goal, step.end.system) if how == "star-near-goal" else (start, step.start.system)
    others = [
        slot for slot in np.flatnonzero(galaxy.alive).tolist() if galaxy.ids[slot] not in (besides, step.end.system)
    ]
    if not others:
        return step.start
    apart = distances(rule, settings, np.broadcast_to(centre, (len(others), 2)), galaxy.xy[others])
    near = np.flatnonzero(apart <= max(far if how == "star-near-goal" else 0, apart.min())).tolist()
    near.sort(key=lambda index: (apart[index], *galaxy.xy[others[index]]))
    return Location(system=galaxy.ids[others[near[(rolled - 1) * len(near) // WHICH_STAR]]])
