"""One scale, interiors from the data, and moving planets, as a GM meets them in the window."""

import time

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import location_of, orbit_of
from navigator.campaign.space.worlds import gas_giants, main_world
from navigator.campaign.time.calendar import date_of
from navigator.cli import main
from navigator.files.samples import load_sample
from navigator.files.saving import load
from navigator.geometry.markers import place_markers
from navigator.geometry.scene import Sheet
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from navigator.travel.stages.upkeep import offered
from tests.generate.test_from_details import sector
from tests.ui.desk import LEFT, PLAIN


def drawn(desk):
    """The pixel of each place on the GM's map, by name."""
    table = desk.window.map
    return {spot.record.name: spot.pixel for spot in place_markers(table.painted, table.sheet, table.camera)}


def charted(desk):
    strip = desk.window.system_bar.time
    desk.press("Launch windows")
    while strip.busy:
        time.sleep(0.002)
        desk.settle()
    return strip.chart


def test_the_gm_finds_the_best_month_for_mars_and_flies_it(open_desk):
    desk = open_desk("sol")
    assert "Launch windows" not in desk.buttons()
    desk.click("Mars")
    assert desk.plotter.option.truth.hours > 30 * 24
    chart = charted(desk)
    # Mars is at opposition early in February 2151, and the crossing takes a little over two weeks.
    assert "Best" in chart.reading and "Jan 2151" in chart.reading
    best = chart.windows.leaving[chart.windows.best]
    QTest.mouseClick(chart, LEFT, PLAIN, QPoint(round(chart.x_of(best)) + 3, 50))
    desk.settle()
    assert (desk.plotter.departs, desk.campaign.settings.clock) == (best, 0)
    assert desk.window.map.painted.settings.clock == best
    hours = desk.plotter.option.truth.hours
    assert hours == pytest.approx(chart.windows.taking[chart.windows.best]) and 15 * 24 < hours < 18 * 24
    desk.press("Wait until then")
    assert desk.campaign.settings.clock == pytest.approx(best) and desk.window.map.ahead is None
    assert [mark.label for route in desk.routes for mark in route.marks if "Turnover" in mark.label]
    desk.go("Go")
    while desk.ship.trip:  # the quarantine cutter halts it
        desk.runner.advance("arrival")
    assert desk.ship.location.place == desk.named("Mars").id
    assert desk.campaign.settings.clock == pytest.approx(best + hours)


def test_the_chart_can_be_worked_from_the_keyboard(open_desk):
    desk = open_desk("sol")
    desk.click("Mars")
    chart = charted(desk)
    chart.setFocus()
    QTest.keyClick(chart, Qt.Key.Key_Right)
    QTest.keyClick(chart, Qt.Key.Key_Return)
    desk.settle()
    assert 0 < desk.plotter.departs - chart.windows.leaving[chart.windows.best] < 40 * 24


