"""A map as a scene for Foundry Virtual Tabletop: a picture on Foundry's own grid, and a pin for each place."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import quote

import msgspec

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import NAV_SQUARES
from navigator.campaign.records import Place, System
from navigator.campaign.space.grids import HEX_COLUMN
from navigator.campaign.space.importance import worths
from navigator.campaign.space.indexes import Galaxy, places_in
from navigator.campaign.space.whereabouts import location_of
from navigator.geometry.camera import Box, Camera
from navigator.geometry.projection import framing, position
from navigator.geometry.scene import Sheet

MOST_PINS = 2000  # Foundry draws each one by itself, and slows down past this.
UNTRIED = "The scene fits Foundry 13's published types, but has not been opened in Foundry."
_GRIDLESS, _SQUARES, _HEX_COLUMNS = 0, 1, 4  # In the last, the second column sits half a hex lower, as ours does.
_SMALLEST_CELL, _USUAL_CELL = 20, 100  # pixels
_USUAL_SIDE, _LONGEST_SIDE = 4000, 8192
_CORE_VERSION = "13.345"


class Layout(NamedTuple):
    """Where the map lies on the scene, whose grid starts at its top left corner."""

    camera: Camera
    grid: int
    cell: int  # pixels
    distance: float
    units: str
    remark: str = ""

    @property
    def size(self) -> tuple[int, int]:
        return round(self.camera.width), round(self.camera.height)


def layout_of(campaign: Campaign, sheet: Sheet) -> Layout:
    if sheet.view == "nav":
        cell = _USUAL_SIDE // NAV_SQUARES
        return Layout(_camera((-0.5, -0.5), cell, _USUAL_SIDE, _USUAL_SIDE), _SQUARES, cell, 1, "squares")
    box = framing(campaign, sheet)
    settings = campaign.settings
    if sheet.view == "galaxy" and settings.grid != "none":
        if layout := _on_grid(box, settings.grid_origin, settings.grid_size, hexes=settings.grid == "hex"):
            return layout
        remark = f"The map has too many cells for a picture of {_LONGEST_SIDE:,} pixels, so the scene has no grid."
        return _gridless(box, "pc")._replace(remark=remark)
    return _gridless(box, "pc" if sheet.view == "galaxy" else "")


def _on_grid(box: Box, origin: Point, size: float, *, hexes: bool) -> Layout | None:
    # Foundry's first hex has its left corner on the scene's left edge, and its centre on the top edge.
    start = (origin[0] - size / math.sqrt(3), origin[1]) if hexes else origin
    across = 2 * HEX_COLUMN * size if hexes else size  # Hexes repeat every second column.
    left = start[0] + math.floor(round((box[0] - start[0]) / across, 9)) * across
    top = start[1] + math.floor(round((box[1] - start[1]) / size, 9)) * size
    columns, rows = math.ceil((box[2] - left) / size), math.ceil((box[3] - top) / size)
    cell = min(max(_USUAL_SIDE // max(columns, rows), _USUAL_CELL), _LONGEST_SIDE // max(columns, rows), 1000)
    if cell < _SMALLEST_CELL:
        return None
    camera = _camera((left, top), cell / size, columns * cell, rows * cell)
    return Layout(camera, _HEX_COLUMNS if hexes else _SQUARES, cell, size, "pc")


def _gridless(box: Box, units: str) -> Layout:
    width, height = box[2] - box[0], box[3] - box[1]
    scale = _USUAL_SIDE / max(width, height)
    camera = Camera.fitting(box, max(round(width * scale), 1000), max(round(height * scale), 1000))
    return Layout(camera, _GRIDLESS, _USUAL_CELL, _USUAL_CELL / camera.scale if units else 1, units)


def _camera(corner: Point, scale: float, width: int, height: int) -> Camera:
    return Camera((corner[0] + width / 2 / scale, corner[1] + height / 2 / scale), scale, width, height)


def scene(campaign: Campaign, sheet: Sheet, layout: Layout, title: str, picture: str, colour: str) -> bytes:
    """`picture` is the name of its file, and `colour` that of the space around it."""
    width, height = layout.size
    pins = list(_pins(campaign, sheet, layout))[:MOST_PINS]
    data = {
        "name": title or "Star map",
        "navigation": False,  # The GM decides when it is shown.
        "background": {"src": quote(picture)},
        "backgroundColor": colour,
        "width": width,
        "height": height,
        "padding": 0,
        # The picture has the grid drawn on it already.
        "grid": {
            "type": layout.grid,
            "size": layout.cell,
            "distance": layout.distance,
            "units": layout.units,
            "alpha": 0,
        },
        "tokenVision": False,
        "fog": {"exploration": False},
        "notes": pins,
        "_stats": {"coreVersion": _CORE_VERSION},  # Without this, Foundry would migrate it as a very old scene.
    }
    return msgspec.json.format(msgspec.json.encode(data))


def _pins(campaign: Campaign, sheet: Sheet, layout: Layout) -> Iterator[dict[str, Any]]:
    """The most important come first. Something that is only detected has no name, and gets no pin."""
    things: list[System | Place] = [*places_in(campaign, sheet.system)] if sheet.system else []
    if sheet.view == "galaxy":
        worth = worths(campaign)
        slot = campaign.index(Galaxy).slot
        things = [*sorted(campaign.systems.values(), key=lambda system: (-worth[slot[system.id]], system.name))]
    for thing in things:
        point = position(campaign, sheet, location_of(thing))
        # On any other map a moon shares its planet's spot, where its pin would hide the planet's.
        is_here = not isinstance(thing, Place) or thing.parent == sheet.around or thing.id == sheet.around
        if thing.name and point and is_here and layout.camera.sees(pixel := layout.camera.to_pixel(point)):
            yield {
                "x": round(pixel[0]),
                "y": round(pixel[1]),
                "text": thing.name,
                "iconSize": 32,
                "fontSize": 24,
                "global": True,
            }
