"""Who sets out, on what map and under which rules. All the plans for one company share one, and with it their work."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.trips import Step
from navigator.errors import NavigatorError
from navigator.travel.fly.pace import soonest_stop, stays_put
from navigator.travel.plan.memory import Memory
from navigator.travel.ruleset import Rulebook, Ruleset, Stage
from navigator.travel.stages.dated import DatedStage, dated_stage
from navigator.travel.stages.inside import way_moves, way_of
from navigator.travel.stages.staging import Company, company_of
from navigator.travel.stages.upkeep import waits_until
from navigator.travel.voyage import Upcoming, after_plan, burnt, next_stage

_SAME_HOUR = 1e-7


@dataclass(frozen=True, eq=False)
class Departure:
    rulebook: Rulebook
    campaign: Campaign
    company: Company
    # Gives the steps that take the place of those ahead, for a company that is not where they begin.
    replan: "Callable[[Departure, Sequence[Step]], Sequence[Step]] | None" = None
    # On a route to another ship: whether a ship that ends it so many hours from now still meets its quarry.
    meets: Callable[[Ship, float], bool] | None = None
    action: bool = False  # it is a job where the ship is, so a ship that outlives it has done it
    memory: Memory = field(default_factory=Memory, repr=False)
    # For a company or one ship and a step, what has been worked out, with the hour of setting out.
    _stages: dict[bytes, list[tuple[float, Upcoming]]] = field(default_factory=dict, repr=False)
    _after: dict[int, tuple[Stage, Company]] = field(default_factory=dict, repr=False)  # by the stage's identity
    _moving: dict[bytes, bool] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, rulebook: Rulebook, campaign: Campaign, ship: Ship) -> "Departure":
        """For a ship as it will set out, with its wing as that will be then."""
        leader, *wingmen = company_of(campaign, ship)
        company = [leader]
        for one in wingmen:
            flight = one.trip and one.trip.flight
            if flight and not stays_put(flight):
                one = replace(burnt(rulebook, campaign, one, flight, soonest_stop(flight)), trip=None, status="ready")
            company.append(replace(one, location=ship.location))
        return cls(rulebook, campaign, tuple(company))

    @property
    def ship(self) -> Ship:
        return self.company[0]

    @property
    def now(self) -> float:
        return self.campaign.settings.clock

    def next_stage(self, company: Company, step: Step, hour: float) -> Upcoming:
        """The engine's next stage. One that was worked out for another hour serves if the hour makes no difference."""

        def alone(ruleset: Ruleset, campaign: Campaign, ship: Ship, step: Step, hour: float) -> Stage:
            """A ship's own stage is the same in any wing that it keeps the same station in."""
            stage = self._once(
                ship, step, hour, lambda: Upcoming(dated_stage(ruleset, campaign, ship, step, hour))
            ).stage
            assert stage
            return stage

        def together() -> Upcoming:
            return next_stage(self.rulebook, self.campaign, company, step, hour, alone if company[1:] else dated_stage)

        return self._once(company, step, hour, together)

    def after_plan(self, company: Company, stage: Stage) -> Company:
        """For a stage that `next_stage` gave this company."""
        if id(stage) not in self._after:
            self._after[id(stage)] = stage, after_plan(self.rulebook, self.campaign, company, stage)
        return self._after[id(stage)][1]

    def aims_at_moving_places(self, step: Step) -> bool:
        if step.kind != "transit" or step.hops or not self.campaign.settings.planets_move:
            return False
        if (key := msgspec.msgpack.encode(step)) not in self._moving:
            try:
                self._moving[key] = way_moves(self.campaign, way_of(self.campaign, step))
            except NavigatorError:
                self._moving[key] = False
        return self._moving[key]

    def _once(self, who: Company | Ship, step: Step, hour: float, work_out: Callable[[], Upcoming]) -> Upcoming:
        at_once = abs(hour - self.now) < _SAME_HOUR
        known = self._stages.setdefault(msgspec.msgpack.encode((who, step, at_once)), [])
        for then, upcoming in known:
            if abs(hour - then) < _SAME_HOUR or not self._changes_with_the_hour(step, upcoming):
                return upcoming
        known.append((hour, upcoming := work_out()))
        return upcoming

    def _changes_with_the_hour(self, step: Step, upcoming: Upcoming) -> bool:
        dated = isinstance(upcoming.stage, DatedStage) or upcoming.stage is None
        return dated or waits_until(step) is not None or self.aims_at_moving_places(step)


class Planning:
    """Stages added one after another, each for the company as those before it leave it if all goes to plan."""

    def __init__(self, departure: Departure, steps: Iterable[Step] = ()) -> None:
        self.departure = departure
        self.company = departure.company
        self.hour = departure.now
        self.stages: list[Stage] = []
        self.companies: list[Company] = []  # before each stage
        for step in steps:
            self.add(step)

    @property
    def location(self) -> Location:
        return self.company[0].location

    def stage_of(self, step: Step) -> Stage:
        """The step as it would be flown next. Raises `NavigatorError` if the rules can give no figures for it."""
        stage, problem = self.departure.next_stage(self.company, step, self.hour)
        if not stage:
            raise NavigatorError(problem)
        return stage

    def add(self, step: Step) -> None:
        stage = self.stage_of(step)
        self.stages.append(stage)
        self.companies.append(self.company)
        self.company = self.departure.after_plan(self.company, stage)
        self.hour += stage.plan.hours
