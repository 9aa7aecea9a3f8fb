"""A journey as a short list: the stops that were asked for, and the few others that matter."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.space.whereabouts import in_orbit, is_placed, name_of, title_of
from navigator.figures import rough_duration
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.ruleset import Stage
from navigator.travel.tracks import shares_of
from navigator.travel.words.totals import stage_name

_MOST_REFUELLINGS = 4  # More than this are counted on one line.


class Stop(NamedTuple):
    name: str  # "Nav 2", or "Refuel at Harrow"
    hours: float | None  # after setting out, if all goes to plan
    waypoint: int | None = None  # its place among the course's waypoints, if it was asked for


def stops_that_matter(campaign: Campaign, itinerary: Itinerary) -> list[Stop]:
    """In order, without the start and the destination: waypoints, and stops to refuel or to wait."""
    starts = [0.0, *accumulate(stage.plan.hours for stage in itinerary.stages)]
    passed = [pair for stage, began in zip(itinerary.stages, starts, strict=False) for pair in _passed(stage, began)]
    timed: list[tuple[float, Stop]] = []
    reached = 0
    for index, waypoint in enumerate(itinerary.course.via):
        found = next((at for at in range(reached, len(passed)) if _is_at(passed[at][0], waypoint)), None)
        reached = reached if found is None else found
        hours = None if found is None else passed[found][1]
        timed.append((passed[reached][1] if passed else 0.0, Stop(name_of(campaign, waypoint), hours, index)))
    refuellings, waits = _unasked(campaign, itinerary, starts)
    if len(refuellings) > _MOST_REFUELLINGS:
        refuellings = [
            Stop(f"{refuellings[0].name}, the first of {len(refuellings):,} stops for fuel", refuellings[0].hours)
        ]
    timed += [(stop.hours or 0.0, stop) for stop in (*refuellings, *waits)]
    return [stop for _, stop in sorted(timed, key=lambda pair: round(pair[0], 6))]


def _passed(stage: Stage, began: float) -> Iterator[tuple[Location, float]]:
    """Each place that the stage starts at, passes or ends at, with its hour."""
    step = stage.step
    between = [Location(system=hop.target) for hop in step.hops[:-1]] if step.hops else list(step.via)
    points = [step.start, *(between if step.start != step.end or stage.track else ()), step.end]
    shares = shares_of(stage.track).tolist() if stage.track else []
    if len(shares) != len(points):
        shares = [index / (len(points) - 1) for index in range(len(points))]
    for point, share in zip(points, shares, strict=True):
        yield in_orbit(point), began + share * stage.plan.hours


def _is_at(here: Location, waypoint: Location) -> bool:
    is_a_system = waypoint.system and not is_placed(waypoint)
    return here.system == waypoint.system if is_a_system else here == in_orbit(waypoint)


def _unasked(campaign: Campaign, itinerary: Itinerary, starts: list[float]) -> tuple[list[Stop], list[Stop]]:
    """The stops for fuel, and the waits."""
    refuellings: list[Stop] = []
    waits: list[Stop] = []
    for index, (stage, began) in enumerate(zip(itinerary.stages, starts, strict=False)):
        step = stage.step
        if step.kind.startswith("refuel"):
            refuellings.append(Stop(stage_name(campaign, itinerary, index), began))
        elif step.kind == "wait":
            waits.append(Stop(f"{stage_name(campaign, itinerary, index)}, {rough_duration(stage.plan.hours)}", began))
        for hop, (_, hours) in zip(step.hops, _passed(stage, began), strict=False):
            if hop.act == "refuel" and (system := campaign.systems.get(hop.origin)):
                refuellings.append(Stop(f"Refuel at {title_of(system)}", hours))
    return refuellings, waits
