"""What the menus do with the library of craft. Reading spreadsheets is slow to import, so it is imported on use."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Craft
from navigator.errors import NavigatorError
from navigator.files.saving import write_atomically
from navigator.ui.dialogs.new_ships import NewShipsDialog
from navigator.ui.map.gm_map import GmMap
from navigator.ui.tools import making
from navigator.ui.widgets import ask

if TYPE_CHECKING:
    from navigator.play.library_files import Filling

_WHOLE = "Library with its pictures (*.starmap)"
_SPREADSHEET = "Spreadsheet (*.csv)"


class LibraryActions:
    def __init__(self, window: QWidget, map_view: GmMap) -> None:
        self._window = window
        self._map = map_view
        self.session = map_view.session
        self.dialog: NewShipsDialog | None = None

    def add_ships(self, location: Location | None = None) -> None:
        """At the location if one is given, and otherwise aboard a carrier or at what is selected."""
        session = self.session
        craft = next((one for one in session.selected if isinstance(one, Craft)), None)
        berth = location or making.berth(session.campaign, session.sheet, session.selected, self._map.camera.centre)
        self.dialog = self.dialog or NewShipsDialog(self._window, session)
        self.dialog.offer(berth, craft, aboard=location is None)
        self.dialog.open()

    def paste(self) -> None:
        from navigator.play.library_files import pasted

        self._fill(lambda: pasted(self.session.rulebook, self.session.campaign, QGuiApplication.clipboard().text()))

    def open(self) -> None:
        from navigator.play.library_files import from_file

        kinds = "Libraries, campaigns and spreadsheets (*.starmap *.csv *.tsv *.txt *.xlsx *.ods *.xls)"
        if name := QFileDialog.getOpenFileName(self._window, "Add craft from a file", str(self._folder), kinds)[0]:
            self._fill(lambda: from_file(self.session.rulebook, self.session.campaign, Path(name)))

    def save(self) -> None:
        from navigator.play.library_files import as_campaign, as_spreadsheet

        session = self.session
        start = str(self._folder / "Craft.starmap")
        kinds = f"{_WHOLE};;{_SPREADSHEET}"
        name, kind = QFileDialog.getSaveFileName(self._window, "Save the craft to share", start, kinds)
        if not name:
            return
        path = Path(name)
        if path.suffix.lower() not in (".csv", ".starmap"):
            path = Path(name + (".csv" if kind == _SPREADSHEET else ".starmap"))
            if path.exists() and ask(self._window, f"Replace {path.name}?", "Replace", "Cancel") == "Cancel":
                return
        with session.saying_refusals():
            if path.suffix.lower() == ".csv":
                write_atomically(path, as_spreadsheet(session.rulebook, session.campaign))
            else:
                _check_replaceable(path)
                write_atomically(path, as_campaign(session.campaign))
            session.said.emit(f"{path.name} holds {len(session.campaign.roster):,} craft, with your notes on them.")

    @property
    def _folder(self) -> Path:
        path = self.session.document.path
        return path.parent if path else Path.home()

    def _fill(self, read: Callable[[], "Filling"]) -> None:
        with self.session.saying_refusals():
            filling = read()
            if self.session.apply(filling.edit):
                self.session.said.emit(filling.report)


def _check_replaceable(path: Path) -> None:
    """A library has the same suffix as a campaign, and must never be saved over one."""
    from navigator.files.saving import load

    if path.exists() and any(record.table not in ("roster", "factions", "pictures") for record in load(path)):
        raise NavigatorError(f"{path.name} is a campaign, so it has not been replaced. Choose another name.")
