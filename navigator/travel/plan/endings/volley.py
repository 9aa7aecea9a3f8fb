"""The damage of a stage's ways, laid on one timeline so that a table of wear can go through them all at once."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from navigator.campaign.parts.shapes import Floats, Ints
from navigator.travel.passage import Branch, Hit
from navigator.travel.plan.endings.ways import Way


class Blow(NamedTuple):
    hit: Hit
    shielded: bool
    ways: frozenset[int]  # those in which it falls


class Volley(NamedTuple):
    """A timing is one of the ways together with the hours that it takes, as far as the hours matter to shields."""

    blows: Mapping[int, Sequence[Blow]]  # in order, for each ship by its place in the company
    way: Ints  # for each timing
    hours: Floats
    chances: Floats
    timing: Ints  # for each of the ways' times in turn, which timing it has

    @classmethod
    def of(cls, ways: Sequence[Way], places: Sequence[int], recharges: Mapping[int, float]) -> "Volley":
        """`places` are those of the ships that the branches are for.

        `recharges` holds the hours that shields take, for each ship whose shields may be recharging on this stage.
        """
        hours: list[Floats] = []
        timing: list[Ints] = []
        for way in ways:
            hits = dict(zip(places, (branch.hits for branch in way.branches), strict=True))
            enough = max((_enough(hits.get(ship, ()), takes) for ship, takes in recharges.items()), default=0.0)
            distinct, which = _distinct(way.times[:, 0], enough)
            timing.append(which + sum(map(len, hours)))
            hours.append(distinct)
        timings = np.concatenate(timing)
        return cls(
            {ship: _blows(tuple(way.branches[member] for way in ways)) for member, ship in enumerate(places)},
            np.repeat(np.arange(len(ways)), list(map(len, hours))),
            np.concatenate(hours),
            np.bincount(timings, np.concatenate([way.times[:, 1] for way in ways])).astype(float),
            timings,
        )


def _distinct(hours: Floats, enough: float) -> tuple[Floats, Ints]:
    """The hours that matter, in order, and which of those each of the hours is."""
    if hours.min() >= enough:
        return np.array([enough]), np.zeros(len(hours), np.intp)
    capped = np.minimum(hours, enough)
    distinct = np.array(sorted(set(capped.tolist())))
    return distinct, np.searchsorted(distinct, capped)


def _enough(hits: Sequence[Hit], recharge: float) -> float:
    """Every lull grows with the stage's hours, so from this many on the shields recharge in each of them."""
    lulls = (after - before for before, after in pairwise([0.0, *(hit.share for hit in hits), 1.0]))
    return max((recharge / lull for lull in lulls if lull > 0), default=0.0) * (1 + 1e-9)


def _blows(branches: Sequence[Branch]) -> list[Blow]:
    """From one ship's branch in each way. A hit that several have at the same point in their order is one blow."""
    found: dict[tuple[float, int, Hit, bool], set[int]] = defaultdict(set)
    for number, branch in enumerate(branches):
        for index, hit in enumerate(branch.hits):
            earlier_at_once = sum(other.share == hit.share for other in branch.hits[:index])
            found[hit.share, earlier_at_once, hit, branch.shielded].add(number)
    return [Blow(key[2], key[3], frozenset(found[key])) for key in sorted(found, key=lambda key: key[:2])]


class Amounts(NamedTuple):
    """Those of one hit, the least first."""

    amounts: Floats
    chances: Floats
    mean: float
    variance: float


@lru_cache(maxsize=256)
def amounts_of(damage: tuple[tuple[int, float], ...]) -> Amounts:
    amounts, chances = np.array(sorted(damage), float).T
    mean = float(amounts @ chances)
    return Amounts(amounts, chances, mean, float((amounts - mean) ** 2 @ chances))


class Beating(NamedTuple):
    """The most that one ship can expect on a journey, which says how closely its damage must be worked out."""

    hits: int = 0
    mean: float = 0.0
    variance: float = 0.0
    hull_only: bool = False

    def then(self, choices: Sequence[Sequence[Hit]]) -> "Beating":
        """After a stage that brings one of these runs of hits."""
        worst = max(choices, key=lambda hits: sum(amounts_of(hit.damage).mean for hit in hits), default=())
        amounts = [amounts_of(hit.damage) for hit in worst]
        return Beating(
            self.hits + len(worst),
            self.mean + sum(one.mean for one in amounts),
            self.variance + sum(one.variance for one in amounts),
            self.hull_only or any(hit.hull_only for hit in worst),
        )

    def may_destroy(self, armor: int, hull: int) -> bool:
        """Whether that is at all likely, if its shields do nothing."""
        return bool(self.hits) and self.mean + 4 * math.sqrt(self.variance) >= hull + armor * (not self.hull_only)
