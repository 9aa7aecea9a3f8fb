"""Three short evenings, with the players watching. Each is then saved, reopened and undone."""

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.own_parts import Hazard, Store
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Terrain
from navigator.campaign.space.indexes import Galaxy
from tests.ui.dialogs.test_rule_editor import TARGET, Editing
from tests.ui.evenings.habits import call_it_a_night, see_it_through, take
from tests.ui.hosting import add_ship, export, fly_on, from_menu, generate, import_folder
from tests.ui.live import players_window, texts

SMALL, LARGE = (1366, 738), (1920, 1050)


def test_a_wing_sweeps_a_minefield_hunts_a_convoy_and_comes_home_to_its_carrier(open_desk):
    desk = open_desk("wcrpg", size=SMALL)
    mines = Hazard(name="Minefield", damage="30", always=True, feels="Something rattles the hull.")
    home, carrier = desk.ship.location.system, desk.named("Long Vigil")
    field = Terrain(id="mines", system=home, kind="unknown", shape=Circle((45, 56), 4), hazard=mines, known="hidden")
    desk.session.put("Lay mines", field)
    view = players_window(desk)

    take(desk, "Shrike")
    desk.plot_to("Nav 2")
    see_it_through(desk, "00")
    assert desk.named("Wren").location == desk.ship.location and desk.ship.location.place == desk.named("Nav 2").id
    assert "Something rattles the hull." in str(view.map.campaign.log) and "Minefield" not in texts(view)
    assert desk.named("Long Vigil").location != carrier.location

    desk.plot_to("Tallow convoy")
    assert desk.plotter.course.quarry == desk.named("Tallow convoy").id and "Tallow" not in texts(view)
    see_it_through(desk, "00")
    assert desk.ship.location.square == pytest.approx(desk.named("Tallow convoy").location.square, abs=1.5)

    desk.plot_to("Long Vigil")
    see_it_through(desk, "00")
    assert 0 < desk.named("Wren").fuel < desk.ship.fuel < 50
    desk.press("Dock with Long Vigil")
    assert {desk.named(name).aboard for name in ("Shrike", "Wren")} == {carrier.id}
    assert not call_it_a_night(desk).log


def test_star_wars_on_an_imported_map_runs_short_and_hangs_a_poster(open_desk, boxes, qtbot, tmp_path):
    desk = open_desk(Campaign(), size=LARGE)
    import_folder(desk, boxes, qtbot, "marches", "ffg")
    from_menu(desk, "Colour by", "Region")
    if "Region" not in dict(desk.named("Aurelia").shared):
        from_menu(desk, "Share with the players", "Region")
    add_ship(desk, "Aurelia", "Long Odds")
    ends = {desk.named("Aurelia").id, desk.named("Mirewood").id}
    lane = next(lane for lane in desk.campaign.lanes.values() if {lane.a, lane.b} == ends)
    food = Store(name="Food", left=3, per_day=4)
    desk.session.put("Prepare", replace(desk.ship, stores=(food,)))
    view = players_window(desk)
    assert view.map.campaign.settings.style.colour_by == "Region"

    desk.plot_to("Mirewood")
    desk.press("Keep to the lanes")
    assert [hop.lane for hop in desk.plotter.option.truth.hops] == [lane.id]
    assert "Food" in texts(desk.travel.route, True)
    desk.go("Type dice")
    desk.type("ssd", desk.travel.controls.typed)
    while desk.runner.run:
        desk.press("Roll it" if desk.travel.controls.typed else "Accept")
    assert "despair" in str(desk.log).lower()
    assert desk.ship.stores[0].left == pytest.approx(3 - 4 * desk.campaign.settings.clock / 24)

    desk.key("1")
    assert QImage(str(export(desk, boxes, "png", tmp_path / "poster.png"))).width() > 1000
    assert not call_it_a_night(desk).log


def test_a_rule_of_ones_own_is_played_on_a_generated_galaxy(open_desk, boxes):
    desk = open_desk(Campaign(), size=SMALL)
    generate(desk, boxes, "jumps")
    editing = Editing(desk)
    editing.press(TARGET)
    editing.fill("Time", "A day a parsec")
    editing.fill("Fuel", "10 fuel a jump")
    editing.dialog.tables.parts[0].text.text.setPlainText("d6 Mishap\n1–3: Late\n4–6: Pirates")
    editing.press("Use this rule")
    desk.activate()
    view, home, fuel = players_window(desk), desk.campaign.systems[desk.ship.location.system], desk.ship.fuel
    lane = desk.campaign.lanes[desk.campaign.index(Galaxy).lanes_at(home.id)[0]]
    far = desk.campaign.systems[lane.a if lane.b == home.id else lane.b]

    desk.key("1")
    desk.click(far.name)
    fly_on(desk)
    assert (view.map.campaign.ship.location.system, desk.ship.fuel) == (far.id, fuel - 10)
    assert desk.campaign.settings.clock == pytest.approx(24 * abs(complex(far.x - home.x, far.y - home.y)), rel=0.01)
    assert not call_it_a_night(desk).log
