"""What a cell says, however it was typed. Readers raise `ValueError` for a cell that does not say it."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from navigator.campaign.fields import Point
from navigator.campaign.naming.names import folded
from navigator.campaign.records import Atmosphere, Known, LaneKind, PlaceKind, StarClass
from navigator.files.importers.read.units import HOURS, PARSECS

T = TypeVar("T")
_LARGEST = 1e30
_NUMBER = re.compile(r"([-+]?)(\d[\d.,]*|[.,]\d+)(e[-+]?\d+)?(-?)([a-z][a-z-]*)?")
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "—": "-", " ": None, "'": None, "’": None})
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")  # 1,234 may be a decimal or thousands
_GROUPED = re.compile(r"\d{1,3}([.,]\d{3})+")
_RESPELT = re.compile(r"\d{1,15}\.0+|\d(\.\d+)?e\+0?\d")
_SQUARE = re.compile(r"(-?)([a-z]{1,2})[-_:/.,]?(\d{1,3})|(-?)([a-z]{1,2})-(-\d{1,3})")
_HEX = re.compile(r"(\d{1,2})(\d\d)(?:\.0)?|(\d{3})(\d{3})|(\d{1,3})[-,;:](\d{1,3})|(\d\d)\.(\d\d)")
_CLOCK = re.compile(r"(?:(\d+) days?,? )?(\d+):([0-5]\d)(?::([0-5]\d))?")
_SEXAGESIMAL = re.compile(r"([-+]?)(\d{1,3})[ :h°d]+(\d\d?(?:\.\d+)?)(?:[ :m'′]+(\d\d?(?:\.\d+)?))?[ ms'′\"″]*")
# What databases and spreadsheets write in a cell that has no value.
NO_VALUE = frozenset(("", "NULL", "null", "NaN", "nan", "\\N"))
_SPACED = re.compile(r"\d +[\d.]")
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufeff\u200b\ud800-\udfff]")


class Cell(NamedTuple):
    """A square or a hex of the galaxy's grid, counted from 1."""

    column: int
    row: int


def tidied(text: str) -> str:
    """Accents in one piece, ordinary spaces, and no control characters."""
    return unicodedata.normalize("NFC", _CONTROLS.sub("", text)).replace("\xa0", " ")


def _bare(text: str) -> str:
    return (text if text.isascii() else unicodedata.normalize("NFKC", text)).translate(_TYPOGRAPHY).lower()


def _parts(text: str) -> re.Match[str] | None:
    bare = _bare(text)
    return _NUMBER.fullmatch("-" + bare[1:-1] if bare[:1] + bare[-1:] == "()" else bare)


def is_number(text: str) -> bool:
    return bool((parts := _parts(text)) and (not parts[5] or parts[5].rstrip("s") in (*PARSECS, "au", "km", "g")))


def is_whole(text: str) -> bool:
    return number_in(text).is_integer()


def unit_in(text: str) -> str:
    """What follows the number, such as "ly"."""
    return (parts[5] or "").replace("-", "").rstrip("s") if (parts := _parts(text)) else ""


def _own_mark(digits: str) -> str:
    """The decimal mark that these digits show to be in use, if they do."""
    last = max(".,", key=digits.rfind)
    if last not in digits or _EITHER.fullmatch(digits):
        return ""
    return last if digits.count(last) == 1 else ".,".replace(last, "")


def decimal_mark(cells: list[str], usual: str) -> str:
    """How to read the likes of 1,234, by what the other cells show. Raises with such a cell if they leave it open."""
    if not any("," in cell or cell.count(".") > 1 for cell in cells):
        return "."
    numbers = [parts[2] for cell in cells if (parts := _parts(cell))]
    shown = set(map(_own_mark, numbers)) - {""}
    if len(shown) == 1:
        return shown.pop()
    doubtful = next((digits for digits in numbers if "," in digits and _EITHER.fullmatch(digits)), "")
    if doubtful and not usual:
        raise ValueError(doubtful)
    return usual if doubtful else "."


def number_in(text: str, mark: str = ".", units: Mapping[str, float] | None = None) -> float:
    """`units` are those that may follow the number, with what each multiplies it by."""
    try:
        value = float(text) if mark == "." and "_" not in text else _typed_number(text, mark, units or {})
    except ValueError:
        value = _typed_number(text, mark, units or {})
    if not abs(value) < _LARGEST:
        raise ValueError(text)
    return value


