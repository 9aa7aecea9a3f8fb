"""A whole sortie in the window: prepared from an empty system, briefed, flown, fought and debriefed."""

import re

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF
from PySide6.QtGui import QWindow
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.fleet_state import Sensors, Sighting
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Place, Settings, Ship, System
from navigator.files.samples import load_sample
from navigator.play.missions import on_its_mission
from navigator.players.cards import mission_card
from navigator.players.recap import recap
from navigator.render.layers.encounters import swarms
from navigator.travel.fly import encounters
from tests.ui.desk import LEFT, PLAIN, SHIFT

CRAFT = (
    "Name\tSide\tSI\tSpeed\tFuel\tShields\tArmor\tHull\tPiloting\tStealth\tBerths\tSilhouette\n"
    "Bastion\tUnion\t3000\t20\t2000\t1500\t2000\t2500\t60\t60\t12\tcruiser\n"
    "Sparrow\tUnion\t200\t150\t60\t100\t80\t60\t70\t200\t\tfighter\n"
    "Gnat\tCorsairs\t90\t160\t40\t40\t30\t30\t50\t50\t\tfighter\n"
)


class Hand(QObject):
    """Works the window with the mouse, and counts every press that a widget gets. Typing is free."""

    def __init__(self, desk):
        super().__init__()
        self.desk = desk
        self.clicks = 0
        self._pressed = False

    def __enter__(self):
        QApplication.instance().installEventFilter(self)
        return self

    def __exit__(self, *_):
        QApplication.instance().removeEventFilter(self)

    def eventFilter(self, watched, event):
        # One press is offered to each parent in turn, so it counts only once until the button comes up again.
        if event.type() == QEvent.Type.MouseButtonPress and not isinstance(watched, QWindow):
            self.clicks += not self._pressed
            self._pressed = True
        elif event.type() == QEvent.Type.MouseButtonRelease:
            self._pressed = False
        return False

    def click(self, widget):
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(widget, LEFT, PLAIN, QPoint(9, widget.height() // 2))
        self.desk.settle()

    def pick(self, menu, item):
        """Opening a menu is one click, and choosing from it is another."""
        self.clicks += 2
        menu.aboutToShow.emit()
        action = next(one for one in menu.actions() if one.text().startswith(item))
        assert action.isEnabled(), item
        action.trigger()
        self.desk.settle()

    def add(self, item):
        """From the Add button of the Campaign tab, which is one more click unless that is already in front."""
        window = self.desk.window
        self.clicks += window.left.currentWidget() is not window.lists
        window.left.setCurrentWidget(window.lists)
        self.pick(window.lists.add.menu(), item)

    def choose(self, combo, text):
        self.clicks += 2
        self.desk.choose(combo, text)

    def right_click(self, where, item):
        self.clicks += 1
        self.desk.right_click(where, item)

    def write(self, box, text):
        self.click(box)
        box.setFocus()
        QTest.keyClicks(box, text)


def prepare(desk, hand):
    window = desk.window
    QApplication.clipboard().setText(CRAFT)
    hand.add("Craft pasted")
    hand.add("Ships from the library")
    dialog = window.library.dialog
    hand.choose(dialog.craft, "Bastion")
    hand.click(dialog.add)
    hand.add("Ships from the library")
    hand.choose(dialog.craft, "Sparrow")
    hand.write(dialog.pilots, "Ash, Birch, Cedar")
    hand.click(dialog.crewed.box)
    hand.click(dialog.add)
    desk.activate()

    hand.add("Mission")
    desk.type("Dawn patrol")
    hand.write(window.inspector.editor("description").text, "Sweep the three beacons and come home.")
    desk.press("Edit")
    hand.click(window.brushes.buttons["Nav point"])
    for name, square in (("Beacon One", (25, 30)), ("Beacon Two", (70, 20)), ("Beacon Three", (80, 65))):
        desk.click(square)
        desk.type(name)
    hand.choose(window.brushes.kinds, "Minefield")
    desk.drag((20, 80), (28, 80))
    desk.type("Old mines")
    hand.right_click("Beacon Two", "Plan an encounter here")
    desk.type("The ambush")
    hand.pick(window.inspector.editor("group").menu, "Gnat")
    desk.type("4")
    desk.press("Plot")
    desk.click("Beacon One")
    for stop in ("Beacon Two", "Beacon Three", desk.named("Bastion 1").location):
        desk.click(stop, SHIFT)
    desk.press("Put away")


def test_a_patrol_is_prepared_in_forty_clicks_loses_a_fighter_and_comes_home_without_plotting_again(open_desk):
    desk = open_desk(Campaign(Settings(id="war"), [System(id="Sorrel", name="Sorrel", x=0, y=0)]), size=(1366, 768))
    window, campaign = desk.window, desk.campaign
    desk.session.enter("Sorrel")
    desk.settle()
    with Hand(desk) as hand:
        prepare(desk, hand)
        assert not (campaign.places or campaign.terrain or campaign.encounters)
        desk.press("Begin")
    assert hand.clicks <= 40
    (mission,) = campaign.missions.values()
    players = desk.session.players()
    assert sorted(place.name for place in players.places.values()) == ["Beacon One", "Beacon Three", "Beacon Two"]
    briefing = mission_card(players, mission.id)
    assert (briefing.kind, briefing.description) == ("Briefing", "Sweep the three beacons and come home.")
    assert [text for text, _ in briefing.objectives] == [f"Reach Beacon {n}" for n in ("One", "Two", "Three")]

    aimed = []
    desk.plotter.aimed.connect(lambda: aimed.append(True))
    desk.roll("30")
    ambush = desk.named("The ambush")
    assert (ambush.state, desk.ship.status) == ("met", "under-way")
    assert desk.travel.encounter.group.text() == "The ambush: 4 × Gnat"
    desk.press("Use")

    sheet = window.encounter_sheet
    assert sheet.isVisible()
    assert [row.name.text() for row in sheet.rows] == ["Ash", "Birch", "Cedar", *(f"Gnat {n}" for n in range(1, 5))]
    before = dict(campaign.ships)
    with Hand(desk) as hand:
        (swarm,) = swarms(campaign, desk.session.sheet, window.map.camera)
        QTest.mouseClick(window.map.surface, LEFT, PLAIN, QPointF(*swarm.craft[1][0]).toPoint())
        desk.type("60+40")
        assert sheet.rows[4].fates["destroyed"].isChecked()
        hand.write(sheet.rows[1].damage.line, "130")
        for button in ("Ash destroyed", "Gnat 1 destroyed", "Gnat 3 destroyed", "Gnat 4 fled"):
            desk.press(button)
        hand.write(sheet.hours.line, "12")
        hand.write(sheet.line.line, "Ash turned into them so that the others could get clear.")
        assert campaign.ships == before
        desk.press("Resume")
    assert hand.clicks <= 10

    ash, birch, cedar = (desk.named(f"Sparrow {n}") for n in (1, 2, 3))
    assert (ash.status, birch.shields + birch.armor + birch.hull >= 110, birch.armor) == ("destroyed", True, 50)
    assert desk.ship.id in (birch.id, cedar.id) and not sheet.isVisible() and not aimed
    desk.key("Ctrl+Z")
    assert campaign.ships == before and sheet.isVisible()
    desk.key("Ctrl+Shift+Z")

    desk.press("Dock with Bastion 1")
    assert [desk.named(f"Sparrow {n}").aboard for n in (1, 2, 3)] == ["", *[desk.named("Bastion 1").id] * 2]
    desk.press("Finish")
    assert not (campaign.places or campaign.terrain or campaign.encounters or aimed)
    debrief = mission_card(desk.session.players(), mission.id)
    assert [(line.text, line.value) for line in debrief.ships] == [
        ("Ash (Sparrow 1)", "Lost"),
        ("Birch (Sparrow 2)", "Home, 30 damage"),
        ("Cedar (Sparrow 3)", "Home"),
    ]
    assert (dict(debrief.facts)["Objectives"], dict(debrief.facts)["Destroyed"]) == ("3 of 3", "3 × Gnat")

    story = "\n".join(recap(desk.session.players(), 0.0))
    assert story.index("Sparrow 1, flown by Ash, was destroyed at Beacon Two") < story.index("launches from Bastion 1")
    for told in (
        "4 × Gnat at Beacon Two",
        "3 were destroyed and 1 fled",
        "Ash turned into them",
        "✓ Reach Beacon Three",
    ):
        assert told in story
    assert "Sparrow 2 leads the wing on" in story and story.endswith("docks with Bastion 1.")
    assert not re.search(r"\d\dx\d\d|The ambush|Old mines", story)


def at_the_ambush(open_desk):
    """The sample as a newcomer gets it, after the one click and the one key of its first trip."""
    desk = open_desk(on_its_mission(load_sample("wcrpg")), size=(1366, 768))
    desk.session.put("Keep out of sight", *(unseen(ship) for ship in desk.campaign.ships.values() if ship.crewed))
    desk.press("Begin")
    desk.key("R")
    assert [one.name for one in encounters.waiting(desk.campaign)] == ["Ambush at Teal"]
    return desk


def unseen(ship):
    """It passes every Check, so that nothing but the mission befalls it."""
    return replace(ship, rules={"wcrpg": ship.rules["wcrpg"] | {"stealth": 200, "piloting": 200}})


def test_a_ship_that_is_marked_destroyed_in_flight_is_a_wreck_and_its_wing_flies_on(open_desk):
    desk = at_the_ambush(open_desk)
    desk.press("Dismiss")
    shrike = desk.ship
    desk.session.select([shrike.id])
    desk.window.inspect()
    desk.choose(desk.window.inspector.editor("status").combo, "Destroyed")
    desk.key("A")
    wreck = desk.named("Shrike")
    assert (wreck.status, wreck.location, wreck.trip) == ("destroyed", shrike.location, None)
    assert desk.ship.name != "Shrike"
    desk.press("Dock with Long Vigil")
    assert [bool(desk.named(name).aboard) for name in ("Shrike", "Merlin", "Wren")] == [False, True, True]


def test_the_sheet_warns_before_resuming_and_refuses_what_it_cannot_read(open_desk):
    desk = at_the_ambush(open_desk)
    desk.press("Use")
    sheet = desk.window.encounter_sheet
    desk.type("lots", sheet.rows[0].damage.line)
    desk.press("Resume")
    assert sheet.isVisible() and sheet.problem.text() == "Damage to Tally: “lots” is not a whole number."
    desk.type("12", sheet.rows[0].damage.line)

    sheet.rows[1].fuel.line.setFocus()
    QTest.keyClicks(sheet.rows[1].fuel.line, "38")
    desk.press("Resume")
    assert sheet.isVisible() and sheet.warnings.lines[0].text.startswith("Juno can no longer reach Long Vigil")
    desk.press("Resume anyway")
    assert (desk.named("Merlin").status, desk.named("Shrike").status) == ("stranded", "under-way")


def test_a_quarry_that_is_sighted_again_brings_an_offer_to_aim_afresh(open_desk):
    def at(x, y):
        return Location(system="Sorrel", square=(float(x), float(y)))

    seen = Sighting(hour=0.0, at=at(90, 10))
    ships = [
        Ship(id="Lark", name="Lark", crewed=True, location=at(10, 10), sensors=Sensors(nav=12)),
        Ship(id="Tug", name="Tug", location=at(50, 18), last_seen=seen),
    ]
    places = [System(id="Sorrel", name="Sorrel", x=0, y=0), Place(id="Sun", system="Sorrel", square=(50, 90))]
    desk = open_desk(Campaign(Settings(id="war", active_ship="Lark"), [*places, *ships]))
    desk.session.put("Keep out of sight", unseen(replace(desk.ship, rules={"wcrpg": {}})))
    desk.plot_to("Tug")
    assert desk.plotter.option.truth.course.end == seen.at
    desk.roll("50")
    desk.press("Aim afresh at Tug")
    assert desk.plotter.option.truth.course.end == at(50, 18)


def test_a_mission_that_has_begun_offers_its_course_again_until_the_wing_sets_out(open_desk):
    desk = open_desk(on_its_mission(load_sample("wcrpg")), size=(1366, 768))
    desk.press("Begin")
    course = desk.plotter.course
    assert "Plot its course" not in desk.buttons()
    desk.key("Ctrl+Z")
    desk.key("Ctrl+Shift+Z")
    desk.press("Plot its course")
    assert desk.plotter.course == course
    desk.key("R")
    assert "Plot its course" not in desk.buttons()


@pytest.mark.parametrize("found", [True, False])
def test_a_debrief_may_name_what_the_crew_charted_on_the_mission_and_nothing_else(open_desk, found):
    desk = at_the_ambush(open_desk)
    desk.press("Dismiss")
    if found:
        desk.session.put("Chart", replace(desk.named("Reaver mines"), known="charted"))
    [mission] = desk.campaign.missions.values()
    desk.session.put("Write", replace(mission, debrief="Buoy Teal is sound.\n\nThe Reaver mines are still there."))
    desk.press("Finish")
    told = desk.session.players().missions[mission.id].told
    assert ("Buoy Teal" in told, "Reaver mines" in told) == (True, found)
