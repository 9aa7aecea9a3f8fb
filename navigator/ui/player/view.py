"""What the players see. It is only ever handed the players' campaign, and things made from it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QLabel, QStackedWidget, QWidget

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.fleet import wing_of
from navigator.campaign.parts.fleet_state import Fix
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import LogEntry, Ship
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.campaign.time.calendar import date_of
from navigator.campaign.trips import Account
from navigator.dice.throws import Face
from navigator.figures import duration, from_to, worded
from navigator.geometry.markers import tokens_on_the_map
from navigator.geometry.scene import DrawnRoute, Overlay, Sheet
from navigator.play.gate import Heading, Shown
from navigator.travel.fly.fleet.intercepts import bound_for
from navigator.travel.fly.fleet.paths import Stretch, location_on
from navigator.travel.fly.harm import LAYERS
from navigator.travel.tracks import location_at, part_of
from navigator.travel.words.totals import totals
from navigator.ui.map.overlays import Layers, routes_of
from navigator.ui.map.traffic import foreseen_traffic
from navigator.ui.map.view import MapView
from navigator.ui.panels.dice import DiceTray
from navigator.ui.player.card import CardView
from navigator.ui.player.crew import Gauges, OtherShips, levels, short, troubles
from navigator.ui.player.playback import Fade, Leg
from navigator.ui.style import current_theme
from navigator.ui.widgets import boxed, column, label, row, scrolling, set_role

# Screen sharing finds a window by its title, so it never changes.
TITLE = "Star-Map Navigator: Players"


_LOG_LINES = 3
_TRAIL = 6  # stages
_MOST_CHOICES = 4


class PlayerView(QStackedWidget):
    closed = Signal()
    skipped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle(TITLE)
        self.motion = True
        self.map = MapView()
        self.layers, self.fade, self.card = Layers(self.map), Fade(self.map), CardView(self.map)
        self.banner = label("", "danger")
        self.banner.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._banner = boxed(column(self.banner, margin=10), "alarm")
        self.clock, self.ship = label("", "accent", wrap=False), label("", wrap=True)
        self.where, self.gauges, self.others = label("", "muted"), Gauges(captioned=True), OtherShips()
        self.condition, self.log = label("", "warning"), label("", "muted")
        self.route, self.odds, self.cautions = label(), label("", "accent"), label("", "warning")
        self.way, self.result, self.check, self.events, self.tray = label(), label(), label(), label(), DiceTray()
        course = (label("COURSE", "heading"), self.route, self.odds, self.cautions)
        self._route_card = boxed(column(*course, spacing=4, margin=12), "card")
        self._result_heading = label("", "heading")
        news = (self._result_heading, self.way, self.result, self.check, self.tray, self.events)
        self._result_card = boxed(column(*news, spacing=4, margin=12), "card")
        parts = (self.clock, self.ship, self.where, self.gauges, self.condition, self.others)
        # Cards too tall for the window run off its foot, rather than squeeze their lines together.
        self._side = scrolling(
            boxed(column(*parts, self._result_card, self._route_card, self.log, None, spacing=8, margin=14))
        )
        self.choices = [(label("", "heading"), label(), label()) for _ in range(_MOST_CHOICES)]
        self._choice_cards = [boxed(column(*parts, None, spacing=2, margin=10), "card") for parts in self.choices]
        self._choices = boxed(row(*self._choice_cards, spacing=8, margin=8))
        self.foot = column(spacing=0)
        stage = column(self._banner, self.map, self._choices, self.foot, spacing=0)
        stage.setStretch(1, 1)
        layout = row(stage, self._side, spacing=0)
        layout.setStretch(0, 1)
        self.addWidget(boxed(layout))
        self.black = QWidget()
        self.black.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.black.setStyleSheet("background: black")
        self.addWidget(self.black)
        self.map.setLayout(column(self.card))
        self.map.set_theme(current_theme())
        self.map.clicked.connect(self.skipped)
        self.map.clicked.connect(lambda pointer: self.ping(pointer.world))

    def set_text_scale(self, scale: float) -> None:
        self.map.set_text_scale(scale)
        self.card.text_scale = scale
        self._side.setFixedWidth(round(250 * scale))
        body, heading = round(13 * scale), round(10 * scale)
        for part in (self._side, self._choices):
            part.setStyleSheet(f"QLabel {{ font-size: {body}px; }} QLabel[role=heading] {{ font-size: {heading}px; }}")
        for large in (self.clock, self.ship, self.result, self.banner, *(figure for _, figure, _ in self.choices)):
            large.setStyleSheet(f"font-size: {round(17 * scale)}px; font-weight: 600;")
        self.log.setStyleSheet(f"font-size: {round(11.5 * scale)}px;")
        self.tray.side = round(34 * scale)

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
        recent = islice((one for one in reversed(players.log.values()) if ship and one.ship == ship.id), _TRAIL)
        routes = tuple(DrawnRoute(one.account.track, "travelled") for one in recent if one.account.track)[::-1]
        self._show_log(players, shown.entry)
        self._show_choices(shown)
        self.card.show_card(shown.card)
        met = next(iter(tokens_on_the_map(players)), None)
        self.banner.setText(f"⚠ {met.name[:90]}" if met else "")
        self._banner.setVisible(bool(met) and not shown.card)
        self.layers.set("glide", Overlay())
        self.layers.set("traffic", Overlay(tuple(foreseen_traffic(players, self.map.sheet))))
        self.layers.set("trail", Overlay(routes, active_ship=ship.id if ship else ""))

    def show_flying(self, leg: Leg, share: float) -> None:
        """So far through a leg, whose state `before` is on show."""
        before, after, moved = leg.before.campaign, leg.after.campaign, dict[str, Location]()
        self.clock.setText(
            date_of(before.settings, before.settings.clock + (after.settings.clock - before.settings.clock) * share)
        )
        for id, ship in before.ships.items():
            now = after.ships.get(id, ship).location
            if ship.location != now and ship.location.system == now.system and not ship.last_seen:
                moved[id] = location_on(before, Stretch(Fix(0, ship.location), Fix(1, now)), share)
        routes: tuple[DrawnRoute, ...] = ()
        if leg.track and leg.ship in before.ships:
            flown = leg.start + (1 - leg.start) * share
            routes = (DrawnRoute(part_of(leg.track, 0, flown), "trail"),)
            moved |= {one.id: location_at(leg.track, flown) for one in wing_of(before, before.ships[leg.ship])}
        self.layers.set("glide", Overlay(routes, ships=moved))
        if (ours := leg.before.ship) and (later := after.ships.get(ours.id)):
            first, last = levels(before, ours), levels(after, later)
            burnt = {
                name: (level + (last[name][0] - level) * share, full)
                for name, (level, full) in first.items()
                if name in last and name not in LAYERS
            }
            self.gauges.show_levels(ours.id, first | burnt, motion=False)

    def ping(self, point: Point) -> None:
        left, top, right, bottom = self.map.camera.box()
        if not (left < point[0] < right and top < point[1] < bottom):
            self.map.look_at(point)
        self.layers.ping(point)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.window().isFullScreen():
            self.window().showNormal()
        elif event.key() == Qt.Key.Key_Space:
            self.skipped.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _show_ship(self, players: Campaign, ship: Ship | None) -> None:
        self.ship.setText(short(title_of(ship) if ship else players.settings.name))
        state = "" if not ship or ship.status == "ready" else f"{worded(ship.status)} · "
        _say(self.where, state + name_of(players, ship.location)[:80] if ship else "")
        set_role(self.where, "danger" if ship and ship.status not in ("ready", "under-way") else "muted")
        self.gauges.show_levels(ship.id if ship else "", levels(players, ship) if ship else {}, motion=self.motion)
        self.others.show_ships(players, ship, motion=self.motion)
        _say(self.condition, *(troubles(players, ship) if ship else ()))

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
        _say(self.way, from_to(short(told.origin), short(told.destination)) if told.destination else "")
        _say(self.check, told.check)
        self.result.setText(told.outcome[:140])
        set_role(self.result, told.tone)
        self.tray.show_faces(faces)
        felt = [line.text for line in told.lines if not line.why][-3:]
        rolls = [f"{line.text}: {line.value}" for line in told.lines if line.why][-2:]
        _say(self.events, *(rolls if all(face.symbols or not face.text for face in faces) else ()), *felt)

    def _show_log(self, players: Campaign, shown: LogEntry | None) -> None:
        earlier = islice((one.account for one in reversed(players.log.values()) if one is not shown), _LOG_LINES)
        _say(
            self.log, *(f"{one.title}, {short(one.destination or one.origin)}: {short(one.outcome)}" for one in earlier)
        )

    def _show_choices(self, shown: Shown) -> None:
        choices = shown.choices[:_MOST_CHOICES] if shown.choices[1:] else ()
        self._choices.setVisible(bool(choices))
        for index, (card, (name, figure, rest)) in enumerate(zip(self._choice_cards, self.choices, strict=True)):
            card.setVisible(index < len(choices))
            if index < len(choices):
                (title, route), words = choices[index], totals(choices[index][1])
                chosen = shown.route and route.steps == shown.route.steps
                set_role(card, "chosen" if chosen else "card")
                name.setText(f"{'▸ ' if chosen else ''}{title.upper()}")
                figure.setText(f"{words.time} · {words.verdict.lower()}")
                _say(rest, " · ".join(filter(None, [words.fuel, words.damage, words.danger])))
        others = (
            route for _, one in choices for route in routes_of(shown.campaign, self.map.sheet, one, "alternative")
        )
        self.layers.set("choices", Overlay(tuple(others)))


def _say(where: QLabel, *lines: str) -> None:
    where.setText("\n".join(filter(None, lines)))
    where.setVisible(bool(where.text()))
