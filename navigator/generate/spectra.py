"""What a star's spectral type, such as K5 V, says of its colour, its mass and its warmth."""

import math
import re
from typing import NamedTuple

import numpy as np

from navigator.campaign.records import StarClass

_STAR = re.compile(
    r"(?<![A-Z0-9])(?:(?P<letter>[OBAFGKM])(?P<step>\d)\s*(?P<size>IA|IB|III|II|IV|VI|V|I|D)?"
    r"|(?P<remnant>BD|BH|NS|PSR|D[ABFGKMOCQZ]?\d?))(?![A-Z0-9])"
)
_LETTERS = "OBAFGKM"
_COLOURS: tuple[StarClass, ...] = ("blue", "blue", "white", "white", "yellow", "orange", "red")
_REMNANTS: dict[str, StarClass] = {"BD": "red", "BH": "black-hole", "NS": "neutron-star", "PSR": "neutron-star"}
# Solar masses along the main sequence, by steps of type from O0.
_MASSES = {
    5: 40.0,
    10: 17.0,
    15: 5.0,
    20: 2.4,
    30: 1.6,
    40: 1.06,
    42: 1.0,
    50: 0.87,
    55: 0.7,
    60: 0.55,
    65: 0.18,
    69: 0.08,
}
# A swollen star has at least this mass, and water is liquid at least so many AU from it.
_SWOLLEN = {"IV": (1.3, 2.0), "III": (2.0, 8.0), "II": (5.0, 30.0), "I": (12.0, 100.0)}


class Sun(NamedTuple):
    """A figure that is None is the usual one for the colour."""

    colour: StarClass
    mass: float | None = None
    mild_au: float | None = None  # where water is liquid


def suns_in(text: str) -> list[Sun]:
    """Each star of a list such as "G8 V M1 V D", the primary first."""
    return [_sun(match) for match in _STAR.finditer(text.upper()[:200])]


def _sun(match: re.Match[str]) -> Sun:
    size = (match["size"] or "V").rstrip("AB")
    if match["remnant"] or size == "D":
        return Sun(_REMNANTS.get(match["remnant"], "white-dwarf"), 0.05 if match["remnant"] == "BD" else None)
    letter = _LETTERS.index(match["letter"])
    mass = float(np.interp(letter * 10 + int(match["step"]), list(_MASSES), list(_MASSES.values())))
    luminosity = mass**4 if 0.43 < mass < 2 else 1.4 * mass**3.5 if mass >= 2 else 0.23 * mass**2.3
    least_mass, least_au = _SWOLLEN.get(size, (0.0, 0.05))
    return Sun(_COLOURS[letter], round(max(mass, least_mass), 2), max(math.sqrt(luminosity), least_au))
