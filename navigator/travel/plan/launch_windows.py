"""How long a journey takes against the date of leaving, where planets move."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import FAR
from navigator.campaign.records import Ship
from navigator.campaign.trips import Step
from navigator.errors import NavigatorError
from navigator.progress import Progress, unwatched
from navigator.travel.plan.journeys import stages_for
from navigator.travel.ruleset import Rulebook
from navigator.travel.stages.inside import period_of, way_moves, way_of
from navigator.travel.world import world_at

_DATES = 96  # that are tried across the chart
_CLOSER_LOOKS = 12
_MOST_TURNS = 4  # of the faster body, for two whose periods are so alike that they seldom line up
_ALIKE = 1e-4  # a share of the trip's time that is not worth waiting for


@dataclass(frozen=True)
class Windows:
    leaving: tuple[float, ...]  # hours on the clock, in order from now
    taking: tuple[float, ...]  # the journey's hours for each; infinite where it cannot be flown

    @property
    def best(self) -> int:
        """The index of the first date on which the journey is shortest."""
        least = min(self.taking)
        return next(index for index, hours in enumerate(self.taking) if hours <= least * (1 + _ALIKE))

    def nearest(self, hour: float) -> int:
        return min(range(len(self.leaving)), key=lambda index: abs(self.leaving[index] - hour))


def cycle_of(campaign: Campaign, steps: Sequence[Step]) -> float:
    """The hours until the ends of a transit stand to each other as they do now, for the slowest such pair.

    It is 0 for a journey that takes as long whenever it begins.
    """
    cycles = {"orbits": [0.0], "moons": [0.0]}
    for step in steps if campaign.settings.planets_move else ():
        try:
            way = way_of(campaign, step) if step.kind == "transit" else None
        except NavigatorError:  # an edit has just taken one of its stops off the map
            return 0.0
        if not way or not way_moves(campaign, way):
            continue
        for ends in pairwise(way.stops):
            fast, slow = sorted(period_of(campaign, stop, way.model) for stop in ends)
            if fast < slow:
                cycles[way.model].append(min(1 / (1 / fast - 1 / slow), _MOST_TURNS * fast))
    # Beside a crossing between planets, a hop among moons is too short to matter.
    return max(cycles["orbits"]) or max(cycles["moons"])


def launch_windows(
    rulebook: Rulebook, campaign: Campaign, ship: Ship, steps: Sequence[Step], progress: Progress = unwatched
) -> Windows | None:
    """The same steps, planned for dates from now to a little over one cycle ahead. None if the date does not matter."""
    if not (cycle := cycle_of(campaign, steps)):
        return None
    now = campaign.settings.clock
    taking: dict[float, float] = {}

    def hours_if_leaving(hour: float) -> float:
        hour = min(now + round((hour - now) * 60) / 60, FAR)  # to the minute, as dates are written
        if hour not in taking:
            progress(len(taking) / (_DATES + 2 * _CLOSER_LOOKS), "Finding the launch windows")
            try:
                taking[hour] = sum(
                    stage.plan.hours for stage in stages_for(rulebook, world_at(campaign, hour), ship, steps)
                )
            except NavigatorError:
                taking[hour] = math.inf
        return taking[hour]

    stride = cycle * 1.2 / _DATES
    best = min((now + date * stride for date in range(_DATES + 1)), key=hours_if_leaving)
    _look_closer(hours_if_leaving, best, stride, now)
    leaving = tuple(sorted(taking))
    windows = Windows(leaving, tuple(taking[hour] for hour in leaving))
    return windows if math.isfinite(windows.taking[windows.best]) else None


def _look_closer(hours_if_leaving: Callable[[float], float], best: float, stride: float, now: float) -> None:
    """Tries dates ever nearer to the best one. Where several are as good, it closes in on the first of them."""
    for _ in range(_CLOSER_LOOKS):
        stride /= 2
        best = min((max(best - stride, now), best, best + stride), key=hours_if_leaving)
