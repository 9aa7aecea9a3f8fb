"""What a command is, and the Qt action that stands for each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, TypeVar

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from navigator.play.signals import Signal
from navigator.ui.icons import icon
from navigator.ui.shell.keys import keys_of
from navigator.ui.widgets import add_item, tip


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
    use: Literal["anyone", "gm", "public"] = "anyone"


@dataclass(frozen=True)
class Submenu:
    """It lists its commands, and then whatever `fill` adds each time that it opens."""

    title: str
    fill: Callable[[QMenu], object] = lambda _: None
    gm_only: bool = False
    commands: Sequence[Command] = ()


Entry = Command | Submenu | None  # None is a separator


E = TypeVar("E", bound=Entry)


def for_gm(*entries: E) -> list[E]:
    return [replace(one, use="gm") if isinstance(one, Command) else one for one in entries]


def commands_in(entries: Iterable[Entry]) -> Iterator[Command]:
    for entry in filter(None, entries):
        yield from [entry] if isinstance(entry, Command) else entry.commands


def listing(items: Callable[[], Iterable[tuple[str, Callable[[], object]]]]) -> Callable[[QMenu], None]:
    """Fills a submenu with these titles, and what each does."""

    def fill(menu: QMenu) -> None:
        for text, run in items():
            add_item(menu, text, run)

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

    def add(self, command: Command) -> None:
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

    def _run(self, command: Command) -> None:
        command.run()
        self.ran.emit()
