"""Travel inside a system by distance and speed alone, for games whose rules begin at the jump."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import ALL, RuleFields, about
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Settings, Ship
from navigator.campaign.space.whereabouts import in_orbit
from navigator.campaign.trips import Line, Result, Step
from navigator.errors import NavigatorError
from navigator.figures import duration, number
from navigator.travel.passage import Asking, Chance, Odds, Passage, Plan
from navigator.travel.ruleset import Local, Offer, Stage, Tank
from navigator.travel.stages.inside import (
    KM_AN_AU,
    flight_hours,
    ground_at,
    km_an_hour,
    leg_lengths,
    no_fuel,
    no_surface,
    way_of,
)

_HEADLINES = {"in-orbit": "Reached orbit", "landed": "Landed", "arrived": "Arrived"}


class Options(RuleFields, frozen=True):
    ruleset = "plain"
    square_km: Annotated[
        float, about("Nav-map square", ALL, "The width of one square.", unit="km", house=True, gt=0, le=1e9)
    ] = 10_000.0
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
    launch_minutes: Annotated[
        float, about("Launch takes", ALL, "From the surface to orbit.", unit="min", house=True, ge=0, le=1e6)
    ] = 10.0
    landing_minutes: Annotated[
        float, about("Landing takes", ALL, "From orbit to the surface.", unit="min", house=True, ge=0, le=1e6)
    ] = 15.0
    refuel_minutes: Annotated[
        float,
        about("Refuelling takes", ALL, "To fill the tank that jumps draw on.", unit="min", house=True, ge=0, le=1e6),
    ] = 60.0


class Routine(Passage, frozen=True, kw_only=True):
    """A stage that always goes to plan."""

    hours: float
    working: tuple[Line, ...]
    figures: tuple[Line, ...] = ()
    fuel: float = 0.0
    km: float = 0.0
    refusal: str = ""
    outcome: str = "done"
    end: Location | None = None

    def plan(self) -> Plan:
        return Plan(
            hours=self.hours,
            fuel=self.fuel,
            figures=self.figures,
            working=self.working,
            refusal=self.refusal,
            values={"distance_km": self.km},
        )

    def odds(self) -> Odds:
        return Odds(outcomes=(Chance("On time", 1.0, "good"),), arrivals=((self.hours, 1.0),))

    def procedure(self) -> Asking[Result]:
        yield from ()
        headline = f"Took on {number(-self.fuel, 1)} fuel" if self.fuel < 0 else _HEADLINES.get(self.outcome, "")
        return Result(
            outcome=self.outcome,
            headline=headline,
            hours=self.hours,
            fuel=self.fuel,
            end=self.end,
            stoppable=not self.end,
        )


class Plain(Local):
    id = "plain"
    name = "Distance and speed"
    fields = {Settings: Options}
    reads = frozenset({"speed", "speed_unit", "hazard"})

    def stage(self, campaign: Campaign, ship: Ship, step: Step) -> Stage:
        options = Options.of(campaign.settings)
        if step.kind == "transit":
            return _transit(campaign, ship, step, options)
        if step.kind == "launch":
            passage = _timed("Launch", options.launch_minutes)
            return Stage(step, "Launch", replace(passage, outcome="in-orbit", end=in_orbit(step.start)))
        if step.kind == "landing":
            passage, refusal = _timed("Landing", options.landing_minutes), no_surface(ground_at(campaign, step.end))
            end = replace(step.end, surface=step.end.surface or "")
            return Stage(step, "Landing", replace(passage, outcome="landed", end=end, refusal=refusal))
        if step.kind == "refuel":
            passage, refusal = _timed("Refuelling", options.refuel_minutes), no_fuel(campaign, step.start)
            fuel = min(ship.fuel - ship.tank, 0.0)
            return Stage(step, "Refuel", replace(passage, outcome="refuelled", fuel=fuel, refusal=refusal))
        raise NavigatorError(f"{self.name} has no stage called “{step.kind}”.")

    def offers(self, campaign: Campaign, ship: Ship) -> Sequence[Offer]:
        offers, place = [], campaign.places.get(ship.location.place)
        if ship.location.surface is not None:
            offers.append(Offer("launch", "Launch"))
        elif place and place.has_surface:
            offers.append(Offer("landing", "Land"))
        if ship.fuel < ship.tank:
            offers.append(Offer("refuel", "Refuel", unavailable=no_fuel(campaign, ship.location)))
        return offers

    def tank(self, campaign: Campaign, ship: Ship) -> Tank | None:
        return None


def _timed(what: str, minutes: float) -> Routine:
    line = Line(what, duration(minutes / 60), "The campaign's fixed time; there is no roll.", house=True)
    return Routine(hours=minutes / 60, working=(line,))


def _transit(campaign: Campaign, ship: Ship, step: Step, options: Options) -> Stage:
    way = way_of(campaign, step)
    legs = leg_lengths(way)
    length, factor = sum(legs), options.cruise if way.model == "orbits" else 1
    km = length * {"nav": options.square_km, "orbits": KM_AN_AU, "moons": 1}[way.model]
    hours = flight_hours(km, km_an_hour(ship) * factor)
    distance = f"{number(length, 3)} AU" if way.model == "orbits" else f"{number(km, 0)} km"
    measured = f"{number(length, 1)} squares of {number(options.square_km)} km" if way.model == "nav" else "Measured"
    pace = f"Between planets a ship cruises at {number(factor)} times its top speed." if factor != 1 else "Top speed."
    working = (
        Line("Distance", distance, f"{measured} in a straight line from stop to stop.", house=way.model == "nav"),
        Line("Speed", f"{number(ship.speed * factor)} {ship.speed_unit}", pace, house=factor != 1),
        Line("Time", duration(hours), "Distance over speed; there is no roll, and no fuel is counted."),
    )
    passage = Routine(hours=hours, km=km, figures=(Line("Distance", distance),), working=working, outcome="arrived")
    return Stage(step, "Transit", passage, way.paced(legs))


RULESET = Plain()
