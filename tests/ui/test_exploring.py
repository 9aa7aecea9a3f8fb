"""A players' file, opened in the same program."""

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest

from navigator.files.samples import load_sample
from navigator.files.saving import save
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook


@pytest.fixture
def handout(tmp_path):
    save(players_campaign(rulebook(), load_sample("wcrpg")), tmp_path / "handout.starmap")
    return tmp_path / "handout.starmap"


@pytest.fixture
def player(desk, handout):
    desk.window.files.open(handout)
    desk.activate()
    return desk


def newer(path):
    campaign = load_sample("wcrpg")
    nest = next(place for place in campaign.places.values() if place.name == "Rook's Nest")
    campaign.places[nest.id] = replace(nest, known="charted")
    save(players_campaign(rulebook(), campaign), path)
    return path


def annotate(player):
    player.right_click((50, 50), "Add a pin")
    player.type("Odd echo")
    player.key("P")
    player.right_click("Harrow", "Details")
    QTest.keyClicks(player.window.inspector.prose.editor("notes").text, "Owes us money")


def test_a_player_tries_routes_with_the_odds_that_the_crew_knows_and_changes_nothing(player):
    before = player.campaign.copy()
    player.click("Jump to Oss")
    assert player.travel.route.answer.roll.text() == "Piloting, 73 or under (74%)"
    assert not {"Roll", "Type dice", "Edit", "Actions", "Players"} & set(player.buttons())
    for keys in ("R", "Shift+R", "H", "X", "Ctrl+D", "F2", "E", "Del"):
        player.key(keys)
    player.window.trigger("delete_selected")
    assert player.campaign == before


def test_a_player_reads_descriptions_but_cannot_edit_them(player):
    player.right_click("Harrow", "Details")
    inspector = player.window.inspector
    shown = QTextDocumentFragment.fromHtml(inspector.description.text()).toPlainText()
    assert shown.strip() == player.named("Harrow").description != ""
    assert [
        name for forms in (inspector.fields, inspector.prose) for form in forms.forms.values() for name in form.editors
    ] == ["notes"]


def test_a_newer_handout_keeps_the_players_notes(player, tmp_path, boxes):
    annotate(player)
    boxes.answer("Discard")
    player.window.files.open(newer(tmp_path / "second.starmap"))
    assert player.named("Rook's Nest") and player.named("Odd echo").location.square == (50, 50)
    assert player.named("Harrow").notes == "Owes us money"


def test_even_if_it_was_downloaded_over_their_file(player, handout):
    annotate(player)
    player.key("Ctrl+S")
    player.key("Ctrl+N")
    player.window.files.open(newer(handout))
    assert player.named("Rook's Nest") and player.named("Odd echo") and player.named("Harrow").notes == "Owes us money"


def test_a_proposed_route_opens_in_the_gms_campaign(player, boxes):
    annotate(player)
    player.click("Jump to Oss")
    player.press("Copy for chat")

    boxes.answer("Discard")
    player.window.files.open_sample("wcrpg")
    player.key("Ctrl+V")
    assert player.plotter.course.end.place == player.named("Jump to Oss").id
    assert player.travel.route.answer.roll.text() == "Piloting, 68 or under (69%)"
