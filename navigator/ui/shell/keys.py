"""Each command's keys on this system: our own, and those that its users expect."""

import sys

from PySide6.QtGui import QKeySequence

_Standard = QKeySequence.StandardKey
_STANDARD = {
    "new": _Standard.New,
    "open": _Standard.Open,
    "save": _Standard.Save,
    "save_as": _Standard.SaveAs,
    "quit": _Standard.Quit,
    "undo": _Standard.Undo,
    "redo": _Standard.Redo,
    "cut": _Standard.Cut,
    "copy": _Standard.Copy,
    "paste": _Standard.Paste,
    "select_all": _Standard.SelectAll,
    "search": _Standard.Find,
    "settings": _Standard.Preferences,
    "manual": _Standard.HelpContents,
}
_ELSEWHERE = {"redo": ["Ctrl+Shift+Z", "Ctrl+Y"]}
# Qt calls the Command key Ctrl. A Mac's delete key is Backspace, a laptop has no Home, and F11 shows the desktop.
_ON_A_MAC = {
    "delete": ["Backspace", "Del"],
    "up": ["Ctrl+Up"],
    "full_screen": ["Ctrl+Meta+F"],
    "find_ship": ["Ctrl+J", "Home"],
    "player_window": ["Ctrl+Shift+P", "F9"],
}


def keys_of(command: str, usual: str, platform: str = sys.platform) -> list[QKeySequence]:
    """The first is the one that menus show."""
    ours = (_ON_A_MAC if platform == "darwin" else _ELSEWHERE).get(command, [usual])
    keys = [QKeySequence(one) for one in ours if one]
    standard = QKeySequence.keyBindings(_STANDARD[command]) if command in _STANDARD else []
    return keys + [one for one in standard if one not in keys]
