"""Closing in on a big moment, and going back afterwards."""

from collections.abc import Callable

from PySide6.QtCore import QEasingCurve, QObject, QTimer, QVariantAnimation

from navigator.geometry.camera import Box, Camera
from navigator.ui.map.view import MapView

_GLIDE_MS = 700
HOLD_MS = 2600


class CloseUp(QObject):
    """Glides one map's camera in to a box, and later back out to where it was."""

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self._view = view
        self._ends: tuple[Camera, Camera] | None = None
        self._run = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_GLIDE_MS)
        self._run.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._run.valueChanged.connect(self._step)

    def close_in(self, box: Box) -> None:
        self._aim_at(box)
        self._run.setDirection(QVariantAnimation.Direction.Forward)
        self._run.start()

    def open_on(self, box: Box) -> None:
        """Starts close, and draws back at once."""
        self._aim_at(box)
        self._step(1.0)
        self.pull_back()

    def pull_back(self) -> None:
        self._run.setDirection(QVariantAnimation.Direction.Backward)
        self._run.start()

    def stop(self) -> None:
        self._ends = None
        self._run.stop()

    def _aim_at(self, box: Box) -> None:
        far = self._ends[0] if self._ends else self._view.camera  # one moment may follow another
        self.stop()
        near = Camera.fitting(box, far.width, far.height)
        self._ends = far, Camera(near.centre, max(near.scale, far.scale), far.width, far.height)

    def _step(self, share: float) -> None:
        if not self._ends:
            return
        far, near = self._ends
        # The width in view changes evenly with the centre, so that the spot never swings out of the picture.
        scale = 1 / ((1 - share) / far.scale + share / near.scale)
        x, y = (a + (b - a) * share for a, b in zip(far.centre, near.centre, strict=True))
        self._view.set_camera(Camera((x, y), scale, far.width, far.height), zooming=True)


class Staging(QObject):
    """Times one moment: in, hold, and out. `leave` starts the way out, and `end` is called once it is over."""

    def __init__(self, parent: QObject, leave: Callable[[], None], end: Callable[[], None]) -> None:
        super().__init__(parent)
        self.active = False
        self._leave = leave
        self._end = end
        self._holding = QTimer(self, singleShot=True, interval=_GLIDE_MS + HOLD_MS)
        self._holding.timeout.connect(self.release)
        self._leaving = QTimer(self, singleShot=True, interval=_GLIDE_MS)
        self._leaving.timeout.connect(self.skip)

    def begin(self, *, lasts: bool) -> None:
        self.stop()
        self.active = True
        if not lasts:
            self._holding.start()

    def release(self) -> None:
        if self.active and not self._leaving.isActive():
            self._holding.stop()
            self._leave()
            self._leaving.start()

    def skip(self) -> None:
        if self.active:
            self.stop()
            self._end()

    def stop(self) -> None:
        self.active = False
        self._holding.stop()
        self._leaving.stop()
