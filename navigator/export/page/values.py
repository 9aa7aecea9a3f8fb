"""Small values as the page is given them."""

from collections.abc import Mapping
from typing import Any

from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Track
from navigator.figures import number

Data = dict[str, Any]


def lean(data: Data) -> Data:
    """Without whatever is empty."""
    return {key: value for key, value in data.items() if value or type(value) in (int, float)}


def rounded(point: Point) -> Point:
    return round(point[0], 4), round(point[1], 4)


def track_data(track: Track, position: Mapping[str, int]) -> Data:
    where = {"system": position.get(track.system), "around": position.get(track.around)}
    return lean(where | {"view": track.view, "points": [rounded(point) for point in track.points]})


def fuel_text(fuel: float) -> str:
    return f"{number(abs(fuel))} fuel{' taken on' if fuel < 0 else ''}" if fuel else ""
