"""The hours that a journey may have taken so far, as rows of hours and their chance."""

from collections.abc import Sequence

import numpy as np

from navigator.campaign.parts.shapes import Floats

MOST_TIMES = 400
_NOTABLE = 0.01  # a time with this share of the chance is kept as it is when others are grouped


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
    hours = (taken[:, :1] + starts[:, 0]).ravel()
    chances = (taken[:, 1:] * starts[:, 1]).ravel()
    if len(starts) > most // 2:
        return _grouped(hours, chances, most)  # so many are not kept exactly in any case
    return tidied(np.column_stack([hours, chances]), most)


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
    times = times[times[:, 1] > 0]
    distinct, which = np.unique(times[:, 0].round(7), return_inverse=True)
    return np.column_stack([distinct, np.bincount(which, times[:, 1], len(distinct))])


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
