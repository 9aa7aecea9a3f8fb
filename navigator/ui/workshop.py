"""The Edit menu's work, on whatever is selected."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from navigator.campaign.locations import Location
from navigator.campaign.records import Encounter, Known, Pin, Record, System, Thing, new_id
from navigator.campaign.whereabouts import name_of, title_of
from navigator.errors import NavigatorError
from navigator.generate.nav_map import derive_nav_map
from navigator.render.picking import within
from navigator.render.scene import Sheet
from navigator.travel.reveals import revealing
from navigator.ui.chart_table import ChartTable
from navigator.ui.filing import Filing
from navigator.ui.tools import clipboard, making
from navigator.ui.tools.edit import EditTool

_EVERYWHERE = (-1e13, -1e13, 1e13, 1e13)


class Workshop(QObject):
    made = Signal()  # something new is selected, and waits for its name

    def __init__(self, table: ChartTable, tool: EditTool, filing: Filing) -> None:
        super().__init__(table)
        self.table, self.session, self._tool, self._filing = table, table.session, tool, filing

    @property
    def things(self) -> list[Thing]:
        return [record for record in self.session.selected if isinstance(record, Thing)]

    @property
    def system(self) -> str:
        """The one selected, or else the one on show."""
        chosen = (record.id for record in self.session.selected if isinstance(record, System))
        return self.session.sheet.system or next(chosen, "")

    def reveal(self, known: Known) -> None:
        if (things := self.things) and self.session.apply(edit := revealing(self.session.campaign, things, known)):
            self.session.said.emit(f"{edit.name}: now {known}.")

    def select_all(self) -> None:
        self.session.select(record.id for record in within(self.session.campaign, self.session.sheet, _EVERYWHERE))

    def copy(self) -> None:
        clipboard.copy(self.session)

    def cut(self) -> None:
        self.copy()
        self.delete()

    def paste(self) -> None:
        """Records copied here, or cells from a spreadsheet."""
        if data := clipboard.copied():
            self._saying(partial(clipboard.paste, self.session, data, self._tool.cursor, self._nudge))
        elif (text := QGuiApplication.clipboard().text()).strip():
            self._filing.import_maps(pasted=text)

    def duplicate(self) -> None:
        self._saying(partial(clipboard.duplicate, self.session, self._nudge))

    def delete(self) -> None:
        session = self.session
        session.delete([one for one in session.selected if not (session.exploring and isinstance(one, Thing))])

    def add(self, *records: Record) -> None:
        if self.session.put(f"Add {title_of(records[0])}", *records):
            self.session.select([records[0].id])
            self.made.emit()

    def add_listed(self, table: str) -> None:
        self.add(making.new_listed(self.session.campaign, table))

    def add_ship(self, location: Location | None = None) -> None:
        session, campaign = self.session, self.session.campaign
        location = location or making.berth(campaign, session.sheet, session.selected, self.table.camera.centre)
        ship = making.new_ship(campaign, location)
        # The ship in hand stays so, though the new one's id may sort before it.
        self.add(ship, replace(campaign.settings, active_ship=(campaign.ship or ship).id))

    def add_pin(self, location: Location) -> None:
        self.add(Pin(id=new_id(), name=making.next_name("Pin", self.session.campaign.pins.values()), location=location))

    def plan_encounter(self, location: Location) -> None:
        """Its name says nothing of where it is, since players read the name if it is used."""
        campaign = self.session.campaign
        name = making.next_name("Encounter", campaign.encounters.values())
        notes = f"Planned at {name_of(campaign, location)}."
        self.add(Encounter(id=new_id(), name=name, notes=notes, system=location.system, place=location.place))

    def add_picture(self) -> None:
        session = self.session
        if session.sheet.around:
            session.said.emit("A picture goes behind the galaxy, a nav map or a system's orbits.")
        elif path := self._filing.choose("Choose a picture", "Pictures (*.png *.jpg *.jpeg *.webp *.bmp *.gif)"):
            box = self.table.camera.box()
            self._saying(lambda: self.add(*making.new_backdrop(session.campaign, session.sheet, path, box)))

    def derive_nav_map(self) -> None:
        session, system = self.session, self.system
        if not (records := derive_nav_map(session.campaign, system)):
            session.said.emit("Everything with an orbit here is already on the nav map.")
        elif session.put("Derive a nav map", *records):
            session.show(Sheet("nav", system))

    @property
    def _nudge(self) -> float:
        return 3.0 if self.session.sheet.view == "nav" else 24 / self.table.camera.scale

    def _saying(self, work: Callable[[], None]) -> None:
        try:
            work()
        except NavigatorError as error:
            self.session.said.emit(str(error))
