"""Opening the window, or saying what this machine lacks for it."""

import gc
import os
import sys
from pathlib import Path

from navigator.cli.libraries import missing_packages
from navigator.collector import collector_paused
from navigator.errors import NavigatorError
from navigator.ui.qt_import import import_qt


def open_window(campaign: str | None, *, alone: bool) -> int:
    with collector_paused():
        from navigator.document.backups import backups
        from navigator.document.document import Document

        document = None
        unopened = None
        try:
            document = Document.open(Path(campaign)) if campaign else None
        except NavigatorError as error:
            if not campaign or (sys.stderr and not backups(campaign)):  # a double-click has no console to tell
                raise
            unopened = Path(campaign), str(error)  # the window offers its last backup
        gc.freeze()
    if sys.platform == "linux":
        platform = os.environ.get("QT_QPA_PLATFORM", "")
        if not (platform or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            raise NavigatorError(
                "There is no display to open the window on. The command line needs none: see navigator --help."
            )
        require_qt(on_screen=platform in ("", "xcb"))

    with collector_paused():
        import_qt()
        from navigator.ui.shell.application import run_application

        gc.freeze()  # or the collector's next pass would walk every module

    return run_application(document, unopened, alone=alone)


def require_qt(*, on_screen: bool) -> None:
    """Qt would abort, and blame the wrong library."""
    if missing := missing_packages(on_screen=on_screen):
        raise NavigatorError(
            f"Qt needs system libraries that are missing. On Debian or Ubuntu: sudo apt-get install {' '.join(missing)}"
        )
