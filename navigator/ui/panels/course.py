"""Where from, where to, and what to pass or avoid, as typed."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QWidget

from navigator.campaign.naming.names import find, ship_called
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Journey
from navigator.campaign.space.whereabouts import name_of
from navigator.errors import NavigatorError
from navigator.geometry.projection import position, sheet_of
from navigator.geometry.scene import Sheet
from navigator.play.plotter import NOWHERE, Plotter
from navigator.travel.fly.fleet.intercepts import bound_for
from navigator.ui.forms.editors import Text, Tick
from navigator.ui.forms.naming import NameBox, caption
from navigator.ui.panels.stops import StopList
from navigator.ui.widgets import button, clear, column, label, row

_MOST_NAMED = 5


class CoursePanel(QWidget):
    def __init__(self, plotter: Plotter) -> None:
        super().__init__()
        self.plotter, self.session = plotter, plotter.session
        self.start, self.end = self._box("start", "From"), self._box("end", "To")
        self.land, self.coordinates = Tick("Land at"), Text(blank="planetary coordinates")
        self.coordinates.line.setAccessibleName("Planetary coordinates")
        self.land.changed.connect(self._landing_changed)
        self.coordinates.changed.connect(lambda: self._landing_changed(typed=True))
        self._landing = QWidget()
        self._landing.setLayout(row(self.land, self.coordinates))
        self.problem = label("", "danger")
        self.stops, self._chips = StopList(plotter), column(spacing=0)
        self._chipped: object = None
        ends = row(self.start, label("→", "muted", wrap=False), self.end)
        ends.setStretch(0, 2)
        ends.setStretch(2, 3)
        self.setLayout(column(ends, self.problem, self._landing, self.stops, self._chips, spacing=4))
        plotter.changed.connect(self.refresh)

    def refresh(self) -> None:
        campaign, course = self.session.campaign, self.plotter.course
        self.setVisible(not self.plotter.action)
        self.start.setPlaceholderText("From the ship" if campaign.ship else "From")
        bound = campaign.ship.trip.course if campaign.ship and campaign.ship.trip else None
        self.end.setPlaceholderText(f"Bound for {bound_for(campaign, bound)}" if bound else "Name, 27x27 or Q3:1.0")
        for box, location in ((self.start, course.start), (self.end, course.end)):
            if not (box.hasFocus() and box.isModified()):
                box.setText(
                    name_of(campaign, replace(location, surface=None)) if location and location != NOWHERE else ""
                )
                if box is self.end and course.quarry:
                    box.setText(bound_for(campaign, course))
                box.setCursorPosition(0)
        self.problem.hide()
        place = campaign.places.get(course.end.place)
        self._landing.setVisible(bool(place and place.has_surface and not course.quarry))
        self.land.put(course.end.surface is not None)
        self.coordinates.put(course.end.surface or "")
        chips = list(self._avoided_chips())
        if chips != self._chipped:
            self._chipped = chips
            clear(self._chips)
            for text, without in chips:
                remove = button(
                    "", partial(self.plotter.amend, **without), role="flat", symbol="x", hint=f"Remove: {text}"
                )
                line = row(label(text, "muted"), remove)
                line.setStretch(0, 1)
                self._chips.addLayout(line)

    def take_up(self, journey: Journey) -> None:
        """Plot a kept journey, on a map that shows where it goes."""
        self.plotter.take_up(journey)
        if self.plotter.drafting:
            self._look_at(journey.course.end, whole_way=True)

    def _avoided_chips(self) -> Iterator[tuple[str, dict[str, Any]]]:
        campaign, avoid = self.session.campaign, self.plotter.course.avoid
        for table in ("systems", "lanes", "regions"):
            records = {id: campaign.tables[table][id] for id in avoid if id in campaign.tables[table]}
            if len(records) > _MOST_NAMED:
                yield f"Avoid {len(records):,} {table}", {"avoid": tuple(id for id in avoid if id not in records)}
                continue
            for record in records.values():
                yield f"Avoid {caption(campaign, record)}", {"avoid": tuple(id for id in avoid if id != record.id)}

    def _box(self, field: str, name: str) -> NameBox:
        box = NameBox(lambda: self.session.campaign, here=self._here, ships=field == "end")
        box.setAccessibleName(name)
        box.picked.connect(lambda id: self._typed(box, field, id))
        box.returnPressed.connect(lambda: self._typed(box, field, box.text()) if box.isModified() else None)
        return box

    def _here(self) -> str:
        ship = self.plotter.ship
        return self.session.sheet.system or (ship.location.system if ship else "")

    def _typed(self, box: QLineEdit, field: str, text: str) -> None:
        campaign = self.session.campaign
        location: Location | None = None
        try:
            quarry = ship_called(campaign, text, self._here()) if field == "end" else None
            location = quarry.location if quarry else find(campaign, text, self._here()) if text.strip() else None
        except NavigatorError as error:
            self.problem.setText(str(error))
            self.problem.show()
            return
        box.setModified(False)
        self.window().setFocus()  # the next key is a command again
        if field == "start":
            self.plotter.amend(start=location)
        else:
            self.plotter.aim(location or NOWHERE, quarry.id if quarry else "")
        if location:
            self._look_at(location, whole_way=field == "end")

    def _look_at(self, location: Location, *, whole_way: bool) -> None:
        campaign, ship = self.session.campaign, self.plotter.ship
        if not position(campaign, self.session.sheet, location):
            here = ship and ship.location.system == location.system
            self.session.show(sheet_of(campaign, location) if here else Sheet())
        if ship and whole_way:
            self.session.spanned.emit(self.plotter.course.start or ship.location, location)
        else:
            self.session.focused.emit(location)

    def _landing_changed(self, *, typed: bool = False) -> None:
        surface = self.coordinates.get() if typed or self.land.get() else None
        self.plotter.amend(end=replace(self.plotter.course.end, surface=surface))
