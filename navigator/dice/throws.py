"""Dice that can be thrown by the program or typed in from the table."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from navigator.dice.distributions import Weights, sum_of_dice
from navigator.errors import NavigatorError

T = TypeVar("T")


@dataclass(frozen=True)
class Symbol:
    """A mark on a narrative die. `key` types it; `outline` is filled polygons within −1..1, y down."""

    key: str
    name: str
    outline: tuple[tuple[tuple[float, float], ...], ...]


@dataclass(frozen=True)
class Face:
    """One die as it landed, for drawing."""

    sides: int
    text: str = ""
    symbols: tuple[Symbol, ...] = ()
    colour: str = ""
    name: str = ""


@dataclass(frozen=True)
class Throw(Generic[T]):
    """What dice showed. Where the GM overrode the roll, `forced` is the outcome and `value` means nothing."""

    value: T
    text: str
    faces: tuple[Face, ...] = ()
    warning: str = ""
    forced: str = ""


class Dice(ABC, Generic[T]):
    @property
    @abstractmethod
    def notation(self) -> str: ...

    @property
    def symbols(self) -> tuple[Symbol, ...]:
        """Buttons for tapping a throw in; each appends its key to the text."""
        return ()

    @abstractmethod
    def throw(self, random: Random) -> Throw[T]: ...

    @abstractmethod
    def read(self, text: str) -> Throw[T]:
        """A throw as typed. Raises `NavigatorError` if these dice cannot be read so."""


@dataclass(frozen=True)
class Sum(Dice[int]):
    """The total of like dice, plus a constant."""

    count: int
    sides: int
    plus: int = 0

    @property
    def notation(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")

    def weights(self) -> Weights:
        return {total + self.plus: ways for total, ways in sum_of_dice(self.count, self.sides).items()}

    def throw(self, random: Random) -> Throw[int]:
        shown = [random.randint(1, self.sides) for _ in range(self.count)]
        total = sum(shown) + self.plus
        return Throw(total, str(total), tuple(Face(self.sides, str(face)) for face in shown))

    def read(self, text: str) -> Throw[int]:
        total = whole_roll(text, self.count + self.plus, self.count * self.sides + self.plus, self.notation)
        return Throw(total, str(total))


@dataclass(frozen=True)
class Percentile(Dice[int]):
    """Two d10 read as tens and units. Games differ on whether 00 is 0 or 100."""

    double_zero: int = 0

    @property
    def notation(self) -> str:
        return "d100" if self.double_zero else "d%"

    def weights(self) -> Weights:
        return dict.fromkeys([self.double_zero, *range(1, 100)], 1)

    def throw(self, random: Random) -> Throw[int]:
        return self._showing(random.randrange(100))

    def read(self, text: str) -> Throw[int]:
        return self._showing(whole_roll(text, 0, max(99, self.double_zero), self.notation) % 100)

    def _showing(self, digits: int) -> Throw[int]:
        text = f"{digits:02}"
        return Throw(digits or self.double_zero, text, (Face(10, text[0]), Face(10, text[1])))


def whole_roll(text: str, low: int, high: int, notation: str) -> int:
    try:
        if low <= (value := int(text)) <= high:
            return value
    except ValueError:
        pass
    raise NavigatorError(f"“{text}” is not a roll of {notation}, which shows a whole number from {low} to {high}.")
