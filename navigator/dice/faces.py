"""Counts the dice that show certain faces, for rules such as "each 1 does damage"."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from navigator.dice.distributions import Weights
from navigator.dice.notation import Pool, Totalled
from navigator.dice.throws import Sum, Throw
from navigator.dice.unusual import Weighted
from navigator.errors import NavigatorError

Counts = tuple[int, ...]  # how many dice show each of the faces that are being counted
_MOST_WAYS = 20_000


@dataclass(frozen=True)
class Tally(Weighted):
    """How many dice showed one face. It is asked after a roll that was typed as its total alone."""

    face: int
    ways: tuple[tuple[int, int], ...]  # each number that the total leaves possible, and in how many ways

    @property
    def notation(self) -> str:
        return f"the number of {self.face}s"

    def weights(self) -> Weights:
        return dict(self.ways)

    def throw(self, random: Random) -> Throw[int]:
        shown = random.choices(*zip(*self.ways, strict=True))[0]
        return Throw(shown, str(shown))


@lru_cache(1024)
def ways_to_fall(dice: Totalled | Pool, faces: tuple[int, ...]) -> Mapping[tuple[int, Counts], int]:
    """The number of ways to each total, together with the counts of these faces."""
    if not faces or not isinstance(dice, Sum | Pool):
        return {(total, (0,) * len(faces)): many for total, many in dice.weights().items()}
    one_die = Counter(
        (int(dice.hits(face)) if isinstance(dice, Pool) else face, tuple(int(face == one) for one in faces))
        for face in range(1, dice.sides + 1)
    )
    ways = {(dice.plus if isinstance(dice, Sum) else 0, (0,) * len(faces)): 1}
    for _ in range(dice.count):
        if len(ways) * len(one_die) > _MOST_WAYS:
            raise NavigatorError(f"{dice.notation} can fall in too many ways to count its faces. Use fewer dice.")
        after: dict[tuple[int, Counts], int] = defaultdict(int)
        for (total, counts), many in ways.items():
            for (score, shown), alike in one_die.items():
                after[total + score, added(counts, shown)] += many * alike
        ways = after
    return dict(ways)


def counted(throw: Throw[int], faces: tuple[int, ...]) -> Counts:
    return tuple(sum(die.text == str(face) for die in throw.faces) for face in faces)


def next_tally(dice: Totalled | Pool, faces: tuple[int, ...], total: int, known: Counts) -> Tally:
    """For the first of the faces whose count is not yet known."""
    ways = Counter[int]()
    for (shown, counts), many in ways_to_fall(dice, faces).items():
        if shown == total and counts[: len(known)] == known:
            ways[counts[len(known)]] += many
    return Tally(faces[len(known)], tuple(sorted(ways.items())) or ((0, 1),))


def added(first: Counts, second: Counts) -> Counts:
    return tuple(one + other for one, other in zip(first, second, strict=True))
