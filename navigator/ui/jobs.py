"""Long work on another thread, so that the window keeps painting and can cancel it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar, cast

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from navigator.errors import Cancelled, NavigatorError
from navigator.progress import Progress
from navigator.ui.widgets import button, column, complain, label, row

T = TypeVar("T")
# Work that ends this soon is simply waited for, so that nothing flickers.
_AT_ONCE = 0.04
_POLL_MS = 15
_unhurried = threading.Event()
_unhurried.set()


@contextmanager
def right_of_way() -> Iterator[None]:
    """Workers wait at their next `Progress` call. One long library call of theirs can hold up a whole frame."""
    _unhurried.clear()
    try:
        yield
    finally:
        _unhurried.set()


class Job(threading.Thread, Generic[T]):
    def __init__(self, work: Callable[[Progress], T], patience: float = _AT_ONCE) -> None:
        super().__init__(daemon=True)
        self._work = work
        self.cancelled = False
        self.done = 0.0
        self.doing = ""
        self.value: T | None = None
        self.error: Exception | None = None
        self.start()
        self.join(patience)

    def run(self) -> None:
        try:
            self.value = self._work(self._progress)
        except Exception as error:  # raised again on the window's thread, by whoever waits
            self.error = error

    def _progress(self, done: float, doing: str) -> None:
        _unhurried.wait()
        if self.cancelled:
            raise Cancelled
        self.done = done
        self.doing = doing


class LatestJob(QObject):
    """Runs one job at a time behind the window's back. Starting another abandons the last."""

    def __init__(self, parent: QObject, patience: float = _AT_ONCE) -> None:
        super().__init__(parent)
        self._patience = patience
        self._job: Job[Any] | None = None
        self._then: Callable[[Any], None] = print
        self._timer = QTimer(self, interval=_POLL_MS // 3)  # or an answer would miss its frame
        self._timer.timeout.connect(self._poll)
        self._later: Callable[[], None] = print
        self._delay = QTimer(self, singleShot=True)
        self._delay.timeout.connect(lambda: self._later())

    @property
    def busy(self) -> bool:
        return self._job is not None or self._delay.isActive()

    def start(
        self, work: Callable[[Progress], T], then: Callable[[T | NavigatorError], None], *, long: bool = False
    ) -> None:
        """Work that is known to be `long` is not waited for at all."""
        self.cancel()
        self._job = Job(work, 0 if long else self._patience)
        self._then = then
        self._timer.start()
        self._poll()

    def later(self, seconds: float, call: Callable[[], None]) -> None:
        self.cancel()
        self._later = call
        self._delay.start(round(seconds * 1000))

    def cancel(self) -> None:
        self._timer.stop()
        self._delay.stop()
        if self._job:
            self._job.cancelled = True
            self._job = None

    def _poll(self) -> None:
        if (job := self._job) and not job.is_alive():
            self.cancel()
            if job.error and not isinstance(job.error, NavigatorError):
                raise job.error
            self._then(job.error or job.value)


class WindowWorkers:
    """The game's `Workers`, behind a window."""

    def __init__(self, window: QWidget) -> None:
        self._window = window

    def slot(self) -> LatestJob:
        return LatestJob(self._window, patience=0.025)

    def wait_for(self, title: str, work: Callable[[Progress], T]) -> T:
        return cast(T, wait_for(self._window, title, work, can_cancel=False))

    def wait_or_cancel(self, title: str, work: Callable[[Progress], T]) -> T | None:
        return wait_for(self._window, title, work)


def wait_for(parent: QWidget | None, title: str, work: Callable[[Progress], T], *, can_cancel: bool = True) -> T | None:
    """The work's result; None if it was cancelled, or refused with a message that has been shown."""
    job = Job(work)
    if job.is_alive():
        _Waiting(parent, title, job, can_cancel).wait()
    if isinstance(job.error, NavigatorError) and not job.cancelled:
        complain(parent, str(job.error))
    elif job.error and not job.cancelled:
        raise job.error
    return None if job.cancelled else job.value


class _Waiting(QDialog):
    def __init__(self, parent: QWidget | None, title: str, job: Job[Any], can_cancel: bool) -> None:
        super().__init__(parent)
        self._job = job
        self._can_cancel = can_cancel
        self._bar = QProgressBar(textVisible=False)
        self._doing = label("", "muted", wrap=False)
        cancel = button("Cancel", self.reject)
        cancel.setEnabled(can_cancel)
        self.setWindowTitle(title)
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self._bar.setMinimumWidth(360)
        self.setLayout(column(label(title, "title"), self._bar, row(self._doing, None, cancel), spacing=12, margin=18))

    def wait(self) -> None:
        self.show()
        loop = QEventLoop()
        timer = QTimer(self, interval=_POLL_MS // 3)
        timer.timeout.connect(lambda: self._tick(loop))
        timer.start()
        loop.exec()
        timer.stop()
        had_keys = self.isActiveWindow()
        self.hide()
        if had_keys and (parent := self.parentWidget()):
            parent.activateWindow()  # not every desktop hands them back
        self.deleteLater()

    def reject(self) -> None:
        self._job.cancelled = self._can_cancel

    def _tick(self, loop: QEventLoop) -> None:
        self._bar.setMaximum(100 if self._job.done else 0)
        self._bar.setValue(round(self._job.done * 100))
        self._doing.setText("Cancelling…" if self._job.cancelled else self._job.doing)
        if not self._job.is_alive():
            loop.quit()
