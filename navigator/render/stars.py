"""The galaxy's systems: glyphs when they are few enough, and a dust of points when they are not."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from navigator.campaign.campaign import Campaign
from navigator.campaign.indexes import KNOWN, STARS, Galaxy, Interiors
from navigator.campaign.shapes import Bools, Floats, Ints
from navigator.render import glyphs
from navigator.render.canvas import Canvas, Glyph, blank, pixels_of
from navigator.render.ink import hue, mix

MOST_GLYPHS = 2_400
_MOST_DUST = 36_000
_DIMMED = 0.22
_CLASSES, _KNOWLEDGE = list(STARS), list(KNOWN)


def spacing(campaign: Campaign) -> float:
    """Parsecs between neighbours where most systems are. Detail follows it, so that a pan changes none."""

    def estimate() -> float:
        galaxy = campaign.index(Galaxy)
        alive = np.flatnonzero(galaxy.alive)
        if len(alive) < 2:
            return 10.0
        sample = galaxy.xy[alive[:: len(alive) // 2500 + 1]] @ (1, 1j)
        distances = np.abs(sample[:: len(sample) // 40 + 1, None] - sample)
        nth = min(4, len(sample) - 1)
        reach = float(np.median(np.partition(distances, nth)[:, nth]))
        return reach * math.sqrt(math.pi / nth * len(sample) / len(alive)) or 1e-3

    return campaign.derived("galaxy spacing", ["systems"], estimate)


def radius_for(room: float) -> float:
    """Of a star's glyph, given the pixels between neighbours."""
    return round(2 * min(max(0.5 * math.sqrt(room), 1.5), 6)) / 2


def shuffled(slots: Ints) -> Ints:
    """A number below 65,536 for each slot, which looks random and never changes."""
    return (slots * 40_503) & 0xFFFF


def paint_stars(canvas: Canvas, slots: Ints, room: float, reachable: Bools | None) -> None:
    galaxy = canvas.campaign.index(Galaxy)
    dust = len(slots) > MOST_GLYPHS * (3 if canvas.vector else 1)
    if len(slots) > _MOST_DUST:  # evenly, so that the galaxy keeps its shape
        order = canvas.campaign.derived("shuffle", (), lambda: shuffled(np.arange(len(galaxy.ids))), len(galaxy.ids))
        slots = slots[order.take(slots) < 65_536 * _MOST_DUST // len(slots)]
    pixels = canvas.camera.pixels(galaxy.xy.take(slots, 0))
    # One number for each look: class, then knowledge, then whether it is out of reach, then whether it has a map.
    looks = galaxy.star.take(slots) + galaxy.known.take(slots).astype(np.intp) * 8
    if reachable is not None:
        looks += 24 * ~np.append(reachable, False).take(slots, mode="clip")
    if dust:
        _paint_dust(canvas, pixels, looks, room)
        return
    radius, inside = radius_for(room), canvas.campaign.index(Interiors).inside
    if radius >= 4 and inside:
        looks += 48 * np.array([galaxy.ids[slot] in inside for slot in slots.tolist()], np.intp)
    for look in np.flatnonzero(np.bincount(looks)).tolist():
        reach = radius * 3.2 + (4 if look % 24 < 16 else 0)
        glyph = star_glyph(canvas, _CLASSES[look % 8], _KNOWLEDGE[look // 8 % 3], radius, look >= 48)
        canvas.stamp(glyph, pixels[looks == look].tolist(), (reach, reach), _DIMMED if look // 24 % 2 else 1)


def star_glyph(canvas: Canvas, star: str, known: str, radius: float, mapped: bool = False) -> Glyph:
    if known == "charted":
        return glyphs.star, star, radius, mapped
    if canvas.for_players:
        return glyphs.contact, radius
    return glyphs.veiled, (glyphs.star, star, radius), known, radius


def _paint_dust(canvas: Canvas, pixels: Floats, looks: Ints, room: float) -> None:
    """Written straight into a picture, which is ten times as fast as Qt's points."""
    theme, ratio = canvas.theme, min(canvas.ratio, 3)
    unknown = theme.muted if canvas.for_players else theme.secret
    stars = [hue(theme, star) if theme.dark else mix(hue(theme, star), theme.text, 0.4) for star in _CLASSES]
    shades = [mix(unknown, theme.space, 0.35)] * 8 + [unknown] * 8 + stars
    shades += [mix(shade, theme.space, 1 - _DIMMED) for shade in shades]
    rgb = np.array([list(bytes.fromhex(shade[1:])) for shade in shades])
    # From far off each is one faint pixel; nearer, it has a rim.
    size = max(round(ratio * (1 if room < 7 else 2)), 1)
    core = 0.55 + 0.45 * min(room / 10, 1)
    dot = [(x, y, 0.3 * core) for n in range(size) for x, y in ((-1, n), (size, n), (n, -1), (n, size)) if room > 4]
    dot += [(x, y, core) for x in range(size) for y in range(size)]

    image = blank(canvas.camera.width * ratio, canvas.camera.height * ratio)
    width, flat = image.width(), pixels_of(image).reshape(-1)
    x, y = ((pixels[:, axis] * ratio - (size - 1) / 2).astype(np.intp) for axis in (0, 1))
    inside = (x >= 1) & (y >= 1) & (x < width - size) & (y < image.height() - size)
    at, looks = (y * width + x)[inside], looks[inside]
    values = {
        alpha: ((rgb * alpha).astype(np.uint32) @ np.uint32([1 << 16, 1 << 8, 1]) | int(alpha * 255) << 24).take(looks)
        for alpha in {alpha for _, _, alpha in dot}
    }
    for across, down, alpha in dot:
        flat[at + (down * width + across)] = values[alpha]
    canvas.painter.drawImage(QRectF(0, 0, width / ratio, image.height() / ratio), image)
