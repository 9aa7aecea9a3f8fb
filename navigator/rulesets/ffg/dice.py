"""Narrative dice: their faces, the pools that they make, and a throw as rolled or typed."""

import math
import re
from collections import Counter
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from navigator.dice.throws import Dice, Face, Symbol, Throw
from navigator.errors import NavigatorError
from navigator.figures import count

_STAR = tuple(
    (round(radius * math.sin(math.pi * corner / 5), 3), round(0.08 - radius * math.cos(math.pi * corner / 5), 3))
    for corner, radius in enumerate((1.04, 0.46) * 5)
)
_TICK = ((-0.92, 0.1), (-0.6, -0.22), (-0.26, 0.12), (0.6, -0.76), (0.92, -0.44), (-0.26, 0.76))
_CROSS = (
    *((-0.8, -0.5), (-0.5, -0.8), (0.0, -0.3), (0.5, -0.8), (0.8, -0.5), (0.3, 0.0)),
    *((0.8, 0.5), (0.5, 0.8), (0.0, 0.3), (-0.5, 0.8), (-0.8, 0.5), (-0.3, 0.0)),
)
_DART = ((0.0, -0.92), (0.76, 0.84), (0.0, 0.4), (-0.76, 0.84))
_BOLT = ((-0.14, -0.96), (0.52, -0.96), (0.16, -0.26), (0.66, -0.26), (-0.36, 1.0), (-0.12, 0.16), (-0.6, 0.16))
_HOURGLASS = (
    ((-0.72, -0.9), (0.72, -0.9), (0.72, -0.66), (0.1, -0.06), (-0.1, -0.06), (-0.72, -0.66)),
    ((-0.72, 0.9), (0.72, 0.9), (0.72, 0.66), (0.1, 0.06), (-0.1, 0.06), (-0.72, 0.66)),
)
SYMBOLS = {
    "s": Symbol("s", "Success", (_TICK,)),
    "a": Symbol("a", "Advantage", (_DART,)),
    "t": Symbol("t", "Triumph", (_STAR,)),
    "f": Symbol("f", "Failure", (_CROSS,)),
    "h": Symbol("h", "Threat", (_BOLT,)),
    "d": Symbol("d", "Despair", _HOURGLASS),
}
_TYPED = re.compile(r"([1-9]\d?)?([satfhd])")
_KEYS = {symbol.name.lower(): key for key, symbol in SYMBOLS.items()}
_NAMED = re.compile(rf"({'|'.join(_KEYS)})(?:e?s)?\b")
_MOST_TYPED = 200


class Die(NamedTuple):
    name: str
    colour: str
    faces: tuple[str, ...]  # each as the keys of its symbols


PROFICIENCY = Die("proficiency", "#f2cf4a", ("", "s", "s", "ss", "ss", "a", "sa", "sa", "sa", "aa", "aa", "t"))
ABILITY = Die("ability", "#4fb86a", ("", "s", "s", "ss", "a", "a", "sa", "aa"))
BOOST = Die("boost", "#a5dcf2", ("", "", "s", "sa", "aa", "a"))
CHALLENGE = Die("challenge", "#c4342f", ("", "f", "f", "ff", "ff", "h", "h", "fh", "fh", "hh", "hh", "d"))
DIFFICULTY = Die("difficulty", "#7147b3", ("", "f", "ff", "h", "h", "h", "hh", "fh"))
SETBACK = Die("setback", "#3a3f4a", ("", "", "f", "f", "h", "h"))


class Net(NamedTuple):
    """A throw once its symbols have cancelled. Failures and threats count below zero."""

    successes: int = 0
    advantages: int = 0
    triumphs: int = 0
    despairs: int = 0

    @classmethod
    def of(cls, keys: str) -> "Net":
        n = keys.count
        return cls(n("s") + n("t") - n("f") - n("d"), n("a") - n("h"), n("t"), n("d"))

    @property
    def passed(self) -> bool:
        return self.successes > 0

    def __str__(self) -> str:
        amounts = [
            (self.successes, "success", "successes"),
            (-self.successes, "failure", ""),
            (self.advantages, "advantage", ""),
            (-self.advantages, "threat", ""),
            (self.triumphs, "Triumph", ""),
            (self.despairs, "Despair", ""),
        ]
        return ", ".join(count(*amount) for amount in amounts if amount[0] > 0) or "all cancelled"


