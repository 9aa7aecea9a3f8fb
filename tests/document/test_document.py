import os
import threading
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from navigator.campaign.campaign import Edit
from navigator.campaign.editing.removal import removal
from navigator.campaign.records import Lane, Place, Ship, System, Thing
from navigator.campaign.space.whereabouts import location_of
from navigator.document.backups import backups
from navigator.document.document import ChangedElsewhere, Document
from navigator.document.home import home
from navigator.document.recovery import abandoned
from navigator.errors import NavigatorError
from navigator.files.format import decode, encode
from navigator.files.saving import load, save
from navigator.generate.replacement import replace_interior
from navigator.rulesets import rulebook
from tests.document.acts import crash, set_clock
from tests.files.everything import everything


@pytest.fixture
def path(tmp_path):
    save(everything(), tmp_path / "game.starmap")
    return tmp_path / "game.starmap"


def test_undo_and_redo_are_named_heard_and_clean_at_the_saved_state(path):
    document, heard = Document.open(path), []
    document.listen(lambda edit: heard.append((edit.changes[0].after.clock, document.dirty)))
    set_clock(document, 1)
    document.save()
    set_clock(document, 2)
    document.undo()
    document.undo()
    assert (document.undo_name, document.redo_name) == ("", "Clock 1")
    document.undo()
    document.redo()
    assert heard == [(1, True), (2, True), (1, False), (0.5, True), (1, False)]
    document.undo()
    set_clock(document, 3)
    assert (document.dirty, document.redo_name) == (True, "")


def test_an_empty_or_refused_edit_changes_nothing():
    document = Document(everything())
    document.listen(pytest.fail)
    document.apply(Edit("Nothing", ()))
    with pytest.raises(NavigatorError):
        set_clock(document, -1)
    assert (document.campaign, document.dirty, document.undo_name) == (everything(), False, "")
    assert not home().exists()


def test_edits_merge_until_something_comes_between(path):
    document = Document.open(path)
    for hours in (1, 2, 0.5):
        set_clock(document, hours, merge="drag")
    assert (document.dirty, document.undo_name) == (False, "")
    for hours in (3, 4):
        set_clock(document, hours, merge="drag")
    document.save()
    set_clock(document, 5, merge="drag")
    document.undo()
    assert (document.campaign.settings.clock, document.dirty, document.undo_name) == (4, False, "Clock 3")


def test_a_failing_listener_does_not_starve_the_next():
    document, heard = Document(everything()), []
    document.listen(lambda edit: 1 / 0)
    document.listen(heard.append)
    with pytest.raises(ZeroDivisionError):
        set_clock(document, 1)
    assert [edit.name for edit in heard] == [document.undo_name] == ["Clock 1"]


def test_a_file_changed_by_another_copy_is_replaced_only_on_request_and_backed_up(path):
    ours, theirs = Document.open(path), Document.open(path)
    set_clock(theirs, 7)
    theirs.save()
    set_clock(ours, 8)
    with pytest.raises(ChangedElsewhere):
        ours.save()
    assert (load(path), ours.dirty) == (theirs.campaign, True)
    ours.save(overwrite=True)
    assert (load(path), backups(path)[0].load()) == (ours.campaign, theirs.campaign)


@pytest.mark.parametrize("data", [b'{"format":"starmap","version":99}', b'{"format":"starmap","vers'])
def test_a_damaged_or_newer_file_is_never_replaced(path, data):
    own = Document.open(path)
    path.write_bytes(data)
    for document in (own, Document(everything()), Document(everything(), path, dirty=True)):
        with pytest.raises(NavigatorError, match="another name"):
            document.save(path, overwrite=True)
    assert path.read_bytes() == data


def test_a_deleted_file_is_saved_again_from_another_thread(path):
    document = Document.open(path)
    set_clock(document, 1)
    path.unlink()
    (worker := threading.Thread(target=document.save)).start()
    worker.join()
    assert (load(path), document.dirty) == (document.campaign, False)


def test_backups_keep_the_latest_ten_and_one_for_each_of_ten_earlier_days(path):
    document = Document.open(path)
    os.utime(path, (1.7e9, 1.7e9))
    for state in range(1, 41):  # three saves a day
        set_clock(document, state)
        document.save()
        os.utime(path, (when := 1.7e9 + state // 3 * 86_400 + state, when))
    kept = [backup.load().settings.clock for backup in backups(path)]
    assert kept == [*range(39, 29, -1), *range(29, 1, -3)]
    assert backups(path)[0].when.timestamp() == 1.7e9 + 13 * 86_400 + 39


def some_edit(campaign, random):
    def any_of(*kinds):
        return random.choice([record for record in campaign if isinstance(record, kinds)])

    id, schemas = f"new{random.getrandbits(40)}", rulebook().schemas
    makers = [
        lambda: System(id=id, x=random.uniform(-9, 9), y=random.choice([0.1, 1e13, float("nan")])),
        lambda: Lane(id=id, a=any_of(System).id, b=any_of(System).id),
        lambda: Place(id=id, system=any_of(System).id, parent=random.choice(["", any_of(Place).id])),
        lambda: replace(any_of(Place), system=any_of(System).id),
        lambda: replace(any_of(Ship), location=location_of(any_of(System, Place))),
        lambda: replace(any_of(Thing), name=chr(random.randrange(0xD000)), known="hidden"),
    ]
    return random.choice(
        [
            *[lambda: campaign.edit("Put", [random.choice(makers)()])] * 5,
            lambda: campaign.edit("Drop", drop=[any_of(object)]),
            lambda: removal(campaign, "Delete", [any_of(object)], schemas),
            lambda: replace_interior(campaign, any_of(System).id, random.randrange(2), schemas),
        ]
    )()


@given(st.randoms(use_true_random=True))
def test_any_run_of_edits_survives_saving_and_a_crash_and_undoes_to_the_start(random):
    document = Document(everything(), dirty=True)
    for _ in range(25):
        if random.random() < 0.2:
            random.choice([document.undo, document.redo])()
            continue
        with suppress(IndexError):  # nothing of that kind is left
            edit = some_edit(document.campaign, random)
            try:
                document.apply(edit, merge=random.choice([None, "drag"]))
            except NavigatorError:
                assert edit.name in ("Put", "Drop")
        assert decode(encode(document.campaign)) == document.campaign
    crash(document)
    restored = abandoned()[0].restore()
    assert restored.campaign == document.campaign
    restored.close()
    while document.undo_name:
        document.undo()
    assert document.campaign == everything()
