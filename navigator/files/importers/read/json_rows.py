"""JSON objects as the rows of a table, so that their keys are guessed and corrected like any columns."""

from collections.abc import Iterable, Iterator
from typing import Any

from navigator.files.importers.read.cells import is_nothing
from navigator.files.importers.read.roles import SAYS_LANES, header_word, heads, is_header
from navigator.files.importers.read.tables import Table, cell_text, check_size

POSITION_KEYS = ("position", "pos", "coordinates", "coords", "location", "loc", "xy", "xyz")
ONLY_SECRET = " (secret)"  # This ends the header of a list that repeats the secret items of another.
_NAMING = ("to", "target", "destination", "system", "name", "id")
Numbered = tuple[int, dict[str, str]]


def flattened(item: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in item.items():
        if not isinstance(value, dict | list):
            yield prefix + key, cell_text(value)
        elif isinstance(value, dict) and _is_keyed_by_name(key, value):
            items = [
                {"to": name} | (told if isinstance(told, dict) else {"value": told}) for name, told in value.items()
            ]
            yield from _columns_of(prefix + key, items)
        elif isinstance(value, dict):
            inline = header_word(key) in (*POSITION_KEYS, "properties", "attributes", "data")
            yield from flattened(value, prefix if inline else f"{prefix}{key} ")
        elif header_word(key) in POSITION_KEYS and len(value) in (2, 3):
            yield from zip((prefix + axis for axis in "xyz"), map(text_of, value), strict=False)
        elif value and all(isinstance(part, dict) for part in value):
            yield from _columns_of(prefix + key, value)
        else:
            yield prefix + key, text_of(value)


def _is_keyed_by_name(key: str, value: dict[str, Any]) -> bool:
    """As in `"links": {"Oss": 3, "Tarn": 5}`, where the keys are what is listed."""
    if not value or any(isinstance(told, str | list) for told in value.values()) or any(map(is_header, value)):
        return False
    return bool(SAYS_LANES.search(key)) or not any(name[:1].islower() for name in value)


def _columns_of(key: str, items: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    """A list of objects gives a list for each of their keys, since only the contents can show which names systems."""
    parts = [dict(flattened(item)) for item in items]
    keys = list(dict.fromkeys(inner for part in parts for inner in part))
    main = next((inner for inner in _NAMING if inner in keys), None)
    secret = [part for item, part in zip(items, parts, strict=True) if is_secret(item)]
    for inner in keys:
        header = key if inner == main else f"{key} {inner}"
        yield header, "\n".join(part[inner] for part in parts if part.get(inner))
        if secret:
            yield header + ONLY_SECRET, "\n".join(part[inner] for part in secret if part.get(inner))


def is_secret(item: dict[str, Any]) -> bool:
    flags = ((key, is_nothing(text_of(value)) or value == 0) for key, value in item.items() if value is not None)
    return any(heads(key, "known" if is_no else "hidden") for key, is_no in flags)


def text_of(value: Any) -> str:
    """A list has an item to a line, and an object in it goes by what it names."""
    if isinstance(value, list):
        return "\n".join(map(text_of, value))
    if isinstance(value, dict):
        named = (value[key] for key in _NAMING if key in value)
        return text_of(next(named, list(value.values())))
    return cell_text(value)


def table_of(name: str, numbered: Iterable[Numbered]) -> Table:
    entries = list(numbered)
    keys = list(dict.fromkeys(key for _, entry in entries for key in entry))
    check_size(name, len(entries), len(keys))
    rows = [[entry.get(key, "") for key in keys] for _, entry in entries]
    return Table(name, list(map(cell_text, keys)), rows, [number for number, _ in entries], ".", from_json=True)
