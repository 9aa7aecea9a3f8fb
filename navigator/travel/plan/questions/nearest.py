"""The nearest of many places: nearest by the route there, and not as the crow flies."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.progress import Progress, unwatched
from navigator.travel.plan.questions.contest import Contest
from navigator.travel.plan.questions.floors import Floors
from navigator.travel.ruleset import Rulebook

MOST_PLANNED = 60


class Nearest(NamedTuple):
    end: Location
    exact: bool  # otherwise some that could not be ruled out were never planned


def nearest(
    rulebook: Rulebook,
    campaign: Campaign,
    ship: Ship,
    course: Course,
    places: Sequence[Location],
    progress: Progress = unwatched,
) -> Nearest:
    """The best end for the course among those places, by its goal. Raises `NavigatorError` if none can be reached."""
    from_start = replace(course, via=(), end=course.start or ship.location)
    floors = Floors(rulebook, campaign, ship, from_start, progress, everywhere=True)
    ranked = sorted(((floors.least([*course.via, end]), end) for end in places), key=lambda pair: pair[0])
    contest = Contest(rulebook, campaign, ship, course.goal, progress)
    exact = True
    for floor, end in ranked:
        if contest.rules_out(floor) or (floor == math.inf and contest.entered):
            break
        if contest.entered == MOST_PLANNED:
            exact = False
            break
        contest.enter(replace(course, end=end), contest.entered / min(len(ranked), MOST_PLANNED), "Finding the nearest")
    if not contest.best:
        raise NavigatorError(f"None of them can be reached. {contest.problem}".strip())
    return Nearest(contest.best.course.end, exact)
