"""The one path from evidence to a decision about each table.

The user's word stands. A format or a header proposes a role, the cells must bear it out, and they alone give the roles
that are left. A table for which there is no evidence is skipped.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from navigator.files.importers.choices import Choices
from navigator.files.importers.guess.axes import possible_positions
from navigator.files.importers.guess.columns import MOST, NAMES_SYSTEMS, Columns
from navigator.files.importers.guess.contents import read_contents, try_as_nav_points
from navigator.files.importers.guess.corrections import chosen_columns, tables_called
from navigator.files.importers.guess.keys import find_key, listed_keys, proposed, uneven_lists
from navigator.files.importers.guess.known import Finder, Known, keys_in
from navigator.files.importers.guess.link_columns import confirm_links
from navigator.files.importers.guess.links import confirm_lanes, find_lanes, find_lanes_by_any_key
from navigator.files.importers.notices import Doubt, Mend, quoted
from navigator.files.importers.read import cells
from navigator.files.importers.read.name_lists import names_in
from navigator.files.importers.read.roles import ENDS, POSITIONS, Kind, Roles, header_word, kind_of
from navigator.files.importers.read.tables import Table

_NAV_NAME = re.compile(r"nav(point)?(name)?")
_BODIES = re.compile(r"(?i)planet|world|bod(y|ies)")
# What a map's other sheets and lists are of.
_OTHER_THINGS = re.compile(
    r"(map)?(faction|nation|empire|polit(y|ie)|allegiance|affiliation|region|sector|constellation|nebulae?|border|label"
    r"|ship|fleet|npc|character|specie|metadata|config|setting|credit|attribution)s?(name|id)?"
)


@dataclass(frozen=True)
class Decision:
    table: Table
    roles: Roles
    reasons: list[str]  # for each column
    skipped: str  # why the table is not read
    counted_from: int | None  # the first row's number, if lanes name systems by their rows
    joined: bool  # its rows tell more of systems that another table places
    doubts: list[Doubt]

    @property
    def kind(self) -> Kind:
        return kind_of(self.roles)

    @property
    def placed(self) -> bool:
        return any(role in self.roles for role in POSITIONS)

    @property
    def is_sector(self) -> bool:
        return "hex" in self.roles and "uwp" in map(header_word, self.table.header)


def decide(tables: Sequence[Table], choices: Choices, elsewhere: Finder | None) -> list[Decision]:
    """`elsewhere` finds the systems that are not in these tables, if there are any."""
    guesses = _weigh(tables, {}, choices, elsewhere)
    if choices.columns:  # which table a correction is meant for shows only once they are all guessed
        chosen = chosen_columns(tables, [guess.roles for guess in guesses], choices.columns)
        guesses = _weigh(tables, chosen, choices, elsewhere)
    return [Decision(g.table, g.roles, g.reasons, g.skipped, g.counted_from, g.joined, g.doubts) for g in guesses]


def _weigh(
    tables: Sequence[Table], chosen: Mapping[int, Mapping[int, str]], choices: Choices, elsewhere: Finder | None
) -> list[Columns]:
    guesses = [Columns(table, chosen.get(at, {})) for at, table in enumerate(tables)]
    for guess in guesses:
        read_contents(guess)
    _leave_out(guesses, choices)
    _ask_about_copies([guess for guess in guesses if guess.kind == "systems" and not guess.skipped])
    _find_places([guess for guess in guesses if not guess.skipped], elsewhere, inside=bool(choices.system))

    def of(kind: Kind) -> list[Columns]:
        return [guess for guess in guesses if guess.kind == kind and not guess.skipped]

    # Tables with positions say what the systems are, and every other table is measured against them.
    for guess in sorted(of("systems"), key=lambda guess: (guess.placed, guess.has("name"))):
        # With no header, what look like positions may be ids, hexes or a route's own figures.
        if guess.kind == "systems" and (not guess.placed or not any(guess.words)) and not guess.table.given:
            others = [one for one in of("systems") if one is not guess and (one.placed or _is_a_list(one))]
            if _is_a_list(guess):  # A few named routes may run through many systems, but not the other way about.
                others = [one for one in others if len(one.table.rows) >= len(guess.table.rows)]
            others = [one for one in others if one.placed] or others
            if others or elsewhere:
                find_lanes_by_any_key(guess, others, elsewhere)
    placed = [guess for guess in of("systems") if guess.placed]
    for guess in placed:
        _ask_if_systems(guess, placed)
    for guess in placed:
        find_key(guess, of("lanes"), by_row=len(placed) == 1)
    known = Known(placed, elsewhere)
    for guess in of("systems") + of("lanes"):
        if not guess.placed and not guess.doubts:
            find_lanes(guess, known)
    for guess in of("systems"):
        if not guess.placed:
            known = _weigh_list(guess, of("lanes"), known)
    for guess in of("lanes"):
        confirm_lanes(guess, known)
    for guess in of("systems"):
        confirm_links(guess, known, has_lanes=bool(of("lanes")))
        if not guess.placed and not guess.joined and not placed and not elsewhere:
            _ask_about_positions(guess)
    return guesses


def _is_a_list(guess: Columns) -> bool:
    return any(map(guess.is_unique, guess.of("name", "id")))


def _ask_about_copies(guesses: list[Columns]) -> None:
    """A workbook often keeps an older or a working copy of its systems on another sheet."""
    tables = [one for one in guesses if "uwp" not in one.words and any(map(one.is_unique, one.of("name")))]
    tables = [one for one in tables if "gravity" not in one.headed_as("places")]
    names = {one: keys_in(one, one.of("name")[0]) for one in tables[:50]} if len(tables) > 1 else {}
    for first, second in combinations(names, 2):
        alike = (first.placed and second.placed) or _have_same_columns(first, second)
        shared = len(names[first] & names[second]) > MOST * min(len(names[first]), len(names[second]))
        if alike and shared and not (first.skipped or second.skipped or (first.insisted and second.insisted)):
            kept, copy = sorted((first, second), key=lambda one: (not one.insisted, -len(names[one])))
            copy.skipped = f"it repeats {kept.table.name}"
            copy.doubts.clear()
            both = (kept.table.name, copy.table.name)
            if not kept.insisted:
                copy.ask(
                    f"{both[0]} and {both[1]} have mostly the same systems.",
                    copy.left_out(f"Only {both[0]}"),
                    kept.left_out(f"Only {both[1]}"),
                    Mend("Both", use=both),
                )


def _have_same_columns(first: Columns, second: Columns) -> bool:
    """Without headers to compare, it takes the same cells in some column besides that of the names."""
    if first.words != second.words:
        return False
    columns = zip(map(set, first.samples), map(set, second.samples), strict=True)
    return any(first.words) or sum(len(a & b) > MOST * max(len(a), len(b)) for a, b in columns) > 1


def _ask_if_systems(guess: Columns, placed: list[Columns]) -> None:
    """Beside a larger table of systems, one that only looks as if it had positions may be of anything."""
    largest = max(placed, key=lambda one: (not one.by_figures, one.has("name"), len(one.table.rows)))
    if guess.by_figures and guess is not largest and not guess.insisted:
        name = guess.table.name
        more = Mend(f"{name} as more systems", use=(name,))
        guess.ask(
            f"Nothing in {name} is headed as a position, so it may not list systems.",
            guess.left_out(f"Without {name}"),
            more,
        )


def _ask_about_positions(guess: Columns) -> None:
    """Laying a map out by its links would be a guess, if two of its columns could be positions."""
    if mends := possible_positions(guess):
        figures = list(dict.fromkeys(column for mend in mends for _, _, column in mend.columns))
        question = f"Nothing in {guess.table.name} is headed as a position, but some of its figures could be one."
        guess.ask(question, *mends, guess.mend("Laid out by its links", detail=figures))


def _leave_out(guesses: list[Columns], choices: Choices) -> None:
    """Tables that say they are of something else, such as factions, unless they are all that there is."""
    tables = [guess.table for guess in guesses]
    used, skipped = tables_called(tables, choices.use), tables_called(tables, choices.skip)
    others = {guess: said for guess in guesses if guess.kind in ("systems", "lanes") and (said := _other_things(guess))}
    rest = [guess for guess in guesses if guess not in others]
    for guess in guesses:
        guess.insisted |= guess.table in used
        if guess.table in skipped:
            guess.skipped = "you left it out"
            guess.doubts.clear()
        elif not guess.table.rows:
            guess.skipped = "it has no rows below its header"
        elif guess in others and any(one.placed or not guess.placed for one in rest):
            guess.skip(f"it is a list of {quoted(others[guess])}, not of systems or lanes")
            guess.doubts = [] if guess.skipped else guess.doubts
            if guess.skipped and guess.placed and not guess.by_figures:
                told = f"{guess.table.name} has positions, but was left out as a list of {quoted(others[guess])}."
                guess.doubts.append(Doubt(told, mends=(Mend("Read it too", use=(guess.table.name,)),)))


def _other_things(guess: Columns) -> str:
    subject = guess.of("name") or ([] if guess.placed or guess.has(*ENDS) else [0])
    said = [guess.table.title, *(guess.table.header[column] for column in subject if guess.words)]
    return next((text for text in said if _OTHER_THINGS.fullmatch(header_word(text))), "")


def _find_places(guesses: list[Columns], elsewhere: Finder | None, *, inside: bool) -> None:
    """`inside` says that the user has named a system for a table of its nav points."""
    for guess in guesses:
        if guess.kind == "systems" and "system" in (roles := guess.headed_as("places")) and _has_bodies(guess, roles):
            others = [one for one in guesses if one is not guess and one.kind == "systems"]
            others = [one for one in others if one.placed or _is_a_list(one)]
            if Known(others, elsewhere).share(guess, column := roles.index("system")) > MOST:
                guess.recast("places", {column: "system"}, NAMES_SYSTEMS)
    alone = inside and not any(guess.kind == "places" for guess in guesses)
    for guess in guesses:
        if (alone and guess is guesses[-1]) or any(map(_NAV_NAME.fullmatch, guess.words)):
            try_as_nav_points(guess)


def _has_bodies(guess: Columns, roles: Roles) -> bool:
    if "name" not in roles or guess.table.given:
        return False
    said = f"{guess.table.name} {guess.words[roles.index('name')]}"
    return "gravity" in roles or "atmosphere" in roles or bool(_BODIES.search(said))


def _weigh_list(guess: Columns, lanes: list[Columns], known: Known) -> Known:
    """A table with no positions lists systems only if it has links, lanes lead to it, or it names known ones."""
    if _is_a_lane_to_a_row(guess):
        guess.recast("lanes", {guess.of("name")[0]: "from", guess.of("links")[0]: "to"}, "Each row has one link")
        return known
    find_key(guess, lanes, by_row=not known)
    with_it = Known([*known.tables, guess], known.elsewhere)
    own = max(
        (listed_keys(guess, [column]) for column in [*proposed(guess), *uneven_lists(guess)]),
        key=lambda names: sum(map(with_it.finds, names)) / (len(names) or 1),
        default=[],
    )
    linked = guess.has("links") if not known else False
    linked |= sum(map(with_it.finds, own)) > MOST * len(own)
    wanted = [name for one in lanes for name in listed_keys(one) if not known.finds(name)]
    names = [column for column in guess.of("name", "id")[:2] if guess.is_unique(column)]
    if guess.has("name", "id") and (linked or sum(map(with_it.finds, wanted)) > MOST * len(wanted)):
        return with_it
    if known.tables and any(_names_known(guess, column, known) for column in names):
        guess.joined = True
    else:
        guess.skip("no positions or links were found in it")
    return known


def _names_known(guess: Columns, column: int, known: Known) -> bool:
    by_chance = guess.share(column, cells.is_number) > MOST and "system" not in guess.words[column]
    return not by_chance and guess.roles[column] == "name" and Known(known.tables).share(guess, column) > MOST


def _is_a_lane_to_a_row(guess: Columns) -> bool:
    if len(links := guess.of("links")) != 1 or not guess.has("name") or guess.has("id"):
        return False
    repeats = not guess.is_unique(guess.of("name")[0]) or guess.has("field")
    return repeats and all(len(names_in(row[links[0]], lambda _: False)) == 1 for row in guess.table.rows)
