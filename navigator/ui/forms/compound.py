"""The editor that suits a field's type, and those made of other editors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import msgspec
from msgspec import inspect
from PySide6.QtWidgets import QGridLayout, QWidget

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Field, fields_of, plain
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Record
from navigator.errors import NavigatorError
from navigator.figures import count, worded
from navigator.ui.forms import editors
from navigator.ui.forms.editors import Editor
from navigator.ui.forms.groups import CraftGroup
from navigator.ui.forms.naming import LISTED, SEARCHED, Listed, Searched, Whereabouts
from navigator.ui.forms.rule_parts import AnyValue, Harder, TableRows, areas_of, as_asked
from navigator.ui.forms.times import count_from_start, time_editor
from navigator.ui.widgets import boxed, button, clear, column, label, literal, row, tip

# Whole numbers with no more than this range get arrows.
_STEPPED = 200
_INDENT = 23
_FEW = 6  # with more fields than this, only the quick ones and those that are set show until the rest are asked for
_SPECIAL: dict[str, Callable[[], Editor]] = {"scalar": AnyValue, "rows": TableRows, "harder": Harder}
_DIFFERING = "These differ. Select one thing to change them."


@dataclass(frozen=True)
class Context:
    campaign: Campaign
    among: Callable[[Field], Sequence[Record] | None] = lambda field: None  # narrows what an id may be


def editor_for(field: Field, context: Context, most: int | None = None) -> Editor:
    kind = field.type.type if isinstance(field.type, inspect.Metadata) else field.type
    if isinstance(kind, inspect.FloatType) and (timed := time_editor(field, context.campaign)):
        return timed
    if field.editor in _SPECIAL:
        return _SPECIAL[field.editor]()
    if field.editor == "group":
        return CraftGroup(context.campaign)
    if field.editor == "area":
        return Listed(context.campaign, partial(areas_of, context.campaign), required=False)
    match kind:
        case inspect.BoolType() if not field.optional:
            return editors.Tick()
        case inspect.BoolType():
            return editors.Choice([("Not set", None), ("Yes", True), ("No", False)])
        case inspect.LiteralType():
            choices = [(_worded(v), v) for v in field.choices]
            return editors.Choice([("Not set", None), *choices] if field.optional else choices)
        case inspect.IntType(ge=least, le=top):
            top = top if most is None else most
            if not field.optional and top is not None and top - (least or 0) <= _STEPPED:
                return editors.Count(least or 0, top, field.unit)
            return editors.Number(field.unit, whole=True, optional=field.optional)
        case inspect.FloatType():
            return editors.Number(field.unit, whole=False, optional=field.optional)
        case inspect.StrType() if field.refers in context.campaign.tables:
            table = context.campaign.tables[field.refers]
            narrowed = context.among(field) is not None
            if narrowed or len(table) <= LISTED or field.refers not in SEARCHED:

                def records() -> Sequence[Record]:
                    return [*table.values()] if (some := context.among(field)) is None else some

                return Listed(context.campaign, records, required=field.default is msgspec.NODEFAULT)
            return Searched(context.campaign, field.refers)
        case inspect.StrType():
            return {"prose": editors.Prose, "colour": editors.Colour}.get(field.editor, editors.Text)()
        case inspect.TupleType() if field.name == "square":
            return editors.Square(blank="Not on the nav map")
        case inspect.TupleType(item_types=items):
            return Row([editor_for(replace(_inner(field, item), optional=field.optional), context) for item in items])
        case inspect.VarTupleType(item_type=item):
            return Items(_inner(field, item), context)
        case inspect.StructType() if kind.cls is Location:
            return Whereabouts(context.campaign)
        case inspect.StructType() | inspect.UnionType():
            return Group(field, context)
    raise TypeError(f"no editor for {field.name}")


def _worded(choice: object) -> str:
    return (worded(choice) or "None") if isinstance(choice, str) and choice not in ("kps", "kph") else str(choice)


def _inner(field: Field, kind: inspect.Type) -> Field:
    return replace(field, type=kind.type if isinstance(kind, inspect.Metadata) else kind, optional=False, name="")


def _blank(kind: inspect.Type) -> Any:
    """A first value, for something just added."""
    match kind:
        case inspect.Metadata():
            return _blank(kind.type)
        case inspect.IntType() | inspect.FloatType():
            return max(kind.ge or 0, min(1, kind.le or 1))
        case inspect.LiteralType():
            return kind.values[0]
        case inspect.TupleType():
            return [_blank(item) for item in kind.item_types]
        case inspect.StructType() if kind.cls is not Location:
            return {field.name: _blank(field.type) for field in kind.fields if field.required}
    return ""


def _is_filled(part: Editor) -> bool:
    try:
        return part.get() not in ("", None, ["", ""])
    except NavigatorError:
        return True


class Row(Editor):
    """A point, or a detail's name and text."""

    def __init__(self, parts: list[Editor]) -> None:
        super().__init__()
        self.parts = parts
        self.setLayout(row(*parts, spacing=4))
        self.setFocusProxy(parts[0].focusProxy() or parts[0])
        for part in parts:
            part.changed.connect(self.changed)

    def get(self) -> list[Any] | None:
        values = [part.get() for part in self.parts]
        if 0 < values.count(None) < len(values):
            raise NavigatorError("Give both numbers, or neither.")
        return None if None in values else values

    def put(self, value: Any) -> None:
        for part, item in zip(self.parts, value or [None] * len(self.parts), strict=True):
            part.put(item)

    def put_several(self) -> None:
        for part in self.parts:
            part.put_several()

    def mark(self, *, wrong: bool) -> None:
        for part in self.parts:
            part.mark(wrong=wrong)


