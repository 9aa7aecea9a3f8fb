"""Keeps the players' views current. It decides nothing about secrets: each view is handed what the gate gives."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from navigator.campaign.campaign import Edit
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Track
from navigator.campaign.records import Thing
from navigator.campaign.space.indexes import KNOWN
from navigator.campaign.space.whereabouts import body_of
from navigator.campaign.trips import Flight
from navigator.geometry.camera import holds
from navigator.geometry.projection import track_points
from navigator.geometry.scene import Sheet
from navigator.play.gate import Shown
from navigator.play.moments import Moment
from navigator.play.on_air import OnAir
from navigator.play.players_camera import Gaze, Ping, Vantage, knows
from navigator.play.replay import ReplayLeg, frozen, legs_between
from navigator.play.signals import Signal
from navigator.ui.map.gm_map import GmMap
from navigator.ui.map.view import MapView
from navigator.ui.player.close_up import Staging
from navigator.ui.player.playback import Playback
from navigator.ui.player.view import PlayerView

_FADE_MS, _CUT_MS = 900, 300


class Broadcast(QObject):
    def __init__(self, map_view: GmMap, on_air: OnAir, editing: Callable[[], bool]) -> None:
        super().__init__(map_view)
        self.map_view = map_view
        self.on_air = on_air
        self.session = map_view.session
        self._editing = editing
        self.views: list[PlayerView] = []
        self.text_scale = 1.3
        self.motion = True
        self.changed = Signal()  # what the players see, or why
        self.playback = Playback(self, self._begin_leg, self._step_leg, self._go_back)
        self.staging = Staging(self, self._pull_back, self._go_back)
        self._before: Shown | None = None
        self._flown: list[tuple[str, Flight, float]] = []
        # These are what the views have already been given.
        self._vantage: Vantage | None = None
        self._ping: Ping | None = None
        self._moment: Moment | None = None
        on_air.camera.gaze = self._gaze
        on_air.camera.moved.connect(self._camera_moved)
        on_air.changed.connect(self._switched)
        for signal in (self.session.sheet_changed, self.session.changed, map_view.runner.changed):
            signal.connect(self.refresh)
        self.session.closing.connect(self._closing)
        self.session.opened.connect(self._opened)
        self.session.edited.connect(self._edited)
        map_view.runner.game.flying_on.connect(self._flying_on)
        map_view.runner.flew.connect(self._flew)
        map_view.camera_changed.connect(lambda: on_air.camera.follow_gm() if self.session.watched else None)

    def add(self, view: PlayerView) -> None:
        self.on_air.watch(view, True)
        self.views.append(view)
        view.skipped.connect(self._skip)
        view.map.camera_changed.connect(self.changed.emit)
        self._ping = self.on_air.camera.ping
        self._moment = self.on_air.moments.latest
        self.configure()
        self.playback.stop()
        self.staging.stop()
        self._go_back()

    def remove(self, view: PlayerView) -> None:
        if view in self.views:
            self.views.remove(view)
        self.on_air.watch(view, False)
        self._skip()
        self.changed.emit()

    def configure(self) -> None:
        for view in self.views:
            view.motion = self.motion
            view.set_text_scale(self.text_scale)
            view.black_out(self.on_air.black)
            view.map.set_theme(self.map_view.theme)

    def set_text_scale(self, scale: float) -> None:
        self.text_scale = scale
        self.configure()

    def ping(self, point: Point) -> None:
        self.map_view.layers.ping(point)
        self.on_air.ping(point)

    def refresh(self) -> None:
        self.changed.emit()
        if not self.views or self._flown or self.playback.playing:
            return
        shown = self.on_air.shown()
        moment = self.on_air.moments.latest
        if moment and moment is not self._moment and self._may_stage():
            self._stage(shown, moment)
        elif self.staging.active and not all(knows(shown.campaign, view.map.sheet) for view in self.views):
            self.staging.skip()
        elif not moment:
            self.staging.release()
        self._moment = moment
        for view in self.views:
            view.show_sheet(shown.campaign, view.map.sheet if self.staging.active else self.on_air.camera.vantage.sheet)
            view.show_state(shown)
        self._aim()

    def why_held(self) -> str:
        return self.on_air.camera.why_held()

    def _gaze(self) -> Gaze:
        map_view = self.map_view
        busy = (
            "you are editing" if self._editing() else "you are reading the log" if map_view.layers.shows("log") else ""
        )
        camera = map_view.camera if map_view.campaign is self.session.campaign else None
        return Gaze(map_view.sheet, camera, map_view.zooming, map_view.sought, busy)

    def _camera_moved(self) -> None:
        ping = self.on_air.camera.ping
        pinged = ping is not self._ping
        self._ping = ping
        if pinged or (self._moment and self._moment.lasts and self.map_view.zooming):
            self.staging.skip()  # the GM has taken the view in hand
        if not (self._flown or self.playback.playing):
            self._aim()
        for view in self.views if ping and pinged else ():
            if ping and view.map.sheet == ping.sheet:
                view.ping(ping.point)

    def _aim(self) -> None:
        """A view that someone has moved by hand stays so until the players' camera next moves."""
        if not self.views or self.staging.active or (vantage := self.on_air.camera.vantage) is self._vantage:
            return
        if any(view.map.sheet != vantage.sheet for view in self.views):
            return
        self._vantage = vantage
        for view in self.views:
            if vantage.camera:
                view.map.set_camera(vantage.camera, zooming=vantage.zooming and self.map_view.zooming)
            else:
                view.map.fit()

    def _switched(self) -> None:
        self.playback.stop()
        self.staging.stop()
        self.configure()
        self._go_back()

    def _closing(self) -> None:
        self.playback.stop()
        self.staging.stop()
        for view in self.views:
            view.fade.stop()
            view.close_up.stop()
        self.configure()

    def _opened(self) -> None:
        if self.session.watched:
            self.session.said.emit("The players' view is blacked out. Press B to show them this campaign.")

    def _skip(self) -> None:
        self.staging.skip()
        self.playback.skip()

    def _go_back(self) -> None:
        """Returns to the players' camera, after a trip has been played back or a moment staged."""
        self._vantage = None
        for view in self.views:
            view.close_up.stop()
            view.show_caption(None)
        self.refresh()

    def _may_stage(self) -> bool:
        return self.motion and self.on_air.camera.following and not self.on_air.black

    def _stage(self, shown: Shown, moment: Moment) -> None:
        self.staging.begin(lasts=moment.lasts)
        for view in self.views:
            if view.map.sheet != moment.sheet:
                view.fade.start(_CUT_MS)
                view.show_sheet(shown.campaign, moment.sheet)
            view.close_up.close_in(moment.box)
            view.show_caption(moment)

    def _pull_back(self) -> None:
        for view in self.views:
            view.close_up.pull_back()

    def _flying_on(self) -> None:
        self._before = frozen(self.on_air.shown()) if self.views and self.motion and not self.on_air.black else None

    def _flew(self, ship: str, flight: Flight, hour: float) -> None:
        if self._before:
            self._flown.append((ship, flight, hour))

    def _edited(self, edit: Edit) -> None:
        """An act is announced once it is whole. Any other edit ends what is playing, which may show what it hides."""
        before = self._before
        flown = self._flown
        self._before = None
        self._flown = []
        legs = legs_between(before, frozen(self.on_air.shown()), flown) if before and flown and self.views else []
        if self.playback.playing:
            self.playback.stop()
            self._vantage = None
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
            self._play(legs)

    def _play(self, legs: list[ReplayLeg]) -> None:
        self.staging.stop()
        moment = self.on_air.moments.launch
        for view in self.views:
            view.close_up.stop()
            view.show_caption(None)
        self.playback.play(legs)
        # A launch that is flown at once opens the playback: the view starts close, and draws back as the ships leave.
        if moment and self._may_stage():
            self._moment = moment if moment is self.on_air.moments.latest else self._moment
            for view in self.views:
                view.show_caption(moment)
                if view.map.sheet == moment.sheet:
                    view.close_up.open_on(moment.box)

    def _begin_leg(self, leg: ReplayLeg) -> None:
        players = leg.before.campaign
        track = leg.track
        following = self.on_air.camera.following
        ship = players.ships.get(leg.ships[0])
        body = body_of(players, ship.location) if ship and not track else None
        wanted = (
            Sheet(track.view, track.system, track.around) if track else body and Sheet("orbits", body.system, body.id)
        )
        for view in self.views:
            moves = wanted and following and knows(players, wanted) and wanted != view.map.sheet
            sheet = wanted if wanted and moves else view.map.sheet
            if moves:
                view.close_up.stop()
                view.fade.start(_CUT_MS)
            view.show_sheet(players, sheet if knows(players, sheet) else Sheet())
            view.show_state(leg.before)
            if track and following:
                _keep_in_view(view.map, track)
            view.show_flying(leg, 0.0)

    def _step_leg(self, leg: ReplayLeg, share: float) -> None:
        for view in self.views:
            view.show_flying(leg, share)


def _keep_in_view(view: MapView, track: Track) -> None:
    if (points := track_points(view.sheet, track)) is None:
        return
    left, top = points.min(axis=0).tolist()
    right, bottom = points.max(axis=0).tolist()
    room = max(right - left, bottom - top) * 0.4
    tiny = track.view == "galaxy" and room * view.camera.scale < 25
    if room and (tiny or not holds(view.camera.box(), (left, top, right, bottom))):
        view.fit((left - room, top - room, right + room, bottom + room) if track.view == "galaxy" else None)
