"""Where a ship comes out when the GM's rule sends it somewhere else."""

import math
from random import Random

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_rule import Rule
from navigator.campaign.space.grids import cell_centre, cell_of, cells_between
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.space.whereabouts import galaxy_point
from navigator.campaign.trips import Step
from navigator.rulesets.own.figures import distances, unit_parsecs


def stray(campaign: Campaign, rule: Rule, step: Step, how: str, far: float, random: Random) -> Location | None:
    """None where it ends as far as it has flown."""
    settings, galaxy = campaign.settings, campaign.index(Galaxy)
    start, goal = (galaxy_point(campaign, end) for end in (step.start, step.end))
    if how in ("start", "destroyed") or not step.hops:
        return step.start if how == "start" else None
    if how in ("scattered", "lost"):
        centre = start if how == "scattered" else goal
        reach, turn = far * unit_parsecs(rule, settings) or math.dist(start, goal) / 2, random.uniform(0, math.tau)
        point = round(centre[0] + reach * math.cos(turn), 4), round(centre[1] + reach * math.sin(turn), 4)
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
    return Location(system=galaxy.ids[others[random.choice(near)]])
