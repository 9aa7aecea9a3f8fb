"""The campaign's name, calendar and grid, its rulesets, and their options. Each change is an edit of its own."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QDialog, QGridLayout, QTabWidget, QWidget

from navigator.campaign.editing.orbits import setting_in_motion
from navigator.campaign.parts.own_rule import OWN_BETWEEN, OWN_INSIDE, Rule
from navigator.campaign.records import Record, Settings
from navigator.campaign.time.calendar import date_of
from navigator.homebrew.adoption import adopting, is_preset
from navigator.homebrew.files import preset, preset_ids
from navigator.play.session import Session
from navigator.travel.calendars import following_the_game
from navigator.travel.ruleset import Interstellar, Local
from navigator.ui.dialogs.rule_editor import edit_rule
from navigator.ui.forms.bound import OWN, RecordForms
from navigator.ui.forms.editors import Combo
from navigator.ui.forms.form import HOUSE
from navigator.ui.widgets import boxed, button, column, label, row, scrolling

_KINDS = {"interstellar": ("Between the stars", Interstellar), "local": ("Inside systems", Local)}
_CALENDAR = ("calendar", "start_year", "start_day", "clock", "reckoning")


class RulesetBox(Combo):
    """An arrow key opens the list. Stepping through it closed would put every ruleset on the way into play."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        stepping = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
        if event.key() in (*stepping, Qt.Key.Key_Home, Qt.Key.Key_End) or event.text().isalnum():
            self.showPopup()
        else:
            super().keyPressEvent(event)


class SettingsDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.session = session
        self.setWindowTitle("Campaign settings and rules")
        self.resize(680, 620)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        self.general = RecordForms(session, explained=True)
        self.tabs.addTab(scrolling(boxed(column(self.general, None, margin=14))), "Campaign")
        self.calendar = RecordForms(session, explained=True, order=_CALENDAR)
        self.date = label("", "title")
        self.planets_move = QCheckBox("Planets move with the clock")
        self.planets_move.clicked.connect(lambda on: session.apply(setting_in_motion(session.campaign, on)))
        dates = column(self.date, self.calendar, self.planets_move, None, spacing=14, margin=14)
        self.tabs.addTab(scrolling(boxed(dates)), "Calendar")
        self._rules: dict[str, Rule] = {}  # the shelved rules and the presets in the list, by their item's data
        self.resets = {field: button("Reset all", partial(self._reset, field)) for field in _KINDS}
        self.rulesets = {field: RulesetBox() for field in _KINDS}
        self.options = {field: RecordForms(session, explained=True) for field in _KINDS}
        for field, (title, _) in _KINDS.items():
            self.rulesets[field].setAccessibleName(title)
            self.rulesets[field].activated.connect(partial(self._switch, field))
            top = QGridLayout()
            top.addWidget(label("Ruleset", "title"), 0, 0)
            top.addWidget(self.rulesets[field], 0, 1)
            top.addWidget(self.resets[field], 0, 2)
            if field == "interstellar":
                top.addWidget(
                    button("Your own rule…", partial(edit_rule, self, session), symbol="math-operations"), 1, 2
                )
            top.setColumnStretch(0, 2)
            top.setColumnStretch(1, 3)
            top.addWidget(
                label("Each ruleset's values are kept, and your own rules stay in the list.", "small"), 1, 0, 1, 2
            )
            self.tabs.addTab(scrolling(boxed(column(top, self.options[field], None, spacing=14, margin=14))), title)
        foot = row(
            label(f"{HOUSE} marks a house value, which the game's own text does not give.", "small", wrap=False), None
        )
        foot.addWidget(button("Done", self.accept, role="primary"))
        self.setLayout(column(self.tabs, foot, margin=10))
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(lambda: session.document.undo())
        QShortcut(QKeySequence.StandardKey.Redo, self).activated.connect(lambda: session.document.redo())
        session.changed.connect(self.refresh)
        self.refresh()

    def done(self, result: int) -> None:
        for forms in (self.general, self.calendar, *self.options.values()):
            forms.leave()
        super().done(result)

    def refresh(self) -> None:
        settings = self.session.campaign.settings
        rulesets = self.session.rulebook.rulesets.values()
        self.general.show_fields(Settings, [settings], lambda field: field.name not in _CALENDAR, [OWN])
        self.calendar.show_fields(Settings, [settings], lambda field: field.name in _CALENDAR, [OWN])
        self.date.setText(f"It is now {date_of(settings, settings.clock)}")
        self.planets_move.setChecked(settings.planets_move)
        rule = settings.own_rule
        self._rules = {f"shelved {at}": one for at, one in enumerate(settings.shelved_rules)}
        self._rules |= {id: preset(id) for id in preset_ids() if not (rule and rule.id == id and is_preset(rule))}
        for field, (_, kind) in _KINDS.items():
            chosen = getattr(settings, field)
            unwritten = {OWN_BETWEEN: not rule, OWN_INSIDE: not (rule and rule.inside)}
            names = [
                (one.bound(settings).name, one.id)
                for one in rulesets
                if isinstance(one, kind) and not unwritten.get(one.id)
            ]
            others = [(self._title(key), key) for key in self._rules if kind is Interstellar]
            self.rulesets[field].fill([*names, *others], chosen)
            self.options[field].show_fields(Settings, [settings], lambda field: True, [chosen])
            self.resets[field].setEnabled(chosen in settings.rules)

    def _title(self, key: str) -> str:
        """The GM's rule may have begun as a preset, and still bear its name."""
        rule = self._rules[key]
        in_use = self.session.campaign.settings.own_rule
        if key not in preset_ids():
            return f"{rule.name} (your own)"
        return f"{rule.name} (the preset)" if in_use and in_use.name == rule.name else rule.name

    def _reset(self, field: str) -> None:
        settings = self.session.campaign.settings
        self.options[field].leave()
        rules = {id: options for id, options in settings.rules.items() if id != getattr(settings, field)}
        self.session.put(f"Reset the options of {self.rulesets[field].currentText()}", replace(settings, rules=rules))

    def _switch(self, field: str, index: int) -> None:
        combo = self.rulesets[field]
        rulebook = self.session.rulebook
        campaign = self.session.campaign
        filled: list[Record] = []
        if rule := self._rules.get(combo.currentData()):
            settings, *filled = adopting(campaign, rule)
        else:
            settings = replace(rulebook[combo.currentData()].fitted(campaign), **{field: combo.currentData()})
        assert isinstance(settings, Settings)
        name = f"Switch to {rule.name if rule else combo.currentText()}"
        self.session.put(name, following_the_game(rulebook, campaign, settings), *filled)
