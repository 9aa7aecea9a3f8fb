"""Between locations and the world coordinates of a sheet: parsecs, squares, or the flattened plane of the orbits."""

import json
import math
from typing import Any

import numpy as np

from navigator.bundled import bundled
from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import FAR, Point
from navigator.campaign.parts.locations import NAV_SQUARES, Location, Orbit, Track, orbit_at, orbit_name, square_name
from navigator.campaign.parts.shapes import Belt, Bools, Circle, Floats, Shape, bounds
from navigator.campaign.records import System, Terrain
from navigator.campaign.space.ephemeris import ellipse_of
from navigator.campaign.space.grids import cell_name
from navigator.campaign.space.indexes import Galaxy, has_interior, places_in, terrain_in
from navigator.campaign.space.whereabouts import (
    anchored,
    body_of,
    galaxy_point,
    is_placed,
    location_of,
    orbit_of,
    satellite_orbit,
    square_of,
)
from navigator.figures import nearest, number
from navigator.geometry.backdrops import backdrops_on, box_of
from navigator.geometry.camera import Box
from navigator.geometry.culling import Extents
from navigator.geometry.scene import Sheet
from navigator.travel.tracks import corners_of

NAV_BOX = (-0.5, -0.5, NAV_SQUARES - 0.5, NAV_SQUARES - 0.5)
_STRAY = 5  # times as far from the middle as the rest

# Compressed orbits are logarithmic beyond a knee. It is fixed, so that moving one body never moves another.
# The web hand-out reads the same file.
_ORBITS: dict[str, float] = json.loads(bundled("resources", "themes", "orbits.json").read_bytes())
_KNEE_AU, _KNEE_KM, _SPREAD = _ORBITS["knee_au"], _ORBITS["knee_km"], _ORBITS["spread"]


def drawn_radius(sheet: Sheet, radius: Any) -> Any:
    """World units for a radius, or an array of them, in AU (km around a planet)."""
    return radius if sheet.true_scale else _SPREAD * np.log1p(radius / (_KNEE_KM if sheet.around else _KNEE_AU))


def true_radius(sheet: Sheet, drawn: float) -> float:
    knee = _KNEE_KM if sheet.around else _KNEE_AU
    return min(drawn if sheet.true_scale else knee * math.expm1(min(drawn / _SPREAD, 100)), FAR)


def orbit_point(sheet: Sheet, degrees: float, radius: float) -> Point:
    drawn = float(drawn_radius(sheet, radius))
    return drawn * math.cos(math.radians(degrees)), -drawn * math.sin(math.radians(degrees))


def polar(sheet: Sheet, point: Point) -> Point:
    """The inverse of `orbit_point`."""
    return math.degrees(math.atan2(-point[1], point[0])) % 360, true_radius(sheet, math.hypot(*point))


def position(campaign: Campaign, sheet: Sheet, location: Location) -> Point | None:
    """None if the location is not on that sheet."""
    if sheet.view == "galaxy":
        return galaxy_point(campaign, location) if location.point or location.system in campaign.systems else None
    if location.system != sheet.system or sheet.system not in campaign.systems:
        return None
    location = anchored(campaign, location)
    if not (is_placed(location) or sheet.around):  # an empty system has no rim
        return ((NAV_SQUARES - 1) / 2,) * 2 if sheet.view == "nav" else (0.0, 0.0)
    if sheet.view == "nav":
        return square_of(campaign, location)
    body = body_of(campaign, location)
    if sheet.around:
        orbit = satellite_orbit(campaign, location)
        if not body or body.id != sheet.around:
            return None
    elif not (orbit := orbit_of(campaign, location)) and not (body and body.kind == "star"):
        return None
    return orbit_point(sheet, orbit.degrees, orbit.radius) if orbit else (0.0, 0.0)


