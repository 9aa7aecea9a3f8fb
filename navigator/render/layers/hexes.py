"""A Traveller map from close by: each world's starport, gas giant, bases, zone and profile in its own hex."""

import math
from collections import Counter, defaultdict

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.shapes import Bools, Ints
from navigator.campaign.records import System
from navigator.campaign.space.grids import HEX_COLUMN, cell_of, hex_centre
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.style.columns import Details
from navigator.campaign.style.key import colour_key
from navigator.campaign.style.marks import caption_of, filtered_out, is_sized, sizes
from navigator.campaign.style.traveller import Profile, profile_of
from navigator.render.draw import glyphs, symbols
from navigator.render.draw.canvas import Canvas, Glyph
from navigator.render.draw.pens import NO_BRUSH, NO_PEN, colour, pen
from navigator.render.draw.text import Style, face, fitted, write
from navigator.render.draw.theme import Theme, hue, mix
from navigator.render.labels.placement import Label, Layout, Placed
from navigator.render.layers.galaxy_grid import cell_size
from navigator.render.layers.stars import DIMMED, out_of_reach

WHOLE = 76.0  # pixels across a hex, from which it has room for everything
_LEAST = 54.0
_SUBSECTOR = (8, 10)
_WORLD = 0.095  # its radius, as a share of the hex
# By Traveller's own letters. Any other base is a dot.
BASES = {
    "N": "Naval base",
    "K": "Naval base",
    "S": "Scout base",
    "W": "Way station",
    "D": "Depot",
    "M": "Military base",
}
WORLDS = {"water": "Has water", "dry": "No water", "vacuum": "Vacuum", "belt": "Asteroid belt"}


def is_traveller(campaign: Campaign) -> bool:
    settings = campaign.settings
    return settings.grid == "hex" and "details" not in settings.style.layers_off and campaign.index(Details).has("UWP")


def hex_detail(campaign: Campaign, scale: float) -> float:
    """The pixels across a hex if the worlds are drawn in full, and otherwise 0."""
    size = campaign.settings.grid_size * scale
    return size if size >= _LEAST and is_traveller(campaign) else 0.0


def paint_hexes(canvas: Canvas, layout: Layout, slots: Ints, reachable: Bools | None) -> Ints:
    """Returns the slots that it leaves to be drawn as stars: those with no profile, or with no hex to themselves."""
    campaign = canvas.campaign
    galaxy = canvas.campaign.index(Galaxy)
    key = colour_key(canvas.campaign)
    true_size = hex_detail(campaign, canvas.camera.scale)
    size = round(2 ** (math.floor(8 * math.log2(min(true_size, 220))) / 8))  # few sizes, so few pictures to keep
    faint = out_of_reach(slots, reachable) | filtered_out(campaign).take(slots)
    growth = sizes(campaign).take(slots) ** 0.55 if is_sized(campaign) else np.ones(len(slots))
    stamps = defaultdict[tuple[bool, Glyph], list[Point]](list)
    left = []
    filled = set[tuple[int, int]]()
    for slot, dim, grown in zip(slots.tolist(), faint.tolist(), growth.tolist(), strict=True):
        system = campaign.systems[galaxy.ids[slot]]
        profile = profile_of(system)
        cell = _own_hex(campaign, system)
        if not profile or not cell or cell in filled or canvas.is_contact(system):
            left.append(slot)
            continue
        filled.add(cell)
        pixel = canvas.camera.to_pixel((system.x, system.y))
        radius = round(2 * size * _WORLD * grown) / 2
        swatch = key.classes[key.codes[slot]] if key else None
        body: Glyph = (world, profile.world, radius, symbols.shade_of(canvas.theme, swatch) if swatch else "")
        if swatch and profile.world != "belt":
            body = (_classed_world, profile.world, swatch.shape, symbols.shade_of(canvas.theme, swatch), radius)
        if secrecy := canvas.secrecy(system):
            body = (glyphs.veiled, body, secrecy, radius)
        stamps[dim, (_surroundings, profile.starport, profile.gas_giant, profile.bases, profile.zone, size)].append(
            pixel
        )
        stamps[dim, body].append(pixel)
        if system.landmark:
            stamps[dim, (symbols.landmark, radius + 2.5)].append(pixel)
        layout.glyphs.add_disc(pixel, size * 0.3)
        if canvas.shows("names") and not filtered_out(campaign)[slot]:
            layout.fixed += _names(canvas, system, profile, pixel, size, dim)
    for (dim, glyph), pixels in stamps.items():
        reach = size * 0.45 if glyph[0] is _surroundings else size * 0.3 + 6
        with canvas.saved(DIMMED if dim else 1):
            canvas.stamp(glyph, pixels, (reach, reach))
    return np.array(left, np.intp)


