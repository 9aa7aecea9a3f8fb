"""Where a ship is over time, as fixes, and how far apart two ships are along theirs."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import FAR, Point
from navigator.campaign.parts.fleet_state import Fix
from navigator.campaign.parts.locations import Location, orbit_at
from navigator.campaign.space.ephemeris import Ellipse, ellipse_of, goes_round, xy_of
from navigator.campaign.space.whereabouts import body_of, galaxy_point, orbit_of, square_of
from navigator.campaign.trips import Flight
from navigator.figures import count, number
from navigator.travel.fly.pace import INSTANT, beat_at, halt_at, hour_at, whereabouts
from navigator.travel.ruleset import Interstellar, Rulebook
from navigator.travel.tracks import orbit_on, shares_of

Scale = Literal["nav", "orbits", "galaxy"]
# Ships this near each other have met: in squares, AU and parsecs.
TOGETHER: dict[Scale, float] = {"nav": 0.75, "orbits": 0.005, "galaxy": 0.01}
_PIECES = 12  # straight ones, to a leg among the orbits
_PIECES_A_TURN = 128  # and to one turn of a planet, which they follow to within a 3,000th of its distance
_MOST_PIECES = 32 * _PIECES_A_TURN


class Stretch(NamedTuple):
    """Normal space, flown evenly."""

    start: Fix
    end: Fix


class Gap(NamedTuple):
    """From one ship to another, changing evenly between two hours."""

    start: float
    end: float
    scale: Scale
    before: Point
    after: Point
    parting: bool  # both are in one system at the start, and one is leaving it

    def nearest(self) -> tuple[float, float]:
        """The least distance, and the first hour at which it holds."""
        x, y = self.before
        dx, dy = self._change
        speed = dx * dx + dy * dy
        share = min(max(-(x * dx + y * dy) / speed, 0.0), 1.0) if speed > 1e-14 else 0.0
        return math.hypot(x + dx * share, y + dy * share), self._hour(share)

    def within(self, reach: float) -> tuple[float, float] | None:
        """The hours between which they are no farther apart than that."""
        x, y = self.before
        dx, dy = self._change
        a = dx * dx + dy * dy
        b = x * dx + y * dy
        c = x * x + y * y - reach * reach
        if a <= 1e-14:
            return (self.start, self.end) if c <= 1e-9 else None
        if (square := b * b - a * c) < 0:
            return None
        first, last = (-b - math.sqrt(square)) / a, (-b + math.sqrt(square)) / a
        return (self._hour(max(first, 0.0)), self._hour(min(last, 1.0))) if first <= 1 and last >= 0 else None

    @property
    def _change(self) -> Point:
        return self.after[0] - self.before[0], self.after[1] - self.before[1]

    def _hour(self, share: float) -> float:
        return self.start if not share else self.end if share == 1 else self.start + (self.end - self.start) * share


def fixes_of(rulebook: Rulebook, campaign: Campaign, flight: Flight, began: float) -> list[Fix]:
    """A whole stage, from the hour at which it began."""
    result = flight.result
    track = flight.track
    step = flight.step
    hours = {0.0, result.hours}
    if track:
        shares = shares_of(track)
        pieces = _PIECES if track.view == "orbits" and not track.straight else 1
        bends = np.linspace(shares[:-1], shares[1:], pieces + 1)[1:].ravel().tolist()
        hours |= {hour for share in bends if (hour := hour_at(result, share)) is not None}
        hours |= {beat.hour for beat in result.pace} | {event.hour for event in result.events if event.halt}
    knots = sorted(hour for hour in hours if hour <= result.hours)
    ruleset = rulebook.rulesets.get(step.ruleset)
    if not (track and step.hops and isinstance(ruleset, Interstellar)):
        return [Fix(began + hour, whereabouts(flight, hour)) for hour in knots]

    starts = shares.tolist()

    def unseen(before: float, after: float) -> bool:
        hop = min(max(bisect_left(starts, (before + after) / 2) - 1, 0), len(step.hops) - 1)
        return after > before and ruleset.in_hyperspace(campaign, step.hops[hop])

    hidden = [False, *(unseen(*pair) for pair in pairwise(beat_at(result, hour).share for hour in knots)), False]
    return [
        Fix(began + hour, whereabouts(flight, hour), hidden[index] or not result.hours)
        for index, hour in enumerate(knots)
        if not (hidden[index] and hidden[index + 1]) or (ruleset.jump_points and halt_at(flight, hour))
    ]


def stretches_of(path: Sequence[Fix], since: float) -> Iterator[Stretch]:
    """Those not over by that hour. The ship rests at its last fix, and at its first unless it has only just come."""
    first = [] if path[0].jumped else [Fix(min(since, path[0].hour), path[0].at)]
    for start, end in pairwise([*first, *path, Fix(FAR, path[-1].at)]):
        if end.hour >= since:
            yield Stretch(end if end.jumped else start, end)


def up_to(path: Iterator[Fix], hour: float) -> Iterator[Fix]:
    """And the first fix after it."""
    for fix in path:
        yield fix
        if fix.hour > hour:
            return


def location_on(campaign: Campaign, stretch: Stretch, hour: float) -> Location:
    start, end = stretch
    if start.at == end.at or hour <= start.hour + INSTANT:
        return start.at
    if hour >= end.hour - INSTANT:
        return end.at
    share = (hour - start.hour) / (end.hour - start.hour)
    scale, (a, b) = _measured(campaign, stretch)
    x, y = _between(a, b, share)
    if scale == "galaxy":
        return start.at if start.at.system and start.at.system == end.at.system else Location(point=(x, y))
    if a == b or (scale == "orbits" and _carrier(campaign, stretch)):
        return start.at
    orbit = orbit_at(math.degrees(math.atan2(y, x)), math.hypot(x, y))
    return (
        Location(system=start.at.system, square=(x, y))
        if scale == "nav"
        else Location(system=start.at.system, orbit=orbit)
    )


def gaps(
    campaign: Campaign, ours: Sequence[Fix], theirs: Sequence[Fix], since: float, until: float | None = None
) -> Iterator[Gap]:
    """In order, from that hour on, for as long as both are in normal space.

    Ships at rest at two moving planets draw together and apart for ever. They are followed as far as `until`, or
    else for one turn of the faster planet, and are taken to stand still after that.
    """
    others = list(stretches_of(theirs, since))
    for one in stretches_of(ours, since):
        for other in others:
            start, end = max(one.start.hour, other.start.hour, since), min(one.end.hour, other.end.hour)
            if start > end:
                continue
            scale, points = _measured(campaign, (*one, *other))
            if scale == "orbits" and (_carrier(campaign, one) or _carrier(campaign, other)):
                yield from _orbiting_gaps(campaign, one, other, start, end, until)
                continue
            a0, a1, b0, b1 = points
            ends = []
            for hour in (start, end):
                x, y = _between(a0, a1, _share(one, hour))
                u, v = _between(b0, b1, _share(other, hour))
                ends.append((u - x, v - y))
            here = (
                {location_on(campaign, stretch, start).system for stretch in (one, other)}
                if scale == "galaxy"
                else set()
            )
            moving = a0 != a1 or b0 != b1
            yield Gap(start, end, scale, ends[0], ends[1], moving and len(here) == 1 and "" not in here)


def _carrier(campaign: Campaign, stretch: Stretch) -> Ellipse | None:
    """The path of the moving planet that the ship keeps to for the whole stretch, if there is one."""
    body = body_of(campaign, stretch.start.at) if campaign.settings.planets_move else None
    return (
        ellipse_of(campaign, body) if body and goes_round(body) and body is body_of(campaign, stretch.end.at) else None
    )


def _orbiting_gaps(
    campaign: Campaign, one: Stretch, other: Stretch, start: float, end: float, until: float | None
) -> Iterator[Gap]:
    """In short straight pieces. They begin at fixed hours, so a wait finds the same contacts however it is split up."""
    paths = [_carrier(campaign, stretch) for stretch in (one, other)]
    if paths[0] == paths[1]:
        yield Gap(start, end, "orbits", (0.0, 0.0), (0.0, 0.0), False)
        return
    legs = [_measured(campaign, stretch, on="orbits")[1] for stretch in (one, other)]

    def apart(hour: float) -> Point:
        (x, y), (u, v) = (
            xy_of(orbit_on(campaign, stretch.start.at, "orbits", hour))
            if path
            else _between(leg[0], leg[1], _share(stretch, hour))
            for stretch, path, leg in zip((one, other), paths, legs, strict=True)
        )
        return u - x, v - y

    stride = min(path.period for path in paths if path) / _PIECES_A_TURN
    horizon = start + stride * _PIECES_A_TURN if until is None else max(until, start) + 2 * stride
    last = min(end if end < FAR and until is None else min(end, horizon), start + stride * _MOST_PIECES)
    grid = (piece * stride for piece in range(math.floor(start / stride) + 1, math.ceil(last / stride)))
    knots = [(hour, apart(hour)) for hour in (start, *grid, last)]
    if last < end:
        knots.append((end, knots[-1][1]))
    for (first, before), (second, after) in pairwise(knots):
        yield Gap(first, second, "orbits", before, after, False)


def distance_between(campaign: Campaign, first: Location, second: Location) -> tuple[float, Scale]:
    now = campaign.settings.clock
    scale, (a, b) = _measured(campaign, (Fix(now, first), Fix(now, second)))
    return math.dist(a, b), scale


def distance_text(distance: float, scale: Scale) -> str:
    return (
        count(round(distance, 1), "square")
        if scale == "nav"
        else f"{number(distance)} {'AU' if scale == 'orbits' else 'pc'}"
    )


def are_together(campaign: Campaign, first: Location, second: Location) -> bool:
    distance, scale = distance_between(campaign, first, second)
    return distance <= TOGETHER[scale] + 1e-9


def _measured(campaign: Campaign, fixes: Sequence[Fix], on: Scale | None = None) -> tuple[Scale, list[Point]]:
    """Each fix at its own hour, on the smallest map that has them all unless one is given.

    A ship that is nowhere in particular in its system is all over it.
    """
    locations = [fix.at for fix in fixes]
    system = campaign.systems.get(locations[0].system)
    if system and all(location.system == system.id for location in locations):
        squares = [square for location in locations if (square := square_of(campaign, location))]
        orbits = [orbit for fix in fixes if (orbit := orbit_of(campaign, fix.at, fix.hour))]
        if (
            on != "orbits"
            and len(squares) == len(locations)
            and (system.model == "nav" or len(orbits) < len(locations))
        ):
            return "nav", squares
        if len(orbits) == len(locations):
            return "orbits", [xy_of(orbit) for orbit in orbits]
    return "galaxy", [galaxy_point(campaign, location) for location in locations]


def _share(stretch: Stretch, hour: float) -> float:
    length = stretch.end.hour - stretch.start.hour
    return (hour - stretch.start.hour) / length if length else 0.0


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
