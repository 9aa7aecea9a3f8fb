"""Distance in hexes: counted on a hex grid, and otherwise measured."""

import numpy as np
from numpy.typing import ArrayLike

from navigator.campaign.parts.shapes import Floats
from navigator.campaign.records import Settings
from navigator.campaign.space.grids import cells_between
from navigator.rulesets.moo3.fields import Options
from navigator.rulesets.moo3.movement import HEX_PARSECS


def counted(settings: Settings) -> bool:
    return settings.grid == "hex" and not Options.of(settings).straight_line


def hexes_between(settings: Settings, starts: ArrayLike, ends: ArrayLike) -> Floats:
    """For each pair of galaxy positions. A move within one hex still counts as one."""
    a, b = (np.reshape(np.asarray(points, float), (-1, 2)) for points in (starts, ends))
    if not counted(settings):
        measured: Floats = np.hypot(*(b - a).T) / HEX_PARSECS
        return measured
    steps: Floats = np.maximum(cells_between(settings, a, b), 1.0)
    return steps
