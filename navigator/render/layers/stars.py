"""The galaxy's systems: glyphs when they are few enough, and a dust of points when they are not."""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from navigator.campaign.indexes import KNOWN, STARS, Galaxy, Interiors
from navigator.campaign.shapes import Bools, Floats, Ints
from navigator.render.draw import glyphs
from navigator.render.draw.canvas import Canvas, Glyph, blank, pixels_of
from navigator.render.draw.pens import colour, hue, mix
from navigator.render.draw.theme import Theme

MOST_GLYPHS = 1_800
_MOST_DUST = 42_000
_DIMMED = 0.22
_CLASSES, _KNOWLEDGE = list(STARS), list(KNOWN)


def radius_for(room: float) -> float:
    """Of a star's glyph, given the pixels between neighbours."""
    return round(2 * min(max(1 + room / 26, 1.5), 6)) / 2


def shuffled(slots: Ints) -> Ints:
    """A number below 65,536 for each slot, which looks random and never changes."""
    return (slots * 40_503) & 0xFFFF


def out_of_reach(slots: Ints, reachable: Bools | None) -> Bools:
    """A system added since the reach was worked out is out of it."""
    return np.zeros(len(slots), bool) if reachable is None else ~np.append(reachable, False).take(slots, mode="clip")


def paint_stars(canvas: Canvas, slots: Ints, room: float, reachable: Bools | None) -> int:
    """Returns 0 if they were glyphs, and otherwise for how many systems a speck of dust stands."""
    galaxy, thinning = canvas.campaign.index(Galaxy), len(slots) // _MOST_DUST + 1
    dust = len(slots) > MOST_GLYPHS * (3 if canvas.vector else 1)
    if thinning > 1:  # evenly, so that the galaxy keeps its shape
        slots = slots.compress(shuffled(slots) < 65_536 // thinning)
    pixels = canvas.camera.pixels(galaxy.xy.take(slots, 0))
    stars, known = galaxy.star.take(slots), galaxy.known.take(slots)
    if dust:  # one number for each look: class, then knowledge, then whether it is out of reach
        _paint_dust(canvas, pixels, (stars + known * 8 + out_of_reach(slots, reachable) * 24).astype(np.intp), room)
        return thinning
    radius, inside, rows = radius_for(room), canvas.campaign.index(Interiors).inside, np.ones((len(slots), 4))
    rows[:, 0], rows[:, 2:] = stars, pixels
    if reachable is not None:
        rows[out_of_reach(slots, reachable), 1] = _DIMMED
    if radius >= 4 and inside:  # those with a map count on from the three kinds of knowledge
        known += np.array([3 * (galaxy.ids[slot] in inside) for slot in slots.tolist()], np.int8)
    for code in np.flatnonzero(np.bincount(known)).tolist():
        knowledge = _KNOWLEDGE[code % 3]
        classes = tuple(star_glyph(canvas, star, knowledge, radius, code >= 3) for star in _CLASSES)
        canvas.stamp_all(
            classes, rows.compress(known == code, 0), radius * 2.7 + (0.5 if knowledge == "charted" else 5)
        )
    return 0


def star_glyph(canvas: Canvas, star: str, known: str, radius: float, mapped: bool = False) -> Glyph:
    if known == "charted":
        return glyphs.star, star, radius, mapped
    if canvas.for_players:
        return glyphs.contact, radius
    return glyphs.veiled, (glyphs.star, star, radius), known, radius


def _paint_dust(canvas: Canvas, pixels: Floats, looks: Ints, room: float) -> None:
    """Written straight into a picture, which is ten times as fast as Qt's points."""
    ratio, size = canvas.ratio, max(round(canvas.ratio * (1 if room < 7 else 2 if room < 26 else 3)), 1)
    image = canvas.image or blank(canvas.camera.width * ratio, canvas.camera.height * ratio)
    width, flat = image.width(), pixels_of(image).reshape(-1)
    x, y = ((pixels[:, axis] * ratio + (1 - size) / 2).astype(np.intp) for axis in (0, 1))
    inside = (x >= 0) & (y >= 0) & (x <= width - size) & (y <= image.height() - size)
    at, looks = (y * width + x).compress(inside), looks.compress(inside)
    fade = 0.38 if room < 4 else 0.3 if 7 <= room < 14 else 0.1  # where dots crowd, they would otherwise glare
    core, rim = (_dust_colours(canvas.theme, canvas.for_players, share) for share in (fade, 0.7))
    values, ends = core.take(looks), (0, size - 1)
    for down, across in product(range(size), repeat=2):
        flat[at + (down * width + across)] = rim.take(looks) if size > 2 and down in ends and across in ends else values
    if image is not canvas.image:
        canvas.painter.drawImage(QRectF(0, 0, width / ratio, image.height() / ratio), image)


@cache
def _dust_colours(theme: Theme, for_players: bool, fade: float) -> NDArray[np.uint32]:
    """For each look."""
    unknown = theme.muted if for_players else theme.secret
    stars = [hue(theme, star) if theme.dark else mix(hue(theme, star), theme.text, 0.4) for star in _CLASSES]
    shades = [mix(unknown, theme.space, 0.35)] * 8 + [unknown] * 8 + stars
    shades += [mix(shade, theme.space, 1 - _DIMMED) for shade in shades]
    return np.array([colour(mix(shade, theme.space, fade)).rgba() for shade in shades], np.uint32)
