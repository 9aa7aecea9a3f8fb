"""Where the stars lie, and what colour they are."""

import math
from collections.abc import Callable
from typing import Literal

import numpy as np
from numpy.random import Generator

from navigator.campaign.parts.shapes import Floats
from navigator.campaign.records import StarClass
from navigator.campaign.space.grids import HEX_COLUMN

GalaxyShape = Literal["spiral", "cluster", "sector"]

# Of a lattice step. What is left over keeps any two stars apart.
_JITTER = 0.3
# How common each class is near the core, and at the rim, where the arms' young stars are.
_CLASSES: dict[StarClass, tuple[float, float]] = {
    "blue": (1, 26),
    "white": (12, 27),
    "yellow": (44, 15),
    "orange": (27, 12),
    "red": (11, 15),
    "white-dwarf": (3, 3.5),
    "neutron-star": (1.2, 1),
    "black-hole": (0.8, 0.5),
}


def scatter(shape: GalaxyShape, count: int, rng: Generator) -> Floats:
    """Positions about the origin, in random order, with neighbours about 1 apart. The first has company.

    Stars take cells of a lattice, by lot, with the shape's density as their chance: so they never crowd.
    """
    density, filled = _SHAPES[shape]
    steps = math.ceil(math.sqrt(count / filled) / 2) + 1
    column, row = np.mgrid[-steps * 7 // 6 : steps * 7 // 6 + 1, -steps : steps + 1].reshape(2, -1)
    cells = np.column_stack([column * HEX_COLUMN, row + column % 2 / 2 - 0.25])
    x, y = (cells / (math.sqrt(count / filled) / 2)).T
    lots = rng.random(len(cells)) / (density(x, y, count, rng) + 1e-12 / (1 + x * x + y * y) ** 4)
    chosen = cells[np.argsort(lots, kind="stable")[:count]]
    turn = rng.uniform(0, math.tau, count)
    reach = _JITTER * rng.random(count) ** 0.35
    xy = rng.permutation(chosen + np.column_stack([np.cos(turn), np.sin(turn)]) * reach[:, None])
    home = int(np.argmax([(np.hypot(*(xy - star).T) < 2).sum() for star in xy[:4]]))
    xy[[0, home]] = xy[[home, 0]]
    return xy


def star_classes(xy: Floats, shape: GalaxyShape, rng: Generator) -> list[StarClass]:
    radius = np.hypot(*xy.T)
    outward = np.clip(1.7 * radius / (radius.max() or 1) - 0.15, 0, 1) if shape != "sector" else np.full(len(xy), 0.5)
    core, rim = np.array(list(_CLASSES.values())).T
    limits = np.cumsum(core + outward[:, None] * (rim - core), axis=1)
    names = list(_CLASSES)
    return [names[code] for code in (limits < rng.random((len(xy), 1)) * limits[:, -1:]).sum(axis=1)]


def _ripples(x: Floats, y: Floats, waves: float, rng: Generator) -> Floats:
    """Smooth noise, mostly between −1 and 1."""
    total = np.zeros_like(x)
    for turn, phase, scale in rng.random((8, 3)):
        along = x * math.cos(turn * math.tau) + y * math.sin(turn * math.tau)
        total += np.sin(along * waves * (0.5 + scale) + phase * math.tau)
    return total / 3


def _spiral(x: Floats, y: Floats, count: int, rng: Generator) -> Floats:
    arms = 2 if count < 1500 else int(rng.integers(2, 4) if count < 8000 else rng.integers(3, 5))
    winding = rng.uniform(1.9, 2.4) * (1.5 if arms == 2 else 1) * rng.choice([-1, 1])
    radius = np.hypot(x, y)
    phase = np.arctan2(y, x) - winding * np.log(radius + 0.08) + rng.uniform(0, math.tau)
    arm = ((1 + np.cos(arms * (phase + 0.12 * _ripples(x, y, 8, rng)))) / 2) ** (
        2.5 + 4.5 * radius * (1.6 if arms == 2 else 1)
    )
    strays = min(count / 250_000, 0.025)  # between the arms, where a few would only blur them
    disc = (arm * np.exp(0.45 * _ripples(x, y, 24, rng)) + strays) * (1.4 - np.minimum(radius, 1))
    density: Floats = disc / (1 + radius**24 * 8) + 1.6 * np.exp(-((radius / 0.19) ** 2))
    return density


def _cluster(x: Floats, y: Floats, count: int, rng: Generator) -> Floats:
    density: Floats = 1.5 * np.exp(-((np.hypot(x, y) / 0.27) ** 2)) + 0.02 * np.exp(-((np.hypot(x, y) / 0.75) ** 6))
    knots = int(rng.integers(5, 8))
    start = rng.uniform(0, math.tau)
    for knot in range(knots):
        turn = start + (knot + rng.uniform(-0.25, 0.25)) * math.tau / knots
        out = rng.uniform(0.55, 0.78)
        apart = np.hypot(x - out * math.cos(turn), y - 0.85 * out * math.sin(turn))
        density += np.exp(-((apart / rng.uniform(0.1, 0.16)) ** 2))
    return density * np.exp(0.4 * _ripples(x, y, 14, rng))


def _sector(x: Floats, y: Floats, count: int, rng: Generator) -> Floats:
    return np.where((np.abs(x) <= 1) & (np.abs(y) <= 0.75), np.exp(0.7 * _ripples(x, y, 6, rng)), 0.0)


# Each shape's density from −1 to 1 each way, and how much of that square its stars fill.
_SHAPES: dict[GalaxyShape, tuple[Callable[[Floats, Floats, int, Generator], Floats], float]] = {
    "spiral": (_spiral, 0.19),
    "cluster": (_cluster, 0.19),
    "sector": (_sector, 0.5),
}
