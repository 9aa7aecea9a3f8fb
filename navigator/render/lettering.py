"""Text on the map. It is always one plain line, whatever a user typed."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from threading import get_ident
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QImage, QPaintEngine, QPainter, QStaticText

from navigator.campaign.fields import Point
from navigator.render.canvas import Canvas, picture_of
from navigator.render.ink import NO_PEN, colour, pen
from navigator.render.theme import Theme, font

LONGEST = 190.0  # pixels, past which a name is cut short
_PADDING = {"plate": 10, "chip": 6}
_AROUND = ((-1, -1), (1, -1), (-1, 1), (1, 1), (0, 1), (0, -1), (2, 0), (-2, 0))


class Style(NamedTuple):
    size: int
    shade: str
    bold: bool = False
    spacing: float = 0.0
    # A halo parts text from the lines under it, and costs too much for hundreds of names. A chip blots them out,
    # and a plate is a chip with a border.
    backing: str = "halo"

    @property
    def height(self) -> int:
        return self.size + (6 if self.backing == "plate" else 2)


@cache
def face(size: int, bold: bool = False, spacing: float = 0.0) -> QFont:
    shaped = font(size, bold)
    shaped.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)  # colour fringes smear in a video stream
    if spacing:
        shaped.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, spacing)
    return shaped


@cache
def _metrics(size: int, bold: bool, spacing: float) -> QFontMetricsF:
    return QFontMetricsF(face(size, bold, spacing))


def screen_dpi() -> int:
    """On a device of any other resolution, Qt would stretch the spacing of letters."""
    return QImage(1, 1, QImage.Format.Format_RGB32).logicalDpiY()


def one_line(text: str) -> str:
    return text if text.isprintable() else " ".join("".join(c if c.isprintable() else " " for c in text).split())


@lru_cache(maxsize=20_000)
def fitted(text: str, style: Style, longest: float = LONGEST) -> tuple[str, float]:
    """The text as it is shown, and its width."""
    metrics, text = _metrics(style.size, style.bold, style.spacing), one_line(text)
    if (width := metrics.horizontalAdvance(text)) > longest:
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, longest)
        width = metrics.horizontalAdvance(text)
    return text, width + _PADDING.get(style.backing, 0)


def write(canvas: Canvas, text: str, style: Style, pixel: Point, align: float = 0, longest: float = LONGEST) -> float:
    """With the pixel level with the text's middle, and `align` of the way along it. Returns the width."""
    text, width = fitted(text, style, longest)
    write_all(canvas, [(text, style, pixel[0] - width * align, pixel[1])])
    return width


def write_all(canvas: Canvas, lines: Sequence[tuple[str, Style, float, float]]) -> None:
    """Each is a text already fitted, its style, and the left end of its middle line."""
    painter, ratio, held, pictures = canvas.painter, canvas.ratio, None, []
    for text, style, left, middle in lines:
        if style.backing and canvas.vector:
            canvas.draw((_backed, text, style), (left + fitted(text, style, math.inf)[1] / 2, middle))
        elif style.backing:
            image, across, down = _picture(text, style, canvas.theme, ratio)
            pictures.append((round(left * ratio) + across, round(middle * ratio) + down, image))
        else:
            if style is not held:
                take_up(painter, held := style)
            if canvas.vector:
                painter.drawText(round(left), baseline(style, middle), text)
            else:
                laid_out, ascent = _laid_out(text, style, get_ident())
                painter.drawStaticText(round(left), baseline(style, middle) - ascent, laid_out)
    if pictures:
        with canvas.saved():
            painter.scale(1 / ratio, 1 / ratio)
            for picture in pictures:
                painter.drawImage(*picture)


@lru_cache(maxsize=4_000)
def _laid_out(text: str, style: Style, thread: int) -> tuple[QStaticText, int]:
    """Drawing changes it, so each thread has its own."""
    laid_out = QStaticText(text)
    laid_out.setTextFormat(Qt.TextFormat.PlainText)
    return laid_out, round(_metrics(style.size, style.bold, style.spacing).ascent())


@lru_cache(maxsize=2_000)
def _picture(text: str, style: Style, theme: Theme, ratio: float) -> tuple[QImage, int, int]:
    """And its corner, from the left end of the text's middle line."""
    width = fitted(text, style, math.inf)[1]
    image = picture_of.__wrapped__((_backed, text, style), theme, (width / 2 + 4, style.height / 2 + 4), ratio)
    return image, round((width * ratio - image.width()) / 2), -image.height() // 2


def take_up(painter: QPainter, style: Style) -> None:
    painter.setFont(face(style.size, style.bold, style.spacing))
    painter.setPen(pen(style.shade))


def baseline(style: Style, middle: float) -> int:
    return round(middle + style.size * 0.36)


def _backed(painter: QPainter, theme: Theme, text: str, style: Style) -> None:
    width = fitted(text, style, math.inf)[1]
    start = QPointF(-width / 2, baseline(style, 0))
    take_up(painter, style)
    if style.backing in _PADDING:
        painter.setPen(pen(style.shade, 1, 0.5) if style.backing == "plate" else NO_PEN)
        painter.setBrush(colour(theme.space, 0.92 if style.backing == "plate" else 0.8))
        painter.drawRoundedRect(QRectF(-width / 2, -style.height / 2, width, style.height), 4, 4)
        start += QPointF(_PADDING[style.backing] / 2, 0)
    elif painter.paintEngine().type() == QPaintEngine.Type.Raster:
        laid_out, ascent = _laid_out(text, style, get_ident())
        for shade, alpha, offsets in ((theme.space, 0.55, _AROUND), (style.shade, 1, [(0, 0)])):
            painter.setPen(pen(shade, 1, alpha))
            for across, down in offsets:
                painter.drawStaticText(round(start.x()) + across, round(start.y()) + down - ascent, laid_out)
        return
    else:  # a wash, which still fits if the reader of the file puts in another typeface
        painter.setPen(NO_PEN)
        painter.setBrush(colour(theme.space, 0.55))
        painter.drawRoundedRect(QRectF(-width / 2 - 2, -style.height / 2, width + 4, style.height), 4, 4)
        if painter.paintEngine().type() == QPaintEngine.Type.SVG:  # Qt writes no letter spacing
            start.setX(-fitted(text, style._replace(spacing=0), width + 1)[1] / 2)
    painter.setPen(pen(style.shade))
    painter.drawText(start, text)
