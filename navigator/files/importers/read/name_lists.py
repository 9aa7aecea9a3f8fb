"""Several systems named in one cell."""

import re
from collections.abc import Callable, Iterable

from navigator.files.importers.read.cells import is_nothing

# The least likely to be part of a name come first.
_MARKS = ("\n", "↔", "<->", "→", "->", "=>", ">", "|", ";", ",", " - ", " – ", " — ", " / ")
# These often are part of a name, so they divide only what is then all names.
_WEAK_MARKS = (" and ", "&", " to ", "/", "–", "-", " ")
_WRAPPING = re.compile(r"""^(and |[\[{'"\s])+|(\s*\([^()]*\)|[]}'"\s])$""")
_LIST = re.compile(r"(?s)\(.*\)|\[.*]|\{.*}")
_LONGEST = 2000  # letters, beyond which a part is prose


def separator_of(cells: Iterable[str]) -> str:
    text = "\0".join(cells)
    return next((mark for mark in _MARKS if mark in text), "\n")


def names_in(cell: str, known: Callable[[str], object], mark: str = "") -> list[str]:
    """`mark` is what divides most lists in its column. A name that is `known` is never taken apart."""
    if not cell or known(cell):
        return [cell] if cell else []
    if _LIST.fullmatch(cell):
        cell = cell[1:-1]
    parts = cell.split(mark if mark and mark in cell else separator_of([cell]))
    return [name for part in parts for name in _names(part.strip(), known)]


def _names(part: str, known: Callable[[str], object]) -> list[str]:
    if part and (known(part) or len(part) > _LONGEST):
        return [part]
    if is_nothing(part):
        return []
    bare = _WRAPPING.sub("", _WRAPPING.sub("", part))  # ['Oss'], or Oss (2 days)
    splits = ([piece.strip() for piece in bare.split(mark)] for mark in (*_MARKS, *_WEAK_MARKS))
    return next((pieces for pieces in splits if all(piece and known(piece) for piece in pieces)), [part])
