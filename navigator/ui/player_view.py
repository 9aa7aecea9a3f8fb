"""What the players see. It is only ever handed the players' campaign, and things made from it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from navigator.campaign.calendar import date_of
from navigator.campaign.campaign import Campaign
from navigator.campaign.locations import Location
from navigator.campaign.whereabouts import name_of, title_of
from navigator.dice.throws import Face
from navigator.figures import duration, number, worded
from navigator.render.scene import Sheet
from navigator.rulesets import rulebook
from navigator.travel.itinerary import Itinerary
from navigator.ui.map_view import MapView
from navigator.ui.overlays import Layers
from navigator.ui.panels.dice import DiceTray
from navigator.ui.panels.parts import Gauge
from navigator.ui.panels.route import totals
from navigator.ui.style import current_theme
from navigator.ui.widgets import boxed, column, label, row, set_role

# Screen sharing finds a window by its title, so it never changes.
TITLE = "Star-Map Navigator: Players"


class PlayerView(QStackedWidget):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle(TITLE)
        self.map = MapView()
        self.layers = Layers(self.map)
        self.clock, self.ship = label("", "accent", wrap=False), label("", wrap=True)
        self.where, self.fuel, self._gauge = label("", "muted"), label("", "muted", wrap=False), Gauge("Fuel")
        self.route, self.odds = label(), label("", "accent")
        self.result, self.events, self.tray = label(), label("", "muted"), DiceTray()
        self._route_card = boxed(column(label("COURSE", "heading"), self.route, self.odds, margin=12), "card")
        self._result_heading = label("", "heading")
        self._result_card = boxed(column(self._result_heading, self.result, self.tray, self.events, margin=12), "card")
        parts = (self.clock, self.ship, self.where, self._gauge, self.fuel)
        self._side = boxed(column(*parts, self._route_card, self._result_card, None, spacing=10, margin=16))
        # Whatever the text size, the panel must never ask for a taller window.
        self._side.setMinimumHeight(1)
        layout = row(self.map, self._side, spacing=0)
        layout.setStretch(0, 1)
        self.addWidget(boxed(layout))
        self.black = QWidget()
        self.black.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.black.setStyleSheet("background: black")
        self.addWidget(self.black)
        self.map.set_theme(current_theme())

    def set_text_scale(self, scale: float) -> None:
        self.map.set_text_scale(scale)
        self._side.setFixedWidth(round(236 * scale))
        body, heading = round(13 * scale), round(10 * scale)
        self._side.setStyleSheet(
            f"QLabel {{ font-size: {body}px; }} QLabel[role=heading] {{ font-size: {heading}px; }}"
        )
        for large in (self.clock, self.ship, self.result):
            large.setStyleSheet(f"font-size: {round(17 * scale)}px; font-weight: 600;")
        self.tray.side = round(38 * scale)

    def black_out(self, black: bool) -> None:
        self.setCurrentIndex(int(black))

    def show_sheet(self, players: Campaign, sheet: Sheet) -> None:
        assert players.settings.audience == "players"
        self.map.show_sheet(players, sheet)

    def show_state(self, end: Location | None, route: Itinerary | None, faces: Sequence[Face]) -> None:
        players = self.map.campaign
        ship, entry = players.ship, next(reversed(players.log.values()), None)
        self.clock.setText(date_of(players.settings, players.settings.clock))
        self.ship.setText(title_of(ship) if ship else players.settings.name)
        state = "" if not ship or ship.status == "ready" else f"{worded(ship.status)} · "
        self.where.setText(state + name_of(players, ship.location) if ship else "")
        tanks = (
            [one.tank(players, ship) for one in rulebook().in_use(players)] if ship and ship.known == "charted" else []
        )
        tank = next(filter(None, reversed(tanks)), None)
        for part in (self._gauge, self.fuel):
            part.setVisible(bool(tank))
        if tank:
            self._gauge.show_level(tank.level / (tank.capacity or 1))
            self.fuel.setText(f"{number(tank.level, 1)} of {number(tank.capacity, 1)} {tank.unit}")
        self._route_card.setVisible(bool(end))
        self.route.setText(f"To {name_of(players, end)}" if end else "")
        then = "Then " if ship and ship.status == "under-way" else ""
        self.odds.setText(then + totals(route) if route and route.stages else "")
        self.odds.setVisible(bool(self.odds.text()))
        self._result_card.setVisible(bool(entry))
        told = entry.account if entry else None
        self._result_heading.setText(" TO ".join(filter(None, [told.title, told.destination])).upper() if told else "")
        self.result.setText(told.outcome + f" on {told.roll}" * bool(told.roll and not faces) if told else "")
        set_role(self.result, told.tone if told else "")
        self.tray.show_faces(faces)
        felt = [line.text for line in told.lines if not line.why][-3:] if told else []
        self.events.setText("\n".join([duration(told.hours)] * bool(told.hours) + felt) if told else "")

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
