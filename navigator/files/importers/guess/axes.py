"""Which columns place the systems. Where more than one pair could, the GM is asked."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

import numpy as np

from navigator.campaign.parts.shapes import Floats
from navigator.files.importers.guess.columns import MOST, Columns
from navigator.files.importers.notices import Mend
from navigator.files.importers.read import cells
from navigator.files.importers.read.roles import POSITIONS, SAYS_MEASURE

Pair = tuple[int, int]  # The column that runs across the map, and the one that runs up or down it.

# Two headers name a pair of axes if they differ in nothing but such a pair of words.
_AXIS_WORDS = (
    *(("x", "y"), ("left", "top"), ("across", "down"), ("horizontal", "vertical"), ("east", "north"), ("ew", "ns")),
    *(("lon", "lat"), ("lng", "lat"), ("long", "lat"), ("longitude", "latitude"), ("col", "row"), ("column", "row")),
    *(("spinward", "coreward"), ("trailing", "rimward"), ("trailing", "coreward"), ("spinward", "rimward")),
)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")
# Words beside an axis that say how it is measured. Any other word, as in "label x", may say what else it places.
_MEASURED_IN = frozenset(("pixel", "pixels", "px", "screen", "image", "map", "grid", "hex", "coord", "coords", "pos"))
_ONE_FIGURE = re.compile(r"[-+]?[\d.,]+").fullmatch
_BRACKETED = re.compile(r"[(\[]").match
_ENOUGH = 4  # rows, before their figures can show that they are no position
_MOST_OBLONG = 20  # times as wide as it is tall


def find_axes(guess: Columns) -> None:
    """Headers that name a pair of axes come first. Without any header, the figures alone have to show it."""
    if set(guess.chosen.values()) & set(POSITIONS) or guess.table.given or guess.has("record"):
        return
    named = list(_named_pairs(guess))
    if guess.placed:
        _check_headed(guess, named)
    elif named:
        pairs = _without_fractions(guess, named)
        bare = len(set(_words_of(guess, pairs[0][0])) - _MEASURED_IN) == 1
        _choose(guess, pairs, "Named as a pair of axes", [] if bare else possible_positions(guess))
    elif not any(guess.words):
        pairs = list(_adjacent_pairs(guess))
        plausible = _plausible(guess, pairs)
        points = [column for column in guess.unused() if _holds_points(guess, column)]
        pairs = plausible or (pairs if guess.height < _ENOUGH * 2 and not points else [])
        _choose(guess, pairs, "One of two columns of figures", [_mend_by_point(guess, column) for column in points])
        if len(points) == 1 and not pairs:
            guess.give(points[0], "xy", "Holds pairs of figures")
        guess.by_figures = guess.placed


def possible_positions(guess: Columns) -> list[Mend]:
    """Ways to place the systems of a table in which nothing is headed as a position."""
    unnamed = [c for c in guess.unused() if not SAYS_MEASURE.search(word := guess.words[c]) and not word.endswith("id")]
    pairs = _plausible(guess, [pair for pair in _adjacent_pairs(guess) if set(pair) <= set(unnamed)])
    return [
        *(_mend_by_point(guess, column) for column in unnamed if _holds_points(guess, column)),
        *(_mend(guess, pair) for pair in pairs),
    ]


def _holds_points(guess: Columns, column: int) -> bool:
    points = []
    for cell in guess.samples[column]:
        with suppress(ValueError):
            if not _ONE_FIGURE(cell):
                points.append(cells.axes_in(cell))
    alike = len(points) >= 0.9 * len(guess.samples[column]) and len(set(map(len, points))) == 1
    return alike and _draws_a_map(np.array(points)[:, :2])


def _mend_by_point(guess: Columns, column: int) -> Mend:
    return guess.mend(f"Positions from {guess.named(column)}", xy=column)


def _check_headed(guess: Columns, named: list[Pair]) -> None:
    """A plain "X" and "Y" outrank any other pair, unless they are only fractions of a picture's sides."""
    if not (guess.has("x") and guess.has("y")):
        return
    headed = (guess.of("x")[0], guess.of("y")[0])
    pairs = _without_fractions(guess, list(dict.fromkeys([headed, *named])))
    plain = re.fullmatch("x(pc|ly)?", guess.words[headed[0]])
    if pairs != [headed] and not (plain and headed in pairs):
        _choose(guess, pairs, "Named as a pair of axes")


