import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from navigator.campaign.records import Pin
from navigator.campaign.trips import Course
from navigator.export.formats import FORMATS
from navigator.files.saving import load, save
from navigator.geometry.scene import Sheet
from navigator.play.gate import Plot
from navigator.players.campaign import players_campaign
from navigator.players.handouts import newly_revealed, record_handout
from navigator.rulesets import rulebook
from navigator.ui.dialogs.export import ExportDialog
from tests.players.world import at, changed, world

GALAXY = Sheet()


@pytest.fixture
def opened(qtbot):
    def open_dialog(campaign, format="html", sheet=GALAXY, course=None, source=None):
        dialog = ExportDialog(None, campaign, sheet, course and Plot(campaign.ships["kestrel"], course), source)
        qtbot.addWidget(dialog)
        dialog.show()
        dialog.formats.setCurrentIndex(dialog.formats.findData(format))
        return dialog

    return open_dialog


def texts(listing):
    return [listing.item(row).text() for row in range(listing.count())]


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_is_written_and_a_whole_one_counts_as_a_hand_out(opened, tmp_path, format):
    campaign, path = world(), tmp_path / f"out{FORMATS[format].suffix}"
    dialog = opened(campaign, format)
    assert dialog.width() <= 1280 and dialog.height() <= 680
    assert dialog.export_to(path)
    data = b"".join(file.read_bytes() for file in (path.rglob("*.md") if format == "notes" else [path]))
    assert len(data) > 100 and b"Smugglers" not in data
    assert campaign == world()
    assert (dialog.edit is not None) == (format in ("html", "starmap", "pdf"))


def test_it_lists_what_is_new_until_the_hand_out_is_recorded(opened, tmp_path):
    campaign = world()
    campaign.apply(record_handout(campaign))
    changed(campaign, "nyx", known="detected")
    dialog = opened(campaign)
    assert texts(dialog.revealed) == ["System: Nyx (only detected)", "Lane: Veyra – Nyx"]
    dialog.export_to(tmp_path / "map.html")
    campaign.apply(dialog.edit)
    assert newly_revealed(campaign) == []


def test_what_is_new_is_in_order_of_kind_and_name(opened):
    campaign = world()
    changed(campaign, "oss", name="abel")
    lines = texts(opened(campaign).revealed)
    assert lines[0] == "System: abel" and lines[-1].startswith("Lane: ")
    places = [line for line in lines if line.startswith("Place: ")]
    assert len(places) > 1 and places == sorted(places, key=str.casefold)


def test_the_preview_and_the_choices_are_of_the_copy_chosen(opened, tmp_path):
    dialog = opened(world(), "starmap", Sheet("nav", "nyx"))
    assert "nyx" not in dialog.map.campaign.systems and dialog.map.sheet == Sheet()
    assert texts(dialog.systems) == ["Veyra"]
    dialog.everything.setChecked(True)
    assert dialog.map.sheet == Sheet("nav", "nyx")
    dialog.export_to(tmp_path / "gm.starmap")
    assert load(tmp_path / "gm.starmap") == world() and dialog.edit is None


def test_a_picture_is_previewed_and_written_at_the_chosen_size(opened, qtbot, tmp_path):
    dialog = opened(world(), "png", Sheet("orbits", "veyra"))
    dialog.across.setValue(400)
    dialog.down.setValue(300)
    qtbot.waitUntil(lambda: dialog.picture.pixmap.size().toTuple() == (400, 300))
    dialog.export_to(tmp_path / "x.png")
    assert dialog.options.sheet == Sheet("orbits", "veyra")
    assert QImage(str(tmp_path / "x.png")) == dialog.picture.pixmap.toImage()


def test_a_table_is_previewed_as_its_reader_sees_it(opened, qtbot):
    campaign = world()
    changed(campaign, "blip", known="charted", name="=1+1")
    dialog = opened(campaign, "systems")
    qtbot.waitUntil(lambda: dialog.table.rowCount() == 4)
    assert dialog.table.findItems("=1+1", Qt.MatchFlag.MatchExactly)


def test_an_atlas_holds_the_systems_ticked(opened):
    dialog = opened(world(), "pdf")
    dialog.everything.setChecked(True)
    assert set(dialog.options.systems) == {"veyra", "blip", "nyx"}
    dialog.all_systems.setChecked(False)
    dialog.systems.findItems("Nyx", Qt.MatchFlag.MatchExactly)[0].setCheckState(Qt.CheckState.Checked)
    assert dialog.options.systems == ("nyx",)


def test_a_route_to_a_secret_is_not_handed_out(opened, qtbot, tmp_path):
    dialog = opened(world(), "pdf", course=Course(end=at("nyx")))
    qtbot.waitUntil(lambda: "players do not know" in dialog.problem.text())
    assert not dialog.export_to(tmp_path / "x.pdf") and dialog.isVisible() and dialog.edit is None
    dialog.route.setChecked(False)
    assert dialog.export_to(tmp_path / "x.pdf")


def test_no_campaign_loses_its_secrets_to_a_hand_out(opened, tmp_path):
    for name in ("open", "other"):
        save(world(), tmp_path / f"{name}.starmap")
    dialog = opened(world(), "starmap", source=tmp_path / "open.starmap")
    for name, cause in (("open", "being exported"), ("other", "secrets would be lost")):
        assert not dialog.export_to(tmp_path / f"{name}.starmap") and cause in dialog.problem.text()
        assert load(tmp_path / f"{name}.starmap") == world()


@pytest.mark.parametrize("with_notes", [False, True])
def test_a_player_chooses_whether_their_notes_go_too(opened, tmp_path, with_notes):
    players = players_campaign(rulebook(), world())
    players.apply(players.edit("Pin", [Pin(id="mine", name="Loot", location=at("oss"))]))
    dialog = opened(players, "starmap")
    dialog.everything.setChecked(with_notes)
    assert "GM" not in dialog.everything.text() and not dialog.revealed.isVisible()
    dialog.export_to(tmp_path / "x.starmap")
    assert bool(load(tmp_path / "x.starmap").pins) == with_notes and dialog.edit is None
