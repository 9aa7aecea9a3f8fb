"""A whole table: the GM's window, the player window, and two phones on the link. The link is on loopback."""

import os
import time
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from navigator.export.page.keys import key_of
from navigator.link import opening
from tests.link.sockets import PATIENCE, Browser
from tests.ui.live import players_window, texts

SIZES = [(1366, 768), (1920, 1080)]


@contextmanager
def seated(desk):
    """Opens the player window and the link, and lets Ann and Bo in."""
    with patch.object(opening, "USUAL_PORT", 0):
        table = Table(desk)
        try:
            yield table
        finally:
            table.close()


class Table:
    def __init__(self, desk):
        self.desk = desk
        self.view = players_window(desk)
        self.view.resize(1280, 720)
        desk.window.trigger("share_link")
        dialog = desk.window.link.dialog
        url = dialog.urls.currentText()
        dialog.hide()
        self.phones = [Browser(url, who, QApplication.processEvents) for who in ("Ann", "Bo")]
        self.ann, self.bo = self.phones
        for phone, name in zip(self.phones, ("Ann", "Bo"), strict=True):
            phone.until(lambda phone=phone: phone.show)
            phone.ask("name", name=name)
        desk.activate()

    def close(self):
        for phone in self.phones:
            phone.close()
        self.desk.window.link.close()

    def key(self, name):
        """What the phones call the thing of that name."""
        return key_of(self.desk.named(name).id)

    def until(self, test):
        """Lets the window work until the test passes."""
        deadline = time.monotonic() + PATIENCE
        while not (found := test()):
            assert time.monotonic() < deadline
            QApplication.processEvents()
            time.sleep(0.005)
        return found

    def on_both_phones(self, test):
        """Waits until `test(phone)` passes on each."""
        for phone in self.phones:
            phone.until(lambda phone=phone: test(phone))

    def told(self):
        """Every word in the player window, and all that either phone has ever been sent."""
        self.desk.settle()
        for phone in self.phones:
            phone.ask("wake")
        return "\n".join([texts(self.view), *(text for phone in self.phones for text in phone.heard)])

    def keeps_secret(self, *secrets):
        told = self.told()
        assert [secret for secret in secrets if secret in told] == []

    def save_and_reopen(self, path, choose_file):
        """`choose_file` is the fixture. The link stays up, since the campaign is the same one."""
        desk = self.desk
        if not desk.session.document.path:
            choose_file(path)
        desk.key("Ctrl+S")
        choose_file(path)
        desk.key("Ctrl+O")
        desk.activate()

    def recap(self, boxes, note=""):
        """The sitting's recap, after typing any note on the evening. `boxes` is the fixture."""
        told = []

        def write(dialog):
            QTest.keyClicks(dialog.note, note)
            told.append(dialog.text.toPlainText())
            dialog.accept()

        boxes.in_dialog("RecapDialog", write)
        self.desk.key("Ctrl+R")
        self.desk.activate()
        return told[0]

    def look(self, name):
        """Saves both windows as pictures, if EVENING_PICTURES names a folder for them."""
        if not (folder := os.environ.get("EVENING_PICTURES")):
            return
        self.desk.settle()
        self.view.layers.settle()
        self.view.setUpdatesEnabled(True)
        self.desk.window.grab().save(str(Path(folder, f"{name}.png")))
        self.view.grab().save(str(Path(folder, f"{name}-players.png")))
