"""The editor that suits a field's type, and those made of other editors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import msgspec
from msgspec import inspect
from PySide6.QtWidgets import QGridLayout

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Field, fields_of
from navigator.campaign.records import Record
from navigator.figures import worded
from navigator.ui.forms import editors
from navigator.ui.forms.editors import Editor
from navigator.ui.forms.naming import LISTED, Listed, Searched
from navigator.ui.widgets import button, clear, column, label, row

# Whole numbers with no more than this range get arrows.
_STEPPED = 200


@dataclass(frozen=True)
class Context:
    campaign: Campaign
    among: Callable[[Field], Sequence[Record] | None] = lambda field: None  # narrows what an id may be


def editor_for(field: Field, context: Context, most: int | None = None) -> Editor:
    kind = field.type.type if isinstance(field.type, inspect.Metadata) else field.type
    match kind:
        case inspect.BoolType() if not field.optional:
            return editors.Tick()
        case inspect.BoolType():
            return editors.Choice([("Not set", None), ("Yes", True), ("No", False)])
        case inspect.LiteralType():
            choices = [(v if v in ("kps", "kph") else worded(str(v)) or "None", v) for v in field.choices]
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
            if narrowed or len(table) <= LISTED or field.refers not in ("systems", "places", "lanes"):
                return Listed(context.campaign, lambda: (context.among(field) or []) if narrowed else [*table.values()])
            return Searched(context.campaign, field.refers)
        case inspect.StrType():
            return {"prose": editors.Prose, "colour": editors.Colour}.get(field.editor, editors.Text)()
        case inspect.TupleType() if field.name == "square":
            return editors.Square(blank="Not on the nav map")
        case inspect.TupleType(item_types=items):
            return Row([editor_for(_inner(field, item), context) for item in items])
        case inspect.VarTupleType(item_type=item):
            return Items(_inner(field, item), context)
        case inspect.StructType() | inspect.UnionType():
            return Group(field, context)
    raise TypeError(f"no editor for {field.name}")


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
        case inspect.StructType():
            return {field.name: _blank(field.type) for field in kind.fields if field.required}
    return ""


class Row(Editor):
    """A point, or a detail's name and text."""

    def __init__(self, parts: list[Editor]) -> None:
        super().__init__()
        self._parts = parts
        self.hold(*parts)
        for part in parts:
            part.changed.connect(self.changed)

    def get(self) -> list[Any]:
        return [part.get() for part in self._parts]

    def put(self, value: Any) -> None:
        for part, item in zip(self._parts, value, strict=True):
            part.put(item)


class Items(Editor):
    """Any number of one kind of value."""

    def __init__(self, item: Field, context: Context) -> None:
        super().__init__()
        self._item, self._context = item, context
        self.parts: list[Editor] = []
        self._stored: Any = None
        self._rows = column(spacing=4)
        self.add = button("Add", self._add, role="flat", symbol="plus")
        self.setLayout(column(self._rows, row(self.add, None), spacing=2))
        self.setFocusProxy(self.add)

    def get(self) -> list[Any]:
        """A row that names nothing yet is not stored."""
        return [value for part in self.parts if (value := part.get()) not in ("", None)]

    def put(self, value: Any) -> None:
        if len(value) != len(self.parts) and value == self._stored:
            return  # keep a row that is still being filled in
        self._stored = value
        if len(value) != len(self.parts):
            self._build(len(value))
        for part, item in zip(self.parts, value, strict=True):
            part.put(item)

    def _build(self, rows: int) -> None:
        clear(self._rows)
        self.parts = []
        for _ in range(rows):
            self._append()

    def _append(self) -> Editor:
        part = editor_for(self._item, self._context)
        part.changed.connect(self.changed)
        part.setAccessibleName(self._item.title)
        remove = button("", partial(self._remove, part), role="flat", symbol="x", hint="Remove")
        line = row(part, remove, spacing=2)
        line.setStretch(0, 1)
        self._rows.addLayout(line)
        self.parts.append(part)
        return part

    def _add(self) -> None:
        part = self._append()
        part.put(_blank(self._item.type))
        part.setFocus()
        self.changed.emit()

    def _remove(self, gone: Editor) -> None:
        values = [part.get() for part in self.parts if part is not gone]
        self._build(len(values))
        self.put([value for value in values if value is not None])
        self.changed.emit()


class Group(Editor):
    """A nested struct, or whichever of several a tagged value is."""

    def __init__(self, field: Field, context: Context) -> None:
        super().__init__()
        self._field, self._context = field, context
        members = field.type.types if isinstance(field.type, inspect.UnionType) else (field.type,)
        self._kinds = {kind.tag: kind for kind in members if isinstance(kind, inspect.StructType)}
        self._value: dict[str, Any] | None = None
        self._shown: object = ()
        self.parts: dict[str, Editor] = {}
        self._present = editors.Tick("")
        self._present.changed.connect(self._toggled)
        self._grid = QGridLayout()
        self._grid.setColumnStretch(1, 1)
        self._grid.setSpacing(4)
        self.setLayout(column(*([self._present] if field.optional else []), self._grid, spacing=4))
        self.setFocusProxy(self._present)

    def get(self) -> dict[str, Any] | None:
        if self._value is None:
            return None
        value = self._value | {name: part.get() for name, part in self.parts.items()}
        needed = [f.name for f in fields_of(self._kinds[value.get("type")].cls) if f.default is msgspec.NODEFAULT]
        return None if any(value[name] == "" for name in needed) else value

    def put(self, value: Any) -> None:
        self._value = value
        self._present.put(value is not None)
        kind = None if value is None else self._kinds[value.get("type")]
        fields = [field for field in fields_of(kind.cls) if field.editor != "none"] if kind else []
        if kind is not self._shown:
            self._shown, self.parts = kind, {}
            clear(self._grid)
            for line, field in enumerate(fields):
                self._grid.addWidget(label(field.title, "muted", wrap=False), line, 0)
                if field.name == "corners":
                    self._grid.addWidget(label("Drag them on the map.", "small"), line, 1)
                    continue
                part = self.parts[field.name] = editor_for(field, self._context)
                (part.focusProxy() or part).setAccessibleName(field.title)
                part.changed.connect(self.changed)
                self._grid.addWidget(part, line, 1)
        for field in fields:
            if field.name in self.parts:
                self.parts[field.name].put(value.get(field.name, field.default))

    def _toggled(self) -> None:
        tag, kind = next(iter(self._kinds.items()))
        self.put(_blank(kind) | ({"type": tag} if tag else {}) if self._present.get() else None)
        self.changed.emit()
