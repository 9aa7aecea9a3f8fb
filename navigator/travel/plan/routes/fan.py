"""Routes from one start to many systems, where the ruleset can find them all in one search.

On a large map each search has straight legs of its own to its end. So that no route takes those of another, each end
gets a twin node, which all its legs lead to and none leaves.
"""

from collections.abc import Sequence

import numpy as np

from navigator.campaign.parts.shapes import Floats, Ints
from navigator.campaign.trips import Goal, Hop
from navigator.errors import NavigatorError
from navigator.travel.costs import Legs
from navigator.travel.plan.routes.crossings import Crossings
from navigator.travel.plan.routes.finder import best_route, find_route
from navigator.travel.plan.routes.found import FoundRoute
from navigator.travel.plan.routes.graph import Graph
from navigator.travel.plan.routes.jump_fan import JumpFan
from navigator.travel.plan.routes.legs import ALL_PAIRS, added_pairs, map_legs
from navigator.travel.plan.routes.network import Network

_AT_ONCE = 200  # ends; each adds about 500 legs
_COLUMNS = ("origin", "target", "lane", "length")


class Fan:
    """For one ship's courses that differ only in their end and their goal."""

    def __init__(self, systems: Sequence[str]) -> None:
        """The ends, in about the order that they will be asked for."""
        self._batches = {id: systems[at - at % _AT_ONCE :][:_AT_ONCE] for at, id in enumerate(systems)}
        self._found: dict[tuple[Goal, str], FoundRoute | None] = {}
        self._jumps: JumpFan | None = None

    def find_route(self, network: Network, crossings: Crossings) -> FoundRoute:
        """The same as `finder.find_route`."""
        goal, end = network.course.goal, network.course.end.system
        if network.ruleset.jump_points:
            # Where there is nothing to cross, each search is quick by itself.
            if goal == "time" and end and network.ship.location.system and network.campaign.places:
                self._jumps = self._jumps or JumpFan(network, crossings)
                return self._jumps.route(network, crossings) or find_route(network, crossings)
            return find_route(network, crossings)
        if (goal, end) not in self._found and end in self._batches:
            batch = self._batches[end]
            routes = _best_routes(network, batch) or [None] * len(batch)
            self._found |= {(goal, id): route for id, route in zip(batch, routes, strict=True)}
        return self._found.get((goal, end)) or best_route(network)


def _best_routes(network: Network, systems: Sequence[str]) -> list[FoundRoute | None] | None:
    campaign, ruleset, ship, course = network.campaign, network.ruleset, network.ship, network.course
    galaxy, start = network.galaxy, network.stops[0]
    if len(campaign.systems) <= ALL_PAIRS or not network.off_lane or any(ruleset.shortcuts(campaign, ship)):
        return None
    if not network.legs.parts or network.legs.parts[0] is not map_legs(campaign, off_lane=True):
        return None
    if network.costs(course.goal).solve_each(network.graph, np.ones(len(network.legs.lane), bool), start, []) is None:
        return None
    legs = _with_twins(network, [galaxy.slot[id] for id in systems])
    try:
        costs = ruleset.costs(campaign, ship, course, legs, course.goal)
    except NavigatorError:  # too much to count at once
        return None
    twins = range(len(network.legs.xy), len(legs.xy))
    graph = Graph(len(legs.xy), legs.origin, legs.target, network.progress)
    solved = costs.solve_each(graph, np.isfinite(costs.floor()), start, twins) or []

    def route(path: Sequence[int], acts: Sequence[str], end: str) -> FoundRoute | None:
        passed = [ship.location.system, *(galaxy.ids[node] for node in legs.target[path[:-1]].tolist())]
        if end in passed:
            return None
        lanes = [galaxy.lane_ids[lane] if lane >= 0 else "" for lane in legs.lane[path].tolist()]
        return FoundRoute(list(map(Hop, passed, [*passed[1:], end], lanes, acts or [""] * len(path))))

    return [one and route(one.legs, one.acts, end) for one, end in zip(solved, systems, strict=True)]


def _with_twins(network: Network, ends: list[int]) -> Legs:
    campaign, start, own = network.campaign, network.stops[0], network.legs.xy
    lasting, deep = map_legs(campaign, off_lane=True), [(x, y) for x, y in own[len(network.galaxy.ids) :].tolist()]
    xy: Floats = np.concatenate([own, own[ends]])
    twin = np.full(len(own), -1)
    twin[ends] = np.arange(len(own), len(xy))
    entering = np.flatnonzero(twin[lasting.target] >= 0)
    pairs: list[Ints] = [np.column_stack([lasting.origin[entering], twin[lasting.target[entering]]])]
    for end in ends:
        straight = np.concatenate(added_pairs(campaign, [start, end], deep, lanes_only=False))
        origins = straight[(straight[:, 1] == end) & (straight[:, 0] != end), 0]
        pairs.append(np.column_stack([origins, np.full(len(origins), twin[end])]))
    leaving = added_pairs(campaign, [start, ends[0]], deep, lanes_only=False)[0]
    origin, target = np.concatenate([*pairs, leaving[leaving[:, 1] != start]]).T
    lane = np.concatenate([lasting.lane[entering], np.full(len(origin) - len(entering), -1)])
    added = Legs(xy, origin, target, lane, np.hypot(*(xy[target] - xy[origin]).T))
    origin, target, lane, length = (
        np.concatenate([getattr(one, name) for one in (lasting, added)]) for name in _COLUMNS
    )
    return Legs(xy, origin, target, lane, length, (lasting, added))
