"""Across the galaxy, under every ruleset."""

import json
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from navigator import rulesets
from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Lane, Settings, Ship, System
from navigator.campaign.space.indexes import Galaxy
from navigator.cli import main
from navigator.generate.galaxy import generate_galaxy
from navigator.geometry.scene import Sheet
from tests.ui.desk import LEFT, PLAIN, SHIFT


def chain(ruleset, spacing):
    """Ash, Birch and Cedar in a row on major lanes, Dogwood on a way round, and Elm on no lane."""
    spots = {"Ash": (0, 0), "Birch": (1, 0), "Cedar": (2, 0), "Dogwood": (1, 0.8), "Elm": (2, 1.5)}
    systems = [System(id=name, name=name, x=x * spacing, y=y * spacing) for name, (x, y) in spots.items()]
    ends = [("Ash", "Birch"), ("Birch", "Cedar"), ("Ash", "Dogwood"), ("Dogwood", "Cedar")]
    lanes = [Lane(id=a + b, a=a, b=b, kind="major") for a, b in ends]
    ship = Ship(id="ship", name="Acorn", crewed=True, location=Location(system="Ash"))
    return Campaign(Settings(id="chain", local="plain", interstellar=ruleset), [*systems, *lanes, ship])


def stops(desk):
    return [hop.target for hop in desk.plotter.option.truth.hops]


def switch_to(desk, boxes, name):
    def switch(dialog):
        desk.choose(dialog.rulesets["interstellar"], name)
        dialog.accept()

    boxes.in_dialog("SettingsDialog", switch)
    desk.key("Ctrl+,")
    desk.activate()


@pytest.fixture
def landed(open_desk):
    desk = open_desk()
    desk.session.apply(desk.campaign.edit("Calm", drop=list(desk.campaign.encounters.values())))
    ship = replace(desk.ship, location=replace(desk.ship.location, surface="Port Amity"))
    desk.session.put("Ace", replace(ship, rules={"wcrpg": {"piloting": 150}}))
    desk.plot_to("Goodharvest")
    desk.press("Land at")
    return desk


def test_from_surface_to_surface_through_three_systems_at_once_then_undone(landed):
    desk, before = landed, landed.campaign.copy()
    itinerary = desk.plotter.option.truth
    kinds = [stage.step.kind for stage in itinerary.stages]
    assert kinds == ["launch", "transit", "jump", "transit", "jump", "transit", "landing"]
    assert desk.session.sheet == Sheet()
    desk.go("All 7")
    assert (desk.ship.location.place, desk.ship.location.surface) == (desk.named("Goodharvest").id, "")
    assert len(desk.log) == 7 and desk.ship.trip is None
    assert desk.travel.result.outcome.text().startswith("Arrived") and len(desk.ship.last_roll.flown) == 7
    assert desk.ship.fuel == pytest.approx(140 - itinerary.fuel)
    desk.key("Ctrl+Z")
    assert desk.campaign == before


def test_a_journey_is_resolved_stage_by_stage(landed):
    for left in range(7, 0, -1):
        assert len(landed.plotter.option.truth.stages) == left
        landed.key("R")
        if landed.runner.held_up:  # by an encounter of the last stage
            landed.key("R")
        while landed.runner.flight:  # an encounter has halted it in mid-flight
            landed.key("A")
    assert landed.ship.location.place == landed.named("Goodharvest").id and not landed.plotter.option


def test_a_journey_is_named_kept_and_plotted_again(landed):
    desk, course = landed, landed.plotter.course
    desk.press("Keep")
    desk.type("Seed run")
    desk.key("Esc")
    assert not desk.plotter.drafting
    desk.window.left.setCurrentWidget(lists := desk.window.lists)
    (item,) = lists.tree.findItems("Seed run", Qt.MatchFlag.MatchRecursive)
    QTest.mouseClick(lists.tree.viewport(), LEFT, PLAIN, lists.tree.visualItemRect(item).center())
    assert desk.plotter.course == course


def test_double_click_enters_a_system_and_the_breadcrumb_leads_back(desk):
    desk.press("Galaxy")
    desk.double_click("Tamsin")
    assert desk.session.sheet.system == desk.named("Tamsin").id
    desk.press("Galaxy")
    assert desk.session.sheet == Sheet()


