"""Keeping the player window's picture current while it is covered, since a stream of it goes on."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget


class KeepPainting(QObject):
    """Qt stops painting a window that the system reports as unexposed, which on macOS includes a covered one.

    So the window is not told. No system takes new frames from a minimised window, nor Wayland from an unexposed one:
    then `warn` is called, and `frozen` says why.
    """

    def __init__(self, window: QWidget, warn: Callable[[], None]) -> None:
        super().__init__(window)
        self._window = window
        self._warn = warn
        self.handle = window.windowHandle()
        self.handle.installEventFilter(self)
        window.installEventFilter(self)

    @property
    def frozen(self) -> str:
        if self._window.isMinimized():
            return "The player window is minimised: F9 brings it back."
        out_of_sight = QGuiApplication.platformName().startswith("wayland") and not self.handle.isExposed()
        return "The player window is out of sight: bring part of it into view." if out_of_sight else ""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowStateChange and watched is self._window:
            self._warn()
        elif event.type() == QEvent.Type.Expose and self._window.isVisible() and not self.handle.isExposed():
            if not self.frozen:
                return True
            self._warn()
        return False
