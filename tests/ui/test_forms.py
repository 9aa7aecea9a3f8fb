"""Forms built from declarations."""

from typing import Annotated

import pytest
from msgspec import NODEFAULT
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import GM, Point, Value, about, fields_of, plain
from navigator.campaign.parts.shapes import Belt, Circle, Polygon
from navigator.campaign.records import Place, System
from navigator.files.samples import SAMPLES, load_sample
from navigator.rulesets import rulebook
from navigator.ui.forms.form import Form
from navigator.ui.forms.naming import LISTED, Searched
from tests.ui.bench import enter


class Held:
    """A form and the value that it edits."""

    def __init__(self, qtbot, value, campaign=None):
        self.form, self.said = Form(type(value), campaign or Campaign()), []
        qtbot.addWidget(self.form)
        self.form.edited.connect(self._edited)
        self.show(value)

    def show(self, value):
        self.value = value
        self.form.show_values([value])

    def _edited(self, name, value):
        self.said.append(value)
        self.show(replace(self.value, **{name: value}))


def values_of(campaign):
    """Every record that the window edits, and each ruleset's own fields on it."""
    for record in [campaign.settings, *campaign]:
        if record.table not in ("log", "handouts", "pictures"):
            yield record
            yield from (rulebook().schemas[id][type(record)].of(record) for id in getattr(record, "rules", ()))


def blank(field, value):
    """What the field holds before anything is entered. Which shape an outline has is settled by drawing it."""
    if isinstance(value, Circle | Belt):
        return Circle((0.0, 0.0), 1.0) if isinstance(value, Circle) else Belt((0.0, 0.0), 0.0, 1.0)
    return type(value)() if field.default is NODEFAULT else field.default


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_value_in_a_sample_can_be_entered(qtbot, sample):
    campaign, forms, done = load_sample(sample), {}, set()
    for wanted in values_of(campaign):
        kind = type(wanted)
        held = forms[kind] = forms.get(kind) or Held(qtbot, wanted, campaign)
        for field in held.form.fields:
            value, editor = getattr(wanted, field.name), held.form.editors[field.name]
            if (kind, field.name, value) in done or isinstance(value, Polygon):  # polygons are drawn on the map
                continue
            done.add((kind, field.name, value))
            held.show(replace(wanted, **{field.name: blank(field, value)}))
            enter(editor, plain(value))
            assert (getattr(held.value, field.name), held.form.problem.text()) == (value, ""), (wanted, field.name)
    assert len(done) > 100


def test_every_schema_of_every_ruleset_has_a_form_that_gives_back_its_defaults(qtbot):
    for schema in (schema for own in rulebook().schemas.values() for schema in own.values()):
        held = Held(qtbot, schema())
        assert len(held.form.fields) == sum(field.editor != "none" for field in fields_of(schema))
        for editor in held.form.editors.values():
            editor.changed.emit()
        assert (held.value, len(held.said)) == (schema(), len(held.form.fields))


class Order(Value, frozen=True):
    point: Annotated[Point | None, about("Point", GM)] = None
    dice: Annotated[int, about("Dice", GM, ge=0, le=9)] = 0
    system: Annotated[str, about("System", GM, refers="systems")] = ""


def test_an_optional_point_takes_both_numbers_or_neither(qtbot):
    held = Held(qtbot, Order())
    x, y = held.form.editors["point"].parts
    enter(x, "1,5")
    assert held.form.problem.text() == "Point: Give both numbers, or neither."
    enter(y, " −2 ")
    assert (held.value.point, held.form.problem.text()) == ((1.5, -2), "")


def test_a_count_that_differs_is_blank_until_typed_even_as_the_first_has_it(qtbot):
    held = Held(qtbot, Order(dice=3))
    held.form.show_values([Order(dice=3), Order(dice=5)])
    spin = held.form.editors["dice"].spin
    assert spin.text() == ""
    QTest.keyClick(spin, Qt.Key.Key_Return)
    assert held.said == []
    QTest.keyClicks(spin, "3\r")
    assert set(held.said) == {3}


def test_a_rounded_number_is_not_stored_when_its_neighbour_changes(qtbot):
    held = Held(qtbot, Order(point=(1 / 3, 2.0)))
    enter(held.form.editors["point"].parts[1], 5)
    assert held.value.point == (1 / 3, 5)


def test_among_many_systems_one_is_found_by_name_and_never_guessed(qtbot):
    systems = [System(id=f"id{n}", name=f"Star {n}", x=float(n), y=0.0) for n in range(LISTED + 1)]
    held = Held(qtbot, Order(), Campaign(records=[*systems, Place(id="port", name="Starport", system="id1")]))
    editor = held.form.editors["system"]
    assert isinstance(editor, Searched)
    outcomes = [("STAR 1", "id1", ""), ("star", "id1", "several things"), ("Starport", "id1", "Nothing"), ("", "", "")]
    for text, system, problem in outcomes:
        editor.box.setText(text)
        editor.box.setModified(True)
        QTest.keyClick(editor.box, Qt.Key.Key_Return)
        assert (held.value.system, bool(held.form.problem.text())) == (system, bool(problem))
        assert problem in held.form.problem.text()
