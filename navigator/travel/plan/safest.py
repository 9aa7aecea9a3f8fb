"""Finding the safest route, as judged by its real endings.

A ruleset's search knows each leg's own risk, but nothing of dates or of damage that adds up, and perhaps nothing of the
GM's hazards. So what it finds is only the best that could be hoped for. While that hope is above the real odds of the
best route so far, the routes are parted by the leg at which they first leave the last one found, and each is searched.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.time.dated import dated, whole
from navigator.campaign.trips import Line
from navigator.errors import NavigatorError
from navigator.progress import Progress
from navigator.travel.plan.dated_routes import timed
from navigator.travel.plan.departure import Planning
from navigator.travel.plan.endings.ways import ways_of
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.routes.crossings import risk
from navigator.travel.plan.routes.detours import Detour, name_of_leg
from navigator.travel.plan.safety import AS_GOOD, Prospect, safest_of
from navigator.travel.plan.search import Query
from navigator.travel.ruleset import Local, Stage
from navigator.travel.stages.dated import DatedStage, shut_in
from navigator.travel.stages.formation import in_formation
from navigator.travel.stages.own_hazards import menace, regions_met, stage_of
from navigator.travel.stages.staging import Company
from navigator.travel.world import dated_areas, world_at

_SEARCHES_BY_SIZE = 1_600  # this divided by the size of the map is how many searches there may be
_FEWEST_SEARCHES = 6
_MOST_SEARCHES = 300
_FOR_TIES = 0.01  # the most that a ruleset may add to a route's risk to tell equals apart
_SLIGHT = 0.0005  # a chance of losing the ship, or its fuel, that is not worth a wary search


class _Part(NamedTuple):
    """The routes that a detour leaves open. The most hopeful part is searched first."""

    doubt: float  # 1 less the best chance of arriving that any of them can have
    order: int
    detour: Detour


def safest(found: Itinerary, rivals: Callable[[], Sequence[Itinerary]], progress: Progress) -> Itinerary:
    """`found` is what the search for safety found, and `rivals` gives the best routes for the other goals."""
    return _Safest(found, progress).best(rivals)


class _Safest:
    def __init__(self, found: Itinerary, progress: Progress) -> None:
        assert found.departure
        self._found = found
        self._departure = found.departure
        self._campaign = found.departure.campaign
        self._progress = progress
        between = found.departure.rulebook.interstellar(self._campaign)
        self._jump_points = between.jump_points
        self._weighs_hazards = between.weighs_hazards
        self._passing = frozenset(area.id for area in dated_areas(self._campaign))
        # A search by jump points also prices the crossings between the places of each system that it comes to.
        size = len(self._campaign.systems) + len(self._campaign.places) * self._jump_points // 2
        self._searches = min(max(_SEARCHES_BY_SIZE // max(size, 1), _FEWEST_SEARCHES), _MOST_SEARCHES)
        self._routes: dict[bytes, Itinerary] = {}
        self._asked: dict[Query, Itinerary | None] = {}
        self._order = count()

    def best(self, rivals: Callable[[], Sequence[Itinerary]]) -> Itinerary:
        found = self._found
        endings = found.price(self._progress)
        if self._is_surely_safest(found):
            return found
        for route in (*rivals(), found):
            self._add(route)
        # A search that weighs the hazards and still ran out of steps would do so again with each of them left out.
        is_spent = self._weighs_hazards and found.notes and endings.destroyed < _SLIGHT and not dated(self._campaign)
        if not found.hops or is_spent:
            return self._best()
        self._round_own_hazards()
        # A wary search helps only with a loss that the first search did not foresee.
        at_risk = self._jump_points and endings.destroyed + endings.stranded > _SLIGHT
        if at_risk and self._hope(found)[-1] - endings.arrives > _SLIGHT:
            self._search(Query("safety", wary=True))
        if self._explored():
            return self._best()
        why = "There are too many routes to try them all, so a safer one may exist. These odds are this route's own."
        best = self._best()
        return best.noting(Line("Search bounded", why=why))

    def _is_surely_safest(self, found: Itinerary) -> bool:
        """Whether an unbounded search has already ranked routes as their endings would."""
        endings = found.endings
        if found.notes or found.refusal or endings.damage or regions_met(self._campaign, found.stages):
            return False
        if self._jump_points or dated(self._campaign):
            return endings.arrives == found.success == 1
        return endings.arrives == 1 or math.isclose(endings.arrives, found.success)

    def _best(self) -> Itinerary:
        return safest_of(self._routes.values(), lambda route: route.prospect)

    def _add(self, route: Itinerary) -> Itinerary:
        route = self._routes.setdefault(msgspec.msgpack.encode(route.steps), route)
        route.price(self._progress)
        return route

    def _search(self, query: Query) -> Itinerary | None:
        if query not in self._asked:
            self._searches -= 1
            self._asked[query] = None
            capped = query._replace(detour=query.detour._replace(ceiling=self._ceiling()))
            with suppress(NavigatorError):
                self._asked[query] = self._add(timed(self._departure, self._found.course, capped, self._progress))
        return self._asked[query]

    def _ceiling(self) -> float:
        """The most risk that a route can have and yet rival the best. With dates, search may overrate a risk."""
        best = self._best()
        if best.refusal or dated(self._campaign):
            return math.inf
        return risk(best.endings.arrives - AS_GOOD) + _FOR_TIES

    def _round_own_hazards(self) -> None:
        """Searches clear of them all at once, and failing that clear of one more each time, the worst first."""
        if not regions_met(self._campaign, self._found.stages):
            return
        regions = whole(self._campaign).regions.values()
        harmful = frozenset(region.id for region in regions if region.hazard and menace(region.hazard))
        clear = self._search(Query("safety", Detour(harmful), absent=frozenset()))
        if clear and not clear.refusal and clear.endings.arrives >= self._hope(self._found)[-1] - AS_GOOD:
            return
        route = self._found
        avoided = frozenset[str]()
        tried: set[str] = set()
        keep = self._searches // 2
        while self._searches > keep and (
            met := [id for id in regions_met(self._campaign, route.stages) if id not in tried]
        ):
            tried.add(met[0])
            other = self._search(Query("safety", Detour(avoided | {met[0]}), absent=frozenset()))
            if other and not other.refusal:
                route = other
                avoided |= {met[0]}

    def _explored(self) -> bool:
        """Searches the parts until none can hold a safer route. False if the searches ran out first."""
        parts = [_Part(0.0, next(self._order), Detour())]
        while parts and self._may_be_beaten(1 - parts[0].doubt):
            if self._searches <= 0:
                return False
            detour = heappop(parts).detour
            if detour == Detour() and not dated(self._campaign):
                route: Itinerary | None = self._found
            else:
                route = self._search(Query("safety", detour, absent=self._passing, steers_round_all=True))
            for part in self._parts(route, detour) if route else ():
                heappush(parts, part)
        return True

    def _may_be_beaten(self, hope: float) -> bool:
        best = self._best()
        return hope > (0 if best.refusal else best.endings.arrives + AS_GOOD)

    def _parts(self, route: Itinerary, detour: Detour) -> Iterator[_Part]:
        """For each leg, the routes that follow this one as far as that leg and then leave it."""
        if route.refusal and not any(map(shut_in, route.stages)) and detour != Detour():
            return  # search offers a refused route only where there is no other
        hope = self._hope(route)
        going = route.endings.going
        legs = [(index, name_of_leg(hop)) for index, step in enumerate(route.steps) for hop in step.hops]
        parts = []
        for number, (_, leg) in enumerate(legs):
            # The stages that every route of the part shares are those that end with the legs before this one.
            shared = min(legs[number - 1][0] + 1, legs[number][0]) if number else 0
            survived = going[shared] if shared < len(going) else 0.0
            best = hope[-1] * min(survived / hope[shared], 1.0) if hope[shared] else 0.0
            # A route may come back to a system, for a waypoint or for fuel, so it keeps all its own ways out.
            followed = {origin for _, (origin, _, _) in legs[:number]} - {leg[0]}
            exits = frozenset(own for _, own in legs if own[0] in followed)
            parts.append((round(1 - best, 6), Detour(detour.avoid, detour.barred | {leg}, detour.only_exits | exits)))
        # Of parts that are as hopeful, the one that turns off last is likeliest to miss just what went wrong.
        yield from (_Part(doubt, next(self._order), part) for doubt, part in reversed(parts))

    def _hope(self, route: Itinerary) -> list[float]:
        """The chance of still going, at the start and after each stage, by only the risks that search knows of."""
        departure = self._departure
        world = world_at(self._campaign, absent=self._passing)
        planning = Planning(departure, route.steps)
        chances = [1.0]
        for stage, company in zip(planning.stages, planning.companies, strict=True):
            try:
                chance = self._known_chance(world, company, stage)
            except NavigatorError:
                chance = 1.0
            chances.append(chances[-1] * chance)
        return chances

    def _known_chance(self, world: Campaign, company: Company, stage: Stage) -> float:
        step = stage.step
        ruleset = self._departure.rulebook[step.ruleset]
        company = tuple(replace(ship, location=step.start) for ship in company)
        if isinstance(ruleset, Local):
            if isinstance(stage, DatedStage):
                stage = in_formation(ruleset, world, company, step, lambda one: stage_of(ruleset, world, one, step))
            # Search does not weigh a last transit unless it goes by jump points.
            crossing = 1 - stage.odds.destroyed if self._jump_points else 1.0
            return crossing if step.kind == "transit" else Prospect.of(stage).arrives
        if (stage.ticks and not self._weighs_hazards) or isinstance(stage, DatedStage):
            build = partial(stage_of, ruleset) if self._weighs_hazards else ruleset.stage
            stage = in_formation(ruleset, world, company, step, lambda one: build(world, one, step))
        ways = ways_of(stage.passage).ways
        return sum(way.chance for way in ways if all(one.result.status == "ready" for one in way.branches))
