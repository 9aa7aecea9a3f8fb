"""Turns what the gate gives into what browsers are sent: the whole map once, and from then on only its changes."""

import hashlib
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from navigator.campaign.campaign import Campaign, Change, Edit
from navigator.campaign.records import Handout, Thing
from navigator.campaign.space.indexes import Galaxy, Interiors
from navigator.export.page import recap_html
from navigator.export.page.data import PageData, difference, far_reaching
from navigator.export.page.keys import key_of
from navigator.export.page.values import Data
from navigator.link.show import picture_key, show_data
from navigator.play.frames import Frame
from navigator.players.novelty import Novelty
from navigator.render.draw.theme import theme
from navigator.travel.ruleset import Rulebook

_REMEMBERED = 500  # changes; a browser that has missed more is sent the whole map again


@dataclass(frozen=True)
class Given:
    """All that the server ever learns of the game. Every part of it comes from the gate."""

    frame: Frame
    players: Campaign | None = None  # a snapshot; there is none during a blackout
    handout: Handout | None = None  # what is new is judged against this
    hosted: bool = False  # a GM is running the show, and not `navigator serve`
    roll_number: int = 0


class _Step(NamedTuple):
    version: str  # of the map before it
    touched: dict[str, list[str]]  # the keys of the records that it changed, by table


class Feed:
    """One thread at a time may update it or ask for the map."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self.show: Data = {}
        self.version = ""  # a digest of all that has been sent, so a secret edit never moves it
        self.players: Campaign | None = None  # for any thread to read; None while there is nothing to show
        self._given: Given | None = None  # the last that had a map
        self._own = Campaign()
        self._data: PageData | None = None
        self._novelty: Novelty | None = None
        self._recap = ""
        self._watched: set[str] = set()
        self._steps = deque[_Step](maxlen=_REMEMBERED)
        self._encoded: dict[str, bytes] = {}  # the message that brings each version up to date
        self._card_picture = b""

    def update(self, given: Given, looked_at: Collection[str] = ()) -> None:
        """`looked_at` has the ids of the systems that browsers have open."""
        if given.frame.black or not given.players:
            self.show = {"hosted": given.hosted, "black": True}
            self.players = None
            return
        assert given.players.settings.audience == "players"
        before = self._given
        self._given = given
        renewed = not before or before.handout != given.handout
        if renewed:
            self._novelty = Novelty(given.handout) if given.handout else None
        if self._data and before and before.players:
            crews = (ship.location.system for ship in given.players.ships.values() if ship.crewed)
            watched = {*looked_at, *crews, given.frame.vantage.sheet.system}
            self._follow(self._data, _edit_between(before.players, given.players), watched, everything=renewed)
        else:
            self._begin(given.players)
        self.players = self._own.snapshot()
        self.show = {"hosted": given.hosted} | show_data(self._own, given.frame, given.roll_number)
        self._card_picture = given.frame.card.picture if given.frame.card else b""

    def map_since(self, version: str) -> bytes:
        """The message for a browser that has that version of the map. It is empty if there is nothing to send."""
        if version == self.version or not (self._data and self.players):
            return b""
        known = [step.version for step in self._steps]
        version = version if version in known else ""
        if version not in self._encoded:
            change: Data = (
                self._missed(self._data, known.index(version)) if version else self._data.whole() | {"whole": True}
            )
            change["head"] = change["head"] | {"recap": self._recap}
            self._encoded[version] = msgspec.json.encode({"map": change | {"version": self.version}})
        return self._encoded[version]

    def picture(self, key: str) -> bytes:
        """Empty unless the players can see it now."""
        players = self.players
        if not players:
            return b""
        if (card := self._card_picture) and key == self.show.get("card", {}).get("picture") == picture_key(card):
            return card
        return next((one.data for one in players.pictures.values() if key_of(one.id) == key), b"")

    def _is_new(self, thing: Thing) -> bool:
        return bool(self._novelty and self._novelty.is_new(thing, self._own.settings.clock))

    def _begin(self, players: Campaign) -> None:
        self._own = players.copy()
        for kind in (Galaxy, Interiors):  # built here, they are shared with every snapshot
            self._own.index(kind)
        self._data = PageData(self._rulebook, self._own, theme("dark"), self._is_new)
        self._recap = self._recap_now()
        self.version = _digest(msgspec.json.encode([self._data.whole(), self._recap]))

    def _follow(self, data: PageData, edit: Edit, watched: set[str], *, everything: bool) -> None:
        if not (edit.changes or everything) and watched <= self._watched:
            return
        self._watched = watched
        if edit.changes:
            self._own.apply(edit)
        if "log" in edit.tables and self._given and self._given.players:
            self._own.set_table("log", dict(self._given.players.log))  # an entry told late goes where it was written
        change = data.update(edit, watched, everything=everything)
        if everything or far_reaching(edit):
            recap = self._recap_now()
            if told := difference({"recap": self._recap}, {"recap": recap}):
                change["head"] = change.get("head", {}) | told
            self._recap = recap
        if not change:
            return
        touched = {table: [one["key"] for one in records] for table, records in change.get("put", {}).items()}
        for table, keys in change.get("drop", {}).items():
            touched[table] = [*touched.get(table, ()), *keys]
        earlier = self.version
        self._steps.append(_Step(earlier, touched))
        self.version = _digest(earlier.encode() + msgspec.json.encode(change))
        self._encoded = {earlier: msgspec.json.encode({"map": change | {"version": self.version}})}

    def _missed(self, data: PageData, first: int) -> Data:
        """The changed records as they are now, so that nothing which was shown and taken back is ever replayed."""
        keys: dict[str, dict[str, None]] = {}
        for step in list(self._steps)[first:]:
            for table, touched in step.touched.items():
                keys.setdefault(table, {}).update(dict.fromkeys(touched))
        held = data.tables
        put = {table: [held[table][key] for key in wanted if key in held[table]] for table, wanted in keys.items()}
        drop = {table: [key for key in wanted if key not in held[table]] for table, wanted in keys.items()}
        return {"head": data.head, "put": put, "drop": drop, "entire": True}

    def _recap_now(self) -> str:
        handout = self._given.handout if self._given else None
        return recap_html(self._own, handout.when if handout else 0.0)


def _edit_between(old: Campaign, new: Campaign) -> Edit:
    """Snapshots share the tables and records that no edit has touched, so mostly only identities are compared."""
    changes = [Change(old.settings, new.settings)] if old.settings != new.settings else []
    for name, table in new.tables.items():
        if (before := old.tables[name]) is table:
            continue
        find = before.get
        changes += [Change(find(id), one) for id, one in table.items() if find(id) is not one and find(id) != one]
        changes += [Change(before[id], None) for id in sorted(before.keys() - table.keys())]
    return Edit("Update", tuple(changes))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]
