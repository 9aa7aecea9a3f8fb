"""A ship's trips to every destination, planned together, and each the same as `navigator route` gives."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Place, Ship, System
from navigator.campaign.space.indexes import Galaxy, places_in
from navigator.campaign.space.whereabouts import galaxy_point, location_of
from navigator.campaign.trips import Goal
from navigator.errors import NavigatorError
from navigator.export.page.legs import is_small, places_that_matter
from navigator.players.advice import Option, first_choice
from navigator.progress import Progress, unwatched
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.journeys import Planner, journeys_from
from navigator.travel.ruleset import Rulebook
from navigator.travel.stages.upkeep import waits_until

MOST_SYSTEMS = 3_000  # a map with more gets only the `COVERED` nearest and most important
COVERED = 300
_NEAR_TO_ONE_IMPORTANT = 3
# Work is counted in steps of the engine, each about a millisecond's worth.
BUDGET = 30_000  # for the fastest way to each system
EXTRAS = 2_500  # for a safer way where there is a risk, and then for places in other systems
_CHARGED = 1.5  # to the extras, for each step that the fastest ways took, so that slow rules get few of them
_MOST_FOR_ONE = 1_000  # to look for one safer way
_A_JOURNEY = 12  # what one counts as, beyond the steps that it reports
_A_DETOUR = 80  # and one that met a closed lane, which takes several searches


@dataclass
class Answer:
    ways: list[Itinerary] = field(default_factory=list)  # the one to offer first is in front
    problem: str = ""  # why there is none
    compared: bool = True  # false if there was no time to look for a safer way


def destinations(campaign: Campaign, ship: Ship) -> list[System | Place]:
    """The places in the ship's system and those that matter; then the nearest systems, and a few important ones."""
    galaxy = campaign.index(Galaxy)
    alive = np.flatnonzero(galaxy.alive)
    away = np.hypot(*(galaxy.xy[alive] - galaxy_point(campaign, ship.location)).T)
    nearest = alive[np.argsort(away, kind="stable")][:MOST_SYSTEMS].tolist()
    lanes = np.bincount(galaxy.ends[galaxy.lane_alive].ravel(), minlength=len(galaxy.ids))
    important = iter(alive[np.argsort(-lanes[alive], kind="stable")][:MOST_SYSTEMS].tolist())
    slots: list[int] = []
    for count, slot in enumerate(nearest, 1):
        slots += [slot] if count % _NEAR_TO_ONE_IMPORTANT else [slot, next(important)]
    systems = [campaign.systems[galaxy.ids[slot]] for slot in dict.fromkeys(slots)]
    ordered = [
        *places_in(campaign, ship.location.system),
        *(() if is_small(campaign) else places_that_matter(campaign, ship)),
        *systems[: None if len(alive) <= MOST_SYSTEMS else COVERED],
    ]
    return list({end.id: end for end in ordered}.values())


class _Spent(Exception):
    """The work allowed has been done."""


class Survey:
    """Its work is counted in steps of the engine, never in seconds, so that a campaign always gives the same page."""

    def __init__(self, rulebook: Rulebook, campaign: Campaign, ship: Ship, progress: Progress = unwatched) -> None:
        self._campaign = campaign
        self._progress = progress
        self._first = destinations(campaign, ship)
        first = {end.id for end in self._first}
        systems = (end for end in self._first if isinstance(end, System) and end.id != ship.location.system)
        self._later = [place for system in systems for place in places_in(campaign, system.id) if place.id not in first]
        ends = [location_of(end) for end in (*self._first, *self._later)]
        self._planners = journeys_from(rulebook, campaign, ship, ends, self._step)
        self._steps = 0
        self._limit = math.inf
        self._done = 0.0

    def answers(self, budget: float, extras: float) -> dict[str, Answer]:
        """By the id of each system or place that there was time for."""
        answers: dict[str, Answer] = {}
        risky = self._fastest(self._first, answers, budget)
        if len(answers) < len(self._first):
            return answers
        # Half of what is left goes on safer ways to systems, so that some is left for the places in them.
        spare = max(extras - self._steps * _CHARGED, 0)
        end = self._steps + spare
        self._safest(risky, end - spare / 2 if self._later else end)
        self._safest(self._fastest(self._later, answers, end), end)
        return answers

    def _fastest(
        self, ends: Sequence[System | Place], answers: dict[str, Answer], limit: float
    ) -> list[tuple[Answer, Planner]]:
        """Returns those that have a risk, which are not yet compared with a safer way."""
        risky = []
        self._limit = math.inf
        for end in ends:
            if self._steps > limit:
                break
            self._done = len(answers) / (len(self._first) + len(self._later))
            planner = next(self._planners)
            try:
                fastest = self._best(planner, "time")
            except NavigatorError as error:
                answers[end.id] = Answer(problem=str(error))
                continue
            answers[end.id] = Answer([fastest], compared=not _is_risky(fastest))
            risky += [(answers[end.id], planner)] if _is_risky(fastest) else []
        return risky

    def _safest(self, risky: list[tuple[Answer, Planner]], limit: float) -> None:
        for answer, planner in risky:
            self._limit = min(limit, self._steps + _MOST_FOR_ONE)
            try:
                answer.ways = _in_order(answer.ways[0], self._best(planner, "safety"))
            except _Spent:
                continue
            except NavigatorError:
                pass
            answer.compared = True

    def _best(self, planner: Planner, goal: Goal) -> Itinerary:
        self._step()
        self._steps += _A_JOURNEY
        journey = planner.best(goal)
        if journey.notes or any(waits_until(step) is not None for step in journey.steps):
            self._steps += _A_DETOUR
        journey.price(self._step)
        return journey

    def _step(self, *_: object) -> None:
        if self._steps >= self._limit:
            raise _Spent
        self._steps += 1
        self._progress(self._done, "Working out the trips")


def _in_order(fastest: Itinerary, safest: Itinerary) -> list[Itinerary]:
    """As the window offers them."""
    if safest.steps == fastest.steps:
        return [fastest.best_for("time", "safety")]
    ways = [fastest, safest]
    return ways[::-1] if first_choice([Option("", way) for way in ways]) else ways


def _is_risky(journey: Itinerary) -> bool:
    """Whether it has a risk to show. A roll that can only make the ship late is not worth a second search."""
    return bool(journey.refusal or journey.endings.arrives < 1 or journey.endings.damage)
