"""Entering a rule in the window."""

import time

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QPushButton

from navigator.campaign.fields import fields_of
from navigator.campaign.parts import own_rule
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Region
from navigator.homebrew.files import preset, preset_ids
from navigator.rulesets.own.calculators import lone_jump
from navigator.ui.dialogs import rule_words
from navigator.ui.dialogs.rule_editor import RuleEditor
from navigator.ui.dialogs.settings import SettingsDialog
from tests.rulesets.own.games import playing, rule
from tests.travel.sectors import at, row, sector

TARGET = "Dice and a skill, against a target"
OLD_POOL = """
name = "Mine"
fields = [{ name = "ftl" }, { name = "piloting" }]
[between]
hours = "7 days * distance / ftl"
range = 6
checks = [{ kind = "pool", dice = "d6", modifier = "piloting", target = 1, hit = 6 }]
"""


class Editing:
    """Works the editor by the words on its screen."""

    def __init__(self, desk, plotted=None):
        self.desk = desk
        self.dialog = RuleEditor(desk.window, desk.session, plotted)
        self.dialog.show()
        self.dialog.activateWindow()
        assert QTest.qWaitForWindowActive(self.dialog)

    def shown(self, kind, name):
        QApplication.processEvents()
        found = [one for one in self.dialog.findChildren(kind) if one.accessibleName() == name and one.isVisible()]
        return sorted(found, key=lambda one: one.mapTo(self.dialog, one.pos()).y())

    def type(self, name, text, which=-1):
        box = self.shown(QLineEdit, name)[which]
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, text)
        return box

    def fill(self, name, text, which=-1):
        box = self.type(name, text, which)
        if popup := QApplication.activePopupWidget():
            popup.hide()
        box.editingFinished.emit()

    def press(self, name):
        self.shown(QPushButton, name)[-1].click()

    def choose(self, name, text):
        combo = self.shown(QComboBox, name)[-1]
        combo.setCurrentIndex(combo.findText(text))
        combo.activated.emit(combo.currentIndex())

    @property
    def answer(self):
        while self.dialog.example.job.busy:
            time.sleep(0.002)
            QApplication.processEvents()
        return self.dialog.example.answer.text()


@pytest.fixture
def edit(open_desk):
    opened = []

    def open_editor(campaign=None, desk=None, plotted=None):
        opened.append(
            Editing(desk or open_desk(campaign or sector(row("ABC", 2.0), local="plain", crewed=True)), plotted)
        )
        return opened[-1]

    yield open_editor
    for editing in opened:
        editing.dialog.close()


def test_a_house_rule_is_typed_as_it_is_said_and_then_played(edit):
    editing = edit()
    desk, dialog = editing.desk, editing.dialog
    editing.press(TARGET)
    editing.fill("Time", "A day a parsec")
    editing.fill("Fuel", "10 fuel a jump")
    dialog.tables.parts[0].text.text.setPlainText("d6 Mishap\n1–3: Late\n4–6: Pirates")
    assert editing.answer == "2 d · 10 fuel · Pilot, 7 or more (58%)"
    dialog.use.click()
    desk.activate()
    desk.plot_to("B")
    desk.roll("4", "5")
    assert (desk.ship.location.system, desk.ship.fuel, desk.campaign.settings.clock) == ("B", 130, 48)
    assert "Pirates" in desk.window.map.message.text()


def test_the_pool_rule_is_entered_from_a_blank_form(edit):
    nebula = Region(id="cloud", kind="nebula", shape=Circle((1.5, 0.0), 0.5))
    editing = edit(sector(row("AB", 3.0), nebula, local="plain", crewed=True))
    dialog = editing.dialog
    editing.press("A blank form")
    editing.fill("Range", "6 parsecs")
    editing.fill("Time", "7 days a parsec / rating")
    editing.press("Add a check")
    editing.choose("How it is rolled", "A pool of dice")
    editing.fill("Dice in the pool", "pilot")
    editing.fill("Dice added or taken", "-2 in a nebula")
    editing.press("Let them push, or spend something to roll again")
    editing.fill("Damage", "1 for each 1", 0)
    editing.fill("Extra time", "50%")
    editing.fill("Roll on the table", "Mishaps")
    editing.press("Add a result")
    editing.fill("Extra time", "-10% for each extra success")
    assert dialog.mend.text() == "Give ships “rating” and “pilot”"
    dialog.mend.click()
    dialog.mend.click()
    dialog.tables.parts[0].text.text.setPlainText("11-36 Ghosts\n41-66 Pirates")
    dialog.tabs.setCurrentIndex(2)
    editing.press("Add a store that runs down, such as air")
    editing.fill("Store", "Air")
    editing.fill("Used a day", "1 a day for each of the crew")
    editing.fill("A ship starts with", "500")
    dialog.mend.click()
    for name, value in (("Rating", "2"), ("Pilot", "7"), ("Crew", "4")):
        editing.fill(name, value)
    assert editing.answer.endswith("Pilot, 1 success on 5d6 (60%)")
    assert "they may choose “Push”" in dialog.sentences.text()
    dialog.use.click()

    campaign = editing.desk.campaign
    assert campaign.ship.rules["own"] == {"rating": 2, "pilot": 7, "crew": 4} and campaign.ship.stores[0].name == "Air"
    assert campaign.settings.own_rule.tables[0].dice == "d66"
    entered, made = (
        lone_jump(one, {"distance": 3, "rating": 2, "pilot": 5}).odds() for one in (dialog.rule, preset("pool"))
    )
    assert (entered.success, entered.damage) == pytest.approx((1 - (5 / 6) ** 10, (5 / 6) ** 6))
    assert dict(entered.arrivals) == pytest.approx(dict(made.arrivals))


