"""New records, with first names and values that make sense where they are put."""

import hashlib
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImage, QImageReader

from navigator.campaign import records as r
from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.indexes import Galaxy, has_interior, places_in, terrain_in
from navigator.campaign.locations import Location, Orbit
from navigator.campaign.records import Record, new_id
from navigator.campaign.whereabouts import edge_of, location_of, title_of
from navigator.errors import NavigatorError
from navigator.figures import worded
from navigator.files.limits import check_picture
from navigator.files.saving import read
from navigator.render.camera import Box
from navigator.render.projection import location_at
from navigator.render.scene import Sheet
from navigator.ui.tools.arranging import put_at

_FACTION_COLOURS = ("#5aa9e6", "#e6785a", "#7bc96f", "#d9b44a", "#b583e0", "#4fc3b0", "#e27aa8")


def next_name(stem: str, taken: Iterable[Any]) -> str:
    names = {record.name for record in taken}
    return next(name for number in count(1) if (name := f"{stem} {number}") not in names)


def new_system(campaign: Campaign, point: Point) -> r.System:
    name = next_name("System", campaign.systems.values())
    return r.System(id=new_id(), name=name, x=round(point[0], 4), y=round(point[1], 4))


def new_place(campaign: Campaign, sheet: Sheet, kind: Any, point: Point, over: Record | None) -> list[Record]:
    """A moon belongs to the planet that it is put on, or among whose moons it is put."""
    neighbours = places_in(campaign, sheet.system)
    place = r.Place(id=new_id(), system=sheet.system, kind=kind, name=next_name(worded(kind), neighbours))
    airs: dict[str, dict[str, Any]] = {
        "planet": {"atmosphere": "moderate"},
        "gas-giant": {"atmosphere": "very-thick", "gravity": 2.5},
        "moon": {"gravity": 0.16},
    }
    place = replace(place, parent=sheet.around, **airs.get(kind, {}))
    if kind == "moon" and not sheet.around:
        if not (isinstance(over, r.Place) and over.kind in ("planet", "gas-giant") and not over.parent):
            raise NavigatorError("Click the planet that the moon circles.")
        moons = sum(one.parent == over.id for one in neighbours)
        return [replace(place, parent=over.id, orbit=Orbit(moons % 4 + 1, 200_000.0 * (moons + 1)))]
    # The first thing put in a system says which of its maps is in use.
    system = campaign.systems[sheet.system]
    return [put_at(campaign, sheet, place, point), *([] if neighbours else [replace(system, model=sheet.view)])]


def new_area(campaign: Campaign, sheet: Sheet, kind: Any, **outline: Any) -> Record:
    if sheet.view == "galaxy":
        return r.Region(id=new_id(), kind=kind, name=next_name(worded(kind), campaign.regions.values()), **outline)
    name = next_name(worded(kind), terrain_in(campaign, sheet.system))
    return r.Terrain(id=new_id(), system=sheet.system, kind=kind, name=name, parent=sheet.around, **outline)


def new_lane(campaign: Campaign, a: r.System | r.Place, b: r.System | r.Place, *, jump_points: bool) -> list[Record]:
    """Between two systems, or two places in different ones. An end that needs a jump point and has none gets one."""
    start, end = location_of(a), location_of(b)
    if start.system == end.system:
        raise NavigatorError("A lane joins two different systems. Open the other system and click its jump point.")
    joined = (campaign.lanes[id] for id in campaign.index(Galaxy).lanes_at(start.system))
    lane = next((lane for lane in joined if end.system in (lane.a, lane.b)), None)
    if lane and not start.place and not end.place:
        raise NavigatorError("A lane already joins those two systems.")
    lane = lane or r.Lane(id=new_id(), a=start.system, b=end.system)
    made: list[Record] = []
    for here, there in ((start, end), (end, start)):
        field, point = "a_point" if lane.a == here.system else "b_point", here.place
        if not (point or getattr(lane, field)) and jump_points and has_interior(campaign, here.system):
            far = campaign.systems[there.system]
            rim, point = edge_of(campaign, here.system, (far.x, far.y)), new_id()
            name = f"Jump to {title_of(far)}" if far.known == "charted" else "Jump point"
            made.append(
                r.Place(id=point, system=here.system, kind="jump-point", name=name, square=rim.square, orbit=rim.orbit)
            )
        lane = replace(lane, **{field: point}) if point else lane
    return [lane, *made]


def new_ship(campaign: Campaign, location: Location) -> r.Ship:
    first = not any(ship.crewed for ship in campaign.ships.values())
    return r.Ship(id=new_id(), name=next_name("Ship", campaign.ships.values()), location=location, crewed=first)


def berth(campaign: Campaign, sheet: Sheet, selected: list[Record], centre: Point) -> Location:
    """Where a new ship goes: at what is selected, else at a planet or base on this sheet, else anywhere."""
    chosen = (one for one in selected if isinstance(one, r.System | r.Place))
    ports = (place for place in places_in(campaign, sheet.system) if place.has_fuel)
    if at := next(chosen, None) or next(ports, None):
        return location_of(at)
    if sheet.view != "galaxy" or not campaign.systems:
        return location_at(campaign, sheet, centre)
    return location_of(
        min(campaign.systems.values(), key=lambda one: (one.x - centre[0]) ** 2 + (one.y - centre[1]) ** 2)
    )


def new_listed(campaign: Campaign, table: str) -> Record:
    """One of the kinds that have no position."""
    taken = campaign.tables[table].values()
    if table == "factions":
        colour = _FACTION_COLOURS[len(taken) % len(_FACTION_COLOURS)]
        return r.Faction(id=new_id(), name=next_name("Faction", taken), colour=colour)
    if table == "roster":
        return r.Craft(id=new_id(), name=next_name("Craft", taken))
    return r.Encounter(id=new_id(), name=next_name("Encounter", taken))


def new_backdrop(campaign: Campaign, sheet: Sheet, path: Path, view: Box) -> list[Record]:
    """Fitted to the view, and hidden: nobody has checked what the picture gives away."""
    if path.is_file():
        check_picture(path.stat().st_size)
    data = read(path)
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    size = QImageReader(buffer).size()
    check_picture(len(data), size.width() * size.height())
    if size.isEmpty() or QImage.fromData(data).isNull():
        raise NavigatorError(f"{path.name} is not a picture that can be read. Use PNG or JPEG.")
    left, top, right, bottom = view
    width = min(right - left, (bottom - top) * size.width() / size.height())
    x, y = (left + right - width) / 2, (top + bottom - width * size.height() / size.width()) / 2
    picture = r.Picture(id=hashlib.sha256(data).hexdigest()[:32], data=data)
    backdrop = r.Backdrop(
        id=new_id(), name=path.stem, known="hidden", picture=picture.id, system=sheet.system, view=sheet.view
    )
    return [replace(backdrop, x=x, y=y, width=width), picture]
