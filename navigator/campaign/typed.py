"""Values as people type them, and limits as people read them."""

import math
import re
from collections.abc import Sequence
from typing import TypeVar

from navigator.errors import NavigatorError
from navigator.figures import number

T = TypeVar("T")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_LIMITS = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than"}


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


def read_choice(text: str, choices: Sequence[T]) -> T:
    wanted = re.sub(r"[\s_]+", "-", text.strip().lower())
    for choice in choices:
        if str(choice).lower() == wanted:
            return choice
    raise NavigatorError(f"“{text}” is not one of {', '.join(map(str, choices))}.")


def reworded(error: Exception) -> str:
    """msgspec's complaint about one value, to follow that value's name."""
    text = str(error).split(" - at `")[0]
    if limit := re.fullmatch(r"Expected `\w+`( of length)? ([<>]=?) (\S+)", text):
        return f"must be {_LIMITS[limit[2]]} {number(float(limit[3]), 6)}{' long' if limit[1] else ''}."
    return f"is not valid: {text.rstrip('.')}."
