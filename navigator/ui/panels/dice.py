"""Dice as they landed."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPaintEvent, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from navigator.dice.throws import Face, Symbol
from navigator.render.draw.theme import font
from navigator.ui.style import current_theme

# A die's outline by its sides: the corners, and how far the first is turned from straight up.
_OUTLINES = {4: (3, 0), 6: (4, 45), 8: (4, 0), 10: (6, 0), 12: (5, 0)}


def draw_symbol(painter: QPainter, symbol: Symbol, centre: QPointF, radius: float, colour: QColor) -> None:
    path = QPainterPath()
    for outline in symbol.outline:
        path.addPolygon(QPolygonF([centre + QPointF(x, y) * radius for x, y in outline]))
        path.closeSubpath()
    painter.fillPath(path, colour)


def symbol_icon(symbol: Symbol) -> QIcon:
    pixmap = QPixmap(48, 48)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_symbol(painter, symbol, QPointF(24, 24), 22, QColor(current_theme().text))
    return QIcon(pixmap)


class DiceTray(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.faces: Sequence[Face] = ()
        self.side = 38
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setAccessibleName("Dice")
        self.hide()

    def show_faces(self, faces: Sequence[Face]) -> None:
        self.faces = faces
        shown = (face.text or " ".join(symbol.name for symbol in face.symbols) or "blank" for face in faces)
        self.setAccessibleDescription(", ".join(shown))
        self.setVisible(bool(faces))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(self.side * min(len(self.faces), 8), self.side)

    def heightForWidth(self, width: int) -> int:
        return self.side * math.ceil(len(self.faces) / max(width // self.side, 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, face in enumerate(self.faces):
                line, place = divmod(index, max(self.width() // self.side, 1))
                self._draw(painter, face, QPointF(place + 0.5, line + 0.5) * self.side)

    def _draw(self, painter: QPainter, face: Face, centre: QPointF) -> None:
        theme = current_theme()
        corners, turn = _OUTLINES.get(face.sides, (6, 0))
        radius = self.side * (0.54 if turn else 0.47)
        angles = (math.radians(turn + 360 * corner / corners) for corner in range(corners))
        fill = QColor(face.colour or theme.raised)
        ink = QColor("#10151d" if fill.lightnessF() > 0.42 else "#ffffff")
        painter.setBrush(fill)
        painter.setPen(QPen(QColor(theme.muted), 1.2, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolygon(QPolygonF([centre + QPointF(math.sin(a), -math.cos(a)) * radius for a in angles]))
        size = self.side * (0.23 if len(face.symbols) == 1 else 0.155)
        for index, symbol in enumerate(face.symbols):
            draw_symbol(painter, symbol, centre + QPointF((2 * index + 1 - len(face.symbols)) * size, 0), size, ink)
        painter.setPen(ink)
        painter.setFont(font(self.side * 0.42, bold=True))
        box = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "" if face.symbols else face.text)
