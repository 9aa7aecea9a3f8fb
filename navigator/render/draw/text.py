"""Text on the map. It is always one plain line, whatever a user typed."""

import math
from collections.abc import Iterable
from functools import lru_cache
from threading import get_ident
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QImage, QPaintEngine, QPainter, QPixmap, QStaticText

from navigator.campaign.fields import Point
from navigator.render.draw.canvas import SMOOTH, Canvas, blank
from navigator.render.draw.pens import NO_PEN, colour, pen
from navigator.render.draw.theme import font

LONGEST = 190.0  # pixels, past which a name is cut short
PADDING = {"plate": 10, "chip": 6}
_MARGIN = 3
_AROUND = [QPointF(*at) for at in ((-1, -1), (1, -1), (-1, 1), (1, 1), (0, 1.4), (0, -1.4), (1.6, 0), (-1.6, 0))]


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


def face(size: int, bold: bool = False, spacing: float = 0.0) -> QFont:
    return _typeface(size, bold, spacing, get_ident())[0]


def _metrics(size: int, bold: bool, spacing: float) -> QFontMetricsF:
    return _typeface(size, bold, spacing, get_ident())[1]


@lru_cache(maxsize=128)
def _typeface(size: int, bold: bool, spacing: float, thread: int) -> tuple[QFont, QFontMetricsF]:
    """A font belongs to the thread that uses it, and exports are drawn while the window is."""
    shaped = font(size, bold)
    shaped.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)  # colour fringes smear in a video stream
    if spacing:
        shaped.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, spacing)
    return shaped, QFontMetricsF(shaped)


def screen_dpi() -> int:
    """On a device of any other resolution, Qt would stretch the spacing of letters."""
    return QImage(1, 1, QImage.Format.Format_RGB32).logicalDpiY()


def one_line(text: str) -> str:
    """What cannot be printed becomes a space, except the mark with which `from_to` keeps an arrow the right way."""
    if text.isprintable():
        return text
    return " ".join("".join(c if c.isprintable() or c == "\N{LEFT-TO-RIGHT MARK}" else " " for c in text).split())


@lru_cache(maxsize=20_000)
def fitted(text: str, style: Style, longest: float = LONGEST) -> tuple[str, float]:
    """The text as it is shown, and its width."""
    metrics = _metrics(style.size, style.bold, style.spacing)
    text = one_line(text)
    if (width := metrics.horizontalAdvance(text)) > longest:
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, longest)
        width = metrics.horizontalAdvance(text)
    return text, width + PADDING.get(style.backing, 0)


def write(canvas: Canvas, text: str, style: Style, pixel: Point, align: float = 0, longest: float = LONGEST) -> float:
    """With the pixel level with the text's middle, and `align` of the way along it. Returns the width."""
    text, width = fitted(text, style, longest)
    write_all(canvas, [((text, style), (pixel[0] - width * align, pixel[1]))])
    return width


def write_all(canvas: Canvas, lines: Iterable[tuple[tuple[str, Style], Point]]) -> None:
    """Each is a text already fitted with its style, and the left end of its middle line."""
    if canvas.vector:
        for (text, style), (left, middle) in lines:
            with canvas.saved() as painter:
                painter.translate(left, middle)
                _set(painter, canvas.theme.space, text, style)
        return
    ratio = canvas.ratio
    space = canvas.theme.space
    with canvas.saved() as painter:
        painter.scale(1 / ratio, 1 / ratio)
        draw = painter.drawPixmap
        indent = round(_MARGIN * ratio)
        for (text, style), (left, middle) in lines:
            image, above = _picture(text, style, space, ratio)
            draw(round(left * ratio) - indent, round(middle * ratio) - above, image)


def write_turned(canvas: Canvas, text: str, style: Style, middle: Point, degrees: float) -> None:
    """A text already fitted, turned clockwise about its middle."""
    width = fitted(text, style, math.inf)[1]
    with canvas.saved() as painter:
        painter.translate(*middle)
        painter.rotate(degrees)
        painter.translate(-width / 2, 0)
        if canvas.vector or canvas.poster:
            _set(painter, canvas.theme.space, text, style)
            return
        sharp = 2 * canvas.ratio  # or turning the picture would blur it
        image, above = _picture(text, style, canvas.theme.space, sharp)
        painter.scale(1 / sharp, 1 / sharp)
        painter.drawPixmap(-round(_MARGIN * sharp), -above, image)


@lru_cache(maxsize=2_500)
def _picture(text: str, style: Style, space: str, ratio: float) -> tuple[QPixmap, int]:
    """Copying one is three times as quick as setting the text. Also returns how much is above its middle line."""
    above = math.ceil((style.height / 2 + _MARGIN) * ratio)
    image = blank((fitted(text, style, math.inf)[1] + 2 * _MARGIN) * ratio, 2 * above)
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        painter.translate(round(_MARGIN * ratio), above)
        painter.scale(ratio, ratio)
        _set(painter, space, text, style)
    return QPixmap.fromImage(image), above


def take_up(painter: QPainter, style: Style) -> None:
    painter.setFont(face(style.size, style.bold, style.spacing))
    painter.setPen(pen(style.shade))


def baseline(style: Style, middle: float) -> int:
    return round(middle + style.size * 0.36)


def _set(painter: QPainter, space: str, text: str, style: Style) -> None:
    """From the left end of its middle line. `space` is the colour behind the map."""
    width = fitted(text, style, math.inf)[1]
    device = painter.paintEngine().type()
    start = QPointF(0, baseline(style, 0))
    plate = QRectF(0, -style.height / 2, width, style.height)
    take_up(painter, style)
    if style.backing in PADDING:
        painter.setPen(pen(style.shade, 1, 0.5) if style.backing == "plate" else NO_PEN)
        painter.setBrush(colour(space, 0.92 if style.backing == "plate" else 0.8))
        painter.drawRoundedRect(plate, 4, 4)
        start.setX(PADDING[style.backing] / 2)
    elif style.backing and device == QPaintEngine.Type.Raster:
        laid_out = QStaticText(text)
        corner = start - QPointF(0, _metrics(style.size, style.bold, 0.0).ascent())
        laid_out.setTextFormat(Qt.TextFormat.PlainText)
        painter.setPen(pen(space, 1, 0.55))
        for offset in _AROUND:
            painter.drawStaticText(corner + offset, laid_out)
    elif style.backing:  # a wash, which still fits if the reader of the file puts in another typeface
        painter.setPen(NO_PEN)
        painter.setBrush(colour(space, 0.55))
        painter.drawRoundedRect(plate.adjusted(-2, 0, 2, 0), 4, 4)
    if style.spacing and device == QPaintEngine.Type.SVG:  # Qt writes no letter spacing
        start.setX((width - fitted(text, style._replace(spacing=0), math.inf)[1]) / 2)
    painter.setPen(pen(style.shade))
    painter.drawText(start, text)
