"""Ways in which an evening's work could be lost, each through the window."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from navigator.campaign.records import Lane, System
from navigator.document import journal
from navigator.document.document import Document
from navigator.document.home import home
from navigator.document.recovery import abandoned
from navigator.files.samples import load_sample
from navigator.files.saving import load, save
from navigator.players.campaign import players_campaign
from navigator.players.questions import Adviser
from navigator.rulesets import rulebook
from navigator.ui.shell.application import open_window
from navigator.ui.shell.preferences import Preferences
from tests.document.acts import crash
from tests.ui.desk import Desk


@pytest.fixture
def path(tmp_path):
    save(load_sample("wcrpg"), tmp_path / "game.starmap")
    return tmp_path / "game.starmap"


def add_system(document, name):
    document.apply(document.campaign.edit(name, [System(id=name, name=name, x=1.0, y=2.0)]))


def crashed(path, edits=20):
    document = Document.open(path)
    for number in range(1, edits + 1):
        add_system(document, f"new{number}")
    crash(document)
    return abandoned()[0].folder


def added(campaign):
    return [int(id[3:]) for id in campaign.systems if id.startswith("new")]


def test_opening_the_same_file_and_answering_save_keeps_the_edit(desk, path, boxes):
    desk.window.files.open(path)
    add_system(desk.session.document, "new1")
    boxes.answer("Save")
    recent = desk.window.menus.lists["Open recent"]
    recent.aboutToShow.emit()
    desk.pick(recent, str(path))
    assert added(desk.campaign) == added(load(path)) == [1]
    add_system(desk.session.document, "new2")
    desk.key("Ctrl+S")
    assert added(load(path)) == [1, 2]


def test_a_truncated_file_brings_an_offer_of_its_last_backup(desk, path, boxes, qtbot):
    desk.window.files.open(path)
    for number in (1, 2, 3):
        add_system(desk.session.document, f"new{number}")
        desk.key("Ctrl+S")
    path.write_bytes(damaged := path.read_bytes()[:900])
    boxes.answer("Open the backup")
    window = open_window(None)
    qtbot.waitUntil(lambda: added(window.session.campaign) == [1, 2], timeout=60_000)
    assert "damaged" in boxes.said[0] and path.read_bytes() == damaged
    Desk(None, window=window).close()


def test_a_damaged_line_of_the_journal_costs_only_its_own_edit_and_is_kept(desk, path, boxes):
    edits = crashed(path) / journal.EDITS
    lines = edits.read_bytes().splitlines(keepends=True)
    edits.write_bytes(b"".join([*lines[:2], b"\0" * 40 + b"\n", *lines[3:]]))
    boxes.answer("Recover them", "OK")
    desk.window.files.offer_recovery()
    assert added(desk.campaign) == [1, 2, *range(4, 21)]
    assert "1 edit of 20" in boxes.said[1]
    assert len(list((home() / "damaged").glob(f"*/{journal.EDITS}"))) == 1
    assert abandoned() == []


@pytest.mark.parametrize("emptied", [journal.BASE, journal.ABOUT])
def test_an_empty_recovery_file_loses_no_edit(desk, path, boxes, emptied):
    (crashed(path) / emptied).write_bytes(b"")
    boxes.answer("Recover them")
    desk.window.files.offer_recovery()
    assert added(desk.campaign) == list(range(1, 21))
    assert desk.campaign.settings == load(path).settings


def test_a_recovery_put_off_says_that_the_file_is_newer_and_cannot_replace_it(desk, path, boxes):
    crashed(path, 2)
    boxes.answer("Decide later", "Recover them as a copy")
    desk.window.files.offer_recovery()
    desk.activate()
    desk.window.files.open(path)
    add_system(desk.session.document, "new9")
    desk.key("Ctrl+S")
    desk.window.files.offer_recovery()
    assert "newer" not in boxes.said[0] and "Its file is newer" in boxes.said[1]
    assert (added(desk.campaign), desk.session.document.path, added(load(path))) == ([1, 2], None, [9])


def test_a_crash_just_after_a_save_offers_nothing(desk, path, boxes, monkeypatch):
    document = Document.open(path)
    add_system(document, "new1")
    left = document.journal
    monkeypatch.setattr(left, "close", lambda: None)
    document.save()
    document.close()
    document.journal = left
    crash(document)
    desk.window.files.offer_recovery()
    assert (boxes.unexpected, abandoned(), added(load(path))) == ([], [], [1])


def test_a_file_of_format_1_stands_in_for_a_base_that_was_never_written(tmp_path):
    path = tmp_path / "old.starmap"
    path.write_bytes((Path(__file__).parents[1] / "fixtures/released-1/mid-flight-wcrpg.starmap").read_bytes())
    document = Document.open(path)
    document.apply(document.campaign.edit("New defaults", [replace(document.campaign.settings, rules={}, traders=25)]))
    crash(document)
    (abandoned()[0].folder / journal.BASE).unlink()
    restored = abandoned()[0].restore()
    assert restored.campaign == document.campaign
    restored.close()


def test_a_players_note_comes_back_with_the_ship_that_a_hand_out_hid(desk, tmp_path):
    campaign, path = load_sample("wcrpg"), tmp_path / "hand-out.starmap"
    barge = desk.named("Patient Margin")

    def hand_out(known):
        campaign.apply(campaign.edit("", [replace(barge, known=known)]))
        save(players_campaign(rulebook(), campaign), path)
        desk.window.files.open(path)

    hand_out("charted")
    desk.session.put("Note", replace(desk.campaign.ships[barge.id], notes="Smugglers?"))
    desk.key("Ctrl+S")
    for _ in range(2):
        hand_out("hidden")
        desk.key("Ctrl+S")
    assert barge.id not in desk.campaign.ships
    hand_out("charted")
    assert desk.campaign.ships[barge.id].notes == "Smugglers?"


def test_hull_typed_during_a_repair_is_full_at_its_end(desk):
    desk.session.put("Damage", replace(desk.ship, hull=100))
    desk.runner.set_play_out(True)
    desk.act("Repair")
    desk.press("Go")
    desk.session.put("Refit", replace(desk.ship, hull=450, full_hull=500))
    desk.key("A")
    assert desk.ship.hull == 500


def test_a_lost_ships_destination_is_saved_and_undone_with_it(open_desk, tmp_path):
    desk = open_desk("brp")
    desk.session.put("Novice", replace(desk.ship, rules={"brp": {"navigation": 1}}))
    desk.plot_to("Plowshare")
    goal = desk.plotter.course.end
    desk.roll("100")
    desk.window.files.save(tmp_path / "lost.starmap")
    reopened = open_desk(load(tmp_path / "lost.starmap"))
    assert (reopened.ship.status, reopened.plotter.course.end) == ("lost", goal)

    desk.activate()
    desk.key("Ctrl+Z")
    desk.key("Esc")
    desk.act("Wait")
    desk.press("Go")
    assert not desk.plotter.drafting


def test_a_search_never_meets_an_edit_made_while_it_runs(desk, monkeypatch):
    searched = []
    advice = Adviser.advice

    def watched(adviser, *given, **more):
        searched.append(adviser.campaign)
        return advice(adviser, *given, **more)

    monkeypatch.setattr(Adviser, "advice", watched)
    desk.session.put("Add", System(id="isle", name="Isle", x=99.0, y=0.0))
    desk.plot_to("Isle")
    assert "No route" in desk.plotter.problem
    desk.session.put("Link", Lane(id="bridge", a=desk.ship.location.system, b="isle"))
    desk.settle()
    assert [hop.lane for hop in desk.plotter.option.truth.hops] == ["bridge"]
    assert "bridge" not in searched[0].lanes and searched[-1] is not desk.campaign


def test_the_add_menu_outlives_the_deletion_of_its_actions(desk):
    lists = desk.window.lists
    desk.window.left.setCurrentWidget(lists)
    for _ in range(2):
        for menu in desk.window.findChildren(QMenu):
            menu.aboutToShow.emit()
            menu.actions()
        lists.add.menu().clear()
        lists.add.menu().aboutToShow.emit()
        factions = len(desk.campaign.factions)
        desk.pick(lists.add.menu(), "Faction")
        assert len(desk.campaign.factions) == factions + 1


def test_quitting_after_a_copy_is_clean():
    script = """
from PySide6.QtWidgets import QApplication
from navigator.ui.shell.application import open_window
application = QApplication([])
window = open_window(None)
window.session.select([window.session.campaign.ship.id])
window.trigger("copy")
assert application.clipboard().mimeData().formats()
window.close()
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2]).returncode == 0


@pytest.mark.parametrize("scale", [0, -1, 1e9, "large", None])
def test_a_senseless_preference_takes_its_default_and_the_rest_are_kept(open_desk, scale):
    home().mkdir(parents=True)
    (home() / "preferences.json").write_text(json.dumps({"player_text": scale, "play_out": True}))
    desk = open_desk()
    desk.key("F9")
    assert (desk.window.broadcast.text_scale, desk.runner.play_out) == (Preferences().player_text, True)
