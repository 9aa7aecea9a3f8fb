"""The damage that a company may be carrying, as a table with a row for each state that its ships may be in.

A table is exact while it is small. Past that it is a sample, in which each row gets one roll of the dice. It also has
a few rows of no chance at all that always roll the worst, so that a risk too small to be drawn is not taken for none.
"""

import math
from collections.abc import Sequence
from copy import copy
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from navigator.campaign.parts.shapes import Bools, Floats, Ints
from navigator.campaign.records import Ship
from navigator.travel.plan.endings.lattice import dealt, evenly_picked, levels_of
from navigator.travel.plan.endings.volley import Blow, Volley, amounts_of
from navigator.travel.plan.endings.ways import Way

# The first columns. TIMING is used only within a stage, for which of its timings the row is on.
CHANCE, TIMING = range(2)
# Then each ship has these. WAIT is the hours until its shields are full again. After all the ships' come the stores.
WAIT, SHIELDS, ARMOR, HULL = range(4)
_NO_WAIT = -1.0
_GONE = (_NO_WAIT, 0.0, 0.0, -1.0)  # a ship that is destroyed, or has left the company
# However rare a state is, its table gets at least one in so many of the rows allowed.
_FEWEST_EXACT = 12
_FEWEST_SAMPLED = 64
_APART = 4e9  # more than any ship's strength
_SEED = 0


class Recharge(NamedTuple):
    """Shields are full again after `hours` without damage; for this ship, if nothing strikes it, in `due`."""

    hours: float = math.inf
    due: float = math.inf


class Rows(NamedTuple):
    """How large the tables of one forecast may be, all together."""

    exact: int
    sample: int


class Passed(NamedTuple):
    """The rows in which the same ships survive a stage."""

    destroyed: frozenset[int]  # by their place in the company as it set out
    rows: Floats
    by_time: Floats | None  # for each of the ways' times, how likely that is; None if the time makes no difference


