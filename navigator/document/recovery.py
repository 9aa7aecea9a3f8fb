"""Getting back the work of a copy of the program that did not close."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from navigator.campaign.campaign import Campaign
from navigator.document.backups import backups
from navigator.document.document import Document
from navigator.document.home import home
from navigator.document.journal import ABOUT, BASE, EDITS, SAVING, About, digest, hold, recovery_folder
from navigator.errors import NavigatorError
from navigator.figures import count
from navigator.files.format import decode, encode
from navigator.files.migrations import VERSION
from navigator.files.saving import explained, read

# A line of the journal: for each change its table, its id, and the record or null.
Changes = list[tuple[str, str, dict[str, Any] | None]]


class Recovered(NamedTuple):
    document: Document
    warning: str  # what could not be recovered, and where the damaged files now are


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

    @property
    def overtaken(self) -> datetime | None:
        """When its file was saved, if that holds other work by now."""
        with suppress(OSError, NavigatorError):
            if self.path and digest(read(self.path)) != self.about.digest:
                return datetime.fromtimestamp(self.path.stat().st_mtime)
        return None

    def restore(self) -> Document:
        return self.recover().document

    def recover(self) -> Recovered:
        """The campaign as of its last edit, unsaved. The old files go once the document has written its own.

        If its file has been saved since, it comes back as a campaign with no file, so that it cannot replace that.
        """
        with explained(f"recover “{self.name}”"), hold(self.folder):
            campaign, trouble = self._campaign()
            document = Document(campaign, None if self.overtaken else self.path, dirty=True, seen=self.about.digest)
            safe = document.journal.settled()
        if trouble:
            return Recovered(document, f"{trouble} The recovery files are kept in {self._set_aside()}.")
        if safe:
            self.discard()
        return Recovered(document, "")

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _set_aside(self) -> Path:
        """Where it is kept, but not offered again."""
        kept = home() / "damaged" / self.folder.name
        try:
            kept.parent.mkdir(exist_ok=True)
            return self.folder.rename(kept)
        except OSError:
            return self.folder

    def _campaign(self) -> tuple[Campaign, str]:
        """And what is missing from it. Each line holds whole records, so those after a damaged one still count."""
        base, trouble = self._base()
        lines = list(self._lines())
        sound = [line for line in lines if line is not None]
        try:
            campaign = _replayed(base, sound)
        except NavigatorError:  # a later edit needs something that a damaged line made
            sound = sound[: lines.index(None)] if None in lines else []
            campaign = _replayed(base, sound)
        if lost := len(lines) - len(sound):
            trouble += f" {count(lost, 'edit')} of {len(lines)} could not be recovered, since their record is damaged."
        return campaign, trouble.strip()

    def _base(self) -> tuple[bytes, str]:
        """The campaign before the edits, in their format: its own copy, or else the file that it was opened from."""
        files = [self.path, *(backup.file for backup in backups(self.path))] if self.path else []
        stand_ins = (
            data for data in map(_bytes_of, files) if not self.about.dirty and digest(data) == self.about.digest
        )
        for data in (_bytes_of(self.folder / BASE), next(stand_ins, b"")):
            with suppress(NavigatorError):
                campaign = decode(data)
                return encode(campaign) if self.about.version == VERSION else data, ""
        for data in map(_bytes_of, files):
            with suppress(NavigatorError):
                return encode(decode(data)), "Its recovery copy is damaged, so the edits were made on its last save."
        raise NavigatorError(f"“{self.name}” cannot be recovered: its copy in {self.folder} is damaged.")

    def _lines(self) -> Iterator[Changes | None]:
        """None for one that is damaged. The crash may have torn the last, which was then never a whole edit."""
        for line in _bytes_of(self.folder / EDITS).splitlines(keepends=True):
            try:
                yield msgspec.json.decode(line, type=Changes)
            except (msgspec.DecodeError, UnicodeDecodeError):
                if line.endswith(b"\n"):
                    yield None


def abandoned() -> list[Recovery]:
    """The latest first. Those of running copies are left alone, and those with nothing in them are cleared away."""
    found = []
    for folder in [about.parent for about in recovery_folder().glob(f"*/{ABOUT}")]:
        with suppress(OSError):
            hold(folder).close()
            about = _about(folder)
            edits = (folder / EDITS).stat()
            recovery = Recovery(folder, about, datetime.fromtimestamp(edits.st_mtime))
            has_base = (folder / BASE).exists() or about.path
            if has_base and (about.dirty or edits.st_size) and not _was_saved(recovery, edits.st_size):
                found.append(recovery)
            else:
                recovery.discard()
    return sorted(found, key=lambda recovery: recovery.when, reverse=True)


def _about(folder: Path) -> About:
    """If it is damaged, the base still says what the campaign is, though not where its file was."""
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        return msgspec.json.decode((folder / ABOUT).read_bytes(), type=About)
    with suppress(NavigatorError):
        return About(decode(_bytes_of(folder / BASE)).settings.name, b"", "", True)
    return About("A campaign", b"", "", False)


def _was_saved(recovery: Recovery, written: int) -> bool:
    """Whether the crash came between a save of all its edits and the clearing away of these files."""
    note = _bytes_of(recovery.folder / SAVING)
    return bool(note and recovery.path) and note == f"{digest(_bytes_of(recovery.path))} {written}".encode()


def _bytes_of(path: Path | None) -> bytes:
    with suppress(NavigatorError):
        return read(path) if path else b""
    return b""


def _replayed(base: bytes, lines: list[Changes]) -> Campaign:
    """As plain JSON, so that files left by an older version are updated and checked like any other."""
    file = msgspec.json.decode(base.decode("utf-8-sig"))
    tables = {name: {one["id"]: one for one in held} for name, held in file.items() if isinstance(held, list)}
    # Only a file states the rulesets' versions. Without them, the options would be migrated a second time.
    versions = {"rule_versions": file["settings"].get("rule_versions", {})}
    for table, id, record in (change for line in lines for change in line):
        if table == "settings":
            file[table] = (record or {}) | versions
        elif record:
            tables.setdefault(table, {})[id] = record
        else:
            tables.get(table, {}).pop(id, None)
    return decode(msgspec.json.encode(file | {name: list(held.values()) for name, held in tables.items()}))
