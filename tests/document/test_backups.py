"""Backups follow a campaign that is moved or renamed, and whatever replaces a campaign keeps one."""

import shutil

import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.cli import main
from navigator.document.backups import backups, last_sound
from navigator.document.document import Document
from navigator.document.home import home
from navigator.files.saving import load, save
from tests.document.acts import set_clock


def play(path, *hours):
    """Saves the campaign once at each of those hours."""
    document = Document.open(path) if path.exists() else Document(Campaign(), path)
    for hour in hours:
        set_clock(document, hour)
        document.save()
    document.close()
    return path


def kept(path):
    return [backup.load().settings.clock for backup in backups(path)]


def test_backups_follow_a_campaign_through_a_rename_and_a_move(tmp_path):
    path = play(tmp_path / "first.starmap", 1, 2, 3).rename(tmp_path / "second.starmap")
    assert kept(path) == [2, 1]
    (tmp_path / "shelf").mkdir()
    path = play(path, 4).rename(tmp_path / "shelf" / "third.starmap")
    assert sorted(kept(play(path, 5))) == [1, 2, 3, 4] and kept(path)[0] == 4


def test_they_follow_it_even_when_another_campaign_takes_its_old_name(tmp_path):
    moved = play(tmp_path / "game.starmap", 1, 2).rename(tmp_path / "season one.starmap")
    play(tmp_path / "game.starmap", 7, 8)
    assert kept(moved) == [1]


def test_a_moved_file_that_is_damaged_still_finds_them(tmp_path):
    moved = play(tmp_path / "game.starmap", 1, 2).rename(tmp_path / "moved.starmap")
    moved.write_bytes(moved.read_bytes() + b"\0\0\0")
    assert last_sound(moved)[1].settings.clock == 1


def test_a_copy_and_a_hand_out_do_not_take_the_originals_backups(tmp_path):
    original = play(tmp_path / "game.starmap", 1, 2)
    assert kept(shutil.copyfile(original, tmp_path / "copy.starmap")) == []
    assert main(["export", str(original), "--out", str(theirs := tmp_path / "theirs.starmap")]) == 0
    original.unlink()
    assert kept(theirs) == []


def test_backups_that_note_no_path_follow_only_a_campaign_of_the_same_name(tmp_path):
    moved = play(tmp_path / "game.starmap", 1, 2).rename(tmp_path / "moved.starmap")
    (note,) = home().glob("backups/*/path")
    note.unlink()
    save(Campaign(replace(load(moved).settings, name="Another table's")), twin := tmp_path / "twin.starmap")
    assert (kept(moved), kept(twin)) == ([1], [])


@pytest.mark.parametrize("name", ["worlds.csv", "notes.md", "map.html", "map.svg", "game.starmap"])
def test_export_replaces_no_file_without_force(tmp_path, capsys, name):
    source = play(tmp_path / "source.starmap", 1)
    (target := tmp_path / name).write_text("The GM's own work")
    assert main(["export", str(source), "--out", str(target)]) == 2
    assert "--force" in capsys.readouterr().err and target.read_text() == "The GM's own work"


@pytest.mark.parametrize(
    "command", [["export", "SOURCE"], ["sample", "brp"], ["generate", "--systems", "3", "--seed", "1"]], ids=str
)
def test_a_campaign_that_is_replaced_by_force_is_backed_up(tmp_path, command):
    source, target = play(tmp_path / "source.starmap", 1), play(tmp_path / "target.starmap", 9)
    before = target.read_bytes()
    arguments = [str(source) if word == "SOURCE" else word for word in command]
    assert main([*arguments, "--out", str(target), "--force"]) == 0
    assert target.read_bytes() != before
    assert [backup.file.read_bytes() for backup in backups(target)] == [before]


def test_two_campaigns_made_from_one_sample_have_different_ids(tmp_path):
    paths = [tmp_path / "one.starmap", tmp_path / "two.starmap"]
    assert [main(["sample", "brp", "--out", str(path)]) for path in paths] == [0, 0]
    assert len({load(path).settings.id for path in paths}) == 2