def _typed_number(text: str, mark: str, units: Mapping[str, float]) -> float:
    if not (parts := _parts(text)) or (parts[5] and unit_in(text) not in units):
        raise ValueError(text)
    sign, digits, exponent, trailing_minus, unit = parts.groups("")
    whole, _, fraction = digits.partition(_own_mark(digits) or mark)
    if _GROUPED.fullmatch(whole):
        whole = whole.replace(",", "").replace(".", "")
    return float(f"{sign or trailing_minus}{whole}.{fraction}{exponent}") * (units[unit_in(text)] if unit else 1)


def axes_in(text: str) -> list[float]:
    """Reads two or three coordinates: (12.5, −3), 12.5 −3, 12.5:−3 or 12,5; −3; 7."""
    inside, marks = text.strip("()[]{}<> "), (";", "\n", "/", ":", "|", ", ", None, ",")
    parts = next((parts for mark in marks if len(parts := inside.split(mark)) > 1), [])
    if len(parts) not in (2, 3):
        raise ValueError(text)
    return [number_in(part) for part in parts]


def corners_in(text: str) -> list[Point]:
    return [(x, y) for x, y, *_ in map(axes_in, text.split("\n"))]


def is_sexagesimal(text: str) -> bool:
    return bool(_SEXAGESIMAL.fullmatch(text.replace("−", "-").replace("–", "-")))


def angle_in(text: str, mark: str = ".") -> float:
    """In hours or degrees, whichever it is written in: 6.75, 06 45 00, 6h45m or −16°42′58″."""
    if not (match := _SEXAGESIMAL.fullmatch(text.replace("−", "-").replace("–", "-"))):
        if _SPACED.search(text):  # Its spaces would be taken for those between thousands.
            raise ValueError(text)
        return number_in(text.rstrip("°h"), mark)
    sign, whole, minutes, seconds = match.groups("0")
    return (float(whole) + float(minutes) / 60 + float(seconds) / 3600) * (-1 if sign == "-" else 1)


def hours_in(text: str, mark: str = ".") -> float:
    """A time that gives its own unit: 30:00, 2 days or 1d 6h."""
    if clock := _CLOCK.fullmatch(text):
        days, hours, minutes, seconds = map(float, clock.groups("0"))
        return days * 24 + hours + minutes / 60 + seconds / 3600
    parts = re.split(r"(?<=[a-zA-Z]),? ?(?=\d)", text)
    if not all(map(unit_in, parts)):
        raise ValueError(text)
    return sum(number_in(part, mark, HOURS) for part in parts)


def is_column_letter(text: str) -> bool:
    return len(text) <= 2 and text.isascii() and text.isalpha()


def column_number(letters: str) -> int:
    return sum(26**place * (ord(letter) - ord("a") + 1) for place, letter in enumerate(reversed(letters.lower())))


def square_in(text: str) -> Cell:
    """K-9, k9 or (K 9)."""
    if not (match := _SQUARE.fullmatch(_bare(text).strip("()."))):
        raise ValueError(text)
    before_a, letters, row = match.groups()[:3] if match[2] else match.groups()[3:]
    column = column_number(letters)
    return Cell(1 - column if before_a else column, int(row))


def hex_in(text: str) -> Cell:
    """0101, the 101 that a spreadsheet makes of it, or A1."""
    if not (match := _HEX.fullmatch(_bare(text).rstrip("."))):
        return square_in(text)
    return Cell(*(int(part) for part in match.groups() if part))


def key_of(text: str) -> str:
    """What a name or an id is looked up by. A full stop after it is nothing, and 12.0 or 1.2E+01 is still 12."""
    key = folded(text if text.isascii() else unicodedata.normalize("NFKC", text).replace("–", "-"))
    key = key.rstrip(".") or key
    return f"{float(key):.0f}" if _RESPELT.fullmatch(key) and float(key).is_integer() else key


def letters_of(text: str) -> str:
    """Only its letters and digits, in lower case."""
    return re.sub(r"[\W_]", "", text.casefold())


def is_nothing(text: str) -> bool:
    """Empty, or what people type to say so."""
    return text.strip("-–—?.[] ").casefold() in ("", "none", "no", "n/a", "na", "nil", "null", "false")


