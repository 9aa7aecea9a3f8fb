"""Dice as people write them, and the spans of totals that a table's rows cover."""

import dataclasses
import math
import re
from dataclasses import dataclass
from functools import cache
from random import Random

from navigator.dice.distributions import Weights, convolve
from navigator.dice.throws import Dice, Face, Percentile, Sum, Throw, whole_roll
from navigator.dice.unusual import Exploding, Fate, Kept
from navigator.errors import NavigatorError

MOST_DICE = 40
MOST_SIDES = 1000
MOST_TOTAL = 2000  # of dice times sides, which is what exact odds cost
MOST_UNUSUAL = 240  # the same, for dice that are kept or that explode
_DICE = re.compile(r"(\d{0,9})[dw](\d{1,9}|%|f)?(!|k[hl]?\d{0,3})?([-+]\d{1,6})?")
# Finds dice among the words of a formula, for `read_dice` to read. Without their number, some would pass for names.
DICE_IN_TEXT = r"(?<![\w.])(?:\d+(?:df|[dw]\d+k[hl]?\d*|w\d+|d)(?!\w)|\d*d\d+(?:!(?!=)|(?!\w)))"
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
    """Like dice, read as how many of them show `hit` or more; or with `under`, that or less."""

    count: int
    sides: int
    hit: int
    under: bool = False

    @property
    def notation(self) -> str:
        return f"{self.count}d{self.sides}, counting {self.hit}{' or under' if self.under else '+'}"

    def hits(self, face: int) -> bool:
        return face <= self.hit if self.under else face >= self.hit

    def weights(self) -> Weights:
        hits = sum(map(self.hits, range(1, self.sides + 1)))
        ways: Weights = {0: 1}
        for _ in range(self.count):
            ways = convolve(ways, {0: self.sides - hits, 1: hits})
        return {successes: many for successes, many in ways.items() if many}

    def throw(self, random: Random) -> Throw[int]:
        return self._showing([random.randint(1, self.sides) for _ in range(self.count)])

    def read(self, text: str) -> Throw[int]:
        """Takes the number of successes, or every die's face: "6 1 3", or "613" where each is one digit."""
        typed = text.replace(",", " ").split()
        faces = list(typed[0]) if len(typed) == 1 and self.sides < 10 else typed
        if len(faces) == self.count > 1 and not typed[0].startswith("0"):
            return self._showing([whole_roll(face, 1, self.sides, f"one d{self.sides}") for face in faces])
        advice = f"{self.notation} (type the number of successes, or all {self.count} faces)"
        successes = whole_roll(text, 0, self.count, advice)
        return Throw(successes, str(successes))

    def _showing(self, faces: list[int]) -> Throw[int]:
        successes = sum(map(self.hits, faces))
        return Throw(successes, str(successes), tuple(Face(self.sides, str(face)) for face in faces))


Totalled = Sum | Percentile | TwoDigits | Kept | Exploding | Fate


def summed(count: int, sides: int, plus: int = 0) -> Sum:
    """Raises `NavigatorError` past the limits on dice."""
    if not (0 <= count <= MOST_DICE and 1 <= sides <= MOST_SIDES and count * sides <= MOST_TOTAL):
        limits = f"at most {MOST_DICE} dice of 1 to {MOST_SIDES:,} sides, with a highest total of {MOST_TOTAL:,}"
        raise NavigatorError(f"{count}d{sides} cannot be rolled: a roll is {limits}.")
    return Sum(count, sides, plus)


@cache
def read_dice(text: str) -> Totalled:
    """Such as 2d6, D20, 3d6+1, d%, d66, 2D for two six-sided dice, 2d20kh1, d6! or 4dF."""
    match = _DICE.fullmatch(_tight(text))
    if not match or not (match[1] or match[2]) or (match[3] and match[2] == "f"):
        raise NavigatorError(f"“{text[:40]}” is not dice. Write them as 2d6, d20 or d100.")
    count = int(match[1] or 1)
    plus = int(match[4] or 0)
    if match[2] == "f":
        return so_many(Fate(1, plus), count)
    sides = int((match[2] or "6").replace("%", "100"))
    if match[3] == "!":
        return so_many(Exploding(1, sides, plus), count)
    if match[3]:
        return so_many(Kept(1, sides, int(match[3].lstrip("khl") or 1), "l" not in match[3], plus), count)
    if (count, plus) == (1, 0) and sides in (66, 100):
        return TwoDigits() if sides == 66 else Percentile(double_zero=100)
    return summed(count, sides, plus)


def so_many(dice: Totalled, count: int) -> Totalled:
    """The same kind of dice in another number. Raises `NavigatorError` past the limits on dice."""
    if isinstance(dice, Percentile | TwoDigits):
        raise NavigatorError(f"{dice.notation} is always rolled alone.")
    sides = 3 if isinstance(dice, Fate) else dice.sides
    summed(count, sides)
    if isinstance(dice, Kept | Exploding) and count * sides > MOST_UNUSUAL:
        raise NavigatorError(f"Dice that are kept or that explode have at most {MOST_UNUSUAL} sides between them.")
    return dataclasses.replace(dice, count=count)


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
