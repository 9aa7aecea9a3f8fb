"""From far off, the galaxy glows where its stars are dense, in the colours that they are drawn in."""

import math
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import Floats, Ints
from navigator.campaign.space.importance import Same
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.style.key import Key, colour_key
from navigator.campaign.style.marks import filtered_out
from navigator.geometry.projection import without_strays
from navigator.render.draw.canvas import Canvas, pixels_of
from navigator.render.draw.pens import ramp
from navigator.render.draw.symbols import shade_of
from navigator.render.draw.theme import Theme

_FEWEST, _FEWEST_HEXES = 300, 3_000  # systems; a sector of hexes is equally dense all over
_MOST_SAMPLED = 20_000
_CELLS, _STRETCHED = 160, 800
_BORDER = 0.16  # of the galaxy's size, on each side
_NEAR, _FAR = 0.014, 0.04  # the reach of each of two blurs, as a share of the picture
_THIN, _THICK = "#3f66d4", "#ffe3c4"


@dataclass
class _Glow:
    within: QRectF  # world coordinates
    strength: Floats  # by row and column
    colours: Floats  # and by channel
    pictures: dict[tuple[float, bool], QImage] = field(default_factory=dict)


def glow_of(canvas: Canvas) -> tuple[QImage, QRectF] | None:
    """An opaque picture, and where in the world it lies. None if the view has no glow."""
    campaign = canvas.campaign
    camera = canvas.camera
    theme = canvas.theme
    if not canvas.shows("glow") or len(campaign.systems) < (
        _FEWEST_HEXES if campaign.settings.grid == "hex" else _FEWEST
    ):
        return None
    if not (glow := _kept(campaign, theme)):
        return None
    width = glow.within.width() * camera.scale
    share = round(ramp(width / max(camera.width, camera.height), 6, 2), 1)
    if not share or width < 20:
        return None
    if (share, canvas.fast) not in glow.pictures:
        glow.pictures[share, canvas.fast] = _picture(glow, theme, share, canvas.fast)
    return glow.pictures[share, canvas.fast], glow.within


def _kept(campaign: Campaign, theme: Theme) -> _Glow | None:
    galaxy = campaign.index(Galaxy)
    key = colour_key(campaign)

    def outline() -> tuple[int, ...]:
        """It changes when the galaxy's shape does, and not at every step of dragging one star."""
        some = galaxy.xy[galaxy.alive.nonzero()[0][:: len(galaxy.ids) // 2_000 + 1]]
        step = 2.0 ** math.ceil(math.log2(some.std() / 100 + 1e-9))
        return len(campaign.systems) // 50, *np.rint(np.append(some.mean(0), some.std(0)) / step).tolist()

    def build() -> _Glow | None:
        slots = np.flatnonzero(galaxy.alive & ~filtered_out(campaign))
        slots = slots[:: len(slots) // _MOST_SAMPLED + 1]
        return _measured(galaxy.xy, slots[without_strays(galaxy.xy[slots])], key, theme) if len(slots) > 20 else None

    style = campaign.settings.style
    shape = campaign.derived("galaxy outline", ["systems"], outline)
    return campaign.derived(("glow", theme), (), build, (shape, Same(key), style.filtered))


def _measured(xy: Floats, slots: Ints, key: Key | None, theme: Theme) -> _Glow:
    points = xy[slots]
    low, high = points.min(0), points.max(0)
    side = max(float((high - low).max()), 1e-6) * (1 + 2 * _BORDER)
    corner = (low + high - side) / 2
    column, row = ((points - corner) / side * _CELLS).astype(np.intp).clip(0, _CELLS - 1).T
    cells = row * _CELLS + column
    # The stars of one tight cluster count for less, or it would outshine all the rest.
    counts = np.bincount(cells)[cells]
    weights = np.minimum(np.sqrt(np.median(counts) / counts), 1)

    def blurred(amounts: Floats) -> Floats:
        grid = np.bincount(cells, amounts, _CELLS**2).reshape(_CELLS, _CELLS)
        squares = np.fft.fftfreq(_CELLS)[:, None] ** 2 + np.fft.rfftfreq(_CELLS) ** 2
        bells = sum(np.exp(-2 * (math.pi * reach * _CELLS) ** 2 * squares) for reach in (_NEAR, _FAR))
        return np.fft.irfft2(np.fft.rfft2(grid) * bells).clip(1e-9)

    density = blurred(weights)
    level = density / np.quantile(density.ravel()[cells], 0.8)
    edge = np.minimum(np.arange(_CELLS), np.arange(_CELLS)[::-1]).clip(0, 10) / 10
    strength = (1 - np.exp(-1.3 * level**0.85)) * edge * edge[:, None]
    if key:
        shades = np.array([_channels(shade_of(theme, one)) for one in key.classes])[key.codes[slots]]
        colours = np.dstack([blurred(weights * shades[:, channel]) / density for channel in range(3)]).clip(0, 255)
    else:
        warmth = (strength[..., None] ** 3) * theme.dark
        colours = _channels(_THIN) * (1 - warmth) + _channels(_THICK) * warmth
    return _Glow(QRectF(corner[0], corner[1], side, side), strength, colours)


def _picture(glow: _Glow, theme: Theme, share: float, stretched: bool) -> QImage:
    """Opaque, and if `stretched` smooth enough to be drawn with no filtering. Either saves a third of a frame."""
    alpha = glow.strength[..., None] * share * (0.34 if theme.dark else 0.26)
    red, green, blue = np.rint(_channels(theme.space) * (1 - alpha) + glow.colours * alpha).astype(np.uint32).T
    image = QImage(_CELLS, _CELLS, QImage.Format.Format_RGB32)
    pixels_of(image)[:] = (0xFF000000 | red << 16 | green << 8 | blue).T
    return image.scaledToWidth(_STRETCHED, Qt.TransformationMode.SmoothTransformation) if stretched else image


def _channels(shade: str) -> Floats:
    return np.array(list(bytes.fromhex(shade[1:])), float)
