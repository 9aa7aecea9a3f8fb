"""Paints the symbols of a styled galaxy, each about the origin."""

from PySide6.QtGui import QPainter

from navigator.campaign.style.key import Swatch
from navigator.render.draw import shapes
from navigator.render.draw.glyphs import draw, ring
from navigator.render.draw.theme import Theme


def shade_of(theme: Theme, swatch: Swatch) -> str:
    return swatch.dark if theme.dark else swatch.light


def classed(painter: QPainter, theme: Theme, shape: str, shade: str, radius: float, mapped: bool = False) -> None:
    """A system in its class's colour and shape."""
    draw(painter, shapes.classed(theme, shape, shade, radius) + (shapes.mapped(theme, radius) if mapped else []))


def landmark(painter: QPainter, theme: Theme, radius: float) -> None:
    draw(painter, shapes.landmark(theme, radius))


def owner(painter: QPainter, theme: Theme, radius: float) -> None:
    """Round the star that a name belongs to, where the name lies over others."""
    ring(painter, radius, theme.space, 2.6, 0.7)
    ring(painter, radius, theme.text, 1, 0.9)
