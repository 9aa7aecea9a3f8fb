"""What a world looks like, from its kind, its air and its water. Its id picks among the looks that fit."""

import math
import zlib
from random import Random
from typing import NamedTuple

from navigator.campaign.fields import Point
from navigator.campaign.records import Place
from navigator.render.draw.pieces import Piece, Symbol, arc, disc, ring, toward
from navigator.render.draw.theme import Theme, mix


class Look(NamedTuple):
    low: str  # seas, plains, or a giant's darker bands
    high: str
    sea: float = 0.0  # the share of the surface that is `low`
    cloud: float = 0.0
    ice: float = 0.0  # how far down from the poles
    air: str = ""  # the glow at its rim
    banded: bool = False
    cratered: bool = False


_GIANTS = (
    ("#a8713f", "#f0d9b0"),
    ("#2f56b8", "#8fb8f0"),
    ("#6fa89a", "#d5ecdc"),
    ("#96482f", "#d9b08c"),
    ("#7a6aa8", "#d8d0ea"),
)
_BY_AIR = {
    "none": (Look("#6d7078", "#b9bcc4", 0.45, cratered=True), Look("#7d93a8", "#e2ecf4", 0.35, cratered=True)),
    "very-thin": (
        Look("#8a4a30", "#cf8f5e", 0.4, 0, 0.12, "#e8b08a", cratered=True),
        Look("#6f625a", "#c2ab92", 0.45, 0, 0.18, "#d9c8b4"),
    ),
    "thin": (
        Look("#3f7496", "#c9ab6e", 0.22, 0.15, 0.22, "#a8cdf0"),
        Look("#7fa6bd", "#e6eef2", 0.35, 0.2, 0.45, "#bfe0ff"),
    ),
    "moderate": (
        Look("#1f5fae", "#5d9a52", 0.62, 0.42, 0.12, "#7fbfff"),
        Look("#1a6fa8", "#8fa85a", 0.78, 0.38, 0.08, "#7fd0ff"),
    ),
    "thick": (Look("#1f7a80", "#2f7a3f", 0.5, 0.6, 0, "#9fe8d0"), Look("#8a5a24", "#d9964a", 0.4, 0.5, 0, "#f0b060")),
    "very-thick": (Look("#c9a04f", "#f4e4ae", 0.5, 0, 0, "#ffe9a8", banded=True),),
}
_DESERT = Look("#8a5a30", "#d9ac68", 0.4, 0.05)
_ICE_BOUND = 30  # the percentage of water from which a world with hardly any air looks frozen


def seed_of(id: str) -> int:
    return zlib.crc32(id.encode(errors="replace"))


def look_of(kind: str, atmosphere: str, seed: int, water: int | None = None) -> Look:
    """`water` is the percentage of its surface, if that is known."""
    if kind == "gas-giant":
        low, high = _GIANTS[seed % len(_GIANTS)]
        return Look(low, high, 0.5, air=high, banded=True)
    looks = _BY_AIR[atmosphere]
    look = looks[seed % len(looks)]
    if water is None or atmosphere == "very-thick":
        return look
    if atmosphere in ("none", "very-thin"):
        return _BY_AIR["none"][1]._replace(air=look.air) if water >= _ICE_BOUND else looks[0]
    return looks[0]._replace(sea=min(water / 100, 0.98)) if water else _DESERT._replace(air=look.air)


def world(theme: Theme, kind: str, atmosphere: str, seed: int, radius: float, water: int | None = None) -> Symbol:
    """As a small symbol."""
    look = look_of(kind, atmosphere, seed, water)
    random = Random(seed)
    ground, marks = (look.low, look.high) if look.sea > 0.5 else (look.high, look.low)
    pieces = [disc(radius + 1.5, theme.space), disc(radius, ground)]
    if look.banded:
        pieces += (
            _band(radius, top, bottom, marks, 0.75) for top, bottom in ((-0.62, -0.42), (-0.16, 0.12), (0.4, 0.58))
        )
    for turn in () if look.banded else range(0, 360, 120):
        centre = toward(turn + random.uniform(0, 90), radius * random.uniform(0.3, 0.5))
        if look.cratered:
            pieces.append(disc(radius * random.uniform(0.16, 0.3), marks, 0.8, centre))
        else:
            coast = tuple(toward(corner * 60, radius * random.uniform(0.22, 0.46), centre) for corner in range(6))
            pieces.append(Piece(points=coast, fill=marks))
    pieces += [_band(radius, -1, -0.86 + look.ice / 2, "#f4f8ff", 0.95)] if look.ice else []
    pieces += [_band(radius, 0.12, 0.3, "#ffffff", 0.45)] if look.cloud > 0.4 else []
    pieces.append(Piece(points=_crescent(radius, 40, 0.42), fill="#050a14", alpha=0.45))
    if not theme.dark:
        return [*pieces, ring(radius, mix(ground, theme.text, 0.6), 0.9)]
    return [*pieces, ring(radius + 0.5, look.air, 1, 0.55)] if look.air and not look.banded else pieces


def _band(radius: float, top: float, bottom: float, shade: str, alpha: float) -> Piece:
    high, low = math.degrees(math.asin(top)), math.degrees(math.asin(bottom))
    return Piece(points=(*arc(radius, high, low - high), *arc(radius, 180 - low, low - high)), fill=shade, alpha=alpha)


def _crescent(radius: float, degrees: float, shift: float) -> tuple[Point, ...]:
    """What is left of a disc, toward `degrees`, outside a like one that lies `shift` radii the other way."""
    half = math.degrees(math.acos(shift / 2))
    lit = toward(degrees + 180, shift * radius)
    return *arc(radius, degrees - 180 + half, 360 - 2 * half), *arc(radius, degrees + half, -2 * half, lit)


def water_of(place: Place) -> int | None:
    """None for a world that was given neither water nor a size, since it is not known to be dry."""
    return place.water if place.water or place.diameter else None


def surface_of(place: Place) -> tuple[str, int, int | None]:
    """Its air, one of a few seeds, so that a large map has few symbols to keep, and its water."""
    if place.kind not in ("planet", "gas-giant", "moon"):
        return "", 0, None
    return place.atmosphere, seed_of(place.id) % 10, water_of(place)
