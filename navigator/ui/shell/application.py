"""Starting the program where the GM left off."""

import gc
import sys
import threading
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMessageBox

from navigator.bundled import bundled
from navigator.campaign.naming.names import Names
from navigator.campaign.naming.search import Spellings
from navigator.collector import collect_seldom, collector_paused, set_survivors_aside
from navigator.document import notebook
from navigator.document.backups import backups
from navigator.document.document import Document
from navigator.document.samples import begun_from_sample
from navigator.errors import NavigatorError
from navigator.files.samples import FIRST_SAMPLE
from navigator.play.missions import on_its_mission
from navigator.ui.shell.alarm import Alarm, account_of, log_error
from navigator.ui.shell.handover import Application, Receiver, hand_over
from navigator.ui.shell.preferences import Preferences
from navigator.ui.shell.window import MainWindow

_SHORT = 780  # pixels of a screen
# A file that could not be opened, and why.
Unopened = tuple[Path, str]


def run_application(document: Document | None, unopened: Unopened | None = None, *, alone: bool = True) -> int:
    application = Application(sys.argv[:1])
    application.setDesktopFileName("starmap-navigator")
    application.setApplicationName("Star-Map Navigator")
    application.setWindowIcon(QIcon(str(bundled("resources", "icon.svg"))))
    if alone and hand_over(document.path if document else unopened and unopened[0]):
        if document:
            document.close()
        return 0
    try:
        with collector_paused():
            window = open_window(document, unopened)
            gc.freeze()
    except Exception as error:
        QMessageBox.critical(None, "Star-Map Navigator", account_of(error, log_error(error)))
        return 1
    sys.excepthook = Alarm(window)
    threading.excepthook = lambda thread: log_error(thread.exc_value or thread.exc_type())
    application.file_opened.connect(window.take_over)
    if alone:
        Receiver(window, window.take_over)
    soon = QTimer(window, singleShot=True, interval=200)  # so that the first frame has the interpreter to itself
    soon.timeout.connect(lambda: settle(window))
    window.session.opened.connect(soon.start)
    soon.start()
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
    document = document or Document(on_its_mission(begun_from_sample(FIRST_SAMPLE)))
    notebook.carry_into(document)
    window = MainWindow(document, preferences)
    window.foot.fold(
        window.screen().availableSize().height() < _SHORT if preferences.folded is None else preferences.folded
    )
    window.show()
    window.frame_the_mission()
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


def settle(window: MainWindow) -> threading.Thread:
    """Once the map is up, make ready what the first search and the first route will need."""
    campaign = window.session.campaign
    snapshot = window.session.snapshot()
    # A frame gives up the interpreter hundreds of times, and by default would wait 5 ms for a busy thread each time.
    sys.setswitchinterval(0.0001)
    set_survivors_aside()
    collect_seldom()

    def warm() -> None:
        for module in ("scipy.sparse.csgraph", "scipy.spatial", "shapely"):
            import_module(module)
        campaign.adopt(Names, snapshot.index(Names), snapshot.revision)
        campaign.adopt(Spellings, snapshot.index(Spellings), snapshot.revision)

    thread = threading.Thread(target=warm, daemon=True)
    thread.start()
    return thread
