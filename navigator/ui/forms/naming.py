"""Choosing a record by its name."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QCompleter, QLineEdit

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import plain
from navigator.campaign.naming.names import find, folded, matching, qualified
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Lane, Place, Record, System
from navigator.campaign.space.indexes import Galaxy, places_in
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.errors import NavigatorError
from navigator.figures import with_arrows
from navigator.ui.forms.editors import SEVERAL, Choice, Editor, Text

# More records than this are searched for rather than listed.
LISTED = 150
SEARCHED = ("systems", "places", "lanes")
_WIDEST_OFFERS = 420
_NOUNS = {"Backdrop": "picture", "Terrain": "hazard", "RollTable": "table"}


def noun_of(record: Record, how_many: int = 1) -> str:
    noun = _NOUNS.get(type(record).__name__, type(record).__name__.lower())
    return noun + ("s" if how_many != 1 and noun != "craft" else "")


def subject(campaign: Campaign, records: Sequence[Record]) -> str:
    """What an undo step or a message calls these."""
    if len(records) > 1:
        return f"{len(records):,} {noun_of(records[0], 2) if len(set(map(type, records))) == 1 else 'things'}"
    return caption(campaign, records[0]) if isinstance(records[0], Lane) else title_of(records[0])


def caption(campaign: Campaign, record: Record) -> str:
    """A name that stands alone in a list."""
    if isinstance(record, Lane):
        names = [title_of(campaign.systems[end]) for end in (record.a, record.b)]
        ends = with_arrows(names) if record.one_way else " – ".join(names)
        return f"{ends} ({record.name})" if record.name else ends
    return qualified(campaign, record) if isinstance(record, Place) else title_of(record)


class NameBox(QLineEdit):
    """Offers records as the user types."""

    picked = Signal(str)

    def __init__(
        self, campaign: Callable[[], Campaign], table: str = "", here: Callable[[], str] = str, *, ships: bool = False
    ) -> None:
        """The places of the system `here` are offered before those of any other."""
        super().__init__()
        self._campaign = campaign
        self._table = table
        self._here = here
        self._ships = ships
        self._model = QStandardItemModel(self)
        self.offers = QCompleter(self._model, self)
        self.offers.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.offers.setWidget(self)
        self.offers.activated[QModelIndex].connect(self._pick)  # type: ignore[index]
        self.textEdited.connect(self._offer)

    def wanted(self) -> str:
        """The part of the text that records are offered for."""
        return self.text()

    def found(self) -> list[Record]:
        campaign = self._campaign()
        named: list[Record] = list(matching(campaign, self.wanted(), 30))
        if (here := self._here()) and (typed := folded(self.wanted())):
            exact = [one for one in named if folded(title_of(one)) == typed and not isinstance(one, Place)]
            local = [one for one in places_in(campaign, here) if folded(title_of(one)).startswith(typed)]
            named = list({one.id: one for one in (*exact, *local[:30], *named)}.values())
        if self._ships and (typed := folded(self.wanted())):
            others = (one for one in campaign.ships.values() if one is not campaign.ship)
            named += [one for one in others if typed in folded(one.name)][:8]
        if self._table != "lanes":
            return [record for record in named if self._table in ("", record.table)]
        lanes = (id for system in named[:5] for id in campaign.index(Galaxy).lanes_at(system.id))
        return [campaign.lanes[id] for id in dict.fromkeys(lanes)]

    def _offer(self) -> None:
        campaign = self._campaign()
        records = self.found()
        names = [title_of(record) for record in records if isinstance(record, System)]
        self._model.clear()
        for record in records:
            twin = isinstance(record, System) and names.count(title_of(record)) > 1
            item = QStandardItem(qualified(campaign, record) if twin else caption(campaign, record))  # type: ignore[arg-type]
            item.setData(record.id, Qt.ItemDataRole.UserRole)
            self._model.appendRow(item)
        if popup := self.offers.popup():
            popup.setMinimumWidth(min(popup.sizeHintForColumn(0) + 24, _WIDEST_OFFERS))
        self.offers.complete()

    def _pick(self, index: QModelIndex) -> None:
        self.take(index.data(), index.data(Qt.ItemDataRole.UserRole))

    def take(self, name: str, id: str) -> None:
        """An offer has been picked."""
        self.setText(name)
        self.picked.emit(id)


class Listed(Choice):
    """An id, from a short list that is read afresh each time."""

    def __init__(self, campaign: Campaign, among: Callable[[], Sequence[Record]], *, required: bool) -> None:
        super().__init__([])
        self._campaign = campaign
        self._among = among
        self._required = required

    def put(self, value: Any) -> None:
        records = {record.id: record for record in [*self._among(), self._campaign.get(value or "")] if record}
        named = sorted(((caption(self._campaign, one), id) for id, one in records.items()), key=lambda c: folded(c[0]))
        self.choices = [*([] if self._required and value else [("None", "")]), *named]
        super().put(value or "")


class Searched(Editor):
    """An id, from a table too long to list."""

    def __init__(self, campaign: Campaign, table: str) -> None:
        super().__init__()
        self._campaign = campaign
        self._id = ""
        self._several = False
        self._prompt = "Type a system's name" if table == "lanes" else "Type a name"
        self.box = NameBox(lambda: campaign, table)
        self.box.picked.connect(self._picked)
        self.box.editingFinished.connect(self._finished)
        self.hold(self.box)

    def get(self) -> str:
        if self._id or not self.box.text().strip():
            return self._id
        if self._several:
            raise NavigatorError(f"“{self.box.text()}” could be several things. Choose one from the list.")
        raise NavigatorError(f"Nothing is called “{self.box.text()}”.")

    def put(self, value: Any) -> None:
        self._id, record = value or "", self._campaign.get(value or "")
        self.box.setPlaceholderText(self._prompt)
        if not (self.box.hasFocus() and self.box.isModified()):
            self.box.setText(caption(self._campaign, record) if record else "")

    def put_several(self) -> None:
        self.put("")
        self.box.setPlaceholderText(SEVERAL)

    def _picked(self, id: str) -> None:
        self._id = id
        self.changed.emit()

    def _finished(self) -> None:
        """Without a choice from the list, only a whole name or the sole match will do."""
        popup = self.box.offers.popup()
        if self.box.isModified() and not (popup and popup.isVisible() and popup.currentIndex().isValid()):
            self.box.setModified(False)
            found = self.box.found()
            exact = [one for one in found if folded(title_of(one)) == folded(self.box.text())] or found
            self._several = len(exact) > 1
            self._picked(exact[0].id if len(exact) == 1 else "")


class Whereabouts(Text):
    """A location: a name, System/Place or System/27x27."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__("", "A place, or System/27x27")
        self._campaign = campaign
        self._shown: tuple[str, Any] = ("", "")

    def get(self) -> Any:
        text = self.line.text().strip()
        ship = self._campaign.ship
        if not text or text == self._shown[0]:
            return text and self._shown[1]
        before = self._shown[1].get("system") if self._shown[1] else ""
        return plain(find(self._campaign, text, before or (ship.location.system if ship else "")))

    def written(self, value: Any) -> str:
        self._shown = (name_of(self._campaign, msgspec.convert(value, Location)), value) if value else ("", "")
        return self._shown[0]
