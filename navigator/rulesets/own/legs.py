"""The jumps that route search may use under the GM's rule: the lanes, and every pair of systems within range."""

from collections.abc import Sequence

import numpy as np

from navigator.campaign.campaign import LANE_ENDS, POSITIONS, Campaign, reading
from navigator.campaign.fields import Point
from navigator.campaign.parts.own_rule import Rule
from navigator.campaign.space.grids import cell_centre, cell_of
from navigator.campaign.space.indexes import Galaxy
from navigator.rulesets.own.figures import distances, unit_parsecs
from navigator.travel.costs import Legs
from navigator.travel.plan.routes.legs import extended, legs_of, map_legs, pairs_of

MOST_LEGS = 1_500_000  # with more pairs in range, search keeps to near neighbours and the course's own stops
MOST_EMPTY = 5_000  # cells of a map, past which no jump ends in an empty one


def legs_within(
    campaign: Campaign, rule: Rule, reach: float, deep: Sequence[Point], *, lanes: bool, empty: bool
) -> Legs | None:
    """None if there are too many."""
    settings = campaign.settings
    given = reach, lanes, rule.between.unit, settings.grid, settings.grid_size, settings.grid_origin
    if empty and settings.grid != "none" and (cells := _empty_cells(campaign)) is not None:
        points = [*deep, *cells]
        return campaign.derived(
            "own.empty legs",
            (*POSITIONS, *LANE_ENDS),
            lambda: _built(campaign, rule, reach, lanes, points),
            (given, tuple(deep)),
        )
    lasting = campaign.derived(
        ("own.legs", reach, lanes), (*POSITIONS, *LANE_ENDS), lambda: _built(campaign, rule, reach, lanes, []), given
    )
    if not (lasting and deep):
        return lasting
    galaxy, pairs = campaign.index(Galaxy), []
    xy = np.concatenate([galaxy.xy, deep])
    nodes = np.concatenate([np.flatnonzero(galaxy.alive), np.arange(len(galaxy.ids), len(xy))])
    for node in range(len(galaxy.ids), len(xy)):
        near = nodes[distances(rule, settings, np.broadcast_to(xy[node], (len(nodes), 2)), xy[nodes]) <= reach + 1e-9]
        pairs += [pairs_of(node, near), pairs_of(near, node)]
    return extended(lasting, deep, pairs)


def _built(campaign: Campaign, rule: Rule, reach: float, lanes: bool, points: Sequence[Point]) -> Legs | None:
    from scipy.spatial import KDTree

    galaxy, settings = campaign.index(Galaxy), campaign.settings
    xy = np.concatenate([galaxy.xy, np.reshape(points, (-1, 2))])
    nodes = np.concatenate([np.flatnonzero(galaxy.alive), np.arange(len(galaxy.ids), len(xy))])
    # Systems need not sit in the middle of their cells.
    radius = {"parsecs": reach, "hexes": reach + 1.16, "squares": (reach + 1) * 1.42}[rule.between.unit]
    tree, radius = KDTree(xy[nodes]), radius * unit_parsecs(rule, settings) + 1e-6
    sample = xy[nodes[:: len(nodes) // 200 + 1]]
    if np.mean(tree.query_ball_point(sample, radius, return_length=True)) * len(nodes) > MOST_LEGS * 2:
        return None
    pairs = nodes[tree.query_pairs(radius, output_type="ndarray")]
    pairs = pairs[distances(rule, settings, xy[pairs[:, 0]], xy[pairs[:, 1]]) <= reach + 1e-9]
    ends, lane = np.concatenate([pairs, pairs[:, ::-1]]), np.full(len(pairs) * 2, -1)
    if lanes:
        own = map_legs(campaign, off_lane=False)
        ends, lane = np.concatenate([np.column_stack([own.origin, own.target]), ends]), np.concatenate([own.lane, lane])
    order = np.argsort(ends[:, 0], kind="stable")
    return legs_of(xy, ends[order], lane[order])


def _empty_cells(campaign: Campaign) -> list[Point] | None:
    def found() -> list[Point] | None:
        if len(campaign.systems) > MOST_EMPTY:
            return None
        taken = {cell_of(campaign.settings, (system.x, system.y)) for system in campaign.systems.values()}
        columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*taken, strict=True))
        if len(columns) * len(rows) > MOST_EMPTY:
            return None
        cells = ((column, row) for column in columns for row in rows if (column, row) not in taken)
        return [cell_centre(campaign.settings, *cell) for cell in cells]

    return campaign.derived(
        "own.empty cells", (*POSITIONS, *reading("settings", "grid", "grid_size", "grid_origin")), found
    )
