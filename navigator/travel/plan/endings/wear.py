"""The damage that a company may be carrying, as a table with a row for each state that its ships may be in."""

import math
from collections.abc import Mapping, Sequence
from copy import copy
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from navigator.campaign.parts.shapes import Floats, Ints
from navigator.campaign.records import Ship
from navigator.travel.passage import Branch, Hit

# The first columns. PACE is used only within a stage, for which of its timings the row is on.
CHANCE, PACE = range(2)
# Then each ship has these. WAIT is the hours until its shields are full again. After all the ships' come the stores.
WAIT, SHIELDS, ARMOR, HULL = range(4)
_NO_WAIT = -1.0
_GONE = (_NO_WAIT, 0.0, 0.0, -1.0)  # a ship that is destroyed, or has left the company
_FEWEST_ROWS = 12  # a rare branch gets at least one in so many of the rows allowed
_GOLDEN = (math.sqrt(5) - 1) / 2
_SEED = 0


class Recharge(NamedTuple):
    """Shields are full again after `hours` without damage; for this ship, if nothing strikes it, in `due`."""

    hours: float = math.inf
    due: float = math.inf


class Passed(NamedTuple):
    """The rows in which the same ships survive one way of a stage."""

    destroyed: frozenset[int]  # by their place in the company as it set out
    rows: Floats
    by_time: Floats | None  # for each of the way's times, how likely that is; None if the time makes no difference


