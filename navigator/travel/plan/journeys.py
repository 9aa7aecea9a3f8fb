"""From a course to an itinerary: the best journey for one goal, or one for each."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import get_args

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import is_placed
from navigator.campaign.trips import Course, Goal, Step
from navigator.errors import NavigatorError
from navigator.figures import rough_duration
from navigator.progress import Progress, unwatched
from navigator.travel.fly.flights import still_to_go
from navigator.travel.plan.dated_routes import best_of_the_dates, score_by
from navigator.travel.plan.departure import Departure, Planning
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.routes.fan import Fan
from navigator.travel.plan.routes.finder import find_route
from navigator.travel.plan.safest import safest
from navigator.travel.plan.search import Finder, is_local
from navigator.travel.plan.waiting import with_shorter_waits
from navigator.travel.ruleset import Rulebook, Stage

GOALS: tuple[Goal, ...] = get_args(Goal)
MOST_WAYPOINTS = 100


def plan_journey(
    rulebook: Rulebook, campaign: Campaign, ship: Ship, course: Course, progress: Progress = unwatched
) -> Itinerary:
    """The best journey for the course's goal. Raises `NavigatorError`, saying why, if there is none."""
    return Planner(rulebook, campaign, ship, course, progress).best(course.goal)


def journeys_from(
    rulebook: Rulebook,
    campaign: Campaign,
    ship: Ship,
    ends: Sequence[Location],
    progress: Progress = unwatched,
) -> Iterator["Planner"]:
    """A planner for each of many ends. They share searches, and the stages and odds of routes that begin alike."""
    departure = Departure.of(rulebook, campaign, ship)
    fan = Fan([end.system for end in ends if end.system and not is_placed(end)])
    for end in ends:
        yield Planner(rulebook, campaign, ship, Course(end=end), progress, departure, fan.find_route)


class Planner:
    """The journeys for one course. What one goal has found serves the others."""

    def __init__(
        self,
        rulebook: Rulebook,
        campaign: Campaign,
        ship: Ship,
        course: Course,
        progress: Progress = unwatched,
        departure: Departure | None = None,
        finder: Finder = find_route,
        on_offer: Sequence[Itinerary] = (),
    ) -> None:
        """A `departure` must be this ship's, from the course's start.

        A route that is `on_offer` already stands in for any that a table could not tell to be better.
        """
        ship, self._course = setting_out(campaign, ship, course)
        self._asked = course
        self._departure = _bound_for(departure or Departure.of(rulebook, campaign, ship), course)
        self._progress = progress
        self._finder = finder
        self._on_offer = on_offer
        self._found: dict[Goal, Itinerary] = {}

    def best(self, goal: Goal) -> Itinerary:
        """Raises `NavigatorError`, saying why, if there is no route."""
        found = self._safest() if goal == "safety" else self._searched(goal)
        return found.best_for(goal, course=replace(self._asked, goal=goal))

    def alternatives(self) -> list[Itinerary]:
        """The best journey for each goal, fastest first. One that is best for several is listed once."""
        found = [self._searched(goal) for goal in GOALS]
        found.append(safest := self._safest())
        # A goal goes to the first journey that is as good by it, which also mends what a bounded search missed.
        best = {goal: safest if goal == "safety" else min(found, key=partial(score_by, goal)) for goal in GOALS}
        winners: list[Itinerary] = []
        for journey in best.values():
            if all(journey.steps != other.steps for other in winners):
                winners.append(safest if journey.steps == safest.steps else journey)
        offered = []
        for journey in winners:
            goals = [goal for goal in GOALS if best[goal].steps == journey.steps]
            offered.append(journey.best_for(*goals, course=replace(self._asked, goal=goals[0])))
        return offered

    def _searched(self, goal: Goal) -> Itinerary:
        if goal not in self._found:
            # Inside one system there is one way to go, and only safety steers it.
            if goal not in ("time", "safety") and is_local(self._departure.ship.location, self._course):
                return self._searched("time")
            found = best_of_the_dates(self._departure, self._course, goal, self._progress, self._finder)
            if goal != "safety":
                found = next((one for one in self._on_offer if _does_as_well(one, found, goal)), found)
            same = (other for other in self._found.values() if (other.steps, other.notes) == (found.steps, found.notes))
            self._found[goal] = next(same, found)
        return self._found[goal]

    def _safest(self) -> Itinerary:
        def rivals() -> list[Itinerary]:
            return [self._searched(goal) for goal in GOALS if goal != "safety"]

        return with_shorter_waits(safest(self._searched("safety"), rivals, self._progress))


def _does_as_well(one: Itinerary, best: Itinerary, goal: Goal) -> bool:
    """By its goal, and by its time as people would say it."""
    if goal not in one.goals or one.refusal or one.leaves_a_ship or one.notes != best.notes:
        return False
    figures = (one.fuel, len(one.hops)) == (best.fuel, len(best.hops))
    return figures and rough_duration(one.hours) == rough_duration(best.hours)


def itinerary_of(
    rulebook: Rulebook,
    campaign: Campaign,
    ship: Ship,
    course: Course,
    steps: Iterable[Step],
    shared: Departure | None = None,
) -> Itinerary:
    """A journey whose steps are already chosen. It uses the work of a `shared` departure of the same ships."""
    steps = list(steps)
    departure = Departure.of(rulebook, campaign, replace(ship, location=steps[0].start) if steps else ship)
    if shared and shared.company == departure.company:
        departure = shared
    return Itinerary(course, tuple(Planning(departure, steps).stages), departure=_bound_for(departure, course))


def action_of(rulebook: Rulebook, campaign: Campaign, ship: Ship, course: Course, stage: Stage) -> Itinerary:
    """A job where the ship is, such as a wait, as a journey of one stage. Its odds count what befalls it meanwhile."""
    departure = dataclasses.replace(Departure.of(rulebook, campaign, ship), action=True)
    return Itinerary(course, (stage,), departure=departure)


def stages_for(rulebook: Rulebook, campaign: Campaign, ship: Ship, steps: Iterable[Step]) -> tuple[Stage, ...]:
    """Each step worked out for the ship as the earlier ones leave it."""
    return tuple(Planning(Departure.of(rulebook, campaign, ship), steps).stages)


def setting_out(campaign: Campaign, ship: Ship, course: Course) -> tuple[Ship, Course]:
    """The ship at the course's start, and the course with a start only if it is a what-if."""
    if len(course.via) > MOST_WAYPOINTS:
        raise NavigatorError(f"A course has at most {MOST_WAYPOINTS} waypoints.")
    start = course.start or ship.location
    for what, locations in (("start", [start]), ("waypoint", course.via), ("destination", [course.end])):
        if not all(_on_map(campaign, location) for location in locations):
            raise NavigatorError(f"The course's {what} is not on the map.")
    return replace(ship, location=start), replace(course, start=None if start == ship.location else start)


def _bound_for(departure: Departure, course: Course) -> Departure:
    """The same departure, knowing how to plan the course again from wherever the dice leave the ships."""

    def replan(moved: Departure, ahead: Sequence[Step]) -> Sequence[Step]:
        rest = still_to_go(course, moved.ship.location, ahead)
        return best_of_the_dates(moved, rest, course.goal, unwatched).steps

    return dataclasses.replace(departure, replan=replan)


def _on_map(campaign: Campaign, location: Location) -> bool:
    if not location.system:
        return location.point is not None
    places = (campaign.places.get(id) for id in (location.place, location.around) if id)
    return location.system in campaign.systems and all(place and place.system == location.system for place in places)
