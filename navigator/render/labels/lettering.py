"""The names of routes, lettered along their straightest and emptiest stretches."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.shapes import Floats, Ints
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.space.named_routes import NamedRoute, named_routes
from navigator.geometry.camera import Box, holds
from navigator.render.draw.canvas import Canvas
from navigator.render.draw.text import Style, fitted, write_turned
from navigator.render.draw.theme import mix
from navigator.render.labels.placement import Layout
from navigator.render.layers.lanes import route_shade

_MOST_CHAINS, _MOST_IN_VIEW, _MOST_REPEATS = 3_000, 80, 400
_REPEAT, _LONGEST = 620.0, 600.0  # pixels
_TRIES, _FEELERS, _KEPT = 11, np.linspace(-0.5, 0.5, 15), 4
_CELL = 9.0  # pixels, of the grid that says where stars are


class Lettering(NamedTuple):
    name: str
    pixel: Point  # its middle
    degrees: float


@dataclass
class _Chains:
    """The routes' unbroken runs, and where their names may go at each half-doubling of the scale."""

    routes: list[NamedRoute]
    points: list[Floats]
    bounds: Floats
    lengths: Floats
    # By repeat and choice: x and y on the route in world coordinates, pixels right and down from there, and a turn.
    seats: dict[tuple[int, int, Style], Floats] = field(default_factory=dict)
    stars: dict[int, Ints] = field(default_factory=dict)


def paint_lettering(canvas: Canvas, layout: Layout, inside: Box) -> list[Lettering]:
    """Later labels keep off it."""
    campaign = canvas.campaign
    camera = canvas.camera
    if not (canvas.shows("route-names") and canvas.shows("lanes") and named_routes(campaign)):
        return []
    chains = campaign.derived("route chains", ("systems", "lanes"), lambda: _chains(campaign))
    box = camera.box()
    level = math.floor(2 * math.log2(camera.scale))
    seen = (chains.bounds[:, 2:] >= box[:2]).all(1) & (chains.bounds[:, :2] <= box[2:]).all(1)
    most = _MOST_CHAINS if canvas.poster else _MOST_IN_VIEW
    written = []
    for chain in np.flatnonzero(seen & (chains.lengths * camera.scale > 50))[:most].tolist():
        route = chains.routes[chain]
        style = _style(canvas, route)
        text, width = fitted(route.name.upper() if route.major else route.name, style, _LONGEST)
        if (key := (chain, level, style)) not in chains.seats:
            chains.seats[key] = _seats(canvas, chains, chain, level, width, style.height)
        seats = chains.seats[key]
        pixels = camera.pixels(seats[..., :2]) + seats[..., 2:4]
        seen = np.asarray(((pixels > 0) & (pixels < (camera.width, camera.height))).all(2))
        for repeat in np.flatnonzero(seen.any(1)).tolist():
            for pixel, turn in zip(pixels[repeat].tolist(), seats[repeat, :, 4].tolist(), strict=True):
                boxes = [] if math.isnan(turn) else _boxes(pixel, turn, width, style.size)
                if boxes and all(holds(inside, one) and layout.glyphs.is_free(one) for one in boxes):
                    for one in boxes:
                        layout.glyphs.add(one)
                    write_turned(canvas, text, style, pixel, math.degrees(turn))
                    written.append(Lettering(route.name, pixel, math.degrees(turn)))
                    break
    return written


def _style(canvas: Canvas, route: NamedRoute) -> Style:
    theme = canvas.theme
    grown = min(canvas.trim, 4) - 1
    secret = canvas.secrecy(canvas.campaign.lanes[route.lanes[0]])
    shade = theme.secret if secret else mix(route_shade(theme, route.major), theme.text, 0.15)
    if route.major:
        return Style(round(10 + 3 * grown), shade, True, 1.5 + round(grown))
    return Style(round(10 + grown), shade, False, 0.5)


