"""The active ship: where it is, its fuel and damage, and what else it can do."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from navigator.campaign.campaign import Campaign, reading
from navigator.campaign.fields import fields_of
from navigator.campaign.fleet import believed_at, leader_of, wing_name, wing_of
from navigator.campaign.naming.names import folded
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.campaign.trips import Line
from navigator.figures import dotted, number, worded
from navigator.play.missions import in_hand
from navigator.play.plotter import Plotter
from navigator.travel.fly.harm import LAYERS
from navigator.travel.ruleset import Ruleset, Tank
from navigator.travel.stages.upkeep import offered
from navigator.travel.words.ship_rows import crews_ships, fuel_alarm, ship_row, tanks_in_play
from navigator.ui.forms.bound import RecordForms
from navigator.ui.forms.editors import Combo
from navigator.ui.panels.parts import Fold, Gauge, Lines
from navigator.ui.panels.ship_rows import ShipRows
from navigator.ui.widgets import add_item, button, clear, column, label, literal, row, set_role, show_text

_MOST_ROWS = 12
_NAMING = reading("ships", "name", "known", "leader", "shadowing", "faction")


class ShipPanel(QWidget):
    def __init__(self, plotter: Plotter) -> None:
        super().__init__()
        self.plotter = plotter
        self.session = plotter.session
        self.ships = Combo()
        self._named: object = None
        self.ships.setAccessibleName("Active ship")
        self.ships.setStyleSheet("QComboBox { font-size: 15px; font-weight: 600; }")
        self.ships.activated.connect(self._activate)
        self.actions_button = button("Actions", symbol="wrench", hint="Wait, refuel, repair and more")
        self.actions_menu = QMenu(self)
        self.actions_menu.aboutToShow.connect(self._offer_actions)
        self.actions_button.setMenu(self.actions_menu)
        self.where = label("", "muted")
        self._tanks = QGridLayout()
        self._tanks.setSpacing(6)
        self._gauges: list[tuple[Gauge, QWidget]] = []
        self.rows = ShipRows(self._take_in_hand)
        self.alarm = label()
        self._condition = Lines(reasons=False)
        self.fields = RecordForms(self.session, columns=2)
        self.fold = Fold("", self.fields)
        top = row(self.ships, self.actions_button, grow=0)
        self.setLayout(
            column(top, self.where, self._tanks, self.alarm, self.rows, self._condition, self.fold, spacing=4)
        )
        plotter.changed.connect(self.refresh)

    def refresh(self) -> None:
        session = self.session
        campaign = self.session.campaign
        ship = self.session.campaign.ship
        self.setVisible(ship is not None)
        if not ship:
            return
        names = campaign.derived("ships by name", _NAMING, lambda: _by_name(campaign))
        if names is not self._named or self.ships.currentData() != ship.id:
            self._named = names
            self.ships.fill(names, ship.id)
        self.actions_button.setVisible(not session.is_players_file)
        place = campaign.places.get(ship.location.place)
        where = name_of(campaign, ship.location)
        if place and (system := title_of(campaign.systems[place.system])) != title_of(place):
            where += f", {system}"
        at = "at"
        if not ship.location.system:
            at = "in"
            where = where[0].lower() + where[1:]
        state = at.capitalize() if ship.status == "ready" else f"{worded(ship.status)} {at}"
        if carrier := campaign.ships.get(ship.aboard):
            state = f"Aboard {title_of(carrier)}, {at}"
        believed = None if session.is_players_file else believed_at(campaign, ship)
        self.where.setText(
            f"{state} {where}" + (f". The crew reckons on {name_of(campaign, believed)}." if believed else "")
        )
        set_role(self.where, "muted" if ship.status in ("ready", "under-way") else "danger")
        rulesets = session.rulebook.in_use(campaign)
        tanks = tanks_in_play(session.rulebook, campaign, ship)
        in_rows = self._show_rows(ship, tanks)
        self._show_tanks(ship, [] if in_rows else tanks)
        alarm = None if in_rows else fuel_alarm(session.rulebook, campaign, ship)
        show_text(self.alarm, f"⚠ {alarm.text}" if alarm else "")
        set_role(self.alarm, alarm.tone if alarm else "")
        condition: list[Line] = [line for ruleset in rulesets for line in ruleset.condition(campaign, ship)]
        condition += [
            Line(one.name, number(one.left, 1), tone="danger" if one.left < 0 else "plain") for one in ship.stores
        ]
        self._condition.show_lines(condition)
        read = session.rulebook.fields_read(campaign)
        self.fold.set_title(_summary(ship, rulesets[1], read - set(LAYERS) if in_rows else read))
        self.fold.head.setAccessibleName("Edit the ship's speed, skill, fuel and damage")
        self.fields.show_fields(Ship, [ship], lambda field: field.quick)
        self.fields.setEnabled(not session.is_players_file)

    def _offer_actions(self) -> None:
        session = self.session
        ship = self.plotter.ship
        self.actions_menu.clear()
        for ruleset, offer in offered(session.rulebook, session.campaign, ship) if ship else ():
            action = add_item(self.actions_menu, offer.label, partial(self.plotter.take_action, ruleset, offer))
            if offer.unavailable:
                action.setText(f"{action.text()}\t{literal(offer.unavailable)}")
                action.setEnabled(False)

    def _show_rows(self, ship: Ship, tanks: list[Tank]) -> bool:
        """Whether the active ship has one of them. A ship that is the only one to be listed needs no row."""
        campaign = self.session.campaign
        wing = wing_of(campaign, leader_of(campaign, ship))
        crews = crews_ships(campaign)
        mission = in_hand(campaign)
        if mission and (ship.id in mission.flown_by or mission.ship in (one.id for one in wing)):
            # The ships that have no part in the mission are left to the list above.
            crews = [one for one in crews if one in wing or one.id in mission.flown_by]
        listed = {one.id: one for one in (*crews, *(wing if wing[1:] else ()))}
        ships = list(listed.values())[:_MOST_ROWS] if listed.keys() != {ship.id} else []
        flying = wing_of(campaign, ship)
        spent = {(one.id, tank.unit): self._spent(ship, tank) for one in flying for tank in tanks}
        self.rows.show_rows([ship_row(self.session.rulebook, campaign, one) for one in ships], ship.id, spent)
        return any(one.id == ship.id for one in ships)

    def _spent(self, ship: Ship, tank: Tank) -> float:
        """What the plotted route takes from that tank."""
        campaign = self.session.campaign
        stages = self.plotter.option.truth.stages if self.plotter.option else ()
        drawing = {one.id for one in self.session.rulebook.in_use(campaign) if one.tank(campaign, ship) == tank}
        return sum(stage.plan.fuel for stage in stages if stage.step.ruleset in drawing)

    def _show_tanks(self, ship: Ship, tanks: list[Tank]) -> None:
        if len(tanks) != len(self._gauges):
            clear(self._tanks)
            self._gauges = [(Gauge("Fuel"), label(wrap=False)) for _ in tanks]
            for line, (gauge, text) in enumerate(self._gauges):
                self._tanks.addWidget(gauge, line, 0)
                self._tanks.addWidget(text, line, 1)
        for tank, (gauge, text) in zip(tanks, self._gauges, strict=True):
            spent = self._spent(ship, tank)
            gauge.show_level(tank.level / (tank.capacity or 1), spent / (tank.capacity or 1))
            text.setProperty("text", f"{number(tank.level, 1)} of {number(tank.capacity, 1)} {tank.unit}")

    def _activate(self) -> None:
        self._take_in_hand(self.ships.currentData())

    def _take_in_hand(self, id: str) -> None:
        self.session.activate(id)
        self.refresh()
        if ship := self.session.campaign.ship:
            self.session.focus(ship.location)


def _by_name(campaign: Campaign) -> list[tuple[str, str]]:
    leaders = {ship.leader for ship in campaign.ships.values()}
    names = (
        (wing_name(campaign, one) if one.id in leaders else title_of(one), one.id) for one in campaign.ships.values()
    )
    return sorted(names, key=lambda pair: folded(pair[0]))


def _summary(ship: Ship, ruleset: Ruleset, read: frozenset[str]) -> str:
    """The figures that matter most: those of the game's own drive, if it has one."""
    schema = ruleset.fields.get(Ship)
    values = (
        [(field.title, getattr(schema.of(ship), field.name)) for field in fields_of(schema) if field.quick]
        if schema
        else []
    )
    own = [f"{title} {number(value)}" for title, value in values if value and type(value) in (int, float)][:2]
    common = [f"{number(ship.speed)} {ship.speed_unit}"] if "speed" in read and not own else []
    common += [f"{layer} {getattr(ship, layer)}" for layer in (LAYERS[2:] if own else LAYERS) if layer in read]
    return dotted(*own, *common, "more" if own or common else "Figures")
