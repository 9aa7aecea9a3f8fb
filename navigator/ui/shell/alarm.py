"""An unexpected error is written to a log and shown. Edits are whole or not made at all, so the campaign is sound."""

import platform
import traceback
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer

from navigator import __version__
from navigator.document.home import home
from navigator.errors import NavigatorError
from navigator.ui.shell.window import MainWindow
from navigator.ui.widgets import complain


def log_error(error: BaseException) -> Path | None:
    """Where it was written, if it could be. An installed program has no console."""
    from logging import makeLogRecord
    from logging.handlers import RotatingFileHandler

    with suppress(OSError):  # whatever started the program may have gone, and closed the pipe
        traceback.print_exception(error)
    path = home() / "errors.log"
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S} · {__version__} · {platform.system()} {platform.release()}\n"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(RotatingFileHandler(path, "a", 500_000, 1, "utf-8", errors="replace")) as log:
            log.emit(makeLogRecord({"msg": heading + "".join(traceback.format_exception(error))}))
        return path
    return None


def account_of(error: BaseException, log: Path | None) -> str:
    return f"Something went wrong: {type(error).__name__}: {error}" + (f"\n\nThe details are in {log}" if log else "")


class Alarm:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._showing = False

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        log = log_error(error)
        # An error while painting would come again with every frame; and its text may hold a secret.
        if self._showing or self._window.screens.one_screen:
            return
        self._showing = True
        text = f"{account_of(error, log)}\n\nYour campaign is still open, and can be saved."
        QTimer.singleShot(0, self._window, lambda: self._show(str(error) if kind is NavigatorError else text))

    def _show(self, text: str) -> None:
        complain(self._window, text)
        self._showing = False
