"""The GM's side of the link during a game: it passes on what the gate gives, and brings back pings and rolls."""

from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from io import FileIO
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from navigator.campaign.records import Handout
from navigator.errors import NavigatorError
from navigator.export.page.keys import key_of
from navigator.link import address as addresses
from navigator.link import messages
from navigator.link.board import Board, Player
from navigator.link.feed import Given
from navigator.link.stops import sheet_named
from navigator.link.tunnel import Tunnel
from navigator.play.commands import Answer
from navigator.play.on_air import OnAir
from navigator.play.signals import Signal

if TYPE_CHECKING:
    from navigator.link.server import Server

_GATHERING = 0.05  # seconds over which edits and camera moves are gathered into one change


class Host:
    """For the campaign that is open when it is made. Nothing listens until `start`."""

    def __init__(self, on_air: OnAir, call_soon: Callable[[Callable[[], object]], None]) -> None:
        """`call_soon` may be called on any thread, and has its argument called on the GM's."""
        self._on_air = on_air
        self._session = on_air.session
        self._game = on_air.runner.game
        self._call_soon = call_soon
        self._document = self._session.document
        self.campaign_id = addresses.link_id(self._document.campaign, self._document.path)
        self.changed = Signal()  # the link's state, who is there, or what they have left
        self.ping_heard = Signal()  # a player's name, a Sheet and a point
        self.board = Board(self.campaign_id)
        self.board.changed.append(lambda _: self._board_changed_soon())
        self.present: list[str] = []
        self.server: Server | None = None
        self.tunnel: Tunnel | None = None
        self.tunnel_origin = ""  # of the one that this started
        self._claim: FileIO | None = None
        self._gathering = self._session.workers.slot()
        self._first_shared: Handout | None = None
        self._asked = -1  # the game's number for the last public roll
        self._roll_number = 0
        self._board_news = False
        on_air.aired.connect(self._aired)

    @property
    def is_current(self) -> bool:
        """Whether the campaign that is open is still this link's, as it is after being saved under another name."""
        document = self._session.document
        return document is self._document or addresses.link_id(document.campaign, document.path) == self.campaign_id

    @property
    def address(self) -> addresses.Address:
        return addresses.load_address(self.campaign_id)

    def urls(self) -> list[str]:
        """The one to give to the players is first."""
        if not self.server:
            return []
        address = self.address
        hosts = [*(addresses.lan_addresses() if address.lan else ()), addresses.LOOPBACK]
        origins = [self.tunnel_origin or address.tunnel, *(f"http://{host}:{self.server.port}" for host in hosts)]
        return [address.url(origin) for origin in origins if origin]

    def start(self, port: int | None = None) -> None:
        from navigator.link.opening import claim

        if self.server:
            return
        self._claim = claim(self.campaign_id)
        self._listen(port)
        self.board.catch_up()
        self._on_air.watch(self, True)
        self._board_changed()

    def stop(self) -> None:
        self._gathering.cancel()
        self.hang_up()
        self._on_air.watch(self, False)
        self._board_changed()

    def hang_up(self) -> None:
        """Ends the server and the tunnel and tells nobody, as when the window has gone."""
        if self.tunnel:
            self.tunnel.stop()
        if self.server:
            self.server.stop()
        if self._claim:
            self._claim.close()
        self.server = self.tunnel = self._claim = None
        self.tunnel_origin = ""
        self.present = []

    def set_lan(self, lan: bool) -> None:
        self._amend(lan=lan)
        self._listen_afresh()

    def replace_key(self) -> None:
        """Every browser is cut off, and only the new address lets one back."""
        addresses.replace_key(self.campaign_id)
        self._listen_afresh()

    def use_tunnel(self, pasted: str) -> None:
        self._amend(tunnel=addresses.tunnel_origin(pasted) if pasted.strip() else "")
        self.changed.emit()

    def start_tunnel(self) -> None:
        def opened(origin: str) -> None:
            if self.tunnel is tunnel:
                self.tunnel_origin = origin
                self.changed.emit()

        def ended(why: str) -> None:
            if self.tunnel is tunnel:
                self.stop_tunnel()
                self._session.said.emit(why)

        if self.server and not self.tunnel:
            tunnel = self.tunnel = Tunnel(
                self.server.port,
                lambda origin: self._call_soon(lambda: opened(origin)),
                lambda why: self._call_soon(lambda: ended(why)),
            )
            self.changed.emit()

    def stop_tunnel(self) -> None:
        if tunnel := self.tunnel:
            self.tunnel = None
            self.tunnel_origin = ""
            tunnel.stop()
            self.changed.emit()

    def given(self) -> Given:
        """All that the server is told."""
        frame = self._on_air.frame()
        if frame.black:
            return Given(frame, hosted=True)
        shown = self._on_air.shown()
        if not (shown.handout or self._first_shared):
            from navigator.link.opening import baseline

            self._first_shared = baseline(shown, self.campaign_id)
        self._count_the_roll()
        handout = shown.handout or self._first_shared
        return Given(frame, shown.campaign.records_now(), handout, hosted=True, roll_number=self._roll_number)

    # The server calls these three on its own thread.

    def pinged(self, name: str, ping: messages.Ping) -> None:
        def show() -> None:
            with suppress(NavigatorError):
                self.ping_heard.emit(name, sheet_named(self._on_air.shown().campaign, ping.map), ping.point)

        self._call_soon(show)

    def rolled(self, ship: str, roll: messages.Roll) -> Awaitable[str]:
        from asyncio import wrap_future

        outcome = Future[str]()

        def answer() -> None:
            if not outcome.set_running_or_notify_cancel():
                return
            problem = "The GM's program could not take that roll."
            try:
                problem = self._take_roll(ship, roll)
            finally:
                outcome.set_result(problem)

        self._call_soon(answer)
        return wrap_future(outcome)

    def attended(self, players: list[str]) -> None:
        self.present = players
        self._board_changed_soon()

    def _amend(self, **fields: Any) -> None:
        addresses.store_address(self.campaign_id, replace(self.address, **fields))

    def _listen(self, port: int | None) -> None:
        from navigator.link.opening import open_server

        try:
            host = addresses.EVERY_INTERFACE if self.address.lan else addresses.LOOPBACK
            self.server = open_server(self._session.rulebook, self.board, self.campaign_id, host, port, self)
        except NavigatorError:
            self.stop()
            raise

    def _listen_afresh(self) -> None:
        if server := self.server:
            self.server = None
            server.stop()
            self._listen(server.port)
            self._send()
        self.changed.emit()

    def _aired(self) -> None:
        if not self.server:
            return
        if self._on_air.black:
            self._gathering.cancel()
            self._send()  # at once, since what comes next may be another campaign
        elif not self._gathering.busy:
            self._gathering.later(_GATHERING, self._send)

    def _send(self) -> None:
        if self.server and self.is_current:
            self.server.show(self.given())

    def _board_changed_soon(self) -> None:
        """However many changes the server makes meanwhile, the GM's thread hears of them once."""
        if not self._board_news:
            self._board_news = True
            self._call_soon(self._board_changed)

    def _board_changed(self) -> None:
        self._board_news = False
        # A player whose phone has dropped out keeps their ship, and the GM can always roll for it.
        keys = {player.ship for player in self.board.all(Player).values()} if self.server else set()
        self._game.taken = {id for id in self._session.campaign.ships if key_of(id) in keys}
        self.changed.emit()

    def _count_the_roll(self) -> None:
        """Only public rolls are counted, or a gap in the game's own numbers would show that a secret one was made."""
        asked = self._game.asked
        if asked and asked.number != self._asked and (prompt := self._on_air.shown().prompt):
            self._asked = asked.number
            self._roll_number += 1
            ship = key_of(prompt.ship)
            if player := next((one for one in self.board.all(Player).values() if one.ship == ship), None):
                self._session.said.emit(f"{player.name or 'A player'} is asked for this roll, or you can make it.")

    def _take_roll(self, ship: str, roll: messages.Roll) -> str:
        """Returns why it was not taken. The engine's own refusal could name a secret, so it is never passed on."""
        self._count_the_roll()
        prompt = None if self._on_air.black else self._on_air.shown().prompt
        if not (prompt and key_of(prompt.ship) == ship and roll.number == self._roll_number):
            return "That roll has already been made."
        asked = self._game.asked
        try:
            self._game.do(Answer(roll.typed.strip() or None), by=prompt.ship)
        except NavigatorError as error:
            if self._game.asked == asked:
                return f"“{roll.typed}” is not a roll of {prompt.notation or 'those dice'}."
            self._session.said.emit(str(error))  # the dice were sound, and the game refused what came after
        return ""
