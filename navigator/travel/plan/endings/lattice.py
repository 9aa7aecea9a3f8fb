"""Dealing outcomes to the rows of a sample far more evenly than chance would, and the same way every time."""

import math
from functools import cache

import numpy as np

from navigator.campaign.parts.shapes import Floats, Ints

_GOLDEN = (math.sqrt(5) - 1) / 2
_LEVELS = 2**13  # an outcome's chance is rounded to a whole number of these parts
_POOL = 2**17  # more than the rows of any sample
_SEED = 0


def levels_of(chances: Floats) -> Ints:
    """Which outcome holds each of the equal parts of the whole chance."""
    reached = chances.cumsum()
    counts = np.rint(reached * (_LEVELS / reached[-1])).astype(np.intp)
    counts[1:] -= counts[:-1].copy()
    return np.arange(len(chances)).repeat(counts)


def dealt(strengths: Floats, turn: int) -> Ints:
    """A level for each row, so that rows of much the same strength get the whole range between them.

    Rows of equal strength are shuffled anew on each `turn`, or one ship's luck would follow another's.
    """
    steps, shuffles = _tables()
    count = len(strengths)
    first = turn * 7919 % _POOL
    order = np.argsort(strengths + shuffles[first : first + count])
    levels = np.empty(count, np.intp)
    levels[order] = (steps[:count] + int(shuffles.item(turn % _POOL) * 2 * _LEVELS)) & (_LEVELS - 1)
    return levels


def evenly_picked(chances: Floats, strengths: Floats, count: int) -> Ints:
    """So many rows, each about as often as its chance deserves, and from every strength."""
    order = np.argsort(strengths + _tables()[1].take(np.arange(len(strengths)), mode="wrap"))
    reached = np.cumsum(chances[order])
    picked: Ints = order[np.searchsorted(reached[:-1], (np.arange(count) + 0.5) * (reached[-1] / count))]
    return picked


@cache
def _tables() -> tuple[Ints, Floats]:
    """Steps of the golden ratio round the levels, and fractions too small to change the order of whole strengths."""
    steps = (np.arange(_POOL) * _GOLDEN % 1 * _LEVELS).astype(np.intp)
    return steps, np.random.default_rng(_SEED).random(2 * _POOL) / 2
