"""The transit log as a searchable table, and its newest entry as one line."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QLineEdit, QPushButton, QTableView, QWidget

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.records import LogEntry
from navigator.campaign.time.calendar import date_of
from navigator.export.log import fuel_text
from navigator.figures import dotted, duration, from_to
from navigator.play.session import Session
from navigator.travel.fly import logbook
from navigator.travel.words.entries import account_of
from navigator.ui.style import current_theme
from navigator.ui.widgets import column, label, literal, tip

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_COLUMNS = ("When", "Ship", "Stage", "From → to", "Roll", "Outcome", "Time", "Fuel")
_ROUTE = _COLUMNS.index("From → to")  # it takes the width that the others leave
_WIDEST, _NARROW = 170, 620  # in a log wider than that, a long roll and its outcome share the rest
_ROWS_MEASURED = 30
_WORDED_FROM = ("log", "settings", "systems.name", "places.name", "ships.name", "lanes.name")


def cells(campaign: Campaign, entry: LogEntry) -> tuple[str, ...]:
    account = account_of(campaign, entry)
    route = from_to(account.origin, account.destination) + (" ✎" if entry.notes else "")
    outcome = account.outcome + (" ❝" if entry.story and entry.kind != "note" else "")
    when = date_of(campaign.settings, entry.when)
    time = "" if entry.kind in ("note", "mission", "objective") else duration(account.hours)
    return when, account.ship, account.title, route, account.roll, outcome, time, fuel_text(account.fuel)


class _Entries(QAbstractTableModel):
    """The newest first."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.session = session
        self.ids: list[str] = []
        self._rows: dict[str, tuple[str, ...]] = {}  # worded once for each state of the campaign
        session.edited.connect(self._forget_rows)
        session.opened.connect(self._forget_rows)

    def _forget_rows(self) -> None:
        self._rows.clear()

    def row_of(self, entry: LogEntry) -> tuple[str, ...]:
        if entry.id not in self._rows:
            self._rows[entry.id] = cells(self.session.campaign, entry)
        return self._rows[entry.id]

    def rowCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.ids)

    def columnCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return len(_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        return _COLUMNS[section] if role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal else None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        if role not in (_Role.DisplayRole, _Role.ToolTipRole, _Role.ForegroundRole):
            return None
        campaign = self.session.campaign
        name = _COLUMNS[index.column()]
        if not (entry := campaign.log.get(self.ids[index.row()])):
            return None
        if role != _Role.ForegroundRole:
            text = " ".join(self.row_of(entry)[index.column()].split())
            return text if role == _Role.DisplayRole else tip(text)
        theme = current_theme()
        return QColor({"Outcome": theme.tone(entry.account.tone), "When": theme.muted}.get(name, theme.text))


class LogPanel(QWidget):
    chosen = Signal(object)  # a LogEntry, or None

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.search = QLineEdit(placeholderText="Search the log", clearButtonEnabled=True)
        self.search.setMaximumWidth(200)
        self.search.setAccessibleName("Search the log")
        self.search.textChanged.connect(self._refill)
        self.entries = _Entries(session, self)
        self.table = QTableView(showGrid=False, wordWrap=False)
        table = self.table
        header = self.table.horizontalHeader()
        table.setModel(self.entries)
        table.setAccessibleName("Transit log")
        table.setTabKeyNavigation(False)
        table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(22)
        table.selectionModel().selectionChanged.connect(self._choose)
        table.activated.connect(lambda index: table.selectRow(index.row()))
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setSectionResizeMode(_ROUTE, QHeaderView.ResizeMode.Stretch)
        self._hint = label("", "muted")
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout = column(table, self._hint, spacing=2)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        layout.setContentsMargins(8, 0, 8, 0)
        self.setLayout(layout)
        session.opened.connect(self._refill)
        session.edited.connect(self._edited)
        self._refill()

    @property
    def entry(self) -> LogEntry | None:
        rows = self.table.selectionModel().selectedRows()
        return self.session.campaign.log.get(self.entries.ids[rows[0].row()]) if rows else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_columns()

    def _edited(self, edit: Edit) -> None:
        if any(change.record.table == "log" and None in change for change in edit.changes):
            self._refill()
            self.table.scrollToTop()
        elif not edit.touched.isdisjoint(_WORDED_FROM):
            self._fit_columns()
            self.table.viewport().update()

    def _fit_columns(self) -> None:
        campaign = self.session.campaign
        measure = self.table.fontMetrics().horizontalAdvance
        rows = [self.entries.row_of(campaign.log[id]) for id in self.entries.ids[:_ROWS_MEASURED] if id in campaign.log]
        widest = max(_WIDEST, (self.width() - _NARROW) // 2)
        for index, texts in enumerate(zip(_COLUMNS, *rows, strict=True)):
            if index != _ROUTE:
                self.table.setColumnWidth(index, min(max(map(measure, texts)) + 14, widest))

    def _refill(self) -> None:
        campaign = self.session.campaign
        words = self.search.text().casefold().split()
        self.entries.beginResetModel()
        self.entries.ids = list(reversed(campaign.log))
        if words:
            texts = campaign.derived("log text", _WORDED_FROM, lambda: _searchable(campaign))
            self.entries.ids = [id for id in self.entries.ids if all(word in texts[id] for word in words)]
        self.entries.endResetModel()
        self._fit_columns()
        self.table.setVisible(bool(self.entries.ids))
        self._hint.setVisible(not self.entries.ids)
        self._hint.setText(
            "No entry has those words." if words else "Each trip is logged here, with its dice and working."
        )
        self._choose()

    def _choose(self) -> None:
        self.chosen.emit(self.entry)


def _searchable(campaign: Campaign) -> dict[str, str]:
    def text_of(entry: LogEntry) -> str:
        account = account_of(campaign, entry)
        parts = [*cells(campaign, entry), entry.notes, account.check, *(line.text for line in account.lines)]
        return " ".join(parts).casefold()

    return {id: text_of(entry) for id, entry in campaign.log.items()}


class LatestLine(QPushButton):
    """The newest entry on one line, for when the log is folded away."""

    def __init__(self, session: Session) -> None:
        super().__init__(flat=True)
        self.session = session
        self._line = ""
        self._room = 600
        self.setAccessibleName("The latest entry of the log")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        campaign = self.session.campaign
        entry = logbook.latest(campaign)
        self._line = ""
        if entry:
            when, ship, title, route, roll, outcome, time, _ = cells(campaign, entry)
            said = [outcome or title, f"rolled {roll}" if roll else "", ship, route, time, when]
            self._line = " ".join(dotted(*said).split())
        colour = current_theme().tone(entry.account.tone) if entry else current_theme().muted
        style = f"border: none; background: transparent; padding: 7px 8px; min-height: 0; color: {colour}"
        if style != self.styleSheet():
            self.setStyleSheet(style)
        self.fit(self._room)

    def fit(self, room: int) -> None:
        """Cuts the line short to fit so many pixels."""
        self._room = room
        self.setText(literal(self.fontMetrics().elidedText(self._line, Qt.TextElideMode.ElideRight, room)))
