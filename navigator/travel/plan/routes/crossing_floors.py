"""The least that each crossing of each system can cost, for the whole map at once.

Working out one crossing in full is slow. With these, search does that only for the few that may be the best.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Bools, Floats, Ints, Polygon, radii_of
from navigator.campaign.records import Terrain
from navigator.campaign.space.ephemeris import depends_on_hour
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.space.own_hazards import own_hazards
from navigator.campaign.space.whereabouts import is_placed, square_of
from navigator.travel.plan.routes.crossings import Crossings, jump_point
from navigator.travel.plan.routes.graph import Graph
from navigator.travel.plan.routes.network import Network

_MOST_UNMEASURED = 600
_NOWHERE = (np.nan, np.nan)  # the square of a spot whose crossings are not measured on a nav map


class _Spots(NamedTuple):
    locations: list[Location]
    systems: Ints  # as slots
    squares: Floats
    placed: Bools  # otherwise it is a whole system

    @classmethod
    def of(cls, campaign: Campaign, locations: list[Location]) -> "_Spots":
        slot = campaign.index(Galaxy).slot
        squares = [
            (campaign.systems[one.system].model == "nav" and square_of(campaign, one)) or _NOWHERE for one in locations
        ]
        systems = np.array([slot[one.system] for one in locations], np.intp)
        return cls(
            locations, systems, np.array(squares, float).reshape(-1, 2), np.array(list(map(is_placed, locations)), bool)
        )

    def then(self, *others: "_Spots") -> "_Spots":
        locations, *arrays = zip(self, *others, strict=True)
        return _Spots([one for part in locations for one in part], *map(np.concatenate, arrays))


@dataclass(frozen=True, eq=False)
class CrossingFloors:
    """A graph whose nodes are the legs between the stars, then the `start`, the `end`, and then every port.

    Each of its edges is a crossing: from where a leg arrives, or from a port, to a port or to where a leg leaves.
    """

    start: int
    end: int
    arriving: list[Location]  # by node
    leaving: list[Location]
    graph: Graph
    # These are by edge.
    hours: Floats
    fuel: Floats
    risk: Floats
    plain: Bools  # it has no waypoints and a known start, so that its real cost is that of `Crossings.between`
    refuelling: float  # the least hours that each unit of fuel takes to come aboard


def crossing_floors(network: Network, crossings: Crossings) -> CrossingFloors | None:
    """None if the rules inside systems give no floors, or the course has an end in deep space."""
    visits = tuple(network.visits)
    if not all(visit[0].system for visit in visits) or not crossings.floors(np.zeros((0, 2))):
        return None
    return crossings.kept(
        ("floors", crossings.wary), ("lanes",), lambda: _worked_out(network, crossings), (network.legs, visits)
    )


def _worked_out(network: Network, crossings: Crossings) -> CrossingFloors:
    campaign, galaxy = network.campaign, network.galaxy
    leaving, arriving, ports = crossings.kept("spots", ("lanes",), lambda: _spots(network, crossings), network.legs)
    ends = _Spots.of(campaign, [network.ship.location, network.course.end])
    start = len(leaving.locations)
    leaving, arriving = leaving.then(ends, ports), arriving.then(ends, ports)

    origin, target = _pairs(arriving.systems, leaving.systems)
    is_port = np.arange(len(leaving.systems)) > start + 1
    wanted = (origin != start + 1) & (target != start) & ~(is_port[origin] & is_port[target])
    origin, target = origin[wanted], target[wanted]
    system = arriving.systems[origin]

    with_waypoints = [galaxy.slot[stop.system] for stop in network.course.via if is_placed(stop)]
    plain = ~np.isin(system, with_waypoints)
    starts, stops = arriving.squares[origin], leaving.squares[target]
    offsets = np.where(plain[:, None], np.nan_to_num(stops - starts), 0.0)
    least = crossings.floors(offsets)
    assert least
    damage = _sure_damage(campaign, crossings, system, starts, stops) * offsets.any(axis=1)
    # A hazard of the GM's own may make a check easier than it is in empty space.
    helped = [galaxy.slot[one.system] for one in own_hazards(campaign) if isinstance(one, Terrain)]
    risk = np.where(np.isin(system, helped), 0.0, crossings.risks(damage, least.success))
    # A crossing among orbits has no floor. Where they are few and stay as they are, their real figures serve.
    if not is_placed(network.ship.location) or network.ship.location.surface is not None:
        plain &= origin != start
    is_unmeasured = plain & np.isnan(stops - starts).any(axis=1)
    unmeasured = np.flatnonzero(is_unmeasured & leaving.placed[target])
    for edge in unmeasured.tolist() if len(unmeasured) <= _MOST_UNMEASURED and not depends_on_hour(campaign) else ():
        crossing = crossings.priced(arriving.locations[origin[edge]], (), leaving.locations[target[edge]])
        if not crossing.refusal:
            least.hours[edge], least.fuel[edge] = crossing.hours, crossing.fuel
    graph = Graph(len(leaving.systems), origin, target)
    return CrossingFloors(
        start,
        start + 1,
        arriving.locations,
        leaving.locations,
        graph,
        least.hours,
        least.fuel,
        risk,
        plain,
        least.refuelling,
    )


def _spots(network: Network, crossings: Crossings) -> tuple[_Spots, _Spots, _Spots]:
    """Where each leg leaves, where it arrives, and every port."""
    campaign, galaxy, legs = network.campaign, network.galaxy, network.legs
    lanes = [campaign.lanes[galaxy.lane_ids[lane]] for lane in legs.lane.tolist()]
    leaving, arriving = (
        [jump_point(campaign, lane, galaxy.ids[node]) for lane, node in zip(lanes, nodes.tolist(), strict=True)]
        for nodes in (legs.origin, legs.target)
    )
    ports = [port for system in campaign.systems for port in crossings.ports_of(system)]
    return _Spots.of(campaign, leaving), _Spots.of(campaign, arriving), _Spots.of(campaign, ports)


def _pairs(first: Ints, second: Ints) -> tuple[Ints, Ints]:
    """Every pair of an index into each at which the two hold the same number, in order of the first."""
    order = np.argsort(second, kind="stable")
    begins = np.searchsorted(second[order], first)
    counts = np.searchsorted(second[order], first, side="right") - begins
    offsets = np.repeat(begins - (counts.cumsum() - counts), counts)
    return np.repeat(np.arange(len(first)), counts), order[offsets + np.arange(len(offsets))]


def _sure_damage(campaign: Campaign, crossings: Crossings, system: Ints, starts: Floats, ends: Floats) -> Floats:
    """By edge, from the round terrain that no way can miss: it holds an end, or rings one end and not the other."""
    slot = campaign.index(Galaxy).slot
    rows = [
        (slot[one.system], *one.shape.centre, *radii_of(one.shape), damage)
        for one in campaign.terrain.values()
        if one.shape and not isinstance(one.shape, Polygon) and (damage := crossings.least_damage(one))
    ]
    table = np.array(rows, float).reshape(-1, 6)
    edge, terrain = _pairs(system, table[:, 0].astype(np.intp))
    _, x, y, inner, outer, damage = table.T
    first, last = (np.hypot(side[:, 0][edge] - x[terrain], side[:, 1][edge] - y[terrain]) for side in (starts, ends))
    met = (np.minimum(first, last) <= outer[terrain]) & (np.maximum(first, last) >= inner[terrain])
    return np.bincount(edge[met], damage[terrain[met]], len(system)).astype(float)
