"""Where the players' view is shown: in a window of its own, or in place of the GM's."""

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QMainWindow, QToolTip

from navigator.play.fleet import Fleet
from navigator.play.signals import Signal
from navigator.ui.player.broadcast import Broadcast
from navigator.ui.player.exposure import KeepPainting
from navigator.ui.player.table_controls import TableControls
from navigator.ui.player.view import PlayerView
from navigator.ui.shell.actions import Actions
from navigator.ui.shell.panes import Panes
from navigator.ui.shell.preferences import Preferences


class Screens:
    def __init__(
        self, window: QMainWindow, pages: Panes, broadcast: Broadcast, commands: Actions, preferences: Preferences
    ) -> None:
        self._window = window
        self._pages = pages
        self._broadcast = broadcast
        self._commands = commands
        self._preferences = preferences
        self._session = broadcast.session
        self.changed = Signal()
        self.player_window: PlayerView | None = None
        self.in_place: PlayerView | None = None
        self.controls: TableControls | None = None
        self.painting: KeepPainting | None = None
        self._session.opened.connect(self._opened)
        broadcast.on_air.changed.connect(self._warn_if_frozen)

    @property
    def one_screen(self) -> bool:
        return self.in_place is not None

    def open_window(self) -> PlayerView:
        if not self.player_window:
            window = self._window
            view = PlayerView()
            self.player_window = view
            _place(view, window.screen())
            view.restoreGeometry(QByteArray(self._preferences.layout.get("players", b"")))
            public = [id for id, command in self._commands.by_id.items() if command.use == "public"]
            view.addActions([self._commands.actions[id] for id in public if id != "one_screen"])
            view.closed.connect(self._closed)
            self._broadcast.add(view)
            view.show()
            self.painting = KeepPainting(view, self._warn_if_frozen)
        return self.player_window

    def toggle_window(self) -> None:
        if self.player_window and self.player_window.isMinimized():
            self.player_window.showNormal()
        elif self.player_window:
            self.player_window.close()
        else:
            view = self.open_window()
            self._window.activateWindow()  # the GM's keys stay with the GM's window
            if view.screen() is self._window.screen():
                self._session.said.emit("The player window is open, behind this one. Share it, or press V to look.")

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
        self._broadcast.on_air.runner.game.in_public = not self.in_place
        if view := self.in_place:
            self.in_place = self.controls = None
            self._broadcast.remove(view)
            if window.isFullScreen():  # from here on, the key for that is the player window's
                window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)
            self._pages.setCurrentWidget(self._pages.desk)
            self._pages.removeWidget(view)
            view.deleteLater()
            window.setFocus()
        else:
            self._pages.show_desk()
            QToolTip.hideText()
            self.in_place = view = PlayerView()
            on_air = self._broadcast.on_air
            self.controls = TableControls(on_air, Fleet(on_air.plotter), self.toggle_one_screen)
            view.foot.addWidget(self.controls)
            self._broadcast.add(view)
            self._pages.setCurrentIndex(self._pages.addWidget(view))
            view.map.setFocus()
        window.menuBar().setVisible(not self.in_place)
        self.changed.emit()

    def _opened(self) -> None:
        """A players' file has no Players menu to run the window from."""
        if self.player_window and self._session.is_players_file:
            self.player_window.close()

    def _closed(self) -> None:
        if view := self.player_window:
            self.player_window = self.painting = None
            self._preferences.layout["players"] = bytes(view.saveGeometry().data())
            self._broadcast.remove(view)
            view.deleteLater()
            self.changed.emit()

    def _warn_if_frozen(self) -> None:
        if self.painting and (why := self.painting.frozen):
            self._session.said.emit(f"⚠ {why} A stream of it keeps its last picture, even after a blackout.")


def _place(view: PlayerView, gms: QScreen) -> None:
    """The first time: on a second monitor if there is one, and small enough to fit."""
    screen = next((one for one in gms.virtualSiblings() if one is not gms), gms)
    view.resize(QSize(1280, 720).boundedTo(screen.availableSize() * 0.9))
    if screen is not gms:
        view.setScreen(screen)
        view.move(screen.availableGeometry().center() - view.rect().center())
