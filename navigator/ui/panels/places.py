"""The list of systems and of the places in the one on show, with search as you type."""

import math
from bisect import bisect_left, insort
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QLineEdit, QTableView, QWidget

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.naming.search import Hit, search
from navigator.campaign.naming.search_text import sort_key
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Lane, Place, Record, Region, Ship, System, Terrain
from navigator.campaign.space.indexes import has_interior, places_in, terrain_in
from navigator.campaign.space.named_routes import route_of
from navigator.campaign.space.whereabouts import location_of, title_of
from navigator.geometry.scene import Sheet
from navigator.play.session import Session
from navigator.progress import Progress, unwatched
from navigator.ui.forms.naming import caption
from navigator.ui.jobs import LatestJob
from navigator.ui.panels.record_rows import SYMBOLS, record_data
from navigator.ui.tools.arranging import anchor_of, home_of
from navigator.ui.widgets import column, label

ROW_HEIGHT = 24
_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_SORTED_AT_ONCE = 20_000


class _Rows(QAbstractListModel):
    """Sort keys and ids. Only the rows on screen are ever looked up, so 100,000 cost nothing."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.session = session
        self.rows: list[tuple[str, str]] = []
        self.qualified = False
        self.hits: dict[str, Hit] = {}

    def rowCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        campaign = self.session.campaign
        if not (record := campaign.get(self.rows[index.row()][1])):
            return None
        indent = "↳ " if getattr(record, "parent", "") else ""
        text = caption(campaign, record) if self.qualified else title_of(record)
        if hit := self.hits.get(record.id):
            text = title_of(record) if hit.is_route else f"{text} · {hit.why}" if hit.why else text
        return indent + text if indent and role == _Role.DisplayRole else record_data(record, role, text)

    def fill(self, rows: list[tuple[str, str]]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()


class _List(QTableView):
    chosen = Signal(str)
    menu_wanted = Signal(str, QPoint)

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self.rows = _Rows(session, self)
        self.setModel(self.rows)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._menu)
        self.clicked.connect(lambda index: self.chosen.emit(index.data(_Role.UserRole)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.chosen.emit(self.currentIndex().data(_Role.UserRole))
        else:
            super().keyPressEvent(event)

    def _menu(self, at: QPoint) -> None:
        if (index := self.indexAt(at)).isValid():
            self.menu_wanted.emit(index.data(_Role.UserRole), self.viewport().mapToGlobal(at))


def _key(system: Record) -> tuple[str, str]:
    return sort_key(getattr(system, "name", "")), system.id


def _in_order(campaign: Campaign, progress: Progress = unwatched) -> list[tuple[str, str]]:
    systems = iter(campaign.systems.values())
    keys = []
    while batch := list(map(_key, islice(systems, 1000))):
        keys += batch
        progress(0.0, "")
    return sorted(keys)


def _shown(system: System) -> tuple[str, str]:
    """All that its row shows. Painting the list takes as long as half the map, so a drag leaves it alone."""
    return title_of(system), system.known


class PlacesPanel(QWidget):
    menu_wanted = Signal(str, QPoint)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search")
        self.search.textChanged.connect(self._show_inside)
        self.search.returnPressed.connect(self._go_to_first)
        self._inside_title = label("", "heading")
        self._systems_title = label("SYSTEMS", "heading")
        self.inside = _List(session, "Places")
        self.systems = _List(session, "Systems")
        self._hint = label("", "muted")
        for view in (self.inside, self.systems):
            view.chosen.connect(self.go_to)
            view.menu_wanted.connect(self.menu_wanted)
        layout = column(self.search, self._inside_title, self.inside, self._systems_title, self.systems, margin=8)
        layout.addWidget(self._hint, 1, Qt.AlignmentFlag.AlignTop)
        layout.setStretch(2, 3)
        layout.setStretch(4, 2)
        self.setLayout(layout)
        session.opened.connect(self._opened)
        session.sheet_changed.connect(self._show_inside)
        session.edited.connect(self._edited)
        self._sorting = LatestJob(self)
        self._opened()

    def _opened(self) -> None:
        self._list_systems()
        self.search.clear()
        self._show_inside()

    def _list_systems(self) -> None:
        """A long list is sorted once the map is up, which is what the GM is waiting for."""
        self._sorting.cancel()
        if len(self.session.campaign.systems) <= _SORTED_AT_ONCE:
            self.systems.rows.fill(_in_order(self.session.campaign))
            return
        self.systems.rows.fill([])
        fill: Callable[[Any], None] = self.systems.rows.fill
        self._sorting.later(
            0.3, lambda: self._sorting.start(partial(_in_order, self.session.snapshot()), fill, long=True)
        )

    def _edited(self, edit: Edit) -> None:
        renamed = [
            (before, after)
            for before, after in edit.changes
            if isinstance(before or after, System) and (before and _key(before)) != (after and _key(after))
        ]
        if len(renamed) > 1000 or (renamed and self._sorting.busy):
            self._list_systems()
        elif renamed:
            rows = self.systems.rows.rows
            scrolled = self.systems.verticalScrollBar().value()
            for before, after in renamed:
                if before:
                    del rows[bisect_left(rows, _key(before))]
                if after:
                    insort(rows, _key(after))
            self.systems.rows.fill(rows)
            self.systems.verticalScrollBar().setValue(scrolled)
        if edit.tables & {"systems", "places", "terrain", "ships"}:
            self._show_inside()
        if any(isinstance(a, System) and isinstance(b, System) and _shown(a) != _shown(b) for a, b in edit.changes):
            self.systems.viewport().update()

    def _show_inside(self) -> None:
        campaign = self.session.campaign
        system = self.session.sheet.system
        text = self.search.text().strip()
        self.inside.rows.hits = {hit.id: hit for hit in search(campaign, text)} if text else {}
        records: list[Any] = [campaign.get(id) for id in self.inside.rows.hits]
        if system and not text:
            places = places_in(campaign, system)
            order = list(SYMBOLS)

            def family(place: Place) -> tuple[object, ...]:
                head = campaign.places.get(place.parent, place)
                return order.index(head.kind), _key(head), _key(place) if place.parent else ()

            ships = sorted((one for one in campaign.ships.values() if one.location.system == system), key=_key)
            records = [*sorted(places, key=family), *ships, *sorted(terrain_in(campaign, system), key=_key)]
        self.inside.rows.qualified = bool(text)
        if (rows := [("", record.id) for record in records]) != self.inside.rows.rows:
            self.inside.rows.fill(rows)
        self.inside.viewport().update()
        self._inside_title.setText(
            "FOUND" if text else title_of(campaign.systems[system]).upper()[:60] if system else ""
        )
        for part in (self._inside_title, self.inside):
            part.setVisible(bool(records))
        for part in (self._systems_title, self.systems):
            part.setVisible(not text and bool(campaign.systems))
        self._hint.setText("Nothing is found." if text else "Systems will be listed here.")
        self._hint.setVisible(not records and self.systems.isHidden())

    def _go_to_first(self) -> None:
        for _, id in self.inside.rows.rows[:1]:
            self.go_to(id)
            self.search.clear()
            self.window().setFocus()

    def go_to(self, id: str) -> None:
        session = self.session
        record = self.session.campaign.get(id)
        session.select([id])
        if isinstance(record, Place):
            session.focus(location_of(record))
        elif isinstance(record, Ship):
            session.focus(record.location)
        elif isinstance(record, Lane) and (route := route_of(session.campaign, record)):
            session.select(route.lanes)
            session.show(Sheet())
            ends = [session.campaign.systems[session.campaign.lanes[lane].a] for lane in route.lanes] + [
                session.campaign.systems[record.b]
            ]
            first = max(ends, key=lambda one: math.dist((one.x, one.y), (ends[0].x, ends[0].y)))
            last = max(ends, key=lambda one: math.dist((one.x, one.y), (first.x, first.y)))
            session.spanned.emit(location_of(first), location_of(last))
        elif isinstance(record, Region):
            session.show(Sheet())
            session.focused.emit(Location(point=anchor_of(session.campaign, Sheet(), record)))
        elif isinstance(record, Terrain):
            session.show(home_of(session.campaign, session.sheet, record))
        elif isinstance(record, System) and session.sheet.system and has_interior(session.campaign, id):
            session.enter(id)
        elif isinstance(record, System):
            session.show(Sheet())
            session.focused.emit(location_of(record))
