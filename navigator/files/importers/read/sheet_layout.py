"""Finding the tables in a sheet of cells: titles above them, headers, and several to a sheet."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import islice, pairwise, zip_longest

from navigator.campaign.parts.locations import is_coordinates
from navigator.files.importers.notices import Notice, Where, quoted
from navigator.files.importers.read.cells import is_nothing, is_number
from navigator.files.importers.read.roles import header_word, heads, is_header
from navigator.files.importers.read.tables import Table, check_size

HEAD = 40  # rows searched for the header
_FURNITURE = re.compile(r"```\w*|:?-{3,}:?")
Row = tuple[int, list[str]]  # with its number in the file


def tables_in(name: str, numbered: Iterable[Row], headers: Collection[str] = ()) -> list[Table]:
    """`headers` are cells that the user says are in the header row."""
    rows = [(number, row) for number, row in numbered if any(row)]
    while rows and _is_furniture(rows[-1][1]):
        rows.pop()
    tables = [part for block in _blocks(rows) for part in _side_by_side(_table(name, block, headers))]
    for number, table in enumerate(tables[1:], 2):
        table.name = f"{name} (table {number})"
    return tables


def _blocks(rows: list[Row]) -> Iterator[list[Row]]:
    """A header of another kind, under an empty row or a title, begins another table."""
    start, above = 0, ""
    for at, (number, row) in enumerate(rows):
        apart = at > 0 and (rows[at - 1][0] < number - 1 or sum(map(bool, rows[at - 1][1])) == 1)
        if (apart or (not above and at < HEAD)) and not any(map(_is_figure, row)) and (kind := _subject(row)):
            if above and kind != above and at > start + 1:
                yield rows[start:at]
                start = at
            above = kind
    yield rows[start:]


def _is_figure(cell: str) -> bool:
    return bool(cell) and _is_position(cell) and not is_header(cell)


def _subject(header: list[str]) -> str:
    """What a table with this header plainly lists, if anything."""

    def has(*roles: str) -> bool:
        return any(heads(cell, role) for cell in header for role in roles if len(header_word(cell)) > 1 or role in "xy")

    if has("x") and has("y"):
        return "systems"
    if has("from", "from-id") and has("to", "to-id"):
        return "lanes"
    if not has("name"):
        return ""
    return "systems" if has("hex", "grid") else "places" if has("quadrant") and has("orbit") else ""


def _side_by_side(table: Table) -> list[Table]:
    """Systems and lanes may stand next to each other, with an empty column between."""
    for gap, header in enumerate(table.header):
        if not header and {_subject(table.header[:gap]), _subject(table.header[gap:])} == {"systems", "lanes"}:
            halves = [Table(table.name, table.header[:gap], [], [], notices=table.notices)]
            halves.append(Table(table.name, table.header[gap:], [], []))
            for number, row in zip(table.numbers, table.rows, strict=True):
                for half, cells in zip(halves, (row[:gap], row[gap:]), strict=True):
                    if any(cells):
                        half.rows.append(cells)
                        half.numbers.append(number)
            return halves
    return [table]


def _table(name: str, rows: list[Row], headers: Collection[str]) -> Table:
    top = list(islice(((n, row) for n, row in rows if not _is_comment(row) and not _is_furniture(row)), HEAD))
    start, headed = _start(top, {header_word(header) for header in headers})
    header = next((row for number, row in top if number == start), []) if headed else []
    depth = int(headed)
    if headed and (joined := _two_deep(top, start)):
        (start, header), depth = joined, 2
    table = Table(name, [], [], [])
    if corner := next((top[at] for at in range(len(top[:4])) if _is_matrix(top[at:])), None):
        (start, header), depth = corner, 1
    for number, row in rows:
        if number < start and not _is_comment(row) and not _is_furniture(row):
            table.notices.append(Notice(Where(name, number), "skipped, as it is above the table", _shown(row)))
        elif number < start + depth or (row[0][:1] in "`-:" and _is_furniture(row)):
            continue
        elif row == header or (row[0][:1] == "#" and not any(row[1:]) and len(header) > 1):
            table.notices.append(Notice(Where(name, number), "skipped, as it is a heading or a comment", _shown(row)))
        else:
            table.rows.append(row)
            table.numbers.append(number)
    _square_off(table, header)
    return _as_links(table) if corner else table


def _shown(row: list[str]) -> str:
    return quoted(" ".join(row))


def _is_comment(row: list[str]) -> bool:
    return row[0].startswith(("# ", "//")) or (row[0].startswith("#") and not any(row[1:]))


def _is_furniture(row: list[str]) -> bool:
    """A code fence or a rule, from a table copied out of a chat."""
    return all(_FURNITURE.fullmatch(cell) for cell in row if cell)


def header_marks(row: list[str]) -> int:
    """Twice the number of headers in it that mean something, less what speaks for its being data."""
    known = len({header_word(cell) for cell in row if is_header(cell)})
    if known < 2:
        return 0
    figures = list(filter(is_number, row))
    return 2 * known if figures and (_subject(row) or _counts_up(figures)) else max(2 * known - 3 * len(figures), 0)


def _counts_up(figures: list[str]) -> bool:
    """As years or numbered columns do."""
    whole = all(cell.isdecimal() and len(cell) < 9 for cell in figures)
    return whole and len(figures) > 2 and all(int(a) < int(b) for a, b in pairwise(figures))


def _start(top: list[Row], wanted: set[str]) -> tuple[int, bool]:
    """The number of the table's first row, and whether that is a header."""
    if not top:
        return 0, False
    if named := [number for number, row in top if wanted.intersection(map(header_word, filter(None, row)))]:
        return named[0], True
    filled = [sum(map(bool, row)) for _, row in top]
    usual = Counter(reversed(filled)).most_common(1)[0][0]
    first = next(at for at, count in enumerate(filled) if count >= min(usual, 2) and count * 2 >= usual)
    number, row = max(top[: first + 8], key=lambda numbered: header_marks(numbered[1]))
    if header_marks(row):
        return number, True
    (number, row), below = top[first], [row for _, row in top[first + 1 :]]
    if figures := [at for at, cell in enumerate(row) if _is_figure(cell)]:  # a header only if they stand over words
        under = [other[at] for other in below for at in figures if at < len(other) and other[at]]
        likely = is_header(row[0]) or [row[at] for at in figures[:2]] == ["1", "2"]
        return number, likely and bool(under) and sum(map(_is_position, under)) * 2 < len(under)
    over_figures = any(
        cell and sum(at < len(other) and _is_position(other[at]) for other in below) * 2 > len(below)
        for at, cell in enumerate(row)
    )
    return number, over_figures or any(len(header_word(cell)) > 1 and is_header(cell) for cell in row[:2])


