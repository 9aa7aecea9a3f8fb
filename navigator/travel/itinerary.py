"""A whole journey, worked out: its stages and their totals."""

import math
from dataclasses import dataclass

from navigator.campaign.trips import Course, Goal, Hop, Line
from navigator.travel.ruleset import Stage


@dataclass(frozen=True)
class Itinerary:
    course: Course
    stages: tuple[Stage, ...]
    goals: tuple[Goal, ...] = ()  # those that this route is best for
    notes: tuple[Line, ...] = ()  # what route search has to say of it

    @property
    def hops(self) -> tuple[Hop, ...]:
        return tuple(hop for stage in self.stages for hop in stage.step.hops)

    @property
    def hours(self) -> float:
        return sum(stage.plan.hours for stage in self.stages)

    @property
    def fuel(self) -> float:
        """Burnt, whatever is taken on along the way."""
        return sum(max(stage.plan.fuel, 0.0) for stage in self.stages)

    @property
    def success(self) -> float:
        """That every stage succeeds."""
        return math.prod(stage.odds.success for stage in self.stages)

    @property
    def destroyed(self) -> float:
        return 1 - math.prod(1 - stage.odds.destroyed for stage in self.stages)

    @property
    def refusal(self) -> str:
        return next((stage.plan.refusal for stage in self.stages if stage.plan.refusal), "")
