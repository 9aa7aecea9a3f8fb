"""The rule editor: a travel rule as forms, with a live example beside it."""

from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QMenu, QTabWidget, QWidget

from navigator.campaign.fields import fields_of, plain
from navigator.campaign.parts.own_rule import Between, Check, Outcome, OwnField, Refuelling, Rule, Table, Unit
from navigator.campaign.records import Settings
from navigator.campaign.typed import reworded
from navigator.errors import NavigatorError
from navigator.files.saving import write_atomically
from navigator.homebrew.adoption import adopting
from navigator.homebrew.files import load_rule, preset, preset_ids, rule_text
from navigator.homebrew.mistakes import Mistake, mistakes, place_of
from navigator.homebrew.tables import table_named
from navigator.play.session import Session
from navigator.ui.dialogs.rule_panes import RuleExample, TablesPane
from navigator.ui.forms.compound import Context, editor_for
from navigator.ui.forms.editors import Editor
from navigator.ui.widgets import boxed, button, column, complain, label, literal, row, scrolling

_FILES = "Travel rules (*.toml)"
_PAGES = {
    "Between the stars": ("between",),
    "Tables": ("tables",),
    "Fields": ("fields",),
    "Inside systems": ("inside",),
    "About": ("name", "description", "notes"),
}


def edit_rule(parent: QWidget, session: Session) -> None:
    dialog = RuleEditor(parent, session)
    dialog.exec()
    dialog.deleteLater()


def first_rule(settings: Settings) -> Rule:
    """Something that already works, in the shape that most games' rules have."""
    check = Check(name="Pilot", modifier="pilot", target="8", results=(Outcome(on="failure", table="Mishaps"),))
    unit: Unit = "hexes" if settings.grid == "hex" else "squares" if settings.grid == "square" else "parsecs"
    between = Between(
        name="Jump", ways="range", unit=unit, range="jump", hours="1 day", checks=(check,), refuel=(Refuelling(),)
    )
    rows = (Outcome(on="1-6", text="Something goes wrong.", halt=True),)
    jump = (
        OwnField(name="jump", default=2, least=0)
        if unit != "parsecs"
        else OwnField(name="jump", default=8, least=0, fill="gap")
    )
    return Rule(
        fields=(jump, OwnField(name="pilot", default=1)), between=between, tables=(Table(name="Mishaps", rows=rows),)
    )


class RuleEditor(QDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.session, settings = session, session.campaign.settings
        self.rule = settings.own_rule or first_rule(settings)
        self.setWindowTitle("Your own travel rule")
        self.resize(1080, 680)
        self.tabs, self.editors = QTabWidget(documentMode=True), dict[str, Editor]()
        self.tabs.tabBar().setDrawBase(False)
        self.tables = TablesPane()
        declared = {field.name: field for field in fields_of(Rule)}
        for title, names in _PAGES.items():
            page = column(margin=14)
            for name in names:
                editor = self.tables if name == "tables" else editor_for(declared[name], Context(session.campaign))
                self.editors[name] = editor
                editor.changed.connect(partial(self._edited, name))
                for part in ([label(declared[name].title, "muted")] if names[1:] else []) + [editor]:
                    page.addWidget(part)
            page.addStretch()
            self.tabs.addTab(scrolling(boxed(page)), title)
        self.example = RuleExample(session)
        self.problem, self.mend = label("", "danger"), button("", self._mend, symbol="plus")
        self.use = button("Use this rule", self.accept, role="primary")
        self._start = button("Start from", symbol="copy-simple")
        self._start.setMenu(menu := QMenu(self))
        menu.addAction("A simple rule").triggered.connect(lambda: self.show_rule(first_rule(settings)))
        for id in preset_ids():
            menu.addAction(preset(id).name).triggered.connect(partial(self._start_from, id))
        menu.addAction("A file…").triggered.connect(self._open)
        side = boxed(column(label("EXAMPLE", "heading"), self.problem, self.mend, self.example, None, margin=12))
        beside = scrolling(side)
        beside.setFixedWidth(360)
        foot = row(self._start, button("Save as a file…", self._save), None, button("Cancel", self.reject), self.use)
        self.setLayout(column(row(self.tabs, beside), foot, margin=10))
        self._mended: Rule | None = None
        self._typing = QTimer(self, singleShot=True, interval=350)
        self._typing.timeout.connect(self._read_all)
        self.show_rule(self.rule)

    def show_rule(self, rule: Rule) -> None:
        self.rule = rule
        for name, editor in self.editors.items():
            editor.put(plain(getattr(rule, name)))
        self._review()

    def accept(self) -> None:
        self._read_all()
        if self.use.isEnabled() and self.session.put(
            f"Use {self.rule.name}", *adopting(self.session.campaign, self.rule, revising=True)
        ):
            super().accept()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._typing.start()  # the example follows what is typed, before the field is left

    def _read_all(self) -> None:
        self._edited(*self.editors)

    def _edited(self, *names: str) -> None:
        try:
            self.rule = msgspec.convert(plain(self.rule) | {name: self.editors[name].get() for name in names}, Rule)
        except NavigatorError as error:
            self._complain(str(error))
        except msgspec.ValidationError as error:
            self._complain(f"{str(error).rpartition('$.')[2].rstrip('`') or 'The rule'} {reworded(error)}")
        else:
            self._review()

    def _review(self) -> None:
        rule = self.rule
        if mistake := next(mistakes(rule), None):
            self._complain(f"{place_of(rule, mistake.path).rpartition(' (')[0] or 'The rule'}: {mistake.text}", mistake)
            return
        try:
            self.example.show_rule(rule)
            self._complain("")
        except NavigatorError as error:
            self._complain(str(error))

    def _complain(self, text: str, mistake: Mistake | None = None) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))
        self.use.setEnabled(not text)
        offer, self._mended = _remedy(self.rule, mistake) if mistake else ("", None)
        self.mend.setText(literal(offer))
        self.mend.setVisible(bool(offer))

    def _mend(self) -> None:
        if rule := self._mended:
            if rule.tables != self.rule.tables:
                self.tabs.setCurrentIndex(list(_PAGES).index("Tables"))
            self.show_rule(rule)

    def _start_from(self, id: str) -> None:
        self.show_rule(preset(id))

    def _open(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Open a rule", "", _FILES)[0]:
            try:
                self.show_rule(load_rule(Path(name)))
            except NavigatorError as error:
                complain(self, str(error))

    def _save(self) -> None:
        self._read_all()
        if name := QFileDialog.getSaveFileName(self, "Save the rule", "rule.toml", _FILES)[0]:
            try:
                write_atomically(Path(name), rule_text(self.rule).encode())
            except NavigatorError as error:
                complain(self, str(error))


def _remedy(rule: Rule, mistake: Mistake) -> tuple[str, Rule | None]:
    """One click for a field or a table that the rule names and does not have yet."""
    if name := mistake.unknown:
        return f"Add the ship's field “{name}”", replace(rule, fields=(*rule.fields, OwnField(name=name)))
    if mistake.path[-1:] == ("table",):
        value: Any = rule
        for part in mistake.path:
            value = value[part] if isinstance(part, int) else getattr(value, part)
        if not table_named(rule.tables, value):
            table = Table(name=value, rows=(Outcome(on="1-6", text="Something goes wrong.", halt=True),))
            return f"Add the table “{value}”", replace(rule, tables=(*rule.tables, table))
    return "", None
