"""One icon family, Phosphor, in the colours of whichever theme is on when it is painted."""

from functools import cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QImage, QPainter, QPixmap

from navigator.ui.style import current_theme


@cache
def icon(name: str, colour: str = "text") -> QIcon:
    """`colour` is a field of the theme."""
    return QIcon(_Themed(name, colour))


class _Themed(QIconEngine):
    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self._name, self._colour = name, colour

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        painter.drawPixmap(rect, self.pixmap(rect.size() * painter.device().devicePixelRatioF(), mode, state))

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        colour = "border" if mode == QIcon.Mode.Disabled else "accent" if state == QIcon.State.On else self._colour
        return QPixmap.fromImage(_drawn(self._name, getattr(current_theme(), colour), size.width(), size.height()))

    def clone(self) -> QIconEngine:
        return _Themed(self._name, self._colour)


@cache
def _drawn(name: str, colour: str, width: int, height: int) -> QImage:
    import qtawesome

    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        qtawesome.icon(f"ph.{name}", color=colour).paint(painter, image.rect())
    return image
