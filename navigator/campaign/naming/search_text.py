"""Comparing and sorting names as people do, whatever their accents, case or punctuation."""

import re
from collections.abc import Collection
from functools import lru_cache

from anyascii import anyascii

_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum())
_DIGITS = re.compile(r"\d+")


def plain(text: str) -> str:
    """Letters and digits alone: "Al-Qaṣr" is "alqasr". A name of nothing but signs keeps them."""
    letters = text if text.isascii() else anyascii(text)
    return letters.encode().translate(None, _PUNCTUATION).decode().lower() or text.strip()


def sort_key(text: str) -> str:
    """Dictionary order, with "Nav 2" before "Nav 10" and the nameless last."""
    letters = plain(text)
    if letters.isalpha():
        return letters
    return _numbers_padded(letters) or "\uffff"


@lru_cache(maxsize=10_000)
def _numbers_padded(letters: str) -> str:
    return _DIGITS.sub(lambda digits: digits[0].zfill(12), letters)


def slips(wanted: str, spellings: Collection[str]) -> list[list[str]]:
    """The plain spellings one slip away, and for a long name those two away. A wrong digit is another name."""
    from rapidfuzz import process  # late: the first frame does not need it
    from rapidfuzz.distance import OSA

    allowed = 0 if len(wanted) < 4 else 1 if len(wanted) < 8 else 2
    if not allowed:
        return []
    near = process.extract(wanted, list(spellings), scorer=OSA.distance, score_cutoff=allowed, limit=200)
    alike = [(spelling, far) for spelling, far, _ in near if _DIGITS.findall(spelling) == _DIGITS.findall(wanted)]
    groups = [[spelling for spelling, far in alike if far == distance] for distance in range(1, allowed + 1)]
    return [group for group in groups if group]
