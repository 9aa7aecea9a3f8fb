"""Names that can be said aloud at the table."""

import re
from collections.abc import Iterator
from random import Random

# Each part is listed as often as it should come up.
_SOUNDS = """
    b br c ch d dr f g h h j k k kh l l m m n n p ph qu r r s s sh st t t th tr v v y z
    a a a a e e e e i i o o o u ae ai ei
    b d d g k l l l ll lm lt lv m m n n nd nt r r r rd rn rr rv s sk ss st t th v x z
    a a a ae ai al an ar as ax e ea el en eon er es eth i ia ia il in ion ir is is o on or os um un us yn
"""
_ONSETS, _VOWELS, _JOINS, _ENDINGS = (line.split() for line in _SOUNDS.strip().splitlines())
_TITLES = ("New {}", "Far {}", "{} Major", "{} Minor", "{} Reach", "{} Gate", "{} Deep", "{}'s Star", "{}'s Rest")
_UNSUITABLE = re.compile(
    "an[ua][sl]|pen[ia]s|vagi|n[ie]g|fag|[fc]u[kn]|shit|tit|^ass|[pu]i?ss[eiy]|se[mx]|"
    "n[aeo]z|k[ai]k|quu|pa?edo|pak|moron|rap[ei]|negr"
)
_BATCH = 256


def words(random: Random) -> Iterator[str]:
    """No word comes twice. They grow longer as the short ones run out."""
    used: set[str] = set()
    while True:
        parts = (_ONSETS + [""] * 8, _VOWELS, _JOINS, "aeio", "dlmnrrstv", _ENDINGS)
        long_share = min(0.25 + len(used) / 100_000, 0.9)
        for onset, vowel, join, link, turn, end in zip(*(random.choices(p, k=_BATCH) for p in parts), strict=True):
            middle = link + turn if random.random() < long_share and turn not in join and len(vowel) == 1 else ""
            word = onset + vowel + join + middle + end
            if len(word) > 3 and word not in used and not _UNSUITABLE.search(word):
                used.add(word)
                yield word.capitalize()


def system_names(random: Random, words: Iterator[str]) -> Iterator[str]:
    for word in words:
        yield random.choice(_TITLES).format(word) if random.random() < 0.08 else word


def numeral(number: int) -> str:
    """The Roman numeral for a number up to 39."""
    tens, units = divmod(number, 10)
    return "X" * tens + ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")[units]
