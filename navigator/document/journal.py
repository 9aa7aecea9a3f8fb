"""The recovery files of one open campaign: a base, and a line for each edit since."""

import hashlib
import secrets
import shutil
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path

import msgspec

from navigator.campaign.campaign import Campaign, Edit
from navigator.document.home import home
from navigator.errors import NavigatorError
from navigator.files.format import encode
from navigator.files.saving import explained, write_atomically

LOCK, ABOUT, BASE, EDITS = "lock", "about.json", "base.starmap", "edits.jsonl"
SAVING = "saving"  # the digest of the file that a save is about to write
# The base of a campaign with fewer records is waited for, briefly, so that even its first edit is safe at once.
_SMALL, _BRIEFLY = 3000, 0.04
_BREATH = 0.002  # seconds left to the window between two batches of records


class About(msgspec.Struct, frozen=True):
    name: str
    path: bytes  # as the operating system spells it, which need not be text; empty if there is no file
    digest: str  # of that file, as it was opened or last saved
    dirty: bool  # the base itself is in no file
    version: int = 1  # the file format of the edits


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def recovery_folder() -> Path:
    return home() / "recovery"


def hold(folder: Path) -> FileIO:
    """Lock the folder until the file is closed or the process dies. Raises `OSError` if it is held."""
    file = FileIO(folder / LOCK, "a")
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        file.close()
        raise
    return file


class Journal:
    """It writes nothing until there is something to lose. After a failure it catches up at a later edit."""

    def __init__(self, campaign: Campaign, about: About, report: Callable[[str], None], *, kept: bool = True) -> None:
        self._base: Campaign | None = campaign.records_now() if kept else None  # until it is on disk
        self._about = about
        self._report = report
        self._folder = recovery_folder() / secrets.token_hex(8)
        self._lock: FileIO | None = None
        self._edits: FileIO | None = None
        self._written = 0
        self._waiting = bytearray()
        self._writer: threading.Thread | None = None
        self._retry_at = 0.0
        # A large base is written at leisure if the campaign's own file can stand in for it meanwhile.
        self._small = sum(map(len, campaign.tables.values())) < _SMALL
        self._urgent = threading.Event()
        if self._small or about.dirty or not about.path:
            self._urgent.set()
        self._failing = False
        self._closed = not kept
        if about.dirty:
            self._flush()

    def follow(self, edit: Edit) -> None:
        changes = [(change.record.table, change.record.id, change.after) for change in edit.changes]
        self._waiting += msgspec.json.encode(changes) + b"\n"
        self._flush()

    def rewind(self) -> None:
        """The campaign is its base again."""
        self._written, self._waiting = 0, bytearray()
        self._flush()

    def saving(self, data: bytes) -> None:
        """So that a crash just after the save does not leave an offer of what it saved."""
        with suppress(OSError):
            (self._folder / SAVING).write_text(f"{digest(data)} {self._written}")

    def settled(self) -> bool:
        """Waits for the base. Whether everything so far is on disk."""
        self._urgent.set()
        if self._writer:
            self._writer.join()
        return not (self._base or self._waiting)

    def close(self) -> None:
        self._closed = True
        self.settled()
        with suppress(OSError):
            (self._folder / ABOUT).unlink()  # first, so that no other copy offers what is left
        self._release()

    def _flush(self) -> None:
        if self._closed:
            return
        try:
            with explained(f"write in {self._folder.parent}"):
                edits = self._edits or self._begin()
                edits.seek(self._written)
                edits.truncate()  # a line that a full disk cut short
                while (sent := edits.tell() - self._written) < len(self._waiting):
                    edits.write(self._waiting[sent:])
        except NavigatorError as error:
            self._fail(error)
            return
        self._written, self._waiting = self._written + sent, bytearray()
        if not (base := self._base):
            self._failing = False
        elif not (self._writer and self._writer.is_alive()) and time.monotonic() >= self._retry_at:
            self._writer = threading.Thread(target=self._write_base, args=[base], daemon=True)
            self._writer.start()
            self._writer.join(_BRIEFLY if self._small else 0)

    def _begin(self) -> FileIO:
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = hold(self._folder)
            (self._folder / ABOUT).write_bytes(msgspec.json.encode(self._about))
            self._edits = FileIO(self._folder / EDITS, "w")
        except OSError:
            self._release()
            raise
        return self._edits

    def _write_base(self, base: Campaign) -> None:
        began = time.monotonic()
        try:
            write_atomically(self._folder / BASE, encode(base, lambda: self._urgent.wait(_BREATH)))
            self._base = None
        except NavigatorError as error:
            self._retry_at = began + 10 * (time.monotonic() - began)  # or a large one would be tried all the time
            self._fail(error)

    def _fail(self, error: NavigatorError) -> None:
        if not self._failing:
            self._failing = True
            self._report(f"Your changes could not be recovered after a crash, so save often. {error}")

    def _release(self) -> None:
        for file in filter(None, (self._edits, self._lock)):
            with suppress(OSError):
                file.close()
        self._edits = self._lock = None
        shutil.rmtree(self._folder, ignore_errors=True)
