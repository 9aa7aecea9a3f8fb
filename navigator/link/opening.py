"""What the window and `navigator serve` both do to put a campaign's link up, and how they take turns at it."""

from io import FileIO

import msgspec
from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_fixed

from navigator.campaign.records import Handout
from navigator.document.journal import hold
from navigator.errors import NavigatorError
from navigator.files.saving import store, stored
from navigator.link.address import USUAL_PORT, load_address, make_link_folder, store_address
from navigator.link.board import Board
from navigator.link.room import Table
from navigator.link.server import PortInUse, Server
from navigator.play.gate import Shown
from navigator.players.novelty import handout_of
from navigator.travel.ruleset import Rulebook

_HANDOVER = 1.5  # seconds that `navigator serve` is given to stand aside


def open_server(
    rulebook: Rulebook, board: Board, campaign_id: str, host: str, port: int | None, table: Table | None = None
) -> Server:
    """With no `port` it takes the one that it had last time, so that the players' bookmarks still work."""
    address = load_address(campaign_id)

    def listen(port: int) -> Server:
        return Server(rulebook, board, address.key, host, port, table)

    if port is not None:
        return listen(port)
    if address.port:
        return _patiently(_HANDOVER if table else 0, PortInUse)(listen, address.port)
    try:
        server = listen(USUAL_PORT)
    except PortInUse:
        server = listen(0)
    remember_port(campaign_id, server.port)
    return server


def remember_port(campaign_id: str, port: int) -> None:
    store_address(campaign_id, msgspec.structs.replace(load_address(campaign_id), port=port))


def is_claimed(campaign_id: str) -> bool:
    try:
        hold(make_link_folder(campaign_id)).close()
    except OSError:
        return True
    return False


def claim(campaign_id: str) -> FileIO:
    """Says that a window has this campaign's link, until the file is closed or the window's process dies."""
    try:
        return _patiently(0.3, OSError)(hold, make_link_folder(campaign_id))
    except OSError as error:
        raise NavigatorError("Another window is already sharing this campaign's link.") from error


def baseline(shown: Shown, campaign_id: str) -> Handout:
    """What is new is judged against the last hand-out, or before there is one, against the map as first shared."""
    if shown.handout:
        return shown.handout
    path = make_link_folder(campaign_id) / "first-shared.json"
    if not (first := stored(path, Handout)):
        store(path, first := handout_of(shown.campaign, "first-shared"))
    return first


def _patiently(seconds: float, error: type[Exception]) -> Retrying:
    stop = stop_after_delay(seconds)
    return Retrying(retry=retry_if_exception_type(error), wait=wait_fixed(0.05), stop=stop, reraise=True)
