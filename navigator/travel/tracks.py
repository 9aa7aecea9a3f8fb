"""The line that a stage draws, and where along it a ship is."""

import cmath
import math
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import Literal

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Location, Orbit, Track, orbit_at
from navigator.campaign.parts.shapes import Floats, first_touch, touches_line
from navigator.campaign.records import Place, Region, Terrain
from navigator.campaign.space.ephemeris import ellipse_of, orbit_time
from navigator.campaign.space.whereabouts import body_of, galaxy_point, name_of, orbit_of, satellite_orbit, square_of
from navigator.campaign.trips import Step
from navigator.errors import NavigatorError

Model = Literal["nav", "orbits", "moons"]
_CORNERS_A_SIDE = 12
_EVEN_SHARES = tuple(corner / 16 for corner in range(17))


def model_for(campaign: Campaign, stops: Sequence[Location]) -> Model:
    """How a transit is measured: around one planet, or on the system's own map, or else on its other one."""
    planets = {body.id if (body := body_of(campaign, stop)) else "" for stop in stops}
    if len(planets) == 1 and "" not in planets and len({square_of(campaign, stop) for stop in stops}) == 1:
        return "moons"
    system = campaign.systems[stops[0].system]
    order: tuple[Model, ...] = ("nav", "orbits") if system.model == "nav" else ("orbits", "nav")
    position: dict[str, Callable[[Campaign, Location], object]] = {"nav": square_of, "orbits": orbit_of}
    for model in order:
        if all(position[model](campaign, stop) for stop in stops):
            return model
    astray = next(stop for stop in stops if not position[system.model](campaign, stop))
    lacks = "square on the nav map" if system.model == "nav" else "orbit"
    raise NavigatorError(f"{name_of(campaign, astray)} has no {lacks}, which governs travel in this system.")


def local_track(campaign: Campaign, stops: Sequence[Location], model: Model) -> Track | None:
    """None if a stop is not on that map."""
    system = stops[0].system
    if model == "nav":
        squares = [square for stop in stops if (square := square_of(campaign, stop))]
        return Track(view="nav", system=system, points=tuple(squares)) if len(squares) == len(stops) else None
    planet = body_of(campaign, stops[0]) if model == "moons" else None
    orbits = [satellite_orbit(campaign, s) or Orbit(1, 0.0) if planet else orbit_of(campaign, s) for s in stops]
    if not all(orbits):
        return None
    return Track(view="orbits", system=system, around=planet.id if planet else "", points=polar_points(orbits))


def orbit_on(campaign: Campaign, stop: Location, model: Model, hour: float) -> Orbit:
    """Where a stop is at that hour among the orbits or the moons. What has no orbit there is at the centre."""
    orbit = satellite_orbit(campaign, stop, hour) if model == "moons" else orbit_of(campaign, stop, hour)
    return orbit or Orbit(1, 0.0)


def polar_points(orbits: Sequence[Orbit | None]) -> tuple[Point, ...]:
    """Each leg goes the short way round, and straight in or out at the centre."""
    placed = [orbit for orbit in orbits if orbit]
    degrees = next((orbit.degrees for orbit in placed if orbit.radius), 0.0)
    points = []
    for orbit in placed:
        if orbit.radius:
            degrees += 180 - (degrees - orbit.degrees + 180) % 360
        points.append((float(degrees), orbit.radius))
    return tuple(points)


def galaxy_track(campaign: Campaign, step: Step, lengths: Sequence[float] = ()) -> Track:
    """Through each hop's system. Give `lengths` where the rules measure hops otherwise than the map does."""
    systems, end = [campaign.systems.get(hop.target) for hop in step.hops], galaxy_point(campaign, step.end)
    points = galaxy_point(campaign, step.start), *[(one.x, one.y) if one else end for one in systems]
    run = list(accumulate(lengths, initial=0.0))
    shares = tuple([done / run[-1] for done in run]) if run[-1] else ()
    if min(lengths, default=0.0) < 0:
        shares = tuple(min(max(share, 0.0), 1.0) for share in shares)
    return Track(view="galaxy", points=points, shares=shares)


