"""Which columns join systems. A header only proposes that one does: most of its values must name systems."""

import re
from itertools import takewhile

from navigator.files.importers.guess.columns import MOST, Columns, is_name
from navigator.files.importers.guess.known import Known, keys_in, mutual_share, row_numbers
from navigator.files.importers.notices import Doubt
from navigator.files.importers.read import cells
from navigator.files.importers.read.name_lists import names_in
from navigator.files.importers.read.roles import ENDS, SAYS_LANES, heads

JOINING = (*ENDS, "stops", "links")
_NAMES_SYSTEMS = "Most of it names systems"
_VIA = re.compile(r"(via|through)\d*")
_ARROW = re.compile(r"->|→|↔")
# Figures match ids by chance, so they count only under a header that speaks of one system.
_ONE_SYSTEM = re.compile(r"(system|star|node|world|planet|hex)(id)?\d*$|^$")


def proposed(guess: Columns) -> list[int]:
    """The columns that lead to systems if their headers are to be believed."""
    hinted = [column for column in guess.unused() if SAYS_LANES.search(guess.words[column])]
    hinted = [column for column in hinted if guess.kind == "systems" and guess.share(column, str.isdigit) < 1]
    return guess.of(*JOINING) + hinted


def listed_keys(guess: Columns) -> list[str]:
    cells_of = (cell for column in proposed(guess) for cell in guess.samples[column] if "://" not in cell)
    return [cells.key_of(name) for cell in cells_of for name in names_in(cell, str.isalnum)]


def find_key(guess: Columns, naming: list[Columns], *, by_row: bool) -> None:
    """Lanes may go by any column that differs from row to row or, if `by_row`, by the rows' own numbers."""
    names = [name for one in naming for name in listed_keys(one)]
    if not names or guess.has("record"):
        return
    best = sum(map(Known([guess]).finds, names))
    if best == len(names):
        return
    best = max(best, int(MOST * len(names)))
    for column in filter(guess.is_unique, guess.free()):
        if column not in proposed(guess) and (met := sum(map(keys_in(guess, column).__contains__, names))) > best:
            best = met
            guess.give(column, "id", "The lanes go by it")
    if by_row and "id" not in guess.chosen.values():
        counts = {first: sum(map(row_numbers(guess, first).__contains__, names)) for first in (0, 1)}
        usual = 0 if guess.table.from_json else 1
        first = max(counts, key=lambda first: (counts[first], _mutual_by_row(guess, first), first == usual))
        if counts[first] > max(best, 0.9 * len(names)):
            guess.counted_from = first


def _mutual_by_row(guess: Columns, first: int) -> float:
    rows, columns = enumerate(guess.table.rows[:2000], first), proposed(guess)
    return mutual_share({(str(n), to) for n, row in rows for c in columns for to in names_in(row[c], str.isalnum)})


def find_lanes(guess: Columns, known: Known) -> None:
    """In a table that has no positions, and whose headers do not say where its lanes run or say so wrongly."""
    if run := _numbered_neighbours(guess):
        guess.recast("systems", {**dict.fromkeys(run, "links"), run[0] - 1: "name"}, "Numbered after the system's name")
    said = guess.of(*JOINING)
    if guess.table.given or (said and (not known or guess.kind == "systems" or known.share(guess, *said) > MOST)):
        return
    if not known:
        if not guess.placed:
            _find_among_itself(guess)
        return
    columns = [column for column, role in enumerate(guess.headed_as("lanes")) if role in ("", "name", *JOINING)]
    columns = [column for column in columns if guess.chosen.get(column, "any") and _may_name(guess, column)]
    named = [column for column in columns if known.share(guess, column) > MOST]
    lists = [column for column in named if known.has_lists(guess, column, 0.25)]
    ends = [column for column in named if column not in lists]
    before = [column for column in range(named[0] if named else 0) if guess.share(column, is_name) > MOST]
    of_lanes = not any(guess.words) or bool(said) or _speaks_of_lanes(guess)
    if len(named) > 1 and not before and _lists_neighbours(guess, named, bool(lists), known):
        guess.recast("systems", {**dict.fromkeys(named, "links"), named[0]: "name"}, _NAMES_SYSTEMS)
    elif len(ends) == 2 and not lists and (of_lanes or not before):
        _as_lanes(guess, dict(zip(ends, ("from", "to"), strict=True)), _NAMES_SYSTEMS)
    elif (lists or len(ends) > 2) and (of_lanes or guess.share((lists or ends)[0], _ARROW.search) > MOST):
        _as_lanes(guess, dict.fromkeys(lists or ends, "stops"), _NAMES_SYSTEMS)
    elif len(ends) == 1 and of_lanes and not said and _has_a_stop_to_a_row(guess, ends[0]):
        _as_lanes(guess, {ends[0]: "stops"}, _NAMES_SYSTEMS)
    elif len(ends) > 1 and not said:
        flags = f"{guess.flag('from', ends[0])} {guess.flag('to', ends[1])}"
        told = f"{guess.named(ends[0])} and {guess.named(ends[1])}"
        guess.doubts.append(
            Doubt(f"In {guess.table.name}, {told} name systems, but were not taken for lanes ({flags}).")
        )
    elif lists and not said:
        _doubt_unused(guess, lists[0], "stops")


