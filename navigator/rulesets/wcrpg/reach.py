"""How far the fuel aboard goes in a straight run, as an outline on the map."""

import math

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import NAV_SQUARES, Location, Orbit, Track
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import anchored, orbit_of, square_of
from navigator.figures import down
from navigator.rulesets.wcrpg.crossing import hazards_on
from navigator.rulesets.wcrpg.distance import COS_45
from navigator.rulesets.wcrpg.fields import Options, Vessel
from navigator.rulesets.wcrpg.terrain import fuel_factor, worst_ground


def fuel_range(campaign: Campaign, ship: Ship, start: Location) -> Track | None:
    """System-wide terrain counts; other terrain and gravity's extra AU depend on the trip, and are left out."""
    if start.system not in campaign.systems or ship.fuel < 1:
        return None
    start, options, vessel = anchored(campaign, start), Options.of(campaign.settings), Vessel.of(ship)
    ground = worst_ground(hazards_on(campaign, start.system, None, {})[0])
    points = (down(ship.fuel) + 0.5) / fuel_factor(ground, options)  # fuel is rounded to nearest
    square, orbit = square_of(campaign, start), orbit_of(campaign, start)
    if square and (campaign.systems[start.system].model == "nav" or not orbit):
        outline = _on_nav_map(square, points * vessel.squares_a_point, options)
        return Track(view="nav", system=start.system, points=outline)
    if orbit:
        return Track(view="orbits", system=start.system, points=_in_orbits(orbit, points * vessel.au_a_point, options))
    return None


def _on_nav_map(centre: Point, squares: float, options: Options) -> tuple[Point, ...]:
    if options.round_squares:
        squares = math.ceil(round(squares, 9)) - 0.5
    angles = np.linspace(0, 2 * math.pi, 145)
    around = np.column_stack([np.cos(angles), np.sin(angles)])
    if options.count == "simple":
        around /= np.abs(around).sum(axis=1, keepdims=True)
    outline = np.clip(centre + around * min(squares, 4 * NAV_SQUARES), -0.5, NAV_SQUARES - 0.5).round(6)
    return tuple((x, y) for x, y in outline.tolist())


def _in_orbits(start: Orbit, au: float, options: Options) -> tuple[Point, ...]:
    """Out along the farthest radius in reach in each quadrant, and back along the nearest."""
    spans = {start.quadrant + turns: _span(start.radius, abs(turns), au, options) for turns in (-1, 0, 1, 2)}
    arcs = [(quadrant * 90.0 - side, span) for quadrant, span in spans.items() if span for side in (90, 0)]
    outline = [(degrees, far) for degrees, (_, far) in arcs]
    if len(arcs) == 8 and not any(near for _, (near, _) in arcs):
        return (*outline, (outline[-1][0], outline[0][1]))
    return (*outline, *((degrees, near) for degrees, (near, _) in reversed(arcs)), outline[0])


def _span(radius: float, turns: int, au: float, options: Options) -> tuple[float, float] | None:
    """The radii within reach, so many quadrants round."""
    if options.method == "simple":
        gap = au * (2, 1, 0.5)[turns]
        return max(radius - gap, 0.0), radius + gap
    reach = au / (COS_45 * math.sqrt(2))
    if turns == 0:
        return max(radius - reach, 0.0), radius + reach
    if reach <= radius:
        return None
    return 0.0, math.sqrt(reach**2 - radius**2) if turns == 1 else reach - radius
