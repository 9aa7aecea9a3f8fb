"""A form for any struct, from what its fields declare."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Field, fields_of, plain
from navigator.campaign.records import Record
from navigator.campaign.typed import reworded
from navigator.errors import NavigatorError
from navigator.figures import spaced
from navigator.ui.forms.compound import Context, Group, Items, editor_for
from navigator.ui.forms.editors import Choice, Count, Editor, Number, Prose, Text, Tick
from navigator.ui.forms.groups import CraftGroup
from navigator.ui.forms.times import count_from_start
from navigator.ui.widgets import button, label, literal, show_text, tip

HOUSE = "⌂"


class Form(QWidget):
    """Shows one value or several at once, and reports each valid change. It stores nothing itself."""

    edited = Signal(str, object)

    def __init__(
        self,
        schema: type[Struct],
        campaign: Campaign,
        names: Collection[str] | None = None,
        *,
        columns: int = 1,
        explained: bool = False,
        titles: Mapping[str, str] | None = None,
        units: Mapping[str, str] | None = None,
        most: Mapping[str, int] | None = None,
        among: Callable[[Field], Sequence[Record] | None] = lambda field: None,
    ) -> None:
        """`explained` adds each field's help and a reset. `most` limits fields, and leaves out those at 0."""
        super().__init__()
        most = most or {}
        titles = titles or {}
        units = units or {}
        self._types = {field.name: field.type for field in msgspec.structs.fields(schema)}
        declared = {field.name: field for field in fields_of(schema) if field.editor not in ("none", "picture")}
        shown = [name for name in (declared if names is None else names) if name in declared and most.get(name, 1)]
        self.fields = [replace(declared[name], unit=units.get(name, declared[name].unit)) for name in shown]
        self.fields = [replace(f, title=titles[f.name], help="") if f.name in titles else f for f in self.fields]
        self._lines: dict[str, int] = {}  # the free line of the grid under each field
        self._refused: tuple[str, object] = ("", None)  # a field, and the value that it has kept
        self.editors: dict[str, Editor] = {}
        self.resets: dict[str, QPushButton] = {}
        self._values: Sequence[Struct] = ()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(8)
        self._grid.setVerticalSpacing(5)
        self._columns = columns
        self._cell = 0
        for field in self.fields:
            editor = self.editors[field.name] = editor_for(field, Context(campaign, among), most.get(field.name))
            editor.changed.connect(partial(self._changed, field))
            self._lay_out(field, editor, explained)
        count_from_start(self.fields, self.editors)
        narrow = all(isinstance(editor, Count | Tick) for editor in self.editors.values())
        for pair in range(columns):
            self._grid.setColumnStretch(pair * 2, 0 if columns > 1 else 9 if narrow else 2)
            self._grid.setColumnStretch(pair * 2 + 1, 3)
        self.problem = label("", "danger")
        self._grid.addWidget(self.problem, self._grid.rowCount() + 1, 0, 1, -1)
        self.problem.hide()

    def show_values(self, values: Sequence[Struct]) -> None:
        self._values = values
        for field in self.fields:
            first = getattr(values[0], field.name)
            editor = self.editors[field.name]
            if self._refused == (field.name, first):
                continue  # what was typed stays, to be put right
            if self._refused[0] == field.name:
                self.complain("")
            editor.put(plain(first))
            if any(getattr(value, field.name) != first for value in values[1:]):
                editor.put_several()
            if reset := self.resets.get(field.name):
                reset.setEnabled(first != field.default)

    def complain(self, text: str, name: str = "") -> None:
        """Under the field of that name, which keeps what was typed in it."""
        if self._refused[0]:
            self.editors[self._refused[0]].mark(wrong=False)
        self._refused = (name, getattr(self._values[0], name) if name and self._values else None)
        if name:
            self.editors[name].mark(wrong=True)
            self._grid.removeWidget(self.problem)
            self._grid.addWidget(self.problem, self._lines[name], 0, 1, self._columns * 2)
            if reset := self.resets.get(name):
                reset.setEnabled(True)
        show_text(self.problem, text)

    def forget(self) -> None:
        """Before showing other things."""
        self.complain("")
        for editor in self.editors.values():
            editor.forget()

    def _lay_out(self, field: Field, editor: Editor, explained: bool) -> None:
        title = field.title + (f" {HOUSE}" if field.house else "")
        help = spaced(field.help, "A house value." if field.house else "")
        control = editor.focusProxy() or editor
        control.setAccessibleName(field.title)
        control.setAccessibleDescription(help)
        editor.setToolTip(tip(help))
        wide = isinstance(editor, Prose | Items | Group | CraftGroup)
        if wide:
            self._cell += -self._cell % self._columns
        row, pair = divmod(self._cell, self._columns)
        self._cell += self._columns if wide else 1
        # Four lines to a row, of which the empty ones take no room: name, wide editor, complaint, help.
        line = row * 4
        across = self._columns * 2 if wide else 2
        self._lines[field.name] = line + 2
        if isinstance(editor, Tick):
            editor.box.setText(literal(title))
        if isinstance(editor, Tick) or (isinstance(editor, Group) and editor.present):
            self._grid.addWidget(editor, line, pair * 2, 1, across)
        else:
            name = label(title, "muted", wrap=self._columns == 1 or len(title) > 11)
            name.setToolTip(tip(help))
            self._grid.addWidget(name, line, pair * 2, 1, across if wide else 1)
            self._grid.addWidget(editor, *((line + 1, 0, 1, across) if wide else (line, pair * 2 + 1, 1, 1)))
        if explained:
            self._explain(field, editor, line)

    def _explain(self, field: Field, editor: Editor, line: int) -> None:
        note = label(field.help, "small")
        note.setContentsMargins(0, 0, 0, 7)
        self._grid.addWidget(note, line + 3, 0, 1, 2)
        if not field.help:
            note.hide()
        # What the GM wrote has no default worth going back to.
        if not isinstance(editor, Prose) and type(editor) is not Text:
            self.resets[field.name] = button(
                "",
                partial(self._accept, field, field.default),
                role="flat",
                symbol="arrow-counter-clockwise",
                hint=f"Reset “{field.title}”{_default_of(field, editor)}",
            )
            self._grid.addWidget(self.resets[field.name], line, 2, Qt.AlignmentFlag.AlignTop)

    def _changed(self, field: Field) -> None:
        try:
            value = msgspec.convert(self.editors[field.name].get(), self._types[field.name])
            for one in self._values[:1]:
                msgspec.structs.replace(one, **{field.name: value})
        except NavigatorError as error:
            self.complain(f"{field.title}: {error}", field.name)
        except (msgspec.ValidationError, ValueError) as error:
            self.complain(f"{_subject(field, self.editors[field.name], error)} {reworded(error)}", field.name)
        else:
            self._accept(field, value)

    def _accept(self, field: Field, value: Any) -> None:
        if self._refused[0] == field.name:
            self.editors[field.name].put(plain(value))  # after a reset, which may change nothing that is stored
        if self._refused[0] in ("", field.name):
            self.complain("")
        self.edited.emit(field.name, value)


def _subject(field: Field, editor: Editor, error: Exception) -> str:
    """The field's title, or that of its part at fault."""
    parts = editor.parts if isinstance(editor, Group) else {}
    part = parts.get(str(error).rpartition("$.")[2].rstrip("`"))
    return (part.focusProxy() or part).accessibleName() if part else field.title


def _default_of(field: Field, editor: Editor) -> str:
    if isinstance(editor, Choice):
        return "".join(f" to {text}" for text, value in editor.choices if value == field.default)
    if isinstance(editor, Number | Count) and field.default is not None:
        return f" to {field.default:.12g} {field.unit}".rstrip()
    return ""
