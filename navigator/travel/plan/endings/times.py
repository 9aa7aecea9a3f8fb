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
    hours, chances = times.T
    notable = chances >= chances.sum() * _NOTABLE
    unlikely = np.where(notable, 0.0, chances)
    first = hours.min()
    spans = ((hours - first) / (hours.max() - first or 1) * (most * 3 // 4)).astype(np.intp)
    totals = np.bincount(spans, unlikely)
    means = np.bincount(spans, unlikely * hours)[totals > 0] / totals[totals > 0]
    return each_once(np.concatenate([np.column_stack([means, totals[totals > 0]]), times[notable]]))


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
