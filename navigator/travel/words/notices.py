"""News for the GM, with many notices of one kind told as one line."""

from collections.abc import Iterable, Sequence
from typing import Self

_MOST_NAMED = 4


class Notice(str):
    """A sentence about one ship that remembers its parts, such as "Lark", "has arrived" and "have arrived".

    With no plural, its words are a whole sentence that follows the name and a colon.
    """

    subject: str
    kind: tuple[str, str]

    def __new__(cls, subject: str, words: str, plural: str = "") -> Self:
        notice = super().__new__(cls, _line([subject], words, plural))
        notice.subject = subject
        notice.kind = words, plural
        return notice


def listed(names: Sequence[str], most: int = 0) -> str:
    """Such as "A, B and C", or with `most` "A, B and 7 more"."""
    if most and len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return f"{', '.join(names[:-1])} and {names[-1]}" if names[1:] else "".join(names)


def lines_of(notices: Iterable[str]) -> list[str]:
    """Each kind is told once, where it first came. Plain text is passed on as it is."""
    kinds: dict[str | tuple[str, str], dict[str, None]] = {}
    for notice in notices:
        if isinstance(notice, Notice):
            kinds.setdefault(notice.kind, {})[notice.subject] = None
        else:
            kinds.setdefault(notice, {})
    return [kind if isinstance(kind, str) else _line(list(subjects), *kind) for kind, subjects in kinds.items()]


def _line(subjects: Sequence[str], words: str, plural: str) -> str:
    names = listed(subjects, _MOST_NAMED)
    if not plural:
        return f"{names}: {words}"
    return f"{names} {plural if subjects[1:] else words}."
