"""Which column the lanes name their systems by: a name, an id, or the number of the row."""

import re

from navigator.files.importers.guess.columns import MOST, Columns
from navigator.files.importers.guess.known import Known, keys_in, mutual_share_of, row_numbers
from navigator.files.importers.read import cells
from navigator.files.importers.read.name_lists import names_in
from navigator.files.importers.read.roles import ENDS, SAYS_LANES, SAYS_MEASURE

JOINING = (*ENDS, "stops", "links")
_ONE_FIGURE = re.compile(r"-?\d+(,\d+|(,\d{3})+)?").fullmatch


def proposed(guess: Columns) -> list[int]:
    """The columns that lead to systems if their headers are to be believed."""
    hinted = [column for column in guess.unused() if SAYS_LANES.search(guess.words[column])]
    hinted = [column for column in hinted if guess.kind == "systems" and guess.share(column, str.isdigit) < 1]
    return guess.of(*JOINING) + [column for column in hinted if not SAYS_MEASURE.search(guess.words[column])]


def listed_keys(guess: Columns, columns: list[int] | None = None) -> list[str]:
    cells_of = (cell for column in columns or proposed(guess) for cell in guess.samples[column] if "://" not in cell)
    return [cells.key_of(name) for cell in cells_of for name in names_in(cell, str.isalnum)]


def uneven_lists(guess: Columns) -> list[int]:
    """The unused columns that hold lists of more than one length, as links do and colours or positions do not."""
    lengths = {c: {len(names_in(cell, str.isalnum)) for cell in guess.samples[c][:40]} for c in guess.unused()}
    return [column for column, own in lengths.items() if len(own) > 1 and guess.share(column, _ONE_FIGURE) < 1]


def find_key(guess: Columns, lanes: list[Columns], *, by_row: bool) -> None:
    """Lanes may go by any column that differs from row to row or, if `by_row`, by the rows' own numbers."""
    if guess.has("record"):
        return
    groups = [(one, proposed(one)) for one in lanes]
    groups += [(guess, [column]) for column in proposed(guess) or ([] if lanes else uneven_lists(guess))]
    for table, columns in groups:
        if columns and _find_key_to(guess, listed_keys(table, columns), columns if table is guess else [], by_row):
            return


def _find_key_to(guess: Columns, names: list[str], own: list[int], by_row: bool) -> bool:
    """Says whether the names now lead to systems. `own` are the table's columns that they came from."""
    best = sum(map(Known([guess]).finds, names))
    if best == len(names):
        return bool(names)
    found = best > MOST * len(names)
    best = max(best, int(MOST * len(names)))
    for column in filter(guess.is_unique, guess.free()):
        if column not in (*own, *proposed(guess)):
            met = sum(map(keys_in(guess, column).__contains__, names))
            if met > best:
                best = met
                found = True
                guess.give(column, "id", "The lanes go by it")
    if by_row and "id" not in guess.chosen.values():
        counts = {first: sum(map(row_numbers(guess, first).__contains__, names)) for first in (0, 1)}
        usual = 0 if guess.table.from_json else 1
        first = max(counts, key=lambda first: (counts[first], mutual_share_of(guess, own, first), first == usual))
        if counts[first] > max(best, 0.9 * len(names)):
            guess.counted_from = first
            return True
    return found