def shares_of(track: Track) -> Floats:
    """How far along each of its points is, 0 to 1."""
    if len(track.shares) == len(track.points):
        return np.array(track.shares)
    points = np.array(track.points)
    if track.view == "orbits":
        points = points[:, 1:] * np.column_stack([np.cos(np.radians(points[:, 0])), np.sin(np.radians(points[:, 0]))])
    run = np.concatenate([[0.0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])
    shares: Floats = run / run[-1] if run[-1] else np.linspace(0, 1, len(points))
    return shares


def point_at(track: Track, share: float) -> Point:
    shares, points = shares_of(track), np.array(track.points)
    if track.straight:
        flat = _flattened(points)
        spot = complex(np.interp(share, shares, flat))
        about = float(np.interp(share, shares, points[:, 0]))  # so that the angle does not wrap round on the way
        return about + (math.degrees(cmath.phase(spot)) - about + 180) % 360 - 180, abs(spot)
    return float(np.interp(share, shares, points[:, 0])), float(np.interp(share, shares, points[:, 1]))


def corners_of(track: Track) -> tuple[Point, ...]:
    """Its points; for a straight one among the orbits, so many that curving between them draws it straight."""
    if not track.straight:
        return track.points
    spots = [complex(_flattened(np.array(track.points[:1]))[0])]
    for start, end in pairwise(_flattened(np.array(track.points)).tolist()):
        # The direction from the star changes fastest at the nearest point, so the corners crowd towards that.
        nearest = _nearest_share(start, end)
        closing = [0.7**step for step in range(_CORNERS_A_SIDE)]
        shares = {
            nearest,
            *(nearest * (1 - one) for one in closing),
            *(nearest + (1 - nearest) * one for one in closing),
        }
        spots += (start + (end - start) * share for share in sorted(shares | set(_EVEN_SHARES)) if share)
    return polar_points([orbit_at(math.degrees(cmath.phase(spot)), abs(spot)) for spot in spots])


def _flattened(points: Floats) -> NDArray[np.complex128]:
    """From (degrees, radius) to points of the plane."""
    return np.asarray(points[:, 1] * np.exp(1j * np.radians(points[:, 0])))


def _nearest_share(start: complex, end: complex) -> float:
    """How far along a straight leg it comes nearest to the centre."""
    return min(max((-start / (end - start)).real, 0.0), 1.0) if start != end else 0.0


def part_of(track: Track, start: float, end: float) -> Track:
    between = [point for point, share in zip(track.points, shares_of(track), strict=True) if start < share < end]
    return replace(track, points=(point_at(track, start), *between, point_at(track, end)), shares=())


def location_at(track: Track, share: float) -> Location:
    point = point_at(track, share)
    if track.view == "galaxy":
        return Location(point=point)
    if track.view == "nav":
        return Location(system=track.system, square=point)
    return Location(system=track.system, around=track.around, orbit=orbit_at(*point))


def calls_at(campaign: Campaign, track: Track, place: Place, began: float, ended: float) -> bool:
    """Whether a track among the orbits has a stop where a place was at some time between those hours."""
    path = ellipse_of(campaign, place)
    if not path or (track.view, track.system, track.around) != ("orbits", place.system, place.parent):
        return False
    first, last = (orbit_time(campaign.settings, hour) for hour in (began, ended))
    start, way = path.degrees_at(first), -1 if path.retrograde else 1
    swept = 360 if last - first >= path.period else way * (path.degrees_at(last) - start) % 360
    return any(
        math.isclose(radius, path.distance_at(degrees), rel_tol=1e-6)
        and (not radius or (way * (degrees - start) + 0.01) % 360 <= swept + 0.02)
        for degrees, radius in track.points
    )


def crosses(track: Track, area: Terrain | Region) -> bool:
    if isinstance(area, Region):
        return track.view == "galaxy" and touches_line(area.shape, track.points)
    if area.system != track.system:
        return False
    if track.view == "nav":
        return bool(area.shape and touches_line(area.shape, track.points))
    radii = [radius for _, radius in track.points]
    if track.straight:
        legs = pairwise(_flattened(np.array(track.points)).tolist())
        radii += [abs(start + (end - start) * _nearest_share(start, end)) for start, end in legs]
    band = area.band if area.parent == track.around else None
    return bool(band and min(radii) <= band.outer and max(radii) >= band.inner)


def first_share_in(track: Track, area: Terrain | Region) -> float:
    """How far along it a track that crosses the area comes to it."""
    if area.shape and track.view != "orbits":
        legs = zip(pairwise(track.points), pairwise(shares_of(track).tolist()), strict=True)
        met = ((first_touch(area.shape, *leg), start, end) for leg, (start, end) in legs)
        return next((start + along * (end - start) for along, start, end in met if along is not None), 1.0)
    near, far = 0.0, 1.0
    for _ in range(8):
        middle = (near + far) / 2
        near, far = (near, middle) if crosses(part_of(track, 0, middle), area) else (middle, far)
    return far
