"""Exact distributions, as the number of ways to each value. Python integers never overflow."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import cache
from typing import TypeVar

K = TypeVar("K", bound=Hashable)
Weights = Mapping[int, int]


def convolve(first: Weights, second: Weights) -> Weights:
    """The distribution of the sum."""
    ways: dict[int, int] = defaultdict(int)
    for a, ways_a in first.items():
        for b, ways_b in second.items():
            ways[a + b] += ways_a * ways_b
    return dict(ways)


@cache
def sum_of_dice(count: int, sides: int) -> Weights:
    if count == 0:
        return {0: 1}
    return convolve(sum_of_dice(count - 1, sides), dict.fromkeys(range(1, sides + 1), 1))


def chances(weights: Weights, outcome_of: Callable[[int], K]) -> dict[K, Fraction]:
    """The chance of each outcome, given the same function that judges a real roll."""
    ways: dict[K, int] = defaultdict(int)
    for value, weight in weights.items():
        ways[outcome_of(value)] += weight
    total = sum(ways.values())
    return {outcome: Fraction(weight, total) for outcome, weight in ways.items()}
