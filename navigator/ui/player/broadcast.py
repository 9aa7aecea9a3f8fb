"""Keeps the players' views current: each is handed what the gate gives, and follows the GM's camera when it may."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.records import Thing
from navigator.campaign.space.indexes import KNOWN
from navigator.campaign.space.whereabouts import body_of
from navigator.campaign.trips import Flight
from navigator.geometry.camera import Box
from navigator.geometry.culling import any_system_in
from navigator.geometry.picking import within
from navigator.geometry.projection import framing, track_points
from navigator.geometry.scene import Sheet
from navigator.play.gate import Shown
from navigator.play.on_air import OnAir, knows, sheet_for, sheet_of_ship
from navigator.play.signals import Signal
from navigator.travel.fly.pace import beat_at
from navigator.ui.map.gm_map import GmMap
from navigator.ui.map.view import MapView
from navigator.ui.player.playback import Leg, Playback, frozen
from navigator.ui.player.view import PlayerView

_FADE_MS, _CUT_MS = 900, 300


class Broadcast(QObject):
    def __init__(self, table: GmMap, on_air: OnAir, editing: Callable[[], bool]) -> None:
        super().__init__(table)
        self.table, self.on_air, self.session = table, on_air, table.session
        self._editing = editing
        self.views: list[PlayerView] = []
        self.text_scale = 1.3
        self._ship_was: Location | None = None
        self._was_private = False
        self.motion = True
        self.changed = Signal()  # what the players see, or why
        self.playback = Playback(self, self._begin_leg, self._step_leg, self._played)
        self._before: Shown | None = None
        self._legs: list[Leg] = []
        for signal in (self.session.sheet_changed, self.session.changed, table.runner.changed):
            signal.connect(self.refresh)
        on_air.changed.connect(self._switched)
        self.session.closing.connect(self._closing)
        self.session.opened.connect(self._opened)
        self.session.edited.connect(self._edited)
        table.runner.flying.flying_on.connect(self._flying_on)
        table.runner.flew.connect(self._flew)
        table.camera_changed.connect(self._follow_camera)

    def add(self, view: PlayerView) -> None:
        twin, shown = self.views[0].map if self.views else None, self.on_air.shown()
        view.show_sheet(shown.campaign, twin.sheet if twin else sheet_of_ship(shown.campaign, shown.ship))
        self.views.append(view)
        view.skipped.connect(self.playback.skip)
        view.map.camera_changed.connect(self.changed.emit)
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
        self.playback.skip()
        self.changed.emit()

    def configure(self) -> None:
        for view in self.views:
            view.motion = self.motion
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
        self.changed.emit()
        if not self.views or self._legs or self.playback.playing:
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

    def why_held(self) -> str:
        """Why the players' view does not follow the GM's, if it does not."""
        if self._editing() or self.table.layers.shows("log"):
            return "you are editing" if self._editing() else "you are reading the log"
        return self.on_air.why_held(self.table.sought)

    def _switched(self) -> None:
        self.playback.stop()
        self.configure()
        self.refresh()
        self._follow_camera()

    def _closing(self) -> None:
        self.playback.stop()
        for view in self.views:
            view.fade.stop()
        self.configure()

    def _opened(self) -> None:
        if self.views:
            self.session.said.emit("The players' view is blacked out. Press B to show them this campaign.")

    def _private(self) -> bool:
        """Where the GM looks can give a secret away, so the view holds still while they edit or handle one."""
        return self._editing() or self.table.layers.shows("log") or self.on_air.handling_a_secret(self.table.sought)

    def _may_follow(self) -> bool:
        in_step = self.on_air.following and self.table.campaign is self.session.campaign
        return bool(self.views) and in_step and not (self._legs or self.playback.playing or self._private())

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
                view.map.set_camera(camera, zooming=self.table.zooming)

    def _flying_on(self) -> None:
        self._before = frozen(self.on_air.shown()) if self.views and self.motion and not self.on_air.black else None

    def _flew(self, ship: str, flight: Flight, hour: float) -> None:
        before, self._before = self._before, None
        if not before or not (entry := (after := frozen(self.on_air.shown())).campaign.log.get(flight.entry)):
            return
        start, end = (beat_at(flight.result, at).share for at in (flight.flown, hour))
        track = entry.account.track if end > start else None
        self._legs.append(Leg(before, after, ship, track, start / end if track else 0.0))

    def _edited(self, edit: Edit) -> None:
        """An act is announced once it is whole. Any other edit ends what is playing, which may show what it hides."""
        legs, self._legs = self._legs, []
        self.playback.stop()
        states = [
            (KNOWN[old.known], KNOWN[new.known])
            for old, new in edit.changes[:500]
            if isinstance(old, Thing) and isinstance(new, Thing)
        ]
        revealing = any(new > old for old, new in states) and not any(new < old for old, new in states)
        for view in self.views:
            view.fade.stop()
            if revealing and self.motion and not legs:
                view.fade.start(_FADE_MS)
        if legs:
            self.playback.play(legs)

    def _begin_leg(self, leg: Leg) -> None:
        players, track = leg.before.campaign, leg.track
        ship = players.ships.get(leg.ship)
        body = body_of(players, ship.location) if ship and not track else None
        wanted = (
            Sheet(track.view, track.system, track.around) if track else body and Sheet("orbits", body.system, body.id)
        )
        for view in self.views:
            moves = wanted and self.on_air.following and knows(players, wanted) and wanted != view.map.sheet
            sheet = wanted if wanted and moves else view.map.sheet
            if moves:
                view.fade.start(_CUT_MS)
            view.show_sheet(players, sheet if knows(players, sheet) else Sheet())
            view.show_state(leg.before)
            if track and self.on_air.following:
                _keep_in_view(view.map, track)
            view.show_flying(leg, 0.0)

    def _step_leg(self, leg: Leg, share: float) -> None:
        for view in self.views:
            view.show_flying(leg, share)

    def _played(self) -> None:
        self._ship_was = None
        self.refresh()
        self._follow_camera()


def _keep_in_view(view: MapView, track: Track) -> None:
    if (points := track_points(view.sheet, track)) is None:
        return
    (left, top), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    seen, room = view.camera.box(), max(right - left, bottom - top) * 0.4
    tiny = track.view == "galaxy" and room * view.camera.scale < 25
    if room and (tiny or not (seen[0] <= left and seen[1] <= top and right <= seen[2] and bottom <= seen[3])):
        view.fit((left - room, top - room, right + room, bottom + room) if track.view == "galaxy" else None)


def _anything_in(players: Campaign, sheet: Sheet, box: Box) -> bool:
    # Systems are looked for first: there may be too many to list at each step of a pan.
    return (sheet.view == "galaxy" and any_system_in(players, box)) or bool(within(players, sheet, box))
