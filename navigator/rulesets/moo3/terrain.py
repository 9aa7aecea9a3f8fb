"""What lies along a lane, and what waits at its far end."""

import numpy as np
from numpy.typing import ArrayLike

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import Bools, touches
from navigator.campaign.records import RegionKind, Ship
from navigator.rulesets.moo3.fields import Interdictors


def crossing(campaign: Campaign, kind: RegionKind, starts: ArrayLike, ends: ArrayLike) -> Bools:
    """For each straight line, whether it touches a region of that kind."""
    touched = np.zeros(np.size(starts) // 2, bool)
    for region in campaign.regions.values():
        if region.kind == kind:
            touched |= touches(region.shape, starts, ends)
    return touched


def interdiction(campaign: Campaign, ship: Ship, system: Interdictors) -> int:
    """The level of the strongest interdictor there that acts on the ship."""
    both = ((system.level, system.owner), (system.secret_level, system.secret_owner))
    return max((level for level, owner in both if not owner or campaign.hostile(owner, ship.faction)), default=0)
