"""Waits as steps of a route: for a lane to open, or for a hazard to end."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate

import msgspec

from navigator.campaign.space.whereabouts import is_placed
from navigator.campaign.trips import Step
from navigator.errors import NavigatorError
from navigator.travel.fly.pace import INSTANT
from navigator.travel.plan.departure import Planning
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.ruleset import Stage
from navigator.travel.stages.dated import DatedStage, shut_in
from navigator.travel.stages.upkeep import wait_until, waits_until

Score = Callable[[Itinerary], tuple[float, ...]]  # lower is better
_MOST_TRIES = 24  # of one more wait, for one route
_HALVINGS = 6  # in search of the shortest wait that is as safe
_NO_DIFFERENCE = 1e-9


def with_waits(journey: Itinerary, score: Score) -> Itinerary:
    """The same way, waiting for each lane that would be shut, and for anything else where that scores better."""
    if not any(isinstance(stage, DatedStage) for stage in journey.stages):
        return journey
    best = _flown(journey, journey.steps)
    tried = {_name(best.steps)}
    improving = True
    while improving:
        improving = False
        for steps in _with_one_more_wait(best):
            if (name := _name(steps)) not in tried and len(tried) <= _MOST_TRIES:
                tried.add(name)
                with suppress(NavigatorError):
                    if score(other := _flown(journey, steps)) < score(best):
                        best = other
                        improving = True
    return best


def with_shorter_waits(journey: Itinerary) -> Itinerary:
    """A wait for a lane far along a run need last only until the luckiest ship would find that lane open."""
    assert journey.departure
    for index, step in enumerate(journey.steps[:-1]):
        if (longest := waits_until(step)) is None or not journey.steps[index + 1].hops[1:]:
            continue
        shortest = _starts(journey.departure.now, journey.stages)[index]
        for _ in range(_HALVINGS):
            until = (shortest + longest) / 2
            steps = [*journey.steps[:index], wait_until(step.start, until), *journey.steps[index + 1 :]]
            other = dataclasses.replace(journey, stages=tuple(Planning(journey.departure, steps).stages))
            if not other.refusal and _is_as_safe(other, journey):
                journey, longest = other, until
            else:
                shortest = until
    return journey


def _is_as_safe(one: Itinerary, other: Itinerary) -> bool:
    losses = (one.endings.destroyed - other.endings.destroyed, one.endings.damage - other.endings.damage)
    return max(other.endings.arrives - one.endings.arrives, *losses) < _NO_DIFFERENCE


def _name(steps: Sequence[Step]) -> bytes:
    return msgspec.msgpack.encode(steps)


def _flown(journey: Itinerary, steps: Sequence[Step]) -> Itinerary:
    """The steps as a journey, with a wait before each stage that would otherwise find a lane shut for a while."""
    assert journey.departure
    steps = list(steps)
    planning = Planning(journey.departure)
    while len(planning.stages) < len(steps):
        index = len(planning.stages)
        delays = [one.delay for one in shut_in(planning.stage_of(steps[index]))]
        if not delays or None in delays:
            planning.add(steps[index])
            continue
        starts = _starts(journey.departure.now, planning.stages)
        place = _before_launching(steps, index)
        until = starts[place] + max(delay for delay in delays if delay is not None)
        if (later := _with_wait(steps, place, until)) == steps:
            planning.add(steps[index])  # it waits that long already, and the lane is shut for some other reason
            continue
        steps = later
        planning = Planning(journey.departure, steps[:place])
    return dataclasses.replace(journey, stages=tuple(planning.stages))


def _with_one_more_wait(journey: Itinerary) -> Iterator[list[Step]]:
    assert journey.departure
    steps = journey.steps
    starts = _starts(journey.departure.now, journey.stages)
    for index, stage in enumerate(journey.stages):
        for hour in stage.waits if isinstance(stage, DatedStage) else ():
            # What fills a whole system, such as a nova, is waited out before the jump into it.
            jumps = [earlier for earlier in range(index) if steps[earlier].hops]
            for at in dict.fromkeys([index, *([] if stage.step.hops else jumps[-1:])]):
                place = _before_launching(steps, at)
                # The first is just long enough if all goes to plan, and the second however early the dice make it.
                for until in dict.fromkeys([hour - (starts[index] - starts[place]), hour]):
                    if until > journey.departure.now + INSTANT:
                        yield _with_wait(steps, place, until)


def _starts(now: float, stages: Sequence[Stage]) -> list[float]:
    return list(accumulate((stage.plan.hours for stage in stages), initial=now))


def _before_launching(steps: Sequence[Step], index: int) -> int:
    """A ship waits on the ground, since the orbit that it launches into may not last."""
    return index - 1 if index and steps[index - 1].kind == "launch" else index


def _with_wait(steps: Sequence[Step], index: int, until: float) -> list[Step]:
    """With a wait before that step, or with the wait that is there already made longer."""
    if index and (earlier := waits_until(steps[index - 1])) is not None:
        return [*steps[: index - 1], wait_until(steps[index - 1].start, max(until, earlier)), *steps[index:]]
    here = steps[index - 1].end if index and not is_placed(steps[index].start) else steps[index].start
    return [*steps[:index], wait_until(here, until), *steps[index:]]
