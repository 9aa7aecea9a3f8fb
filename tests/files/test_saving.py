import errno
import os
import stat
import sys

import pytest

from navigator.campaign.records import Lane
from navigator.errors import NavigatorError
from navigator.files import limits
from navigator.files.saving import load, save, write_atomically
from tests.files.everything import everything

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions and links")


def failing(code):
    def fail(*args, **kwargs):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.mark.parametrize(
    ("step", "code"),
    [("pathlib.Path.open", errno.EROFS), ("os.fsync", errno.ENOSPC), ("pathlib.Path.replace", errno.EACCES)],
)
def test_a_failure_at_any_step_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, step, code):
    (path := tmp_path / "a.starmap").write_bytes(b"old")
    with monkeypatch.context() as patch, pytest.raises(NavigatorError, match=os.strerror(code)):
        patch.setattr(step, failing(code))
        save(everything(), path)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"a.starmap": b"old"}


@posix
def test_a_save_keeps_permissions_and_follows_a_link(tmp_path):
    (real := tmp_path / "real.starmap").touch(0o640)
    (link := tmp_path / "link.starmap").symlink_to(real)
    save(everything(), link)
    assert (link.is_symlink(), stat.S_IMODE(real.stat().st_mode), load(real)) == (True, 0o640, everything())


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    (path := tmp_path / "a").write_bytes(b"old")
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    with pytest.raises(NavigatorError, match="read-only"):
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old"


def test_a_campaign_that_would_not_open_is_not_saved(tmp_path):
    save(campaign := everything(), path := tmp_path / "a.starmap")
    campaign.lanes["bad"] = Lane(id="bad", a="oss", b="ghost")
    with pytest.raises(NavigatorError, match=r"not saved.*ghost"):
        save(campaign, path)
    assert load(path) == everything()


def test_old_drafts_of_killed_saves_are_cleared_away(tmp_path):
    for name in (".a.draft-0123abcd", ".a.draft-00000000", ".a.draft-notes"):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, None if name.endswith("0") else (1e9, 1e9))
    write_atomically(tmp_path / "a", b"")
    assert sorted(file.name for file in tmp_path.iterdir()) == [".a.draft-00000000", ".a.draft-notes", "a"]


def test_what_cannot_be_read_or_written_is_named(tmp_path, monkeypatch):
    (path := tmp_path / "a.starmap").write_bytes(b"{ nonsense")
    for work, words in [
        (lambda: load(path), "a.starmap is damaged at line 1"),
        (lambda: load(tmp_path / "absent"), "Could not read .*absent"),
        (lambda: load(tmp_path), "not a file"),
        (lambda: write_atomically(tmp_path, b""), "not an ordinary file"),
        (lambda: write_atomically(tmp_path / "absent" / "a", b""), "Could not write"),
    ]:
        with pytest.raises(NavigatorError, match=words):
            work()
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 4)
    monkeypatch.setattr("pathlib.Path.read_bytes", failing(errno.EIO))
    with pytest.raises(NavigatorError, match="the limit is"):
        load(path)
