"""Where round its lane a body with only a quadrant is drawn. The rules count it at mid-quadrant wherever that is."""

import math
from collections import defaultdict

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Place
from navigator.campaign.space.ephemeris import Ellipse, ellipse_of, orbit_time
from navigator.campaign.space.indexes import places_in
from navigator.geometry.projection import drawn_radius
from navigator.geometry.scene import Sheet

_WIDEST = 36.0  # degrees either side of mid-quadrant, which keeps a glyph clear of the axes
_TRIES = 25


def spread_degrees(campaign: Campaign, sheet: Sheet) -> dict[str, float]:
    """By place id. One that has its quadrant to itself stays in the middle, and a satellite goes with its planet.

    A body that is left out is drawn exactly where it is. One that starts to move draws nearer to its true position
    as it goes, and has reached it when it leaves its first quadrant. So nothing jumps when planets are set moving.
    """
    if sheet.view != "orbits":
        return {}
    time = orbit_time(campaign.settings)
    drawn = {}
    for id, path, turn in campaign.derived("spread", ("systems", "places"), lambda: _spread(campaign, sheet), sheet):
        if (left := 1 - 8 * abs(time - path.epoch) / path.period) > 0:
            drawn[id] = path.degrees_at(time) + turn * left
    return drawn


def lane_of(campaign: Campaign, sheet: Sheet, place: Place) -> Ellipse | None:
    """The path that a place follows on that sheet, which may be its planet's. None at the centre or off the sheet."""
    body = campaign.places.get(place.parent, place) if not sheet.around else place
    path = ellipse_of(campaign, body) if body.parent == sheet.around else None
    return path if path and path.radius else None


def _spread(campaign: Campaign, sheet: Sheet) -> list[tuple[str, Ellipse, float]]:
    """Each place that has no phase of its own, with its path and the degrees by which it is moved aside."""
    quadrants = defaultdict[float, dict[float, list[tuple[str, Ellipse]]]](lambda: defaultdict(list))
    for place in places_in(campaign, sheet.system):
        body = campaign.places.get(place.parent, place) if not sheet.around else place
        path = lane_of(campaign, sheet, place)
        if path and not path.eccentricity and body.orbit and body.orbit.bearing is None:
            quadrants[path.phase][float(drawn_radius(sheet, path.radius))].append((place.id, path))
    return [
        (id, path, turn)
        for lanes in quadrants.values()
        for radius, turn in zip(sorted(lanes), _turns(sorted(lanes)), strict=True)
        for id, path in lanes[radius]
    ]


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
