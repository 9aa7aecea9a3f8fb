"""Text on the map. It is always one plain line, whatever a user typed."""

from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPaintEngine, QPainter, QPainterPath

from navigator.campaign.fields import Point
from navigator.render.canvas import Canvas
from navigator.render.ink import NO_PEN, colour, pen
from navigator.render.theme import Theme, font

LONGEST = 190.0  # pixels, past which a name is cut short
_PADDING = {"plate": 10, "chip": 6}
_AROUND = ((-1, -1), (1, -1), (-1, 1), (1, 1), (0, 1.5), (0, -1.5), (1.5, 0), (-1.5, 0))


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
    left = pixel[0] - width * align
    if style.backing:
        reach = (width / 2 + 4, style.height / 2 + 5)
        canvas.stamp((_backed, text, style, width), [(left + width / 2, pixel[1])], reach)
    else:
        take_up(canvas.painter, style)
        canvas.painter.drawText(round(left), baseline(style, pixel[1]), text)
    return width


def take_up(painter: QPainter, style: Style) -> None:
    painter.setFont(face(style.size, style.bold, style.spacing))
    painter.setPen(pen(style.shade))


def baseline(style: Style, middle: float) -> int:
    return round(middle + style.size * 0.36)


def _backed(painter: QPainter, theme: Theme, text: str, style: Style, width: float) -> None:
    start = QPointF(-width / 2, baseline(style, 0))
    take_up(painter, style)
    if style.backing in _PADDING:
        painter.setPen(pen(style.shade, 1, 0.5) if style.backing == "plate" else NO_PEN)
        painter.setBrush(colour(theme.space, 0.92))
        painter.drawRoundedRect(QRectF(-width / 2, -style.height / 2, width, style.height), 4, 4)
        start += QPointF(_PADDING[style.backing] / 2, 0)
    elif painter.paintEngine().type() == QPaintEngine.Type.Raster:
        painter.setPen(pen(theme.space, 1, 0.45))
        for offset in _AROUND:
            painter.drawText(start + QPointF(*offset), text)
    else:  # an outline, so that a search of the file finds the text once
        outline = QPainterPath()
        outline.addText(start, painter.font(), text)
        painter.strokePath(outline, pen(theme.space, 2.6, 0.75))
    painter.setPen(pen(style.shade))
    painter.drawText(start, text)
