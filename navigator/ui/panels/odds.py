"""A small chart of when the ship may arrive."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from navigator.figures import duration
from navigator.render.draw.theme import font
from navigator.ui.style import current_theme

_BARS = 36


class ArrivalChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._arrivals = np.zeros((0, 2))
        self._planned = 0.0
        self.setFixedHeight(50)
        self.setAccessibleName("Chart of arrival times")
        self.setToolTip("When the ship may arrive. Taller is likelier; bars after the planned time are hollow.")

    def show_arrivals(self, arrivals: Sequence[tuple[float, float]], planned: float) -> None:
        self._arrivals, self._planned = np.array(arrivals, float).reshape(-1, 2), planned
        self.setVisible(len({hours for hours, _ in arrivals}) > 1)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, (hours, chances) = current_theme(), self._arrivals.T
        heights, edges = np.histogram(hours, _BARS, weights=chances)
        width, floor = self.width() / _BARS, self.height() - 16
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(QRectF(0, floor, self.width(), 1), QColor(theme.border))
            for bar in np.flatnonzero(heights):
                # By the square root, so that a rare disaster still shows beside the likely hour.
                height = max(np.sqrt(heights[bar] / heights.max()) * (floor - 2), 2)
                late = edges[bar] > self._planned + 1e-9
                colour = QColor(theme.warning if late else theme.accent)
                painter.setPen(colour)
                colour.setAlpha(50 if late else 255)
                painter.setBrush(colour)
                painter.drawRoundedRect(QRectF(bar * width + 1.5, floor - height - 0.5, width - 3, height), 1, 1)
            painter.setFont(font(11))
            painter.setPen(QColor(theme.muted))
            axis = QRectF(0, floor + 2, self.width(), 14)
            painter.drawText(axis, Qt.AlignmentFlag.AlignLeft, duration(hours.min()))
            painter.drawText(axis, Qt.AlignmentFlag.AlignHCenter, "arrival")
            painter.drawText(axis, Qt.AlignmentFlag.AlignRight, duration(hours.max()))
