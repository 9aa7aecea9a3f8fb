"""The rule editor: a travel rule as forms, beside the names that it can use, a live example and the rule in words."""

import re
from contextlib import suppress
from pathlib import Path as FilePath
from typing import Any

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QDialog, QFileDialog, QScrollArea, QStackedWidget, QTabWidget, QWidget

from navigator.campaign.fields import fields_of, plain
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_rule import Between, Inside, OwnField, Rule, Supply
from navigator.campaign.records import Ship
from navigator.campaign.typed import reworded
from navigator.errors import NavigatorError
from navigator.files.saving import write_atomically
from navigator.homebrew.adoption import adopting
from navigator.homebrew.files import load_rule, rule_text
from navigator.homebrew.mistakes import Mistake, mistakes
from navigator.homebrew.sentences import read_back
from navigator.homebrew.starters import blank_rule, new_field, new_table
from navigator.homebrew.tables import table_named
from navigator.homebrew.vocabulary import Path
from navigator.homebrew.way import unmatched
from navigator.play.rule_trial import with_figures
from navigator.play.session import Session
from navigator.ui.dialogs.rule_drafts import RuleDraft, drop_draft, keep_draft, kept_draft
from navigator.ui.dialogs.rule_example import RuleExample
from navigator.ui.dialogs.rule_form import FormPlace, Nested, OptionalPart, Part, PartList, Suggested, editor_at
from navigator.ui.dialogs.rule_formulas import FormulaBox, NameList, Names, names_for
from navigator.ui.dialogs.rule_start import StartPage
from navigator.ui.dialogs.rule_tables import TablesPane
from navigator.ui.dialogs.rule_words import Values
from navigator.ui.forms.compound import Context, editor_for
from navigator.ui.forms.editors import Editor
from navigator.ui.shell.tab_order import order_as_laid_out
from navigator.ui.widgets import ask, boxed, button, column, complain, label, literal, row, scrolling

_FILES = "Travel rules (*.toml)"
_PAGES = {
    "Between the stars": ("between",),
    "Tables": ("tables",),
    "Stores and fields": ("stores", "fields"),
    "Inside systems": ("inside",),
    "About": ("name", "description", "notes"),
}
_FIRST_NAMES: Path = ("between", "hours")  # those that are listed until a formula has the focus


def edit_rule(parent: QWidget, session: Session, plotted: Location | None = None) -> None:
    dialog = RuleEditor(parent, session, plotted)
    dialog.exec()
    dialog.deleteLater()


