"""A course's stops in order, each with its note and whether it halts the trip."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from navigator.campaign.parts.locations import Location
from navigator.campaign.space.whereabouts import in_orbit, name_of
from navigator.campaign.trips import Course, Order
from navigator.play.plotter import Plotter
from navigator.travel.fly.fleet.intercepts import bound_for
from navigator.ui.forms.form import Form
from navigator.ui.widgets import button, clear, column, label, row


class StopList(QWidget):
    def __init__(self, plotter: Plotter) -> None:
        super().__init__()
        self.plotter, self.session = plotter, plotter.session
        self.form: Form | None = None
        self._rows, self._listed = column(spacing=0), list[object]()
        self._open: Location | None = None
        self.setLayout(self._rows)
        plotter.changed.connect(self.refresh)

    def refresh(self) -> None:
        campaign, course = self.session.campaign, self.plotter.course
        stops = [*course.via, *([course.end] if self.plotter.drafting else [])] if course.via else []
        names = [name_of(campaign, stop) for stop in course.via] + [bound_for(campaign, course) if stops else ""]
        orders = [self._order(course, stop) for stop in stops]
        listed: list[object] = [stops, names, [(one.halt, bool(one.note)) for one in orders], self._open]
        self.setVisible(bool(stops))
        if listed != self._listed:
            self._listed, self.form = listed, None
            clear(self._rows)
            for index, (name, order) in enumerate(zip(names, orders, strict=False)):
                self._add_row(index, name, order, fixed=bool(course.quarry) and index == len(course.via))
        if self.form and self._open:
            self.form.show_values([self._order(course, self._open)])

    def _add_row(self, index: int, name: str, order: Order, *, fixed: bool) -> None:
        """The place where a quarry is met is not known yet, so it comes last and takes no orders."""
        acts = [
            ("note-pencil", f"Note or halt at {name}", partial(self._toggle, order.at)),
            ("arrow-up", f"Earlier: {name}", partial(self.plotter.move_stop, index, -1)),
            ("arrow-down", f"Later: {name}", partial(self.plotter.move_stop, index, 1)),
            ("x", f"Remove: {name}", partial(self.plotter.drop_stop, index)),
        ]
        buttons = [
            button("", act, role="flat", symbol=sign, hint=hint) for sign, hint, act in acts[-1 if fixed else 0 :]
        ]
        for one in buttons:
            one.setFixedSize(26, 22)
        marks = [*(["halts"] if order.halt else []), *(["note"] if order.note else [])]
        line = row(label(" · ".join([f"{index + 1}. {name}", *marks]), "muted"), *buttons, spacing=0)
        line.setStretch(0, 1)
        self._rows.addLayout(line)
        if order.at == self._open and not (fixed or self.form or self.session.is_players_file):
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
