"""The symbols for stars, places and ships, each drawn about the origin. Each kind has a shape of its own."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPolygonF, QRadialGradient

from navigator.render.draw.canvas import Glyph, polygon
from navigator.render.draw.pens import NO_BRUSH, NO_PEN, colour, hue, mix, pen
from navigator.render.draw.theme import Theme

ORIGIN = QPointF(0, 0)
_STAR_SIZES = {"blue": 1.15, "white": 1.0, "yellow": 1.0, "orange": 0.86, "red": 0.7, "black-hole": 0.95}
_RAYS = {"blue": 6, "white": 4}


def disc(painter: QPainter, radius: float, fill: str, alpha: float = 1.0, at: QPointF = ORIGIN) -> None:
    painter.setPen(NO_PEN)
    painter.setBrush(colour(fill, alpha))
    painter.drawEllipse(at, radius, radius)


def ring(painter: QPainter, radius: float, shade: str, width: float = 1.3, alpha: float = 1.0, dashes: int = 0) -> None:
    step = math.tau * radius / (dashes or 1)
    drawn = 0.62 if dashes < 12 else 0.35
    painter.setPen(pen(shade, width, alpha, (step * drawn, step * (1 - drawn)) if dashes else ()))
    painter.setBrush(NO_BRUSH)
    painter.drawEllipse(ORIGIN, radius, radius)


def spiked(points: int, outer: float, inner: float, turn: float = -90) -> QPolygonF:
    angles = [math.radians(turn + 180 * n / points) for n in range(2 * points)]
    radii = [outer, inner] * points
    return polygon((radius * math.cos(a), radius * math.sin(a)) for a, radius in zip(angles, radii, strict=True))


def glow(painter: QPainter, radius: float, shade: str, alpha: float) -> None:
    if painter.paintEngine().type() == painter.paintEngine().Type.Pdf:  # many readers band a translucent gradient
        disc(painter, radius * 0.62, shade, alpha * 0.3)
        return
    fade = QRadialGradient(ORIGIN, radius)
    for at, share in ((0, 1), (0.35, 0.55), (0.65, 0.14), (1, 0)):
        fade.setColorAt(at, colour(shade, alpha * share))
    painter.setPen(NO_PEN)
    painter.setBrush(fade)
    painter.drawEllipse(ORIGIN, radius, radius)


def star(painter: QPainter, theme: Theme, kind: str, radius: float, mapped: bool = False) -> None:
    """`mapped` rings a system that has a map of its own."""
    shade, size = hue(theme, kind), radius * _STAR_SIZES.get(kind, 0.55)
    edge = NO_PEN if theme.dark else pen(mix(shade, theme.text, 0.55), min(radius / 4, 1))
    glow(painter, max(size, radius * 0.8) * 2.7, shade, 0.55 if theme.dark else 0.3)
    if mapped:
        ring(painter, radius + 4, theme.muted, 1, 0.75)
    painter.setPen(edge)
    painter.setBrush(colour(shade))
    if kind == "black-hole":
        painter.setPen(pen(shade, radius / 4))
        painter.drawLine(QLineF(-size * 1.7, size * 0.55, size * 1.7, -size * 0.55))
        painter.setBrush(colour("#000000"))
        painter.drawEllipse(ORIGIN, size, size)
    elif kind == "neutron-star":
        painter.drawPolygon(spiked(2, radius * 2, radius * 0.3, -60))
        painter.drawEllipse(ORIGIN, size, size)
    elif kind == "white-dwarf":
        painter.drawPolygon(spiked(2, radius * 0.8, radius * 0.8))
    else:
        if kind in _RAYS:
            painter.drawPolygon(spiked(_RAYS[kind], size * 1.8, size * 0.55))
        painter.drawEllipse(ORIGIN, *[size * (0.8 if kind in _RAYS else 1)] * 2)
        if theme.dark:
            disc(painter, size * 0.55, mix(shade, "#ffffff", 0.65))


def place(painter: QPainter, theme: Theme, kind: str, radius: float) -> None:
    shade, line = hue(theme, kind), max(radius / 5, 1.1)
    if kind in ("planet", "gas-giant", "moon"):
        _globe(painter, theme, kind, radius)
    elif kind == "jump-point":
        glow(painter, radius * 1.9, shade, 0.3)
        disc(painter, radius, theme.space, 0.7)
        painter.setPen(pen(shade, line))
        for reach, turn in ((radius, 20), (radius * 0.58, 80)):
            for arm in range(3):
                painter.drawArc(QRectF(-reach, -reach, 2 * reach, 2 * reach), (turn + 120 * arm) * 16, 78 * 16)
        disc(painter, line, shade)
    else:
        painter.setPen(pen(shade, line))
        painter.setBrush(colour(mix(theme.space, shade, 0.18)))
        if kind == "base":
            painter.drawPolygon(spiked(3, radius * 1.08, radius * 1.08))
            painter.fillRect(QRectF(-radius * 0.36, -radius * 0.36, radius * 0.72, radius * 0.72), colour(shade))
        else:
            painter.drawPolygon(polygon([(0, -radius * 1.1), (radius, radius * 0.7), (-radius, radius * 0.7)]))
            disc(painter, line, shade, at=QPointF(0, radius * 0.08))


def _globe(painter: QPainter, theme: Theme, kind: str, radius: float) -> None:
    shade, ball, lit = hue(theme, kind), QPainterPath(), QPainterPath()
    ball.addEllipse(ORIGIN, 100, 100)  # large, as Qt flattens curves coarsely when it cuts one path by another
    lit.addEllipse(QPointF(*((-62, -20) if kind == "moon" else (-28, -28))), 104, 104)
    painter.save()
    painter.scale(radius / 100, radius / 100)
    disc(painter, 100 + 150 / radius, theme.space)
    painter.fillPath(ball, colour(shade))
    if kind == "gas-giant":
        bands = QPainterPath()
        for top, height in ((-62, 20), (-16, 28), (40, 18)):
            bands.addRect(-100, top, 200, height)
        painter.fillPath(ball & bands, colour(mix(shade, "#7a3d12", 0.5)))
    painter.fillPath(ball - lit, colour("#050a14", 0.42))
    painter.restore()
    if not theme.dark:
        ring(painter, radius, mix(shade, theme.text, 0.6), 0.9)


def contact(painter: QPainter, theme: Theme, radius: float) -> None:
    """Something is there, and the players do not know what."""
    painter.setPen(pen(theme.muted, min(1.3, radius / 3)))
    painter.setBrush(colour(theme.space, 0.85))
    painter.drawPolygon(spiked(2, radius * 1.25, radius * 1.25))
    if radius > 4.5:
        _query(painter, theme.text, radius * 0.52)


def ship(painter: QPainter, theme: Theme, shade: str, radius: float, heading: float, status: str, active: bool) -> None:
    """`heading` is in degrees, clockwise from the right."""
    if active:
        glow(painter, radius * 2.4, shade, 0.4 if theme.dark else 0.22)
    painter.save()
    painter.rotate(heading)
    hull = polygon((x * radius, y * radius) for x, y in ((1.15, 0), (-0.85, 0.8), (-0.4, 0), (-0.85, -0.8)))
    powered = status in ("ready", "under-way")
    painter.setPen(pen(theme.space, 3.5))
    painter.drawPolygon(hull)
    painter.setPen(pen(theme.muted if status == "destroyed" else shade, 1.4))
    painter.setBrush(colour(shade if powered else theme.space))
    painter.drawPolygon(hull)
    if status == "under-way":
        painter.drawLine(QLineF(-radius * 0.9, 0, -radius * 1.6, 0))
    painter.restore()
    if status == "destroyed":
        painter.setPen(pen(theme.danger, 2))
        painter.drawLines([QLineF(-radius, -radius * way, radius, radius * way) for way in (1, -1)])


def pin(painter: QPainter, theme: Theme, height: float) -> None:
    """The origin is its head."""
    painter.setPen(pen(theme.space, 1))
    painter.setBrush(colour(theme.warning))
    drop = QPainterPath(QPointF(0, height))
    drop.arcTo(QRectF(-5.5, -5.5, 11, 11), -25, 230)
    drop.closeSubpath()
    painter.drawPath(drop)
    disc(painter, 2, theme.space)


def veiled(painter: QPainter, theme: Theme, glyph: Glyph, secrecy: str, radius: float) -> None:
    """A glyph as the GM sees it while the players have not charted it."""
    painter.save()
    painter.setOpacity(painter.opacity() * (0.6 if secrecy == "hidden" else 0.9))
    glyph[0](painter, theme, *glyph[1:])
    painter.restore()
    reach = radius + min(4.5, radius * 0.8)
    ring(painter, reach, theme.secret, min(1.5, radius / 3), dashes=8 if secrecy == "hidden" else 16)
    if radius >= 4:
        painter.translate(reach * 0.85, -reach * 0.85)
        seal(painter, theme, secrecy)


def seal(painter: QPainter, theme: Theme, secrecy: str) -> None:
    """A shut eye for what is hidden, a question mark for what is detected."""
    disc(painter, 6.4, theme.space)
    disc(painter, 5.5, theme.secret)
    if secrecy == "detected":
        _query(painter, theme.space, 3.4)
        return
    painter.setPen(pen(theme.space, 1.2))
    painter.drawArc(QRectF(-3.6, -4.6, 7.2, 5.4), 200 * 16, 140 * 16)
    painter.drawLines([QLineF(0, 1, 0, 2.9), QLineF(-2.1, 0.4, -3, 1.9), QLineF(2.1, 0.4, 3, 1.9)])


def _query(painter: QPainter, shade: str, size: float) -> None:
    hook, bowl = QPainterPath(), QRectF(-size * 0.52, -size, size * 1.04, size * 0.95)
    hook.arcMoveTo(bowl, 170)
    hook.arcTo(bowl, 170, -235)
    hook.lineTo(0, size * 0.25)
    painter.strokePath(hook, pen(shade, size * 0.36))
    disc(painter, size * 0.22, shade, at=QPointF(0, size * 0.88))
