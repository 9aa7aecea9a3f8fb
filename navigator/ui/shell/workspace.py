"""The parts of the GM's window, and what a command can ask of them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow, QWidget

from navigator.campaign.fields import Point
from navigator.document.document import Document
from navigator.geometry.projection import position
from navigator.play.fight_control import FightControl
from navigator.play.fleet import Fleet
from navigator.play.mission_control import MissionControl
from navigator.play.on_air import OnAir
from navigator.play.plotter import Plotter
from navigator.play.runner import TripRunner
from navigator.play.session import Session
from navigator.play.signals import Signal
from navigator.render.draw.theme import theme
from navigator.ui.jobs import WindowWorkers
from navigator.ui.link.control import LinkControl
from navigator.ui.map.gm_map import GmMap
from navigator.ui.map.journey_marks import JourneyMarks
from navigator.ui.map.system_bar import SystemBar
from navigator.ui.panels.campaign import CampaignPanel
from navigator.ui.panels.entry import EntryPanel
from navigator.ui.panels.fleet import FleetList, Timeline
from navigator.ui.panels.foot_tabs import FootTabs
from navigator.ui.panels.inspector import Inspector
from navigator.ui.panels.log import LogPanel
from navigator.ui.panels.mission_bar import MissionBar
from navigator.ui.panels.palette import Palette
from navigator.ui.panels.places import PlacesPanel
from navigator.ui.panels.sheet import EncounterSheet
from navigator.ui.panels.travel import TravelPanel
from navigator.ui.player.broadcast import Broadcast
from navigator.ui.player.monitor import Monitor
from navigator.ui.player.screens import Screens
from navigator.ui.shell.actions import Actions
from navigator.ui.shell.edit_actions import EditActions
from navigator.ui.shell.file_actions import FileActions
from navigator.ui.shell.help import Help
from navigator.ui.shell.library_actions import LibraryActions
from navigator.ui.shell.panes import Panes, tabs
from navigator.ui.shell.preferences import Preferences
from navigator.ui.style import apply_theme
from navigator.ui.tools.edit import EditTool
from navigator.ui.tools.making import next_name
from navigator.ui.tools.measure import MeasureTool
from navigator.ui.tools.plot import PlotTool
from navigator.ui.tools.tool import Tool
from navigator.ui.widgets import boxed, column


class Workspace(QMainWindow):
    def __init__(self, document: Document, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.session = session = Session(document, WindowWorkers(self))
        self.plotter = Plotter(session)
        self.runner = TripRunner(self.plotter)
        self.fleet = Fleet(self.plotter)
        self.on_air = OnAir(self.runner)
        self.missions = MissionControl(self.on_air)
        self.fights = FightControl(self.runner)

        self.commands = Actions(self)
        self.map = GmMap(self.runner)
        self.plot_tool = PlotTool(self.map)
        self.edit_tool = EditTool(self.map)
        self.tools: dict[str, Tool] = {"plot": self.plot_tool, "edit": self.edit_tool, "measure": MeasureTool(self.map)}
        self.tool_name = "plot"
        self.pointing_at: Point | None = None
        self.files = FileActions(self, self.plotter, preferences)
        self.edits = EditActions(self.map, self.edit_tool, self.files)
        self.library = LibraryActions(self, self.map)
        self.help = Help(self, self.commands)

        self.places = PlacesPanel(session)
        self.lists = CampaignPanel(session, self.trigger)
        self.left = tabs({"Places": self.places, "Campaign": self.lists})
        self.log = LogPanel(session)
        self.fleet_list = FleetList(self.fleet)
        self.timeline = Timeline(self.runner)
        self.foot = FootTabs(self.log, self.fleet_list, self.timeline)
        self.brushes = Palette(self.edit_tool)
        self.travel = TravelPanel(self.on_air, self.fleet, self.trigger)
        self.travel.course.proposed.connect(self.edits.take_proposal)
        self.journey_marks = JourneyMarks(self.map.layers, self.plotter)
        self.travel.route.chart.pointed.connect(self.journey_marks.show_spot)
        self.inspector = Inspector(self.missions, self.trigger)
        self.inspector.description.followed.connect(self.places.go_to)
        self.entry = EntryPanel(self.log, self.copy_for_chat)
        self.encounter_sheet = EncounterSheet(self.fights)
        pages = {"Travel": self.travel, "Details": self.inspector, "Log entry": self.entry}
        self.side = tabs({**pages, "Encounter": self.encounter_sheet})
        self._open_encounter = ""
        self.mission_bar = MissionBar(self.missions)
        above_the_map = boxed(column(self.mission_bar, self.brushes, spacing=0))
        self.left.tabBar().setStyleSheet("QTabBar::tab { padding: 6px 8px; }")  # so that the link's tab fits too
        self.left_pane = boxed(left := column(self.left, spacing=0))
        self.pages = Panes(self.left_pane, above_the_map, self.map, self.foot, self.side)
        self.system_bar = SystemBar(self.map)
        self.pages.put_under_map(self.system_bar)
        self.desk = self.pages.desk
        self.setCentralWidget(self.pages)

        self.broadcast = Broadcast(self.map, self.on_air, lambda: self.tool_name == "edit")
        self.monitor = Monitor(self.map, self.broadcast)
        left.addWidget(self.monitor)
        self.screens = Screens(self, self.pages, self.broadcast, self.commands, preferences)
        self.link = LinkControl(self, self.on_air, self.map, self.left)
        self.changed = Signal()  # something that the title, the menus or the bar show

    @property
    def tool(self) -> Tool:
        return self.tools[self.tool_name]

    def trigger(self, command: str) -> None:
        self.commands.trigger(command)

    def use_tool(self, name: str) -> None:
        self.tool.deactivate()
        self.tool_name = name
        self.tool.refresh()
        self.brushes.setVisible(name == "edit")
        self.system_bar.time.setEnabled(name == "plot")  # the other tools work on the map as it is now
        self.side.setCurrentWidget(self.inspector if name == "edit" else self.travel)
        self.map.setCursor(Qt.CursorShape.ArrowCursor if name == "edit" else Qt.CursorShape.CrossCursor)
        self.map.setFocus()
        self.changed.emit()

    def escape(self) -> None:
        """Back one step. In the details, that is only to leave the field."""
        if self.pages.currentWidget() is not self.desk:
            self.pages.show_desk()
        elif self.runner.run or self.runner.confirming or self.runner.held_up:
            self.runner.cancel()
        elif not any(
            page.isAncestorOf(self.focusWidget() or self) for page in (self.inspector, self.entry, self.encounter_sheet)
        ):
            self.log.table.clearSelection()
            self.tool.escape()
        self.map.setFocus()

    def inspect(self) -> None:
        self.side.setCurrentWidget(self.inspector)

    def add_mission(self) -> None:
        if self.missions.add(next_name("Mission", self.session.campaign.missions.values())):
            self.rename()

    def frame_the_mission(self) -> None:
        """A campaign whose active ship is about to fly a mission opens close in on that mission's course."""
        campaign = self.session.campaign
        sheet = self.session.sheet
        mission = self.mission_bar.mission
        if not (mission and mission.course and mission.state == "ready" and campaign.ship):
            return
        stops = (campaign.ship.location, *mission.course.via, mission.course.end)
        points = [point for stop in stops if (point := position(campaign, sheet, stop))]
        if mission.ship == campaign.ship.id and len(points) == len(stops) and len(set(points)) > 1:
            xs, ys = zip(*points, strict=True)
            margin = max(max(xs) - min(xs), max(ys) - min(ys)) / 4
            self.map.fit((min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin))

    def follow_the_encounter(self) -> None:
        """The Encounter tab is there only while one is open, and comes to the front when it opens."""
        was = self._open_encounter
        encounter = self.fights.encounter
        self._open_encounter = encounter.id if encounter else ""
        if encounter is None and self.side.currentWidget() is self.encounter_sheet:
            self.map.setFocus()
            self.side.setCurrentWidget(self.travel)
        tab = self.side.indexOf(self.encounter_sheet)
        if self.side.isTabVisible(tab) != bool(encounter):
            self.side.setTabVisible(tab, bool(encounter))
        if encounter and encounter.id != was:
            self.side.setCurrentWidget(self.encounter_sheet)

    def rename(self) -> None:
        self.inspect()
        self.inspector.rename()

    def search(self) -> None:
        self.left_pane.show()
        self.left.setCurrentWidget(self.places)
        self.places.search.setFocus()
        self.places.search.selectAll()

    def type_destination(self) -> None:
        self.use_tool("plot")
        self.travel.course.end.setFocus()
        self.travel.course.end.selectAll()

    def make_timetable(self) -> None:
        self.fleet.make_timetable()
        self.inspect()
        self.inspector.show_field("timetable")

    def toggle_panel(self, panel: QWidget) -> None:
        panel.setVisible(panel.isHidden())

    def toggle_range(self) -> None:
        self.map.show_range(not self.map.ranging, self.map.range_hours)
        self.changed.emit()

    def set_motion(self, motion: bool) -> None:
        self.preferences.motion = self.map.motion = self.broadcast.motion = motion
        self.broadcast.configure()

    def show_recap(self) -> None:
        from navigator.ui.dialogs.recap import RecapDialog

        dialog = RecapDialog(self, self.on_air)
        dialog.exec()
        dialog.deleteLater()

    def toggle_theme(self) -> None:
        self.preferences.theme = "light" if self.map.theme.dark else "dark"
        apply_theme(theme(self.preferences.theme))
        self.map.set_theme(theme(self.preferences.theme))
        self.broadcast.configure()

    def ping(self) -> None:
        self.broadcast.ping(self.pointing_at or self.map.camera.centre)

    def copy_for_chat(self) -> None:
        from navigator.export.page.proposal import line_for_plot

        session = self.session
        reading = self.log.entry if self.side.currentWidget() is self.entry else None
        if session.is_players_file and not reading and (line := line_for_plot(session.campaign, self.plotter.plot)):
            QGuiApplication.clipboard().setText(line)
            self.map.say("Copied. The GM can paste this line on their map to plot it.")
            return
        with session.saying_refusals():
            QGuiApplication.clipboard().setText(self.on_air.for_chat(reading.id if reading else ""))
            self.map.say("Copied. It holds only what the players know.")

    def show_settings(self) -> None:
        from navigator.ui.dialogs.settings import SettingsDialog

        dialog = SettingsDialog(self, self.session)
        dialog.exec()
        dialog.deleteLater()

    def edit_rule(self) -> None:
        from navigator.ui.dialogs.rule_editor import edit_rule

        edit_rule(self, self.session, self.plotter.course.end)

    def show_welcome(self) -> None:
        from navigator.ui.shell.welcome import Welcome

        self.pages.cover(Welcome(self.files, self.trigger))
