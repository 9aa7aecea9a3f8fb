"""The two lists beside the log: the fleet, and the timeline of what is coming."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QTreeWidget, QTreeWidgetItem, QWidget

from navigator.campaign.records import Ship
from navigator.campaign.time.calendar import date_of
from navigator.figures import duration
from navigator.play.fleet import Fleet
from navigator.play.postings import postings, timeline
from navigator.play.runner import TripRunner
from navigator.play.session import Session
from navigator.ui.widgets import button, column, row

_ID = Qt.ItemDataRole.UserRole
_MOST_COMING = 200


class _Listing(QWidget):
    def __init__(self, session: Session, name: str, columns: Sequence[str], *buttons: QWidget) -> None:
        super().__init__()
        self.session = session
        self.tree = QTreeWidget()
        self.tree.setRootIsDecorated(False)
        self.tree.setUniformRowHeights(True)
        self.tree.setHeaderLabels(list(columns))
        self.tree.setAccessibleName(name)
        layout = row(self.tree, column(*buttons, None, spacing=4), margin=4, grow=0)
        self.setLayout(layout)
        session.changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        tree = self.tree
        rows = self.rows()
        with QSignalBlocker(tree):
            while tree.topLevelItemCount() > len(rows):
                tree.takeTopLevelItem(len(rows))
            for index, (key, texts) in enumerate(rows):
                item = tree.topLevelItem(index) or QTreeWidgetItem(tree)
                item.setData(0, _ID, key)
                item.setSelected(key in self.session.selection)
                for place, text in enumerate(texts):
                    item.setText(place, " ".join(text.split())[:120])
        for place in range(tree.columnCount() - 1):
            tree.resizeColumnToContents(place)
            tree.setColumnWidth(place, tree.columnWidth(place) + 14)

    def rows(self) -> list[tuple[object, Sequence[str]]]:
        raise NotImplementedError

    def _when(self, hour: float | None) -> str:
        settings = self.session.campaign.settings
        if hour is None:
            return ""
        return (
            f"{date_of(settings, hour)} ({f'in {duration(hour - settings.clock)}' if hour > settings.clock else 'now'})"
        )


class FleetList(_Listing):
    menu_wanted = Signal(str, QPoint)

    def __init__(self, fleet: Fleet) -> None:
        self.group = button("Form a wing", fleet.form_wing, symbol="git-merge", hint="Of the selected ships (W)")
        super().__init__(fleet.session, "Fleet", ("Ship", "Where", "Doing", "When"), self.group)
        self.tree.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.tree.itemSelectionChanged.connect(self._chosen)
        self.tree.itemActivated.connect(self._take_in_hand)
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.tree.customContextMenuRequested.connect(self._menu)
        self.session.selection_changed.connect(self.refresh)

    def rows(self) -> list[tuple[object, Sequence[str]]]:
        self.group.setEnabled(sum(isinstance(one, Ship) for one in self.session.selected) > 1)
        found = postings(self.session.rulebook, self.session.campaign)
        return [(one.ship, (one.name, one.where, one.doing, self._when(one.due))) for one in found]

    def _chosen(self) -> None:
        self.session.select([item.data(0, _ID) for item in self.tree.selectedItems()])

    def _take_in_hand(self, item: QTreeWidgetItem) -> None:
        self.session.activate(id := item.data(0, _ID))
        self.session.focus(self.session.campaign.ships[id].location)

    def _menu(self, at: QPoint) -> None:
        if item := self.tree.itemAt(at):
            self.menu_wanted.emit(item.data(0, _ID), self.tree.viewport().mapToGlobal(at))


class Timeline(_Listing):
    def __init__(self, runner: TripRunner) -> None:
        self.runner = runner
        go = button("Advance to it", self._advance, symbol="fast-forward", hint="The chosen line, or else the first")
        super().__init__(runner.session, "What is coming", ("When", "What"), go)

    def rows(self) -> list[tuple[object, Sequence[str]]]:
        found = timeline(self.session.rulebook, self.session.campaign)[:_MOST_COMING]
        return [(one.hour, (self._when(one.hour), one.text)) for one in found]

    def _advance(self) -> None:
        if item := next(iter(self.tree.selectedItems()), self.tree.topLevelItem(0)):
            self.runner.advance_to(item.data(0, _ID))
