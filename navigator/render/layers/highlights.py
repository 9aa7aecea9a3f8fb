"""What an overlay picks out: the ends of a course, the selection, what is avoided, and what is being drawn."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainterPath

from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Ints, Shape
from navigator.campaign.records import System
from navigator.campaign.space.importance import ranks, systems_at
from navigator.campaign.space.indexes import Galaxy, terrain_in
from navigator.campaign.space.whereabouts import is_placed
from navigator.geometry.backdrops import backdrops_on, box_of
from navigator.geometry.culling import regions_in
from navigator.geometry.markers import Marker
from navigator.geometry.projection import outline_of, position
from navigator.geometry.scene import DrawnRoute, Overlay
from navigator.render.draw import signs
from navigator.render.draw.canvas import Canvas, polygon
from navigator.render.draw.pens import colour, pen
from navigator.render.draw.shapes import radius_for
from navigator.render.draw.text import Style, fitted, write
from navigator.render.labels.placement import Layout
from navigator.render.layers.areas import Figures, outline, path_of
from navigator.render.layers.galaxy import room_of, system_label
from navigator.render.layers.lanes import segments_of
from navigator.render.layers.routes import line_of

_MOST = 1_500  # systems or lanes picked out at once; more are sampled evenly
_MOST_NAMED, _MOST_STOPS, _STRETCH = 24, 12, 70


def paint_outlines(canvas: Canvas, overlay: Overlay) -> None:
    """Areas, lanes and backdrops, which lie under the routes."""
    theme = canvas.theme
    painter = canvas.painter
    for role, ids, shade, strength in (
        ("avoided", overlay.avoided, theme.danger, 0.9),
        ("hovered", frozenset({overlay.hovered} - {""}), theme.accent, 0.5),
        ("selected", overlay.selected, theme.accent, 1.0),
    ):
        if not ids:
            continue
        for path in _outlines(canvas, ids):
            if role == "avoided":
                with canvas.rastered(path.boundingRect()) as hatcher:
                    hatcher.fillPath(path, QBrush(colour(shade, 0.22), Qt.BrushStyle.BDiagPattern))
            painter.strokePath(path, pen(shade, 2 if role == "selected" else 1.5, strength))
        if canvas.sheet.view == "galaxy":
            segments = segments_of(canvas, _slots(canvas, role, ids)[1])
            canvas.lines(segments, shade, 4 if len(segments) < 200 else 1, strength * 0.6)
            if role == "avoided":
                canvas.stamp((signs.barred, 7.0), ((segments[:, :2] + segments[:, 2:]) / 2).tolist(), (9, 9))


def paint_highlights(canvas: Canvas, layout: Layout, overlay: Overlay, spots: list[Marker[Any]]) -> None:
    """Round glyphs. `spots` are the places, ships, pins and planned encounters in view."""
    radii = {spot.record.id: (spot.pixel, round(spot.radius)) for spot in spots}
    star = round(radius_for(room_of(canvas))) + 1 if canvas.sheet.view == "galaxy" else 0
    signed: list[tuple[str, frozenset[str], Callable[..., None]]] = [
        ("avoided", overlay.avoided, signs.barred),
        ("hovered", frozenset({overlay.hovered} - {""}), signs.halo),
        ("selected", overlay.selected, signs.brackets),
    ]
    aimed_at = overlay.end and (overlay.end.system if star else overlay.end.place)
    for role, ids, sign in signed:
        if role == "selected" and len(ids) == 1 and aimed_at in ids:  # the reticle says enough
            continue
        for pixel, radius in (found for id, found in radii.items() if id in ids):
            canvas.stamp((sign, radius + 5), [pixel], (radius + 8, radius + 8))
        if star and ids:
            pixels = canvas.camera.pixels(canvas.campaign.index(Galaxy).xy[_slots(canvas, role, ids)[0]]).tolist()
            canvas.stamp((sign, star + 4), pixels, (star + 7,) * 2)

    def pixel_of(location: Location | None) -> tuple[Point, int] | None:
        if not location or not (star or is_placed(location)):
            return None
        point = position(canvas.campaign, canvas.sheet, location)
        return radii.get(location.place) or (point and (canvas.camera.to_pixel(point), max(star, 4)))

    for number, waypoint in enumerate(overlay.waypoints, 1):
        if found := pixel_of(waypoint):
            canvas.draw((signs.waypoint, number), found[0])
            layout.glyphs.add_disc(found[0], 9)
            _make_room(layout, canvas, waypoint, 11)
    for end, sign in ((overlay.start, signs.origin), (overlay.end, signs.reticle)):
        if end and (found := pixel_of(end)):
            canvas.draw((sign, found[1] + 6), found[0])
            layout.glyphs.add_disc(found[0], found[1] + 7)
            _make_room(layout, canvas, end, found[1] + 11)
    _promote(canvas, layout, overlay)


def _make_room(layout: Layout, canvas: Canvas, location: Location, clearance: float) -> None:
    """Name what a sign stands on, clear of the sign."""
    if canvas.sheet.view != "galaxy":
        labels = [label for label in layout.labels if label.key == location.place]
    else:
        system = canvas.campaign.systems.get(location.system)
        labels = [system_label(canvas, system, room_of(canvas), strong=True)] if system else []
    layout.urgent[:0] = [label._replace(clearance=max(label.clearance, clearance)) for label in labels]


def _promote(canvas: Canvas, layout: Layout, overlay: Overlay) -> None:
    campaign = canvas.campaign
    ids = sorted(overlay.selected) if len(overlay.selected) <= _MOST_NAMED else []
    if ship := campaign.ships.get(overlay.active_ship) or campaign.ship:
        location = overlay.ships.get(ship.id, ship.location)
        ids += [location.system if canvas.sheet.view == "galaxy" else location.place]
    ids += [id for id in [overlay.hovered] if id and id not in ids]
    labels = {label.key: label for label in layout.labels} if ids else {}
    for id in ids:
        label = labels.get(id)
        if canvas.sheet.view == "galaxy" and id in campaign.systems and not (label and id == overlay.hovered):
            label = system_label(canvas, campaign.systems[id], room_of(canvas), strong=id != overlay.hovered)
        if label and id in overlay.selected:
            layout.urgent.append(label._replace(clearance=label.clearance + 4))
        elif label:
            layout.urgent.append(label)
    if canvas.sheet.view == "galaxy" and overlay.routes and canvas.shows("names"):
        layout.labels[:0] = [system_label(canvas, system, room_of(canvas)) for system in _stops(canvas, overlay)]


def _stops(canvas: Canvas, overlay: Overlay) -> list[System]:
    """The foremost of those in view that the planned route passes through."""
    campaign = canvas.campaign
    galaxy = canvas.campaign.index(Galaxy)
    tracks = [route.track for route in overlay.routes if route.style == "planned" and route.track.view == "galaxy"]

    def look_up() -> Ints:
        slots = systems_at(campaign, [point for track in tracks for point in track.points])
        return slots[np.argsort(ranks(campaign)[0].take(slots))]

    slots = campaign.derived("stops", (), look_up, (tracks, len(galaxy.ids)))
    left, top, right, bottom = canvas.camera.box()
    x, y = galaxy.xy.take(slots, 0).T
    seen = slots[(x > left) & (x < right) & (y > top) & (y < bottom) & galaxy.alive.take(slots)]
    # From afar a long way's stops crowd together, and one from each stretch of it is enough.
    stretches = np.floor(galaxy.xy.take(seen, 0) * canvas.camera.scale / _STRETCH).view(complex).ravel()
    first = np.sort(np.unique(stretches, return_index=True)[1])[: len(seen) if canvas.poster else _MOST_STOPS]
    return [campaign.systems[galaxy.ids[slot]] for slot in seen[first].tolist()]


def paint_sketch(canvas: Canvas, overlay: Overlay) -> None:
    painter = canvas.painter
    accent = canvas.theme.accent
    pixel = canvas.camera.to_pixel
    if overlay.sketch:
        path = canvas.to_pixels.map(path_of(overlay.sketch))
        painter.fillPath(path, colour(accent, 0.08))
        painter.strokePath(path, pen(accent, 1.5, 1, (6, 4)))
    if len(overlay.sketch_line) > 1:
        painter.setPen(pen(accent, 1.5, 1, (6, 4)))
        painter.drawPolyline(polygon(map(pixel, overlay.sketch_line)))
    handles = [point for point in map(pixel, overlay.handles) if canvas.camera.sees(point, 10)]
    canvas.stamp((signs.handle,), handles, (6, 6))
    if overlay.ping:
        canvas.draw((signs.ping, overlay.ping[1]), pixel(overlay.ping[0]))


def paint_callout(canvas: Canvas, point: Point, text: str, routes: tuple[DrawnRoute, ...]) -> None:
    """Beside the point, away from any live line that ends there, as far as there is room. Its first line leads."""
    theme = canvas.theme
    camera = canvas.camera
    x, y = canvas.camera.to_pixel(point)
    lines = [(line, Style(13, theme.text, not at, backing="")) for at, line in enumerate(text.splitlines()[:12])]
    if not lines or not camera.sees((x, y), 20):
        return
    longest = min(420, camera.width - 40)
    width, height = max(fitted(*line, longest)[1] for line in lines) + 22, len(lines) * 18 + 12
    live = (line_of(canvas, route.track) for route in routes if route.style in ("live", "ruler"))
    across, down = next((line[-1] - line[-2] for line in live if line is not None and len(line) > 1), (1, 1))
    left, top = _beside(x, width, camera.width, across >= 0), _beside(y, height, camera.height, down >= 0)
    canvas.painter.setPen(pen(theme.accent, 1, 0.55))
    canvas.painter.setBrush(colour(theme.panel, 0.95))
    canvas.painter.drawRoundedRect(QRectF(round(left) + 0.5, round(top) + 0.5, round(width), height), 6, 6)
    for at, line in enumerate(lines):
        write(canvas, *line, (left + 11, top + 15.5 + 18 * at), longest=longest)


def _beside(at: float, size: float, room: float, after: bool) -> float:
    fits_before = at - size > 22
    fits_after = at + size + 22 < room
    return at + 18 if fits_after and (after or not fits_before) else max(at - 18 - size, 4)


def _slots(canvas: Canvas, role: str, ids: frozenset[str]) -> tuple[Ints, Ints]:
    """The `Galaxy` slots of the systems among the ids, and those of the lanes."""
    campaign = canvas.campaign
    galaxy = canvas.campaign.index(Galaxy)

    def look_up() -> tuple[Ints, Ints]:
        systems = [galaxy.slot[id] for id in ids if id in campaign.systems]
        lanes = [galaxy.lane_slot[id] for id in ids if id in campaign.lanes]
        return np.array(systems, np.intp), np.array(lanes, np.intp)

    systems, lanes = campaign.derived(("slots", role), ["systems", "lanes"], look_up, ids)
    return _thinned(canvas, systems, systems), _thinned(canvas, lanes, galaxy.ends[:, 0].take(lanes))


def _thinned(canvas: Canvas, slots: Ints, systems: Ints) -> Ints:
    if len(slots) > _MOST:
        left, top, right, bottom = canvas.camera.box(100)
        x, y = canvas.campaign.index(Galaxy).xy.take(systems, 0).T
        slots = slots[(x > left) & (x < right) & (y > top) & (y < bottom)]
    return slots[:: len(slots) // _MOST + 1]


def _outlines(canvas: Canvas, ids: frozenset[str]) -> Iterable[QPainterPath]:
    campaign = canvas.campaign
    sheet = canvas.sheet
    shapes: list[tuple[str, Shape | None]]
    if sheet.view == "galaxy":
        shapes = [(region.id, region.shape) for region in regions_in(campaign, canvas.camera.box())]
    else:
        shapes = [(terrain.id, outline_of(sheet, terrain)) for terrain in terrain_in(campaign, sheet.system)]
    yield from (outline(canvas, campaign.index(Figures).of(id, shape)) for id, shape in shapes if shape and id in ids)
    for backdrop in backdrops_on(campaign, sheet):
        if backdrop.id in ids:
            box = box_of(campaign, backdrop)
            frame = QPainterPath()
            frame.addRect(QRectF(QPointF(*box[:2]), QPointF(*box[2:])))
            yield canvas.to_pixels.map(frame)
