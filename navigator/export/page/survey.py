"""A ship's trips to every destination, planned together, and each the same as `navigator route` gives."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Place, Ship, System
from navigator.campaign.space.indexes import Galaxy, places_in
from navigator.campaign.space.whereabouts import galaxy_point, location_of
from navigator.campaign.trips import Goal
from navigator.errors import NavigatorError
from navigator.players.advice import Option, first_choice
from navigator.progress import Progress, unwatched
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.journeys import Planner, journeys_from
from navigator.travel.ruleset import Rulebook

ALL_UP_TO = 3_000  # destinations
COVERED = 300  # on a map with more
_NEAR_TO_ONE_IMPORTANT = 3
BUDGET = 60_000  # steps of the engine for a whole page: under half a minute on a slow machine
_MOST_FOR_ONE = 3_000  # of those, to look for one safer way
_A_JOURNEY = 12  # what one counts as, beyond the steps that it reports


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
        ends = destinations(self._campaign, ship)
        begun = self.steps
        limit = math.inf
        done = 0.0

        def step(*_: object) -> None:
            self.steps += 1
            if self.steps > limit:
                raise _Spent
            progress(max(done, min((self.steps - begun) / max(budget, 1), 1.0)), "Working out the trips")

        def best(planner: Planner, goal: Goal) -> Itinerary:
            self.steps += _A_JOURNEY
            step()
            journey = planner.best(goal)
            journey.price(step)
            return journey

        answers: dict[str, Answer] = {}
        doubtful: list[tuple[Answer, Planner]] = []
        planners = journeys_from(self._rulebook, self._campaign, ship, [location_of(end) for end in ends], step)
        for end, planner in zip(ends, planners, strict=True):
            if self.steps - begun > budget:
                break
            done = len(answers) / len(ends) / 2
            try:
                answers[end.id] = Answer([fastest := best(planner, "time")])
            except NavigatorError as error:
                answers[end.id] = Answer(problem=str(error))
            else:
                doubtful += [(answers[end.id], planner)] if _is_risky(fastest) else []

        for turn, (answer, planner) in enumerate(doubtful):
            done = (1 + turn / len(doubtful)) / 2
            limit = min(begun + budget, self.steps + _MOST_FOR_ONE)
            try:
                answer.ways = _in_order(answer.ways[0], best(planner, "safety"))
            except _Spent:
                answer.compared = False
            except NavigatorError:
                continue
        return answers


def _in_order(fastest: Itinerary, safest: Itinerary) -> list[Itinerary]:
    """As the window offers them."""
    if safest.steps == fastest.steps:
        return [fastest.best_for("time", "safety")]
    ways = [fastest, safest]
    return ways[::-1] if first_choice([Option("", way) for way in ways]) else ways


def _is_risky(journey: Itinerary) -> bool:
    """Whether it has a risk to show. A roll that can only make the ship late is not worth a second search."""
    return bool(journey.refusal or journey.endings.arrives < 1 or journey.endings.damage)
