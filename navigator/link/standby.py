"""The link between games: it follows a saved campaign, and stands aside while the GM's window shares the same one."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from navigator.campaign.campaign import Campaign
from navigator.errors import NavigatorError
from navigator.files.saving import load
from navigator.link.address import link_id, load_address
from navigator.link.board import Board
from navigator.link.feed import Given
from navigator.link.opening import baseline, is_claimed, open_server, remember_port
from navigator.link.server import Server
from navigator.play.frames import frame_of
from navigator.play.gate import for_players
from navigator.players.mentions import undecided
from navigator.travel.ruleset import Rulebook

_LOOK_EVERY = 0.2  # seconds


class Standby:
    def __init__(
        self, rulebook: Rulebook, path: Path, host: str, port: int | None, warn: Callable[[str], None]
    ) -> None:
        self._rulebook = rulebook
        self._path = path
        self._host = host
        self._warn = warn
        self._stamp = self._file_stamp()
        campaign = load(path)
        self._id = link_id(campaign, path)
        self._board = Board(self._id)
        self._kept_back: set[str] = set()
        self._complaint = ""
        self._given = self._through_gate(campaign)
        self.address = load_address(self._id)
        self._server: Server | None = None
        self.port = self.address.port if port is None else port
        if is_claimed(self._id) and port != 0:
            warn("The window is sharing this link now. This takes over when it stops.")
        else:
            self._open(port)
        if port:
            remember_port(self._id, port)
        # A port that was asked for as "any" is no bookmark, so the window has no use for it.
        self._stands_aside = port != 0

    def run(self, stop: threading.Event) -> None:
        try:
            while not stop.wait(_LOOK_EVERY):
                self.look()
        finally:
            self.close()

    def close(self) -> None:
        if self._server:
            self._server.stop()
            self._server = None

    def look(self) -> None:
        """Takes in whatever has changed on disk. Trouble is said once, and the last sound map stays up."""
        try:
            self._follow_window()
            self._board.catch_up()
            self._follow_file()
        except NavigatorError as error:
            if str(error) != self._complaint:
                self._warn(str(error))
            self._complaint = str(error)
        else:
            self._complaint = ""

    def _follow_window(self) -> None:
        address = load_address(self._id)
        if address.key != self.address.key:
            self.close()
            self._warn("The link's key has been replaced, and the old address no longer works.")
        self.address = address
        if self._stands_aside and is_claimed(self._id):
            self.close()
        elif not self._server:
            self._open(self.port)

    def _follow_file(self) -> None:
        if (stamp := self._file_stamp()) == self._stamp:
            return
        self._stamp = stamp
        campaign = load(self._path)
        if link_id(campaign, self._path) != self._id:
            raise NavigatorError(f"{self._path.name} now holds another campaign, which this link will not show.")
        self._given = self._through_gate(campaign)
        if self._server:
            self._server.show(self._given)

    def _open(self, port: int | None) -> None:
        self._server = open_server(self._rulebook, self._board, self._id, self._host, port)
        self.port = self._server.port
        self._server.show(self._given)

    def _through_gate(self, campaign: Campaign) -> Given:
        for mention in undecided(campaign):
            if mention.key not in self._kept_back:
                self._kept_back.add(mention.key)
                self._warn(f"Kept back from the players until you allow it in the window: {mention}")
        shown = for_players(self._rulebook, campaign)
        return Given(frame_of(shown), shown.campaign, baseline(shown, self._id))

    def _file_stamp(self) -> object:
        with suppress(OSError):
            status = self._path.stat()
            return status.st_mtime_ns, status.st_size, status.st_ino
        return None
