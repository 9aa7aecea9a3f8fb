"""News for the GM, with many notices of one kind told as one line."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

_MOST_NAMED = 4


class Notice(NamedTuple):
    """A sentence in parts, such as "Lark", "has arrived" and "have arrived".

    With no plural, its words are a whole sentence that follows the name and a colon.
    """

    subject: str
    words: str
    plural: str = ""


def listed(names: Sequence[str], most: int = 0) -> str:
    """Such as "A, B and C", or with `most` "A, B and 7 more"."""
    if most and len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return f"{', '.join(names[:-1])} and {names[-1]}" if names[1:] else "".join(names)


def lines_of(notices: Iterable[Notice | str]) -> list[str]:
    """Each kind is told once, where it first came. Plain text is passed on as it is."""
    kinds: dict[str | tuple[str, str], dict[str, None]] = {}
    for notice in notices:
        if isinstance(notice, Notice):
            kinds.setdefault((notice.words, notice.plural), {})[notice.subject] = None
        else:
            kinds.setdefault(notice, {})
    return [kind if isinstance(kind, str) else _line(list(subjects), *kind) for kind, subjects in kinds.items()]


def _line(subjects: Sequence[str], words: str, plural: str) -> str:
    names = listed(subjects, _MOST_NAMED)
    if not plural:
        return f"{names}: {words}"
    return f"{names} {plural if subjects[1:] else words}."
