"""The best order in which to make a course's stops.

A journey's cost is not the sum of its legs: fuel carries over, dates fall differently, and some rules fly past a
stop without ending the stage. So the legs only say which orders to try first, and each is then planned in full.
"""

import math
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Floats
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import in_orbit
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.progress import Progress, unwatched
from navigator.travel.fly.fleet.paths import distance_between
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.plan.questions.contest import Contest, cost_of
from navigator.travel.plan.questions.floors import Floors
from navigator.travel.plan.questions.jump_floors import JumpFloors
from navigator.travel.ruleset import Rulebook

EXACT_UP_TO = 5  # stops to put in order. Every order of these is planned in full, or shown to be no better.
BY_LEGS_UP_TO = 10  # stops. With more, the legs are not planned either, and the order is only a good one.
_MOST_PLANNED = 24  # orders, of more stops than are exact
# Where each order is slow to plan and few can be ruled out, only a few are tried once this much work has been done:
# those whose legs add up to little more than the least.
_MOST_WORK = 2000
_HOPEFUL = 1.1
_MOST_HOPEFUL = 6
_NO_WAY = 1e15  # what a leg with no route counts as, so that an order can still be found and its fault told
_ENDLESS = 1e9  # fuel

Order = tuple[int, ...]  # of stops, by their place in the course


class Ordered(NamedTuple):
    course: Course
    exact: bool  # no other order is better


def best_order(
    rulebook: Rulebook,
    campaign: Campaign,
    ship: Ship,
    course: Course,
    progress: Progress = unwatched,
    *,
    keep_end: bool = True,
) -> Ordered:
    """The course with its waypoints in the best order for its goal. Unless it is kept, the end is one more stop."""
    stops = list(course.via) if keep_end else [*course.via, in_orbit(course.end)]
    if len(stops) < 2:
        return Ordered(course, True)
    start = course.start or ship.location
    ends = [course.end] if keep_end else []

    def course_in(order: Order) -> Course:
        *via, end = *(stops[index] for index in order), *ends
        return replace(course, via=tuple(via), end=end)

    floors = Floors(rulebook, campaign, ship, course, progress)

    legs = _legs(rulebook, campaign, ship, course, [*stops, start], [*stops, *ends], floors, progress)
    if not keep_end:
        legs = np.column_stack([legs, np.zeros(len(legs))])  # the journey may end at any stop
    exact = len(stops) <= EXACT_UP_TO
    if len(stops) > BY_LEGS_UP_TO:
        orders = [_good_order(legs, progress)]
    else:
        orders = list(islice(_cheapest_first(legs), None if exact else _MOST_PLANNED))
    closer_floors = JumpFloors(rulebook, campaign, ship, course, progress)
    contest = Contest(rulebook, campaign, ship, course.goal, progress)

    def by_legs(order: Order) -> float:
        return float(legs[[len(stops), *order], [*order, len(stops)]].sum())

    # The order as given comes first, so that it is changed only for a better one.
    for done, order in enumerate(dict.fromkeys([tuple(range(len(stops))), *orders])):
        tried = course_in(order)
        if contest.rules_out(floors.least([*tried.via, tried.end])):
            continue
        if done and contest.rules_out(closer_floors.least([start, *tried.via, tried.end])):
            continue
        is_hopeful = by_legs(order) <= by_legs(orders[0]) * _HOPEFUL and done <= _MOST_HOPEFUL
        if contest.work > _MOST_WORK and contest.best and not contest.best.refusal and not is_hopeful:
            exact = False
            break
        contest.enter(tried, done / (len(orders) + 1), "Trying each order")
    if not contest.best:
        raise NavigatorError(contest.problem)
    return Ordered(replace(course, via=contest.best.course.via, end=contest.best.course.end), exact)


def _legs(
    rulebook: Rulebook,
    campaign: Campaign,
    ship: Ship,
    course: Course,
    origins: Sequence[Location],
    targets: Sequence[Location],
    floors: Floors,
    progress: Progress,
) -> Floats:
    """What each leg costs when it is flown by itself, with a row for each origin."""
    goal = "time" if course.goal == "safety" else course.goal

    if rulebook.interstellar(campaign).jump_points and campaign.places:
        # Finding stops for fuel is most of the work there, and they lengthen every leg much alike.
        ship = replace(ship, id="", fuel=_ENDLESS, tank=_ENDLESS)

    def cost(origin: Location, target: Location) -> float:
        if origin == target:
            return 0.0
        if len(origins) > BY_LEGS_UP_TO + 1:
            # Distance inside a system is in other units, so it only breaks ties.
            inside = distance_between(campaign, origin, target)[0] if origin.system == target.system else 0.0
            return min(floors.between(origin, target) + inside * 1e-6, _NO_WAY)
        progress(0, "Working out each leg")
        try:
            leg = replace(course, start=origin, via=(), end=target, goal=goal, quarry="")
            return cost_of(plan_journey(rulebook, campaign, ship, leg, progress), goal)
        except NavigatorError:
            return _NO_WAY

    return np.array([[cost(origin, target) for target in targets] for origin in origins])


def _cheapest_first(legs: Floats) -> Iterator[Order]:
    """Every order, by the sum of its legs. The last row of `legs` is from the start, and the last column to the end.

    Held and Karp's table gives the least that the rest of any order can cost, so each is found with no backtracking.
    """
    count = len(legs) - 1
    everywhere = (1 << count) - 1
    rest = np.full((everywhere + 1, count + 1), math.inf)  # by the stops made, as bits, and where the ship is
    rest[everywhere] = legs[:, count]
    for made in range(everywhere - 1, -1, -1):
        left = [stop for stop in range(count) if not made >> stop & 1]
        onward = np.array([rest[made | 1 << stop, stop] for stop in left])
        rest[made] = (legs[:, left] + onward).min(axis=1)
    # Among equals the longest comes first, or orders that tie would all be begun before one was finished.
    queue: list[tuple[float, int, float, int, Order]] = [(0.0, 0, 0.0, 0, ())]
    while queue:
        _, _, spent, made, order = heappop(queue)
        if made == everywhere:
            yield order
        for stop in (stop for stop in range(count) if not made >> stop & 1):
            cost = spent + legs[order[-1] if order else count, stop]
            then = made | 1 << stop
            heappush(queue, (round(cost + rest[then, stop], 6), -len(order), cost, then, (*order, stop)))


def _good_order(legs: Floats, progress: Progress) -> Order:
    """Always on to the nearest stop left; then any stretch is reversed for as long as that shortens the whole."""
    count = len(legs) - 1
    way = [count]
    while len(way) <= count:
        way.append(min((stop for stop in range(count) if stop not in way), key=lambda stop: legs[way[-1], stop]))
    way.append(count)

    def length(stops: list[int]) -> float:
        return float(legs[stops[:-1], stops[1:]].sum())

    least = length(way)
    improved = True
    while improved:
        improved = False
        for first in range(1, count):
            progress(0, "Putting the stops in order")
            for after in range(first + 2, count + 2):
                turned = [*way[:first], *reversed(way[first:after]), *way[after:]]
                if (cost := length(turned)) < least * (1 - 1e-12):
                    way = turned
                    least = cost
                    improved = True
    return tuple(way[1:-1])
