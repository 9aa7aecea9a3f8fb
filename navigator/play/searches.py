"""The work that the plotter hands to a worker. All of it reads an adviser's snapshot, and none of it the game."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from navigator.campaign.records import Ship
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.play.route_search import Found
from navigator.players.advice import Advice, Option, onward, priced
from navigator.players.questions import Adviser, distinct
from navigator.progress import Progress
from navigator.travel.plan.journeys import action_of
from navigator.travel.ruleset import Offer, Ruleset
from navigator.travel.stages.upkeep import action_stage


class DraftSearch:
    """The steps of one search for a draft, which may set out later."""

    def __init__(self, adviser: Adviser, course: Course, departs: float | None) -> None:
        self._now = adviser
        self._course = course
        self._departs = departs
        self._by_quarry: dict[str, Adviser] = {}
        self._begun: Advice | None = None

    def least(self, progress: Progress) -> float:
        hours = self._adviser(self._course, progress).least_hours(self._course, progress)
        return hours if hours < math.inf else 0.0

    def first(self, progress: Progress) -> list[Option]:
        return self._advice(progress).options(progress, every_goal=False)

    def whole(self, progress: Progress) -> Found:
        found = self._advice(progress).options(progress)
        return Found(distinct(priced(found, progress)))

    def side_by_side(self, compared: Sequence[Course], progress: Progress) -> Found:
        """Each destination is reached from the draft's start, by its waypoints and with its choices."""
        courses = [replace(self._course, end=one.end, quarry=one.quarry, goal="time") for one in compared]
        found = [self._adviser(course, progress).side_by_side([course], progress)[0] for course in courses]
        problem = " ".join(dict.fromkeys(one for one in found if isinstance(one, str)))
        if not (options := [one for one in found if isinstance(one, Option)]):
            raise NavigatorError(problem)
        return Found(options, problem)

    def _advice(self, progress: Progress) -> Advice:
        self._begun = self._begun or self._adviser(self._course, progress).advice(self._course)
        return self._begun

    def _adviser(self, course: Course, progress: Progress) -> Adviser:
        if course.quarry not in self._by_quarry:
            self._by_quarry[course.quarry] = self._now.leaving_at(self._departs, course.quarry, progress)
        return self._by_quarry[course.quarry]


def for_action(adviser: Adviser, course: Course, ruleset: Ruleset, offer: Offer, progress: Progress) -> Found:
    stage = action_stage(adviser.campaign, adviser.ship, ruleset, offer)
    return Found([Option("", action_of(adviser.rulebook, adviser.campaign, adviser.ship, course, stage))])


def for_the_rest(adviser: Adviser, ship: Ship, progress: Progress) -> Found:
    """What is left of the journey that the ship has begun."""
    return Found(onward(adviser.rulebook, adviser.campaign, adviser.players, ship))
