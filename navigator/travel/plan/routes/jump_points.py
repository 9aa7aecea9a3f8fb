"""Routes by jump points, where crossing each system and refuelling on the way are part of the cost."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

import numpy as np

from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Floats
from navigator.campaign.space.indexes import Interiors, has_interior
from navigator.campaign.space.whereabouts import in_orbit, is_placed
from navigator.campaign.trips import Step
from navigator.travel.costs import Costs, Label
from navigator.travel.plan.routes.crossings import Crossing, Crossings, jump_point
from navigator.travel.plan.routes.network import Network

_OVERRULED = 1e6  # the cost of each refusal and each point of fuel short, where those are allowed at all
_SLACK = 1e-9
_A_STOP = 1e-7  # hours, so that of routes otherwise equal, the one with the fewest stops wins
NEAREST_PORTS = 2

# sparing: it turns aside only for the nearest ports, and only once the tank is half empty.
# lenient: what the rules refuse is merely very dear.
Manner = Literal["strict", "sparing", "lenient"]


class Aboard(NamedTuple):
    """A label's state."""

    at: Location | None  # None for a what-if that starts anywhere in its system
    visited: int  # of the network's visits, the last one begun
    due: tuple[Location, ...]  # waypoints to pass before leaving this system
    fuel: float
    # How the system just left was crossed.
    steps: tuple[Step, ...] = ()
    burnt: float = 0.0
    refused: bool = False


class JumpPointCosts(Costs):
    """Adds the local ruleset's costs to a ruleset's own, which are additive."""

    def __init__(
        self, network: Network, crossings: Crossings, fuel: float = math.inf, manner: Manner = "strict"
    ) -> None:
        """With endless `fuel` there are no stops for it."""
        self._network = network
        self.crossings = crossings
        self.fuel = fuel
        self.manner = manner
        self._goal = network.course.goal
        self._floor, self.hours, self.burnt = (network.costs(goal).floor() for goal in (self._goal, "time", "fuel"))
        self._ends: dict[int, tuple[Location, Location]] = {}
        self._ports: dict[object, list[Location]] = {}
        self._detours: dict[object, list[tuple[Crossing, Location, Crossing]]] = {}
        self._effort_before = crossings.effort
        self._refusal = ""

    def floor(self) -> Floats:
        return self._floor

    def ties(self) -> Floats:
        return self.burnt if self._goal == "time" else self.hours

    def obstacle(self, leg: int) -> str:
        return self._refusal

    def depart(self, node: int) -> Label:
        start, *due = self._network.visits[0]
        anywhere = self._network.course.start is not None and not is_placed(start)
        return Label(0.0, 0.0, Aboard(None if anywhere else start, 0, _placed(due), self.fuel))

    def extend(self, label: Label, leg: int, by: Sequence[Location | None] | None = None) -> Iterator[Label]:
        """`by` names the ports to try, with None for the straight way. Otherwise it tries that and every port."""
        leaving = self._jump_points(leg)[0]
        there = self.after(label, leg)
        hours, burnt = self.hours.item(leg), self.burnt.item(leg)
        for cost, tie, state, _ in self._across(label, leaving, burnt, by):
            cost, tie = cost + self._floor.item(leg), tie + (burnt if self._goal == "time" else hours)
            yield Label(cost, tie, Aboard(*there, *state[3:]))

    def after(self, label: Label, leg: int) -> tuple[Location, int, tuple[Location, ...]]:
        """The start of the state after that leg: where the ship is, and how far through its visits."""
        network = self._network
        visited = label.state.visited
        due: tuple[Location, ...] = ()
        if network.stops[visited + 1 : visited + 2] == [network.legs.target.item(leg)]:
            visited += 1
            due = _placed(network.visits[visited][: -1 if visited + 1 == len(network.stops) else None])
        return self._jump_points(leg)[1], visited, due

    def arrive(self, label: Label, node: int) -> Label:
        end = Location() if self._network.everywhere else self._network.course.end
        ways = self._across(label, end, 0.0, None if label.state.due or is_placed(end) else [None])
        return min(ways, key=lambda way: way[:2], default=Label(math.inf))

    def dominates(self, first: Label, second: Label) -> bool:
        one, other = first.state, second.state
        return bool(one.fuel >= other.fuel and first[:2] <= second[:2] and one[:3] == other[:3])

    def _jump_points(self, leg: int) -> tuple[Location, Location]:
        if leg not in self._ends:
            campaign, galaxy, legs = self._network.campaign, self._network.galaxy, self._network.legs
            lane = campaign.lanes[galaxy.lane_ids[legs.lane[leg]]]
            origin, target = galaxy.ids[legs.origin[leg]], galaxy.ids[legs.target[leg]]
            self._ends[leg] = jump_point(campaign, lane, origin), jump_point(campaign, lane, target)
        return self._ends[leg]

    def _across(self, label: Label, end: Location, jump: float, by: Sequence[Location | None] | None) -> list[Label]:
        """Across the system, straight or by way of a port, and then burning the fuel for a jump."""
        at, _, due, fuel = label.state[:4]
        start, due = (at, due) if at else ((*due, end)[0], due[1:])
        may_stop = fuel < math.inf and bool(end.system)
        if may_stop and self.manner == "sparing":
            may_stop = fuel - self.crossings.between(start, due, end).fuel - jump <= self._network.ship.tank / 2
        ways = []
        for port in by or (None, *(self._ports_between(start, end) if may_stop else ())):
            if not port:
                straight = self.crossings.between(start, due, end)
                self._refusal = self._refusal or straight.refusal
                ways.append(self._flown(label, straight, None, Crossing(), jump))
            elif may_stop:
                if (key := (start, due, end, port)) not in self._detours:
                    self._detours[key] = list(self._by_port(start, due, end, port))
                ways += [self._flown(label, *detour, jump) for detour in self._detours[key]]
        self.effort = self.crossings.effort - self._effort_before
        return [way for way in ways if way]

    def _ports_between(self, start: Location, end: Location) -> list[Location]:
        if (start, end) not in self._ports:
            most = NEAREST_PORTS if self.manner == "sparing" else None
            self._ports[start, end] = self.crossings.ports(start, end)[:most]
        return self._ports[start, end]

    def _by_port(
        self, start: Location, due: tuple[Location, ...], end: Location, place: Location
    ) -> Iterator[tuple[Crossing, Location, Crossing]]:
        """A way for each point among the waypoints at which the ship could call there."""
        between = self.crossings.between
        for split in range(len(due) + 1):
            before, after = due[:split], due[split:]
            port = start if place == in_orbit(start) and not split else place  # a landed ship fills up there
            if after[:1] != (place,):  # a waypoint that is the port itself comes with the next split
                before = before[:-1] if before[-1:] == (port,) else before
                yield between(start, before, port), port, between(port, after, end)

    def _flown(
        self, label: Label, first: Crossing, port: Location | None, second: Crossing, jump: float
    ) -> Label | None:
        at, visited, due, fuel = label.state[:4]
        level, lenient = round(fuel - first.fuel, 9), self.manner == "lenient"
        short, filling = max(-level, 0.0), Crossing()
        if port:
            if level >= self._network.ship.tank or (short and not lenient):
                return None
            filling = self.crossings.refuel(port, max(level, 0.0))
        level = round(max(level, 0.0) - filling.fuel - second.fuel - jump, 9)
        short += max(-level, 0.0)
        hours, burnt = first.hours + filling.hours + second.hours + _A_STOP * bool(port), first.fuel + second.fuel
        refused = bool(first.refusal or filling.refusal or second.refusal)
        if hours == math.inf or ((short or refused) and not lenient):
            return None
        risk = first.risk + filling.risk + second.risk
        cost = {"time": hours, "safety": risk, "fuel": burnt, "jumps": 0.0}[self._goal] + _OVERRULED * (short + refused)
        state = Aboard(at, visited, due, max(level, 0.0), first.steps + filling.steps + second.steps, burnt, refused)
        return Label(label.cost + cost, label.tie + (burnt if self._goal == "time" else hours), state)


