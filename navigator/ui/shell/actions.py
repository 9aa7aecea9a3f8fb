"""What a command is, and the Qt action that stands for each."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from navigator.play.signals import Signal
from navigator.ui.icons import icon
from navigator.ui.shell.keys import keys_of
from navigator.ui.widgets import literal, tip


@dataclass(frozen=True)
class Command:
    id: str
    title: str
    run: Callable[[], object]
    keys: str = ""
    symbol: str = ""
    when: Callable[[], object] | None = None
    checked: Callable[[], bool] | None = None
    # A players' file has no GM's commands; and while the players see the main window, only `public` ones work.
    use: Literal["anyone", "gm", "player", "public"] = "anyone"


@dataclass(frozen=True)
class Submenu:
    """It is filled afresh each time that it opens."""

    title: str
    fill: Callable[[QMenu], object]
    gm_only: bool = False


Entry = Command | Submenu | None  # None is a separator


def for_gm(*entries: Entry) -> list[Entry]:
    return [replace(one, use="gm") if isinstance(one, Command) else one for one in entries]


def listing(items: Callable[[], Iterable[tuple[str, Callable[[], object]]]]) -> Callable[[QMenu], None]:
    """Fills a submenu with these titles, and what each does."""

    def fill(menu: QMenu) -> None:
        for text, run in items():
            menu.addAction(literal(text)).triggered.connect(lambda _=False, run=run: run())

    return fill


class Actions:
    def __init__(self, window: QWidget) -> None:
        self._window = window
        self.ran = Signal()
        self.table: dict[str, list[Entry]] = {}  # by menu
        self.by_id: dict[str, Command] = {}
        self.actions: dict[str, QAction] = {}

    def trigger(self, id: str) -> None:
        self.actions[id].trigger()

    def add(self, command: Command) -> QAction:
        action = QAction(command.title, self._window)
        action.setIconText(command.title)
        action.setCheckable(bool(command.checked))
        action.setAutoRepeat(not command.checked)  # a held key would flicker the GM's side onto a shared screen
        action.setShortcuts(keys_of(command.id, command.keys))
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(tip(f"{command.title} ({keys})" if keys else command.title))
        if command.symbol:
            action.setIcon(icon(command.symbol))
            action.setIconVisibleInMenu(not command.checked)  # it would stand where the tick does
        action.triggered.connect(partial(self._run, command))
        self.by_id[command.id] = command
        self.actions[command.id] = action
        return action

    def _run(self, command: Command) -> None:
        command.run()
        self.ran.emit()
