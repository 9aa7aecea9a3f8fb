"""What the players see. It is only ever handed the players' campaign, and things made from it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QLabel, QStackedWidget, QWidget

from navigator.campaign.calendar import date_of
from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.records import Ship
from navigator.campaign.trips import Account
from navigator.campaign.whereabouts import name_of, title_of
from navigator.dice.throws import Face
from navigator.figures import duration, number, worded
from navigator.geometry.scene import DrawnRoute, Overlay, Sheet
from navigator.play.gate import Heading, Shown
from navigator.rulesets import rulebook
from navigator.travel.fleet.intercepts import bound_for
from navigator.travel.logbook import UNDER_WAY
from navigator.travel.totals import totals
from navigator.travel.tracks import part_of
from navigator.ui.map.overlays import Layers, routes_of
from navigator.ui.map.traffic import foreseen_traffic
from navigator.ui.map.view import MapView
from navigator.ui.panels.dice import DiceTray
from navigator.ui.panels.parts import Gauge
from navigator.ui.style import current_theme
from navigator.ui.widgets import boxed, column, label, row, scrolling, set_role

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
        self.condition = label("", "warning")
        self.route, self.odds, self.cautions = label(), label("", "accent"), label("", "warning")
        self.way, self.result, self.events, self.tray = label(), label(), label(), DiceTray()
        course = (label("COURSE", "heading"), self.route, self.odds, self.cautions)
        self._route_card = boxed(column(*course, spacing=4, margin=12), "card")
        self._result_heading = label("", "heading")
        news = (self._result_heading, self.way, self.result, self.tray, self.events)
        self._result_card = boxed(column(*news, spacing=4, margin=12), "card")
        parts = (self.clock, self.ship, self.where, self._gauge, self.fuel, self.condition)
        # Cards too tall for the window run off its foot, rather than squeeze their lines together.
        self._side = scrolling(boxed(column(*parts, self._result_card, self._route_card, None, spacing=8, margin=14)))
        layout = row(self.map, self._side, spacing=0)
        layout.setStretch(0, 1)
        self.addWidget(boxed(layout))
        self.black = QWidget()
        self.black.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.black.setStyleSheet("background: black")
        self.addWidget(self.black)
        self.map.set_theme(current_theme())
        self.map.clicked.connect(lambda pointer: self.ping(pointer.world))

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

    def show_state(self, shown: Shown) -> None:
        players, ship, heading, told, faces = shown.campaign, shown.ship, shown.heading, shown.news, shown.faces
        self.clock.setText(date_of(players.settings, players.settings.clock))
        self._show_ship(players, ship)
        self._show_heading(players, ship, heading)
        self._result_card.setVisible(bool(told))
        self._show_news(told or Account(), faces)
        trail = told.track if told and told.outcome == UNDER_WAY else None
        routes = (DrawnRoute(trail, "travelled"),) if trail else ()
        self.layers.set("traffic", Overlay(tuple(foreseen_traffic(players, self.map.sheet))))
        self.layers.set("trail", Overlay(routes, active_ship=ship.id if ship else ""))

    def ping(self, point: Point) -> None:
        left, top, right, bottom = self.map.camera.box()
        if not (left < point[0] < right and top < point[1] < bottom):
            self.map.look_at(point)
        self.layers.ping(point)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.window().isFullScreen():
            self.window().showNormal()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _show_ship(self, players: Campaign, ship: Ship | None) -> None:
        self.ship.setText(title_of(ship) if ship else players.settings.name)
        state = "" if not ship or ship.status == "ready" else f"{worded(ship.status)} · "
        _say(self.where, state + name_of(players, ship.location) if ship else "")
        set_role(self.where, "danger" if ship and ship.status not in ("ready", "under-way") else "muted")
        rulesets = rulebook().in_use(players)
        tank = next(filter(None, (one.tank(players, ship) for one in reversed(rulesets))), None) if ship else None
        self._gauge.setVisible(bool(tank))
        self._gauge.show_level(tank.level / (tank.capacity or 1) if tank else 0)
        _say(self.fuel, f"{number(tank.level, 1)} of {number(tank.capacity, 1)} {tank.unit}" if tank else "")
        _say(self.condition, *(_troubles(players, ship) if ship else ()))

    def _show_heading(self, players: Campaign, ship: Ship | None, heading: Heading | None) -> None:
        self._route_card.setVisible(bool(heading))
        if not heading:
            for line in (self.route, self.odds, self.cautions):
                line.clear()
            self.layers.set("plot", Overlay())
            return
        route, end = heading.route, heading.route.course.end
        other = players.ships.get(heading.ship) if not ship or ship.id != heading.ship else None
        self.route.setText(f"{f'{title_of(other)} to' if other else 'To'} {bound_for(players, route.course)}")
        if heading.flown is None:
            _say(self.odds, str(totals(route)))
        else:
            first, *later = (stage.plan.hours for stage in route.stages)
            late = heading.flown - first
            _say(
                self.odds,
                f"Overdue by {duration(late)}" if late > 1 / 120 else f"Due in {duration(max(sum(later) - late, 0))}",
            )
        warnings = dict.fromkeys(f"⚠ {line.text}" for stage in route.stages for line in stage.plan.warnings)
        _say(self.cautions, *list(warnings)[:2] * (heading.flown is None))
        routes = list(routes_of(players, self.map.sheet, route))
        if heading.share and routes and route.stages[0].track:
            routes[0] = replace(routes[0], track=part_of(routes[0].track, heading.share, 1), marks=())
        self.layers.set("plot", Overlay(tuple(routes), end=end))

    def _show_news(self, told: Account, faces: Sequence[Face]) -> None:
        self._result_heading.setText(" · ".join([told.title.upper(), *([duration(told.hours)] if told.hours else [])]))
        _say(self.way, (f"{told.origin} → {told.destination}" if told.destination else ""))
        self.result.setText(told.outcome)
        set_role(self.result, told.tone)
        self.tray.show_faces(faces)
        felt = [line.text for line in told.lines if not line.why][-3:]
        rolls = [f"{line.text}: {line.value}" for line in told.lines if line.why][-2:]
        _say(self.events, *rolls * all(face.symbols or not face.text for face in faces), *felt)


def _say(where: QLabel, *lines: str) -> None:
    where.setText("\n".join(filter(None, lines)))
    where.setVisible(bool(where.text()))


def _troubles(players: Campaign, ship: Ship) -> Iterator[str]:
    levels = {part: (getattr(ship, part), getattr(ship, f"full_{part}")) for part in ("shields", "armor", "hull")}
    yield from (f"{worded(part)} {level:,} of {full:,}" for part, (level, full) in levels.items() if level < full)
    for ruleset in rulebook().in_use(players):
        lines = (line for line in ruleset.condition(players, ship) if line.tone == "danger")
        yield from (f"⚠ {line.text}" + (f": {line.value}" if line.value else "") for line in lines)
