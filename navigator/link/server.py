"""The web server, on a thread of its own. Without the key in the address it serves nothing, not even the empty page."""

import asyncio
import hmac
import logging
import os
import threading
from contextlib import suppress
from functools import cache

from aiohttp import WSCloseCode, WSMsgType, web

from navigator.errors import NavigatorError
from navigator.export.page import live_page
from navigator.link import limits, messages
from navigator.link.board import Board, Changes
from navigator.link.feed import Given
from navigator.link.room import Guest, Pace, Room, Table
from navigator.travel.ruleset import Rulebook

_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",  # or a web link in a description would carry the key away
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_HEARTBEAT = 20.0  # seconds
# aiohttp would log each malformed request, with its address, and a stranger could fill the GM's disk that way.
_UNLOGGED = logging.Logger(__name__, logging.CRITICAL)
_page = cache(live_page)


class PortInUse(NavigatorError):
    pass


class Server:
    """It listens from when it is made until `stop`. Its methods are for the thread that made it."""

    def __init__(
        self, rulebook: Rulebook, board: Board, key: str, host: str, port: int, table: Table | None = None
    ) -> None:
        self._board = board
        self._key = key.encode()
        self._room = Room(rulebook, board, table)
        self._sockets: dict[web.WebSocketResponse, web.RequestHandler] = {}
        self._pace = Pace(limits.ALL_MESSAGES_A_SECOND, limits.ALL_MESSAGES_A_SECOND)
        self._making_room: asyncio.TimerHandle | None = None
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="link", daemon=True)
        self._thread.start()
        try:
            self.port = asyncio.run_coroutine_threadsafe(self._listen(host, port), self._loop).result()
        except OSError as error:
            self._end_thread()
            why = os.strerror(error.errno) if error.errno else str(error)
            raise PortInUse(f"Could not listen on port {port}: {why}.") from error
        board.changed.append(self._board_changed)

    @property
    def is_current(self) -> bool:
        """Whether all that it has been given has gone out."""
        return self._room.is_current

    def show(self, given: Given) -> None:
        """Returns at once."""
        asyncio.run_coroutine_threadsafe(self._show(given), self._loop)

    def stop(self) -> None:
        self._board.changed.remove(self._board_changed)
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._end_thread()

    def _end_thread(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _board_changed(self, changes: Changes) -> None:
        self._loop.call_soon_threadsafe(self._room.board_changed, changes)

    async def _show(self, given: Given) -> None:
        try:
            await self._room.show(given)
        except Exception as error:  # nothing waits for this task, so a fault in it would never be seen
            self._loop.call_exception_handler({"message": "The link could not show the map", "exception": error})

    async def _listen(self, host: str, port: int) -> int:
        self._web = web.Server(self._handle, logger=_UNLOGGED, access_log=None, keepalive_timeout=10)
        self._listener = await self._loop.create_server(self._accept, host, port)
        bound: int = self._listener.sockets[0].getsockname()[1]
        return bound

    async def _close(self) -> None:
        self._listener.close()
        self._room.close()
        for connection in self._web.connections:
            _cut(connection)
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await asyncio.sleep(0)  # the sockets are closed on the loop's next turn

    def _accept(self) -> asyncio.Protocol:
        if not self._making_room:
            self._making_room = self._loop.call_later(0.01, self._make_room)  # by then the new ones are counted
        return self._web()

    def _make_room(self) -> None:
        """The oldest idle connections make way for new ones, so that holding many open keeps nobody out."""
        self._making_room = None
        playing = set(self._sockets.values())
        others = [one for one in self._web.connections if one not in playing and one.transport]
        for connection in others[: -limits.CONNECTIONS]:
            _cut(connection)

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        key, slash, rest = request.rel_url.raw_path.removeprefix("/").partition("/")
        if not hmac.compare_digest(key.encode(errors="replace"), self._key) or request.method != "GET":
            return _nothing()
        if not slash:
            return web.Response(status=308, headers=_HEADERS | {"Location": f"{key}/"})
        if rest == "socket":
            return await self._converse(request)
        await asyncio.sleep(self._pace.wait())
        if not rest:
            return web.Response(body=_page(), content_type="text/html", charset="utf-8", headers=_HEADERS)
        if rest.startswith("pictures/") and (picture := self._room.feed.picture(rest.removeprefix("pictures/"))):
            kind = "image/png" if picture.startswith(b"\x89PNG") else "image/jpeg"
            return web.Response(body=picture, content_type=kind, headers=_HEADERS)
        return _nothing()

    async def _converse(self, request: web.BaseRequest) -> web.StreamResponse:
        # Compression would be done again for each browser, on the GM's time.
        socket = web.WebSocketResponse(
            max_msg_size=limits.MESSAGE_BYTES, heartbeat=_HEARTBEAT, compress=False, timeout=1
        )
        if not socket.can_prepare(request):
            return _nothing()
        await socket.prepare(request)
        if len(self._sockets) >= limits.BROWSERS:
            full = f"The link is full: it takes {limits.BROWSERS} browsers. This one will keep trying."
            await socket.close(code=WSCloseCode.TRY_AGAIN_LATER, message=full.encode())
            return socket
        self._sockets[socket] = request.protocol
        unsent = asyncio.Queue[bytes](limits.UNREAD_MESSAGES)

        def send(message: bytes) -> None:
            if unsent.full():
                _cut(request.protocol)
            else:
                unsent.put_nowait(message)

        writing = asyncio.create_task(_write(socket, unsent))
        guest: Guest | None = None
        try:
            if hello := await self._greeting(socket):
                guest = await self._room.join(hello, send)
                await self._read(socket, guest)
        finally:
            del self._sockets[socket]
            writing.cancel()
            if guest:
                self._room.leave(guest)
        await socket.close()
        return socket

    async def _greeting(self, socket: web.WebSocketResponse) -> messages.Hello | None:
        with suppress(TimeoutError, NavigatorError, TypeError):
            async with asyncio.timeout(limits.GREETING_SECONDS):
                hello = messages.decode(await socket.receive_str())
            await asyncio.sleep(self._pace.wait())
            return hello if isinstance(hello, messages.Hello) else None
        return None

    async def _read(self, socket: web.WebSocketResponse, guest: Guest) -> None:
        pace = Pace(limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE)
        async for message in socket:
            if message.type is not WSMsgType.TEXT:
                return
            await asyncio.sleep(pace.wait())
            await asyncio.sleep(self._pace.wait())
            await self._room.hear(guest, message.data)


async def _write(socket: web.WebSocketResponse, unsent: asyncio.Queue[bytes]) -> None:
    with suppress(ConnectionError):
        while True:
            await socket.send_frame(await unsent.get(), WSMsgType.TEXT)


def _nothing() -> web.Response:
    response = web.Response(status=404, text="Not found. Ask the GM for the link.", headers=_HEADERS)
    response.force_close()
    return response


def _cut(connection: web.RequestHandler) -> None:
    if connection.transport:
        connection.transport.abort()