class Items(Editor):
    """Any number of one kind of value. A row that names nothing yet is shown, but not stored."""

    def __init__(self, item: Field, context: Context) -> None:
        super().__init__()
        self._item = item
        self._context = context
        self._lines: dict[Editor, QWidget] = {}
        self._rows = column(spacing=4)
        self.add = button("Add", self._add, role="flat", symbol="plus")
        self._differing = label(_DIFFERING, "small")
        self.setLayout(column(self._rows, self._differing, row(self.add, None), spacing=2))
        self._differing.hide()
        self.setFocusProxy(self.add)

    @property
    def parts(self) -> list[Editor]:
        return list(self._lines)

    def get(self) -> list[Any]:
        return [part.get() for part in self.parts if _is_filled(part)]

    def put(self, value: Any) -> None:
        self._differing.hide()
        self.add.show()
        filled = [part for part in self.parts if _is_filled(part)]
        if len(filled) != len(value):
            for part in self.parts[len(value) :]:
                self._drop(part)
            filled = [*self.parts, *(self._append() for _ in value[len(self._lines) :])]
        for part, item in zip(filled, value, strict=True):
            part.put(item)

    def put_several(self) -> None:
        self.put([])
        self.add.hide()
        self._differing.show()

    def forget(self) -> None:
        for part in self.parts:
            if not _is_filled(part):
                self._drop(part)

    def _append(self) -> Editor:
        part = editor_for(self._item, self._context)
        part.changed.connect(self.changed)
        for box, hint in zip(part.parts, ("Name", "Text"), strict=False) if isinstance(part, Row) else [(part, "")]:
            (box.focusProxy() or box).setAccessibleName(f"{self._item.title} {hint}".strip())
            if type(box) is editors.Text:
                box.blank = hint
        remove = button("", partial(self._remove, part), role="flat", symbol="x", hint="Remove")
        nested = isinstance(part, Group)
        line = row(part, remove, spacing=2, margin=5 * nested, grow=0)
        self._lines[part] = boxed(line, ("card" if nested else ""))
        self._rows.addWidget(self._lines[part])
        return part

    def _drop(self, part: Editor) -> None:
        line = self._lines.pop(part)
        part.blockSignals(True)  # losing the focus must not report what was half typed in it
        line.hide()
        line.deleteLater()

    def _add(self) -> None:
        part = self._append()
        part.put(_blank(self._item.type))
        self._lines[part].show()
        part.setFocus()
        self.changed.emit()

    def _remove(self, part: Editor) -> None:
        self._drop(part)
        self.changed.emit()


