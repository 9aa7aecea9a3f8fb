"""GeoJSON and plain JSON lists as tables, so that their properties are guessed and corrected like any columns."""

from collections.abc import Iterable, Iterator
from typing import Any

from navigator.files.importers.notices import Notice, Where
from navigator.files.importers.read.roles import header_word
from navigator.files.importers.read.tables import Table, cell_text, check_size

_POSITIONS = ("position", "pos", "coordinates", "coords", "location", "xy", "xyz")
_Numbered = tuple[int, dict[str, str]]


def json_tables(name: str, data: Any) -> list[Table]:
    if isinstance(data, list) and any(isinstance(item, dict) and "geometry" in item for item in data[:10]):
        return _features(name, data)
    if isinstance(data, list):
        return [_table(name, enumerate(map(_entry, data), 1))] if data else []
    if not isinstance(data, dict) or not data:
        return []
    if isinstance(data.get("features"), list):
        return _features(name, data["features"])
    if "geometry" in data:
        return _features(name, [data])
    if parts := {key: part for key, part in data.items() if _is_collection(key, part)}:
        return [table for key, part in parts.items() for table in json_tables(f"{name} ({cell_text(key)})", part)]
    if not any(isinstance(value, list | dict) for value in data.values()):
        return []
    entries = [
        {"name" if "name" not in (e := _entry(value)) else "id": cell_text(key), **e} for key, value in data.items()
    ]
    stops = {stop for entry in entries for stop in entry.get("stops", "").split("\n")}
    table = _table(name, enumerate(entries, 1))
    if "stops" in table.header and 2 * len(stops.intersection(data)) > len(data):  # each system's neighbours
        table.given[table.header.index("stops")] = "links"
    return [table]


def _is_collection(key: str, part: Any) -> bool:
    """Whether a part of an object is a table of its own, as in {"systems": [...], "lanes": [...]}."""
    if isinstance(part, dict):
        return header_word(key) in ("systems", "stars", "planets", "nodes", "lanes", "routes", "hyperlanes", "links")
    return isinstance(part, list) and bool(part) and all(isinstance(item, list | dict) for item in part)


def _entry(item: Any) -> dict[str, str]:
    if isinstance(item, dict):
        return dict(_flattened(item))
    return {"stops" if isinstance(item, list) else "name": _text(item)}


def _flattened(item: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in item.items():
        if isinstance(value, dict):
            yield from _flattened(value, "" if header_word(key) in (*_POSITIONS, "properties") else f"{prefix}{key} ")
        elif isinstance(value, list) and header_word(key) in _POSITIONS and len(value) in (2, 3):
            yield from zip("xyz", map(_text, value), strict=False)
        else:
            yield prefix + key, _text(value)


def _text(value: Any) -> str:
    """A list has an item to a line."""
    if isinstance(value, list):
        return "\n".join(map(_text, value))
    if isinstance(value, dict):
        return _text(value.get("name", value.get("id", list(value.values()))))
    return cell_text(value)


def _table(name: str, numbered: Iterable[_Numbered], given: Iterable[str] = ()) -> Table:
    entries = list(numbered)
    keys = list(dict.fromkeys(key for _, entry in entries for key in entry))
    check_size(name, len(entries), len(keys))
    rows = [[entry.get(key, "") for key in keys] for _, entry in entries]
    numbers = [number for number, _ in entries]
    return Table(name, list(map(cell_text, keys)), rows, numbers, ".", dict(enumerate(given)), from_json=True)


def _features(name: str, features: list[Any]) -> list[Table]:
    """A table each of points, lines and areas. The first columns hold the geometry."""
    found: dict[str, list[_Numbered]] = {"points": [], "lines": [], "areas": []}
    notices = []
    for number, feature in enumerate(features, 1):
        try:
            shapes = list(_shapes(feature["geometry"]))
            properties = dict(_flattened(feature.get("properties") or {}))
        except (KeyError, TypeError, IndexError, AttributeError):
            shapes, properties = [], {}
        if not shapes:
            notices.append(Notice(Where(name, number), "skipped, as the feature has no usable geometry"))
        elif "id" in feature:
            properties.setdefault("id", _text(feature["id"]))
        for sort, geometry in shapes:
            found[sort].append((number, geometry | properties | geometry))
    sorts = [sort for sort, entries in found.items() if entries]
    roles = {"points": ("x", "y"), "lines": ("line",), "areas": ("outline",)}
    tables = [_table(f"{name} ({sort})" if len(sorts) > 1 else name, found[sort], roles[sort]) for sort in sorts]
    for table in tables:
        table.up, table.notices, notices = True, notices, []
    return tables


def _shapes(geometry: Any) -> Iterator[tuple[str, dict[str, str]]]:
    kind = geometry["type"].lower()
    if kind == "geometrycollection":
        for part in geometry["geometries"]:
            yield from _shapes(part)
        return
    for part in geometry["coordinates"] if kind.startswith("multi") else [geometry["coordinates"]]:
        if kind.endswith("point"):
            yield "points", {"x": _text(part[0]), "y": _text(part[1])}
        elif kind.endswith("linestring"):
            yield "lines", {"Line": _vertices(part)}
        elif kind.endswith("polygon"):
            yield "areas", {"Outline": _vertices(part[0])}


def _vertices(points: Any) -> str:
    return "\n".join(f"{point[0]}; {point[1]}" for point in points)
