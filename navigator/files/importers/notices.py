"""What an import skipped or guessed, by row and cause."""

from collections.abc import Iterable
from typing import NamedTuple

from navigator.figures import shortened


class Where(NamedTuple):
    source: str
    at: int | str = ""  # a row's number, or the name of a part of the file

    @property
    def part(self) -> str:
        return f"row {self.at}" if isinstance(self.at, int) else self.at

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.source, self.part]))


class Notice(NamedTuple):
    where: Where
    cause: str  # the same words for the same cause, so that notices can be grouped
    detail: str = ""

    def __str__(self) -> str:
        return ": ".join(filter(None, [str(self.where), self.cause, self.detail]))


class Mend(NamedTuple):
    """Choices that might settle a doubt. None is offered before it has been tried."""

    title: str
    columns: tuple[tuple[str, str, int], ...] = ()  # Each is a table's name, a role and a column.
    skip: tuple[str, ...] = ()
    use: tuple[str, ...] = ()

    def then(self, more: "Mend") -> "Mend":
        title = f"{self.title}; {more.title[:1].lower()}{more.title[1:]}"
        return Mend(title, self.columns + more.columns, self.skip + more.skip, self.use + more.use)


class Doubt(NamedTuple):
    """A reason to think that the result is wrong, in one line."""

    text: str
    grave: bool = False  # it is probably wrong, and is refused
    mends: tuple[Mend, ...] = ()
    asks: bool = False  # Its mends are rival readings, and the GM must choose if more than one of them works.
    telling: bool = False  # It is a sign of a misreading, so advice that leads to it is not given.


def quoted(text: str) -> str:
    """On one line, and short enough for a message."""
    return f"“{shortened(text[:200], 60)}”"


def grouped(notices: Iterable[Notice]) -> list[list[Notice]]:
    """Those of one cause together."""
    groups: dict[str, list[Notice]] = {}
    for notice in notices:
        groups.setdefault(notice.cause, []).append(notice)
    return list(groups.values())


def in_one_line(group: list[Notice]) -> str:
    """The first, and how many there are."""
    return f"{group[0]} (and {len(group) - 1:,} more like it)" if len(group) > 1 else str(group[0])
