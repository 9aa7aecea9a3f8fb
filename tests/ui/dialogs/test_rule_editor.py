"""Entering a rule in the window."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from navigator.ui.dialogs.rule_editor import RuleEditor
from tests.travel.sectors import row, sector


def fill(dialog, name, text):
    box = next(one for one in dialog.findChildren(QLineEdit) if one.accessibleName() == name and one.isVisible())
    box.selectAll()
    QTest.keyClicks(box, text)
    box.editingFinished.emit()


@pytest.fixture
def editing(open_desk):
    desk = open_desk(sector(row("ABC", 2.0), local="plain", crewed=True))
    dialog = RuleEditor(desk.window, desk.session)
    dialog.show()
    yield desk, dialog
    dialog.close()


def test_a_house_rule_is_typed_as_it_is_said_and_then_played(editing):
    desk, dialog = editing
    fill(dialog, "Time", "A day a parsec")
    fill(dialog, "Fuel", "10 fuel a jump")
    dialog.tabs.setCurrentIndex(1)
    dialog.tables.findChild(QPlainTextEdit).setPlainText("d6 Mishap\n1–3: Late\n4–6: Pirates")
    assert dialog.example.answer.text() == "1 d · 10 fuel · passes 58%"
    dialog.use.click()
    desk.activate()
    desk.plot_to("B")
    desk.roll("4", "5")
    assert (desk.ship.location.system, desk.ship.fuel, desk.campaign.settings.clock) == ("B", 130, 48)
    assert "Pirates" in desk.window.map.message.text()


def test_a_name_that_the_rule_lacks_is_one_click_from_being_a_field(editing):
    _, dialog = editing
    fill(dialog, "Modifier", "Astrogation + 1")
    assert "Modifier" in dialog.problem.text() and not dialog.use.isEnabled()
    dialog.mend.click()
    assert dialog.use.isEnabled() and dialog.rule.fields[-1].name == "astrogation"
