"""One icon family, Phosphor, in the colours of whichever theme is on when it is painted."""

from functools import cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPixmap

from navigator.ui.style import current_theme


@cache
def icon(name: str, colour: str = "text") -> QIcon:
    """`colour` is a field of the theme."""
    return QIcon(_Themed(name.removeprefix("ph."), colour))


class _Themed(QIconEngine):
    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self._name, self._colour = name, colour

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        import qtawesome

        colour = "border" if mode == QIcon.Mode.Disabled else "accent" if state == QIcon.State.On else self._colour
        qtawesome.icon(f"ph.{self._name}", color=getattr(current_theme(), colour)).paint(painter, rect)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, pixmap.rect(), mode, state)
        return pixmap

    def clone(self) -> QIconEngine:
        return _Themed(self._name, self._colour)
