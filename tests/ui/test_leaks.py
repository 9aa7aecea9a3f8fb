"""Ways in which a secret could reach the players, each through the window."""

import re

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QRect
from PySide6.QtGui import QExposeEvent, QRegion
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from navigator.campaign.parts.fleet_state import Sensors
from navigator.campaign.records import Encounter, Lane, Terrain, Thing
from navigator.campaign.space.whereabouts import location_of
from navigator.document.document import Document
from navigator.files.format import encode
from navigator.files.samples import load_sample
from tests.play.test_fleet import game, other, square
from tests.play.twins.secrets import Secret
from tests.play.twins.world import open_world
from tests.ui.desk import LEFT
from tests.ui.live import picture, players_window, texts, unpainted


def everything_in(view):
    return encode(view.map.campaign).decode() + texts(view)


def exported_route(desk, boxes):
    routes = []

    def look(dialog):
        dialog.formats.setCurrentIndex(dialog.formats.findData("png"))
        routes.append(dialog.options.route)
        dialog.reject()

    boxes.in_dialog("ExportDialog", look)
    desk.key("Ctrl+E")
    desk.activate()
    return [stage.track.points for stage in routes[0].stages]


def test_a_gm_only_route_reaches_no_export_and_no_screen_even_once_rolled(desk, boxes):
    view = players_window(desk)
    desk.plot_to("Jump to Oss")
    desk.plotter.choose(next(index for index, option in enumerate(desk.plotter.options) if option.secret))
    assert len(desk.plotter.option.truth.stages[0].track.points) > 2
    straight = [((96, 87), (27, 27))]
    assert exported_route(desk, boxes) == straight
    desk.press("Play it out")
    desk.roll("20")
    desk.key("S")
    assert not view.map.overlay.routes
    assert exported_route(desk, boxes) == straight


def test_a_twin_of_the_campaign_opens_blacked_out(desk):
    view = players_window(desk)
    desk.session.open(Document(load_sample("wcrpg")))
    assert view.currentWidget() is view.black
    desk.key("B")
    assert view.currentWidget() is not view.black


def test_what_is_added_while_they_watch_starts_hidden_unless_the_brush_says_otherwise(desk):
    def add_ship(square, name):
        desk.right_click(square, "Add a ship here")
        desk.type(name)
        return desk.named(name).known

    assert add_ship((5, 5), "Tender") == "charted"
    view = players_window(desk)
    assert add_ship((5, 15), "Pirate ambush") == "hidden"
    assert "Pirate ambush" not in everything_in(view)
    desk.key("E")
    assert desk.window.brushes.hidden.isChecked()
    QTest.mouseClick(desk.window.brushes.hidden, LEFT)
    assert add_ship((5, 25), "Escort") == "charted"


def test_hiding_a_system_takes_its_name_off_the_jump_points(desk):
    view = players_window(desk)
    desk.session.select([desk.named("Oss").id])
    desk.key("X")
    assert "Jump to Oss" not in everything_in(view)
    desk.plot_to("Veyra/Jump to Oss")
    desk.roll("20")
    assert "to Oss" not in everything_in(view)
    desk.session.select([desk.named("Oss").id])
    desk.key("C")
    assert "Jump to Oss" in everything_in(view)


def test_a_lane_that_a_hidden_ship_finds_is_hidden(open_desk):
    desk = open_desk("ffg")
    view = players_window(desk)
    lanes, known = dict(desk.campaign.lanes), dict(view.map.campaign.lanes)
    desk.choose(desk.travel.ship.ships, "Kindly Light")
    desk.plot_to("Hesper's Due")
    desk.go("Type dice")
    desk.type("tssss", desk.travel.controls.typed)
    run = desk.runner.run
    run.decide(replace(run.ask.default, better=1, work=0))
    run.finish()
    desk.runner.answered()
    assert desk.campaign.lanes != lanes
    assert view.map.campaign.lanes == known


