"""Reading files, and writing them so that a failure at any moment leaves the old one whole."""

import glob
import itertools
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from errno import EACCES
from pathlib import Path
from typing import TypeVar

import msgspec

from navigator.campaign.campaign import Campaign
from navigator.errors import NavigatorError
from navigator.files.faults import Unreadable
from navigator.files.format import decode, encode
from navigator.files.limits import check_file_size

T = TypeVar("T")
_ABANDONED_AFTER = 3600  # seconds: a younger draft may be another running copy's


@contextmanager
def explained(doing: str) -> Iterator[None]:
    """Turn what the operating system refuses into a message, such as "Could not save x: Permission denied."."""
    try:
        yield
    except OSError as error:
        raise NavigatorError(f"Could not {doing}: {error.strerror or error}.") from error


def read(path: Path) -> bytes:
    with explained(f"read {path}"):
        if path.exists() and not path.is_file():
            raise NavigatorError(f"{path} is not a file.")
        check_file_size(path.stat().st_size, path.name)
        return path.read_bytes()


def load(path: Path | str) -> Campaign:
    return decode_file(read(Path(path)), Path(path))


def decode_file(data: bytes, path: Path) -> Campaign:
    try:
        return decode(data)
    except Unreadable as error:
        raise Unreadable(error.predicate, path.name) from error


def proven(campaign: Campaign) -> bytes:
    """The campaign as a file that is known to open, since one that does not must never replace one that does."""
    try:
        decode(data := encode(campaign))
    except Unreadable as error:
        raise NavigatorError(f"The campaign was not saved: the file {error.predicate}") from error
    return data


def save(campaign: Campaign, path: Path | str) -> None:
    write_atomically(path, proven(campaign))


def stored(path: Path, kind: type[T]) -> T | None:
    """The value in one of the program's own small JSON files. It is None if the file is missing or damaged."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (OSError, ValueError):
        return None


def store(path: Path, value: object) -> None:
    """Writes such a file, and makes its folder if there is none."""
    with explained(f"write {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, msgspec.json.encode(value))


def unused_name(path: Path) -> Path:
    """The first of "name 2", "name 3" and so on that no file beside it has."""
    numbered = (path.with_stem(f"{path.stem} {number}") for number in itertools.count(2))
    return next(other for other in numbered if not os.path.lexists(other))


def write_atomically(path: Path | str, data: bytes) -> None:
    """The file keeps its permissions, and a symbolic link stays one."""
    with explained(f"write {path}"):
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise NavigatorError(f"Could not write {path}: it is not an ordinary file.")
        if target.exists() and not os.access(target, os.W_OK):  # a rename would get round its being read-only
            raise PermissionError(EACCES, "the file is read-only")
        stem = f".{target.name[:40]}.draft-"
        draft = target.with_name(stem + secrets.token_hex(4))
        try:
            with draft.open("xb") as file:
                with suppress(OSError):  # a new file, or a drive with no permissions
                    shutil.copymode(target, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            _rename(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()
    _tidy(target.parent, stem)


def _rename(draft: Path, target: Path) -> None:
    """Virus scanners and synchronised folders hold a file for a moment."""
    from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_exponential

    retry, pause = retry_if_exception_type(PermissionError), wait_exponential(multiplier=0.02, max=0.4)
    Retrying(retry=retry, wait=pause, stop=stop_after_delay(2), reraise=True)(draft.replace, target)


def _tidy(folder: Path, stem: str) -> None:
    """Make the rename outlast a power cut, and clear away the drafts of saves that were killed."""
    with suppress(OSError):  # Windows cannot open a folder, and has no need to
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    with suppress(OSError):
        for draft in folder.glob(glob.escape(stem) + "[0-9a-f]" * 8):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                draft.unlink()
