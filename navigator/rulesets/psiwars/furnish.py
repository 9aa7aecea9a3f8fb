"""Psi-Wars' part in a generated galaxy."""

import math
from collections.abc import Iterator
from random import Random

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Record
from navigator.campaign.space.indexes import Galaxy
from navigator.rulesets.psiwars.fields import Approach, Crew, Current, Storm
from navigator.rulesets.psiwars.skills import PARSECS_AN_HOUR, SKIP_HOURS

# Most connections are easy, so that the hard ones make choke points.
_MINOR_LANES = (0, 0, 0, 1, 1, 2, 2, 3, 4, 5)
_APPROACHES = (2, 3, 8, 9, 10)
_RATING = 3
_SKIP_PARSECS = PARSECS_AN_HOUR * SKIP_HOURS  # for each rating


def furnished(campaign: Campaign, random: Random) -> Iterator[Record]:
    for lane in campaign.lanes.values():
        if lane.kind != "major" and (difficulty := random.choice(_MINOR_LANES) + 4 * (lane.kind == "wormhole")):
            yield Current(difficulty, chart=int(difficulty > 1 and random.random() < 0.3)).on(lane)
    rating, ports = _supplied(campaign)
    for system in campaign.systems.values():
        own = Approach(random.choice(_APPROACHES)).on(system) if random.random() < 0.04 else system
        if own is not system or system.id in ports:
            yield replace(own, port=own.port or system.id in ports)
    for region in campaign.regions.values():
        if region.kind == "storm":
            yield Storm(random.randint(1, 4)).on(region)
    for ship in campaign.ships.values():
        yield Crew(navigation=15, rating=rating, mechanic=13, cartography=12, area_knowledge=12).on(ship)


def _supplied(campaign: Campaign) -> tuple[int, set[str]]:
    """The drive rating and the further ports with which a ship can follow the lanes to the loneliest star."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order, minimum_spanning_tree

    galaxy = campaign.index(Galaxy)
    ends, size = np.unique(galaxy.ends[galaxy.lane_alive], axis=0), len(galaxy.ids)
    if not len(ends):
        return _RATING, set()
    lengths = np.hypot(*(galaxy.xy[ends[:, 0]] - galaxy.xy[ends[:, 1]]).T) + 1e-6  # to scipy, 0 is no lane
    # Before 1.17.1, scipy takes only 32-bit indices here.
    tree = minimum_spanning_tree(csr_array((lengths, tuple(ends.T.astype(np.int32))), shape=(size, size)))
    rating = max(math.ceil(math.sqrt(tree.data.max() / _SKIP_PARSECS)), _RATING)
    order, before = breadth_first_order(tree, int(galaxy.port.argmax()), directed=False)
    xy, port, ports = galaxy.xy.tolist(), galaxy.port.tolist(), set()
    flown = [0.0] * size  # since the last port
    for node, last in zip(order[1:].tolist(), before[order[1:]].tolist(), strict=True):
        lane = math.dist(xy[last], xy[node])
        if flown[last] + lane > rating**2 * _SKIP_PARSECS:
            flown[last] = 0.0
            ports.add(galaxy.ids[last])
        flown[node] = 0.0 if port[node] else flown[last] + lane
    return rating, ports
