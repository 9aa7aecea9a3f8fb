"""The main window: it gives the workspace its menus, and passes input and changes between the parts."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Journey, LogEntry, Record
from navigator.document.document import Document
from navigator.geometry.projection import describe
from navigator.render.draw.theme import theme
from navigator.render.layers.encounters import token_at
from navigator.ui.map.gestures import Pointer
from navigator.ui.panels.top_bar import TopBar
from navigator.ui.player.view import TITLE
from navigator.ui.shell.context_menu import context_menu
from navigator.ui.shell.menus import Menus
from navigator.ui.shell.preferences import Bookmark, Preferences
from navigator.ui.shell.tab_order import order_as_laid_out
from navigator.ui.shell.workspace import Workspace
from navigator.ui.style import apply_theme, use_typeface
from navigator.ui.tools import clipboard

_FIRST_SIZE = QSize(1440, 860)
_FRAME = QSize(2, 28)  # the title bar and borders, whose size is not known until the window shows


class MainWindow(Workspace):
    def __init__(self, document: Document, preferences: Preferences | None = None) -> None:
        use_typeface()
        super().__init__(document, preferences or Preferences.load())
        preferences = self.preferences
        self.menus = Menus(self)
        self.top = TopBar(self.session, self.commands.actions)
        self.top.clock.setMenu(self.menus.lists["Advance the clock"])
        self.lists.add.setMenu(self.menus.lists["Add"])
        self.pages.put_on_top(self.top)
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() - _FRAME))
        self.restoreGeometry(QByteArray(preferences.layout.get("window", b"")))
        self.pages.restore(preferences)
        apply_theme(theme(preferences.theme))  # only now: each part is restyled whenever it changes parent
        self._connect()
        self.map.set_theme(theme(preferences.theme))
        self.runner.play_out = preferences.play_out
        self.broadcast.text_scale = preferences.player_text
        self.set_motion(preferences.motion)
        self.setAcceptDrops(True)
        self.setFocusProxy(self.map)
        # Panels fill themselves only now: one shown before it has a parent would flash up as a window.
        self.plotter.replan()
        self.use_tool("plot")
        self.session.changed.emit()

    def refresh(self) -> None:
        session = self.session
        name = " ".join(session.campaign.settings.name.split()).replace("[*]", "[*][*]")
        name += " (players' copy)" if session.is_players_file else ""
        name += " •" if session.document.dirty else ""
        self.setWindowTitle(TITLE if self.screens.one_screen else f"{name} – Star-Map Navigator")
        self.top.hours.setVisible(self.map.ranging and session.sheet.view == "galaxy")
        self.menus.refresh()

    def remember(self) -> None:
        preferences = self.preferences
        path = self.session.document.path
        camera = self.map.camera
        preferences.left_off = (
            Bookmark(str(path.resolve()), self.session.sheet, camera.centre, camera.scale) if path else None
        )
        preferences.play_out = self.runner.play_out
        preferences.folded = self.foot.folded
        preferences.player_text = self.broadcast.text_scale
        preferences.layout["window"] = bytes(self.saveGeometry().data())
        self.pages.store(preferences)
        preferences.store()

    def take_over(self, path: Path | None) -> None:
        """Come to the front with a file that was opened from outside, once any dialog has been answered."""
        if QApplication.activeModalWidget():
            QTimer.singleShot(300, self, lambda: self.take_over(path))
            return
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        if path and not self.session.document.is_at(path):
            self.files.open(path)

    def focusNextPrevChild(self, next: bool) -> bool:
        order_as_laid_out(self)
        return super().focusNextPrevChild(next)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.screens.one_screen and event.spontaneous():  # the players' view is all that seems to be open
            self.screens.toggle_one_screen()
            event.ignore()
            return
        if not self.files.may_close():
            event.ignore()
            return
        if self.screens.player_window:
            self.screens.player_window.close()
        self.link.close()
        self.remember()
        self.session.document.close()
        clipboard.release()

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

    def _connect(self) -> None:
        session = self.session
        map_view = self.map
        map_view.hovered.connect(self._hovered)
        map_view.left.connect(self._hovered)
        map_view.clicked.connect(self._clicked)
        map_view.double_clicked.connect(lambda pointer: self.tool.double_click(pointer))
        map_view.menu_requested.connect(self._map_menu)
        map_view.grab_drag = lambda pointer: self.tool.grab(pointer)
        for signal in (session.changed, session.sheet_changed, session.selection_changed):
            signal.connect(lambda: self.tool.refresh())
            signal.connect(self.refresh)
        for signal in (self.changed, self.runner.changed, self.on_air.changed, self.screens.changed):
            signal.connect(self.refresh)
        self.files.saved.connect(self.refresh)
        self.files.saved.connect(self.remember)
        session.opened.connect(self._opened)
        session.changed.connect(self.follow_the_encounter)
        self.mission_bar.opened.connect(self.inspect)
        self.plotter.aimed.connect(self._aimed)
        self.runner.flew.connect(lambda: self.side.setCurrentWidget(self.travel))
        self.edit_tool.made.connect(self.rename)
        self.edits.craft_pasted.connect(self.library.paste)
        self.edits.made.connect(self.rename)
        self.edits.editing.connect(lambda: self.use_tool("edit") if self.tool_name != "edit" else None)
        self.log.chosen.connect(self._entry_chosen)
        self.lists.inspected.connect(self.inspect)
        self.lists.journey_chosen.connect(self._journey_chosen)
        self.top.hours.changed.connect(self._range_changed)
        for panel in (self.places, self.lists, self.fleet_list):
            panel.menu_wanted.connect(lambda id, at: self._pop_up(list(filter(None, [session.campaign.get(id)])), at))

    def _opened(self) -> None:
        self.pages.show_desk()
        self.use_tool("plot")
        self._open_encounter = ""  # so that one which was saved open comes to the front again
        QTimer.singleShot(0, self, self.frame_the_mission)  # by then the map has framed the whole of its new sheet

    def _aimed(self) -> None:
        if self.tool_name == "edit":
            self.use_tool("plot")
        self.side.setCurrentWidget(self.travel)

    def _clicked(self, pointer: Pointer) -> None:
        """A click on one of the craft of an open encounter goes to its row of the sheet."""
        token = token_at(self.session.campaign, self.session.sheet, self.map.camera, pointer.pixel)
        if token is None or not self.fights.encounter:
            self.tool.click(pointer)
        else:
            self.side.setCurrentWidget(self.encounter_sheet)
            self.encounter_sheet.go_to_craft(token)

    def _hovered(self, pointer: Pointer | None = None) -> None:
        self.pointing_at = pointer.world if pointer else None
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

    def _journey_chosen(self, journey: Journey) -> None:
        self.use_tool("plot")
        self.travel.course.take_up(journey)

    def _range_changed(self) -> None:
        with self.session.saying_refusals():
            self.map.show_range(True, max(self.top.hours.get() or 0, 0))
