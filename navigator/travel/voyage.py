"""The engine: the next stage for a company of ships, and the ships after a result.

The GM, the autopilot, ships that steer themselves and the forecast all fly through these functions. They differ only
in who answers the dice.
"""

from collections.abc import Iterable, Sequence
from itertools import dropwhile
from typing import Literal, NamedTuple

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.trips import Event, Flight, Step, Trip
from navigator.errors import NavigatorError
from navigator.travel.fly.harm import suffered
from navigator.travel.fly.pace import INSTANT, burns, stays_put, whereabouts
from navigator.travel.ruleset import Rulebook, Stage
from navigator.travel.stages import stores
from navigator.travel.stages.dated import dated_stage
from navigator.travel.stages.formation import lacks_fuel, left_behind, wingmen_in
from navigator.travel.stages.staging import Alone, Company, stage_for
from navigator.travel.stages.upkeep import waits_until

Ending = Literal["arrives", "destroyed", "stranded", "astray"]


class Upcoming(NamedTuple):
    """The next stage of a journey. Where the rules can give no figures at all, there is only the `problem`."""

    stage: Stage | None
    problem: str = ""

    @property
    def refusal(self) -> str:
        return self.stage.plan.refusal if self.stage else self.problem


def next_stage(
    rulebook: Rulebook, campaign: Campaign, company: Company, step: Step, hour: float, alone: Alone = dated_stage
) -> Upcoming:
    """The step as the company would fly it, setting out at that hour."""
    try:
        return Upcoming(stage_for(rulebook[step.ruleset], campaign, _at_start(company, step), step, hour, alone))
    except NavigatorError as error:
        return Upcoming(None, str(error))


def ending_if_refused(rulebook: Rulebook, campaign: Campaign, ship: Ship, upcoming: Upcoming, hour: float) -> Ending:
    """How a journey ends for a ship that cannot set out on its next stage."""
    if not (stage := upcoming.stage):
        return "astray"
    ruleset = rulebook[stage.step.ruleset]

    def build(one: Ship) -> Stage:
        return stage_for(ruleset, campaign, _at_start((one,), stage.step), stage.step, hour)

    return "stranded" if lacks_fuel(ruleset, campaign, ship, stage, build) else "astray"


def after_plan(rulebook: Rulebook, campaign: Campaign, company: Company, stage: Stage) -> Company:
    """The company after a stage that goes to plan. A ship that cannot come is no longer in it."""
    ruleset = rulebook[stage.step.ruleset]
    own = {one.id: one.passage for one in wingmen_in(stage)}
    left = {one.id for one in left_behind(stage)}
    after = [ruleset.leaves(campaign, company[0], stage)]
    for ship in company[1:]:
        if ship.id in own:
            after.append(ruleset.leaves(campaign, ship, Stage(stage.step, stage.title, own[ship.id], stage.track)))
        elif ship.id not in left:
            after.append(ship)
    return tuple(replace(ship, location=stage.step.end, status="ready") for ship in after)


def flown_to(
    rulebook: Rulebook, world: Campaign, ship: Ship, flight: Flight, hour: float, events: Sequence[Event]
) -> Ship:
    """The ship at that hour of its flight, having burnt its fuel and met these events on the way there."""
    ship = burnt(rulebook, world, ship, flight, hour)
    for event in events:
        if event.effects:
            ship = suffered(rulebook, world, ship, event)
    ends_elsewhere = hour >= flight.result.hours and flight.result.end
    return replace(ship, location=whereabouts(flight, hour)) if ends_elsewhere or not stays_put(flight) else ship


def at_stages_end(rulebook: Rulebook, world: Campaign, ship: Ship, flight: Flight, journey: Trip) -> Ship:
    """The ship as a stage that it has flown to the end leaves it. `journey` is its leader's, or its own."""
    status = flight.result.status
    jumps = stores.jumps_in(flight.step, jump_points=rulebook.interstellar(world).jump_points)
    ports = stores.ports_in(world, flight.step, journey.ahead, journey=bool(journey.course)) if status == "ready" else 0
    if counts_supplies(ship):
        ship = stores.used(world, ship, jumps=jumps, ports=ports)
    return replace(ship, status=status)


def burnt(rulebook: Rulebook, campaign: Campaign, ship: Ship, flight: Flight, hour: float) -> Ship:
    for fuel in burns(flight, hour):
        ship = rulebook[flight.step.ruleset].burn(campaign, ship, fuel)
    return ship


def going_on(ships: Sequence[Ship]) -> Company:
    """Of the ships that have ended a stage, those that carry on with the journey. The first of them leads."""
    fit = [ship for ship in ships if ship.status == "ready"]
    if not (first := next((ship for ship in fit if ship is ships[0] or not ship.shadowing), None)):
        return ()
    others = [ship for ship in fit if ship is not first and ship.location == first.location]
    return (first if first is ships[0] else replace(first, each_rolls=ships[0].each_rolls), *others)


def still_ahead(steps: Sequence[Step], hour: float) -> tuple[Step, ...]:
    """The steps, without any wait at their head whose hour has come already."""
    return tuple(dropwhile(lambda step: (until := waits_until(step)) is not None and until <= hour + INSTANT, steps))


def is_off_course(location: Location, flown: Step, following: Step) -> bool:
    """Whether the dice have left a ship where it must plan the rest of its journey again."""
    return location not in (following.start, flown.end)


def is_at(location: Location, end: Location) -> bool:
    """A jump that comes out wide has still arrived. A ship that is aloft has not landed."""
    if end.surface is not None or not end.system:
        return (location.place, location.point, location.surface is None) == (end.place, end.point, end.surface is None)
    return location.system == end.system


def ending_of(ship: Ship) -> Ending:
    """For a ship whose journey is over short of its destination."""
    return ship.status if ship.status in ("destroyed", "stranded") else "astray"


def worst_ending(endings: Iterable[Ending]) -> Ending:
    """A wing's: it arrives only if every ship does."""
    return max(endings, key=("arrives", "astray", "stranded", "destroyed").index, default="arrives")


def keeps_time(ship: Ship) -> bool:
    """Whether it is on a leg of its timetable that takes no dice."""
    return bool(ship.trip and ship.trip.scheduled and not (ship.timetable and ship.timetable.dice))


def counts_supplies(ship: Ship) -> bool:
    """Other people's ships look after their own fuel and stores while they keep a timetable without dice."""
    return ship.crewed or not keeps_time(ship)


def _at_start(company: Company, step: Step) -> Company:
    return tuple(ship if ship.location == step.start else replace(ship, location=step.start) for ship in company)
