"""What a GM does in most evenings, through the window."""

from pathlib import Path

from PySide6.QtTest import QTest

MAPS = Path(__file__).parents[1] / "fixtures" / "maps"


def import_folder(desk, boxes, qtbot, folder, ruleset):
    def fill_in(dialog):
        dialog.choices.ruleset.setCurrentIndex(dialog.choices.ruleset.findData(ruleset))
        dialog.add([MAPS / folder])
        qtbot.waitUntil(lambda: not dialog.busy and dialog.new.isEnabled(), timeout=60_000)
        dialog.new.click()

    boxes.in_dialog("ImportDialog", fill_in)
    desk.press("Import a map")
    desk.activate()


def generate(desk, boxes, ruleset):
    def fill_in(dialog):
        dialog.ruleset.setCurrentIndex(dialog.ruleset.findData(ruleset))
        dialog.systems.setValue(30)
        dialog.seed.selectAll()
        QTest.keyClicks(dialog.seed, "evening")
        dialog.use.click()

    boxes.in_dialog("GalaxyDialog", fill_in)
    desk.press("Generate a galaxy")
    desk.activate()


def export(desk, boxes, format, path):
    def fill_in(dialog):
        dialog.formats.setCurrentIndex(dialog.formats.findData(format))
        assert dialog.export_to(path)
        dialog.accept()

    boxes.in_dialog("ExportDialog", fill_in)
    desk.key("Ctrl+E")
    desk.activate()
    return path


def add_ship(desk, where, name):
    desk.right_click(where, "Add a ship here")
    desk.type(name)


def from_menu(desk, title, item):
    menu = desk.window.menus.lists[title]
    menu.aboutToShow.emit()
    desk.pick(menu, item)


def fly_on(desk):
    """Until the journey is over, with every Check called a success."""
    while desk.plotter.option and desk.runner.stage:
        if "Type dice" not in desk.buttons():
            desk.go("Go")
            continue
        desk.go("Type dice")
        while desk.runner.run:
            if override := desk.travel.controls.buttons.get("Override"):
                calls = (action.text() for action in override.menu().actions())
                desk.pick(override.menu(), next(call for call in calls if call in ("Success", "Arrived")))
            else:
                desk.press("Roll it" if desk.travel.controls.typed else "Accept")
