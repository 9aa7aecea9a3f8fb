"""The players' ships in their panel. Each has an equal row, with its gauges and their figures."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QWidget

from navigator.figures import count, worded
from navigator.play.frames import CrewRow
from navigator.travel.fly.harm import LAYERS
from navigator.travel.words.ship_rows import Reading
from navigator.ui.panels.parts import Gauge, gauge_shade
from navigator.ui.widgets import clear, column, label, row, set_role, show_text

_MOST_ROWS = 12


class Gauges(QWidget):
    """Side by side, each under its figure."""

    def __init__(self) -> None:
        super().__init__()
        self.gauges: dict[str, Gauge] = {}
        self.figures: dict[str, QLabel] = {}
        self._captions: list[QLabel] = []
        self._ship = ""
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(8)
        self._grid.setVerticalSpacing(0)

    def show_levels(self, ship: str, readings: Sequence[Reading], *, motion: bool) -> None:
        if (names := [one.name for one in readings]) != list(self.gauges):
            self._build(names)
        for one in readings:
            share = one.level / (one.full or 1)
            if motion and ship == self._ship and one.name in LAYERS:
                self.gauges[one.name].strike(share)
            self.gauges[one.name].show_level(share)
            self.figures[one.name].setText(one.figure)
        self._ship = ship
        self.setVisible(bool(readings))

    def show_captions(self, captioned: bool) -> None:
        for caption in self._captions:
            caption.setVisible(captioned)

    def _build(self, names: list[str]) -> None:
        clear(self._grid)
        self.gauges = {name: Gauge(worded(name)) for name in names}
        self.figures = {name: label(wrap=False) for name in names}
        self._captions = [label(name.upper(), "heading", wrap=False) for name in names]
        self._ship = ""
        for place in range(max(self._grid.columnCount(), len(names))):
            self._grid.setColumnStretch(place, place < len(names))
        for place, name in enumerate(names):
            self.gauges[name].shade = gauge_shade(name)
            self.gauges[name].setFixedHeight(9)
            self._captions[place].setMinimumWidth(1)  # so that the columns are equal, and line up from row to row
            for line, part in enumerate((self._captions[place], self.figures[name], self.gauges[name])):
                self._grid.addWidget(part, line, place)


class CrewRowView(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.id = ""
        self.name = label()
        self.name.setStyleSheet("font-weight: 600;")
        self.state = label("", "muted")
        self.state.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.gauges = Gauges()
        self.warnings = label("", "danger")
        self.stores = label("", "muted")
        heading = row(self.name, self.state, grow=0)
        self.state.setWordWrap(False)
        self.setLayout(column(heading, self.gauges, self.warnings, self.stores, spacing=1))

    def show_ship(self, ship: CrewRow, *, marked: bool, motion: bool) -> None:
        self.id = ship.id
        names = dict.fromkeys(filter(None, [ship.name, ship.pilot]))
        self.name.setText(("▸ " if marked else "") + " · ".join(names))
        set_role(self.name, "accent" if marked else "muted" if ship.status == "destroyed" else "plain")
        show_text(self.state, ship.state)
        set_role(self.state, "muted" if ship.status in ("ready", "under-way") else "danger")
        self.gauges.show_levels(ship.id, ship.gauges, motion=motion)
        show_text(self.warnings, *(f"⚠ {text}" for text in ship.warnings))
        show_text(self.stores, ship.stores)


class CrewRows(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[CrewRowView] = []
        self._more = label("", "muted")
        self._column = column(self._more, spacing=7)
        self.setLayout(self._column)

    def show_crew(self, crew: Sequence[CrewRow], marked: str, *, motion: bool) -> None:
        """`marked` is the ship whose turn it is. It always has a row."""
        kept = {one.id for one in sorted(crew, key=lambda one: one.id != marked)[:_MOST_ROWS]}
        listed = [one for one in crew if one.id in kept]
        while len(self.rows) < len(listed):
            self.rows.append(CrewRowView())
            self._column.insertWidget(len(self.rows) - 1, self.rows[-1])
        while len(self.rows) > len(listed):
            spare = self.rows.pop()
            spare.setParent(None)
            spare.deleteLater()
        above: list[str] = []
        for part, ship in zip(self.rows, listed, strict=True):
            part.show_ship(ship, marked=ship.id == marked and len(crew) > 1, motion=motion)
            # The gauges are named once, and again only where a ship has other gauges than the one above.
            names = [one.name for one in ship.gauges]
            part.gauges.show_captions(names != above)
            above = names or above
        show_text(self._more, f"and {count(len(crew) - len(listed), 'more ship')}" if len(crew) > len(listed) else "")

    def row_of(self, ship: str) -> CrewRowView | None:
        return next((one for one in self.rows if one.id == ship), None)
