"""Routes that keep off the lanes that would be shut when the ship came to them."""

import dataclasses
from collections.abc import Callable

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Lane
from navigator.campaign.time.dated import as_of, dated, without
from navigator.campaign.trips import Course, Line
from navigator.errors import NavigatorError
from navigator.travel.plan.dated import DatedStage, overlap_of
from navigator.travel.plan.itinerary import Itinerary

_MOST_SEARCHES = 12  # for one route; after them, every lane that is ever shut is left out


def heeding(
    campaign: Campaign,
    course: Course,
    plan: Callable[[Campaign, Course], Itinerary],
    score: Callable[[Itinerary], tuple[float, ...]],
) -> Itinerary:
    """The journey that `plan` finds, kept off lanes that would be shut. It must work out its stages by `stage_at`.

    Search sees one state of the map. So where areas come or go on the way, it also runs with all of them there, and
    with only those that last; the journey of the lowest `score` wins.
    """
    if not (things := dated(campaign)):
        return plan(campaign, course)
    now = campaign.settings.clock
    first = _round_closures(as_of(campaign), course, plan)
    areas = [(thing.id, thing.dates) for thing in things if not isinstance(thing, Lane) and thing.dates]
    end = now + first.hours
    never = frozenset(id for id, dates in areas if not overlap_of(dates, now, end))
    not_always = frozenset(id for id, dates in areas if not (dates.cover(now) and dates.cover(end)))
    tried = frozenset(id for id, dates in areas if not dates.cover(now))
    others = [_round_closures(without(campaign, one), course, plan) for one in (never, not_always) if one != tried]
    return min([first, *others], key=score)


def _round_closures(campaign: Campaign, course: Course, plan: Callable[[Campaign, Course], Itinerary]) -> Itinerary:
    """Searches again without each lane found shut. With no way round, the last journey stands, refused."""
    lanes = [thing.id for thing in dated(campaign) if isinstance(thing, Lane)]
    journey = plan(campaign, course)
    shut: dict[str, str] = {}
    for search in range(_MOST_SEARCHES):
        if not (found := {id: why for one in journey.stages if isinstance(one, DatedStage) for id, why in one.shut}):
            break
        avoid = (*shut, *found, *(lanes if search == _MOST_SEARCHES - 1 else ()))
        try:
            journey = plan(campaign, replace(course, avoid=(*course.avoid, *dict.fromkeys(avoid))))
        except NavigatorError:
            break
        shut |= found
    notes = (Line("Goes round a closed lane", why=why, sources=(id,)) for id, why in shut.items())
    return dataclasses.replace(journey, course=course, notes=(*journey.notes, *notes))
