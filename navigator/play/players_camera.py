"""Where the players' view looks. Where the GM looks can give a secret away, so following them is part of the gate."""

from collections.abc import Callable
from dataclasses import dataclass, field

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.fleet import believed_at
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship, Thing
from navigator.geometry.camera import Box, Camera, holds
from navigator.geometry.culling import any_system_in
from navigator.geometry.picking import within
from navigator.geometry.projection import framing, position, sheet_of
from navigator.geometry.scene import Sheet
from navigator.play.gate import Shown
from navigator.play.plotter import Plotter
from navigator.play.signals import Signal


@dataclass(frozen=True)
class Vantage:
    """One of the players' maps, and the part of it that is in view. With no camera, all of it is."""

    sheet: Sheet = field(default_factory=Sheet)
    camera: Camera | None = None
    zooming: bool = False  # more steps of the same zoom are likely to follow


@dataclass(frozen=True)
class Ping:
    number: int  # it counts up, so that a second ping at the same point is seen as new
    sheet: Sheet
    point: Point


@dataclass(frozen=True)
class Gaze:
    """What the GM's own map is doing. It may be looking at a secret."""

    sheet: Sheet | None = None
    camera: Camera | None = None
    zooming: bool = False
    sought: Location | None = None  # what the map is being moved to
    busy: str = ""  # why the GM's work is private, such as "you are editing"


class PlayersCamera:
    def __init__(self, plotter: Plotter, shown: Callable[[], Shown]) -> None:
        self._plotter = plotter
        self._session = plotter.session
        self._shown = shown
        self.gaze: Callable[[], Gaze] = Gaze  # a window puts its own in place of this
        self.moved = Signal()
        self.following = True
        self.ping: Ping | None = None
        self._pings = 0
        self._vantage: Vantage | None = None
        self._ship_was: Location | None = None
        self._was_private = False

    @property
    def vantage(self) -> Vantage:
        if self._vantage is None or not knows(self._shown().campaign, self._vantage.sheet):
            self.review()
        assert self._vantage
        return self._vantage

    def forget(self) -> None:
        """Starts afresh from the players' ship, as for another campaign."""
        self._vantage = self.ping = self._ship_was = None

    def review(self) -> None:
        """Chooses the map again after a change in the game. While it cannot follow the GM, it stays with the ship."""
        shown = self._shown()
        private = bool(self._why_private())
        players = shown.campaign
        ship = shown.ship
        ship_is = ship.location if ship else None
        held = self._vantage.sheet if self._vantage else sheet_of_ship(players, ship)
        gone = ship_is is not None and ship_is != self._ship_was and not position(players, held, ship_is)
        if self.following and not private and knows(players, self._session.sheet):
            sheet = self._session.sheet
        elif (self.following and gone) or not knows(players, held):
            sheet = sheet_of_ship(players, ship)
        else:
            sheet = held
        just_revealed = self._was_private and not private and bool(self._session.selection)
        self._ship_was = ship_is
        self._was_private = private
        if not self._vantage or sheet != self._vantage.sheet:
            self._vantage = Vantage(sheet)
            self.follow_gm()
        elif just_revealed:
            self.follow_gm()

    def follow_gm(self) -> None:
        """Looks where the GM does, if that gives nothing away."""
        gaze = self.gaze()
        if not (self.following and self._vantage and gaze.camera and gaze.sheet == self._vantage.sheet):
            return
        if self._why_private():
            return
        players = self._shown().campaign
        sheet = self._vantage.sheet
        seen = gaze.camera.box()
        if holds(seen, framing(players, sheet)):
            # The GM's whole map is framed round hidden things too, so the players get their own.
            self._vantage = Vantage(sheet)
        elif _anything_in(players, sheet, seen):  # a long look at empty space would say that it is not empty
            self._vantage = Vantage(sheet, gaze.camera, gaze.zooming)
        else:
            return
        self.moved.emit()

    def point_at(self, point: Point) -> bool:
        """Pings a point of the GM's map. False if the players are looking at another map."""
        if self.vantage.sheet != self._session.sheet:
            return False
        self._pings += 1
        self.ping = Ping(self._pings, self.vantage.sheet, point)
        self.moved.emit()
        return True

    def why_held(self) -> str:
        """Why the players' view is not following the GM's, if it is not."""
        return self._why_private() if self.following else "Follow my view is off (L)"

    def handling_a_secret(self) -> bool:
        session = self._session
        course = self._plotter.course
        option = self._plotter.option
        campaign = session.campaign
        players = session.players()
        spots = filter(None, [self.gaze().sought, course.start, *course.via, course.end])
        in_hand = [*session.selection, campaign.ship.id if campaign.ship else "", course.quarry]
        ids = [id for id in (*in_hand, *(id for at in spots for id in (at.system, at.place))) if id]
        ships = (campaign.ships[id] for id in ids if id in campaign.ships)
        elsewhere = any(believed_at(campaign, one) or _is_out_of_sight(players, one) for one in ships)
        return bool(option and option.secret) or elsewhere or not all(map(players.holds, ids))

    def _why_private(self) -> str:
        return self.gaze().busy or ("you are handling a secret" if self.handling_a_secret() else "")


def knows(players: Campaign, sheet: Sheet) -> bool:
    things = [players.get(id) for id in (sheet.system, sheet.around) if id]
    return all(isinstance(thing, Thing) and thing.known == "charted" for thing in things)


def sheet_of_ship(players: Campaign, ship: Ship | None) -> Sheet:
    sheet = sheet_of(players, ship.location) if ship else Sheet()
    return sheet if knows(players, sheet) else Sheet()


def _is_out_of_sight(players: Campaign, ship: Ship) -> bool:
    theirs = players.ships.get(ship.id)
    return bool(theirs and theirs.last_seen)


def _anything_in(players: Campaign, sheet: Sheet, box: Box) -> bool:
    # Systems are looked for first: there may be too many to list at each step of a pan.
    return (sheet.view == "galaxy" and any_system_in(players, box)) or bool(within(players, sheet, box))
