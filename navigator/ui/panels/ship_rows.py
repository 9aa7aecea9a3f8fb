"""An equal row for each of the players' ships, and for any other in the active wing."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QSizePolicy, QWidget

from navigator.figures import dotted
from navigator.travel.fly.harm import LAYERS
from navigator.travel.words.ship_rows import ShipRow
from navigator.ui.panels.parts import Gauge, gauge_shade
from navigator.ui.widgets import button, clear, column, label, literal, set_role, show_text, tip

_CELL = 36  # pixels


class ShipRows(QWidget):
    """A click on a name makes that ship the active one."""

    def __init__(self, activate: Callable[[str], None]) -> None:
        super().__init__()
        self.names: dict[str, QPushButton] = {}
        self.figures: dict[tuple[str, str], QLabel] = {}  # by ship and gauge
        self.alarms: dict[str, QLabel] = {}
        self._gauges: dict[tuple[str, str], Gauge] = {}
        self._activate = activate
        self._shape: object = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(6)
        self._grid.setVerticalSpacing(0)
        self._grid.setColumnStretch(0, 1)

    def show_rows(self, rows: Sequence[ShipRow], active: str, spent: Mapping[tuple[str, str], float]) -> None:
        """`spent` is what the plotted route would take from each ship's tank."""
        shape = [(row.ship, [reading.name for reading in row.readings]) for row in rows]
        if shape != self._shape:
            self._shape = shape
            self._build(rows)
        alike = len({row.state for row in rows}) == 1  # the line above the rows then gives their state
        for row in rows:
            name = self.names[row.ship]
            name.setText(literal(dotted(row.name, row.pilot if alike else row.state.lower() or row.pilot)))
            name.setToolTip(tip(dotted(row.name, row.pilot, row.state)))
            name.setChecked(row.ship == active)
            for reading in row.readings:
                key = row.ship, reading.name
                full = reading.full or 1
                self.figures[key].setText(reading.figure)
                self.figures[key].setAccessibleName(f"{row.name}: {reading.figure} {reading.name}")
                self._gauges[key].show_level(reading.level / full, spent.get(key, 0.0) / full)
            alarm = self.alarms[row.ship]
            show_text(alarm, f"⚠ {row.alarm.text}" if row.alarm else "")
            set_role(alarm, row.alarm.tone if row.alarm else "")
        self.setVisible(bool(rows))

    def _build(self, rows: Sequence[ShipRow]) -> None:
        clear(self._grid)
        self.names.clear()
        self.figures.clear()
        self.alarms.clear()
        self._gauges.clear()
        used = dict.fromkeys(reading.name for row in rows for reading in row.readings)
        columns = [name for name in used if name not in LAYERS] + [name for name in LAYERS if name in used]
        for place, name in enumerate(columns, 1):
            self._grid.addWidget(label(name, "small", wrap=False), 0, place, Qt.AlignmentFlag.AlignRight)
        for index, row in enumerate(rows):
            line = 1 + 2 * index
            title = self.names[row.ship] = button("", partial(self._activate, row.ship), role="flat")
            title.setCheckable(True)
            title.setStyleSheet("text-align: left; padding: 2px 4px;")
            title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._grid.addWidget(title, line, 0)
            for reading in row.readings:
                figure = self.figures[row.ship, reading.name] = label(wrap=False)
                figure.setAlignment(Qt.AlignmentFlag.AlignRight)
                figure.setMinimumWidth(_CELL)
                gauge = self._gauges[row.ship, reading.name] = Gauge(reading.name)
                gauge.shade = gauge_shade(reading.name)
                gauge.setFixedHeight(5)
                gauge.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                self._grid.addLayout(column(figure, gauge, spacing=0), line, columns.index(reading.name) + 1)
            alarm = self.alarms[row.ship] = label()
            self._grid.addWidget(alarm, line + 1, 0, 1, -1)
