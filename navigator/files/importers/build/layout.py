"""Positions for systems that have only links. Neighbours come out about one unit apart."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from navigator.campaign.parts.shapes import Floats, Ints
from navigator.progress import Progress

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_PIVOTS = 12
_SMALL = 400  # systems for which every pair's distance can be weighed


def sunflower(count: int) -> Floats:
    """Evenly over a disc of radius 1, with a lone point in its centre."""
    steps = np.arange(count)
    radii = np.sqrt((steps + 0.5) / count) if count > 1 else np.zeros(count)
    return np.column_stack([radii * np.cos(steps * _GOLDEN_ANGLE), radii * np.sin(steps * _GOLDEN_ANGLE)])


def laid_out(count: int, links: Ints, progress: Progress) -> Floats:
    """Each connected group is drawn by itself, and the groups are set in rows from the largest down."""
    groups = []
    for done, (members, graph) in enumerate(_groups(count, links)):
        if not done % 50:
            progress(done / count, "Laying out the map")
        points = sunflower(len(members)) * 0.7 if graph is None else _drawn(graph, progress)
        groups.append((members, points - points.min(axis=0), points.max(axis=0) - points.min(axis=0) + 1.5))
    width = max(1.2 * math.sqrt(sum(size[0] * size[1] for *_, size in groups)), *(size[0] for *_, size in groups))
    placed, x, y, height = np.zeros((count, 2)), 0.0, 0.0, 0.0
    for members, points, size in sorted(groups, key=lambda group: -group[2][1]):
        if x and x + size[0] > width:
            x, y, height = 0.0, y + height, 0.0
        placed[members] = points + np.array([x, y])
        x, height = x + size[0], max(height, size[1])
    return placed


def _groups(count: int, links: Ints) -> Iterator[tuple[Ints, Any]]:
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    graph = csr_array((np.ones(len(links)), (links[:, 0], links[:, 1])), shape=(count, count))
    labels = connected_components(graph, directed=False)[1]
    order = np.argsort(labels, kind="stable")
    graph, start = (graph + graph.T).tocsr()[order][:, order], 0
    for size in np.bincount(labels):
        yield order[start : start + size], graph[start : start + size, start : start + size] if size > 3 else None
        start += size


def _drawn(graph: Any, progress: Progress) -> Floats:
    """Multidimensional scaling of the jumps from a few far-apart systems gives the shape. Crowds are then spread."""
    from scipy.sparse.csgraph import dijkstra

    count = graph.shape[0]
    if count <= _SMALL:
        jumps = dijkstra(graph, unweighted=True)
        from_pivots = jumps[:: count // (4 * _PIVOTS) + 1]
    else:
        rows = [dijkstra(graph, unweighted=True, indices=[0])[0]]
        while len(rows) < _PIVOTS:
            rows.append(dijkstra(graph, unweighted=True, indices=[int(np.min(rows, axis=0).argmax())])[0])
        from_pivots = np.array(rows)
    squares = from_pivots**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    strengths, axes = np.linalg.eigh(centred @ centred.T)
    points = centred.T @ axes[:, :-3:-1] / np.maximum(strengths[:-3:-1], 1e-9) ** 0.25
    links = np.column_stack(graph.nonzero())
    points /= max(np.linalg.norm(points[links[:, 0]] - points[links[:, 1]], axis=1).mean(), 1e-9)
    points += np.random.default_rng(0).normal(0, 0.05, points.shape)  # Two systems on one spot would never move apart.
    return _eased(_relaxed(points, jumps) if count <= _SMALL else points, progress)


def _relaxed(points: Floats, jumps: Floats) -> Floats:
    """Stress majorisation: each pair tends to lie as many units apart as it is jumps."""
    weights = np.divide(1, jumps**2, out=np.zeros_like(jumps), where=jumps > 0)
    at = points[:, 0] + 1j * points[:, 1]
    for _ in range(min(10 + 2 * len(at), 120)):
        apart = at[:, None] - at
        wanted = (weights * (at + jumps * apart / np.maximum(abs(apart), 1e-9))).sum(axis=1) / weights.sum(axis=1)
        at = 0.2 * at + 0.8 * wanted
    return np.column_stack([at.real, at.imag])


def _eased(points: Floats, progress: Progress) -> Floats:
    """Push apart whatever crowds."""
    from scipy.spatial import KDTree

    points = points * max(1.0, math.sqrt(len(points) / 12 / max(points.var(axis=0).mean(), 1e-9)))
    rounds = min(max(400_000 // len(points), 4), 25)
    for done in range(rounds):
        progress(done / rounds, "Laying out the map")
        distances, nearest = (np.asarray(found)[:, 1:] for found in KDTree(points).query(points, k=4))
        if distances.min() > 0.55:
            break
        push = np.maximum(0.7 - distances, 0) / np.maximum(distances, 1e-9) / 2
        points = points + ((points[:, None] - points[nearest]) * push[..., None]).sum(axis=1)
    return points
