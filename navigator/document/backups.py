"""Earlier states of a campaign's file: whatever replaces one keeps a copy first.

Each path has a folder of its own. A campaign that is moved or renamed finds its older folders by its id.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import msgspec

from navigator.campaign.campaign import Campaign
from navigator.document.home import home
from navigator.document.journal import digest
from navigator.errors import NavigatorError
from navigator.files.saving import explained, load, read, write_atomically

KEEP_LATEST = 10
KEEP_DAYS = 10  # of earlier play, one backup each, so that an evening's saves do not push out last week's
_NAMES = "[0-9]" * 8 + "-" + "[0-9]" * 10 + ".starmap"
_ORIGIN = "path"  # a file in each folder, which holds the path that its backups were made from
_SETTINGS = b'"settings":'
_LONGEST_SETTINGS = 2_000_000  # bytes


@dataclass(frozen=True)
class Backup:
    file: Path

    @property
    def when(self) -> datetime:
        """When this state was saved, in local time."""
        return datetime.fromtimestamp(int(self.file.stem.partition("-")[2]))

    def load(self) -> Campaign:
        return load(self.file)


class _Identity(msgspec.Struct):
    id: str
    name: str = ""
    audience: str = "gm"

    def is_same(self, other: "_Identity | None") -> bool:
        """A hand-out has the id of its campaign, and is not the same file."""
        return other is not None and (self.id, self.audience) == (other.id, other.audience)


def backups(path: Path | str) -> list[Backup]:
    """The newest first, and then those that the campaign had under its earlier names."""
    inherited = sorted(_inherited(Path(path)), key=lambda backup: (backup.when, backup.file.name), reverse=True)
    return [*_kept_in(_folder(path)), *inherited]


def last_sound(path: Path | str) -> tuple[Backup, Campaign] | None:
    """The newest backup that opens."""
    for backup in backups(path):
        with suppress(NavigatorError):
            return backup, backup.load()
    return None


def write_over(path: Path, data: bytes) -> None:
    """Write any file that the user asked for. If it takes the place of a campaign, that is backed up first."""
    with explained(f"write {path}"):
        is_campaign = path.is_file() and (path.suffix.lower() == ".starmap" or _identity(path) is not None)
        if is_campaign and (old := read(path)) not in (b"", data):
            back_up(path, old, path.stat().st_mtime)
    write_atomically(path, data)


def back_up(path: Path, data: bytes, saved: float) -> None:
    """Keep `data`, which was saved to `path` at that timestamp."""
    folder = _folder(path)
    with explained(f"keep a backup of {path.name}"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / _ORIGIN).write_bytes(os.fsencode(os.path.realpath(path)))
        serial = max((int(backup.file.name[:8]) for backup in _kept_in(folder)), default=0) + 1
        write_atomically(folder / f"{serial:08}-{max(int(saved), 0):010}.starmap", data)
        older = _kept_in(folder)[KEEP_LATEST:]
        last_of_day = {backup.when.date(): backup for backup in reversed(older)}
        for backup in set(older) - {last_of_day[day] for day in sorted(last_of_day)[-KEEP_DAYS:]}:
            backup.file.unlink(missing_ok=True)


def _folder(path: Path | str) -> Path:
    return home() / "backups" / digest(os.fsencode(os.path.normcase(os.path.realpath(path))))[:16]


def _kept_in(folder: Path) -> list[Backup]:
    return [Backup(file) for file in sorted(folder.glob(_NAMES), reverse=True)]


def _inherited(path: Path) -> Iterator[Backup]:
    """Backups of this campaign from paths that no longer hold it. A copy's original still does, and keeps its own."""
    if not (campaign := _identity(path)):
        return
    own = _folder(path)
    for folder in own.parent.glob("*"):
        origin = _origin(folder)
        if folder == own or (origin and campaign.is_same(_identity(origin))):
            continue
        for backup in _kept_in(folder):
            was = _identity(backup.file)
            # An older release noted no path, and gave every campaign made from one sample the same id.
            if was and campaign.is_same(was) and (origin or was.name == campaign.name):
                yield backup


def _origin(folder: Path) -> Path | None:
    with suppress(OSError):
        return Path(os.fsdecode((folder / _ORIGIN).read_bytes()))
    return None


def _identity(path: Path) -> _Identity | None:
    """The program writes the settings on a file's second line, so the rest need not be read, or even be whole."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                file.readline(200)
                line = file.readline(_LONGEST_SETTINGS).strip()
            if line.startswith(_SETTINGS):
                # A comma follows the settings, unless the campaign is empty and its closing brace does.
                return msgspec.json.decode(line.removeprefix(_SETTINGS)[:-1], type=_Identity)
    return None
