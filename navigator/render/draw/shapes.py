"""The shapes of stars, places, ships and marks, about the origin. Each kind has one of its own."""

import json

from msgspec.structs import replace

from navigator.bundled import bundled
from navigator.campaign.fields import Point
from navigator.render.draw.pieces import Piece, Symbol, arc, disc, glow, line, moved, ring, spiked, toward
from navigator.render.draw.theme import Theme, hue, mix
from navigator.render.draw.worlds import world

LANE_WIDTHS = {"minor": 1.0, "major": 2.0, "wormhole": 1.3}
_STAR_SIZES = {"blue": 1.15, "white": 1.0, "yellow": 1.0, "orange": 0.86, "red": 0.7, "black-hole": 0.95}
_RAYS = {"blue": 6, "white": 4}
_SILHOUETTES = json.loads(bundled("resources", "themes", "silhouettes.json").read_bytes())
# Each has as many corners as this, at this reach and turn. The reaches give them all about the same weight.
_POLYGONS = {
    "diamond": (4, 1.28, -90),
    "square": (4, 1.2, -45),
    "hexagon": (6, 1.1, 0),
    "triangle": (3, 1.45, -90),
    "wedge": (3, 1.45, 90),
}


def radius_for(room: float) -> float:
    """Of a star's glyph, given the pixels between neighbours."""
    return round(2 * min(max(1 + room / 26, 1.5), 6)) / 2


def lane_shade(theme: Theme, kind: str) -> str:
    if kind == "wormhole":
        return mix(theme.good, theme.space, 0.2)
    return mix(theme.muted, theme.space, 0.2 if kind == "major" else 0.36)


def star(theme: Theme, kind: str, radius: float) -> Symbol:
    shade = hue(theme, kind)
    size = radius * _STAR_SIZES.get(kind, 0.55)
    edge = "" if theme.dark else mix(shade, theme.text, 0.55)

    def solid(points: tuple[Point, ...] = ((0.0, 0.0),), reach: float = 0.0) -> Piece:
        return Piece(points=points, radius=reach, fill=shade, stroke=edge, width=min(radius / 4, 1))

    pieces = [glow(max(size, radius * 0.8) * 2.7, shade, 0.55 if theme.dark else 0.3)]
    if kind == "black-hole":
        pieces.append(line([(-size * 1.7, size * 0.55), (size * 1.7, -size * 0.55)], shade, radius / 4))
        return [*pieces, Piece(radius=size, fill="#000000", stroke=shade, width=radius / 4)]
    if kind == "neutron-star":
        return [*pieces, solid(spiked(2, radius * 2, radius * 0.3, -60)), solid(reach=size)]
    if kind == "white-dwarf":
        return [*pieces, solid(spiked(2, radius * 0.8, radius * 0.8))]
    if kind in _RAYS:
        pieces.append(solid(spiked(_RAYS[kind], size * 1.8, size * 0.55)))
    pieces.append(solid(reach=size * (0.8 if kind in _RAYS else 1)))
    return [*pieces, disc(size * 0.55, mix(shade, "#ffffff", 0.65))] if theme.dark else pieces


def classed(theme: Theme, shape: str, shade: str, radius: float) -> Symbol:
    """A system in its class's colour and shape."""
    body = Piece(radius=radius, fill=shade, stroke=theme.space, width=min(radius / 4, 1))
    if shape in _POLYGONS:
        count, reach, turn = _POLYGONS[shape]
        corners = tuple(toward(turn + 360 * corner / count, radius * reach) for corner in range(count))
        body = replace(body, radius=0.0, points=corners)
    return [glow(radius * 2.7, shade, 0.4), body] if theme.dark else [body]


def landmark(theme: Theme, radius: float) -> Symbol:
    ticks = [line([toward(way, radius), toward(way, radius + 2.5)], theme.text, 1.1, 0.9) for way in range(0, 360, 90)]
    return [ring(radius, theme.text, 1.1, 0.9), *ticks]


def mapped(theme: Theme, radius: float) -> Symbol:
    """Round a system that has a map of its own."""
    return [ring(radius + 4, theme.muted, 1, 0.75)]


def place(
    theme: Theme, kind: str, radius: float, atmosphere: str = "", seed: int = 0, water: int | None = None
) -> Symbol:
    shade = hue(theme, kind)
    width = max(radius / 5, 1.1)
    if kind in ("planet", "gas-giant", "moon"):
        return world(theme, kind, atmosphere or ("moderate" if kind == "planet" else "none"), seed, radius, water)
    if kind == "jump-point":
        arms = [
            line(arc(reach, -turn - 120 * arm, -78), shade, width)
            for reach, turn in ((radius, 20), (radius * 0.58, 80))
            for arm in range(3)
        ]
        return [glow(radius * 1.9, shade, 0.3), disc(radius, theme.space, 0.7), *arms, disc(width, shade)]
    if kind == "base":
        outline = spiked(3, radius * 1.08, radius * 1.08)
        middle = Piece(points=spiked(2, radius * 0.51, radius * 0.51, 45), fill=shade)
    else:
        outline = ((0, -radius * 1.1), (radius, radius * 0.7), (-radius, radius * 0.7))
        middle = disc(width, shade, at=(0, radius * 0.08))
    return [Piece(points=outline, fill=mix(theme.space, shade, 0.18), stroke=shade, width=width), middle]


