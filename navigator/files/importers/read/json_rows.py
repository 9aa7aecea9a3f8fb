"""JSON objects as the rows of a table, so that their keys are guessed and corrected like any columns."""

from collections.abc import Iterable, Iterator
from typing import Any

from navigator.files.importers.read.roles import header_word
from navigator.files.importers.read.tables import Table, cell_text, check_size

POSITION_KEYS = ("position", "pos", "coordinates", "coords", "location", "loc", "xy", "xyz")
Numbered = tuple[int, dict[str, str]]


def flattened(item: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in item.items():
        if not isinstance(value, dict | list):
            yield prefix + key, cell_text(value)
        elif isinstance(value, dict):
            inline = header_word(key) in (*POSITION_KEYS, "properties", "attributes", "data")
            yield from flattened(value, prefix if inline else f"{prefix}{key} ")
        elif header_word(key) in POSITION_KEYS and len(value) in (2, 3):
            yield from zip((prefix + axis for axis in "xyz"), map(text_of, value), strict=False)
        else:
            yield prefix + key, text_of(value)


def text_of(value: Any) -> str:
    """A list has an item to a line, and an object in it goes by what it names."""
    if isinstance(value, list):
        return "\n".join(map(text_of, value))
    if isinstance(value, dict):
        named = (value[key] for key in ("to", "target", "destination", "system", "name", "id") if key in value)
        return text_of(next(named, list(value.values())))
    return cell_text(value)


def table_of(name: str, numbered: Iterable[Numbered]) -> Table:
    entries = list(numbered)
    keys = list(dict.fromkeys(key for _, entry in entries for key in entry))
    check_size(name, len(entries), len(keys))
    rows = [[entry.get(key, "") for key in keys] for _, entry in entries]
    return Table(name, list(map(cell_text, keys)), rows, [number for number, _ in entries], ".", from_json=True)
