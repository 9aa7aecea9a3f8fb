"""Values as people type them, and limits as people read them."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from navigator.errors import NavigatorError
from navigator.figures import number

T = TypeVar("T")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_YES = ("yes", "y", "true", "on", "x", "1")
_NO = ("no", "n", "false", "off", "0")
_LIMITS = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than"}
_HOURS_IN = {"second": 1 / 3600, "minute": 1 / 60, "hour": 1.0, "day": 24.0, "week": 168.0, "year": 8760.0}
_SPELLINGS = {
    "second": "s sec secs second seconds",
    "minute": "m min mins minute minutes",
    "hour": "h hr hrs hour hours",
    "day": "d day days",
    "week": "w wk wks week weeks",
    "year": "y yr yrs year years",
    "turn": "turn turns",
    "month": "mo month months",
}
_UNITS = {spelling: unit for unit, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_COUNTS = {"a": 1, "an": 1} | {
    word: value
    for value, word in enumerate(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1)
}
_PART = re.compile(rf"(\d++(?:[.,]\d++)*+|\.\d++|(?:{'|'.join(_COUNTS)})\b)[ -]?([a-z]++)\.?(?:[ ,]++(?:and )?)?")


def read_number(text: str, *, whole: bool = False) -> float:
    """Takes a decimal comma, grouped thousands and a true minus sign."""
    digits = "".join(text.split()).replace("−", "-")
    if _GROUPED.fullmatch(digits):
        if not whole and digits.count(",") == 1 and "." not in digits:
            choices = f"{digits.replace(',', '')} or {digits.replace(',', '.')}"
            raise NavigatorError(f"“{text}” could mean {choices}. Write one of those.")
        digits = digits.replace(",", "")
    try:
        value = float(digits.replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value) or (whole and not value.is_integer()):
        raise NavigatorError(f"“{text}” is not a {'whole ' if whole else ''}number.")
    return int(value) if whole else value


def _parts(text: str) -> list[tuple[str, str]]:
    """Each amount with its unit; none unless the whole text is made of them."""
    typed = " ".join(text[:200].lower().split())
    typed = re.sub(r"(h ?\d\d?)$", r"\1 min", typed)  # 2h30
    parts = _PART.findall(typed)
    if _PART.sub("", typed) or len(text) > 200 or not all(unit in _UNITS for _, unit in parts):
        return []
    return [(amount, _UNITS[unit]) for amount, unit in parts]


def is_duration(text: str) -> bool:
    """Whether it gives its units, as "14 d" does."""
    return bool(_parts(text))


def read_duration(text: str, units: Mapping[str, float] | None = None) -> float:
    """In hours, from "14 d", "2 weeks", "1 d 6 h", "2h30", "1:30" or bare hours. `units` are a calendar's own."""
    hours_in = _HOURS_IN | dict(units or {})
    if clock := re.fullmatch(r"\s*(\d{1,9}):([0-5]\d)\s*h?\s*", text):
        return int(clock[1]) + int(clock[2]) / 60
    if not (parts := _parts(text)):
        if re.fullmatch(r"[-−+\d.,\s]+(e[-+]?\d+)?", text):
            return read_number(text)
        raise NavigatorError(f"“{text}” is not a length of time. Write one as 14 d, 2 h 30 min or 3 weeks.")
    if unknown := next((unit for _, unit in parts if unit not in hours_in), None):
        raise NavigatorError(f"A {unknown} has no set length here. Write “{text.strip()}” in days or hours.")
    return round(sum((_COUNTS.get(amount) or read_number(amount)) * hours_in[unit] for amount, unit in parts), 9)


def read_choice(text: str, choices: Sequence[T]) -> T:
    wanted = re.sub(r"[\s_]+", "-", text.strip().lower())
    for choice in choices:
        if str(choice).lower() == wanted:
            return choice
    raise NavigatorError(f"“{text}” is not one of {', '.join(map(str, choices))}.")


def read_yes_no(text: str) -> bool:
    word = text.strip().lower()
    if word not in (*_YES, *_NO):
        raise NavigatorError(f"“{text}” is neither yes nor no.")
    return word in _YES


def reworded(error: Exception) -> str:
    """msgspec's complaint about one value, to follow that value's name."""
    text = str(error).split(" - at `")[0]
    if limit := re.fullmatch(r"Expected `\w+`( of length)? ([<>]=?) (\S+)", text):
        return f"must be {_LIMITS[limit[2]]} {number(float(limit[3]), 6)}{' long' if limit[1] else ''}."
    return f"is not valid: {text.rstrip('.')}."