def _chains(campaign: Campaign) -> _Chains:
    galaxy = campaign.index(Galaxy)
    runs = [(route, chain) for route in named_routes(campaign).values() for chain in route.chains][:_MOST_CHAINS]
    points = [galaxy.xy[[galaxy.slot[id] for id in chain]] for _, chain in runs]
    bounds = np.array([(*line.min(0), *line.max(0)) for line in points])
    lengths = np.array([np.hypot(*np.diff(line, axis=0).T).sum() for line in points])
    return _Chains([route for route, _ in runs], points, bounds, lengths)


def _seats(canvas: Canvas, chains: _Chains, chain: int, level: int, width: float, height: float) -> Floats:
    """Worked out for the least scale of the level. At a greater one the route is only straighter and emptier."""
    scale = canvas.camera.scale if canvas.poster else 2 ** (level / 2)
    line = chains.points[chain].copy().view(complex).ravel() * scale
    run = np.concatenate([[0], np.cumsum(np.abs(np.diff(line)))])
    if run[-1] < width * 0.9 + 12:
        return np.zeros((0, _KEPT, 5))
    repeats = min(max(round(run[-1] / (_REPEAT * canvas.trim**0.6 + width)), 1), _MOST_REPEATS)
    shifts = np.linspace(-0.36, 0.36, _TRIES)
    middles = (np.arange(repeats)[:, None] + 0.5 + shifts) / repeats * run[-1]
    middles = middles.clip(min(width, run[-1]) / 2, max(run[-1] - width / 2, run[-1] / 2))
    under = np.interp(middles[..., None] + _FEELERS * width, run, line)  # by repeat, try and feeler
    middle = under[..., len(_FEELERS) // 2]
    chord = under[..., -1] - under[..., 0]
    turn = np.angle(np.where(chord.real < 0, -chord, chord))
    way = np.exp(1j * turn)
    bends = ((under - middle[..., None]) / way[..., None]).imag
    crooked = (np.ptp(bends, axis=2) > 5 + width * 0.1) | (np.abs(chord) < width * 0.8)
    clearance = height / 2 + 5 + canvas.trim
    # Above the route, then below it.
    offsets = np.stack([bends.min(2) - clearance, bends.max(2) + clearance], 2) * 1j * way[..., None]
    letters = (middle[..., None] + offsets)[..., None] + (way * width)[..., None, None] * _FEELERS
    if level not in chains.stars:
        galaxy = canvas.campaign.index(Galaxy)
        chains.stars[level] = np.sort(_cells(galaxy.xy[galaxy.alive].view(complex).ravel() * scale))
    stars = chains.stars[level]
    cells = _cells(letters)
    covered = (stars.take(np.searchsorted(stars, cells), mode="clip") == cells).sum(3)
    costs = (np.ptp(bends, axis=2) * 0.5 + np.abs(shifts) * 5)[..., None] + covered * 4 + (0, 0.5)
    costs[crooked] = np.inf
    best = np.argsort(costs.reshape(repeats, -1), axis=1)[:, :_KEPT]
    rows = np.arange(repeats)[:, None]
    tries = best // 2
    sides = best % 2
    on = middle[rows, tries] / scale
    off = offsets[rows, tries, sides]
    turns = np.where(crooked[rows, tries], np.nan, turn[rows, tries])
    return np.stack([on.real, on.imag, off.real, off.imag, turns], 2)


def _cells(points: np.ndarray) -> Ints:
    column, row = (np.floor(axis / _CELL) % 2**30 for axis in (points.real, points.imag))
    cells: Ints = column.astype(np.intp) << 30 | row.astype(np.intp)
    return cells


def _boxes(pixel: Point, turn: float, width: float, size: float) -> list[Box]:
    """Small squares that cover a turned line of text."""
    half = size / 2
    steps = max(int(width / size), 1)
    reaches = ((step / steps - 0.5) * (width - size) for step in range(steps + 1))
    spots = ((pixel[0] + reach * math.cos(turn), pixel[1] + reach * math.sin(turn)) for reach in reaches)
    return [(x - half, y - half, x + half, y + half) for x, y in spots]
