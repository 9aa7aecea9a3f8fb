"""Editing on the map: select, drag and reshape; or put down whatever the brush holds."""

import math
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent

from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_parts import Hazard
from navigator.campaign.parts.shapes import Polygon, Shape
from navigator.campaign.records import Backdrop, Band, Lane, Pin, Place, Record, Ship, System, Terrain
from navigator.campaign.space.whereabouts import location_of, title_of
from navigator.errors import NavigatorError
from navigator.geometry.projection import location_at, on_nav_map, position
from navigator.geometry.scene import Overlay, Sheet
from navigator.ui.map.gestures import Drag, Pointer
from navigator.ui.map.gm_map import GmMap
from navigator.ui.tools import arranging, drags, linking, making
from navigator.ui.tools.arranging import Handle
from navigator.ui.tools.deleting import delete_selection
from navigator.ui.tools.tool import GRIP, Dragging, Tool, shifted

_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
_POINTS = System | Place | Ship | Pin
_HANDLE_GAP = 22  # pixels
_Cursor = Qt.CursorShape


@dataclass(frozen=True)
class Brush:
    puts: Literal["nothing", "system", "place", "ship", "lane", "circle", "belt", "polygon"] = "nothing"
    kind: str = ""
    hazard: Hazard | None = None


class EditTool(Tool):
    brush_changed = Signal()
    made = Signal()  # something new is selected, and waits for its name

    def __init__(self, map_view: GmMap) -> None:
        super().__init__(map_view)
        self.brush = Brush()
        self.snapping = True
        self.in_hand = False
        self._corners: list[Point] = []
        self._lane_from = ""
        self._gesture: drags.Gesture | None = None
        self._pivots: dict[str, Point] = {}  # where each picture was last dropped
        map_view.installEventFilter(self)
        map_view.camera_changed.connect(self._zoomed)

    def take(self, brush: Brush) -> None:
        self.brush = brush
        self._corners = []
        self._lane_from = self._lane_from if brush.puts == "lane" else ""
        self.brush_changed.emit()
        self._zoomed()

    def deactivate(self) -> None:
        self.in_hand = False
        self.take(Brush())
        super().deactivate()

    def refresh(self) -> None:
        self.in_hand = True
        self.draw(Overlay(handles=self._marks(), sketch_line=tuple(self._corners)))

    def leave(self) -> None:
        self.refresh()

    def under(self, pointer: Pointer) -> list[Record]:
        """A picture lies under everything, so it stays out of the way until it is chosen from a menu or a list."""
        chosen = self.session.selection
        return [one for one in super().under(pointer) if not isinstance(one, Backdrop) or one.id in chosen]

    def hover(self, pointer: Pointer) -> None:
        campaign = self.session.campaign
        sheet = self.session.sheet
        under = self.under(pointer)
        line = list(self._corners)
        start = campaign.get(self._lane_from)
        point = self.snapped(pointer.world)
        if isinstance(start, System | Place):
            line = list(filter(None, [position(campaign, sheet, location_of(start))]))
            point = pointer.world
        handles = self._marks()
        callout = None
        if self.brush.puts == "place" and sheet.view == "orbits" and not self._end_at(pointer):
            # The rules put everything at mid-quadrant, which is seldom under the pointer.
            handles = tuple(filter(None, [position(campaign, sheet, location_at(campaign, sheet, point))]))
            callout = pointer.world, drags.where(campaign, sheet, point)
        sketch = (*line, point) if line else ()
        hovered = under[0].id if under else ""
        self.draw(Overlay(hovered=hovered, handles=handles, sketch_line=sketch, callout=callout))
        idle = _Cursor.SizeAllCursor if self._handle_at(pointer) else _Cursor.ArrowCursor
        self.map_view.setCursor(idle if self.brush == Brush() else _Cursor.CrossCursor)

    def click(self, pointer: Pointer) -> None:
        try:
            self._use_brush(pointer)
        except NavigatorError as error:
            self.session.said.emit(str(error))
            self.map_view.ignore_typing()

    def double_click(self, pointer: Pointer) -> None:
        if self.brush.puts == "polygon":
            self.finish()
        elif handle := self._handle_at(pointer):
            area = self.session.selected[0]
            self.session.put(f"Remove a corner of {title_of(area)}", arranging.without_corner(area, handle[0]))
        elif self.brush.puts in ("nothing", "system"):
            self.map_view.setFocus()
            super().double_click(pointer)

    def finish(self) -> None:
        """Close the polygon being drawn."""
        if len(corners := tuple(dict.fromkeys(self._corners))) >= 3:
            self._add_area(Polygon(corners))
        else:
            self.session.said.emit("A polygon needs three corners or more.")

    def escape(self) -> None:
        if self._gesture and self._gesture.live:
            self._gesture.cancel()
        elif self._corners or self._lane_from:
            self._corners = []
            self._lane_from = ""
        elif self.brush != Brush():
            self.take(Brush())
        else:
            self.session.select([])
        self.refresh()

    def delete(self) -> None:
        if self._corners:
            self._corners.pop()
            self.refresh()
        else:
            self.delete_selection()

    def delete_selection(self) -> None:
        delete_selection(self.session)

    def grab(self, pointer: Pointer) -> Drag | None:
        if (
            self.brush.puts == "lane"
            and self.session.sheet.view == "galaxy"
            and isinstance(start := self._end_at(pointer), System)
        ):
            self._lane_from = start.id
            return Dragging(self.hover, self._drop_lane)
        self._gesture = self._gesture_for(pointer)
        return self._gesture

    def link_from(self, start: System | Place) -> None:
        """Begin a lane. The next click, on the galaxy map, is on the system at its far end."""
        self.session.show(Sheet())
        self.take(Brush("lane"))
        self._lane_from = start.id
        self.session.focused.emit(Location(system=location_of(start).system))
        self.session.said.emit(f"Click the system that {title_of(start)} leads to.")

    def put(self, brush: Brush, point: Point, over: System | Place | None = None) -> None:
        """A system or a place. What is there already is selected instead, unless it is a planet taking a satellite."""
        campaign = self.session.campaign
        sheet = self.session.sheet
        point = self.snapped(point)
        body = campaign.places.get(over.parent, over) if isinstance(over, Place) else None
        planet = body if body and body.kind in ("planet", "gas-giant") and brush.kind in ("moon", "base") else None
        if over and not (planet and (planet == over or (brush.kind == "moon" and not sheet.around))):
            self.session.select([over.id])
        elif brush.puts == "system":
            self._add([making.new_system(campaign, point)])
        elif sheet.view == "nav" and not planet and not on_nav_map(point):
            raise NavigatorError("That is off the nav map.")
        else:
            by_points = self.session.rulebook.interstellar(campaign).jump_points
            self._add(making.new_place(campaign, sheet, brush.kind, point, planet, jump_points=by_points))

    def snapped(self, point: Point) -> Point:
        if not self.snapping:
            return round(point[0], 4), round(point[1], 4)
        return arranging.snapped(self.session.campaign, self.session.sheet, point, self.map_view.camera.scale)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key()
        if closing := pressed in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and bool(self._corners):
            self.finish()
        return closing

    def _zoomed(self) -> None:
        if self.in_hand:
            self.refresh()

    def _use_brush(self, pointer: Pointer) -> None:
        match self.brush.puts:
            case "nothing":
                self._select(pointer)
            case "lane":
                self._link(pointer)
            case "polygon" if self._corners and self._pixels(self._corners[0], pointer) <= GRIP:
                self.finish()
            case "polygon":
                self._corners.append(self.snapped(pointer.world))
                self.hover(pointer)
            case "circle" | "belt":
                orbits = self.session.sheet.view == "orbits"
                raise NavigatorError("Drag across it, edge to edge." if orbits else "Drag from its middle to its edge.")
            case "ship":
                self._add(making.new_ship(self.session.campaign, self._berth(pointer)))
            case _:
                self.put(self.brush, pointer.world, self._end_at(pointer))

    def _select(self, pointer: Pointer) -> None:
        """Clicking again goes on to the next of several points, or of several lanes and areas, that lie there."""
        under = [one for one in self.under(pointer) if not isinstance(one, Backdrop)]
        chosen = self.session.selection
        ids = [one.id for one in [o for o in under if isinstance(o, _POINTS)] or under]
        if pointer.modifiers & _ADDING:
            self.session.select([id for id in (*chosen, *ids[:1]) if (id in chosen) != (id in ids[:1])])
        elif not self._handle_at(pointer):
            again = len(chosen) == 1 and chosen[0] in ids
            self.session.select([ids[(ids.index(chosen[0]) + 1) % len(ids)]] if again else ids[:1])

    def _gesture_for(self, pointer: Pointer) -> drags.Gesture | None:
        session = self.session
        puts = self.brush.puts
        chosen = self.session.selection
        if puts in ("circle", "belt"):
            return drags.CircleDrag(self, pointer.world, self.snapped, self._add_area, belt=puts == "belt")
        if puts in ("lane", "polygon"):
            return None
        under = self.under(pointer)
        picture = next((one for one in under if isinstance(one, Backdrop) and len(chosen) == 1), None)
        if handle := self._handle_at(pointer):
            snap = (lambda point: point) if isinstance(session.selected[0], Backdrop) else self.snapped
            return drags.Reshaping(self, "Reshape", lambda to: [handle[1](snap(to.world))])
        if picture and puts == "nothing":
            return self._align(picture, pointer)
        # An area must be selected before it can be dragged, or nothing inside one could be boxed.
        points = sorted((one for one in under if isinstance(one, _POINTS)), key=lambda one: one.id not in chosen)
        areas = [one for one in under if one.id in chosen and not isinstance(one, Lane) and puts == "nothing"]
        if (held := next(iter([*points, *areas]), None)) and not pointer.modifiers & _ADDING:
            return self._carry(held, pointer)
        kept = chosen if pointer.modifiers & _ADDING else ()
        return drags.BoxSelect(self, pointer.world, kept) if puts == "nothing" else None

    def _carry(self, held: Record, pointer: Pointer) -> drags.Gesture | None:
        session = self.session
        campaign = self.session.campaign
        sheet = self.session.sheet
        if held.id not in session.selection:
            session.select([held.id])
        if len(session.selection) == 1 and isinstance(held, Ship | Pin):
            return drags.ShipDrag(self, held, self._berth)
        anchor = arranging.anchor_of(campaign, sheet, held)
        if len(session.selection) == 1 and isinstance(held, Place):
            if held.parent != sheet.around and not (sheet.view == "nav" and held.square):
                planet = title_of(campaign.places[held.parent or held.id])
                hint = "Back out to move it." if sheet.around else f"Double-click {planet} to arrange its satellites."
                session.said.emit(
                    f"{title_of(held)} {'is the centre here' if sheet.around else 'goes with its planet'}. {hint}"
                )
                return None
            if sheet.view == "orbits" and not held.orbit:
                session.said.emit(f"{title_of(held)} is what the orbits circle.")
                return None
        band = isinstance(held, Terrain) and sheet.view == "orbits"
        return drags.MoveDrag(self, pointer, pointer.world if band else anchor, self.snapped) if anchor else None

    def _align(self, picture: Backdrop, start: Pointer) -> drags.Gesture:
        """Drag one landmark onto its system, then Shift-drag a second, which scales the picture about the first."""
        campaign = self.session.campaign
        sheet = self.session.sheet
        pivot = self._pivots.get(picture.id, (picture.x, picture.y))

        def changed(to: Pointer) -> list[Record]:
            over = self._end_at(to) if self.snapping else None
            end = (over and position(campaign, sheet, location_of(over))) or to.world
            if shifted(start):
                return [arranging.scaled(picture, pivot, math.dist(pivot, end) / (math.dist(pivot, start.world) or 1))]
            self._pivots[picture.id] = end
            return [arranging.moved(campaign, sheet, picture, start.world, end)]

        return drags.Reshaping(self, "Scale" if shifted(start) else "Move", changed)

    def _end_at(self, pointer: Pointer) -> System | Place | None:
        return next((one for one in self.under(pointer) if isinstance(one, System | Place)), None)

    def _berth(self, pointer: Pointer) -> Location:
        if spot := self._end_at(pointer):
            return location_of(spot)
        return location_at(self.session.campaign, self.session.sheet, self.snapped(pointer.world))

    def _drop_lane(self, pointer: Pointer) -> None:
        self.click(pointer)
        self._lane_from = ""
        self.refresh()

    def _link(self, pointer: Pointer) -> None:
        session = self.session
        campaign = self.session.campaign
        sheet = self.session.sheet
        start, end = campaign.get(self._lane_from), self._end_at(pointer)
        if not isinstance(start, System | Place) or location_of(start).system == sheet.system:
            self._lane_from = end.id if end else ""
            if isinstance(end, Place):
                self.link_from(end)
            elif not end:
                raise NavigatorError("Click a jump point." if sheet.system else "Click the system where it begins.")
        elif (
            isinstance(start, Place)
            and isinstance(end, System)
            and end.id != start.system
            and linking.free_points(campaign, end.id)
        ):
            session.enter(end.id)
            session.said.emit("Click the jump point at this end, or an empty spot for a new one.")
        elif sheet.system:
            point = self.snapped(pointer.world)
            made: list[Record] = [end] if end else making.new_place(campaign, sheet, "jump-point", point, None)
            assert isinstance(made[0], Place)
            self._join(start, made[0], made)
        elif isinstance(start, System):
            self._lane_from = end.id if end else ""  # a run of lanes goes on from here
            if end and end != start:
                self._join(start, end, [])
        elif end:
            self._join(start, end, [])

    def _join(self, start: System | Place, end: System | Place, made: list[Record]) -> None:
        session = self.session
        campaign = self.session.campaign
        records = linking.new_lane(
            campaign, start, end, jump_points=session.rulebook.interstellar(campaign).jump_points
        )
        ends = " and ".join(title_of(campaign.systems[location_of(one).system]) for one in (start, end))
        if session.put(f"Link {ends}", *made, *records):
            session.select([records[0].id])
            if isinstance(start, Place) or isinstance(end, Place):
                self.take(Brush())
                session.said.emit(f"{ends} are linked.")

    def _add(self, records: list[Record]) -> None:
        if self.session.put(f"Add {title_of(records[0])}", *records):
            self.session.select([records[0].id])
            self.made.emit()

    def _add_area(self, shape: Shape | Band) -> None:
        outline = {"band" if isinstance(shape, Band) else "shape": shape}
        area = making.new_area(self.session.campaign, self.session.sheet, self.brush.kind, self.brush.hazard, **outline)
        self.take(Brush())
        self._add([area])

    def _handles(self) -> list[Handle]:
        session = self.session
        if len(session.selection) != 1 or self.brush != Brush():
            return []
        gap = _HANDLE_GAP / self.map_view.camera.scale
        return [h for one in session.selected for h in arranging.handles_of(session.campaign, session.sheet, one, gap)]

    def _marks(self) -> tuple[Point, ...]:
        return (*self._corners, *(at for at, _ in self._handles()))

    def _handle_at(self, pointer: Pointer) -> Handle | None:
        near = [handle for handle in self._handles() if self._pixels(handle[0], pointer) <= GRIP * 0.7]
        return min(near, key=lambda handle: self._pixels(handle[0], pointer), default=None)

    def _pixels(self, point: Point, pointer: Pointer) -> float:
        return math.dist(self.map_view.camera.to_pixel(point), pointer.pixel)