def _numbered_neighbours(guess: Columns) -> list[int]:
    """Columns headed 1, 2, 3 or A, B, C after a column of names, unless those are the names of lanes."""
    words = guess.words
    start = next((at for at in range(1, len(words)) if words[at : at + 2] in (["1", "2"], ["a", "b"])), 0)
    if not start or guess.chosen.keys() & {start, start + 1}:
        return []
    run = list(takewhile(lambda at: words[at].isdigit() or len(words[at]) == 1, range(start, len(words))))
    own = keys_in(guess, start - 1) & set().union(*(keys_in(guess, column) for column in run))
    said = heads(guess.table.header[start - 1], "system") and guess.share(start, is_name) > MOST
    return run if said or (own and guess.share(start - 1, is_name) > MOST) else []


def _may_name(guess: Columns, column: int) -> bool:
    word, figures = guess.words[column], guess.share(column, str.isdigit) > MOST
    return not figures or len(guess.words) == 2 or guess.roles[column] in JOINING or bool(_ONE_SYSTEM.search(word))


def _speaks_of_lanes(guess: Columns) -> bool:
    return any(map(SAYS_LANES.search, (guess.table.title, *guess.words)))


def _lists_neighbours(guess: Columns, named: list[int], has_lists: bool, known: Known) -> bool:
    """A row to each system, with those next to it in one cell or across the row."""
    first, *others = named
    if not guess.is_unique(first) or (len(others) == 1 and not has_lists):
        return False
    pairs = {
        (cells.key_of(row[first]), cells.key_of(name))
        for row in guess.table.rows[:2000]
        for column in others
        for name in names_in(row[column], known.finds)
    }
    unheaded = not any(guess.words[column] for column in others)
    return mutual_share(pairs) > MOST or (unheaded and heads(guess.table.header[first], "name"))


def _has_a_stop_to_a_row(guess: Columns, stop: int) -> bool:
    roles = guess.headed_as("lanes", {stop: "stops"})
    return "order" in roles or ("name" in roles and len(set(guess.samples[roles.index("name")])) < guess.height)


def _find_among_itself(guess: Columns) -> None:
    """With no systems known, the evidence is that the table's own columns share names."""
    columns = [c for c in guess.of("", "name", "id") if guess.samples[c] and guess.chosen.get(c, "any")]
    wordy = [column for column in columns if not any(guess.words) or guess.share(column, is_name) > MOST]
    if arrows := [column for column in columns if guess.share(column, _ARROW.search) > MOST]:
        _as_lanes(guess, {arrows[0]: "stops"}, "Holds arrows between names")
    if arrows or len(wordy) < 2 or "parent" in guess.headed_as("places"):  # moons name planets
        return
    first = keys_in(guess, wordy[0])
    own = Known([], lambda name: cells.key_of(name) in first)
    named = [column for column in wordy if own.share(guess, column) > MOST]
    if len(named) > 1 and _lists_neighbours(guess, named, own.has_lists(guess, named[1], 0), own):
        named += [column for column in wordy[1:] if column < named[-1] or own.share(guess, column)]
        guess.recast("systems", {**dict.fromkeys(named, "links"), named[0]: "name"}, "Names the table's own rows")
    elif first & keys_in(guess, wordy[1]) and _may_be_ends(guess, *wordy[:2]):
        _as_lanes(guess, {wordy[0]: "from", wordy[1]: "to"}, "Shares names with the other end")


