"""Waypoints that keep a nav-map course out of hazards."""

from collections.abc import Callable
from itertools import pairwise

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import first_touch
from navigator.campaign.records import Ship, Terrain
from navigator.campaign.space.indexes import terrain_in
from navigator.campaign.trips import Step
from navigator.travel.plan.safety import Prospect, safest_of
from navigator.travel.plan.steering import ways_round
from navigator.travel.ruleset import Local
from navigator.travel.stages.inside import way_of
from navigator.travel.stages.own_hazards import menace, stage_of


def way_round(local: Local, campaign: Campaign, ship: Ship, step: Step) -> tuple[Location, ...]:
    """The ruleset's own waypoints, or else ours: it need not know of the GM's own hazards."""
    via = local.safest(campaign, ship, step)
    mined = any(terrain.hazard for terrain in terrain_in(campaign, step.start.system))
    return safest_via(local, campaign, ship, step) if mined and via == step.via else via


def safest_via(
    local: Local, campaign: Campaign, ship: Ship, step: Step, severity: Callable[[Terrain], float] = lambda _: 0
) -> tuple[Location, ...]:
    """Round the GM's own hazards, and any other terrain that has a `severity`. It keeps the step's own waypoints.

    Each detour is judged by its real odds, against the direct line too.
    """
    way = way_of(campaign, step)
    if way.model != "nav" or not way.track:
        return step.via

    def dread(terrain: Terrain) -> float:
        if not terrain.hazard:
            return severity(terrain)
        return 0 if terrain.id in step.ticks else menace(terrain.hazard)

    # What holds a stop, or counts wherever the ship goes, cannot be steered round.
    stops = way.track.points
    obstacles = tuple(
        (terrain.shape, weight)
        for terrain in terrain_in(campaign, way.system)
        if terrain.shape and (weight := dread(terrain))
        if all(first_touch(terrain.shape, stop, stop) is None for stop in stops)
    )
    courses = [step.via]
    for turns_by_leg in dict.fromkeys(zip(*(ways_round(*leg, obstacles) for leg in pairwise(stops)), strict=True)):
        via: list[Location] = []
        for stop, turns in zip(way.stops[1:], turns_by_leg, strict=True):
            via += [*(Location(system=way.system, square=turn) for turn in turns), stop]
        courses.append(tuple(via[:-1]) if any(turns_by_leg) else step.via)
    if len(set(courses)) == 1:
        return step.via
    transits = [stage_of(local, campaign, ship, replace(step, via=via)) for via in dict.fromkeys(courses)]
    # Where the odds are the same, as they are for a pilot who cannot fail, it is still better to keep out of a hazard.
    return safest_of(transits, lambda stage: Prospect.of(stage)._replace(hazards=len(stage.plan.marks))).step.via
