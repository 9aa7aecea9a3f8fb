"""The visits to the selected system or place. It takes no room until there has been one."""

from PySide6.QtWidgets import QWidget

from navigator.campaign.campaign import Campaign
from navigator.campaign.time.calendar import date_of
from navigator.campaign.trips import Line
from navigator.travel.words.visits import visits_to
from navigator.ui.panels.parts import Lines
from navigator.ui.widgets import column, label

_MOST_SHOWN = 6


class VisitList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.heading = label("", "heading")
        self.lines = Lines()
        self.setLayout(column(self.heading, self.lines, spacing=3))
        self.hide()

    def show_visits(self, campaign: Campaign, id: str) -> None:
        visits = visits_to(campaign, id)
        self.setVisible(bool(visits))
        self.heading.setText(f"VISITS · {len(visits):,}")
        lines = [
            Line(", ".join(visit.ships), date_of(campaign.settings, visit.hour), " · ".join(visit.remarks))
            for visit in reversed(visits[-_MOST_SHOWN:])
        ]
        if earlier := len(visits) - len(lines):
            lines.append(Line(f"And {earlier:,} earlier, which are in the log"))
        self.lines.show_lines(lines)
