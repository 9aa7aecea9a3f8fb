"""The best of many journeys, each planned in full, with a way to rule others out before they are planned."""

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Ship
from navigator.campaign.trips import Course, Goal
from navigator.errors import NavigatorError
from navigator.progress import Progress
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.plan.safety import safest_of
from navigator.travel.ruleset import Rulebook

_SAME = 1e-9


class Contest:
    """Of journeys that are as good, the first to be entered wins."""

    def __init__(self, rulebook: Rulebook, campaign: Campaign, ship: Ship, goal: Goal, progress: Progress) -> None:
        self.best: Itinerary | None = None
        self.entered = 0
        self.work = 0  # steps of the engine, which unlike seconds are the same on every machine
        self.problem = ""  # why the first course that had no route had none
        self._rulebook = rulebook
        self._campaign = campaign
        self._ship = ship
        self._goal = goal
        self._progress = progress

    def enter(self, course: Course, done: float, doing: str) -> None:
        """`done` and `doing` are what the GM is told meanwhile."""
        self.entered += 1
        self._progress(done, doing)

        def step(*_: object) -> None:
            self.work += 1
            self._progress(done, doing)

        try:
            journey = plan_journey(self._rulebook, self._campaign, self._ship, course, step)
        except NavigatorError as error:
            self.problem = self.problem or str(error)
            return
        if not self.best:
            self.best = journey
        elif self._goal == "safety":
            self.best = safest_of([self.best, journey], lambda way: way.prospect)
        else:
            self.best = min(self.best, journey, key=self._score)

    def rules_out(self, floor: float) -> bool:
        """Whether a journey that costs at least this much, as `Floors` counts, cannot beat the best so far."""
        if not (best := self.best) or best.refusal:
            return False
        if self._goal == "safety":
            is_sure = best.success == best.endings.arrives == 1 and not best.endings.damage
            return is_sure and floor >= best.hours - _SAME
        if self._goal == "time":
            return floor >= best.hours - _SAME
        return floor > cost_of(best, self._goal) + _SAME  # one that costs the same may still be faster

    def _score(self, journey: Itinerary) -> tuple[bool, float, float]:
        return bool(journey.refusal), round(cost_of(journey, self._goal), 9), round(journey.hours, 9)


def cost_of(journey: Itinerary, goal: Goal) -> float:
    """In the units of `Floors`."""
    if goal == "fuel":
        return journey.fuel
    return len(journey.hops) if goal == "jumps" else journey.hours
