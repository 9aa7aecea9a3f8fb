"""Plotting: a live line under the cursor, a click for the destination, Shift-clicks for further stops."""

import math
from itertools import pairwise

from msgspec.structs import replace

from navigator.campaign.fleet import leader_of
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Place, Ship, System
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.errors import NavigatorError
from navigator.geometry.projection import on_nav_map, position
from navigator.geometry.scene import Overlay
from navigator.players.advice import Option, options
from navigator.progress import Progress
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.words.totals import extent, planned_totals
from navigator.ui.jobs import LatestJob
from navigator.ui.map.drawn_routes import routes_of
from navigator.ui.map.gestures import Drag, Pointer
from navigator.ui.map.gm_map import GmMap
from navigator.ui.tools.tool import GRIP, Dragging, Tool, shifted


class PlotTool(Tool):
    def __init__(self, map_view: GmMap) -> None:
        super().__init__(map_view)
        self._job = LatestJob(self, patience=0.008)
        self._pointer: Pointer | None = None
        self._hovered: Location | None = None
        self._before_click = self.plotter.course

    def hover(self, pointer: Pointer) -> None:
        self._pointer, location = pointer, self.location(pointer)
        if location == self._hovered:
            return
        self.leave()
        self._pointer = pointer
        self._hovered = location
        campaign = self.session.campaign
        sheet = self.session.sheet
        ship = self.plotter.ship
        if not ship or not location.system or (sheet.view == "nav" and not on_nav_map(pointer.world)):
            return
        at = position(self.map_view.painted, sheet, location) or pointer.world
        quarry = self._quarry(pointer)
        name = title_of(campaign.ships[quarry]) if quarry else name_of(campaign, location)
        hovered = quarry or location.place or (location.system if sheet.view == "galaxy" else "")
        self.draw(Overlay(hovered=hovered))
        if location == self.plotter.course.end:
            return
        rulebook = self.session.rulebook
        snapshot = self.session.snapshot()
        players = self.session.crews_campaign()
        course = replace(self.plotter.course, end=location, quarry=quarry, goal="time", ticks={})

        def work(progress: Progress) -> tuple[Option, str]:
            option = options(rulebook, snapshot, players, ship, course, progress, every_goal=False)[0]
            return option, _figures(option.truth)

        def show(found: tuple[Option, str] | NavigatorError) -> None:
            if isinstance(found, NavigatorError):
                self.draw(Overlay(hovered=hovered, callout=(at, f"{name}\nNo route")))
            else:
                routes = tuple(routes_of(campaign, sheet, found[0].truth, "live"))
                self.draw(Overlay(routes, hovered=hovered, callout=(at, f"{name}\n{found[1]}")))

        self._job.start(work, show)

    def leave(self) -> None:
        self._job.cancel()
        self._pointer = self._hovered = None
        super().leave()

    def deactivate(self) -> None:
        self.leave()

    def click(self, pointer: Pointer) -> None:
        plotter = self.plotter
        location = self.location(pointer)
        under = self.under(pointer)
        self._before_click = plotter.course
        self.leave()
        if self.session.sheet.view == "nav" and not on_nav_map(pointer.world):
            return
        if not shifted(pointer):
            self.session.select(record.id for record in under[:1] if isinstance(record, System | Place | Ship))
        if not plotter.ship:
            plotter.amend(start=location)
        elif not shifted(pointer):
            plotter.aim(location, self._quarry(pointer))
        elif (held := self._waypoint_at(pointer)) is not None:
            self.remove_waypoint(held)
        else:
            plotter.go_on_to(location, self._quarry(pointer))

    def double_click(self, pointer: Pointer) -> None:
        self.plotter.set_course(self._before_click)  # looking inside a system is not plotting to it
        super().double_click(pointer)

    def grab(self, pointer: Pointer) -> Drag | None:
        held = self._waypoint_at(pointer)
        if held is None and not (self.plotter.drafting and self._near(pointer, self.plotter.course.end)):
            return None
        self.leave()

        def move(to: Pointer) -> None:
            course = self.plotter.course
            location = self.location(to)
            if held is None and location != course.end:
                self.plotter.amend(end=location, quarry="")
            elif held is not None and location != course.via[held]:
                self.plotter.amend(via=(*course.via[:held], location, *course.via[held + 1 :]))

        return Dragging(move, move)

    def escape(self) -> None:
        self.plotter.clear()
        self.leave()

    def delete(self) -> None:
        """Removes the stop under the cursor, or else the last one."""
        held = self._waypoint_at(self._pointer) if self._pointer else None
        if via := self.plotter.course.via:
            self.plotter.drop_stop(len(via) - (not self.plotter.drafting) if held is None else held)

    def add_waypoint(self, location: Location) -> None:
        """Puts a stop into the leg that it lengthens least."""
        course = self.plotter.course
        ship = self.plotter.ship
        stops = [course.start or (ship.location if ship else location), *course.via, course.end, location]
        points = [point for stop in stops if (point := position(self.session.campaign, self.session.sheet, stop))]
        at = len(course.via)
        if self.plotter.drafting and len(points) == len(stops):
            new = points.pop()
            detours = [math.dist(a, new) + math.dist(new, b) - math.dist(a, b) for a, b in pairwise(points)]
            at = detours.index(min(detours))
        self.plotter.amend(via=(*course.via[:at], location, *course.via[at:]))

    def remove_waypoint(self, index: int) -> None:
        via = self.plotter.course.via
        self.plotter.amend(via=(*via[:index], *via[index + 1 :]))

    def _quarry(self, pointer: Pointer) -> str:
        """The ship under the pointer, unless it goes wherever the active one does."""
        campaign = self.session.campaign
        active = self.session.campaign.ship
        ship = next(iter(self.under(pointer)), None)
        return ship.id if active and isinstance(ship, Ship) and leader_of(campaign, ship).id != active.id else ""

    def _waypoint_at(self, pointer: Pointer) -> int | None:
        return next((i for i, stop in enumerate(self.plotter.course.via) if self._near(pointer, stop)), None)

    def _near(self, pointer: Pointer, location: Location) -> bool:
        point = position(self.map_view.painted, self.session.sheet, location)
        return point is not None and math.dist(self.map_view.camera.to_pixel(point), pointer.pixel) <= GRIP


def _figures(itinerary: Itinerary) -> str:
    moving = [stage for stage in itinerary.stages if stage.track]
    if not itinerary.stages:
        return "Here"
    distance = next((line.value for line in moving[0].plan.figures[:1]), "") if len(moving) == 1 else ""
    jumps = "" if distance else extent(itinerary)
    return "\n".join(filter(None, [distance, jumps, planned_totals(itinerary).cost]))