class Group(Editor):
    """A nested struct, or whichever of several a tagged value is. An optional one has a box to tick."""

    def __init__(self, field: Field, context: Context) -> None:
        super().__init__()
        self._field = field
        self._context = context
        members = field.type.types if isinstance(field.type, inspect.UnionType) else (field.type,)
        self._kinds = {kind.tag: kind for kind in members if isinstance(kind, inspect.StructType)}
        self._value: dict[str, Any] | None = None
        self._shown: object = None
        self.parts: dict[str, Editor] = {}
        self._corners = label("", "small")
        self._grid = QGridLayout()
        self._grid.setColumnStretch(0, 2)
        self._grid.setColumnStretch(1, 3)
        self._grid.setHorizontalSpacing(8)
        self._grid.setVerticalSpacing(5)
        self.present = editors.Tick(literal(field.title)) if field.optional else None
        self.more = button("More", self._unfold, role="flat", symbol="caret-down")
        self._unfolded = False
        self.setLayout(
            column(*filter(None, [self.present]), self._corners, self._grid, row(self.more, None), spacing=5)
        )
        self.more.hide()
        self._corners.setIndent(_INDENT)
        self._corners.hide()
        if self.present:
            self.present.changed.connect(self._toggled)
            self.setFocusProxy(self.present.box)

    def get(self) -> dict[str, Any] | None:
        if self._value is None:
            return None
        value = self._value | {name: part.get() for name, part in self.parts.items()}
        needed = [f.name for f in fields_of(self._kinds[value.get("type")].cls) if f.default is msgspec.NODEFAULT]
        return None if any(value[name] == "" for name in needed) else value

    def put(self, value: Any) -> None:
        self._value = value
        self.setEnabled(True)
        if self.present:
            self.present.put(value is not None)
        kind = None if value is None else self._kinds[value.get("type")]
        fields = [f for f in fields_of(kind.cls) if f.editor != "none" and f.name != "corners"] if kind else []
        every = len(fields)
        if every > _FEW and any(field.quick for field in fields) and not self._unfolded:
            fields = [
                f for f in fields if f.quick or f.name in self.parts or value.get(f.name, d := plain(f.default)) != d
            ]
            fields.sort(key=lambda field: isinstance(field.type, inspect.VarTupleType))
        self.more.setVisible(len(fields) < every)
        if (shown := (kind, {field.name for field in fields})) != self._shown:
            self._shown = shown
            self._build(fields)
        for field in fields:
            self.parts[field.name].put(value[field.name] if field.name in value else plain(field.default))
        corners = len(value.get("corners", ())) if value else 0
        self._corners.setText(f"{count(corners, 'corner')}. Drag them on the map; double-click one to remove it.")
        self._corners.setVisible(bool(corners))

    def put_several(self) -> None:
        self.put(None)
        self.setEnabled(False)
        self._corners.setText(_DIFFERING)
        self._corners.show()

    def mark(self, *, wrong: bool) -> None:
        """The message says which part is wrong."""

    def _build(self, fields: list[Field]) -> None:
        for part in self.parts.values():
            part.blockSignals(True)
        self.parts = {}
        clear(self._grid)
        for line, field in enumerate(map(as_asked, fields)):
            # A radius is in the unit of whatever it belongs to.
            inherits = not field.unit and isinstance(field.type, inspect.FloatType)
            part = editor_for(replace(field, unit=self._field.unit) if inherits else field, self._context)
            (part.focusProxy() or part).setAccessibleName(field.title)
            part.setToolTip(tip(field.help))
            part.changed.connect(self.changed)
            name = label(field.title, "muted")
            name.setIndent(_INDENT if self._field.name else 0)
            wide = isinstance(part, Items | Group)
            if isinstance(part, Group) and part.present:
                name.setText("")
            self._grid.addWidget(name, line * 2, 0, 1, 2 if wide else 1)
            self._grid.addWidget(part, *((line * 2 + 1, 0, 1, 2) if wide else (line * 2, 1, 1, 1)))
            self.parts[field.name] = part
        count_from_start(fields, self.parts)
        if self.parts and not self.present:
            self.setFocusProxy(next(iter(self.parts.values())))

    def _unfold(self) -> None:
        value = self.get() or self._value
        self._unfolded = True
        self.put(value)

    def _toggled(self) -> None:
        tag, kind = next(iter(self._kinds.items()))
        self.put(_blank(kind) | ({"type": tag} if tag else {}) if self._value is None else None)
        self.changed.emit()
