"""The gaps between a generated galaxy's stars, and closing those that its ship could not cross."""

import math
from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.own_rule import Rule
from navigator.campaign.parts.shapes import Bools, Floats
from navigator.campaign.records import System
from navigator.campaign.space.grids import cell_centre, cell_of
from navigator.rulesets.own.figures import distances, unit_parsecs

_NEIGHBOURS = 12  # of each star, among which its jumps are looked for
_TURNS = np.radians([0, 30, -30, 60, -60, 90, -90, 120, -120, 150, -150, 180])


class Gaps:
    def __init__(self, campaign: Campaign, rule: Rule) -> None:
        from scipy.spatial import KDTree

        self._settings = campaign.settings
        self._rule = rule
        self._systems = list(campaign.systems.values())
        self._xy = xy = np.array([(system.x, system.y) for system in self._systems])
        near = np.asarray(KDTree(xy).query(xy, min(_NEIGHBOURS + 1, len(xy)))[1])[:, 1:]
        self._pairs = np.column_stack([np.repeat(np.arange(len(xy)), near.shape[1]), near.ravel()])
        self._apart = distances(rule, self._settings, xy[self._pairs[:, 0]], xy[self._pairs[:, 1]])

    def joined(self, reach: float) -> Bools:
        """The largest group of stars that a ship with this range can get about."""
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        pairs = self._pairs[self._apart <= reach]
        joins = coo_array((np.ones(len(pairs)), tuple(pairs.T)), shape=(len(self._xy),) * 2)
        groups = connected_components(joins, directed=False)[1]
        largest: Bools = groups == np.bincount(groups).argmax()
        return largest

    def closed(self, reach: float) -> Iterator[System]:
        """Each star outside that group, moved to within range of it. The nearest go first, and others join on them."""
        from scipy.spatial import KDTree

        joined = self.joined(reach)
        settled = self._xy[joined]
        tree = KDTree(settled)
        outside = np.flatnonzero(~joined)
        added = np.empty((0, 2))
        for slot in outside[np.argsort(tree.query(self._xy[outside])[0], kind="stable")].tolist():
            star = self._xy[slot]
            nearest = np.atleast_1d(tree.query(star, min(40, len(settled)))[1])
            others = np.concatenate([settled[nearest], added])
            others = others[np.argsort(np.hypot(*(others - star).T), kind="stable")[:60]]
            spots = (spot for anchor in others for spot in self._spots(star, anchor, reach))
            x, y = next((spot for spot in spots if self._is_free(spot, float(tree.query(spot)[0]), added, reach)), star)
            added = np.concatenate([added, [(x, y)]])
            yield replace(self._systems[slot], x=round(float(x), 6), y=round(float(y), 6))

    def _spots(self, star: Floats, anchor: Floats, reach: float) -> Iterator[Point]:
        """Within range of the anchor: where the star is, or else on the side that faces it."""
        radius = 0.95 * reach * unit_parsecs(self._rule, self._settings)
        turns = math.atan2(star[1] - anchor[1], star[0] - anchor[0]) + _TURNS
        ring = anchor + radius * np.column_stack([np.cos(turns), np.sin(turns)])
        for x, y in [star.tolist(), *ring.tolist()]:
            spot = cell_centre(self._settings, *cell_of(self._settings, (x, y))) if self._on_cells else (x, y)
            if distances(self._rule, self._settings, np.array([anchor]), np.array([spot])).item() <= reach:
                yield spot

    def _is_free(self, spot: Point, to_settled: float, added: Floats, reach: float) -> bool:
        room = self._settings.grid_size * 0.7 if self._on_cells else reach * 0.15
        return bool(min(to_settled, np.hypot(*(added - spot).T).min(initial=math.inf)) > room)

    @property
    def _on_cells(self) -> bool:
        return self._rule.between.unit != "parsecs" and self._settings.grid != "none"
