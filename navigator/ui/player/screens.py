"""Where the players' view is shown: in a window of its own, or in place of the GM's."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QToolTip

from navigator.ui.player.view import PlayerView

if TYPE_CHECKING:
    from navigator.ui.shell.window import MainWindow


class Screens:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self.player_window: PlayerView | None = None
        self.in_place: PlayerView | None = None
        window.session.opened.connect(self._opened)

    @property
    def one_screen(self) -> bool:
        return self.in_place is not None

    def open_window(self) -> PlayerView:
        if not self.player_window:
            window, view = self._window, PlayerView()
            self.player_window = view
            _place(view, window.screen())
            view.restoreGeometry(QByteArray(window.preferences.layout.get("players", b"")))
            public = [id for id, command in window.menus.commands.items() if command.use == "public"]
            view.addActions([window.menus.actions[id] for id in public if id != "one_screen"])
            view.closed.connect(self._closed)
            window.broadcast.add(view)
            view.show()
        return self.player_window

    def toggle_window(self) -> None:
        if self.player_window:
            self.player_window.close()
        else:
            view = self.open_window()
            self._window.activateWindow()  # the GM's keys stay with the GM's window
            if view.screen() is self._window.screen():
                self._window.map.say("The player window is open, behind this one. Share it, or press V to look.")

    def toggle_full_screen(self) -> None:
        view = self._window if self.one_screen and not self.player_window else self.open_window()
        if view.isFullScreen():
            view.showNormal()
        else:
            view.showFullScreen()

    def fill(self, screen: QScreen) -> None:
        view = self.open_window()
        view.showNormal()
        view.setScreen(screen)
        view.move(screen.geometry().topLeft())
        view.showFullScreen()

    def toggle_one_screen(self) -> None:
        window = self._window
        if view := self.in_place:
            self.in_place = None
            window.broadcast.remove(view)
            if window.isFullScreen():  # from here on, the key for that is the player window's
                window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)
            window.show_desk()
            window.pages.removeWidget(view)
            view.deleteLater()
        else:
            window.show_desk()
            QToolTip.hideText()
            self.in_place = view = PlayerView()
            window.broadcast.add(view)
            window.pages.setCurrentIndex(window.pages.addWidget(view))
            view.map.setFocus()
        window.menuBar().setVisible(not self.in_place)
        window.refresh()

    def _opened(self) -> None:
        """A players' file has no Players menu to run the window from."""
        if self.player_window and self._window.session.is_players_file:
            self.player_window.close()

    def _closed(self) -> None:
        if view := self.player_window:
            self.player_window = None
            self._window.preferences.layout["players"] = bytes(view.saveGeometry().data())
            self._window.broadcast.remove(view)
            view.deleteLater()


def _place(view: PlayerView, gms: QScreen) -> None:
    """The first time: on a second monitor if there is one, and small enough to fit."""
    screen = next((one for one in gms.virtualSiblings() if one is not gms), gms)
    view.resize(QSize(1280, 720).boundedTo(screen.availableSize() * 0.9))
    if screen is not gms:
        view.setScreen(screen)
        view.move(screen.availableGeometry().center() - view.rect().center())