def test_names_complete_as_they_are_typed_and_are_listed_beside(edit):
    editing = edit()
    editing.press(TARGET)
    box = editing.type("Time", "2 * dis")
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    assert box.text() == "2 * distance" and editing.dialog.isVisible()
    QTest.keyClicks(box, " + cr")
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Escape)
    assert editing.dialog.isVisible() and not QApplication.activePopupWidget()
    names = editing.dialog.names
    assert "ones" not in names.names
    editing.dialog.activateWindow()
    assert QTest.qWaitForWindowActive(editing.dialog)
    box = editing.type("Damage", "2 *")
    names.anchorClicked.emit(QUrl(f"#{names.names.index('ones')}"))
    assert box.text() == "2 * ones"


def test_each_kind_of_check_has_its_own_boxes_and_trying_one_loses_nothing(edit):
    editing = edit()
    editing.press(TARGET)
    editing.fill("Succeeds on at least", "9")
    editing.choose("How it is rolled", "A pool of dice")
    assert editing.shown(QLineEdit, "Dice in the pool")[0].text() == "pilot"
    assert not editing.shown(QLineEdit, "Succeeds on at least")
    editing.choose("How it is rolled", TARGET)
    check = editing.dialog.rule.between.checks[0]
    assert (check.dice, check.size, check.modifier, check.target) == ("2d6", "", "pilot", "9")


def test_a_new_field_starts_at_one_and_takes_fractions_and_units(edit):
    editing = edit()
    editing.press(TARGET)
    editing.fill("Time", "1 day / Astrogation")
    assert editing.dialog.problem.text().startswith("Time: Nothing is called") and not editing.dialog.use.isEnabled()
    editing.dialog.mend.click()
    assert editing.answer.startswith("1 d")
    editing.dialog.tabs.setCurrentIndex(2)
    editing.fill("Default", "0.1", 1)
    editing.fill("Default", "1 g", 2)
    fields = editing.dialog.rule.fields
    assert [(one.kind, one.default, one.unit) for one in fields[1:]] == [("number", 0.1, ""), ("measure", 1, "g")]


def test_the_example_is_the_real_ship_on_its_plotted_trip(edit):
    editing = edit(playing(rule(OLD_POOL), rules={"own": {"ftl": 2, "piloting": 4}}), plotted=at("C"))
    assert editing.answer.startswith("14 d") and editing.dialog.use.isEnabled()
    assert editing.shown(QLineEdit, "Dice in the pool")[0].text() == "piloting"


def test_esc_keeps_the_draft_with_its_mistakes(edit):
    editing = edit()
    editing.press(TARGET)
    editing.dialog.tables.parts[0].text.text.setPlainText("1 lose 3 fuel\n2 lose 4 fuel")
    assert "one row or two" in editing.dialog.problem.text()
    QTest.keyClick(editing.type("Time", "3 days + ("), Qt.Key.Key_Escape)
    assert not editing.dialog.isVisible() and not editing.desk.campaign.settings.own_rule
    again = edit(desk=editing.desk)
    assert again.shown(QLineEdit, "Time")[0].text() == "3 days + ("
    assert again.dialog.tables.parts[0].text.text.toPlainText().endswith("2 lose 4 fuel")
    again.press("Start from something else…")
    again.press("Stars Without Number")
    again.dialog.back.click()
    assert again.shown(QLineEdit, "Time")[0].text() == "3 days + ("


@pytest.mark.parametrize("id", preset_ids())
def test_a_preset_passes_through_the_forms_unchanged(edit, id):
    editing = edit()
    editing.dialog.start_from(preset(id))
    assert editing.dialog.rule == preset(id) and editing.dialog.use.isEnabled()


def test_every_part_of_a_rule_has_a_box():
    parts = [own_rule.Between, own_rule.Inside, own_rule.Preparation, own_rule.Check, own_rule.Reroll, own_rule.Cost]
    for schema in (*parts, own_rule.Outcome, own_rule.OwnField, own_rule.Change, own_rule.Refuelling, own_rule.Supply):
        values = {field.name: field.default for field in fields_of(schema)}
        kinds = next((field.choices for field in fields_of(schema) if field.name == "kind"), [None])
        boxed = {box.name for kind in kinds for box in rule_words.boxes_of(schema, values | {"kind": kind})}
        assert boxed == {field.name for field in fields_of(schema) if field.editor != "none"}


def test_the_gms_rule_stays_listed_when_a_preset_takes_its_place(open_desk):
    mine = rule(OLD_POOL)
    desk = open_desk(playing(mine, rules={"own": {"ftl": 2}}))
    dialog = SettingsDialog(desk.window, desk.session)
    dialog.show()
    box = dialog.rulesets["interstellar"]
    for _ in range(2):
        QTest.keyClick(box, Qt.Key.Key_Down)
    box.hidePopup()
    assert desk.campaign.settings.own_rule == mine
    for title in (preset("cepheus").name, preset("swn").name, "Mine (your own)"):
        box.setCurrentIndex(box.findText(title))
        box.activated.emit(box.currentIndex())
    assert desk.campaign.settings.own_rule == mine and not desk.campaign.settings.shelved_rules
    dialog.close()
