"""The forms of the rule editor: one part of a rule, and a list of such parts."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Field, fields_of, plain
from navigator.campaign.parts.own_rule import Check
from navigator.errors import NavigatorError
from navigator.figures import worded
from navigator.homebrew.vocabulary import Path
from navigator.ui.dialogs import rule_words as words
from navigator.ui.dialogs.rule_formulas import FormulaBox, Names
from navigator.ui.dialogs.rule_words import Box, Values
from navigator.ui.forms.compound import Context, editor_for
from navigator.ui.forms.editors import Choice, Combo, Editor, Text, Tick
from navigator.ui.forms.rule_parts import AnyValue
from navigator.ui.widgets import boxed, button, column, label, literal, row, tip

_TITLE_WIDTH = 150


class FormPlace(NamedTuple):
    """Where in the rule a form is, and what it asks of the dialog."""

    path: Callable[[], Path]  # a function, because parts move up when one before them is removed
    names_at: Callable[[Path], Names]
    focused: Callable[[FormulaBox], None]
    typing: Callable[[], None]

    def below(self, step: Callable[[], str | int]) -> "FormPlace":
        return self._replace(path=lambda: (*self.path(), step()))


class Nested(Editor):
    """An editor of something that has parts."""

    def editor_at(self, path: Path) -> Editor:
        """The editor of the value that the path leads to, or of the nearest that holds it."""
        raise NotImplementedError

    def mark(self, *, wrong: bool) -> None:
        """The message says which part is wrong."""


def editor_at(editor: Editor, path: Path) -> Editor:
    return editor.editor_at(path) if path and isinstance(editor, Nested) else editor


class Suggested(Editor):
    """Free text, with the usual answers a click away."""

    def __init__(self, suggestions: Sequence[str]) -> None:
        super().__init__()
        self.combo = Combo()
        self.combo.setEditable(True)
        self.combo.setInsertPolicy(Combo.InsertPolicy.NoInsert)
        self.combo.addItems(list(suggestions))
        self.combo.setLineEdit(line := QLineEdit())
        self.combo.setCompleter(None)  # type: ignore[arg-type]
        self.line = line
        self.line.setStyleSheet("border: none; padding: 0; background: transparent;")
        self.combo.activated.connect(self.changed)
        self.line.editingFinished.connect(self.changed)
        self.hold(self.combo)

    def get(self) -> str:
        return self.line.text().strip()

    def put(self, value: Any) -> None:
        if value != self.get():
            self.line.setText(value)


class Part(Nested):
    """The boxes that suit one part of a rule as it now is. What is in a box that has gone stays in the rule."""

    def __init__(self, schema: type[msgspec.Struct], place: FormPlace, *beside: QWidget) -> None:
        super().__init__()
        self._schema = schema
        self._place = place
        self._fields = {field.name: field for field in fields_of(schema)}
        self._defaults = {
            one.name: "" if one.default is msgspec.NODEFAULT else plain(one.default) for one in fields_of(schema)
        }
        self._values: Values = dict(self._defaults)
        self._figures_by_kind: dict[str, Values] = {}  # of a check, so that trying another kind loses nothing
        self._unfolded = False
        self._asked: set[str] = set()  # boxes stay once they have been shown
        self.editors: dict[str, Editor] = {}
        self._rows: dict[str, tuple[QWidget, Callable[[str], None]]] = {}
        self._shown: list[Box] = []
        self._head = row()
        self._body = column(spacing=4)
        self.more = button("More", self._unfold, role="flat", symbol="caret-down", hint="All else that this can hold")
        top = row(self._head, spacing=2)
        for widget in (self.more, *beside):
            top.addWidget(widget, 0, Qt.AlignmentFlag.AlignBottom)
        top.setStretch(0, 1)
        self.setLayout(column(top, self._body, spacing=5))

    def get(self) -> Values:
        values = self._values | {box.name: self.editors[box.name].get() for box in self._shown}
        try:
            return words.as_meant(self._schema, values)
        except NavigatorError:  # it stays as typed, and the rule's own checks say what is wrong with it
            return values

    def put(self, value: Any) -> None:
        self._values = words.as_shown(self._schema, self._defaults | value)
        self._lay_out(filling=True)

    def editor_at(self, path: Path) -> Editor:
        return editor_at(self.editors[str(path[0])], path[1:]) if path[0] in self.editors else self

    def _edited(self, name: str) -> None:
        before = self._values
        self._values = self.get()
        retyped = self._schema is Check and before["kind"] != self._values["kind"]
        if retyped:
            self._figures_by_kind[before["kind"]] = {figure: self._values[figure] for figure in words.ROLL_FIGURES}
            kept = self._figures_by_kind.get(self._values["kind"])
            self._values |= kept or words.first_figures(self._values, before["kind"])
            self._asked -= set(words.ROLL_FIGURES)
        self._lay_out(filling=retyped or name == "default")
        self.changed.emit()

    def _unfold(self) -> None:
        self._values = self.get()
        self._unfolded = True
        self._lay_out(filling=False)

    def _lay_out(self, *, filling: bool) -> None:
        boxes = words.boxes_of(self._schema, self._values)
        self._asked |= {one.name for one in boxes if one.where == "more" and self._is_set(one.name)}
        shown = [one for one in boxes if self._unfolded or one.where in ("head", "main") or one.name in self._asked]
        self.more.setVisible(len(shown) < len(boxes))
        fresh = {box.name for box in shown} - {box.name for box in self._shown}
        if shown != self._shown:
            self._arrange(shown)
        for box in shown:
            if filling or box.name in fresh:
                self.editors[box.name].put(self._values[box.name])

    def _is_set(self, name: str) -> bool:
        return bool(self._values[name] != self._defaults[name])

    def _arrange(self, shown: list[Box]) -> None:
        """Rows are moved and never rebuilt, so that the one being typed in keeps the focus."""
        for name in {box.name for box in self._shown} - {box.name for box in shown}:
            self._rows[name][0].hide()
        self._shown = shown
        for box in shown:
            if box.name not in self._rows:
                self._rows[box.name] = self._row(box)
            widget, set_title = self._rows[box.name]
            editor = self.editors[box.name]
            title = box.title or self._fields[box.name].title
            set_title(title)
            if not isinstance(editor, Nested):
                (editor.line if isinstance(editor, Suggested) else editor.focusProxy() or editor).setAccessibleName(
                    title
                )
            if isinstance(editor, Text):
                editor.blank = box.example and f"e.g. {box.example}"
                editor.line.setPlaceholderText(editor.blank)
            layout = self._head if box.where == "head" else self._body
            layout.removeWidget(widget)
            layout.addWidget(widget, {"text": 3, "kind": 2, "ways": 2}.get(box.name, 1) if box.where == "head" else 0)
            widget.show()
        self.setFocusProxy(self.editors[shown[0].name])

    def _row(self, box: Box) -> tuple[QWidget, Callable[[str], None]]:
        field = self._fields[box.name]
        editor = self.editors[box.name] = self._editor(field, box)
        editor.changed.connect(partial(self._edited, box.name))
        if isinstance(editor, Text | Suggested):
            editor.line.textEdited.connect(self._place.typing)
        if isinstance(editor, Nested):
            return editor, lambda title: None
        editor.setToolTip(tip(field.help))
        name = label("", "small" if box.where == "head" else "muted", wrap=box.where != "head")
        if box.where == "head":
            return boxed(column(name, editor, spacing=1)), name.setText
        name.setFixedWidth(_TITLE_WIDTH)
        set_title = editor.box.setText if isinstance(editor, Tick) else name.setText
        return boxed(row(name, editor)), set_title

    def _editor(self, field: Field, box: Box) -> Editor:
        key = f"{self._schema.__name__}.{field.name}"
        place = self._place.below(lambda: field.name)
        if field.editor == "formula":
            formula = FormulaBox(lambda: place.names_at(place.path()))
            formula.focused.connect(lambda: place.focused(formula))
            return formula
        if key in words.SUGGESTIONS:
            return Suggested(words.SUGGESTIONS[key])
        match field.type:
            case inspect.LiteralType():
                return Choice([(words.OPTIONS.get(key, {}).get(one) or worded(one), one) for one in field.choices])
            case inspect.VarTupleType(item_type=inspect.StructType(cls=schema)):
                return PartList(schema, place, field.title, box.example)
            case inspect.StructType(cls=schema):
                return OptionalPart(schema, place, field.title)
            case inspect.FloatType():
                return AnyValue()  # which keeps text that is no number, for the rule's checks to name
        return editor_for(field, Context(Campaign()))


class PartList(Nested):
    """Any number of one kind of part, each on a card. The first result that fits counts, so cards can be moved up."""

    def __init__(self, schema: type[msgspec.Struct], place: FormPlace, title: str, adding: str) -> None:
        super().__init__()
        self._schema = schema
        self._place = place
        self.parts: list[Part] = []
        self._cards = column(spacing=5)
        self._title = label(title.upper(), "heading")
        self._title.setContentsMargins(0, 6, 0, 0)
        self.add = button(adding, self._add, role="flat", symbol="plus")
        self.setLayout(column(self._title, self._cards, row(self.add, None), spacing=3))
        self._title.hide()
        self._up: dict[Part, QWidget] = {}

    def get(self) -> list[Values]:
        return [part.get() for part in self.parts]

    def put(self, value: Any) -> None:
        for part in self.parts[:]:
            self._drop(part)
        for values in value:
            self._append(values)
        self._tidy()

    def editor_at(self, path: Path) -> Editor:
        return editor_at(self.parts[path[0]], path[1:]) if isinstance(path[0], int) and self.parts[path[0] :] else self

    def _append(self, values: Values) -> Part:
        up = button("", lambda: self._move_up(part), role="flat", symbol="arrow-up", hint="Move it up")
        remove = button("", lambda: self._remove(part), role="flat", symbol="x", hint="Remove")
        part: Part = Part(self._schema, self._place.below(lambda: self.parts.index(part)), up, remove)
        self.parts.append(part)
        self._up[part] = up
        part.put(values)
        part.changed.connect(self.changed)
        self._cards.addWidget(card := boxed(column(part, margin=8), "card"))
        card.show()
        return part

    def _drop(self, part: Part) -> None:
        self.parts.remove(part)
        del self._up[part]
        part.blockSignals(True)  # losing the focus must not report what was half typed in it
        if card := part.parentWidget():
            if (focus := self.window().focusWidget()) and card.isAncestorOf(focus):
                self.add.setFocus()
            self._cards.removeWidget(card)
            card.hide()
            card.deleteLater()

    def _tidy(self) -> None:
        self._title.setVisible(bool(self.parts))
        for at, part in enumerate(self.parts):
            self._up[part].setVisible(at > 0 and self._schema.__name__ in ("Check", "Outcome", "Reroll"))

    def _add(self) -> None:
        self._append(words.new_part(self._schema, self.get())).setFocus()
        self._tidy()
        self.changed.emit()

    def _remove(self, part: Part) -> None:
        self._drop(part)
        self._tidy()
        self.changed.emit()

    def _move_up(self, part: Part) -> None:
        at = self.parts.index(part)
        self.parts.insert(at - 1, self.parts.pop(at))
        if card := part.parentWidget():
            self._cards.insertWidget(at - 1, card)
        self._tidy()
        self.changed.emit()


class OptionalPart(Nested):
    """A part that the rule may lack. Unticking it keeps what was typed, in case it is ticked again."""

    def __init__(self, schema: type[msgspec.Struct], place: FormPlace, title: str) -> None:
        super().__init__()
        self._first = words.new_part(schema, ())
        self.present = Tick(literal(title))
        self.part = Part(schema, place)
        self._card = boxed(column(self.part, margin=8), "card")
        self.present.changed.connect(self._toggled)
        self.part.changed.connect(self.changed)
        self.setLayout(column(self.present, self._card))

    def get(self) -> Values | None:
        return self.part.get() if self.present.get() else None

    def put(self, value: Any) -> None:
        self.present.put(value is not None)
        self.part.put(self._first if value is None else value)
        self._card.setVisible(value is not None)

    def editor_at(self, path: Path) -> Editor:
        return self.part.editor_at(path)

    def _toggled(self) -> None:
        self._card.setVisible(self.present.get())
        self.changed.emit()
