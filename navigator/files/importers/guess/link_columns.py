"""Which columns of a table of systems are links. The contents decide, whatever a column is called."""

import re
from collections import defaultdict

from navigator.files.importers.guess.columns import MOST, NAMES_SYSTEMS, Columns, is_name
from navigator.files.importers.guess.keys import proposed, uneven_lists
from navigator.files.importers.guess.known import Known, mutual_share, mutual_share_of
from navigator.files.importers.notices import Doubt
from navigator.files.importers.read import cells
from navigator.files.importers.read.roles import SAYS_MEASURE

_ALL = 0.9  # of a column's values, which leaves room for a few slips


def confirm_links(guess: Columns, known: Known, *, has_lanes: bool) -> None:
    """`has_lanes` says that another table gives lanes."""
    if not has_lanes and not guess.has("links") and not guess.has("id") and _find_own_key(guess, known):
        known = Known(known.tables, known.elsewhere)
    hinted = proposed(guess)
    groups = _groups(guess, known)
    unhinted: dict[tuple[int, ...], list[int]] = defaultdict(list)
    doubts = []
    for column in sorted({*guess.of("links"), *guess.unused()} - set(guess.chosen)):
        group = groups.get(column, [column])
        if not guess.samples[column] or (column not in hinted and not _may_list(guess, column, group, known)):
            continue
        share = known.share(guess, column)
        if share > MOST and column in hinted:
            guess.give(column, "links", NAMES_SYSTEMS)
        elif share > MOST and _names_groups(guess, column):
            told = f"{guess.named(column)} names systems, but was taken for the groups that they are in"
            guess.doubts.append(Doubt(f"In {guess.table.name}, {told}.", mends=(guess.mend("Lanes", links=column),)))
        elif share > MOST:
            unhinted[tuple(group)].append(column)
        elif guess.roles[column] and (guess.placed or len(known.tables) > 1) and any(known.listed(guess, column)):
            guess.give(column, "", "Too little of it names systems")
            told = f"only {share:.0%} of {guess.named(column)} names systems, so it gave no lanes"
            doubts.append(Doubt(f"In {guess.table.name}, {told}."))
    alone = len(unhinted) == 1 and not has_lanes and not guess.has("links")
    for columns in unhinted.values():
        named = guess.named(columns[0])
        as_links = guess.mend(f"{named} as lanes", links=columns)
        if alone and _are_plainly_links(guess, columns, known):
            for column in columns:
                guess.give(column, "links", "All of it names systems")
        else:
            as_detail = guess.mend(f"{named} as a detail", detail=columns)
            guess.ask(
                f"In {guess.table.name}, {named} names systems, which may or may not be lanes.", as_links, as_detail
            )
    if not (guess.table.from_json and guess.has("links")):  # Another key of the same objects has the links.
        guess.doubts += doubts


def _groups(guess: Columns, known: Known) -> dict[int, list[int]]:
    """For each column that names systems, those that are judged with it, as "Thread 1" is with "Thread 2"."""
    alike: dict[tuple[str, bool], list[int]] = defaultdict(list)
    for column in guess.unused():
        by_chance = known.by_chance(guess, column)
        is_whole_list = not guess.words[column] and known.has_lists(guess, column, 0.25)
        if known.share(guess, column) >= (_ALL if by_chance else MOST) and not is_whole_list:
            alike[re.sub(r"\d", "", guess.words[column]), by_chance].append(column)
    for (stem, by_chance), group in alike.items():
        # No header tells links from ratings here, but links run both ways more often once a rating is left out.
        for column in list(group) if by_chance and not stem else ():
            rest = [other for other in group if other != column]
            if mutual_share_of(guess, rest, guess.counted_from) > mutual_share_of(guess, group, guess.counted_from):
                group.remove(column)
    return {column: group for group in alike.values() for column in group}


def _find_own_key(guess: Columns, known: Known) -> bool:
    """Whether some columns name the table's rows by another, which then holds the ids."""
    unused = [column for column in guess.unused() if known.share(guess, column) < _ALL]
    keyed = [column for column in guess.free() if column in unused and guess.is_unique(column)]
    for key in keyed[:4] if len(unused) > 1 else ():
        keys = {row[key] for row in guess.table.rows}
        naming = [
            c for c in unused if guess.samples[c] != guess.samples[key] and guess.share(c, keys.__contains__) >= _ALL
        ]
        if naming and "1" in keys:  # Small figures match by chance, unless the links also run both ways.
            pairs = {(row[key], row[column]) for row in guess.table.rows for column in naming if row[column]}
            naming = naming if mutual_share(pairs) > MOST else []
        if naming:
            guess.give(key, "id", "The lanes go by it")
            return True
    return False


def _may_list(guess: Columns, column: int, group: list[int], known: Known) -> bool:
    """Whether it could be links. It is not if its figures match ids by chance, or it repeats each row's own name."""
    if guess.share(column, lambda cell: "://" in cell) > MOST or known.share(guess, column) <= MOST:
        return False
    if known.by_chance(guess, column):
        if known.share(guess, column) < _ALL or SAYS_MEASURE.search(guess.words[column]):
            return False
        numbered = len(group) > 1 and bool(guess.words[column])
        return numbered or column in uneven_lists(guess) or mutual_share_of(guess, group, guess.counted_from) > MOST
    if known.has_lists(guess, column, 0.25):
        return True
    rows = [row for row in guess.sampled if row[column]]
    repeats = sum(_is_own(guess, row, column) for row in rows)
    return repeats <= MOST * len(rows) and guess.share(column, lambda cell: is_name(cell) or cell.isdigit()) > MOST


def _is_own(guess: Columns, row: list[str], column: int) -> bool:
    return any(cells.key_of(row[column]) == cells.key_of(row[own]) for own in guess.of("name", "id"))


def _names_groups(guess: Columns, column: int) -> bool:
    """Whether it holds groups named after their capitals: it has few names, and each is in its own row too."""
    values = set(guess.samples[column])
    if len(values) > MOST * len(guess.samples[column]):
        return False
    own = {row[column] for row in guess.table.rows if _is_own(guess, row, column)}
    return len(values & own) > MOST * len(values)


def _are_plainly_links(guess: Columns, columns: list[int], known: Known) -> bool:
    if mutual_share_of(guess, columns, guess.counted_from) > MOST:  # The others may lead off the edge of the map.
        return True
    if known.share(guess, *columns) < _ALL:
        return False
    names = [name for names in known.listed(guess, *columns) for name in names]
    # Many rows that name the same few systems may be naming their capitals or their markets.
    varied = len(set(names)) > MOST * min(len(names), guess.height)
    return varied and not any(known.by_chance(guess, column) for column in columns)
