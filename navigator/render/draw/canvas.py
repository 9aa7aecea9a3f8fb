"""A painter together with what it is painting, and the fast ways to draw many things at once."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QBrush, QImage, QPaintEngine, QPainter, QPainterPath, QPixmap, QPolygonF, QRegion, QTransform
from shiboken6 import Shiboken

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.shapes import Bools, Floats
from navigator.campaign.records import Thing
from navigator.campaign.style.choices import Layer
from navigator.geometry.camera import Camera
from navigator.geometry.scene import Sheet
from navigator.render.draw.pens import colour, pen
from navigator.render.draw.theme import Dash, Theme

# A function of a painter, a theme and further arguments, which draws about the origin; then those arguments.
Glyph = tuple[Callable[..., None], *tuple[Hashable, ...]]

SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_FEW_SYSTEMS, _FEW_IN_A_POSTER, _FEW_RULES = 400, 20_000, 8


class Canvas:
    """Coordinates are the camera's pixels. `ratio` is the device's pixels to one of those."""

    def __init__(
        self, painter: QPainter, campaign: Campaign, sheet: Sheet, camera: Camera, theme: Theme, trim: float = 0.0
    ) -> None:
        """A `trim` makes it a poster, with its rulers and legend that many times as large."""
        self.poster = bool(trim)
        self.trim = trim or 1.0
        self.painter = painter
        self.campaign = campaign
        self.sheet = sheet
        self.camera = camera
        self.theme = theme
        self.vector = painter.paintEngine().type() != QPaintEngine.Type.Raster
        self.ratio = 1.25 if self.vector else round(painter.deviceTransform().m11(), 6)
        self.room = 0.0  # pixels between neighbouring systems, if that is not as on the map as a whole
        self.map_scale = camera.scale  # unless this is the canvas of a poster's furniture
        self.rect = QRectF(0, 0, camera.width, camera.height)
        self.to_pixels = QTransform(camera.scale, 0, 0, camera.scale, *camera.to_pixel((0, 0)))
        self.image: QImage | None = None  # a live view's ground, whose pixels may be written directly
        self.strips: list[QRectF] = []  # if any, all that needs painting: the rest was kept from before a pan
        # A large galaxy on a screen leaves no time in a frame for flourishes.
        large = sheet.view == "galaxy" and len(campaign.systems) > (_FEW_IN_A_POSTER if trim else _FEW_SYSTEMS)
        self.fast = large and not self.vector and self.ratio <= 3
        self.for_players = campaign.settings.audience == "players"

    @cached_property
    def kept(self) -> dict[Hashable, Any]:
        """For what does not depend on the camera. It lasts from frame to frame, until anything is edited."""
        given = self.campaign.revision, self.campaign.settings, self.theme
        return self.campaign.derived("kept for painting", ["regions"], dict, given)

    def shows(self, layer: Layer) -> bool:
        return layer not in self.campaign.settings.style.layers_off

    def is_contact(self, thing: Thing) -> bool:
        """Whether to give away nothing of it but where it is."""
        return self.for_players and thing.known != "charted"

    def secrecy(self, thing: Thing) -> str:
        """What the GM is to be reminded of: hidden, detected, or nothing."""
        return "" if self.for_players or thing.known == "charted" else thing.known

    def saved(self, opacity: float = 1.0) -> "_Saved":
        return _Saved(self.painter, opacity)

    def draw(self, glyph: Glyph, pixel: Point, opacity: float = 1.0) -> None:
        with self.saved(opacity) as painter:
            painter.translate(*pixel)
            glyph[0](painter, self.theme, *glyph[1:])

    def stamp(self, glyph: Glyph, pixels: Iterable[Point], reach: Point) -> None:
        """`draw` at each pixel, from a kept picture of everything within `reach` of the glyph's origin."""
        seen = [pixel for pixel in pixels if self.camera.sees(pixel, max(reach) + 2)]
        if self.vector:
            for pixel in seen:
                self.draw(glyph, pixel)
        elif seen:
            picture = _picture_of((glyph,), self.theme, reach, self.ratio)
            ratio = self.ratio
            left, top = picture.width() // 2, picture.height() // 2
            with self.saved() as painter:
                painter.scale(1 / ratio, 1 / ratio)
                for x, y in seen:
                    painter.drawPixmap(round(x * ratio) - left, round(y * ratio) - top, picture)

    def stamp_each(self, stamps: Iterable[tuple[Glyph, Point, float]]) -> None:
        """Different glyphs in turn, each with its pixel and its reach."""
        ratio = self.ratio
        pictures = dict[Glyph, tuple[QPixmap, int]]()
        seen = [stamp for stamp in stamps if self.camera.sees(stamp[1], stamp[2] + 2)]
        if self.vector:
            for glyph, pixel, _ in seen:
                self.draw(glyph, pixel)
            return
        with self.saved() as painter:
            painter.scale(1 / ratio, 1 / ratio)
            for glyph, (x, y), reach in seen:
                if glyph not in pictures:
                    picture = _picture_of((glyph,), self.theme, (reach, reach), ratio)
                    pictures[glyph] = picture, picture.width() // 2
                picture, half = pictures[glyph]
                painter.drawPixmap(round(x * ratio) - half, round(y * ratio) - half, picture)

    def stamp_all(self, glyphs: tuple[Glyph, ...], rows: Floats, reach: float) -> None:
        """Hundreds in one call. Each row is which of the glyphs, its opacity, x and y."""
        rows = rows.compress(self._needed(rows[:, 2:], reach + 2), 0) if self.strips else rows
        if self.vector:
            for which, opacity, x, y in rows.tolist():
                self.draw(glyphs[int(which)], (x, y), opacity)
        elif len(rows):
            picture = _picture_of(glyphs, self.theme, (reach, reach), self.ratio)
            side = picture.height()
            fragments = np.empty((len(rows), 10))
            # Where its middle goes; its left, top, width and height in the picture; two scales, a turn and opacity.
            fragments[:] = 0, 0, 0, 0, side, side, 1, 1, 0, 0
            fragments[:, :2] = np.rint(rows[:, 2:] * self.ratio)
            fragments[:, 2], fragments[:, 9] = rows[:, 0] * side, rows[:, 1]
            with self.saved() as painter:
                painter.scale(1 / self.ratio, 1 / self.ratio)
                painter.setRenderHints(SMOOTH, False)
                painter.drawPixmapFragments(_in_place(fragments, QPainter.PixmapFragment), len(rows), picture)

    def lines(self, segments: Floats, shade: str, width: float = 1.0, alpha: float = 1.0, dash: Dash = ()) -> None:
        """Each row is x1, y1, x2, y2."""
        segments = segments.compress(self._needed(segments, 4), 0) if self.strips else segments
        if not len(segments) or alpha <= 0:
            return
        if not (self.fast or (self.image is not None and self.ratio >= 2)) or width * self.ratio <= 1:
            self.painter.setPen(pen(shade, width, alpha, dash))
        else:  # Qt draws a pen wider than a pixel seven times slower, so hairlines are laid side by side
            along = segments[:, 2:] - segments[:, :2]
            strands = round(width * self.ratio)
            if strands > 1:
                across = along[:, (1, 0, 1, 0)] * (0.7, -0.7, 0.7, -0.7)
                across /= np.maximum(np.hypot(along[:, 0], along[:, 1]) * self.ratio, 1e-9)[:, None]
                segments = np.concatenate([segments + across * (n - (strands - 1) / 2) for n in range(strands)])
            self.painter.setPen(pen(shade, 0, alpha, tuple(length * self.ratio for length in dash)))
        packed = np.ascontiguousarray(segments, float)
        self.painter.drawLines(_in_place(packed, QLineF), len(packed))

    def thread(self, path: QPainterPath, shade: str, alpha: float, dash: Dash = ()) -> None:
        """A line one pixel wide. On a dense screen it is a hairline with as much ink, which is ten times as quick."""
        if self.fast or (self.image is not None and self.ratio > 1):
            line = pen(shade, 0, alpha * self.ratio, tuple(length * self.ratio for length in dash))
        else:
            line = pen(shade, 1, alpha, dash)
        self.painter.strokePath(path, line)

    def rules(self, xs: Floats, ys: Floats, within: QRectF, shade: str, alpha: float) -> None:
        """Crisp lines down and across a rectangle."""
        left, top, right, bottom = within.left(), within.top(), within.right(), within.bottom()
        thick = max(math.floor(self.ratio), 1) / self.ratio
        if alpha <= 0 or within.isEmpty():
            return
        xs, ys = (
            np.rint(at[(low <= at) & (at <= high)] * self.ratio) / self.ratio
            for at, low, high in ((xs, left, right), (ys, top, bottom))
        )
        with self.saved() as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            fill = painter.fillRect
            ink = colour(shade, alpha)
            for y in ys.tolist():
                fill(QRectF(left, y, right - left, thick), ink)
            if self.image is None or len(xs) <= _FEW_RULES:
                for x in xs.tolist():
                    fill(QRectF(x, top, thick, bottom - top), ink)
                return
            # Qt blends an upright line a pixel at a time. Repeating one row that holds them all is ten times as quick.
            row = blank(self.image.width(), 1)
            device = painter.deviceTransform()
            with QPainter(row) as brush:
                for x in xs.tolist():
                    brush.fillRect(device.mapRect(QRectF(x, 0, thick, 2)), ink)
            painter.resetTransform()
            painter.setRenderHints(SMOOTH, False)
            fill(device.mapRect(QRectF(0, top, self.camera.width + 1, bottom - top)), QBrush(row))

    def needs(self, rect: QRectF) -> bool:
        return any(map(rect.intersects, self.strips)) if self.strips else rect.intersects(self.rect)

    def _needed(self, rows: Floats, reach: float) -> Bools:
        """Which points or segments come within reach of the strips."""
        needed = np.zeros(len(rows), bool)
        for strip in self.strips:  # each lies along one edge of the view
            axis = int(strip.width() > strip.height())
            low, high = (strip.top(), strip.bottom()) if axis else (strip.left(), strip.right())
            for end in range(axis, rows.shape[1], 2):
                needed |= rows[:, end] > low - reach if low else rows[:, end] < high + reach
        return needed

    def rastered(self, within: QRectF) -> AbstractContextManager[QPainter]:
        """A painter for textures, which SVG and PDF then hold as a picture."""
        return self._on_a_picture(within) if self.vector else self.saved()

    @contextmanager
    def _on_a_picture(self, within: QRectF) -> Iterator[QPainter]:
        within = QRectF((within.adjusted(-4, -4, 4, 4) & self.rect).toAlignedRect())
        image = blank(within.width() * self.ratio, within.height() * self.ratio)
        with QPainter(image) as painter:
            painter.setRenderHints(SMOOTH)
            painter.scale(self.ratio, self.ratio)
            painter.translate(-within.topLeft())
            yield painter
        self.painter.drawImage(within, image)


