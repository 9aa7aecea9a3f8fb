"""The galaxy's grid of squares or hexes, and the names of its columns and rows."""

import math
from itertools import product

import numpy as np

from navigator.campaign.parts.shapes import Floats, Ints
from navigator.campaign.space.grids import HEX_COLUMN, cell_name, column_letters
from navigator.render.draw.canvas import Canvas
from navigator.render.draw.pens import ramp
from navigator.render.draw.text import Style, write
from navigator.render.draw.theme import mix

Ticks = list[tuple[float, str]]  # a pixel along a ruler, and what is written there
_MOST_NAMES, _MOST_HEXES = 330, 4_400


def cell_size(canvas: Canvas) -> float:
    """In pixels; 0 if there is no grid, or it is too fine to draw."""
    if not canvas.shows("grid"):
        return 0.0
    settings = canvas.campaign.settings
    size = settings.grid_size * canvas.camera.scale
    finest_hex = max(math.sqrt(canvas.camera.width * canvas.camera.height / _MOST_HEXES), 10)
    finest_hex = 10 if canvas.poster else finest_hex
    return size if size > {"none": math.inf, "square": 8, "hex": finest_hex}[settings.grid] else 0.0


def paint_grid(canvas: Canvas) -> None:
    if not (size := cell_size(canvas)):
        return
    theme = canvas.theme
    hexes = canvas.campaign.settings.grid == "hex"
    columns, xs = _cells(canvas, 0)
    _, ys = _cells(canvas, 1)
    drops = (columns % 2 == 0) * size / 2 * hexes
    if hexes:
        x, y = np.repeat(xs, len(ys)), (drops[:, None] + ys).ravel()
        side = size / math.sqrt(3)
        corners = [(x - side, y), (x - side / 2, y - size / 2), (x + side / 2, y - size / 2), (x + side, y)]
        edges = np.vstack([np.column_stack([*corners[n], *corners[n + 1]]) for n in range(3)])
        canvas.lines(edges, theme.muted, 1 / max(canvas.ratio, 1) if len(x) > 400 else 1, 0.2 * ramp(size, -8, 44))
    else:
        canvas.rules(xs - size / 2, ys - size / 2, canvas.rect, theme.muted, 0.17 * ramp(size, 6, 36))
    if size >= (72 if hexes else 160) and len(xs) * len(ys) <= _MOST_NAMES * (20 if canvas.poster else 1.6):
        style = Style(9 if hexes else round(10 * canvas.trim**0.5), mix(theme.muted, theme.space, 0.55), backing="")
        for (x, drop), y in product(zip(xs.tolist(), drops.tolist(), strict=True), ys.tolist()):
            name = cell_name(canvas.campaign.settings, canvas.camera.to_world((x, y + drop)))
            write(
                canvas,
                name,
                style,
                (x if hexes else x - size / 2 + 5, y + drop - size / 2 + (7 if hexes else style.size)),
                0.5 * hexes,
            )


def grid_ticks(canvas: Canvas) -> tuple[Ticks, Ticks]:
    """For the rulers along the top and down the left."""
    if not (size := cell_size(canvas)):
        return [], []
    hexes = canvas.campaign.settings.grid == "hex"
    ticks = list[Ticks]()
    every = next(step for step in (1, 2, 5, 10) if step * size >= 28)
    for axis in (0, 1):
        numbers, pixels = _cells(canvas, axis)
        name = "{:02}".format if hexes else str if axis else column_letters
        cells = zip(numbers.tolist(), pixels.tolist(), strict=True)
        ticks.append([(pixel, name(number).replace("-", "−")) for number, pixel in cells if number % every == 0])
    return ticks[0], ticks[1]


def _cells(canvas: Canvas, axis: int) -> tuple[Ints, Floats]:
    """The numbers of the columns or rows in view, and the pixels of their middles."""
    settings = canvas.campaign.settings
    camera = canvas.camera
    size = cell_size(canvas)
    hexes = settings.grid == "hex"
    step = size * (HEX_COLUMN if hexes and axis == 0 else 1)
    first = camera.to_pixel(settings.grid_origin)[axis] + (0 if hexes else size / 2)
    steps = np.arange(
        math.floor(-first / step) - hexes, math.ceil(((camera.width, camera.height)[axis] - first) / step) + 1
    )
    return steps + 1, first + steps * step
