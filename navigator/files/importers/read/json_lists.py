"""Finding the lists in a JSON file, however deeply it wraps or groups them."""

from collections.abc import Iterator
from typing import Any

from navigator.files.importers.read.geojson import feature_tables, features_in
from navigator.files.importers.read.json_groups import STARS, is_placed, members_of
from navigator.files.importers.read.json_rows import flattened, table_of, text_of
from navigator.files.importers.read.roles import SAYS_LANES, header_word, heads, is_header
from navigator.files.importers.read.sheet_layout import tables_in
from navigator.files.importers.read.tables import Table, cell_text

_WRAPPERS = ("data", "result", "results", "resultset", "items", "rows", "records", "values", "list")


def json_tables(file: str, data: Any, keys: tuple[str, ...] = (), *, apart: bool = False) -> Iterator[Table]:
    """Each is named after the keys that lead to it. With `apart`, each key of `data` is a list of its own."""
    if not data or not isinstance(data, list | dict):
        return
    title = " ".join(cell_text(key) for key in keys if header_word(key) not in _WRAPPERS)
    name = f"{file} ({title})" if title else file
    if (features := features_in(data)) is not None:
        tables = feature_tables(name, features)
    elif isinstance(data, list):
        tables = _listed(name, data, keys)
    elif columns := _as_columns(data):
        rows = (dict(zip(columns, map(text_of, row), strict=True)) for row in zip(*columns.values(), strict=True))
        tables = [table_of(name, enumerate(rows, 1))]
        yield from json_tables(file, {key: part for key, part in data.items() if key not in columns}, keys, apart=True)
    elif not apart and (entries := _by_key(data)):
        tables = [_keyed(name, entries)]
    else:
        for key, part in data.items():
            yield from json_tables(file, part, (*keys, key))
        return
    for table in tables:
        table.title = title or table.title
        yield table


def _as_columns(data: dict[str, Any]) -> dict[str, list[Any]]:
    """Lists that run side by side, as in `{"name": […], "x": […], "y": […]}`."""
    flat = {key: value for key, value in data.items() if _is_flat(value)}
    lengths = [len(value) for axis in "xy" for key, value in flat.items() if heads(key, axis)]
    is_table = len(lengths) == 2 and lengths[0] == lengths[1]
    return {key: value for key, value in flat.items() if len(value) == lengths[0]} if is_table else {}


def _listed(name: str, items: list[Any], keys: tuple[str, ...]) -> list[Table]:
    if _is_flat(items) and keys and header_word(keys[-1]) not in (*STARS, "nodes"):
        return []
    if all(isinstance(item, list) for item in items) and any(len(set(map(_sort_of, item))) > 1 for item in items):
        return tables_in(name, enumerate((list(map(text_of, item)) for item in items), 1))  # rows, not lists of stops
    members = [] if SAYS_LANES.search(name) else members_of(items)
    return [table_of(name, enumerate(members or map(_entry, items), 1))]


def _sort_of(value: Any) -> type:
    return float if isinstance(value, int) else type(value)


def _is_flat(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(item, list | dict) for item in value)


def _entry(item: Any) -> dict[str, str]:
    if isinstance(item, dict):
        return dict(flattened(item))
    return {"stops" if isinstance(item, list) else "name": text_of(item)}


def _by_key(data: dict[str, Any]) -> dict[str, Any]:
    """The entries of an object that lists like things by name or id; none if it only wraps other lists."""
    parts = {key: value for key, value in data.items() if isinstance(value, list | dict)}
    if len(parts) * 2 <= len(data) or any(header_word(key) in (*STARS, *_WRAPPERS, "nodes") for key in parts):
        return {}
    if all(map(_is_flat, parts.values())):
        return parts
    if all(isinstance(part, dict) and _is_record(part) for part in parts.values()):
        return parts
    return {}


def _is_record(item: dict[str, Any]) -> bool:
    plain = [key for key, value in item.items() if _is_flat(value) or not isinstance(value, list | dict)]
    return len(plain) == len(item) or is_placed(item) or (any(map(is_header, plain)) and not features_in(item))


def _keyed(name: str, entries: dict[str, Any]) -> Table:
    """Lists by name are positions, each system's neighbours, or else routes."""
    lists = [value for value in entries.values() if isinstance(value, list)]
    figures = {_sort_of(item) for value in lists for item in value} == {float}
    by_name = not any(key.strip().isdigit() for key in entries)
    if figures and by_name and set(map(len, lists)) in ({2}, {3}) and not SAYS_LANES.search(name):
        entries = {key: {"position": value} for key, value in entries.items()}
    rows = [(cell_text(key), _entry(value)) for key, value in entries.items()]
    role = "id" if any("name" in row for _, row in rows) or not by_name else "name"
    table = table_of(name, enumerate(({role: key, **row} for key, row in rows), 1))
    stops = {text_of(stop) for value in lists for stop in value}
    if "stops" in table.header and 2 * len(stops.intersection(entries)) > len(entries):
        table.header[table.header.index("stops")] = "links to"
    return table
