"""The tabs under the map, which hold the log, the fleet and the timeline. The last two show only while in use."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTabWidget

from navigator.campaign.time.timeline import has_dates
from navigator.play.postings import has_a_fleet
from navigator.ui.panels.fleet import FleetList, Timeline
from navigator.ui.panels.log import LatestLine, LogPanel
from navigator.ui.widgets import boxed, row

_LEAST_OPEN = 110


class FootTabs(QTabWidget):
    """A click on the open tab folds them down to their titles, which leaves a small screen to the map."""

    def __init__(self, log: LogPanel, fleet: FleetList, coming: Timeline) -> None:
        super().__init__(documentMode=True)
        self._session = fleet.session
        self._log = log
        self.folded = False
        self.tabBar().setDrawBase(False)
        self.tabBar().setAccessibleName("Log, Fleet, Timeline")
        self.tabBar().setToolTip("Click the open tab to fold this away")
        for title, page in (("Log", log), ("Fleet", fleet), ("Timeline", coming)):
            self.addTab(page, title)
        log.search.setStyleSheet("padding: 1px 6px; min-height: 0")
        self.latest = LatestLine(self._session)
        self.latest.clicked.connect(lambda: self.fold(False))
        self.setCornerWidget(boxed(row(self.latest, log.search)))
        self.tabBarClicked.connect(lambda index: self.fold(index == self.currentIndex() and not self.folded))
        self.currentChanged.connect(self.refresh)
        self._session.changed.connect(self.refresh)

    def fold(self, folded: bool) -> None:
        self.folded, bar = folded, self.tabBar().sizeHint().height()
        self.setMinimumHeight(bar if folded else _LEAST_OPEN)
        self.setMaximumHeight(bar if folded else 100_000)
        self.refresh()

    def refresh(self) -> None:
        campaign = self._session.campaign
        gm = not self._session.is_players_file
        timed = has_dates(campaign) or any(ship.timetable for ship in campaign.ships.values())
        for index, shown in enumerate((gm and has_a_fleet(campaign), gm and timed), 1):
            if self.isTabVisible(index) != shown:
                self.setTabVisible(index, shown)
        reading = self.currentWidget() is self._log and not self.folded
        self._log.search.setVisible(reading)
        self.latest.setVisible(not reading)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.latest.fit(self.width() - self.tabBar().sizeHint().width() - 40)
        super().resizeEvent(event)
