"""When the players' view takes up a move of the GM's camera."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer

# The rest must outlast both windows' slowest frames, or each catching up would itself look like a pause.
REST_MS, LONGEST_WAIT = 120, 0.4
_LARGEST_STEP = 1.3  # a greater change of scale is a jump to somewhere, and no step of a zoom


class ZoomPace(QObject):
    """Each step of a zoom paints a whole map, and two do not fit in a frame. So a quick zoom has steps skipped."""

    def __init__(self, parent: QObject, follow: Callable[[], None]) -> None:
        super().__init__(parent)
        self._follow = follow
        self._scale, self._followed, self._behind = 0.0, 0.0, False
        self._zooming = QTimer(self, singleShot=True, interval=REST_MS, timerType=Qt.TimerType.PreciseTimer)
        self._zooming.timeout.connect(self._catch_up)

    def step(self, scale: float) -> None:
        (low, high), self._scale, self._behind = sorted((scale, self._scale)), scale, True
        jumped = high > low * _LARGEST_STEP
        if jumped or not self._zooming.isActive() or time.monotonic() - self._followed > LONGEST_WAIT:
            self._catch_up()
        if low < high and not jumped:
            self._zooming.start()

    def cancel(self) -> None:
        self._behind = False

    def _catch_up(self) -> None:
        if self._behind:
            self._followed, self._behind = time.monotonic(), False
            self._follow()
