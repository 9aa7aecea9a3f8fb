"""One search: from a course to its steps, which are a launch, transits, jumps and a landing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import in_orbit, is_placed
from navigator.campaign.time.dated import dated
from navigator.campaign.trips import Course, Goal, Hop, Line, Step
from navigator.errors import NavigatorError
from navigator.progress import Progress
from navigator.travel.plan.departure import Departure, Planning
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.memory import as_it_flies
from navigator.travel.plan.routes.crossings import Crossings
from navigator.travel.plan.routes.detours import Detour
from navigator.travel.plan.routes.finder import find_route
from navigator.travel.plan.routes.found import FoundRoute
from navigator.travel.plan.routes.network import Network
from navigator.travel.plan.stand_in import Thirst, stand_in, thirsts
from navigator.travel.stages.formation import left_behind
from navigator.travel.world import world_at

Finder = Callable[[Network, Crossings], FoundRoute]


class Query(NamedTuple):
    """How one search differs from the plain one for its goal."""

    goal: Goal
    detour: Detour = Detour()
    absent: frozenset[str] | None = None  # the dated areas that it takes to be gone; by default, those gone now
    wary: bool = False  # it dreads damage that adds up, and keeps fuel for the worst that the dice can ask
    broken: bool = False  # a run between the stars ends before each lane that has dates, so the ship can wait there
    steers_round_all: bool = False  # inside systems it keeps clear even of the dated hazards that it takes to be gone


def searched(
    departure: Departure, course: Course, query: Query, progress: Progress, finder: Finder = find_route
) -> Itinerary:
    """What one search finds. It knows each stage's odds only for the ships as they set out."""
    found = _Search(departure, course, query, progress, finder, None).itinerary()
    if not found.hops or not any(one.stranded for stage in found.stages for one in left_behind(stage)):
        return found
    # The leader's fuel will do, but another's will not. Only now is it known how thirsty each ship is on this way.
    for thirst in thirsts(departure, found.stages):
        with suppress(NavigatorError):
            fuelled = _Search(departure, course, query, progress, find_route, thirst).itinerary()
            if not (fuelled.refusal or fuelled.leaves_a_ship):
                return fuelled
    return found


def is_local(start: Location, course: Course) -> bool:
    return all(stop.system == start.system if start.system else stop == start for stop in (*course.via, course.end))


class _Search:
    def __init__(
        self,
        departure: Departure,
        course: Course,
        query: Query,
        progress: Progress,
        finder: Finder,
        thirst: Thirst | None,
    ) -> None:
        self._departure = departure
        self._asked = course
        self._course = replace(course, goal=query.goal, avoid=(*course.avoid, *sorted(query.detour.avoid)))
        self._query = query
        self._progress = progress
        self._finder = finder
        self._thirst = thirst
        self._world = world_at(departure.campaign, absent=query.absent)
        self._local, self._between = departure.rulebook.in_use(self._world)
        self._planning = Planning(departure)
        self._notes: list[Line] = []
        charted = world_at(departure.campaign, absent=frozenset()) if query.steers_round_all else self._world
        self._crossings = Crossings(
            self._local,
            self._world,
            self._ship,
            self._course,
            wary=query.wary,
            steer_by=charted,
            memory=departure.memory,
        )

    @property
    def _ship(self) -> Ship:
        return stand_in(self._departure.rulebook, self._world, self._planning.company, self._thirst)

    def itinerary(self) -> Itinerary:
        course = self._course
        if not course.start and (recovery := self._between.recovery(self._world, self._departure.ship)):
            self._add([recovery])
        if is_local(self._planning.location, course) or not self._between.jump_points:
            for section in _sections(course):
                self._fly(section)
        else:
            self._jump()
        notes = tuple(dict.fromkeys(self._notes))
        return Itinerary(self._asked, tuple(self._planning.stages), (course.goal,), notes, self._departure)

    def _route(self, course: Course) -> FoundRoute:
        query = self._query
        ship = self._ship
        network = Network(self._between, self._world, ship, course, progress=self._progress, detour=query.detour)
        return self._departure.memory.route(
            self._world,
            (course, as_it_flies(ship), query._replace(broken=False)),
            lambda: self._finder(network, self._crossings),
            reads_interiors=self._between.jump_points,
        )

    def _fly(self, section: Course) -> None:
        """Inside one system, or in one run between the stars."""
        if is_local(self._planning.location, section):
            self._cross(section.end, section.via)
            return
        self._cross(in_orbit(self._planning.location))
        route = self._route(section)
        self._notes += route.notes
        # Waypoints inside the last system come first, so the run is bound for the first of them.
        inside = _last_waypoints(section)
        runs = self._runs(route.hops) if self._query.broken else [route.hops]
        for run in runs:
            bound_for = (*inside, section.end)[0] if run is runs[-1] else Location(system=run[-1].target)
            steps = self._between.steps(self._world, self._ship, section, self._planning.location, bound_for, run)
            self._cross(steps[0].start)
            self._add(steps)
        self._cross(section.end, inside[1:] if inside[:1] == (self._planning.location,) else inside)

    def _jump(self) -> None:
        """By jump points. Jumps with nothing to do between them are one run."""
        course = self._course
        if any(not location.system for location in course.via):
            raise NavigatorError("No route: a waypoint is in deep space, which no lane meets. Use a system.")
        route = self._route(course)
        self._notes += route.notes
        self._add(route.inside[0])
        ship = self._ship
        hops: list[Hop] = []
        for done, (hop, after) in enumerate(zip(route.hops, route.inside[1:], strict=True), 1):
            hops.append(hop)
            if after or done == len(route.hops):
                for run in self._runs(hops):
                    self._add(self._between.steps(self._world, ship, course, self._planning.location, course.end, run))
                self._add(after)
                hops = []

    def _runs(self, hops: Sequence[Hop]) -> list[Sequence[Hop]]:
        """The hops, parted before each lane that has dates."""
        lanes = {thing.id for thing in dated(self._world)}
        cuts = [index for index, hop in enumerate(hops) if index and hop.origin and hop.lane in lanes] if lanes else []
        return [hops[first:last] for first, last in pairwise([0, *cuts, len(hops)])]

    def _cross(self, end: Location, via: Sequence[Location] = ()) -> None:
        if end.system:
            self._add(self._crossings.steps(self._planning.location, via, end))

    def _add(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self._planning.add(step)
            if len(self._planning.stages) % 50 == 0:
                self._progress(0.95, "Working out the stages")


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
