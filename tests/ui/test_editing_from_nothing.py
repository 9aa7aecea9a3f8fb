"""A campaign made with the mouse and the keys alone."""

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Orbit
from navigator.campaign.parts.shapes import Belt
from navigator.files.saving import load
from navigator.geometry.projection import orbit_point
from navigator.geometry.scene import Sheet
from tests.ui.bench import Bench


class Flashes(QObject):
    """Whatever is shown as a window of its own."""

    def __init__(self):
        super().__init__()
        self.shown = []

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Show and isinstance(watched, QWidget) and watched.isWindow():
            self.shown += [] if isinstance(watched, QMenu) else [type(watched).__name__]
        return False


def test_three_systems_are_built_flown_saved_and_reopened(open_desk, choose_file, tmp_path):
    bench = Bench(open_desk(Campaign()))
    empty = bench.campaign.copy()
    bench.brush("System")
    for name, point in {"Ash": (5, 10), "Birch": (20, 20), "Cedar": (35, 8)}.items():
        bench.click(point)
        bench.type(name)
    assert [(one.name, one.x, one.y) for one in bench.campaign.systems.values()] == [
        ("Ash", 5, 10),
        ("Birch", 20, 20),
        ("Cedar", 35, 8),
    ]

    bench.double_click("Ash")
    bench.add("Planet", (20, 20), "Hearth")
    bench.set("description", "Home.")
    bench.set("notes", "Mortgaged.")
    bench.add("Moon", "Hearth", "Cinder")
    bench.add("Jump point", (50, 60), "Ash Gate")
    bench.brush("Belt", "Asteroid belt")
    bench.drag((80, 20), (90, 20))
    bench.type("The Grit")
    assert bench.chosen.shape == Belt((80, 20), 9, 11)
    bench.add("Ship", "Hearth", "Acorn")
    bench.set("piloting", "90")

    bench.key("1")
    bench.double_click("Birch")
    bench.add("Jump point", (10, 10), "West Gate")
    bench.add("Jump point", (40, 50), "East Gate")
    bench.key("1")
    bench.double_click("Cedar")
    bench.key("3")
    bench.add("Star", (3, 3), "Cedar A")
    far = bench.add("Planet", orbit_point(bench.session.sheet, 135, 2), "Bough")
    assert (far.orbit, bench.named("Cedar").model, bench.named("Cedar A").orbit) == (Orbit(2, 2), "orbits", None)

    bench.key("1")
    bench.double_click("Ash")
    bench.brush("Link")
    for name in ("Ash Gate", "Birch", "West Gate"):
        bench.click(name)
    bench.click("East Gate")
    bench.choose(bench.inspector.link.editors["to"].combo, "Cedar")
    assert {
        tuple(bench.campaign.places[id].name for id in (lane.a_point, lane.b_point))
        for lane in bench.campaign.lanes.values()
    } == {("Ash Gate", "West Gate"), ("East Gate", "Jump to Birch")}

    bench.key("P")
    bench.plot_to("Bough")
    stages = bench.plotter.option.truth.stages
    assert [stage.step.kind for stage in stages] == ["transit", "jump", "transit", "jump", "transit"]
    for _ in stages:
        bench.roll("30") if bench.runner.stage.step.kind == "transit" else bench.go("Go")
        while bench.runner.flight:  # a random encounter has halted it on the way
            bench.key("A")
    assert (bench.ship.location.place, bench.ship.trip, len(bench.log)) == (far.id, None, 5)
    assert bench.campaign.settings.clock == pytest.approx(sum(entry.hours for entry in bench.log))

    choose_file(tmp_path / "grove.starmap")
    bench.key("Ctrl+S")
    flown = bench.campaign.copy()
    assert not bench.session.document.dirty
    bench.undo_all()
    assert bench.campaign == empty
    while bench.session.document.redo_name:
        bench.session.document.redo()
    bench.key("Ctrl+N")
    assert not bench.campaign.systems
    choose_file(tmp_path / "grove.starmap")
    bench.key("Ctrl+O")
    assert bench.campaign == flown == load(tmp_path / "grove.starmap")


@pytest.mark.parametrize("sample", ["wcrpg", "psiwars", "moo3", "ffg", "brp"])
def test_every_kind_of_record_is_inspected_alone_and_together_without_a_stray_window(open_desk, sample):
    bench, flashes = Bench(open_desk(sample)), Flashes()
    before = bench.campaign.copy()
    tables = [
        list(table) for name, table in before.tables.items() if table and name not in ("log", "handouts", "pictures")
    ]
    QApplication.instance().installEventFilter(flashes)
    try:
        for ids in tables:
            bench.session.select(ids[:1])
            assert bench.inspector.editor("name").get() == bench.chosen.name
            bench.session.select(ids)
            assert (bench.inspector.editor("name") is None) == (len(ids) > 1)
        bench.session.select(ids[0] for ids in tables)
        assert bench.inspector.editor("known")
    finally:
        QApplication.instance().removeEventFilter(flashes)
    assert (flashes.shown, bench.campaign) == ([], before)


def test_a_nav_map_is_derived_and_a_system_generated(open_desk, boxes):
    bench = Bench(open_desk(Campaign()))
    ash, birch = bench.add("System", (5, 5), "Ash"), bench.add("System", (25, 20), "Birch")
    bench.double_click("Ash")
    bench.window.trigger("derive_nav_map")
    assert bench.said[-1] == "Nothing here has an orbit to derive a nav map from."
    bench.key("3")
    bench.add("Planet", orbit_point(bench.session.sheet, 45, 1), "Hearth")
    for _ in range(2):
        bench.keys(Qt.Key.Key_Escape)
    bench.press("Derive a nav map")
    x, y = bench.named("Hearth").square
    assert (bench.session.sheet, x > 50 > y, bench.step) == (Sheet("nav", ash.id), True, "Derive a nav map of Ash")

    boxes.in_dialog("SystemDialog", lambda dialog: dialog.accept())
    bench.window.places.menu_wanted.emit(birch.id, bench.window.pos())  # from the list, while inside another
    bench.pick(QApplication.activePopupWidget(), "Generate this system")
    assert (bench.session.sheet.system, bench.step) == (birch.id, "Generate Birch")
    assert any(place.kind == "star" and place.system == birch.id for place in bench.campaign.places.values())
    assert bench.named("Hearth").system == ash.id
