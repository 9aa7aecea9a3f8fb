"""Paints a campaign through a camera: the one way that the window, PNG, SVG and PDF all get their maps.

The ground is the map itself. The overlay, ships, labels and furniture lie on top, and are cheap to paint again.
"""

from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from navigator.campaign.campaign import Campaign
from navigator.geometry.camera import Box, Camera
from navigator.geometry.markers import Marker, place_markers
from navigator.geometry.scene import Overlay, Sheet
from navigator.render.draw.canvas import SMOOTH, Canvas
from navigator.render.draw.pens import colour
from navigator.render.draw.theme import Theme
from navigator.render.labels.placement import Layout, Memory, Placed, paint_labels
from navigator.render.layers.encounters import paint_encounters
from navigator.render.layers.galaxy import Stars, paint_galaxy
from navigator.render.layers.highlights import paint_callout, paint_highlights, paint_outlines, paint_sketch
from navigator.render.layers.nav import paint_cursor, paint_nav
from navigator.render.layers.orbits import paint_orbits
from navigator.render.layers.routes import paint_routes
from navigator.render.layers.rulers import frame_of, paint_frame, paint_notices
from navigator.render.layers.ships import paint_pins, paint_ships

NOTHING = Overlay()


@dataclass
class Frame:
    """What a painting holds."""

    stars: Stars = field(default_factory=Stars)
    placed: list[Placed] = field(default_factory=list)
    memory: Memory = field(default_factory=Memory)  # by which labels keep their places in the next painting

    @property
    def labels(self) -> list[Placed]:
        return self.placed + (self.stars.crowd.placed if self.stars.crowd else [])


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
) -> Frame:
    """Into the painter's rectangle from (0, 0) to the camera's size. Glyphs and lines grow with `text_scale` too."""
    painter.save()
    try:
        painter.setClipRect(QRectF(0, 0, camera.width, camera.height))
        canvas, frame = canvas_for(painter, campaign, sheet, camera, theme, text_scale), Frame()
        paint_top(canvas, paint_ground(canvas, overlay, frame, furniture), overlay, frame, furniture)
    finally:
        painter.restore()
    return frame


def margins(campaign: Campaign, sheet: Sheet, width: float, text_scale: float = 1.0) -> Box:
    """The pixels to leave free on each side of a fitted map, for its furniture and its outermost labels."""
    frame = frame_of(campaign, sheet, width / text_scale)
    spare = {"galaxy": (30, 24, 40, 24), "nav": (4, 6, 32, 12), "orbits": (16, 18, 16, 18)}[sheet.view]
    left, top, right, bottom = ((taken + free) * text_scale for taken, free in zip(frame, spare, strict=True))
    return left, top, right, bottom


def canvas_for(
    painter: QPainter, campaign: Campaign, sheet: Sheet, camera: Camera, theme: Theme, scale: float
) -> Canvas:
    painter.setRenderHints(SMOOTH | QPainter.RenderHint.TextAntialiasing)
    painter.scale(scale, scale)
    return Canvas(painter, campaign, sheet, camera.magnified(scale), theme)


def _inside(canvas: Canvas, furniture: bool) -> Box:
    """The part of the view that is left for labels."""
    width, height = canvas.camera.width, canvas.camera.height
    left, top, _, bottom = frame_of(canvas.campaign, canvas.sheet, width) if furniture else (0, 0, 0, 0)
    return left + 2, top + 2, width - 2, height - bottom - 2


def paint_ground(canvas: Canvas, overlay: Overlay, frame: Frame, furniture: bool = True) -> Layout:
    layout, sheet = Layout(canvas.camera), canvas.sheet
    canvas.painter.fillRect(canvas.rect.toAlignedRect(), colour(canvas.theme.space))
    if sheet.view == "galaxy":
        inside = _inside(canvas, furniture)
        frame.stars = paint_galaxy(canvas, layout, overlay.reachable, inside, frame.memory, frame.stars.crowd)
    elif sheet.system in canvas.campaign.systems:  # an undo may just have taken it away
        (paint_nav if sheet.view == "nav" else paint_orbits)(canvas, layout)
    return layout


def paint_top(canvas: Canvas, layout: Layout, overlay: Overlay, frame: Frame, furniture: bool = True) -> None:
    campaign, sheet, camera = canvas.campaign, canvas.sheet, canvas.camera
    if overlay.cursor and sheet.view == "nav":
        paint_cursor(canvas, overlay.cursor)
    paint_outlines(canvas, overlay)
    paint_routes(canvas, layout, overlay.routes)
    spots: list[Marker[Any]] = [*place_markers(campaign, sheet, camera), *paint_pins(canvas, layout)]
    spots += paint_encounters(canvas, layout)
    spots += paint_ships(canvas, layout, overlay)
    paint_highlights(canvas, layout, overlay, spots)
    if furniture:
        paint_notices(canvas, layout)
    frame.placed = layout.place(_inside(canvas, furniture), frame.memory)
    paint_labels(canvas, frame.placed)
    if frame.stars.crowd:
        frame.stars.crowd.paint(canvas, frame.placed, layout.glyphs.boxes, layout.lines)
    paint_sketch(canvas, overlay)
    if furniture:
        paint_frame(canvas, overlay.cursor)
    if overlay.callout:
        paint_callout(canvas, *overlay.callout, overlay.routes)
