"""Drives the main window as a GM does: with the mouse and the keys."""

import time
from random import Random

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu

from navigator.campaign.naming.names import find
from navigator.campaign.parts.locations import Location
from navigator.document.document import Document
from navigator.geometry.markers import place_markers
from navigator.geometry.projection import position
from navigator.travel.words.entries import account_of
from navigator.ui.shell.window import MainWindow

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


class Desk:
    def __init__(self, campaign, size=(1280, 720), path=None, window=None):
        self.window = window = window or MainWindow(Document(campaign, path))
        self.session, self.plotter, self.runner, self.travel = (
            window.session,
            window.plotter,
            window.runner,
            window.travel,
        )
        self.session.random = Random(1)
        window.resize(*size)
        window.show()
        self.activate()

    @property
    def campaign(self):
        return self.session.campaign

    @property
    def ship(self):
        return self.campaign.ship

    @property
    def log(self):
        return [account_of(self.campaign, entry) for entry in self.campaign.log.values()]

    def activate(self):
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        self.settle()

    def close(self):
        if self.window.screens.player_window:
            self.window.screens.player_window.close()
        self.session.document.close()
        self.window.hide()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self):
        """Until every route asked for has been found."""
        QApplication.processEvents()
        deadline = time.monotonic() + 300
        while self.plotter.busy:
            assert time.monotonic() < deadline, "the search did not end"
            time.sleep(0.002)  # QTest.qWait would keep the interpreter from the worker
            QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()

    def named(self, name):
        return next(record for record in self.campaign if getattr(record, "name", "") == name)

    def pixel(self, where):
        """Of a name, a location or a world position on the map."""
        if isinstance(where, str):
            where = find(self.campaign, where, self.session.sheet.system)
        if isinstance(where, Location) and self.session.sheet.view == "orbits":  # places are spread over a quadrant
            for spot in place_markers(self.campaign, self.session.sheet, self.window.map.camera):
                if spot.record.id == where.place:
                    return QPointF(*spot.pixel).toPoint()
        if isinstance(where, Location):
            where = position(self.campaign, self.session.sheet, where)
        return QPointF(*self.window.map.camera.to_pixel(where)).toPoint()

    def hover(self, where, buttons=Qt.MouseButton.NoButton):
        at, surface = where if isinstance(where, QPoint) else self.pixel(where), self.window.map.surface
        event = QMouseEvent(QEvent.Type.MouseMove, at, surface.mapToGlobal(at), Qt.MouseButton.NoButton, buttons, PLAIN)
        QApplication.sendEvent(surface, event)
        self.settle()

    def click(self, where, modifiers=PLAIN):
        self.window.map.setFocus()
        QTest.mouseClick(self.window.map.surface, LEFT, modifiers, self.pixel(where))
        self.settle()

    def double_click(self, where):
        at = self.pixel(where)
        self.click(where)
        QTest.mouseDClick(self.window.map.surface, LEFT, PLAIN, at)
        self.settle()

    def drag(self, start, end):
        start, end, surface = self.pixel(start), self.pixel(end), self.window.map.surface
        self.window.map.setFocus()
        QTest.mousePress(surface, LEFT, PLAIN, start)
        for at in ((start + end) / 2, end):
            self.hover(at, LEFT)
        QTest.mouseRelease(surface, LEFT, PLAIN, end)
        self.settle()

    def right_click(self, where, item):
        QTest.mouseClick(self.window.map.surface, RIGHT, PLAIN, self.pixel(where))
        self.pick(QApplication.activePopupWidget(), item)

    def pick(self, menu: QMenu, item):
        action = next(one for one in menu.actions() if one.text().startswith(item))
        assert action.isEnabled(), item
        menu.close()
        action.trigger()
        self.activate()

    def act(self, item):
        """One of the ship's actions."""
        self.travel.ship.actions_menu.aboutToShow.emit()
        self.pick(self.travel.ship.actions_menu, item)

    def key(self, keys):
        """A shortcut, with the map in focus."""
        if not ((active := QApplication.activeWindow()) and active.isVisible()):
            self.activate()  # as a desktop does once a slow save's progress bar has gone
        self.window.map.setFocus()
        QTest.keySequence(self.window.map, QKeySequence(keys))
        self.settle()

    def type(self, text, into=None):
        """Over what is there, then Enter."""
        into = into or QApplication.focusWidget()
        into.setFocus()
        into.selectAll()
        QTest.keyClicks(into, text)
        if popup := QApplication.activePopupWidget():
            popup.hide()
            self.activate()
        QTest.keyClick(into, Qt.Key.Key_Return)
        self.settle()

    def choose(self, combo, text):
        combo.setCurrentIndex(index := combo.findText(text, Qt.MatchFlag.MatchStartsWith))
        assert index >= 0, text
        combo.activated.emit(index)
        self.settle()

    def buttons(self):
        found = self.window.findChildren(QAbstractButton)
        return {one.text() or one.accessibleName(): one for one in found if one.isVisible() and one.isEnabled()}

    def press(self, text):
        buttons = self.buttons()
        button = buttons.get(text) or next((one for name, one in buttons.items() if name.startswith(text)), None)
        assert button, f"no “{text}” among {list(buttons)}"
        QTest.mouseClick(button, LEFT, PLAIN, QPoint(9, button.height() // 2))
        self.settle()

    def plot_to(self, name):
        self.type(name, self.travel.course.end)

    @property
    def routes(self):
        """On the map, without other ships' courses."""
        return [route for route in self.window.map.overlay.routes if route.style != "traffic"]

    def go(self, button):
        self.press(button)
        if self.runner.held_up:
            self.press("Go on anyway")
        if self.runner.confirming:
            self.press("Risk it")

    def roll(self, *typed):
        """Type these dice in; the program throws any others, and decisions take their defaults."""
        self.go("Type dice")
        waiting = list(typed)
        while self.runner.run:
            if box := self.travel.controls.typed:
                self.type(waiting.pop(0), box) if waiting else self.press("Roll it")
            else:
                self.press("Accept")
        assert not waiting