class Wear:
    """The arithmetic of one company's tables. They are stored column by column, and never changed once handed out."""

    def __init__(self, company: Sequence[Ship], recharges: Sequence[Recharge], stores: int, most: Rows) -> None:
        self._company = company
        self._recharges = recharges
        self._recharging = {
            ship: recharge.hours
            for ship, recharge in enumerate(recharges)
            if math.isfinite(recharge.hours) and company[ship].full_shields
        }
        self._stores = stores
        self._most = most
        self._turns = 0
        self._any_wrecked = False
        self.sampled = False
        self.lost_in_samples = 0.0  # the chance of losing a ship from a table that was a sample
        self.at_risk = frozenset[int]()  # the ships that a sample's worst rolls would destroy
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

    def without(self, rows: Floats, ships: Sequence[int]) -> Floats:
        """With those ships forgotten, so that rows which differ only in them can be one."""
        if ships := [ship for ship in ships if self.of_ship(rows, ship)[0, HULL] >= 0]:
            rows = rows.copy(order="F")
        for ship in ships:
            self.of_ship(rows, ship)[:] = _GONE
        return rows

    def joined(self, tables: Sequence[Floats]) -> Floats:
        rows = np.concatenate(tables) if tables[1:] else tables[0]
        # Few rows of a sample are alike, so merging them is worth the time only to stop it from growing.
        return _merged(rows) if len(rows) > 2 * self._most.sample or (tables[1:] and not self.sampled) else rows

    def through(self, rows: Floats, ways: Sequence[Way], places: Sequence[int]) -> list[Passed]:
        """Ways of a stage that differ only in their hits and their times. `places` are of the ships that fly them."""
        struck = {ship for way in ways for ship, branch in zip(places, way.branches, strict=True) if branch.hits}
        waits = rows[:, 2 + WAIT : 2 + 4 * len(self._company) : 4].max(axis=0).tolist()
        waiting = {ship for ship, wait in enumerate(waits) if wait != _NO_WAIT}
        if not (busy := sorted(struck | waiting)):
            return [Passed(frozenset(), scaled(rows, sum(way.chance for way in ways)), None)]
        if not struck and min(way.times[:, 0].min() for way in ways) >= max(waits):
            return [Passed(frozenset(), self._recharged(rows, busy, sum(way.chance for way in ways)), None)]
        volley = Volley.of(ways, places, {ship: self._recharging[ship] for ship in busy if ship in self._recharging})
        shares = rows[:, CHANCE].sum() * np.bincount(volley.way, volley.chances)
        whole = float(shares.sum())
        most = Rows(
            int(self._most.exact * max(whole, len(ways) / _FEWEST_EXACT)),
            int(self._most.sample * max(whole, 1 / _FEWEST_SAMPLED)),
        )
        rows = self._timed(rows, volley, most, busy[-1])
        before = _by_timing(rows, volley)
        self._any_wrecked = False
        for ship in busy:
            passed = 0.0
            for blow in volley.blows.get(ship, ()):
                self._rest(rows, ship, volley.hours * (blow.hit.share - passed))
                rows = self._struck(rows, ship, blow, volley, most, sum(shares[way] for way in blow.ways))
                passed = blow.hit.share
            self._rest(rows, ship, volley.hours * (1 - passed))
        parts = self._by_losses(rows, busy, volley, before) if self._any_wrecked else [Passed(frozenset(), rows, None)]
        for part in parts:
            part.rows[:, TIMING] = 0
        return parts if self.sampled else [part._replace(rows=_merged(part.rows)) for part in parts]

    def _recharged(self, rows: Floats, ships: Sequence[int], chance: float) -> Floats:
        """After a lull that is long enough for them all."""
        rows = rows.copy(order="F")
        rows[:, CHANCE] *= chance
        for ship in ships:
            self._fill(rows, ship, self.of_ship(rows, ship)[:, WAIT] != _NO_WAIT)
        return rows if self.sampled else _merged(rows)

    def _timed(self, rows: Floats, volley: Volley, most: Rows, ship: int) -> Floats:
        """A new table, in which each row has one of the volley's timings."""
        if len(volley.chances) == 1 or self._fits(rows, len(volley.chances), most):
            rows, drawn = _with_each(rows, volley.chances)
            rows[:, TIMING] = drawn
            return rows
        rows = self._sample(rows, volley, most, ship)
        live = rows[: -volley.way.item(-1) - 1]
        live[:, CHANCE] *= volley.chances.sum()
        live[:, TIMING] = levels_of(volley.chances)[self._dealt(live, ship)]
        return rows

    def _by_losses(self, rows: Floats, busy: Sequence[int], volley: Volley, before: Floats) -> list[Passed]:
        codes = sum((self.of_ship(rows, ship)[:, HULL] < 0) * 2.0**at for at, ship in enumerate(busy))
        order = np.argsort(codes, kind="stable")
        parts = []
        for members in np.split(order, np.flatnonzero(np.diff(np.take(codes, order))) + 1):
            part = _picked(rows, members)
            destroyed = frozenset(ship for ship in busy if self.of_ship(part, ship)[0, HULL] < 0)
            after = _by_timing(part, volley)
            usual = np.full(len(before), after.sum() / before.sum())
            parts.append(Passed(destroyed, part, np.divide(after, before, out=usual, where=before > 0)[volley.timing]))
        return parts

    def _rest(self, rows: Floats, ship: int, lulls: Floats) -> None:
        """`lulls` gives the hours that pass on each timing."""
        wait = self.of_ship(rows, ship)[:, WAIT]
        if ship in self._recharging and (waiting := wait != _NO_WAIT).any():
            left = (wait - lulls.take(rows[:, TIMING].astype(np.intp))).round(7)
            np.copyto(wait, left, where=waiting)
            self._fill(rows, ship, waiting & (left <= 0))

    def _fill(self, rows: Floats, ship: int, due: Bools) -> None:
        own = self.of_ship(rows, ship)
        np.maximum(own[:, SHIELDS], due * self._company[ship].full_shields, out=own[:, SHIELDS])
        np.putmask(own[:, WAIT], due, _NO_WAIT)

    def _struck(self, rows: Floats, ship: int, blow: Blow, volley: Volley, most: Rows, share: float) -> Floats:
        """`share` is the true chance of the ways in which the blow falls, which a sample has only roughly."""
        amounts, chances, mean, _ = amounts_of(blow.hit.damage)
        falls = np.array([way in blow.ways for way in range(volley.way.item(-1) + 1)])[volley.way]

        def exposed() -> tuple[Bools, float]:
            """The rows that it strikes, and the chance of those that it falls on and spares."""
            own = self.of_ship(rows, ship)
            reached = falls.take(rows[:, TIMING].astype(np.intp))
            spared = own[:, HULL] < 0
            if blow.hit.unshielded and blow.shielded:
                spared |= own[:, SHIELDS] > 0
            return reached & ~spared, float(rows[:, CHANCE] @ (reached & spared))

        if not self.sampled and len(chances) > 1:
            rows = _merged(rows)
        hit, spared = exposed()
        if not (count := np.count_nonzero(hit)):
            return rows
        self.damage[ship] += max(share - spared, 0.0) * mean
        if len(chances) == 1:
            damage: Floats = np.where(hit, amounts.item(0), 0.0)
        elif self._fits(rows, 1 + (len(chances) - 1) * count / len(rows), most):
            struck, drawn = _with_each(_picked(rows, np.flatnonzero(hit)), chances)
            rows = np.concatenate([struck, _picked(rows, np.flatnonzero(~hit))])
            damage = np.append(amounts[drawn], np.zeros(len(rows) - len(struck)))
        else:
            if not self._is_even(rows, most):
                rows = self._sample(rows, volley, most, ship)
                hit = exposed()[0]
            damage = _amount_by_level(blow.hit.damage).take(self._dealt(rows, ship, hit))
            np.putmask(damage, rows[:, CHANCE] == 0, amounts.item(-1))
            damage *= hit
        self._take(rows, ship, blow, damage)
        return rows

    def _take(self, rows: Floats, ship: int, blow: Blow, damage: Floats) -> None:
        own = self.of_ship(rows, ship)
        if ship in self._recharging:
            np.putmask(own[:, WAIT], damage > 0, self._recharging[ship])
        for layer in () if blow.hit.hull_only else (SHIELDS, ARMOR) if blow.shielded else (ARMOR,):
            taken = np.minimum(own[:, layer], damage)
            own[:, layer] -= taken
            damage -= taken
        own[:, HULL] -= damage
        if len(wrecked := np.flatnonzero((damage > 0) & (own[:, HULL] <= 0))):
            chances = rows[wrecked, CHANCE]
            own[wrecked] = _GONE
            # A row that only watches for the worst flies on, for the sake of the other ships.
            own[wrecked[chances == 0], HULL] = 1
            self._any_wrecked |= bool(chances.any())
            if self.sampled:
                self.at_risk |= {ship}
                self.lost_in_samples += float(chances.sum())

    def _fits(self, rows: Floats, times: float, most: Rows) -> bool:
        """Whether the table may grow so many times, for each row to have every outcome."""
        return len(rows) * times <= (most.sample if self.sampled else most.exact)

    def _is_even(self, rows: Floats, most: Rows) -> bool:
        """Whether it will serve as a sample as it is."""
        chances = rows[:, CHANCE]
        return self.sampled and len(rows) <= 3 * most.sample and chances.max() * most.sample <= 2 * chances.sum()

    def _sample(self, rows: Floats, volley: Volley, most: Rows, ship: int) -> Floats:
        """A new table of rows that are about equally likely. It ends with a row of the worst for each way."""
        quickest = np.searchsorted(volley.way, np.arange(volley.way.item(-1) + 1))
        worst = np.empty((len(quickest), rows.shape[1]), order="F")
        worst[:] = rows.min(axis=0)
        for one in self._recharging:
            self.of_ship(worst, one)[:, WAIT] = self.of_ship(rows, one)[:, WAIT].max()
        worst[:, CHANCE] = 0
        worst[:, TIMING] = quickest
        if not self._is_even(rows, most):
            whole = rows[:, CHANCE].sum()
            rows = _picked(rows, evenly_picked(rows[:, CHANCE], self._strengths(rows, ship), most.sample))
            rows[:, CHANCE] = whole / most.sample
        self.sampled = True
        return np.asfortranarray(np.concatenate([rows, worst]))

    def _dealt(self, rows: Floats, ship: int, among: Bools | None = None) -> Ints:
        """A level for each row. Those `among` which it matters, and those with the same losses, are dealt to evenly."""
        self._turns += 1
        strengths = self._strengths(rows, ship)
        if among is not None:
            strengths += among * _APART
        for other in range(len(self._company)) if self._any_wrecked else ():
            strengths += (self.of_ship(rows, other)[:, HULL] < 0) * (_APART * 2 ** (1 + other % 8))
        return dealt(strengths, self._turns)

    def _strengths(self, rows: Floats, ship: int) -> Floats:
        """The damage that it can still take."""
        own = self.of_ship(rows, ship)
        return own[:, SHIELDS] + own[:, ARMOR] + own[:, HULL]


