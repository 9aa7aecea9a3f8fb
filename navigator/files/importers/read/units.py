"""Units, as a header or a cell gives them."""

import re
import unicodedata
from collections.abc import Mapping

_LY = 1 / 3.261563777
KM_AN_AU = 149_597_870.7
_G = 9.80665
# Each is by the unit's letters, less any plural s.
PARSECS = {"pc": 1.0, "parsec": 1.0, "kpc": 1e3, "kiloparsec": 1e3, "ly": _LY, "lightyear": _LY, "kly": 1e3 * _LY}
KM = {"km": 1.0, "kilometre": 1.0, "kilometer": 1.0, "mkm": 1e6, "gm": 1e6, "m": 1e-3, "mi": 1.609344, "mile": 1.609344}
KM |= {"au": KM_AN_AU, "astronomicalunit": KM_AN_AU, "lightsecond": 299_792.458, "lightminute": 60 * 299_792.458}
GRAVITIES = {"g": 1.0, "earth": 1.0, "standard": 1.0, "%": 0.01, "n/kg": 1 / _G}
GRAVITIES |= {"m/s2": 1 / _G, "ms-2": 1 / _G, "cm/s2": 0.01 / _G, "ft/s2": 0.3048 / _G}
HOURS = {"min": 1 / 60, "minute": 1 / 60, "h": 1.0, "hr": 1.0, "hour": 1.0, "d": 24.0, "day": 24.0, "week": 168.0}
_TIMES = {"thousand": 1e3, "1000": 1e3, "million": 1e6, "mio": 1e6, "mil": 1e6, "billion": 1e9}
_POWER = re.compile(r"(?:10\^?|1e\+?)([1-9]\d?)")
_BRACKETS = re.compile(r"[(\[](.*?)[)\]]")
_NO_UNIT = re.compile(r"up|down|in|of|x|galactic|coord\w*|position|(map |game )?units?|mean|avg|approx|1|")


def unit_of(header: str, units: Mapping[str, float]) -> float | None:
    """What a header's unit multiplies by, as in "Orbit (million km)" or "x_ly"; None if it names none.

    Raises `ValueError`, with the words, for anything in brackets that is not one of `units`.
    """
    text = unicodedata.normalize("NFKC", header[:200]).casefold().replace("−", "-").replace("s^", "s")
    text = re.sub(r"(light|astronomical)[ _-]", r"\1", text)
    words = re.findall(r"%|[a-z]+/s2|n/kg|ms-2|10\^?\d+|1e\+?\d+|\d+|[a-z]+", text)
    bare = (word.removesuffix("s") for word in words)
    if not (unit := next((one for word in bare for one in (word, word.lstrip("xyz")) if one in units), "")):
        said = " ".join(_BRACKETS.findall(text))
        if not all(map(_NO_UNIT.fullmatch, re.split("[, ]+", said))):
            raise ValueError(said)
        return None
    factor = units[unit]
    for word in words:
        power = _POWER.fullmatch(word)
        factor *= _TIMES.get(word.removesuffix("s")) or (10.0 ** int(power[1]) if power else 1)
    return factor
