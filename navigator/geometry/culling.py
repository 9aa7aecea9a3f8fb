"""Which of the galaxy's systems, lanes and regions lie in a box."""

import numpy as np
from numpy.typing import NDArray

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.parts.shapes import Bools, Floats, Ints, bounds
from navigator.campaign.records import Region
from navigator.campaign.space.indexes import Galaxy
from navigator.geometry.camera import Box

_AT_A_TIME = 8_000  # systems; the first few mostly answer whether any is in view


class Culled:
    def __init__(self, campaign: Campaign, box: Box) -> None:
        self._campaign, self.galaxy = campaign, campaign.index(Galaxy)
        x, y = _axes(campaign)
        # One bit for each side of the box that a system is beyond.
        self._beyond: NDArray[np.uint8] = (x < box[0]).view(np.uint8)
        for bit, beyond in ((2, y < box[1]), (4, x > box[2]), (8, y > box[3])):
            self._beyond |= beyond.view(np.uint8) * np.uint8(bit)

    def systems(self) -> Ints:
        return np.flatnonzero((self._beyond == 0) & self.galaxy.alive)

    def lanes(self) -> Ints:
        ends = self._campaign.derived("lane ends", ["lanes"], lambda: np.ascontiguousarray(self.galaxy.ends.T))
        return np.flatnonzero(self.crossing(ends) & self.galaxy.lane_alive)

    def crossing(self, ends: Ints) -> Bools:
        """For two rows of slots: true of every line that crosses the box, and of a few that only pass by a corner."""
        crossing: Bools = (self._beyond.take(ends[0], mode="wrap") & self._beyond.take(ends[1], mode="wrap")) == 0
        return crossing


def any_system_in(campaign: Campaign, box: Box) -> bool:
    alive, (xs, ys) = campaign.index(Galaxy).alive, _axes(campaign)
    for start in range(0, len(alive), _AT_A_TIME):
        x, y, there = (column[start : start + _AT_A_TIME] for column in (xs, ys, alive))
        if ((x >= box[0]) & (y >= box[1]) & (x <= box[2]) & (y <= box[3]) & there).any():
            return True
    return False


def _axes(campaign: Campaign) -> Floats:
    return campaign.derived("galaxy axes", ["systems"], lambda: np.ascontiguousarray(campaign.index(Galaxy).xy.T))


class Extents:
    """The bounds of each region."""

    def __init__(self, campaign: Campaign) -> None:
        self.of = {region.id: bounds(region.shape) for region in campaign.regions.values()}

    def update(self, edit: Edit) -> None:
        for before, after in edit.changes:
            if isinstance(after, Region):
                self.of[after.id] = bounds(after.shape)
            elif isinstance(before, Region):
                del self.of[before.id]


def regions_in(campaign: Campaign, box: Box) -> list[Region]:
    """Those whose bounds meet the box, from the bottom up: territories first, and the larger first."""

    def stack() -> tuple[list[Region], NDArray[np.float64]]:
        extents = campaign.index(Extents).of
        regions = sorted(campaign.regions.values(), key=lambda one: (one.kind != "territory", -area(extents[one.id])))
        return regions, np.array([extents[region.id] for region in regions]).reshape(-1, 4).T

    regions, (left, top, right, bottom) = campaign.derived("region stack", ["regions"], stack)
    met = (right >= box[0]) & (bottom >= box[1]) & (left <= box[2]) & (top <= box[3])
    return [regions[index] for index in np.flatnonzero(met)]


def area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])
