"""A journey laid out along its planned hours: fuel, armor and hull, and the stops and hazards on the way."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, NamedTuple

from navigator.travel.plan.endings.branching import branching
from navigator.travel.plan.endings.endings import Condition
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.ruleset import Stage

Curve = tuple[tuple[float, float], ...]  # hours and a level


class Spot(NamedTuple):
    stage: int
    share: float  # of that stage


class Landmark(NamedTuple):
    hour: float
    kind: Literal["stop", "hazard", "dry"]
    label: str
    spot: Spot


@dataclass(frozen=True)
class Profile:
    starts: tuple[float, ...]  # the hour at which each stage begins, and then the end
    fuel: Curve  # empty if no count is kept
    strength: Curve  # armor and hull together, as expected: a wreck counts as none. Empty in a game without them.
    fuel_name: str  # the game's own, such as "skips"
    strength_name: str  # "armor + hull", or "hull" in a game with no armor
    landmarks: tuple[Landmark, ...]

    @property
    def hours(self) -> float:
        return self.starts[-1]

    def spot_at(self, hour: float) -> Spot:
        stage = min(max(bisect_right(self.starts, hour) - 1, 0), len(self.starts) - 2)
        began, ended = self.starts[stage : stage + 2]
        return Spot(stage, min(max((hour - began) / (ended - began), 0.0), 1.0) if ended > began else 1.0)


def is_worth_a_chart(itinerary: Itinerary) -> bool:
    """Whether a priced journey has several stages, damage, or more than one time at which it may arrive."""
    endings = itinerary.endings
    varies = len(itinerary.stages) > 1 or bool(endings.damage) or len(endings.arrivals) > 1
    return bool(itinerary.departure and not itinerary.departure.action and itinerary.hours) and varies


def profile_of(itinerary: Itinerary) -> Profile:
    endings, stages = itinerary.endings, itinerary.stages
    starts = (0.0, *accumulate(stage.plan.hours for stage in stages))
    fuel: list[tuple[float, float]] = []
    strength: list[tuple[float, float]] = []
    destroyed = 0.0
    layers, fuel_name = _gauges_of(itinerary)
    # A plan that the dice change may have more stages, or fewer, than this one.
    for index, (stage, before, losses) in enumerate(zip(stages, endings.conditions, endings.losses, strict=False)):
        began, hours = starts[index], stage.plan.hours
        after = endings.conditions[index + 1] if index + 1 < len(endings.conditions) else None
        if before.fuel is not None:
            fuel += [(began + share * hours, level) for share, level in _fuel_along(stage, before.fuel, after)]
        was = sum(getattr(before, layer) for layer in layers) * (1 - destroyed)
        destroyed += losses.destroyed
        now = sum(getattr(after or before, layer) for layer in layers) * max(1 - destroyed, 0.0)
        strength += [(began + share * hours, level) for share, level in _strength_along(stage, was, now)]
    landmarks = tuple(_landmarks(itinerary, starts))
    return Profile(starts, tuple(fuel), tuple(strength) if layers else (), fuel_name, " + ".join(layers), landmarks)


def _gauges_of(itinerary: Itinerary) -> tuple[list[str], str]:
    """Which of armor and hull this game has, and what it calls its fuel."""
    if not (departure := itinerary.departure):
        return [], "fuel"
    campaign = departure.campaign
    read = departure.rulebook.fields_read(campaign)
    tanks = (one.tank(campaign, departure.ship) for one in reversed(departure.rulebook.in_use(campaign)))
    return [layer for layer in ("armor", "hull") if layer in read], next((one.unit for one in tanks if one), "fuel")


def worst_peril(itinerary: Itinerary) -> Spot | None:
    """Where the ship is likeliest to be lost or stranded; None if it cannot be, or the plan already marks the spot."""
    losses = itinerary.endings.losses[: len(itinerary.stages)]
    index = max(range(len(losses)), key=lambda at: sum(losses[at]), default=None)
    if index is None or not any(losses[index]):
        return None
    stage = itinerary.stages[index]
    if not losses[index].destroyed and any(mark.kind == "dry" for mark in stage.plan.marks):
        return None
    return Spot(index, max(harm, key=harm.__getitem__) if (harm := _harm_along(stage)) else 0.5)


def _harm_along(stage: Stage) -> dict[float, float]:
    """The damage to expect, by the share of the stage at which it falls."""
    harm: dict[float, float] = defaultdict(float)
    for branch in branching(stage.passage).branches if stage.odds.damage else ():
        chance = sum(likely for _, likely in branch.times)
        for hit in branch.hits:
            harm[hit.share] += chance * sum(amount * likely for amount, likely in hit.damage)
    return {share: damage for share, damage in sorted(harm.items()) if damage}


def _strength_along(stage: Stage, was: float, now: float) -> Iterator[tuple[float, float]]:
    """Shares of the stage, and the level at each. What it loses is shared among its hazards by their damage."""
    harm = (_harm_along(stage) if abs(was - now) >= 0.5 else {}) or {1.0: 1.0}
    level = was
    yield 0.0, level
    for share, damage in harm.items():
        yield share, level
        level -= (was - now) * damage / sum(harm.values())
        yield share, level
    yield 1.0, now


def _fuel_along(stage: Stage, level: float, after: Condition | None) -> list[tuple[float, float]]:
    """Shares of the stage, and the level at each."""
    if after and after.fuel is not None:
        return [(0.0, level), (1.0, after.fuel)]
    dry = min((mark.share for mark in stage.plan.marks if mark.kind == "dry"), default=1.0)
    return [(0.0, level), (dry, max(level - stage.plan.fuel, 0.0))]


def _landmarks(itinerary: Itinerary, starts: tuple[float, ...]) -> Iterator[Landmark]:
    for index, stage in enumerate(itinerary.stages):
        began, hours = starts[index], stage.plan.hours
        if stage.step.start == stage.step.end and not stage.track:
            yield Landmark(began + hours / 2, "stop", stage.title, Spot(index, 0.5))
        for mark in stage.plan.marks:
            if mark.kind in ("hazard", "dry"):
                yield Landmark(began + mark.share * hours, mark.kind, mark.label, Spot(index, mark.share))
            elif mark.kind == "stop" and stage.plan.hours and len(itinerary.stages) == 1:
                yield Landmark(began + mark.share * hours, "stop", mark.label, Spot(index, mark.share))
        if not any(mark.kind == "hazard" for mark in stage.plan.marks) and stage.odds.destroyed:
            yield Landmark(began + hours / 2, "hazard", "Risks the ship", Spot(index, 0.5))
