"""Where a file's grid lies, worked out from the square that it gives for each position."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from navigator.campaign.parts.shapes import Floats, Ints

# A system on the very line between two squares may be given as in either.
_SLACK = 1e-3
_SAMPLE = 3000


class Fit(NamedTuple):
    size: float
    origin: tuple[float, float]  # of square A-1, once y runs down
    up: bool | None  # None if all the squares are in one row


def fit_grid(points: Floats, squares: Ints) -> Fit | None:
    """The roundest size and origin that agree with as many rows as any do; None if too few rows agree."""
    step = len(points) // _SAMPLE + 1
    points, squares = points[::step], squares[::step]
    across, down = (_slope(squares[:, axis], points[:, axis]) for axis in (0, 1))
    slopes = [abs(slope) for slope in (across, down) if slope]
    if not slopes or across < 0:
        return None
    points = points * (1, -1 if down < 0 else 1)
    most, best = 0, Fit(0, (0, 0), None)
    for size in _sizes(sum(slopes) / len(slopes)):
        (in_x, left), (in_y, top) = (_origin(points[:, axis] - (squares[:, axis] - 1) * size, size) for axis in (0, 1))
        if in_x + in_y > most + len(points) // 100:
            most, best = in_x + in_y, Fit(size, (left, top), down < 0 if down else None)
        if most + len(points) // 100 >= 2 * len(points):
            break
    return best if most >= 1.6 * len(points) else None


def _slope(squares: Ints, positions: Floats) -> float:
    """The median over pairs of columns, so that a mistyped row does not tilt it."""
    numbers = np.unique(squares)
    numbers = numbers[:: len(numbers) // 200 + 1]
    middles = np.array([np.median(positions[squares == number]) for number in numbers])
    first, second = np.triu_indices(len(numbers), 1)
    return (
        float(np.median((middles[second] - middles[first]) / (numbers[second] - numbers[first]))) if len(first) else 0.0
    )


def _sizes(about: float) -> Iterator[float]:
    """From the roundest to those of three figures, and among each the nearest first."""
    for figures in (1, 2, 3):
        sizes = {float(f"{size:.{figures}g}") for size in np.geomspace(about / 2, about * 2, 600)}
        yield from sorted(sizes, key=lambda size: (not f"{size:e}".startswith("1.00"), abs(math.log(size / about))))


def _origin(offsets: Floats, size: float) -> tuple[int, float]:
    """How many of the offsets one square can hold, and where that square starts."""
    offsets, slack = np.sort(offsets), size * _SLACK
    held = np.searchsorted(offsets, offsets + size + slack, "right") - np.arange(len(offsets))
    first = int(held.argmax())
    low, high = float(offsets[first + held[first] - 1]) - size, float(offsets[first])
    middle = (low + high) / 2
    whole = round(middle / size) * size
    inside = int(np.count_nonzero((offsets >= whole - slack) & (offsets <= whole + size + slack)))
    if inside >= held[first] - len(offsets) // 100:
        return inside, whole
    rounded = (round(middle, places - math.floor(math.log10(size))) for places in range(6))
    return int(held[first]), next((origin for origin in rounded if low < origin <= high), middle)
