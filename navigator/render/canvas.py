"""A painter together with what it is painting, and the fast ways to draw many things at once."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QImage, QPaintEngine, QPainter, QPolygonF, QTransform
from shiboken6 import Shiboken

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.records import Thing
from navigator.campaign.shapes import Floats
from navigator.render.camera import Box, Camera, overlap
from navigator.render.ink import Dash, pen
from navigator.render.scene import Sheet
from navigator.render.theme import Theme

# A function of a painter, a theme and further arguments, which draws about the origin; then those arguments.
Glyph = tuple[Callable[..., None], *tuple[Hashable, ...]]

SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_FEW_SYSTEMS = 400


class Canvas:
    """Coordinates are the camera's pixels. `ratio` is the device's pixels to one of those."""

    def __init__(self, painter: QPainter, campaign: Campaign, sheet: Sheet, camera: Camera, theme: Theme) -> None:
        self.painter, self.campaign, self.sheet, self.camera, self.theme = painter, campaign, sheet, camera, theme
        self.vector = painter.paintEngine().type() != QPaintEngine.Type.Raster
        self.ratio = 1.25 if self.vector else round(painter.deviceTransform().m11(), 6)
        self.rect = QRectF(0, 0, camera.width, camera.height)
        self.to_pixels = QTransform(camera.scale, 0, 0, camera.scale, *camera.to_pixel((0, 0)))
        self.image: QImage | None = None  # what is painted on, if its pixels may be written directly
        self.strips: list[Box] = []  # if any, all that needs painting: the rest was kept from before a pan
        # A large galaxy on a screen leaves no time in a frame for flourishes.
        large = sheet.view == "galaxy" and len(campaign.systems) > _FEW_SYSTEMS
        self.hurried = large and not self.vector and self.ratio <= 3
        self.for_players = campaign.settings.audience == "players"

    def is_contact(self, thing: Thing) -> bool:
        """Whether to give away nothing of it but where it is."""
        return self.for_players and thing.known != "charted"

    def secrecy(self, thing: Thing) -> str:
        """What the GM is to be reminded of: hidden, detected, or nothing."""
        return "" if self.for_players or thing.known == "charted" else thing.known

    @contextmanager
    def saved(self, opacity: float = 1.0) -> Iterator[QPainter]:
        self.painter.save()
        self.painter.setOpacity(self.painter.opacity() * opacity)
        try:
            yield self.painter
        finally:
            self.painter.restore()

    def draw(self, glyph: Glyph, pixel: Point, opacity: float = 1.0) -> None:
        with self.saved(opacity) as painter:
            painter.translate(*pixel)
            glyph[0](painter, self.theme, *glyph[1:])

    def stamp(self, glyph: Glyph, pixels: ArrayLike, reach: Point, opacity: float = 1.0) -> None:
        """`draw` at each pixel, from a kept picture of everything within `reach` of the glyph's origin."""
        points = self._needed(np.asarray(pixels, float).reshape(-1, 2), max(reach) + 2)
        if self.vector:
            for x, y in points.tolist():
                self.draw(glyph, (x, y), opacity)
        elif len(points):
            image = _picture_of(glyph, self.theme, reach, self.ratio)
            corners = np.rint(points * self.ratio).clip(-1e6, 1e6).astype(int) - (
                image.width() // 2,
                image.height() // 2,
            )
            with self.saved(opacity) as painter:
                painter.scale(1 / self.ratio, 1 / self.ratio)
                draw = painter.drawImage
                for x, y in corners.tolist():
                    draw(x, y, image)

    def lines(self, segments: Floats, shade: str, width: float = 1.0, alpha: float = 1.0, dash: Dash = ()) -> None:
        """Each row is x1, y1, x2, y2."""
        segments = self._needed(segments, 4)
        if not len(segments) or alpha <= 0:
            return
        if not self.hurried or width * self.ratio <= 1:
            self.painter.setPen(pen(shade, width, alpha, dash))
        else:  # Qt draws a pen wider than a pixel seven times slower, so hairlines are laid side by side
            along, strands = segments[:, 2:] - segments[:, :2], round(width * self.ratio)
            if strands > 1:
                across = along[:, (1, 0, 1, 0)] * (0.7, -0.7, 0.7, -0.7)
                across /= np.maximum(np.hypot(along[:, 0], along[:, 1]) * self.ratio, 1e-9)[:, None]
                segments = np.concatenate([segments + across * (n - (strands - 1) / 2) for n in range(strands)])
            self.painter.setPen(pen(shade, 0, alpha, tuple(length * self.ratio for length in dash)))
        packed = np.ascontiguousarray(segments, float)
        first: Any = Shiboken.wrapInstance(packed.ctypes.data, QLineF)  # Qt reads the array in place
        self.painter.drawLines(first, len(packed))

    def rules(self, xs: Floats, ys: Floats, within: QRectF, shade: str, alpha: float) -> None:
        """Crisp lines down and across a rectangle."""
        left, top, right, bottom = within.left(), within.top(), within.right(), within.bottom()
        thick = max(math.floor(self.ratio), 1) / self.ratio
        down = [QRectF(round(x * self.ratio) / self.ratio, top, thick, bottom - top) for x in xs if left <= x <= right]
        over = [QRectF(left, round(y * self.ratio) / self.ratio, right - left, thick) for y in ys if top <= y <= bottom]
        with self.saved() as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            for rule in (*down, *over) if alpha > 0 else ():
                painter.fillRect(rule, pen(shade, 1, alpha).color())

    def needs(self, rect: QRectF) -> bool:
        box = rect.left(), rect.top(), rect.right(), rect.bottom()
        return any(overlap(box, part) for part in self.strips or [(0, 0, self.camera.width, self.camera.height)])

    def _needed(self, rows: Floats, reach: float) -> Floats:
        """Of points or segments, those that come within reach of what needs painting."""
        if not self.strips or not len(rows):
            return rows
        (x1, y1), (x2, y2), needed = rows.T[:2], rows.T[-2:], np.zeros(len(rows), bool)
        for left, top, right, bottom in self.strips:  # each spans the view one way
            a, b, low, high = (x1, x2, left, right) if right - left < bottom - top else (y1, y2, top, bottom)
            needed |= (np.maximum(a, b) > low - reach) & (np.minimum(a, b) < high + reach)
        return rows.compress(needed, 0)

    @contextmanager
    def rastered(self, within: QRectF) -> Iterator[QPainter]:
        """A painter for textures, which SVG and PDF then hold as a picture."""
        if not self.vector:
            with self.saved() as painter:
                yield painter
            return
        within = QRectF((within & self.rect).toAlignedRect())
        image = blank(within.width() * self.ratio, within.height() * self.ratio)
        with QPainter(image) as painter:
            painter.setRenderHints(SMOOTH)
            painter.scale(self.ratio, self.ratio)
            painter.translate(-within.topLeft())
            yield painter
        self.painter.drawImage(within, image)