def _may_be_ends(guess: Columns, first: int, second: int) -> bool:
    filled = min(len(guess.samples[first]), len(guess.samples[second])) > MOST * guess.height
    return filled and not heads(guess.table.header[first], "name")


def _as_lanes(guess: Columns, found: dict[int, str], reason: str) -> None:
    guess.recast("lanes", dict.fromkeys(guess.of(*ENDS), "") | found, reason)
    for column in guess.of(*ENDS):
        if column not in found:
            guess.give(column, "", "")
    if not any(guess.words):
        guess.take("kind", "Holds kinds of lane", lambda cell: " " not in cell and cells.LANE_KIND.read(cell))
        guess.take("name", "Holds words", is_name)


def confirm_lanes(guess: Columns, known: Known) -> None:
    if not known or guess.has("line"):
        return
    for column in guess.unused():
        if _VIA.fullmatch(guess.words[column]) and known.share(guess, column) > MOST:  # or it is only the means
            guess.give(column, "stops", _NAMES_SYSTEMS)
    share = known.share(guess, *guess.of(*JOINING))
    plainly = guess.has(*ENDS) or _speaks_of_lanes(guess)
    if share <= (0 if plainly else MOST):
        guess.skip("it does not name the map's systems")
    if plainly and guess.skipped and guess.table.rows:
        told = f"{guess.table.name} looks like lanes, but none of its ends is a system's name or id"
        guess.doubts.append(Doubt(f"{told} (--map id=COLUMN or --map name=COLUMN for the systems)."))


def confirm_links(guess: Columns, known: Known) -> None:
    """A column that names systems under any other header, such as "Capital", is only pointed out."""
    hinted = proposed(guess)
    for column in sorted({*guess.of("links"), *guess.unused()} - set(guess.chosen)):
        if not guess.samples[column] or (column not in hinted and not _may_list(guess, column, known)):
            continue
        share = known.share(guess, column)
        if share > MOST and column in hinted:
            guess.give(column, "links", _NAMES_SYSTEMS)
        elif share > MOST:
            _doubt_unused(guess, column, "links")
        elif guess.roles[column] and (guess.placed or len(known.tables) > 1) and any(known.listed(guess, column)):
            guess.give(column, "", "Too little of it names systems")
            told = (
                f"In {guess.table.name}, only {share:.0%} of {guess.named(column)} names systems, so it gave no lanes"
            )
            guess.doubts.append(Doubt(f"{told} ({guess.flag('links', column)})."))


def _may_list(guess: Columns, column: int, known: Known) -> bool:
    """Not if it is single figures, or only repeats each row's own name."""
    if guess.share(column, cells.is_number) > MOST or guess.share(column, lambda cell: "://" in cell) > MOST:
        return False
    rows = [row for row in guess.table.rows[:300] if row[column]]
    own = [[cells.key_of(row[at]) for at in guess.of("name", "id")] for row in rows]
    repeats = sum(
        any(key and key in cells.key_of(row[column]) for key in keys if not key.isdigit())
        for row, keys in zip(rows, own, strict=True)
    )
    return repeats <= MOST * len(rows) and (guess.share(column, is_name) > MOST or known.has_lists(guess, column))


def _doubt_unused(guess: Columns, column: int, role: str) -> None:
    guess.reasons[column] = "Names systems: are these lanes?"
    told = f"In {guess.table.name}, {guess.named(column)} names systems, but was not taken for lanes"
    guess.doubts.append(Doubt(f"{told} ({guess.flag(role, column)})."))
