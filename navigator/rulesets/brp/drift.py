"""Where a drift leaves a ship, and how it recovers."""

import math

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.space.indexes import places_in
from navigator.campaign.space.whereabouts import location_of
from navigator.campaign.trips import Effect, Event, Line, Result, Step
from navigator.figures import duration
from navigator.rulesets.brp.fields import Crew, Options
from navigator.travel.passage import Asking, Passage, Plan
from navigator.travel.ruleset import Stage

# The step that ends each drift, by the status that the drift leaves.
RECOVERIES = {"adrift": "limp", "lost": "bearings"}
TITLES = {"limp": "Limp to orbit", "bearings": "Find bearings"}


def lost_between(start: Point, end: Point) -> Location:
    """Most of the way there and well off the line, so that it is never mistaken for either end."""
    dx, dy = (end[0] - start[0], end[1] - start[1]) if math.dist(start, end) else (1.0, 0.0)
    return Location(point=(round(start[0] + 0.6 * dx - 0.3 * dy, 3), round(start[1] + 0.6 * dy + 0.3 * dx, 3)))


def haven(campaign: Campaign, ship: Ship) -> Location:
    """The orbit that a ship adrift makes for: where it was bound, or else a charted world or base."""
    system = ship.location.system
    bound = campaign.places.get(Crew.of(ship).bound_for)
    if bound and bound.system == system:
        return location_of(bound)
    havens = [place for place in places_in(campaign, system) if place.has_fuel and place.known == "charted"]
    return location_of(min(havens, key=lambda place: (place.kind != "planet", place.name))) if havens else ship.location


class Recovery(Passage, frozen=True, kw_only=True):
    drift: int
    hours: float
    end: Location

    def plan(self) -> Plan:
        line = Line(f"Recovery from Drift {self.drift}", duration(self.hours), house=True)
        return Plan(hours=self.hours, working=(line,))

    def procedure(self) -> Asking[Result]:
        yield from ()
        news = "The ship makes orbit." if self.drift == 1 else "The navigator has a fix, and can plot a jump again."
        effects = (Effect(field="brp.bound_for", to=""), Effect(field="brp.drifted", to=1))
        return Result(
            outcome="recovered",
            headline="Limped in to orbit" if self.drift == 1 else "Found its bearings",
            hours=self.hours,
            tone="good",
            events=(Event(hour=self.hours, text=news, told=news, effects=effects),),
            end=self.end,
        )


def recovery_stage(campaign: Campaign, ship: Ship, step: Step) -> Stage:
    options = Options.of(campaign.settings)
    steps = Crew.of(ship).drifted
    if step.kind == "limp":
        recovery = Recovery(drift=1, hours=options.recovery_hours(1, steps), end=haven(campaign, ship))
    else:
        recovery = Recovery(drift=2, hours=options.recovery_hours(2, steps), end=step.start)
    return Stage(step, TITLES[step.kind], recovery)