class Wear:
    """The arithmetic of one company's tables. A table is exact while it fits in `most` rows, and a sample after."""

    def __init__(self, company: Sequence[Ship], recharges: Sequence[Recharge], stores: int, most: int) -> None:
        self._company = company
        self._recharges = recharges
        self._stores = stores
        self._most = most
        self.sampled = False
        self.lost_in_samples = 0.0  # the chance of losing a ship from a table that was a sample
        self.damage = np.zeros(len(company))  # expected so far, by ship

    def copy(self) -> "Wear":
        twin = copy(self)
        twin.damage = self.damage.copy()
        return twin

    def fresh(self) -> Floats:
        row = [1.0, 0.0]
        for ship, recharge in zip(self._company, self._recharges, strict=True):
            waits = ship.shields < ship.full_shields and math.isfinite(recharge.due)
            row += [recharge.due if waits else _NO_WAIT, ship.shields, ship.armor, ship.hull]
        return np.array([[*row, *[0.0] * self._stores]])

    def of_ship(self, rows: Floats, ship: int) -> Floats:
        """That ship's columns. Changing them changes the table."""
        return rows[:, 2 + 4 * ship : 6 + 4 * ship]

    def of_stores(self, rows: Floats) -> Floats:
        """What the dice have added to each store, or taken from it."""
        return rows[:, 2 + 4 * len(self._company) :]

    def forget(self, rows: Floats, ship: int) -> None:
        self.of_ship(rows, ship)[:] = _GONE

    def through(self, rows: Floats, branches: Mapping[int, Branch], hours: Floats, chances: Floats) -> list[Passed]:
        """One way of a stage, which takes each of those hours with those chances."""
        busy = {
            ship: branch
            for ship, branch in branches.items()
            if branch.hits or self.of_ship(rows, ship)[:, WAIT].max() != _NO_WAIT
        }
        if not busy:
            return [Passed(frozenset(), scaled(rows, chances.sum()), None)]
        most = int(self._most * max(rows[:, CHANCE].sum() * chances.sum(), 1 / _FEWEST_ROWS))
        lulls, pace = self._timings(busy, hours)
        rows, drawn = self._paired(rows, np.bincount(pace, chances).astype(float), most, next(iter(busy)))
        rows[:, PACE] = drawn
        before = np.bincount(drawn, rows[:, CHANCE], len(lulls))
        each_lull = iter(lulls.T)
        for ship, branch in busy.items():
            for hit in branch.hits:
                self._rest(rows, ship, next(each_lull))
                rows = self._struck(merged(rows), ship, hit, most, shielded=branch.shielded)
            self._rest(rows, ship, next(each_lull))

        codes = sum((self.of_ship(rows, ship)[:, HULL] < 0) * 2.0**at for at, ship in enumerate(busy))
        passed = []
        for code in np.unique(codes):
            part = rows[codes == code]
            after = np.bincount(part[:, PACE].astype(np.intp), part[:, CHANCE], len(lulls))
            usual = np.full(len(lulls), after.sum() / before.sum())
            by_time = np.divide(after, before, out=usual, where=before > 0)[pace] if len(lulls) > 1 else None
            part[:, PACE] = 0
            passed.append(Passed(frozenset(s for s in busy if self.of_ship(part, s)[0, HULL] < 0), part, by_time))
        return passed

    def _timings(self, busy: Mapping[int, Branch], hours: Floats) -> tuple[Floats, Ints]:
        """The lulls between hits for each timing, and which timing each of the hours has.

        Timings differ only while a lull is too short for the shields to recharge, so there are usually few.
        """
        shares = []
        longest = []
        for ship, branch in busy.items():
            own = [after - before for before, after in pairwise([0.0, *(hit.share for hit in branch.hits), 1.0])]
            recharge = self._recharges[ship].hours
            shares += own
            longest += [recharge if math.isfinite(recharge) and self._company[ship].full_shields else 0.0] * len(own)
        # Every lull grows with the hours, so from some hour on they are all as long as matters.
        enough = max((most / share for most, share in zip(longest, shares, strict=True) if share > 0), default=0.0)
        distinct, pace = np.unique(np.minimum(hours, enough * (1 + 1e-9)), return_inverse=True)
        return np.minimum(np.outer(distinct, shares), longest), pace

    def _rest(self, rows: Floats, ship: int, lulls: Floats) -> None:
        own = self.of_ship(rows, ship)
        waiting = own[:, WAIT] != _NO_WAIT
        left = (own[:, WAIT] - lulls[rows[:, PACE].astype(np.intp)]).round(7)
        full = waiting & (left <= 0)
        own[:, WAIT] = np.where(waiting & ~full, left, _NO_WAIT)
        own[full, SHIELDS] = np.maximum(own[full, SHIELDS], self._company[ship].full_shields)

    def _struck(self, rows: Floats, ship: int, hit: Hit, most: int, *, shielded: bool) -> Floats:
        own = self.of_ship(rows, ship)
        spared = (own[:, HULL] < 0) | ((own[:, SHIELDS] > 0) & (hit.unshielded and shielded))
        if spared.all():
            return rows
        amounts, chances = np.array(sorted(hit.damage), float).T
        struck, drawn = self._paired(rows[~spared], chances, most, ship)
        self.damage[ship] += struck[:, CHANCE].sum() * (amounts @ chances)
        own = self.of_ship(struck, ship)
        left = amounts[drawn]
        recharge = self._recharges[ship].hours
        if math.isfinite(recharge) and self._company[ship].full_shields:
            own[left > 0, WAIT] = recharge
        for layer in () if hit.hull_only else (SHIELDS, ARMOR) if shielded else (ARMOR,):
            taken = np.minimum(own[:, layer], left)
            own[:, layer] -= taken
            left = left - taken
        wrecked = (left > 0) & (left >= own[:, HULL])
        own[:, HULL] -= left
        own[wrecked] = _GONE
        if self.sampled:
            self.lost_in_samples += float(struck[wrecked, CHANCE].sum())
        return np.concatenate([rows[spared], struck])

    def _paired(self, rows: Floats, chances: Floats, most: int, ship: int) -> tuple[Floats, Ints]:
        """Each row with each of several outcomes for that ship, and which that is; or an even sample of those pairs."""
        if len(rows) * len(chances) <= most or len(chances) == 1:
            drawn = np.tile(np.arange(len(chances)), len(rows))
            pairs = np.repeat(rows, len(chances), axis=0)
            pairs[:, CHANCE] *= chances[drawn]
            return pairs, drawn
        self.sampled = True
        # A lattice over the rows in order of strength and the outcomes in order covers both far more evenly than
        # chance would. Rows of equal strength are shuffled, or one ship's luck would follow another's.
        strengths = [self._strength(rows, one) for one in range(len(self._company))]
        order = np.argsort(strengths[ship] + np.random.default_rng((_SEED, ship, len(rows))).random(len(rows)) / 2)
        steps = np.arange(most) + 0.5
        by_row = np.cumsum(rows[order, CHANCE])
        by_outcome = np.cumsum(chances)
        picked = order[np.searchsorted(by_row[:-1], steps / most * by_row[-1])]
        drawn = np.searchsorted(by_outcome[:-1], steps * _GOLDEN % 1 * by_outcome[-1])
        # Each ship's worst case comes too, so that a risk too small to be drawn is still not taken for none.
        worst = [int(strength.argmin()) for strength in strengths]
        whole = by_row[-1] * by_outcome[-1]
        slight = np.minimum(rows[worst, CHANCE] * chances[-1], whole / most / 1000)
        pairs = rows[np.append(picked, worst)]
        pairs[:most, CHANCE] = (whole - slight.sum()) / most
        pairs[most:, CHANCE] = slight
        return pairs, np.append(drawn, [len(chances) - 1] * len(worst))

    def _strength(self, rows: Floats, ship: int) -> Floats:
        """The damage that it can still take. A ship that is gone sorts last."""
        own = self.of_ship(rows, ship)
        return np.where(own[:, HULL] < 0, 1e12, own[:, SHIELDS] + own[:, ARMOR] + own[:, HULL])


def scaled(rows: Floats, factor: float) -> Floats:
    rows = rows.copy()
    rows[:, CHANCE] *= factor
    return rows


def merged(rows: Floats) -> Floats:
    """Each state once."""
    if len(rows) < 2:
        return rows
    # Sorting by one number is many times quicker than by every column, and unlike rows do not share this one.
    _, firsts, which = np.unique(rows @ _mixers(rows.shape[1]), return_index=True, return_inverse=True)
    distinct = rows[firsts]
    distinct[:, CHANCE] = np.bincount(which, rows[:, CHANCE])
    return distinct


@cache
def _mixers(columns: int) -> Floats:
    mixers = 1 + np.random.default_rng(_SEED).random(columns)
    mixers[CHANCE] = 0
    return mixers
