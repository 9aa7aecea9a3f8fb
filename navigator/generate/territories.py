"""Territories from a column: each of its values becomes a faction that holds the space round its systems."""

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import Polygon
from navigator.campaign.records import Faction, Known, Record, Region, new_id
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.style.key import key_for
from navigator.campaign.style.public import is_shared
from navigator.errors import NavigatorError

_MOST_SURVEYED = 6_000  # systems; of more, an even sample draws the borders
_MOST_PIECES = 12  # of one territory


def territories_from(campaign: Campaign, detail: str) -> list[Record]:
    """They start hidden unless the players know the detail."""
    import shapely
    from scipy.spatial import KDTree

    galaxy, key = campaign.index(Galaxy), key_for(campaign, detail)
    slots = np.flatnonzero(galaxy.alive)
    slots = slots[:: len(slots) // _MOST_SURVEYED + 1]
    xy, first = np.unique(galaxy.xy[slots], axis=0, return_index=True)
    if not key or len(xy) < 3 or not any(swatch.named for swatch in key.classes):
        raise NavigatorError(f"{detail} does not name any holders. Choose a detail such as Allegiance or Region.")
    step = float(np.quantile(np.asarray(KDTree(xy).query(xy, min(5, len(xy)))[0])[:, -1], 0.7))
    points, codes = shapely.points(xy), key.codes[slots[first]]
    frame = shapely.box(*(xy.min(axis=0) - 9 * step), *(xy.max(axis=0) + 9 * step))
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(xy), extend_to=frame, ordered=True))
    known: Known = "charted" if is_shared(campaign, detail) else "hidden"
    factions, made = {faction.name: faction for faction in campaign.factions.values()}, list[Record]()
    for code, swatch in enumerate(key.classes):
        if not (swatch.named and swatch.values[0] and (held := codes == code).any()):
            continue
        near = shapely.union_all(shapely.buffer(np.asarray(points)[held], 2.4 * step, quad_segs=4)).buffer(-1.6 * step)
        land = near.intersection(shapely.union_all(cells[held], grid_size=step / 1e4)).buffer(-0.06 * step)
        name = swatch.label[:500]
        faction = factions.get(name) or Faction(id=new_id(), name=name, colour=swatch.dark, known=known)
        made.append(faction)
        for piece in sorted(shapely.get_parts(land), key=lambda piece: -piece.area)[:_MOST_PIECES]:
            if isinstance(piece := piece.simplify(0.05 * step), shapely.Polygon) and not piece.is_empty:
                outline, *holes = (
                    tuple((x, y) for x, y in np.round(ring.coords[:-1], 4).tolist())
                    for ring in (piece.exterior, *piece.interiors)
                )
                shape = Polygon(outline, tuple(holes[:200]))
                made.append(
                    Region(id=new_id(), name=name, kind="territory", shape=shape, faction=faction.id, known=known)
                )
    return made
