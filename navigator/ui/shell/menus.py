"""The menu bar and its actions, built from the table of commands and kept true to the window's state."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from navigator.document.backups import backups
from navigator.files.samples import SAMPLES
from navigator.ui.panels.ship import fill_with_actions
from navigator.ui.shell.commands import Command, menus
from navigator.ui.widgets import icon, literal, tip

if TYPE_CHECKING:
    from navigator.ui.shell.window import MainWindow


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self.table = menus(window)
        self.commands: dict[str, Command] = {}
        self.actions: dict[str, QAction] = {}
        self.lists: dict[str, QMenu] = {}
        for title, entries in self.table.items():
            menu = window.menuBar().addMenu(title)
            for entry in entries:
                if isinstance(entry, Command):
                    menu.addAction(self._action(entry))
                elif entry:
                    self.lists[entry] = menu.addMenu(entry)
                    self.lists[entry].aboutToShow.connect(partial(self._fill, entry))
                else:
                    menu.addSeparator()
        self.actions["redo"].setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self.actions["player_window"].setIconText("Players")
        window.addActions(list(self.actions.values()))  # the keys work with the menu bar hidden

    def trigger(self, id: str) -> None:
        self.actions[id].trigger()

    def refresh(self) -> None:
        window, document = self._window, self._window.session.document
        is_players_file, watched = window.session.is_players_file, window.screens.one_screen
        for id, command in self.commands.items():
            action = self.actions[id]
            action.setVisible(command.use == "anyone" or (command.use == "player") == is_players_file)
            action.setEnabled(bool(not command.when or command.when()) and (command.use == "public" or not watched))
            if command.checked:
                action.setChecked(command.checked())
        for title in ("Ship's actions", "Full screen on"):
            self.lists[title].menuAction().setVisible(not is_players_file)
        self.actions["undo"].setText(literal(f"Undo {document.undo_name}"[:60]))
        self.actions["redo"].setText(literal(f"Redo {document.redo_name}"[:60]))

    def _action(self, command: Command) -> QAction:
        action = QAction(command.title, self._window)
        action.setIconText(command.title)
        action.setCheckable(bool(command.checked))
        action.setAutoRepeat(not command.checked)  # a held key would flicker the GM's side onto a shared screen
        action.setShortcut(QKeySequence(command.keys))
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(tip(command.title + f" ({keys})" * bool(keys)))
        if command.symbol:
            action.setIcon(icon(command.symbol))
            action.setIconVisibleInMenu(not command.checked)  # it would stand where the tick does
        action.triggered.connect(partial(self._run, command))
        self.commands[command.id], self.actions[command.id] = command, action
        return action

    def _run(self, command: Command) -> None:
        command.run()
        self.refresh()

    def _fill(self, title: str) -> None:
        menu = self.lists[title]
        if title == "Ship's actions":
            fill_with_actions(menu, self._window.plotter)
        else:
            menu.clear()
            for text, run in self._items(title):
                menu.addAction(literal(text)).triggered.connect(lambda _=False, run=run: run())
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)

    def _items(self, title: str) -> Iterable[tuple[str, Callable[[], object]]]:
        window, files, path = self._window, self._window.files, self._window.session.document.path
        if title == "Open recent":
            return [(name, partial(files.open, Path(name))) for name in window.preferences.recent]
        if title == "Open a sample":
            return [(window.session.rulebook[name].name, partial(files.open_sample, name)) for name in SAMPLES]
        if title == "Restore a backup":
            return [
                (f"{one.when:%a %d %b %Y %H:%M:%S}", partial(files.restore, one))
                for one in (backups(path) if path else ())
            ]
        screens = enumerate(QGuiApplication.screens(), 1)
        return [(f"Monitor {n}: {one.name()}", partial(window.screens.fill, one)) for n, one in screens]
