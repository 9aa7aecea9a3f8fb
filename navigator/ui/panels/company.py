"""The active ship's wing or carrier, and what it can do about the ships beside it. With none, it shows nothing."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from navigator.campaign.fleet import carried, wingmen
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.trips import Line
from navigator.figures import number
from navigator.play.fleet import Act, Fleet
from navigator.travel.fly.encounters import waiting
from navigator.travel.fly.harm import LAYERS
from navigator.ui.forms.editors import Tick
from navigator.ui.panels.parts import Lines
from navigator.ui.widgets import button, clear, column


class ActButtons(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._acts: list[Act] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)

    def show_acts(self, acts: list[Act]) -> None:
        before, self._acts = self._acts, acts
        if [one.label for one in before] != [one.label for one in acts]:
            clear(self._grid)
            for index, act in enumerate(acts):
                made = button(act.label, partial(self._run, index), symbol=act.symbol, hint=act.label)
                made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                self._grid.addWidget(made, *divmod(index, 2))
        self.setVisible(bool(acts))

    def _run(self, index: int) -> None:
        self.window().setFocus()
        self._acts[index].run()


class CompanyPanel(QWidget):
    def __init__(self, fleet: Fleet) -> None:
        super().__init__()
        self.fleet, self.session = fleet, fleet.session
        self.members, self.acts = Lines(reasons=False), ActButtons()
        self.each_rolls = Tick("Each ship rolls")
        self.each_rolls.changed.connect(self._rolls_changed)
        self.setLayout(column(self.members, self.acts, self.each_rolls, spacing=4))
        fleet.plotter.changed.connect(self.refresh)
        self.session.changed.connect(self.refresh)

    def refresh(self) -> None:
        session, campaign, ship = self.session, self.session.campaign, self.session.campaign.ship
        if not ship or session.is_players_file:
            self.hide()
            return
        wing, hangar = wingmen(campaign, ship), carried(campaign, ship)
        lines = [Line(title_of(one), self._state(one)) for one in wing]
        lines += [Line(f"Carries {', '.join(map(title_of, hangar))}")] if hangar else []
        # A plot needs the room, and a contact's card has its own buttons.
        busy = self.fleet.plotter.drafting or any(one.other for one in waiting(campaign))
        acts = [] if busy else list(self.fleet.acts(ship))
        self.members.show_lines(lines)
        self.acts.show_acts(acts)
        self.each_rolls.put(ship.each_rolls)
        self.each_rolls.setVisible(bool(wing) and self.fleet.plotter.drafting)
        self.setVisible(bool(lines or acts))

    def _state(self, ship: Ship) -> str:
        campaign = self.session.campaign
        tank = next(filter(None, (one.tank(campaign, ship) for one in self.session.rulebook.in_use(campaign))), None)
        hurt = (
            f"{layer} {getattr(ship, layer)}"
            for layer in LAYERS
            if getattr(ship, layer) < getattr(ship, f"full_{layer}")
        )
        return " · ".join([*([f"{number(tank.level, 1)} {tank.unit}"] if tank else []), *hurt])

    def _rolls_changed(self) -> None:
        if ship := self.session.campaign.ship:
            self.fleet.set_each_rolls(ship, self.each_rolls.get())