class RuleEditor(QDialog):
    """Closing it keeps whatever was typed as a draft, which is there when it is next opened."""

    def __init__(self, parent: QWidget, session: Session, plotted: Location | None = None) -> None:
        """`plotted` is where the GM is plotting to, which the example then takes."""
        super().__init__(parent)
        self.session = session
        settings = session.campaign.settings
        self.setWindowTitle("Your own travel rule")
        self.resize(1240, 690)
        self.rule = settings.own_rule or blank_rule(settings)  # the last that the forms held in a sound shape
        self._values: Values = {}  # those of the rule's that no form shows are kept here
        self._revises = True
        self._earlier: RuleDraft | None = None  # what the note at the top offers to go back to
        self._wrong: Path | None = None
        self._mended: Rule | None = None
        self._typing = QTimer(self, singleShot=True, interval=300)
        self._typing.timeout.connect(self._review)

        self._build_forms()
        self.names = NameList()
        self.example = RuleExample(session, plotted)
        self.sentences = label()
        self.problem = label("", "danger")
        self.mend = button("", self._mend, symbol="plus")
        self.locate = button("Show me", self._locate, role="flat")
        self.note = label("", "accent")
        self.back = button("", self._go_back, role="flat", symbol="arrow-counter-clockwise")
        self.use = button("Use this rule", self.accept, role="primary")
        self._resume = button("Back to my rule", lambda: self.pages.setCurrentIndex(1))
        self.start = StartPage(
            settings, self.start_from, button("A file…", self._open, symbol="folder-open"), self._resume
        )
        self.pages = QStackedWidget()
        self.pages.addWidget(self.start)
        self.pages.addWidget(self._editing_page())
        self.setLayout(column(self.pages, margin=10))

        self._show(RuleDraft(plain(self.rule), True))
        self._untouched = self._draft()
        if draft := kept_draft(settings.id):
            self._show(draft)
            self._offer("This is the draft that you left.", "Discard it", self._untouched)
        self._resume.setVisible(bool(settings.own_rule or draft))
        self.pages.setCurrentIndex(1 if settings.own_rule or draft else 0)

    def _build_forms(self) -> None:
        root = FormPlace(tuple, self._names_at, self._list_names, lambda: self._typing.start())
        self.tables = TablesPane(root.below(lambda: "tables"))
        self.editors: dict[str, Editor] = {
            "between": Part(Between, root.below(lambda: "between")),
            "tables": self.tables,
            "stores": PartList(
                Supply, root.below(lambda: "stores"), "Stores", "Add a store that runs down, such as air"
            ),
            "fields": PartList(OwnField, root.below(lambda: "fields"), "Fields", "Add a field, such as a skill"),
            "inside": OptionalPart(Inside, root.below(lambda: "inside"), "The rule also covers travel inside a system"),
        }
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        declared = {field.name: field for field in fields_of(Rule)}
        for title, names in _PAGES.items():
            page = column(margin=10)
            for name in names:
                if name not in self.editors:
                    editor = self.editors[name] = editor_for(declared[name], Context(self.session.campaign))
                    (editor.focusProxy() or editor).setAccessibleName(declared[name].title)
                    page.addWidget(label(declared[name].title, "muted"))
                page.addWidget(self.editors[name])
                self.editors[name].changed.connect(self._review)
            page.addStretch()
            self.tabs.addTab(scrolling(boxed(page)), title)

    def _editing_page(self) -> QWidget:
        names = boxed(column(label("NAMES YOU CAN USE", "heading"), self.names, margin=8))
        names.setFixedWidth(235)
        in_words = label("IN WORDS", "heading")
        side = scrolling(
            boxed(column(label("EXAMPLE", "heading"), self.example, in_words, self.sentences, None, margin=8))
        )
        side.setFixedWidth(350)
        self._note_bar = boxed(row(self.note, self.back, margin=5), "card")
        self._note_bar.hide()
        complaint = row(self.problem, self.mend, self.locate, margin=6, grow=0)
        self._problem_bar = boxed(complaint, "card")
        again = button("Start from something else…", lambda: self.pages.setCurrentIndex(0), symbol="copy-simple")
        close = button("Close", self.reject, hint="What you have typed is kept as a draft")
        foot = row(again, button("Save as a file…", self._save), None, close, self.use)
        return boxed(column(self._note_bar, row(self.tabs, names, side), self._problem_bar, foot))

    def start_from(self, rule: Rule) -> None:
        if (before := self._draft()) != self._untouched:
            self._offer("What you had typed is set aside.", "Bring it back", before)
        self._show(RuleDraft(plain(rule), False))
        self._resume.show()
        self.pages.setCurrentIndex(1)
        self.tabs.setCurrentIndex(0)

    def accept(self) -> None:
        self._review()
        if not self.use.isEnabled():
            return
        campaign = self.session.campaign
        records = {one.id: one for one in adopting(campaign, self.rule, revising=self._revises)}
        if (ship := campaign.ship) and (figures := self.example.figures[Ship]):
            stocked = records.get(ship.id, ship)
            assert isinstance(stocked, Ship)
            records[ship.id] = with_figures(stocked, figures)
        if self.session.put(f"Use {self.rule.name}", *records.values()):
            self.example.job.cancel()
            drop_draft(campaign.settings.id)
            super().accept()

    def focusNextPrevChild(self, next: bool) -> bool:
        order_as_laid_out(self)
        return super().focusNextPrevChild(next)

    def reject(self) -> None:
        id = self.session.campaign.settings.id
        draft = self._draft()
        try:
            if draft == self._untouched:
                drop_draft(id)
            else:
                keep_draft(id, draft)
        except NavigatorError as error:
            if ask(self, f"The draft cannot be kept. {error}", "Close anyway", "Go back") == "Go back":
                return
        self._typing.stop()
        self.example.job.cancel()
        super().reject()

    def _draft(self) -> RuleDraft:
        return RuleDraft(plain(self._values | {name: one.get() for name, one in self.editors.items()}), self._revises)

    def _show(self, draft: RuleDraft) -> None:
        self._values = draft.values
        self._revises = draft.revises
        self._wrong = None
        defaults = {field.name: plain(field.default) for field in fields_of(Rule)}
        for name, editor in self.editors.items():
            with QSignalBlocker(editor):
                editor.put(draft.values.get(name, defaults[name]))
        self._review()
        self.names.show_names(self._names_at(_FIRST_NAMES))

    def _offer(self, note: str, action: str, earlier: RuleDraft) -> None:
        self._earlier = earlier
        self.note.setText(note)
        self.back.setText(action)
        self._note_bar.show()

    def _go_back(self) -> None:
        assert self._earlier
        earlier = self._earlier
        self._offer("The other version is set aside.", "Bring it back", self._draft())
        self._show(earlier)

    def _names_at(self, path: Path) -> Names:
        with suppress(LookupError):  # the part has been added since the forms last held a sound rule
            return names_for(self.rule, path, self.session.campaign)
        return {}

    def _list_names(self, box: FormulaBox) -> None:
        self.names.show_names(box.names(), box)

    def _review(self) -> None:
        self._typing.stop()
        if unread := next((at for at, table in enumerate(self.tables.parts, 1) if table.doubt), None):
            self._complain([Mistake(("tables", unread - 1, "rows"), self.tables.parts[unread - 1].doubt)])
            return
        try:
            self.rule = msgspec.convert(self._draft().values, Rule)
        except msgspec.ValidationError as error:
            steps = re.findall(r"\w+", str(error).rpartition("$")[2])
            self._complain(
                [Mistake(tuple(int(one) if one.isdecimal() else one for one in steps), f"It {reworded(error)}")]
            )
            return
        self._complain(found := list(mistakes(self.rule)))
        if not found:
            self.example.show_rule(self.rule)
            absent = [
                f"Nothing on this map is called “{word}”." for word in unmatched(self.rule, self.session.campaign)
            ]
            self.sentences.setText("\n\n".join([*read_back(self.rule), *absent]))

    def _complain(self, found: list[Mistake]) -> None:
        if self._wrong is not None:
            self._editor_at(self._wrong).mark(wrong=False)
        self._wrong = found[0].path if found else None
        self._problem_bar.setVisible(bool(found))
        for part in (self.use, self.example, self.sentences):
            part.setEnabled(not found)
        self.problem.setText("")
        if found:
            editor = self._editor_at(found[0].path)
            editor.mark(wrong=True)
            self.problem.setText(": ".join(filter(None, [_title_of(editor), found[0].text])))
        offer, self._mended = _remedy(self.rule, found)
        self.mend.setText(literal(offer))
        self.mend.setVisible(bool(offer))

    def _editor_at(self, path: Path) -> Editor:
        with suppress(LookupError):
            return editor_at(self.editors[str(path[0])], path[1:])
        return self.editors["between"]

    def _locate(self) -> None:
        editor = self._editor_at(self._wrong or ())
        for index in range(self.tabs.count()):
            if isinstance(page := self.tabs.widget(index), QScrollArea) and page.isAncestorOf(editor):
                self.tabs.setCurrentIndex(index)
                page.ensureWidgetVisible(editor)
        editor.setFocus()

    def _mend(self) -> None:
        if not (rule := self._mended):
            return
        name = "tables" if rule.tables != self.rule.tables else "fields"
        self.editors[name].put(plain(getattr(rule, name)))
        if name == "tables":
            self.tabs.setCurrentIndex(list(_PAGES).index("Tables"))
            self.tables.parts[-1].text.setFocus()
            self.tables.parts[-1].text.text.selectAll()
        self._review()

    def _open(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Open a rule", "", _FILES)[0]:
            try:
                self.start_from(load_rule(FilePath(name)))
            except NavigatorError as error:
                complain(self, str(error))

    def _save(self) -> None:
        self._review()
        if not self.use.isEnabled():
            complain(self, f"A rule with a mistake could not be opened again. {self.problem.text()}")
        elif name := QFileDialog.getSaveFileName(self, "Save the rule", "rule.toml", _FILES)[0]:
            try:
                write_atomically(FilePath(name), rule_text(self.rule).encode())
            except NavigatorError as error:
                complain(self, str(error))


def _title_of(editor: Editor) -> str:
    if isinstance(editor, Nested):
        return ""
    return (editor.line if isinstance(editor, Suggested) else editor.focusProxy() or editor).accessibleName()


def _remedy(rule: Rule, found: list[Mistake]) -> tuple[str, Rule | None]:
    """One click for the fields or the table that the rule names and does not have yet."""
    if found and found[0].unknown:
        names = list(dict.fromkeys(mistake.unknown for mistake in found if mistake.unknown))[:4]
        offer = f"Give ships {' and '.join(f'“{name}”' for name in names)}"
        return offer, replace(rule, fields=(*rule.fields, *map(new_field, names)))
    if found and found[0].path[-1:] == ("table",):
        value: Any = rule
        with suppress(LookupError):
            for step in found[0].path:
                value = value[step] if isinstance(step, int) else getattr(value, step)
            if value and not table_named(rule.tables, value):
                return f"Add the table “{value}”", replace(rule, tables=(*rule.tables, new_table(value)))
    return "", None
