"""The hours that a journey may have taken so far, as rows of hours and their chance."""

import math
from collections.abc import Sequence

import numpy as np

from navigator.campaign.parts.shapes import Floats

MOST_TIMES = 400
_NOTABLE = 0.01  # a time with this share of the chance is kept as it is when others are grouped
_UNHEARD_OF = 1e-12  # as a share of the likeliest time's chance


def tidied(times: Floats, most: int = MOST_TIMES) -> Floats:
    """In order, each time once. Where there are too many, the unlikely are grouped in equal spans, each at its mean."""
    if len(times) <= most * 20:
        times = each_once(times)
    if len(times) <= most:
        return times
    return _grouped(times[:, 0], times[:, 1], most)


def added(starts: Floats, taken: Floats, most: int = MOST_TIMES) -> Floats:
    """The tidied times at which a stage ends, from the tidied times at which it starts and those that it takes."""
    if len(taken) == 1:
        return np.add(starts, (taken.item(0, 0), 0.0), dtype=np.float64)
    # So many times are not kept exactly in any case.
    is_rough = len(starts) > most // 2
    if is_rough and starts[:, 1].max() * taken[:, 1].max() < starts[:, 1].sum() * taken[:, 1].sum() * _NOTABLE:
        return _added_on_a_grid(starts, taken, most)
    hours = (taken[:, :1] + starts[:, 0]).ravel()
    chances = (taken[:, 1:] * starts[:, 1]).ravel()
    return _grouped(hours, chances, most) if is_rough else tidied(np.column_stack([hours, chances]), most)


def _added_on_a_grid(starts: Floats, taken: Floats, most: int) -> Floats:
    """The grid's step is a power of two, so that one stage's times mostly lie on the next stage's grid already."""
    starts = starts[starts[:, 1] > starts[:, 1].max() * _UNHEARD_OF]
    firsts = starts.item(0, 0), taken[:, 0].min()
    span = starts.item(-1, 0) + taken[:, 0].max() - sum(firsts)
    step = 2.0 ** math.ceil(math.log2(max(span, 1e-6) / (most - 4)))

    def on_the_grid(times: Floats, first: float) -> Floats:
        """Each time is shared between the two points beside it, which keeps the mean."""
        over, below = np.modf((times[:, 0] - first) / step)
        points = below.astype(np.intp)
        shares = np.concatenate([1 - over, over]) * np.concatenate([times[:, 1]] * 2)
        return np.bincount(np.concatenate([points, points + 1]), shares).astype(float, copy=False)

    chances = np.convolve(on_the_grid(starts, firsts[0]), on_the_grid(taken, firsts[1]))
    held = np.flatnonzero(chances)
    return np.column_stack([sum(firsts) + held * step, chances[held]])


def mean_of(times: Floats) -> float:
    return times.item(0, 0) if len(times) == 1 else float(times[:, 0] @ times[:, 1] / times[:, 1].sum())


def _grouped(hours: Floats, chances: Floats, most: int) -> Floats:
    notable = np.flatnonzero(chances >= chances.sum() * _NOTABLE)
    unlikely = chances.copy()
    unlikely[notable] = 0.0
    first = hours.min()
    spans = ((hours - first) * (most * 3 // 4 / (hours.max() - first or 1))).astype(np.intp)
    totals = np.bincount(spans, unlikely)
    held = np.flatnonzero(totals)
    grouped = np.column_stack([np.bincount(spans, unlikely * hours)[held] / totals[held], totals[held]])
    if not len(notable):
        return grouped
    return each_once(np.concatenate([grouped, np.column_stack([hours[notable], chances[notable]])]))


def each_once(times: Floats) -> Floats:
    if len(times) < 2:
        return times
    hours = times[:, 0].round(7)
    order = hours.argsort()
    hours = hours[order]
    firsts = np.append(True, hours[1:] != hours[:-1]).nonzero()[0]
    once = np.empty((len(firsts), 2))
    once[:, 0] = hours[firsts]
    once[:, 1] = np.add.reduceat(times[:, 1][order], firsts)
    return once[once[:, 1] > 0]


def latest_of(spreads: Sequence[Floats]) -> Floats:
    """When the last of several ships arrives, each by its own dice. The chances add up to 1."""
    hours = np.unique(np.concatenate([times[:, 0] for times in spreads]))
    all_there = np.ones(len(hours))
    for times in spreads:
        reached = np.concatenate([[0.0], np.cumsum(times[:, 1]) / times[:, 1].sum()])
        all_there *= reached[np.searchsorted(times[:, 0], hours, side="right")]
    return each_once(np.column_stack([hours, np.diff(all_there, prepend=0.0)]))


def reached_by(times: Floats, share: float) -> float:
    """The first hour by which this share of the chance has come."""
    reached = np.cumsum(times[:, 1])
    return float(times[np.searchsorted(reached, reached[-1] * (share - 1e-9)), 0])
