"""The Campaign tab: missions, ships, factions, craft and everything else that is not a system or a place."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QTreeWidget, QTreeWidgetItem, QWidget

from navigator.campaign.campaign import Edit
from navigator.campaign.mission_records import Mission
from navigator.campaign.naming.search_text import sort_key
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Backdrop, Encounter, Journey, Pin, Region, Ship
from navigator.campaign.space.whereabouts import title_of
from navigator.play.session import Session
from navigator.ui.panels.record_rows import record_data
from navigator.ui.tools.arranging import anchor_of, home_of
from navigator.ui.widgets import button, column, label, row

_Role = Qt.ItemDataRole
_SECTIONS = {
    "missions": "Missions",
    "ships": "Ships",
    "journeys": "Journeys",
    "encounters": "Planned encounters",
    "factions": "Factions",
    "roster": "Craft",
    "roll_tables": "Tables",
    "regions": "Regions",
    "backdrops": "Pictures",
    "pins": "Pins",
}
_STATES = {"preparing": " (preparing)", "ready": "", "active": " (under way)", "done": " (done)"}


class CampaignPanel(QWidget):
    menu_wanted = Signal(str, QPoint)
    inspected = Signal()
    journey_chosen = Signal(object)

    def __init__(self, session: Session, trigger: Callable[[str], None]) -> None:
        super().__init__()
        self.session = session
        self._listed: object = None
        self._items: dict[str, QTreeWidgetItem] = {}
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(10)
        self.tree.setAccessibleName("Ships, journeys, encounters and factions")
        self.tree.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.tree.customContextMenuRequested.connect(self._menu)
        self.tree.itemSelectionChanged.connect(self._chosen)
        self.tree.itemClicked.connect(self._chosen)
        self._hint = label("Missions, ships, factions, craft and planned encounters will be listed here.", "muted")
        self.add = button("Add", symbol="plus")  # The window gives it the Add menu.
        self._settings = button("", partial(trigger, "settings"), symbol="gear", hint="Campaign settings and rules")
        self.setLayout(column(row(self.add, self._settings), self._hint, self.tree, margin=8))
        session.opened.connect(self.refresh)
        session.edited.connect(self._edited)
        session.selection_changed.connect(self._show_selection)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        for control in (self.add, self._settings):
            control.setVisible(not self.session.is_players_file)
        tables = self.session.campaign.tables
        sections = {
            title: sorted(
                (one for one in tables[table].values() if not getattr(one, "random", False)),
                key=lambda one: (getattr(one, "state", "") == "done", sort_key(title_of(one))),
            )
            for table, title in _SECTIONS.items()
        }
        texts = {one.id: self._text(one) for part in sections.values() for one in part}
        listed = [(one.id, texts[one.id], getattr(one, "known", "")) for part in sections.values() for one in part]
        self._hint.setVisible(not listed)
        if listed != self._listed:
            self._listed = listed
            self._fill(sections, texts)
        self._show_selection()

    def _fill(self, sections: dict[str, list[Any]], texts: dict[str, str]) -> None:
        self._items, scrolled = {}, self.tree.verticalScrollBar().value()
        folded = {item.text(0) for item in self.tree.findItems("", Qt.MatchFlag.MatchContains) if not item.isExpanded()}
        with QSignalBlocker(self.tree):
            self.tree.clear()
            for title, records in sections.items():
                if records:
                    section = QTreeWidgetItem(self.tree, [title])
                    section.setFlags(Qt.ItemFlag.ItemIsEnabled)
                    section.setForeground(0, self.palette().placeholderText())
                    for record in records:
                        item = self._items[record.id] = QTreeWidgetItem(section)
                        for role in (_Role.DisplayRole, _Role.DecorationRole, _Role.ForegroundRole, _Role.UserRole):
                            item.setData(0, role, record_data(record, role, texts[record.id]))
                    section.setExpanded(title not in folded)
        self.tree.doItemsLayout()
        self.tree.verticalScrollBar().setValue(scrolled)

    def _show_selection(self) -> None:
        chosen = [self._items[id] for id in self.session.selection if id in self._items]
        if self.isVisible() and set(chosen) != set(self.tree.selectedItems()):
            with QSignalBlocker(self.tree):
                self.tree.clearSelection()
                for item in chosen:
                    item.setSelected(True)

    def _edited(self, edit: Edit) -> None:
        if edit.tables & {*_SECTIONS, "settings"}:
            self.refresh()

    def _chosen(self) -> None:
        session = self.session
        session.select(item.data(0, _Role.UserRole) for item in self.tree.selectedItems())
        match session.selected:
            case [Journey() as journey]:
                self.journey_chosen.emit(journey)
                return
            case [Ship(location=location) | Pin(location=location)]:
                session.focus(location)
            case [Region() | Backdrop() as area]:
                session.show(home_of(session.campaign, session.sheet, area))
                if isinstance(area, Region):
                    session.focused.emit(Location(point=anchor_of(session.campaign, session.sheet, area)))
        if session.selection:
            self.inspected.emit()

    def _menu(self, at: QPoint) -> None:
        if (item := self.tree.itemAt(at)) and (id := item.data(0, _Role.UserRole)):
            self.menu_wanted.emit(id, self.tree.viewport().mapToGlobal(at))

    def _text(self, record: Any) -> str:
        campaign = self.session.campaign
        if isinstance(record, Ship) and len(campaign.ships) > 1 and record is campaign.ship:
            return f"{title_of(record)} (active)"
        if isinstance(record, Mission):
            return title_of(record) + _STATES[record.state]
        return title_of(record) + (" (over)" if isinstance(record, Encounter) and record.state == "over" else "")
