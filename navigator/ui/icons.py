"""One icon family, Phosphor, in the colours of whichever theme is on when it is painted."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QIconEngine, QImage, QPainter, QPixmap

from navigator.ui.style import current_theme


@cache
def icon(name: str, colour: str = "text") -> QIcon:
    """`colour` is a field of the theme."""
    return QIcon(_Themed(name, colour))


class _Themed(QIconEngine):
    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self._name = name
        self._colour = colour

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        painter.drawPixmap(rect, self.pixmap(rect.size() * painter.device().devicePixelRatioF(), mode, state))

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        colour = "border" if mode == QIcon.Mode.Disabled else "accent" if state == QIcon.State.On else self._colour
        return QPixmap.fromImage(_drawn(self._name, getattr(current_theme(), colour), size.width(), size.height()))

    def clone(self) -> QIconEngine:
        return _Themed(self._name, self._colour)


@cache
def _phosphor() -> tuple[str, dict[str, str]]:
    """The font's family and its code for each icon. qtawesome itself would load a dozen fonts at start-up."""
    package = find_spec("qtawesome")
    assert package and package.submodule_search_locations  # an installer carries its fonts without its code
    fonts = Path(next(iter(package.submodule_search_locations)), "fonts")
    loaded = QFontDatabase.addApplicationFont(str(next(fonts.glob("phosphor-*.ttf"))))
    codes = json.loads(next(fonts.glob("phosphor-charmap-*.json")).read_bytes())
    return QFontDatabase.applicationFontFamilies(loaded)[0], codes


@cache
def _drawn(name: str, colour: str, width: int, height: int) -> QImage:
    family, codes = _phosphor()
    font = QFont(family)
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    font.setPixelSize(round(min(width, height) * 0.9))
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(image.rect(), Qt.AlignmentFlag.AlignCenter, chr(int(codes[name], 16)))
    return image
