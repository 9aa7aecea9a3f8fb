"""The colours and the typeface, for the maps, the window and the web page. Only the fonts need Qt."""

import json
import math
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import msgspec

from navigator.bundled import bundled
from navigator.errors import NavigatorError
from navigator.figures import worded

if TYPE_CHECKING:
    from PySide6.QtGui import QFont

THEMES = ("dark", "light")
FAMILY = "Inter"
Dash = tuple[float, ...]  # lengths in pixels, drawn and left out in turn

# A secret is told by its line as well as by its colour.
SECRET_DASH: dict[str, Dash] = {"hidden": (6, 4), "detected": (1.5, 3.5)}

# Each kind's colour on the dark theme and on the light one.
_HUES: dict[str, list[str]] = json.loads(bundled("resources", "themes", "hues.json").read_bytes())
_NAMES = {"major": "Major lane", "minor": "Minor lane", "unknown": "Anomaly"}
_NAMES |= {star: f"{worded(star)} star" for star in ("blue", "white", "yellow", "orange", "red")}


class Theme(msgspec.Struct, frozen=True):
    """Every colour is written #rrggbb."""

    name: str
    space: str  # behind the map
    window: str
    panel: str
    raised: str
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    good: str
    warning: str
    danger: str
    secret: str  # what the players do not know

    @property
    def dark(self) -> bool:
        return int(self.space[3:5], 16) < 128

    def tone(self, tone: str) -> str:
        return {"good": self.good, "warning": self.warning, "danger": self.danger}.get(tone, self.text)


@cache
def theme(name: str = "dark") -> Theme:
    if name not in THEMES:
        raise NavigatorError(f"There is no theme “{name}”. Choose from {', '.join(THEMES)}.")
    return msgspec.json.decode(bundled("resources", "themes", f"{name}.json").read_bytes(), type=Theme)


def hue(theme: Theme, kind: str) -> str:
    return _HUES[kind][not theme.dark]


def kind_name(kind: str) -> str:
    return _NAMES.get(kind) or worded(kind)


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


@cache
def load_fonts() -> None:
    """Needs a running application. The typeface is bundled so that pictures have text on a machine with no fonts."""
    from PySide6.QtGui import QFontDatabase

    for path in sorted(bundled("resources", "fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(path))


def font(pixels: float, bold: bool = False) -> "QFont":
    from PySide6.QtGui import QFont

    load_fonts()
    face = QFont(FAMILY)
    face.setPixelSize(max(round(pixels), 1))
    face.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    face.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)  # widths then hold at any scale
    face.setFeature(QFont.Tag("calt"), 0)  # or the x of 27x27 would become ×
    return face
