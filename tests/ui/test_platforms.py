"""What Windows and macOS need: their keys, trackpads, a second start, and errors with no console."""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtWidgets import QApplication

from navigator.document.home import home
from navigator.files.samples import load_sample
from navigator.files.saving import save
from navigator.ui.shell import alarm
from navigator.ui.shell.handover import Receiver, hand_over
from navigator.ui.shell.keys import keys_of

STROKE, NO_PHASE = Qt.ScrollPhase.ScrollUpdate, Qt.ScrollPhase.NoScrollPhase


def scroll(desk, angle, pixels=(0, 0), phase=NO_PHASE, held=Qt.KeyboardModifier.NoModifier):
    """How far the map's middle moved, in pixels, and how much larger it became."""
    table, at = desk.window.map, QPointF(200, 200)
    before = table.camera
    event = QWheelEvent(at, at, QPoint(*pixels), QPoint(*angle), Qt.MouseButton.NoButton, held, phase, False)
    QApplication.sendEvent(table.surface, event)
    moved = [new - old for new, old in zip(*(one.to_pixel((0, 0)) for one in (table.camera, before)), strict=True)]
    return moved, table.camera.scale / before.scale


def test_a_wheel_zooms(desk):
    assert scroll(desk, (0, 120))[1] == pytest.approx(1.25)


@pytest.mark.parametrize(
    ("angle", "pixels", "phase", "moved"),
    [
        ((40, -120), (20, -60), STROKE, [20, -60]),
        ((0, -22), (0, 0), NO_PHASE, [0, -11]),
        ((60, 0), (0, 0), NO_PHASE, [30, 0]),
    ],
)
def test_two_fingers_pan(desk, angle, pixels, phase, moved):
    assert scroll(desk, angle, pixels, phase) == (pytest.approx(moved), 1)


def test_a_pinch_on_windows_zooms(desk):
    assert scroll(desk, (0, 37), held=Qt.KeyboardModifier.ControlModifier)[1] == pytest.approx(1.25 ** (37 / 120))


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_no_key_has_two_commands_or_needs_altgr(desk, platform):
    keys = [key.toString() for id, one in desk.window.commands.by_id.items() for key in keys_of(id, one.keys, platform)]
    assert len(keys) == len(set(keys)) and not [key for key in keys if key[-1] in "[]{}\\@"]


def test_a_macs_delete_key_deletes(qapp):
    assert QKeySequence("Backspace") in keys_of("delete", "Del", "darwin")
    assert QKeySequence("F11") not in keys_of("full_screen", "F11", "darwin")


def test_a_second_start_hands_its_file_to_the_open_window(desk, qtbot, tmp_path):
    assert not hand_over(None)
    save(other := load_sample("moo3"), path := tmp_path / "Álvaro Иван.starmap")
    receiver = Receiver(desk.window, desk.window.take_over)
    with subprocess.Popen([sys.executable, "-m", "navigator", path], env=os.environ, stderr=subprocess.PIPE) as second:
        try:
            qtbot.waitUntil(lambda: second.poll() is not None and bool(desk.session.document.path), timeout=120_000)
        finally:
            second.kill()
            receiver.close()
    assert (second.returncode, desk.campaign) == (0, other)


def test_an_unexpected_error_names_the_log_that_holds_it(desk, qtbot, monkeypatch):
    shown = []
    monkeypatch.setattr(alarm, "complain", lambda window, text: shown.append(text))
    alarm.Alarm(desk.window)(KeyError, KeyError("Иван"), None)
    qtbot.waitUntil(lambda: bool(shown))
    assert str(home() / "errors.log") in shown[0]
    assert "KeyError: 'Иван'" in (home() / "errors.log").read_text("utf-8")


def test_an_error_is_logged_though_the_console_has_gone(monkeypatch):
    class Broken:
        def write(self, text):
            raise BrokenPipeError

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", Broken())
        log = alarm.log_error(KeyError("Vega"))
    assert "KeyError: 'Vega'" in log.read_text("utf-8")
