"""The damage that a ship may be carrying, as a table with a row for each state that it may be in."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from navigator.campaign.parts.shapes import Floats
from navigator.campaign.records import Ship
from navigator.travel.passage import Branch, Hit

# The columns. LOST is armor and hull together, WAIT the hours until the shields are full, and PACE is only used within
# a stage, for which of its timings the row is on.
CHANCE, WAIT, SHIELDS, LOST, PACE = range(5)
# A table is exact while it has no more rows than this for each whole of chance. Past that it is an even sample.
ROWS = 30_000
_FEWEST_ROWS = 2_500
_GOLDEN = (math.sqrt(5) - 1) / 2


class Recharge(NamedTuple):
    """Shields are full again after `hours` without damage; for this ship, if nothing strikes it, in `due`."""

    hours: float = math.inf
    due: float = math.inf


class Passed(NamedTuple):
    """What one branch of a stage does to a table."""

    rows: Floats  # those that survive it
    times: Floats  # the branch's hours, with the chance of surviving to each
    destroyed: float
    damage: float  # expected


@dataclass
class Wear:
    """The arithmetic of one journey's tables."""

    recharge: Recharge
    sampled: bool = False
    exact: bool = True  # no ship has been lost from a table that was a sample

    def fresh(self, ship: Ship) -> Floats:
        wait = self.recharge.due if ship.shields < ship.full_shields else math.inf
        return np.array([[1.0, wait, ship.shields, 0.0, 0.0]])

    def through(self, rows: Floats, ship: Ship, branch: Branch) -> Passed:
        times = np.array(branch.times, float).reshape(-1, 2)
        whole, chance = rows[:, CHANCE].sum(), times[:, 1].sum()
        if not branch.hits and np.isinf(rows[:, WAIT]).all():
            return Passed(rows * (chance, 1, 1, 1, 1), times * (1, whole), 0.0, 0.0)
        most = max(int(ROWS * whole * chance), _FEWEST_ROWS)
        # Timings differ only in the lulls between hits, and then only while those are too short for a recharge.
        lulls = np.outer(times[:, 0], np.diff([0.0, *(hit.share for hit in branch.hits), 1.0]))
        longest = self.recharge.hours if math.isfinite(self.recharge.hours) and ship.full_shields else 0.0
        lulls, pace = np.unique(np.minimum(lulls, longest), axis=0, return_inverse=True)
        paces = np.bincount(pace := pace.ravel(), times[:, 1]).astype(float)
        rows, drawn = self._paired(rows, paces, most)
        rows[:, PACE] = drawn
        before = np.bincount(drawn, rows[:, CHANCE], len(paces))
        destroyed = damage = 0.0
        for index, hit in enumerate(branch.hits):
            _rest(rows, ship, lulls[:, index])
            rows, lost, dealt = self._struck(merged(rows), ship, hit, branch.shielded, most)
            destroyed += lost
            damage += dealt
        _rest(rows, ship, lulls[:, -1])
        after = np.bincount(rows[:, PACE].astype(np.intp), rows[:, CHANCE], len(paces))
        left = rows[:, CHANCE].sum()
        times[:, 1] *= np.divide(after, before, out=np.full(len(paces), left / before.sum()), where=before > 0)[pace]
        times[:, 1] *= left / (times[:, 1].sum() or 1)
        rows[:, PACE] = 0
        return Passed(rows, times, destroyed, damage)

    def _struck(self, rows: Floats, ship: Ship, hit: Hit, shielded: bool, most: int) -> tuple[Floats, float, float]:
        """The rows that survive a hit, the chance of not surviving it, and the damage to expect."""
        spared = (rows[:, SHIELDS] > 0) & (hit.unshielded and shielded)
        if spared.all():
            return rows, 0.0, 0.0
        amounts, chances = np.array(sorted(hit.damage), float).T
        struck, drawn = self._paired(rows[~spared], chances, most)
        damage = amounts[drawn]
        absorbed = np.minimum(struck[:, SHIELDS], damage) if shielded else np.zeros_like(damage)
        struck[:, SHIELDS] -= absorbed
        struck[:, LOST] += damage - absorbed
        struck[(damage > 0) & (struck[:, SHIELDS] < ship.full_shields), WAIT] = self.recharge.hours
        bare = (struck[:, SHIELDS] == 0) | (not shielded)
        wrecked = (damage > 0) & bare & (struck[:, LOST] >= ship.armor + ship.hull)
        self.exact &= not (self.sampled and wrecked.any())
        expected = float(struck[:, CHANCE].sum() * (amounts @ chances))
        return np.concatenate([rows[spared], struck[~wrecked]]), float(struck[wrecked, CHANCE].sum()), expected

    def _paired(self, rows: Floats, chances: Floats, most: int) -> tuple[Floats, np.typing.NDArray[np.intp]]:
        """Each row with each of several outcomes, and which that is; or an even sample of those pairs."""
        if len(rows) * len(chances) <= most or len(chances) == 1:
            drawn = np.tile(np.arange(len(chances)), len(rows))
            pairs = np.repeat(rows, len(chances), axis=0)
            pairs[:, CHANCE] *= chances[drawn]
            return pairs, drawn
        self.sampled = True
        # A lattice over the rows in order and the outcomes in order covers both far more evenly than chance would.
        steps = np.arange(most) + 0.5
        by_row, by_outcome = np.cumsum(rows[:, CHANCE]), np.cumsum(chances)
        picked = np.searchsorted(by_row[:-1], steps / most * by_row[-1])
        drawn = np.searchsorted(by_outcome[:-1], steps * _GOLDEN % 1 * by_outcome[-1])
        # The worst case comes too, so that a risk too small to be drawn is still not taken for none.
        worst = int((rows[:, LOST] - rows[:, SHIELDS]).argmax())
        whole = by_row[-1] * by_outcome[-1]
        slight = min(rows[worst, CHANCE] * chances[-1], whole / most)
        pairs = rows[np.append(picked, worst)]
        pairs[:, CHANCE] = (whole - slight) / most
        pairs[-1, CHANCE] = slight
        return pairs, np.append(drawn, len(chances) - 1)


def merged(rows: Floats) -> Floats:
    """In order of damage, each state once."""
    if len(rows) < 2:
        return rows
    rows = rows[np.lexsort((rows[:, WAIT], rows[:, LOST], rows[:, LOST] - rows[:, SHIELDS], rows[:, PACE]))]
    firsts = np.flatnonzero(np.append(True, (rows[1:, WAIT:] != rows[:-1, WAIT:]).any(axis=1)))
    distinct: Floats = rows[firsts]
    distinct[:, CHANCE] = np.add.reduceat(rows[:, CHANCE], firsts)
    return distinct


def joined(tables: Sequence[Floats]) -> Floats:
    return merged(np.concatenate(tables))


def _rest(rows: Floats, ship: Ship, lulls: Floats) -> None:
    """Time without damage, which differs by each row's pace."""
    rows[:, WAIT] = (rows[:, WAIT] - lulls[rows[:, PACE].astype(np.intp)]).round(7)
    full = rows[:, WAIT] <= 0
    rows[full, SHIELDS] = np.maximum(rows[full, SHIELDS], ship.full_shields)
    rows[full, WAIT] = math.inf
