"""The pieces that symbols are made of. They are plain data, so the window and the web page draw the same ones."""

import math
from collections.abc import Iterable

import msgspec

from navigator.campaign.fields import Point


class Piece(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A polygon, or with `radius` a circle about its one point. `alpha` is of the fill, or of a line with no fill."""

    points: tuple[Point, ...] = ((0.0, 0.0),)
    radius: float = 0.0
    fill: str = ""
    stroke: str = ""
    width: float = 1.0
    alpha: float = 1.0
    dash: tuple[float, ...] = ()
    open: bool = False
    glow: bool = False  # the fill fades to nothing at the rim


Symbol = list[Piece]


def spiked(points: int, outer: float, inner: float, turn: float = -90) -> tuple[Point, ...]:
    return tuple(toward(turn + 180 * n / points, inner if n % 2 else outer) for n in range(2 * points))


def disc(radius: float, fill: str, alpha: float = 1.0, at: Point = (0.0, 0.0)) -> Piece:
    return Piece(points=(at,), radius=radius, fill=fill, alpha=alpha)


def ring(radius: float, shade: str, width: float = 1.3, alpha: float = 1.0, dashes: int = 0) -> Piece:
    step = math.tau * radius / (dashes or 1)
    drawn = 0.62 if dashes < 12 else 0.35
    dash = (step * drawn, step * (1 - drawn)) if dashes else ()
    return Piece(radius=radius, stroke=shade, width=width, alpha=alpha, dash=dash)


def line(points: Iterable[Point], shade: str, width: float = 1.0, alpha: float = 1.0) -> Piece:
    return Piece(points=tuple(points), stroke=shade, width=width, alpha=alpha, open=True)


def glow(radius: float, shade: str, alpha: float) -> Piece:
    return Piece(radius=radius, fill=shade, alpha=alpha, glow=True)


def toward(degrees: float, length: float, start: Point = (0.0, 0.0)) -> Point:
    """Clockwise from the right."""
    return start[0] + length * math.cos(math.radians(degrees)), start[1] + length * math.sin(math.radians(degrees))


def arc(radius: float, start: float, sweep: float, centre: Point = (0.0, 0.0)) -> list[Point]:
    steps = math.ceil(abs(sweep) / 12)
    return [toward(start + sweep * step / steps, radius, centre) for step in range(steps + 1)]


def moved(symbol: Symbol, right: float, down: float) -> Symbol:
    return [
        msgspec.structs.replace(piece, points=tuple((x + right, y + down) for x, y in piece.points)) for piece in symbol
    ]
