"""The side panel's Travel tab, top to bottom."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QSizePolicy, QWidget

from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Thing
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.play.fleet import Fleet
from navigator.play.missions import in_hand
from navigator.play.on_air import OnAir
from navigator.travel.stages.exits import exits
from navigator.ui.dialogs.rule_offer import PresetOffer
from navigator.ui.panels.cards import ContactCard, EncounterCard, ResultCard, RevealCard
from navigator.ui.panels.company import CompanyPanel
from navigator.ui.panels.controls import Controls
from navigator.ui.panels.course import CoursePanel
from navigator.ui.panels.destination import examples
from navigator.ui.panels.route import RoutePanel
from navigator.ui.panels.ship import ShipPanel
from navigator.ui.widgets import boxed, button, clear, column, label, row, scrolling

_LAID_OUT_MS = 20
_BEGIN = "Press Begin, above the map, to fly “{0}”. Or click the map to plot a course of your own."
_HINT = (
    "Click the map to plot a course. Shift-click adds a stop, and a right-click has the rest.\n\n"
    "Or type above: “{0} or {1}”, “{0} to {2}”, “{0}, {1} and {2}”, “nearest fuel”."
)


class TravelPanel(QWidget):
    def __init__(self, on_air: OnAir, fleet: Fleet, trigger: Callable[[str], None]) -> None:
        super().__init__()
        self.on_air = on_air
        runner = on_air.runner
        self.runner = runner
        self.plotter = runner.plotter
        self.session = runner.session
        self._trigger = trigger
        self._next = column(spacing=4)
        self.ship = ShipPanel(self.plotter)
        self.course = CoursePanel(self.plotter)
        self.route = RoutePanel(self.plotter, self._next)
        self.result = ResultCard(runner)
        self.encounter = EncounterCard(self.session)
        self.reveals = RevealCard(runner)
        self.company = CompanyPanel(fleet)
        self.contact = ContactCard(fleet)
        self.controls = Controls(runner, fleet)
        self._suggested: object = None
        self.preset_offer = PresetOffer(self.session)
        cards = (self.contact, self.encounter, self.reveals, self.result, self.preset_offer)
        parts = (self.ship, self.company, *cards, self.course, self.route, None)
        self.area = scrolling(boxed(column(*parts, spacing=6, margin=10)))
        self.setLayout(column(self.area, self.controls, spacing=0))
        self.plotter.changed.connect(self._suggest)
        for signal in (self.session.changed, self.session.hiding_changed, self.session.sheet_changed, on_air.changed):
            signal.connect(self._suggest)
        runner.flew.connect(lambda: self.area.verticalScrollBar().setValue(0))
        self.plotter.aimed.connect(partial(self._bring_into_view, self.route.answer))
        self.route.unfolded.connect(self._bring_into_view)
        self._suggest()

    def _bring_into_view(self, part: QWidget) -> None:
        """Scrolls to show as much of the part as fits. Its place is known only after the next layout."""

        def scroll() -> None:
            content = self.area.widget()
            assert content
            top = part.mapTo(content, QPoint(0, 0)).y()
            self.area.ensureVisible(0, top + part.height(), 0, 4)
            self.area.ensureVisible(0, top, 0, 4)

        QTimer.singleShot(_LAID_OUT_MS, self, lambda: scroll() if part.isVisible() else None)

    def _suggest(self) -> None:
        """What to do next, when nothing is plotted; and what can be done with a route, when one is."""
        campaign = self.session.campaign
        plotter = self.plotter
        ship = self.session.campaign.ship
        idle = not (plotter.drafting or plotter.action or (ship and (ship.trip or ship.leader)))
        jumps = exits(campaign, ship.location) if ship and idle else []
        fresh = not self.session.document.path and not campaign.log
        here = (
            campaign.get(ship.location.place or ship.location.system)
            if ship and idle and self.session.watched
            else None
        )
        here = here if isinstance(here, Thing) and here.known == "charted" and ship and not ship.believed else None
        choices = self.session.watched and sum(not one.secret for one in plotter.options) > 1
        names = examples(campaign, self.session.sheet) if idle else []
        mission = in_hand(campaign) if fresh and not self.session.is_players_file else None
        is_due = mission and ship and mission.state == "ready" and mission.ship == ship.id
        due = title_of(mission) if mission and is_due else ""
        journeys = [] if due else list(campaign.journeys.values())[-4:]
        state = (
            due,
            names,
            here,
            choices,
            self.on_air.card,
            journeys,
            idle,
            jumps,
            plotter.drafting,
            bool(ship),
            scheduling := bool(ship and not (ship.crewed or plotter.course.quarry or self.session.is_players_file)),
            bool(campaign.systems),
            self.session.is_players_file,
            fresh,
        )
        if state == self._suggested:
            return
        self._suggested = state
        clear(self._next)
        if self.on_air.card:
            self._next.addWidget(button("Take the card away", partial(self.on_air.show_card, ""), symbol="x", hint="I"))
        elif here:
            show = partial(self.on_air.show_card, here.id)
            self._next.addWidget(
                button(f"Show them {title_of(here)[:30]}", show, symbol="identification-card", hint="I")
            )
        for far in jumps:
            text = f"Jump to {name_of(campaign, Location(system=far.system))}"
            self._next.addWidget(button(text, partial(plotter.aim, far), symbol="spinner"))
        if plotter.drafting:
            keep = self._button("Keep", "keep_journey", "bookmark-simple")
            self._next.addLayout(row(keep, self._button("Copy for chat", "copy_for_chat", "chat-text"), None))
            if choices:
                self._next.addLayout(row(self._button("Offer them the choices", "offer_choices", "git-fork"), None))
            if scheduling:
                self._next.addLayout(row(self._button("Make it a timetable", "make_timetable", "calendar"), None))
        elif idle and not campaign.systems and not self.session.is_players_file:
            self._next.addWidget(label("This campaign has no map yet.", "muted"))
            self._next.addWidget(self._button("Draw one", "tool_edit", "pencil-simple", "choice"))
            self._next.addWidget(self._button("Generate a galaxy", "generate_galaxy", "sparkle", "choice"))
            self._next.addWidget(self._button("Import a map", "import", "download-simple", "choice"))
        elif idle and not ship and not self.session.is_players_file:
            self._next.addWidget(label("There is no ship yet. Click a start and an end to try a route.", "muted"))
            self._next.addWidget(self._button("Add a ship", "add_ship", "rocket", "choice"))
        elif idle:
            self._next.addWidget(label(_BEGIN.format(due) if due else _HINT.format(*names), "muted"))
            if journeys:
                self._next.addWidget(label("KEPT JOURNEYS", "heading"))
            for journey in journeys:
                plot = button(title_of(journey), partial(self.course.take_up, journey), role="choice", symbol="path")
                plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                self._next.addWidget(plot)
            if fresh:
                self._next.addLayout(row(self._button("Samples and recent files", "welcome", "house"), None))

    def _button(self, text: str, action: str, symbol: str, role: str = "flat") -> QWidget:
        return button(text, partial(self._trigger, action), role=role, symbol=symbol)