def location_at(campaign: Campaign, sheet: Sheet, point: Point) -> Location:
    """A bare point as the rules count it: a whole square, an orbit, or parsecs.

    Where planets stand still, everything in orbit is at mid-quadrant.
    """
    if sheet.view == "galaxy":
        x, y = (round(min(max(float(axis), -FAR), FAR), 4) for axis in point)
        return Location(point=(x, y))
    if sheet.view == "nav":
        x, y = (float(min(max(nearest(axis), 0), NAV_SQUARES - 1)) for axis in point)
        return Location(system=sheet.system, square=(x, y))
    degrees, radius = polar(sheet, point)
    orbit = orbit_at(round(degrees, 1), float(round(radius, 0 if sheet.around else 3)))
    if not campaign.settings.planets_move:
        orbit = Orbit(orbit_at(degrees, radius).quadrant, orbit.radius)
    return Location(system=sheet.system, around=sheet.around, orbit=orbit)


def describe(campaign: Campaign, sheet: Sheet, point: Point) -> str:
    """Such as 27x27, Q3 1.009 AU or K-9. Empty off the edge of a nav map."""
    if sheet.view == "galaxy":
        return cell_name(campaign.settings, point) or f"{number(point[0], 1)}; {number(point[1], 1)} pc"
    if sheet.view == "nav":
        return square_name(point) if on_nav_map(point) else ""
    orbit = orbit_at(*polar(sheet, point))
    return f"Q{orbit.quadrant}" if is_sketch(campaign, sheet) else orbit_name(orbit, of_planet=bool(sheet.around))


def is_sketch(campaign: Campaign, sheet: Sheet) -> bool:
    """Whether the system has both maps and its other one measures trips, so that a scale on this one would mislead."""
    system = campaign.systems.get(sheet.system)
    if not system or sheet.around or sheet.view in ("galaxy", system.model):
        return False
    bodies = [place for place in places_in(campaign, system.id) if not place.parent]
    return any(place.square for place in bodies) and any(place.orbit and place.orbit.radius for place in bodies)


def on_nav_map(point: Point) -> bool:
    return all(0 <= nearest(axis) < NAV_SQUARES for axis in point)


def sheet_of(campaign: Campaign, location: Location) -> Sheet:
    """The sheet that shows a location best: of its system's two, the one that governs travel if it is on both."""
    system = campaign.systems.get(location.system)
    if not system or not (has_interior(campaign, system.id) or location.square or location.orbit):
        return Sheet()
    if location.around in campaign.places:
        return Sheet("orbits", system.id, location.around)
    sheets = [Sheet(system.model, system.id), Sheet("orbits" if system.model == "nav" else "nav", system.id)]
    return next((sheet for sheet in sheets if position(campaign, sheet, location)), sheets[0])


def track_points(sheet: Sheet, track: Track) -> Floats | None:
    """A track as a line in world coordinates; None if it belongs to another sheet."""
    if track.view != sheet.view or (track.view != "galaxy" and track.system != sheet.system):
        return None
    points = np.array(track.points, float)
    if track.view != "orbits":
        return points
    if track.around != sheet.around:
        return None
    points = np.array(corners_of(track), float)
    steps = np.linspace(0, len(points) - 1, (len(points) - 1) * (120 if len(points) < 30 else 4) + 1)
    degrees, radii = (np.interp(steps, np.arange(len(points)), points[:, axis]) for axis in (0, 1))
    drawn = drawn_radius(sheet, radii.clip(0))
    return np.column_stack([drawn * np.cos(np.radians(degrees)), -drawn * np.sin(np.radians(degrees))])


def outline_of(sheet: Sheet, terrain: Terrain) -> Shape | None:
    """In world coordinates; None if it has none on that sheet."""
    if sheet.view == "nav":
        return terrain.shape
    if not terrain.band or not terrain.band.outer or terrain.parent != sheet.around:
        return None
    inner, outer = (float(drawn_radius(sheet, radius)) for radius in (terrain.band.inner, terrain.band.outer))
    return Belt((0.0, 0.0), inner, outer) if inner else Circle((0.0, 0.0), outer)