def scaled(rows: Floats, factor: float) -> Floats:
    if abs(factor - 1) < 1e-14:
        return rows
    rows = rows.copy(order="F")
    rows[:, CHANCE] *= factor
    return rows


def _by_timing(rows: Floats, volley: Volley) -> Floats:
    return np.bincount(rows[:, TIMING].astype(np.intp), rows[:, CHANCE], len(volley.hours)).astype(float, copy=False)


def _picked(rows: Floats, which: Ints) -> Floats:
    return rows.T.take(which, axis=1).T


def _with_each(rows: Floats, chances: Floats) -> tuple[Floats, Ints]:
    """Each row with each of several outcomes, and which that is."""
    drawn = np.repeat(np.arange(len(chances)), len(rows))
    pairs = np.concatenate([rows.T] * len(chances), axis=1).T
    pairs[:, CHANCE] *= chances[drawn]
    return pairs, drawn


def _merged(rows: Floats) -> Floats:
    """Each state once."""
    if len(rows) < 2:
        return rows
    # Sorting by one number is many times quicker than by every column, and unlike rows do not share this one.
    keys = np.einsum("rc,c->r", rows, _mixers(rows.shape[1]))
    order = np.argsort(keys)
    firsts = np.flatnonzero(np.diff(keys[order], prepend=np.nan))
    distinct = _picked(rows, order[firsts])
    distinct[:, CHANCE] = np.add.reduceat(rows[:, CHANCE][order], firsts)
    return distinct


@cache
def _mixers(columns: int) -> Floats:
    mixers = 1 + np.random.default_rng(_SEED).random(columns)
    mixers[CHANCE] = 0
    return mixers


@lru_cache(maxsize=64)
def _amount_by_level(damage: tuple[tuple[int, float], ...]) -> Floats:
    amounts = amounts_of(damage)
    return amounts.amounts[levels_of(amounts.chances)]
