"""From a course to an itinerary: launch, transits, jumps and landing as one plan."""

import dataclasses
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial, reduce
from itertools import groupby
from typing import get_args

import msgspec
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import in_orbit, is_placed
from navigator.campaign.trips import Course, Goal, Hop, Line, Step
from navigator.errors import NavigatorError
from navigator.progress import Progress, unwatched
from navigator.travel.fly.fleet.formation import at_wings_pace
from navigator.travel.fly.flights import still_to_go
from navigator.travel.plan.dated_routes import heeding
from navigator.travel.plan.endings.forecast import Beginnings, Departure
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.routes.crossings import Crossings
from navigator.travel.plan.routes.finder import FoundRoute, best_by_jump_points, best_route
from navigator.travel.plan.routes.network import Network
from navigator.travel.plan.safety import safest_of
from navigator.travel.ruleset import Rulebook, Stage
from navigator.travel.stages.own_hazards import regions_met
from navigator.travel.stages.staging import stage_at

Finder = Callable[[Network], FoundRoute]
Flown = dict[bytes, tuple[Stage, Ship]]
GOALS: tuple[Goal, ...] = get_args(Goal)
MOST_WAYPOINTS = 100
_MOST_DETOURS = 6  # searches for a way round the GM's own hazards
_SLIGHT = 0.0005  # a chance of losing the ship, or its fuel, that is not worth a second search


@dataclass
class Shared:
    """The work that one ship's journeys to many destinations have in common, on one unchanging map."""

    finder: Finder
    stages: Flown = field(default_factory=dict)
    beginnings: Beginnings = field(default_factory=dict)


def plan_journey(
    rulebook: Rulebook,
    campaign: Campaign,
    ship: Ship,
    course: Course,
    progress: Progress = unwatched,
    *,
    fastest: Itinerary | None = None,
    shared: Shared | None = None,
) -> Itinerary:
    """The best journey for the course's goal. Raises `NavigatorError`, saying why, if there is none.

    The `fastest` journey, if it is known, and what is `shared` with others save work and change nothing.
    """
    found = _searched(rulebook, campaign, ship, course, progress, shared=shared)
    if fastest and (fastest.steps, fastest.notes) == (found.steps, found.notes):
        found = fastest.best_for(course.goal, course=course)
    if shared:
        found.price(progress, shared.beginnings)
    if course.goal != "safety" or _is_surely_safest(rulebook, campaign, found, progress):
        return found
    others = (replace(course, goal=goal) for goal in (("time",) if not found.hops else GOALS) if goal != "safety")
    rivals = [
        fastest
        if fastest and other.goal == "time"
        else _searched(rulebook, campaign, ship, other, progress, shared=shared)
        for other in others
    ]
    if shared:
        for rival in rivals:
            rival.price(progress, shared.beginnings)
    safest = _safest(rulebook, campaign, ship, found, rivals, progress)
    return safest.best_for("safety", course=course)


def alternatives(
    rulebook: Rulebook, campaign: Campaign, ship: Ship, course: Course, progress: Progress = unwatched
) -> list[Itinerary]:
    """The best journey for each goal, fastest first. One that is best for several is listed once."""
    found: dict[Goal, Itinerary] = {}
    for done, goal in enumerate(GOALS):

        def part(fraction: float, doing: str, done: int = done) -> None:
            progress((done + fraction) / len(GOALS), doing)

        journey = _searched(rulebook, campaign, ship, replace(course, goal=goal), part)
        found[goal] = next((same for same in found.values() if same.steps == journey.steps), journey)
    # A goal goes to the first journey that is as good by it, which also mends what a bounded search missed.
    best: dict[Goal, Itinerary] = {
        goal: min(found.values(), key=partial(_score, goal=goal)) for goal in GOALS if goal != "safety"
    }
    best["safety"] = _safest(rulebook, campaign, ship, found["safety"], list(best.values()), progress)
    winners = {id(best[goal]): best[goal] for goal in GOALS}
    return [journey.best_for(*(goal for goal in GOALS if best[goal] is journey)) for journey in winners.values()]


def _searched(
    rulebook: Rulebook,
    campaign: Campaign,
    ship: Ship,
    course: Course,
    progress: Progress,
    *,
    wary: bool = False,
    shared: Shared | None = None,
) -> Itinerary:
    """What one search finds. It knows each stage's odds only for the ship as it sets out."""

    def plan(present: Campaign, wanted: Course) -> Itinerary:
        there, asked = setting_out(present, ship, wanted)
        paced = reduce(lambda one, ruleset: at_wings_pace(ruleset, present, one), rulebook.in_use(present), there)
        known = shared.stages if shared and present is campaign else None
        planner = _Planner(rulebook, present, paced, asked, progress, wary, known)
        if _is_local(there, asked) or not rulebook.interstellar(present).jump_points:
            for section in _sections(asked):
                planner.fly(section, shared.finder if shared else best_route)
        else:
            planner.jump()
        notes, departure = tuple(dict.fromkeys(planner.notes)), _departure(rulebook, campaign, there, course)
        return Itinerary(wanted, tuple(planner.stages), (course.goal,), notes, departure)

    return heeding(campaign, course, plan, partial(_score, goal=course.goal))


