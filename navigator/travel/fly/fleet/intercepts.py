"""The route to where another ship will be, and the last stretch to it if the dice have put the meeting off."""

import dataclasses
import math
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import FAR
from navigator.campaign.fleet import hull_of, leader_of
from navigator.campaign.parts.fleet_state import Fix
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import in_orbit, name_of, title_of
from navigator.campaign.time.calendar import date_of
from navigator.campaign.trips import Course, Line
from navigator.errors import NavigatorError
from navigator.figures import duration
from navigator.progress import Progress, unwatched
from navigator.travel.fly.fleet.paths import (
    TOGETHER,
    Stretch,
    are_together,
    distance_between,
    gaps,
    location_on,
    stretches_of,
    up_to,
)
from navigator.travel.fly.fleet.timetables import path_ahead
from navigator.travel.fly.flights import flight_of
from navigator.travel.fly.pace import INSTANT, soonest_stop
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.ruleset import UPKEEP, Rulebook, Stage
from navigator.travel.stages.staging import stage_at
from navigator.travel.stages.upkeep import wait_until
from navigator.travel.world import world_at

_MOST_FIXES = 240  # of the quarry's way ahead
_LONGEST_STRIDE = 1 / 8  # of one stretch of that way
_SHORTEST_STRIDE = 1 / 128
_CAUTION = 0.7  # rules round distances, so a gap can close a little sooner than the speeds say
_HALVINGS = 10
_SHORT = 0.25  # a last stretch needs no roll if it is no more than this many hours, or this share of the stage before
_LONGEST_WAIT = 24.0
PATIENCE = 1 / 6  # hours that a ship would rather wait for its quarry than fly to meet it


class LastStretch(NamedTuple):
    """What a ship does at the end of a route to another. With no stage and no news, the two have met."""

    stage: Stage | None = None  # it is flown without dice
    hours: float = 0.0
    news: str = ""  # why they have not met
    can_be_caught: bool = True


def journey_for(
    rulebook: Rulebook, campaign: Campaign, ship: Ship, course: Course, progress: Progress = unwatched
) -> Itinerary:
    """As `plan_journey`, for a course that may be after another ship."""
    if not course.quarry:
        return plan_journey(rulebook, campaign, ship, course, progress)
    route, hour = intercept(rulebook, campaign, ship, course, progress)
    quarry = campaign.ships[course.quarry]
    arrives = _sets_out(campaign, ship) + route.hours
    wait = f"After waiting {duration(hour - arrives)} for it." if hour - arrives > 1 / 12 else ""
    seen = quarry.last_seen if campaign.settings.audience == "players" else None
    if seen:
        note = Line(f"{title_of(quarry)} was last seen there", date_of(campaign.settings, seen.hour), tone="warning")
    else:
        where = name_of(campaign, route.course.end)
        note = Line(f"Meets {title_of(quarry)} at {where}", date_of(campaign.settings, max(hour, arrives)), wait)
    return with_the_meeting(dataclasses.replace(route, notes=(note, *route.notes)))


def with_the_meeting(route: Itinerary) -> Itinerary:
    """The route, with odds that count it as astray if the ship comes too late to meet its quarry."""
    if not (departure := route.departure) or not (quarry := departure.campaign.ships.get(route.course.quarry)):
        return route
    rulebook = departure.rulebook
    campaign = departure.campaign
    before_the_last = route.hours - route.stages[-1].plan.hours if route.stages else 0.0

    def meets(ship: Ship, hours: float) -> bool:
        world = world_at(campaign, _sets_out(campaign, departure.ship) + hours)
        path = _path_of(rulebook, campaign, quarry)
        last = last_stretch(rulebook, world, ship, route.course, max(hours - before_the_last, 0.0), path)
        # A journey of several stages is aimed afresh before its last one.
        return not last.news or (last.can_be_caught and len(route.stages) > 1)

    return dataclasses.replace(route, departure=dataclasses.replace(departure, meets=meets))


def intercept(
    rulebook: Rulebook,
    campaign: Campaign,
    ship: Ship,
    course: Course,
    progress: Progress = unwatched,
    path: Sequence[Fix] | None = None,
) -> tuple[Itinerary, float]:
    """The route to the first place where the quarry can be met, and the hour at which it is there."""
    if not (quarry := campaign.ships.get(course.quarry)):
        raise NavigatorError("The ship to meet is not on the map.")
    if leader_of(campaign, hull_of(campaign, quarry)).id == ship.id:
        raise NavigatorError(f"{title_of(quarry)} goes wherever {title_of(ship)} does.")
    now = campaign.settings.clock if path else _sets_out(campaign, ship)
    path = path or _path_of(rulebook, campaign, quarry)
    chase = _Chase(rulebook, campaign, ship, course, now, progress)
    for stretch in stretches_of(path, now):
        if stretch.end.hour == FAR and len(path) > _MOST_FIXES:
            break
        if found := chase.first_chance(stretch):
            return found
    raise NavigatorError(f"{title_of(quarry)} cannot be caught. {chase.why_not()}")


