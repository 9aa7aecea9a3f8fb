"""Starting the program where the GM left off, and surviving the unexpected."""

import gc
import sys
import threading
import traceback
from importlib import import_module
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from navigator.bundled import bundled
from navigator.campaign.names import Names
from navigator.campaign.search import Spellings
from navigator.document import notebook
from navigator.document.backups import backups
from navigator.document.document import Document
from navigator.errors import NavigatorError
from navigator.files.samples import FIRST_SAMPLE, load_sample
from navigator.ui.shell.preferences import Preferences
from navigator.ui.shell.window import MainWindow
from navigator.ui.widgets import complain

_SHORT = 780  # pixels of a screen
# A file that could not be opened, and why.
Unopened = tuple[Path, str]


def run_application(document: Document | None, unopened: Unopened | None = None) -> int:
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Star-Map Navigator")
    application.setWindowIcon(QIcon(str(bundled("resources", "icon.svg"))))
    gc.freeze()
    window = open_window(document, unopened)
    sys.excepthook = Alarm(window)
    window.session.opened.connect(lambda: settle(window))
    QTimer.singleShot(200, window, lambda: settle(window))
    QTimer.singleShot(0, window, window.files.offer_recovery)
    return application.exec()


def open_window(document: Document | None, unopened: Unopened | None = None) -> MainWindow:
    """On the document given; else on the last file, as it was left; else on the sample."""
    preferences = Preferences.load()
    mark = preferences.left_off
    if mark and not (document or unopened):
        try:
            document = Document.open(Path(mark.path))
        except NavigatorError as error:
            unopened = Path(mark.path), str(error)
    document = document or Document(load_sample(FIRST_SAMPLE))
    notebook.carry_into(document)
    window = MainWindow(document, preferences)
    window.foot.fold(
        window.screen().availableSize().height() < _SHORT if preferences.folded is None else preferences.folded
    )
    window.show()
    if document.path:
        preferences.remember(document.path)
    campaign = document.campaign
    if mark and document.path and str(document.path.resolve()) == mark.path:
        if all(campaign.get(id) for id in (mark.sheet.system, mark.sheet.around) if id):
            window.session.show(mark.sheet)
            window.map.look_at(mark.centre, mark.scale)
    elif unopened and backups(unopened[0]):
        QTimer.singleShot(0, window, lambda: window.files.offer_backup(*unopened))
    elif unopened:
        window.map.say(unopened[1])
    return window


class Alarm:
    """Shows an unexpected error. Edits are whole or not made at all, so the campaign is still sound."""

    def __init__(self, window: MainWindow) -> None:
        self._window, self._showing = window, False

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        traceback.print_exception(error)
        # An error while painting would come again with every frame; and its text may hold a secret.
        if self._showing or self._window.screens.one_screen:
            return
        self._showing = True
        text = f"Something went wrong: {kind.__name__}: {error}\n\nYour campaign is still open, and can be saved."
        QTimer.singleShot(0, self._window, lambda: self._show(str(error) if kind is NavigatorError else text))

    def _show(self, text: str) -> None:
        complain(self._window, text)
        self._showing = False


def settle(window: MainWindow) -> threading.Thread:
    """Once the map is up, make ready what the first search and the first route will need."""
    campaign = window.session.campaign
    snapshot = window.session.snapshot()
    # A frame gives up the interpreter hundreds of times, and by default would wait 5 ms for a busy thread each time.
    sys.setswitchinterval(0.0001)
    gc.freeze()  # the collector would otherwise walk the whole campaign in the middle of a frame

    def warm() -> None:
        for module in ("scipy.sparse.csgraph", "scipy.spatial", "shapely"):
            import_module(module)
        campaign.adopt(Names, snapshot.index(Names), snapshot.revision)
        campaign.adopt(Spellings, snapshot.index(Spellings), snapshot.revision)

    thread = threading.Thread(target=warm, daemon=True)
    thread.start()
    return thread
