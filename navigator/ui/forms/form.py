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
from navigator.ui.forms.compound import Context, Items, editor_for
from navigator.ui.forms.editors import Count, Editor, Prose, Tick
from navigator.ui.widgets import button, label, literal, tip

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
        most: Mapping[str, int] | None = None,
        among: Callable[[Field], Sequence[Record] | None] = lambda field: None,
    ) -> None:
        """`explained` adds each field's help and a reset. `most` limits fields, and leaves out those at 0."""
        super().__init__()
        most = most or {}
        self._types = {field.name: field.type for field in msgspec.structs.fields(schema)}
        self.fields = [
            replace(field, title=titles[field.name], help="") if titles and field.name in titles else field
            for field in fields_of(schema)
            if field.editor != "none" and (names is None or field.name in names) and most.get(field.name, 1)
        ]
        self.editors: dict[str, Editor] = {}
        self.resets: dict[str, QPushButton] = {}
        self._values: Sequence[Struct] = ()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(8)
        self._grid.setVerticalSpacing(5)
        self._columns, self._cell = columns, 0
        for field in self.fields:
            editor = self.editors[field.name] = editor_for(field, Context(campaign, among), most.get(field.name))
            editor.changed.connect(partial(self._changed, field))
            self._lay_out(field, editor, explained)
        narrow = all(isinstance(editor, Count | Tick) for editor in self.editors.values())
        for pair in range(columns):
            self._grid.setColumnStretch(pair * 2, 0 if columns > 1 else 9 if narrow else 2)
            self._grid.setColumnStretch(pair * 2 + 1, 3)
        self.problem = label("", "danger")
        self._grid.addWidget(self.problem, self._grid.rowCount(), 0, 1, -1)
        self.problem.hide()

    def show_values(self, values: Sequence[Struct]) -> None:
        self._values = values
        for field in self.fields:
            first, editor = getattr(values[0], field.name), self.editors[field.name]
            editor.put(plain(first))
            if any(getattr(value, field.name) != first for value in values[1:]):
                editor.put_several()
            if reset := self.resets.get(field.name):
                reset.setEnabled(first != field.default)

    def complain(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))

    def _lay_out(self, field: Field, editor: Editor, explained: bool) -> None:
        title = field.title + (f" {HOUSE}" if field.house else "")
        help = " ".join(filter(None, [field.help, "A house value." if field.house else ""]))
        control = editor.focusProxy() or editor
        control.setAccessibleName(field.title)
        control.setAccessibleDescription(help)
        editor.setToolTip(tip(help))
        wide = isinstance(editor, Prose | Items)
        if wide:
            self._cell += -self._cell % self._columns
        line, pair = divmod(self._cell, self._columns)
        name = label(title, "muted", wrap=self._columns == 1)
        name.setToolTip(tip(help))
        if isinstance(editor, Tick):
            editor.box.setText(literal(title))
            self._grid.addWidget(editor, line, pair * 2, 1, 2)
        elif wide:
            self._grid.addWidget(name, line, 0, 1, self._columns * 2)
            self._grid.addWidget(editor, line + 1, 0, 1, self._columns * 2)
        else:
            self._grid.addWidget(name, line, pair * 2)
            self._grid.addWidget(editor, line, pair * 2 + 1)
        self._cell += 2 * self._columns if wide else 1
        if explained:
            reset = partial(self._accept, field, field.default)
            self.resets[field.name] = button(
                "", reset, role="flat", symbol="arrow-counter-clockwise", hint=f"Reset {field.title}"
            )
            self._grid.addWidget(self.resets[field.name], line, 2, Qt.AlignmentFlag.AlignTop)
            note = label(help, "small")
            note.setContentsMargins(0, 0, 0, 7)
            self._grid.addWidget(note, self._cell, 0, 1, 2)
            self._cell += 1

    def _changed(self, field: Field) -> None:
        try:
            value = msgspec.convert(self.editors[field.name].get(), self._types[field.name])
            for one in self._values[:1]:
                msgspec.structs.replace(one, **{field.name: value})
        except NavigatorError as error:
            self.complain(f"{field.title}: {error}")
        except (msgspec.ValidationError, ValueError) as error:
            self.complain(f"{field.title} {reworded(error)}")
        else:
            self._accept(field, value)

    def _accept(self, field: Field, value: Any) -> None:
        self.complain("")
        self.edited.emit(field.name, value)