def _is_surely_safest(rulebook: Rulebook, campaign: Campaign, found: Itinerary, progress: Progress) -> bool:
    """Whether an unbounded search has already ranked routes as their endings would, so that no rival need be found."""
    endings = found.price(progress)
    if found.notes or found.refusal or endings.damage or regions_met(campaign, found.stages):
        return False
    if rulebook.interstellar(campaign).jump_points:
        return endings.arrives == found.success == 1
    return endings.arrives == 1 or math.isclose(endings.arrives, found.success)


def _safest(
    rulebook: Rulebook, campaign: Campaign, ship: Ship, found: Itinerary, rivals: list[Itinerary], progress: Progress
) -> Itinerary:
    """By their whole-journey odds: what the search for safety found, the best for the other goals, and wary routes."""
    candidates = [*rivals, found, *_round_own_hazards(rulebook, campaign, ship, found, progress)]
    endings = found.price(progress)
    if found.hops and rulebook.interstellar(campaign).jump_points and endings.destroyed + endings.stranded > _SLIGHT:
        with suppress(NavigatorError):
            candidates.append(
                _searched(rulebook, campaign, ship, replace(found.course, goal="safety"), progress, wary=True)
            )
    candidates = [one for at, one in enumerate(candidates) if all(one.steps != same.steps for same in candidates[:at])]
    for candidate in candidates:
        candidate.price(progress)
    return safest_of(candidates, lambda journey: journey.prospect)


def _round_own_hazards(
    rulebook: Rulebook, campaign: Campaign, ship: Ship, found: Itinerary, progress: Progress
) -> Iterator[Itinerary]:
    """No ruleset's search knows of them, so it is run again avoiding one more each time."""
    journey, course = found, replace(found.course, goal="safety")
    tried = set(course.avoid)
    for _ in range(_MOST_DETOURS):
        if not (worst := next((id for id in regions_met(campaign, journey.stages) if id not in tried), None)):
            return
        tried.add(worst)
        with suppress(NavigatorError):
            journey = _searched(rulebook, campaign, ship, replace(course, avoid=(*course.avoid, worst)), progress)
            course = journey.course
            yield dataclasses.replace(journey, course=found.course)


def itinerary_of(
    rulebook: Rulebook, campaign: Campaign, ship: Ship, course: Course, steps: Iterable[Step]
) -> Itinerary:
    """A journey whose steps are already chosen."""
    stages = stages_for(rulebook, campaign, ship, steps)
    ship = replace(ship, location=stages[0].step.start) if stages else ship
    return Itinerary(course, stages, departure=_departure(rulebook, campaign, ship, course))


def stages_for(rulebook: Rulebook, campaign: Campaign, ship: Ship, steps: Iterable[Step]) -> tuple[Stage, ...]:
    """Each step worked out for the ship as the earlier ones leave it."""
    return tuple(stage for stage, _ in _flown(rulebook, campaign, ship, steps))


def setting_out(campaign: Campaign, ship: Ship, course: Course) -> tuple[Ship, Course]:
    """The ship at the course's start, and the course with a start only if it is a what-if."""
    if len(course.via) > MOST_WAYPOINTS:
        raise NavigatorError(f"A course has at most {MOST_WAYPOINTS} waypoints.")
    start = course.start or ship.location
    for what, locations in (("start", [start]), ("waypoint", course.via), ("destination", [course.end])):
        if not all(_on_map(campaign, location) for location in locations):
            raise NavigatorError(f"The course's {what} is not on the map.")
    return replace(ship, location=start), replace(course, start=None if start == ship.location else start)


def _departure(rulebook: Rulebook, campaign: Campaign, ship: Ship, course: Course) -> Departure:
    def replan(present: Campaign, moved: Ship, ahead: Sequence[Step]) -> Sequence[Step]:
        return _searched(rulebook, present, moved, still_to_go(course, moved.location, ahead), unwatched).steps

    return Departure(rulebook, campaign, ship, replan)


