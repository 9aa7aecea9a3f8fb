"""Which tables are of lanes, and which columns hold their ends. Most of such a column must name systems."""

import re
from itertools import pairwise, takewhile

from navigator.files.importers.guess.columns import MOST, NAMES_SYSTEMS, Columns, is_name
from navigator.files.importers.guess.contents import read_contents
from navigator.files.importers.guess.keys import JOINING
from navigator.files.importers.guess.known import Finder, Known, keys_in, mutual_share
from navigator.files.importers.notices import Doubt
from navigator.files.importers.read import cells
from navigator.files.importers.read.json_rows import ONLY_SECRET
from navigator.files.importers.read.name_lists import names_in
from navigator.files.importers.read.roles import ENDS, SAYS_LANES, SAYS_MEASURE, heads

_VIA = re.compile(r"(via|through)\d*")
_GROUP = re.compile(r"|(solar|star)?systems|stars|worlds|planets|members|stops")
_ARROW = re.compile(r"->|→|↔")
# Figures match ids by chance, so they count only under a header that speaks of one system.
_ONE_SYSTEM = re.compile(r"(system|star|node|world|planet|hex)(id)?\d*$")


def find_lanes_by_any_key(guess: Columns, systems: list[Columns], elsewhere: Finder | None) -> None:
    """With no header to go by, lanes may name the systems by a column that nothing yet marks as their ids."""
    before = list(guess.doubts)
    find_lanes(guess, Known(systems, elsewhere))
    for table in systems:
        doubted = table.of("x", "y") if table.by_figures and table.doubts else []  # One may hold the ids after all.
        spare = [c for c in [*table.free(), *doubted] if table.is_unique(c) and table.share(c, _is_fraction) < MOST]
        spare = [column for column in spare if not SAYS_MEASURE.search(table.words[column]) or column == 0]
        for column in (
            spare[:6] if guess.kind == "systems" and not guess.has("links") and guess.doubts == before else ()
        ):
            keys = keys_in(table, column)
            find_lanes(guess, Known([], _among(keys)))
            if guess.kind == "lanes" or guess.has("links") or guess.doubts != before:
                table.give(column, "id", "The lanes go by it")
                if column in doubted:
                    table.recast("systems", {column: "id"}, "The lanes go by it")
                    read_contents(table)
                return


def _among(keys: set[str]) -> Finder:
    return lambda name: cells.key_of(name) in keys


def _is_fraction(cell: str) -> bool:
    return not cells.is_whole(cell)


def find_lanes(guess: Columns, known: Known) -> None:
    """Finds the lanes in a table with no positions, whose headers do not say where they run or say so wrongly."""
    if run := _numbered_neighbours(guess):
        guess.recast("systems", {**dict.fromkeys(run, "links"), run[0] - 1: "name"}, "Numbered after the system's name")
    said = guess.of(*JOINING)
    if guess.table.given or (said and (not known or guess.kind == "systems" or known.share(guess, *said) > MOST)):
        return
    if not known:
        if not guess.placed:
            _find_among_itself(guess)
        return
    named = _naming_columns(guess, known)
    lists = [column for column in named if known.has_lists(guess, column, 0.25)]
    ends = [column for column in named if column not in lists]
    before = [column for column in range(named[0] if named else 0) if guess.share(column, is_name) > MOST]
    of_lanes = not any(guess.words) or bool(said) or _speaks_of_lanes(guess)
    by_chance = [column for column in named if known.by_chance(guess, column) and not _speaks_of_system(guess, column)]
    if len(named) > 1 and not before and _lists_neighbours(guess, named, bool(lists), known):
        guess.recast("systems", {**dict.fromkeys(named, "links"), named[0]: "name"}, NAMES_SYSTEMS)
    elif by_chance and (len(ends) > 1 or lists) and not _plainly_lanes(guess, ends, lists):
        _ask_about_figures(guess, ends, lists)
    elif len(ends) == 2 and not lists and (of_lanes or not before):
        _as_lanes(guess, dict(zip(ends, ("from", "to"), strict=True)), NAMES_SYSTEMS)
    elif len(ends) == 1 and len(lists) == 1:
        _ask_if_hub(guess, ends[0], lists[0])
    elif (lists or len(ends) > 2) and (of_lanes or guess.share((lists or ends)[0], _ARROW.search) > MOST):
        _as_lanes(guess, dict.fromkeys(lists or ends, "stops"), NAMES_SYSTEMS)
    elif len(ends) == 1 and of_lanes and not said and _has_a_stop_to_a_row(guess, ends[0]):
        _as_lanes(guess, {ends[0]: "stops"}, NAMES_SYSTEMS)
    elif len(ends) > 1 and not said:
        told = f"{guess.named(ends[0])} and {guess.named(ends[1])}"
        lanes = guess.mend(f"Lanes between {told}", from_=ends[0], to=ends[1])
        guess.ask(f"In {guess.table.name}, {told} name systems.", lanes, guess.left_out("No lanes from it"))
    elif lists and not said:
        _ask_if_routes(guess, lists[0])


def _naming_columns(guess: Columns, known: Known) -> list[int]:
    """The columns that mostly name systems, and have no other use in a table of lanes."""
    free = [column for column, role in enumerate(guess.headed_as("lanes")) if role in ("", "name", *JOINING)]
    free = [c for c in free if guess.chosen.get(c, "any") and not guess.table.header[c].endswith(ONLY_SECRET)]
    named = [column for column in free if known.share(guess, column) > MOST and _may_name(guess, column, known)]
    # Beside names, small figures with no header are something else.
    surer = [column for column in named if not known.by_chance(guess, column)]
    return [column for column in named if not surer or column in surer or guess.words[column]]


