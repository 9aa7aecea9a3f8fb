"""Keeps the players' views current: each is handed what the gate gives, and follows the GM's camera when it may."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.locations import Location
from navigator.campaign.trips import Flight
from navigator.geometry.camera import Box
from navigator.geometry.culling import Culled
from navigator.geometry.picking import within
from navigator.geometry.projection import framing
from navigator.geometry.scene import Sheet
from navigator.play.on_air import OnAir, sheet_for, sheet_of_ship
from navigator.travel.pace import beat_at
from navigator.ui.map.gm_map import GmMap
from navigator.ui.player.view import PlayerView
from navigator.ui.player.zoom_pace import ZoomPace


class Broadcast(QObject):
    def __init__(self, table: GmMap, on_air: OnAir, editing: Callable[[], bool]) -> None:
        super().__init__(table)
        self.table, self.on_air, self.session = table, on_air, table.session
        self._editing = editing
        self.views: list[PlayerView] = []
        self.text_scale = 1.3
        self._ship_was: Location | None = None
        self._was_private = False
        self._pace = ZoomPace(self, self._follow_camera)
        for signal in (self.session.sheet_changed, self.session.changed, table.runner.changed):
            signal.connect(self.refresh)
        on_air.changed.connect(self._switched)
        self.session.closing.connect(self._closing)
        self.session.opened.connect(self._opened)
        table.runner.flew.connect(self._flew)
        table.camera_changed.connect(self._camera_moved)

    def add(self, view: PlayerView) -> None:
        twin, shown = self.views[0].map if self.views else None, self.on_air.shown()
        view.show_sheet(shown.campaign, twin.sheet if twin else sheet_of_ship(shown.campaign, shown.ship))
        self.views.append(view)
        self.session.set_watched(True)
        self.configure()
        self.refresh()
        self._follow_camera()
        if twin:
            view.map.set_camera(twin.camera)

    def remove(self, view: PlayerView) -> None:
        if view in self.views:
            self.views.remove(view)
        self.session.set_watched(bool(self.views))

    def configure(self) -> None:
        for view in self.views:
            view.set_text_scale(self.text_scale)
            view.black_out(self.on_air.black)
            view.map.set_theme(self.table.theme)

    def set_text_scale(self, scale: float) -> None:
        self.text_scale = scale
        self.configure()

    def ping(self, point: Point) -> None:
        self.table.layers.ping(point)
        for view in self.views:
            if view.map.sheet == self.table.sheet:
                view.ping(point)
            else:
                self.session.said.emit("The players are looking at another map.")

    def refresh(self) -> None:
        if not self.views:
            return
        shown, private, following = self.on_air.shown(), self._private(), self.on_air.following
        ship_is = shown.ship.location if shown.ship else None
        revealed = self._was_private and not private and bool(self.session.selection)
        for view in self.views:
            before, gms = view.map.sheet, self.session.sheet if following and not private else None
            # While it cannot follow the GM, it keeps the ship in sight.
            sheet = sheet_for(shown, before, gms, chase=following and ship_is != self._ship_was)
            view.show_sheet(shown.campaign, sheet)
            view.show_state(shown)
            if sheet != before or revealed:
                self._follow_camera()
        self._ship_was, self._was_private = ship_is, private

    def _switched(self) -> None:
        self.configure()
        self.refresh()
        self._follow_camera()

    def _closing(self) -> None:
        for view in self.views:
            view.layers.settle()
        self.configure()

    def _opened(self) -> None:
        if self.views:
            self.session.said.emit("The players' view is blacked out. Press B to show them this campaign.")

    def _private(self) -> bool:
        """Where the GM looks can give a secret away, so the view holds still while they edit or handle one."""
        return self._editing() or self.table.layers.shows("log") or self.on_air.handling_a_secret(self.table.sought)

    def _may_follow(self) -> bool:
        in_step = self.on_air.following and self.table.campaign is self.session.campaign
        return bool(self.views) and in_step and not self._private()

    def _camera_moved(self) -> None:
        # By the time that a late step is taken, the reason for holding still may be gone.
        if not self._may_follow():
            self._pace.cancel()
        else:
            self._pace.step(self.table.camera.scale)

    def _follow_camera(self) -> None:
        if not self._may_follow():
            return
        players, camera, sheet = self.on_air.shown().campaign, self.table.camera, self.table.sheet
        if not (views := [view for view in self.views if view.map.sheet == sheet]):
            return
        (left, top, right, bottom), seen = framing(players, sheet), camera.box()
        # The GM's whole map is framed round hidden things too, so the players get their own.
        whole = seen[0] <= left and seen[1] <= top and right <= seen[2] and bottom <= seen[3]
        for view in views:
            if whole:
                view.map.fit()
            elif _anything_in(players, sheet, seen):  # a long look at empty space would say that it is not empty
                view.map.set_camera(camera)

    def _flew(self, ship: str, flight: Flight, hour: float) -> None:
        entry = self.on_air.shown().campaign.log.get(flight.entry) if self.views else None
        start, end = (beat_at(flight.result, at).share for at in (flight.flown, hour))
        if entry and entry.account.track and end > start:
            for view in self.views:
                view.layers.glide(ship, entry.account.track, start / end, 1)


def _anything_in(players: Campaign, sheet: Sheet, box: Box) -> bool:
    # Systems are counted first: there may be too many to list at each step of a pan.
    return bool((sheet.view == "galaxy" and len(Culled(players, box).systems())) or within(players, sheet, box))
