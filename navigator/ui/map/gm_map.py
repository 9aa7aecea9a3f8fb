"""The GM's map: it follows the session, and shows the plot, the range and the ship's flight."""

import math
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent

from navigator.campaign.campaign import Edit
from navigator.campaign.editing.asides import is_only_notes
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.parts.shapes import Bools
from navigator.campaign.records import LogEntry
from navigator.campaign.trips import Flight
from navigator.errors import NavigatorError
from navigator.figures import count, duration
from navigator.geometry.projection import framing, position, sheet_of
from navigator.geometry.scene import DrawnRoute, Overlay, Sheet
from navigator.play.runner import TripRunner
from navigator.travel.fly.pace import beat_at
from navigator.travel.plan.reach import reachable
from navigator.ui.jobs import LatestJob
from navigator.ui.map.drawn_routes import routes_in_flight, routes_of
from navigator.ui.map.overlays import Layers
from navigator.ui.map.traffic import traffic
from navigator.ui.map.view import MapView
from navigator.ui.widgets import boxed, label, row

# With more systems than this, the whole galaxy is too small to read.
_CROWDED = 300


class GmMap(MapView):
    def __init__(self, runner: TripRunner) -> None:
        super().__init__()
        self.runner = runner
        self.plotter = runner.plotter
        self.session = runner.session
        self.layers = Layers(self)
        self.motion = True
        self.ranging, self.range_hours = False, 0.0  # with no hours, the range is that of the tank
        self.sought: Location | None = None  # while the camera is moving to it
        self._range = LatestJob(self, patience=0.01)
        self._ranged: object = None  # all that the range on show depends on
        self.message = label("", wrap=True)
        self._toast = boxed(row(self.message, margin=10), "toast")
        self._toast.setParent(self)
        self._toast.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._toast.hide()
        self._deaf = QTimer(self, singleShot=True, interval=1500)
        self.clicked.connect(self._deaf.stop)  # before the tools hear of the click
        self.session.opened.connect(self._deaf.stop)
        self._fade = QTimer(self, singleShot=True)
        self._fade.timeout.connect(self._toast.hide)
        self.session.sheet_changed.connect(self._follow)
        self.session.edited.connect(self._edited)
        self.session.selection_changed.connect(self._show_selection)
        self.session.focused.connect(self._bring_into_view)
        self.session.spanned.connect(self._span)
        self.session.said.connect(self.say)
        self.plotter.changed.connect(self._show_plot)
        runner.flew.connect(self._show_flight)
        self._follow()

    def say(self, text: str) -> None:
        """Shows a passing message, which never gets in the way of the next click."""
        self.message.setText(text)
        self._place_toast()
        self._toast.show()
        self._toast.raise_()
        self._fade.start(2500 + 45 * len(text))

    def ignore_typing(self) -> None:
        """After a click that made nothing, the name meant for it must not be taken for shortcuts."""
        self._deaf.start()

    def event(self, event: QEvent) -> bool:
        typed = (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.text().isprintable()
            and event.text()
        )
        if typed and self._deaf.isActive():
            self._deaf.start()
            event.accept()
            return True
        return super().event(event)

    def show_range(self, on: bool, hours: float = 0.0) -> None:
        self.ranging = on
        self.range_hours = hours
        self._show_range(aloud=True)

    def show_logged(self, entry: LogEntry | None) -> None:
        track = entry.account.track if entry else None
        self.layers.set("log", Overlay(routes=(DrawnRoute(track, "logged"),) if track else ()))
        if track and Sheet(track.view, track.system, track.around) != replace(self.sheet, true_scale=False):
            self.session.show(Sheet(track.view, track.system, track.around))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_toast()

    def _place_toast(self) -> None:
        width = min(self.message.fontMetrics().horizontalAdvance(self.message.text()) + 30, self.width() - 60, 760)
        height = self._toast.heightForWidth(width)
        # It covers the legend rather than the map.
        self._toast.setGeometry((self.width() - width) // 2, self.height() - height - 3, width, height)

    def _edited(self, edit: Edit) -> None:
        if not is_only_notes(edit):
            self.refresh()

    def _follow(self) -> None:
        self.show_sheet(self.session.campaign, self.session.sheet)
        self._show_plot()

    def _show_selection(self) -> None:
        self.layers.set("selection", Overlay(selected=frozenset(self.session.selection)))
        self._show_traffic()

    def _show_traffic(self) -> None:
        session = self.session
        self.layers.set("traffic", Overlay(tuple(traffic(session.campaign, session.sheet, session.selection))))

    def _bring_into_view(self, location: Location) -> None:
        self.sought = location
        if point := position(self.campaign, self.sheet, location):
            # On a large map, come near enough to read its neighbours' names.
            crowded = self.sheet.view == "galaxy" and len(self.campaign.systems) > _CROWDED
            if crowded and self.camera.scale < (near := 60 / self._spacing()):
                self.look_at(point, near)
            elif not self._well_inside(self.camera.to_pixel(point)):
                self.look_at(point)
        self.sought = None

    def _spacing(self) -> float:
        """Parsecs between neighbours. An imported map may be far denser than its rules expect."""
        left, top, right, bottom = framing(self.campaign, self.sheet)
        usual = self.session.rulebook.interstellar(self.campaign).spacing
        return min(math.sqrt((right - left) * (bottom - top) / len(self.campaign.systems)) or usual, usual)

    def _span(self, start: Location, end: Location) -> None:
        a, b = (position(self.campaign, self.sheet, location) for location in (start, end))
        if not (a and b) or a == b or self.sheet.view != "galaxy":
            self._bring_into_view(end)
            return
        pixels = [self.camera.to_pixel(point) for point in (a, b)]
        small = min(self.width(), self.height()) / 4 if len(self.campaign.systems) > _CROWDED else 60
        if math.dist(*pixels) < small or not all(map(self._well_inside, pixels)):
            # Routes bow out from the straight line.
            left, right = sorted((a[0], b[0]))
            top, bottom = sorted((a[1], b[1]))
            room = math.dist(a, b) / 5
            self.sought = end
            self.fit((left - room, top - room, right + room, bottom + room))
            self.sought = None

    def _well_inside(self, pixel: Point) -> bool:
        return 40 < pixel[0] < self.width() - 40 and 40 < pixel[1] < self.height() - 60

    def _show_plot(self) -> None:
        plotter = self.plotter
        campaign = self.session.campaign
        sheet = self.session.sheet
        course = plotter.course
        chosen = plotter.option
        flight = self.runner.flight
        others = (option for option in plotter.options if option is not chosen)
        routes = [route for option in others for route in routes_of(campaign, sheet, option.truth, "alternative")]
        diverting = chosen and plotter.drafting
        routes += routes_in_flight(flight, "alternative" if diverting else "planned") if flight else ()
        routes += routes_of(campaign, sheet, chosen.truth) if chosen else ()
        trip = campaign.ship.trip if campaign.ship else None
        end = course.end if plotter.drafting else trip.course.end if trip and trip.course else None
        if course.quarry:
            end = chosen.truth.course.end if chosen else None
        overlay = Overlay(tuple(routes), course.start, course.via, end, frozenset(course.avoid))
        self.layers.set("plot", overlay)
        self._show_traffic()
        self._show_range()

    def _show_range(self, *, aloud: bool = False) -> None:
        """When it is asked for, it is also put in words: a range that takes in everything has nothing to draw."""
        rulebook = self.session.rulebook
        campaign = self.campaign
        ship = self.plotter.ship
        course = self.plotter.course
        edition = campaign.derived("edition", [], object, campaign.revision)
        basis = self.ranging and (edition, self.sheet, course, self.range_hours)
        if basis == self._ranged and not aloud:
            return
        self._range.cancel()
        self._ranged = basis
        words = ""
        if not (self.ranging and ship):
            self.layers.set("range", Overlay())
        elif self.sheet.view == "galaxy":
            hours = self.range_hours or None
            snapshot = self.session.snapshot()
            self._range.start(
                lambda progress: reachable(rulebook, snapshot, ship, course, hours, progress),
                partial(self._reached, aloud=aloud),
            )
        else:
            outline = rulebook.local(campaign).reach(campaign, ship, course.start or ship.location)
            self.layers.set("range", Overlay(routes=(DrawnRoute(outline, "range"),) if outline else ()))
            words = _range_in_words(outline, self.sheet)
        if aloud and words:
            self.say(words)

    def _reached(self, reached: Bools | NavigatorError, *, aloud: bool) -> None:
        if isinstance(reached, NavigatorError):
            self.say(str(reached))
            return
        self.layers.set("range", Overlay(reachable=reached))
        if aloud:
            limit = f"within {duration(self.range_hours)}" if self.range_hours else "on the fuel aboard"
            self.say(f"In reach {limit}: {reached.sum():,} of {count(len(self.campaign.systems), 'system')}.")

    def _show_flight(self, ship: str, flight: Flight, hour: float) -> None:
        start, end = (beat_at(flight.result, at).share for at in (flight.flown, hour))
        if flight.track and end > start and self.motion:
            self.layers.glide(ship, flight.track, start, end)
        location = self.campaign.ships[ship].location
        if not position(self.campaign, self.sheet, location):
            self.layers.settle()
            self.session.show(sheet_of(self.campaign, location))
        elif flight.result.end and hour >= flight.result.hours and self.sheet.view == "galaxy":
            self._keep_in_view(location)  # a misjump may have thrown it off the screen

    def _keep_in_view(self, location: Location) -> None:
        point = position(self.campaign, self.sheet, location)
        if point and not self.camera.sees(self.camera.to_pixel(point)):
            self._bring_into_view(location)


def _range_in_words(outline: Track | None, sheet: Sheet) -> str:
    if not outline:
        return "There is no range to draw inside this system. Press 1 for the systems in reach."
    if (outline.view, outline.system, outline.around) == (sheet.view, sheet.system, sheet.around):
        return "The fuel aboard reaches whatever is shaded green."
    return f"The range is drawn on the {'nav map' if outline.view == 'nav' else 'orbits'} of the ship's system."
