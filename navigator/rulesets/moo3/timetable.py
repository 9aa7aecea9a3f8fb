"""A ship's progress through its legs, on a clock that counts turns in exact fractions."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from navigator.campaign.parts.locations import Location
from navigator.errors import NavigatorError
from navigator.rulesets.moo3 import movement as m
from navigator.rulesets.moo3.fields import CLOSED, Drives, Orders

_MOST_CLOCKS = 400  # three wormholes in a row give 343


class Leg(Struct, frozen=True, kw_only=True):
    via: m.Via
    hexes: float
    level: int = 0
    amplifier: int = 0
    interdictor: int = 0  # hostile, at the far end
    nebula: bool = False  # that the ship is not native to
    dark_matter: bool = False
    share: float = 1.0  # of the drawn route, at this leg's end
    name: str = ""  # of the far end
    sources: tuple[str, ...] = ()
    narrow: Location | None = None  # where the ship comes out
    wide: Location | None = None

    @property
    def working_level(self) -> int:
        return int(m.working_level(self.level, self.nebula, self.interdictor))


class Crossing(NamedTuple):
    """One leg flown. Times are in turns."""

    leg: Leg
    drive: m.Drive
    rate: Fraction  # points a hex
    ready: Fraction  # when the ship came to the leg's start
    enters: Fraction
    leaves: Fraction
    change: int  # points paid to change lanes

    @property
    def points(self) -> Fraction:
        return (self.leaves - self.enters) * self.drive.allowance

    @property
    def waited(self) -> bool:
        """It could not pay to change lanes, and lost the rest of its turn."""
        return self.enters > self.ready and not self.change

    @property
    def amplified(self) -> bool:
        return self.leg.via == "lane" and self.leg.amplifier > 0 and self.drive.name == m.STAR

    @property
    def exit(self) -> str:
        return "wide" if self.amplified and self.leg.interdictor <= self.leg.amplifier else "narrow"

    @property
    def arrival(self) -> Location | None:
        return self.leg.wide if self.exit == "wide" else self.leg.narrow


@dataclass(frozen=True)
class Timetable:
    legs: Sequence[Leg]
    drives: Drives
    orders: Orders

    def crossings(self, wormhole_rates: Sequence[int]) -> list[Crossing]:
        """With a rate for each wormhole, in order."""
        rates, clock, flown = iter(wormhole_rates), Fraction(0), []
        for index, leg in enumerate(self.legs):
            ways = _ways(leg, next(rates) if leg.via == "wormhole" else 0, self.drives, self.orders)
            flown.append(self._cross(index, clock, ways))
            clock = flown[-1].leaves
        return flown

    def turns(self) -> dict[int, Fraction]:
        """The chance of each number of turns, over every roll for the wormholes."""
        clocks = {Fraction(0): Fraction(1)}
        for index, leg in enumerate(self.legs):
            rates = m.WORMHOLE_RATES if leg.via == "wormhole" else [0]
            rolls = [_ways(leg, rate, self.drives, self.orders) for rate in rates]
            later: dict[Fraction, Fraction] = defaultdict(Fraction)
            for clock, chance in clocks.items():
                for ways in rolls:
                    later[self._cross(index, clock, ways).leaves] += chance / len(rolls)
            clocks = _thinned(later) if index < len(self.legs) - 1 else later
        turns: dict[int, Fraction] = defaultdict(Fraction)
        for clock, chance in clocks.items():
            turns[math.ceil(clock)] += chance
        return dict(sorted(turns.items()))

    def _cross(self, index: int, clock: Fraction, ways: list[tuple[m.Drive, Fraction, Fraction]]) -> Crossing:
        """By whichever drive comes out first."""
        leg = self.legs[index]
        changing = index > 0 and "deep-space" not in (leg.via, self.legs[index - 1].via)
        choices = []
        for drive, rate, turns in ways:
            enters, change = clock, 0
            if changing:
                paid, turn_ends = clock + Fraction(1, drive.level), math.ceil(clock)
                enters, change = (paid, drive.engine) if paid <= turn_ends else (Fraction(turn_ends), 0)
            choices.append(Crossing(leg, drive, rate, clock, enters, enters + turns, change))
        return min(choices, key=lambda crossing: crossing.leaves)


@lru_cache(4096)
def _ways(leg: Leg, wormhole_rate: int, drives: Drives, orders: Orders) -> list[tuple[m.Drive, Fraction, Fraction]]:
    """Each drive that can fly the leg, its rate, and the turns that it takes."""
    star, system = m.star_drive(drives), m.system_drive(drives)
    if not star.level and not system.level:
        raise NavigatorError("The ship has neither a Star Drive nor a System Drive.")
    level, rates = leg.working_level, {}
    # A GM who overrules a refusal gets the terrain's own rate, on the drive that the ship has.
    if leg.via == "wormhole":
        rates[star if star.level else system] = float(wormhole_rate)
    elif leg.via == "deep-space" or level == CLOSED:
        rates[system if system.level else star] = m.DEEP_SPACE_RATES[drives.off_road]
    else:
        by_star, by_gate = m.lane_drives(drives, orders)
        if by_star:
            rates[star] = m.lane_rate(level, m.boost(leg.amplifier, leg.dark_matter))
        if by_gate or not by_star:
            rates[system] = m.gate_rate(level, drives.off_road)
    exact = {drive: Fraction(float(rate)) for drive, rate in rates.items()}
    return [(drive, rate, _exact(leg.hexes) * rate / drive.allowance) for drive, rate in exact.items()]


def obstacle(via: m.Via, level: int, drives: Drives) -> str:
    """Why the ship cannot go this way, if it cannot. The level is the lane's working level."""
    if via == "wormhole":
        return "" if drives.star else "only a Star Drive can enter a wormhole"
    if via == "deep-space":
        return "" if drives.system else "only a System Drive can cross deep space"
    if level == CLOSED:
        return "the lane is closed, working at level −4: improve it, or cross deep space with a System Drive"
    return "" if any(m.lane_drives(drives, Orders())) else "a lane needs a Star Drive, or a System Drive and Star Gates"


@lru_cache(4096)
def _exact(hexes: float) -> Fraction:
    """So that 11 parsecs are 5 hexes, and not a hair more that would cost a turn."""
    return Fraction(hexes).limit_denominator(10**9)


def _thinned(clocks: dict[Fraction, Fraction]) -> dict[Fraction, Fraction]:
    """Where long chains of wormholes give too many times, neighbours in one turn are taken as the later of them."""
    if len(clocks) <= _MOST_CLOCKS:
        return clocks
    step = (max(clocks) - min(clocks)) / _MOST_CLOCKS
    step = Fraction(1, math.floor(1 / step)) if step < 1 else Fraction(math.ceil(step))
    merged: dict[Fraction, Fraction] = defaultdict(Fraction)
    for clock, chance in clocks.items():
        merged[math.ceil(clock / step) * step] += chance
    return merged
