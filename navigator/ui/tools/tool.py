"""What a map tool can do. Each answers only the events that it cares for."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt

from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Pin, Place, Record, Ship, System
from navigator.campaign.space.whereabouts import location_of
from navigator.geometry.picking import pick
from navigator.geometry.projection import location_at
from navigator.geometry.scene import Overlay
from navigator.travel.stages.exits import exits
from navigator.ui.map.gestures import Drag, Pointer
from navigator.ui.map.gm_map import GmMap

# How near, in pixels, a press must be to take hold of a handle or a waypoint.
GRIP = 10


@dataclass(frozen=True)
class Dragging:
    move: Callable[[Pointer], None]
    drop: Callable[[Pointer], None]


def shifted(pointer: Pointer) -> bool:
    return bool(pointer.modifiers & Qt.KeyboardModifier.ShiftModifier)


class Tool(QObject):
    def __init__(self, map_view: GmMap) -> None:
        super().__init__(map_view)
        self.map_view = map_view
        self.session = map_view.session
        self.plotter = map_view.plotter

    def hover(self, pointer: Pointer) -> None: ...

    def leave(self) -> None:
        self.draw(Overlay())

    def click(self, pointer: Pointer) -> None: ...

    def double_click(self, pointer: Pointer) -> None:
        """Go into a system, among a planet's moons, or through a jump point."""
        campaign = self.session.campaign
        match next((one for one in self.under(pointer) if isinstance(one, System | Place)), None):
            case System() as system if not self.session.is_players_file or system.known == "charted":
                self.session.enter(system.id)
            case Place(kind="planet" | "gas-giant" | "moon") as body:
                self.session.enter(body.system, body.parent or body.id)
            case Place() as place if beyond := exits(campaign, location_of(place)):
                self.session.enter(beyond[0].system)

    def grab(self, pointer: Pointer) -> Drag | None:
        return None

    def escape(self) -> None: ...

    def delete(self) -> None: ...

    def deactivate(self) -> None:
        self.draw(Overlay())

    def refresh(self) -> None:
        """The campaign, the sheet or the selection has changed, or the tool has just been taken up."""
        self.leave()

    def draw(self, overlay: Overlay) -> None:
        self.map_view.layers.set("tool", overlay)

    def under(self, pointer: Pointer) -> list[Record]:
        return pick(self.map_view.painted, self.session.sheet, self.map_view.camera, pointer.pixel)

    def location(self, pointer: Pointer) -> Location:
        """Whatever is under the pointer, or else the bare point."""
        for record in self.under(pointer):
            if isinstance(record, System | Place):
                return location_of(record)
            if isinstance(record, Ship | Pin):
                return record.location
        return location_at(self.session.campaign, self.session.sheet, pointer.world)
