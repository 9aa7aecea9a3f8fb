"""Parts of the rule editor: its tables, and its live example."""

from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QWidget

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import fields_of, plain
from navigator.campaign.parts.own_rule import OWN_BETWEEN, OwnField, Rule, Table
from navigator.campaign.records import Ship
from navigator.campaign.trips import Line
from navigator.errors import NavigatorError
from navigator.figures import duration, number, percent
from navigator.homebrew.tables import dice_for, fault_in
from navigator.homebrew.values import schemas_of
from navigator.play.session import Session
from navigator.ui.forms.compound import Context, editor_for
from navigator.ui.forms.editors import Editor, Text, Tick
from navigator.ui.forms.form import Form
from navigator.ui.forms.rule_parts import TableRows
from navigator.ui.panels.parts import Fold, Lines
from navigator.ui.widgets import boxed, button, clear, column, label, row

_DISTANCE = OwnField(name="distance", kind="number", default=1, least=0.001, most=1e6)


class TableEditor(Editor):
    """Its rows as text to type or paste, and below them what each row does."""

    def __init__(self) -> None:
        super().__init__()
        self.name, self.dice, self.secret, self.text = Text(), Text(), Tick("GM only"), TableRows()
        self.rows = editor_for(next(one for one in fields_of(Table) if one.name == "rows"), Context(Campaign()))
        self._rows: list[dict[str, Any]] = []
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

    def get(self) -> dict[str, Any]:
        return {"name": self.name.get(), "dice": self.dice.get(), "secret": self.secret.get(), "rows": self._rows}

    def put(self, value: Any) -> None:
        table = msgspec.convert(value, Table)
        for part, held in ((self.name, table.name), (self.dice, table.dice), (self.secret, table.secret)):
            part.put(held)
        self._rows = plain(table.rows)
        self.text.put([[one.on, one.text] for one in table.rows])
        self._show_effects()

    def _typed(self) -> None:
        """A row keeps what it does while its roll stays the same. A new one halts for the GM."""
        with suppress(NavigatorError):
            before = {one.get("on"): one for one in self._rows}
            self._rows = [
                before.get(span, {"halt": True}) | {"on": span, "text": text} for span, text in self.text.get()
            ]
            if (spans := [one["on"] for one in self._rows]) and fault_in(self.dice.get(), spans):
                self.dice.put(dice_for(spans))
            self._show_effects()
            self.changed.emit()

    def _effects_changed(self) -> None:
        self._rows = self.rows.get()
        self.text.put([[one.get("on", ""), one.get("text", "")] for one in self._rows])
        self.changed.emit()

    def _show_effects(self) -> None:
        if self._effects.opened:  # a long table would be slow to lay out at each key
            self.rows.put(self._rows)


class TablesPane(Editor):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[TableEditor] = []
        self._list = column(spacing=10)
        hint = label("Type or paste the rows, one to a line. A check's result rolls on a table by its name.", "muted")
        self.setLayout(
            column(hint, self._list, row(button("Add a table", self._add, role="flat", symbol="plus"), None))
        )

    def get(self) -> list[dict[str, Any]]:
        return [part.get() for part in self.parts]

    def put(self, value: Any) -> None:
        clear(self._list)
        self.parts = []
        for table in value:
            self.parts.append(part := TableEditor())
            part.put(table)
            part.changed.connect(self.changed)
            remove = button("", partial(self._remove, part), role="flat", symbol="x", hint="Remove the table")
            self._list.addWidget(boxed(row(part, column(remove, None), margin=8), "card"))

    def _add(self) -> None:
        self.put([*self.get(), {"name": f"Table {len(self.parts) + 1}"}])
        self.changed.emit()

    def _remove(self, part: TableEditor) -> None:
        self.put([one.get() for one in self.parts if one is not part])
        self.changed.emit()


class RuleExample(QWidget):
    """One jump, with figures that the GM can change."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.answer, self.refusal = label("", "title"), label("", "warning")
        self.odds, self.working = Lines(reasons=False), Lines()
        self.form: Form | None = None
        self._forms, self._given = column(), dict[str, Any]()
        self._rule, self._fields = Rule(), tuple[OwnField, ...]()
        self.setLayout(column(self.answer, self.refusal, self.odds, self._forms, self.working, spacing=8))

    def show_rule(self, rule: Rule) -> None:
        """Raises `NavigatorError` if it cannot be worked out."""
        self._rule = rule
        shown = (replace(one, on="ship") for one in rule.fields if one.on in ("ship", "trip", "campaign"))
        fields = (replace(_DISTANCE, unit=rule.between.unit), *shown)
        schema = schemas_of(fields)[Ship]
        if fields != self._fields:
            self._fields = fields
            clear(self._forms)
            self.form = Form(schema, self._session.campaign)
            self.form.edited.connect(self._edited)
            self._forms.addWidget(self.form)
        values = schema.declared_in(self._given)
        assert self.form
        self.form.show_values([values])
        passage = self._session.rulebook[OWN_BETWEEN].example(rule, asdict(values))
        assert passage
        plan, odds = passage.plan(), passage.odds()
        parts = [
            duration(plan.hours),
            f"{number(plan.fuel)} fuel" if plan.fuel else "",
            f"passes {percent(odds.success)}",
        ]
        self.answer.setText(" · ".join(filter(None, parts)))
        self.refusal.setText(plan.refusal)
        self.refusal.setVisible(bool(plan.refusal))
        self.odds.show_lines([Line(one.label, percent(one.chance)) for one in odds.outcomes if odds.outcomes[1:]])
        self.working.show_lines(plan.working)

    def _edited(self, name: str, value: object) -> None:
        self._given[name] = value
        try:
            self.show_rule(self._rule)
        except NavigatorError as error:
            self.refusal.setText(str(error))
            self.refusal.show()
