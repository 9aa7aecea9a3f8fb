"""The galaxy's systems: glyphs when they are few enough, and a dust of points when they are not."""

from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from navigator.campaign.parts.shapes import Bools, Floats, Ints
from navigator.campaign.space.importance import LANDMARK, shuffled, worths
from navigator.campaign.space.indexes import KNOWN, STARS, Galaxy, Interiors
from navigator.campaign.style.key import Key, colour_key
from navigator.campaign.style.marks import filtered_out
from navigator.render.draw import glyphs, symbols
from navigator.render.draw.canvas import Canvas, Glyph, blank, pixels_of
from navigator.render.draw.pens import colour
from navigator.render.draw.theme import Theme, hue, mix
from navigator.render.layers.prominence import radii_of, tiers

MOST_GLYPHS = 1_800  # in view, unless the whole galaxy is hardly more
_MOST_IN_ALL, _MOST_DRAWN, _MOST_IN_A_POSTER = 2_600, 5_400, 20_000
_MOST_DUST = 42_000
DIMMED = 0.22
_CLASSES, _KNOWLEDGE = list(STARS), list(KNOWN)


def out_of_reach(slots: Ints, reachable: Bools | None) -> Bools:
    """A system added since the reach was worked out is out of it."""
    return np.zeros(len(slots), bool) if reachable is None else ~np.append(reachable, False).take(slots, mode="clip")


def paint_stars(canvas: Canvas, slots: Ints, room: float, reachable: Bools | None) -> int:
    """Returns 0 if they were glyphs, and otherwise for how many systems a speck of dust stands."""
    campaign = canvas.campaign
    key = colour_key(canvas.campaign)
    galaxy = campaign.index(Galaxy)
    thinning = len(slots) // _MOST_DUST + 1
    most = _MOST_DRAWN if canvas.vector else _MOST_IN_A_POSTER if canvas.poster else MOST_GLYPHS
    dust = len(slots) > most and len(campaign.systems) > _MOST_IN_ALL
    if tiers(campaign) is not None:
        _paint_landmarks(canvas, slots[worths(campaign).take(slots) >= LANDMARK], room)
    if thinning > 1:  # evenly, so that the galaxy keeps its shape
        slots = slots.compress(shuffled(slots) < 65_536 // thinning)
    pixels = canvas.camera.pixels(galaxy.xy.take(slots, 0))
    known = galaxy.known.take(slots)
    classes = (key.codes if key else galaxy.star).take(slots)
    faint = out_of_reach(slots, reachable)
    if campaign.settings.style.filtered:
        faint |= filtered_out(campaign).take(slots)
    if dust:  # one number for each look: class, then knowledge, then whether it is faint
        shades = _shades(canvas.theme, key)
        _paint_dust(canvas, pixels, (known + faint * 3).astype(np.intp) * len(shades) + classes, shades, room)
        return thinning
    radii = radii_of(campaign, slots, room)
    inside = campaign.index(Interiors).inside
    rows = np.ones((len(slots), 4))
    rows[:, 0], rows[:, 2:] = classes, pixels
    rows[faint, 1] = DIMMED
    if room >= 72 and inside:  # those with a map count on from the three kinds of knowledge
        known += np.array([3 * (galaxy.ids[slot] in inside) for slot in slots.tolist()], np.int8)
    groups = (radii * 2).astype(np.intp) * 6 + known
    for group in np.flatnonzero(np.bincount(groups)).tolist():
        radius = group // 6 / 2
        mapped = group % 6 >= 3
        knowledge = _KNOWLEDGE[group % 3]
        looks = tuple(_as_known(canvas, glyph, knowledge, radius) for glyph in _looks(canvas, key, radius, mapped))
        reach = max(radius * 2.7, radius + 5 * mapped) + (0.5 if knowledge == "charted" else 5)
        canvas.stamp_all(looks, rows.compress(groups == group, 0), reach)
    return 0


def _looks(canvas: Canvas, key: Key | None, radius: float, mapped: bool) -> list[Glyph]:
    if not key:
        return [(glyphs.star, star, radius, mapped) for star in _CLASSES]
    return [(symbols.classed, one.shape, symbols.shade_of(canvas.theme, one), radius, mapped) for one in key.classes]


def _as_known(canvas: Canvas, glyph: Glyph, known: str, radius: float) -> Glyph:
    if known == "charted":
        return glyph
    return (glyphs.contact, radius) if canvas.for_players else (glyphs.veiled, glyph, known, radius)


def _paint_landmarks(canvas: Canvas, slots: Ints, room: float) -> None:
    pixels = canvas.camera.pixels(canvas.campaign.index(Galaxy).xy[slots[:MOST_GLYPHS]]).tolist()
    for pixel, radius in zip(pixels, radii_of(canvas.campaign, slots, room).tolist(), strict=False):
        canvas.stamp((symbols.landmark, radius + 2), [pixel], (radius + 6, radius + 6))


def _shades(theme: Theme, key: Key | None) -> tuple[str, ...]:
    if key:
        return tuple(symbols.shade_of(theme, one) for one in key.classes)
    return tuple(hue(theme, star) if theme.dark else mix(hue(theme, star), theme.text, 0.4) for star in _CLASSES)


def _paint_dust(canvas: Canvas, pixels: Floats, looks: Ints, shades: tuple[str, ...], room: float) -> None:
    """Written straight into a picture, which is ten times as fast as Qt's points."""
    ratio = canvas.ratio
    size = max(round(canvas.ratio * (1 if room < 7 else 2 if room < 26 else 3)), 1)
    image = canvas.image or blank(canvas.camera.width * ratio, canvas.camera.height * ratio)
    width = image.width()
    flat = pixels_of(image).reshape(-1)
    x, y = ((pixels[:, axis] * ratio + (1 - size) / 2).astype(np.intp) for axis in (0, 1))
    inside = (x >= 0) & (y >= 0) & (x <= width - size) & (y <= image.height() - size)
    at = (y * width + x).compress(inside)
    looks = looks.compress(inside)
    fade = 0.38 if room < 4 else 0.3 if 7 <= room < 14 else 0.1  # where dots crowd, they would otherwise glare
    core, rim = (_dust_colours(canvas.theme, canvas.for_players, shades, share) for share in (fade, 0.7))
    values = core.take(looks)
    ends = (0, size - 1)
    for down, across in product(range(size), repeat=2):
        flat[at + (down * width + across)] = rim.take(looks) if size > 2 and down in ends and across in ends else values
    if image is not canvas.image:
        canvas.painter.drawImage(QRectF(0, 0, width / ratio, image.height() / ratio), image)


@lru_cache(maxsize=32)
def _dust_colours(theme: Theme, for_players: bool, classes: tuple[str, ...], fade: float) -> NDArray[np.uint32]:
    """The colour for each look, as `paint_stars` numbers them."""
    unknown = theme.muted if for_players else theme.secret
    shades = [mix(unknown, theme.space, 0.35)] * len(classes) + [unknown] * len(classes) + list(classes)
    shades += [mix(shade, theme.space, 1 - DIMMED) for shade in shades]
    return np.array([colour(mix(shade, theme.space, fade)).rgba() for shade in shades], np.uint32)
