import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QDialog, QLabel

from navigator.geometry.scene import Sheet
from navigator.ui.dialogs.export_parts import PicturePane
from navigator.ui.dialogs.importing import ImportDialog
from tests.files.importers.maps import MAPS, imported, named, written


@pytest.fixture
def opened(qtbot):
    def opened(campaign=None, *paths, **more):
        dialog = ImportDialog(None, campaign, paths, **more)
        qtbot.addWidget(dialog, before_close_func=QDialog.reject)  # Closing it would ask about what was typed.
        dialog.show()
        return settled(qtbot, dialog)

    return opened


def settled(qtbot, dialog):
    qtbot.waitUntil(lambda: not dialog.busy, timeout=30_000)
    return dialog


def choose(combo, value):
    combo.setCurrentIndex(combo.findData(value))
    combo.activated.emit(combo.currentIndex())


def said(dialog):
    return " ".join(label.text() for label in dialog.findChildren(QLabel) if label.isVisible())


def test_a_new_campaign_takes_the_latest_choices_even_before_the_preview_does(opened):
    dialog = opened(None, MAPS / "marches")
    assert (len(dialog.map.campaign.systems), dialog.status.text()) == (14, "14 systems, 12 lanes")
    assert not dialog.merge.isVisible()
    assert dialog.width() <= 1280 and dialog.height() <= 720
    choose(dialog.choices.ruleset, "ffg")
    dialog.new.click()
    assert (dialog.result(), dialog.edit) == (QDialog.DialogCode.Accepted, None)
    assert (dialog.campaign.settings.interstellar, dialog.campaign.settings.grid_size) == ("ffg", 1500)


def test_columns_are_corrected_and_stay_so_when_a_file_is_dropped(opened, qtbot, tmp_path):
    dialog = opened(pasted="Name\tP\tQ\nAra\t1\t2\nBel\t3\t4\n")
    assert "No positions" in said(dialog) and "--map" not in said(dialog)
    assert not dialog.new.isEnabled()
    choose(dialog.columns.combos[1], "x")
    choose(dialog.columns.combos[2], "y")
    dialog.choices.scale.setText("2,5")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(written(tmp_path, "lanes.csv", "from,to\nAra,Bel\nAra,Mu\nAra,Nu\n"))])
    copy = Qt.DropAction.CopyAction
    dialog.dropEvent(QDropEvent(QPointF(), copy, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier))
    preview = settled(qtbot, dialog).map.campaign
    assert ([system.x for system in preview.systems.values()], len(preview.lanes)) == ([2.5, 7.5], 1)
    group = dialog.notices.topLevelItem(dialog.notices.topLevelItemCount() - 1)
    assert [group.child(at).text(0) for at in range(group.childCount())] == ["row 3: “Mu”", "row 4: “Nu”"]


def test_pasted_nav_points_merge_into_the_system_on_screen(opened, qtbot):
    before = imported("name,x,y\nTwin,0,0\nTwin,5,5\n").campaign
    system = list(before.systems)[1]
    dialog = opened(before, system=system)
    QGuiApplication.clipboard().setText("Name\tSquare\nRelay\t27x27\n")
    dialog.paste()
    assert settled(qtbot, dialog).map.sheet == Sheet("nav", system)
    dialog.merge.click()
    [change] = dialog.edit.changes
    assert (change.after.name, change.after.system, dialog.campaign, before.places) == ("Relay", system, None, {})


def test_merging_what_was_previewed_alone(opened):
    before = imported(MAPS / "marches")
    dialog = opened(before.campaign, pasted="name,x,y,links\nOutpost,30,30,Nadir\n")
    dialog.merge.click()
    system, lane = (change.after for change in dialog.edit.changes)
    assert (lane.a, lane.b) == (system.id, named(before, "Nadir").id)


def test_a_bad_file_or_scale_is_explained_and_can_be_put_right(opened, qtbot, tmp_path):
    dialog = opened(None, MAPS / "vega", written(tmp_path, "bad.json", "{"))
    assert "bad.json is not valid JSON" in said(dialog)
    dialog.remove.click()
    assert settled(qtbot, dialog).new.isEnabled()
    dialog.choices.scale.setText("wide")
    assert "“wide” is not a number" in said(settled(qtbot, dialog))
    assert not dialog.new.isEnabled()


def test_a_probable_misreading_must_be_overruled(opened):
    dialog = opened(pasted="Name,X,Y\n" + "".join(f"{name},1,1\n" for name in ("Ash", "Bay", "Elm", "Fir", "Oak")))
    assert "5 of 5 systems lie on one spot." in said(dialog)
    assert not dialog.new.isEnabled()
    dialog.doubts.anyway.click()
    dialog.new.click()
    assert len(dialog.campaign.systems) == 5


def test_details_are_shared_one_by_one_and_the_plane_is_chosen(opened, qtbot):
    dialog = opened(pasted="Name,X,Y,Z,Region,Ruler\nAsh,0,0,0,Core,Ann\nBirch,5,1,7,Rim,Bo\n")
    assert dialog.choices.plane.currentText() == "Auto: x and z"
    choose(dialog.choices.plane, "xy")
    dialog.share.list.item(0).setCheckState(Qt.CheckState.Checked)
    dialog.new.click()
    _, birch = dialog.campaign.systems.values()
    assert (birch.y, birch.shared, birch.details) == (1, (("Region", "Rim"),), (("Ruler", "Bo"), ("Z", "7")))


def test_two_readings_are_shown_as_maps_to_choose_between(opened, qtbot):
    dialog = opened(None, MAPS / "shapes" / "hub-advice")
    assert "Which is right?" in said(dialog) and "--map" not in said(dialog)
    assert not dialog.new.isEnabled() and dialog.width() <= 1280
    assert [pane.pixmap.isNull() for pane in dialog.readings.findChildren(PicturePane)] == [False] * 3
    dialog.readings.buttons[2].click()
    assert settled(qtbot, dialog).status.text() == "8 systems"
    dialog.ask_again.click()
    settled(qtbot, dialog).readings.buttons[0].click()
    settled(qtbot, dialog).new.click()
    names = {id: system.name for id, system in dialog.campaign.systems.items()}
    assert sorted(names[lane.a] for lane in dialog.campaign.lanes.values()) == ["Arlow"] * 3 + ["Eskar"] * 3


def test_the_rules_follow_the_files_until_the_gm_chooses(opened, qtbot):
    dialog = opened(None, MAPS / "shapes" / "unsurveyed.tab")
    assert dialog.choices.ruleset.currentData() == "cepheus"
    choose(dialog.choices.ruleset, "jumps")
    assert settled(qtbot, dialog).map.campaign.settings.interstellar == "jumps"
