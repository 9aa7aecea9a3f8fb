"""The colours and the typeface, for the maps and the window alike."""

from functools import cache

import msgspec
from PySide6.QtGui import QFont, QFontDatabase

from navigator.bundled import bundled
from navigator.errors import NavigatorError

THEMES = ("dark", "light")
FAMILY = "Inter"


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


@cache
def load_fonts() -> None:
    """Needs a running application. The typeface is bundled so that pictures have text on a machine with no fonts."""
    for path in sorted(bundled("resources", "fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(path))


def font(pixels: float, bold: bool = False) -> QFont:
    load_fonts()
    face = QFont(FAMILY)
    face.setPixelSize(max(round(pixels), 1))
    face.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    face.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)  # widths then hold at any scale
    face.setFeature(QFont.Tag("calt"), 0)  # or the x of 27x27 would become ×
    return face
