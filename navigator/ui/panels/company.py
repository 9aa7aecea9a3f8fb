"""The active ship's wing or carrier, and what it can do about the ships beside it. With none, it shows nothing."""

from PySide6.QtWidgets import QWidget

from navigator.campaign.editing.asides import is_only_notes
from navigator.campaign.fleet import carried
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.trips import Line
from navigator.play.fleet import Fleet
from navigator.travel.fly.encounters import waiting
from navigator.ui.panels.act_buttons import ActButtons
from navigator.ui.panels.parts import Lines
from navigator.ui.widgets import column


class CompanyPanel(QWidget):
    def __init__(self, fleet: Fleet) -> None:
        super().__init__()
        self.fleet = fleet
        self.session = fleet.session
        self.members = Lines(reasons=False)
        self.acts = ActButtons()
        self.setLayout(column(self.members, self.acts, spacing=4))
        fleet.plotter.changed.connect(self.refresh)
        self.session.opened.connect(self.refresh)
        self.session.edited.connect(lambda edit: None if is_only_notes(edit) else self.refresh())

    def refresh(self) -> None:
        session = self.session
        campaign = self.session.campaign
        ship = self.session.campaign.ship
        if not ship or session.is_players_file:
            self.hide()
            return
        hangar = carried(campaign, ship)
        lines = [Line(f"Carries {', '.join(map(title_of, hangar))}")] if hangar else []
        # A plot needs the room, and a contact's card has its own buttons.
        busy = self.fleet.plotter.drafting or any(one.other for one in waiting(campaign))
        acts = [] if busy else list(self.fleet.acts(ship))
        self.members.show_lines(lines)
        self.acts.show_acts(acts)
        self.setVisible(bool(lines or acts))
