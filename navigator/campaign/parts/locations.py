"""Positions at every scale, and how they are written.

The galaxy is in parsecs and a nav map in squares, both with y running down the screen.
Square 27x27 is the point (27, 27), and covers half a square each way.
"""

import re
from typing import Annotated, Literal

from navigator.campaign.fields import ALL, FAR, Coordinate, Point, Value, about
from navigator.errors import NavigatorError
from navigator.figures import nearest, number

NAV_SQUARES = 100
View = Literal["galaxy", "nav", "orbits"]


class Orbit(Value, frozen=True):
    quadrant: Annotated[int, about("Quadrant", ALL, "Counterclockwise from the upper right.", ge=1, le=4)]
    radius: Annotated[float, about("Radius", ALL, "AU from the primary, or km from a planet.", ge=0, le=FAR)]
    bearing: Annotated[
        float | None, about("Phase", ALL, "Counterclockwise from the right. Empty is mid-quadrant.", unit="°")
    ] = None
    # A body has moved on since this time, which is counted as `ephemeris.orbit_time` is.
    epoch: Annotated[Coordinate, about("When it was there", ALL, unit="h", editor="none")] = 0.0

    @property
    def degrees(self) -> float:
        """Counterclockwise from the right."""
        return self.quadrant * 90 - 45 if self.bearing is None else self.bearing


class Location(Value, frozen=True, kw_only=True):
    """Deep space (`point`), or a system and at most one of `place`, `square` and `orbit` within it."""

    system: Annotated[str, about("System", ALL, refers="systems")] = ""
    place: Annotated[str, about("Place", ALL, refers="places")] = ""
    surface: Annotated[str | None, about("Surface", ALL, "Landed on the place, at these coordinates.")] = None
    square: Annotated[Point | None, about("Square", ALL)] = None
    orbit: Annotated[Orbit | None, about("Orbit", ALL)] = None
    around: Annotated[str, about("Around", ALL, "The planet that the orbit circles.", refers="places")] = ""
    point: Annotated[Point | None, about("Galaxy position", ALL, unit="pc")] = None


class Track(Value, frozen=True, kw_only=True):
    """A line on one map. In the orbit view its points are (degrees, radius), and it curves between them."""

    view: Annotated[View, about("View", ALL)]
    points: Annotated[tuple[Point, ...], about("Points", ALL, min_length=1)]
    system: Annotated[str, about("System", ALL, refers="systems", vital=True)] = ""
    around: Annotated[str, about("Around", ALL, refers="places", vital=True)] = ""
    # How far along the trip each point is, 0 to 1. Empty means in step with drawn length.
    shares: Annotated[tuple[float, ...], about("Shares", ALL)] = ()
    straight: Annotated[bool, about("Among the orbits it runs straight, and does not curve round", ALL)] = False


_SQUARE = re.compile(r"\s*(\d{1,9})\s*[x×,; ]\s*(\d{1,9})\s*", re.IGNORECASE)
_ORBIT = re.compile(r"\s*q\s*(\d{1,9})\s*[:;,@ ]\s*(\d*[.,]?\d+)\s*(?:au|km)?\s*", re.IGNORECASE)


def is_coordinates(text: str) -> bool:
    return bool(_SQUARE.fullmatch(text) or _ORBIT.fullmatch(text))


def read_square(text: str) -> Point:
    if not (match := _SQUARE.fullmatch(text)):
        raise NavigatorError(f"“{text}” is not a nav-map square. Write one as 27x27.")
    x, y = int(match[1]), int(match[2])
    if max(x, y) >= NAV_SQUARES:
        raise NavigatorError(f"{text.strip()} is off the nav map, which runs from 00x00 to 99x99.")
    return float(x), float(y)


def read_orbit(text: str) -> Orbit:
    if not (match := _ORBIT.fullmatch(text)):
        raise NavigatorError(f"“{text}” is not an orbit. Write the quadrant and the distance, as Q3:1.009.")
    quadrant = int(match[1])
    radius = float(match[2].replace(",", "."))
    if not 1 <= quadrant <= 4:
        raise NavigatorError(f"There is no quadrant {quadrant}: they are numbered 1 to 4.")
    if radius > FAR:
        raise NavigatorError(f"An orbit's radius is at most {number(FAR)}.")
    return Orbit(quadrant, radius)


def square_name(square: Point) -> str:
    return f"{nearest(square[0]):02}x{nearest(square[1]):02}"


def orbit_name(orbit: Orbit, *, of_planet: bool = False) -> str:
    return f"Q{orbit.quadrant} " + (f"{number(orbit.radius, 0)} km" if of_planet else f"{number(orbit.radius, 3)} AU")


def orbit_at(degrees: float, radius: float) -> Orbit:
    return Orbit(int(degrees // 90) % 4 + 1, radius, degrees % 360)
