"""How hard the way between two systems is for one ship: one leg at a time, and as arrays for route search."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from navigator.campaign.campaign import LANE_ENDS, POSITIONS, Campaign, reading
from navigator.campaign.fields import Point
from navigator.campaign.parts.shapes import Bools, Floats, Ints, bounds, contains, distance_to_lines, touches
from navigator.campaign.records import Lane, Region, RegionKind
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.trips import Hop
from navigator.rulesets.psiwars.fields import PERK_SKILL, Approach, Crew, Current, Options, Storm, SystemPair
from navigator.rulesets.psiwars.skips import Leg
from navigator.travel.costs import Legs

_ON_THE_LANE = 1e-6  # parsecs
_RULES = (*reading("systems", "rules"), *reading("lanes", "rules"))
_STORMS = reading("regions", "kind", "shape", "rules")


def regions_touching(campaign: Campaign, kind: RegionKind, a: Point, b: Point) -> Iterator[Region]:
    def boxed() -> tuple[list[Region], Floats]:
        regions = [region for region in campaign.regions.values() if region.kind == kind]
        boxes = np.array([bounds(region.shape) for region in regions]).reshape(-1, 4)
        return regions, boxes * (1, 1, -1, -1) - 1e-6

    regions, boxes = campaign.derived(("psiwars.regions", kind), ["regions"], boxed)
    box = (max(a[0], b[0]), max(a[1], b[1]), -min(a[0], b[0]), -min(a[1], b[1]))
    for index in np.flatnonzero((boxes <= box).all(axis=1)) if regions else ():
        if touches(regions[index].shape, a, b)[0]:
            yield regions[index]


class Ways:
    def __init__(self, campaign: Campaign, crew: Crew, weather: int = 0) -> None:
        self.campaign, self.crew, self.weather = campaign, crew, weather
        self.off_lane = Options.of(campaign.settings).off_lane

    def knows(self, point: Point) -> bool:
        """Whether it is in the region that the crew's Area Knowledge is of."""
        region = self.campaign.regions.get(self.crew.region)
        return not region or bool(contains(region.shape, point)[0])

    def lacks(self, route: SystemPair) -> str:
        """What a Smuggler Lane needs and does not have."""
        if self.crew.area_knowledge < PERK_SKILL:
            return f"Area Knowledge {PERK_SKILL}"
        ends = [self.campaign.systems.get(id) for id in (route.a, route.b)]
        return "" if all(end and self.knows((end.x, end.y)) for end in ends) else "both ends in the region known"

    @cached_property
    def smuggled(self) -> set[frozenset[str]]:
        return {route.ends for route in self.crew.smuggler_lanes if not self.lacks(route)}

    def difficulty(self, route: SystemPair, lane: Lane | None) -> tuple[int, str, bool]:
        """From `a` to `b`, with why, and whether it is a house value."""
        if route.ends in self.smuggled:
            return 0, "Smuggler Lane", False
        if lane:
            difficulty = Current.of(lane).difficulty
            return difficulty, "a tricky lane" if difficulty else "a standard hyperlane", False
        system = self.campaign.systems.get(route.b)
        own = Approach.of(system).difficulty if system else None
        if (least := self._tricky.get(route.ends, 0)) > (self.off_lane if own is None else own):
            return least, "off the lanes, but no easier than the lane beside it", True
        if own is not None:
            return own, "off the lanes, into " + ("a shoal" if own >= self.off_lane else "a safe harbor"), False
        return self.off_lane, "off the lanes", True

    @cached_property
    def _tricky(self) -> dict[frozenset[str], int]:
        """The worst difficulty of a lane between each two systems, where there is any."""
        lanes = self.campaign.lanes

        def found() -> dict[frozenset[str], int]:
            worst: dict[frozenset[str], int] = {}
            for lane in lanes.values():
                if lane.rules and (difficulty := Current.of(lane).difficulty):
                    ends = frozenset((lane.a, lane.b))
                    worst[ends] = max(worst.get(ends, 0), difficulty)
            return worst

        return self.campaign.derived("psiwars.tricky", reading("lanes", "a", "b", "rules"), found)

    def leg(self, hop: Hop, a: Point, b: Point) -> Leg:
        """The whole hop, from `a` to `b`."""
        campaign = self.campaign
        route, lane = SystemPair(hop.origin, hop.target), campaign.lanes.get(hop.lane)
        if not hop.origin and (lane := self._lane_under(a, hop.target)):
            route = SystemPair(lane.a, lane.b)
        difficulty, why, house = self.difficulty(route, lane)
        storms = regions_touching(campaign, "storm", a, b)
        storm = max(storms, key=lambda region: Storm.of(region).weather, default=None)
        if storm and Storm.of(storm).weather < self.weather:
            storm = None
        ends = [title_of(campaign.systems[id]) if id else "deep space" for id in (hop.origin, hop.target)]
        return Leg(
            parsecs=math.dist(a, b),
            difficulty=difficulty,
            chart=max(self.crew.chart_of(route), Current.of(lane).chart if lane else 0),
            weather=Storm.of(storm).weather if storm else self.weather,
            name=" to ".join(ends),
            why=why,
            house=house,
            storm=title_of(storm) if storm else "",
            sources=(lane.id,) if lane else (),
            storm_sources=(storm.id,) if storm else (),
        )

    def _lane_under(self, point: Point, target: str) -> Lane | None:
        """A ship that has dropped out part way along a lane can still follow it."""
        return next((lane for end, lane in self._lanes_under(point) if end == target), None)

    def _lanes_under(self, point: Point) -> list[tuple[str, Lane]]:
        """Each with an end that it leads to."""

        def found() -> list[tuple[str, Lane]]:
            galaxy = self.campaign.index(Galaxy)
            gaps = distance_to_lines(point, galaxy.xy[galaxy.ends[:, 0]], galaxy.xy[galaxy.ends[:, 1]])
            slots = np.flatnonzero((gaps <= _ON_THE_LANE) & galaxy.lane_alive)
            lanes = [self.campaign.lanes[galaxy.lane_ids[slot]] for slot in slots]
            return [(lane.b, lane) for lane in lanes] + [(lane.a, lane) for lane in lanes if not lane.one_way]

        return self.campaign.derived("psiwars.under", (*POSITIONS, *LANE_ENDS, *_RULES), found, point)

    def penalties(self, legs: Legs) -> tuple[Ints, Ints]:
        """For each leg, the difficulty less any chart, and the weather."""
        campaign, galaxy = self.campaign, self.campaign.index(Galaxy)
        penalty = legs.measured(campaign, "psiwars.penalty", _RULES, self._common, self.off_lane)
        weather = legs.measured(campaign, "psiwars.weather", _STORMS, self._weather)
        penalty = penalty.astype(np.intp)
        # The few legs that are this ship's own affair are worked out one by one.
        own = {route.ends for route in self.crew.charts} | self.smuggled
        slots = [[galaxy.slot[id] for id in ends] for ends in own if len(ends) == 2 and ends <= campaign.systems.keys()]
        for node in range(len(galaxy.ids), len(legs.xy)):
            slots += [[node, galaxy.slot[end]] for end, _ in self._lanes_under(_point(legs, node))]
        if slots:
            involved: Bools = np.zeros(len(legs.xy), bool)
            involved[np.ravel(slots)] = True
            pairs = set(map(frozenset, slots))
            for leg in np.flatnonzero(involved[legs.origin] & involved[legs.target]).tolist():
                a, b, lane = legs.origin.item(leg), legs.target.item(leg), legs.lane.item(leg)
                if frozenset((a, b)) in pairs:
                    origin, target = (galaxy.ids[node] if node < len(galaxy.ids) else "" for node in (a, b))
                    hop = Hop(origin, target, galaxy.lane_ids[lane] if lane >= 0 else "")
                    penalty[leg] = self.leg(hop, _point(legs, a), _point(legs, b)).penalty
        return penalty, np.maximum(weather, self.weather).astype(np.intp)

    def _common(self, legs: Legs) -> NDArray[np.int8]:
        """The penalty for a ship with no charts or perks."""
        on_lane, approach = self.campaign.derived("psiwars.fields", _RULES, self._fields)
        own = approach[np.minimum(legs.target, len(approach) - 1)]
        off_lane = np.maximum(np.where(own >= 0, own, self.off_lane), self._beside(legs))
        return np.where(legs.lane >= 0, on_lane[legs.lane], off_lane).astype(np.int8)

    def _beside(self, legs: Legs) -> Ints:
        """For each leg, the worst difficulty of a lane between its two systems."""

        def coded() -> Ints:
            slot = self.campaign.index(Galaxy).slot
            pairs = ((sorted(slot[id] for id in ends), worst) for ends, worst in self._tricky.items())
            return np.array(
                [(-1, 0), *sorted((ends[0] << 32 | ends[-1], one) for ends, one in pairs)], np.intp
            ).T.copy()

        codes, worst = self.campaign.derived("psiwars.beside", reading("lanes", "a", "b", "rules"), coded)
        wanted = np.minimum(legs.origin, legs.target) << 32 | np.maximum(legs.origin, legs.target)
        at = np.searchsorted(codes, wanted, side="right") - 1
        return np.where(codes[at] == wanted, worst[at], 0)

    def _fields(self) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
        """By lane slot and by system slot, each with one more at the end for legs off the lanes and for deep space."""
        galaxy = self.campaign.index(Galaxy)
        on_lane, approach = np.zeros(len(galaxy.lane_ids) + 1, np.int8), np.full(len(galaxy.ids) + 1, -1, np.int8)
        for lane in self.campaign.lanes.values():
            if lane.rules:
                current = Current.of(lane)
                leg = Leg(parsecs=0, difficulty=current.difficulty, chart=current.chart)
                on_lane[galaxy.lane_slot[lane.id]] = leg.penalty
        for system in self.campaign.systems.values():
            if system.rules and (own := Approach.of(system).difficulty) is not None:
                approach[galaxy.slot[system.id]] = own
        return on_lane, approach

    def _weather(self, legs: Legs) -> NDArray[np.int8]:
        weather = np.zeros(len(legs.origin), np.int8)
        a, b = legs.xy[legs.origin], legs.xy[legs.target]
        (left, top), (right, bottom) = np.minimum(a, b).T.copy() - 1e-6, np.maximum(a, b).T.copy() + 1e-6
        for region in self.campaign.regions.values():
            if region.kind == "storm":
                box = bounds(region.shape)
                near = np.flatnonzero((right >= box[0]) & (bottom >= box[1]) & (left <= box[2]) & (top <= box[3]))
                if len(near):
                    hit = near[touches(region.shape, a[near], b[near])]
                    weather[hit] = np.maximum(weather[hit], Storm.of(region).weather)
        return weather


def _point(legs: Legs, node: int) -> Point:
    return legs.xy.item(node, 0), legs.xy.item(node, 1)
