"""What fills terrain and regions: a soft cloud, under a motif that tells the kinds apart without colour."""

import math
import zlib
from functools import cache, lru_cache
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPainterPath, QTransform

from navigator.render.draw.canvas import SMOOTH, blank, pixels_of
from navigator.render.draw.glyphs import draw
from navigator.render.draw.motifs import MOTIFS, motif_mark, tile_marks

CLOUD_BORDER = 0.12  # how far a cloud's picture reaches beyond its shape, as a share of the shape's size
_MIST = 576  # pixels, which every tile divides


@lru_cache(maxsize=32)
def motif(kind: str, shade: str, ratio: float, mist: float = 0.0) -> tuple[QBrush, int]:
    """A brush that repeats without a seam, over `mist` of that strength; and every how many device pixels it does."""
    tile = marks = _marks(kind, shade, ratio)
    if mist:
        tile = blank(*[marks.width() * (_MIST // (1 if ratio <= 2 else 2) // MOTIFS[kind][0])] * 2)
        with QPainter(tile) as painter:
            painter.setRenderHints(SMOOTH)
            painter.drawImage(tile.rect(), _tinted(mist * (0.16 + 0.3 * _noise()), shade))
            painter.fillRect(tile.rect(), QBrush(marks))
    brush = QBrush(tile)
    brush.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
    return brush, tile.width()


def _marks(kind: str, shade: str, ratio: float) -> QImage:
    side = MOTIFS[kind][0]
    marks = tile_marks(kind, shade)
    tile = blank(side * ratio, side * ratio)
    with QPainter(tile) as painter:
        painter.setRenderHints(SMOOTH)
        painter.scale(tile.width() / side, tile.width() / side)
        draw(painter, marks)
    return tile


def swatch(painter: QPainter, kind: str, shade: str) -> None:
    """A few of the motif's marks about the origin, for the legend."""
    scattered = kind.endswith("dust") or kind == "asteroid-belt"
    spots = [(-6, -3), (1, 3), (6, -2), (-4, 3), (0, -3), (6, 3), (-2, 0)] if scattered else [(0, 0)]
    for seed, spot in enumerate(spots[: 7 if kind == "dense-dust" else 4]):
        for _ in range(2):  # twice over, as the marks are faint
            painter.save()
            painter.translate(*spot)
            draw(painter, motif_mark(kind, shade, Random(seed)))
            painter.restore()


def cloud(outline: QPainterPath, shade: str, side: int, softness: float, seed: str) -> QImage:
    """The outline blurred and mottled, on a square picture of its bounds and `CLOUD_BORDER` more."""
    image = blank(side, side)
    bounds = cloud_bounds(outline.boundingRect())
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        painter.scale(side / bounds.width(), side / bounds.height())
        painter.translate(-bounds.topLeft())
        painter.fillPath(outline, Qt.GlobalColor.white)
    cover = (pixels_of(image) >> 24).astype(np.float32) / np.float32(255)
    for _ in range(2):
        cover = _blurred(_blurred(cover, round(side * softness)).T, round(side * softness)).T
    shift = zlib.crc32(seed.encode())
    mottle = np.roll(_noise(), (shift % 256, shift // 256 % 256), (0, 1))[:: 256 // side, :: 256 // side]
    return _tinted(cover * (cover * 0.35 + mottle * 0.65), shade)


def _tinted(alpha: NDArray[np.floating[Any]], shade: str) -> QImage:
    red, green, blue = bytes.fromhex(shade[1:])
    levels = np.arange(256, dtype=np.uint32)
    image = blank(*alpha.shape)
    palette = levels << 24 | (levels * red // 255) << 16 | (levels * green // 255) << 8 | levels * blue // 255
    pixels_of(image)[:] = palette[(alpha.clip(0, 1) * 255).astype(np.uint8)]
    return image


def cloud_bounds(bounds: QRectF) -> QRectF:
    across, down = bounds.width() * CLOUD_BORDER + 1e-9, bounds.height() * CLOUD_BORDER + 1e-9
    return bounds.adjusted(-across, -down, across, down)


def _blurred(values: NDArray[np.float32], reach: int) -> NDArray[np.float32]:
    span = 2 * reach + 1
    sums = np.zeros((len(values) + 2 * reach + 1, values.shape[1]), np.float32)
    sums[reach + 1 : reach + 1 + len(values)] = values
    sums = sums.cumsum(axis=0)
    means: NDArray[np.float32] = (sums[span:] - sums[:-span]) / np.float32(span)
    return means


@cache
def _noise() -> NDArray[np.float32]:
    """Billows at every size, which repeat without a seam."""
    frequency = np.hypot(np.fft.fftfreq(256)[:, None], np.fft.rfftfreq(256)) + 0.012
    phases = np.frombuffer(Random(7).randbytes(frequency.size), np.uint8).reshape(frequency.shape) / 256
    billows = np.fft.irfft2(np.exp(1j * math.tau * phases) / frequency**2.1)
    scaled: NDArray[np.float32] = (0.5 + (billows - billows.mean()) / billows.std() * 0.3).clip(0, 1.3)
    return scaled.astype(np.float32)
