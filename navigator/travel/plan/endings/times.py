"""The hours that a journey may have taken so far, as rows of hours and their chance."""

import numpy as np

from navigator.campaign.parts.shapes import Floats

MOST_TIMES = 400
_NOTABLE = 0.01  # a time with this share of the chance is kept as it is when others are grouped


def followed_by(first: Floats, second: Floats) -> Floats:
    """The total of two spans of time. Its chances add up to those of the second."""
    hours = np.add.outer(first[:, 0], second[:, 0]).ravel()
    chances = np.outer(first[:, 1] / first[:, 1].sum(), second[:, 1]).ravel()
    return _tidied(hours, chances) if len(hours) > 1 else np.column_stack([hours, chances])


def tidied(times: Floats) -> Floats:
    """In order, each time once. Where there are too many, the unlikely are grouped in equal spans, each at its mean."""
    return times if len(times) == 1 else _tidied(times[:, 0], times[:, 1])


def _tidied(hours: Floats, chances: Floats) -> Floats:
    if not (possible := chances > 0).all():
        hours, chances = hours[possible], chances[possible]
    if len(hours) <= MOST_TIMES * 20:
        hours, chances = _each_once(hours, chances)
    if len(hours) > MOST_TIMES:
        notable = chances >= chances.sum() * _NOTABLE
        first, unlikely = hours.min(), np.where(notable, 0.0, chances) if notable.any() else chances
        spans = ((hours - first) / (hours.max() - first or 1) * (MOST_TIMES * 3 // 4)).astype(np.intp)
        totals = np.bincount(spans, unlikely)
        means = np.bincount(spans, unlikely * hours)[totals > 0] / totals[totals > 0]
        hours, chances = _each_once(np.append(means, hours[notable]), np.append(totals[totals > 0], chances[notable]))
    return np.column_stack([hours, chances])


def reached_by(times: Floats, share: float) -> float:
    """The first hour by which this share of the chance has come."""
    reached = np.cumsum(times[:, 1])
    return float(times[np.searchsorted(reached, reached[-1] * (share - 1e-9)), 0])


def _each_once(hours: Floats, chances: Floats) -> tuple[Floats, Floats]:
    distinct, which = np.unique(hours.round(7), return_inverse=True)
    return distinct, np.bincount(which, chances).astype(float)
