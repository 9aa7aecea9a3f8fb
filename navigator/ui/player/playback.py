"""Plays a trip back on the players' views: the ship flies while the clock and its fuel run, and only then is the
outcome shown. The game has already moved on, so the GM never waits for it."""

from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QEasingCurve, QObject, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from navigator.play.replay import ReplayLeg

_ALL_MS, _ONE_MS, _BRIEF_MS = 6000, 1900, 650


class Playback(QObject):
    def __init__(
        self,
        parent: QObject,
        begin: Callable[[ReplayLeg], None],
        step: Callable[[ReplayLeg, float], None],
        end: Callable[[], None],
    ) -> None:
        super().__init__(parent)
        self._begin = begin
        self._end = end
        self._waiting: deque[ReplayLeg] = deque()
        self._leg: ReplayLeg | None = None
        self._each = _ONE_MS
        self._run = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._run.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._run.valueChanged.connect(lambda share: step(self._leg, share) if self._leg else None)
        self._run.finished.connect(self._next)

    @property
    def playing(self) -> bool:
        return self._leg is not None

    def play(self, legs: list[ReplayLeg]) -> None:
        self.stop()
        self._waiting = deque(legs)
        self._each = min(_ONE_MS, _ALL_MS // len(self._waiting))
        self._next()

    def skip(self) -> None:
        if self.playing:
            self.stop()
            self._end()

    def stop(self) -> None:
        self._leg = None
        self._waiting.clear()
        self._run.stop()

    def _next(self) -> None:
        self._leg = leg = self._waiting.popleft() if self._waiting else None
        if not leg:
            self._end()
            return
        self._begin(leg)
        self._run.setDuration(max(round(self._each * (1 - leg.start) ** 0.3), _BRIEF_MS) if leg.track else _BRIEF_MS)
        self._run.start()


class Fade(QWidget):
    """The picture as it was, over the picture as it is, fading away."""

    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self._view = view
        self._old = QPixmap()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._run = QVariantAnimation(self, startValue=1.0, endValue=0.0)
        self._run.valueChanged.connect(lambda: self.update())
        self._run.finished.connect(self.stop)
        self.hide()

    def start(self, milliseconds: int) -> None:
        self._old = self._view.grab()
        self._run.stop()
        self._run.setDuration(milliseconds)
        self.setGeometry(self._view.rect())
        self.show()
        self._run.start()

    def stop(self) -> None:
        self._run.stop()
        self._old = QPixmap()
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(self._run.currentValue())
            painter.drawPixmap(0, 0, self._old)