def _choose(guess: Columns, pairs: list[Pair], reason: str, rivals: Sequence[Mend] = ()) -> None:
    for x, y in pairs[:1]:
        guess.give(x, "x", reason)
        guess.give(y, "y", reason)
    mends = [_mend(guess, pair) for pair in pairs]
    # Only the first few may be shown, and figures in brackets are the likeliest position of all.
    mends = sorted([*mends[:1], *rivals, *mends[1:]], key=lambda one: not guess.share(one.columns[0][2], _BRACKETED))
    if len(readings := dict.fromkeys(mends)) > 1:
        question = f"In {guess.table.name}, more than one pair of columns could be the systems' positions."
        guess.ask(question, *readings)


def _mend(guess: Columns, pair: Pair) -> Mend:
    return guess.mend(f"Positions from {guess.named(pair[0])} and {guess.named(pair[1])}", x=pair[0], y=pair[1])


def _words_of(guess: Columns, column: int) -> tuple[str, ...]:
    return tuple(word.casefold() for word in _WORD.findall(re.sub(r"\(.*?\)", "", guess.table.header[column])))


def _named_pairs(guess: Columns) -> Iterator[Pair]:
    def holds_axis(column: int) -> bool:
        return guess.share(column, cells.is_number) >= 0.7 or guess.share(column, cells.is_column_letter) == 1

    columns = {_words_of(guess, c): c for c in sorted([*guess.unused(), *guess.of("x", "y")]) if holds_axis(c)}
    for words, column in columns.items():
        for across, down in _AXIS_WORDS:
            twin = tuple(down if word == across else word for word in words)
            if twin != words and twin in columns:
                yield column, columns[twin]


def _adjacent_pairs(guess: Columns) -> Iterator[Pair]:
    numeric = [column for column in guess.unused() if guess.share(column, cells.is_number) >= 0.7]
    pairs = [(left, right) for left, right in pairwise(numeric) if right == left + 1]
    # Whole numbers are the likelier to be ids, and above all in the first column.
    yield from sorted(pairs, key=lambda pair: (sum(guess.share(c, str.isdigit) == 1 for c in pair), pair[0] == 0))


def _plausible(guess: Columns, pairs: list[Pair]) -> list[Pair]:
    """Those that would draw a map. Where both columns of a pair are written alike, it outranks the others."""
    plausible = [pair for pair in pairs if _draws_a_map(_points(guess, pair))]
    alike = [pair for pair in plausible if len({bool((axis % 1).any()) for axis in _points(guess, pair).T}) == 1]
    return alike or plausible


def _draws_a_map(points: Floats) -> bool:
    """Whether these could be positions. They are not if they pile up, lie along a line, or only count the rows."""
    if len(points) < _ENOUGH:
        return len(points) > 0
    if len(np.unique(points, axis=0)) <= MOST * len(points):
        return False
    for axis in points.T:
        counts_rows = len(np.unique(np.diff(axis))) == 1
        if counts_rows or (len(points) >= 2 * _ENOUGH and len(np.unique(axis)) <= 2):
            return False
    spreads = np.ptp(points, axis=0)
    return bool(spreads.max() <= _MOST_OBLONG * spreads.min())


def _without_fractions(guess: Columns, pairs: list[Pair]) -> list[Pair]:
    """Fractions of a picture's width and height would squash the map, so any other pair is better."""
    whole = [pair for pair in pairs if ((points := _points(guess, pair)) < 0).any() or (points > 1).any()]
    return whole or pairs


def _points(guess: Columns, pair: Pair) -> Floats:
    points = []
    for row in guess.sampled:
        with suppress(ValueError):
            points.append([cells.number_in(row[column], guess.table.mark or ".") for column in pair])
    return np.array(points, float).reshape(-1, 2)
