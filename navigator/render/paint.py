"""Paints a campaign through a camera: the one way that the window, PNG, SVG and PDF all get their maps.

The ground is the map itself. The overlay, ships, labels and furniture lie on top, and are cheap to paint again.
"""

import math
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from navigator.campaign.campaign import Campaign
from navigator.render.camera import Box, Camera
from navigator.render.canvas import SMOOTH, Canvas
from navigator.render.furniture import frame_of, paint_frame, paint_notices
from navigator.render.galaxy import Stars, paint_galaxy
from navigator.render.highlights import paint_callout, paint_highlights, paint_outlines, paint_sketch
from navigator.render.ink import colour
from navigator.render.labels import Layout, Memory, Placed, paint_labels
from navigator.render.nav import paint_cursor, paint_nav
from navigator.render.orbits import paint_orbits
from navigator.render.routes import paint_routes
from navigator.render.scene import Overlay, Sheet
from navigator.render.ships import paint_pins, paint_ships
from navigator.render.spots import Spot, place_spots
from navigator.render.theme import Theme

NOTHING = Overlay()
_GROUND_TABLES = ("systems", "lanes", "places", "terrain", "regions", "factions", "pictures", "backdrops", "settings")


@dataclass
class Frame:
    """What a painting holds."""

    stars: Stars = field(default_factory=Stars)
    labels: list[Placed] = field(default_factory=list)
    # Where labels were, by which they keep their places in the next painting.
    memory: Memory = field(default_factory=Memory)
    crowd_memory: Memory = field(default_factory=Memory)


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
        canvas, frame = _canvas(painter, campaign, sheet, camera, theme, text_scale), Frame()
        _paint_top(canvas, _paint_ground(canvas, overlay, frame, furniture), overlay, frame, furniture)
    finally:
        painter.restore()
    return frame


def margins(campaign: Campaign, sheet: Sheet, width: float, text_scale: float = 1.0) -> Box:
    """The pixels to leave free on each side of a fitted map, for its furniture and its outermost labels."""
    frame = frame_of(campaign, sheet, width / text_scale)
    spare = {"galaxy": (30, 24, 40, 24), "nav": (4, 6, 32, 12), "orbits": (16, 18, 16, 18)}[sheet.view]
    left, top, right, bottom = ((taken + free) * text_scale for taken, free in zip(frame, spare, strict=True))
    return left, top, right, bottom


class Easel:
    """`paint` for a live view. It keeps the ground until that changes, and keeps labels where they were."""

    def __init__(self) -> None:
        self.frame = Frame()
        self.paints = self.grounds = 0
        self._image = QImage()
        self._shown: tuple[object, ...] = ()
        self._reachable: object = None
        self._subject: tuple[str, Sheet] | None = None
        self._layout: Layout | None = None

    def paint(
        self,
        painter: QPainter,
        campaign: Campaign,
        sheet: Sheet,
        camera: Camera,
        theme: Theme,
        overlay: Overlay = NOTHING,
        text_scale: float = 1.0,
    ) -> None:
        if self._subject != (subject := (campaign.settings.id, sheet)):
            self._subject, self.frame = subject, Frame()
        # Orbits are framed round the ships too.
        tables = _GROUND_TABLES + (("ships",) if sheet.view == "orbits" else ())
        edition = campaign.derived(("ground", tables), tables, object)
        ratio = painter.device().devicePixelRatioF()
        shown = (edition, sheet, camera, theme, text_scale, ratio)
        if not self._layout or shown != self._shown or overlay.reachable is not self._reachable:
            size = math.ceil(camera.width * ratio), math.ceil(camera.height * ratio)
            if (self._image.width(), self._image.height()) != size:
                self._image = QImage(*size, QImage.Format.Format_RGB32)
            self._image.setDevicePixelRatio(ratio)
            with QPainter(self._image) as ground:
                canvas = _canvas(ground, campaign, sheet, camera, theme, text_scale)
                canvas.image = self._image
                self._layout = _paint_ground(canvas, overlay, self.frame)
            self._shown, self._reachable, self.grounds = shown, overlay.reachable, self.grounds + 1
        painter.save()
        try:
            painter.drawImage(0, 0, self._image)
            canvas = _canvas(painter, campaign, sheet, camera, theme, text_scale)
            _paint_top(canvas, self._layout.copy(), overlay, self.frame)
        finally:
            painter.restore()
        self.paints += 1


def _canvas(painter: QPainter, campaign: Campaign, sheet: Sheet, camera: Camera, theme: Theme, scale: float) -> Canvas:
    painter.setRenderHints(SMOOTH | QPainter.RenderHint.TextAntialiasing)
    painter.scale(scale, scale)
    return Canvas(painter, campaign, sheet, camera.magnified(scale), theme)


def _inside(canvas: Canvas, furniture: bool) -> Box:
    """The part of the view that is left for labels."""
    width, height = canvas.camera.width, canvas.camera.height
    left, top, _, bottom = frame_of(canvas.campaign, canvas.sheet, width) if furniture else (0, 0, 0, 0)
    return left + 2, top + 2, width - 2, height - bottom - 2


def _paint_ground(canvas: Canvas, overlay: Overlay, frame: Frame, furniture: bool = True) -> Layout:
    layout, sheet = Layout(canvas.camera), canvas.sheet
    canvas.painter.fillRect(canvas.rect.toAlignedRect(), colour(canvas.theme.space))
    if sheet.view == "galaxy":
        frame.stars = paint_galaxy(canvas, layout, overlay.reachable, _inside(canvas, furniture), frame.crowd_memory)
    elif sheet.system in canvas.campaign.systems:  # an undo may just have taken it away
        (paint_nav if sheet.view == "nav" else paint_orbits)(canvas, layout)
    return layout


def _paint_top(canvas: Canvas, layout: Layout, overlay: Overlay, frame: Frame, furniture: bool = True) -> None:
    campaign, sheet, camera = canvas.campaign, canvas.sheet, canvas.camera
    if overlay.cursor and sheet.view == "nav":
        paint_cursor(canvas, overlay.cursor)
    paint_outlines(canvas, overlay)
    paint_routes(canvas, layout, overlay.routes)
    spots: list[Spot[Any]] = [*place_spots(campaign, sheet, camera), *paint_pins(canvas, layout)]
    spots += paint_ships(canvas, layout, overlay)
    paint_highlights(canvas, layout, overlay, spots)
    if furniture:
        paint_notices(canvas, layout)
    frame.labels = layout.place(_inside(canvas, furniture), frame.memory)
    paint_labels(canvas, frame.labels)
    if frame.stars.crowd:
        frame.labels += frame.stars.crowd.paint(canvas, frame.labels, layout.glyphs.boxes)
    paint_sketch(canvas, overlay)
    if furniture:
        paint_frame(canvas, overlay.cursor)
    if overlay.callout:
        paint_callout(canvas, *overlay.callout)
