"""Joins the link to the GM's window. Until a campaign uses the link, it imports nothing more and shows nothing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QTabWidget, QWidget

from navigator.campaign.fields import Point
from navigator.errors import NavigatorError
from navigator.geometry.projection import describe, location_at, position
from navigator.geometry.scene import Sheet
from navigator.link.address import link_folder, link_id, load_address, store_address
from navigator.play.gate import Showing, for_players
from navigator.play.on_air import OnAir
from navigator.players.handouts import record_handout
from navigator.ui.jobs import wait_for
from navigator.ui.map.gm_map import GmMap
from navigator.ui.player.mentions import settle_mentions
from navigator.ui.widgets import ask, complain

if TYPE_CHECKING:
    from navigator.link.host import Host
    from navigator.ui.link.panel import LinkPanel
    from navigator.ui.link.sharing import SharingDialog

_RETRY_MS = 100


class LinkControl(QObject):
    _posted = Signal(object)

    def __init__(self, window: QWidget, on_air: OnAir, map_view: GmMap, tabs: QTabWidget) -> None:
        """The panel of what players have left becomes one of `tabs`."""
        super().__init__(window)
        self._window = window
        self._on_air = on_air
        self._session = on_air.session
        self._map_view = map_view
        self._tabs = tabs
        self.host: Host | None = None
        self.panel: LinkPanel | None = None
        self.dialog: SharingDialog | None = None
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)
        self._session.opened.connect(self._opened)
        self._posted.emit(self._opened)

    @property
    def sharing(self) -> bool:
        return bool(self.host and self.host.server)

    def share(self) -> None:
        """Puts the link up if it is not, and shows its address."""
        from navigator.ui.link.sharing import SharingDialog

        if not self.sharing and not (settle_mentions(self._window, self._session) and self._start()):
            return
        assert self.host
        self.dialog = self.dialog or SharingDialog(self._window, self.host)
        self.dialog.show()
        self.dialog.raise_()

    def close(self) -> None:
        if self.host:
            self.host.stop()
        for widget in filter(None, (self.panel, self.dialog)):
            widget.hide()
            widget.deleteLater()
        if self.panel:
            self._tabs.removeTab(self._tabs.indexOf(self.panel))
        self.host = self.panel = self.dialog = None

    def publish(self, *, choosing: bool = False) -> None:
        """Writes the offline page where it went last time, and counts that as a hand-out."""
        from navigator.link.publishing import publish

        session = self._session
        try:
            folder = self._folder_to_publish_to(choosing)
        except NavigatorError as error:
            return complain(self._window, str(error))
        if not (folder and settle_mentions(self._window, session)):
            return
        shown = for_players(session.rulebook, session.campaign, Showing(hand_out=True))
        if path := wait_for(self._window, "Publishing the page", partial(publish, session.rulebook, shown, folder)):
            session.record(record_handout(session.campaign))
            session.said.emit(f"Published to {path}")

    def _folder_to_publish_to(self, choosing: bool) -> Path | None:
        from navigator.link.publishing import PAGE_NAME, is_anothers

        campaign = self._session.campaign
        id = link_id(campaign, self._session.document.path)
        address = load_address(id)
        name = address.folder
        if choosing or not (name and Path(name).is_dir()):
            name = QFileDialog.getExistingDirectory(self._window, "Publish the page to this folder", name)
        if not name:
            return None
        question = f"{name} already has an {PAGE_NAME}, which is not this campaign's page. Replace it?"
        taken = is_anothers(Path(name), campaign.settings.id)
        if taken and ask(self._window, question, "Replace it", "Cancel") == "Cancel":
            return None
        store_address(id, replace(address, folder=name))
        return Path(name)

    def _call(self, work: Callable[[], object]) -> None:
        """A roll must not change the campaign under an open dialog, or while it is being saved."""
        if QApplication.activeModalWidget():
            QTimer.singleShot(_RETRY_MS, self, partial(self._call, work))
        else:
            work()

    def _start(self) -> bool:
        from navigator.link.opening import remember_port
        from navigator.link.server import PortInUse

        try:
            host = self._host()
            try:
                host.start()
            except PortInUse as error:
                question = f"{error}\n\nOn another port, the link has a new address, which the players will need."
                if ask(self._window, question, "Use another port", "Cancel") == "Cancel":
                    return False
                remember_port(host.campaign_id, 0)
                host.start()
        except NavigatorError as error:
            complain(self._window, str(error))
        return self.sharing

    def _host(self) -> "Host":
        from navigator.link.host import Host
        from navigator.ui.link.panel import LinkPanel

        if not self.host:
            self.host = Host(self._on_air, self._posted.emit)
            self.host.ping_heard.connect(self._show_ping)
            self.destroyed.connect(self.host.hang_up)
            self.panel = LinkPanel(self.host, self._on_air, self._tabs, self.share)
        return self.host

    def _opened(self) -> None:
        """The link is one campaign's, so it comes down when another is opened."""
        id = link_id(self._session.campaign, self._session.document.path)
        if self.host and (not self.host.is_current or self._session.is_players_file):
            was_sharing = self.sharing
            self.close()
            if was_sharing:
                self._on_air.black_out(self._session.watched)  # the curtain stays only for a player window
                self._session.said.emit("The link was the last campaign's, so it has stopped.")
        if link_folder(id).is_dir() and not self._session.is_players_file:
            with self._session.saying_refusals():
                self._host().board.catch_up()

    def _show_ping(self, name: str, sheet: Sheet, point: Point) -> None:
        campaign = self._session.campaign
        shown = self._session.sheet
        if spot := point if sheet == shown else position(campaign, shown, location_at(campaign, sheet, point)):
            self._map_view.layers.ping(spot)
        system = campaign.systems.get(sheet.system)
        self._session.said.emit(
            f"{name} pings {f'{system.name} ' if system else ''}{describe(campaign, sheet, point)}."
        )
