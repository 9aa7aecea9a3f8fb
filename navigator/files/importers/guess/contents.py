"""Roles that no header gives, found in what a table's own cells hold."""

import re

from navigator.campaign.parts.locations import NAV_SQUARES
from navigator.files.importers.guess.axes import find_axes
from navigator.files.importers.guess.columns import MOST, Columns, is_name, is_orbit
from navigator.files.importers.read import cells
from navigator.files.importers.read.roles import SAYS_LANES, heads

_FOUR_DIGITS = re.compile(r"\d{4}").fullmatch
_ON_NAV_MAP = {"x": "square-x", "y": "square-y"}


def read_contents(guess: Columns) -> None:
    if guess.kind == "systems" and not guess.placed:
        if guess.take("square", "") or guess.take("orbit", "", is_orbit):
            found = {column: guess.roles[column] for column in guess.of("square", "orbit")}
            guess.recast("places", found, "Holds places in a system")
            guess.take("kind", "Holds kinds of place", _is_place_kind)
        else:
            _find_position(guess)
    elif guess.kind == "systems":
        find_axes(guess)
    if guess.kind in ("systems", "places"):
        _find_name(guess)
    if guess.kind == "systems":
        _find_id(guess)
    if guess.has("x") and guess.has("y"):
        [x], [y] = guess.of("x"), guess.of("y")
        if guess.share(x, cells.is_column_letter) > MOST:
            guess.roles[x], guess.roles[y] = "grid-x", "grid-y"
        elif not any(guess.words):
            guess.take("grid", "Holds grid squares")


def _is_place_kind(cell: str) -> bool:
    return " " not in cell.replace(" point", "") and bool(cells.PLACE_KIND.read(cell))


def _find_position(guess: Columns) -> None:
    free, header = guess.free(), guess.table.header
    for column in free:
        said = heads(header[column], "xy")
        if guess.share(column, _FOUR_DIGITS) >= 0.7 and (said or guess.share(column, lambda cell: cell < "1")):
            guess.give(column, "hex", "Holds hexes")
            return
    find_axes(guess)
    if guess.placed or (SAYS_LANES.search(" ".join(guess.words)) and not guess.has("name")):
        return  # In a table of lanes, what look like squares are likelier their names or ids.
    squares = [column for column in free if guess.share(column, cells.square_in)]
    if not all(re.search("(?<!gr)id$", guess.words[column]) for column in squares):
        guess.by_figures = guess.take("grid", "Holds grid squares")


def _find_name(guess: Columns) -> None:
    def merit(column: int) -> tuple[int, bool]:
        names = set(filter(is_name, guess.samples[column]))
        return round(len(names) / guess.height * 4), guess.share(column, _is_proper) > MOST

    wordy = [column for column in guess.free() if guess.share(column, is_name) >= MOST]
    wordy = [column for column in wordy if guess.share(column, cells.square_in) < 0.7]
    if not wordy or guess.has("name") or any(guess.share(column, _is_proper) >= MOST for column in guess.of("id")):
        return
    best = max(wordy, key=merit)
    named_by_id = any(guess.share(column, is_name) >= MOST for column in guess.of("id"))
    # Under a header that is no word for a name, only values that differ from row to row can be names.
    least = (
        (4, True) if named_by_id or (guess.table.from_json and any(guess.words)) else (3 if any(guess.words) else 1,)
    )
    if merit(best) >= least:
        guess.give(best, "name", "Holds words that differ from row to row")


def _is_proper(cell: str) -> bool:
    """Whether it is written as a name is, and not as a key such as "new_bel"."""
    return is_name(cell) and cell != cell.lower() and "_" not in cell


def _find_id(guess: Columns) -> None:
    for column in guess.free():
        counts = column == 0 and not guess.words[0] and guess.share(0, str.isdigit) == 1
        unique = len(set(guess.samples[column])) == guess.height
        if (counts or guess.words[column].endswith("id")) and unique and not guess.has("id"):
            guess.give(column, "id", "Differs from row to row")


def try_as_nav_points(guess: Columns) -> None:
    def on_nav_map(cell: str) -> bool:
        return cell.isdecimal() and len(cell) < 9 and int(cell) < NAV_SQUARES

    axes = {column: _ON_NAV_MAP[guess.roles[column]] for column in guess.of(*_ON_NAV_MAP)}
    if len(axes) == 2 and all(guess.share(column, on_nav_map) >= 0.7 for column in axes):
        guess.recast("places", axes, "Holds squares of a nav map")
        _find_name(guess)
