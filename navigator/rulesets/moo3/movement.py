"""Movement points: what a drive gives and what a hex costs. The functions take numbers or arrays alike.

Every rate is a multiple of a quarter, so floats hold them exactly.
"""

from typing import Any, Literal, NamedTuple

import numpy as np

from navigator.rulesets.moo3.fields import CLOSED, Drives, Orders

Via = Literal["lane", "wormhole", "deep-space"]
STAR, SYSTEM = "Star Drive", "System Drive"
HEX_PARSECS = 2.2
WORMHOLE_RATES = range(4, 11)
PLANNED_WORMHOLE_RATE = 7
DEEP_SPACE_RATES = (300, 255, 210, 165, 120)
_LANE_RATES = np.array([np.inf, 175, 150, 125, 100, 85, 70, 55, 40])


class Drive(NamedTuple):
    name: str
    level: int
    engine: int  # the points of one level, which is also the price of changing lanes

    @property
    def allowance(self) -> int:
        return self.level * self.engine


def star_drive(drives: Drives) -> Drive:
    return Drive(STAR, drives.star, 100)


def system_drive(drives: Drives) -> Drive:
    return Drive(SYSTEM, drives.system, 25)


def lane_drives(drives: Drives, orders: Orders) -> tuple[bool, bool]:
    """Whether lanes are open to the ship's Star Drive, and to its System Drive."""
    star, gates = drives.star > 0, drives.system > 0 and drives.star_gates
    return star and not (gates and orders.drive == "system"), gates and not (star and orders.drive == "star")


def working_level(level: Any, nebula: Any, interdictor: Any) -> Any:
    return np.maximum(level - nebula - interdictor, CLOSED)


def boost(amplifier: Any, dark_matter: Any) -> Any:
    """Per cent off a lane's cost."""
    return amplifier * (10 - 5 * dark_matter)


def lane_rate(level: Any, per_cent_off: Any = 0) -> Any:
    return _LANE_RATES[level - CLOSED] * (100 - per_cent_off) / 100


def gate_rate(level: Any, off_road: int) -> Any:
    """A System Drive on an open lane goes off-road wherever that is cheaper."""
    return np.where(level > CLOSED, np.minimum(lane_rate(level), DEEP_SPACE_RATES[off_road]), np.inf)