def all_points(network: Network, route: Sequence[int]) -> bool:
    """Whether there is nothing to cross anywhere along these legs."""
    campaign, ids = network.campaign, network.galaxy.ids
    nodes = [network.stops[0], *network.legs.target[route].tolist()]
    placed = any(is_placed(location) for visit in network.visits for location in visit)
    inside = campaign.index(Interiors).inside
    furnished = inside.keys() & [ids[node] for node in nodes] if inside else ()
    return not placed and not any(has_interior(campaign, system) for system in furnished)


def tank_may_do(network: Network, burnt: Floats, fuel: float) -> bool:
    """False only if the jumps alone are too far between ports, taking any system with an interior for one."""
    galaxy, ports = network.galaxy, network.galaxy.port.copy()
    ports[[galaxy.slot[system] for system in network.campaign.index(Interiors).inside]] = True
    reached, fresh, burnt = np.zeros_like(ports), np.array(network.stops[:1]), network.closed(burnt)
    while len(fresh) and not reached[network.stops].all():
        within = np.isfinite(network.graph.costs_from(burnt, fresh, fuel + _SLACK))
        fresh, fuel = np.flatnonzero(within & ports & ~reached), network.ship.tank
        reached |= within
    return bool(reached[network.stops].all())


def refuelled(
    network: Network, crossings: Crossings, route: Sequence[int], burnt: Floats, fuel: float
) -> list[tuple[Step, ...]] | None:
    """The steps before each leg and after the last, through systems that are points; None if the tank cannot do it.

    A stop takes time for the fuel taken on, so the last should be as early as it can be. So should each before it,
    to leave the fewest.
    """
    gone = [0.0, *accumulate(burnt[route].tolist())]
    origins = network.legs.origin[route]
    ports, tank = np.flatnonzero(network.galaxy.port[origins]), network.ship.tank
    gone_at_ports, stops = np.array(gone)[ports], [len(route)]
    while gone[stops[-1]] > fuel + _SLACK:
        earliest = np.searchsorted(gone_at_ports, gone[stops[-1]] - tank - _SLACK)
        if earliest == len(ports) or ports[earliest] >= stops[-1]:
            return None
        stops.append(int(ports[earliest]))
    inside: list[tuple[Step, ...]] = [()] * (len(route) + 1)
    for stop in reversed(stops[1:]):
        port = Location(system=network.galaxy.ids[origins[stop]])
        filling = crossings.refuel(port, round(max(fuel - gone[stop], 0.0), 9))
        if filling.refusal:
            return None
        inside[stop], fuel = filling.steps, fuel - filling.fuel
    return inside


def _placed(locations: Sequence[Location]) -> tuple[Location, ...]:
    return tuple(in_orbit(location) for location in locations if is_placed(location))
