"""Under the destination: the questions that tend to come next. Or somewhere else? Next week? In what order?"""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Settings
from navigator.campaign.space.whereabouts import name_of
from navigator.campaign.time.calendar import date_of, day_hours
from navigator.errors import NavigatorError
from navigator.play.plotter import Plotter
from navigator.players.questions import has_fixed_end
from navigator.travel.plan.questions.leaving import read_departure
from navigator.travel.words.totals import totals
from navigator.ui.widgets import boxed, button, column, label, literal, row, set_role, show_text

_COMPARING = "Click the map or type a name to set another destination beside this one."


def read_hour_to_come(settings: Settings, text: str) -> float:
    """A typed date or a time from now, as an hour on the clock. One that has passed is refused."""
    if (hour := read_departure(settings, text)) < settings.clock:
        raise NavigatorError(f"That has passed. It is now {date_of(settings, settings.clock)}.")
    return hour


class QuestionBar(QWidget):
    def __init__(self, plotter: Plotter) -> None:
        super().__init__()
        self.plotter = plotter
        self.session = plotter.session
        self._if_now: tuple[object, str] = (None, "")  # a course, and its figures for a ship that leaves now
        self.compare = button(
            "Compare", self._toggle_comparing, role="flat", symbol="scales", hint="Set other destinations beside it"
        )
        self.later = button(
            "Leave later", self._toggle_later, role="flat", symbol="calendar", hint="A what-if: no time passes"
        )
        self.order = button(
            "Best order", self._put_in_order, role="flat", symbol="sort-ascending", hint="Of all the stops"
        )
        self._was_last: Location | None = None  # the destination, before the stops were put in order
        self.keep_last = button("", self._put_it_last, role="flat", symbol="flag")
        self.keep_last.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.keep_last.setStyleSheet("text-align: left;")
        for one in (self.compare, self.later):
            one.setCheckable(True)
        self.when = QLineEdit(placeholderText="A date, or 14 d")
        self.when.setAccessibleName("Leaving")
        self.when.returnPressed.connect(self._when_typed)
        now = button("", partial(plotter.leave_at, None), role="flat", symbol="x", hint="Leave now")
        self._leaving = boxed(row(label("Leaving", wrap=False), self.when, now))
        self.note = label("", "muted")
        buttons = row(self.compare, self.later, self.order, None, spacing=2)
        self.setLayout(column(buttons, self._leaving, self.note, self.keep_last, spacing=2))
        plotter.changed.connect(self.refresh)

    def refresh(self) -> None:
        plotter = self.plotter
        departs = plotter.departs
        self.setVisible(plotter.drafting)
        self.compare.setChecked(bool(plotter.compared))
        self.later.setChecked(departs is not None)
        self._leaving.setVisible(departs is not None)
        self._show_ordering()
        asked = plotter.course.start, plotter.course.via, plotter.course.end
        if departs is None and plotter.option and not plotter.busy:
            self._if_now = asked, totals(plotter.option.truth).brief
        if departs is not None and not self.when.isModified():
            self.when.setText(date_of(self.session.campaign.settings, departs))
        notes = [f"Leaving now: {self._if_now[1]}"] if departs is not None and self._if_now[0] == asked else []
        notes += [plotter.note]
        notes += [_COMPARING] if len(plotter.compared) == 1 else []
        notes += [plotter.problem] if plotter.compared and plotter.option else []
        self._say("\n".join(filter(None, notes)), "muted")

    def _show_ordering(self) -> None:
        plotter = self.plotter
        course = plotter.course
        movable = len(course.via) + bool(plotter.ship and not has_fixed_end(course, plotter.ship))
        self.order.setVisible(movable > 1 and len(plotter.compared) < 2)
        moved = self._was_last if plotter.note and self._was_last in course.via else None
        self.keep_last.setVisible(bool(moved))
        self.keep_last.setText(literal(f"Keep {name_of(self.session.campaign, moved)} last") if moved else "")

    def _put_in_order(self) -> None:
        self.window().setFocus()
        self._was_last = self.plotter.course.end
        self.plotter.put_in_order(self.plotter.course, keep_end=False)

    def _put_it_last(self) -> None:
        course = self.plotter.course
        stops = [*course.via, course.end]
        if last := self._was_last:
            stops.remove(last)
            self._was_last = None
            self.window().setFocus()
            self.plotter.put_in_order(replace(course, via=tuple(stops), end=last), keep_end=True)

    def _say(self, text: str, role: str) -> None:
        show_text(self.note, text)
        set_role(self.note, role)

    def _toggle_comparing(self) -> None:
        self.window().setFocus()
        self.plotter.compare(not self.plotter.compared)

    def _toggle_later(self) -> None:
        """It opens on a week from now, ready for any other time to be typed over that."""
        settings = self.session.campaign.settings
        self.when.setModified(False)
        if self.plotter.departs is not None:
            self.plotter.leave_at(None)
            return
        self.plotter.leave_at(settings.clock + 7 * day_hours(settings))
        self.refresh()
        self.when.setFocus()
        self.when.selectAll()

    def _when_typed(self) -> None:
        settings = self.session.campaign.settings
        try:
            hour = read_hour_to_come(settings, self.when.text()) if self.when.text().strip() else settings.clock
        except NavigatorError as error:
            self._say(str(error), "danger")
            return
        self.when.setModified(False)
        self.window().setFocus()  # the next key is a command again
        self.plotter.leave_at(hour)