def test_the_slider_looks_ahead_for_the_gm_alone_and_a_click_takes_what_is_drawn(open_desk):
    desk = open_desk("sol")
    players = desk.window.screens.open_window()
    desk.activate()
    before, now, seen = desk.campaign.copy(), drawn(desk), players.grab().toImage()
    strip = desk.window.system_bar.time
    strip.slider.setValue(strip.slider.maximum() // 4)  # half of Earth's year
    desk.settle()
    later, (x, y) = drawn(desk), now["Sun"]
    assert later["Earth"] == pytest.approx((2 * x - now["Earth"][0], 2 * y - now["Earth"][1]), abs=4)
    assert strip.date.text() == date_of(desk.campaign.settings, desk.window.map.painted.settings.clock)
    assert desk.campaign == before and players.grab().toImage() == seen
    ox = desk.named("Tin Ox")
    assert desk.window.map.painted.ships[ox.id].location != ox.location
    QTest.mouseClick(desk.window.map.surface, LEFT, PLAIN, QPoint(*map(round, later["Venus"])))
    desk.settle()
    assert desk.plotter.course.end == location_of(desk.named("Venus"))
    desk.key("E")
    assert desk.window.map.ahead is None and not strip.slider.isEnabled()


def test_a_players_copy_looks_ahead_only_at_what_they_know(open_desk):
    truth = load_sample("sol")
    ox, ceres = (next(one for one in truth if getattr(one, "name", "") == name) for name in ("Tin Ox", "Ceres"))
    venus = next(place for place in truth.places.values() if place.name == "Venus")
    secrets = [replace(ox, timetable=replace(ox.timetable, announced=False)), replace(venus, known="hidden")]
    truth.apply(truth.edit("", secrets))
    desk = open_desk(players_campaign(rulebook(), truth))
    desk.window.system_bar.time.slider.setValue(70)
    assert desk.window.map.ahead.ships[ox.id].location == location_of(ceres)
    assert "Mars" in drawn(desk) and "Venus" not in drawn(desk)


def test_planets_are_redrawn_when_the_clock_moves_and_not_while_it_stands(open_desk):
    desk = open_desk("sol")
    QTest.qWait(300)
    renderer, now = desk.window.map.renderer, drawn(desk)
    paints = renderer.paints
    QTest.qWait(300)
    assert renderer.paints == paints
    desk.session.put("Wait", replace(desk.campaign.settings, clock=24.0 * 30))
    desk.settle()
    assert renderer.paints > paints and drawn(desk)["Mercury"] != now["Mercury"]


def test_a_saved_campaign_stands_still_until_the_gm_says_and_nothing_jumps_then(desk):
    desk.session.put("Wait", replace(desk.campaign.settings, clock=5000.0))
    desk.session.enter(desk.named("Oss").id)
    desk.settle()
    anvil = location_of(desk.named("Anvil"))
    assert desk.window.system_bar.isHidden()
    size, orbit = desk.window.map.size(), orbit_of(desk.campaign, anvil)
    camera = desk.window.map.camera
    before = place_markers(desk.campaign, desk.session.sheet, camera)
    desk.window.trigger("planets_move")
    desk.settle()
    assert place_markers(desk.campaign, desk.session.sheet, camera) == before
    assert orbit_of(desk.campaign, anvil) == orbit != orbit_of(desk.campaign, anvil, 5100)
    assert desk.window.system_bar.time.slider.isVisible()
    desk.key("Ctrl+Z")
    assert not desk.campaign.settings.planets_move and desk.window.map.size() == size


def test_the_map_that_does_not_measure_says_so_and_takes_over_in_one_click(desk):
    veyra = desk.campaign.systems[desk.ship.location.system]
    assert veyra.model == "nav" and desk.window.system_bar.isHidden()
    desk.key("3")
    desk.window.map.surface.repaint()
    assert not any("AU" in one.label.text for one in desk.window.map.renderer.frame.labels)
    assert "by the nav map" in desk.window.system_bar.words.text()
    desk.press("Travel by orbits")
    desk.window.map.surface.repaint()
    assert desk.campaign.systems[veyra.id].model == "orbits" and desk.window.system_bar.isHidden()
    assert any("AU" in one.label.text for one in desk.window.map.renderer.frame.labels)
    desk.key("2")
    desk.press("Travel by the nav map")
    assert desk.campaign.systems[veyra.id] == veyra


def test_entering_an_empty_system_offers_to_build_it_in_one_step_to_undo(open_desk):
    desk = open_desk(sector(UWP="X559000-0", PBG="022"))
    before = desk.campaign.copy()
    desk.double_click("Tamsin")
    assert desk.session.sheet == Sheet("orbits", "s")
    assert "2 gas giants, 2 belts" in desk.window.system_bar.words.text()
    desk.press("Build this system")
    built = desk.campaign.copy()
    assert len(gas_giants(built, "s")) == 2 and desk.ship.location.place == main_world(built, "s").id
    assert all(desk.window.map.camera.sees(pixel) for pixel in drawn(desk).values())
    desk.key("Ctrl+Z")
    assert desk.campaign == before
    desk.press("Build this system")
    assert desk.campaign == built


def test_a_trader_jumps_into_a_system_that_nobody_prepared_and_skims_a_listed_gas_giant(open_desk, tmp_path):
    table, made = tmp_path / "reach.tab", tmp_path / "reach.starmap"
    table.write_text(
        "Hex\tName\tUWP\tBases\tRemarks\tZone\tPBG\tAllegiance\tStars\n"
        "0101\tHearth\tA788899-C\tN\tRi\t\t700\tNa\tG2 V\n"
        "0102\tTamsin\tX550000-0\t\tBa\t\t022\tNa\tK5 V\n"
    )
    assert main(["import", str(table), "--out", str(made)]) == 0
    desk = open_desk(load(made))
    desk.window.edits.add_ship(location_of(desk.named("Hearth")))
    full = 40  # a tenth of 200 tons, for each of two parsecs
    desk.plot_to("Tamsin")
    while desk.plotter.drafting or desk.ship.trip:
        desk.roll("12") if "Type dice" in desk.buttons() else desk.go("Go")
    tamsin = desk.named("Tamsin")
    assert desk.ship.location.system == tamsin.id and desk.ship.fuel < full
    desk.key("1")
    desk.double_click("Tamsin")
    desk.press("Build this system")
    assert not [one for one in offered(rulebook(), desk.campaign, desk.ship) if _is_open_refuel(one[1])]
    giant, _ = gas_giants(desk.campaign, tamsin.id)
    desk.click(location_of(giant))
    assert desk.plotter.option.truth.hours > 24
    desk.go("Go")
    assert desk.ship.location == location_of(giant)
    desk.act("Skim")
    desk.go("Roll")
    assert (desk.ship.fuel, desk.ship.location) == (full, location_of(giant))


def _is_open_refuel(offer):
    return "refuel" in offer.kind and not offer.unavailable


def test_a_system_generated_round_the_crew_is_charted_even_while_they_watch(open_desk, boxes):
    campaign = sector(UWP="A559000-0")
    [system] = campaign.systems
    campaign.apply(campaign.edit("", [Ship(id="ship", crewed=True, location=Location(system=system))]))
    desk = open_desk(campaign)
    desk.window.screens.open_window()
    assert desk.session.hiding
    boxes.in_dialog("SystemDialog", lambda dialog: dialog.use.click())
    desk.window.files.generate_system(system)
    assert any(place.main for place in desk.session.players().places.values())
