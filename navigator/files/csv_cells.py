"""CSV that opens cleanly in a spreadsheet, where text stays text and is never run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

COPY, GM_COPY = "Copy", "GM's copy"  # a header, and the mark under it
# Apostrophes already in front count too, so that guarding can always be undone.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def guarded(cell: str) -> str:
    """With an apostrophe in front if a spreadsheet would take it for a formula."""
    return "'" + cell if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Pass numbers as numbers: only text is guarded, so that negative ones can still be summed."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(guarded, header))
    writer.writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel does not read UTF-8
