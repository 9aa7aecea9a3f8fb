"""What each kind of drag does while editing. Any of them can be given up half way."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Belt, Circle, Polygon, Shape
from navigator.campaign.records import Backdrop, Band, Pin, Place, Record, Ship, System
from navigator.campaign.space.indexes import places_in
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.figures import number
from navigator.geometry.picking import within
from navigator.geometry.projection import describe, position
from navigator.geometry.scene import Overlay, Sheet
from navigator.play.session import Session
from navigator.travel.fly.flights import stop
from navigator.ui.forms.naming import subject
from navigator.ui.map.gestures import Pointer
from navigator.ui.tools import arranging
from navigator.ui.tools.tool import Tool

# More things than this are moved only when they are dropped.
_FOLLOWING = 200
# A belt is drawn along its middle, this share of its radius thick to either side.
_BELT = 0.1
Snap = Callable[[Point], Point]


class Gesture:
    """A drag that lapses if the map changes under it, as by Undo or a change of view."""

    def __init__(self, tool: Tool) -> None:
        self.tool = tool
        self.session = tool.session
        self.campaign = tool.session.campaign
        self.sheet = tool.session.sheet
        self._revision: int | None = self.campaign.revision

    @property
    def live(self) -> bool:
        here = self.session.campaign is self.campaign and self.session.sheet == self.sheet
        return here and self._revision == self.campaign.revision

    def move(self, pointer: Pointer) -> None:
        if self.live:
            self.tool.draw(self.follow(pointer))
            self._revision = self.campaign.revision

    def drop(self, pointer: Pointer) -> None:
        if self.live:
            self._revision = None
            self.finish(pointer)
            self.tool.refresh()

    def cancel(self) -> None:
        self._revision = None

    def follow(self, pointer: Pointer) -> Overlay:
        raise NotImplementedError

    def finish(self, pointer: Pointer) -> None:
        self.follow(pointer)


class Reshaping(Gesture):
    """The selection changes as the pointer moves, and it all undoes as one step."""

    def __init__(self, tool: Tool, verb: str, changed: Callable[[Pointer], list[Record]]) -> None:
        super().__init__(tool)
        self._name = f"{verb} {subject(self.campaign, self.session.selected)}"
        self._changed = changed
        self._before: dict[str, Record | None] = {}

    def follow(self, pointer: Pointer) -> Overlay:
        records = self._changed(pointer)
        self._before = {one.id: self.campaign.get(one.id) for one in records} | self._before
        self.session.put(self._name, *records, merge=self)
        size = _size_of(records[0], self.sheet) if len(records) == 1 else ""
        return Overlay(callout=(pointer.world, size) if size else None)

    def cancel(self) -> None:
        if self.live:
            self.session.put(self._name, *filter(None, self._before.values()), merge=self)
        super().cancel()


class MoveDrag(Reshaping):
    """The selection goes with the point that it is held by."""

    def __init__(self, tool: Tool, start: Pointer, anchor: Point, snap: Snap) -> None:
        super().__init__(tool, "Move", self._moved)
        self._start = start.world
        self._anchor = anchor
        self._snap = snap
        system = self.campaign.systems.get(self.sheet.system)
        chosen = set(self.session.selection)
        inside = places_in(self.campaign, self.sheet.system)
        # Each move is from where the drag began, so positions are measured on the map as it was.
        self._map = Campaign(self.campaign.settings, [*filter(None, [system]), *inside])
        moons = [one for one in inside if one.parent in chosen and one.square and one.id not in chosen]
        self._records = [*self.session.selected, *(moons if self.sheet.view == "nav" else [])]

    def follow(self, pointer: Pointer) -> Overlay:
        end = self._end(pointer)
        if len(self._records) > _FOLLOWING:
            return Overlay(sketch_line=(self._anchor, end))
        super().follow(pointer)
        located = isinstance(self._records[0], System | Place)  # an area has no one position to tell
        return Overlay(callout=(pointer.world, where(self.campaign, self.sheet, end)) if located else None)

    def finish(self, pointer: Pointer) -> None:
        super().follow(pointer)

    def _end(self, pointer: Pointer) -> Point:
        x, y = self._anchor
        from_x, from_y = self._start
        to_x, to_y = pointer.world
        return self._snap((x + to_x - from_x, y + to_y - from_y))

    def _moved(self, pointer: Pointer) -> list[Record]:
        end = self._end(pointer)
        return [arranging.moved(self._map, self.sheet, one, self._anchor, end) for one in self._records]


class ShipDrag(Gesture):
    """A ship or a pin goes to the place or the point that it is dropped on."""

    def __init__(self, tool: Tool, held: Ship | Pin, target: Callable[[Pointer], Location]) -> None:
        super().__init__(tool)
        self._held = held
        self._target = target

    def follow(self, pointer: Pointer) -> Overlay:
        location = self._target(pointer)
        ends = (position(self.campaign, self.sheet, one) for one in (self._held.location, location))
        text = name_of(self.campaign, location) + ("\nThis ends its trip" if getattr(self._held, "trip", None) else "")
        return Overlay(
            ships={self._held.id: location}, sketch_line=tuple(filter(None, ends)), callout=(pointer.world, text)
        )

    def finish(self, pointer: Pointer) -> None:
        held = self._held
        location = self._target(pointer)
        session = self.session
        # Dropped where it was, it stays on its landing pad, or wherever inside the system it is.
        if location == held.location or (
            location.system == held.location.system != ""
            and (self.sheet.view == "galaxy" or location.place == held.location.place != "")
        ):
            return
        name = f"Move {title_of(held)}"
        with session.at_once():
            if isinstance(held, Ship):
                halt(session, held, name, merge=self)
            if now := self.campaign.get(held.id):
                session.put(name, replace(now, location=location), merge=self)


class BoxSelect(Gesture):
    def __init__(self, tool: Tool, start: Point, kept: tuple[str, ...]) -> None:
        super().__init__(tool)
        self._start = start
        self._kept = kept

    def follow(self, pointer: Pointer) -> Overlay:
        left, top = self._start
        right, bottom = pointer.world
        return Overlay(sketch=Polygon(((left, top), (right, top), (right, bottom), (left, bottom))))

    def finish(self, pointer: Pointer) -> None:
        boxed = within(self.campaign, self.sheet, (*self._start, *pointer.world))
        self.session.select([*self._kept, *(one.id for one in boxed if not isinstance(one, Backdrop))])


class CircleDrag(Gesture):
    """Draws a circle or a belt from its middle; or, among orbits, a band from one edge to the other."""

    def __init__(
        self, tool: Tool, start: Point, snap: Snap, done: Callable[[Shape | Band], None], *, belt: bool
    ) -> None:
        super().__init__(tool)
        self._start = snap(start)
        self._snap = snap
        self._done = done
        self._belt = belt

    def follow(self, pointer: Pointer) -> Overlay:
        outline = self._outline(pointer)
        inner, outer = sorted(math.hypot(*point) for point in (self._start, self._snap(pointer.world)))
        sketch = Belt((0.0, 0.0), inner, max(outer, 1e-6)) if isinstance(outline, Band) else outline
        return Overlay(sketch=sketch, callout=(pointer.world, _measured(outline, self.sheet)))

    def finish(self, pointer: Pointer) -> None:
        if isinstance(outline := self._outline(pointer), Band) and outline.inner == outline.outer:
            self.session.said.emit("Drag outward, from the belt's inner edge to its outer.")
        else:
            self._done(outline)

    def _outline(self, pointer: Pointer) -> Shape | Band:
        centre = self._start
        edge = self._snap(pointer.world)
        if self.sheet.view == "orbits":
            return arranging.band_between(self.sheet, centre, edge)
        radius = max(float(f"{math.dist(centre, pointer.world if edge == centre else edge):.3g}"), 0.01)
        if self._belt:
            return Belt(centre, round(radius * (1 - _BELT), 4), round(radius * (1 + _BELT), 4))
        return Circle(centre, radius)


def halt(session: Session, ship: Ship, name: str, merge: object) -> None:
    """End a ship's trip as part of another step, so that its log entry is closed."""
    if ship.trip:
        session.apply(Edit(name, stop(session.rulebook, session.campaign, ship).changes), merge)


def where(campaign: Campaign, sheet: Sheet, point: Point) -> str:
    return describe(campaign, sheet, point) or "The edge of the map"


def unit_of(sheet: Sheet) -> str:
    return "km" if sheet.around else {"galaxy": "pc", "nav": "squares", "orbits": "AU"}[sheet.view]


def _size_of(record: Record, sheet: Sheet) -> str:
    return _measured(getattr(record, "band" if sheet.view == "orbits" else "shape", None), sheet)


def _measured(outline: object, sheet: Sheet) -> str:
    if isinstance(outline, Circle):
        return f"Radius {number(outline.radius)} {unit_of(sheet)}"
    if isinstance(outline, Belt | Band):
        return f"{number(outline.inner)} to {number(outline.outer)} {unit_of(sheet)}"
    return ""
