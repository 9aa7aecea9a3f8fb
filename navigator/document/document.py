"""The open campaign: every change goes through here."""

from collections.abc import Callable, Hashable
from pathlib import Path

from navigator.campaign.campaign import Campaign, Edit
from navigator.errors import NavigatorError
from navigator.files import saving
from navigator.files.checks import check_edit


class ChangedElsewhere(NavigatorError):
    """The file is no longer the one that was opened or last saved."""


class Document:
    def __init__(self, campaign: Campaign, path: Path | None = None, dirty: bool = False) -> None:
        self.campaign, self.path, self.dirty = campaign, path, dirty
        self.on_trouble: Callable[[str], None] = lambda text: None
        self._done: list[Edit] = []
        self._undone: list[Edit] = []
        self._merge: Hashable = None
        self._listeners: list[Callable[[Edit], None]] = []

    @classmethod
    def open(cls, path: Path) -> "Document":
        return cls(saving.load(path), Path(path))

    @property
    def undo_name(self) -> str:
        return self._done[-1].name if self._done else ""

    @property
    def redo_name(self) -> str:
        return self._undone[-1].name if self._undone else ""

    def listen(self, callback: Callable[[Edit], None]) -> None:
        self._listeners.append(callback)

    def apply(self, edit: Edit, merge: Hashable = None) -> None:
        if edit.changes:
            edit = check_edit(self.campaign, edit)
            self._done.append(self._done.pop().then(edit) if merge is not None and merge == self._merge else edit)
            self._undone.clear()
            self._play(edit, merge)

    def undo(self) -> None:
        if self._done:
            self._undone.append(self._done.pop())
            self._play(self._undone[-1].reversed())

    def redo(self) -> None:
        if self._undone:
            self._done.append(self._undone.pop())
            self._play(self._done[-1])

    def save(self, path: Path | None = None, overwrite: bool = False) -> None:
        target = path or self.path
        assert target
        saving.save(self.campaign, target)
        self.path, self.dirty = Path(target), False

    def close(self) -> None:
        self._listeners.clear()

    def _play(self, edit: Edit, merge: Hashable = None) -> None:
        self.campaign.apply(edit)
        self.dirty, self._merge = True, merge
        for listener in self._listeners:
            listener(edit)
