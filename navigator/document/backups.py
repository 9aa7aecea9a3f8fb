"""Earlier states of a campaign's file: each save keeps what it replaces."""

import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from navigator.campaign.campaign import Campaign
from navigator.document.home import home
from navigator.document.journal import digest
from navigator.errors import NavigatorError
from navigator.files.saving import explained, load, write_atomically

KEEP_LATEST = 10
KEEP_DAYS = 10  # of earlier play, one backup each, so that an evening's saves do not push out last week's


@dataclass(frozen=True)
class Backup:
    file: Path

    @property
    def when(self) -> datetime:
        """When this state was saved, in local time."""
        return datetime.fromtimestamp(int(self.file.stem.partition("-")[2]))

    def load(self) -> Campaign:
        return load(self.file)


def backups(path: Path | str) -> list[Backup]:
    """The newest first."""
    pattern = "[0-9]" * 8 + "-" + "[0-9]" * 10 + ".starmap"
    return [Backup(file) for file in sorted(_folder(path).glob(pattern), reverse=True)]


def last_sound(path: Path | str) -> tuple[Backup, Campaign] | None:
    """The newest backup that opens."""
    for backup in backups(path):
        with suppress(NavigatorError):
            return backup, backup.load()
    return None


def back_up(path: Path, data: bytes, saved: float) -> None:
    """Keep `data`, which was saved to `path` at that timestamp."""
    with explained(f"keep a backup of {path.name}"):
        _folder(path).mkdir(mode=0o700, parents=True, exist_ok=True)
        serial = max((int(backup.file.name[:8]) for backup in backups(path)), default=0) + 1
        write_atomically(_folder(path) / f"{serial:08}-{max(int(saved), 0):010}.starmap", data)
        older = backups(path)[KEEP_LATEST:]
        last_of_day = {backup.when.date(): backup for backup in reversed(older)}
        for backup in set(older) - {last_of_day[day] for day in sorted(last_of_day)[-KEEP_DAYS:]}:
            backup.file.unlink(missing_ok=True)


def _folder(path: Path | str) -> Path:
    return home() / "backups" / digest(os.fsencode(os.path.normcase(os.path.realpath(path))))[:16]
