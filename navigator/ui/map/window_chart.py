"""The launch-window chart: a journey's time against the date of leaving."""

import math

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from navigator.campaign.records import Settings
from navigator.campaign.time.calendar import date_of
from navigator.figures import rough_duration
from navigator.render.draw.pens import colour, pen
from navigator.render.draw.theme import font
from navigator.travel.plan.launch_windows import Windows
from navigator.ui.style import current_theme

_SNAP = 8  # pixels from the best date, within which the pointer is on it
_LINE = 17  # pixels for a line of words
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_TAKING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
_Align = Qt.AlignmentFlag


class WindowChart(QWidget):
    pointed = Signal(object)  # the hour under the pointer, or None
    taken = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.windows: Windows | None = None
        self._settings = Settings(id="")
        self._chosen: float | None = None
        self._index: int | None = None
        self.setFixedHeight(104)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Chart of the trip's time against the date of leaving")

    def show_windows(self, windows: Windows | None, settings: Settings, chosen: float | None) -> None:
        if (windows, chosen) != (self.windows, self._chosen) or settings is not self._settings:
            self._index = self._index if windows == self.windows else None
            self.windows = windows
            self._settings = settings
            self._chosen = chosen
            self.setAccessibleDescription(self.reading)
            self.update()

    @property
    def reading(self) -> str:
        """The date under the pointer, or else the best one, in words."""
        if not (windows := self.windows):
            return "Finding the launch windows…"
        index = windows.best if self._index is None else self._index
        hours = windows.taking[index]
        when = date_of(self._settings, windows.leaving[index]) if index else "now"
        takes = f"takes {rough_duration(hours)}" if math.isfinite(hours) else "cannot be flown"
        return f"{'Best: leaving' if index == windows.best else 'Leaving'} {when}, it {takes}"

    def x_of(self, hour: float) -> float:
        assert self.windows
        first, last = self.windows.leaving[0], self.windows.leaving[-1]
        return self._plot.left() + self._plot.width() * (hour - first) / (last - first or 1)

    @property
    def _plot(self) -> QRectF:
        return QRectF(self.rect()).adjusted(80, _LINE + 6, -10, -_LINE - 3)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._index_at(event.position().x()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._take(self._index_at(event.position().x()))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut, QEvent.Type.Hide):
            self._point_at(None)
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and event.key() in _TAKING:
            event.accept()  # or the window's own use of the key would come first
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        windows = self.windows
        index = windows.best if windows and self._index is None else self._index or 0
        if windows and event.key() in _STEPS:
            step = _STEPS[Qt.Key(event.key())] * 2 * _SNAP
            beside = self._index_at(self.x_of(windows.leaving[index]) + step)
            self._point_at(beside)
        elif event.key() in _TAKING:
            self._take(index)
        else:
            event.ignore()

    def _index_at(self, x: float) -> int | None:
        if not (windows := self.windows):
            return None
        if abs(self.x_of(windows.leaving[windows.best]) - x) <= _SNAP:
            return windows.best
        return min(range(len(windows.leaving)), key=lambda index: abs(self.x_of(windows.leaving[index]) - x))

    def _point_at(self, index: int | None) -> None:
        if index != self._index:
            self._index = index
            self.setAccessibleDescription(self.reading)
            self.update()
            self.pointed.emit(self.windows.leaving[index] if self.windows and index is not None else None)

    def _take(self, index: int | None) -> None:
        if self.windows and index is not None:
            self.taken.emit(self.windows.leaving[index])

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(12))
            painter.setPen(colour(theme.text))
            painter.drawText(QRectF(self._plot.left(), 0, self._plot.width(), _LINE), _Align.AlignLeft, self.reading)
            if self.windows:
                self._paint_chart(painter, self.windows)

    def _paint_chart(self, painter: QPainter, windows: Windows) -> None:
        theme = current_theme()
        plot = self._plot
        least = windows.taking[windows.best]
        most = max(filter(math.isfinite, windows.taking))

        def point(index: int) -> QPointF:
            height = (min(windows.taking[index], most) - least) / (most - least) if most > least else 0.0
            return QPointF(self.x_of(windows.leaving[index]), plot.bottom() - 5 - (plot.height() - 5) * height)

        curve = [point(index) for index in range(len(windows.leaving))]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(theme.accent, 0.13))
        painter.drawPolygon(QPolygonF([plot.bottomLeft(), *curve, plot.bottomRight()]))
        painter.setPen(pen(theme.accent, 1.6))
        painter.drawPolyline(QPolygonF(curve))
        for hour, line in (
            (self._chosen, pen(theme.text, 1.4)),
            (None if self._index is None else windows.leaving[self._index], pen(theme.muted, 1, 1, (3, 3))),
        ):
            if hour is not None and windows.leaving[0] <= hour <= windows.leaving[-1]:
                painter.setPen(line)
                painter.drawLine(QPointF(self.x_of(hour), plot.top()), QPointF(self.x_of(hour), plot.bottom()))
        painter.setPen(pen(theme.panel, 1.5))
        painter.setBrush(colour(theme.good))
        painter.drawEllipse(point(windows.best), 4.5, 4.5)

        painter.setFont(font(11))
        painter.setPen(colour(theme.muted))
        for hours, y in ((most, plot.top()), (least, plot.bottom() - 5)):
            beside = QRectF(0, y - _LINE / 2, plot.left() - 7, _LINE)
            painter.drawText(beside, _Align.AlignRight | _Align.AlignVCenter, rough_duration(hours))
        below = QRectF(plot.left(), plot.bottom() + 3, plot.width(), _LINE)
        painter.drawText(below, _Align.AlignLeft, "Leave now")
        painter.drawText(below, _Align.AlignRight, date_of(self._settings, windows.leaving[-1]))
        if plot.width() > 420:
            middle = (windows.leaving[0] + windows.leaving[-1]) / 2
            painter.drawText(below, _Align.AlignHCenter, date_of(self._settings, middle))