def paint_subsectors(canvas: Canvas) -> None:
    """Lines round each block of eight hexes by ten, and its name, faintly, if the worlds give one."""
    campaign = canvas.campaign
    camera = canvas.camera
    theme = canvas.theme
    settings = canvas.campaign.settings
    if not (size := cell_size(canvas)) or not is_traveller(campaign):
        return
    x, y = camera.to_pixel(settings.grid_origin)
    wide = _SUBSECTOR[0] * HEX_COLUMN * size
    high = _SUBSECTOR[1] * size
    x, y = x - HEX_COLUMN * size / 2, y - size / 4
    xs, ys = np.arange(x % wide, camera.width, wide), np.arange(y % high, camera.height, high)
    canvas.rules(xs, ys, canvas.rect, theme.muted, 0.3)
    if size < _LEAST:
        return
    style = Style(round(min(size, 160) / 16) * 8, theme.muted, True, 6.0, backing="")
    with canvas.saved(0.13):
        for (column, row), name in campaign.derived("subsectors", ["systems", "settings"], lambda: _named(campaign)):
            if camera.sees(middle := (x + (column + 0.5) * wide, y + (row + 0.5) * high), wide):
                write(canvas, name.upper(), style, middle, 0.5, wide * 0.95)


def _named(campaign: Campaign) -> list[tuple[tuple[int, int], str]]:
    votes = defaultdict[tuple[int, int], Counter[str]](Counter)
    for id, name in campaign.index(Details).column("Subsector").items():
        column, row = cell_of(campaign.settings, (campaign.systems[id].x, campaign.systems[id].y))
        votes[(column - 1) // _SUBSECTOR[0], (row - 1) // _SUBSECTOR[1]][name] += 1
    return [(block, name) for block, names in votes.items() if len(name := names.most_common(1)[0][0]) > 1]


def _own_hex(campaign: Campaign, system: System) -> tuple[int, int] | None:
    """None unless it is at the hex's middle."""
    settings = campaign.settings
    x, y = (
        (at - origin) / settings.grid_size
        for at, origin in zip((system.x, system.y), settings.grid_origin, strict=True)
    )
    column = round(x / HEX_COLUMN) + 1
    cell = column, round(y - hex_centre(column, 1)[1]) + 1
    return cell if math.dist(hex_centre(*cell), (x, y)) < 0.05 else None


def _names(canvas: Canvas, system: System, profile: Profile, pixel: Point, size: float, dim: bool) -> list[Placed]:
    """As on Traveller's own maps, a world of a billion people is in capitals and a capital is in red."""
    theme = canvas.theme
    x, y = pixel
    shade = theme.danger if profile.capital else theme.text
    shade = theme.secret if canvas.secrecy(system) else theme.muted if dim else shade
    caption = caption_of(canvas.campaign, system) if size >= WHOLE * 0.9 else ""
    name = system.name.upper() if profile.populous else system.name
    strong = Style(min(round(size * 0.155) + 1, 20), shade, profile.populous or profile.capital or system.landmark)
    lines = [(system.id, name, strong, 0.385 if caption else 0.3)]
    lines += [(f"{system.id} caption", caption, Style(min(round(size * 0.115), 15), theme.muted), 0.235)]
    placed = []
    for key, text, style, drop in lines:
        while style.size > 8 and fitted(text, style)[1] > size * 1.02:
            style = style._replace(size=style.size - 1)
        text, width = fitted(text, style, size * 1.12)
        middle = y + size * drop
        box = x - width / 2, middle - style.height / 2, x + width / 2, middle + style.height / 2
        placed += [Placed(Label(key, text, style, pixel), box, 0.5)] if text else []
    return placed


def world(painter: QPainter, theme: Theme, kind: str, radius: float, shade: str = "") -> None:
    """Solid if it has water, half filled if it is dry, hollow in a vacuum, and scattered if it is a belt."""
    if kind != "belt":
        _classed_world(
            painter, theme, kind, "circle", shade or hue(theme, "planet" if kind == "water" else "moon"), radius
        )
        return
    upper = (-0.7, -0.35, 0.26), (0.05, -0.75, 0.2), (0.7, -0.2, 0.3)
    for x, y, size in (*upper, (-0.1, 0.1, 0.24), (-0.55, 0.7, 0.2), (0.45, 0.7, 0.22)):
        glyphs.disc(painter, radius * size, shade or hue(theme, "moon"), at=QPointF(x * radius, y * radius))


def _classed_world(painter: QPainter, theme: Theme, kind: str, shape: str, shade: str, radius: float) -> None:
    glyphs.disc(painter, radius * 1.45, theme.space, 0.75)  # lanes stop short of it
    symbols.classed(painter, theme, shape, shade, radius)
    if kind != "water":
        glyphs.disc(painter, radius * (0.6 if kind == "vacuum" else 0.3), theme.space)


def base(painter: QPainter, theme: Theme, name: str, size: float) -> None:
    painter.setPen(NO_PEN)
    painter.setBrush(colour(theme.warning if name in ("Way station", "Depot") else theme.text))
    if name == "Naval base":
        painter.drawPolygon(glyphs.spiked(5, size * 1.3, size * 0.52))
    elif name in ("Scout base", "Way station"):
        painter.drawPolygon(glyphs.spiked(3, size * 1.15, size * 0.575, -90 if name == "Scout base" else 90))
    elif name in ("Depot", "Military base"):
        painter.drawPolygon(glyphs.spiked(2, size, size, -45 if name == "Military base" else 0))
    else:
        painter.drawEllipse(glyphs.ORIGIN, size * 0.6, size * 0.6)


def gas_giant(painter: QPainter, theme: Theme, size: float) -> None:
    glyphs.disc(painter, size * 0.75, hue(theme, "gas-giant"))
    painter.setPen(pen(hue(theme, "gas-giant"), size / 4))
    painter.drawLine(QPointF(-size * 1.35, size * 0.5), QPointF(size * 1.35, -size * 0.5))


def zone(painter: QPainter, theme: Theme, kind: str, radius: float) -> None:
    """An arc over the world: dashed for amber and solid for red."""
    painter.setBrush(NO_BRUSH)
    dash = (radius * 0.26, radius * 0.16) if kind == "amber" else ()
    painter.setPen(pen(theme.warning if kind == "amber" else theme.danger, max(radius / 18, 1.4), 0.9, dash))
    painter.drawArc(QRectF(-radius, -radius, 2 * radius, 2 * radius), -15 * 16, 210 * 16)


def _surroundings(
    painter: QPainter, theme: Theme, starport: str, giant: bool, bases: str, travel: str, size: float
) -> None:
    if travel:
        zone(painter, theme, travel, size * 0.345)
    painter.setFont(face(round(size * 0.15), True))
    painter.setPen(pen(mix(theme.text, theme.space, 0 if starport in "AB" else 0.25)))
    painter.drawText(QRectF(-size, -size * 0.33, 2 * size, size * 0.2), Qt.AlignmentFlag.AlignCenter, starport)
    names = list(dict.fromkeys(BASES.get(letter, "") for letter in bases))
    marks: list[tuple[Glyph, Point]] = [((gas_giant, size * 0.042), (0.215, -0.12))] if giant else []
    marks += [
        ((base, name, size * 0.045), at)
        for name, at in zip(names, ((-0.215, -0.12), (-0.245, 0.03), (0.245, 0.03)), strict=False)
    ]
    for glyph, (x, y) in marks:
        painter.save()
        painter.translate(x * size, y * size)
        glyph[0](painter, theme, *glyph[1:])
        painter.restore()
