"""How a large galaxy is cut into pages of an atlas."""

import math

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.space.indexes import Galaxy, spacing
from navigator.geometry.camera import Box
from navigator.geometry.projection import framing
from navigator.geometry.scene import Sheet
from navigator.render.layers.galaxy import ALL_NAMED
from navigator.render.layers.hexes import WHOLE, is_traveller

MOST_TILES = 48
_ROOM = 58.0  # pixels between neighbours at which nearly all can be named
_OVERLAP = 0.04


def tiles_of(campaign: Campaign, size: tuple[float, float]) -> list[tuple[Box, list[str]]]:
    """Row by row, each with the ids of its own systems. An empty one is left out, and a small map has none."""
    if len(campaign.systems) <= ALL_NAMED:
        return []
    galaxy = campaign.index(Galaxy)
    left, top, right, bottom = framing(campaign, Sheet())
    slots = np.flatnonzero(galaxy.alive)
    scale = WHOLE / campaign.settings.grid_size if is_traveller(campaign) else _ROOM / spacing(campaign)
    while True:
        shape = [
            max(math.ceil(length * scale / side), 1)
            for length, side in zip((right - left, bottom - top), size, strict=True)
        ]
        step = np.array([right - left, bottom - top]) / shape
        cells = np.clip(((galaxy.xy[slots] - (left, top)) // step).astype(np.intp), 0, np.subtract(shape, 1))
        codes = cells[:, 1] * shape[0] + cells[:, 0]
        if len(used := np.unique(codes)) <= MOST_TILES:
            break
        scale *= 0.9
    tiles = []
    for code in used.tolist() if len(used) > 1 else ():
        corner = np.array([left, top]) + step * divmod(code, shape[0])[::-1]
        x0, y0 = (corner - step * _OVERLAP).tolist()
        x1, y1 = (corner + step * (1 + _OVERLAP)).tolist()
        tiles.append(((x0, y0, x1, y1), [galaxy.ids[slot] for slot in slots[codes == code].tolist()]))
    return tiles