class _Saved:
    """Puts the painter back as it was. A generator would cost as much as drawing a small glyph."""

    def __init__(self, painter: QPainter, opacity: float) -> None:
        self._painter = painter
        painter.save()
        if opacity != 1:
            painter.setOpacity(painter.opacity() * opacity)

    def __enter__(self) -> QPainter:
        return self._painter

    def __exit__(self, *_: object) -> None:
        self._painter.restore()


def _in_place(rows: Floats, kind: type) -> Any:
    """The array as Qt's own array of that kind, for as long as the caller holds it."""
    return Shiboken.wrapInstance(rows.__array_interface__["data"][0], kind)


def blank(width: float, height: float) -> QImage:
    image = QImage(max(math.ceil(width), 1), max(math.ceil(height), 1), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    return image


def pixels_of(image: QImage) -> NDArray[np.uint32]:
    """A view, by row and column, that lasts as long as the image."""
    return np.frombuffer(image.bits(), np.uint32).reshape(image.height(), image.width())


def fill_round(painter: QPainter, picture: QRectF, view: QRectF, shade: str) -> None:
    """All of the view that an opaque picture will leave bare."""
    covered = (picture.adjusted(3, 3, -3, -3) if min(picture.width(), picture.height()) > 6 else QRectF()).toRect()
    for bare in QRegion(view.toAlignedRect()).subtracted(covered):  # type: ignore[attr-defined]
        painter.fillRect(bare, colour(shade))


def polygon(points: Iterable[Iterable[float]]) -> QPolygonF:
    return QPolygonF([QPointF(*point) for point in points])


def clipped(segments: Floats, camera: Camera, margin: float = 20) -> tuple[Floats, Floats]:
    """Between what shares of its length each segment is in view. The first is the larger if it never is."""
    start = segments[:, :2]
    along = segments[:, 2:] - segments[:, :2]
    along = np.where(along == 0, 1e-12, along)
    near, far = (-margin - start) / along, ((camera.width + margin, camera.height + margin) - start) / along
    low, high = np.minimum(near, far), np.maximum(near, far)
    return np.maximum(np.maximum(low[:, 0], low[:, 1]), 0), np.minimum(np.minimum(high[:, 0], high[:, 1]), 1)


@lru_cache(maxsize=2000)
def _picture_of(glyphs: tuple[Glyph, ...], theme: Theme, reach: Point, ratio: float) -> QPixmap:
    """Side by side."""
    width, height = (2 * math.ceil(half * ratio) for half in reach)
    image = blank(width * len(glyphs), height)
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        for place, glyph in enumerate(glyphs):
            with _Saved(painter, 1):
                painter.setClipRect(width * place, 0, width, height)
                painter.translate(width * (place + 0.5), height / 2)
                painter.scale(ratio, ratio)
                glyph[0](painter, theme, *glyph[1:])
    return QPixmap.fromImage(image)
