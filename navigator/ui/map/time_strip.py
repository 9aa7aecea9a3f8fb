"""Under a moving orbit view: a slider that looks ahead, and the launch windows of the plotted course."""

from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider, QWidget

from navigator.campaign.fields import FAR
from navigator.campaign.time.calendar import date_of
from navigator.campaign.trips import Step
from navigator.errors import NavigatorError
from navigator.play.look_ahead import LookAhead, span_of
from navigator.travel.plan.launch_windows import Windows, cycle_of, launch_windows
from navigator.ui.jobs import LatestJob
from navigator.ui.map.gm_map import GmMap
from navigator.ui.map.window_chart import WindowChart
from navigator.ui.widgets import button, column, label, row, set_role, tip

_NOTCHES = 1000


class TimeStrip(QWidget):
    """It changes only what this window's map paints, and never the clock, the campaign or the players' screen."""

    def __init__(self, map_view: GmMap) -> None:
        super().__init__()
        self._map_view = map_view
        self._session = map_view.session
        self._plotter = map_view.plotter
        self._look: LookAhead | None = None
        self._span = 0.0
        self._held: float | None = None  # the hour that the slider or a date of leaving has set
        self._departs: float | None = None
        self._charted: object = None  # all that the chart on show depends on
        self._job = LatestJob(self)

        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(0, _NOTCHES)
        self.slider.setSingleStep(2)
        self.slider.setPageStep(50)
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.setAccessibleName("Look ahead")
        self.slider.setToolTip(tip("See where the planets will be. The clock stays as it is."))
        self.date = label("", "muted", wrap=False)
        self.date.setAccessibleName("Date on show")
        self.now = button("Now", self.come_back, role="flat", hint="Stop looking ahead")
        self.charting = button("Launch windows", self._follow_plot, role="flat")
        self.charting.setToolTip(tip("How long the plotted trip takes, by the date of leaving"))
        self.charting.setCheckable(True)
        self.chart = WindowChart()
        self.setLayout(column(self.chart, row(self.now, self.slider, self.date, self.charting, spacing=8), spacing=2))

        self.slider.valueChanged.connect(self._slid)
        self.chart.pointed.connect(lambda hour: self._paint(self._held if hour is None else hour))
        self.chart.taken.connect(self._take)
        self._session.changed.connect(self._start_afresh)
        self._session.sheet_changed.connect(self._start_afresh)
        self._plotter.changed.connect(self._follow_plot)
        self._start_afresh()

    @property
    def busy(self) -> bool:
        return self._job.busy

    @property
    def wanted(self) -> bool:
        return bool(span_of(self._session.campaign, self._session.sheet))

    def come_back(self) -> None:
        self._hold(None)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.EnabledChange:
            self._hold(None)

    def _start_afresh(self) -> None:
        """An edit is made to the map as it is now, so that is what must be seen afterwards."""
        self._look = self._held = self._departs = None
        self._follow_plot()

    def _follow_plot(self) -> None:
        session = self._session
        plotter = self._plotter
        campaign = session.campaign
        self._span = span_of(campaign, session.sheet)
        option = plotter.option if self._span and plotter.drafting and not plotter.course.quarry else None
        steps = option.truth.steps if option else ()
        if not plotter.busy or not self._span:  # while a route is being found, the last one's chart stays
            cycle = cycle_of(campaign, steps)
            self.charting.setVisible(bool(cycle))
            self.chart.setVisible(bool(cycle) and self.charting.isChecked())
            self._chart(steps if cycle and self.charting.isChecked() else ())
        self.chart.show_windows(self.chart.windows, campaign.settings, plotter.departs)
        # A route that leaves later is drawn from where the planets will be, so the map goes there with it.
        if plotter.departs != self._departs:
            self._held = self._departs = plotter.departs
        self._hold(self._held)

    def _chart(self, steps: tuple[Step, ...]) -> None:
        session = self._session
        ship = self._plotter.ship
        basis = steps and (session.campaign.settings.id, session.campaign.revision, steps)
        if basis == self._charted:
            return
        self._charted = basis
        self._job.cancel()
        self.chart.show_windows(None, session.campaign.settings, None)
        if steps and ship:
            self._job.start(partial(launch_windows, session.rulebook, session.snapshot(), ship, steps), self._found)

    def _found(self, windows: Windows | NavigatorError | None) -> None:
        if isinstance(windows, Windows):
            self.chart.show_windows(windows, self._session.campaign.settings, self._plotter.departs)
            self._hold(self._held)
        else:
            self.chart.hide()

    def _take(self, hour: float) -> None:
        self._plotter.leave_at(hour if hour > self._session.campaign.settings.clock else None)

    def _slid(self, notch: int) -> None:
        self._held = min(self._session.campaign.settings.clock + self._reach * notch / _NOTCHES, FAR)
        self._paint(self._held)

    @property
    def _reach(self) -> float:
        """The hours that the slider spans: at least as far as the chart and the date of leaving."""
        now = self._session.campaign.settings.clock
        charted = self.chart.windows.leaving[-1] if self.chart.windows else now
        return max(self._span, charted - now, (self._departs or now) - now)

    def _hold(self, hour: float | None) -> None:
        self._held = hour
        ahead = 0.0 if hour is None else hour - self._session.campaign.settings.clock
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(_NOTCHES * ahead / self._reach) if self._reach else 0)
        self._paint(hour)

    def _paint(self, hour: float | None) -> None:
        session = self._session
        settings = session.campaign.settings
        if hour is None or hour <= settings.clock or not self._span or not self.isEnabled():
            self._map_view.look_ahead(None)
        elif not self._look or self._map_view.ahead is None or self._map_view.ahead.settings.clock != hour:
            self._look = self._look or LookAhead(session.rulebook, session.snapshot(), session.sheet.system)
            self._map_view.look_ahead(self._look.at(hour))
        later = self._map_view.ahead
        self.now.setEnabled(later is not None)
        self.date.setText("Look ahead" if later is None else date_of(settings, later.settings.clock))
        self.date.setMinimumWidth(self.date.fontMetrics().horizontalAdvance(date_of(settings, settings.clock)) + 24)
        set_role(self.date, "muted" if later is None else "warning")
