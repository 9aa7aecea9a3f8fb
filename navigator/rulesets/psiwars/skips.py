"""A route cut into skips."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from navigator.campaign.parts.locations import Location
from navigator.campaign.trips import Line
from navigator.errors import NavigatorError
from navigator.figures import number
from navigator.rulesets.psiwars.lost import Astray

SLACK = 1e-7  # parsecs by which floating point may overshoot a skip's range
MOST_SKIPS = 5000
# What a ship may do at a system before its next hop. With neither it stays in hyperspace while the skip lasts.
STOP, REFUEL = "stop", "refuel"
BEARINGS = "bearings"  # the step that a lost ship takes before it can skip


class Leg(Struct, frozen=True, kw_only=True):
    """The way between two systems, as one ship finds it."""

    parsecs: float
    difficulty: int = 0
    chart: int = 0
    weather: int = 0
    name: str = ""
    why: str = ""  # of the difficulty
    house: bool = False
    storm: str = ""
    sources: tuple[str, ...] = ()
    storm_sources: tuple[str, ...] = ()

    @property
    def relief(self) -> int:
        return min(self.chart, self.difficulty // 2)

    @property
    def penalty(self) -> int:
        return self.difficulty - self.relief


class Skip(Struct, frozen=True, kw_only=True):
    parsecs: float
    legs: tuple[Leg, ...]  # each that it flies any part of
    refuel: bool = False  # first
    # The rest is known only on a map.
    start: Location | None = None
    passes: tuple[tuple[float, str, str], ...] = ()  # parsecs into it, and the id and name of the system there
    leaving: Line | None = None  # who sees it
    arriving: Line | None = None
    astray: Astray | None = None


@dataclass
class Cut:
    """One skip's share of a route."""

    refuel: bool = False
    pieces: list[tuple[int, float]] = field(default_factory=list)  # a leg's index and the parsecs flown of it
    short: float = 0.0  # parsecs still to fly of its last leg; 0 if it ends at a system

    @property
    def parsecs(self) -> float:
        return sum(parsecs for _, parsecs in self.pieces)


def cut(lengths: Sequence[float], acts: Sequence[str], reach: float) -> list[Cut]:
    """A skip runs on through systems until the ship stops at one or has flown its `reach`."""
    if sum(lengths) > reach * MOST_SKIPS:
        raise NavigatorError(
            f"{number(sum(lengths))} pc is more than {number(MOST_SKIPS)} skips, the most that one trip can take."
        )
    cuts: list[Cut] = []
    left = 0.0
    for leg, (length, act) in enumerate(zip(lengths, acts, strict=True)):
        if act or not cuts:
            cuts.append(Cut(refuel=act == REFUEL))
            left = reach
        while length > left + SLACK:
            if left > SLACK:
                length -= left
                cuts[-1].pieces.append((leg, left))
                cuts[-1].short = length
            cuts.append(Cut())
            left = reach
        cuts[-1].pieces.append((leg, length))
        left -= length
    return cuts
