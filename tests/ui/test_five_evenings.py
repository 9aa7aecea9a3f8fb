"""An evening for each kind of table, with the players watching. Each is then saved, reopened and undone."""

import json
import re

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication, QImage

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.dates import Closure
from navigator.campaign.parts.own_parts import Hazard, Store
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Encounter, Terrain
from navigator.campaign.space.indexes import Galaxy
from navigator.files.format import decode, encode
from tests.ui.dialogs.test_rule_editor import TARGET, Editing
from tests.ui.hosting import add_ship, export, fly_on, from_menu, generate, import_folder
from tests.ui.live import players_window, texts

SMALL, LARGE = (1366, 738), (1920, 1050)
SECTOR = """Hex\tName\tUWP\tBases\tRemarks\tZone\tPBG\tAllegiance\tStars
0101\tKorrin\tA788899-C\tN\tRi Ph\t\t703\tVg\tF7 V
0103\tTally\tA565677-8\tS\tAg Ni\t\t201\tVg\tG1 V
0105\tBrink\tB000453-B\t\tAs\tA\t801\tNa\tM2 V
"""


def call_it_a_night(desk):
    played, document = desk.campaign.copy(), desk.session.document
    assert decode(encode(played)) == played
    steps = 0
    while document.undo_name:
        document.undo()
        steps += 1
    assert not desk.log
    for _ in range(steps):
        document.redo()
    assert desk.campaign == played


def take(desk, ship):
    desk.choose(desk.travel.ship.ships, ship)


def see_it_through(desk, *dice):
    """Fly the plotted route on these dice, saying nothing of whatever is met."""
    for _ in range(40):
        buttons = desk.buttons()
        if answer := next((one for one in ("Say nothing", "Dismiss", "Not now", "Arrive") if one in buttons), None):
            desk.press(answer)
        elif desk.runner.stage:
            desk.roll(*dice) if "Type dice" in buttons else desk.go("Go")
        else:
            return
    raise AssertionError("the trip did not end")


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
    call_it_a_night(desk)


def test_star_wars_waits_out_a_blockade_runs_short_and_hangs_a_poster(open_desk, boxes, qtbot, tmp_path):
    desk = open_desk(Campaign(), size=LARGE)
    import_folder(desk, boxes, qtbot, "marches", "ffg")
    from_menu(desk, "Colour by", "Region")
    if "Region" not in dict(desk.named("Aurelia").shared):
        from_menu(desk, "Share with the players", "Region")
    add_ship(desk, "Aurelia", "Long Odds")
    ends = {desk.named("Aurelia").id, desk.named("Mirewood").id}
    lane = next(lane for lane in desk.campaign.lanes.values() if {lane.a, lane.b} == ends)
    food = Store(name="Food", left=3, per_day=4)
    desk.session.put(
        "Prepare", replace(lane, closed=Closure(end=2, reason="Blockade")), replace(desk.ship, stores=(food,))
    )
    view = players_window(desk)
    assert view.map.campaign.settings.style.colour_by == "Region"

    desk.plot_to("Mirewood")
    desk.press("Keep to the lanes")
    assert "Blockade" in texts(desk.travel, True)
    desk.key("H")
    desk.key("H")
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
    call_it_a_night(desk)


def test_a_traveller_trader_takes_a_players_route_and_misjumps(open_desk, boxes, qtbot, tmp_path):
    desk = open_desk(Campaign(), size=SMALL)
    (tmp_path / "Verge.tab").write_text(SECTOR)
    import_folder(desk, boxes, qtbot, tmp_path / "Verge.tab", "cepheus")
    add_ship(desk, "Korrin", "Marigold")
    view = players_window(desk)

    page = export(desk, boxes, "html", tmp_path / "verge.html").read_text("utf-8")
    trips = json.loads(re.search('id="data">(.*?)</script>', page, re.S)[1])["trips"]["crews"][0]["trips"]
    line = next(way["line"] for trip in trips for way in trip.get("ways", ()) if "to Brink" in way["line"])
    QGuiApplication.clipboard().setText(f"Ann: {line}")
    desk.key("Ctrl+V")
    assert [desk.campaign.systems[hop.target].name for hop in desk.plotter.option.truth.hops] == ["Tally", "Brink"]

    desk.roll("10", "3", "12", "10")  # the plot, its time, the engineer and the jump
    assert (desk.ship.location.system, desk.ship.fuel) == (desk.named("Tally").id, 0)  # a tenth of 200 tons a parsec
    desk.roll()  # drawing water
    desk.roll("10", "3", "2", "2")
    assert desk.ship.location.system != desk.named("Brink").id and "Misjump" in texts(view)
    call_it_a_night(desk)


def test_a_psi_wars_crew_is_lost_and_found_again(open_desk):
    desk = open_desk("psiwars", size=LARGE)
    view = players_window(desk)
    desk.plot_to("Perdita")
    desk.roll("18")
    assert desk.ship.status == "lost"
    for _ in range(5):
        if desk.ship.status == "lost":
            desk.roll("5")
    assert desk.ship.status == "ready" and view.map.campaign.ship.location == desk.ship.location
    desk.plot_to("Lanternfall")
    see_it_through(desk, "5")
    assert desk.ship.location.system == desk.named("Lanternfall").id
    call_it_a_night(desk)


def test_three_moo3_fleets_fly_at_once_and_one_is_ambushed(open_desk):
    desk = open_desk("moo3", size=SMALL)
    desk.session.put(
        "Plan", Encounter(id="trap", name="The Toll's trap", shown_as="Ambush", system=desk.named("Tern").id)
    )
    view = players_window(desk)
    desk.window.commands.trigger("play_out")
    bound = {"Patient Mule": "Meridian", "Soft Answer": "Warp", "First Overture": "Tern"}
    for ship, system in bound.items():
        take(desk, ship)
        desk.plot_to(system)
        desk.go("Go")
    assert [desk.named(ship).status for ship in bound] == ["under-way"] * 3
    while "Use" not in desk.buttons():
        desk.press("Say nothing" if "Say nothing" in desk.buttons() else "Arrive")
    assert "trap" not in texts(view)
    desk.press("Use")
    assert (view.banner.text(), desk.ship.location.system) == ("⚠ Ambush", desk.named("Tern").id)
    call_it_a_night(desk)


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
    call_it_a_night(desk)
