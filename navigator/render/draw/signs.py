"""The symbols that lie over a map while plotting and editing, each drawn about the origin."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from navigator.render.draw.glyphs import disc, ring
from navigator.render.draw.pens import colour, pen
from navigator.render.draw.text import face
from navigator.render.draw.theme import Theme


def swords(painter: QPainter, theme: Theme) -> None:
    disc(painter, 8, theme.space)
    disc(painter, 7, theme.secret)
    painter.setPen(pen(theme.space, 1.3))
    for way in (1, -1):
        painter.drawLines([QLineF(-3.6 * way, 3.6, 3.6 * way, -3.6), QLineF(-3.7 * way, 0.7, -0.7 * way, 3.7)])


def reticle(painter: QPainter, theme: Theme, radius: float) -> None:
    ring(painter, radius, theme.space, 4, 0.6)
    ring(painter, radius, theme.accent, 1.8)
    painter.drawLines(
        [QLineF(x * (radius - 3), y * (radius - 3), x * (radius + 5), y * (radius + 5)) for x, y in _WAYS]
    )


def origin(painter: QPainter, theme: Theme, radius: float) -> None:
    ring(painter, radius, theme.accent, 1.8, dashes=6)
    disc(painter, 2.5, theme.accent)


def waypoint(painter: QPainter, theme: Theme, number: int) -> None:
    disc(painter, 10, theme.space)
    disc(painter, 8.5, theme.accent)
    painter.setFont(face(11 if number < 100 else 8, True))
    painter.setPen(pen(theme.on_accent))
    painter.drawText(QRectF(-10, -10, 20, 20), Qt.AlignmentFlag.AlignCenter, str(number))


def barred(painter: QPainter, theme: Theme, radius: float) -> None:
    disc(painter, radius, theme.space, 0.45)
    ring(painter, radius, theme.danger, 2)
    painter.drawLine(QLineF(-radius * 0.7, radius * 0.7, radius * 0.7, -radius * 0.7))


def brackets(painter: QPainter, theme: Theme, radius: float) -> None:
    corners = QPainterPath()
    for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        corners.moveTo(x * radius * 0.5, y * radius)
        corners.lineTo(x * radius, y * radius)
        corners.lineTo(x * radius, y * radius * 0.5)
    painter.strokePath(corners, pen(theme.accent, 2 if radius > 7 else 1))


def halo(painter: QPainter, theme: Theme, radius: float) -> None:
    disc(painter, radius, theme.accent, 0.14)
    ring(painter, radius, theme.accent, 1.2, 0.8)


def handle(painter: QPainter, theme: Theme) -> None:
    painter.setPen(pen(theme.accent, 1.6))
    painter.setBrush(colour(theme.space))
    painter.drawRect(QRectF(-4, -4, 8, 8))


def ping(painter: QPainter, theme: Theme, run: float) -> None:
    for lag in (0, 0.2, 0.4):
        if 0 < (age := (run - lag) / (1 - lag)) < 1:
            ring(painter, 8 + 62 * (1 - (1 - age) ** 2), theme.warning, 3.5 - 2 * age, round(1 - age, 2))
    disc(painter, 5, theme.warning, round(1 - run**3, 2))


_WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))
