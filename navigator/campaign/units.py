"""Units of length, speed, acceleration and time, as people write them."""

import re
from typing import NamedTuple

from navigator.campaign.typed import read_number
from navigator.errors import NavigatorError

KM_AN_AU = 150_000_000  # as the maps measure it
KM_A_PARSEC = 3.0856775814914e13
_LIGHT = 299_792.458 * 3600
_METRES_A_SECOND_SQUARED = 3600 * 3600 / 1000


class Unit(NamedTuple):
    symbol: str
    size: float  # in kilometres and hours
    lengths: int  # the power of length in it
    times: int  # and of time
    spellings: str  # a regular expression, in small letters

    @property
    def dimension(self) -> tuple[int, int]:
        return self.lengths, self.times


# By a word that a formula can hold. A unit comes before any other whose spelling begins its own.
UNITS = {
    "mps2": Unit("m/s²", _METRES_A_SECOND_SQUARED, 1, -2, r"m ?/ ?s(?:²|2|\*\*2|\^2|/s)"),
    "g": Unit("g", 9.80665 * _METRES_A_SECOND_SQUARED, 1, -2, r"g|gees?"),
    "kps": Unit("km/s", 3600, 1, -1, r"km ?/ ?s|kps"),
    "kph": Unit("km/h", 1, 1, -1, r"km ?/ ?h|kph"),
    "mps": Unit("m/s", 3.6, 1, -1, r"m ?/ ?s"),
    "c": Unit("c", _LIGHT, 1, -1, r"c"),
    "km": Unit("km", 1, 1, 0, r"km|kilomet(?:re|er)s?"),
    "m": Unit("m", 0.001, 1, 0, r"m|met(?:re|er)s?"),
    "mile": Unit("miles", 1.609344, 1, 0, r"miles?"),
    "au": Unit("AU", KM_AN_AU, 1, 0, r"aus?"),
    "ls": Unit("light seconds", _LIGHT / 3600, 1, 0, r"light[- ]?seconds?"),
    "ly": Unit("ly", _LIGHT * 24 * 365.25, 1, 0, r"ly|light[- ]?years?"),
    "pc": Unit("pc", KM_A_PARSEC, 1, 0, r"pc|parsecs?"),
    "year": Unit("years", 8760, 0, 1, r"years?|yrs?"),
    "week": Unit("weeks", 168, 0, 1, r"weeks?"),
    "day": Unit("days", 24, 0, 1, r"days?|d"),
    "hour": Unit("hours", 1, 0, 1, r"hours?|hrs?|h"),
    "minute": Unit("minutes", 1 / 60, 0, 1, r"minutes?|mins?"),
    "second": Unit("seconds", 1 / 3600, 0, 1, r"seconds?|secs?|s"),
}
_MEASURE = re.compile(r"([-+−]?[\d.,][\d., ]{0,40}?(?:e[-+]?\d{1,3})?) ?([a-z].{0,30})")
_KINDS = {(1, 0): "a distance", (0, 1): "a time", (1, -1): "a speed", (1, -2): "an acceleration", (0, 0): "a number"}


def unit_named(text: str) -> Unit | None:
    written = " ".join(text.lower().split())
    return next((unit for unit in UNITS.values() if re.fullmatch(unit.spellings, written)), None)


def split_measure(text: str) -> tuple[float, Unit] | None:
    """The number and the unit of text such as "1.5 g". None if it is not of that form."""
    match = _MEASURE.fullmatch(" ".join(text.lower().split()))
    unit = match and unit_named(match[2])
    return (read_number(match[1]), unit) if match and unit else None


def read_measure(text: str, unit: str, *, whole: bool = False) -> float:
    """A number in the given unit, which may be typed in another of its kind: "1 g" is 9.80665 in m/s²."""
    wanted = unit_named(unit)
    if not wanted or not (measure := split_measure(text)):
        return read_number(text.strip().removesuffix(unit) or text, whole=whole)
    amount, typed = measure
    if typed.dimension != wanted.dimension:
        raise NavigatorError(f"“{text}” is {kind_of(typed.dimension)}, and this is {kind_of(wanted.dimension)}.")
    value = float(f"{amount * typed.size / wanted.size:.12g}")
    if whole and not value.is_integer():
        raise NavigatorError(f"“{text}” is {value:g} {unit}, which is not a whole number.")
    return int(value) if whole else value


def kind_of(dimension: tuple[float, float]) -> str:
    return next((kind for known, kind in _KINDS.items() if known == dimension), "a mixture of units")
