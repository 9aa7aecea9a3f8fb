"""Looking over what was read, before it is offered, for the signs of a misreading."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from navigator.figures import count
from navigator.files.importers.build.draft import Draft, Star
from navigator.files.importers.guess.axes import possible_positions
from navigator.files.importers.guess.columns import CHOSEN, MOST, Columns, is_name
from navigator.files.importers.guess.decisions import Decision
from navigator.files.importers.notices import Doubt, grouped, in_one_line, quoted
from navigator.files.importers.read.cells import is_number

_MANY = 0.2  # of a table's rows or links
_ENOUGH = 5  # rows, before a share of them is grounds to refuse
_KEY = re.compile(r"(?i)[0-9a-f-]{16,}|\w+://.*|\S+[/\\]\S+\.\w{2,4}")


def doubts_about(draft: Draft, decisions: Sequence[Decision]) -> list[Doubt]:
    """The grave ones first, and then those about which tables to read, since the rest depend on that."""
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
    return sorted(dict.fromkeys(doubts), key=lambda doubt: (not doubt.grave, not any(one.skip for one in doubt.mends)))


def _lost_rows(draft: Draft, decision: Decision) -> Iterator[Doubt]:
    """Rows whose position is blank are the file's own affair. Those that could not be read point to a wrong column."""
    table = decision.table
    lost, rows = draft.lost_rows[table.name] + table.unread, len(table.rows) + table.unread
    if lost > _MANY * rows:
        misread = min(draft.misread_rows[table.name], lost) + table.unread
        told = f"{lost:,} of the {count(rows, 'row')} of {table.name} had no position that could be used."
        grave = misread > MOST * rows and misread >= _ENOUGH
        mends = possible_positions(Columns(table, {})) if misread else []
        yield Doubt(told, grave, tuple(mends), telling=misread > _MANY * rows)


def _lost_links(draft: Draft, decision: Decision) -> Iterator[Doubt]:
    name = decision.table.name
    lost, tried = draft.lost_hops[name], draft.hops[name]
    if lost > _MANY * tried:
        told = f"{lost:,} of the {count(tried, 'lane')} in {name} do not join two systems of the map."
        grave = lost > MOST * tried and (lost >= _ENOUGH or lost == tried > 1) and CHOSEN not in decision.reasons
        yield Doubt(told, grave, telling=True)


def _odd_names(decision: Decision, stars: list[Star]) -> Iterator[Doubt]:
    table, roles = decision.table, decision.roles
    if not stars or "record" in roles or ("name" in roles and decision.reasons[roles.index("name")] == CHOSEN):
        return
    names = [star.name for star in stars[:: len(stars) // 300 + 1] if star.name]
    guess = Columns(table, {})
    spare = [c for c, role in enumerate(roles) if not role and guess.share(c, is_name) > MOST]
    spare.sort(key=lambda column: -len(set(guess.samples[column])))
    mends = tuple(guess.mend(f"Names from {guess.named(column)}", name=column) for column in spare[:2])
    if not names:
        if "name" not in roles:
            yield Doubt(f"Nothing in {table.name} was taken for the systems' names.", mends=mends)
    elif sum(is_number(name) or bool(_KEY.fullmatch(name)) for name in names) > MOST * len(names):
        # Whole numbers may be all the names that a map has. Fractions at the ends of lanes are coordinates.
        grave = decision.kind == "lanes" and not all(name.replace("-", "", 4).isalnum() for name in names)
        told = f"The names in {table.name} look like numbers or keys, such as {quoted(names[0])}."
        if decision.kind == "lanes":
            yield Doubt(f"{told} Add the table that names them.", grave, telling=True)
        else:
            yield Doubt(told, grave, mends, telling=True)
    elif len(set(names)) < MOST * len(names):
        [(name, _)] = Counter(names).most_common(1)
        grave = len(names) >= _ENOUGH and len(set(names)) <= _MANY * len(names)
        yield Doubt(f"Most names in {table.name} are repeats, such as {quoted(name)}.", grave, mends, telling=True)


def _repeats(stars: list[Star]) -> Iterator[Doubt]:
    spots = Counter(star.at for star in stars)
    twins = Counter((star.name, star.at) for star in stars if spots[star.at] > 1 and star.name)
    if len(stars) >= _ENOUGH and (most := max(spots.values())) > MOST * len(stars):
        yield Doubt(f"{most:,} of {len(stars):,} systems lie on one spot.", True, telling=True)
    elif (again := twins.total() - len(twins)) > _MANY * len(stars):
        name = twins.most_common(1)[0][0][0]
        yield Doubt(f"{count(again, 'system')} came more than once, such as {quoted(name)}.", telling=True)


def nothing_found(
    draft: Draft, decisions: Sequence[Decision], doubts: Sequence[Doubt]
) -> tuple[str, Sequence[Decision], list[Doubt]]:
    """The arguments for `Refused`: why there is no map, and what to try with the tables that were left out."""
    unread = [one.table for one in decisions if one.table.rows and not one.placed and one.kind == "systems"]
    tries = [doubt for doubt in doubts if doubt.mends]
    for table in sorted(unread, key=lambda table: -len(table.rows)):
        columns = ", ".join(map(quoted, filter(None, table.header[:20]))) or count(len(table.header), "column")
        found = f"No positions or links were found in {table.name}, which has {columns}."
        tries.append(Doubt(found, mends=tuple(possible_positions(Columns(table, {})))))
    if len(decisions) == 1 and unread:
        advice = "Add columns for x and y, a hex or a grid square, or import it with a table of lanes."
        return f"{tries[-1].text} {advice}", decisions, tries
    causes = [*(doubt.text for doubt in doubts[:2]), *map(in_one_line, grouped(draft.notices)[:5])]
    return "\n".join(["Found nothing to import.", *causes]), decisions, tries
