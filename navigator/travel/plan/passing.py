"""When a journey passes each place on it, if all goes to plan."""

from collections.abc import Iterator
from itertools import accumulate

from navigator.campaign.parts.locations import Location
from navigator.campaign.space.whereabouts import in_orbit, is_placed
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.ruleset import Stage
from navigator.travel.tracks import shares_of


def stage_starts(itinerary: Itinerary) -> list[float]:
    """The hours after setting out at which each stage begins."""
    return [0.0, *accumulate(stage.plan.hours for stage in itinerary.stages)][:-1]


def waypoint_hours(itinerary: Itinerary) -> list[float | None]:
    """The hours after setting out at which each waypoint is reached. None for one that the stages do not name."""
    stages = zip(itinerary.stages, stage_starts(itinerary), strict=True)
    passed = [pair for stage, began in stages for pair in places_passed(stage, began)]
    hours: list[float | None] = []
    reached = 0
    for waypoint in itinerary.course.via:
        found = next((at for at in range(reached, len(passed)) if _is_at(passed[at][0], waypoint)), None)
        reached = reached if found is None else found
        hours.append(None if found is None else passed[found][1])
    return hours


def places_passed(stage: Stage, began: float) -> Iterator[tuple[Location, float]]:
    """Each place that the stage starts at, passes or ends at, with its hour."""
    step = stage.step
    between = [Location(system=hop.target) for hop in step.hops[:-1]] if step.hops else list(step.via)
    stays_put = step.start == step.end and not stage.track
    points = [step.start, *(() if stays_put else between), step.end]
    shares = shares_of(stage.track).tolist() if stage.track else []
    if len(shares) != len(points):
        shares = [index / (len(points) - 1) for index in range(len(points))]
    for point, share in zip(points, shares, strict=True):
        yield in_orbit(point), began + share * stage.plan.hours


def _is_at(here: Location, waypoint: Location) -> bool:
    is_a_system = waypoint.system and not is_placed(waypoint)
    return here.system == waypoint.system if is_a_system else here == in_orbit(waypoint)
