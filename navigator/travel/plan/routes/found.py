"""What route search finds, and what it has to say of it."""

from collections.abc import Sequence
from typing import NamedTuple

from navigator.campaign.trips import Hop, Line, Step
from navigator.figures import percent

DRY = Line(
    "No route within the tank",
    why="This one runs dry. More fuel, a larger tank or a port along it would open it.",
    tone="warning",
)
GAVE_UP = Line(
    "Search gave up",
    why="It found no route within the tank in the time allowed. A waypoint at a port may help.",
    tone="warning",
)


class FoundRoute(NamedTuple):
    """A route before it is cut into stages."""

    hops: Sequence[Hop]
    notes: tuple[Line, ...] = ()
    inside: Sequence[Sequence[Step]] = ()  # with jump points: the local steps before each hop, and after the last


def bounded(cost: float, least: float) -> tuple[Line, ...]:
    """The note for a route that costs so much, where search has shown only that none costs less than `least`."""
    if cost <= least * (1 + 1e-6) + 1e-8:
        return ()
    within = f"it is within {percent(cost / least - 1)} of the best" if cost < least * 1.25 else "a better may exist"
    return (Line("Search bounded", why=f"There are too many routes to try them all; {within}."),)