def framing(campaign: Campaign, sheet: Sheet) -> Box:
    """The world that holds everything on the sheet."""
    if sheet.view == "nav":
        return NAV_BOX
    if sheet.view == "galaxy":
        tables = ("systems", "regions", "ships", "settings", "backdrops")
        return campaign.derived("galaxy framing", tables, lambda: _galaxy_framing(campaign))
    locations = [location_of(place) for place in places_in(campaign, sheet.system)]
    locations += [ship.location for ship in campaign.ships.values()]
    radii = [math.hypot(*point) for location in locations if (point := position(campaign, sheet, location))]
    # The whole of an ellipse is framed, so that the frame does not change as its body goes round.
    paths = (ellipse_of(campaign, place) for place in places_in(campaign, sheet.system) if place.parent == sheet.around)
    radii += [float(drawn_radius(sheet, path.radius * (1 + path.eccentricity))) for path in paths if path]
    radii += [bounds(shape)[2] for one in terrain_in(campaign, sheet.system) if (shape := outline_of(sheet, one))]
    outermost = float(f"{max(radii, default=0):.9g}")  # a circling body's distance wavers in its last digits
    reach = 1.06 * (outermost or float(drawn_radius(sheet, 500_000 if sheet.around else 10)))
    return -reach, -reach, reach, reach


def without_strays(points: Floats) -> Bools:
    """False of the few, if any, that lie so far out that showing them would shrink the rest to a dot."""
    few = max(len(points) // 50, min(len(points) // 5, 3))
    if not few:
        return np.ones(len(points), bool)
    x, y = np.median(points[:: len(points) // 500 + 1], axis=0)
    out = np.maximum(np.abs(points[:, 0] - x), np.abs(points[:, 1] - y))
    rim = np.partition(out, -few - 1)[-few - 1]
    return np.asarray((out <= rim * _STRAY) | (rim == 0))


def strays_of(campaign: Campaign) -> list[System]:
    """The systems that a fitted galaxy leaves out."""
    galaxy = campaign.index(Galaxy)
    return [campaign.systems[galaxy.ids[slot]] for slot in np.flatnonzero(galaxy.alive & ~_framed(campaign))]


def _framed(campaign: Campaign) -> Bools:
    def frame() -> Bools:
        galaxy = campaign.index(Galaxy)
        framed = galaxy.alive.copy()
        framed[galaxy.alive] = without_strays(galaxy.xy.compress(galaxy.alive, 0))
        return framed

    return campaign.derived("framed systems", ["systems"], frame)


def _galaxy_framing(campaign: Campaign) -> Box:
    galaxy = campaign.index(Galaxy)
    boxes: list[Box] = [(*point, *point) for ship in campaign.ships.values() if (point := ship.location.point)]
    if galaxy.alive.any():
        x, y = (galaxy.xy[:, axis][_framed(campaign)] for axis in (0, 1))
        boxes.append((x.min(), y.min(), x.max(), y.max()))
    regions = np.array(list(campaign.index(Extents).of.values())).reshape(-1, 4)
    if len(campaign.systems) < 2:
        boxes += [*regions.tolist(), *(box_of(campaign, one) for one in backdrops_on(campaign, Sheet()))]
    left, top, right, bottom = _round_all(boxes or [(0, 0, 40, 30)])
    # Regions count if they stand out only a little: a vast one would leave the systems as specks.
    spare = max(right - left, bottom - top) * 0.25
    near = (regions[:, :2] >= (left - spare, top - spare)) & (regions[:, 2:] <= (right + spare, bottom + spare))
    left, top, right, bottom = _round_all([(left, top, right, bottom), *regions[near.all(axis=1)].tolist()])
    pad = max(right - left, bottom - top) * 0.025 or 15.0
    return left - pad, top - pad, right + pad, bottom + pad


def _round_all(boxes: list[Box]) -> Box:
    left, top, right, bottom = zip(*boxes, strict=True)
    return float(min(left)), float(min(top)), float(max(right)), float(max(bottom))
