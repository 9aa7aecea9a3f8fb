"""The Edit menu's work, on whatever is selected."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication, QImage

from navigator.campaign.editing.copies import unpacked
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Backdrop, Encounter, Journey, Known, Pin, Place, Record, System, Thing, new_id
from navigator.campaign.space.indexes import places_in
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.generate.nav_map import derive_nav_map
from navigator.geometry.picking import within
from navigator.geometry.scene import Sheet
from navigator.play.gate import for_players
from navigator.play.proposals import plot_proposal
from navigator.players.secrets_behind import still_unseen
from navigator.travel.fly.reveals import revealing
from navigator.ui.jobs import wait_for
from navigator.ui.map.gestures import Pointer
from navigator.ui.map.gm_map import GmMap
from navigator.ui.pictures import SUFFIXES, give_picture, picture_in
from navigator.ui.shell.file_actions import FileActions
from navigator.ui.tools import clipboard, making
from navigator.ui.tools.edit import Brush, EditTool

_NOW = {"hidden": "hidden from the players", "detected": "shown as a contact", "charted": "on the players' map"}
_EVERYWHERE = (-1e13, -1e13, 1e13, 1e13)


class EditActions(QObject):
    made = Signal()  # something new is selected, and waits for its name
    editing = Signal()  # what comes next needs the Edit tool
    craft_pasted = Signal()  # the clipboard holds a spreadsheet of craft
    PICTURES = SUFFIXES

    def __init__(self, map_view: GmMap, tool: EditTool, files: FileActions) -> None:
        super().__init__(map_view)
        self.map_view = map_view
        self.session = map_view.session
        self._tool = tool
        self._files = files
        self._cursor: Point | None = None
        map_view.hovered.connect(self._hovered)
        map_view.left.connect(self._hovered)

    @property
    def things(self) -> list[Thing]:
        return [record for record in self.session.selected if isinstance(record, Thing)]

    @property
    def system(self) -> str:
        """The one on show, or else the one selected."""
        session = self.session
        return session.sheet.system or next((id for id in session.selection[:1] if id in session.campaign.systems), "")

    def reveal(self, known: Known) -> None:
        if (things := self.things) and self.session.apply(revealing(self.session.campaign, things, known)):
            subject = f"{title_of(things[0])} is" if len(things) == 1 else f"{len(things)} things are"
            unseen = still_unseen(self.session.campaign, self.things)
            self.session.said.emit(f"{subject} {_NOW[known]}. {unseen}".strip())

    def select_all(self) -> None:
        everything = within(self.session.campaign, self.session.sheet, _EVERYWHERE)
        self.session.select(record.id for record in everything if not isinstance(record, Backdrop))

    def copy(self) -> None:
        with self.session.saying_refusals():
            clipboard.copy(self.session)

    def cut(self) -> None:
        with self.session.saying_refusals():
            clipboard.copy(self.session)
            self.delete()

    def paste(self, at: Point | None = None) -> None:
        """Records copied here, under the pointer; or cells from a spreadsheet."""
        from navigator.export.page.proposal import is_proposal

        if data := clipboard.copied():
            with self.session.saying_refusals():
                clipboard.paste(self._tool, unpacked(data), at or self._cursor)
        elif (source := picture_in(QGuiApplication.clipboard().mimeData())) is not None:
            self._portray(source)
        elif is_proposal(text := QGuiApplication.clipboard().text()):
            self.take_proposal(text)
        elif self._is_craft(text):
            self.craft_pasted.emit()
        elif text.strip():
            self._files.import_maps(pasted=text)
        else:
            self.session.said.emit("There is nothing to paste. Copy something on a map, or cells in a spreadsheet.")

    def take_proposal(self, text: str) -> None:
        """Plots the route in a line that a player copied from the web page."""
        from navigator.export.page.proposal import read_proposal

        session = self.session
        with session.saying_refusals():
            players = for_players(session.rulebook, session.campaign, None, session.players()).campaign.snapshot()
            read = partial(read_proposal, session.rulebook, players, text)
            if proposed := wait_for(self.map_view, "Reading the route", read):
                plot_proposal(self.map_view.plotter, Journey(id="proposed", course=proposed.course, ship=proposed.ship))
                ship = session.campaign.ships[proposed.ship]
                session.said.emit(proposed.note or f"The players propose this route for {title_of(ship)}.")

    def duplicate(self) -> None:
        with self.session.saying_refusals():
            clipboard.duplicate(self._tool)

    def delete(self) -> None:
        self._tool.delete_selection()

    def put(self, brush: Brush, point: Point, over: System | Place | None) -> None:
        with self.session.saying_refusals():
            self._tool.put(brush, point, over)

    def link_from(self, start: System | Place) -> None:
        self.editing.emit()
        self._tool.link_from(start)

    def arrange(self, record: Record) -> None:
        self.editing.emit()
        self._tool.take(Brush())
        self.session.select([record.id])
        if isinstance(record, Backdrop):
            self.session.said.emit("Drag the picture to move it, and a corner to scale it. Esc lets go of it.")

    def add(self, *records: Record) -> None:
        if self.session.put(f"Add {title_of(records[0])}", *records):
            self.session.select([records[0].id])
            self.made.emit()

    def add_listed(self, table: str) -> None:
        self.add(making.new_listed(self.session.campaign, table))

    def add_ship(self, location: Location | None = None) -> None:
        session = self.session
        campaign = self.session.campaign
        location = location or making.berth(campaign, session.sheet, session.selected, self.map_view.camera.centre)
        self.add(*making.new_ship(campaign, location))

    def add_pin(self, location: Location) -> None:
        self.add(Pin(id=new_id(), name=making.next_name("Pin", self.session.campaign.pins.values()), location=location))

    def plan_encounter(self, location: Location) -> None:
        campaign = self.session.campaign
        name = making.next_name("Encounter", campaign.encounters.values())
        notes = f"Planned at {name_of(campaign, location)}."
        self.add(Encounter(id=new_id(), name=name, notes=notes, system=location.system, place=location.place))

    def add_picture(self, path: Path | None = None) -> None:
        session = self.session
        campaign = self.session.campaign
        sheet = self.session.sheet
        view = self.map_view.camera.box()
        if sheet.around:
            session.said.emit("A picture goes behind the galaxy, a nav map or a system's orbits.")
        elif path := path or self._files.choose("Choose a picture", f"Pictures (*{' *'.join(self.PICTURES)})"):
            made = wait_for(
                self.map_view, f"Reading {path.name}", lambda _: making.new_backdrop(campaign, sheet, path, view)
            )
            if made and session.put(f"Add {title_of(made[0])}", *made):
                self.arrange(made[0])

    def derive_nav_map(self) -> None:
        session = self.session
        system = self.system
        if records := derive_nav_map(session.campaign, system):
            if session.put(f"Derive a nav map of {title_of(session.campaign.systems[system])}", *records):
                session.show(Sheet("nav", system))
        elif any(place.orbit and not place.parent for place in places_in(session.campaign, system)):
            session.said.emit("Everything with an orbit here is already on the nav map.")
        else:
            session.said.emit("Nothing here has an orbit to derive a nav map from.")

    def _is_craft(self, text: str) -> bool:
        from navigator.play.library_files import is_sheet_of_craft

        return is_sheet_of_craft(text)

    def _portray(self, source: Path | QImage) -> None:
        if (record := next(iter(self.session.selected), None)) and hasattr(record, "portrait"):
            give_picture(self.session, record, source)
        else:
            self.session.said.emit("Select a system, a place, a ship, a faction or a craft to give that picture to.")

    def _hovered(self, pointer: Pointer | None = None) -> None:
        self._cursor = pointer.world if pointer else None
