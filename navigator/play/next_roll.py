"""Which stages one press of Roll flies: a jump, with the stages round it that ask the table for nothing."""

from collections.abc import Sequence
from random import Random

from navigator.campaign.trips import Course
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.ruleset import Stage
from navigator.travel.stages.run import Run
from navigator.travel.stages.stores import RUN_IN
from navigator.travel.stages.upkeep import waits_until
from navigator.travel.voyage import is_at


def asks(stage: Stage) -> bool:
    """Whether it wants a roll or a decision."""
    return Run(stage.passage, Random(0)).ask is not None


def flown_together(route: Itinerary) -> Sequence[Stage]:
    """The first stage alone, unless it leads up to a jump that is rolled for. The run in from that jump comes too."""
    stages = route.stages
    jump = next((index for index, stage in enumerate(stages) if not _leads_up(route.course, stage)), None)
    if jump is None or not (stages[jump].step.hops and asks(stages[jump])):
        return stages[:1]
    after = stages[jump + 1 : jump + 2]
    return stages[: jump + 1 + any(map(_runs_in, after))]


def _leads_up(course: Course, stage: Stage) -> bool:
    """Plotting a jump is rolled with it. A wait, or an arrival at one of the stops, is for the GM to tell."""
    step = stage.step
    if step.kind == "prepare":
        return True
    calls = step.start != step.end and any(stop.place and is_at(step.end, stop) for stop in course.via)
    return not (step.hops or calls or waits_until(step) is not None or asks(stage))


def _runs_in(stage: Stage) -> bool:
    step = stage.step
    moves = step.start != step.end or step.kind.startswith(RUN_IN)
    return moves and not (step.hops or asks(stage))
