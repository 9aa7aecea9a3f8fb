"""Formulas as people type them, and suggestions for names that they mistype."""

import re
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches

_QUOTED = re.compile(r"""('[^']*'|"[^"]*")""")
_QUOTES = str.maketrans("‘’“”", "''\"\"")
_SIGNS = str.maketrans({"×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "^": "**", "≤": "<=", "≥": ">=", "≠": "!="})
_SPANS = {"s": "second", "sec": "second", "h": "hour", "hr": "hour", "hrs": "hour", "mins": "minute"}
_SPAN = r"(?:second|minute|hour|day|week)"
_WORDS = r"(?:and|or|not|if|else|in)"
# In order. Each turns one way of speaking into arithmetic.
_REWRITES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"\s+", " "),
    (r"(?<![\w.])0+(?=\d)", ""),
    (r"(?<![\w.])(\d*)d%", r"\1d100"),
    (r"(?<![\w.])(\d*)d(\d+)\b", lambda found: f"dice({found[1] or 1}, {found[2]})"),
    (r"(?<=[\d)]) ?x ?(?=[\d(])|(?<=[\w)]) x (?=[\w(])", " * "),
    (r"(?<![<>=!])=(?!=)", "=="),
    (r"\btrue\b", "yes"),
    (r"\bfalse\b", "no"),
    (r"(?<=\d) ?(s|sec|h|hrs?|mins)\b", lambda found: f" {_SPANS[found[1]]}"),
    (r"(?<=\d) ?min\b", " minute"),
    (rf"(?<![a-z_])({_SPAN})s\b", r"\1"),
    (r" (?:per|an?|each) (?:parsec|pc|hex|square)\b", " * distance"),
    (r" (?:per|a|each) (?:jump|trip)\b", ""),
    (rf"\ban? (?={_SPAN}\b)", "1 "),
    (r"(?<=[\d)]) fuel\b", ""),
    (rf"(?<=\d)(?={_SPAN}\b)", " "),
    (rf"(\b(?!{_WORDS}\b)\w+|\)) ({_SPAN})\b", r"\1 * \2"),
)


def strict(text: str) -> str:
    """In the syntax that simpleeval reads: "1d6 days a parsec" is "dice(1, 6) * day * distance"."""
    return _outside_quotes(text.translate(_QUOTES), _rewritten).strip()


def substituted(text: str, values: Mapping[str, object]) -> str:
    """The formula with these names replaced by their values."""

    def put(part: str) -> str:
        return re.sub(r"\b[a-z_]\w*", lambda word: f"({values[word[0]]!r})" if word[0] in values else word[0], part)

    return _outside_quotes(strict(text), put)


def suggestion(word: str, known: Iterable[str]) -> str:
    """The nearest of the known words as a question, or else all of them."""
    options = {one.casefold(): one for one in known}
    if near := get_close_matches(word.casefold(), options, 1, 0.7):
        return f"Did you mean “{options[near[0]]}”?"
    return f"Choose from {', '.join(options.values())}." if options else "There are none yet."


def _outside_quotes(text: str, change: Callable[[str], str]) -> str:
    return "".join(part if at % 2 else change(part) for at, part in enumerate(_QUOTED.split(text)))


def _rewritten(text: str) -> str:
    text = text.lower().translate(_SIGNS)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return text
