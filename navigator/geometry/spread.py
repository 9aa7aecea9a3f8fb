"""Where round its lane each body is drawn in the orbit view. The rules count it at mid-quadrant wherever that is."""

import math
from collections import defaultdict

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.space.indexes import places_in
from navigator.campaign.space.whereabouts import location_of
from navigator.geometry.projection import polar, position
from navigator.geometry.scene import Sheet

_WIDEST = 36.0  # degrees either side of mid-quadrant, which keeps a glyph clear of the axes
_TRIES = 25


def spread_degrees(campaign: Campaign, sheet: Sheet) -> dict[str, float]:
    """By place id. One that has its quadrant to itself stays in the middle, and a satellite goes with its planet."""

    def spread() -> dict[str, float]:
        sharing = defaultdict[Point, list[str]](list)
        for place in places_in(campaign, sheet.system):
            if (point := position(campaign, sheet, location_of(place))) and point != (0, 0):
                sharing[point].append(place.id)
        quadrants = defaultdict[int, list[Point]](list)
        for point in sorted(sharing, key=lambda point: math.hypot(*point)):
            quadrants[int(polar(sheet, point)[0] // 90)].append(point)
        return {
            id: quadrant * 90 + 45 + turn
            for quadrant, points in quadrants.items()
            for point, turn in zip(points, _turns([math.hypot(*point) for point in points]), strict=True)
            for id in sharing[point]
        }

    return campaign.derived("spread", ("systems", "places"), spread, sheet) if sheet.view == "orbits" else {}


def _turns(radii: list[float]) -> list[float]:
    """From the innermost out, each goes where it is farthest from those just inside it."""
    if len(radii) == 1:
        return [0.0]
    widest = _WIDEST if len(radii) > 2 else _WIDEST / 2
    choices = [widest * (2 * step / (_TRIES - 1) - 1) for step in range(_TRIES)]
    turns = [-widest / 2 if len(radii) > 2 else -widest]
    for radius in radii[1:]:
        inner = list(zip(radii, turns, strict=False))[-8:]
        # Those well apart need no more room, and then the least used part of the quadrant is best.
        scores = [
            (
                min(min(_apart(radius, turn, *other) for other in inner), radii[-1] * 0.22),
                min(abs(turn - other) for _, other in inner),
            )
            for turn in choices
        ]
        turns.append(choices[scores.index(max(scores))])
    return turns


def _apart(radius: float, turn: float, other_radius: float, other_turn: float) -> float:
    angle = math.radians(turn - other_turn)
    return math.hypot(radius - other_radius * math.cos(angle), other_radius * math.sin(angle))
