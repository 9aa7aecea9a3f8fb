"""From a click to the log, inside one system. The figures are the WCRPG text's own."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from navigator.campaign.parts.locations import Location, Orbit
from navigator.files.samples import load_sample
from navigator.files.saving import load
from navigator.geometry.scene import Sheet
from navigator.rulesets.wcrpg.fields import Options, Vessel
from navigator.ui.map import gm_map
from tests.ui.desk import LEFT, PLAIN, SHIFT


@pytest.fixture
def desk(open_desk):
    """The sample with nothing but its places: Harrow at 96x87, a jump point at 27x27, a pilot of DC 35."""
    campaign = load_sample("wcrpg")
    campaign.apply(campaign.edit("Clear", drop=[*campaign.terrain.values(), *campaign.encounters.values()]))
    campaign.apply(campaign.edit("Pilot", [replace(Vessel.of(campaign.ship), piloting=25).on(campaign.ship)]))
    campaign.apply(
        campaign.edit("Quiet", [replace(Options.of(campaign.settings), encounter_cap=0).on(campaign.settings)])
    )
    return open_desk(campaign)


def figures(desk):
    route = desk.travel.route
    if not route.working_fold.opened:
        desk.press("Odds and working")
    return {line.text: line.value for line in (*route.working.figures.lines, *route.working.outcomes.lines)}


def headline(desk):
    answer = desk.travel.route.answer
    return *answer.cost.text().split(" · "), answer.roll.text()


def test_hovering_shows_a_live_line_with_distance_time_and_fuel(desk, qtbot):
    desk.hover("Jump to Oss")
    qtbot.waitUntil(lambda: desk.window.map.overlay.callout is not None)
    overlay = desk.window.map.overlay
    assert overlay.callout[1] == "Jump to Oss\n910,000 km\n2 h 32 min · 18 fuel"
    assert [(route.style, route.track.points) for route in desk.routes] == [("live", ((96, 87), (27, 27)))]
    assert desk.window.top.cursor_text.text() == "27x27"


def test_click_roll_log_undo_save_and_reopen_on_the_nav_map(desk, tmp_path, choose_file):
    before = desk.campaign.copy()
    desk.click("Jump to Oss")
    assert headline(desk) == ("2 h 32 min", "18 fuel", "Piloting, 33 or under (34%)")
    assert figures(desk)["DC"] == "33"

    desk.roll("45")
    hours = 910_000 / 100 / 3600 + 12 / 60
    assert desk.ship.location.place == desk.named("Jump to Oss").id
    assert desk.ship.fuel == 122
    assert desk.campaign.settings.clock - before.settings.clock == pytest.approx(hours)
    table = desk.window.log.entries
    shown = [table.index(0, column).data() for column in range(1, table.columnCount())]
    assert shown == ["Kestrel", "Transit", "Harrow → Jump to Oss", "45", "Arrived 12 minutes late", "2 h 44 min", "18"]

    flown = desk.campaign.copy()
    desk.key("Ctrl+Z")
    assert desk.campaign == before and table.rowCount() == 0
    assert headline(desk) == ("2 h 32 min", "18 fuel", "Piloting, 33 or under (34%)")  # plotted again, to roll anew
    desk.key("Ctrl+Shift+Z")
    choose_file(tmp_path / "game")
    desk.key("Ctrl+S")
    desk.key("Ctrl+N")
    assert not desk.campaign.systems
    choose_file(tmp_path / "game.starmap")
    desk.key("Ctrl+O")
    assert desk.campaign == flown and table.rowCount() == 1


def test_click_roll_log_undo_save_and_reopen_in_the_orbit_view(desk, tmp_path, choose_file):
    desk.key("1")
    desk.double_click("Oss")
    assert desk.session.sheet == Sheet("orbits", desk.named("Oss").id)
    assert not desk.plotter.drafting
    desk.right_click("Anvil", "Move the ship here")
    before = desk.campaign.copy()

    desk.click("Farthing")
    assert headline(desk) == ("7 d 23 h", "107 fuel", "Piloting, 35 or under (36%)")
    desk.roll("37")
    assert desk.log[-1].hours == pytest.approx(190.7836176 + 2 / 60)
    assert (desk.ship.location.place, desk.ship.fuel) == (desk.named("Farthing").id, 33)

    choose_file(tmp_path / "game.starmap")
    desk.key("Ctrl+S")
    assert load(tmp_path / "game.starmap") == desk.campaign
    desk.key("Ctrl+Z")
    assert desk.campaign == before


def test_true_scale_and_a_planets_moons(desk):
    desk.double_click("Brannock")
    assert desk.session.sheet.around == desk.named("Brannock").id
    desk.right_click("Gannet", "Move the ship here")
    desk.key("4")
    assert desk.session.sheet.true_scale
    desk.click("Wick")
    assert desk.plotter.option.truth.stages[0].track.around == desk.named("Brannock").id
    desk.roll("00")
    assert desk.ship.location.place == desk.named("Wick").id
    desk.key("Backspace")
    assert desk.session.sheet.around == ""


def test_waypoints_are_added_dragged_and_deleted(desk):
    veyra = desk.session.sheet.system
    desk.click((96, 57))
    desk.click((56, 87), SHIFT)
    assert desk.plotter.course.end == Location(system=veyra, square=(56, 87))
    assert figures(desk)["Distance"] == "800,000 km"  # 30 up, then the 50 of a 30-40-50 triangle
    desk.drag((96, 57), (96, 78))
    assert figures(desk)["Distance"] == "500,000 km"  # 9 and 41
    desk.hover((96, 78))
    desk.key("Del")
    assert figures(desk)["Distance"] == "400,000 km"
    desk.key("Esc")
    assert not desk.plotter.drafting and not desk.routes


def test_a_what_if_between_typed_squares_moves_no_ship(desk):
    desk.type("10x42", desk.travel.course.start)
    desk.plot_to(" 59 X 37 ")
    assert figures(desk)["Distance"] == "490,000 km"
    desk.press("How to fly it")
    desk.choose(desk.travel.route.options.editor("count").combo, "Simple")
    assert figures(desk)["Distance"] == "540,000 km"
    desk.key("R")
    assert not desk.log and "Roll" not in desk.buttons()


def test_an_orbit_can_be_typed(desk):
    desk.plot_to("q3:1,5")
    assert desk.plotter.course.end.orbit == Orbit(3, 1.5)


@pytest.mark.parametrize(("typed", "cause"), [("100x00", "off the nav map"), ("Harowe", "Did you mean Harrow")])
def test_a_bad_destination_names_its_cause(desk, typed, cause):
    desk.plot_to(typed)
    assert cause in desk.travel.course.problem.text() and desk.travel.course.problem.isVisible()


def test_impulse_and_the_ship_are_changed_in_the_panel(desk):
    desk.click("Jump to Oss")
    desk.press("100 kps")
    desk.type("200", desk.travel.ship.fields.editor("speed").line)
    assert headline(desk)[0] == "1 h 16 min" and figures(desk)["DC"] == "34"
    desk.press("How to fly it")
    desk.choose(desk.travel.route.trip.editor("impulse").combo, "On")
    assert headline(desk)[0] == "1 min" and figures(desk)["DC"] == "35"


def test_a_roll_that_the_dice_cannot_show_is_asked_for_again(desk):
    desk.click("Jump to Oss")
    desk.key("T")
    desk.type("140", desk.travel.controls.typed)
    assert "0 to 99" in desk.travel.controls.note.text() and not desk.log
    desk.type("03", desk.travel.controls.typed)
    assert desk.log[0].check == "Piloting Check passed critically by 30"


def test_the_gm_can_override_the_result(desk):
    desk.click("Jump to Oss")
    desk.press("Type dice")
    desk.pick(desk.travel.controls.buttons["Override"].menu(), "Critical failure")
    while desk.runner.flight:  # a critical failure brings an encounter, which halts the ship
        desk.key("A")
    assert desk.log[0].outcome == "Arrived 2 h 32 min late"
    assert desk.log[0].hours == pytest.approx(2 * 910_000 / 100 / 3600)


def test_short_of_fuel_it_shows_where_the_tank_runs_dry_and_the_gm_may_overrule(desk):
    desk.session.put("Drain", replace(desk.ship, fuel=9.0))
    desk.click("Jump to Oss")
    marks = [mark for route in desk.routes for mark in route.marks if mark.kind == "dry"]
    assert [mark.share for mark in marks] == [pytest.approx(0.5)]
    assert "Roll" not in desk.buttons()
    desk.press("Overrule")
    desk.roll("20")
    assert (desk.ship.status, desk.ship.fuel, desk.ship.location.square) == ("stranded", 0, (61.5, 57))


def test_the_range_overlay_is_as_wide_as_the_fuel(desk):
    desk.session.put("Drain", replace(desk.ship, fuel=4.0))
    desk.key("O")
    (outline,) = desk.routes
    assert 20 <= 96 - min(x for x, _ in outline.track.points) <= 23  # 5 squares a point, rounded


def test_the_galaxy_s_range_is_searched_once_for_a_plot_and_again_after_an_edit(desk, monkeypatch, qtbot):
    searches, search = [], gm_map.reachable
    desk.key("1")
    desk.key("O")
    qtbot.waitUntil(lambda: desk.window.map.overlay.reachable is not None)
    monkeypatch.setattr(gm_map, "reachable", lambda *given: searches.append(given) or search(*given))
    desk.click("Oss")
    desk.plotter.overrule()
    qtbot.waitUntil(lambda: len(searches) == 1)
    desk.session.put("Drain", replace(desk.ship, fuel=0.0))
    qtbot.waitUntil(lambda: desk.window.map.overlay.reachable.sum() == 1)
    assert len(searches) == 2


def test_a_risk_of_losing_the_ship_is_confirmed_and_the_safest_route_avoids_it(open_desk):
    desk = open_desk()
    desk.right_click((76, 40), "Move the ship here")
    desk.session.put("Weaken", replace(desk.ship, shields=0, armor=0, hull=10))
    desk.click((76, 2))
    desk.press("Direct")
    desk.key("R")
    assert "chance of losing the ship" in desk.travel.controls.note.text() and len(desk.log) == 1
    desk.press("Cancel")
    direct = desk.plotter.option.truth
    desk.press("Safest route")
    safest = desk.plotter.option.truth
    assert (direct.destroyed, safest.destroyed) == (1, 0) and safest.hours > direct.hours


def test_terrain_can_be_ticked_off_for_one_transit(open_desk):
    desk = open_desk()
    desk.click("Jump to Oss")
    assert figures(desk)["DC"] == "68"  # 75, less 2 hours and 5 for a radiation belt
    desk.press("The Lash")
    assert figures(desk)["DC"] == "73"


def test_landing_at_coordinates_then_launching(desk):
    desk.click("Harrow")
    desk.type("12N 40E", desk.travel.course.coordinates.line)
    assert figures(desk)["DC"] == "24"  # 35, less 10 for a thin atmosphere and 1 for 0.9 g
    desk.roll("24")
    assert (desk.ship.location.surface, desk.ship.fuel) == ("12N 40E", 137)
    desk.act("Launch")
    desk.roll("30")
    assert desk.ship.location.surface is None
    assert desk.ship.shields == desk.ship.full_shields - 6


def test_at_a_jump_point_the_ship_can_jump(desk):
    desk.right_click("Jump to Oss", "Move the ship here")
    desk.press("Jump to Oss")
    desk.press("Go")
    assert desk.ship.location.system == desk.session.sheet.system == desk.named("Oss").id


def test_a_log_row_shows_its_route_and_working_and_takes_notes(desk):
    for place in ("Jump to Oss", "Brannock"):
        desk.click(place)
        desk.roll("10")
    log, entry = desk.window.log, desk.window.entry
    QTest.keyClicks(log.search, "harrow")
    assert log.entries.rowCount() == 1
    QTest.mouseClick(log.table.viewport(), LEFT, PLAIN, log.table.visualRect(log.entries.index(0, 0)).center())
    assert entry.isVisible() and any(line.value == "10" for line in entry.lines.lines)
    logged = [route.track.points for route in desk.routes if route.style == "logged"]
    assert logged == [((96, 87), (27, 27))]
    QTest.keyClicks(entry.notes.editor("notes").text, "They argued.")
    assert next(iter(desk.campaign.log.values())).notes == "They argued."


def test_the_list_switches_the_view_and_search_finds_a_place(desk):
    places = desk.window.places
    QTest.mouseClick(
        places.systems.viewport(), LEFT, PLAIN, places.systems.visualRect(places.systems.rows.index(0)).center()
    )
    assert desk.session.sheet.system == desk.named("Calder").id
    desk.key("Ctrl+F")
    QTest.keyClicks(places.search, "farth")
    QTest.keyClick(places.search, Qt.Key.Key_Return)
    assert desk.session.sheet.system == desk.named("Oss").id and desk.session.selected == [desk.named("Farthing")]
