"""Paints the symbols for stars, places and ships, each about the origin."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPolygonF, QRadialGradient

from navigator.render.draw import pieces, shapes
from navigator.render.draw.canvas import Glyph, polygon
from navigator.render.draw.pens import NO_BRUSH, NO_PEN, colour, pen
from navigator.render.draw.pieces import Symbol
from navigator.render.draw.theme import Theme

ORIGIN = QPointF(0, 0)


def disc(painter: QPainter, radius: float, fill: str, alpha: float = 1.0, at: QPointF = ORIGIN) -> None:
    painter.setPen(NO_PEN)
    painter.setBrush(colour(fill, alpha))
    painter.drawEllipse(at, radius, radius)


def ring(painter: QPainter, radius: float, shade: str, width: float = 1.3, alpha: float = 1.0, dashes: int = 0) -> None:
    draw(painter, [pieces.ring(radius, shade, width, alpha, dashes)])


def spiked(points: int, outer: float, inner: float, turn: float = -90) -> QPolygonF:
    return polygon(pieces.spiked(points, outer, inner, turn))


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


def draw(painter: QPainter, symbol: Symbol) -> None:
    for piece in symbol:
        if piece.glow:
            glow(painter, piece.radius, piece.fill, piece.alpha)
            continue
        alpha = 1.0 if piece.fill else piece.alpha
        painter.setPen(pen(piece.stroke, piece.width, alpha, piece.dash) if piece.stroke else NO_PEN)
        painter.setBrush(colour(piece.fill, piece.alpha) if piece.fill else NO_BRUSH)
        if piece.radius:
            painter.drawEllipse(QPointF(*piece.points[0]), piece.radius, piece.radius)
        elif piece.open:
            painter.drawPolyline(polygon(piece.points))
        else:
            painter.drawPolygon(polygon(piece.points))


def star(painter: QPainter, theme: Theme, kind: str, radius: float, mapped: bool = False) -> None:
    """`mapped` rings a system that has a map of its own."""
    draw(painter, shapes.star(theme, kind, radius) + (shapes.mapped(theme, radius) if mapped else []))


def place(
    painter: QPainter,
    theme: Theme,
    kind: str,
    radius: float,
    atmosphere: str = "",
    seed: int = 0,
    water: int | None = None,
) -> None:
    draw(painter, shapes.place(theme, kind, radius, atmosphere, seed, water))


def contact(painter: QPainter, theme: Theme, radius: float) -> None:
    draw(painter, shapes.contact(theme, radius))


def ship(
    painter: QPainter,
    theme: Theme,
    shade: str,
    radius: float,
    heading: float,
    status: str,
    active: bool,
    silhouette: str = "arrow",
) -> None:
    draw(painter, shapes.ship(theme, shade, radius, heading, status, active, silhouette))


def draw_mark(painter: QPainter, theme: Theme, kind: str) -> None:
    draw(painter, shapes.mark(theme, kind))


def pin(painter: QPainter, theme: Theme, height: float) -> None:
    draw(painter, shapes.pin(theme, height))


def veiled(painter: QPainter, theme: Theme, glyph: Glyph, secrecy: str, radius: float) -> None:
    """A glyph as the GM sees it while the players have not charted it."""
    opacity, veil = shapes.veil(theme, secrecy, radius)
    painter.save()
    painter.setOpacity(painter.opacity() * opacity)
    glyph[0](painter, theme, *glyph[1:])
    painter.restore()
    draw(painter, veil)


def seal(painter: QPainter, theme: Theme, secrecy: str) -> None:
    draw(painter, shapes.seal(theme, secrecy))
