"""Naming the place and the cause when something stored is wrong."""

import re

from navigator.campaign.records import Record
from navigator.campaign.typed import reworded
from navigator.errors import NavigatorError

_QUOTED = 80  # characters


class Fault(NavigatorError):
    """One record is wrong."""

    def __init__(self, record: Record, cause: str) -> None:
        super().__init__(f"In {whereabouts(record.table, getattr(record, 'name', ''), record.id)}: {cause}")
        self.record, self.cause = record, cause


class Unreadable(NavigatorError):
    """A file that cannot be opened. The message follows the file's name: "is damaged…"."""

    def __init__(self, predicate: str, name: str = "The file") -> None:
        super().__init__(f"{name} {predicate}")
        self.predicate = predicate


def whereabouts(table: str, name: object, id: object) -> str:
    """Such as: systems, “Veyra”."""
    if table == "settings" or not (name or id):
        return table
    return f"{table}, {quoted(name)}" if name else f"{table}, id {quoted(id)}"


def quoted(value: object) -> str:
    text = str(value).encode(errors="replace").decode()
    return f"“{text[:_QUOTED]}{('…' if len(text) > _QUOTED else '')}”"


def path_of(error: Exception) -> str:
    """Where msgspec found the error, such as `.systems[3].x`."""
    found = re.search(r" - at (?:`key` in )?`\$(.*)`$", str(error))
    return found[1] if found else ""


def complaint(error: Exception, field: str) -> str:
    """Such as "fuel must be at least 0."."""
    return f"{field.lstrip('.') or 'the record'} {reworded(error)[: _QUOTED * 3]}"