def test_waypoints_avoidance_and_no_route(open_desk):
    desk = open_desk(chain("jumps", 5))
    desk.click("Dogwood")
    desk.click("Cedar", SHIFT)
    assert stops(desk) == ["Dogwood", "Cedar"]
    desk.press("Remove: Dogwood")
    desk.right_click("Dogwood", "Avoid Dogwood")
    assert stops(desk) == ["Birch", "Cedar"]
    desk.right_click("Birch", "Avoid Birch")
    assert not desk.plotter.options and "avoid" in desk.travel.controls.note.text().lower()
    desk.press("Overrule")
    assert desk.ship.location.system == "Cedar"


def test_on_a_large_map_the_other_goals_follow_the_first_route_and_an_edit_searches_again(open_desk):
    desk = open_desk(generate_galaxy(rulesets.rulebook(), 2100, 1))
    desk.plot_to(max(desk.campaign.systems.values(), key=lambda system: system.x).name)
    assert {goal for option in desk.plotter.options for goal in option.truth.goals} == {
        "time",
        "safety",
        "fuel",
        "jumps",
    }
    lane = desk.campaign.lanes[desk.plotter.option.truth.hops[0].lane]
    desk.session.put("Slow", replace(lane, rules={"jumps": {"hours": 9999.0}}))
    assert not desk.runner.can_go
    desk.settle()
    assert desk.plotter.option.truth.hops[0].lane != lane.id


def test_reach_within_a_time(open_desk, qtbot):
    campaign = chain("jumps", 5)
    campaign.settings = replace(campaign.settings, rules={"jumps": {"hours": 2.0}})
    desk = open_desk(campaign)
    desk.key("O")
    desk.type("3", desk.window.top.hours.line)

    def reached():
        mask = desk.window.map.overlay.reachable
        return mask is not None and {id for id, near in zip(campaign.index(Galaxy).ids, mask, strict=True) if near}

    qtbot.waitUntil(lambda: reached() == {"Ash", "Birch", "Dogwood"})


@pytest.mark.parametrize(
    ("ruleset", "spacing", "dice", "hours"),
    [
        ("psiwars", 15, ["9"], 3.5),  # 30 pc at 10 an hour, after half an hour's plotting
        ("ffg", 1500, ["saa"], 34),  # three squares at 12, less two advantages
        ("moo3", 2.2, [], 168),  # two hexes and a lane change are 300 points: one turn of a level 3 drive
    ],
)
def test_a_journey_under_each_ruleset(open_desk, ruleset, spacing, dice, hours):
    campaign = chain(ruleset, spacing)
    rules = {"psiwars": {"rating": 1}, "moo3": {"star": 3}, "ffg": {"hyperdrive_class": 1.0}}
    campaign.ships["ship"] = replace(campaign.ship, rules={ruleset: rules[ruleset]})
    desk = open_desk(campaign)
    desk.click("Cedar")
    if "Keep to the lanes" in desk.buttons():
        desk.press("Keep to the lanes")
    assert stops(desk) == ["Birch", "Cedar"]
    desk.roll(*dice) if dice else desk.press("Go")
    assert desk.ship.location.system == "Cedar"
    assert desk.campaign.settings.clock == pytest.approx(hours)


def test_a_long_shot_is_not_the_first_choice_but_stays_once_picked(open_desk):
    desk = open_desk("psiwars")
    desk.plot_to("Oubliette")
    assert "safety" in desk.plotter.option.truth.goals
    desk.press("Fastest")
    desk.session.put("Rename", replace(desk.ship, name="Long Shot"))
    desk.settle()
    assert "time" in desk.plotter.option.truth.goals


def test_a_lost_ship_stops_the_journey_and_is_offered_a_new_plan(open_desk):
    desk = open_desk(chain("psiwars", 15))
    desk.click("Cedar")
    desk.roll("18")
    assert desk.ship.status == "lost" and desk.ship.trip is None and desk.ship.location.system != "Cedar"
    assert desk.plotter.option.truth.stages[0].step.start == desk.ship.location
    assert desk.plotter.course.end.system == "Cedar"


