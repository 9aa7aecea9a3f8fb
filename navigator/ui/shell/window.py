"""The main window: it lays the parts out and connects them."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QTabWidget, QWidget

from navigator.campaign.fields import Point
from navigator.campaign.locations import Location
from navigator.campaign.records import LogEntry, Record
from navigator.campaign.trips import Course
from navigator.document.document import Document
from navigator.errors import NavigatorError
from navigator.geometry.projection import describe
from navigator.players.chat import chat_summary
from navigator.render.draw.theme import theme
from navigator.travel import logbook
from navigator.ui.helm import Helm
from navigator.ui.map.gm_map import GmMap
from navigator.ui.map.view import Pointer
from navigator.ui.panels.campaign import CampaignPanel
from navigator.ui.panels.inspector import Inspector
from navigator.ui.panels.log import EntryPanel, LogPanel
from navigator.ui.panels.palette import Palette
from navigator.ui.panels.places import PlacesPanel
from navigator.ui.panels.top_bar import TopBar
from navigator.ui.panels.travel import TravelPanel
from navigator.ui.player import view as player_view
from navigator.ui.player.broadcast import Broadcast
from navigator.ui.player.screens import Screens
from navigator.ui.plotter import Plotter
from navigator.ui.session import Session
from navigator.ui.shell.context_menu import context_menu
from navigator.ui.shell.edit_actions import EditActions
from navigator.ui.shell.file_actions import FileActions
from navigator.ui.shell.help import Help
from navigator.ui.shell.menus import Menus
from navigator.ui.shell.preferences import Bookmark, Preferences
from navigator.ui.shell.tab_order import order_as_laid_out
from navigator.ui.style import apply_theme, use_typeface
from navigator.ui.tools.edit import EditTool
from navigator.ui.tools.measure import MeasureTool
from navigator.ui.tools.plot import PlotTool
from navigator.ui.tools.tool import Tool
from navigator.ui.widgets import boxed, column

_FIRST_SIZE = QSize(1440, 860)
_FRAME = QSize(2, 28)  # the title bar and borders, whose size is not known until the window shows


class MainWindow(QMainWindow):
    def __init__(self, document: Document, preferences: Preferences | None = None) -> None:
        use_typeface()
        super().__init__()
        self.preferences = preferences or Preferences.load()
        self.session = Session(self, document)
        self.plotter = Plotter(self.session)
        self.helm = Helm(self.plotter)
        self.map = GmMap(self.helm)
        self.plot_tool, self.edit_tool = PlotTool(self.map), EditTool(self.map)
        self.tools: dict[str, Tool] = {"plot": self.plot_tool, "edit": self.edit_tool, "measure": MeasureTool(self.map)}
        self.tool_name = "plot"
        self.files = FileActions(self, self.plotter, self.preferences)
        self.edits = EditActions(self.map, self.edit_tool, self.files)
        self.broadcast = Broadcast(self.map, lambda: self.tool_name == "edit")
        self.screens, self.help = Screens(self), Help(self)
        self._lay_out()
        apply_theme(theme(self.preferences.theme))  # only now: each part is restyled whenever it changes parent
        self._connect()
        self.map.set_theme(theme(self.preferences.theme))
        self.helm.play_out, self.broadcast.text_scale = self.preferences.play_out, self.preferences.player_text
        self.setAcceptDrops(True)
        self.setFocusProxy(self.map)
        # Panels fill themselves only now: one shown before it has a parent would flash up as a window.
        self.plotter.replan()
        self.session.changed.emit()
        self.use_tool("plot")

    @property
    def tool(self) -> Tool:
        return self.tools[self.tool_name]

    def trigger(self, command: str) -> None:
        self.menus.trigger(command)

    def refresh(self) -> None:
        document, settings = self.session.document, self.session.campaign.settings
        name = (
            " ".join(settings.name.split()).replace("[*]", "[*][*]") + " (players' copy)" * self.session.is_players_file
        )
        title = f"{name}{' •' * document.dirty} – Star-Map Navigator"
        self.setWindowTitle(player_view.TITLE if self.screens.one_screen else title)
        self.top.hours.setVisible(self.map.ranging and self.session.sheet.view == "galaxy")
        self.menus.refresh()

    def use_tool(self, name: str) -> None:
        self.tool.put_down()
        self.tool_name = name
        self.tool.refresh()
        self.brushes.setVisible(name == "edit")
        self.side.setCurrentWidget(self.inspector if name == "edit" else self.travel)
        self.map.setCursor(Qt.CursorShape.ArrowCursor if name == "edit" else Qt.CursorShape.CrossCursor)
        self.map.setFocus()
        self.refresh()

    def escape(self) -> None:
        """Back one step. In the details, that is only to leave the field."""
        if self.pages.currentWidget() is not self.desk:
            self.show_desk()
        elif self.helm.run or self.helm.confirming:
            self.helm.cancel()
        elif not any(page.isAncestorOf(self.focusWidget() or self) for page in (self.inspector, self.entry)):
            self.log.table.clearSelection()
            self.tool.escape()
        self.map.setFocus()

    def inspect(self) -> None:
        self.side.setCurrentWidget(self.inspector)

    def rename(self) -> None:
        self.inspect()
        self.inspector.rename()

    def search(self) -> None:
        self.left.show()
        self.left.setCurrentWidget(self.places)
        self.places.search.setFocus()
        self.places.search.selectAll()

    def type_destination(self) -> None:
        self.use_tool("plot")
        self.travel.course.end.setFocus()
        self.travel.course.end.selectAll()

    def toggle_panel(self, panel: QWidget) -> None:
        panel.setVisible(panel.isHidden())

    def toggle_range(self) -> None:
        self.map.show_range(not self.map.ranging, self.map.range_hours)
        self.refresh()

    def toggle_play_out(self) -> None:
        self.helm.set_play_out(not self.helm.play_out)

    def toggle_theme(self) -> None:
        self.preferences.theme = "light" if self.map.theme.dark else "dark"
        apply_theme(theme(self.preferences.theme))
        self.map.set_theme(theme(self.preferences.theme))
        self.broadcast.configure()

    def ping(self) -> None:
        self.broadcast.ping(self._cursor or self.map.camera.centre)

    def copy_for_chat(self) -> None:
        """The log entry being read; else the plotted route as the crew believes it; else their last entry."""
        players = self.session.campaign if self.session.is_players_file else self.session.players()
        chosen = self.log.entry if self.side.currentWidget() is self.entry else None
        entry = players.log.get(chosen.id) if chosen else logbook.latest(players)
        try:
            if not (told := self.broadcast.believed() if self.plotter.drafting and not chosen else entry):
                raise NavigatorError("There is nothing here that the players know of.")
            QGuiApplication.clipboard().setText(chat_summary(players, told))
            self.map.say("Copied. It holds only what the players know.")
        except NavigatorError as error:
            self.map.say(str(error))

    def show_player_window(self) -> QWidget:
        return self.screens.open_window()

    def show_settings(self) -> None:
        from navigator.ui.dialogs.settings import SettingsDialog

        dialog = SettingsDialog(self, self.session)
        dialog.exec()
        dialog.deleteLater()

    def show_welcome(self) -> None:
        from navigator.ui.shell.welcome import Welcome

        self.show_desk()
        self.pages.setCurrentIndex(self.pages.addWidget(Welcome(self.files, self.trigger)))

    def show_desk(self) -> None:
        page = self.pages.currentWidget()
        if page and page is not self.desk and page is not self.screens.in_place:
            self.pages.setCurrentWidget(self.desk)
            self.pages.removeWidget(page)
            page.deleteLater()
            self.map.setFocus()

    def remember(self) -> None:
        preferences, path, camera = self.preferences, self.session.document.path, self.map.camera
        preferences.left_off = (
            Bookmark(str(path.resolve()), self.session.sheet, camera.centre, camera.scale) if path else None
        )
        preferences.play_out, preferences.player_text = self.helm.play_out, self.broadcast.text_scale
        states = {"window": self.saveGeometry(), **{name: one.saveState() for name, one in self._splitters.items()}}
        preferences.layout |= {name: bytes(state.data()) for name, state in states.items()}
        preferences.hidden = [name for name, panel in self._optional.items() if panel.isHidden()]
        preferences.store()

    def focusNextPrevChild(self, next: bool) -> bool:
        order_as_laid_out(self)
        return super().focusNextPrevChild(next)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_close():
            event.ignore()
            return
        if self.screens.player_window:
            self.screens.player_window.close()
        self.remember()
        self.session.document.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()) and not self.screens.one_screen)

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        # The program that the files came from waits until this returns.
        QTimer.singleShot(0, self, lambda: self._take(paths))

    def _take(self, dropped: list[Path]) -> None:
        """A campaign opens, a picture goes behind the map, and anything else is imported."""
        suffix = dropped[0].suffix.lower() if len(dropped) == 1 else ""
        if suffix == ".starmap":
            self.files.open(dropped[0])
        elif self.session.is_players_file:
            self.map.say("Only a campaign can be dropped on a players' file.")
        elif suffix in self.edits.PICTURES:
            self.edits.add_picture(dropped[0])
        elif dropped:
            self.files.import_maps(dropped)

    def _lay_out(self) -> None:
        session = self.session
        self.places, self.lists = PlacesPanel(session), CampaignPanel(session, self.trigger)
        self.left = _tabs({"Places": self.places, "Campaign": self.lists})
        self.log, self.brushes = LogPanel(session), Palette(self.edit_tool)
        self.travel, self.inspector = TravelPanel(self.helm, self.trigger), Inspector(session, self.trigger)
        self.entry = EntryPanel(self.log, self.copy_for_chat)
        self.side = _tabs({"Travel": self.travel, "Details": self.inspector, "Log entry": self.entry})
        self.side.setMinimumWidth(340)
        self.menus = Menus(self)
        self.top = TopBar(session, self.menus.actions)
        chart = boxed(column(self.brushes, self.map, spacing=0))
        upper = _splitter(Qt.Orientation.Horizontal, {self.left: 190, chart: 730}, chart)
        main = _splitter(Qt.Orientation.Vertical, {upper: 540, self.log: 118}, upper)
        main.setStretchFactor(0, 2)  # a taller window also shows more of the log
        main.setStretchFactor(1, 1)
        whole = _splitter(Qt.Orientation.Horizontal, {main: 920, self.side: 360}, main)
        self._splitters = {"upper": upper, "main": main, "whole": whole}
        layout = column(self.top, whole, spacing=0)
        layout.setStretch(1, 1)
        self.desk, self.pages = boxed(layout), QStackedWidget()
        self.pages.addWidget(self.desk)
        self.setCentralWidget(self.pages)
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() - _FRAME))
        self.restoreGeometry(QByteArray(self.preferences.layout.get("window", b"")))
        self._optional: dict[str, QWidget] = {"places": self.left, "log": self.log}
        for name in self._optional.keys() & self.preferences.hidden:
            self._optional[name].hide()
        for name, splitter in self._splitters.items():
            splitter.restoreState(QByteArray(self.preferences.layout.get(name, b"")))

    def _connect(self) -> None:
        session, table = self.session, self.map
        self._cursor: Point | None = None
        table.hovered.connect(self._hovered)
        table.left.connect(self._hovered)
        table.clicked.connect(lambda pointer: self.tool.click(pointer))
        table.double_clicked.connect(lambda pointer: self.tool.double_click(pointer))
        table.menu_requested.connect(self._map_menu)
        table.grab_drag = lambda pointer: self.tool.grab(pointer)
        for signal in (session.changed, session.sheet_changed, session.selection_changed):
            signal.connect(lambda: self.tool.refresh())
            signal.connect(self.refresh)
        for signal in (self.helm.changed, self.broadcast.changed, self.files.saved):
            signal.connect(self.refresh)
        self.files.saved.connect(self.remember)
        session.opened.connect(self._opened)
        self.plotter.aimed.connect(lambda: self.side.setCurrentWidget(self.travel))
        self.helm.flew.connect(lambda: self.side.setCurrentWidget(self.travel))
        self.edit_tool.made.connect(self.rename)
        self.edits.made.connect(self.rename)
        self.edits.editing.connect(lambda: self.use_tool("edit") if self.tool_name != "edit" else None)
        self.log.chosen.connect(self._entry_chosen)
        self.lists.inspected.connect(self.inspect)
        self.lists.journey_chosen.connect(self._journey_chosen)
        self.top.hours.changed.connect(self._range_changed)
        for panel in (self.places, self.lists):
            panel.menu_wanted.connect(lambda id, at: self._pop_up(list(filter(None, [session.campaign.get(id)])), at))

    def _opened(self) -> None:
        self.show_desk()
        self.use_tool("plot")

    def _hovered(self, pointer: Pointer | None = None) -> None:
        self._cursor = pointer.world if pointer else None
        self.top.cursor_text.setText(describe(self.map.campaign, self.map.sheet, pointer.world) if pointer else "")
        if pointer:
            self.tool.hover(pointer)
        else:
            self.tool.leave()

    def _map_menu(self, pointer: Pointer) -> None:
        self._pop_up(self.tool.under(pointer), pointer.global_position, self.tool.location(pointer), pointer.world)

    def _pop_up(
        self, under: list[Record], at: QPoint, location: Location | None = None, point: Point | None = None
    ) -> None:
        menu = context_menu(self, under, location, point)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(at)

    def _entry_chosen(self, entry: LogEntry | None) -> None:
        self.map.show_logged(entry)
        if entry or self.side.currentWidget() is self.entry:
            self.side.setCurrentWidget(self.entry if entry else self.travel)

    def _journey_chosen(self, course: Course) -> None:
        self.use_tool("plot")
        self.travel.course.take_up(course)

    def _range_changed(self) -> None:
        try:
            self.map.show_range(True, max(self.top.hours.get() or 0, 0))
        except NavigatorError as error:
            self.map.say(str(error))


def _tabs(pages: dict[str, QWidget]) -> QTabWidget:
    tabs = QTabWidget(documentMode=True)
    tabs.tabBar().setDrawBase(False)
    tabs.tabBar().setAccessibleName(", ".join(pages))
    for title, page in pages.items():
        tabs.addTab(page, title)
    return tabs


def _splitter(direction: Qt.Orientation, sizes: dict[QWidget, int], growing: QWidget) -> QSplitter:
    splitter = QSplitter(direction, handleWidth=1, childrenCollapsible=False)
    for index, part in enumerate(sizes):
        splitter.addWidget(part)
        splitter.setStretchFactor(index, int(part is growing))
    splitter.setSizes(list(sizes.values()))
    return splitter
