"""A whole journey, worked out: its stages and their totals."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

from navigator.campaign.trips import Course, Goal, Hop, Line, Step
from navigator.progress import Progress, unwatched
from navigator.travel.plan.departure import Departure
from navigator.travel.plan.endings.endings import Endings
from navigator.travel.plan.endings.forecast import forecast
from navigator.travel.plan.safety import Prospect
from navigator.travel.ruleset import Stage
from navigator.travel.stages.dated import shut_in
from navigator.travel.stages.formation import left_behind


@dataclass(frozen=True)
class Itinerary:
    course: Course
    stages: tuple[Stage, ...]
    goals: tuple[Goal, ...] = ()  # those that this route is best for
    notes: tuple[Line, ...] = ()  # what route search has to say of it
    departure: Departure | None = field(default=None, compare=False, repr=False)  # None if it is only stages
    _endings: list[Endings] = field(default_factory=list, init=False, compare=False, repr=False)

    kept: dict[str, Any] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )  # what is slow to work out

    def best_for(self, *goals: Goal, course: Course | None = None) -> "Itinerary":
        """The same journey, with the same endings, under these goals."""
        twin = replace(self, goals=goals, course=course or self.course)
        twin._endings.extend(self._endings)
        return twin

    def noting(self, note: Line) -> "Itinerary":
        """The same journey, with the same endings and one more note."""
        twin = replace(self, notes=tuple(dict.fromkeys([*self.notes, note])))
        twin._endings.extend(self._endings)
        return twin

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(stage.step for stage in self.stages)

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
    def endings(self) -> Endings:
        """Worked out when first asked for, which on a long journey is for a worker to do."""
        return self.price()

    @property
    def priced(self) -> bool:
        """Whether the endings are there to be read."""
        return bool(self._endings)

    def price(self, progress: Progress = unwatched) -> Endings:
        if not self._endings:
            self._endings.append(forecast(self.departure, self.stages, progress) if self.departure else self._alone())
        return self._endings[0]

    @property
    def destroyed(self) -> float:
        return self.endings.destroyed

    @property
    def prospect(self) -> Prospect:
        endings = self.endings
        return Prospect(bool(self.refusal), endings.arrives, self.destroyed, endings.damage, self.success, self.hours)

    @property
    def refusal(self) -> str:
        """Why it cannot be flown as planned: the rules forbid a stage, or a lane would be shut."""
        reasons = (why for stage in self.stages for why in (stage.plan.refusal, *(one.why for one in shut_in(stage))))
        return next(filter(None, reasons), "")

    @property
    def leaves_a_ship(self) -> bool:
        """Whether a ship of the wing cannot come all the way."""
        followers = {ship.id for ship in self.departure.company if ship.shadowing} if self.departure else set()
        return any(one.id not in followers for stage in self.stages for one in left_behind(stage))

    def _alone(self) -> Endings:
        """An action goes nowhere, so it is either done or the end of the ship."""
        survives = math.prod(1 - stage.odds.destroyed for stage in self.stages)
        return Endings(
            arrives=survives,
            destroyed=1 - survives,
            damage=sum(stage.odds.damage for stage in self.stages),
            fuel=self.fuel,
            arrivals=((self.hours, survives),) if survives else (),
        )
