"""GeoJSON as a table each of points, lines and areas, whose first columns hold the geometry."""

from collections.abc import Iterator
from typing import Any

from navigator.files.importers.notices import Notice, Where
from navigator.files.importers.read.json_rows import Numbered, flattened, table_of, text_of
from navigator.files.importers.read.tables import Table

_ROLES = {"points": ("x", "y"), "lines": ("line",), "areas": ("outline",)}
_GEOMETRIES = ("point", "linestring", "polygon", "geometrycollection")


def features_in(data: Any) -> list[Any] | None:
    """Of a collection, a list of features, one feature or a bare geometry; None if it is not GeoJSON."""
    if isinstance(data, list):
        found = [features_in(item) for item in data[:10] if isinstance(item, dict) and "features" not in item]
        return [{"geometry": one} if _is_geometry(one) else one for one in data] if any(found) else None
    if isinstance(data.get("features"), list):
        return features_in(data["features"]) or (data["features"] if data.get("type") == "FeatureCollection" else None)
    if _is_geometry(data):
        return [{"geometry": data}]
    return [data] if _is_geometry(data.get("geometry")) or data.get("type") == "Feature" else None


def _is_geometry(data: Any) -> bool:
    if not isinstance(data, dict) or not {"coordinates", "geometries"} & set(data):
        return False
    return str(data.get("type")).lower().removeprefix("multi") in _GEOMETRIES


def feature_tables(name: str, features: list[Any]) -> list[Table]:
    found: dict[str, list[Numbered]] = {sort: [] for sort in _ROLES}
    notices = []
    for number, feature in enumerate(features, 1):
        try:
            shapes = list(_shapes(feature["geometry"]))
            properties = dict(flattened(feature.get("properties") or {}))
        except (KeyError, TypeError, IndexError, AttributeError):
            shapes, properties = [], {}
        if not shapes:
            notices.append(Notice(Where(name, number), "skipped, as the feature has no usable geometry"))
        elif "id" in feature:
            properties.setdefault("id", text_of(feature["id"]))
        for sort, geometry in shapes:
            found[sort].append((number, geometry | properties | geometry))
    sorts = [sort for sort, entries in found.items() if entries]
    tables = [table_of(f"{name} ({sort})" if len(sorts) > 1 else name, found[sort]) for sort in sorts]
    for table, sort in zip(tables, sorts, strict=True):
        table.given = dict(enumerate(_ROLES[sort]))
        table.up = True
        if "Navigator id" in table.header:
            _as_our_own(table, sort)
    for table in tables[:1]:
        table.notices = notices
    return tables


def _as_our_own(table: Table, sort: str) -> None:
    """Our own export is in parsecs, and names a lane's ends, since two systems may share a spot."""
    if sort == "points":
        table.header[:2] = ["X (pc)", "Y (pc)"]
    elif sort == "lines" and "To id" in table.header and all(row[table.header.index("To id")] for row in table.rows):
        table.given = {}
        for row in (table.header, *table.rows):
            del row[0]


def _shapes(geometry: Any) -> Iterator[tuple[str, dict[str, str]]]:
    kind = geometry["type"].lower()
    if kind == "geometrycollection":
        for part in geometry["geometries"]:
            yield from _shapes(part)
        return
    for part in geometry["coordinates"] if kind.startswith("multi") else [geometry["coordinates"]]:
        if kind.endswith("point"):
            yield "points", dict(zip("xyz", map(text_of, [part[0], part[1], *part[2:]]), strict=False))
        elif kind.endswith("linestring"):
            yield "lines", {"Line": _vertices(part)}
        elif kind.endswith("polygon"):  # an empty line comes before each hole
            yield "areas", {"Outline": "\n\n".join(map(_vertices, [part[0], *part[1:]]))}


def _vertices(points: Any) -> str:
    return "\n".join(f"{point[0]}; {point[1]}" for point in points)
