"""Rounding as the rules mean it, and numbers as people read them."""

import math
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

# Rounding first to this many places keeps floating point from tipping a half or a whole.
_PLACES = 9
_HOURS_A_YEAR = 365 * 24
WHOLE_DAYS_FROM = 14 * 24  # hours. People give a longer time than this in days alone.


def nearest(value: float | Fraction) -> int:
    """Halves round up."""
    return math.floor(round(float(value), _PLACES) + 0.5)


def down(value: float | Fraction) -> int:
    return math.floor(round(float(value), _PLACES))


def up(value: float | Fraction) -> int:
    return math.ceil(round(float(value), _PLACES))


def number(value: float | Fraction, places: int = 2) -> str:
    """Thousands grouped, no trailing zeros, a true minus sign."""
    return _number(float(value), places)


@lru_cache(1024)  # a long route says the same few figures at every stage
def _number(value: float, places: int) -> str:
    text = f"{value:,.{places}f}"
    text = text.rstrip("0").rstrip(".") if "." in text else text
    return "0" if text == "-0" else text.replace("-", "−")


def signed(value: float | Fraction) -> str:
    return ("+" if value >= 0 else "") + number(value)


def count(amount: float, noun: str, plural: str = "") -> str:
    return f"{number(amount)} {noun if amount == 1 else plural or noun + 's'}"


def percent(chance: float | Fraction) -> str:
    """Never 0% or 100% unless it is so."""
    points = round(float(chance) * 100, _PLACES)
    if 0 < points < 0.1:
        return "<0.1%"
    if 99.9 < points < 100:
        return ">99.9%"
    return f"{number(points, 0 if 10 <= points <= 99 else 1)}%"


@lru_cache(1024, typed=True)
def duration(hours: float | Fraction) -> str:
    """To the minute, such as "7 d 22 h 49 min". This is for the log and the working; forecasts use `rough_duration`."""
    seconds = nearest(hours * 3600)
    if 0 < seconds < 60:
        return f"{seconds} s"
    whole_hours, minutes = divmod(nearest(hours * 60), 60)
    years, whole_hours = divmod(whole_hours, _HOURS_A_YEAR)
    days, whole_hours = divmod(whole_hours, 24)
    if days and minutes and not (years or whole_hours):
        return f"{days} d 0 h {minutes} min"  # at a glance, "1 d 21 min" reads as 21 hours
    parts = [(years, "y"), (days, "d")] if years else [(days, "d"), (whole_hours, "h"), (minutes, "min")]
    return " ".join(f"{amount:,} {unit}" for amount, unit in parts if amount) or "0 min"


def rough_duration(hours: float | Fraction) -> str:
    """Rounded as people say it: "2 h 32 min", "3 d 5 h", "124 d" or "12 y"."""
    if hours >= 10 * _HOURS_A_YEAR:
        step = _HOURS_A_YEAR
    elif hours >= WHOLE_DAYS_FROM:
        step = 24
    elif hours >= 24:
        step = 1
    else:
        return duration(hours)
    return duration(nearest(hours / step) * step)


def worded(key: str) -> str:
    """A stored word as a label: `very-thin` is "Very thin"."""
    return key[:1].upper() + key[1:].replace("-", " ")


def fuel_used(fuel: float) -> str:
    """Such as "12 fuel" or, for less than none, "12 fuel taken on". It is empty for none."""
    return f"{number(abs(fuel))} fuel{' taken on' if fuel < 0 else ''}" if fuel else ""


def dotted(*parts: str) -> str:
    """Each part that is not empty, with a dot between them."""
    return " · ".join(filter(None, parts))


def spaced(*parts: str) -> str:
    """Each part that is not empty, with a space between them."""
    return " ".join(filter(None, parts))


def shortened(text: str, most: int) -> str:
    """On one line, and cut to that many letters with an ellipsis if it is longer."""
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[: most - 1]}…"


def from_to(*names: str) -> str:
    """Such as "A → B", or just "A" if they are the same."""
    return with_arrows(list(dict.fromkeys(filter(None, names))))


def with_arrows(named: Sequence[str]) -> str:
    """A name in a script that runs right to left is fenced off, or it would turn the arrows round."""
    turned = any(
        unicodedata.bidirectional(letter) in ("R", "AL") for name in named if not name.isascii() for letter in name
    )
    return "\u200e" + "\u200e → \u200e".join(named) if turned else " → ".join(named)
