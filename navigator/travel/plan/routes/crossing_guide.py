"""A guide for routes by jump points that knows the floor of each crossing too, and of each way by a port."""

import math
from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Floats
from navigator.travel.costs import Label
from navigator.travel.plan.routes.crossing_floors import CrossingFloors
from navigator.travel.plan.routes.graph import Graph
from navigator.travel.plan.routes.guide import Guide, Move, Trail
from navigator.travel.plan.routes.jump_points import NEAREST_PORTS, Aboard, JumpPointCosts
from navigator.travel.plan.routes.network import Network

_MOST_ROUNDS = 150  # of working out the crossings of the route that looks the safest
_SAME = 1e-9


class _Ahead(NamedTuple):
    """By node of the floors' graph, the least of each figure from there to the end, for a ship bound for one stop.

    Where they are hours, `cost` and `tie` include the time to take on all the fuel that is burnt.
    """

    cost: Floats
    tie: Floats
    fuel: Floats
    hours: Floats  # without any refuelling; only for the fastest route


class _Way(NamedTuple):
    """The floors of one move, with `cost` and `tie` as `_Ahead` has them."""

    cost: float
    tie: float
    fuel: float
    port: Location | None = None
    fuel_to_port: float = 0.0


class CrossingGuide(Guide):
    """A move is a leg together with the port, if any, that the ship goes by on its way across to that leg."""

    costs: JumpPointCosts

    def __init__(self, network: Network, costs: JumpPointCosts, floor: Floats, floors: CrossingFloors) -> None:
        super().__init__(network, costs, floor)
        self._floors = floors
        self._goal = network.course.goal
        self._refuels = costs.fuel < math.inf
        self._rate = floors.refuelling if self._refuels else 0.0

    def survey(self) -> None:
        floors = self._floors
        hours = self._with_jumps(floors.hours, self.costs.hours)
        self._fuel = fuel = self._with_jumps(floors.fuel, self.costs.burnt)
        timed = hours + self._rate * np.nan_to_num(fuel, posinf=0.0)
        crossing = {"safety": floors.risk, "fuel": floors.fuel}.get(self._goal, 0.0)
        self._cost = timed if self._goal == "time" else self._with_jumps(crossing, self.floor)
        self._tie = fuel if self._goal == "time" else timed
        self._backward = self._reversed()
        self._priced = ~floors.plain

        at_the_end = np.where(np.arange(floors.graph.size) == floors.end, 0.0, np.inf)
        self._ahead: list[_Ahead] = []
        for bound_for in reversed(range(len(self._stops))):
            then = _Ahead(*[at_the_end] * 4)
            if self._ahead:
                there = self._arriving_at(self._stops[bound_for])
                then = _Ahead(*(np.where(there, figure, np.inf) for figure in self._ahead[0]))
            if self._goal == "safety":
                self._price_the_safest(then.cost, bound_for)
            cost = self._from(then.cost, self._cost)
            least_fuel = self._from(then.fuel, fuel) if self._refuels or self._goal == "time" else cost
            if self._goal == "time":
                ahead = _Ahead(cost, least_fuel, least_fuel, self._from(then.hours, hours) if self._rate else cost)
            else:
                # A tie matters only among the ways that cost the least.
                graph = floors.graph
                tight = self._cost + cost[graph.target] <= cost[graph.origin] + _SAME
                tie = self._from(then.tie, np.where(tight, self._tie, np.inf))
                ahead = _Ahead(cost, tie, least_fuel, cost)
            self._ahead.insert(0, ahead)

    def from_the_start(self) -> tuple[float, float]:
        """The least cost of the whole route for a ship with an empty tank, and the same without any refuelling."""
        self.survey()
        return self._ahead[0].cost.item(self._floors.start), self._ahead[0].hours.item(self._floors.start)

    def least(self, trail: Trail) -> tuple[float, float]:
        node = self._node(trail)
        ahead = self._ahead[trail.bound_for]
        cost, tie = self.estimate(trail.label, ahead.cost.item(node), ahead.tie.item(node))
        return max(cost, trail.label.cost + ahead.hours.item(node)), tie

    def estimate(self, label: Label, rest: float, tie_rest: float) -> tuple[float, float]:
        aboard = self._rate * label.state.fuel if self._rate else 0.0  # the time to take it on is already spent
        if self._goal == "time":
            return label.cost + max(rest - aboard, 0.0), label.tie + tie_rest
        return label.cost + rest, label.tie + max(tie_rest - aboard, 0.0)

    def place(self, trail: Trail) -> Hashable:
        return trail.bound_for, trail.leg

    def moves(self, trail: Trail) -> Sequence[Move]:
        floors = self._floors
        ahead = self._ahead[trail.bound_for]
        moves: list[Move] = []
        by_ports: list[Move] = []
        for node, cost, tie, fuel in self._edges_from(self._node(trail)):
            if node < floors.start:
                moves.append(self._move(trail, ahead, node, _Way(cost, tie, fuel)))
            elif node > floors.end:
                port = floors.arriving[node]
                by_ports += (
                    self._move(trail, ahead, leg, _Way(cost + more, tie + more_tie, fuel + more_fuel, port, fuel))
                    for leg, more, more_tie, more_fuel in self._edges_from(node)
                    if leg < floors.start
                )
        if self.costs.manner == "sparing":
            by_leg = groupby(sorted(by_ports, key=lambda move: (move[3], move[:2])), lambda move: move[3])
            by_ports = [move for _, alike in by_leg for move in islice(alike, NEAREST_PORTS)]
        return sorted((move for move in (*moves, *by_ports) if move[0] < math.inf), key=lambda move: move[0])

    def hoped(self, label: Label, move: Move) -> Label:
        way: _Way = move[4]
        aboard = label.state.fuel
        taken_on = max(self.network.ship.tank - aboard + way.fuel_to_port, 0.0) if way.port else 0.0
        left = aboard + taken_on - way.fuel
        if min(left, aboard - way.fuel_to_port) < -_SAME:
            return Label(math.inf)
        refuelling = self._rate * (taken_on - way.fuel)  # the floors have allowed for just the fuel that is burnt
        cost, tie = (way.cost + refuelling, way.tie) if self._goal == "time" else (way.cost, way.tie + refuelling)
        return Label(label.cost + cost, label.tie + tie, Aboard(*self.costs.after(label, move[3]), round(left, 9)))

    def fly(self, label: Label, move: Move) -> Iterable[Label]:
        return self.costs.extend(label, move[3], by=[move[4].port])

    def is_beaten(self, trail: Trail, settled: Sequence[Label]) -> bool:
        label = trail.label
        state = label.state
        # A ship that is sure to stop again will then make up in time for any fuel that it lacks now.
        must_stop = self._rate and self._ahead[trail.bound_for].fuel.item(self._node(trail)) > state.fuel + _SAME
        tank = self.network.ship.tank
        for other in settled:
            if other.state.fuel >= state.fuel and other.state[:3] == state[:3]:
                saved = self._rate * max(min(other.state.fuel, tank) - state.fuel, 0.0) if must_stop else 0.0
                cost, tie = (other.cost - saved, other.tie) if self._goal == "time" else (other.cost, other.tie - saved)
                if (cost, tie) <= label[:2]:
                    return True
        return False

    def _node(self, trail: Trail) -> int:
        return self._floors.start if trail.leg < 0 else trail.leg

    def _edges_from(self, node: int) -> Iterable[tuple[int, float, float, float]]:
        """Where each leads, with its cost, its tie and its fuel."""
        edges = self._floors.graph.leaving(node).tolist()
        columns = self._floors.graph.target, self._cost, self._tie, self._fuel
        # The edges are in order of their origin, and a slice is much quicker to take than a choice of rows.
        rows = zip(*(column[edges[0] : edges[-1] + 1].tolist() for column in columns), strict=True) if edges else ()
        return [row for row in rows if row[1] < math.inf]

    def _move(self, trail: Trail, ahead: _Ahead, leg: int, way: _Way) -> Move:
        legs = self.network.legs
        detour = legs.length.item(leg) + self.straight[trail.bound_for].item(legs.target.item(leg))
        return way.cost + ahead.cost.item(leg), way.tie + ahead.tie.item(leg), detour, leg, way

    def _with_jumps(self, crossing: Floats | float, jump: Floats) -> Floats:
        """By edge, a figure for its crossing and for the leg that follows. It is infinite where that is closed."""
        floors = self._floors
        entering = np.full(floors.graph.size, 0.0 if self._refuels else np.inf)
        entering[: floors.start] = np.where(np.isfinite(self.floor), jump, np.inf)
        entering[floors.end] = 0.0
        figures: Floats = crossing + entering[floors.graph.target]
        return figures

    def _arriving_at(self, system: int) -> Floats:
        """By node, whether it is a leg to that system."""
        there = np.zeros(self._floors.graph.size)
        there[: self._floors.start] = self.network.legs.target == system
        return there

    def _reversed(self) -> Graph:
        """The floors' open edges run backwards, and a last node with an edge to every other."""
        graph = self._floors.graph
        self._open = np.flatnonzero(np.isfinite(self._cost))
        origin = np.append(graph.target[self._open], np.full(graph.size, graph.size))
        target = np.append(graph.origin[self._open], np.arange(graph.size))
        return Graph(graph.size + 1, origin, target, self.network.progress)

    def _from(self, then: Floats, weights: Floats) -> Floats:
        """From each node, the least sum of weights as far as some node, and of `then` from there on."""
        return self._backward.costs_from(np.append(weights[self._open], then), len(then))[:-1]

    def _price_the_safest(self, then: Floats, bound_for: int) -> None:
        """Puts real risks in place of floors along the way that looks the safest, until they are all real.

        One hazard outweighs all else, so if it lay unseen near the end, search would first try every way to it.
        """
        floors = self._floors
        graph = floors.graph
        first = floors.start
        if bound_for:
            came = np.where(self._arriving_at(self._stops[bound_for - 1]), self._from(then, self._cost), np.inf)
            first = int(came.argmin())
        for _ in range(_MOST_ROUNDS):
            way = self._backward.path(np.append(self._cost[self._open], then), graph.size, first) or []
            edges = self._open[way[1:]]
            if not len(edges := edges[~self._priced[edges]]):
                return
            self._priced[edges] = True
            for edge in edges.tolist():
                start, end = floors.arriving[graph.origin[edge]], floors.leaving[graph.target[edge]]
                crossing = self.costs.crossings.between(start, (), end)
                self._cost[edge] += math.inf if crossing.refusal else crossing.risk - floors.risk[edge]
