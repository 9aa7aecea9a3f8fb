"""Each card, plot and roll belongs to one ship."""

import pytest
from msgspec.structs import replace

from navigator.campaign.records import Encounter
from navigator.files.samples import load_sample
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from tests.ui.desk import SHIFT
from tests.ui.live import players_window


def two_crews():
    campaign = load_sample("wcrpg")
    kestrel = campaign.ship
    second = replace(kestrel, id="-first-by-id", name="Merlin")
    campaign.apply(campaign.edit("", [second, replace(campaign.settings, active_ship=kestrel.id)]))
    return campaign


@pytest.fixture
def desk(open_desk):
    return open_desk(two_crews())


def take(desk, name):
    desk.choose(desk.travel.ship.ships, name)


def test_the_stream_shows_the_selected_ships_own_roll(desk):
    view = players_window(desk)
    desk.runner.set_play_out(True)
    for name, roll in (("Kestrel", "47"), ("Merlin", "78")):
        take(desk, name)
        desk.plot_to("Jump to Oss")
        desk.roll(roll)
    take(desk, "Kestrel")
    desk.key("H")
    shown = desk.window.on_air.shown()
    assert (shown.ship.name, shown.news.ship, shown.news.roll) == ("Kestrel", "Kestrel", "47")
    assert [face.text for face in shown.faces] == ["4", "7"]
    assert view.map.overlay.active_ship == desk.ship.id


def test_each_ship_has_its_own_cards(desk):
    travel = desk.travel
    desk.plot_to("Nav 1")
    desk.roll("47")
    desk.session.put("Meet", Encounter(id="met", name="Patrol", state="met", ship=desk.ship.id))
    take(desk, "Merlin")
    assert not travel.result.isVisible() and not travel.encounter.own.isVisible()
    desk.press("An encounter waits for Kestrel")
    assert desk.ship.name == "Kestrel"
    assert travel.encounter.own.isVisible() and [face.text for face in travel.result.tray.faces] == ["4", "7"]


def test_a_proposal_is_plotted_for_the_ship_that_it_was_made_for(desk, open_desk):
    player = open_desk(players_campaign(rulebook(), desk.campaign))
    take(player, "Merlin")
    player.plot_to("Nav 1")
    player.press("Copy for chat")
    desk.activate()
    desk.key("Ctrl+V")
    assert (desk.ship.name, desk.plotter.course.end.place) == ("Merlin", desk.named("Nav 1").id)


def test_another_ship_gets_a_fresh_plot_and_the_first_keeps_its_own(desk):
    desk.click("Nav 2")
    desk.click("Nav 1", SHIFT)
    first = desk.plotter.course
    take(desk, "Merlin")
    desk.click("Nav 3")
    assert first.via and not desk.plotter.course.via
    take(desk, "Kestrel")
    assert desk.plotter.course == first