def contact(theme: Theme, radius: float) -> Symbol:
    """Something is there, and the players do not know what."""
    corners = spiked(2, radius * 1.25, radius * 1.25)
    outline = Piece(points=corners, fill=theme.space, alpha=0.85, stroke=theme.muted, width=min(1.3, radius / 3))
    return [outline, *(_query(theme.text, radius * 0.52) if radius > 4.5 else ())]


def _query(shade: str, size: float) -> Symbol:
    hook = [*arc(size * 0.5, 190, 235, (0, -size * 0.52)), (0, size * 0.25)]
    return [line(hook, shade, size * 0.36), disc(size * 0.22, shade, at=(0, size * 0.88))]


def ship(theme: Theme, shade: str, radius: float, heading: float, status: str, active: bool, outline: str) -> Symbol:
    """`heading` is in degrees, clockwise from the right."""
    turn = complex(*toward(heading, radius))
    hull = tuple(((z := complex(x, y) * turn).real, z.imag) for x, y in _SILHOUETTES[outline])
    powered = status in ("ready", "under-way")
    edge = theme.muted if status == "destroyed" else shade
    pieces = [glow(radius * 2.4, shade, 0.4 if theme.dark else 0.22)] if active else []
    pieces.append(Piece(points=hull, stroke=theme.space, width=3.5))
    pieces.append(Piece(points=hull, fill=shade if powered else theme.space, stroke=edge, width=1.4))
    if status == "under-way":
        pieces.append(line([toward(heading, -radius * back) for back in (0.9, 1.6)], shade, 1.4))
    if status == "destroyed":
        pieces += [line([(-radius, -radius * way), (radius, radius * way)], theme.danger, 2) for way in (1, -1)]
    return pieces


def pin(theme: Theme, height: float) -> Symbol:
    """The origin is its head."""
    drop = Piece(points=((0, height), *arc(5.5, 25, -230)), fill=theme.warning, stroke=theme.space)
    return [drop, disc(2, theme.space)]


def veil(theme: Theme, secrecy: str, radius: float) -> tuple[float, Symbol]:
    """For what the players have not charted: how opaque its own symbol is on the GM's map, and what lies over it."""
    reach = radius + min(4.5, radius * 0.8)
    pieces = [ring(reach, theme.secret, min(1.5, radius / 3), dashes=8 if secrecy == "hidden" else 16)]
    if radius >= 4:
        pieces += moved(seal(theme, secrecy), reach * 0.85, -reach * 0.85)
    return 0.6 if secrecy == "hidden" else 0.9, pieces


def seal(theme: Theme, secrecy: str) -> Symbol:
    """A shut eye for what is hidden, a question mark for what is detected."""
    plate = [disc(6.4, theme.space), disc(5.5, theme.secret)]
    if secrecy == "detected":
        return [*plate, *_query(theme.space, 3.4)]
    lid = [(x, y * 0.75 - 1.9) for x, y in arc(3.6, 20, 140)]
    strokes: list[list[Point]] = [lid, [(0, 1), (0, 2.9)], [(-2.1, 0.4), (-3, 1.9)], [(2.1, 0.4), (3, 1.9)]]
    return [*plate, *(line(points, theme.space, 1.2) for points in strokes)]


def mark_shade(theme: Theme, kind: str) -> str:
    return {"hazard": theme.warning, "drift": theme.warning, "dry": theme.danger}.get(kind, theme.accent)


def mark(theme: Theme, kind: str) -> Symbol:
    """Of something along a route."""
    shade = mark_shade(theme, kind)

    def plate(corners: tuple[Point, ...]) -> Piece:
        return Piece(points=corners, fill=shade, stroke=theme.space, width=1.5)

    if kind == "hazard":
        warning = [line([(0, -3), (0, 0.6)], theme.space, 1.7), disc(0.9, theme.space, at=(0, 3.5))]
        return [plate(((0, -9), (9, 6.5), (-9, 6.5))), *warning]
    if kind == "dry":
        return [plate(spiked(4, 9, 9, 22.5)), line([(-3.5, 0), (3.5, 0)], theme.space, 2.4)]
    if kind == "turn":
        return [plate(spiked(2, 5.5, 5.5))]
    if kind == "drift":
        return [ring(11, shade, 1.5, dashes=6)]
    return [ring(8.5, theme.space, 4, 0.6), ring(8.5, shade, 1.8)]
