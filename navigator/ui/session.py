"""What every part of the window shares: the open document, the sheet on show and the selection."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce
from random import Random

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.locations import Location
from navigator.campaign.records import Record
from navigator.document.document import Document
from navigator.errors import NavigatorError
from navigator.geometry.projection import position, sheet_of
from navigator.geometry.scene import Sheet
from navigator.players.mirror import Mirror
from navigator.rulesets import rulebook
from navigator.ui.work import wait_for


class Session(QObject):
    opened = Signal()
    edited = Signal(object)  # an Edit
    changed = Signal()  # after either of those
    sheet_changed = Signal()
    selection_changed = Signal()
    focused = Signal(object)  # a Location to bring into view
    spanned = Signal(object, object)  # two Locations to have in view together
    said = Signal(str)

    sheet: Sheet
    selection: tuple[str, ...]
    _mirror: Mirror | None

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window = window
        self.rulebook, self.random = rulebook(), Random()
        self._held: list[Edit] | None = None
        self._take(document)

    @property
    def campaign(self) -> Campaign:
        return self.document.campaign

    @property
    def is_players_file(self) -> bool:
        """A players' file: there is no rolling, and nothing to edit but one's own notes."""
        return self.campaign.settings.audience == "players"

    @property
    def selected(self) -> list[Record]:
        campaign, ids = self.campaign, self.selection
        return campaign.derived(
            "selected", [], lambda: list(filter(None, map(campaign.get, ids))), (campaign.revision, ids)
        )

    def players(self) -> Campaign:
        """The players' campaign, kept current from the first time that it is asked for."""
        if not self._mirror:
            campaign = self.campaign
            self._mirror = wait_for(
                self._window,
                "Charting what the players know",
                lambda _: Mirror(self.rulebook, campaign),
                can_cancel=False,
            )
        assert self._mirror
        return self._mirror.campaign

    def open(self, document: Document) -> None:
        self.document.close()
        self._take(document)
        for signal in (self.opened, self.sheet_changed, self.selection_changed, self.changed):
            signal.emit()

    def apply(self, edit: Edit, merge: Hashable = None) -> bool:
        """False, with a message, if the edit would leave the campaign invalid."""
        try:
            self.document.apply(edit, merge)
        except NavigatorError as error:
            self.said.emit(str(error))
            return False
        return True

    def put(self, name: str, *records: Record, merge: Hashable = None) -> bool:
        return self.apply(self.campaign.edit(name, records), merge)

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """Views hear of the edits made inside only when all are done."""
        if self._held is not None:
            yield
            return
        self._held = []
        try:
            yield
        finally:
            held, self._held = self._held, None
            if held:
                self._announce(reduce(Edit.then, held))

    def select(self, ids: Iterable[str]) -> None:
        if (chosen := tuple(dict.fromkeys(ids))) != self.selection:
            self.selection = chosen
            self.selection_changed.emit()

    def show(self, sheet: Sheet) -> None:
        if sheet != self.sheet:
            self.sheet = sheet
            self.sheet_changed.emit()

    def enter(self, system: str, around: str = "") -> None:
        view = "orbits" if around else self.campaign.systems[system].model
        self.show(Sheet(view, system, around, self.sheet.true_scale and view == "orbits"))

    def focus(self, location: Location) -> None:
        """Bring a location into view, on this sheet if it is the right scale for it."""
        best = sheet_of(self.campaign, location)
        if not position(self.campaign, self.sheet, location) or (self.sheet.view == "galaxy" and best.view != "galaxy"):
            self.show(best)
        self.focused.emit(location)

    def _take(self, document: Document) -> None:
        self.document = document
        self._mirror, self.selection = None, ()
        ship = self.campaign.ship
        self.sheet = sheet_of(self.campaign, ship.location) if ship else Sheet()
        document.listen(self._heard)
        document.on_trouble = self.said.emit

    def _heard(self, edit: Edit) -> None:
        if self._mirror:
            self._mirror.update(edit)
        if self._held is None:
            self._announce(edit)
        else:
            self._held.append(edit)

    def _announce(self, edit: Edit) -> None:
        sheet, selection = self.sheet, self.selection
        if sheet.system and sheet.system not in self.campaign.systems:
            self.sheet = Sheet()
        elif sheet.around and sheet.around not in self.campaign.places:
            self.sheet = replace(sheet, around="")
        self.selection = tuple(record.id for record in self.selected)
        self.edited.emit(edit)
        if self.sheet != sheet:
            self.sheet_changed.emit()
        if self.selection != selection:
            self.selection_changed.emit()
        self.changed.emit()
