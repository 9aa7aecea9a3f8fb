"""What the rules with no rolls have in common: launching, landing and refuelling take a fixed time."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import ALL, RuleFields, about
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import in_orbit
from navigator.campaign.trips import Beat, Event, Line, Result, Step
from navigator.errors import NavigatorError
from navigator.figures import duration, number, rough_duration
from navigator.travel.passage import Asking, Chance, Mark, Odds, Passage, Plan
from navigator.travel.ruleset import Local, Offer, Stage, Tank
from navigator.travel.stages.inside import Way, ground_at, leg_lengths, no_fuel, no_surface, way_km, way_moves

_HEADLINES = {"in-orbit": "Reached orbit", "landed": "Landed", "arrived": "Arrived"}
_TURNOVER = "Turns over, and begins to brake."


class RoutineOptions(RuleFields, frozen=True):
    square_km: Annotated[
        float, about("Nav-map square", ALL, "The width of one square.", unit="km", house=True, gt=0, le=1e9)
    ] = 10_000.0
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
    pace: tuple[Beat, ...] = ()
    turnovers: tuple[tuple[float, float], ...] = ()  # the hour and the share of the track at which each comes

    def plan(self) -> Plan:
        return Plan(
            hours=self.hours,
            fuel=self.fuel,
            figures=self.figures,
            working=self.working,
            marks=tuple(Mark(share, f"Turnover, {rough_duration(hour)}", "turn") for hour, share in self.turnovers),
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
            events=tuple(Event(hour=hour, text=_TURNOVER, told=_TURNOVER) for hour, _ in self.turnovers),
            pace=self.pace,
            end=self.end,
            stoppable=not self.end,
        )


class RoutineRules(Local):
    """Rules with no rolls. They differ only in how long a transit takes."""

    options: ClassVar[type[RoutineOptions]]

    @abstractmethod
    def transit(self, campaign: Campaign, ship: Ship, step: Step) -> Stage: ...

    def stage(self, campaign: Campaign, ship: Ship, step: Step) -> Stage:
        options = self.options.of(campaign.settings)
        if step.kind == "transit":
            return self.transit(campaign, ship, step)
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


def distance_line(campaign: Campaign, way: Way, square_km: float) -> Line:
    length = sum(leg_lengths(way))
    shown = f"{number(length, 3)} AU" if way.model == "orbits" else f"{number(way_km(way, square_km), 0)} km"
    measured = f"{number(length, 1)} squares of {number(square_km)} km" if way.model == "nav" else "Measured"
    aim = ", each where it will be when the ship gets there" if way_moves(campaign, way) else ""
    return Line("Distance", shown, f"{measured} in a straight line from stop to stop{aim}.", house=way.model == "nav")
