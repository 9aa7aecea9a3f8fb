"""Roll tables: typed or pasted as text, checked against their dice, and looked up."""

import math
from collections.abc import Collection, Iterable, Sequence

from navigator.campaign.parts.own_rule import MOST_ROWS, Check, Outcome, Procedure, Table
from navigator.dice.notation import read_dice, read_span
from navigator.errors import NavigatorError
from navigator.homebrew.formulas import looked_up
from navigator.homebrew.pasted import Row, read_pasted
from navigator.homebrew.vocabulary import names_read

DEEPEST_TABLE = 5
_LONGEST_TEXT = 400_000


def read_rows(text: str) -> tuple[list[Row], str]:
    """The rows of a typed or pasted table, and the dice that fit them. Raises `NavigatorError` for any doubt."""
    if len(text) > _LONGEST_TEXT:
        raise NavigatorError(f"A table has at most {_LONGEST_TEXT:,} characters.")
    rows, named = read_pasted(text)
    if len(rows) > MOST_ROWS:
        raise NavigatorError(f"A table has at most {MOST_ROWS:,} rows.")
    spans = [span for span, _ in rows]
    if named and rows and (fault := fault_in(named, spans)):
        raise NavigatorError(f"Its heading says {named}. {fault}")
    # Open ends are closed, so that the rows still tell their dice once the heading is gone.
    totals = read_dice(named).weights() if named else (-math.inf, math.inf)
    rows = [(_span_text(span, min(totals), max(totals)), text) for span, text in rows]
    return rows, named or dice_for(spans)


def written(rows: Iterable[Row]) -> str:
    return "\n".join(f"{span}\t{text}" for span, text in rows)


def dice_for(spans: Sequence[str]) -> str:
    """The usual dice whose totals these spans cover exactly; failing that, one die up to the highest."""
    ends = [end for span in spans for end in read_span(span) if abs(end) < 10_000]
    highest = max(int(max(ends, default=6)), 1)
    lowest = max(int(min(ends, default=1)), 1)
    fitting = [f"{lowest}d{highest // lowest}"] if lowest > 1 and not highest % lowest else []
    if any(math.isinf(read_span(span)[0]) for span in spans):  # as in 6-, 7-9 and 10+
        fitting = ["2d6"] if 6 < highest <= 12 else []
    if (lowest, highest) == (11, 66):  # which 11d6 would also span
        fitting = ["d66"]
    for dice in (*fitting, f"d{highest}", "d6", "2d6", "3d6", "d20", "d100"):
        if not fault_in(dice, spans):
            return dice
    return f"d{highest}"


def fault_in(dice: str, spans: Sequence[str]) -> str:
    """What is wrong with a table, if anything: every roll must have exactly one row."""
    try:
        totals = sorted(read_dice(dice).weights())
        bounds = [read_span(span) for span in spans]
    except NavigatorError as error:
        return str(error)
    if not spans:
        return "It has no rows yet."
    taken: dict[int, str] = {}
    for span, (least, most) in zip(spans, bounds, strict=True):
        if not (covered := [total for total in totals if least <= total <= most]):
            return f"{dice} never shows {span}: it runs from {totals[0]} to {totals[-1]}."
        if twice := [total for total in covered if total in taken]:
            return f"The rows {taken[twice[0]]} and {span} both cover a roll of {twice[0]}."
        taken |= dict.fromkeys(covered, span)
    if missing := [str(total) for total in totals if total not in taken]:
        return f"No row covers a roll of {', '.join(missing[:6])}{' and more' if missing[6:] else ''} on {dice}."
    return ""


def covers(span: str, total: float) -> bool:
    least, most = read_span(span)
    return least <= total <= most


def table_named(tables: Iterable[Table], name: str) -> Table | None:
    return next((table for table in tables if table.name.strip().casefold() == name.strip().casefold()), None)


def tables_used(procedure: Procedure, tables: Sequence[Table]) -> tuple[Table, ...]:
    """Those that its checks roll on, and those that they roll on in turn."""
    used: list[Table] = []
    outcomes: list[Outcome] = [outcome for check in procedure.checks for outcome in check.results]
    for outcome in outcomes:
        if outcome.table and (table := table_named(tables, outcome.table)) and table not in used:
            used.append(table)
            outcomes += table.rows
    return tuple(used)


def read_after(check: Check, tables: Sequence[Table]) -> frozenset[str]:
    """The names that are read once the check has been rolled: by its choices, its results and their tables."""
    return names_read(*check.choices, *check.results, *tables_used(Procedure(checks=(check,)), tables))


def faces_read(check: Check, tables: Sequence[Table], fields: Collection[str]) -> tuple[int, ...]:
    """The faces that must be counted on the check's dice. A field called `ones` hides that name."""
    names = read_after(check, tables)
    ones = "ones" in names.difference(fields) or any(one.keeps == "successes-and-ones" for one in check.choices)
    return tuple(sorted({*map(int, looked_up("faces", names)), *([1] if ones else [])}))


def _span_text(text: str, lowest: float, highest: float) -> str:
    least, most = read_span(text)
    least = max(least, lowest)
    most = min(most, highest)
    if math.isinf(least) or math.isinf(most):
        return f"{most}-" if math.isinf(least) else f"{least}+"
    return str(least) if least == most else f"{least}-{most}"
