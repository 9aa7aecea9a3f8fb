import errno
import subprocess
import sys
import threading
import time
from io import FileIO

import pytest

from navigator.document import journal
from navigator.document.document import Document
from navigator.document.home import home
from navigator.document.recovery import abandoned
from navigator.errors import NavigatorError
from navigator.files.saving import load, save
from tests.document import acts
from tests.document.acts import crash, set_clock
from tests.files.everything import everything


@pytest.fixture
def path(tmp_path):
    save(everything(), tmp_path / "game.starmap")
    return tmp_path / "game.starmap"


def recovered_clock():
    [recovery] = abandoned()
    return recovery.restore().campaign.settings.clock


@pytest.mark.parametrize(("save_every", "delay"), [(10**9, 0.01), (1, 0.002), (1, 0.011), (3, 0.03)])
def test_killing_the_process_during_edits_and_saves_loses_no_edit(path, save_every, delay):
    with subprocess.Popen([sys.executable, acts.__file__, path, str(save_every)], stdout=subprocess.PIPE) as child:
        try:
            done = [child.stdout.readline() for _ in range(6)]
            if save_every > 6:
                assert abandoned() == []
            time.sleep(delay)
        finally:
            child.kill()
        done += child.stdout.readlines()
    states = [load(path), *(recovery.restore().campaign for recovery in abandoned())]
    assert max(state.settings.clock for state in states) - int(done[-1]) in (0, 1)
    assert all(state.tables == everything().tables for state in states)


def test_a_recovered_campaign_keeps_its_file_and_survives_a_second_crash(path):
    set_clock(document := Document.open(path), 1)
    crash(document)
    [recovery] = abandoned()
    assert (recovery.name, recovery.path) == ("Everything", path)
    crash(recovery.restore())
    again = abandoned()[0].restore()
    assert (again.campaign, again.path, again.dirty, abandoned()) == (document.campaign, path, True, [])
    again.save()
    assert load(path) == document.campaign


def test_recovery_does_not_need_the_file_and_notices_that_it_changed(path):
    set_clock(document := Document.open(path), 1)
    crash(document)
    path.write_bytes(b"gone")
    restored = abandoned()[0].restore()
    assert restored.campaign == document.campaign
    assert restored.path is None


def test_a_crash_before_the_base_is_written_falls_back_on_the_file(path):
    set_clock(document := Document.open(path), 1)
    crash(document)
    next(home().rglob(journal.BASE)).unlink()
    assert recovered_clock() == 1


def test_a_torn_last_line_costs_only_that_edit():
    document = Document(everything())
    for hours in (1, 2):
        set_clock(document, hours)
    crash(document)
    edits = next(home().rglob(journal.EDITS))
    edits.write_bytes(edits.read_bytes()[:-9])
    assert recovered_clock() == 1


def test_nothing_is_offered_or_left_after_a_close_a_save_an_undo_or_a_discard(path):
    documents = closed, saved, undone, discarded = [Document.open(path) for _ in range(4)]
    for document in documents:
        set_clock(document, 1)
    assert abandoned() == []  # all four are still running
    closed.close()
    saved.save()
    undone.undo()
    crash(undone)
    crash(discarded)
    [recovery] = abandoned()
    recovery.discard()
    assert list(journal.recovery_folder().iterdir()) == []
    with pytest.raises(NavigatorError, match="Could not recover"):
        recovery.restore()


def test_a_full_disk_is_reported_once_and_the_journal_catches_up(monkeypatch):
    class Disk(FileIO):
        full = False

        def write(self, data):
            if Disk.full:
                super().write(data[:7])
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(data[:50])

    monkeypatch.setattr(journal, "FileIO", Disk)
    document, troubles = Document(everything(), dirty=True), []
    document.on_trouble = troubles.append
    for hours in range(1, 6):
        Disk.full = hours in (2, 3, 4)
        set_clock(document, hours)
    assert len(troubles) == 1 and "No space left" in troubles[0]
    crash(document)
    assert recovered_clock() == 5


def test_with_nowhere_to_keep_recovery_files_or_backups_editing_and_saving_go_on(path):
    home().write_text("a file where the folder should be")
    document, troubles = Document.open(path), []
    document.on_trouble = troubles.append
    for hours in (1, 2):
        set_clock(document, hours)
    assert len(troubles) == 1
    document.save()
    set_clock(document, 3)
    assert (load(path).settings.clock, abandoned()) == (2, [])
    assert "No backup" in troubles[1]


def test_a_failed_save_keeps_the_file_the_changes_and_their_recovery(path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    set_clock(document := Document.open(path), 1)
    document.journal.settled()
    with monkeypatch.context() as patch, pytest.raises(NavigatorError, match="No space left"):
        patch.setattr("os.fsync", full)
        document.save()
    assert (load(path), document.dirty) == (everything(), True)
    crash(document)
    assert recovered_clock() == 1


def test_the_base_is_written_once_and_never_on_the_editing_thread(monkeypatch):
    threads, encode = [], journal.encode
    monkeypatch.setattr(journal, "encode", lambda *work: threads.append(threading.current_thread()) or encode(*work))
    document = Document(everything())
    for hours in range(1, 9):
        set_clock(document, hours)
    assert document.journal.settled()
    assert len(threads) == 1 and threads[0] is not threading.current_thread()


def test_a_large_base_waits_on_the_window_while_the_file_stands_in_for_it_but_not_once_it_is_needed(path, monkeypatch):
    monkeypatch.setattr(journal, "_SMALL", 1)
    monkeypatch.setattr(journal, "_BREATH", 600)
    document = Document.open(path)
    set_clock(document, 7)
    assert not list(home().glob(f"recovery/*/{journal.BASE}"))
    assert document.journal.settled()
    crash(document)
    path.unlink()
    assert recovered_clock() == 7
