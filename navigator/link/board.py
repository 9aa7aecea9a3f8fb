"""What the players leave at the link: their names, pins, notes and proposals, and which ships they have.

Each change is on disk before a browser is told that it was taken. A player changes only what is filed under their own
id, which comes from their browser's secret and never from a message.
"""

import sqlite3
import threading
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from navigator.campaign.trips import Goal
from navigator.document.journal import digest
from navigator.errors import NavigatorError
from navigator.link import limits
from navigator.link.address import link_folder, make_link_folder
from navigator.link.messages import Jotting, Propose


class Item(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    by: str  # the player's id


class Player(Item, frozen=True, kw_only=True):
    name: str = ""
    ship: str = ""  # the key of the ship whose rolls they make
    wants: str = ""  # and of one that they have asked for
    backs: str = ""  # the name of a proposal
    claims: str = ""  # the id of the player that this browser says it is


class Note(Item, frozen=True, kw_only=True):
    key: str
    jotting: Jotting | None = None  # None once removed, so that the player's other devices remove it too


class Trip(Item, frozen=True, kw_only=True):
    key: str
    ship: str
    to: str
    via: tuple[str, ...] = ()
    goal: Goal = "time"


class Alias(Item, frozen=True, kw_only=True):
    """Another browser of the same player. It is filed under that browser's own id."""


Kind = TypeVar("Kind", bound=Item)
Changes = dict[str, tuple[Item | None, Item | None]]  # by name, each item before and after
_DECODER = msgspec.json.Decoder(Player | Note | Trip | Alias)


def is_shown_to(item: Item | None, viewer: str) -> bool:
    if isinstance(item, Note):
        return item.by == viewer or bool(item.jotting and item.jotting.shared)
    return isinstance(item, Player | Trip)


class Board:
    """The server's thread and the GM's may both use it. `changed` is called on whichever made a change."""

    def __init__(self, campaign_id: str) -> None:
        self._campaign_id = campaign_id
        self._path: Path = link_folder(campaign_id) / "board.sqlite"
        self._lock = threading.RLock()
        self._stamp: object = None
        self.items: dict[str, Item] = {}  # replaced at each change, never altered, so that reading needs no lock
        self.changed: list[Callable[[Changes], None]] = []
        self.catch_up()

    def all(self, kind: type[Kind]) -> dict[str, Kind]:
        return {name: item for name, item in self.items.items() if isinstance(item, kind)}

    def player(self, id: str) -> Player:
        found = self.items.get(f"player:{id}")
        return found if isinstance(found, Player) else Player(by=id)

    def id_for(self, token: str) -> str:
        id = digest(f"{self._campaign_id} {token}".encode())[:20]
        alias = self.items.get(f"alias:{id}")
        return alias.by if alias else id

    def catch_up(self) -> None:
        """Reads what another process has written, such as the window while `navigator serve` runs."""
        with self._lock:
            if self._file_stamp() == self._stamp:
                return
            self._stamp = self._file_stamp()
            with self._database() as database:
                rows = database.execute("SELECT name, item FROM items ORDER BY rowid").fetchall()
                stored = {name: _DECODER.decode(item) for name, item in rows}
            self._announce(dict.fromkeys(self.items) | stored)

    # What a player may do.

    def give_name(self, id: str, typed: str) -> None:
        """A name that is taken becomes a claim to be that player, for the GM to judge."""
        name = " ".join("".join(letter for letter in typed if _is_legible(letter)).split())
        if not name:
            raise NavigatorError("A name needs a letter or two.")
        with self._lock:
            players = self.all(Player).values()
            twin = next((one for one in players if one.by != id and _folded(one.name) == _folded(name)), None)
            self._amend(id, **({"claims": twin.by} if twin else {"name": name, "claims": ""}))

    def jot(self, id: str, key: str, jotting: Jotting | None) -> None:
        name = f"note:{id}:{key}"
        with self._lock:
            own = {other: note for other, note in self.all(Note).items() if note.by == id and other != name}
            kept = [note.jotting for note in own.values() if note.jotting] + ([jotting] if jotting else [])
            if jotting and len(kept) > limits.NOTES:
                raise NavigatorError(f"The link keeps at most {limits.NOTES} pins and notes for one player.")
            if jotting and sum(len(one.name) + len(one.text) for one in kept) > limits.ALL_NOTE_LETTERS:
                raise NavigatorError(f"The link keeps at most {limits.ALL_NOTE_LETTERS:,} letters for one player.")
            removed = [other for other, note in own.items() if not note.jotting]
            forgotten = dict.fromkeys(removed[: -limits.NOTES])
            self._put({**self._enrolled(id), **forgotten, name: Note(by=id, key=key, jotting=jotting)})

    def propose(self, id: str, asked: Propose) -> None:
        """Proposing what is already on the board backs it."""
        trip = Trip(by=id, key=asked.key, ship=asked.ship, to=asked.to, via=asked.via, goal=asked.goal)
        name = f"trip:{id}:{asked.key}"
        with self._lock:
            trips = self.all(Trip)
            same = next((other for other, one in trips.items() if replace(one, by=id, key=trip.key) == trip), "")
            if same:
                return self._amend(id, backs=same)
            if sum(one.by == id for other, one in trips.items() if other != name) >= limits.PROPOSALS:
                raise NavigatorError(f"One player can propose at most {limits.PROPOSALS} trips. Withdraw one first.")
            self._put({**self._enrolled(id), name: trip, f"player:{id}": replace(self.player(id), backs=name)})

    def withdraw(self, id: str, key: str) -> None:
        self.dismiss(f"trip:{id}:{key}")

    def back(self, id: str, name: str) -> None:
        with self._lock:
            if name and not isinstance(self.items.get(name), Trip):
                raise NavigatorError("That proposal has been withdrawn.")
            self._amend(id, backs=name)

    def ask_for(self, id: str, ship: str) -> None:
        """With no ship, the player leaves the one that they have."""
        with self._lock:
            held = self.player(id).ship
            self._amend(id, wants="" if ship == held else ship, ship=held if ship else "")

    # What the GM may do.

    def grant(self, id: str) -> None:
        """Gives a player the ship that they asked for, and takes it from anyone else."""
        with self._lock:
            if not (ship := self.player(id).wants):
                return
            others = {name: replace(one, ship="") for name, one in self.all(Player).items() if one.ship == ship}
            self._put({**others, f"player:{id}": replace(self.player(id), ship=ship, wants="")})

    def refuse(self, id: str) -> None:
        self._amend(id, wants="", claims="")

    def unseat(self, id: str) -> None:
        self._amend(id, ship="")

    def recognise(self, id: str) -> None:
        """Makes a browser one of the player that it claims to be. It then offers its own notes again, as theirs."""
        with self._lock:
            if claimed := self.player(id).claims:
                aliases = [f"alias:{id}", *(name for name, one in self.all(Alias).items() if one.by == id)]
                self._put({**self._without(id), **dict.fromkeys(aliases, Alias(by=claimed))})

    def dismiss(self, name: str) -> None:
        """Removes a proposal. A pin or a note only stops being shared, since it is still its writer's."""
        with self._lock:
            item = self.items.get(name)
            if isinstance(item, Note) and item.jotting:
                self._put({name: replace(item, jotting=replace(item.jotting, shared=False))})
            elif isinstance(item, Trip):
                self._put({name: None})

    def remove(self, id: str) -> None:
        """Forgets a player and all that they left. Their browser keeps its own notes."""
        with self._lock:
            self._put(self._without(id))

    def _without(self, id: str) -> dict[str, Item | None]:
        claims = {name: replace(one, claims="") for name, one in self.all(Player).items() if one.claims == id}
        return {**claims, **dict.fromkeys(name for name, item in self.items.items() if item.by == id)}

    def _enrolled(self, id: str) -> dict[str, Item]:
        if f"player:{id}" not in self.items and len(self.all(Player)) >= limits.PLAYERS:
            raise NavigatorError(f"The link keeps at most {limits.PLAYERS} players. Ask the GM to remove one.")
        return {f"player:{id}": self.player(id)}

    def _amend(self, id: str, **fields: str) -> None:
        with self._lock:
            self._put({**self._enrolled(id), f"player:{id}": replace(self.player(id), **fields)})

    def _put(self, items: dict[str, Item | None]) -> None:
        if not (items := {name: item for name, item in items.items() if item != self.items.get(name)}):
            return
        current = self._file_stamp() == self._stamp
        make_link_folder(self._campaign_id)
        with self._database() as database:
            for name, item in items.items():
                if item:
                    upsert = "INSERT INTO items VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET item = excluded.item"
                    database.execute(upsert, (name, msgspec.json.encode(item)))
                else:
                    database.execute("DELETE FROM items WHERE name = ?", (name,))
        self._stamp = self._file_stamp() if current else None
        self._announce(items)

    def _announce(self, items: dict[str, Item | None]) -> None:
        changes = {name: (self.items.get(name), item) for name, item in items.items() if item != self.items.get(name)}
        self.items = {name: item for name, item in (self.items | items).items() if item}
        for listener in self.changed if changes else ():
            listener(changes)

    def _file_stamp(self) -> object:
        """SQLite counts its writes in these four bytes of the file's header."""
        try:
            with self._path.open("rb") as file:
                return file.read(28)[24:]
        except OSError:
            return None

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        """One transaction. No file stays open between them, so another process can always have its turn."""
        try:
            with closing(sqlite3.connect(self._path, timeout=2)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS items (name TEXT PRIMARY KEY, item BLOB NOT NULL)")
                yield database
        except (sqlite3.Error, msgspec.DecodeError) as error:
            raise NavigatorError(f"Could not use {self._path}, where the players' notes are kept: {error}.") from error


def _is_legible(letter: str) -> bool:
    """Control characters could hide part of a name, or turn the text beside it round."""
    return letter.isspace() or letter == "\u200d" or not unicodedata.category(letter).startswith("C")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).replace("\u200d", "").casefold()
