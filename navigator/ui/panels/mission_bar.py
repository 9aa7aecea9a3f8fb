"""A thin bar above the map with the mission in hand and the next thing to do about it. With no mission it is hidden."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from navigator.campaign.mission_records import Mission
from navigator.campaign.space.whereabouts import title_of
from navigator.figures import duration, shortened
from navigator.play import missions
from navigator.play.mission_control import MissionControl
from navigator.play.mission_things import end_of
from navigator.players.missions import hours_late
from navigator.ui.widgets import button, label, literal, row, set_role


class MissionBar(QFrame):
    opened = Signal()  # the mission has been selected, for the Details tab to show

    def __init__(self, control: MissionControl) -> None:
        super().__init__()
        self.control = control
        self.session = control.session
        self.setProperty("role", "bar")
        self.setStyleSheet("QPushButton { padding: 1px 10px; }")
        self.name = button("", self._open, role="flat", symbol="flag-banner", hint="Open the mission")
        self.state = label("", "muted", wrap=False)
        self.state.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.keep = button("Keep this course", partial(self._do, control.keep_course), symbol="path")
        self.put_away = button(
            "Put away", partial(self._do, control.put_away), hint="Keep it off the map until it begins"
        )
        self.briefing = button("Briefing", partial(self._do, control.show), role="flat", hint="Show it to the players")
        self.refit = button(
            "Refuel and repair", partial(self._do, control.refit), role="flat", hint="The whole wing, in no time"
        )
        self.plot = button("Plot its course", partial(self._do, control.plot), role="primary")
        self.begin = button("Begin", partial(self._do, control.begin), hint="Brief them, and plot its course")
        self.finish = button("Finish", partial(self._do, control.finish), symbol="check", hint="Give the debrief")
        acts = (self.keep, self.put_away, self.briefing, self.refit, self.plot, self.begin, self.finish)
        layout = row(self.name, self.state, *acts, margin=1, grow=1)
        self.setLayout(layout)
        self.hide()
        for signal in (self.session.changed, self.session.selection_changed, control.plotter.changed):
            signal.connect(self.refresh)

    @property
    def mission(self) -> Mission | None:
        """The one being prepared; or else the job whose destination is plotted, the one selected, or the next."""
        session = self.session
        usual = None if session.is_players_file else missions.in_hand(session.campaign)
        if not usual or usual.state == "preparing":
            return usual
        current = [one for one in session.campaign.missions.values() if one.state != "done"]
        plotter = self.control.plotter
        end = end_of(plotter.course) if plotter.drafting and usual.state == "ready" else ""
        selected = (one for one in current if (one.id,) == tuple(session.selection))
        plotted = (one for one in current if end and one.destination == end)
        return next(plotted, None) or next(selected, usual)

    def refresh(self) -> None:
        mission = self.mission
        self.setVisible(bool(mission))
        if not mission:
            return
        self.name.setText(literal(shortened(title_of(mission), 32)))
        preparing = mission.state == "preparing"
        self.state.setText(self._state_of(mission))
        set_role(self.state, "secret" if preparing else "muted")
        self.keep.setVisible(preparing and self.control.plotter.drafting)
        self.put_away.setVisible(preparing)
        self.refit.setVisible(self.control.can_refit(mission))
        self.plot.setVisible(self.control.awaits_its_plot(mission))
        self.begin.setVisible(mission.state != "active")
        set_role(self.begin, "" if self.control.plotter.drafting or preparing else "primary")
        self.briefing.setVisible(mission.state == "active" and self.session.watched)
        self.finish.setVisible(mission.state == "active")

    def _state_of(self, mission: Mission) -> str:
        if mission.state == "preparing":
            return "Preparing: what you add now is this mission's"
        met = sum(one.state == "met" for one in mission.objectives)
        parts = ["Ready to begin" if mission.state == "ready" else "Under way"]
        if mission.state == "active" and mission.objectives:
            parts = [f"{met} of {len(mission.objectives)} objectives"]
        if (late := hours_late(self.session.campaign, mission)) is not None:
            parts.append(f"⚠ arrived {duration(late)} late" if late > 0 else "arrived in time")
        elif mission.deadline is not None:
            left = mission.deadline - self.session.campaign.settings.clock
            parts.append(f"due in {duration(left)}" if left >= 0 else f"⚠ overdue by {duration(-left)}")
        return " · ".join(parts)

    def _open(self) -> None:
        if mission := self.mission:
            self.session.select([mission.id])
            self.opened.emit()

    def _do(self, act: Callable[[Mission], None]) -> None:
        self.window().setFocus()
        if mission := self.mission:
            act(mission)
