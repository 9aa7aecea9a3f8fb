"""Nothing is lost: closing, crashes, backups, damaged files and other copies of the program."""

import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from navigator.document.recovery import abandoned
from navigator.files.samples import load_sample
from navigator.files.saving import load, save
from navigator.ui.shell.alarm import Alarm
from navigator.ui.shell.application import open_window
from tests.ui.desk import LEFT, PLAIN


@pytest.fixture
def path(tmp_path):
    save(load_sample("wcrpg"), tmp_path / "game.starmap")
    return tmp_path / "game.starmap"


@pytest.fixture
def opened(desk, path):
    desk.window.files.open(path)
    return desk


def rename_ship(desk, name):
    desk.session.put("Rename", replace(desk.ship, name=name))


def from_list(desk, title, item=""):
    menu = desk.window.menus.lists[title]
    menu.aboutToShow.emit()
    desk.pick(menu, item)


@pytest.mark.parametrize(
    ("answer", "closes", "stored"),
    [("Save", True, "Merlin"), ("Discard", True, "Kestrel"), ("Cancel", False, "Kestrel")],
)
def test_closing_with_changes_asks(opened, path, boxes, answer, closes, stored):
    rename_ship(opened, "Merlin")
    assert "•" in opened.window.windowTitle()
    boxes.answer(answer)
    assert opened.window.close() == closes
    assert load(path).ship.name == stored


def test_a_half_typed_value_is_saved(opened, path):
    opened.press("100 kps")
    line = opened.travel.ship.fields.editor("speed").line
    line.setFocus()
    line.selectAll()
    line.insert("250")
    opened.window.trigger("save")
    assert load(path).ship.speed == 250


@pytest.mark.parametrize(
    ("damage", "cause"),
    [(lambda text: text[:2000], "damaged"), (lambda text: text.replace('"version":3', '"version":99'), "newer")],
)
def test_a_bad_file_is_named_and_never_overwritten(desk, path, boxes, choose_file, damage, cause):
    path.write_text(text := damage(path.read_text(encoding="utf-8")), encoding="utf-8")
    before = desk.campaign.copy()
    boxes.answer("OK", "OK")
    for keys in ("Ctrl+O", "Ctrl+Shift+S"):
        choose_file(path)
        desk.key(keys)
        desk.activate()
    assert cause in boxes.said[0] and all("game.starmap" in said for said in boxes.said)
    assert desk.campaign == before and path.read_text(encoding="utf-8") == text


def test_a_file_changed_by_another_copy_is_not_replaced_unasked(opened, path, boxes, choose_file, tmp_path):
    theirs = load_sample("brp")
    save(theirs, path)
    rename_ship(opened, "Merlin")
    boxes.answer("Save as another file")
    choose_file(tmp_path / "mine.starmap")
    opened.key("Ctrl+S")
    assert load(path) == theirs and load(tmp_path / "mine.starmap").ship.name == "Merlin"


def test_a_failed_save_keeps_the_campaign_open_and_unsaved(desk, boxes, choose_file, tmp_path):
    rename_ship(desk, "Merlin")
    choose_file(tmp_path / "no such folder" / "game.starmap")
    boxes.answer("Save", "OK")
    assert not desk.window.close()
    assert "game.starmap" in boxes.said[1] and desk.session.document.dirty


def test_a_backup_is_restored_from_the_menu(opened):
    rename_ship(opened, "Merlin")
    opened.key("Ctrl+S")
    from_list(opened, "Restore a backup")
    assert opened.ship.name == "Kestrel" and opened.session.document.dirty


def test_recent_files_and_samples(opened, path):
    opened.key("Ctrl+Shift+O")
    opened.window.pages.currentWidget().cards["moo3"].click()
    assert opened.campaign.settings.interstellar == "moo3"
    from_list(opened, "Open recent", str(path.resolve()))
    assert opened.session.document.path == path.resolve()


def test_recovery_is_offered_after_a_crash(desk, path, boxes, tmp_path):
    script = (
        "import os, sys; from msgspec.structs import replace; from navigator.document.document import Document;"
        "d = Document.open(sys.argv[1]); d.apply(d.campaign.edit('x', [replace(d.campaign.ship, name='Merlin')]));"
        "os._exit(1)"
    )
    subprocess.run([sys.executable, "-c", script, path], check=False)
    boxes.answer("Recover them")
    desk.window.files.offer_recovery()
    assert desk.ship.name == "Merlin" and desk.session.document.dirty and not abandoned()


def test_it_reopens_where_the_gm_left_off(opened, path, open_desk):
    opened.key("3")
    opened.window.map.zoom(2)
    opened.window.trigger("light_theme")
    opened.key("F8")
    sheet, camera = opened.session.sheet, opened.window.map.camera
    assert opened.window.close()
    again = open_desk(window=open_window(None))
    assert (again.session.document.path, again.session.sheet) == (path.resolve(), sheet)
    assert (again.window.map.camera.centre, again.window.map.camera.scale) == (camera.centre, camera.scale)
    assert not again.window.map.theme.dark and again.window.foot.isHidden()


def test_with_no_last_file_it_opens_the_sample(opened, path, open_desk):
    opened.window.close()
    path.unlink()
    again = open_desk(window=open_window(None))
    sample = load_sample("wcrpg")
    assert again.campaign.tables == sample.tables and again.campaign.settings.id != sample.settings.id
    assert "game.starmap" in again.window.map.message.text()


def test_a_dropped_campaign_opens(desk, path, qtbot):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    desk.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    qtbot.waitUntil(lambda: desk.session.document.path == path)


def test_an_unexpected_error_is_shown_once_and_keeps_the_campaign(desk, boxes, qtbot):
    alarm, before = Alarm(desk.window), desk.campaign.copy()
    boxes.answer("OK")
    for _ in range(3):
        alarm(KeyError, KeyError("gremlin"), None)
    qtbot.waitUntil(lambda: bool(boxes.said))
    assert len(boxes.said) == 1 and "gremlin" in boxes.said[0] and desk.campaign == before


def test_a_new_galaxy_survives_second_thoughts_about_leaving(desk, boxes):
    rename_ship(desk, "Merlin")

    def generate(dialog):
        dialog.systems.setValue(20)
        dialog.use.click()

    boxes.in_dialog("GalaxyDialog", generate)
    boxes.in_dialog("GalaxyDialog", lambda dialog: dialog.use.click())
    boxes.answer("Cancel", "Discard")
    desk.key("Ctrl+G")
    assert len(desk.campaign.systems) == 20


def test_a_route_proposed_by_file_in_an_earlier_release_is_plotted_from_open(open_desk, boxes, choose_file):
    desk = open_desk(load_sample("wcrpg"))  # The proposal knows its campaign by the sample's own id.
    choose_file(Path(__file__).parents[1] / "fixtures" / "released-1" / "proposal.starmap")
    boxes.answer("Plot it here")
    desk.key("Ctrl+O")
    assert not desk.session.is_players_file and desk.plotter.course.end.system == desk.named("Oss").id
