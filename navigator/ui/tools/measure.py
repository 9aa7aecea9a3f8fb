"""A ruler between any two points."""

import math

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.space.whereabouts import galaxy_point
from navigator.figures import count, number
from navigator.geometry.projection import is_sketch, position
from navigator.geometry.scene import DrawnRoute, Overlay, Sheet
from navigator.travel.tracks import local_track
from navigator.ui.map.gestures import Pointer
from navigator.ui.map.gm_map import GmMap
from navigator.ui.tools.tool import Tool

_LIGHT_YEARS_A_PARSEC = 3.26156


def ruler(campaign: Campaign, sheet: Sheet, start: Location, end: Location) -> Overlay:
    if sheet.view == "galaxy":
        track: Track | None = Track(view="galaxy", points=(galaxy_point(campaign, start), galaxy_point(campaign, end)))
    else:
        track = local_track(campaign, [start, end], "moons" if sheet.around else sheet.view)
    if not track or not (at := position(campaign, sheet, end)):
        return Overlay()
    return Overlay((DrawnRoute(track, "ruler"),), callout=(at, _length(campaign, sheet, track, [start, end])))


def _length(campaign: Campaign, sheet: Sheet, track: Track, ends: list[Location]) -> str:
    """A map that has no scale gives the length from the one that does."""
    if is_sketch(campaign, sheet):
        model = campaign.systems[sheet.system].model
        measured = local_track(campaign, ends, model)
        return _length(campaign, Sheet(model, sheet.system), measured, ends) if measured else "No scale on this map"
    a, b = track.points
    if sheet.view == "galaxy":
        text = f"{number(math.dist(a, b))} pc\n{number(math.dist(a, b) * _LIGHT_YEARS_A_PARSEC, 1)} light-years"
    elif sheet.view == "nav":
        text = (
            f"{count(round(math.dist(a, b), 1), 'square')}\n{number(abs(a[0] - b[0]) + abs(a[1] - b[1]))} by the grid"
        )
    else:
        points = [(r * math.cos(math.radians(angle)), r * math.sin(math.radians(angle))) for angle, r in (a, b)]
        text = f"{number(math.dist(*points), 0)} km" if sheet.around else f"{number(math.dist(*points), 3)} AU"
    return text


class MeasureTool(Tool):
    def __init__(self, map_view: GmMap) -> None:
        super().__init__(map_view)
        self._start: Location | None = None
        self._fixed = False

    def click(self, pointer: Pointer) -> None:
        if self._start and not self._fixed:
            self.hover(pointer)
            self._fixed = True
        else:
            self._start = self.location(pointer)
            self._fixed = False
            self.hover(pointer)

    def hover(self, pointer: Pointer) -> None:
        if self._start and not self._fixed:
            self.draw(ruler(self.session.campaign, self.session.sheet, self._start, self.location(pointer)))

    def leave(self) -> None:
        """The ruler stays, to be talked about."""

    def escape(self) -> None:
        self._start = None
        self.draw(Overlay())

    def refresh(self) -> None:
        self.escape()
