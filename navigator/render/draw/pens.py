"""Shared colours and pens, and the names and hues of things on the map."""

import json
import math
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

from navigator.bundled import bundled
from navigator.figures import worded
from navigator.render.draw.theme import Theme

Dash = tuple[float, ...]  # lengths in pixels, drawn and left out in turn
NO_PEN, NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush

# A secret is told by its line as well as by its colour.
SECRET_DASH: dict[str, Dash] = {"hidden": (6, 4), "detected": (1.5, 3.5)}

# Each kind's colour on the dark theme and on the light one. The web hand-out reads the same file.
_HUES: dict[str, list[str]] = json.loads(bundled("resources", "themes", "hues.json").read_bytes())
_NAMES = {"major": "Major lane", "minor": "Minor lane", "unknown": "Anomaly"}
_NAMES |= {star: f"{worded(star)} star" for star in ("blue", "white", "yellow", "orange", "red")}


def hue(theme: Theme, kind: str) -> str:
    return _HUES[kind][not theme.dark]


def kind_name(kind: str) -> str:
    return _NAMES.get(kind) or worded(kind)


@lru_cache(maxsize=2048)
def colour(name: str, alpha: float = 1.0) -> QColor:
    shade = QColor(name)
    shade.setAlphaF(min(max(alpha, 0), 1))
    return shade


@lru_cache(maxsize=2048)
def mix(first: str, second: str, share: float) -> str:
    """`share` of the way from the first to the second."""
    channels = [(int(first[at : at + 2], 16), int(second[at : at + 2], 16)) for at in (1, 3, 5)]
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in channels)


@lru_cache(maxsize=512)
def legible(theme: Theme, name: str) -> str:
    """A user's colour, made light or dark enough to be read on the map."""
    shades = (mix(name, "#ffffff" if theme.dark else "#000000", step / 20) for step in range(21))
    return next(shade for shade in shades if (_luminance(shade) >= 0.3 if theme.dark else _luminance(shade) <= 0.16))


def _luminance(name: str) -> float:
    red, green, blue = (math.pow(channel / 255, 2.2) for channel in bytes.fromhex(name[1:]))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@lru_cache(maxsize=2048)
def pen(name: str, width: float = 1.0, alpha: float = 1.0, dash: Dash = ()) -> QPen:
    cap = Qt.PenCapStyle.FlatCap if dash else Qt.PenCapStyle.RoundCap
    line = QPen(colour(name, alpha), width, Qt.PenStyle.SolidLine, cap, Qt.PenJoinStyle.RoundJoin)
    if dash:
        line.setDashPattern([length / (width or 1) for length in dash])
    return line


def ramp(value: float, none: float, full: float) -> float:
    """From 0 at `none` to 1 at `full`, in steps coarse enough for pens to be shared. Detail fades by it."""
    return round(min(max((value - none) / (full - none), 0), 1) * 20) / 20
