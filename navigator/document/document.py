"""The open campaign: every change goes through here."""

import os
import threading
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple, Self

from navigator.campaign.campaign import Campaign, Edit
from navigator.document.backups import back_up
from navigator.document.journal import About, Journal, digest
from navigator.errors import NavigatorError
from navigator.files.checks import check_edit
from navigator.files.faults import Unreadable
from navigator.files.migrations import VERSION
from navigator.files.saving import decode_file, explained, proven, read, write_atomically


class ChangedElsewhere(NavigatorError):
    """The file is no longer the one that was opened or last saved."""


class _Step(NamedTuple):
    """An edit in the history, between two tokens that each stand for one state of the campaign."""

    edit: Edit
    before: object
    after: object


class Document:
    def __init__(
        self,
        campaign: Campaign,
        path: Path | str | None = None,
        dirty: bool = False,
        *,
        seen: str | None = None,
        recoverable: bool = True,
    ) -> None:
        """`seen` is the digest of the file that the campaign came from; by default, of what is at `path` now.

        A script's document need not be `recoverable` after a crash.
        """
        self._recoverable = recoverable
        self.campaign = campaign
        self.path = Path(path).absolute() if path else None
        # Told when a recovery file or a backup cannot be written. Only edits call it, so never another thread.
        self.on_trouble: Callable[[str], None] = lambda text: None
        self._troubles: deque[str] = deque()
        self._listeners: list[Callable[[Edit], None]] = []
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        self._merge: Hashable = None
        self._state = object()
        self._saved = None if dirty else self._state
        self._busy = threading.RLock()
        self._seen = seen or ""
        if self.path and seen is None:
            with suppress(NavigatorError):
                self._seen = digest(read(self.path))
        self.journal = self._new_journal()

    @classmethod
    def open(cls, path: Path | str) -> Self:
        data = read(Path(path))
        with ThreadPoolExecutor(1) as beside:
            seen = beside.submit(digest, data)
            return cls(decode_file(data, Path(path)), path, seen=seen.result())

    @property
    def dirty(self) -> bool:
        return self._state is not self._saved

    @property
    def undo_name(self) -> str:
        return self._done[-1].edit.name if self._done else ""

    @property
    def redo_name(self) -> str:
        return self._undone[-1].edit.name if self._undone else ""

    def listen(self, callback: Callable[[Edit], None]) -> None:
        """It is called after every edit, undo and redo, with what changed."""
        self._listeners.append(callback)

    def apply(self, edit: Edit, merge: Hashable = None) -> None:
        """Consecutive edits with the same `merge` key, such as those of one drag, undo as one."""
        edit = check_edit(self.campaign, edit)
        if not edit.changes:
            return
        step = _Step(edit, self._state, object())
        if merge is not None and merge == self._merge:
            earlier = self._done.pop()
            step = _Step(earlier.edit.then(edit), earlier.before, step.after)
        self._undone.clear()
        if step.edit.changes:
            self._done.append(step)
            self._play(edit, step.after, merge)
        else:  # dragged back to where it began
            self._play(edit, step.before)

    def undo(self) -> None:
        if self._done:
            self._undone.append(step := self._done.pop())
            self._play(step.edit.reversed(), step.before)

    def redo(self) -> None:
        if self._undone:
            self._done.append(step := self._undone.pop())
            self._play(step.edit, step.after)

    def save(self, path: Path | str | None = None, overwrite: bool = False) -> None:
        """Safe on a worker thread. Even with `overwrite`, a file that cannot be opened is never replaced."""
        if not (target := Path(path).absolute() if path else self.path):
            raise NavigatorError("The campaign has no file yet. Choose where to save it.")
        with self._busy:
            with explained(f"write {target}"):
                old, saved = (read(target), target.stat().st_mtime) if target.exists() else (b"", 0.0)
            if old:
                self._check_replaceable(target, old, overwrite)
            data = proven(self.campaign)
            if old and old != data:
                try:
                    back_up(target, old, saved)
                except NavigatorError as error:
                    self._troubles.append(f"No backup was kept at the last save. {error}")
            self.journal.saving(data)
            write_atomically(target, data)
            self.path, self._seen, self._saved, self._merge = target, digest(data), self._state, None
            self.journal.close()
            self.journal = self._new_journal()

    def is_at(self, path: Path) -> bool:
        return self.path is not None and os.path.realpath(path) == os.path.realpath(self.path)

    def close(self) -> None:
        """Whatever is unsaved is given up."""
        with self._busy:
            self._listeners.clear()
            self.journal.close()

    def _check_replaceable(self, target: Path, old: bytes, overwrite: bool) -> None:
        if self.is_at(target) and not overwrite and digest(old) != self._seen:
            raise ChangedElsewhere(f"{target.name} has been changed by another program since you opened or saved it.")
        try:
            decode_file(old, target)
        except Unreadable as error:
            raise NavigatorError(f"{error} It has not been replaced: save under another name.") from error

    def _new_journal(self) -> Journal:
        about = About(self.campaign.settings.name, os.fsencode(self.path or ""), self._seen, self.dirty, VERSION)
        return Journal(self.campaign, about, self._troubles.append, kept=self._recoverable)

    def _play(self, edit: Edit, state: object, merge: Hashable = None) -> None:
        with self._busy:
            self._state = state
            self._merge = merge
            if self.dirty:
                self.journal.follow(edit)
            else:
                self.journal.rewind()
            self.campaign.apply(edit)
        with ExitStack() as calls:  # one listener's failure must not leave the others behind the campaign
            for listener in reversed(self._listeners):
                calls.callback(listener, edit)
        while self._troubles:
            self.on_trouble(self._troubles.popleft())
