"""The inspector, the Campaign tab and the settings."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from navigator.campaign.fields import fields_of
from navigator.campaign.parts.locations import Orbit
from navigator.campaign.records import Band, Settings
from navigator.rulesets import rulebook
from navigator.travel.ruleset import Local
from navigator.ui.dialogs.settings import SettingsDialog
from tests.ui.bench import bench as bench
from tests.ui.bench import benches as benches
from tests.ui.bench import enter, grove

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


@pytest.mark.parametrize("leave", ["click", "select", "duplicate", "deselect"])
def test_a_half_typed_value_belongs_to_the_record_that_it_was_typed_for(bench, leave):
    bench.click("Hearth")
    bench.half_type("gravity", "0,5")
    {
        "click": lambda: bench.click("Frost"),
        "select": lambda: bench.select("Frost"),
        "duplicate": lambda: bench.keys(Key.Key_D, CTRL),
        "deselect": bench.select,
    }[leave]()
    bench.keys(Key.Key_Return)
    assert (bench.named("Hearth").gravity, bench.named("Frost").gravity) == (0.5, 1)


def test_a_half_typed_value_does_not_bring_back_what_was_deleted(bench):
    bench.click("Frost")
    bench.half_type("name", "Rime")
    bench.window.trigger("delete_selected")
    bench.click("Hearth")
    assert "Frost" not in bench.campaign.places
    assert bench.chosen == grove().places["Hearth"]


def test_letters_are_text_while_typing_and_shortcuts_again_after_enter(bench):
    bench.click("Frost")
    bench.key("F2")
    bench.type("hx 1 pm")
    bench.set("notes", "hx 1 pm")
    assert (bench.chosen.name, bench.chosen.notes, bench.chosen.known) == ("hx 1 pm", "hx 1 pm", "charted")
    assert (bench.campaign.settings.clock, bench.window.tool_name, bench.step) == (
        0,
        "edit",
        "Change hx 1 pm: GM notes",
    )
    bench.set("gravity", "3")
    bench.keys(Key.Key_Z, CTRL)
    assert bench.chosen.gravity == 1
    for _ in range(2):  # a paragraph is one step
        bench.keys(Key.Key_Z, CTRL)
    assert bench.campaign == grove()
    bench.keys(Key.Key_X)
    assert bench.chosen.known == "hidden"


def test_tab_goes_down_the_form_and_a_letter_chooses_in_a_list(bench):
    bench.click("Frost")
    bench.key("F2")
    visited = []
    for _ in range(6):
        bench.keys(Key.Key_Tab)
        visited.append(QApplication.focusWidget().accessibleName())
        if visited[-1] == "Players know":
            bench.keys(Key.Key_H)
    assert visited == ["Kind", "Players know", "Square", "Orbit", "Quadrant", "Radius"]
    assert (bench.chosen.known, bench.campaign.settings.clock) == ("hidden", 0)


def test_bad_values_are_refused_under_their_field_and_nothing_is_lost(bench):
    bench.click("Hearth")
    refusals = [
        ("gravity", "heavy", "Gravity: “heavy” is not a number."),
        ("gravity", "nan", "Gravity: “nan” is not a number."),
        ("gravity", "-1", "Gravity must be at least 0."),
        ("gravity", "1e9", "Gravity must be at most 1,000."),
        ("roche_km", "54,000", "could mean 54000 or 54.000"),
        ("square", "100x3", "off the nav map"),
        ("name", "n" * 501, "Name must be at most 500"),
    ]
    for field, text, message in refusals:
        bench.set(field, text)
        assert message in bench.problem
        assert (bench.campaign, QApplication.focusWidget().text()) == (grove(), text)
    bench.click("Frost")
    assert (bench.problem, bench.inspector.editor("name").get()) == ("", "Frost")
    assert bench.said[-1].endswith("It is unchanged.")


def test_a_band_may_be_wrong_on_the_way_to_being_right(bench):
    bench.select("Grit")
    parts = bench.inspector.editor("band").parts
    bench.type("6", parts["inner"].line)
    assert "inner radius is larger" in bench.problem
    bench.type("-7", parts["outer"].line)
    assert bench.problem == "Outer radius must be at least 0."
    bench.type("7", parts["outer"].line)
    assert (bench.chosen.band, bench.problem) == (Band(6, 7), "")


def test_many_things_show_where_they_differ_and_take_one_value(bench):
    bench.session.put("Add", replace(bench.named("Frost"), gravity=2.5, details=(("Moons", "9"),)))
    bench.select("Hearth", "Frost")
    assert bench.inspector.editor("gravity").line.placeholderText() == "Several"
    assert not bench.inspector.editor("details").add.isVisible()
    bench.set("gravity", "1")
    assert [one.gravity for one in bench.session.selected] == [1, 1]
    assert (bench.step, bench.named("Frost").details) == ("Change 2 places: gravity", (("Moons", "9"),))


def test_an_orbit_changes_its_unit_with_what_it_circles(bench):
    bench.select("Cinder")
    assert bench.inspector.editor("orbit").parts["radius"].unit.text() == "km"
    bench.tick("in_roche")
    assert bench.chosen.orbit.radius == pytest.approx(400_000 / 54_000, abs=0.001)
    bench.set("parent", "None")
    assert (bench.chosen.square, bench.chosen.orbit, bench.chosen.in_roche) == ((20, 20), Orbit(1, 1), False)
    assert bench.inspector.editor("orbit").parts["radius"].unit.text() == "AU"
    bench.set("parent", "Ash/Frost")
    assert (bench.chosen.square, bench.chosen.orbit) == (None, Orbit(1, 200_000))


def test_a_lanes_end_is_moved_without_its_jump_point(bench):
    bench.session.select(["lane"])
    bench.set("a", "Birch")
    assert bench.problem == "From: A lane joins two different systems."
    bench.set("a", "Cedar")
    assert (bench.chosen.a, bench.chosen.a_point, bench.problem) == ("Cedar", "", "")


def test_details_are_the_gms_until_shared_and_a_blank_row_is_not_kept(bench):
    bench.select("Hearth")
    enter(bench.inspector.editor("details"), [["Law", "Harsh"], ["", ""]])
    assert bench.chosen.details == (("Law", "Harsh"),)
    bench.press("Share the details")
    assert (bench.chosen.details, bench.chosen.shared) == ((), (("Law", "Harsh"),))
    bench.inspector.editor("details").add.click()
    bench.select("Frost")
    assert bench.inspector.editor("details").parts == []


def test_factions_ships_the_roster_and_an_encounter_are_made_from_the_campaign_tab(bench):
    bench.window.left.setCurrentWidget(lists := bench.window.lists)

    def add(what, name):
        lists.add.menu().aboutToShow.emit()
        bench.pick(lists.add.menu(), what)
        bench.type(name)
        assert [item.text(0) for item in lists.tree.selectedItems()] == [name]
        return bench.chosen

    league, raiders = add("Faction", "League"), add("Faction", "Raiders")
    bench.set("colour", "red")
    enter(bench.inspector.editor("hostile_to"), [league.id])
    assert (bench.campaign.hostile(league.id, raiders.id), bench.chosen.colour) == (True, "#ff0000")
    bench.select("League")
    assert bench.inspector.editor("hostile_to").get() == [raiders.id]
    bench.press("Remove")
    assert not bench.campaign.hostile(league.id, raiders.id)

    bench.pick(lists.add.menu(), "Stock craft to meet")
    assert {craft.faction for craft in bench.campaign.roster.values()} == {"", league.id, raiders.id}
    dart = add("Craft", "Dart")
    bench.set("faction", "Raiders")
    add("Planned encounter", "Ambush")
    assert "never happen" in bench.inspector.remark.text()
    bench.set("system", "Ash")
    bench.set("place", "Ash/Gate")
    enter(bench.inspector.editor("group"), [dart.id, dart.id])
    assert (bench.chosen.place, bench.chosen.group) == ("Gate", (dart.id, dart.id))
    assert bench.inspector.remark.text() == "It lies in wait at Gate."
    bench.set("system", "Birch")
    assert bench.chosen.place == ""

    add("Ship", "Burr")
    assert (bench.ship.name, bench.chosen.crewed) == ("Acorn", False)
    bench.press("Make it the active ship")
    assert bench.ship.name == "Burr"


def test_every_option_has_help_and_a_reset(bench):
    dialog = SettingsDialog(bench.window, bench.session)
    for ruleset in [one for one in rulebook().rulesets.values() if one.id in rulebook().names]:
        scale = "local" if isinstance(ruleset, Local) else "interstellar"
        bench.choose(dialog.rulesets[scale], ruleset.name)
        dialog.resets[scale].click()  # switching may have fitted an option to the map
        schema = ruleset.fields[Settings]
        form = dialog.options[scale].forms[schema]
        for field in fields_of(schema):
            assert field.help
            assert not form.resets[field.name].isEnabled()
            if isinstance(field.default, bool | float):
                changed = not field.default if isinstance(field.default, bool) else field.default / 2 or 1.0
                enter(form.editors[field.name], changed)
                assert getattr(schema.of(bench.campaign.settings), field.name) == changed
                form.resets[field.name].click()
                assert (bench.campaign.settings.rules, form.editors[field.name].get()) == ({}, field.default)


def test_the_settings_keep_what_is_half_typed_and_reset_a_whole_ruleset(bench, boxes):
    def change(dialog):
        dialog.activateWindow()
        assert QTest.qWaitForWindowActive(dialog)
        enter(dialog.calendar.editor("start_year"), 3000)
        enter(dialog.calendar.editor("start_day"), 400_000)
        assert dialog.date.text() == "It is now 3000.001 00:00"
        enter(dialog.options["interstellar"].editor("hours"), 5)
        dialog.resets["interstellar"].click()
        name = dialog.general.editor("name").line
        name.setFocus()
        name.selectAll()
        QTest.keyClicks(name, "The Grove")
        QTest.keyClick(name, Key.Key_Escape)

    boxes.in_dialog("SettingsDialog", change)
    bench.key("Ctrl+,")
    assert bench.campaign.settings == replace(grove().settings, name="The Grove", start_year=3000)
    assert bench.said == ["Start day must be at most 100,000. It is unchanged."]
