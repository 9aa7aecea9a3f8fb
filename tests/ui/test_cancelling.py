"""Long work leaves the window answering, and its Cancel button changes nothing."""

import threading

import pytest
from PySide6.QtWidgets import QDialog, QLabel, QPushButton

from navigator.document.document import Document
from navigator.export import formats
from navigator.files.samples import load_sample
from navigator.files.saving import save
from navigator.ui.dialogs.export import ExportDialog
from navigator.ui.jobs import wait_for


@pytest.fixture
def cancel_during(boxes, monkeypatch):
    """Holds a function up until the window has had Cancel pressed. Gives whether the button was enabled."""
    pressed, enabled = threading.Event(), []

    def press(dialog):
        button = dialog.findChild(QPushButton)
        enabled.append(button.isEnabled())
        button.click()
        pressed.set()

    def hold(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args, **more: pressed.wait(30) and real(*args, **more))
        boxes.in_dialog("_Waiting", press)
        return enabled

    return hold


def test_cancelling_the_opening_of_a_file_keeps_the_campaign_in_hand(desk, cancel_during, tmp_path):
    save(load_sample("brp"), path := tmp_path / "other.starmap")
    before, enabled = desk.campaign, cancel_during(Document, "open")
    desk.window.files.open(path)
    assert enabled == [True] and desk.campaign is before
    desk.window.files.open(path)
    assert desk.campaign.settings.interstellar == "brp"


def test_cancelling_the_preparing_of_a_hand_out_opens_no_dialog(desk, cancel_during, monkeypatch):
    shown, enabled = [], cancel_during(formats, "copy_for")
    monkeypatch.setattr(ExportDialog, "exec", lambda dialog: shown.append(dialog) or QDialog.DialogCode.Rejected)
    desk.window.files.export()
    assert enabled == [True] and not shown and not desk.session.document.dirty


def test_what_long_work_is_doing_can_be_read_whole(desk, boxes, qtbot):
    doing, seen, room = "Working out the trips to every place that they know", threading.Event(), []

    def look(dialog):
        try:
            qtbot.waitUntil(lambda: any(one.text() == doing for one in dialog.findChildren(QLabel)))
            qtbot.wait(50)
            (line,) = (one for one in dialog.findChildren(QLabel) if one.text() == doing)
            room.append(line.width() - line.fontMetrics().horizontalAdvance(doing))
        finally:
            seen.set()

    boxes.in_dialog("_Waiting", look)
    wait_for(desk.window, "Exporting", lambda progress: (progress(0.5, doing), seen.wait(30)))
    assert room[0] >= 0
