"""Finds the rows of a roll table in text pasted from a book, a spreadsheet, a wiki or a plain list."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from navigator.dice.notation import read_span
from navigator.errors import NavigatorError

Row = tuple[str, str]  # a span of rolls, and its text

_SPAN = (
    r"(?:(?:[<>]=|[≤≥])\s*)?\d{1,4}"
    r"(?:\s*(?:[-–—−‒]|to|\.\.)\s*\d{1,4}(?=[\s.:)|,;]|$)|\+|[-–−](?=\s|$)| or (?:less|more|lower|higher))?"
)
_AFTER_SPAN = r"(?:\s*[.:)|,;](?!\d)|\s*[-–—](?=\s)|\s|$)\s*"
_ROW = re.compile(rf"({_SPAN}){_AFTER_SPAN}(.*)", re.IGNORECASE)
_INNER_ROW = re.compile(rf"(?<=\s)({_SPAN}){_AFTER_SPAN}(?=\S)", re.IGNORECASE)
_ROLL_CELL = re.compile(rf"({_SPAN})(?:[.,]0+|[.:)])?", re.IGNORECASE)
_NAMED_DICE = re.compile(r"(?<![\w.])(\d{0,2}d(?:\d{1,4}|%)|\dD)(?!\w)", re.IGNORECASE)
_HEADING = re.compile(r"(?:\d{0,2}d(?:\d{1,4}|%)|roll|dice|die|result)(?!\w)", re.IGNORECASE)
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(
    rf"(?:\d\d?[-. ](?:{_MONTH})|(?:{_MONTH})-\d\d?|\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}})(?=\t)", re.IGNORECASE
)
_MOST_LINES = 5000
_MOST_COLUMNS = 12
_BETWEEN_CELLS = " · "


class Pasted(NamedTuple):
    rows: list[Row]
    dice: str  # those that its heading names, if it does


class _Start(NamedTuple):
    """A place inside a line where the row of a further column may begin."""

    span: str
    begins: int
    text_begins: int


def read_pasted(text: str) -> Pasted:
    """Lines above the first numbered one are a heading, and a later line with no number goes on with its row.

    Raises `NavigatorError` where the text can be read in two ways.
    """
    lines = _lines(text)
    if len(lines) > _MOST_LINES:
        raise NavigatorError(f"A table has at most {_MOST_LINES:,} lines.")
    if spoilt := next(filter(None, map(_DATE.match, lines)), None):
        raise NavigatorError(f"The roll “{spoilt[0]}” is a date. A spreadsheet does that to 1-2: type the roll again.")
    found = [_ROW.fullmatch(line) for line in lines]
    starts_low = any(one and read_span(one[1])[0] <= 3 for one in found[:5])
    if sum(map(bool, found)) * 2 < len(lines) and not starts_low:
        return _listed(lines)
    first = _first_row(found)
    heading = [dice for line in lines[:first] for dice in _NAMED_DICE.findall(line)]
    dice = heading[-1].lower() if heading else ""
    rows: list[Row] = []
    headings = set(lines[:first])
    for line, match in zip(lines[first:], found[first:], strict=True):
        if match:
            rows.append((match[1], match[2]))
        elif line not in headings:  # a long table repeats its heading on each page
            rows[-1] = rows[-1][0], f"{rows[-1][1]} {line}"
    rows = _side_by_side(rows, dice)
    return Pasted([(span, text.strip().replace("\t", _BETWEEN_CELLS)) for span, text in rows], dice)


def _first_row(found: Sequence[re.Match[str] | None]) -> int:
    """A title such as "20 things in a cargo hold" begins with a number too, but the rows after it start again."""
    numbered = [(at, read_span(match[1])[0]) for at, match in enumerate(found) if match]
    if len(numbered) > 2 and numbered[0][1] > numbered[1][1] < numbered[2][1]:
        return numbered[1][0]
    return numbered[0][0] if numbered else len(found)


def _listed(lines: list[str]) -> Pasted:
    """A list with no numbers has a row for each line."""
    headed = bool(lines and _HEADING.match(lines[0]))
    named = _NAMED_DICE.search(lines[0]) if headed else None
    texts = [line.lstrip("-*• ").replace("\t", _BETWEEN_CELLS) for line in lines[headed:]]
    return Pasted([(str(roll), text) for roll, text in enumerate(texts, 1)], named[1].lower() if named else "")


def _lines(text: str) -> list[str]:
    """The lines that say something, with a tab between cells and the roll in the first."""
    records = [[" ".join(cell.split()) for cell in cells] for cells in _records(text.lstrip("\ufeff"))]
    records = [list(filter(None, cells)) for cells in records if re.search(r"\w", "".join(cells))]
    if sum(bool(_ROLL_CELL.fullmatch(cells[0])) for cells in records) * 2 < len(records):
        records = [sorted(cells, key=lambda cell: not _ROLL_CELL.fullmatch(cell)) for cells in records]
    return ["\t".join(roll[1] if (roll := _ROLL_CELL.fullmatch(cell)) else cell for cell in row) for row in records]


def _records(text: str) -> list[list[str]]:
    lines = [line for line in text.splitlines() if line.strip() and not re.fullmatch(r"sep=.", line)]

    def parts_most_lines(mark: str) -> bool:
        after_first_cell = rf'\s*{mark}*(?:"[^"]*"|{_SPAN}(?:\.0+)?)\s*{mark}'
        before_last_cell = rf'{mark}\s*"?{_SPAN}"?\s*$'
        parted = [re.match(after_first_cell, line) or re.search(before_last_cell, line) for line in lines]
        return sum(map(bool, parted)) * 2 > len(lines)

    if sum("|" in line for line in lines) * 2 > len(lines) and "\t" not in text and not parts_most_lines('"'):
        return [line.split("|") for line in lines]
    mark = "\t" if "\t" in text else next(filter(parts_most_lines, ";,"), "\t")
    try:
        records = list(csv.reader(io.StringIO("\n".join(lines)), delimiter=mark, strict=True, skipinitialspace=True))
    except csv.Error:  # its quotes are someone's speech, and not a spreadsheet's
        records = [line.split(mark) for line in lines]
    if mark != "\t" and len({len(cells) for cells in records if _ROLL_CELL.fullmatch(cells[0].strip())}) > 1:
        # The rows differ in length, so all but the first mark of each belong to its text.
        return [[cells[0], f"{mark} ".join(cell.strip() for cell in cells[1:])] for cells in records]
    return records


def _side_by_side(rows: list[Row], dice: str) -> list[Row]:
    """Books print a long table in columns, so that one line holds several rows. This parts them, in order."""
    starts = [
        [_Start(one[1], *one.span()) for one in _INNER_ROW.finditer(text) if _is_span(one[1])] for _, text in rows
    ]
    in_order = all(_follows(before, after) for (before, _), (after, _) in pairwise(rows))
    cuts = _down_the_columns(rows, starts) if in_order else _along_the_lines(rows, starts)
    parted = [part for row, own in zip(rows, cuts, strict=True) for part in _parted(row, own)]
    if len(parted) == len(rows) or (in_order and not _is_in_columns(rows, cuts, dice)):
        return rows
    return sorted(parted, key=lambda row: read_span(row[0]))


def _down_the_columns(rows: list[Row], starts: list[list[_Start]]) -> list[list[_Start]]:
    """Each column carries on from the foot of the one before, and only the last may be short."""
    cuts: list[list[_Start]] = [[] for _ in rows]
    last = rows[-1][0] if rows else ""
    while len(rows) > 1 and len(cuts[0]) < _MOST_COLUMNS:
        column = []
        for possible, taken in zip(starts, cuts, strict=True):
            after = taken[-1].text_begins if taken else 0
            if not (start := next((one for one in possible if one.begins > after and _follows(last, one.span)), None)):
                break
            column.append(start)
            last = start.span
        if len(column) * 2 <= len(rows) and not (cuts[0] or len(column) == len(rows) - 1):
            break
        for taken, start in zip(cuts, column, strict=False):
            taken.append(start)
        if len(column) < len(rows):
            break
    return cuts


def _along_the_lines(rows: list[Row], starts: list[list[_Start]]) -> list[list[_Start]]:
    """The rolls run across each line and on into the next. With a gap anywhere, it is not such a table."""
    cuts: list[list[_Start]] = [[] for _ in rows]
    for at, (last, _) in enumerate(rows):
        next_line = rows[at + 1][0] if at + 1 < len(rows) else ""
        for start in starts[at]:
            if _follows(last, start.span) and not (next_line and _follows(last, next_line)):
                cuts[at].append(start)
                last = start.span
        if next_line and not _follows(last, next_line):
            return [[] for _ in rows]
    return cuts


def _is_in_columns(rows: list[Row], cuts: list[list[_Start]], dice: str) -> bool:
    """Tells "1 Pirates 4 Storm" from "1 Lose 4 fuel", whose numbers happen to run on too."""
    if sides := re.fullmatch(r"(\d*)d(\d+)", dice):
        return read_span(rows[-1][0])[1] < int(sides[1] or 1) * int(sides[2])
    begun = [(text, start) for (_, text), own in zip(rows, cuts, strict=True) for start in own]
    if all(text[start.begins - 1] == "\t" or text[start.text_begins].isupper() for text, start in begun):
        return True
    if all(text[0].isupper() and text[start.text_begins].islower() for text, start in begun):
        return False
    raise NavigatorError(
        f"“{rows[0][0]} {rows[0][1][:60]}” could be one row or two side by side. "
        "Put the dice, such as d6, on a line above, or give each row a line of its own."
    )


def _parted(row: Row, cuts: list[_Start]) -> Iterator[Row]:
    span, text = row
    begins = 0
    for cut in cuts:
        yield span, text[begins : cut.begins]
        span = cut.span
        begins = cut.text_begins
    yield span, text[begins:]


def _follows(before: str, after: str) -> bool:
    """Whether one span of rolls begins just where the other ends. On a d66, 21 follows 16."""
    last = read_span(before)[1]
    return read_span(after)[0] in (last + 1, last + 5 if last > 10 and last % 10 == 6 else None)


def _is_span(text: str) -> bool:
    try:
        read_span(text)
    except NavigatorError:
        return False
    return True
