"""The game in progress: the open document, the sheet on show and the selection."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce
from random import Random

from msgspec import structs

from navigator.campaign.campaign import Campaign, Change, Edit
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Record, Ship, Thing
from navigator.campaign.space.indexes import Galaxy, Interiors, has_interior
from navigator.collector import collector_paused
from navigator.document.document import Document
from navigator.errors import NavigatorError
from navigator.generate.charting import with_surveys
from navigator.geometry.projection import position, sheet_of
from navigator.geometry.scene import Sheet
from navigator.play.jobs import AtOnce, Workers
from navigator.play.mission_things import adopting
from navigator.play.signals import Signal
from navigator.players.mirror import Mirror
from navigator.rulesets import rulebook
from navigator.travel.fly.edits_in_play import with_consequences
from navigator.travel.fly.logbook import is_theirs

_CHARTED_AT_ONCE = 3000  # records. So few take about a frame, and a progress bar would only take the GM's keys.


class Session:
    sheet: Sheet
    selection: tuple[str, ...]
    _mirror: Mirror | None

    def __init__(self, document: Document, workers: Workers | None = None) -> None:
        self.closing = Signal()  # before another document takes its place
        self.opened = Signal()
        self.edited = Signal()  # an Edit
        self.changed = Signal()  # after either of those
        self.sheet_changed = Signal()
        self.selection_changed = Signal()
        self.hiding_changed = Signal()
        self.focused = Signal()  # a Location to bring into view
        self.spanned = Signal()  # two Locations to have in view together
        self.said = Signal()  # a passing message for the GM
        self.workers = workers or AtOnce()
        self.rulebook = rulebook()
        self.random = Random()
        self.watched = False  # the players can see a screen
        self.hiding = False  # new things start hidden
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
        campaign = self.campaign
        ids = self.selection
        return campaign.derived(
            "selected", [], lambda: list(filter(None, map(campaign.get, ids))), (campaign.revision, ids)
        )

    def snapshot(self) -> Campaign:
        """The campaign as it is now, which a worker can read while the GM goes on editing."""
        return _snapshot(self.campaign)

    def players(self) -> Campaign:
        """The players' campaign, kept current from the first time that it is asked for. It is for the gate."""
        if not self._mirror:
            campaign = self.campaign  # no edit can be made while this is waited for
            if sum(map(len, campaign.tables.values())) <= _CHARTED_AT_ONCE:
                self._mirror = Mirror(self.rulebook, campaign)
            else:
                self._mirror = self.workers.wait_for("Charting what the players know", lambda _: self._large_mirror())
        return self._mirror.campaign

    def _large_mirror(self) -> Mirror:
        """Its indexes are built here too, or the first route would hold up the window for them."""
        with collector_paused():
            mirror = Mirror(self.rulebook, self.campaign)
            _snapshot(mirror.campaign)
        return mirror

    def crews_campaign(self) -> Campaign | None:
        """A snapshot of the players' campaign, if the active ship is theirs. Its crew always plans on that."""
        ship = self.campaign.ship
        if not ship or self.is_players_file or not is_theirs(self.campaign, ship):
            return None
        return _snapshot(self.players())

    def open(self, document: Document) -> None:
        self.closing.emit()
        self.document.close()
        self._take(document)
        for signal in (self.opened, self.sheet_changed, self.selection_changed, self.changed):
            signal.emit()

    def set_watched(self, watched: bool) -> None:
        if watched != self.watched:
            self.watched = watched
            self.set_hiding(watched)

    def set_hiding(self, hiding: bool) -> None:
        self.hiding = hiding
        self.hiding_changed.emit()

    @contextmanager
    def saying_refusals(self) -> Iterator[None]:
        """A refusal raised inside ends the block, and is shown to the GM as a passing message."""
        try:
            yield
        except NavigatorError as error:
            self.said.emit(str(error))

    def apply(self, edit: Edit, merge: Hashable = None, *, in_sight: bool = False) -> bool:
        """An edit of the GM's. False, with a message, if it would leave the campaign invalid."""
        with self.saying_refusals():
            self.try_apply(edit, merge, in_sight=in_sight)
            return True
        return False

    def try_apply(self, edit: Edit, merge: Hashable = None, *, in_sight: bool = False) -> None:
        """As `apply`, but a refusal is raised, for a form to show beside its field.

        What is made `in_sight` of a crew does not start hidden, even while other new things do.
        """
        if self.hiding and not in_sight:
            edit = Edit(edit.name, tuple(map(_hidden_if_new, edit.changes)))
        edit, news = with_consequences(self.rulebook, self.campaign, adopting(self.campaign, edit))
        self.document.apply(with_surveys(self.campaign, edit), merge)
        if news:
            self.said.emit(" ".join(news))

    def record(self, edit: Edit, merge: Hashable = None) -> bool:
        """As `apply`, for what happens in play: the rules say what the players know of that."""
        with self.saying_refusals():
            self.document.apply(edit, merge)
            return True
        return False

    def put(self, name: str, *records: Record, merge: Hashable = None) -> bool:
        return self.apply(self.campaign.edit(name, records), merge)

    def activate(self, ship: str) -> None:
        self.put("Change active ship", structs.replace(self.campaign.settings, active_ship=ship))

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
            held = self._held
            self._held = None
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
        # An empty system has no map to travel by yet, so it opens on the one that the game uses.
        campaign = self.campaign
        on_orbits = not has_interior(campaign, system) and not self.rulebook.local(campaign).uses_nav_map(
            campaign.settings
        )
        view = "orbits" if around or on_orbits else campaign.systems[system].model
        self.show(Sheet(view, system, around, self.sheet.true_scale and view == "orbits"))

    def focus(self, location: Location) -> None:
        """Bring a location into view, on this sheet if it is the right scale for it."""
        best = sheet_of(self.campaign, location)
        if not position(self.campaign, self.sheet, location) or (self.sheet.view == "galaxy" and best.view != "galaxy"):
            self.show(best)
        self.focused.emit(location)

    def _take(self, document: Document) -> None:
        self.document = document
        self._mirror = None
        self.selection = ()
        self.began = document.campaign.settings.clock  # the hour at which this sitting did
        self.revealed: set[str] = set()  # ids of what has been charted in it
        self._playing = False
        ship = self.campaign.ship
        self.sheet = sheet_of(self.campaign, ship.location) if ship else Sheet()
        document.listen(self._heard)
        document.on_trouble = self.said.emit

    def _heard(self, edit: Edit) -> None:
        self._playing = self._playing or "log" in edit.tables or self.campaign.settings.clock != self.began
        # What is charted before play begins is preparation, and no discovery of the evening's.
        if (self._playing or self.watched) and any(field.endswith(".known") for field in edit.touched):
            self.revealed |= {
                new.id
                for old, new in edit.changes
                if isinstance(old, Thing) and isinstance(new, Thing) and old.known != new.known
            }
        if self._mirror:
            self._mirror.update(edit)
        if self._held is None:
            self._announce(edit)
        else:
            self._held.append(edit)

    def _announce(self, edit: Edit) -> None:
        sheet = self.sheet
        selection = self.selection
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


def _snapshot(campaign: Campaign) -> Campaign:
    for kind in (Galaxy, Interiors):  # built here, they are shared with every snapshot
        campaign.index(kind)
    return campaign.snapshot()


def _hidden_if_new(change: Change) -> Change:
    """A ship that is made for the players is no secret from them."""
    before, after = change
    if before or not isinstance(after, Thing) or (isinstance(after, Ship) and after.crewed):
        return change
    return Change(None, structs.replace(after, known="hidden"))
