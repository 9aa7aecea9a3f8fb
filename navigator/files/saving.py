"""Reading files, and writing them so that a failure at any moment leaves the old one whole."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from errno import EACCES
from pathlib import Path

from navigator.campaign.campaign import Campaign
from navigator.errors import NavigatorError
from navigator.files.format import decode, encode
from navigator.files.limits import check_file_size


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
    return decode(read(Path(path)))


def save(campaign: Campaign, path: Path | str) -> None:
    write_atomically(path, encode(campaign))


def write_atomically(path: Path | str, data: bytes) -> None:
    """The file keeps its permissions, and a symbolic link stays one."""
    with explained(f"write {path}"):
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise NavigatorError(f"Could not write {path}: it is not an ordinary file.")
        if target.exists() and not os.access(target, os.W_OK):  # a rename would get round its being read-only
            raise PermissionError(EACCES, "the file is read-only")
        draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.tmp")
        try:
            with draft.open("xb") as file:
                with suppress(OSError):  # a new file, or a drive with no permissions
                    shutil.copymode(target, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
