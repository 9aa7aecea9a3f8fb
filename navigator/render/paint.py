"""Paints a campaign through a camera: the one way that the window, PNG, SVG and PDF all get their maps.

The ground is the map itself. The overlay, ships, labels and furniture lie on top, and are cheap to paint again.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEngine, QPainter

from navigator.campaign.campaign import Campaign
from navigator.geometry.camera import Box, Camera
from navigator.geometry.markers import Marker, place_markers
from navigator.geometry.scene import Overlay, Sheet
from navigator.render.draw.canvas import SMOOTH, Canvas
from navigator.render.draw.pens import colour
from navigator.render.draw.theme import Theme
from navigator.render.labels.full import FullLabels, name_all
from navigator.render.labels.lettering import Lettering, paint_lettering
from navigator.render.labels.placement import Layout, Memory, Placed, paint_labels
from navigator.render.layers.dated import paint_shut_lanes
from navigator.render.layers.encounters import paint_encounters, paint_tokens
from navigator.render.layers.galaxy import Stars, paint_galaxy, room_of
from navigator.render.layers.highlights import paint_callout, paint_highlights, paint_outlines, paint_sketch
from navigator.render.layers.nav import paint_cursor, paint_nav
from navigator.render.layers.orbits import paint_orbits
from navigator.render.layers.routes import paint_routes
from navigator.render.layers.rulers import frame_of, paint_frame, paint_notices
from navigator.render.layers.ships import paint_pins, paint_ships

NOTHING = Overlay()


@dataclass
class Painting:
    """What a painting holds."""

    stars: Stars = field(default_factory=Stars)
    placed: list[Placed] = field(default_factory=list)
    lettering: list[Lettering] = field(default_factory=list)
    filled: list[Placed] = field(default_factory=list)  # those of `full` that were shown
    in_insets: list[Placed] = field(default_factory=list)  # each in its own inset's pixels
    full: FullLabels | None = None
    legend_height: float = 0.0
    fill: bool = False  # whether the next painting is to seat every name that has room
    memory: Memory = field(default_factory=Memory)  # by which labels keep their places in the next painting

    @property
    def labels(self) -> list[Placed]:
        return self.placed + self.filled + (self.stars.crowd.placed if self.stars.crowd else [])


def paint(
    painter: QPainter,
    campaign: Campaign,
    sheet: Sheet,
    camera: Camera,
    theme: Theme,
    overlay: Overlay = NOTHING,
    text_scale: float = 1.0,
    *,
    furniture: bool = True,
    trim: float = 0.0,
    room: float = 0.0,
) -> Painting:
    """Into the painter's rectangle from (0, 0) to the camera's size. Glyphs and lines grow with `text_scale` too.

    A `trim` makes it a poster, which names all that it has room for, with its furniture that many times as large.
    `room` is the pixels between neighbouring systems, for a view of a cluster far thicker than the rest of the map.
    """
    painter.save()
    try:
        # Qt's SVG generator never goes back to an outer clip after an inner one. The drawing's own edge will do.
        if painter.paintEngine().type() != QPaintEngine.Type.SVG:
            painter.setClipRect(QRectF(0, 0, camera.width, camera.height))
        canvas = canvas_for(painter, campaign, sheet, camera, theme, text_scale, trim)
        frame = Painting(fill=bool(trim))
        canvas.room = room
        paint_top(canvas, paint_ground(canvas, overlay, frame, furniture), overlay, frame, furniture)
    finally:
        painter.restore()
    return frame


def margins(campaign: Campaign, sheet: Sheet, width: float, text_scale: float = 1.0, scale: float = 0.0) -> Box:
    """The pixels to leave free on each side of a fitted map, for its furniture and its outermost labels."""
    frame = frame_of(campaign, sheet, width / text_scale, scale)
    spare = {"galaxy": (30, 24, 40, 24), "nav": (4, 6, 32, 12), "orbits": (16, 18, 16, 18)}[sheet.view]
    left, top, right, bottom = ((taken + free) * text_scale for taken, free in zip(frame, spare, strict=True))
    return left, top, right, bottom


def canvas_for(
    painter: QPainter, campaign: Campaign, sheet: Sheet, camera: Camera, theme: Theme, scale: float, trim: float = 0.0
) -> Canvas:
    painter.setRenderHints(SMOOTH | QPainter.RenderHint.TextAntialiasing)
    painter.scale(scale, scale)
    return Canvas(painter, campaign, sheet, camera.magnified(scale), theme, trim)


def _inside(canvas: Canvas, furniture: bool) -> Box:
    """The part of the view that is left for labels."""
    width, height = canvas.camera.width, canvas.camera.height
    frame = (
        frame_of(canvas.campaign, canvas.sheet, width / canvas.trim, canvas.map_scale) if furniture else (0, 0, 0, 0)
    )
    left, top, _, bottom = (side * canvas.trim for side in frame)
    return left + 2, top + 2, width - 2, height - bottom - 2


def paint_ground(canvas: Canvas, overlay: Overlay, frame: Painting, furniture: bool = True) -> Layout:
    layout = Layout(canvas.camera)
    sheet = canvas.sheet
    if sheet.view == "galaxy":
        inside = _inside(canvas, furniture)
        frame.stars = paint_galaxy(canvas, layout, overlay.reachable, inside, frame.memory, frame.stars.crowd)
        return layout
    canvas.painter.fillRect(canvas.rect.toAlignedRect(), colour(canvas.theme.space))
    if sheet.system in canvas.campaign.systems:  # an undo may just have taken it away
        (paint_nav if sheet.view == "nav" else paint_orbits)(canvas, layout)
    return layout


def paint_top(canvas: Canvas, layout: Layout, overlay: Overlay, frame: Painting, furniture: bool = True) -> None:
    campaign = canvas.campaign
    sheet = canvas.sheet
    camera = canvas.camera
    if overlay.cursor and sheet.view == "nav":
        paint_cursor(canvas, overlay.cursor)
    if sheet.view == "galaxy" and canvas.shows("lanes"):
        paint_shut_lanes(canvas, layout)
    paint_outlines(canvas, overlay)
    paint_routes(canvas, layout, overlay.routes)
    spots: list[Marker[Any]] = [*place_markers(campaign, sheet, camera)]
    spots += paint_pins(canvas, layout) if canvas.shows("pins") else []
    spots += paint_encounters(canvas, layout) if canvas.shows("encounters") else []
    if canvas.shows("encounters"):
        paint_tokens(canvas, layout)
    spots += paint_ships(canvas, layout, overlay) if canvas.shows("ships") else []
    paint_highlights(canvas, layout, overlay, spots)
    if furniture:
        with _trimmed(canvas) as large:
            for box in paint_notices(large):
                layout.glyphs.add(tuple(side * canvas.trim for side in box))  # type: ignore[arg-type]
    _paint_names(canvas, layout, overlay, frame, _inside(canvas, furniture))
    paint_sketch(canvas, overlay)
    if furniture:
        with _trimmed(canvas) as large:
            frame.legend_height = paint_frame(large, overlay.cursor)
    if overlay.callout:
        paint_callout(canvas, *overlay.callout, overlay.routes)


@contextmanager
def _trimmed(canvas: Canvas) -> Iterator[Canvas]:
    """The canvas that the furniture is drawn on."""
    if not canvas.poster:
        yield canvas
        return
    with canvas.saved() as painter:
        large = canvas_for(painter, canvas.campaign, canvas.sheet, canvas.camera, canvas.theme, canvas.trim, 1.0)
        large.map_scale = canvas.map_scale
        yield large


def _paint_names(canvas: Canvas, layout: Layout, overlay: Overlay, frame: Painting, inside: Box) -> None:
    crowd = frame.stars.crowd
    camera = canvas.camera
    full = frame.full if crowd and frame.full and frame.full.camera.scale == camera.scale else None
    if crowd and (frame.fill or (full and any(system.id == overlay.hovered for system in full.systems))):
        # The cursor passes, so the name under it stays where it is.
        passing = {overlay.hovered} - overlay.selected if overlay.hovered in canvas.campaign.systems else set()
        layout.urgent = [label for label in layout.urgent if label.key not in passing or label.style.bold]
    frame.lettering = paint_lettering(canvas, layout, inside) if canvas.sheet.view == "galaxy" else []
    frame.placed = layout.place(inside, frame.memory)
    paint_labels(canvas, frame.placed)
    signs = layout.glyphs.boxes
    if crowd and frame.fill:
        full = name_all(canvas, room_of(canvas), overlay.reachable, inside, frame.placed, signs, full or crowd)
    frame.full = full
    frame.fill = False
    frame.filled = full.paint(canvas, frame.placed, signs) if full else []
    if crowd and full:  # a pan may have brought more into view
        crowd.paint(canvas, frame.placed, [*signs, full.area(camera)], layout.lines, full.slots)
    elif crowd:
        crowd.paint(canvas, frame.placed, signs, layout.lines)
