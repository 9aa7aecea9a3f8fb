"""A course that is being drafted, and the ways in which the plotter tells whether one has changed."""

from typing import NamedTuple

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.trips import Course
from navigator.travel.fly.flights import flight_of

NOWHERE = Location()


class Draft(NamedTuple):
    course: Course = Course(end=NOWHERE)
    shown: bool = False  # to the players


def progress_of(ship: Ship) -> object:
    """It changes when the ship rolls, ends a stage or has a mishap."""
    return ship.interrupted, ship.last_roll, flight_of(ship) is None


def cleared(course: Course) -> Course:
    """With no route. How the crew likes to travel, and what it avoids, outlast one."""
    return replace(course, end=NOWHERE, start=None, via=(), orders=(), quarry="", ticks={}, goal="time")


def destination_of(course: Course) -> object:
    """The place where a ship is met changes as it moves, so it is the ship that counts."""
    return course.quarry or course.end


def still_stands(campaign: Campaign, course: Course) -> bool:
    return all(campaign.holds(id) for id in (course.quarry, course.end.system, course.end.place) if id)


def stops_of(course: Course) -> tuple[object, ...]:
    return course.start, *course.via, course.end, course.quarry
