"""The players' ships in their panel, each with its gauges."""

from collections.abc import Iterator

from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import title_of
from navigator.figures import number, worded
from navigator.rulesets import rulebook
from navigator.travel.fly.harm import LAYERS
from navigator.ui.panels.parts import Gauge
from navigator.ui.widgets import clear, column, label

_LONGEST_NAME = 40
_SHADES = {"shields": "accent", "armor": "warning", "hull": "good"}


def short(name: str) -> str:
    name = " ".join(name.split())
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def levels(players: Campaign, ship: Ship) -> dict[str, tuple[float, float]]:
    """What each gauge reads, and what it reads when full. Only those that the game has."""
    tanks = (one.tank(players, ship) for one in reversed(rulebook().in_use(players)))
    tank, read = next(filter(None, tanks), None), rulebook().fields_read(players)
    layers = {one: (getattr(ship, one), getattr(ship, f"full_{one}")) for one in LAYERS}
    shown = {name: pair for name, pair in layers.items() if pair[1] and (name in read or pair[0] < pair[1])}
    return ({tank.unit: (tank.level, tank.capacity)} if tank else {}) | shown


def troubles(players: Campaign, ship: Ship) -> Iterator[str]:
    for ruleset in rulebook().in_use(players):
        lines = (line for line in ruleset.condition(players, ship) if line.tone == "danger")
        yield from (f"⚠ {line.text}" + (f": {line.value}" if line.value else "") for line in lines)
    for store in ship.stores[:4]:
        yield f"{'⚠ ' if store.left < 0 else ''}{short(store.name)} {number(store.left, 1)}"


class Gauges(QWidget):
    """Side by side, each under its name and figure."""

    def __init__(self, *, captioned: bool) -> None:
        super().__init__()
        self.gauges: dict[str, Gauge] = {}
        self.figures: dict[str, QLabel] = {}
        self._captioned, self._ship = captioned, ""
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(8)
        self._grid.setVerticalSpacing(1)

    def show_levels(self, ship: str, readings: dict[str, tuple[float, float]], *, motion: bool) -> None:
        if list(readings) != list(self.gauges):
            self._build(list(readings))
        for name, (level, full) in readings.items():
            if motion and ship == self._ship and name in LAYERS:
                self.gauges[name].strike(level / (full or 1))
            self.gauges[name].show_level(level / (full or 1))
            self.figures[name].setText(number(level, 0 if full > 20 else 1))
        self._ship = ship
        self.setVisible(bool(readings))

    def _build(self, names: list[str]) -> None:
        clear(self._grid)
        self.gauges, self.figures, self._ship = {name: Gauge(worded(name)) for name in names}, {}, ""
        for place in range(max(self._grid.columnCount(), len(names))):
            self._grid.setColumnStretch(place, place < len(names))
        for place, name in enumerate(names):
            self.gauges[name].shade = _SHADES.get(name, "text")
            self.gauges[name].setFixedHeight(11 if self._captioned else 8)
            self.figures[name] = figure = label(wrap=False)
            self._grid.addWidget(figure, 1, place)
            self._grid.addWidget(self.gauges[name], 2, place)
            if self._captioned:
                self._grid.addWidget(label(name.upper(), "heading", wrap=False), 0, place)
            else:
                figure.hide()


class OtherShips(QWidget):
    _MOST = 5

    def __init__(self) -> None:
        super().__init__()
        self.rows = [(label("", "muted"), Gauges(captioned=False)) for _ in range(self._MOST)]
        self.setLayout(column(*(part for pair in self.rows for part in pair), spacing=1))

    def show_ships(self, players: Campaign, first: Ship | None, *, motion: bool) -> None:
        others = [one for one in players.ships.values() if one.crewed and one.known == "charted" and one is not first]
        others.sort(key=lambda ship: (bool(ship.aboard), ship.name))
        for index, (name, gauges) in enumerate(self.rows):
            ship = others[index] if index < len(others) else None
            name.setVisible(bool(ship))
            gauges.show_levels(ship.id if ship else "", levels(players, ship) if ship else {}, motion=motion)
            state = (
                ""
                if not ship
                else "aboard"
                if ship.aboard
                else ""
                if ship.status == "ready"
                else worded(ship.status).lower()
            )
            name.setText(" · ".join(filter(None, [short(title_of(ship)), state])) if ship else "")
        self.setVisible(bool(others))
