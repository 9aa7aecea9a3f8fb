"""Which of several ways is the safest."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from navigator.figures import nearest
from navigator.travel.ruleset import Stage

T = TypeVar("T")
AS_GOOD = 0.005  # chances of arriving that are this close count as the same


class Prospect(NamedTuple):
    """What a way is judged by."""

    refused: bool
    arrives: float
    destroyed: float
    damage: float
    success: float
    hours: float
    hazards: int = 0

    @classmethod
    def of(cls, stage: Stage) -> "Prospect":
        """For one stage by itself."""
        plan, odds = stage.plan, stage.odds
        arrives = min(sum(chance for _, chance in odds.arrivals) if odds.arrivals else 1, 1 - odds.destroyed)
        return cls(bool(plan.refusal), arrives, odds.destroyed, odds.damage, odds.success, plan.hours)


def safest_of(ways: Iterable[T], judge: Callable[[T], Prospect]) -> T:
    """The best chance of arriving; among those as good, the least risk to the ship, the surest rolls, the fastest.

    A chance that would be shown as lower is never as good. Of equals, the first wins.
    """
    judged = [(way, judge(way)) for way in ways]
    judged = [(way, prospect) for way, prospect in judged if not prospect.refused] or judged
    best = max(prospect.arrives for _, prospect in judged)
    close = [
        (way, prospect)
        for way, prospect in judged
        if prospect.arrives >= best - AS_GOOD and whole_points(prospect.arrives) == whole_points(best)
    ]
    return min(close, key=lambda pair: _tie_break(pair[1]))[0]


def ranking(prospect: Prospect) -> tuple[float, ...]:
    """A key that sorts the safest first. Unlike `safest_of`, it compares chances of arriving by whole half points."""
    return prospect.refused, -round(prospect.arrives / AS_GOOD), *_tie_break(prospect)


def whole_points(chance: float) -> float:
    """A chance in points as it is shown: whole, but 0.5 or 99.5 for what only rounds to none or to a certainty."""
    points = round(chance * 100, 7)
    return min(max(nearest(points), 0.5), 99.5) if 0 < points < 100 else points


def _tie_break(prospect: Prospect) -> tuple[float, ...]:
    figures = (round(prospect.destroyed, 9), nearest(prospect.damage), -prospect.success)
    return tuple(float(f"{figure:.9g}") for figure in (*figures, prospect.hazards, prospect.hours))
