"""Route search: the earliest arrival, with the end of a turn as a free change of lanes."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from navigator.campaign.campaign import LANE_ENDS, POSITIONS, Campaign, reading
from navigator.campaign.parts.shapes import Bools, Floats, Ints
from navigator.campaign.records import Ship
from navigator.campaign.space.indexes import LANE_KINDS, Galaxy
from navigator.campaign.trips import Goal
from navigator.rulesets.moo3 import movement as m
from navigator.rulesets.moo3.fields import Drives, Interdictors, Orders, StarLane, turn_hours
from navigator.rulesets.moo3.hexes import counted, hexes_between
from navigator.rulesets.moo3.sweep import SLACK, Sweep
from navigator.rulesets.moo3.terrain import crossing, interdiction
from navigator.rulesets.moo3.timetable import obstacle
from navigator.travel.costs import Costs, Label, Legs, Solved
from navigator.travel.plan.routes.graph import Graph

_SYSTEMS = reading("systems", "rules")
_READS = (*POSITIONS, *LANE_ENDS, *reading("lanes", "kind", "rules"), *reading("regions", "kind", "shape"))


class Lanes(NamedTuple):
    """By `Galaxy` slot, with a last row that stands for deep space."""

    level: Ints
    amplifiers: Ints  # at each end
    hexes: Floats  # NaN for the map's distance
    first_end: Ints
    wormhole: Bools
    nebula: Bools
    dark_matter: Bools


class MoveCosts(Costs):
    """A label's state is the clock, in turns, and whether the ship came by lane or wormhole.

    Nothing is risked or burnt, so the safest route and the one of least fuel are the fastest.
    """

    def __init__(self, campaign: Campaign, ship: Ship, orders: Orders, legs: Legs, goal: Goal) -> None:
        self.campaign, self.ship, self.orders, self.legs, self.goal = campaign, ship, orders, legs, goal
        self.drives, self.turn_hours = Drives.of(ship), turn_hours(campaign.settings)
        self.lanes = campaign.derived("moo3 lanes", _READS, lambda: _lanes(campaign))
        settings = campaign.settings
        given = (self.drives, orders, ship.faction, counted(settings) and (settings.grid_size, settings.grid_origin))
        self.turns = legs.measured(
            campaign, "moo3 turns", (*_READS, *_SYSTEMS, *reading("factions", "hostile_to")), self._turns, given
        )
        self.changes = [1 / max(level, 1) for level in (self.drives.star, self.drives.system)]

    def _levels(self, lane: Ints, target: Ints) -> Ints:
        interdictors = np.zeros(len(self.legs.xy), np.intp)
        for slot, system in self.campaign.derived("moo3 interdictors", _SYSTEMS, self._interdictors):
            interdictors[slot] = interdiction(self.campaign, self.ship, system)
        nebula = self.lanes.nebula[lane] & (not self.drives.nebula_native)
        levels: Ints = m.working_level(self.lanes.level[lane], nebula, interdictors[target])
        return levels

    def _interdictors(self) -> list[tuple[int, Interdictors]]:
        slot, systems = self.campaign.index(Galaxy).slot, self.campaign.systems.values()
        return [(slot[system.id], Interdictors.of(system)) for system in systems if "moo3" in system.rules]

    def _turns(self, legs: Legs) -> Floats:
        """For each leg, the turns that it takes by Star Drive and by System Drive."""
        lanes, lane, drives = self.lanes, legs.lane, self.drives
        on_map = hexes_between(self.campaign.settings, legs.xy[legs.origin], legs.xy[legs.target])
        hexes = np.where(np.isnan(lanes.hexes[lane]), on_map, lanes.hexes[lane])
        level, wormhole, deep = self._levels(lane, legs.target), lanes.wormhole[lane], lane < 0
        amplifier = lanes.amplifiers[lane, (legs.origin != lanes.first_end[lane]).astype(np.intp)]
        by_star, by_gate = m.lane_drives(drives, self.orders)
        star = m.lane_rate(level, m.boost(amplifier, lanes.dark_matter[lane])) if by_star else np.inf
        gate = m.gate_rate(level, drives.off_road) if by_gate else np.inf
        rates = {
            m.star_drive(drives): np.select([deep, wormhole], [np.inf, m.PLANNED_WORMHOLE_RATE], star),
            m.system_drive(drives): np.select([deep, wormhole], [m.DEEP_SPACE_RATES[drives.off_road], np.inf], gate),
        }
        turns = np.full((len(lane), 2), np.inf)
        for column, (drive, rate) in enumerate(rates.items()):
            usable = np.isfinite(rate) & (drive.level > 0)
            turns[usable, column] = hexes[usable] * rate[usable] / drive.allowance
        return turns

    def floor(self) -> Floats:
        hours = self.ties()
        return np.where(np.isfinite(hours), 1.0, np.inf) if self.goal == "jumps" else hours

    def ties(self) -> Floats:
        hours: Floats = np.minimum(self.turns[:, 0], self.turns[:, 1]) * self.turn_hours
        return hours

    def depart(self, node: int) -> Label:
        return Label(0.0, 0.0, (0.0, False))

    def extend(self, label: Label, leg: int) -> Iterable[Label]:
        clock, by_lane = label.state
        star, system, on_lane = self.turns.item(leg, 0), self.turns.item(leg, 1), self.legs.lane.item(leg) >= 0
        if by_lane and on_lane:
            left = math.ceil(clock - SLACK) - clock
            star, system = star + min(self.changes[0], left), system + min(self.changes[1], left)
        clock += min(star, system)
        hours = clock * self.turn_hours
        return (Label(label.cost + 1 if self.goal == "jumps" else hours, hours, (clock, on_lane)),)

    def solve(self, graph: Graph, usable: Bools, stops: Sequence[int]) -> Solved | None:
        """No floor on a leg can foresee where turns end, which would leave label search to try half the map."""
        if self.goal == "jumps":
            return None
        route = Sweep(self.legs, usable, self.turns, self.changes).through(stops, graph.pause)
        return Solved(route) if route else None

    def estimate(self, label: Label, rest: float) -> float:
        return label.cost + rest if self.goal == "jumps" else self._whole(label.cost + rest)

    def arrive(self, label: Label, node: int) -> Label:
        return label if self.goal == "jumps" else label._replace(cost=self._whole(label.cost))

    def _whole(self, hours: float) -> float:
        return math.ceil(hours / self.turn_hours - SLACK) * self.turn_hours if hours < math.inf else hours

    def dominates(self, first: Label, second: Label) -> bool:
        if self.goal == "jumps" and first.cost != second.cost:
            return first.cost < second.cost
        (clock, by_lane), (later, also_by_lane) = first.state, second.state
        if by_lane and not also_by_lane:  # it may still have a change of lanes to pay for
            clock = min(clock + max(self.changes), math.ceil(clock - SLACK))
        return bool(clock <= later + SLACK)

    def obstacle(self, leg: int) -> str:
        lane, target = self.legs.lane[[leg]], self.legs.target[[leg]]
        via: m.Via = "deep-space" if lane[0] < 0 else "wormhole" if self.lanes.wormhole[lane[0]] else "lane"
        return obstacle(via, int(self._levels(lane, target)[0]), self.drives)


def _lanes(campaign: Campaign) -> Lanes:
    galaxy = campaign.index(Galaxy)
    size = len(galaxy.lane_ids) + 1
    level, amplifiers, hexes = np.zeros(size, np.intp), np.zeros((size, 2), np.intp), np.full(size, np.nan)
    for lane in campaign.lanes.values():
        if "moo3" in lane.rules:
            slot, own = galaxy.lane_slot[lane.id], StarLane.of(lane)
            level[slot], amplifiers[slot], hexes[slot] = own.level, (own.amplifier_a, own.amplifier_b), own.hexes
    starts, ends = galaxy.xy[galaxy.ends[:, 0]], galaxy.xy[galaxy.ends[:, 1]]
    return Lanes(
        level,
        amplifiers,
        hexes,
        first_end=np.append(galaxy.ends[:, 0], 0),
        wormhole=np.append(galaxy.lane_kind == LANE_KINDS["wormhole"], False),
        nebula=np.append(crossing(campaign, "nebula", starts, ends), False),
        dark_matter=np.append(crossing(campaign, "dark-matter", starts, ends), False),
    )
