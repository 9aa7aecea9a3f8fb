"""Looking over what was read, before it is offered, for the signs of a misreading."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from navigator.figures import count
from navigator.files.importers.build.draft import Draft, Star
from navigator.files.importers.guess.columns import CHOSEN, MOST, Columns, is_name
from navigator.files.importers.guess.decisions import Decision
from navigator.files.importers.notices import Doubt, quoted
from navigator.files.importers.read.cells import is_number, key_of
from navigator.files.importers.read.roles import POSITIONS

_MANY = 0.2  # of a table's rows or links
_ENOUGH = 5  # rows, before a share of them is grounds to refuse
_KEY = re.compile(r"(?i)[0-9a-f-]{16,}|\w+://.*")


def doubts_about(draft: Draft, decisions: Sequence[Decision]) -> list[Doubt]:
    """The grave ones first."""
    stars: dict[str, list[Star]] = {}
    for star in draft.stars:
        stars.setdefault(star.where.source, []).append(star)
    doubts = list(draft.doubts)
    for decision in decisions:
        doubts += decision.doubts
        if not decision.skipped:
            own = stars.get(decision.table.name, [])
            doubts += [*_lost_rows(draft, decision), *_lost_links(draft, decision), *_odd_names(decision, own)]
    doubts += _repeats(draft.stars)
    return sorted(dict.fromkeys(doubts), key=lambda doubt: not doubt.grave)


def _lost_rows(draft: Draft, decision: Decision) -> Iterator[Doubt]:
    """Rows whose position is blank are the file's own affair. Those that could not be read point to a wrong column."""
    table = decision.table
    lost, rows = draft.lost_rows[table.name] + table.unread, len(table.rows) + table.unread
    if lost > _MANY * rows:
        role = next((role for role in decision.roles if role in (*POSITIONS, "square", "orbit")), "x")
        misread = min(draft.misread_rows[table.name], lost) + table.unread
        told = f"{lost:,} of the {count(rows, 'row')} of {table.name} had no position that could be used"
        yield Doubt(f"{told} (--map {role}=COLUMN).", misread > MOST * rows and misread >= _ENOUGH)


def _lost_links(draft: Draft, decision: Decision) -> Iterator[Doubt]:
    name = decision.table.name
    lost, tried = draft.lost_hops[name], draft.hops[name]
    if lost > _MANY * tried:
        told = f"{lost:,} of the {count(tried, 'lane')} in {name} do not join two systems of the map"
        grave = lost > MOST * tried and lost >= _ENOUGH and CHOSEN not in decision.reasons
        yield Doubt(f"{told} (--map name=COLUMN or --map id=COLUMN for the systems).", grave)


def _odd_names(decision: Decision, stars: list[Star]) -> Iterator[Doubt]:
    table, roles = decision.table, decision.roles
    if not stars or "record" in roles or ("name" in roles and decision.reasons[roles.index("name")] == CHOSEN):
        return
    names = [star.name for star in stars[:: len(stars) // 300 + 1] if star.name]
    guess = Columns(table, {})
    spare = [c for c, role in enumerate(roles) if not role and guess.share(c, is_name) > MOST]
    spare.sort(key=lambda column: -len(set(guess.samples[column])))
    flag = guess.flag("name", spare[0] if spare else None)
    if not names:
        if "name" not in roles:
            mend = f" ({flag})" if "" in roles else ""
            yield Doubt(f"Nothing in {table.name} was taken for the systems' names{mend}.")
    elif sum(is_number(name) or bool(_KEY.fullmatch(name)) for name in names) > MOST * len(names):
        # Whole numbers may be all the names that a map has. Fractions at the ends of lanes are coordinates.
        grave = decision.kind == "lanes" and not all(name.replace("-", "", 4).isalnum() for name in names)
        mend = flag if decision.kind == "systems" else "add the table that names them"
        yield Doubt(f"The names in {table.name} look like numbers or keys, such as {quoted(names[0])} ({mend}).", grave)
    elif len(set(names)) < MOST * len(names):
        [(name, _)] = Counter(names).most_common(1)
        grave = len(names) >= _ENOUGH and len(set(names)) <= _MANY * len(names)
        yield Doubt(f"Most names in {table.name} are repeats, such as {quoted(name)} ({flag}).", grave)


def _repeats(stars: list[Star]) -> Iterator[Doubt]:
    spots = Counter(star.at for star in stars)
    twins = Counter((star.name, star.at) for star in stars if spots[star.at] > 1 and star.name)
    if len(stars) >= _ENOUGH and (most := max(spots.values())) > MOST * len(stars):
        yield Doubt(f"{most:,} of {len(stars):,} systems lie on one spot (--map x=COLUMN --map y=COLUMN).", True)
    elif (again := twins.total() - len(twins)) > _MANY * len(stars):
        name = twins.most_common(1)[0][0][0]
        told = f"{count(again, 'system')} came more than once, such as {quoted(name)}"
        yield Doubt(f"{told} (--skip TABLE leaves a copy out).")


def advice_for(decision: Decision) -> str:
    """What to do with a table in which no map was found, going by what it does hold."""
    table, guess = decision.table, Columns(decision.table, {})
    filled = [column for column, role in enumerate(decision.roles) if guess.samples[column] and role != "id"]
    figures = [column for column in filled if guess.share(column, is_number) > MOST]
    words = [column for column in filled if guess.share(column, is_name) > MOST]
    keys = {key_of(cell) for column in words[:1] for cell in guess.samples[column]}
    ends = words[:1] + [column for column in words[1:] if keys & set(map(key_of, guess.samples[column]))]
    columns = ", ".join(map(quoted, filter(None, table.header[:20]))) or count(len(table.header), "column")
    found = f"No positions or links were found in {table.name}, which has {columns}."
    for roles, pair, meaning in ((("from", "to"), ends, "a lane's ends"), (("x", "y"), figures, "the position")):
        if len(pair) > 1:
            flags = " ".join(map(guess.flag, roles, pair))
            return f"{found} If {guess.named(pair[0])} and {guess.named(pair[1])} are {meaning}, say so ({flags})."
    return f"{found} Add columns for x and y, a hex or a grid square, or import it with a table of lanes."
