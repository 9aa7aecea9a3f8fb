"""Where a ship is over time, as fixes, and how far apart two ships are along theirs."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import FAR, Point
from navigator.campaign.parts.fleet_state import Fix
from navigator.campaign.parts.locations import Location, orbit_at
from navigator.campaign.space.whereabouts import galaxy_point, orbit_of, square_of
from navigator.campaign.trips import Flight
from navigator.figures import count, number
from navigator.travel.fly.pace import INSTANT, beat_at, halt_at, hour_at, whereabouts
from navigator.travel.ruleset import Interstellar, Rulebook
from navigator.travel.tracks import shares_of

Scale = Literal["nav", "orbits", "galaxy"]
# Ships this near each other have met: in squares, AU and parsecs.
TOGETHER: dict[Scale, float] = {"nav": 0.75, "orbits": 0.005, "galaxy": 0.01}
_PIECES = 12  # straight ones, to a leg among the orbits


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
        (x, y), (dx, dy) = self.before, self._change
        speed = dx * dx + dy * dy
        share = min(max(-(x * dx + y * dy) / speed, 0.0), 1.0) if speed > 1e-14 else 0.0
        return math.hypot(x + dx * share, y + dy * share), self._hour(share)

    def within(self, reach: float) -> tuple[float, float] | None:
        """The hours between which they are no farther apart than that."""
        (x, y), (dx, dy) = self.before, self._change
        a, b, c = dx * dx + dy * dy, x * dx + y * dy, x * x + y * y - reach * reach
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
    result, track, step = flight.result, flight.track, flight.step
    hours = {0.0, result.hours}
    if track:
        shares = shares_of(track)
        pieces = _PIECES if track.view == "orbits" else 1
        bends = (share for pair in pairwise(shares) for share in np.linspace(*pair, pieces + 1)[1:].tolist())
        hours |= {hour for share in bends if (hour := hour_at(result, share)) is not None}
        hours |= {beat.hour for beat in result.pace} | {event.hour for event in result.events if event.halt}
    knots = sorted(hour for hour in hours if hour <= result.hours)
    ruleset = rulebook.rulesets.get(step.ruleset)
    if not (track and step.hops and isinstance(ruleset, Interstellar)):
        return [Fix(began + hour, whereabouts(flight, hour)) for hour in knots]

    def unseen(first: float, second: float) -> bool:
        before, after = (beat_at(result, hour).share for hour in (first, second))
        hop = min(max(int(np.searchsorted(shares, (before + after) / 2)) - 1, 0), len(step.hops) - 1)
        return after > before and ruleset.in_hyperspace(campaign, step.hops[hop])

    hidden = [False, *(unseen(*pair) for pair in pairwise(knots)), False]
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
    scale, (a, b) = _measured(campaign, (start.at, end.at))
    x, y = _between(a, b, share)
    if scale == "galaxy":
        return start.at if start.at.system and start.at.system == end.at.system else Location(point=(x, y))
    if a == b:
        return start.at
    orbit = orbit_at(math.degrees(math.atan2(y, x)), math.hypot(x, y))
    return (
        Location(system=start.at.system, square=(x, y))
        if scale == "nav"
        else Location(system=start.at.system, orbit=orbit)
    )


def gaps(campaign: Campaign, ours: Sequence[Fix], theirs: Sequence[Fix], since: float) -> Iterator[Gap]:
    """In order, from that hour on, for as long as both are in normal space."""
    others = list(stretches_of(theirs, since))
    for one in stretches_of(ours, since):
        for other in others:
            start, end = max(one.start.hour, other.start.hour, since), min(one.end.hour, other.end.hour)
            if start > end:
                continue
            scale, (a0, a1, b0, b1) = _measured(campaign, [fix.at for fix in (*one, *other)])
            ends = []
            for hour in (start, end):
                (x, y), (u, v) = _between(a0, a1, _share(one, hour)), _between(b0, b1, _share(other, hour))
                ends.append((u - x, v - y))
            here = (
                {location_on(campaign, stretch, start).system for stretch in (one, other)}
                if scale == "galaxy"
                else set()
            )
            moving = a0 != a1 or b0 != b1
            yield Gap(start, end, scale, ends[0], ends[1], moving and len(here) == 1 and "" not in here)


def distance_between(campaign: Campaign, first: Location, second: Location) -> tuple[float, Scale]:
    scale, (a, b) = _measured(campaign, (first, second))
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


def _measured(campaign: Campaign, locations: Sequence[Location]) -> tuple[Scale, list[Point]]:
    """On the smallest map that has them all. A ship that is nowhere in particular in its system is all over it."""
    system = campaign.systems.get(locations[0].system)
    if system and all(location.system == system.id for location in locations):
        squares = [square for location in locations if (square := square_of(campaign, location))]
        orbits = [orbit for location in locations if (orbit := orbit_of(campaign, location))]
        if len(squares) == len(locations) and (system.model == "nav" or len(orbits) < len(locations)):
            return "nav", squares
        if len(orbits) == len(locations):
            turns = ((math.radians(orbit.degrees), orbit.radius) for orbit in orbits)
            return "orbits", [(radius * math.cos(angle), radius * math.sin(angle)) for angle, radius in turns]
    return "galaxy", [galaxy_point(campaign, location) for location in locations]


def _share(stretch: Stretch, hour: float) -> float:
    length = stretch.end.hour - stretch.start.hour
    return (hour - stretch.start.hour) / length if length else 0.0


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
