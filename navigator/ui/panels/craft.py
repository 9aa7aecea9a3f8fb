"""The figures of a craft in the library, edited in the same forms as those of a ship."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from navigator.campaign.records import Craft, Ship
from navigator.play.library import CAPACITIES, FIGURES, model_of, with_figure
from navigator.play.session import Session
from navigator.ui.forms.bound import OWN, RecordForms
from navigator.ui.widgets import column

_NUMBERS = ("speed", "speed_unit", "tank", "full_shields", "full_armor", "full_hull", "berths")
_TITLES = {"full_shields": "Shields", "full_armor": "Armor", "full_hull": "Hull"}


class _ModelForms(RecordForms):
    """They show a new ship of each craft, and store what changes in the craft."""

    def _current(self, carriers: Sequence[Any]) -> list[Any]:
        library = self.session.campaign.roster
        return [model_of(library[one.id]) for one in carriers if one.id in library]

    def store(self, name: str, changed: list[Any], field: str) -> None:
        craft = []
        for ship in changed:
            one = self.session.campaign.roster[ship.id]
            figure = field if field in FIGURES and ship.rules == model_of(one).rules else "rules"
            craft.append(with_figure(one, figure, getattr(ship, figure)))
        super().store(name, craft, field)


class CraftFigures(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.numbers = _ModelForms(session, order=_NUMBERS, columns=2)
        self.others = _ModelForms(session)
        self.rules = _ModelForms(session, headings=True)
        self.setLayout(column(self.numbers, self.others, self.rules))
        self.hide()

    def show_craft(self, craft: Sequence[Craft]) -> None:
        self.setVisible(bool(craft))
        if not craft:
            return
        models = [model_of(one) for one in craft]
        others = FIGURES - {*_NUMBERS, *CAPACITIES}
        self.numbers.show_fields(Ship, models, lambda field: field.name in _NUMBERS, [OWN], _TITLES)
        self.others.show_fields(Ship, models, lambda field: field.name in others, [OWN])
        self.rules.show_fields(Ship, models, lambda field: not field.refers, list(self.session.rulebook.rulesets))
