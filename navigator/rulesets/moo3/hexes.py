"""Distance in hexes: counted on a hex grid, and otherwise measured."""

import numpy as np
from numpy.typing import ArrayLike

from navigator.campaign.grids import HEX_COLUMN
from navigator.campaign.records import Settings
from navigator.campaign.shapes import Floats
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
    steps: Floats = np.maximum(np.abs(_cubes(settings, b) - _cubes(settings, a)).max(axis=0), 1.0)
    return steps


def _cubes(settings: Settings, points: Floats) -> Floats:
    """Each point's hex on the grid's three axes, which add up to 0. A step changes two of them by one."""
    x, y = ((points - settings.grid_origin) / settings.grid_size).T
    column = x / HEX_COLUMN
    exact = np.array([column, y - column / 2, -y - column / 2])
    cubes: Floats = exact.round()
    cubes[np.abs(cubes - exact).argmax(axis=0), np.arange(len(points))] -= cubes.sum(axis=0)
    return cubes
