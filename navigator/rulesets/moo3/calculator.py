"""`navigator calc moo3`."""

from typing import Annotated

from navigator.campaign.fields import ALL, about
from navigator.errors import NavigatorError
from navigator.rulesets.moo3 import fields as f
from navigator.rulesets.moo3.move import Move
from navigator.rulesets.moo3.movement import Via
from navigator.rulesets.moo3.timetable import Leg
from navigator.travel.passage import Flags


class MoveFlags(Flags, frozen=True, kw_only=True):
    """A move by Star Lane, wormhole or deep space. A wormhole's roll is its points a hex, 4 to 10."""

    hexes: Annotated[float, about("Hexes", ALL, "The distance, at 2.2 parsecs a hex.", ge=1e-6, le=f.MOST_HEXES)]
    star_drive: Annotated[int, about("Star Drive", ALL, "The Star Drive's level.", ge=0, le=f.MOST_DRIVE)] = 0
    system_drive: Annotated[int, about("System Drive", ALL, "The System Drive's level.", ge=0, le=f.MOST_DRIVE)] = 0
    via: Annotated[Via, about("Via", ALL, "The way taken.")] = "lane"
    level: Annotated[int, about("Level", ALL, "The lane's level.", ge=f.CLOSED, le=f.BEST)] = 0
    amplifier: Annotated[int, about("Amplifier", ALL, "Its level, at the near end.", ge=0, le=f.MOST_AMPLIFIER)] = 0
    interdictor: Annotated[
        int, about("Interdictor", ALL, "A hostile one's level, at the far end.", ge=0, le=f.MOST_INTERDICTOR)
    ] = 0
    nebula: Annotated[bool, about("Nebula", ALL, "The lane runs through a nebula.")] = False
    nebula_native: Annotated[bool, about("Native", ALL, "The ship is native to a nebula.")] = False
    dark_matter: Annotated[bool, about("Dark matter", ALL, "The lane runs through dark matter.")] = False
    star_gates: Annotated[bool, about("Star Gates", ALL, "A System Drive may use lanes.")] = False
    off_road: Annotated[int, about("Off-road", ALL, "The off-road level.", ge=0, le=f.MOST_OFF_ROAD)] = 0
    turn_hours: Annotated[float, about("Turn", ALL, "A turn's hours.", ge=0.01, le=1e6)] = f.Options().turn_hours

    def passage(self) -> Move:
        if not self.star_drive and not self.system_drive:
            raise NavigatorError("Give the ship a drive: --star-drive or --system-drive, of level 1 or more.")
        leg = Leg(
            via=self.via,
            hexes=self.hexes,
            level=self.level,
            amplifier=self.amplifier,
            interdictor=self.interdictor,
            nebula=self.nebula and not self.nebula_native,
            dark_matter=self.dark_matter,
        )
        drives = f.Drives(self.star_drive, self.system_drive, self.star_gates, self.off_road, self.nebula_native)
        return Move(legs=(leg,), drives=drives, orders=f.Orders(), turn_hours=self.turn_hours)
