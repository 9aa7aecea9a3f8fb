"""Where each body is in its orbit at any hour. Nothing else works that out.

A position depends only on fields that the players get for whatever they can see, so their map agrees with the GM's.
"""

import math
from typing import NamedTuple

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import FAR, Point
from navigator.campaign.parts.locations import Orbit, orbit_at
from navigator.campaign.parts.motion import Motion
from navigator.campaign.records import Place, Settings, StarClass, System
from navigator.campaign.space.indexes import places_in

YEAR_HOURS = 365.25636 * 24  # one orbit of the Sun at 1 AU
# A typical star of each class, in solar masses.
USUAL_MASS: dict[StarClass, float] = {
    "blue": 8.0,
    "white": 1.8,
    "yellow": 1.0,
    "orange": 0.7,
    "red": 0.3,
    "white-dwarf": 0.6,
    "neutron-star": 1.4,
    "black-hole": 10.0,
}
# A Roche limit grows as the cube root of its planet's mass, so an orbit at the limit takes this long round any planet.
_HOURS_AT_ROCHE_LIMIT = 6.86
_SHORTEST_HOURS = 0.02  # a body typed in almost at the centre must not spin too fast to work with
_CIRCLE = Motion()


class Ellipse(NamedTuple):
    """One body's path: in AU round its star, or in km round its planet. Angles are in degrees, counterclockwise."""

    radius: float  # half of the long axis
    eccentricity: float
    periapsis: float
    phase: float  # the body's angle at the epoch
    epoch: float
    period: float  # in hours; infinite if it stays put
    retrograde: bool

    def degrees_at(self, time: float) -> float:
        """The body's angle at an `orbit_time`."""
        turns = (time - self.epoch) / self.period % 1 * (-1 if self.retrograde else 1)
        if not turns or not self.eccentricity:
            return (self.phase + 360 * turns) % 360
        began = _mean_anomaly(math.radians(self.phase - self.periapsis), self.eccentricity)
        return (self.periapsis + math.degrees(_true_anomaly(began + math.tau * turns, self.eccentricity))) % 360

    def distance_at(self, degrees: float) -> float:
        """How far out the path is in that direction."""
        if not (squash := self.eccentricity):
            return self.radius
        return min(self.radius * (1 - squash**2) / (1 + squash * math.cos(math.radians(degrees - self.periapsis))), FAR)

    def outline(self, corners: int = 180) -> list[Point]:
        """The closed path as (degrees, distance). The corners are spaced evenly enough to draw a comet's."""
        around = (_from_eccentric(math.tau * corner / corners, self.eccentricity) for corner in range(corners + 1))
        return [(degrees := self.periapsis + math.degrees(angle), self.distance_at(degrees)) for angle in around]


def orbit_time(settings: Settings, hour: float | None = None) -> float:
    """For how many hours the planets have moved by that hour of the clock, or else by now."""
    if not settings.planets_move:
        return settings.orbit_offset
    return (settings.clock if hour is None else hour) + settings.orbit_offset


def with_motion(settings: Settings, moving: bool) -> Settings:
    """Starts or stops the planets, and leaves each where it is at this hour."""
    offset = orbit_time(settings) - (settings.clock if moving else 0.0)
    return replace(settings, planets_move=moving, orbit_offset=min(max(offset, -FAR), FAR))


def star_mass(system: System) -> float:
    return system.mass or USUAL_MASS[system.star]


def ellipse_of(campaign: Campaign, place: Place) -> Ellipse | None:
    """None for a place that has no orbit."""
    if not (orbit := place.orbit):
        return None
    motion = place.motion or _CIRCLE
    planet = campaign.places.get(place.parent)
    radius = orbit.radius * (planet.roche_km if planet and place.in_roche else 1)
    if motion.fixed or not radius:
        period = math.inf
    elif motion.period:
        period = motion.period * 24
    elif planet:
        period = _HOURS_AT_ROCHE_LIMIT * min(radius / planet.roche_km, FAR) ** 1.5
    else:
        period = YEAR_HOURS * math.sqrt(radius**3 / star_mass(campaign.systems[place.system]))
    period = max(period, _SHORTEST_HOURS)
    return Ellipse(radius, motion.eccentricity, motion.periapsis, orbit.degrees, orbit.epoch, period, motion.retrograde)


def position_of(campaign: Campaign, place: Place, hour: float | None = None) -> Orbit | None:
    """Where it is round what it circles, at that hour or else now: in AU from its star, or in km from its planet."""
    orbit = place.orbit
    time = orbit_time(campaign.settings, hour)
    if not orbit or not (time or orbit.epoch or place.motion or place.in_roche or orbit.bearing is not None):
        return orbit
    path = ellipse_of(campaign, place)
    assert path
    if orbit.bearing is None and (time == orbit.epoch or path.period == math.inf):
        return Orbit(orbit.quadrant, path.distance_at(orbit.degrees))
    degrees = path.degrees_at(time)
    return orbit_at(degrees, path.distance_at(degrees))


def goes_round(place: Place) -> bool:
    """Whether it moves whenever the planets do."""
    return bool(place.orbit and place.orbit.radius and not (place.motion and place.motion.fixed))


def depends_on_hour(campaign: Campaign, system: str = "") -> bool:
    """Whether anything moves with the clock in that system, or else in any, so that travel there may change."""
    if not campaign.settings.planets_move:
        return False
    return any(map(goes_round, places_in(campaign, system) if system else campaign.places.values()))


def xy_of(orbit: Orbit) -> Point:
    """The position as a point, with x to the right and y up the screen."""
    angle = math.radians(orbit.degrees)
    return orbit.radius * math.cos(angle), orbit.radius * math.sin(angle)


def _mean_anomaly(true: float, eccentricity: float) -> float:
    """How far round the body is by time, from how far round it is by angle. Both are in radians from periapsis."""
    eccentric = math.atan2(math.sqrt(1 - eccentricity**2) * math.sin(true), eccentricity + math.cos(true))
    return eccentric - eccentricity * math.sin(eccentric)


def _true_anomaly(mean: float, eccentricity: float) -> float:
    """Solves Kepler's equation by Newton's method, which converges for every ellipse if it starts from pi."""
    mean %= math.tau
    eccentric = math.pi
    for _ in range(50):
        step = (eccentric - eccentricity * math.sin(eccentric) - mean) / (1 - eccentricity * math.cos(eccentric))
        eccentric -= step
        if abs(step) < 1e-12:
            break
    return _from_eccentric(eccentric, eccentricity)


def _from_eccentric(eccentric: float, eccentricity: float) -> float:
    across = math.sqrt(1 + eccentricity) * math.sin(eccentric / 2)
    return 2 * math.atan2(across, math.sqrt(1 - eccentricity) * math.cos(eccentric / 2))
