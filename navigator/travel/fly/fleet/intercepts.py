"""The route to where another ship will be."""

import dataclasses
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import FAR
from navigator.campaign.fleet import hull_of, leader_of
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import in_orbit, name_of, title_of
from navigator.campaign.time.calendar import date_of
from navigator.campaign.trips import Course, Line
from navigator.errors import NavigatorError
from navigator.figures import duration
from navigator.progress import Progress, unwatched
from navigator.travel.fly.fleet.paths import Stretch, location_on, stretches_of
from navigator.travel.fly.fleet.timetables import path_ahead
from navigator.travel.fly.flights import flight_of
from navigator.travel.fly.pace import INSTANT, soonest_stop
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.ruleset import Rulebook

_MOST_FIXES = 240  # of the quarry's way ahead
_TRIES = 8  # along one stretch: a slower ship can cut across only a part of it
_HALVINGS = 12


def journey_for(
    rulebook: Rulebook, campaign: Campaign, ship: Ship, course: Course, progress: Progress = unwatched
) -> Itinerary:
    """As `plan_journey`, for a course that may be after another ship."""
    if not course.quarry:
        return plan_journey(rulebook, campaign, ship, course, progress)
    route, hour = intercept(rulebook, campaign, ship, course, progress)
    quarry, arrives = campaign.ships[course.quarry], _sets_out(campaign, ship) + route.hours
    wait = f"After waiting {duration(hour - arrives)} for it." if hour - arrives > 1 / 12 else ""
    seen = quarry.last_seen if campaign.settings.audience == "players" else None
    if seen:
        note = Line(f"{title_of(quarry)} was last seen there", date_of(campaign.settings, seen.hour), tone="warning")
    else:
        where = name_of(campaign, route.course.end)
        note = Line(f"Meets {title_of(quarry)} at {where}", date_of(campaign.settings, max(hour, arrives)), wait)
    return dataclasses.replace(route, notes=(note, *route.notes))


def intercept(
    rulebook: Rulebook, campaign: Campaign, ship: Ship, course: Course, progress: Progress = unwatched
) -> tuple[Itinerary, float]:
    """The route to the first place where the quarry can be met, and the hour at which it is there."""
    if not (quarry := campaign.ships.get(course.quarry)):
        raise NavigatorError("The ship to meet is not on the map.")
    if leader_of(campaign, hull_of(campaign, quarry)).id == ship.id:
        raise NavigatorError(f"{title_of(quarry)} goes wherever {title_of(ship)} does.")
    now, routes, problem = _sets_out(campaign, ship), dict[Location, Itinerary | None](), ""
    path = list(islice(path_ahead(rulebook, campaign, quarry), _MOST_FIXES + 1))

    def route_to(end: Location) -> Itinerary | None:
        nonlocal problem
        if end not in routes:
            progress(0, "Finding where they meet")
            try:
                routes[end] = plan_journey(rulebook, campaign, ship, replace(course, end=_aloft(end, ship)), progress)
            except NavigatorError as error:
                routes[end], problem = None, str(error)
        return routes[end]

    def in_time(stretch: Stretch, hour: float) -> Itinerary | None:
        end = location_on(campaign, stretch, hour)
        route = route_to(end) if end.system or stretch.start.at == stretch.end.at else None
        return route if route and now + route.hours <= hour + INSTANT else None

    for stretch in stretches_of(path, now):
        if stretch.end.hour == FAR and len(path) > _MOST_FIXES:
            break
        missed = None
        for hour in _hours_to_try(stretch, now):
            if not (found := in_time(stretch, hour)):
                missed = hour
                continue
            if stretch.start.at == stretch.end.at:
                return found, max(stretch.start.hour, now + found.hours)
            for _ in range(_HALVINGS if missed is not None and stretch.start.at.system == stretch.end.at.system else 0):
                middle = ((missed or 0) + hour) / 2
                found, hour, missed = (
                    (route, middle, missed) if (route := in_time(stretch, middle)) else (found, hour, middle)
                )
            return found, hour
    why = problem if not any(routes.values()) else "It is always gone by the time that the ship could get there."
    if any(routes.values()) and problem:
        why = f"It leaves before the ship can get there, for where the ship cannot follow. {problem}"
    raise NavigatorError(f"{title_of(quarry)} cannot be caught. {why}")


def bound_for(campaign: Campaign, course: Course) -> str:
    quarry = campaign.ships.get(course.quarry)
    return title_of(quarry) if quarry else name_of(campaign, course.end)


def _sets_out(campaign: Campaign, ship: Ship) -> float:
    flight = flight_of(campaign.ships.get(ship.id))
    return campaign.settings.clock + (soonest_stop(flight) - flight.flown if flight else 0.0)


def _aloft(end: Location, ship: Ship) -> Location:
    """A ship on the ground is met from orbit, unless this one is down there with it."""
    return end if end == ship.location else in_orbit(end)


def _hours_to_try(stretch: Stretch, now: float) -> Iterator[float]:
    start, end = max(stretch.start.hour, now), stretch.end.hour
    if stretch.start.at == stretch.end.at:
        yield end
    elif stretch.start.at.system and stretch.start.at.system == stretch.end.at.system:
        yield from (start + (end - start) * step / _TRIES for step in range(_TRIES + 1))
    else:
        yield end  # between the stars, ships are met only at systems
