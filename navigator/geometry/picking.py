"""What is under the cursor, or inside a box."""

import math
from typing import Any

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.shapes import Belt, Shape, bounds, contains, distance_to_lines
from navigator.campaign.records import Record
from navigator.campaign.space.indexes import places_in, terrain_in
from navigator.campaign.space.whereabouts import location_of
from navigator.geometry.backdrops import backdrops_on, box_of
from navigator.geometry.camera import Box, Camera, holds
from navigator.geometry.culling import Culled, Extents, area, regions_in
from navigator.geometry.markers import Marker, pin_markers, place_markers, ship_markers
from navigator.geometry.projection import outline_of, position
from navigator.geometry.scene import Sheet

# How many pixels a click may miss by.
_SYSTEM_REACH, _GLYPH_SLACK, _LINE_SLACK = 11.0, 4.0, 5.0
_MOST = 20


def pick(campaign: Campaign, sheet: Sheet, camera: Camera, pixel: Point, text_scale: float = 1.0) -> list[Record]:
    """Topmost first: places and systems, ships, pins, lanes, terrain and regions, backdrops. Then the nearest first."""
    point = camera.to_world(pixel)
    camera = camera.magnified(text_scale)
    pixel = camera.to_pixel(point)
    systems, lanes = _systems_and_lanes(campaign, point, camera.scale) if sheet.view == "galaxy" else ([], [])
    areas = _areas(campaign, sheet, (*point, *point))
    return [
        *systems,
        *_under(place_markers(campaign, sheet, camera), pixel),
        *_under(ship_markers(campaign, sheet, camera), pixel),
        *_under(pin_markers(campaign, sheet, camera), pixel),
        *lanes,
        *(one for one, shape in areas if _covers(shape, point, camera.scale)),
        *(one for one in reversed(backdrops_on(campaign, sheet)) if holds(box_of(campaign, one), (*point, *point))),
    ]


def within(campaign: Campaign, sheet: Sheet, box: Box) -> list[Record]:
    """Everything that lies wholly inside a box of world coordinates, whichever two opposite corners it names."""
    box = min(box[0], box[2]), min(box[1], box[3]), max(box[0], box[2]), max(box[1], box[3])
    found: list[Record] = []
    if sheet.view == "galaxy":
        culled = Culled(campaign, box)
        galaxy, slots, lanes = culled.galaxy, culled.systems(), culled.lanes()
        found += [campaign.systems[galaxy.ids[slot]] for slot in slots]
        found += [campaign.lanes[galaxy.lane_ids[lane]] for lane in lanes[np.isin(galaxy.ends[lanes], slots).all(1)]]
    located: list[tuple[Record, Any]] = [(place, location_of(place)) for place in places_in(campaign, sheet.system)]
    located += [(ship, ship.location) for ship in campaign.ships.values()]
    located += [(pin, pin.location) for pin in campaign.pins.values()]
    found += [one for one, at in located if (point := position(campaign, sheet, at)) and holds(box, (*point, *point))]
    found += [record for record, shape in _areas(campaign, sheet, box) if holds(box, bounds(shape))]
    return found + [one for one in backdrops_on(campaign, sheet) if holds(box, box_of(campaign, one))]


def _systems_and_lanes(campaign: Campaign, point: Point, scale: float) -> tuple[list[Record], list[Record]]:
    (x, y), reach = point, _SYSTEM_REACH / scale
    culled = Culled(campaign, (x - reach, y - reach, x + reach, y + reach))
    galaxy, slots, lanes = culled.galaxy, culled.systems(), culled.lanes()
    to_systems = np.hypot(*(galaxy.xy[slots] - point).T)
    to_lanes = distance_to_lines(point, galaxy.xy[galaxy.ends[lanes, 0]], galaxy.xy[galaxy.ends[lanes, 1]])
    near = [slots[i] for i in np.argsort(to_systems)[:_MOST] if to_systems[i] <= reach]
    beside = [lanes[i] for i in np.argsort(to_lanes)[:_MOST] if to_lanes[i] <= _LINE_SLACK / scale]
    return [campaign.systems[galaxy.ids[s]] for s in near], [campaign.lanes[galaxy.lane_ids[s]] for s in beside]


def _under(spots: list[Marker[Any]], pixel: Point) -> list[Record]:
    near = [spot for spot in spots if math.dist(spot.pixel, pixel) <= spot.radius + _GLYPH_SLACK]
    return [spot.record for spot in sorted(near, key=lambda spot: math.dist(spot.pixel, pixel) - spot.radius)]


def _areas(campaign: Campaign, sheet: Sheet, box: Box) -> list[tuple[Record, Shape]]:
    """The smallest first, since it could not be picked otherwise."""
    if sheet.view == "galaxy":
        regions = sorted(regions_in(campaign, box), key=lambda one: area(campaign.index(Extents).of[one.id]))
        return [(region, region.shape) for region in regions]
    shapes = [(one, shape) for one in terrain_in(campaign, sheet.system) if (shape := outline_of(sheet, one))]
    return [(one, shape) for one, shape in sorted(shapes, key=lambda pair: area(bounds(pair[1])))]


def _covers(shape: Shape, point: Point, scale: float) -> bool:
    if isinstance(shape, Belt):  # it may be as thin as a line
        return shape.inner - _LINE_SLACK / scale <= math.dist(shape.centre, point) <= shape.outer + _LINE_SLACK / scale
    return bool(contains(shape, point)[0])
