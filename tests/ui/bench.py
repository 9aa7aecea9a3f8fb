"""Editing at a desk: the palette, the inspector and the lists, with the mouse and the keys."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location, Orbit
from navigator.campaign.records import Band, Craft, Lane, Place, Settings, Ship, System, Terrain
from navigator.document.document import Document
from navigator.geometry.markers import place_markers, ship_markers
from navigator.geometry.scene import Sheet
from navigator.ui.forms import compound, editors, groups, naming, times
from navigator.ui.forms.form import Form
from tests.ui.desk import LEFT, PLAIN, RIGHT, Desk

NAV, ORBITS, MOONS = Sheet("nav", "Ash"), Sheet("orbits", "Ash"), Sheet("orbits", "Ash", "Hearth")


def grove():
    def place(name, kind, **fields):
        return Place(id=name, name=name, system="Ash", kind=kind, **fields)

    spots = {"Ash": (0.0, 0.0), "Birch": (30.0, 0.0), "Cedar": (30.0, 20.0)}
    return Campaign(
        Settings(id="grove"),
        [
            *(System(id=name, name=name, x=x, y=y) for name, (x, y) in spots.items()),
            Lane(id="lane", a="Ash", b="Birch", a_point="Gate"),
            place("Sun", "star", square=(50.0, 50.0)),
            place("Hearth", "planet", square=(20.0, 20.0), orbit=Orbit(1, 1.0)),
            place("Frost", "gas-giant", square=(70.0, 20.0), orbit=Orbit(2, 5.0)),
            place("Cinder", "moon", parent="Hearth", orbit=Orbit(1, 400_000.0)),
            place("Gate", "jump-point", square=(80.0, 80.0)),
            Terrain(id="Grit", name="Grit", system="Ash", kind="asteroid-belt", band=Band(2.0, 3.0)),
            Ship(id="Acorn", name="Acorn", crewed=True, location=Location(system="Ash", place="Hearth", surface="Pad")),
        ],
    )


class Bench:
    """A desk with the Edit tool in hand. Whatever it does not do itself, the desk does."""

    def __init__(self, desk):
        self.desk, self.inspector, self.tool = desk, desk.window.inspector, desk.window.edit_tool
        self.said = []
        desk.session.said.connect(self.said.append)
        desk.key("E")

    def start_over(self):
        """On a fresh grove. Opening a window for each test would take longer than the tests."""
        window = self.window
        for campaign in (Campaign(), grove()):  # another campaign in between makes the map forget its cameras
            self.session.open(Document(campaign))
        self.runner.set_play_out(False)
        if not self.tool.snapping:
            window.brushes.snap.click()
        window.left.setCurrentWidget(window.places)
        window.show()
        self.activate()
        self.key("E")
        window.map.fit()
        self.said.clear()

    def __getattr__(self, name):
        return getattr(self.desk, name)

    @property
    def chosen(self):
        (record,) = self.session.selected
        return record

    @property
    def step(self):
        return self.session.document.undo_name

    @property
    def problem(self):
        return "".join(form.problem.text() for form in self.inspector.findChildren(Form) if form.problem.isVisible())

    def show(self, sheet):
        self.session.show(sheet)
        self.settle()

    def brush(self, name, kind=None):
        if kind:
            self.choose(self.window.brushes.kinds, kind)
        button = self.window.brushes.buttons[name]
        assert button.isVisible(), name
        QTest.mouseClick(button, LEFT)

    def add(self, brush, where, name):
        self.brush(brush)
        self.click(where)
        self.type(name)
        return self.named(name)

    def select(self, *names):
        self.session.select(self.named(name).id for name in names)
        self.settle()

    def set(self, field, text):
        editor = self.inspector.editor(field)
        assert editor and editor.isVisible(), field
        if isinstance(editor, editors.Choice):
            self.choose(editor.combo, text)
        elif isinstance(editor, editors.Prose):
            editor.text.setFocus()
            editor.text.selectAll()
            QTest.keyClicks(editor.text, text)
        else:
            self.type(text, editor.focusProxy())

    def tick(self, field):
        QTest.mouseClick(box := self.inspector.editor(field).focusProxy(), LEFT, PLAIN, QPoint(7, box.height() // 2))
        self.settle()

    def half_type(self, field, text):
        box = self.inspector.editor(field).focusProxy()
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, text)

    def keys(self, key, modifiers=PLAIN):
        """To whatever has the focus, as a keyboard sends them."""
        QTest.keyClick(QApplication.focusWidget(), key, modifiers)
        self.settle()

    def hold(self, start, *over, modifiers=PLAIN):
        """Press and move, without letting go."""
        self.window.map.setFocus()
        QTest.mousePress(self.window.map.surface, LEFT, modifiers, self.at(start))
        for where in over:
            self.hover(self.at(where), LEFT)

    def let_go(self, where):
        QTest.mouseRelease(self.window.map.surface, LEFT, PLAIN, self.at(where))
        self.settle()

    def pull(self, start, end, modifiers=PLAIN):
        self.hold(start, end, modifiers=modifiers)
        self.let_go(end)

    def at(self, where):
        return where if isinstance(where, QPoint) else self.pixel(where)

    def glyph(self, name):
        """The pixel where a ship or a moon is drawn, aside from the place that it shares."""
        view = self.campaign, self.session.sheet, self.window.map.camera
        spot = next(spot for spot in [*ship_markers(*view), *place_markers(*view)] if spot.record.name == name)
        return QPoint(*map(round, spot.pixel))

    def menu(self, where):
        QTest.mouseClick(self.window.map.surface, RIGHT, PLAIN, self.at(where))
        return QApplication.activePopupWidget()

    def undo_all(self):
        while self.step:
            self.session.document.undo()


@pytest.fixture(scope="module")
def benches():
    yield (kept := [])
    for one in kept:
        one.close()


@pytest.fixture
def bench(qapp, benches):
    if not benches:
        benches.append(Bench(Desk(grove())))
    benches[0].start_over()
    yield benches[0]
    QApplication.clipboard().clear()
    benches[0].session.open(Document(Campaign()))  # so that nothing is written after the test's folder has gone


def enter(editor, value):
    """Give an editor a value, as JSON holds it, through its controls alone."""
    match editor:
        case editors.Tick():
            if editor.get() != value:
                editor.box.click()
        case editors.Choice():
            index = next(i for i in range(editor.combo.count()) if editor.combo.itemData(i) == value)
            editor.combo.setCurrentIndex(index)
            editor.combo.activated.emit(index)
        case editors.Count():
            _type(editor.spin.lineEdit(), str(value), editor.spin)
        case editors.Prose():
            editor.text.selectAll()
            editor.text.insertPlainText(value)
        case editors.Square():
            _type(editor.line, "{:.0f}x{:.0f}".format(*value) if value else "")
        case times.Date() | naming.Whereabouts():
            text = "" if value is None else editor.written(value)
            editor.written(0.0 if isinstance(editor, times.Date) else None)  # so that the text is read, not recalled
            _type(
                editor.line,
                text.replace(" ", "/", 1)
                if isinstance(editor, naming.Whereabouts) and "place" not in value and len(value) > 1
                else text,
            )
        case editors.Text():
            _type(editor.line, "" if value is None else str(value))
        case naming.Searched():
            editor.box.picked.emit(value)
        case groups.CraftGroup():
            for id in value:
                editor.take(Craft(id=id))
        case compound.Row():
            for part, item in zip(editor.parts, value, strict=True):
                enter(part, item)
        case compound.Items():
            for item in value:
                editor.add.click()
                enter(editor.parts[-1], item)
        case compound.Group():
            if editor.present and editor.present.get() != (value is not None):
                editor.present.box.click()
            for name, item in reversed((value or {}).items()):  # an outer radius makes room for the inner
                if name in editor.parts:
                    enter(editor.parts[name], item)


def _type(line, text, owner=None):
    line.selectAll()
    line.insert(text)
    QTest.keyClick(owner or line, Qt.Key.Key_Return)
