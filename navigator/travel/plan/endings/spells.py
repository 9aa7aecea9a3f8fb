"""The hours at which a company may set out on a stage, parted into spells that get the same stage."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from navigator.campaign.parts.shapes import Floats
from navigator.campaign.trips import Step
from navigator.travel.plan.departure import Departure
from navigator.travel.plan.endings.times import reached_by
from navigator.travel.stages.dated import DatedStage
from navigator.travel.stages.staging import Company
from navigator.travel.voyage import Upcoming

_MOST_HALVINGS = 3  # of the hours of setting out, where planets move meanwhile


class Spell(NamedTuple):
    upcoming: Upcoming
    starts: Floats  # hours after the departure, and their chance
    same_figures: bool = True  # otherwise the stage is that of a middling hour
    same_hours: bool = True  # otherwise its time varies, by under a hundredth


def spells(departure: Departure, company: Company, step: Step, times: Floats) -> Iterator[Spell]:
    def upcoming_at(hours: float) -> Upcoming:
        return departure.next_stage(company, step, departure.now + hours)

    def as_planets_move(run: Floats, halvings: int) -> Iterator[Spell]:
        first, last = (upcoming_at(hours) for hours in run[[0, -1], 0].tolist())
        if _same_figures(first, last):
            yield Spell(first, run, same_hours=len({one.stage.plan.hours for one in (first, last) if one.stage}) < 2)
        elif halvings:
            yield from as_planets_move(run[: len(run) // 2], halvings - 1)
            yield from as_planets_move(run[len(run) // 2 :], halvings - 1)
        else:
            yield Spell(upcoming_at(reached_by(run, 0.5)), run, same_figures=False)

    while len(times):
        upcoming = upcoming_at(times.item(0, 0))
        count = len(times)
        if isinstance(upcoming.stage, DatedStage):
            until = round(upcoming.stage.holds_until, 6)
            count = max(int(np.searchsorted((departure.now + times[:, 0]).round(6), until)), 1)
        run, times = times[:count], times[count:]
        moving = count > 1 and departure.aims_at_moving_places(step)
        yield from as_planets_move(run, _MOST_HALVINGS) if moving else [Spell(upcoming, run)]


def _same_figures(first: Upcoming, second: Upcoming) -> bool:
    """Whether two stages differ in nothing but a hundredth of their time."""
    if not (first.stage and second.stage):
        return not (first.stage or second.stage)
    one, other = first.stage, second.stage
    alike = (
        one.plan.fuel == other.plan.fuel and one.ticks == other.ticks and bool(first.refusal) == bool(second.refusal)
    )
    if not (alike and math.isclose(one.plan.hours, other.plan.hours, rel_tol=0.01)):
        return False
    # The odds are slow to work out, and can differ only through the time.
    return one.plan.hours == other.plan.hours or one.odds.success == other.odds.success
