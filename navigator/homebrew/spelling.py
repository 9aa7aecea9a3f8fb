"""Formulas as people type them, and suggestions for names that they mistype."""

import re
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches

from navigator.campaign.units import UNITS
from navigator.dice.notation import DICE_IN_TEXT

Rewrites = tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...]

_QUOTED = re.compile(r"""('[^']*'|"[^"]*")""")
_QUOTES = str.maketrans("‘’“”", "''\"\"")
_SIGNS = str.maketrans({"×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "^": "**", "≤": "<=", "≥": ">=", "≠": "!="})
SPANS = ("second", "minute", "hour", "day", "week")
_SHORT_SPANS = {"s": "second", "sec": "second", "h": "hour", "hr": "hour", "hrs": "hour", "mins": "minute"}
_SPAN = rf"(?:{'|'.join(SPANS)})"
_WORDS = r"(?:and|or|not|if|else|in)"
_VALUE = rf"(\b(?!{_WORDS}\b)\w+|\))"  # the end of one, such as a number, a name or a closing bracket
_EACH = r"(?:for each|for every|per|each|every)"
_NUMBER = r"\d+(?:\.\d+)?"
# The spans above are plain numbers of hours. These units depend on what the rule measures distance in.
_MEASURES = {word: unit for word, unit in UNITS.items() if word not in SPANS}
_MEASURE = "|".join(f"(?P<{word}>{unit.spellings})" for word, unit in _MEASURES.items())
_LENGTH = "|".join(unit.spellings for unit in UNITS.values() if unit.dimension == (1, 0))
_PERCENT = rf"(?<![\w.])({_NUMBER})%"
# A percentage that does not say what it is of. Between two numbers the sign is a remainder instead.
BARE_PERCENT = re.compile(rf"(?<!\*)(?<!\* ){_PERCENT}(?= ?$| ?[),]| [-+] | (?:{_EACH}|in|if|else)\b)")

# In order. Each turns one way of speaking into arithmetic.
_REWRITES: Rewrites = (
    (r"\s+", " "),
    (r"(?<![\w.])0+(?=\d)", ""),
    (r"(?<![\w.])(\d*)d%", r"\1d100"),
    (r"(?<=[\d)]) ?x ?(?=[\d(])|(?<=[\w)]) x (?=[\w(])", " * "),
    (r"\btrue\b", "yes"),
    (r"\bfalse\b", "no"),
    (r"(?<=\d) ?(s|sec|h|hrs?|mins)\b", lambda found: f" {_SHORT_SPANS[found[1]]}"),
    (r"(?<=\d) ?min\b", " minute"),
    (r"(?<=\d) d\b(?!\()", " day"),
    (r"\blight ?(second|year)", r"light\1"),
    (rf"(?<![a-z_])({_SPAN})s\b", r"\1"),
    (rf"(?<=\d)(?={_SPAN}\b)", " "),
    (rf"\bhalf (?:an? (?={_SPAN}\b)|the (?=time\b))", "0.5 * "),
    (BARE_PERCENT.pattern, r"(\1 / 100 * time)"),
    (rf"{_PERCENT} of (?:the )?", r"(\1 / 100) * "),
    (rf"{_PERCENT}(?= ?$| ?[*/),]| [-+] | (?:{_EACH}|in|if|else)\b)", r"(\1 / 100)"),
    (rf" (?:{_EACH}|an?) (?:parsec|pc|hex|square)\b", " * distance"),
    (rf" (?:{_EACH}|an?) ({_LENGTH})\b", r" * distance / 1 \1"),
    (rf" {_EACH} ({_NUMBER}) ?({_LENGTH}|hexes|squares)\b", r" * distance / \1 \2"),
    (r"(?<=[\d)]) (?:hex|hexes|squares?)\b", ""),
    (rf" (?:{_EACH}|a) (?:jump|trip)\b", ""),
    (r"(?<=[\d)]) (?:fuel|damage|dice|die)\b", ""),
    (rf"{_VALUE} (?:{_EACH}|an?) ({_SPAN})\b", r"\1 * time / \2"),
    (rf" {_EACH} (?:extra success|success after the first)\b", " * extra"),
    (rf" {_EACH} success\b", " * successes"),
    (rf" {_EACH} (?:1|one)\b(?! ?[\d.])", " * ones"),
    (rf" {_EACH} (\d+) ?$", r" * faces(\1)"),
    (rf" {_EACH} (?:of )?(?:the )?(?!{_WORDS}\b)(?=[a-z])", " * "),
    (rf"\ban? (?={_SPAN}\b)", "1 "),
    (rf"{_VALUE} ({_SPAN})\b", r"\1 * \2"),
    (DICE_IN_TEXT, r"dice('\g<0>')"),
    (r"(?<![<>=!])=(?!=)", "=="),
    (r"\bin hostile territory\b", "in a hostile"),
    (rf"{_VALUE} in an? (\w+)", r"\1 * crosses('\2')"),
    (r"\bin an? (\w+)", r"crosses('\1')"),
    (r"\b(crosses|store) ?\( ?([a-z][\w -]*?) ?\)", r"\1('\2')"),
)


def strict(text: str) -> str:
    """As arithmetic: "1d6 days a parsec" is "dice('1d6') * day * distance". A second pass changes nothing."""
    return _outside_quotes(text.translate(_QUOTES), _rewritten).strip()


def as_python(text: str) -> str:
    """In the syntax that Python parses. A unit becomes an attribute, `(2).au`, so that it binds before `/` does."""

    def attached(part: str) -> str:
        part = re.sub(r"(?<![\w.])(\d*\.?\d+(?:e[-+]?\d+)?)(?=[acgklmpy])", r"\1 ", part)
        return re.sub(rf"{_VALUE} (?:{_MEASURE})(?![\w(])", lambda found: f"{found[1]} .{found.lastgroup}", part)

    return _outside_quotes(strict(text), attached)


def substituted(text: str, values: Mapping[str, object]) -> str:
    """The formula with these names replaced by their values."""
    return _with_each_name(text, lambda name: f"({values[name[0]]!r})" if name[0] in values else name[0])


def with_units(text: str, units: Mapping[str, str]) -> str:
    """The formula with each of these names followed by its unit, unless it already is."""

    def put(name: re.Match[str]) -> str:
        unit = units.get(name[0], "")
        said = re.match(rf" (?:\* )?{re.escape(unit.removesuffix('s'))}s?(?!\w)", name.string[name.end() :])
        return f"({name[0]} {unit})" if unit and not said else name[0]

    return _with_each_name(text, put)


def suggestion(word: str, known: Iterable[str]) -> str:
    """The nearest of the known words as a question, or else all of them."""
    options = {one.casefold(): one for one in known}
    if near := get_close_matches(word.casefold(), options, 1, 0.7):
        return f"Did you mean “{options[near[0]]}”?"
    return f"Choose from {', '.join(options.values())}." if options else "There are none yet."


def _with_each_name(text: str, change: Callable[[re.Match[str]], str]) -> str:
    """A word that follows a number is a unit, and one before a bracket is a function. Neither is a name."""
    return _outside_quotes(strict(text), lambda part: re.sub(r"(?<![\d)] )\b[a-z_]\w*+(?!\()", change, part))


def _outside_quotes(text: str, change: Callable[[str], str]) -> str:
    return "".join(part if at % 2 else change(part) for at, part in enumerate(_QUOTED.split(text)))


def _rewritten(text: str) -> str:
    text = text.lower().translate(_SIGNS)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return text