@pytest.mark.parametrize(
    ("typed", "outcome", "system"), [("60", "Arrived", "Birch"), ("96", "Adrift", "Birch"), ("97", "Lost", "")]
)
def test_the_brp_texts_own_jump(open_desk, typed, outcome, system):
    campaign = chain("brp", 5)
    campaign.ships["ship"] = replace(campaign.ship, rules={"brp": {"navigation": 2}})
    campaign.lanes["AshBirch"] = replace(campaign.lanes["AshBirch"], rules={"brp": {"distance": 2}})
    desk = open_desk(campaign)
    desk.click("Birch")
    desk.press("Keep to the lanes")
    assert desk.travel.route.answer.roll.text() == "Navigation, 60 or under (60%)"
    desk.roll(typed)
    assert desk.log[0].outcome.startswith(outcome) and desk.ship.location.system == system


def test_ffg_symbols_are_tapped_in_and_the_time_follows_how_they_are_spent(open_desk):
    campaign = chain("ffg", 1500)
    campaign.ships["ship"] = replace(campaign.ship, rules={"ffg": {"hyperdrive_class": 1.0}})
    desk = open_desk(campaign)
    desk.click("Cedar")
    desk.press("Type dice")
    for symbol in ("Success", "Advantage", "Advantage", "Enter"):
        desk.press(symbol)
    controls = desk.travel.controls
    assert "1 d 10 h" in controls.note.text()
    spin = controls.form.editors["business"].spin
    QTest.keyClick(spin, Qt.Key.Key_Up)
    assert "1 d 11 h" in controls.note.text()


def test_switching_ruleset_and_back_loses_nothing(open_desk, boxes):
    desk = open_desk("moo3")
    before = desk.campaign.copy()
    for name in ("ffg", "psiwars", "brp", "jumps", "moo3"):
        switch_to(desk, boxes, desk.session.rulebook[name].name)
        assert desk.campaign.settings.interstellar == name
        desk.plot_to("The Loom")
        assert desk.plotter.option.truth.hops
    settings = desk.campaign.settings
    fitted = {"brp": settings.rules["brp"]}  # its step, to this map
    assert desk.campaign.tables == before.tables
    assert settings == replace(before.settings, rules=before.settings.rules | fitted)


def test_brp_takes_its_step_from_a_map_drawn_for_another_game(open_desk, boxes):
    desk = open_desk(generate_galaxy(rulesets.rulebook(), 40, 1, "psiwars"))
    switch_to(desk, boxes, "BRP")
    here = desk.ship.location.system
    lane = desk.campaign.lanes[desk.campaign.index(Galaxy).lanes_at(here)[0]]
    desk.plot_to(desk.campaign.systems[lane.a if lane.b == here else lane.b].name)
    assert desk.plotter.option.truth.success >= 0.45  # three steps at most, for a Navigation of 2


@pytest.fixture
def toy(monkeypatch):
    """One more folder among the rulesets, and no other change."""
    monkeypatch.setattr(
        rulesets, "__path__", [*rulesets.__path__, str(Path(__file__).parents[1] / "fixtures/rulesets")]
    )
    rulesets.rulebook.cache_clear()
    yield
    rulesets.rulebook.cache_clear()
    del sys.modules["navigator.rulesets.toy"]


def test_a_new_ruleset_is_one_folder(toy, open_desk, boxes, capsys):
    assert main(["calc", "toy", "--lanes", "2", "--roll", "1", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["plan"]["hours"], answer["odds"]["success"], answer["result"]["hours"]) == (6, 5 / 6, 12)

    desk = open_desk(chain("jumps", 5))
    switch_to(desk, boxes, "Toy")
    desk.click("Cedar")
    desk.press("How to fly it")
    desk.type("4", desk.travel.route.options.editor("hours").line)
    assert (desk.travel.route.answer.cost.text(), desk.travel.route.answer.roll.text()) == (
        "8 h",
        "Luck, 2 or more (83%)",
    )
    desk.roll("1")
    assert (desk.ship.location.system, desk.log[0].hours) == ("Cedar", 16)


def test_pointing_along_the_journey_chart_marks_that_moment_on_the_map(desk):
    desk.press("The mail run")
    desk.press("Charts")
    chart, readings = desk.travel.route.chart, []
    chart.pointed.connect(lambda spot, words: readings.append(words))
    assert chart.along.hour_at(chart.along.width() / 2) == pytest.approx(chart.profile.hours / 2, rel=0.02)
    chart.point_at(0.0)
    assert f"{desk.ship.fuel:g} fuel" in readings[-1]
    assert desk.window.map.overlay.callout[1] == readings[-1]
