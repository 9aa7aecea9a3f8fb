"""The roll tables of a rule, as the rule editor shows them."""

from functools import partial
from typing import Any

from navigator.campaign.fields import plain
from navigator.campaign.parts.own_rule import Outcome
from navigator.errors import NavigatorError
from navigator.homebrew.starters import new_table
from navigator.homebrew.tables import fault_in, read_rows
from navigator.homebrew.vocabulary import Path
from navigator.ui.dialogs.rule_form import FormPlace, Nested, PartList, editor_at
from navigator.ui.dialogs.rule_words import Values
from navigator.ui.forms.editors import Editor, Text, Tick
from navigator.ui.forms.rule_parts import TableRows
from navigator.ui.panels.parts import Fold
from navigator.ui.widgets import boxed, button, clear, column, label, row

# Among a table's values: the text of its rows, while that cannot be read. A rule that has it is no rule yet.
UNREAD = "unread"


class TableEditor(Nested):
    """Its rows as text to type or paste, and below them what each row does."""

    def __init__(self, place: FormPlace) -> None:
        super().__init__()
        self.name = Text()
        self.dice = Text()
        self.secret = Tick("GM only")
        self.text = TableRows()
        self.rows = PartList(Outcome, place.below(lambda: "rows"), "", "Add a row")
        self.doubt = ""  # why the text cannot be read, if it cannot
        self._rows: list[Values] = []
        self._seen: dict[str, Values] = {}  # every row so far by its roll, so that retyping one keeps what it does
        self._effects = Fold("What each row does", self.rows)
        self._effects.head.clicked.connect(self._show_effects)
        for part, title in ((self.name, "Table's name"), (self.dice, "Table's dice"), (self.text, "Table's rows")):
            (part.focusProxy() or part).setAccessibleName(title)
        self.dice.setFixedWidth(80)
        for editor in (self.name, self.dice, self.secret):
            editor.changed.connect(self.changed)
        self.text.changed.connect(self._typed)
        self.rows.changed.connect(self._effects_changed)
        self.setLayout(column(row(self.name, self.dice, self.secret), self.text, self._effects))

    def get(self) -> Values:
        rows = self.rows.get() if self._effects.opened else self._rows
        values = {"name": self.name.get(), "dice": self.dice.get(), "secret": self.secret.get(), "rows": rows}
        return values | ({UNREAD: self.text.text.toPlainText()} if self.doubt else {})

    def put(self, value: Any) -> None:
        self.name.put(value.get("name", "Table"))
        self.dice.put(value.get("dice", "d6"))
        self.secret.put(value.get("secret", True))
        self._rows = value.get("rows", [])
        self._show_text()
        self._show_effects()
        if UNREAD in value:
            self.text.text.setPlainText(value[UNREAD])

    def editor_at(self, path: Path) -> Editor:
        if path[0] == "rows":
            return editor_at(self.rows, path[1:]) if path[1:] and self._effects.opened else self.text
        return self.dice if path[0] == "dice" else self.name

    def _typed(self) -> None:
        """A row keeps what it does while its roll stays the same. A new one halts for the GM."""
        try:
            rows, dice = read_rows(self.text.text.toPlainText())
        except NavigatorError as error:
            self.doubt = str(error)
        else:
            self.doubt = ""
            self._seen |= {one.get("on", ""): one for one in self._rows}
            self._rows = [self._seen.get(span, {"halt": True}) | {"on": span, "text": text} for span, text in rows]
            if rows and fault_in(self.dice.get(), [span for span, _ in rows]):
                self.dice.put(dice)
            self._show_effects()
        self.changed.emit()

    def _effects_changed(self) -> None:
        self._rows = self.rows.get()
        self.doubt = ""
        self._show_text()
        self.changed.emit()

    def _show_text(self) -> None:
        self.text.put([[one.get("on", ""), one.get("text", "")] for one in self._rows])

    def _show_effects(self) -> None:
        if self._effects.opened:  # a long table would be slow to lay out at each key
            self.rows.put(self._rows)


class TablesPane(Nested):
    def __init__(self, place: FormPlace) -> None:
        super().__init__()
        self._place = place
        self.parts: list[TableEditor] = []
        self._list = column(spacing=10)
        hint = label("Type or paste the rows, one to a line. A check's result rolls on a table by its name.", "muted")
        self.add = button("Add a table", self._add, role="flat", symbol="plus")
        self.setLayout(column(hint, self._list, row(self.add, None)))

    def get(self) -> list[Values]:
        return [part.get() for part in self.parts]

    def put(self, value: Any) -> None:
        clear(self._list)
        self.parts = []
        for at, table in enumerate(value):
            self.parts.append(part := TableEditor(self._place.below(partial(int, at))))
            part.put(table)
            part.changed.connect(self.changed)
            remove = button("", partial(self._remove, part), role="flat", symbol="x", hint="Remove the table")
            self._list.addWidget(card := boxed(row(part, column(remove, None), margin=8), "card"))
            card.show()

    def editor_at(self, path: Path) -> Editor:
        return editor_at(self.parts[int(path[0])], path[1:])

    def _add(self) -> None:
        self.put([*self.get(), plain(new_table(f"Table {len(self.parts) + 1}"))])
        self.changed.emit()

    def _remove(self, part: TableEditor) -> None:
        self.put([one.get() for one in self.parts if one is not part])
        self.changed.emit()
