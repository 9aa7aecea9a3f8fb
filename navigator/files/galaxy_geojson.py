"""The galaxy as GeoJSON that imports again unchanged. Its coordinates are parsecs, with y pointing up."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import NODEFAULT

from navigator.campaign.campaign import Campaign
from navigator.campaign.editing.references import referring_fields
from navigator.campaign.fields import Point, fields_of
from navigator.campaign.parts.own_rule import OWN_BETWEEN
from navigator.campaign.parts.shapes import Belt, Polygon, Shape
from navigator.campaign.records import Region, Thing
from navigator.files.galaxy_csv import lane_columns, sheet_of, system_columns

T = TypeVar("T", bound=Thing)
RULESET_KEY = "navigator ruleset"
_CORNERS = 72  # of the polygon that stands for a circle
# These have a property of their own, or are the feature's geometry.
_GIVEN = ("id", "name", "known", "description", "notes", "details", "shared", "rules", "x", "y", "star", "port")
_GIVEN_OF = {"systems": (*_GIVEN, "model"), "lanes": (*_GIVEN, "kind", "one_way"), "regions": _GIVEN}


def geojson(campaign: Campaign) -> bytes:
    def at(id: str) -> list[float]:
        return _upright((campaign.systems[id].x, campaign.systems[id].y))

    def holder(region: Region) -> Any:
        return campaign.factions.get(region.faction)

    of_systems = {header: value for header, value in system_columns(campaign).items() if header[:2] not in ("X ", "Y ")}
    of_regions: dict[str, Callable[[Region], object]] = {
        "Name": lambda region: region.name,
        "Held by": lambda region: getattr(holder(region), "name", ""),
        "Colour": lambda region: getattr(holder(region), "colour", ""),
    }
    features = [
        *_features(campaign, campaign.systems.values(), of_systems, "Point", lambda system: at(system.id)),
        *_features(
            campaign, campaign.lanes.values(), lane_columns(campaign), "LineString", lambda one: [at(one.a), at(one.b)]
        ),
        *_features(campaign, campaign.regions.values(), of_regions, "Polygon", lambda region: rings_of(region.shape)),
    ]
    settings = campaign.settings
    ruleset = (
        settings.own_rule.id if settings.own_rule and settings.interstellar == OWN_BETWEEN else settings.interstellar
    )
    head = msgspec.json.encode({"type": "FeatureCollection", "name": settings.name, RULESET_KEY: ruleset})[:-1]
    return head + b',"features":[\n' + b",\n".join(map(msgspec.json.encode, features)) + b"\n]}\n"


def rings_of(shape: Shape) -> list[list[list[float]]]:
    """Its outline and then its holes, each closed."""
    if isinstance(shape, Polygon):
        rings = [shape.corners, *shape.holes]
    else:
        outer, inner = (shape.outer, shape.inner) if isinstance(shape, Belt) else (shape.radius, 0)
        rings = [_circle(shape.centre, outer), *([_circle(shape.centre, inner)[::-1]] if inner else [])]
    return [[_upright(corner) for corner in (*ring, ring[0])] for ring in rings]


def _circle(centre: Point, radius: float) -> tuple[Point, ...]:
    angles = (math.tau * step / _CORNERS for step in range(_CORNERS))
    return tuple((centre[0] + radius * math.cos(angle), centre[1] - radius * math.sin(angle)) for angle in angles)


def _upright(point: Point) -> list[float]:
    return [point[0], 0.0 - point[1]]


def _features(
    campaign: Campaign,
    things: Collection[T],
    own: Mapping[str, Callable[[T], object]],
    kind: str,
    coordinates: Callable[[T], object],
) -> Iterator[dict[str, Any]]:
    header, rows = sheet_of(campaign, things, {**own, "Navigator data": _the_rest})
    # A record may have two details of one name. The spaces that keep them apart here are dropped on import.
    keys = [key + " " * header[:at].count(key) for at, key in enumerate(header)]
    for thing, row in zip(things, rows, strict=True):
        properties = {key: None if value == "" else value for key, value in zip(keys, row, strict=True)}
        yield {
            "type": "Feature",
            "geometry": {"type": kind, "coordinates": coordinates(thing)},
            "properties": properties,
        }


def _the_rest(thing: Thing) -> str:
    """Every other field that is not at its default, except those that name records which this file does not hold."""
    values = {
        name: value for name, default in carried_fields(type(thing)) if (value := getattr(thing, name)) != default
    }
    if isinstance(values.get("shape"), Polygon):
        del values["shape"]
    return msgspec.json.encode(values).decode() if values else ""


@cache
def carried_fields(kind: type[Thing]) -> list[tuple[str, Any]]:
    """The names and defaults of the fields that "Navigator data" may hold."""
    left_out = {*_GIVEN_OF[kind.table], *(field.name for field in referring_fields(kind))}
    return [
        (field.name, NODEFAULT if field.name == "kind" else field.default)
        for field in fields_of(kind)
        if field.name not in left_out
    ]
