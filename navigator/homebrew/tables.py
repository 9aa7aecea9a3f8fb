"""Roll tables: typed or pasted as text, checked against their dice, and looked up."""

import csv
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from navigator.campaign.parts.own_rule import MOST_ROWS, Outcome, Procedure, Table
from navigator.dice.notation import read_dice, read_span
from navigator.errors import NavigatorError

Row = tuple[str, str]  # a span of rolls, and its text
DEEPEST_TABLE = 5
_LONGEST_TEXT = 400_000
_ROW = re.compile(
    r"([<>]=|[≤≥])?\s*(\d{1,4})(\s*(?:[-–—−]|to)\s*\d{1,4}(?=[\s.:)|,;]|$)|\+|[-–−](?=\s|$)| or (?:less|more))?"
    r"(?:\s*[.:)|,;](?!\d)|\s*[-–—](?=\s)|\s|$)\s*(.*)",
    re.IGNORECASE,
)
_HEADER = re.compile(r"(\d{0,2}d(?:\d{1,4}|%))\b|(?:roll|dice|die)\b", re.IGNORECASE)


def read_rows(text: str) -> tuple[list[Row], str]:
    """The rows of a table from a book, a spreadsheet or a list, and the dice that fit them.

    Lines above the first numbered one are a heading, and a later line with no number goes on with its row.
    """
    if len(text) > _LONGEST_TEXT:
        raise NavigatorError(f"A table has at most {_LONGEST_TEXT:,} characters.")
    lines = [line for raw in text.splitlines() if re.search(r"\w", line := " ".join(raw.strip(" |\t").split()))]
    found = [_ROW.fullmatch(line) for line in lines]
    numbered = sum(map(bool, found)) * 2 >= len(lines) or any(one and int(one[2]) <= 3 for one in found[:3])
    rows: list[Row] = []
    named = ""
    for line, match in zip(lines, found, strict=True):
        header = None if rows else _HEADER.search(line) if numbered else _HEADER.match(line)
        if numbered and match:
            rows.append((_span_text("".join(part or "" for part in match.groups()[:3])), _unquoted(match[4])))
        elif header:
            named = header[1] or named
        elif not numbered:
            rows.append((str(len(rows) + 1), line.lstrip("-*• ")))
        elif rows:
            rows[-1] = rows[-1][0], f"{rows[-1][1]} {line}".strip()
    if len(rows) > MOST_ROWS:
        raise NavigatorError(f"A table has at most {MOST_ROWS:,} rows.")
    return rows, named.lower() or dice_for([span for span, _ in rows])


def written(rows: Iterable[Row]) -> str:
    return "\n".join(f"{span}\t{text}" for span, text in rows)


def dice_for(spans: Sequence[str]) -> str:
    """The usual dice whose totals these spans cover exactly; failing that, one die up to the highest."""
    ends = [end for span in spans for end in read_span(span) if abs(end) < 10_000]
    highest = max(int(max(ends, default=6)), 1)
    lowest = max(int(min(ends, default=1)), 1)
    fitting = [f"{lowest}d{highest // lowest}"] if lowest > 1 and not highest % lowest else []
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


def _span_text(text: str) -> str:
    least, most = read_span(text)
    if abs(least) > 10_000 or abs(most) > 10_000:
        return f"{most}-" if least < 0 else f"{least}+"
    return str(least) if least == most else f"{least}-{most}"


def _unquoted(text: str) -> str:
    """A spreadsheet quotes a cell that has a comma in it."""
    if len(text) > 1 and text[0] == text[-1] == '"':
        with suppress(csv.Error):
            return " ".join(next(csv.reader([text], strict=True)))
    return text.lstrip("| ")