def test_a_flight_that_is_undone_leaves_nothing_to_reveal(desk):
    door = desk.named("Smugglers' Door")
    desk.runner.place(location_of(door))
    desk.press("Not now")
    desk.plot_to("Lantern")
    desk.plotter.choose(next(index for index, option in enumerate(desk.plotter.options) if option.secret))
    desk.key("R")
    assert desk.named("Gallows").id in desk.travel.reveals.ticks
    desk.key("Ctrl+Z")
    desk.plot_to("Nav 2")
    desk.roll("20")
    assert not desk.travel.reveals.isVisible()


def test_sabotage_is_a_secret_even_on_a_map_that_is_all_charted(open_desk):
    campaign = load_sample("brp")
    charted = [replace(one, known="charted") for one in campaign if isinstance(one, Thing)]
    sabotaged = replace(campaign.ship, rules={"brp": {"navigation": 3, "sabotage": 4}})
    campaign.apply(campaign.edit("", [*charted, sabotaged]))
    desk = open_desk(campaign)
    desk.plot_to("Fusee")
    desk.plotter.choose(0)
    option = desk.plotter.option
    assert option.believed.success > option.truth.success
    assert "They expect" in texts(desk.window, True)


def test_an_overridden_roll_reads_like_any_other(desk):
    view = players_window(desk)
    desk.plot_to("Nav 1")
    needs = desk.plotter.option.truth.stages[0].plan.values["dc"]
    desk.press("Type dice")
    desk.pick(desk.travel.controls.buttons["Override"].menu(), "Failure")
    told = list(view.map.campaign.log.values())[-1].account
    assert int(told.roll) > needs
    assert "".join(face.text for face in desk.window.on_air.shown().faces) == told.roll
    assert not re.search(r"\bGM\b", everything_in(view))


def test_an_encounters_label_is_the_gms_own(desk):
    view = players_window(desk)
    met = Encounter(id="met", name="Ambush at Nav 3", shown_as="Raiders", state="met", ship=desk.ship.id)
    desk.session.put("Meet", met)
    desk.press("Use")
    assert "Raiders" in everything_in(view) and "Ambush" not in everything_in(view)


def test_a_covered_player_window_is_not_told_to_stop_painting(desk):
    players_window(desk)
    keeper = desk.window.screens.painting
    keeper.handle.isExposed = lambda: False
    assert keeper.eventFilter(keeper.handle, QExposeEvent(QRegion(QRect())))
    assert not keeper.eventFilter(keeper.handle, QEvent(QEvent.Type.Move))


def test_the_gm_is_told_that_a_minimised_player_window_is_frozen(desk):
    view, said = players_window(desk), []
    desk.session.said.connect(said.append)
    view.showMinimized()
    QApplication.processEvents()
    assert "minimised" in said[-1]
    said.clear()
    desk.window.trigger("blackout")
    assert "minimised" in said[-1]
    desk.window.trigger("player_window")
    assert view.isVisible() and not view.isMinimized()


def test_on_one_screen_a_ship_that_sees_the_crew_unseen_neither_halts_it_nor_is_asked_about(open_desk):
    lurker = other("Lurker", square(36, 70), known="hidden", sensors=Sensors(nav=25.0))
    desk = open_desk(game(lurker, sensors=Sensors(nav=5.0)).campaign)
    desk.window.set_motion(False)
    desk.plot_to("A-nav")
    desk.activate()
    desk.key("V")
    desk.press("Type dice")
    desk.type("20", desk.window.screens.controls.typed)
    assert (desk.ship.location.place, desk.runner.unanswered) == ("A-nav", [])
    assert "Let it happen" not in texts(desk.window, True)
    desk.key("V")
    assert [one.contact for one in desk.runner.unanswered] == ["is-seen"]


@pytest.mark.parametrize("secret", [Secret("field", Lane, ("closed",)), Secret("hidden", Terrain)], ids=str)
def test_twins_look_alike_to_the_pixel(open_desk, secret):
    seen = []
    for campaign in next(secret.twins(open_world())):
        desk = unpainted(open_desk(campaign))
        view = players_window(desk)
        desk.plotter.aim(location_of(campaign.places["C-world"]))
        desk.settle()
        desk.key("Shift+S")
        seen.append((picture(view), texts(view)))
    assert seen[0] == seen[1] and "To C-world" in seen[0][1]
