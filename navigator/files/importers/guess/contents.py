"""Roles that no header gives, found in what a table's own cells hold."""

import re

from navigator.campaign.parts.locations import NAV_SQUARES
from navigator.files.importers.guess.columns import MOST, Columns, is_name, is_orbit
from navigator.files.importers.read import cells
from navigator.files.importers.read.roles import SAYS_LANES, heads

_OTHER_AXES = re.compile(
    r"(?i)\b(lon|lng|long|longitude|lat|latitude|col|column|row|east|north|ns|ew|across|down|horizontal|vertical"
    r"|coreward|rimward|spinward|trailing|[xy]\d?)\b"
)
_UPRIGHT = re.compile("(hex|grid|map)?(lat|row|north|ns|down|vertical|coreward|rimward|y|.*y$)")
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
    numeric = [column for column in free if guess.share(column, cells.is_number) >= 0.7]
    if any(guess.words):  # figures under other headers, such as population and size, are no position
        numeric += [column for column in free if guess.share(column, cells.is_column_letter) == 1]
        numeric = [column for column in numeric if _OTHER_AXES.search(header[column].replace("_", " "))]
    if pairs := [(column, column + 1) for column in sorted(numeric) if column + 1 in numeric]:
        # Whole numbers are the likelier to be ids, and above all in the first column.
        x, y = min(pairs, key=lambda pair: (sum(guess.share(c, str.isdigit) == 1 for c in pair), pair[0] == 0))
        x, y = (y, x) if _UPRIGHT.match(guess.words[x]) else (x, y)
        guess.give(x, "x", "One of two columns of figures")
        guess.give(y, "y", "One of two columns of figures")
    elif SAYS_LANES.search(" ".join(guess.words)) and not guess.has("name"):
        return  # its squares are likelier the names or ids of lanes
    elif not all(
        re.search("(?<!gr)id$", guess.words[column]) for column in free if guess.share(column, cells.square_in)
    ):
        guess.take("grid", "Holds grid squares")


def _find_name(guess: Columns) -> None:
    def merit(column: int) -> tuple[int, bool]:
        names = set(filter(is_name, guess.samples[column]))
        return round(len(names) / guess.height * 4), any(name != name.lower() for name in names)

    wordy = [column for column in guess.free() if guess.share(column, is_name) >= MOST]
    wordy = [column for column in wordy if guess.share(column, cells.square_in) < 0.7]
    named_by_id = any(guess.share(column, is_name) >= MOST for column in guess.of("id"))
    if wordy and not guess.has("name") and not named_by_id and not (guess.table.from_json and any(guess.words)):
        best = max(wordy, key=merit)
        # Under a header that is no word for a name, only values that differ from row to row can be names.
        if merit(best)[0] >= (3 if any(guess.words) else 1):
            guess.give(best, "name", "Holds words that differ from row to row")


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
