"""The browsers at the link: what each is told, and what each may do. It all runs on the server's event loop."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Protocol

import msgspec

from navigator.campaign.campaign import Campaign
from navigator.errors import NavigatorError
from navigator.export.page.data import difference
from navigator.export.page.values import Data
from navigator.link import limits, messages
from navigator.link.answers import Allowance, answer
from navigator.link.board import Alias, Board, Changes, Item, is_shown_to
from navigator.link.feed import Feed, Given
from navigator.link.stops import course_named, crews_ship, sheet_named
from navigator.travel.ruleset import Rulebook

_MOST_ANSWERS_KEPT = 64


class Table(Protocol):
    """The GM's side. These are called on the server's thread."""

    def pinged(self, name: str, ping: messages.Ping) -> None: ...

    def rolled(self, ship: str, roll: messages.Roll) -> Awaitable[str]:
        """Gives why the roll was not taken, or nothing."""

    def attended(self, players: list[str]) -> None: ...


class _NoMap(Exception):
    """It is blacked out or not yet written, so the browser should try again later."""


class Pace:
    """Allows so many a second, after a first burst."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = burst
        self._clear_at = 0.0

    def wait(self) -> float:
        """Takes a turn, and returns the seconds until it comes."""
        now = time.monotonic()
        self._clear_at = max(self._clear_at, now) + 1 / self._rate
        return max(self._clear_at - now - self._burst / self._rate, 0.0)

    def is_ready(self) -> bool:
        return self._clear_at - time.monotonic() < (self._burst - 1) / self._rate


@dataclass(eq=False)
class Guest:
    send: Callable[[bytes], None]
    token: str
    version: str
    id: str = ""
    looking_at: str = ""  # the id of a system
    show: Data = field(default_factory=dict)
    questions: set[Allowance] = field(default_factory=set)
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)  # so that each has one question before the planner
    pings: Pace = field(default_factory=lambda: Pace(limits.PINGS_A_SECOND, 4))

    def tell(self, **parts: object) -> None:
        self.send(msgspec.json.encode(parts))


