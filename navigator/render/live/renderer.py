"""Painting for a live view: only what has changed since the last frame is worked out again."""

import math
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QRegion

from navigator.campaign.campaign import Campaign
from navigator.campaign.space.ephemeris import orbit_time
from navigator.campaign.space.importance import Same
from navigator.campaign.space.indexes import Galaxy
from navigator.geometry.camera import Camera
from navigator.geometry.scene import Overlay, Sheet
from navigator.render.draw.canvas import fill_round
from navigator.render.draw.theme import Theme
from navigator.render.labels.full import MOST_ON_SCREEN
from navigator.render.labels.placement import Layout
from navigator.render.layers.rulers import is_ruled, paint_frame, paint_rulers
from navigator.render.live.base_layer import BaseLayer
from navigator.render.paint import NOTHING, Painting, canvas_for, paint_ground, paint_top

_LEAST, _MOST = 0.5, 3  # how far a picture is stretched before it is painted afresh
_LOOSE_TABLES = ("log", "pins", "journeys", "encounters", "roster", "handouts")  # the ground shows nothing of these


class LiveRenderer:
    """It keeps the ground as a picture, which an overlay leaves alone and a pan only slides."""

    def __init__(self) -> None:
        self.frame = Painting()
        self.paints = self.grounds = self.slides = 0
        self.ground = BaseLayer()
        self._subject: tuple[str, Sheet] | None = None
        self._shown: tuple[object, ...] = ()
        self._reachable: object = None
        self._camera = Camera((0, 0), 0, 0, 0)
        self._layout = Layout(self._camera)
        self._stars = self.frame.stars
        self._filled: tuple[object, ...] = ()  # what the names were last filled in for
        self._naming: tuple[object, ...] = ()
        self._systems: object = None
        self._last: tuple[tuple[object, ...], Overlay, float] | None = None  # what the last sharp frame was of
        self._whole: QImage | None = None  # that frame without its rulers and legend, once a zoom has asked for it
        self.can_fill = False  # whether, given time, the last frame could have named more

    @property
    def legend_height(self) -> float:
        """How many pixels the legend took in the last sharp frame."""
        return self.frame.legend_height * self._last[2] if self._last else 0.0

    def fill(self) -> None:
        """The map is at rest, so the next frame may take its time and name all that it has room for."""
        self.frame.fill = self.can_fill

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
            self._subject, self.frame = subject, Painting()
        tables = [table for table in (*campaign.tables, "settings") if table not in _LOOSE_TABLES]
        edition = campaign.derived("ground", tables, object)
        ratio = painter.device().devicePixelRatioF()
        shown = (
            edition,
            orbit_time(campaign.settings),
            sheet,
            theme,
            text_scale,
            ratio,
            camera.scale,
            camera.width,
            camera.height,
        )
        same = shown == self._shown and overlay.reachable is self._reachable
        systems = campaign.derived("named systems", ["systems"], object)
        naming = (Same(campaign.index(Galaxy)), campaign.settings.style, theme, text_scale, Same(overlay.reachable))
        if naming != self._naming:
            self.frame.full = None
        elif self.frame.full and systems is not self._systems:
            self.frame.full.without_changed(campaign)
        self._naming = naming
        self._systems = systems
        filling = self.frame.fill = self.frame.fill and camera == self._camera

        def lay(slide: tuple[int, int] | None) -> None:
            size = math.ceil(camera.width * ratio), math.ceil(camera.height * ratio)
            if (self.ground.width, self.ground.height) != size:
                self.ground = BaseLayer(*size)
            strips = self.ground.slide(*slide) if slide else []
            with QPainter(self.ground.image) as brush:
                if strips:
                    brush.setClipRegion(QRegion(strips[0]).united(strips[1]))
                brush.scale(ratio, ratio)
                canvas = canvas_for(brush, campaign, sheet, camera, theme, text_scale)
                canvas.image, unit = self.ground.image, canvas.ratio
                canvas.strips = [QRectF(strip.topLeft() / unit, strip.size() / unit) for strip in map(QRectF, strips)]
                self._layout = paint_ground(canvas, overlay, self.frame)

        if not same or camera != self._camera:
            self._shown = ()  # so that a failure leaves nothing to be trusted
            slide = self._shift(camera, ratio) if same else None
            if slide:
                lay(slide)
                self.slides += 1
            if not slide or not self.frame.stars.matches(self._stars):
                lay(None)
                self._stars, self.grounds = self.frame.stars, self.grounds + 1
            self._shown = shown
            self._reachable = overlay.reachable
            self._camera = camera
        painter.save()
        try:
            painter.scale(1 / ratio, 1 / ratio)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.drawImage(0, 0, self.ground.image)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            painter.scale(ratio, ratio)
            canvas = canvas_for(painter, campaign, sheet, camera, theme, text_scale)
            paint_top(canvas, self._layout.copy(), overlay, self.frame)
        finally:
            painter.restore()
        self.paints += 1
        given = (campaign.settings.id, campaign.revision, sheet, theme, ratio, camera.width, camera.height)
        self._last = (given, overlay, text_scale)
        self._whole = None
        others = {one.label.key for one in self.frame.placed} - {overlay.hovered}
        state = (camera, naming, systems, others)
        self._filled = state if filling else self._filled if self.frame.full else ()
        stars = self.frame.stars
        self.can_fill = bool(stars.crowd) and stars.systems <= MOST_ON_SCREEN and state != self._filled

    def stretch(
        self, painter: QPainter, campaign: Campaign, sheet: Sheet, camera: Camera, theme: Theme, exposed: QRectF
    ) -> bool:
        """Paint a step of a zoom from the last sharp frame. False, with nothing painted, if that will not do."""
        old = self._camera
        ratio = painter.device().devicePixelRatioF()
        if not self._last or not self._shown or camera == old or not _LEAST < camera.scale / old.scale < _MOST:
            return False
        given, overlay, text_scale = self._last
        if given != (campaign.settings.id, campaign.revision, sheet, theme, ratio, camera.width, camera.height):
            return False
        if not self._whole:
            self._whole, coarser = _for_stretching(self.ground.image, ratio)
            with QPainter(self._whole) as brush:
                brush.scale(ratio / coarser, ratio / coarser)
                canvas = canvas_for(brush, campaign, sheet, old, theme, text_scale)
                paint_top(canvas, self._layout.copy(), replace(overlay, callout=None), self.frame, furniture=False)
        corners = (QPointF(*camera.to_pixel(old.to_world(pixel))) for pixel in ((0, 0), (old.width, old.height)))
        target = QRectF(*corners)
        view = QRectF(0, 0, camera.width, camera.height)
        painter.save()
        try:
            fill_round(painter, target, view, theme.space)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.drawImage(target, self._whole)
            if exposed.bottom() > camera.height - self.legend_height / 2:
                paint_frame(canvas_for(painter, campaign, sheet, camera, theme, text_scale), None)
            elif is_ruled(campaign, sheet):
                paint_rulers(canvas_for(painter, campaign, sheet, camera, theme, text_scale), None)
        finally:
            painter.restore()
        self.can_fill = False
        return True

    def _shift(self, camera: Camera, ratio: float) -> tuple[int, int] | None:
        """How far the map has moved, if by whole pixels of the device and not very far."""
        right, down = (shift * ratio for shift in camera.shift_from(self._camera))
        whole = abs(right - round(right)) + abs(down - round(down)) < 1e-3
        slide = round(right), round(down)
        return slide if whole and self.ground.can_slide(*slide) else None


def _for_stretching(ground: QImage, ratio: float) -> tuple[QImage, int]:
    """A copy, and how many times coarser it is. On a fine screen, all its pixels would not fit in a step's time."""
    coarser = max(int(ratio), 1)
    smooth = Qt.TransformationMode.SmoothTransformation
    copy = ground.scaledToWidth(round(ground.width() / coarser), smooth) if coarser > 1 else ground.copy()
    copy.reinterpretAsFormat(QImage.Format.Format_ARGB32_Premultiplied)  # which Qt stretches faster
    return copy, coarser
