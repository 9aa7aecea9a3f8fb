"""A generated galaxy as the game begins it, with a few works of those who came before."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from random import Random

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import contains
from navigator.campaign.records import Lane, Record, new_id
from navigator.campaign.space.indexes import Galaxy
from navigator.rulesets.moo3.fields import CLOSED, Interdictors, StarLane

_CORE_SHARE, _AMPLIFIED_SHARE, _POTENTIAL_SHARE, _INTERDICTED_SHARE = 0.12, 0.2, 0.08, 0.05


def furnish(campaign: Campaign, random: Random) -> Iterator[Record]:
    """No lane starts below level 0 and no interdictor above 2, so that even in a nebula none is shut."""
    galaxy = campaign.index(Galaxy)
    out = np.hypot(*(galaxy.xy - np.median(galaxy.xy, axis=0)).T)
    in_core = (out <= np.quantile(out, _CORE_SHARE))[galaxy.ends].any(axis=1).tolist()
    for lane in campaign.lanes.values():
        level = int(in_core[galaxy.lane_slot[lane.id]])
        a, b = (
            random.randint(1, 5) if lane.kind == "major" and random.random() < _AMPLIFIED_SHARE else 0 for _ in "ab"
        )
        if lane.kind != "wormhole" and (level or a or b):
            yield StarLane(level, a, b).on(lane)
    yield from _potential_lanes(campaign, random)
    for region in campaign.regions.values():
        if region.kind == "territory" and region.faction:
            held = np.flatnonzero(contains(region.shape, galaxy.xy) & galaxy.alive).tolist()
            for slot in random.sample(held, math.ceil(len(held) * _INTERDICTED_SHARE)):
                yield Interdictors(random.randint(1, 2), region.faction).on(campaign.systems[galaxy.ids[slot]])


def _potential_lanes(campaign: Campaign, random: Random) -> Iterator[Lane]:
    """Closed lanes that could be built, each between the nearest unjoined pair of one system's neighbours."""
    joined: dict[str, list[str]] = defaultdict(list)
    for lane in campaign.lanes.values():
        if lane.kind != "wormhole":
            joined[lane.a].append(lane.b)
            joined[lane.b].append(lane.a)
    taken = {frozenset((lane.a, lane.b)) for lane in campaign.lanes.values()}
    at = {system.id: (system.x, system.y) for system in campaign.systems.values()}
    for hub in random.sample(list(joined), round(len(joined) * _POTENTIAL_SHARE)):
        # The angle at the hub is acute, or the new lane would run almost through it.
        pairs = [
            (apart, a, b)
            for a, b in combinations(joined[hub], 2)
            if frozenset((a, b)) not in taken
            and (apart := math.dist(at[a], at[b])) < math.hypot(*(math.dist(at[hub], at[end]) for end in (a, b)))
        ]
        if pairs:
            _, a, b = min(pairs)
            taken.add(frozenset((a, b)))
            yield StarLane(CLOSED).on(Lane(id=new_id(random), a=a, b=b))
