"""The itinerary: the stops that matter, in order. Those that were asked for can be moved, removed or given a note."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from navigator.campaign.parts.locations import Location
from navigator.campaign.space.named_routes import route_names
from navigator.campaign.space.whereabouts import in_orbit, name_of
from navigator.campaign.trips import Course, Order
from navigator.figures import dotted, rough_duration
from navigator.play.plotter import Plotter
from navigator.travel.fly.fleet.intercepts import bound_for
from navigator.travel.plan.supplies import outlook
from navigator.travel.words.stops import Stop, stops_that_matter
from navigator.travel.words.totals import extent
from navigator.ui.forms.form import Form
from navigator.ui.panels.parts import Lines
from navigator.ui.widgets import button, clear, column, label, row


class StopList(QWidget):
    def __init__(self, plotter: Plotter) -> None:
        super().__init__()
        self.plotter = plotter
        self.session = plotter.session
        self.form: Form | None = None
        self.stops: list[Stop] = []
        self.way = label("", "muted")
        self.left = Lines(reasons=False)
        self._rows = column(spacing=0)
        self._listed: object = None
        self._open: Location | None = None
        self.setLayout(column(self.way, self._rows, self.left, spacing=2))
        plotter.changed.connect(self.refresh)

    def refresh(self) -> None:
        plotter = self.plotter
        campaign = self.session.campaign
        course = plotter.course
        route = plotter.option.truth if plotter.option and not plotter.action else None
        self.stops = self._stops()
        asked = [*course.via, course.end]
        orders = [self._order(course, stop) for stop in asked]
        listed = self.stops, asked, [(one.halt, bool(one.note)) for one in orders], self._open, course.quarry
        if listed != self._listed:
            self._listed = listed
            self.form = None
            clear(self._rows)
            for stop in self.stops:
                self._add_row(stop, None if stop.waypoint is None else orders[stop.waypoint])
        if self.form and self._open:
            self.form.show_values([self._order(course, self._open)])
        named = route_names(campaign, route.hops) if route else ""
        self.way.setText(dotted(extent(route).capitalize(), named and f"along {named}") if route else "")
        ahead = outlook(route).lines if route and not (plotter.busy or plotter.compared[1:]) else ()
        self.left.show_lines([line for line in ahead if line.tone == "plain"])
        self.way.setVisible(bool(self.way.text()))
        self.setVisible(bool(self.stops or self.way.text() or self.left.lines))

    def _stops(self) -> list[Stop]:
        """The stops to list, with the destination last. A trip straight there needs no list."""
        plotter = self.plotter
        campaign = self.session.campaign
        route = plotter.option.truth if plotter.option and not plotter.action else None
        if not plotter.drafting:
            ahead = stops_that_matter(campaign, route) if route else []
            stops = [Stop(one.name, one.hours) for one in ahead if one.hours]
            return [*stops, Stop(bound_for(campaign, route.course), None)] if route and stops else []
        course = plotter.course
        stops = stops_that_matter(campaign, route) if route else []
        if route and route.course.via != course.via:  # the safest way round has turning points of its own
            stops = [one for one in stops if one.waypoint is None]
        if sum(one.waypoint is not None for one in stops) != len(course.via):
            stops = [Stop(name_of(campaign, stop), None, index) for index, stop in enumerate(course.via)] + stops
        end = Stop(bound_for(campaign, course), None, len(course.via) if course.via else None)
        return [*stops, end] if stops else []

    def _add_row(self, stop: Stop, order: Order | None) -> None:
        marks = [*(["halts"] if order and order.halt else []), *(["note"] if order and order.note else [])]
        name = stop.name if stop.waypoint is None else f"{stop.waypoint + 1}. {stop.name}"
        when = label(rough_duration(stop.hours) if stop.hours else "", "muted", wrap=False)
        when.setToolTip("After setting out, if all goes to plan")
        line = row(label(dotted(name, *marks), "" if order else "muted"), when, spacing=0, grow=0)
        self._rows.addLayout(line)
        if not order or (index := stop.waypoint) is None:
            return
        # The place where a ship is met is not known yet, so it comes last and takes no orders.
        is_a_meeting = bool(self.plotter.course.quarry) and index == len(self.plotter.course.via)
        acts = [
            ("note-pencil", f"Note or halt at {stop.name}", partial(self._toggle, order.at)),
            ("arrow-up", f"Earlier: {stop.name}", partial(self.plotter.move_stop, index, -1)),
            ("arrow-down", f"Later: {stop.name}", partial(self.plotter.move_stop, index, 1)),
            ("x", f"Remove: {stop.name}", partial(self.plotter.drop_stop, index)),
        ]
        line.addSpacing(4)
        for symbol, hint, act in acts[-1:] if is_a_meeting else acts:
            made = button("", act, role="flat", symbol=symbol, hint=hint)
            made.setFixedSize(22, 22)
            line.addWidget(made)
        if order.at == self._open and not (is_a_meeting or self.form or self.session.is_players_file):
            self.form = Form(Order, self.session.campaign)
            self.form.edited.connect(self._edited)
            self._rows.addWidget(self.form)

    def _order(self, course: Course, stop: Location) -> Order:
        return next((one for one in course.orders if one.at == in_orbit(stop)), Order(at=in_orbit(stop)))

    def _toggle(self, stop: Location) -> None:
        self._open = None if stop == self._open else stop
        self.refresh()

    def _edited(self, name: str, value: object) -> None:
        if self._open:
            self.plotter.give_order(replace(self._order(self.plotter.course, self._open), **{name: value}))