def blank(width: float, height: float) -> QImage:
    image = QImage(max(math.ceil(width), 1), max(math.ceil(height), 1), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    return image


def pixels_of(image: QImage) -> NDArray[np.uint32]:
    """A view, by row and column, that lasts as long as the image."""
    return np.frombuffer(image.bits(), np.uint32).reshape(image.height(), image.width())


def polygon(points: Iterable[Iterable[float]]) -> QPolygonF:
    return QPolygonF([QPointF(*point) for point in points])


def clipped(segments: Floats, camera: Camera, margin: float = 20) -> tuple[Floats, Floats]:
    """Between what shares of its length each segment is in view. The first is the larger if it never is."""
    start, along = segments[:, :2], segments[:, 2:] - segments[:, :2]
    along = np.where(along == 0, 1e-12, along)
    near, far = (-margin - start) / along, ((camera.width + margin, camera.height + margin) - start) / along
    low, high = np.minimum(near, far), np.maximum(near, far)
    return np.maximum(low[:, 0], low[:, 1]).clip(0), np.minimum(high[:, 0], high[:, 1]).clip(None, 1)


def dotted(segments: Floats, camera: Camera, step: float) -> tuple[Floats, NDArray[np.intp], Floats]:
    """Points every so many pixels along what is in view of the segments, with each one's row and distance along it."""
    along = segments[:, 2:] - segments[:, :2]
    lengths, (low, high) = np.maximum(np.hypot(along[:, 0], along[:, 1]), 1e-9), clipped(segments, camera)
    first = np.ceil(low.clip(0, 1) * lengths / step)
    counts = np.where(low <= high, np.floor(high.clip(0, 1) * lengths / step) - first + 1, 0).astype(np.intp)
    rows = np.repeat(np.arange(len(segments)), counts)
    run = (np.arange(len(rows)) + np.repeat(first - (np.cumsum(counts) - counts), counts)) * step
    return segments[:, :2].take(rows, 0) + along.take(rows, 0) * (run / lengths[rows])[:, None], rows, run


@lru_cache(maxsize=2000)
def _picture_of(glyph: Glyph, theme: Theme, reach: Point, ratio: float) -> QImage:
    image = blank(2 * math.ceil(reach[0] * ratio), 2 * math.ceil(reach[1] * ratio))
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        painter.translate(image.width() / 2, image.height() / 2)
        painter.scale(ratio, ratio)
        glyph[0](painter, theme, *glyph[1:])
    return image
