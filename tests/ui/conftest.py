from functools import partial

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from navigator.document.samples import begun_from_sample
from tests.ui.desk import Desk


@pytest.fixture
def open_desk(qapp):
    """Opens the main window on a campaign, or on a sample by its name."""
    desks = []

    def open_one(campaign="wcrpg", **options):
        desks.append(Desk(begun_from_sample(campaign) if isinstance(campaign, str) else campaign, **options))
        return desks[-1]

    yield open_one
    for desk in desks:
        desk.close()


@pytest.fixture
def desk(open_desk):
    return open_desk()


@pytest.fixture
def choose_file(monkeypatch):
    """Answers the next file choosers with these paths."""
    paths = []
    for chooser in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(f"PySide6.QtWidgets.QFileDialog.{chooser}", lambda *_, **__: (str(paths.pop(0)), ""))
    return paths.append


class Boxes:
    """Answers message boxes as they come up, and keeps what they said. One that nobody expects fails the test."""

    def __init__(self):
        self.said, self.unexpected, self._answers, self._dialogs = [], [], [], []
        self.timer = QTimer(interval=10)
        self.timer.timeout.connect(self._look)
        self.timer.start()

    def answer(self, *answers):
        self._answers += answers

    def in_dialog(self, name, act):
        """`act(dialog)` is run when the next dialog of that class opens, and must close it."""
        self._dialogs.append((name, act))

    def _look(self):
        box = QApplication.activeModalWidget()
        if isinstance(box, QMessageBox):
            (self.said if self._answers else self.unexpected).append(box.text())
            wanted = self._answers.pop(0) if self._answers else box.escapeButton().text()
            next(button for button in box.buttons() if button.text() == wanted).click()
        elif self._dialogs and type(box).__name__ == self._dialogs[0][0]:
            QTimer.singleShot(0, partial(self._act, self._dialogs.pop(0)[1], box))

    def _act(self, act, dialog):
        try:
            act(dialog)
        except BaseException:
            dialog.reject()
            raise


@pytest.fixture
def boxes(qapp):
    boxes = Boxes()
    yield boxes
    boxes.timer.stop()
    assert not boxes.unexpected
