"""A Traveller map from further off, where routes are planned: each world's travel zone, and its fuel."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from navigator.campaign.campaign import POSITIONS, Campaign
from navigator.campaign.parts.shapes import Ints
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.style.columns import Details
from navigator.campaign.style.marks import filtered_out
from navigator.campaign.style.traveller import Profile, profile_of
from navigator.render.draw import glyphs
from navigator.render.draw.canvas import Canvas, Glyph
from navigator.render.draw.pens import NO_BRUSH, colour, pen
from navigator.render.draw.theme import Theme, hue
from navigator.render.layers.hexes import gas_giant, hex_detail, is_traveller

_SMALLEST = 8.0  # pixels across a hex, from which zones are ringed and worlds with no fuel are crossed
_ROOMY = 20.0  # and from which the others say what fuel they have
_ZONES = ("", "amber", "red")
_FUELS = ("", "Refined fuel", "Unrefined fuel", "Gas giant", "Water", "No fuel")
_NONE = _FUELS.index("No fuel")


def marks_size(campaign: Campaign, scale: float) -> float:
    """The pixels across a hex if these marks are drawn, and otherwise 0."""
    size = campaign.settings.grid_size * scale
    return size if size >= _SMALLEST and is_traveller(campaign) and not hex_detail(campaign, scale) else 0.0


def paint_hex_marks(canvas: Canvas, slots: Ints) -> None:
    campaign = canvas.campaign
    if not (true_size := marks_size(campaign, canvas.camera.scale)):
        return
    size = 2 ** (math.floor(8 * math.log2(true_size)) / 8)  # few sizes, so few pictures to keep
    slots = slots[~filtered_out(campaign).take(slots)]
    zones, fuels = _classes(campaign)[slots].T
    fuels = fuels if true_size >= _ROOMY else np.where(fuels == _NONE, fuels, 0)
    looks = zones * len(_FUELS) + fuels
    pixels = canvas.camera.pixels(campaign.index(Galaxy).xy.take(slots, 0))
    for look in np.unique(looks[looks > 0]).tolist():
        zone, fuel = divmod(look, len(_FUELS))
        canvas.stamp((_marks, _ZONES[zone], _FUELS[fuel], size), pixels[looks == look].tolist(), (size * 0.5 + 4,) * 2)


def mark_entries(campaign: Campaign, scale: float) -> list[tuple[Glyph, str]]:
    """The legend's entries for the marks that this map has at this scale."""
    if not (size := marks_size(campaign, scale)):
        return []
    zones, fuels = (np.flatnonzero(np.bincount(column)).tolist() for column in _classes(campaign).T)
    entries: list[tuple[Glyph, str]] = [
        ((_ring, _ZONES[one], 5.5), f"{_ZONES[one].capitalize()} zone") for one in zones if one
    ]
    return entries + [
        ((_fuel, _FUELS[one], 3.5), _FUELS[one]) for one in fuels if one == _NONE or (one and size >= _ROOMY)
    ]


def fuel_of(profile: Profile) -> str:
    """The best that a ship can get there. Empty where nobody has surveyed the world."""
    water = profile.uwp[3]
    if profile.starport in "ABCD":
        return "Refined fuel" if profile.starport in "AB" else "Unrefined fuel"
    return "Gas giant" if profile.gas_giant else "" if water == "?" else "No fuel" if water == "0" else "Water"


def _classes(campaign: Campaign) -> Ints:
    """For each slot, the place of its zone and of its fuel in their lists."""

    def found() -> Ints:
        systems = map(campaign.systems.get, campaign.index(Galaxy).ids)
        profiles = (system and profile_of(system) for system in systems)
        rows = [(_ZONES.index(one.zone), _FUELS.index(fuel_of(one))) if one else (0, 0) for one in profiles]
        return np.array(rows, np.intp).reshape(-1, 2)

    return campaign.derived("hex marks", POSITIONS, found, campaign.index(Details).edition)


def _marks(painter: QPainter, theme: Theme, zone: str, fuel: str, size: float) -> None:
    if zone:
        _ring(painter, theme, zone, max(size * 0.34, 4.2))
    if fuel:
        offset = max(size * 0.24, 3.5)
        painter.translate(offset, -offset)
        radius = min(max(size * 0.085, 2.0), 3.5)
        glyphs.disc(painter, radius * 1.5, theme.space, 0.8)
        _fuel(painter, theme, fuel, radius)


def _ring(painter: QPainter, theme: Theme, zone: str, radius: float) -> None:
    """Dashed for amber and solid for red, as from close by."""
    dash = (radius * 0.45, radius * 0.45) if zone == "amber" else ()
    painter.setBrush(NO_BRUSH)
    painter.setPen(pen(theme.warning if dash else theme.danger, 1.0 if dash else 1.5, 0.85, dash))
    painter.drawEllipse(glyphs.ORIGIN, radius, radius)


def _fuel(painter: QPainter, theme: Theme, fuel: str, radius: float) -> None:
    if fuel == "Gas giant":
        gas_giant(painter, theme, radius * 1.1)
    elif fuel == "No fuel":
        painter.setPen(pen(theme.text, 1.2))
        for slope in (-1, 1):
            painter.drawLine(QPointF(-radius, -radius * slope), QPointF(radius, radius * slope))
    elif fuel == "Water":
        painter.setPen(pen(hue(theme, "planet"), 1.2))
        for level in (-0.5, 0.5):
            crests = ((-1.1, 0.25), (-0.4, -0.25), (0.4, 0.25), (1.1, -0.25))
            painter.drawPolyline([QPointF(x * radius, (y + level) * radius) for x, y in crests])
    else:
        # A drop, which no colour key uses for its own symbols.
        drop = QPainterPath(QPointF(0, -1.4 * radius))
        drop.arcTo(QRectF(-0.85 * radius, -0.55 * radius, 1.7 * radius, 1.7 * radius), 150, 240)
        drop.closeSubpath()
        painter.setPen(pen(theme.good, 0.9))
        painter.setBrush(colour(theme.good) if fuel == "Refined fuel" else NO_BRUSH)
        painter.drawPath(drop)
