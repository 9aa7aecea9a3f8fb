"""The campaign's name, calendar and grid, its rulesets, and their options. Each change is an edit of its own."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QDialog, QGridLayout, QTabWidget, QWidget

from navigator.campaign.records import Settings
from navigator.travel.ruleset import Interstellar, Local
from navigator.ui.forms.bound import OWN, RecordForms
from navigator.ui.forms.editors import Combo
from navigator.ui.forms.form import HOUSE
from navigator.ui.session import Session
from navigator.ui.widgets import boxed, button, column, label, row, scrolling

_KINDS = {"interstellar": ("Between the stars", Interstellar), "local": ("Inside systems", Local)}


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
        self.rulesets = {field: Combo() for field in _KINDS}
        self.options = {field: RecordForms(session, explained=True) for field in _KINDS}
        for field, (title, _) in _KINDS.items():
            self.rulesets[field].setAccessibleName(title)
            self.rulesets[field].activated.connect(partial(self._switch, field))
            top = QGridLayout()
            top.addWidget(label("Ruleset", "title"), 0, 0)
            top.addWidget(self.rulesets[field], 0, 1)
            top.addWidget(label("Switching loses nothing: each ruleset's values are kept.", "small"), 1, 0, 1, 2)
            self.tabs.addTab(scrolling(boxed(column(top, self.options[field], None, spacing=14, margin=14))), title)
        foot = row(
            label(f"{HOUSE} marks a house value, which the game's own text does not give.", "small", wrap=False), None
        )
        foot.addWidget(button("Done", self.accept, role="primary"))
        self.setLayout(column(self.tabs, foot, margin=10))
        session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        settings, rulesets = self.session.campaign.settings, self.session.rulebook.rulesets.values()
        self.general.show_fields(Settings, [settings], lambda field: True, [OWN])
        for field, (_, kind) in _KINDS.items():
            chosen = getattr(settings, field)
            self.rulesets[field].fill([(one.name, one.id) for one in rulesets if isinstance(one, kind)], chosen)
            self.options[field].show_fields(Settings, [settings], lambda field: True, [chosen])

    def _switch(self, field: str, index: int) -> None:
        combo = self.rulesets[field]
        self.session.put(
            f"Switch to {combo.currentText()}", replace(self.session.campaign.settings, **{field: combo.currentData()})
        )
