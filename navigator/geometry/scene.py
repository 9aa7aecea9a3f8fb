"""What is to be painted: which map, and what lies over it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Location, Track, View
from navigator.campaign.parts.shapes import Bools, Shape
from navigator.travel.passage import Mark


@dataclass(frozen=True)
class Sheet:
    """One map: the galaxy, a system's nav map, its orbits, or the moons `around` one of its planets."""

    view: View = "galaxy"
    system: str = ""
    around: str = ""
    true_scale: bool = False


@dataclass(frozen=True)
class DrawnRoute:
    """Drawn on the sheet that its track belongs to. Past a `dry` mark it changes colour and dash."""

    track: Track
    style: Literal["planned", "live", "alternative", "travelled", "logged", "range", "ruler", "traffic", "trail"] = (
        "planned"
    )
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class Overlay:
    routes: tuple[DrawnRoute, ...] = ()
    start: Location | None = None  # of a what-if
    waypoints: tuple[Location, ...] = ()
    end: Location | None = None
    avoided: frozenset[str] = frozenset()
    selected: frozenset[str] = frozenset()
    hovered: str = ""
    reachable: Bools | None = field(default=None, compare=False)  # by `Galaxy` slot; the rest are dimmed
    callout: tuple[Point, str] | None = None  # plain text beside a world position, one figure a line
    ping: tuple[Point, float] | None = None  # a world position, and how far its ripple has run, 0 to 1
    sketch: Shape | None = None  # an outline being drawn, in world coordinates
    sketch_line: tuple[Point, ...] = ()
    handles: tuple[Point, ...] = ()  # world positions that can be dragged
    ships: Mapping[str, Location] = field(default_factory=dict)  # shown there instead, while one glides
    cursor: Point | None = None  # a world position, whose square is highlighted; the map view fills it in
    active_ship: str = ""  # the one to highlight, in place of the campaign's
