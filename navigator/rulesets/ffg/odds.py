"""The exact odds of a pool: the number of ways to every net result."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from navigator.rulesets.ffg.dice import Die, Net, Pool

K = TypeVar("K")


@dataclass(frozen=True)
class Joint:
    """`ways` has an axis for each part of a `Net`, and its first cell is the result `least`."""

    ways: NDArray[Any]
    least: Net
    total: int

    def __iter__(self) -> Iterator[tuple[Net, int]]:
        cells = np.argwhere(self.ways)
        return zip(map(Net._make, (cells + self.least).tolist()), self.ways[tuple(cells.T)].tolist(), strict=True)


def joint(pool: Pool) -> Joint:
    """Adds one die at a time, as shifted copies of the table so far."""
    total = math.prod(len(die.faces) for die in pool.dice)
    ways = np.ones((1, 1, 1, 1), np.int64 if total < 2**63 else object)
    least = np.zeros(4, int)
    for die in pool.dice:
        low, span, faces = _shifts(die)
        grown = np.zeros(span + ways.shape, ways.dtype)
        for shift, alike in faces:
            grown[tuple(slice(by, by + size) for by, size in zip(shift, ways.shape, strict=True))] += ways * alike
        ways, least = grown, least + low
    return Joint(ways, Net(*least.tolist()), total)


@cache
def _shifts(die: Die) -> tuple[NDArray[Any], NDArray[Any], list[tuple[tuple[int, ...], int]]]:
    nets = np.array([Net.of(face) for face in die.faces])
    low = nets.min(axis=0)
    return low, nets.max(axis=0) - low, list(Counter(map(tuple, (nets - low).tolist())).items())


@lru_cache(256)
def chances(pool: Pool, outcome_of: Callable[[Net], K]) -> dict[K, Fraction]:
    """The chance of each outcome, given the same function that judges a real throw."""
    table = joint(pool)
    ways: Counter[K] = Counter()
    for net, weight in table:
        ways[outcome_of(net)] += weight
    return {outcome: Fraction(weight, table.total) for outcome, weight in ways.items()}


@lru_cache(256)
def success(pool: Pool) -> Fraction:
    table = joint(pool)
    by_successes = enumerate(table.ways.sum(axis=(1, 2, 3)).tolist(), table.least.successes)
    return Fraction(sum(ways for successes, ways in by_successes if Net(successes).passed), table.total)


@lru_cache(256)
def despair(pool: Pool) -> Fraction:
    """Of at least one."""
    table = joint(pool)
    return Fraction(int(table.ways[..., 1:].sum()), table.total)
