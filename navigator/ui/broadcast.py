"""Keeps the players' views current. Everything that passes from the GM's side to theirs passes through here."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.locations import Location
from navigator.campaign.records import Thing
from navigator.campaign.trips import Flight
from navigator.dice.throws import Face
from navigator.players.advice import as_believed, crews_step
from navigator.render.projection import framing
from navigator.render.scene import Overlay, Route, Sheet
from navigator.travel.itinerary import Itinerary
from navigator.travel.pace import beat_at
from navigator.ui.chart_table import ChartTable
from navigator.ui.overlays import routes_in_flight, routes_of
from navigator.ui.player_view import PlayerView


class Broadcast(QObject):
    changed = Signal()

    def __init__(self, table: ChartTable, editing: Callable[[], bool]) -> None:
        super().__init__(table)
        self.table, self.helm, self.plotter, self.session = table, table.helm, table.plotter, table.session
        self._editing = editing
        self.views: list[PlayerView] = []
        self.following, self.black, self.text_scale = True, False, 1.3
        self._shown_end: Location | None = None
        self.session.sheet_changed.connect(self.refresh)
        self.session.changed.connect(self.refresh)
        self.helm.changed.connect(self.refresh)
        self.helm.flew.connect(self._glide)
        table.camera_changed.connect(self._follow_camera)

    @property
    def route_shown(self) -> bool:
        """Showing is for one destination: the next plot is the GM's own again."""
        return self._shown_end is not None and self._shown_end == self._bound_for()

    def add(self, view: PlayerView) -> None:
        view.show_sheet(self.session.players(), Sheet())
        self.views.append(view)
        self.configure()
        self.refresh()
        self._follow_camera()

    def remove(self, view: PlayerView) -> None:
        if view in self.views:
            self.views.remove(view)
        self.changed.emit()

    def configure(self, **settings: object) -> None:
        vars(self).update(settings)
        for view in self.views:
            view.set_text_scale(self.text_scale)
            view.black_out(self.black)
            view.map.set_theme(self.table.theme)
        if settings.get("following"):
            self.refresh()
            self._follow_camera()
        self.changed.emit()

    def show_route(self, shown: bool) -> None:
        self._shown_end = self._bound_for() if shown else None
        if shown and not self.believed() and not self.helm.flight:
            self._shown_end = None
            known = "The players do not know all of this route, so it cannot be shown."
            self.session.said.emit(known if self.plotter.option else "Plot a route first.")
        self.refresh()
        self.changed.emit()

    def believed(self) -> Itinerary | None:
        """The plotted route, worked out on the players' campaign."""
        session, option, ship = self.session, self.plotter.option, self.plotter.ship
        if not option or option.secret or not ship or session.exploring:
            return option.truth if option and session.exploring else None
        return option.believed or as_believed(session.rulebook, session.campaign, session.players(), ship, option.truth)

    def ping(self, point: Point) -> None:
        self.table.layers.ping(point)
        for view in self.views:
            if view.map.sheet == self.table.sheet:
                view.layers.ping(point)
            else:
                self.session.said.emit("The players are looking at another map.")

    def refresh(self) -> None:
        if not self.views:
            return
        players, route = self.session.players(), self.believed() if self.route_shown else None
        end = self._bound_for() if self.route_shown else None
        end = end if end and all(players.get(id) for id in (end.system, end.place, end.around) if id) else None
        for view in self.views:
            sheet, before = self._sheet_for(players, view), view.map.sheet
            view.show_sheet(players, sheet)
            routes = [*self._flown(players), *(routes_of(players, sheet, route) if route else ())]
            view.layers.set("plot", Overlay(tuple(routes), end=end))
            view.show_state(end, route, self._faces(players))
            if sheet != before:
                self._follow_camera()

    def _bound_for(self) -> Location | None:
        ship = self.session.campaign.ship
        if self.plotter.drafting:
            return self.plotter.course.end
        return ship.trip.course.end if ship and ship.trip and ship.trip.course else None

    def _sheet_for(self, players: Campaign, view: PlayerView) -> Sheet:
        wanted, held, ship = self.session.sheet, view.map.sheet, players.ship
        if self.following and not self._private(players) and _knows(players, wanted):
            return wanted
        in_the_unknown = self.following and ship and not ship.location.system
        return held if _knows(players, held) and not in_the_unknown else Sheet()

    def _private(self, players: Campaign) -> bool:
        """Where the GM looks can give a secret away, so the view holds still while they edit or handle one."""
        sought = self.table.sought
        ids = [record.id for record in self.session.selected if isinstance(record, Thing)]
        ids += [id for id in ((sought.system, sought.place) if sought else ()) if id]
        return self._editing() or any(players.get(id) is None for id in ids)

    def _follow_camera(self) -> None:
        if not self.views or not self.following or self._private(players := self.session.players()):
            return
        camera = self.table.camera
        for view in (view for view in self.views if view.map.sheet == self.table.sheet):
            (left, top, right, bottom), seen = framing(players, view.map.sheet), camera.box()
            # The GM's whole map is framed round hidden things too, so the players get their own.
            if seen[0] <= left and seen[1] <= top and right <= seen[2] and bottom <= seen[3]:
                view.map.fit()
            else:
                view.map.set_camera(camera)

    def _flown(self, players: Campaign) -> list[Route]:
        """The track so far; and the rest of it, if the GM has shown the route."""
        session, flight, ship = self.session, self.helm.flight, self.session.campaign.ship
        entry = players.log.get(flight.entry) if flight else None
        if not (flight and ship and entry):
            return []
        if self.route_shown and crews_step(session.rulebook, session.campaign, players, flight.step):
            return list(routes_in_flight(flight))
        return [Route(entry.account.track, "travelled")] if entry.account.track else []

    def _faces(self, players: Campaign) -> list[Face]:
        last = self.helm.last
        if not last or last.entry != next(reversed(players.log), None):
            return []
        return [face for ask, throw in last.throws if ask.told and ask.outcomes for face in throw.faces]

    def _glide(self, ship: str, flight: Flight, hour: float) -> None:
        entry = self.session.players().log.get(flight.entry) if self.views else None
        start, end = (beat_at(flight.result, at).share for at in (flight.flown, hour))
        if entry and entry.account.track and end > start:
            for view in self.views:
                view.layers.glide(ship, entry.account.track, start / end, 1)


def _knows(players: Campaign, sheet: Sheet) -> bool:
    things = [players.get(id) for id in (sheet.system, sheet.around) if id]
    return all(isinstance(thing, Thing) and thing.known == "charted" for thing in things)
