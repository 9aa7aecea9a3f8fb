"""The marks that tell kinds of terrain and region apart without colour."""

import math
from random import Random

from navigator.campaign.fields import Point
from navigator.render.draw.pieces import Piece, Symbol, disc, line, moved, ring, spiked, toward

# A tile's side in pixels, the marks along it, and how far each strays from its place.
MOTIFS = {
    "diffuse-dust": (144, 12, 0.5),
    "dense-dust": (96, 16, 0.5),
    "asteroid-belt": (144, 12, 0.42),
    "radiation-belt": (48, 4, 0),
    "corona": (48, 4, 0),
    "photosphere": (48, 6, 0),
    "nova": (144, 6, 0.25),
    "supernova": (144, 6, 0.25),
    "hypernova": (144, 6, 0.25),
    "neutron-star": (64, 4, 0),
    "black-hole": (72, 4, 0),
    "nebula": (192, 6, 0.4),
    "dark-matter": (64, 4, 0),
    "storm": (144, 6, 0.2),
    "unknown": (64, 4, 0),
}
_STROKES: dict[str, list[list[Point]]] = {
    "corona": [[(-2.5, 2.5), (2.5, -2.5)]],
    "photosphere": [[(-2, 0), (2, 0)], [(0, -2), (0, 2)]],
    "neutron-star": [[(-1.2, -3), (-1.2, 3)], [(1.2, -3), (1.2, 3)]],
    "dark-matter": [[(-2, -2), (2, 2)], [(-2, 2), (2, -2)]],
    "storm": [[(2, -5), (-2, 0.5), (2, -0.5), (-2, 5)]],
    "unknown": [[(-2, 0), (2, 0)]],
}


def tile_marks(kind: str, shade: str) -> Symbol:
    """One tile from its top left, with the marks of its neighbours that reach onto it."""
    side, count, stray = MOTIFS[kind]
    pieces: Symbol = []
    for row in range(-1, count + 1):
        for column in range(-1, count + 1):
            random = Random(row % count * count + column % count)
            x, y = (side / count * (at + random.uniform(-stray, stray)) for at in (column + row % 2 / 2, row))
            pieces += moved(motif_mark(kind, shade, random), x, y)
    return pieces


def motif_mark(kind: str, shade: str, random: Random) -> Symbol:
    if kind.endswith("dust"):
        return [disc(random.uniform(0.5, 1.05), shade, random.uniform(0.3, 0.7))]
    if kind == "asteroid-belt":
        size = 0.9 + 2.2 * random.random() ** 2.5
        corners = tuple(toward(n * 60, size * random.uniform(0.7, 1.25)) for n in range(6))
        return [Piece(points=corners, fill=shade, alpha=random.uniform(0.3, 0.75))]
    if kind.endswith("nova"):
        rays = {"nova": 4, "supernova": 6, "hypernova": 9}[kind]
        return [Piece(points=spiked(rays, random.uniform(3, 5), 1.1), fill=shade, alpha=0.5)]
    if kind == "black-hole":
        return [ring(3, shade, 1, 0.42)]
    if kind == "nebula":
        alpha = random.uniform(0.14, 0.34)
        turn = complex(*toward(random.uniform(-40, -10), 1))
        wisp = (complex(x, 1.7 * math.sin(x / 2.3)) * turn for x in range(-7, 8))
        return [line([(z.real, z.imag) for z in wisp], shade, 1, alpha)]
    if kind == "radiation-belt":
        return [line([(x / 2, 1.5 * math.sin(x * math.pi / 12)) for x in range(-9, 10)], shade, 1, 0.34)]
    return [line(points, shade, 1, 0.42) for points in _STROKES[kind]]
