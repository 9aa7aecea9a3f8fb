"""The four ways that a journey can end, and what to expect on the way."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from navigator.travel.plan.endings.times import reached_by

_USUAL = 0.25  # a time with this share of all arrivals is the one to expect; failing that, the median is


@dataclass(frozen=True)
class Condition:
    """What to expect of a ship that is still on its way."""

    fuel: float | None  # in the tank; None if no count is kept
    armor: float
    hull: float


class Losses(NamedTuple):
    """The chances that a journey ends so at one of its stages."""

    destroyed: float
    stranded: float


class ShipEndings(NamedTuple):
    """One ship's own chances, which add up to 1."""

    ship: str
    arrives: float
    destroyed: float
    stranded: float
    astray: float
    damage: float  # expected


class Shortage(NamedTuple):
    """A store that may run out on the way."""

    ship: str
    store: str
    chance: float  # that the ship arrives short of it
    lasts: float | None  # the hours that it is likely to last, if it is used by the day


@dataclass(frozen=True, kw_only=True)
class Endings:
    """The four chances add up to 1.

    A wing arrives only if every ship does. It is destroyed if any ship is, and failing that stranded if any is.
    """

    arrives: float = 0.0  # ready at the destination, however late or damaged
    destroyed: float = 0.0
    stranded: float = 0.0  # without fuel, or without a drive
    astray: float = 0.0  # any other end short of the destination
    exact: bool = True  # otherwise some part of it is sampled or averaged
    damage: float = 0.0  # expected, for all the ships together
    fuel: float = 0.0  # burnt, on average, by a ship that arrives
    arrivals: tuple[tuple[float, float], ...] = ()  # hours and their chance, in order; they add up to `arrives`
    conditions: tuple[Condition, ...] = ()  # at the start and after each stage, as far as any ship gets
    losses: tuple[Losses, ...] = ()  # for each stage that any ship comes to
    going: tuple[float, ...] = ()  # the chance that every ship is still on its way, at the start and after each stage
    ships: tuple[ShipEndings, ...] = ()  # the leader first
    missed: float = 0.0  # the part of `astray` that is for coming to a lane while it is closed
    shortages: tuple[Shortage, ...] = ()

    @property
    def likely_hours(self) -> float | None:
        """When it most likely arrives; None if it never does."""
        if not self.arrivals:
            return None
        hours, chance = max(self.arrivals, key=lambda arrival: arrival[1])
        return hours if chance >= self.arrives * _USUAL else self.hours_by(0.5)

    def hours_by(self, share: float) -> float | None:
        """By when this share of the ships that arrive have done so."""
        return reached_by(np.array(self.arrivals), share) if self.arrivals else None
