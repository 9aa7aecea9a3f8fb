"""Editing on the map: select, drag and reshape; or put down whatever the brush holds."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import Qt, Signal

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.indexes import places_in
from navigator.campaign.records import Backdrop, Band, Pin, Place, Record, Region, Ship, System, Terrain
from navigator.campaign.shapes import Belt, Circle, Polygon, Shape
from navigator.campaign.whereabouts import location_of, title_of
from navigator.errors import NavigatorError
from navigator.figures import count
from navigator.render.picking import within
from navigator.render.projection import location_at, on_nav_map, polar, position
from navigator.render.scene import Overlay
from navigator.ui.chart_table import ChartTable
from navigator.ui.map_view import Drag, Pointer
from navigator.ui.tools import arranging, making
from navigator.ui.tools.arranging import Handle
from navigator.ui.tools.tool import GRIP, Dragging, Tool

_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
# A belt is drawn along its middle, this share of its radius thick to either side.
_BELT = 0.1


@dataclass(frozen=True)
class Brush:
    puts: Literal["nothing", "system", "place", "ship", "lane", "circle", "belt", "polygon"] = "nothing"
    kind: str = ""


class EditTool(Tool):
    brush_changed = Signal()
    made = Signal()  # something new is selected, and waits for its name

    def __init__(self, table: ChartTable) -> None:
        super().__init__(table)
        self.brush, self.snapping = Brush(), True
        self.cursor: Point | None = None
        self._corners: list[Point] = []
        self._lane_from = ""

    def take(self, brush: Brush) -> None:
        self.brush, self._corners = brush, []
        self._lane_from = self._lane_from if brush.puts == "lane" else ""
        self.brush_changed.emit()
        self.refresh()

    def put_down(self) -> None:
        self.take(Brush())
        super().put_down()

    def refresh(self) -> None:
        self.draw(Overlay(handles=tuple(at for at, _ in self._handles()), sketch_line=tuple(self._corners)))

    def leave(self) -> None:
        self.cursor = None
        self.refresh()

    def hover(self, pointer: Pointer) -> None:
        self.cursor, under = pointer.world, self.under(pointer)
        line, start = list(self._corners), self.session.campaign.get(self._lane_from)
        if isinstance(start, System | Place):
            line = list(filter(None, [position(self.session.campaign, self.session.sheet, location_of(start))]))
        sketch = (*line, self._point(pointer)) if line else ()
        handles = tuple(at for at, _ in self._handles())
        self.draw(Overlay(hovered=under[0].id if under else "", handles=handles, sketch_line=sketch))

    def click(self, pointer: Pointer) -> None:
        try:
            self._use_brush(pointer)
        except NavigatorError as error:
            self.session.said.emit(str(error))

    def double_click(self, pointer: Pointer) -> None:
        handle, selected = self._handle_at(pointer), self.session.selected
        if self.brush.puts == "polygon":
            self.finish()
        elif handle and (fewer := arranging.without_corner(selected[0], handle[0])) != selected[0]:
            self.session.put("Remove corner", fewer)
        elif self.brush.puts in ("nothing", "lane"):
            self._lane_from = self._lane_from if self._lane_from in self.session.campaign.places else ""
            super().double_click(pointer)

    def finish(self) -> None:
        """Close the polygon being drawn."""
        if len(corners := tuple(dict.fromkeys(self._corners))) >= 3:
            self._add_area(Polygon(corners))

    def escape(self) -> None:
        if self._corners or self._lane_from:
            self._corners, self._lane_from = [], ""
            self.refresh()
        elif self.brush != Brush():
            self.take(Brush())
        else:
            self.session.select([])

    def delete(self) -> None:
        self.session.delete(self.session.selected)

    def grab(self, pointer: Pointer) -> Drag | None:
        if self.brush.puts in ("circle", "belt"):
            return self._draw_round(pointer)
        if self.brush.puts == "lane" and self._end_at(pointer):
            self._lane_from = ""
            self.click(pointer)
            return Dragging(self.hover, self.click)
        if self.brush.puts != "nothing":
            return None
        if handle := self._handle_at(pointer):
            return self._edit_while_dragging("Reshape", lambda to: [handle[1](self._point(to))])
        # An area must be selected before it can be dragged, or nothing inside one could be boxed.
        chosen = self.session.selection
        movable = (
            one for one in self.under(pointer) if isinstance(one, System | Place | Ship | Pin) or one.id in chosen
        )
        held = next(iter(sorted(movable, key=lambda one: not (one.id in chosen and isinstance(one, Ship | Pin)))), None)
        anchor = held and arranging.anchor_of(self.session.campaign, self.session.sheet, held)
        return self._carry(pointer, held, anchor) if held and anchor else self._box(pointer)

    def _use_brush(self, pointer: Pointer) -> None:
        session, campaign, sheet, brush = self.session, self.session.campaign, self.session.sheet, self.brush
        point, under = self._point(pointer), self.under(pointer)
        if brush.puts == "nothing":
            self._select(pointer, under)
        elif brush.puts == "lane":
            self._link(self._end_at(pointer))
        elif brush.puts == "polygon":
            if self._corners and math.dist(self.table.camera.to_pixel(self._corners[0]), pointer.pixel) <= GRIP:
                self.finish()
            else:
                self._corners.append(point)
                self.hover(pointer)
        elif brush.puts in ("circle", "belt"):
            raise NavigatorError("Drag from its middle to its edge." if sheet.view != "orbits" else "Drag across it.")
        elif sheet.view == "nav" and not on_nav_map(point):
            raise NavigatorError("That is off the nav map.")
        elif brush.puts == "system":
            self._add([making.new_system(campaign, point)])
        elif brush.puts == "ship":
            self._add([making.new_ship(campaign, self.location(pointer))])
        else:
            self._add(making.new_place(campaign, session.sheet, brush.kind, point, next(iter(under), None)))

    def _select(self, pointer: Pointer, under: list[Record]) -> None:
        """Clicking again goes on to whatever lies beneath."""
        chosen, ids = self.session.selection, [record.id for record in under]
        if pointer.modifiers & _ADDING:
            self.session.select([id for id in (*chosen, *ids[:1]) if (id in chosen) != (id in ids[:1])])
        elif len(chosen) == 1 and chosen[0] in ids:
            self.session.select([ids[(ids.index(chosen[0]) + 1) % len(ids)]])
        else:
            self.session.select(ids[:1])

    def _end_at(self, pointer: Pointer) -> System | Place | None:
        return next((one for one in self.under(pointer) if isinstance(one, System | Place)), None)

    def _link(self, end: System | Place | None) -> None:
        campaign, start = self.session.campaign, self.session.campaign.get(self._lane_from)
        if isinstance(start, System | Place) and end and end != start:
            if (
                isinstance(start, Place)
                and isinstance(end, System)
                and any(one.kind == "jump-point" for one in places_in(campaign, end.id))
            ):
                self.session.enter(end.id)  # to choose the jump point at the far end
                return
            jump_points = self.session.rulebook.interstellar(campaign).jump_points
            self._add(making.new_lane(campaign, start, end, jump_points=jump_points), named=False)
            end = end if isinstance(start, System) and isinstance(end, System) else None
        elif isinstance(end, Place):
            self.session.said.emit("Now open the other system, and click the jump point at the far end.")
        self._lane_from = end.id if end else ""

    def _add(self, records: list[Record], *, named: bool = True) -> None:
        if self.session.put(f"Add {title_of(records[0]) if named else 'lane'}", *records):
            self.session.select([records[0].id])
            if named:
                self.made.emit()

    def _add_area(self, shape: Shape | Band) -> None:
        outline = {"band" if isinstance(shape, Band) else "shape": shape}
        area = making.new_area(self.session.campaign, self.session.sheet, self.brush.kind, **outline)
        self.take(Brush())
        self._add([area])

    def _point(self, pointer: Pointer) -> Point:
        return self._snapped(pointer.world)

    def _snapped(self, point: Point) -> Point:
        if not self.snapping:
            return point
        return arranging.snapped(self.session.campaign, self.session.sheet, point, self.table.camera.scale)

    def _handles(self) -> list[Handle]:
        selected = self.session.selected if len(self.session.selection) == 1 else []
        areas = [one for one in selected if isinstance(one, Region | Terrain | Backdrop)]
        return [
            handle for one in areas for handle in arranging.handles_of(self.session.campaign, self.session.sheet, one)
        ]

    def _handle_at(self, pointer: Pointer) -> Handle | None:
        def distance(handle: Handle) -> float:
            return math.dist(self.table.camera.to_pixel(handle[0]), pointer.pixel)

        return min((handle for handle in self._handles() if distance(handle) <= GRIP), key=distance, default=None)

    def _edit_while_dragging(self, verb: str, changed: Callable[[Pointer], list[Record]]) -> Drag:
        drag, selected = object(), self.session.selected
        name = f"{verb} {title_of(selected[0]) if len(selected) == 1 else count(len(selected), 'thing')}"

        def move(to: Pointer) -> None:
            self.session.put(name, *changed(to), merge=drag)

        return Dragging(move, move)

    def _carry(self, start: Pointer, held: Record, anchor: Point) -> Drag:
        if held.id not in self.session.selection:
            self.session.select([held.id])
        campaign, sheet, records = self.session.campaign, self.session.sheet, self.session.selected
        # Positions are measured on the map as it was, since each move is from where the drag began.
        inside: list[Record] = (
            [campaign.systems[sheet.system], *places_in(campaign, sheet.system)] if sheet.system else []
        )
        before = Campaign(campaign.settings, inside)
        carried = [one for one in records if not isinstance(one, Ship | Pin) or not one.location.system]

        def changed(to: Pointer) -> list[Record]:
            if len(records) == 1 and isinstance(held, Ship | Pin):
                spot = self._end_at(to)
                return [
                    arranging.relocated(held, location_of(spot) if spot else location_at(campaign, sheet, to.world))
                ]
            x, y = self._snapped((anchor[0] + to.world[0] - start.world[0], anchor[1] + to.world[1] - start.world[1]))
            return [arranging.moved(before, sheet, one, (x - anchor[0], y - anchor[1])) for one in carried]

        return self._edit_while_dragging("Move", changed)

    def _box(self, start: Pointer) -> Drag:
        kept = self.session.selection if start.modifiers & _ADDING else ()
        (left, top), campaign, sheet = start.world, self.session.campaign, self.session.sheet

        def move(to: Pointer) -> None:
            right, bottom = to.world
            self.draw(Overlay(sketch=Polygon(((left, top), (right, top), (right, bottom), (left, bottom)))))

        def drop(to: Pointer) -> None:
            self.session.select([*kept, *(one.id for one in within(campaign, sheet, (left, top, *to.world)))])
            self.refresh()

        return Dragging(move, drop)

    def _draw_round(self, start: Pointer) -> Drag:
        sheet, centre = self.session.sheet, self._point(start)

        def shape(to: Pointer) -> Shape:
            if sheet.view == "orbits":
                inner, outer = sorted(math.hypot(*point) for point in (centre, to.world))
                return Belt((0.0, 0.0), inner, max(outer, 1e-6))
            radius = max(round(math.dist(centre, self._point(to)), 2), 0.01)
            belt = Belt(centre, round(radius * (1 - _BELT), 3), round(radius * (1 + _BELT), 3))
            return Circle(centre, radius) if self.brush.puts == "circle" else belt

        def drop(to: Pointer) -> None:
            radii = sorted(round(polar(sheet, point)[1], 3) for point in (centre, to.world))
            self._add_area(Band(*radii) if sheet.view == "orbits" else shape(to))

        return Dragging(lambda to: self.draw(Overlay(sketch=shape(to))), drop)
