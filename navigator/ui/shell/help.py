"""The Help menu: the manual, the sheet of shortcuts and the About box."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QGridLayout, QLayout, QWidget

from navigator import __version__
from navigator.ui.shell.actions import Actions, commands_in
from navigator.ui.shell.keys import keys_of
from navigator.ui.shell.manual import Manual
from navigator.ui.widgets import boxed, button, column, label, row, scrolling

_MOUSE = {
    "Click": "Set the destination",
    "Shift+click": "Add or remove a waypoint",
    "Double-click": "Go inside",
    "Right-click, Menu": "Everything for that spot",
    "Drag, arrows": "Pan",
    "Wheel, + and −": "Zoom",
}
_CREDITS = (
    "An unofficial fan tool. It follows the travel rules of the Wing Commander RPG, GURPS Psi-Wars, a house rule for "
    "Fantasy Flight's Star Wars games, Master of Orion III, and a Basic Roleplaying take on Freedom in the Galaxy. "
    "The games belong to their owners; each ruleset's page in the manual credits its source.\n\n"
    "Built on Qt for Python and pyqtgraph. Set in Inter, with Phosphor icons."
)


class Help:
    def __init__(self, window: QWidget, commands: Actions) -> None:
        self._window = window
        self._commands = commands

    def manual(self) -> QDialog:
        return self._show("Manual", row(Manual(), margin=10), 1040, 660)

    def shortcuts(self) -> QDialog:
        sections = {"Map": _MOUSE}
        for title, entries in self._commands.table.items():
            commands = [command for command in commands_in(entries) if command.keys]
            native = QKeySequence.SequenceFormat.NativeText
            sections[title[1:]] = {
                keys_of(one.id, one.keys)[0].toString(native): one.title.rstrip("…") for one in commands
            }
        columns = []
        for titles in (("Map", "Travel", "Help"), ("View", "File"), ("Players", "Edit")):
            grid = QGridLayout()
            grid.setVerticalSpacing(3)
            grid.setHorizontalSpacing(12)
            grid.setColumnStretch(1, 1)
            for title in titles:
                heading = label(title.upper(), "heading", wrap=False)
                heading.setContentsMargins(0, 10, 0, 2)
                grid.addWidget(heading, grid.rowCount(), 1)
                for keys, does in sections[title].items():
                    line = grid.rowCount()
                    grid.addWidget(label(keys, "accent", wrap=False), line, 0, Qt.AlignmentFlag.AlignRight)
                    grid.addWidget(label(does, wrap=False), line, 1)
            columns.append(column(grid, None))
        return self._show(
            "Keyboard shortcuts", column(scrolling(boxed(row(*columns, spacing=28, margin=16)))), 1120, 600
        )

    def about(self) -> QDialog:
        logo = label(wrap=False)
        logo.setPixmap(self._window.windowIcon().pixmap(64, 64))
        name = column(label("Star-Map Navigator", "figure"), label(f"Version {__version__}", "muted"), spacing=0)
        close = button("Close", role="primary")
        dialog = self._show(
            "About",
            column(row(logo, name, None, spacing=14), label(_CREDITS), row(None, close), spacing=16, margin=22),
            480,
            300,
        )
        close.clicked.connect(dialog.close)
        return dialog

    def _show(self, title: str, layout: QLayout, width: int, height: int) -> QDialog:
        dialog = QDialog(self._window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(title)
        dialog.setLayout(layout)
        dialog.resize(QSize(width, height).boundedTo(dialog.screen().availableSize() * 0.9))
        dialog.show()
        return dialog
