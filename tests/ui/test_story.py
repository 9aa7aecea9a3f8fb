"""The log, the recap and the GM's lines for the players, through the window."""

import gc
import weakref

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit

from navigator.ui.dialogs.careful import DISCARD, KEEP
from navigator.ui.dialogs.generate import GalaxyDialog
from navigator.ui.dialogs.importing import ImportDialog
from navigator.ui.jobs import Job
from navigator.ui.shell.handover import Receiver


def fly(desk):
    desk.plot_to("Nav 1")
    desk.roll("20")


def recap_copied(desk, boxes, act=lambda dialog: None):
    def copy(dialog):
        act(dialog)
        dialog.copy.click()
        QTest.keyClick(dialog, Qt.Key.Key_Escape)

    boxes.in_dialog("RecapDialog", copy)
    desk.key("Ctrl+R")
    return QGuiApplication.clipboard().text()


def test_after_a_roll_its_log_line_is_in_view_even_while_the_log_is_folded(open_desk):
    desk = open_desk(size=(1366, 738))
    foot = desk.window.foot
    foot.fold(True)
    fly(desk)
    assert foot.latest.isVisible() and foot.rect().contains(foot.latest.mapTo(foot, foot.latest.rect().center()))
    assert all(words in foot.latest.text() for words in ("Arrived", "rolled 20", "Nav 1"))
    QTest.mouseClick(foot.latest, Qt.MouseButton.LeftButton)
    desk.settle()
    assert not foot.folded and desk.window.log.table.isVisible()


def test_a_line_for_the_players_is_typed_on_an_entry_and_reaches_their_log_the_recap_and_the_visit(desk, boxes):
    fly(desk)
    desk.window.log.table.selectRow(0)
    desk.settle()
    box = desk.window.entry.notes.editor("story").findChild(QPlainTextEdit)
    box.setFocus()
    QTest.keyClicks(box, "The buoy winks twice.")
    desk.key("Esc")
    assert [entry.story for entry in desk.session.players().log.values()] == ["The buoy winks twice."]
    assert "*The buoy winks twice.*" in recap_copied(desk, boxes)
    desk.session.select([desk.named("Nav 1").id])
    desk.window.inspect()
    desk.settle()
    visits = desk.window.inspector.visits
    assert visits.isVisible() and [line.why for line in visits.lines.lines] == ["The buoy winks twice."]
    desk.session.select([desk.named("Nav 2").id])
    assert not visits.isVisible()


def test_a_note_on_the_evening_outlasts_esc_and_is_one_step_to_undo(desk, boxes):
    fly(desk)
    assert "A calm night." in recap_copied(desk, boxes, lambda dialog: QTest.keyClicks(dialog.note, "A calm night."))
    seen = []
    recap_copied(desk, boxes, lambda dialog: seen.append(dialog.note.toPlainText()))
    assert seen == ["A calm night."]
    desk.key("Ctrl+Z")
    assert [entry.kind for entry in desk.campaign.log.values()] == ["stage"]


def test_a_note_that_names_a_secret_is_asked_about_before_it_is_copied(desk, boxes):
    fly(desk)

    def write(dialog):
        dialog.note.setPlainText("They never found Rook's Nest.")
        boxes.in_dialog("MentionsDialog", lambda asking: asking._save_ticks())

    assert "Rook" not in recap_copied(desk, boxes, write)
    assert desk.campaign.settings.mentions


@pytest.mark.parametrize(
    ("answer", "files"),
    [
        ("Cancel", ["Recap track.png"]),
        ("Keep both", ["Recap track 2.png", "Recap track.png", "Recap.md"]),
        ("Replace it", ["Recap track.png", "Recap.md"]),
    ],
)
def test_saving_the_recap_asks_before_it_replaces_an_older_picture(desk, boxes, monkeypatch, tmp_path, answer, files):
    (folder := tmp_path / "recaps").mkdir()
    (older := folder / "Recap track.png").write_bytes(b"last week")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(folder / "Recap.md"), ""))
    boxes.answer(answer)
    recap_copied(desk, boxes, lambda dialog: dialog._save())
    assert sorted(file.name for file in folder.iterdir()) == files
    assert (older.read_bytes() == b"last week") == (answer != "Replace it")
    assert answer != "Keep both" or "Recap%20track%202.png" in (folder / "Recap.md").read_text(encoding="utf-8")


def shown(dialog):
    dialog.setModal(True)
    dialog.show()
    dialog.activateWindow()
    assert QTest.qWaitForWindowActive(dialog)
    return dialog


def test_esc_asks_before_it_throws_away_typing_and_not_otherwise(desk, boxes):
    untouched = shown(GalaxyDialog(desk.window))
    QTest.keyClick(untouched, Qt.Key.Key_Escape)
    assert not untouched.isVisible()
    desk.activate()
    dialog = shown(GalaxyDialog(desk.window))
    dialog.seed.setFocus()
    dialog.seed.selectAll()
    QTest.keyClicks(dialog.seed, "our own seed")
    boxes.answer(KEEP, KEEP, DISCARD)
    QTest.keyClick(dialog.seed, Qt.Key.Key_Escape)
    dialog.close()
    assert dialog.isVisible() and dialog.seed.text() == "our own seed"
    QTest.keyClick(dialog.seed, Qt.Key.Key_Escape)
    assert not dialog.isVisible() and len(boxes.said) == 3


def test_esc_asks_before_it_throws_away_a_pasted_table(desk, boxes):
    dialog = shown(ImportDialog(desk.window, None, pasted="Name\tX\tY\nAsh\t1\t2\nElm\t3\t4\n"))
    boxes.answer(KEEP)
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    assert dialog.isVisible() and len(boxes.said) == 1
    dialog.reject()


def test_two_campaigns_opened_from_one_sample_have_different_ids(desk):
    ids = set()
    for _ in range(2):
        desk.window.files.open_sample("brp")
        ids.add(desk.campaign.settings.id)
    assert len(ids) == 2


def test_a_second_window_takes_the_address_only_once_the_first_has_gone(desk, qtbot):
    first = Receiver(desk.window, print)
    second = Receiver(desk.window, print)
    desk.settle()
    assert (first.isListening(), second.isListening()) == (True, False)
    first.close()
    first.deleteLater()
    qtbot.waitUntil(second.isListening)
    second.close()


def test_a_cycle_that_was_alive_during_a_job_is_freed_afterwards():
    class Ring:
        pass

    ring = Ring()
    ring.itself = ring
    watched, frozen = weakref.ref(ring), gc.get_freeze_count()
    Job(lambda _: QTest.qSleep(600)).join()
    del ring
    gc.collect()
    assert watched() is None and gc.get_freeze_count() <= frozen