class Words(Generic[T]):
    """Reads the first of some meanings whose pattern is found in a cell."""

    def __init__(self, patterns: Mapping[T, str]) -> None:
        self._patterns = {meaning: re.compile(pattern) for meaning, pattern in patterns.items()}
        self.read = lru_cache(maxsize=1000)(self._read)

    def _read(self, text: str) -> T:
        words = key_of(text).replace("-", " ").rstrip(".")
        for meaning, pattern in self._patterns.items():
            if pattern.search(words):
                return meaning
        raise ValueError(text)


_YES, _NO = r"^(y|yes|t|true|1|x|✓|✔|ja|oui|wahr|vrai)$", r"^(n|no|f|false|0|none|nein|non|falsch|faux| ?)$"
_STARS: dict[StarClass, str] = {
    "black-hole": r"black ?hole|^bh\b",
    "neutron-star": r"neutron|pulsar|^(ns|psr)\b",
    "white-dwarf": r"^\W*(white dwarf|d[abcoqz]?\d?\b)",
    "blue": r'^"?[ob](\d|$| [iv])|^\W*blue',
    "white": r'^"?[af](\d|$| [iv])|^\W*white',
    "yellow": r'^"?g(\d|$| [iv])|^\W*yellow',
    "orange": r'^"?k(\d|$| [iv])|^\W*orange',
    "red": r'^"?([mlt](\d|$| [iv])|bd\b)|^\W*(red|brown)\b',
}
_KNOWN: dict[Known, str] = {
    "hidden": rf"{_NO}|hidden|secret|^gm|\b(un|in|not? )(known|charted|visible|public|detected|discovered)",
    "detected": "detected|rumou?r",
    "charted": rf"{_YES}|^(charted|known|visible|public|discovered|players|all)$",
}
_LANES: dict[LaneKind, str] = {
    "wormhole": "worm ?hole",
    "minor": "minor|secondary|local|small",
    "major": "major|main|primary|trunk|super|x ?boat",
}
_PLACES: dict[PlaceKind, str] = {
    "jump-point": "jump|gate",
    "base": "base|station|port|outpost|refinery|depot|mine|yard",
    "gas-giant": "giant$|jovian",
    "moon": "moon|satellite",
    "star": r"\b(star|sun|primary)\b",
    "planet": "planet|world|rocky|terrestrial",
    "nav-point": "nav|point|buoy|beacon",
}
# Sectors Without Number exports its seven in the user's language, so those are known by their stems.
_ATMOSPHERES: dict[Atmosphere, str] = {
    "very-thin": "very ?thin|trace|airless ?(or )?thin|luftfrei|vide ou|desprovista|luftlös|próżni|безвоздуш",
    "very-thick": "very ?(thick|dense)|crushing",
    "none": rf"{_NO}|airless|vacuum",
    "thin": "thin|dünn|delgada|tunn|rzadk|разреж",
    "thick": "thick|dens[ea]|corrosiv|dicht|ätzend|lourde|tjock|frätande|gęst|żrąc|плотн|едк",
    "moderate": rf"{_YES}|moderate|standard|normal|breathe?able|earth|inert|invasiv"
    "|atembar|respirable|andning|oddych|дыхан",
}
FLAG = Words({True: _YES, False: _NO})
STAR = Words(_STARS)
KNOWN = Words(_KNOWN)
HIDDEN = Words({"charted": rf"{_NO}|^(visible|public|not (hidden|secret))$", "hidden": rf"{_YES}|hidden|secret"})
SAYS_SECRET = re.compile(r"(?i)hidden|secret|(gm|dm|referee)[ _-]?only")
MODEL = Words({"nav": "^nav", "orbits": "^orbit"})
PORT = Words({True: rf"{_YES}|^[a-d]$", False: _NO})
LANE_KIND = Words(_LANES)
MAJOR = Words({"major": rf"{_YES}|major", "minor": rf"{_NO}|minor"})
ONE_WAY = Words({True: rf"{_YES}|one ?way", False: rf"{_NO}|two ?way|both"})
TWO_WAY = Words({False: rf"{_YES}|two ?way|both", True: rf"{_NO}|one ?way"})
PLACE_KIND = Words(_PLACES)
ATMOSPHERE = Words(_ATMOSPHERES)
QUADRANT = Words({n: rf"^(q|quadrant)? ?({n}|{roman})$" for n, roman in enumerate(("i", "ii", "iii", "iv"), 1)})
