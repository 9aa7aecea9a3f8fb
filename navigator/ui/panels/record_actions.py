"""The buttons on the Details tab, which offer what can be done with whatever is selected."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from navigator.campaign import records as r
from navigator.campaign.own_records import RollTable
from navigator.campaign.records import Record
from navigator.campaign.space.indexes import places_in
from navigator.campaign.space.whereabouts import title_of
from navigator.errors import NavigatorError
from navigator.play import fights
from navigator.play.library import built, craft_of, on_offer
from navigator.play.mission_things import being_prepared
from navigator.play.session import Session
from navigator.travel.fly.roll_tables import rolled
from navigator.ui.forms.naming import noun_of
from navigator.ui.tools import linking
from navigator.ui.tools.making import new_listed
from navigator.ui.widgets import button, clear, literal

_Action = tuple[str, str, Callable[[], object]]  # its text, its symbol and what it does


class RecordActions(QWidget):
    def __init__(self, session: Session, trigger: Callable[[str], None], rename: Callable[[], None]) -> None:
        super().__init__()
        self.session = session
        self._trigger = trigger
        self._rename = rename
        self._offered: list[_Action] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)

    def show_for(self, records: list[Record]) -> None:
        self._offer([] if self.session.is_players_file else self._actions_for(records))
        self.setVisible(bool(self._offered))

    def _actions_for(self, records: list[Record]) -> list[_Action]:
        session, campaign, system = self.session, self.session.campaign, self.session.sheet.system

        def command(text: str, symbol: str, id: str) -> _Action:
            return text, symbol, partial(self._trigger, id)

        generate = command("Generate…", "sparkle", "generate_system")
        picture, ship = command("Add a picture…", "image", "add_picture"), command("Add a ship", "rocket", "add_ship")
        rules = command("Rules…", "gear", "settings")
        match records:
            case [] if system:
                derive = command("Derive a nav map", "grid-four", "derive_nav_map")
                underived = any(one.orbit and not (one.square or one.parent) for one in places_in(campaign, system))
                return [
                    ("This system", "sun", partial(session.select, [system])),
                    generate,
                    ship,
                    picture,
                    *([derive] if underived else []),
                ]
            case [] if not campaign.systems:
                galaxy = command("Generate…", "sparkle", "generate_galaxy")
                return [galaxy, command("Import…", "download-simple", "import"), picture, rules]
            case []:
                return [ship, command("Add a faction", "flag", "add_faction"), picture, rules]
            case [r.System(id=id)] if not system:
                return [("Go inside", "sign-in", partial(session.enter, id)), generate]
            case [r.Place(kind="planet" | "gas-giant", id=id) as body] if id != session.sheet.around:
                return [("Moons and rings", "moon", partial(session.enter, body.system, body.parent or id))]
            case [r.Encounter() as encounter]:
                return self._encounter_actions(encounter)
            case [r.Craft()]:
                return [command("Make ships of it…", "rocket", "add_ships")]
            case [RollTable() as table]:
                return [("Roll on it", "dice-five", partial(self._roll_on, table))]
            case [r.Ship() as one]:
                active: _Action = ("Make it the active ship", "navigation-arrow", partial(session.activate, one.id))
                return [
                    ("Craft library…", "books", partial(self._offer_craft, one)),
                    *([] if one is campaign.ship else [active]),
                ]
            case [r.Lane(one_way=True) as lane]:
                return [
                    (
                        "Reverse it",
                        "arrows-left-right",
                        partial(session.put, "Reverse lane", linking.reversed_lane(lane)),
                    )
                ]
        kinds, examples = Counter(map(type, records)), {type(one): one for one in records}
        narrow: list[_Action] = [
            (f"Only the {(f'{n:,} ' if n > 1 else '')}{noun_of(examples[kind], n)}", "", partial(self._narrow, kind))
            for kind, n in kinds.items()
        ]
        return narrow if len(kinds) > 1 else []

    def _offer(self, actions: list[_Action]) -> None:
        before, self._offered = self._offered, actions
        if [one[:2] for one in before] != [one[:2] for one in actions]:
            clear(self._grid)
            for index, (text, symbol, _) in enumerate(actions):
                self._grid.addWidget(button(text, partial(self._act, index), symbol=symbol), *divmod(index, 2))

    def _act(self, index: int) -> None:
        self.window().setFocus()
        self._offered[index][2]()

    def _encounter_actions(self, encounter: r.Encounter) -> list[_Action]:
        session = self.session
        if encounter.state == "over":
            again = replace(encounter, state="planned", ship="", fight=None, at=None, met_hour=None)
            return [
                ("Plan it again", "arrow-counter-clockwise", partial(session.put, "Plan the encounter again", again))
            ]
        if encounter.state == "open":
            return []
        actions: list[_Action] = [("Add a new craft to it", "plus", partial(self._add_craft, encounter))]
        if session.campaign.ship and not being_prepared(session.campaign):
            actions.append(
                ("Spring it now", "sword", lambda: session.record(fights.opened(session.campaign, encounter)))
            )
        return actions

    def _add_craft(self, encounter: r.Encounter) -> None:
        craft = new_listed(self.session.campaign, "roster")
        if self.session.put(f"Add {title_of(craft)}", craft, replace(encounter, group=(*encounter.group, craft.id))):
            self.session.select([craft.id])
            self._rename()

    def _roll_on(self, table: RollTable) -> None:
        try:
            self.session.said.emit(rolled(table, self.session.random))
        except NavigatorError as error:
            self.session.said.emit(str(error))

    def _offer_craft(self, ship: r.Ship) -> None:
        session, menu = self.session, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        keep = partial(session.put, f"Add {title_of(ship)} to the library", replace(craft_of(ship), roams=False))
        menu.addAction("Add this ship to the library").triggered.connect(lambda: keep())
        menu.addSeparator()
        for craft in on_offer(session.rulebook, session.campaign):
            menu.addAction(literal(f"Make it a {title_of(craft)}")).triggered.connect(partial(self._build, ship, craft))
        menu.popup(QCursor.pos())

    def _build(self, ship: r.Ship, craft: r.Craft) -> None:
        try:
            self.session.put(f"Make {title_of(ship)} a {title_of(craft)}", built(ship, craft))
        except NavigatorError as error:
            self.session.said.emit(str(error))

    def _narrow(self, kind: type) -> None:
        self.session.select(one.id for one in self.session.selected if type(one) is kind)
