"""Why there is no route, and what would open one."""

from itertools import pairwise

import numpy as np

from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Floats, Ints
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.errors import NavigatorError
from navigator.figures import number
from navigator.travel.costs import Costs
from navigator.travel.plan.routes.graph import Graph
from navigator.travel.plan.routes.network import WALLS_FROM, Network

_LISTED = 3
_PAIRS_COMPARED = 1_000_000


def no_route(network: Network, costs: Costs) -> NavigatorError:
    floor = network.closed(own := costs.floor())
    sections = list(pairwise(network.stops))
    start, end = next((s for s in sections[:-1] if np.isinf(network.graph.costs_from(floor, s[0])[s[1]])), sections[-1])
    pieces = network.graph.pieces
    reasons = (
        _barriers(network, costs, own, floor, start, end)
        if pieces[start] == pieces[end]
        else [_gap(network, pieces, start, end)]
    )
    if network.off_lane and network.course.lanes_only:
        reasons.append("The course keeps to the lanes: allow travel off them.")
    return NavigatorError(" ".join([f"No route from {_name(network, start)} to {_name(network, end)}.", *reasons]))


def _barriers(network: Network, costs: Costs, own: Floats, floor: Floats, start: int, end: int) -> list[str]:
    """`own` is the ruleset's floor, before the course has closed what it avoids."""
    legs, reasons = network.legs, []
    for leg, backward in _in_the_way(network, own, floor, start, end):
        ends = legs.origin.item(leg), legs.target.item(leg)
        way = "from " + " to ".join(_name(network, node) for node in (ends[::-1] if backward else ends))
        if backward:
            reasons.append(f"The lane {way} runs only the other way: make it two-way.")
            continue
        if np.isinf(own[leg]):
            what = "lane" if legs.lane[leg] >= 0 else "way off the lanes"
            reasons.append(f"The {what} {way} is closed: {costs.obstacle(leg).rstrip('.')}.")
        for id in (id for id, avoided in network.avoided.items() if avoided[leg]):
            record = network.campaign.get(id)
            name = title_of(record) if record and id not in network.campaign.lanes else f"the lane {way}"
            reasons.append(f"The course avoids {name}: stop avoiding it.")
    reasons = list(dict.fromkeys(reasons))
    more = [f"There are {len(reasons) - _LISTED} more such obstacles."] if len(reasons) > _LISTED + 1 else []
    return reasons[:_LISTED] + (more or reasons[_LISTED:])


def _in_the_way(network: Network, own: Floats, floor: Floats, start: int, end: int) -> list[tuple[int, bool]]:
    """The fewest closed, avoided and one-way legs that a route meets, each with whether it is flown backward.

    On a large map, where one end is walled in, it is the easiest way through that wall.
    """
    legs, graph = network.legs, network.graph

    def difficulty(some: Ints | slice) -> Floats:
        """What the course itself avoids is the easiest to open, and a leg that is no lane the least worth naming."""
        closed = np.isinf(own[some]) * np.where(legs.lane[some] < 0, 100.0, 2.0)
        return np.where(np.isinf(floor[some]), closed + 1, 0.0)

    if graph.size >= WALLS_FROM and (wall := graph.wall(floor, start, end)):
        return [(wall[difficulty(np.array(wall)).argmin()], False)]
    against = np.flatnonzero(np.append(network.galaxy.one_way, False)[legs.lane])
    if len(against):
        origin, target = np.append(legs.origin, legs.target[against]), np.append(legs.target, legs.origin[against])
        graph = Graph(graph.size, origin, target, network.progress)
    weights, size = np.append(difficulty(slice(None)), np.full(len(against), 4.0)), len(floor)
    met = (leg for leg in graph.path(weights + 1e-6, start, end) or () if weights[leg])
    return [(leg, False) if leg < size else (against.item(leg - size), True) for leg in met]


def _gap(network: Network, pieces: Ints, start: int, end: int) -> str:
    xy, slots = network.legs.xy, len(network.galaxy.ids)
    if (deep := max(start, end)) >= slots and not network.off_lane:
        systems = np.flatnonzero(network.galaxy.alive)
        nearest = f": the nearest is {_name(network, _closest(xy, systems, deep))}" if len(systems) else ""
        return f"This ship travels only by lanes, and none meets deep space. Use a system{nearest}."
    near, far = np.flatnonzero(pieces == pieces[start]), np.flatnonzero(pieces == pieces[end])
    if len(near) * len(far) <= _PAIRS_COMPARED:
        apart = np.hypot(xy[near, :1] - xy[far, 0], xy[near, 1:] - xy[far, 1])
        b = int(far[apart.min(axis=0).argmin()])
    else:  # close in from each side in turn, which finds a narrow gap if not the narrowest
        b = _closest(xy, far, _closest(xy, near, end))
    a = _closest(xy, near, b)
    alone = [_name(network, node) for node, piece in ((start, near), (end, far)) if len(piece) == 1]
    cause = f"{' and '.join(alone)} {'is' if len(alone) == 1 else 'are'} on no lane" if alone else "No lanes join them"
    length = number(np.hypot(*(xy[a] - xy[b])), 1)
    if network.off_lane and not network.course.lanes_only:
        gap = f"from {_name(network, a)} to {_name(network, b)} ({length} pc)"
        return f"The ship's range is too short: the narrowest gap is {gap}."
    return f"{cause}. A lane from {_name(network, a)} to {_name(network, b)} ({length} pc) would close the gap."


def _closest(xy: Floats, nodes: Ints, to: int) -> int:
    offset = xy.take(nodes, axis=0) - xy[to]
    return int(nodes[np.einsum("ij,ij->i", offset, offset).argmin()])


def _name(network: Network, node: int) -> str:
    ids = network.galaxy.ids
    return name_of(network.campaign, Location(system=ids[node])) if node < len(ids) else "deep space"
