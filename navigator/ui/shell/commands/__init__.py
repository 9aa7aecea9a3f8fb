"""The one table of what the window can do. Menus, the bar, the keys and the sheet of shortcuts all come from it."""

from navigator.ui.shell.actions import Command, Entry
from navigator.ui.shell.commands.edit import edit_menu
from navigator.ui.shell.commands.file import file_menu
from navigator.ui.shell.commands.players import players_menu
from navigator.ui.shell.commands.style import style_menu
from navigator.ui.shell.commands.travel import travel_menu
from navigator.ui.shell.commands.view import view_menu
from navigator.ui.shell.workspace import Workspace


def menus(window: Workspace) -> dict[str, list[Entry]]:
    return {
        "&File": file_menu(window),
        "&Edit": edit_menu(window),
        "&View": view_menu(window),
        "&Map": style_menu(window),
        "&Travel": travel_menu(window),
        "&Players": players_menu(window),
        "&Help": [
            Command("manual", "Manual", window.help.manual, "F1", "book-open"),
            Command("shortcuts", "Keyboard shortcuts", window.help.shortcuts, "Ctrl+/", "keyboard"),
            Command("about", "About", window.help.about),
        ],
    }