class Room:
    def __init__(self, rulebook: Rulebook, board: Board, table: Table | None) -> None:
        self._rulebook = rulebook
        self._board = board
        self._table = table
        self.feed = Feed(rulebook)
        self.guests: list[Guest] = []
        self._feeding = asyncio.Lock()
        self._given: Given | None = None
        self._behind = False
        self._mapper = ThreadPoolExecutor(1, "link-map")
        self._planner = ThreadPoolExecutor(1, "link-trips")
        self._answers: dict[tuple[str, messages.Question], Data] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def is_current(self) -> bool:
        return bool(self._given) and not (self._behind or self._feeding.locked())

    def close(self) -> None:
        for guest in list(self.guests):
            self.leave(guest)
        for worker in (self._mapper, self._planner):
            worker.shutdown(wait=False, cancel_futures=True)

    async def show(self, given: Given) -> None:
        """Of several that arrive while one is being worked on, only the last is shown."""
        self._given = given
        self._behind = True
        async with self._feeding:
            if not self._behind:
                return
            self._behind = False
            looked_at = {guest.looking_at for guest in self.guests}
            await asyncio.get_running_loop().run_in_executor(self._mapper, self.feed.update, self._given, looked_at)
            for guest in self.guests:
                self._bring_up_to_date(guest)

    async def join(self, hello: messages.Hello, send: Callable[[bytes], None]) -> Guest:
        guest = Guest(send, hello.token, hello.version)
        async with self._feeding:
            self._greet(guest)
            self._bring_up_to_date(guest)
            self.guests.append(guest)
        self._call_the_roll()
        guest.tell(ready=True)
        return guest

    def leave(self, guest: Guest) -> None:
        for allowance in guest.questions:
            allowance.abandoned = True
        if guest in self.guests:
            self.guests.remove(guest)
            self._call_the_roll()

    def board_changed(self, changes: Changes) -> None:
        for guest in self.guests:
            if guest.id != self._board.id_for(guest.token):
                self._greet(guest)
                continue
            seen: dict[str, Item | None] = {
                name: after if is_shown_to(after, guest.id) else None
                for name, (before, after) in changes.items()
                if is_shown_to(before, guest.id) or is_shown_to(after, guest.id)
            }
            if seen:
                guest.tell(board=seen)
        if any(isinstance(item, Alias) for pair in changes.values() for item in pair):
            self._call_the_roll()

    async def hear(self, guest: Guest, text: str) -> None:
        try:
            message = messages.decode(text)
        except messages.Unreadable as error:
            guest.tell(reply={"id": error.id, "problem": str(error)})
            return
        if isinstance(message, messages.Question):
            self._put_question(guest, message)
            return
        try:
            await self._act(guest, message)
            reply: Data = {}
        except _NoMap:
            reply = {"later": True}
        except NavigatorError as error:
            reply = {"problem": str(error)}
        await asyncio.sleep(0)  # so that a change to the board is sent before the word that it was taken
        guest.tell(reply={"id": message.id} | reply)

    async def _act(self, guest: Guest, message: messages.Said) -> None:
        board = self._board
        id = guest.id
        match message:
            case messages.Name():
                board.give_name(id, message.name)
            case messages.Jot():
                board.jot(id, message.key, message.jotting)
            case messages.Propose():
                crews_ship(self._players(), message.ship)
                course_named(self._players(), message.to, message.via)
                board.propose(id, message)
            case messages.Withdraw():
                board.withdraw(id, message.key)
            case messages.Back():
                board.back(id, message.trip)
            case messages.Take():
                if message.ship:
                    crews_ship(self._players(), message.ship)
                board.ask_for(id, message.ship)
            case messages.Ping():
                self._ping(guest, message)
            case messages.Look():
                guest.looking_at = sheet_named(self._players(), f"nav-{message.system}").system
                if self._given:
                    await self.show(self._given)
            case messages.Roll():
                await self._roll(guest, message)

    def _players(self) -> Campaign:
        if not self.feed.players:
            raise _NoMap
        return self.feed.players

    def _ping(self, guest: Guest, ping: messages.Ping) -> None:
        sheet_named(self._players(), ping.map)
        if not guest.pings.is_ready():
            raise NavigatorError("That is too many pings at once.")
        guest.pings.wait()
        name = self._board.player(guest.id).name or "Someone"
        for other in self.guests:
            other.tell(ping={"map": ping.map, "point": ping.point, "name": name})
        if self._table:
            self._table.pinged(name, ping)

    async def _roll(self, guest: Guest, roll: messages.Roll) -> None:
        """The GM's side checks again, since the game may have moved on while this was on its way."""
        prompt = self.feed.show.get("prompt", {})
        ship = self._board.player(guest.id).ship
        if not (self._table and ship and (prompt.get("ship"), prompt.get("number")) == (ship, roll.number)):
            raise NavigatorError("That roll is not being asked of you now.")
        if problem := await self._table.rolled(ship, roll):
            raise NavigatorError(problem)

    def _put_question(self, guest: Guest, question: messages.Question) -> None:
        if len(guest.questions) >= limits.QUESTIONS_WAITING or not self.feed.players:
            guest.tell(reply={"id": question.id, "later": True})
            return
        allowance = Allowance(resting=bool(self._table))
        guest.questions.add(allowance)
        task = asyncio.create_task(self._answer(guest, question, allowance))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _answer(self, guest: Guest, question: messages.Question, allowance: Allowance) -> None:
        reply: Data = {"problem": "The GM's program could not work that out."}
        try:
            async with guest.turn:
                reply = await self._worked_out(msgspec.structs.replace(question, id=0), allowance)
        finally:
            guest.questions.discard(allowance)
            guest.tell(reply={"id": question.id} | reply)

    async def _worked_out(self, question: messages.Question, allowance: Allowance) -> Data:
        async with self._feeding:
            players = self.feed.players
        if not players:
            return {"later": True}
        key = str(players.revision), question
        if not (found := self._answers.get(key)):
            loop = asyncio.get_running_loop()
            found = await loop.run_in_executor(self._planner, answer, self._rulebook, players, question, allowance)
            if not allowance.abandoned:
                self._answers = dict([*self._answers.items(), (key, found)][-_MOST_ANSWERS_KEPT:])
        return found if self.feed.players else {"later": True}

    def _greet(self, guest: Guest) -> None:
        guest.id = self._board.id_for(guest.token)
        guest.tell(
            me=guest.id, board={name: one for name, one in self._board.items.items() if is_shown_to(one, guest.id)}
        )

    def _bring_up_to_date(self, guest: Guest) -> None:
        if changes := self.feed.map_since(guest.version):
            guest.send(changes)
            guest.version = self.feed.version
        if changed := difference(guest.show, self.feed.show):
            # A browser that comes back still has the last show, so the first one replaces it whole.
            guest.tell(show=changed, **({} if guest.show else {"afresh": True}))
            guest.show = self.feed.show

    def _call_the_roll(self) -> None:
        present = list(dict.fromkeys(guest.id for guest in self.guests))
        for guest in self.guests:
            guest.tell(here=present)
        if self._table:
            self._table.attended(present)
