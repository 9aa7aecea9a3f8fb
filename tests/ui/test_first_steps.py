"""What someone new to the window leans on: the keyboard, and being told what has happened."""

from itertools import pairwise

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Encounter
from navigator.campaign.space.indexes import places_in
from navigator.geometry.markers import encounter_markers
from tests.render.charts import crowd
from tests.travel.test_flights import ON_TIME
from tests.ui.live import play_out


def tab(modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab, modifier)
    return QApplication.focusWidget()


def test_tab_goes_down_the_side_panel_from_the_destination_to_the_roll(desk):
    desk.plot_to("Jump to Oss")
    travel, roll = desk.travel, desk.travel.controls.buttons["Roll"]
    travel.course.end.setFocus()
    visited = [tab() for _ in range(30)]
    visited = visited[: visited.index(roll)]
    assert [one for one in visited if one in travel.route.choices] == travel.route.choices[:2]
    assert all(map(travel.isAncestorOf, visited))
    middles = [one.mapTo(travel.area.widget(), QPoint(0, one.height() // 2)).y() for one in visited]
    assert all(later > earlier - 5 for earlier, later in pairwise(middles))
    roll.setFocus()
    assert tab(Qt.KeyboardModifier.ShiftModifier) is visited[-1]


def test_the_only_log_entry_opens_from_the_keyboard(desk):
    desk.plot_to("Nav 1")
    desk.roll()
    desk.window.log.search.setFocus()
    QTest.keyClick(tab(), Qt.Key.Key_Return)
    assert desk.window.side.currentWidget() is desk.window.entry


def test_a_kept_journey_is_shown_on_a_map_that_holds_it(desk):
    desk.press("The mail run")
    assert desk.plotter.course.end.system != desk.ship.location.system
    assert desk.session.sheet.view == "galaxy"
    assert desk.window.map.isAncestorOf(QApplication.focusWidget()) or desk.window.map.hasFocus()


def test_a_ship_can_start_the_game_on_the_ground(desk):
    before = desk.ship
    desk.right_click("Ember", "Put the ship on its surface")
    assert (desk.ship.location.place, desk.ship.location.surface) == (desk.named("Ember").id, "")
    assert (desk.ship.fuel, desk.ship.shields) == (before.fuel, before.shields)
    desk.plot_to("Nav 1")
    assert desk.runner.stage.title == "Launch"


def test_a_planned_encounter_is_on_the_gms_map_alone_and_opens_from_it(desk):
    def marked(campaign):
        return [spot.record.id for spot in encounter_markers(campaign, desk.session.sheet, desk.window.map.camera)]

    place = desk.named("Nav 2")
    desk.session.put("Plan", Encounter(id="trap", name="Trap", system=place.system, place=place.id))
    assert "trap" in marked(desk.campaign)
    assert not marked(desk.session.players())
    desk.right_click("Nav 2", "Open Trap")
    assert list(desk.session.selection) == ["trap"]
    assert desk.window.inspector.isVisible()
    desk.session.put("Over", Encounter(id="trap", system=place.system, place=place.id, state="over"))
    assert "trap" not in marked(desk.campaign)


def test_the_old_course_gives_way_to_a_diversion(desk):
    def styles():
        return [route.style for route in desk.window.map.overlay.routes]

    play_out(desk, "Jump to Oss", ON_TIME)
    desk.key("H")
    desk.plot_to("Nav 1")
    assert styles().count("planned") == 1
    desk.key("Esc")
    assert styles().count("planned") == 1 and "alternative" not in styles()


def test_the_range_is_put_in_words(desk, qtbot):
    desk.key("1")
    desk.key("O")
    qtbot.waitUntil(lambda: "In reach on the fuel aboard" in desk.window.map.message.text())
    desk.key("O")
    desk.key("3")
    desk.key("O")
    assert "nav map" in desk.window.map.message.text()


def test_the_player_window_fits_the_screen_and_says_where_it_is(desk):
    desk.key("F9")
    view = desk.window.screens.player_window
    assert view.height() < view.screen().availableSize().height()
    assert view.width() < view.screen().availableSize().width()
    assert "behind" in desk.window.map.message.text()


def test_this_systems_places_are_offered_first(desk):
    box = desk.travel.course.end
    jumps = {one.id for one in places_in(desk.campaign, desk.session.sheet.system) if one.name.startswith("Jump to")}
    box.setText("jump to")
    assert len(jumps) > 1 and {one.id for one in box.found()[: len(jumps)]} == jumps
    box.setText("oss")
    assert box.found()[0] == desk.named("Oss")


def test_a_search_comes_near_enough_on_a_map_denser_than_its_rules_expect(open_desk, qtbot):
    desk = open_desk(crowd(900))
    desk.session.focus(Location(system="s450"))
    qtbot.waitUntil(lambda: desk.window.map.camera.scale > 50)  # pixels to the parsec between neighbours