def _plainly_lanes(guess: Columns, ends: list[int], lists: list[int]) -> bool:
    """Small figures match ids by chance, so something else must say that these are lanes."""
    if len(ends) == len(guess.words) == 2:
        return True
    full = [column for column in ends if len(guess.samples[column]) == guess.height]
    one_list = len(lists) == 1 and not ends
    ragged = 0 < len(full) < len(ends)  # Routes differ in length, where a lane's own figures fill every row.
    return _speaks_of_lanes(guess) and (len(ends) == 2 or one_list or ragged)


def _ask_about_figures(guess: Columns, ends: list[int], lists: list[int]) -> None:
    readings = [guess.mend(f"Routes through {guess.named(column)}", stops=column) for column in lists]
    if len(ends) > 2:
        readings.append(guess.mend(f"Routes from {guess.named(ends[0])} to {guess.named(ends[-1])}", stops=ends))
    for a, b in pairwise(ends):
        if len(guess.samples[b]) == guess.height:
            readings.append(guess.mend(f"Lanes between {guess.named(a)} and {guess.named(b)}", from_=a, to=b))
    if guess.has("x") and guess.has("y"):
        readings.append(guess.mend("More systems", x=guess.of("x"), y=guess.of("y")))
    if lists or guess.height > 2:
        guess.recast("systems", {}, "")
        question = f"The figures in {guess.table.name} could be the ids of systems."
        guess.ask(question, *readings, guess.left_out("No lanes from it"))


def _ask_if_hub(guess: Columns, single: int, listing: int) -> None:
    hub, ends = guess.named(single), guess.named(listing)
    guess.ask(
        f"In {guess.table.name}, each row has one system under {hub} and several under {ends}.",
        guess.mend(f"A lane from {hub} to each of {ends}", from_=single, to=listing),
        guess.mend(f"A route from {hub} through {ends} in turn", from_=single, stops=listing),
        guess.left_out("No lanes from it"),
    )


def _ask_if_routes(guess: Columns, listing: int) -> None:
    guess.ask(
        f"In {guess.table.name}, {guess.named(listing)} lists systems, which may be a route or only a group.",
        guess.mend("Routes through them in turn", stops=listing),
        guess.left_out("Groups, with no lanes"),
    )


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


def _may_name(guess: Columns, column: int, known: Known) -> bool:
    if not known.by_chance(guess, column) or _speaks_of_system(guess, column):
        return True
    return not SAYS_MEASURE.search(guess.words[column]) and known.share(guess, column) >= 0.9


def _speaks_of_system(guess: Columns, column: int) -> bool:
    return guess.roles[column] in JOINING or bool(_ONE_SYSTEM.search(guess.words[column]))


def _speaks_of_lanes(guess: Columns) -> bool:
    return any(map(SAYS_LANES.search, (guess.table.title, *guess.words)))


def _lists_neighbours(guess: Columns, named: list[int], has_lists: bool, known: Known) -> bool:
    """Whether each row is one system, with its neighbours in one cell or across the row."""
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
    # A column of capitals also shares names with the first, but a capital's row names itself.
    loops = guess.is_unique(first) and any(row[first] == row[second] for row in guess.sampled)
    return filled and not loops and not heads(guess.table.header[first], "name")


def _as_lanes(guess: Columns, found: dict[int, str], reason: str) -> None:
    guess.recast("lanes", dict.fromkeys(guess.of(*ENDS), "") | found, reason)
    for column in guess.of(*ENDS):
        if column not in found:
            guess.give(column, "", "")
    if not any(guess.words):
        guess.take("kind", "Holds kinds of lane", lambda cell: " " not in cell and cells.LANE_KIND.read(cell))
        guess.take("name", "Holds words", is_name)


def confirm_lanes(guess: Columns, known: Known) -> None:
    if not known and not _lists_routes(guess):
        guess.skip("nothing in it joins two systems")
    if not known or guess.has("line"):
        return
    for column in guess.unused():
        if _VIA.fullmatch(guess.words[column]) and known.share(guess, column) > MOST:  # or it is only the means
            guess.give(column, "stops", NAMES_SYSTEMS)
    share = known.share(guess, *guess.of(*JOINING))
    plainly = guess.has(*ENDS) or _speaks_of_lanes(guess)
    if share <= (0 if plainly else MOST):
        guess.skip("it does not name the map's systems")
    if plainly and guess.skipped and guess.table.rows:
        told = f"{guess.table.name} looks like lanes, but none of its ends is a system's name or id."
        guess.doubts.append(Doubt(told, grave=len(guess.table.rows) > 2 and guess.has(*ENDS), telling=True))
    elif not (plainly or guess.skipped or guess.insisted) and _are_groups(guess, known):
        _ask_if_routes(guess, guess.of("stops")[0])


def _are_groups(guess: Columns, known: Known) -> bool:
    """Routes cross one another, but no system is in two sectors."""
    stops = guess.of("stops")
    if len(stops) != 1 or not _GROUP.fullmatch(guess.words[stops[0]]) or guess.share(stops[0], _ARROW.search):
        return False
    lists = known.listed(guess, stops[0])
    names = [name for names in lists for name in names]
    said_stops = guess.words[stops[0]] == "stops" and not guess.table.from_json
    return not said_stops and 1 < len(lists) < len(names) == len(set(names))


def _lists_routes(guess: Columns) -> bool:
    """With no systems to measure it by, a table of stops has to say which of them belong together."""
    stops = guess.of("stops")
    if guess.has(*ENDS, "line", "order", "name") or len(stops) != 1:
        return True
    return any(len(names_in(cell, lambda _: False)) > 1 for cell in guess.samples[stops[0]])