def _is_position(cell: str) -> bool:
    return is_number(cell) or is_coordinates(cell) or bool(re.fullmatch(r"[A-Za-z]{1,2}-?\d{1,3}", cell))


def _square_off(table: Table, header: list[str]) -> None:
    width = max(len(header), max(map(len, table.rows), default=0))
    check_size(table.name, len(table.rows), width)
    for row in table.rows:
        row += [""] * (width - len(row))
    table.header = [" ".join(cell.split()) for cell in header] + [""] * (width - len(header))


def _two_deep(top: list[Row], start: int) -> tuple[int, list[str]] | None:
    """A header such as "Position" over "X" and "Y", as one row, with the number of the upper."""
    for (number, upper), (below, lower) in pairwise(top):
        stacked = start in (number, below) and below == number + 1 and upper[0] and any(upper[1:])
        if (
            stacked
            and lower[0] in ("", upper[0])
            and _subject(lower) == "systems"
            and not any(map(_is_figure, lower))
            and not _subject(upper)
        ):
            return number, [low or high for high, low in zip_longest(upper, lower, fillvalue="")]
    return None


def _is_matrix(top: list[Row]) -> bool:
    """The same names run along the top and down the side, and nowhere between."""
    across, below = [cell for cell in top[0][1][1:] if cell][: len(top) - 1], [row for _, row in top[1:]]
    if len(across) < 3 or across != [row[0] for row in below[: len(across)]]:
        return False
    return {top[0][1][0], *across}.isdisjoint(cell for row in below for cell in row[1:] if cell and not is_number(cell))


def _as_links(matrix: Table) -> Table:
    """Anything where two names cross is a lane, unless nothing is left blank: that is a chart of distances."""
    links = [
        [
            to
            for to, cell in zip(matrix.header[1:], row[1:], strict=True)
            if to and to != row[0] and cell != "0" and not is_nothing(cell)
        ]
        for row in matrix.rows
    ]
    pairs = {frozenset((row[0], to)) for row, own in zip(matrix.rows, links, strict=True) for to in own}
    if len(links) > 3 and len(pairs) * 2 >= len(links) * (len(links) - 1):
        said = Notice(Where(matrix.name), "skipped, as a figure for every pair of systems is no list of lanes")
        return Table(matrix.name, ["Name"], [], [], notices=[*matrix.notices, said])
    said = Notice(Where(matrix.name), "read as a lane wherever two names cross at a filled cell")
    rows = [[row[0], "\n".join(own)] for row, own in zip(matrix.rows, links, strict=True)]
    return Table(matrix.name, ["Name", "Links to"], rows, matrix.numbers, notices=[*matrix.notices, said])
