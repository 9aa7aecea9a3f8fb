import threading

from PySide6.QtCore import Qt

from navigator.campaign.space.indexes import places_in
from navigator.document.document import Document
from navigator.generate.galaxy import generate_galaxy
from navigator.rulesets import rulebook
from navigator.ui.dialogs import generate
from navigator.ui.dialogs.generate import GalaxyDialog, SystemDialog
from tests.files.everything import everything


def shown(qtbot, dialog):
    qtbot.addWidget(dialog)
    dialog.show()
    qtbot.waitUntil(lambda: not dialog.busy, timeout=30_000)
    return dialog


def press(qtbot, dialog, button):
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: not dialog.busy, timeout=30_000)


def type_in(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)


def test_the_galaxy_accepted_is_the_one_previewed(qtbot):
    dialog = shown(qtbot, GalaxyDialog(None))
    first = dialog.map.campaign
    press(qtbot, dialog, dialog.reroll)
    assert dialog.map.campaign.systems != first.systems and dialog.campaign is None
    press(qtbot, dialog, dialog.use)
    assert dialog.result() and dialog.campaign is dialog.map.campaign


def test_accepting_before_the_preview_catches_up_gives_what_was_asked_for(qtbot):
    dialog = shown(qtbot, GalaxyDialog(None))
    dialog.ruleset.setCurrentIndex(dialog.ruleset.findData("brp"))
    dialog.shape.setCurrentText("Sector")
    dialog.interiors.setChecked(True)
    type_in(qtbot, dialog.systems, "25")
    type_in(qtbot, dialog.seed, "Lantern")
    qtbot.keyClick(dialog.seed, Qt.Key.Key_Return)
    assert dialog.campaign == generate_galaxy(rulebook(), 25, "lantern", "brp", "sector", interiors=True)


def test_closing_cancels_the_work_behind_the_preview(qtbot, monkeypatch):
    ended = threading.Event()

    def endless(book, *recipe):
        try:
            while not ended.wait(0.005):
                recipe[-2](0.5, "Working")
        finally:
            ended.set()

    monkeypatch.setattr(generate, "generate_galaxy", endless)
    qtbot.addWidget(dialog := GalaxyDialog(None))
    assert dialog.busy and "300 systems" in dialog.status.text()
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert ended.wait(10) and dialog.campaign is None


def test_a_system_is_previewed_on_a_copy_and_replaced_in_one_edit(qtbot):
    document = Document(everything())
    dialog = shown(qtbot, SystemDialog(None, document.campaign, "veyra"))
    first = places_in(dialog.nav.campaign, "veyra")
    press(qtbot, dialog, dialog.reroll)
    assert places_in(dialog.orbits.campaign, "veyra") != first
    assert (document.campaign, dialog.edit) == (everything(), None)
    press(qtbot, dialog, dialog.use)
    document.apply(dialog.edit)
    assert (document.campaign, document.undo_name) == (dialog.nav.campaign, "Generate Veyra")
    document.undo()
    assert document.campaign == everything()
