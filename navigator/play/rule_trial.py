"""A rule that is still being written, tried on a trip across a copy of the open map."""

import heapq
import math
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_rule import OWN_BETWEEN, Rule, Scalar
from navigator.campaign.records import Ship
from navigator.campaign.space.indexes import places_in
from navigator.campaign.space.whereabouts import galaxy_point, location_of
from navigator.campaign.trips import Course, Line
from navigator.errors import NavigatorError
from navigator.figures import dotted, number, percent, rough_duration
from navigator.homebrew.adoption import adopting
from navigator.homebrew.values import values_on
from navigator.progress import Progress
from navigator.travel.passage import Passage
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.ruleset import Rulebook
from navigator.travel.stages import stores
from navigator.travel.words.totals import extent, totals

Figures = Mapping[str, Scalar]
_NEAREST = 25
_MOST_PLACES = 10


class Tried(NamedTuple):
    answer: str
    risk: str
    odds: tuple[Line, ...]  # of the first stage that has a roll
    working: tuple[Line, ...]


def ship_to_try(campaign: Campaign) -> Ship | None:
    """The active ship at rest where it last set out from, or a standard one. None on an empty map."""
    if ship := campaign.ship:
        start = ship.trip.flight.step.start if ship.trip and ship.trip.flight else ship.location
        return replace(ship, location=start, trip=None, status="ready", aboard="", leader="", timetable=None)
    first = next(iter(campaign.systems.values()), None)
    return Ship(id="rule-trial", name="A standard ship", crewed=True, location=location_of(first)) if first else None


def ends_to_try(campaign: Campaign, ship: Ship, plotted: Location | None) -> list[Location]:
    """Where the ship is already bound, then the nearest systems, then places in its own."""
    here = galaxy_point(campaign, ship.location)
    others = (system for system in campaign.systems.values() if system.id != ship.location.system)
    nearest = heapq.nsmallest(_NEAREST, others, key=lambda system: math.dist(here, (system.x, system.y)))
    places = places_in(campaign, ship.location.system)[:_MOST_PLACES] if ship.location.system else ()
    trip = campaign.ship and campaign.ship.trip
    bound = [plotted, trip.course.end if trip and trip.course else None]
    ends = [*(end for end in bound if end and end.system), *map(location_of, (*nearest, *places))]
    return [end for end in dict.fromkeys(ends) if end != ship.location]


def with_figures(ship: Ship, figures: Figures) -> Ship:
    own = ship.rules.get(OWN_BETWEEN, {}) | dict(figures)
    return replace(ship, rules=ship.rules | {OWN_BETWEEN: own}) if figures else ship


def tried(rulebook: Rulebook, campaign: Campaign, rule: Rule, ship: Ship, course: Course, progress: Progress) -> Tried:
    """Where there is no route, it says why and gives one jump instead. Raises `NavigatorError` if that fails too."""
    try:
        return _on_the_map(rulebook, campaign, rule, ship, course, progress)
    except NavigatorError as error:
        alone = tried_alone(rulebook, rule, values_on(rule, Ship, ship) | values_on(rule, Course, course))
        return alone._replace(answer=f"At a distance of 1: {alone.answer}", risk=str(error))


def _on_the_map(
    rulebook: Rulebook, campaign: Campaign, rule: Rule, ship: Ship, course: Course, progress: Progress
) -> Tried:
    trial = campaign.copy()
    trial.apply(trial.edit("", [ship]))
    trial.apply(trial.edit("", adopting(trial, rule)))
    ship = trial.ships[ship.id]
    journey = plan_journey(rulebook, trial, ship, course, progress)
    journey.price(progress)
    words = totals(journey)
    stages = [stage for stage in journey.stages if stage.step.hops] or list(journey.stages)
    odds, working = _explained(stages[0].passage) if stages else ((), ())
    after = stores.used(trial, ship, hours=journey.hours, jumps=len(journey.hops))
    spent = (
        Line(store.name, f"{number(store.left - left.left, 1)} of {number(store.left, 1)}")
        for store, left in zip(ship.stores, after.stores, strict=False)
        if store.left != left.left
    )
    answer = dotted(words.cost, extent(journey) if journey.hops[1:] else "", words.roll)
    return Tried(answer, journey.refusal or words.risk, odds, (*working, *spent))


def tried_alone(rulebook: Rulebook, rule: Rule, figures: Figures) -> Tried:
    """One jump of distance 1, for a map that has nowhere to go yet."""
    passage = rulebook[OWN_BETWEEN].example(rule, {**figures, "distance": 1.0})
    assert passage
    plan = passage.plan()
    answer = dotted(rough_duration(plan.hours), f"{number(plan.fuel)} fuel" if plan.fuel else "")
    return Tried(answer, plan.refusal, *_explained(passage))


def _explained(passage: Passage) -> tuple[tuple[Line, ...], tuple[Line, ...]]:
    outcomes = passage.odds().outcomes
    return tuple(Line(one.label, percent(one.chance)) for one in outcomes if outcomes[1:]), passage.plan().working
