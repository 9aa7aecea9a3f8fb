"""One request as search sees it: its stops as nodes, the legs that it may use, and those that it avoids."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from itertools import groupby, pairwise, takewhile

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Bools, Floats, Ints, contains, touches
from navigator.campaign.records import Region, Ship
from navigator.campaign.space.indexes import LANE_KINDS, Galaxy
from navigator.campaign.space.whereabouts import galaxy_point
from navigator.campaign.trips import Course, Goal, Hop
from navigator.progress import Progress, unwatched
from navigator.travel.costs import Costs, Legs
from navigator.travel.plan.routes.detours import Detour
from navigator.travel.plan.routes.graph import Graph
from navigator.travel.plan.routes.landmarks import LARGE, Landmarks
from navigator.travel.plan.routes.legs import ALL_PAIRS, added_pairs, extended, map_legs, pairs_of
from navigator.travel.ruleset import Interstellar

WALLS_FROM = 2_000  # nodes; on smaller maps a search that fails is quick enough
_OUTSIDE = 1e-6  # what a parsec outside an avoided region counts for, beside one inside it


@dataclass(frozen=True, eq=False)
class Network:
    ruleset: Interstellar
    campaign: Campaign
    ship: Ship  # at the start
    course: Course  # only its two ends may be in deep space
    everywhere: bool = False  # the course's end does not matter
    progress: Progress = unwatched
    detour: Detour = field(default_factory=Detour)

    @cached_property
    def galaxy(self) -> Galaxy:
        return self.campaign.index(Galaxy)

    @cached_property
    def visits(self) -> list[tuple[Location, ...]]:
        """The start, the waypoints and the end, with those that follow each other in one system together."""
        route = [self.ship.location] + ([] if self.everywhere else [*self.course.via, self.course.end])
        return [tuple(visit) for _, visit in groupby(route, lambda location: location.system or location)]

    @cached_property
    def stops(self) -> list[int]:
        """The node of each visit."""
        deep = iter(range(len(self.galaxy.ids), len(self.galaxy.ids) + 2))
        return [self.galaxy.slot[first.system] if first.system else next(deep) for first, *_ in self.visits]

    @cached_property
    def off_lane(self) -> bool:
        """Whether the rules allow it, whatever the course says."""
        return self.ruleset.off_lane(self.campaign, self.ship)

    @cached_property
    def legs(self) -> Legs:
        deep = [galaxy_point(self.campaign, first) for first, *_ in self.visits if not first.system]
        if (own := self.ruleset.legs(self.campaign, self.ship, self.course, deep)) is not None:
            return own
        free = self.off_lane and not self.course.lanes_only
        pairs: list[Ints] = []
        if free and self.everywhere:
            pairs = [pairs_of(self.stops[0], np.flatnonzero(self.galaxy.alive))]
        elif self.off_lane:
            stops = [*self.stops, 0] if self.everywhere else self.stops
            pairs = added_pairs(self.campaign, stops, deep, lanes_only=not free)
        if free and len(self.campaign.systems) > ALL_PAIRS:
            slot, known = self.galaxy.slot, self.ruleset.shortcuts(self.campaign, self.ship)
            ends = [(slot[a], slot[b]) for a, b in known if a in self.campaign.systems and b in self.campaign.systems]
            pairs += [pairs_of(pair, pair[::-1]) for pair in ends]
        return extended(map_legs(self.campaign, off_lane=free), deep, pairs)

    @cached_property
    def graph(self) -> Graph:
        legs = self.legs
        graph = self.campaign.derived("graph", (), lambda: Graph(len(legs.xy), legs.origin, legs.target), legs)
        return graph.watched(self.progress)

    @cached_property
    def avoided(self) -> dict[str, Bools]:
        """The legs that each avoided system, lane and region rules out. The course's own stops are exempt."""
        legs, galaxy, avoided = self.legs, self.galaxy, {}
        for id in self.course.avoid:
            if id in self.campaign.lanes:
                avoided[id] = legs.lane == galaxy.lane_slot[id]
            elif id in self.campaign.systems and galaxy.slot[id] not in self.stops:
                avoided[id] = legs.target == galaxy.slot[id]
            elif id in self.campaign.regions:
                avoided[id] = self._entering(self.campaign.regions[id])
        if self.detour.barred:
            avoided[""] = self.detour.closed(galaxy, legs)
        for id in filter(self.campaign.regions.__contains__, avoided):
            avoided[id][self._ways_out(self.campaign.regions[id], avoided)] = False
        return avoided

    def costs(self, goal: Goal) -> Costs:
        self.graph.pause()
        return self.ruleset.costs(self.campaign, self.ship, self.course, self.legs, goal)

    def closed(self, floor: Floats) -> Floats:
        """The floors, but infinite for the legs avoided."""
        return np.where(reduce(np.logical_or, self.avoided.values()), np.inf, floor) if self.avoided else floor

    def walled(self, floor: Floats) -> bool:
        """Whether a stop is plainly shut off from the next, which is quicker to see than to find by search."""
        walls = (self.graph.wall(floor, start, end) for start, end in pairwise(self.stops))
        return self.graph.size >= WALLS_FROM and floor.max(initial=0) == np.inf and any(w is not None for w in walls)

    def shortest(self, costs: Costs) -> list[int] | None:
        """The legs through every stop with the least sum of floors, and among those the least sum of ties."""
        graph, floor, ties, route = self.graph, costs.floor(), costs.ties(), []
        steered = graph.size >= LARGE and not self.legs.parts
        if not steered and not self.legs.parts and len(set(graph.pieces[self.stops].tolist())) > 1:
            return None
        if ties is not None and not (floor[:1].any() or floor.any()):  # `any` reads them all, so ask one first
            floor, ties = ties, None  # as with the safest route where nothing is rolled
        # The fastest route follows the mouse, while the others are asked for once a click.
        goal = self.course.goal
        landmarks = self.campaign.derived(("landmarks", goal), (), lambda: Landmarks(goal == "time"))
        weights, ties = self.closed(floor), self.legs.length if ties is None else ties
        for start, end in pairwise(self.stops):
            if steered:
                path = landmarks.best_path(graph, floor, weights, ties, start, end)
            else:
                path = graph.best_path(weights, ties, start, end)
            if path is None:
                return None
            route += path
        return route

    def hops(self, route: Sequence[int], acts: Sequence[str] = ()) -> list[Hop]:
        ids, lanes, legs = self.galaxy.ids, self.galaxy.lane_ids, self.legs
        nodes = [self.stops[0], *legs.target[route].tolist()]
        systems = [ids[node] if node < len(ids) else "" for node in nodes]
        taken = [lanes[lane] if lane >= 0 else "" for lane in legs.lane[route].tolist()]
        points = [
            None if node < len(ids) or node in self.stops else tuple(legs.xy[node].tolist()) for node in nodes[1:]
        ]
        return list(map(Hop, systems, systems[1:], taken, acts or [""] * len(route), points))

    def _entering(self, region: Region) -> Bools:
        """Legs to a system in the region, and those flown through it, unless from or to a stop that lies in it."""
        legs = self.legs
        inside = contains(region.shape, legs.xy)
        exempt = np.zeros_like(inside)
        exempt[self.stops] = inside[self.stops]
        entering: Bools = (inside & ~exempt)[legs.target]
        if region.hazard or not self.ruleset.jump_points:
            wormhole = np.append(self.galaxy.lane_kind == LANE_KINDS["wormhole"], False)[legs.lane]
            wormhole &= not region.hazard  # one of the GM's own strikes any leg that is drawn across it
            flown = ~(entering | wormhole | exempt[legs.origin] | exempt[legs.target])
            entering[flown] = touches(region.shape, legs.xy[legs.origin[flown]], legs.xy[legs.target[flown]])
        return entering

    def _ways_out(self, region: Region, avoided: dict[str, Bools]) -> list[int]:
        """For stops that lie deep in an avoided region, the legs of the shortest way out of it, and in to them."""
        legs, inside = self.legs, contains(region.shape, self.legs.xy)
        if not inside[self.stops].any():
            return []
        barred = np.isinf(self.costs(self.course.goal).floor())
        for other in avoided.keys() - self.campaign.regions.keys():
            barred |= avoided[other]
        weights = np.where(barred, np.inf, (legs.length + _OUTSIDE) * np.where(avoided[region.id], 1.0, _OUTSIDE))
        sections = list(pairwise(self.stops))
        if self.everywhere and not inside.all():
            reached = np.where(inside, np.inf, self.graph.costs_from(weights, self.stops[0]))
            sections = [(self.stops[0], int(reached.argmin()))]
        ways: list[int] = []
        for start, end in sections:
            path = self.graph.path(weights, start, end) or []
            ways += takewhile(lambda leg: inside[legs.origin[leg]], path)
            ways += takewhile(lambda leg: inside[legs.target[leg]], reversed(path))
        return ways
