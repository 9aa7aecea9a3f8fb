"""Keeps the players' views current. Everything that passes from the GM's side to theirs passes through here."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.locations import Location
from navigator.campaign.records import Ship, Thing
from navigator.campaign.trips import Account, Flight
from navigator.dice.throws import Face
from navigator.geometry.camera import Box
from navigator.geometry.culling import Culled
from navigator.geometry.picking import within
from navigator.geometry.projection import framing, position, sheet_of
from navigator.geometry.scene import Sheet
from navigator.players.advice import as_believed, expected
from navigator.travel import logbook
from navigator.travel.flights import flight_of
from navigator.travel.itinerary import Itinerary
from navigator.travel.pace import beat_at
from navigator.ui.map.gm_map import GmMap
from navigator.ui.player.view import Heading, PlayerView
from navigator.ui.player.zoom_pace import ZoomPace

# A ship's id, and where it is bound.
Bound = tuple[str, Location]


class Broadcast(QObject):
    changed = Signal()

    def __init__(self, table: GmMap, editing: Callable[[], bool]) -> None:
        super().__init__(table)
        self.table, self.helm, self.plotter, self.session = table, table.helm, table.plotter, table.session
        self._editing = editing
        self.views: list[PlayerView] = []
        self.following, self.black, self.text_scale = True, False, 1.3
        self._shown: set[Bound] = set()
        self._heading: tuple[object, Heading | None] = None, None
        self._campaign_id = self.session.campaign.settings.id
        self._ship_was: Location | None = None
        self._was_private = False
        self.session.sheet_changed.connect(self.refresh)
        self.session.changed.connect(self.refresh)
        self.helm.changed.connect(self.refresh)
        self.helm.flew.connect(self._flew)
        self._pace = ZoomPace(self, self._follow_camera)
        table.camera_changed.connect(self._camera_moved)

    @property
    def route_shown(self) -> bool:
        """Showing is for one ship and one destination: the next plot is the GM's own again."""
        return self._in_hand() in self._shown

    def add(self, view: PlayerView) -> None:
        twin = self.views[0].map if self.views else None
        players = self.session.players()
        view.show_sheet(players, twin.sheet if twin else _sheet_of_ship(players, self._crews_ship(players)))
        self.views.append(view)
        self.configure()
        self.refresh()
        self._follow_camera()
        if twin:
            view.map.set_camera(twin.camera)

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
        if "following" in settings:
            self.session.said.emit(f"The players' view {'follows yours' if self.following else 'holds still'}.")
            self.refresh()
            self._follow_camera()
        self.changed.emit()

    def show_route(self, shown: bool) -> None:
        session, bound, ship = self.session, self._in_hand(), self.session.campaign.ship
        if not shown:
            self._shown.clear()
        elif not bound:
            session.said.emit("Plot a route first.")
        elif self.believed() if self.plotter.drafting else ship and self._expected(ship):
            self._shown.add(bound)
        else:
            session.said.emit("The players do not know all of this route, so it cannot be shown.")
        self.refresh()
        self.changed.emit()

    def believed(self) -> Itinerary | None:
        """The plotted route, worked out on the players' campaign."""
        session, option, ship, flight = self.session, self.plotter.option, self.plotter.ship, self.helm.flight
        if not option or option.secret or not ship or session.is_players_file:
            return option.truth if option and session.is_players_file else None
        if flight and flight.result.status != "ready" and not self.helm.can_stop:
            return None  # it would start where the dice have sent the ship, before the crew finds that out
        return option.believed or as_believed(session.rulebook, session.campaign, session.players(), ship, option.truth)

    def ping(self, point: Point) -> None:
        self.table.layers.ping(point)
        for view in self.views:
            if view.map.sheet == self.table.sheet:
                view.ping(point)
            else:
                self.session.said.emit("The players are looking at another map.")

    def refresh(self) -> None:
        campaign = self.session.campaign
        if campaign.settings.id != self._campaign_id:
            self._draw_the_curtain()
        option, trips = self.plotter.option, (_bound(ship) for ship in campaign.ships.values())
        self._shown &= {*trips, None if option and option.secret else self._in_hand()}
        if not self.views:
            return
        players = self.session.players()
        ship, private = self._crews_ship(players), self._private(players)
        revealed = self._was_private and not private and bool(self.session.selection)
        for view in self.views:
            sheet, before = self._sheet_for(players, view.map.sheet, ship), view.map.sheet
            view.show_sheet(players, sheet)
            view.show_state(ship, self._shown_heading(), *self._news(players, ship))
            if sheet != before or revealed:
                self._follow_camera()
        self._ship_was, self._was_private = ship.location if ship else None, private

    def _draw_the_curtain(self) -> None:
        """Another campaign may be another table's, or one whose secrets are not yet marked."""
        self._campaign_id = self.session.campaign.settings.id
        self._shown.clear()
        for view in self.views:
            view.layers.settle()
        if self.views:
            self.configure(black=True)
            self.session.said.emit("The players' view is blacked out. Press B to show them this campaign.")

    def _in_hand(self) -> Bound | None:
        ship = self.session.campaign.ship
        return (ship.id if ship else "", self.plotter.course.end) if self.plotter.drafting else _bound(ship)

    def _crews_ship(self, players: Campaign) -> Ship | None:
        active = players.ships.get(self.session.campaign.settings.active_ship)
        ship = active if active and active.crewed else players.ship
        return ship if ship and ship.known == "charted" else None

    def _expected(self, ship: Ship) -> Itinerary | None:
        return expected(self.session.rulebook, self.session.campaign, self.session.players(), ship)

    def _shown_heading(self) -> Heading | None:
        """Kept while the route is worked out afresh, so that an edit to a secret does not make it blink."""
        plotter, campaign = self.plotter, self.session.campaign
        drafted = plotter.drafting and self.route_shown
        if drafted and plotter.busy and not plotter.option:
            return self._heading[1]
        basis = campaign.settings, campaign.revision, frozenset(self._shown), drafted and plotter.option
        if basis != self._heading[0]:
            route = self.believed() if drafted else None
            ship = next((one for one in campaign.ships.values() if _bound(one) in self._shown), None)
            if route and route.stages:
                self._heading = basis, Heading(campaign.ship.id if campaign.ship else "", route)
            elif ship and (route := self._expected(ship)):
                flight = flight_of(ship)
                come = (flight.flown, beat_at(flight.result, flight.flown).share) if flight else (None, 0.0)
                self._heading = basis, Heading(ship.id, route, *come)
            else:
                self._heading = basis, None
        return self._heading[1]

    def _sheet_for(self, players: Campaign, held: Sheet, ship: Ship | None) -> Sheet:
        if self.following and not self._private(players) and _knows(players, self.session.sheet):
            return self.session.sheet
        # While it cannot follow the GM, it keeps the ship in sight.
        flown_off = ship and ship.location != self._ship_was and not position(players, held, ship.location)
        return _sheet_of_ship(players, ship) if not _knows(players, held) or (self.following and flown_off) else held

    def _private(self, players: Campaign) -> bool:
        """Where the GM looks can give a secret away, so the view holds still while they edit or handle one."""
        ship, course, option = self.session.campaign.ship, self.plotter.course, self.plotter.option
        spots = filter(None, [self.table.sought, course.start, *course.via, course.end])
        ids = [*self.session.selection, ship and ship.id, *(id for at in spots for id in (at.system, at.place))]
        reading = self.table.layers.shows("log") or bool(option and option.secret)
        return self._editing() or reading or any(players.get(id) is None for id in ids if id)

    def _may_follow(self) -> bool:
        in_step = self.following and self.table.campaign is self.session.campaign
        return bool(self.views) and in_step and not self._private(self.session.players())

    def _camera_moved(self) -> None:
        # By the time that a late step is taken, the reason for holding still may be gone.
        if not self._may_follow():
            self._pace.cancel()
        else:
            self._pace.step(self.table.camera.scale)

    def _follow_camera(self) -> None:
        if not self._may_follow():
            return
        players, camera, sheet = self.session.players(), self.table.camera, self.table.sheet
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

    def _news(self, players: Campaign, ship: Ship | None) -> tuple[Account | None, list[Face]]:
        """The latest that the crew has been through, with its dice; or the symbols that they have yet to spend."""
        run, last, entry = self.helm.run, self.helm.last, logbook.latest(players)
        theirs = ship and ship.crewed and self.session.campaign.ship == self.session.campaign.ships[ship.id]
        for ask, throw in reversed(run.throws if run and theirs else ()):
            if ask.told and ask.dice.symbols and not (ask.concealed or throw.forced):
                return Account(title=ask.told, outcome=throw.text), list(throw.faces)
        throws = last.throws if last and entry and last.entry == entry.id else ()
        faces = [face for ask, throw in throws if ask.told and ask.outcomes for face in throw.faces]
        return entry.account if entry else None, faces

    def _flew(self, ship: str, flight: Flight, hour: float) -> None:
        if hour >= flight.result.hours and flight.result.status != "ready":
            self._shown = {bound for bound in self._shown if bound[0] != ship}  # the new plan is the GM's to show
        entry = self.session.players().log.get(flight.entry) if self.views else None
        start, end = (beat_at(flight.result, at).share for at in (flight.flown, hour))
        if entry and entry.account.track and end > start:
            for view in self.views:
                view.layers.glide(ship, entry.account.track, start / end, 1)


def _bound(ship: Ship | None) -> Bound | None:
    return (ship.id, ship.trip.course.end) if ship and ship.trip and ship.trip.course else None


def _knows(players: Campaign, sheet: Sheet) -> bool:
    things = [players.get(id) for id in (sheet.system, sheet.around) if id]
    return all(isinstance(thing, Thing) and thing.known == "charted" for thing in things)


def _sheet_of_ship(players: Campaign, ship: Ship | None) -> Sheet:
    sheet = sheet_of(players, ship.location) if ship else Sheet()
    return sheet if _knows(players, sheet) else Sheet()


def _anything_in(players: Campaign, sheet: Sheet, box: Box) -> bool:
    # Systems are counted first: there may be too many to list at each step of a pan.
    return bool((sheet.view == "galaxy" and len(Culled(players, box).systems())) or within(players, sheet, box))
