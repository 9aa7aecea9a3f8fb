"""A ship's trips to every destination, each planned as `navigator route` plans it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Place, Ship, System
from navigator.campaign.space.indexes import Galaxy, places_in
from navigator.campaign.space.whereabouts import galaxy_point, location_of
from navigator.campaign.trips import Course, Goal
from navigator.errors import NavigatorError
from navigator.players.advice import WORTH_THE_TIME
from navigator.progress import Progress, unwatched
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.journeys import Shared, plan_journey
from navigator.travel.plan.routes.fan import Fan
from navigator.travel.ruleset import Rulebook

ALL_UP_TO = 3_000  # destinations
COVERED = 300  # on a map with more
_NEAR_TO_ONE_IMPORTANT = 3
BUDGET = 60_000  # steps of the engine for a whole page: under half a minute on a slow machine
_MOST_FOR_ONE = 3_000  # of those, to look for one safer way
_A_JOURNEY, _A_STAGE = 8, 4  # what these count as, beyond the steps that they report


@dataclass
class Answer:
    ways: list[Itinerary] = field(default_factory=list)  # the one to offer first is in front
    problem: str = ""  # why there is none
    compared: bool = True  # false if there was no time to look for a safer way


def destinations(campaign: Campaign, ship: Ship) -> list[System | Place]:
    """Those to cover, the most wanted first: the nearest, with an important system after every few."""
    galaxy = campaign.index(Galaxy)
    alive = np.flatnonzero(galaxy.alive)
    away = np.hypot(*(galaxy.xy[alive] - galaxy_point(campaign, ship.location)).T)
    nearest = alive[np.argsort(away, kind="stable")][:ALL_UP_TO].tolist()
    lanes = np.bincount(galaxy.ends[galaxy.lane_alive].ravel(), minlength=len(galaxy.ids))
    important = iter(alive[np.argsort(-lanes[alive], kind="stable")][:ALL_UP_TO].tolist())

    def wanted() -> Iterator[System | Place]:
        for count, slot in enumerate(nearest, 1):
            yield campaign.systems[galaxy.ids[slot]]
            yield from places_in(campaign, galaxy.ids[slot])
            if count % _NEAR_TO_ONE_IMPORTANT == 0:
                yield campaign.systems[galaxy.ids[next(important)]]

    ordered = list({record.id: record for record in wanted()}.values())
    return ordered if len(campaign.systems) + len(campaign.places) <= ALL_UP_TO else ordered[:COVERED]


class _Spent(Exception):
    """The work allowed has been done."""


class Survey:
    """Its work is counted in steps of the engine, never in seconds, so that a campaign always gives the same page."""

    def __init__(self, rulebook: Rulebook, campaign: Campaign) -> None:
        self._rulebook = rulebook
        self._campaign = campaign
        self.steps = 0

    def answers(self, ship: Ship, budget: float, progress: Progress = unwatched) -> dict[str, Answer]:
        """By the id of the system or place: the fastest ways first, and then the safest, while the budget lasts."""
        ends, begun = destinations(self._campaign, ship), self.steps
        shared = Shared(Fan([end.id for end in ends if isinstance(end, System)]).best_route)
        answers: dict[str, Answer] = {}
        fastest: dict[str, Itinerary] = {}

        def plan(end: System | Place, goal: Goal, done: float, most: float) -> Itinerary:
            limit = self.steps + most

            def step(fraction: float, doing: str) -> None:
                self.steps += 1
                if self.steps > limit:
                    raise _Spent
                progress(max(done, min((self.steps - begun) / max(budget, 1), 1.0)), "Working out the trips")

            step(0, "")
            course = Course(end=location_of(end), goal=goal)
            known = fastest.get(end.id)
            before = len(shared.stages) + len(shared.beginnings)
            try:
                journey = plan_journey(self._rulebook, self._campaign, ship, course, step, fastest=known, shared=shared)
            finally:
                self.steps += _A_JOURNEY + _A_STAGE * (len(shared.stages) + len(shared.beginnings) - before)
            return journey

        for done, end in enumerate(ends):
            if self.steps - begun > budget:
                break
            try:
                journey = fastest[end.id] = plan(end, "time", done / len(ends) / 2, math.inf)
            except NavigatorError as error:
                answers[end.id] = Answer(problem=str(error))
            else:
                answers[end.id] = Answer([journey])

        doubtful = [end for end in ends if end.id in fastest and not _is_sure(fastest[end.id])]
        for done, end in enumerate(doubtful):
            answer, left = answers[end.id], budget - (self.steps - begun)
            try:
                journey = plan(end, "safety", (1 + done / len(doubtful)) / 2, min(left, _MOST_FOR_ONE))
            except _Spent:
                answer.compared = False
            except NavigatorError:
                continue
            else:
                if not journey.refusal and journey.steps != fastest[end.id].steps:
                    answers[end.id] = Answer(_in_order(answer.ways, journey))
        return answers


def _in_order(fastest: list[Itinerary], safest: Itinerary) -> list[Itinerary]:
    """As the window offers them."""
    fastest = [one for one in fastest if not one.refusal]
    safer = fastest and round(safest.endings.arrives - fastest[0].endings.arrives, 9) >= WORTH_THE_TIME
    return [safest, *fastest] if safer else [*fastest, safest]


def _is_sure(journey: Itinerary) -> bool:
    """Whether no other way could be safer."""
    return not journey.refusal and journey.success == journey.endings.arrives == 1 and not journey.endings.damage
