"""Where from, where to, and what to pass or avoid, as typed."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from navigator.campaign.naming.names import find
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Journey, Ship
from navigator.campaign.space.whereabouts import galaxy_point, name_of
from navigator.errors import NavigatorError
from navigator.geometry.projection import position, sheet_of
from navigator.geometry.scene import Sheet
from navigator.play.drafts import NOWHERE
from navigator.play.plotter import Plotter
from navigator.travel.fly.fleet.intercepts import bound_for
from navigator.travel.plan.questions.requests import Request, read_request
from navigator.travel.plan.questions.sought import Sought
from navigator.ui.forms.editors import Text, Tick
from navigator.ui.forms.naming import NameBox, caption
from navigator.ui.panels.destination import DestinationBox, fill_with_nearest, placeholder
from navigator.ui.widgets import button, clear, column, label, row

_MOST_NAMED = 5


class CoursePanel(QWidget):
    proposed = Signal(str)  # a line that a player copied from the page

    def __init__(self, plotter: Plotter) -> None:
        super().__init__()
        self.plotter = plotter
        self.session = plotter.session
        self.start = NameBox(lambda: self.session.campaign, here=self._here)
        self.end = DestinationBox(lambda: self.session.campaign, here=self._here, ships=True)
        self._listen(self.start, "From", self._start_typed)
        self._listen(self.end, "To", self.ask)
        self._arrow = label("→", "muted", wrap=False)
        self._by_sentence = False  # the draft's start and waypoints were typed with its destination
        self._to_be_shown = False  # the map is to show the destination, once it is known
        self.nearest = button("Nearest", symbol="crosshair", hint="Fuel, a kind of place, or a detail")
        self.nearest_menu = QMenu(self)
        self.nearest_menu.aboutToShow.connect(self._fill_nearest)
        self.nearest.setMenu(self.nearest_menu)
        self.land = Tick("Land at")
        self.coordinates = Text(blank="planetary coordinates")
        self.coordinates.line.setAccessibleName("Planetary coordinates")
        self.land.changed.connect(self._landing_changed)
        self.coordinates.changed.connect(lambda: self._landing_changed(typed=True))
        self._landing = QWidget()
        self._landing.setLayout(row(self.land, self.coordinates))
        self.problem = label("", "danger")
        self._chips = column(spacing=0)
        self._chipped: object = None
        ends = row(self.start, self._arrow, self.end, self.nearest)
        ends.setStretch(0, 2)
        ends.setStretch(2, 3)
        self.setLayout(column(ends, self.problem, self._landing, self._chips, spacing=4))
        plotter.changed.connect(self.refresh)
        plotter.aimed.connect(self._aimed)
        self.session.sheet_changed.connect(self._show_hint)

    def refresh(self) -> None:
        campaign = self.session.campaign
        course = self.plotter.course
        self.setVisible(not self.plotter.action)
        self.start.setPlaceholderText("From the ship" if campaign.ship else "From")
        for part in (self.start, self._arrow):
            part.setVisible(bool(course.start) or not campaign.ship)
        self.nearest.setVisible(bool(campaign.ship and campaign.systems) and not course.start)
        self._show_hint()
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
                line = row(label(text, "muted"), remove, grow=0)
                self._chips.addLayout(line)

    def take_up(self, journey: Journey) -> None:
        """Plot a kept journey, on a map that shows where it goes."""
        self.plotter.take_up(journey)
        if self.plotter.drafting:
            self._look_at(journey.course.end, whole_way=True)

    def _avoided_chips(self) -> Iterator[tuple[str, dict[str, Any]]]:
        campaign = self.session.campaign
        avoid = self.plotter.course.avoid
        for table in ("systems", "lanes", "regions"):
            records = {id: campaign.tables[table][id] for id in avoid if id in campaign.tables[table]}
            if len(records) > _MOST_NAMED:
                yield f"Avoid {len(records):,} {table}", {"avoid": tuple(id for id in avoid if id not in records)}
                continue
            for record in records.values():
                yield f"Avoid {caption(campaign, record)}", {"avoid": tuple(id for id in avoid if id != record.id)}

    def ask(self, text: str) -> None:
        """Plot a destination, or answer a question such as "Oss or Kesh?" or "nearest fuel"."""
        plotter = self.plotter
        try:
            request = self._read(text) if text.strip() else None
            self._entered(self.end)
            self._to_be_shown = True
            if request:
                self._plot(request)
            else:
                plotter.aim(NOWHERE)
        except NavigatorError as error:
            from navigator.export.page.proposal import is_proposal  # late: it brings in all that makes the page

            if is_proposal(text):
                self._entered(self.end)
                self.proposed.emit(text)
                self.refresh()
            else:
                self._complain(error)

    def _read(self, text: str) -> Request:
        ship = self.plotter.ship or Ship(id="what-if", location=NOWHERE)
        return read_request(self.session.rulebook, self.session.campaign, ship, text, self._here())

    def _plot(self, request: Request) -> None:
        """A lone name changes only the destination, unless the rest of the draft came from an earlier sentence."""
        end = request.ends[0]
        is_a_name = request == Request((end,)) and not isinstance(end, Sought)
        if isinstance(end, Sought) or not is_a_name or (self._by_sentence and not self.plotter.compared):
            self.plotter.ask(request)
        elif isinstance(end, Ship):
            self.plotter.chase(end)
        else:
            self.plotter.aim(end)
        self._by_sentence = not is_a_name

    def _aimed(self) -> None:
        plotter = self.plotter
        if self._to_be_shown and plotter.drafting:
            here = plotter.course.start or (plotter.ship.location if plotter.ship else NOWHERE)
            ends = [course.end for course in plotter.compared or [plotter.course]]
            far = partial(galaxy_point, self.session.campaign)
            furthest = max([*ends, *plotter.course.via], key=lambda stop: math.dist(far(stop), far(here)))
            self._look_at(furthest, whole_way=True)
        self._to_be_shown = False

    def _show_hint(self) -> None:
        campaign = self.session.campaign
        bound = campaign.ship.trip.course if campaign.ship and campaign.ship.trip else None
        hint = f"Bound for {bound_for(campaign, bound)}" if bound else placeholder(campaign, self.session.sheet)
        self.end.setPlaceholderText(hint)

    def _fill_nearest(self) -> None:
        fill_with_nearest(self.nearest_menu, self.session.campaign, self.ask)

    def _listen(self, box: NameBox, name: str, typed: Callable[[str], None]) -> None:
        box.setAccessibleName(name)
        box.picked.connect(typed)
        box.returnPressed.connect(lambda: typed(box.text()) if box.isModified() else None)

    def _here(self) -> str:
        ship = self.plotter.ship
        return self.session.sheet.system or (ship.location.system if ship else "")

    def _start_typed(self, text: str) -> None:
        try:
            location = find(self.session.campaign, text, self._here()) if text.strip() else None
        except NavigatorError as error:
            self._complain(error)
            return
        self._entered(self.start)
        self._by_sentence = False
        self.plotter.amend(start=location)
        if location:
            self._look_at(location, whole_way=False)

    def _entered(self, box: NameBox) -> None:
        box.setModified(False)
        self.window().setFocus()  # the next key is a command again

    def _complain(self, error: NavigatorError) -> None:
        self.problem.setText(str(error))
        self.problem.show()

    def _look_at(self, location: Location, *, whole_way: bool) -> None:
        campaign = self.session.campaign
        ship = self.plotter.ship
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
