"""Getting back the work of a copy of the program that did not close."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from navigator.campaign.campaign import Campaign
from navigator.document.document import Document
from navigator.document.journal import ABOUT, BASE, EDITS, About, digest, hold, recovery_folder
from navigator.errors import NavigatorError
from navigator.files.format import decode
from navigator.files.saving import explained, read

# A line of the journal: for each change its table, its id, and the record or null.
Changes = list[tuple[str, str, dict[str, Any] | None]]


@dataclass(frozen=True)
class Recovery:
    folder: Path
    about: About
    when: datetime  # of the last edit, in local time

    @property
    def name(self) -> str:
        return self.about.name

    @property
    def path(self) -> Path | None:
        """The campaign's own file, if it had one."""
        return Path(os.fsdecode(self.about.path)) if self.about.path else None

    def restore(self) -> Document:
        """The campaign as of its last edit, unsaved. The old files go once the document has written its own."""
        with explained(f"recover “{self.name}”"), hold(self.folder):
            document = Document(self._campaign(), self.path, dirty=True, seen=self.about.digest)
            safe = document.journal.settled()
        if safe:
            self.discard()
        return document

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _campaign(self) -> Campaign:
        """Replayed as plain JSON, so that files left by an older version are updated and checked like any other."""
        try:
            file = msgspec.json.decode(self._base().decode("utf-8-sig"))
            tables = {name: {one["id"]: one for one in held} for name, held in file.items() if isinstance(held, list)}
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise NavigatorError(f"The recovery file of “{self.name}” is damaged: {error}.") from error
        for table, id, record in self._changes():
            if table == "settings":
                file[table] = record
            elif record:
                tables.setdefault(table, {})[id] = record
            else:
                tables.get(table, {}).pop(id, None)
        return decode(msgspec.json.encode(file | {name: list(held.values()) for name, held in tables.items()}))

    def _base(self) -> bytes:
        if (self.folder / BASE).exists():
            return read(self.folder / BASE)
        # The crash came before the base was written, but the campaign's own file may still be the same.
        if self.path and digest(data := read(self.path)) == self.about.digest:
            return data
        raise NavigatorError(f"“{self.name}” cannot be recovered: its file has changed since.")

    def _changes(self) -> Iterator[tuple[str, str, dict[str, Any] | None]]:
        """Whole edits only, up to the first line that is torn."""
        with (self.folder / EDITS).open("rb") as lines, suppress(msgspec.DecodeError, UnicodeDecodeError):
            for line in lines:
                yield from msgspec.json.decode(line, type=Changes)


def abandoned() -> list[Recovery]:
    """The latest first. Those of running copies are left alone, and those with nothing in them are cleared away."""
    found = []
    for folder in [about.parent for about in recovery_folder().glob(f"*/{ABOUT}")]:
        with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
            hold(folder).close()
            about, edits = msgspec.json.decode((folder / ABOUT).read_bytes(), type=About), (folder / EDITS).stat()
            recovery = Recovery(folder, about, datetime.fromtimestamp(edits.st_mtime))
            has_base = (folder / BASE).exists() or (about.path and not about.dirty)
            if has_base and (about.dirty or edits.st_size):
                found.append(recovery)
            else:
                recovery.discard()
    return sorted(found, key=lambda recovery: recovery.when, reverse=True)
