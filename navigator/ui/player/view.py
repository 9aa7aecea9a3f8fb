"""What the players see. It is only ever handed the players' campaign, and things made from it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.fleet_state import Fix
from navigator.campaign.parts.locations import Location
from navigator.campaign.space.whereabouts import name_of
from navigator.campaign.time.calendar import date_of
from navigator.campaign.trips import Account
from navigator.figures import dotted, duration, from_to
from navigator.geometry.scene import DrawnRoute, Overlay, Sheet
from navigator.play.frames import MOST_CHOICES, Frame, RouteFrame, frame_of, short
from navigator.play.gate import Heading, Shown
from navigator.play.moments import Moment
from navigator.play.replay import ReplayLeg
from navigator.rulesets import rulebook
from navigator.travel.fly.fleet.paths import Stretch, location_on
from navigator.travel.fly.harm import LAYERS
from navigator.travel.tracks import location_at, part_of
from navigator.travel.words.ship_rows import Reading, readings
from navigator.ui.map.drawn_routes import routes_of
from navigator.ui.map.overlays import Layers
from navigator.ui.map.traffic import foreseen_traffic
from navigator.ui.map.view import MapView
from navigator.ui.panels.dice import DiceTray
from navigator.ui.player.card import CardView
from navigator.ui.player.close_up import CloseUp
from navigator.ui.player.crew import CrewRows
from navigator.ui.player.playback import Fade
from navigator.ui.style import current_theme
from navigator.ui.widgets import boxed, column, label, row, scrolling, set_role, show_text

# Screen sharing finds a window by its title, so it never changes.
TITLE = "Star-Map Navigator: Players"


_MOST_SCANNED = 6  # kinds of craft
_TRAIL = 6  # stages


class PlayerView(QStackedWidget):
    closed = Signal()
    skipped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle(TITLE)
        self.motion = True
        self.map = MapView()
        self.layers = Layers(self.map)
        self.fade = Fade(self.map)
        self.card = CardView(self.map)
        self.close_up = CloseUp(self.map)
        self._drawn: object = None
        self._stated: object = None
        self._alarm = ""
        self._caption: Moment | None = None
        self.banner = label("", "danger")
        self.banner.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.scan = label()
        self.scan.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._banner = boxed(column(self.banner, self.scan, spacing=2, margin=10), "alarm")
        self.prompt = label("", "accent")
        self.prompt.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._prompt = boxed(column(self.prompt, margin=10), "chosen")
        self.clock = label("", "accent", wrap=False)
        self.where = label("", "muted")
        self.crew = CrewRows()
        self.log = label("", "muted")
        self.route = label()
        self.odds = label("", "accent")
        self.cautions = label("", "warning")
        self.way = label()
        self.result = label()
        self.check = label()
        self.events = label()
        self.tray = DiceTray()
        course = (label("COURSE", "heading"), self.route, self.odds, self.cautions)
        self._route_card = boxed(column(*course, spacing=4, margin=12), "card")
        self._result_heading = label("", "heading")
        news = (self._result_heading, self.way, self.result, self.check, self.tray, self.events)
        self._result_card = boxed(column(*news, spacing=4, margin=12), "card")
        parts = (self.clock, self.where, self.crew)
        # Cards too tall for the window run off its foot, rather than squeeze their lines together.
        self._side = scrolling(
            boxed(column(*parts, self._result_card, self._route_card, self.log, None, spacing=8, margin=14))
        )
        self.choices = [(label("", "heading"), label(), label("", "warning")) for _ in range(MOST_CHOICES)]
        self._choice_cards = [boxed(column(*parts, None, spacing=2, margin=10), "card") for parts in self.choices]
        self._choices = boxed(row(*self._choice_cards, spacing=8, margin=8))
        self.foot = column(spacing=0)
        stage = column(self._banner, self.map, self._prompt, self._choices, self.foot, spacing=0, grow=1)
        layout = row(stage, self._side, spacing=0, grow=0)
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
        body = round(13 * scale)
        heading = round(10 * scale)
        for part in (self._side, self._choices, self._banner):
            part.setStyleSheet(f"QLabel {{ font-size: {body}px; }} QLabel[role=heading] {{ font-size: {heading}px; }}")
        for large in (self.clock, self.result, self.banner, *(figure for _, figure, _ in self.choices)):
            large.setStyleSheet(f"font-size: {round(17 * scale)}px; font-weight: 600;")
        self.prompt.setStyleSheet(f"font-size: {round(22 * scale)}px; font-weight: 600;")
        self.log.setStyleSheet(f"font-size: {round(11.5 * scale)}px;")
        self.tray.side = round(34 * scale)

    def black_out(self, black: bool) -> None:
        self.setCurrentIndex(int(black))

    def show_sheet(self, players: Campaign, sheet: Sheet) -> None:
        assert players.settings.audience == "players"
        if players is not self.map.campaign or (players.revision, sheet) != self._drawn:
            self._drawn = players.revision, sheet
            self._stated = None
            self.map.show_sheet(players, sheet)

    def show_state(self, shown: Shown) -> None:
        players = shown.campaign
        frame = frame_of(shown)
        if (frame, shown.card) == self._stated:
            return  # such as after an edit of the GM's notes
        self._stated = frame, shown.card
        self.clock.setText(frame.date)
        show_text(self.where, next((one.where for one in frame.crew if one.id == frame.ship), short(frame.title)))
        self.crew.show_crew(frame.crew, frame.prompt.ship if frame.prompt else frame.ship, motion=self.motion)
        self.prompt.setText(frame.prompt.text if frame.prompt else "")
        self._prompt.setVisible(bool(frame.prompt))
        self._show_heading(players, shown.heading, frame.route)
        self._result_card.setVisible(bool(frame.news))
        self._show_news(frame)
        show_text(self.log, *frame.log)
        self._show_choices(shown, frame.choices)
        self.card.show_card(shown.card)
        self._alarm = "" if frame.card else frame.banner
        show_text(self.scan, *(": ".join(filter(None, [line.text, line.value])) for line in frame.scan[:_MOST_SCANNED]))
        self._show_banner()
        recent = islice((one for one in reversed(players.log.values()) if frame.ship == one.ship), _TRAIL)
        routes = tuple(DrawnRoute(one.account.track, "travelled") for one in recent if one.account.track)[::-1]
        self.layers.set("glide", Overlay())
        self.layers.set("traffic", Overlay(tuple(foreseen_traffic(players, self.map.sheet))))
        self.layers.set("trail", Overlay(routes, active_ship=frame.ship))

    def show_caption(self, moment: Moment | None) -> None:
        self._caption = moment
        self._show_banner()

    def show_flying(self, leg: ReplayLeg, share: float) -> None:
        """So far through a leg, whose state `before` is on show."""
        self._stated = None
        before, after = leg.before.campaign, leg.after.campaign
        began, ends = leg.span
        whole = began + (ends - began) * share  # of the whole trip
        left = (whole - began) / (1 - began) if began < 1 else 1.0
        hour = before.settings.clock + (after.settings.clock - before.settings.clock) * left
        self.clock.setText(date_of(before.settings, hour))
        moved: dict[str, Location] = {}
        for id, ship in before.ships.items():
            now = after.ships.get(id, ship).location
            if ship.location != now and ship.location.system == now.system and not (ship.last_seen or id in leg.ships):
                moved[id] = location_on(before, Stretch(Fix(0, ship.location), Fix(1, now)), whole)
        routes: tuple[DrawnRoute, ...] = ()
        if leg.track:
            flown = leg.start + (1 - leg.start) * share
            routes = (DrawnRoute(part_of(leg.track, 0, flown), "trail"),)
            moved |= dict.fromkeys(leg.ships, location_at(leg.track, flown))
        self.layers.set("glide", Overlay(routes, ships=moved))
        if leg.before.ship and (there := moved.get(leg.before.ship.id)):
            show_text(self.where, name_of(before, there)[:80])
        for part in self.crew.rows:
            if (first := before.ships.get(part.id)) and (last := after.ships.get(part.id)) and part.gauges.gauges:
                # Fuel runs down on the way. Damage shows only at the end.
                left_after = {
                    one.name: one.level for one in readings(rulebook(), after, last) if one.name not in LAYERS
                }
                levels = [
                    Reading(one.name, one.level + (left_after.get(one.name, one.level) - one.level) * whole, one.full)
                    for one in readings(rulebook(), before, first)
                ]
                part.gauges.show_levels(part.id, levels, motion=False)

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

    def _show_banner(self) -> None:
        moment = self._caption
        glad = moment is not None and moment.kind in ("launch", "homecoming")
        text = moment.caption[:90] if moment else self._alarm
        self.banner.setText(f"⚠ {text}" if text and not glad else text)
        set_role(self.banner, "accent" if glad else "danger")
        set_role(self._banner, "chosen" if glad else "alarm")
        self._banner.setVisible(bool(text))

    def _show_heading(self, players: Campaign, heading: Heading | None, words: RouteFrame | None) -> None:
        self._route_card.setVisible(bool(heading))
        if not (heading and words):
            for line in (self.route, self.odds, self.cautions):
                line.clear()
            self.layers.set("plot", Overlay())
            return
        route = heading.route
        self.route.setText(words.title)
        show_text(self.odds, words.summary)
        show_text(self.cautions, *(f"⚠ {text}" for text in words.cautions))
        routes = list(routes_of(players, self.map.sheet, route))
        if heading.share and routes and route.stages[0].track:
            routes[0] = replace(routes[0], track=part_of(routes[0].track, heading.share, 1), marks=())
        self.layers.set("plot", Overlay(tuple(routes), end=words.end))

    def _show_news(self, frame: Frame) -> None:
        told = frame.news or Account()
        named = len(frame.crew) > 1
        heading = (
            short(told.ship).upper() if named else "",
            told.title.upper(),
            duration(told.hours) if told.hours else "",
        )
        self._result_heading.setText(dotted(*heading))
        show_text(self.way, from_to(short(told.origin), short(told.destination)) if told.destination else "")
        show_text(self.check, told.check)
        self.result.setText(told.outcome[:140])
        set_role(self.result, told.tone)
        self.tray.show_faces(frame.faces)
        show_text(self.events, *frame.details)

    def _show_choices(self, shown: Shown, choices: Sequence[RouteFrame]) -> None:
        self._choices.setVisible(bool(choices))
        for index, (card, (name, figure, rest)) in enumerate(zip(self._choice_cards, self.choices, strict=True)):
            card.setVisible(index < len(choices))
            if index < len(choices):
                choice = choices[index]
                set_role(card, "chosen" if choice.chosen else "card")
                name.setText(f"{'▸ ' if choice.chosen else ''}{choice.title.upper()}")
                figure.setText(choice.summary)
                show_text(rest, *(f"⚠ {text}" for text in choice.cautions))
        routes = (route for _, route in shown.choices[: len(choices)])
        others = (drawn for one in routes for drawn in routes_of(shown.campaign, self.map.sheet, one, "alternative"))
        self.layers.set("choices", Overlay(tuple(others)))
