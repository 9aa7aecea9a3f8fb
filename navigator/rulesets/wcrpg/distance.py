"""Distance by the two counts of a nav map and the two methods of the orbit model."""

import math
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Orbit
from navigator.campaign.trips import Line
from navigator.figures import count, nearest, number, up
from navigator.rulesets.wcrpg.fields import Options, Vessel
from navigator.travel.stages.inside import KM_AN_AU

COS_45 = 0.707  # as printed
_SIGNS = {1: (1, 1), 2: (-1, 1), 3: (-1, -1), 4: (1, -1)}


class Scale(Struct, frozen=True):
    """What one unit of distance comes to, and how many of them a fuel point lasts."""

    unit: str
    km: float
    per_point: float

    def text(self, amount: float) -> str:
        return count(amount, "square") if self.unit == "squares" else f"{number(amount, 3)} AU"


class Distance(Struct, frozen=True):
    amount: float
    scale: Scale
    shown: str
    legs: tuple[float, ...] = ()
    lines: tuple[Line, ...] = ()

    @property
    def km(self) -> float:
        return self.amount * self.scale.km


def squares_scale(options: Options, vessel: Vessel) -> Scale:
    return Scale("squares", options.square_km, vessel.squares_a_point)


def au_scale(vessel: Vessel) -> Scale:
    return Scale("AU", KM_AN_AU, vessel.au_a_point)


def on_nav_map(squares: Sequence[Point], options: Options, vessel: Vessel) -> Distance:
    gaps = [(abs(b[0] - a[0]), abs(b[1] - a[1])) for a, b in pairwise(squares)]
    if options.count == "simple":
        legs, sums = [dx + dy for dx, dy in gaps], [f"{number(dx)} + {number(dy)}" for dx, dy in gaps]
    else:
        legs, sums = [math.hypot(*gap) for gap in gaps], [f"√({number(dx)}² + {number(dy)}²)" for dx, dy in gaps]
    total = nearest(sum(legs)) if options.round_squares else sum(legs)
    rounded = f" = {number(sum(legs))}, to the nearest square" if total != sum(legs) else ""
    scale = squares_scale(options, vessel)
    shown = f"{number(total * scale.km, 0)} km"
    lines = (
        Line(f"{options.count.capitalize()} count", scale.text(total), f"{' + '.join(sums)}{rounded}."),
        Line("Distance", shown, f"A square is {number(scale.km)} km."),
    )
    return Distance(total, scale, shown, tuple(legs), lines)


def between_planets(orbits: Sequence[Orbit], options: Options, vessel: Vessel) -> Distance:
    legs = [_leg(a, b, options, whole=options.whole_au) for a, b in pairwise(orbits)]
    total, why = sum(length for length, _ in legs), " ".join(why for _, why in legs)
    if options.whole_au and options.method == "realistic":
        total, why = nearest(total), f"{why} Rounded to the nearest AU."
    scale = au_scale(vessel)
    lines = (
        Line(f"{options.method.capitalize()} method", scale.text(total), why),
        Line("Distance", f"{number(total * scale.km, 0)} km", f"An AU is {number(KM_AN_AU)} km."),
    )
    return Distance(total, scale, scale.text(total), tuple(length for length, _ in legs), lines)


def among_moons(orbits: Sequence[Orbit], options: Options, vessel: Vessel) -> Distance:
    """The radii are in km, and the planet itself is at 0."""
    free = (0.0, "Between a planet and its own moons the time is too short to count.")
    legs = [free] * (len(orbits) - 1)
    # From one moon to the next is measured directly, whether or not the ship calls at the planet between them.
    for first, last in pairwise(at for at, orbit in enumerate(orbits) if orbit.radius):
        length, why = _leg(orbits[first], orbits[last], options, whole=False)
        if last == first + 1:
            legs[first] = length, why
        else:
            why = f"Moon to moon is no shorter by way of the planet. {why}"
            inward = length * orbits[first].radius / (orbits[first].radius + orbits[last].radius)
            legs[first], legs[last - 1] = (inward, why), (length - inward, why)
    km = sum(length for length, _ in legs)
    shown = f"{number(km, 0)} km"
    line = Line(f"{options.method.capitalize()} method", shown, " ".join(dict.fromkeys(why for _, why in legs)))
    return Distance(km / KM_AN_AU, au_scale(vessel), shown, tuple(length for length, _ in legs), (line,))


def _leg(a: Orbit, b: Orbit, options: Options, *, whole: bool) -> tuple[float, str]:
    if options.method == "realistic":
        return _realistic(a, b)
    gap, turns = abs(a.radius - b.radius), (a.quadrant - b.quadrant) % 4
    apart = f"The orbits are {number(gap, 3)} apart"
    if turns == 0:
        return (
            up(gap / 2) if whole else gap / 2
        ), f"{apart}, halved in the same quadrant{' and rounded up' if whole else ''}."
    if not gap and a.radius:
        length, why = _realistic(a, b)
        why = f"One orbit in two quadrants would give 0, so the realistic distance is used. {why}"
        return (nearest(length) if whole else length), why
    return (gap * 2, f"{apart}, doubled in opposite quadrants.") if turns == 2 else (gap, f"{apart}.")


def _realistic(a: Orbit, b: Orbit) -> tuple[float, str]:
    ends = [[sign * orbit.radius * COS_45 for sign in _SIGNS[orbit.quadrant]] for orbit in (a, b)]
    first, second = (f"({number(x, 3)}; {number(y, 3)})" for x, y in ends)
    return math.dist(*ends), f"Straight from {first} to {second}."