def last_stretch(
    rulebook: Rulebook, world: Campaign, ship: Ship, course: Course, flown: float, path: Sequence[Fix] | None = None
) -> LastStretch:
    """After a last stage of so many hours. What is left of the way is part of the same roll, if it is short."""
    if not (quarry := world.ships.get(course.quarry)):
        return LastStretch()
    clock = world.settings.clock
    there = location_on(world, next(stretches_of(path, clock)), clock) if path else quarry.location
    if distance_between(world, ship.location, there)[0] < 1e-6:
        return LastStretch()
    path = path or _path_of(rulebook, world, quarry)
    together = are_together(world, ship.location, there)
    try:
        route, hour = intercept(rulebook, world, ship, replace(course, start=None, via=(), orders=()), path=path)
    except NavigatorError as error:
        return LastStretch() if together else LastStretch(news=str(error), can_be_caught=False)
    near = len(route.stages) == 1 and not route.hops and hour - clock <= max(_SHORT, _SHORT * flown)
    passing = _passes(world, ship, path, hour + (PATIENCE if near else _LONGEST_WAIT))
    if passing is not None and passing > clock + INSTANT:
        return LastStretch(stage_at(rulebook[UPKEEP], world, ship, wait_until(ship.location, passing)), passing - clock)
    if together or not route.stages:
        return LastStretch()
    if near and not ((ship.crewed and quarry.last_seen) or route.refusal):
        return LastStretch(route.stages[0], hour - clock)
    return LastStretch(news=f"{title_of(quarry)} is not where {title_of(ship)} expected it.")


def bound_for(campaign: Campaign, course: Course) -> str:
    quarry = campaign.ships.get(course.quarry)
    return title_of(quarry) if quarry else name_of(campaign, course.end)


class _Chase:
    """Routes to points along the quarry's way, each planned once."""

    def __init__(
        self, rulebook: Rulebook, campaign: Campaign, ship: Ship, course: Course, now: float, progress: Progress
    ) -> None:
        self._rulebook = rulebook
        self._campaign = campaign
        self._ship = ship
        self._course = course
        self._now = now
        self._progress = progress
        self._routes: dict[Location, Itinerary | None] = {}
        self._problem = ""

    def first_chance(self, stretch: Stretch) -> tuple[Itinerary, float] | None:
        start, end = stretch
        if start.at == end.at:
            route = self._in_time(stretch, end.hour)
            return (route, max(start.hour, self._now + route.hours)) if route else None
        if not start.at.system or start.at.system != end.at.system:
            route = self._in_time(stretch, end.hour)  # between the stars, ships are met only at systems
            return (route, end.hour) if route else None

        # The ship's lateness cannot shrink faster than this, so no stride steps over a chance to meet.
        length = end.hour - start.hour
        fastest = 1 + self._hours_along(stretch) / (length or 1)
        hour = max(start.hour, self._now)
        missed = None
        while not (route := self._in_time(stretch, hour)):
            if hour >= end.hour:
                return None
            tried = self._routes.get(location_on(self._campaign, stretch, hour))
            late = self._now + tried.hours - hour if tried else math.inf
            missed = hour
            stride = min(max(late / fastest * _CAUTION, length * _SHORTEST_STRIDE), length * _LONGEST_STRIDE)
            hour = min(hour + stride, end.hour)
        for _ in range(_HALVINGS if missed is not None else 0):
            assert missed is not None
            middle = (missed + hour) / 2
            if sooner := self._in_time(stretch, middle):
                route = sooner
                hour = middle
            else:
                missed = middle
        return route, hour

    def why_not(self) -> str:
        if not any(self._routes.values()):
            return self._problem
        if self._problem:
            return f"It leaves before the ship can get there, for where the ship cannot follow. {self._problem}"
        return "It is always gone by the time that the ship could get there."

    def _in_time(self, stretch: Stretch, hour: float) -> Itinerary | None:
        end = location_on(self._campaign, stretch, hour)
        route = self._route_to(end) if end.system or stretch.start.at == stretch.end.at else None
        return route if route and self._now + route.hours <= hour + INSTANT else None

    def _route_to(self, end: Location) -> Itinerary | None:
        if end not in self._routes:
            self._progress(0, "Finding where they meet")
            # A ship on the ground is met from orbit, unless this one is down there with it.
            course = replace(self._course, end=end if end == self._ship.location else in_orbit(end))
            try:
                self._routes[end] = plan_journey(self._rulebook, self._campaign, self._ship, course, self._progress)
            except NavigatorError as error:
                self._routes[end] = None
                self._problem = str(error)
        return self._routes[end]

    def _hours_along(self, stretch: Stretch) -> float:
        """How long the ship would take to fly the stretch itself."""
        course = Course(start=in_orbit(stretch.start.at), end=in_orbit(stretch.end.at), rules=self._course.rules)
        try:
            return plan_journey(self._rulebook, self._campaign, self._ship, course).hours
        except NavigatorError:
            return 0.0


def _path_of(rulebook: Rulebook, campaign: Campaign, quarry: Ship) -> list[Fix]:
    return list(islice(path_ahead(rulebook, campaign, quarry), _MOST_FIXES + 1))


def _passes(world: Campaign, ship: Ship, path: Sequence[Fix], by: float) -> float | None:
    """When the quarry comes to where the ship is, if it does by that hour."""
    clock = world.settings.clock
    apart = gaps(world, [Fix(clock, ship.location)], list(up_to(iter(path), by)), clock)
    nearest = ((gap.scale, *gap.nearest()) for gap in apart)
    near = [(round(far, 6), hour) for scale, far, hour in nearest if far <= TOGETHER[scale] / 10 and hour <= by]
    return min(near)[1] if near else None


def _sets_out(campaign: Campaign, ship: Ship) -> float:
    flight = flight_of(campaign.ships.get(ship.id))
    return campaign.settings.clock + (soonest_stop(flight) - flight.flown if flight else 0.0)
