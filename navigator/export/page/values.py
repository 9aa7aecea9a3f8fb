"""Small values as the page is given them."""

from typing import Any

from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Track
from navigator.export.page.keys import key_of
from navigator.travel.tracks import corners_of

Data = dict[str, Any]


def lean(data: Data) -> Data:
    """Without whatever is empty."""
    return {key: value for key, value in data.items() if value or type(value) in (int, float)}


def rounded(point: Point) -> Point:
    return round(point[0], 4), round(point[1], 4)


def track_data(track: Track) -> Data:
    where = {"system": key_of(track.system), "around": key_of(track.around)}
    return lean(where | {"view": track.view, "points": [rounded(point) for point in corners_of(track)]})