@dataclass(frozen=True)
class Pool(Dice[Net]):
    proficiency: int = 0
    ability: int = 0
    boost: int = 0
    challenge: int = 0
    difficulty: int = 0
    setback: int = 0

    @classmethod
    def for_check(cls, ranks: tuple[int, int], difficulty: int, upgrades: int, boost: int, setback: int) -> "Pool":
        """From a characteristic and a skill, against a difficulty that has had its increases."""
        challenge = 0
        for _ in range(upgrades):
            difficulty, challenge = (difficulty - 1, challenge + 1) if difficulty else (1, challenge)
        return cls(min(ranks), max(ranks) - min(ranks), boost, challenge, difficulty, setback)

    def bettered(self, upgrades: int) -> "Pool":
        """Each upgrade turns an ability die into a proficiency die, or adds an ability die when none is left."""
        ability, proficiency = self.ability, self.proficiency
        for _ in range(upgrades):
            ability, proficiency = (ability - 1, proficiency + 1) if ability else (1, proficiency)
        return replace(self, ability=ability, proficiency=proficiency)

    @property
    def dice(self) -> list[Die]:
        kinds = (PROFICIENCY, ABILITY, BOOST, CHALLENGE, DIFFICULTY, SETBACK)
        return [die for die in kinds for _ in range(getattr(self, die.name))]

    @property
    def notation(self) -> str:
        return " + ".join(f"{amount} {die.name}" for die, amount in Counter(self.dice).items()) or "no dice"

    @property
    def symbols(self) -> tuple[Symbol, ...]:
        return tuple(SYMBOLS.values())

    def throw(self, random: Random) -> Throw[Net]:
        shown = [(die, random.choice(die.faces)) for die in self.dice]
        faces = (Face(len(die.faces), "", tuple(map(SYMBOLS.__getitem__, f)), die.colour, die.name) for die, f in shown)
        net = Net.of("".join(face for _, face in shown))
        return Throw(net, str(net), tuple(faces))

    def read(self, text: str) -> Throw[Net]:
        lettered, words = _NAMED.subn(lambda word: _KEYS[word[1]], text.lower())
        typed = re.sub(r"[\s,;+]", "", lettered)
        if len(typed) > _MOST_TYPED:
            raise NavigatorError(f"A throw shows at most {_MOST_TYPED} symbols.")
        if typed != "0" and (not typed or _TYPED.sub("", typed)):
            raise NavigatorError(
                f"“{text}” is not a throw of narrative dice. Type the symbols shown, such as ssah or 2s a h: "
                "s success, f failure, a advantage, h threat, t Triumph, d Despair, or 0 for none."
            )
        keys = "".join(key * int(times or 1) for times, key in _TYPED.findall(typed))
        possible = self._can_show(keys, "sat") and self._can_show(keys, "fhd")
        warning = "" if possible else f"A pool of {self.notation} cannot show “{text.strip()}”; it counts as typed."
        net = Net.of(keys)
        if words and (net.triumphs or net.despairs) and not warning:
            # A result is written with them already counted in, so words could mean either.
            warning = f"Read as the symbols shown: with each Triumph's success or Despair's failure, that is {net}."
        return Throw(net, str(net), warning=warning)

    def _can_show(self, keys: str, side: str) -> bool:
        """No die has symbols of both sides, so each side is checked alone."""
        totals = {(0, 0, 0)}
        for die in self.dice:
            faces = {tuple(map(face.count, side)) for face in die.faces}
            totals = {(x + dx, y + dy, z + dz) for x, y, z in totals for dx, dy, dz in faces}
        return tuple(map(keys.count, side)) in totals
