"""Which column is which, where that shows only in how tables name one another's systems."""

import re
from collections.abc import Sequence
from functools import partial

from navigator.campaign.campaign import Campaign
from navigator.files.importers.guess.columns import Columns, is_name
from navigator.files.importers.read import cells
from navigator.files.importers.read.name_lists import names_in
from navigator.files.importers.read.roles import ENDS, POSITIONS, Roles
from navigator.files.importers.read.tables import Table

_MOST = 0.6  # of a column's cells
_NAV_NAME = re.compile(r"nav(point)?(name)?")
_LEADS = re.compile(r"route|lane|link|jump|gate|wormhole|connect|adjacen|neighbo|destination|^(leads|goes)?to$")
_VIA = re.compile(r"(via|through)\d*")
_BODIES = re.compile(r"(?i)planet|world|bod(y|ies)")
_ARROW = re.compile(r"->|→|↔")


def guess_roles(tables: Sequence[Table], campaign: Campaign | None = None, *, inside: bool = False) -> list[Roles]:
    """For each table. `inside` says that the user has named a system for a table of its nav points."""
    guesses = [Columns(table) for table in tables]
    unsure = [guess for guess in guesses if guess.kind == "systems" and not guess.has(*POSITIONS, "links")]
    unsure = [guess for guess in unsure if "parent" not in guess.headed_as("places")]  # moons name planets, not lanes
    for guess in guesses:
        guess.by_content()

    def known_to(guess: Columns) -> set[str]:
        known = {cells.key_of(system.name) for system in campaign.systems.values()} if campaign else set()
        return known.union(*(one.keys() for one in guesses if one is not guess and one.kind == "systems")) - {""}

    for guess in guesses:
        if guess.kind == "systems" and "system" in (places := guess.headed_as("places")) and _has_bodies(guess, places):
            known = known_to(guess)
            if guess.share(places.index("system"), partial(_named, known=known)) >= _MOST:
                guess.roles = places
    for guess in unsure:
        known = known_to(guess)
        if guess.kind == "systems" and (known or not guess.has(*POSITIONS)):
            _try_as_lanes(guess, known)
    for guess in guesses:
        if guess.kind == "systems":
            _find_links(guess)
        elif guess.kind == "lanes" and any(map(_VIA.fullmatch, guess.words)):
            _find_stops_between(guess, known_to(guess))
    for guess in guesses:
        if guess.kind == "systems":
            _find_id(guess, [guess, *(one for one in guesses if one.kind == "lanes")])
    alone = inside and not any(guess.kind == "places" for guess in guesses)
    for guess in guesses:
        if (alone and guess is guesses[-1]) or any(map(_NAV_NAME.fullmatch, guess.words)):
            guess.try_as_nav_points()
    return [guess.roles for guess in guesses]


def _named(cell: str, known: set[str]) -> int:
    """How many of those systems it names."""
    return sum(cells.key_of(name) in known for name in names_in(cell, lambda name: cells.key_of(name) in known))


def _has_bodies(guess: Columns, places: Roles) -> bool:
    if "name" not in places or guess.table.given:
        return False
    said = f"{guess.table.name} {guess.words[places.index('name')]}"
    return "gravity" in places or "atmosphere" in places or bool(_BODIES.search(said))


def _try_as_lanes(guess: Columns, known: set[str]) -> None:
    """It lists lanes if it names systems known from elsewhere; with none known, if two columns share names."""
    roles = [role if role not in ENDS else "" for role in guess.headed_as("lanes")]
    columns = [column for column, role in enumerate(roles) if guess.samples[column] and role in ("", "name")]
    ends = [column for column in columns if guess.share(column, lambda cell: cells.key_of(cell) in known) >= _MOST]
    lists = [column for column in columns if guess.share(column, lambda cell: _named(cell, known) > 1) >= _MOST]
    if not known:
        lists = [column for column in columns if guess.share(column, _ARROW.search) >= _MOST][:1]
    # Two columns of figures may share values by chance.
    pair = [column for column in columns if not any(guess.words) or guess.share(column, is_name) >= _MOST][:2]
    if not known and len(pair) == 2 and all(len(guess.samples[end]) >= _MOST * guess.height for end in pair):
        first, second = ({row[column] for row in guess.table.rows} - {""} for column in pair)
        ends = pair if first & second else []
    routes = [column for column in columns if column not in ends and roles[column] == "name"]
    by_row = ends and ("order" in roles or any(len(set(guess.samples[route])) < guess.height for route in routes))
    if len(ends) == 2 and not lists:
        found = dict(zip(ends, ("from", "to"), strict=True))
    elif len(ends) > 2 or lists or by_row:
        found = dict.fromkeys(lists or ends, "stops")
    else:
        return
    guess.roles = [found.get(column, role) for column, role in enumerate(roles)]
    if not any(guess.words):
        guess.take("kind", lambda cell: " " not in cell and cells.LANE_KIND.read(cell))
        guess.take("name", is_name)


def _find_links(guess: Columns) -> None:
    """ "Trade routes" are links if they name systems. With one link to every row and no position, rows are lanes."""
    likely = [column for column, word in enumerate(guess.words) if not guess.roles[column] and _LEADS.search(word)]
    if likely := [column for column in likely if guess.share(column, cells.is_number) < _MOST]:
        known = guess.keys() - {""}
        for column in likely:
            if guess.share(column, lambda cell: _named(cell, known)) >= _MOST:
                guess.roles[column] = "links"
    if guess.roles.count("links") == 1 and guess.has("name") and not guess.has(*POSITIONS, "id"):
        name, links = guess.roles.index("name"), guess.roles.index("links")
        repeats = len(set(guess.samples[name])) < guess.height or "field" in guess.roles
        if repeats and all(len(names_in(row[links], lambda _: False)) == 1 for row in guess.table.rows):
            guess.roles = guess.headed_as("lanes", {name: "from", links: "to"})


def _find_stops_between(guess: Columns, known: set[str]) -> None:
    """ "Via" may name systems on the way, or only the means."""
    for column, word in enumerate(guess.words):
        if _VIA.fullmatch(word) and guess.share(column, lambda cell: _named(cell, known)) >= _MOST:
            guess.roles[column] = "stops"


def _find_id(guess: Columns, naming: list[Columns]) -> None:
    """Lanes may go by any column that differs from row to row, such as a number or an abbreviation."""
    if guess.has("id", "record"):
        return
    named = {
        cells.key_of(name)
        for one in naming
        for column, role in enumerate(one.roles)
        if role in (*ENDS, "stops", "links")
        for cell in one.samples[column]
        for name in names_in(cell, str.isalnum)
    }
    if named and len(named & guess.keys()) < _MOST * len(named):
        for column in guess.free():
            values = [cells.key_of(row[column]) for row in guess.table.rows if row[column]]
            if len(set(values)) == len(values) and len(named.intersection(values)) >= _MOST * len(named):
                guess.roles[column] = "id"
                return
