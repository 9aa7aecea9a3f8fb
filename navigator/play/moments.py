"""The big moments of an evening, which the players' view closes in on. They are read from the players' campaign."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.trips import Tokens
from navigator.geometry.camera import Box
from navigator.geometry.markers import tokens_on_the_map
from navigator.geometry.projection import framing, position, sheet_of
from navigator.geometry.scene import Sheet
from navigator.play.players_camera import knows

Kind = Literal["ambush", "loss", "launch", "homecoming"]
_CLOSE = 0.11  # of the whole map's side, each way from the spot
_MOST_NAMED = 3


@dataclass(frozen=True)
class Moment:
    """A view shows `box` of `sheet` for a few seconds, or for as long as the moment `lasts`, and then goes back."""

    number: int  # it counts up, so that a view stages each moment once
    kind: Kind
    caption: str
    sheet: Sheet
    box: Box
    lasts: bool = False


class Moments:
    """Compares the players' campaign with how it was when last looked at."""

    def __init__(self) -> None:
        self.latest: Moment | None = None
        self.launch: Moment | None = None  # if the last change began with one, even where it ended in another moment
        self._count = 0
        self._ships: dict[str, Ship] | None = None
        self._met: Tokens | None = None
        self._entries = 0
        self._clock = 0.0

    def forget(self) -> None:
        self.latest = self.launch = self._ships = None

    def review(self, players: Campaign) -> None:
        crews = {id: ship for id, ship in players.ships.items() if ship.crewed and ship.known == "charted"}
        met = next(iter(tokens_on_the_map(players)), None)
        undone = len(players.log) < self._entries or players.settings.clock < self._clock
        found = self._found(players, crews, met) if self._ships is not None and not undone else ()
        staged = [moment for one in found if (moment := self._staged(players, *one))]
        if crews != self._ships:
            self.launch = next((one for one in staged if one.kind == "launch"), None)
        if staged:
            self.latest = staged[0]
        elif self.latest and (undone or (not met if self.latest.lasts else players.settings.clock != self._clock)):
            self.latest = None
        self._ships = crews
        self._met = met
        self._entries = len(players.log)
        self._clock = players.settings.clock

    def _found(
        self, players: Campaign, crews: dict[str, Ship], met: Tokens | None
    ) -> Iterator[tuple[Kind, str, Location]]:
        """Yields what has just happened, the gravest first."""
        before = self._ships or {}
        pairs = [(before[id], ship) for id, ship in crews.items() if id in before]
        if lost := [new for old, new in pairs if new.status == "destroyed" and old.status != "destroyed"]:
            yield "loss", f"{_named(lost)} lost", lost[0].location
        if met and not (self._met and self._met.at == met.at):
            yield "ambush", met.name, met.at
        if len(players.log) == self._entries and players.settings.clock == self._clock:
            return  # the GM is arranging ships, and nothing has happened in the game
        if home := [new for old, new in pairs if _is_berthed(new) and not _is_berthed(old)]:
            carrier = players.ships.get(home[0].aboard)
            where = f"aboard {title_of(carrier)}" if carrier else "down safely"
            yield "homecoming", f"{_named(home)} {where}", home[0].location
        if away := [(old, new) for old, new in pairs if _is_berthed(old) and not _is_berthed(new)]:
            yield "launch", f"{_named([new for _, new in away])} away", away[0][0].location

    def _staged(self, players: Campaign, kind: Kind, caption: str, at: Location) -> Moment | None:
        sheet = sheet_of(players, at)
        sheet = sheet if knows(players, sheet) else Sheet()
        if not (spot := position(players, sheet, at)):
            return None
        left, top, right, bottom = framing(players, sheet)
        reach = max(right - left, bottom - top) * _CLOSE
        self._count += 1
        box = spot[0] - reach, spot[1] - reach, spot[0] + reach, spot[1] + reach
        return Moment(self._count, kind, caption, sheet, box, lasts=kind == "ambush")


def _is_berthed(ship: Ship) -> bool:
    return bool(ship.aboard) or ship.location.surface is not None


def _named(ships: list[Ship]) -> str:
    if len(ships) > _MOST_NAMED:
        return f"{len(ships)} ships"
    *others, last = sorted(map(title_of, ships))
    return f"{', '.join(others)} and {last}" if others else last