class _Planner:
    """Adds stages one after another, and keeps the ship as they leave it."""

    def __init__(
        self,
        rulebook: Rulebook,
        campaign: Campaign,
        ship: Ship,
        course: Course,
        progress: Progress,
        wary: bool,
        known: Flown | None,
    ) -> None:
        self._rulebook, self._campaign, self._course, self._progress = rulebook, campaign, course, progress
        self._crossings = Crossings(rulebook.local(campaign), campaign, ship, course, wary=wary)
        self._ship, self._hours, self._known = ship, 0.0, known
        self.stages: list[Stage] = []
        self.notes: list[Line] = []

    def fly(self, section: Course, finder: Finder) -> None:
        """Inside one system, or in one run between the stars."""
        if _is_local(self._ship, section):
            self._cross(section.end, section.via)
            return
        self._cross(in_orbit(self._ship.location))
        ruleset = self._rulebook.interstellar(self._campaign)
        route = finder(Network(ruleset, self._campaign, self._ship, section, progress=self._progress))
        self.notes += route.notes
        # Waypoints inside the last system come first, so the run is bound for the first of them.
        inside = _last_waypoints(section)
        bound_for = (*inside, section.end)[0]
        steps = ruleset.steps(self._campaign, self._ship, section, self._ship.location, bound_for, route.hops)
        self._cross(steps[0].start)
        self._add(steps)
        self._cross(section.end, inside[1:] if inside[:1] == (self._ship.location,) else inside)

    def jump(self) -> None:
        """By jump points. Jumps with nothing to do between them are one run."""
        ruleset, course = self._rulebook.interstellar(self._campaign), self._course
        if any(not location.system for location in course.via):
            raise NavigatorError("No route: a waypoint is in deep space, which no lane meets. Use a system.")
        network = Network(ruleset, self._campaign, self._ship, course, progress=self._progress)
        route = best_by_jump_points(network, self._crossings)
        self.notes += route.notes
        self._add(route.inside[0])
        run: list[Hop] = []
        for done, (hop, after) in enumerate(zip(route.hops, route.inside[1:], strict=True), 1):
            run.append(hop)
            if after or done == len(route.hops):
                self._add(
                    [*ruleset.steps(self._campaign, self._ship, course, self._ship.location, course.end, run), *after]
                )
                run = []

    def _cross(self, end: Location, via: Sequence[Location] = ()) -> None:
        if end.system:
            self._add(self._crossings.steps(self._ship.location, via, end))

    def _add(self, steps: Iterable[Step]) -> None:
        for stage, ship in _flown(self._rulebook, self._campaign, self._ship, steps, self._hours, self._known):
            self.stages.append(stage)
            self._hours += stage.plan.hours
            self._ship = ship
            if len(self.stages) % 50 == 0:
                self._progress(0.95, "Working out the stages")


def _flown(
    rulebook: Rulebook,
    campaign: Campaign,
    ship: Ship,
    steps: Iterable[Step],
    hours_ahead: float = 0.0,
    known: Flown | None = None,
) -> Iterator[tuple[Stage, Ship]]:
    for step in steps:
        ruleset = rulebook[step.ruleset]
        ship = replace(ship, location=step.start)
        key = b"" if known is None else msgspec.msgpack.encode((ship, step, hours_ahead))
        if known and key in known:
            stage, ship = known[key]
        else:
            stage = stage_at(ruleset, campaign, ship, step, hours_ahead)
            ship = replace(ruleset.leaves(campaign, ship, stage), location=stage.step.end, status="ready")
            if known is not None:
                known[key] = stage, ship
        hours_ahead += stage.plan.hours
        yield stage, ship


def _is_local(ship: Ship, course: Course) -> bool:
    start = ship.location
    return all(stop.system == start.system if start.system else stop == start for stop in (*course.via, course.end))


def _sections(course: Course) -> Iterator[Course]:
    """A run passes through waypoints that are systems, but must stop for those inside one or in deep space."""
    visits = [list(visit) for _, visit in groupby([*course.via, course.end], lambda stop: stop.system or stop)]
    passed: list[Location] = []
    for visit in visits[:-1]:
        if stops := [in_orbit(stop) for stop in visit if is_placed(stop) or not stop.system]:
            yield replace(course, via=(*passed, *stops[:-1]), end=stops[-1])
            course, passed = replace(course, start=course.start and stops[-1]), []
        else:
            passed += visit
    yield replace(course, via=(*passed, *visits[-1][:-1]))


def _last_waypoints(course: Course) -> tuple[Location, ...]:
    """Those inside the end's system, passed on the way in."""
    inside: list[Location] = []
    for stop in reversed(course.via):
        if stop.system != course.end.system:
            break
        inside += [in_orbit(stop)] if is_placed(stop) else []
    return tuple(reversed(inside))


def _on_map(campaign: Campaign, location: Location) -> bool:
    if not location.system:
        return location.point is not None
    places = (campaign.places.get(id) for id in (location.place, location.around) if id)
    return location.system in campaign.systems and all(place and place.system == location.system for place in places)


def _score(journey: Itinerary, goal: Goal) -> tuple[float, ...]:
    """Lower is better."""
    if goal == "safety":
        figure = -journey.success
    else:
        figure = {"time": journey.hours, "fuel": journey.fuel, "jumps": len(journey.hops)}[goal]
    return bool(journey.refusal), float(f"{figure:.9g}"), float(f"{journey.hours:.9g}")
