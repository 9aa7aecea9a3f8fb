"""A journey in two charts: fuel and hull along the way, and when the ship may arrive."""

from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

# isort: split
import pyqtgraph as pg  # after PySide6, so that it binds to that

from navigator.figures import number, rough_duration, worded
from navigator.render.draw.theme import font
from navigator.travel.plan.endings.endings import Endings
from navigator.travel.plan.gauges import Curve, Landmark, Profile, profile_of
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.words.risks import chance_text
from navigator.ui.style import current_theme
from navigator.ui.widgets import column

_BARS = 40
_SNAP = 6  # pixels from a stop or a hazard, within which the pointer is on it
_KEY_STEPS = 20
_ARROWS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_SYMBOLS = {"stop": "o", "hazard": "t1", "dry": "x"}
# Each chart draws from 0 to 1. These leave room above and below for its words.
_ALONG_RANGE, _ARRIVAL_RANGE = (-0.36, 1.26), (-0.26, 1.3)


class _Strip(pg.GraphicsView):  # type: ignore[misc]
    """A chart with no axes, which leaves the wheel and the keys to the panel."""

    def __init__(self, height: int, name: str, levels: tuple[float, float]) -> None:
        super().__init__(background=None)
        self._box = pg.ViewBox(enableMenu=False, enableMouse=False)
        self._box.disableAutoRange()
        self.setCentralItem(self._box)
        self._levels = levels
        self.setFixedHeight(height)
        self.setMinimumWidth(1)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setStyleSheet("background: transparent;")
        self.setAntialiasing(True)

    def addItem(self, item: Any) -> None:
        self._box.addItem(item)

    def wheelEvent(self, event: QEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def begin(self, first: float, last: float) -> None:
        """Empty, but for its base line over that span of hours."""
        self._box.clear()
        room = (last - first) * 0.015
        self._box.setRange(xRange=(first - room, last + room), yRange=self._levels, padding=0)
        self.addItem(pg.PlotCurveItem([first, last], [0, 0], pen=pg.mkPen(current_theme().border)))

    def write(self, text: str, hour: float, level: float, across: float, colour: str) -> Any:
        """`across` is 0 for text that starts there, and 1 for text that ends there."""
        item = pg.TextItem(text, colour, anchor=(across, 0.5))
        item.setFont(font(13))
        item.textItem.document().setDocumentMargin(0)
        item.setPos(hour, level)
        self.addItem(item)
        return item

    def hour_at(self, x: float) -> float:
        return float(self._box.mapSceneToView(QPointF(x, 0)).x())


class JourneyChart(QWidget):
    pointed = Signal(object, str)  # the `Spot` under the pointer or None, and words for it

    def __init__(self) -> None:
        super().__init__()
        self.along = _Strip(150, "Chart of fuel and hull along the journey", _ALONG_RANGE)
        self.arrivals = _Strip(120, "Chart of arrival times", _ARRIVAL_RANGE)
        self.arrivals.setToolTip(
            "When the ship may arrive. Taller is likelier; bars after the planned time are hollow."
        )
        self.setLayout(column(self.along, self.arrivals, spacing=8))
        self.profile: Profile | None = None
        self._itinerary: Itinerary | None = None
        self._hour: float | None = None
        self._cursor = pg.InfiniteLine(span=(0.2, 0.85))
        self.along.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.along.installEventFilter(self)
        self.along.viewport().installEventFilter(self)

    def show_journey(self, itinerary: Itinerary | None) -> None:
        """It must have been priced. A chart with nothing to tell is left out."""
        if itinerary is not self._itinerary:
            self._itinerary = itinerary
            self.profile = profile_of(itinerary) if itinerary else None
            self.point_at(None)
            self._draw()

    def point_at(self, hour: float | None) -> None:
        """Points at that hour of the plan, or at a stop or a hazard that is very near it."""
        profile = self.profile
        pointing = self._hour is not None
        self._hour = None if hour is None or not profile else min(max(hour, 0.0), profile.hours)
        self._cursor.setVisible(self._hour is not None)
        if profile and self._hour is not None:
            near = self._landmark_near(profile, self._hour)
            at = near.hour if near else self._hour
            self._cursor.setPos(at)
            self.pointed.emit(near.spot if near else profile.spot_at(at), _reading(profile, at, near))
        elif pointing:
            self.pointed.emit(None, "")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseMove:
            self.point_at(self.along.hour_at(event.position().x()))
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.point_at(None)
        elif event.type() == QEvent.Type.FocusIn:
            self.point_at(0.0)
        elif isinstance(event, QKeyEvent) and self.profile and (way := _ARROWS.get(event.key())):
            if event.type() == QEvent.Type.KeyPress:
                self.point_at((self._hour or 0.0) + way * self.profile.hours / _KEY_STEPS)
            event.accept()
            return True
        return False

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._itinerary:
            self._draw()

    def _landmark_near(self, profile: Profile, hour: float) -> Landmark | None:
        nearest = min(profile.landmarks, key=lambda landmark: abs(landmark.hour - hour), default=None)
        within = profile.hours * _SNAP / max(self.along.width(), 1)
        return nearest if nearest and abs(nearest.hour - hour) <= within else None

    def _draw(self) -> None:
        profile = self.profile
        itinerary = self._itinerary
        eventful = profile and (profile.landmarks or _varies(profile.fuel) or _varies(profile.strength))
        along = bool(profile and profile.hours and (eventful or len(profile.starts) > 2))
        arrivals = bool(itinerary and len(itinerary.endings.arrivals) > 1)
        if profile and along:
            self._draw_along(profile)
        if itinerary and arrivals:
            self._draw_arrivals(itinerary.endings, itinerary.hours)
        self.along.setVisible(along)
        self.arrivals.setVisible(arrivals)
        self.setVisible(along or arrivals)

    def _draw_along(self, profile: Profile) -> None:
        theme = current_theme()
        chart = self.along
        chart.begin(0.0, profile.hours)
        ticks = np.repeat(profile.starts, 2)
        heights = np.tile([0.0, 1.0], len(profile.starts))
        if len(profile.starts) < 40:
            chart.addItem(pg.PlotCurveItem(ticks, heights, connect="pairs", pen=pg.mkPen(theme.border)))
        if fuel := _scaled(profile.fuel):
            pen = pg.mkPen(theme.accent, width=1.6)
            faint = QColor(theme.accent)
            faint.setAlpha(36)
            chart.addItem(pg.PlotCurveItem(*fuel, pen=pen, fillLevel=0, brush=faint))
            chart.write(f"━ {worded(profile.fuel_name)} {_span(profile.fuel)}", 0, 1.15, 0, theme.accent)
        if strength := _scaled(profile.strength):
            chart.addItem(pg.PlotCurveItem(*strength, pen=pg.mkPen(theme.text, width=1.4, dash=[3, 2])))
            name = worded(profile.strength_name)
            chart.write(f"┅ {name} {_span(profile.strength)}", profile.hours, 1.15, 1, theme.text)
        chart.write("Sets out", 0, -0.26, 0, theme.muted)
        chart.write(f"{rough_duration(profile.hours)} as planned", profile.hours, -0.26, 1, theme.muted)
        shades = {"stop": theme.accent, "hazard": theme.warning, "dry": theme.danger}
        for kind, shade in shades.items():
            if hours := [landmark.hour for landmark in profile.landmarks if landmark.kind == kind]:
                brush = None if kind == "stop" else shade
                levels = [-0.08] * len(hours)
                chart.addItem(pg.ScatterPlotItem(hours, levels, symbol=_SYMBOLS[kind], size=10, pen=shade, brush=brush))
        self._cursor.setPen(pg.mkPen(theme.text))
        chart.addItem(self._cursor)

    def _draw_arrivals(self, endings: Endings, planned: float) -> None:
        theme = current_theme()
        chart = self.arrivals
        hours, chances = np.array(endings.arrivals).T
        # The far tails would squeeze what is likely into one bar, so they count in the bars at the ends.
        first, last = endings.hours_by(0.002) or 0.0, endings.hours_by(0.998) or 0.0
        first, last = (first, last) if first < last else (hours[0], hours[-1])
        heights, edges = np.histogram(hours.clip(first, last), _BARS, (first, last), weights=chances)
        chart.begin(first, last)
        width = edges[1] - edges[0]
        late = edges[:-1] > planned + 1e-9
        for chosen, shade, alpha in ((~late, theme.accent, 255), (late, theme.warning, 50)):
            if (chosen := chosen & (heights > 0)).any():
                # By the square root, so that a rare disaster still shows beside the likely hour.
                tall = np.maximum(np.sqrt(heights[chosen] / heights.max()), 0.06)
                fill = QColor(shade)
                left = edges[:-1][chosen] + width * 0.18
                fill.setAlpha(alpha)
                chart.addItem(pg.BarGraphItem(x0=left, width=width * 0.64, height=tall, pen=shade, brush=fill))
        on_time = float(chances[hours <= planned + 1e-6].sum() / chances.sum())
        chart.write("When it may arrive", first, 1.17, 0, theme.text)
        chart.write(rough_duration(first), first, -0.14, 0, theme.muted)
        chart.write(f"{chance_text(on_time)} on time", last, 1.17, 1, theme.text)
        chart.write(rough_duration(last), last, -0.14, 1, theme.muted)


def _varies(curve: Curve) -> bool:
    return len({round(level) for _, level in curve}) > 1


def _scaled(curve: Curve) -> tuple[Any, Any] | None:
    """The curve scaled so that its highest level is 1. None if it has no level to draw."""
    if not any(level for _, level in curve):
        return None
    hours, levels = np.array(curve).T
    return hours, levels / levels.max()


def _span(curve: Curve) -> str:
    return " → ".join(dict.fromkeys(number(level, 0) for _, level in (curve[0], curve[-1])))


def _reading(profile: Profile, hour: float, landmark: Landmark | None) -> str:
    curves = ((profile.fuel_name, profile.fuel), (profile.strength_name, profile.strength))
    levels = [
        f"{number(float(np.interp(hour + 1e-9, *np.array(curve).T)), 0)} {name}"
        for name, curve in curves
        if curve and hour <= curve[-1][0] + 1e-9
    ]
    lines = [f"After {rough_duration(hour)}" + (f": {landmark.label}" if landmark else ""), " · ".join(levels)]
    return "\n".join(filter(None, lines))
