"""The lanes between stars: provinces well joined within, a few passes between them, and trunk routes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra, minimum_spanning_tree
from scipy.spatial import Delaunay, KDTree

from navigator.campaign.parts.shapes import Bools, Floats, Ints

_PROVINCE = 12  # systems


@dataclass(frozen=True)
class Network:
    xy: Floats
    ends: Ints

    def nearest(self, sources: Ints) -> tuple[Floats, Ints, Ints]:
        """For each system: how far by lane the nearest source is, the next system toward it, and which it is."""
        graph = _graph(self.ends, _lengths(self.xy, self.ends), len(self.xy))
        far, toward, source = dijkstra(graph, False, sources, return_predecessors=True, min_only=True)
        return far, toward.astype(np.intp), source.astype(np.intp)


def weave(xy: Floats, rng: Generator) -> Network:
    """Every system can be reached, and no two lanes cross. The stars must be in random order."""
    pairs = _neighbours(xy)
    length = _lengths(xy, pairs)
    province = np.asarray(KDTree(xy[: max(len(xy) // _PROVINCE, 1)]).query(xy)[1])
    border = province[pairs[:, 0]] != province[pairs[:, 1]]
    kept = _spanning(pairs, length * rng.uniform(1, 1.3, len(pairs)) * np.where(border, 1.8, 1), len(xy))
    kept |= ~border & (length < 2.4) & (rng.random(len(pairs)) < 0.5)
    passes = _shortest_between(province, pairs, np.where(kept, 0, length))
    kept[passes[(length[passes] < 4) & (rng.random(len(passes)) < 0.75)]] = True
    return Network(xy, pairs[kept])


def spread(xy: Floats, count: int) -> Ints:
    """The first system and others that lie well apart, none of them a lonely one."""
    loneliness = np.asarray(KDTree(xy).query(xy[: count * 8], [min(6, len(xy))])[0]).ravel()
    pool = np.union1d(0, np.argsort(loneliness, kind="stable")[: max(len(loneliness) * 3 // 4, count)])
    chosen = []
    apart = np.full(len(pool), np.inf)
    for _ in range(min(count, len(pool))):
        chosen.append(pool[apart.argmax()])
        apart = np.minimum(apart, np.hypot(*(xy[pool] - xy[chosen[-1]]).T))
    return np.array(chosen)


def trunks(network: Network, hubs: Ints, rng: Generator) -> Bools:
    """For each lane, whether it is on one of the routes that join the hubs."""
    ends = network.ends
    count = len(network.xy)
    far, toward, hub = network.nearest(hubs)
    cost = far[ends].sum(axis=1) + _lengths(network.xy, ends)
    links = _shortest_between(hub, ends, cost)
    links = links[_spanning(np.sort(hub[ends[links]]), cost[links], count) | (rng.random(len(links)) < 0.2)]
    on_trunk = np.zeros(count, bool)
    front = ends[links].ravel()
    while len(front):
        on_trunk[front] = True
        front = toward[front][toward[front] >= 0]
    a, b = ends.T
    major: Bools = (on_trunk[a] & (toward[a] == b)) | (on_trunk[b] & (toward[b] == a))
    major[links] = True
    return major


def wormholes(network: Network, count: int, rng: Generator) -> list[tuple[int, int]]:
    """Short cuts between systems that are near across space and far by lane."""
    found: set[tuple[int, int]] = set()
    reach = np.ptp(network.xy, axis=0).max()
    for start in rng.choice(len(network.xy), count, replace=False).tolist():
        across = np.hypot(*(network.xy - network.xy[start]).T)
        detour = network.nearest(np.array([start]))[0] / np.maximum(across, reach / 8)
        detour[network.ends[(network.ends == start).any(axis=1)]] = 0
        detour[[end for pair in found for end in pair]] = 0
        detour[across > reach / 3] = 0
        end = int(detour.argmax())
        if detour[end]:
            found.add((min(start, end), max(start, end)))
    return sorted(found)


def _neighbours(xy: Floats) -> Ints:
    """The Gabriel graph: pairs with no third star in the circle between them. It holds a spanning tree."""
    if len(xy) < 4:
        order = np.argsort(xy[:, np.ptp(xy, axis=0).argmax()])
        return np.sort(np.column_stack([order[:-1], order[1:]]))
    corners = Delaunay(xy).simplices.astype(np.intp)
    sides = np.sort(np.stack([np.roll(corners, 1, axis=1), np.roll(corners, 2, axis=1)], axis=2).reshape(-1, 2))
    opposite = xy[corners.ravel()]
    obtuse = ((xy[sides[:, 0]] - opposite) * (xy[sides[:, 1]] - opposite)).sum(axis=1) < 0
    keys, side = np.unique(_keys(sides, len(xy)), return_inverse=True)
    return np.column_stack(np.divmod(keys[np.bincount(side, obtuse) == 0], len(xy)))


def _shortest_between(group: Ints, pairs: Ints, cost: Floats) -> Ints:
    """The cheapest of the pairs between each two groups."""
    between = np.sort(group[pairs])
    order = np.argsort(cost, kind="stable")
    order = order[between[order, 0] != between[order, 1]]
    cheapest: Ints = order[np.unique(_keys(between[order], len(group)), return_index=True)[1]]
    return cheapest


def _spanning(pairs: Ints, cost: Floats, count: int) -> Bools:
    tree = minimum_spanning_tree(_graph(pairs, cost, count)).tocoo()
    return np.isin(_keys(pairs, count), _keys(np.sort(np.column_stack(tree.coords)), count))


def _graph(pairs: Ints, cost: Floats, count: int) -> Any:
    rows, columns = pairs.astype(np.int32).T
    return csr_array((cost, (rows, columns)), shape=(count, count))


def _keys(pairs: Ints, count: int) -> NDArray[np.int64]:
    return pairs[:, 0].astype(np.int64) * count + pairs[:, 1]


def _lengths(xy: Floats, pairs: Ints) -> Floats:
    lengths: Floats = np.hypot(*(xy[pairs[:, 0]] - xy[pairs[:, 1]]).T)
    return lengths
