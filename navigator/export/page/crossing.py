"""One crossing inside a system, worked out by itself. That is far less work than a whole journey and its odds."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.trips import Course, Step
from navigator.errors import NavigatorError
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.routes.crossings import Crossings
from navigator.travel.ruleset import Rulebook, Stage
from navigator.travel.stages.formation import in_station
from navigator.travel.stages.own_hazards import stage_of
from navigator.travel.stages.staging import company_of
from navigator.travel.world import world_at


class Figures(NamedTuple):
    """Of stages that are each taken by themselves, with every roll just passed."""

    hours: float
    fuel: float
    survives: float
    damage: float
    passes: float  # the chance that every roll between the stars succeeds


def figures_of(stages: Sequence[Stage]) -> Figures:
    """Odds are worked out only for a stage between the stars or through a hazard."""
    odds = [(one, one.odds) for one in stages if one.step.hops or one.plan.warnings or _meets_a_hazard(one)]
    return Figures(
        hours=sum(stage.plan.hours for stage in stages),
        fuel=sum(max(stage.plan.fuel, 0.0) for stage in stages),
        survives=math.prod(1 - chances.destroyed for _, chances in odds),
        damage=sum(chances.damage for _, chances in odds),
        passes=math.prod(chances.success for stage, chances in odds if stage.step.hops),
    )


def _meets_a_hazard(stage: Stage) -> bool:
    return any(mark.kind == "hazard" for mark in stage.plan.marks)


def filled_up(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> Ship:
    ship = replace(ship, status="ready", aboard="")
    for ruleset in rulebook.in_use(campaign):
        if tank := ruleset.tank(campaign, ship):
            ship = ruleset.burn(campaign, ship, tank.level - tank.capacity)
    return ship


def arrival_for(rulebook: Rulebook, campaign: Campaign, ship: Ship, run: Itinerary, place: Location) -> Location:
    """Where a run to a system would end for a ship that is bound for that place. Some rules arrive right at it."""
    stellar = rulebook.interstellar(campaign)
    if stellar.jump_points or not run.hops:
        return run.steps[-1].end
    last = next(step for step in reversed(run.steps) if step.hops)
    try:
        return stellar.steps(campaign, ship, run.course, last.start, place, last.hops)[-1].end
    except NavigatorError:
        return run.steps[-1].end


class Crosser:
    """For the ship with a full tank, at its wing's pace, on the map as it is today."""

    def __init__(self, rulebook: Rulebook, campaign: Campaign, ship: Ship) -> None:
        self._world = world_at(campaign)
        self._local = rulebook.local(campaign)
        self._ship = in_station(self._local, campaign, company_of(campaign, filled_up(rulebook, campaign, ship)))[0]
        self._crossings = Crossings(self._local, self._world, self._ship, Course(end=Location()))

    def stages(self, start: Location, end: Location) -> list[Stage] | None:
        """Straight, or else round whatever forbids that. None if the rules allow neither."""
        try:
            for steer in (False, True):
                stages = [self._stage(step) for step in self._crossings.steps(start, (), end, steer=steer)]
                if not any(stage.plan.refusal for stage in stages):
                    return stages
        except NavigatorError:
            pass
        return None

    def _stage(self, step: Step) -> Stage:
        return stage_of(self._local, self._world, replace(self._ship, location=step.start), step)
