"""The buttons on the Details tab, which offer what can be done with whatever is selected."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from navigator.campaign import records as r
from navigator.campaign.own_records import RollTable
from navigator.campaign.records import Record
from navigator.campaign.space.indexes import places_in
from navigator.campaign.space.whereabouts import title_of
from navigator.play import fights
from navigator.play.fleet import Act
from navigator.play.library import built, craft_of, on_offer
from navigator.play.mission_things import being_prepared
from navigator.play.session import Session
from navigator.travel.fly.roll_tables import rolled
from navigator.ui.forms.naming import noun_of
from navigator.ui.panels.act_buttons import ActButtons
from navigator.ui.tools import linking
from navigator.ui.tools.making import new_listed
from navigator.ui.widgets import add_item


class RecordActions(ActButtons):
    def __init__(self, session: Session, trigger: Callable[[str], None], rename: Callable[[], None]) -> None:
        super().__init__()
        self.session = session
        self._trigger = trigger
        self._rename = rename

    def show_for(self, records: list[Record]) -> None:
        self.show_acts([] if self.session.is_players_file else self._actions_for(records))

    def _actions_for(self, records: list[Record]) -> list[Act]:
        session = self.session
        campaign = self.session.campaign
        system = self.session.sheet.system

        def command(text: str, id: str, symbol: str) -> Act:
            return Act(text, partial(self._trigger, id), symbol)

        generate = command("Generate…", "generate_system", "sparkle")
        picture = command("Add a picture…", "add_picture", "image")
        ship = command("Add a ship", "add_ship", "rocket")
        rules = command("Rules…", "settings", "gear")
        match records:
            case [] if system:
                acts = [Act("This system", partial(session.select, [system]), "sun"), generate, ship, picture]
                if any(one.orbit and not (one.square or one.parent) for one in places_in(campaign, system)):
                    acts.append(command("Derive a nav map", "derive_nav_map", "grid-four"))
                return acts
            case [] if not campaign.systems:
                galaxy = command("Generate…", "generate_galaxy", "sparkle")
                return [galaxy, command("Import…", "import", "download-simple"), picture, rules]
            case []:
                return [ship, command("Add a faction", "add_faction", "flag"), picture, rules]
            case [r.System(id=id)] if not system:
                return [Act("Go inside", partial(session.enter, id), "sign-in"), generate]
            case [r.Place(kind="planet" | "gas-giant", id=id) as body] if id != session.sheet.around:
                return [Act("Moons and rings", partial(session.enter, body.system, body.parent or id), "moon")]
            case [r.Encounter() as encounter]:
                return self._encounter_actions(encounter)
            case [r.Craft()]:
                return [command("Make ships of it…", "add_ships", "rocket")]
            case [RollTable() as table]:
                return [Act("Roll on it", partial(self._roll_on, table), "dice-five")]
            case [r.Ship() as one]:
                library = Act("Craft library…", partial(self._offer_craft, one), "books")
                activate = Act("Make it the active ship", partial(session.activate, one.id), "navigation-arrow")
                return [library] if one is campaign.ship else [library, activate]
            case [r.Lane(one_way=True) as lane]:
                reverse = partial(session.put, "Reverse lane", linking.reversed_lane(lane))
                return [Act("Reverse it", reverse, "arrows-left-right")]
        kinds = Counter(map(type, records))
        examples = {type(one): one for one in records}
        narrow = [
            Act(f"Only the {(f'{n:,} ' if n > 1 else '')}{noun_of(examples[kind], n)}", partial(self._narrow, kind), "")
            for kind, n in kinds.items()
        ]
        return narrow if len(kinds) > 1 else []

    def _encounter_actions(self, encounter: r.Encounter) -> list[Act]:
        session = self.session
        if encounter.state == "over":
            again = replace(encounter, state="planned", ship="", fight=None, at=None, met_hour=None)
            plan = partial(session.put, "Plan the encounter again", again)
            return [Act("Plan it again", plan, "arrow-counter-clockwise")]
        if encounter.state == "open":
            return []
        add = Act("Add a new craft to it", partial(self._add_craft, encounter), "plus")
        spring = Act("Spring it now", lambda: session.record(fights.opened(session.campaign, encounter)), "sword")
        return [add, spring] if session.campaign.ship and not being_prepared(session.campaign) else [add]

    def _add_craft(self, encounter: r.Encounter) -> None:
        craft = new_listed(self.session.campaign, "roster")
        if self.session.put(f"Add {title_of(craft)}", craft, replace(encounter, group=(*encounter.group, craft.id))):
            self.session.select([craft.id])
            self._rename()

    def _roll_on(self, table: RollTable) -> None:
        with self.session.saying_refusals():
            self.session.said.emit(rolled(table, self.session.random))

    def _offer_craft(self, ship: r.Ship) -> None:
        session = self.session
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        keep = partial(session.put, f"Add {title_of(ship)} to the library", replace(craft_of(ship), roams=False))
        add_item(menu, "Add this ship to the library", keep)
        menu.addSeparator()
        for craft in on_offer(session.rulebook, session.campaign):
            add_item(menu, f"Make it a {title_of(craft)}", partial(self._build, ship, craft))
        menu.popup(QCursor.pos())

    def _build(self, ship: r.Ship, craft: r.Craft) -> None:
        with self.session.saying_refusals():
            self.session.put(f"Make {title_of(ship)} a {title_of(craft)}", built(ship, craft))

    def _narrow(self, kind: type) -> None:
        self.session.select(one.id for one in self.session.selected if type(one) is kind)
