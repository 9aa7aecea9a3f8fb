"""Travel inside a system by distance and speed alone."""

from typing import Annotated

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import ALL, about
from navigator.campaign.records import Settings, Ship
from navigator.campaign.trips import Line, Step
from navigator.figures import duration, number
from navigator.rulesets.plain.routine import Routine, RoutineOptions, RoutineRules, distance_line
from navigator.travel.ruleset import Stage
from navigator.travel.stages.inside import Way, flight_hours, km_an_hour, leg_lengths, way_km, way_of


class Options(RoutineOptions, frozen=True):
    ruleset = "plain"
    cruise: Annotated[
        float,
        about(
            "Cruise between planets",
            ALL,
            "In the orbit view a ship flies this many times its top speed.",
            unit="×",
            house=True,
            gt=0,
            le=1e9,
        ),
    ] = 400.0


class Plain(RoutineRules):
    id = "plain"
    name = "Distance and speed"
    options = Options
    fields = {Settings: Options}
    reads = frozenset({"speed", "speed_unit", "hazard"})

    def transit(self, campaign: Campaign, ship: Ship, step: Step) -> Stage:
        options = Options.of(campaign.settings)

        def factor_on(way: Way) -> float:
            return options.cruise if way.model == "orbits" else 1

        def hours_over(way: Way) -> float:
            return flight_hours(way_km(way, options.square_km), km_an_hour(ship) * factor_on(way))

        way = way_of(campaign, step, hours_over)
        hours = hours_over(way)
        factor = factor_on(way)
        distance = distance_line(campaign, way, options.square_km)
        why = (
            f"Between planets a ship cruises at {number(factor)} times its top speed." if factor != 1 else "Top speed."
        )
        working = (
            distance,
            Line("Speed", f"{number(ship.speed * factor)} {ship.speed_unit}", why, house=factor != 1),
            Line("Time", duration(hours), "Distance over speed; there is no roll, and no fuel is counted."),
        )
        passage = Routine(
            hours=hours,
            km=way_km(way, options.square_km),
            figures=(Line("Distance", distance.value),),
            working=working,
            outcome="arrived",
        )
        return Stage(step, "Transit", passage, way.paced(leg_lengths(way)))
