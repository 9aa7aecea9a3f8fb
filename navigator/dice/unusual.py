"""Dice whose total is more than a plain sum: the best few of several, dice that explode, and Fate dice."""

from abc import abstractmethod
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache, reduce
from math import comb
from random import Random

from navigator.dice.distributions import Weights, convolve, sum_of_dice
from navigator.dice.throws import Dice, Face, Throw, whole_roll
from navigator.errors import NavigatorError

MOST_EXPLOSIONS = 4  # of one die, so that its totals can all be listed


class Weighted(Dice[int]):
    """Dice that are typed in as one of the totals that they can show."""

    @abstractmethod
    def weights(self) -> Weights: ...

    def read(self, text: str) -> Throw[int]:
        totals = self.weights()
        total = whole_roll(text.replace("−", "-"), min(totals), max(totals), self.notation)
        if total not in totals:
            raise NavigatorError(f"{self.notation} cannot show {total}.")
        return Throw(total, str(total))


@dataclass(frozen=True)
class Kept(Weighted):
    """The total of the highest or the lowest few, as with advantage or a bane."""

    count: int
    sides: int
    keep: int
    highest: bool
    plus: int = 0

    @property
    def notation(self) -> str:
        return f"{self.count}d{self.sides}k{'h' if self.highest else 'l'}{self.keep}{_added(self.plus)}"

    def weights(self) -> Weights:
        return _shifted(_kept(self.count, self.sides, self.keep, self.highest), self.plus)

    def throw(self, random: Random) -> Throw[int]:
        shown = [random.randint(1, self.sides) for _ in range(self.count)]
        return _throw(sum(sorted(shown, reverse=self.highest)[: self.keep]) + self.plus, self.sides, shown)


@dataclass(frozen=True)
class Exploding(Weighted):
    """Each die that shows its highest face is rolled again and added."""

    count: int
    sides: int
    plus: int = 0

    @property
    def notation(self) -> str:
        return f"{self.count}d{self.sides}!{_added(self.plus)}"

    def weights(self) -> Weights:
        return _shifted(_exploding(self.count, self.sides), self.plus)

    def throw(self, random: Random) -> Throw[int]:
        shown = []
        for _ in range(self.count):
            for _ in range(MOST_EXPLOSIONS + 1):
                shown.append(random.randint(1, self.sides))
                if shown[-1] < self.sides:
                    break
        return _throw(sum(shown) + self.plus, self.sides, shown)


@dataclass(frozen=True)
class Fate(Weighted):
    """Each die is a minus, a blank or a plus."""

    count: int
    plus: int = 0

    @property
    def notation(self) -> str:
        return f"{self.count}dF{_added(self.plus)}"

    def weights(self) -> Weights:
        return _shifted(sum_of_dice(self.count, 3), self.plus - 2 * self.count)

    def throw(self, random: Random) -> Throw[int]:
        shown = [random.randint(-1, 1) for _ in range(self.count)]
        total = sum(shown) + self.plus
        return Throw(total, str(total), tuple(Face(6, "0+−"[face]) for face in shown))


@lru_cache(256)
def _kept(count: int, sides: int, keep: int, highest: bool) -> Weights:
    """Deals the dice out to each face in turn, best first, so that the first `keep` dealt are the ones kept."""
    ways = {(0, 0): 1}
    for face in sorted(range(1, sides + 1), reverse=highest):
        after: dict[tuple[int, int], int] = defaultdict(int)
        for (dealt, total), many in ways.items():
            for more in range(count - dealt + 1):
                kept = min(more, max(keep - dealt, 0))
                after[dealt + more, total + kept * face] += many * comb(count - dealt, more)
        ways = after
    return {total: many for (dealt, total), many in sorted(ways.items()) if dealt == count}


@lru_cache(256)
def _exploding(count: int, sides: int) -> Weights:
    one = {
        explosions * sides + face: sides ** (MOST_EXPLOSIONS - explosions)
        for explosions in range(MOST_EXPLOSIONS + 1)
        for face in range(1, sides + (explosions == MOST_EXPLOSIONS))
    }
    nothing: Weights = {0: 1}
    return reduce(convolve, [one] * count, nothing)


def _shifted(weights: Weights, plus: int) -> Weights:
    return {total + plus: many for total, many in weights.items()}


def _added(plus: int) -> str:
    return f"{plus:+}" if plus else ""


def _throw(total: int, sides: int, shown: list[int]) -> Throw[int]:
    return Throw(total, str(total), tuple(Face(sides, str(face)) for face in shown))
