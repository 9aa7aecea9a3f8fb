"""Editing what a sortie needs: fighters, minefields, craft, orders, and the names of jump points."""

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Encounter, Place, Ship, Terrain
from navigator.files.saving import load, save
from navigator.geometry.markers import tokens_on_the_map
from navigator.play.library import model_of
from navigator.rulesets.wcrpg.crossing import features_of
from tests.ui.bench import NAV, enter
from tests.ui.bench import bench as bench
from tests.ui.bench import benches as benches
from tests.ui.hosting import from_menu

HERE = Location(system="Ash", square=(40.0, 60.0))


def edit_menu(bench, item):
    bench.pick(next(one for one in bench.window.menuBar().actions() if one.text() == "&Edit").menu(), item)


def test_a_duplicated_fighter_is_the_players_and_in_the_same_hangar_and_wing(bench):
    lark = Ship(id="Lark", name="Lark", pilot="Bee", crewed=True, location=HERE, aboard="Ark")
    bench.session.put("Add", Ship(id="Ark", name="Ark", berths=2, location=HERE), lark)
    bench.select("Lark")
    bench.key("Ctrl+D")
    twin = bench.chosen
    assert (twin.crewed, twin.location, twin.aboard, twin.leader, twin.pilot) == (True, HERE, "Ark", "Lark", "")
    bench.key("Ctrl+D")
    assert (bench.chosen.crewed, bench.chosen.location, bench.chosen.aboard) == (True, HERE, "")


def test_a_ship_added_after_the_first_is_unticked_is_not_the_players(bench):
    bench.select("Acorn")
    bench.tick("crewed")
    bench.show(NAV)
    assert not bench.add("Ship", (40, 40), "Convoy").crewed


def test_a_minefield_has_a_brush_and_so_has_any_hazard_once_drawn(bench):
    bench.show(NAV)
    bench.brush("Circle", "Minefield")
    bench.pull((40, 60), (46, 60))
    assert (bench.chosen.name, bench.chosen.hazard.name, bench.chosen.kind) == ("Minefield 1", "Minefield", "unknown")
    bench.session.put("Change", replace(bench.chosen, hazard=replace(bench.chosen.hazard, name="Web", modifier=-20)))
    bench.brush("Circle", "Web")
    bench.pull((10, 60), (16, 60))
    assert (bench.chosen.name, bench.chosen.hazard.modifier) == ("Web 1", -20)


def test_a_nebula_with_a_hazard_of_ones_own_is_still_a_nebula(bench):
    bench.session.put("Add", Terrain(id="Veil", name="Veil", system="Ash", kind="nebula", shape=Circle((9, 9), 4)))
    bench.select("Veil")
    bench.tick("hazard")
    assert bench.chosen.hazard and bench.chosen.kind == "nebula"
    assert bench.chosen in features_of(bench.campaign, "Ash")


def test_a_name_that_the_gm_typed_for_a_jump_point_is_kept_whatever_it_is(bench):
    bench.select("Gate")
    bench.set("name", "Jump point 7")
    enter(bench.inspector.link.editors["to"], "Cedar")
    assert bench.campaign.places["Gate"].name == "Jump point 7"


def test_only_a_jump_point_that_the_program_named_follows_its_systems_name(bench):
    door = Place(id="Door", name="Jump point 1", system="Ash", kind="jump-point", square=(5, 5), signpost=True)
    bench.session.put("Add", door)
    bench.select("Jump point 1")
    enter(bench.inspector.link.editors["to"], "Cedar")
    bench.select("Gate")
    bench.set("name", "Jump to Birch")
    for old, new in (("Cedar", "Yew"), ("Birch", "Elm")):
        bench.select(old)
        bench.set("name", new)
    assert [bench.campaign.places[id].name for id in ("Door", "Gate")] == ["Jump to Yew", "Jump to Birch"]


def test_craft_are_pasted_given_figures_and_saved_but_never_over_a_campaign(bench, choose_file, tmp_path):
    QApplication.clipboard().setText("Name\tSI\tHull\nGnat\t90\t30\n")
    bench.key("Ctrl+V")
    bench.select("Gnat")
    for field, value in (("full_hull", "45"), ("full_armor", "200"), ("piloting", "70")):
        bench.set(field, value)
    gnat = model_of(bench.chosen)
    assert (gnat.si, gnat.hull, gnat.rules) == (90, 45, {"wcrpg": {"piloting": 70}})
    save(bench.campaign, tmp_path / "game.starmap")
    for name in ("game.starmap", "craft"):
        choose_file(tmp_path / name)
        edit_menu(bench, "Save the craft")
    assert load(tmp_path / "game.starmap") == bench.campaign and "is a campaign" in bench.said[-2]
    assert list(load(tmp_path / "craft.starmap")) == [bench.chosen]


def test_a_ship_is_sent_to_hunt_from_its_menu_or_its_details(bench):
    bench.session.put("Add", Ship(id="Wolf", name="Wolf", location=HERE))
    bench.session.activate("Acorn")
    bench.show(NAV)
    bench.pick(bench.menu(bench.glyph("Wolf")), "Have it hunt Acorn")
    assert bench.named("Wolf").hunts == "Acorn"
    bench.set("hunts", "Wolf")
    assert "cannot hunt itself" in bench.problem
    bench.pick(bench.menu(bench.glyph("Wolf")), "Stop hunting Acorn")
    assert not bench.named("Wolf").hunts


def test_a_mission_is_duplicated_with_things_of_its_own_and_deleted_with_them(bench):
    bench.show(NAV)
    from_menu(bench, "Add", "Mission")
    bench.type("Patrol")
    beacon = bench.add("Nav point", (30, 60), "Beacon")
    bench.select("Patrol")
    bench.key("Ctrl+D")
    bench.select("Patrol")
    bench.press("Delete")
    assert not bench.campaign.holds(beacon.id)
    bench.press("Begin")
    assert bench.named("Beacon").id != beacon.id and bench.named("Beacon").known == "charted"


def test_an_open_encounter_is_copied_as_planned_and_deleted_with_its_craft(bench):
    bench.session.put("Plan", Encounter(id="Trap", name="Trap"))
    bench.select("Trap")
    bench.press("Spring it now")
    assert bench.window.encounter_sheet.isVisible() and tokens_on_the_map(bench.campaign)
    bench.key("Ctrl+D")
    assert (bench.chosen.state, bench.chosen.fight) == ("planned", None)
    bench.select("Trap")
    bench.window.trigger("delete_selected")
    assert not bench.window.encounter_sheet.isVisible() and not tokens_on_the_map(bench.campaign)
