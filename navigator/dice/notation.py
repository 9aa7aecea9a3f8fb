"""Dice as people write them, and the spans of totals that a table's rows cover."""

import math
import re
from dataclasses import dataclass
from functools import cache
from random import Random

from navigator.dice.distributions import Weights, convolve
from navigator.dice.throws import Dice, Face, Percentile, Sum, Throw, whole_roll
from navigator.errors import NavigatorError

MOST_DICE = 40
MOST_SIDES = 1000
MOST_TOTAL = 2000  # of dice times sides, which is what exact odds cost
_DICE = re.compile(r"(\d{0,9})[dw](\d{1,9}|%)?([-+]\d{1,6})?")
_NUMBER = r"([-+]?\d{1,9})"
_SPAN = re.compile(rf"{_NUMBER}(?:(?:-|to|\.\.){_NUMBER})?")
_UP_TO = re.compile(rf"{_NUMBER}(?:-|or(?:less|lower|under|below|fewer))|(?:<=|≤|upto){_NUMBER}")
_FROM = re.compile(rf"{_NUMBER}(?:\+|or(?:more|higher|over|above))|(?:>=|≥){_NUMBER}")
_DASHES = str.maketrans("−–—‒", "----")


@dataclass(frozen=True)
class TwoDigits(Dice[int]):
    """d66: two six-sided dice read as tens and units."""

    @property
    def notation(self) -> str:
        return "d66"

    def weights(self) -> Weights:
        return {tens * 10 + units: 1 for tens in range(1, 7) for units in range(1, 7)}

    def throw(self, random: Random) -> Throw[int]:
        return self.read(f"{random.randint(1, 6)}{random.randint(1, 6)}")

    def read(self, text: str) -> Throw[int]:
        if (total := whole_roll(text, 11, 66, self.notation)) not in self.weights():
            raise NavigatorError(f"“{text}” is not a roll of d66, whose two digits are each from 1 to 6.")
        return Throw(total, str(total), tuple(Face(6, digit) for digit in str(total)))


@dataclass(frozen=True)
class Pool(Dice[int]):
    """Like dice, read as how many of them show `hit` or more."""

    count: int
    sides: int
    hit: int

    @property
    def notation(self) -> str:
        return f"{self.count}d{self.sides}, counting {self.hit}+"

    def weights(self) -> Weights:
        hits = min(max(self.sides - self.hit + 1, 0), self.sides)
        ways: Weights = {0: 1}
        for _ in range(self.count):
            ways = convolve(ways, {0: self.sides - hits, 1: hits})
        return {successes: many for successes, many in ways.items() if many}

    def throw(self, random: Random) -> Throw[int]:
        shown = [random.randint(1, self.sides) for _ in range(self.count)]
        successes = sum(face >= self.hit for face in shown)
        return Throw(successes, str(successes), tuple(Face(self.sides, str(face)) for face in shown))

    def read(self, text: str) -> Throw[int]:
        successes = whole_roll(text, 0, self.count, f"{self.notation} (type the number of successes)")
        return Throw(successes, str(successes))


Totalled = Sum | Percentile | TwoDigits


def summed(count: int, sides: int, plus: int = 0) -> Sum:
    """Raises `NavigatorError` past the limits on dice."""
    if not (0 <= count <= MOST_DICE and 1 <= sides <= MOST_SIDES and count * sides <= MOST_TOTAL):
        limits = f"at most {MOST_DICE} dice of 1 to {MOST_SIDES:,} sides, with a highest total of {MOST_TOTAL:,}"
        raise NavigatorError(f"{count}d{sides} cannot be rolled: a roll is {limits}.")
    return Sum(count, sides, plus)


@cache
def read_dice(text: str) -> Totalled:
    """Such as 2d6, D20, 3d6+1, d%, d66, or 2D for two six-sided dice."""
    match = _DICE.fullmatch(_tight(text))
    if not match or not (match[1] or match[2]):
        raise NavigatorError(f"“{text[:40]}” is not dice. Write them as 2d6, d20 or d100.")
    count, sides, plus = int(match[1] or 1), int((match[2] or "6").replace("%", "100")), int(match[3] or 0)
    if (count, plus) == (1, 0) and sides in (66, 100):
        return TwoDigits() if sides == 66 else Percentile(double_zero=100)
    return summed(count, sides, plus)


@cache
def read_span(text: str) -> tuple[float, float]:
    """The least and the most of a span such as 4, 7–9, 6− or 10+. In 96–00, the 00 is 100."""
    tight = _tight(text)
    if match := _UP_TO.fullmatch(tight):
        return -math.inf, int(match[1] or match[2])
    if match := _FROM.fullmatch(tight):
        return int(match[1] or match[2]), math.inf
    if match := _SPAN.fullmatch(tight):
        least, most = (100 if end == "00" else int(end) for end in (match[1], match[2] or match[1]))
        if least <= most:
            return least, most
    raise NavigatorError(f"“{text[:40]}” is not a roll or a span of rolls. Write one as 4, 7-9, 6- or 10+.")


def _tight(text: str) -> str:
    return "".join(text.split()).lower().translate(_DASHES)
