"""The menu bar, built from the table of commands and kept true to the window's state."""

from functools import partial

from PySide6.QtWidgets import QMenu

from navigator.ui.shell.actions import Command, Submenu, commands_in
from navigator.ui.shell.commands import menus
from navigator.ui.shell.workspace import Workspace
from navigator.ui.widgets import literal


class Menus:
    def __init__(self, window: Workspace) -> None:
        self._window = window
        window.commands.table = menus(window)
        self.actions = window.commands.actions
        self.lists: dict[str, QMenu] = {}
        self._gms_lists: list[QMenu] = []
        for title, entries in window.commands.table.items():
            menu = window.menuBar().addMenu(title)
            for command in commands_in(entries):
                window.commands.add(command)
            for entry in entries:
                if isinstance(entry, Command):
                    menu.addAction(self.actions[entry.id])
                elif entry:
                    self._add_submenu(menu, entry)
                else:
                    menu.addSeparator()
        self.actions["player_window"].setIconText("Players")
        window.addActions(list(self.actions.values()))  # the keys work with the menu bar hidden
        window.commands.ran.connect(self.refresh)

    def refresh(self) -> None:
        window = self._window
        document = self._window.session.document
        is_players_file = window.session.is_players_file
        watched = window.screens.one_screen
        for id, command in window.commands.by_id.items():
            action = self.actions[id]
            action.setVisible(command.use == "anyone" or not is_players_file)
            action.setEnabled(bool(not command.when or command.when()) and (command.use == "public" or not watched))
            if command.checked:
                action.setChecked(command.checked())
        for menu in self.lists.values():  # a Mac's menu bar cannot be hidden
            menu.menuAction().setEnabled(not watched)
        for menu in self._gms_lists:
            menu.menuAction().setVisible(not is_players_file)
        self.actions["undo"].setText(literal(f"Undo {document.undo_name}"[:60]))
        self.actions["redo"].setText(literal(f"Redo {document.redo_name}"[:60]))

    def _add_submenu(self, parent: QMenu, entry: Submenu) -> None:
        menu = self.lists[entry.title] = QMenu(entry.title, self._window)
        parent.addMenu(menu)
        menu.aboutToShow.connect(partial(self._fill, menu, entry))
        if entry.gm_only:
            self._gms_lists.append(menu)

    def _fill(self, menu: QMenu, entry: Submenu) -> None:
        menu.clear()
        menu.addActions([self.actions[command.id] for command in entry.commands])
        entry.fill(menu)
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)
