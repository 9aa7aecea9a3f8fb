"""CSV that opens cleanly in a spreadsheet, where text stays text and is never run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

COPY, GM_COPY = "Copy", "GM's copy"  # a header, and the mark under it
# A spreadsheet that splits at semicolons or tabs starts a cell after each, and after a line break, whatever the
# quotation marks say. Apostrophes already in front count too, so that guarding can always be undone.
_SIGN = r"""(?:['"]|[^\S\t\r\n])*+[=+\-@＝＋－＠]"""
_BEFORE_FORMULA = re.compile(rf"^(?='*[\t\r\n]|{_SIGN})|(?<=[;\t\r\n])(?={_SIGN})")
_GUARD = re.compile(rf"^'(?='*[\t\r\n]|{_SIGN})|(?<=[;\t\r\n])'(?={_SIGN})")


def guarded(cell: str) -> str:
    """With an apostrophe before whatever a spreadsheet would take for a formula."""
    return _BEFORE_FORMULA.sub("'", cell)


def unguarded(cell: str) -> str:
    return _GUARD.sub("", cell)


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Pass numbers as numbers: only text is guarded, so that negative ones can still be summed."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(guarded, header))
    writer.writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel does not read UTF-8
