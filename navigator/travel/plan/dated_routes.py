"""The best route where lanes close and hazards come and go. A search sees only one state of the map."""

import dataclasses
import math
from collections.abc import Container, Sequence
from contextlib import suppress
from functools import partial
from heapq import heappop, heappush
from itertools import count

from navigator.campaign.records import Lane
from navigator.campaign.time.dated import dated, is_open
from navigator.campaign.trips import Course, Goal, Line
from navigator.errors import NavigatorError
from navigator.progress import Progress
from navigator.travel.plan.departure import Departure
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.routes.detours import Detour
from navigator.travel.plan.routes.finder import find_route
from navigator.travel.plan.safety import ranking
from navigator.travel.plan.search import Finder, Query, searched
from navigator.travel.plan.waiting import with_waits
from navigator.travel.stages.dated import Shut, first_open, shut_in
from navigator.travel.world import dated_areas

_MOST_SEARCHES = 24  # for a way round closed lanes
_MOST_NAMED = 3  # closed lanes, in one note
_CUT_SHORT = Line(
    "Search bounded", why="There are too many ways round the closed lanes to try them all; a better may exist."
)


def score_by(goal: Goal, journey: Itinerary) -> tuple[float, ...]:
    """Lower is better. A route that is refused, or that leaves a ship behind, is worse than any other."""
    if goal == "safety":
        return ranking(journey.prospect)
    figure = {"time": journey.hours, "fuel": journey.fuel, "jumps": len(journey.hops)}[goal]
    return bool(journey.refusal), journey.leaves_a_ship, float(f"{figure:.9g}"), float(f"{journey.hours:.9g}")


def timed(departure: Departure, course: Course, query: Query, progress: Progress) -> Itinerary:
    """What one search finds, with the waits that suit its goal."""
    return _with_its_waits(searched(departure, course, query, progress), query, progress)


def best_of_the_dates(
    departure: Departure, course: Course, goal: Goal, progress: Progress, finder: Finder = find_route
) -> Itinerary:
    """The best route for the goal that keeps off each lane while it is shut. With no way round, it is refused."""
    first = searched(departure, course, Query(goal), progress, finder)
    if not dated(departure.campaign):
        return first
    found = [_round_closures(first, Query(goal), progress)]
    # The map is also searched with every area that is there at some time on the way, and with only those that last.
    now = departure.now
    end = now + max(first.hours, found[0].hours)
    areas = [(area.id, area.dates) for area in dated_areas(departure.campaign) if area.dates]
    gone_now = frozenset(id for id, dates in areas if not dates.cover(now))
    never = frozenset(id for id, dates in areas if id in gone_now and not now < (dates.start or 0) <= end)
    not_always = frozenset(id for id, dates in areas if not dates.cover(now) or dates.end is not None)
    for absent in dict.fromkeys([never, not_always]).keys() - {gone_now}:
        with suppress(NavigatorError):
            query = Query(goal, absent=absent)
            found.append(_round_closures(searched(departure, course, query, progress), query, progress))
    return min(found, key=partial(score_by, goal))


def _with_its_waits(found: Itinerary, query: Query, progress: Progress) -> Itinerary:
    assert found.departure
    score = partial(score_by, query.goal)
    ways = [with_waits(found, score)]
    lanes = {thing.id for thing in dated(found.departure.campaign)}
    if any(hop.lane in lanes for step in found.steps for hop in step.hops[1:]):
        with suppress(NavigatorError):
            broken = searched(found.departure, found.course, query._replace(broken=True), progress)
            ways.append(with_waits(broken, score))
    return min(ways, key=score) if ways[1:] else ways[0]


def _round_closures(first: Itinerary, query: Query, progress: Progress) -> Itinerary:
    """Search knows nothing of closures, so no route that keeps off more lanes can beat what it finds before waiting.

    Each route that had to wait, or is refused, is searched for again without each of its dated lanes in turn.
    """
    departure = first.departure
    assert departure
    score = partial(score_by, query.goal)
    best = _with_its_waits(first, query, progress)
    if not (shut := [one for stage in first.stages for one in shut_in(stage)]):
        return best
    lanes = {thing.id: thing for thing in dated(departure.campaign) if isinstance(thing, Lane)}
    order = count()
    tried = {frozenset[str]()}

    def useless() -> frozenset[str]:
        """The lanes that stay shut for so long that no better route can take them."""
        by = departure.now + best.hours if query.goal == "time" and not best.refusal else math.inf
        return frozenset(id for id, lane in lanes.items() if first_open(lane, departure.now) >= by)

    shut_now = frozenset(id for id, lane in lanes.items() if not is_open(lane, departure.now))
    seeds = shut_now, frozenset[str](), frozenset(lanes), *_one_more(first, frozenset(), lanes)
    waiting = [(_hope(first, query.goal), next(order), avoid) for avoid in seeds]
    while waiting and waiting[0][0] < _reckoning(best, query.goal) and len(tried) <= _MOST_SEARCHES:
        if (avoid := heappop(waiting)[2] | useless()) in tried:
            continue
        tried.add(avoid)
        with suppress(NavigatorError):
            other = query._replace(detour=Detour(avoid))
            found = searched(departure, first.course, other, progress)
            best = min(best, _with_its_waits(found, other, progress), key=score)
            if avoid <= useless():
                waiting.clear()  # every route that could be better is among those that this search chose from
            if any(map(shut_in, found.stages)):
                for more in _one_more(found, avoid, lanes):
                    heappush(waiting, (_hope(found, query.goal), next(order), more))
    unsure = bool(waiting) and waiting[0][0][:3] < _reckoning(best, query.goal)[:3]
    taken = {hop.lane for hop in best.hops}
    notes = [*_going_round([one for one in shut if one.lane not in taken]), *([_CUT_SHORT] if unsure else [])]
    return dataclasses.replace(best, notes=tuple(dict.fromkeys([*best.notes, *notes])))


def _one_more(journey: Itinerary, avoid: frozenset[str], dated_lanes: Container[str]) -> list[frozenset[str]]:
    """Those that it finds shut come first."""
    shut = [one.lane for stage in journey.stages for one in shut_in(stage)]
    return [avoid | {id} for id in dict.fromkeys([*shut, *(hop.lane for hop in journey.hops)]) if id in dated_lanes]


def _hope(journey: Itinerary, goal: Goal) -> tuple[float, ...]:
    """What a route would score if no lane were ever shut."""
    if goal == "safety":
        return False, False, -round(journey.success, 9), round(journey.hours, 6)
    return False, *score_by(goal, journey)[1:]


def _reckoning(journey: Itinerary, goal: Goal) -> tuple[float, ...]:
    return bool(journey.refusal), *_hope(journey, goal)[1:]


def _going_round(shut: Sequence[Shut]) -> list[Line]:
    if not shut:
        return []
    text = "Goes round a closed lane" if len(shut) == 1 else f"Goes round {len(shut)} closed lanes"
    return [Line(text, why=" ".join(one.why for one in shut[:_MOST_NAMED]), sources=tuple(one.lane for one in shut))]
