"""Travel inside a system under constant thrust: the ship speeds up for half of the way, turns over, and brakes."""

import math
from collections.abc import Sequence
from typing import Annotated

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import CHARTED, RuleFields, about
from navigator.campaign.records import Settings, Ship
from navigator.campaign.trips import Beat, Line, Step
from navigator.errors import NavigatorError
from navigator.figures import duration, number
from navigator.rulesets.plain.routine import Routine, RoutineOptions, RoutineRules, distance_line
from navigator.travel.ruleset import Stage
from navigator.travel.stages.inside import LONGEST_HOURS, Way, km_a_unit, leg_lengths, way_of

ONE_G = 9.80665  # m/s²
_BEATS_A_LEG = 32  # the ship moves evenly between them, and is never more than a two-thousandth of the leg out


class Options(RoutineOptions, frozen=True):
    ruleset = "thrust"


class Drive(RuleFields, frozen=True):
    ruleset = "thrust"
    thrust: Annotated[
        float, about("Thrust", CHARTED, "What the drive keeps up for a whole trip.", unit="g", quick=True, ge=0, le=1e6)
    ] = 1.0


class ConstantThrust(RoutineRules):
    id = "thrust"
    name = "Constant thrust"
    options = Options
    fields = {Settings: Options, Ship: Drive}
    reads = frozenset({"hazard"})
    drives = {"thrust": min}

    def transit(self, campaign: Campaign, ship: Ship, step: Step) -> Stage:
        square_km = Options.of(campaign.settings).square_km
        thrust = Drive.of(ship).thrust

        def legs_km(way: Way) -> list[float]:
            return [length * km_a_unit(way, square_km) for length in leg_lengths(way)]

        way = way_of(campaign, step, lambda way: sum(burn_hours(km, thrust) for km in legs_km(way)))
        legs = [(km, burn_hours(km, thrust)) for km in legs_km(way) if km]
        hours = sum(taken for _, taken in legs)
        peak_kps = max((2 * km / (taken * 3600) for km, taken in legs), default=0.0)
        distance = distance_line(campaign, way, square_km)
        stops = " It comes to rest at each stop." if len(legs) > 1 else ""
        working = (
            distance,
            Line("Thrust", f"{number(thrust, 4)} g", f"The ship turns over half way, and brakes.{stops}"),
            Line("Speed at turnover", f"{number(peak_kps, 1)} kps"),
            Line("Time", duration(hours), "2 × √(distance ÷ acceleration); there is no roll, and no fuel is counted."),
        )
        pace = _pace(legs)
        passage = Routine(
            hours=hours,
            km=sum(km for km, _ in legs),
            figures=(Line("Distance", distance.value),),
            working=working,
            outcome="arrived",
            pace=pace,
            turnovers=tuple((beat.hour, beat.share) for beat in pace[_BEATS_A_LEG // 2 - 1 :: _BEATS_A_LEG]),
        )
        return Stage(step, "Transit", passage, way.straightened().paced(leg_lengths(way)))


def burn_hours(km: float, thrust: float) -> float:
    """From rest to rest, at so many g."""
    if not km:
        return 0.0
    if thrust <= 0:
        raise NavigatorError("A ship with no thrust goes nowhere. Give it some.")
    if (hours := 2 * math.sqrt(km * 1000 / (thrust * ONE_G)) / 3600) > LONGEST_HOURS:
        raise NavigatorError(f"At that thrust the trip would take more than {number(LONGEST_HOURS)} hours.")
    return hours


def _pace(legs: Sequence[tuple[float, float]]) -> tuple[Beat, ...]:
    """Slow at each end of a leg and fastest in its middle. Each leg is its km and its hours."""
    total = sum(km for km, _ in legs)
    beats = []
    began = covered = 0.0
    for km, hours in legs:
        for beat in range(1, _BEATS_A_LEG + 1):
            time = beat / _BEATS_A_LEG
            done = 2 * time**2 if time <= 0.5 else 1 - 2 * (1 - time) ** 2
            beats.append(Beat(began + hours * time, min((covered + km * done) / total, 1.0)))
        began += hours
        covered += km
    # Rounding must not leave the ship a hair short of its destination.
    return (*beats[:-1], Beat(sum(hours for _, hours in legs), 1.0)) if beats else ()
