"""GURPS success rolls, and the modifiers that they share."""

from collections.abc import Mapping
from functools import cache

from navigator.campaign.trips import Tone
from navigator.dice.distributions import chances
from navigator.dice.throws import Sum
from navigator.figures import number
from navigator.travel.passage import Asking, roll

THREE_D6 = Sum(3, 6)
LEAST_TARGET = 3  # below it, no roll may be tried
DEGREES = ("critical-success", "success", "failure", "critical-failure")
SUCCESSES = DEGREES[:2]
TONES: Mapping[str, Tone] = dict(zip(DEGREES, ("good", "good", "warning", "danger"), strict=True))
COMPLEMENTARY = dict(zip(DEGREES, (2, 1, -1, -2), strict=True))
_EXTRA_TIME = (1, 2, 4, 8, 15, 30)


def degree(rolled: int, target: int) -> str:
    if rolled <= 4 or (rolled <= 6 and target >= rolled + 10):
        return "critical-success"
    if rolled == 18 or (rolled == 17 and target <= 15) or rolled >= target + 10:
        return "critical-failure"
    return "success" if rolled <= min(target, 16) else "failure"


@cache
def degrees(target: int) -> Mapping[str, float]:
    """The chance of each."""
    found = chances(THREE_D6.weights(), lambda rolled: degree(rolled, target))
    return {name: float(found.get(name, 0)) for name in DEGREES}


def time_factor(modifier: int) -> float:
    """How much of the usual time a task takes at a modifier for haste or extra time."""
    return _EXTRA_TIME[modifier] if modifier > 0 else (10 + modifier) / 10


def success_roll(skill: str, target: int) -> Asking[str]:
    def chance() -> float:
        return sum(degrees(target)[outcome] for outcome in SUCCESSES)

    throw = yield from roll(skill, THREE_D6, f"{number(target)} or under", told=skill, outcomes=DEGREES, chance=chance)
    return throw.forced or degree(throw.value, target)
