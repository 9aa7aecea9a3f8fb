"""New records, with first names and values that make sense where they are put."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImageReader

from navigator.campaign import records as r
from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.naming.names import Names
from navigator.campaign.own_records import RollTable
from navigator.campaign.parts.fleet_state import Sensors
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_parts import Hazard
from navigator.campaign.records import Record, new_id
from navigator.campaign.space.indexes import Galaxy, places_in, terrain_in
from navigator.campaign.space.own_hazards import own_hazards
from navigator.campaign.space.whereabouts import location_of
from navigator.errors import NavigatorError
from navigator.figures import worded
from navigator.files.limits import check_picture
from navigator.files.saving import read
from navigator.generate.interior import customs_of
from navigator.geometry.backdrops import box_of
from navigator.geometry.camera import Box
from navigator.geometry.projection import NAV_BOX, location_at
from navigator.geometry.scene import Sheet
from navigator.play.mission_things import being_prepared
from navigator.render.draw.images import decoded
from navigator.ui.forms.consequences import next_satellite_orbit
from navigator.ui.pictures import bare_picture
from navigator.ui.tools.arranging import put_at
from navigator.ui.tools.linking import lanes_of, with_point

_FACTION_COLOURS = ("#5aa9e6", "#e6785a", "#7bc96f", "#d9b44a", "#b583e0", "#4fc3b0", "#e27aa8")
_MINEFIELD = Hazard(name="Minefield", damage="2d10", feels="Mines go off all around.")
_AIRS: dict[str, dict[str, Any]] = {
    "planet": {"atmosphere": "moderate"},
    "gas-giant": {"atmosphere": "very-thick", "gravity": 2.5},
    "moon": {"gravity": 0.16},
}


def next_name(stem: str, taken: Iterable[Any]) -> str:
    names = {record.name for record in taken}
    return next(name for number in count(1) if (name := f"{stem} {number}") not in names)


def new_system(campaign: Campaign, point: Point) -> r.System:
    named = campaign.index(Names).named  # there may be too many systems to read through
    name = next(f"System {number}" for number in count(1) if not named.get(f"system {number}"))
    x, y = (round(axis, 4) for axis in point)
    return r.System(id=new_id(), name=name, x=x, y=y, model=customs_of(campaign).model)


def new_place(
    campaign: Campaign, sheet: Sheet, kind: Any, point: Point, planet: r.Place | None, *, jump_points: bool = False
) -> list[Record]:
    """A satellite of the planet that it is put on, or among whose moons it is put."""
    neighbours = places_in(campaign, sheet.system)
    name = next_name(worded(kind), neighbours)
    place = r.Place(id=new_id(), system=sheet.system, kind=kind, name=name, parent=sheet.around, **_AIRS.get(kind, {}))
    place = replace(place, signpost=kind == "jump-point")  # its lane will name it, unless the GM does first
    if planet:
        return [replace(place, parent=planet.id, orbit=next_satellite_orbit(campaign, planet))]
    if kind == "moon" and not sheet.around:
        raise NavigatorError("Click the planet that the moon circles.")
    primary = any(one.kind == "star" and not (one.orbit and one.orbit.radius) for one in neighbours)
    if kind != "star" or sheet.view != "orbits" or primary:  # the first star is what the orbits circle
        place = put_at(campaign, sheet, place, point)
    first = first_use(campaign, sheet)
    return [
        place,
        *first,
        *(_jump_points(campaign, [place, *first]) if first and jump_points and kind != "jump-point" else ()),
    ]


def _jump_points(campaign: Campaign, first: list[Record]) -> list[Record]:
    """A system that gets a map of its own needs one for each of its lanes."""
    place = first[0]
    assert isinstance(place, r.Place)
    scratch = campaign.copy()
    made = list[Record]()
    scratch.apply(scratch.edit("", first))
    for lane in lanes_of(scratch, place.system):
        records = with_point(scratch, lane, place.system)
        scratch.apply(scratch.edit("", records))
        made += records
    return made


def first_use(campaign: Campaign, sheet: Sheet) -> list[Record]:
    """The first place put in a system says which of its maps governs travel."""
    return [] if places_in(campaign, sheet.system) else [replace(campaign.systems[sheet.system], model=sheet.view)]


def new_area(campaign: Campaign, sheet: Sheet, kind: Any, hazard: Hazard | None = None, **outline: Any) -> Record:
    stem = hazard.name or "Hazard" if hazard else worded(kind)
    if sheet.view == "galaxy":
        name = next_name(stem, campaign.regions.values())
        return r.Region(id=new_id(), kind=kind, name=name, hazard=hazard, **outline)
    name = next_name(stem, terrain_in(campaign, sheet.system))
    outline |= {"system": sheet.system, "parent": sheet.around}
    return r.Terrain(id=new_id(), kind=kind, name=name, hazard=hazard, **outline)


def hazards_on_offer(campaign: Campaign) -> list[Hazard]:
    """One of each that the GM has drawn already, and a minefield to start from."""
    drawn = {area.hazard.name: area.hazard for area in own_hazards(campaign) if area.hazard and area.hazard.name}
    return list(({_MINEFIELD.name: _MINEFIELD} | drawn).values())


def new_ship(campaign: Campaign, location: Location) -> list[Record]:
    # Only a campaign's very first ship is taken to be the players'. Any later one may well be an enemy.
    first = not campaign.ships and not being_prepared(campaign)
    ship = r.Ship(
        id=new_id(),
        name=next_name("Ship", campaign.ships.values()),
        location=location,
        crewed=first,
        sensors=Sensors() if first else None,
    )
    return [ship, keeping_active(campaign, ship)]


def keeping_active(campaign: Campaign, newcomer: r.Ship) -> r.Settings:
    """The ship in hand stays so, though the new one's id may sort before it."""
    return replace(campaign.settings, active_ship=(campaign.ship or newcomer).id)


def berth(campaign: Campaign, sheet: Sheet, selected: list[Record], centre: Point) -> Location:
    """Where a new ship goes: at what is selected, else at a planet or base on this sheet, else anywhere."""
    chosen = (one for one in selected if isinstance(one, r.System | r.Place))
    ports = (place for place in places_in(campaign, sheet.system) if place.has_fuel)
    if at := next(chosen, None) or next(ports, None):
        return location_of(at)
    if sheet.view != "galaxy" or not campaign.systems:
        return location_at(campaign, sheet, centre)
    galaxy = campaign.index(Galaxy)
    distances = np.where(galaxy.alive, np.hypot(*(galaxy.xy - centre).T), np.inf)
    return Location(system=galaxy.ids[distances.argmin()])


def new_listed(campaign: Campaign, table: str) -> Record:
    """One of the kinds that have no position."""
    taken = campaign.tables[table].values()
    if table == "factions":
        colour = _FACTION_COLOURS[len(taken) % len(_FACTION_COLOURS)]
        return r.Faction(id=new_id(), name=next_name("Faction", taken), colour=colour)
    if table == "roll_tables":
        return RollTable(id=new_id(), name=next_name("Table", taken))
    if table == "roster":
        return r.Craft(id=new_id(), name=next_name("Craft", taken))
    return r.Encounter(id=new_id(), name=next_name("Encounter", taken))


def new_backdrop(campaign: Campaign, sheet: Sheet, path: Path, view: Box) -> list[Record]:
    """Fitted to the nav map or the view, and hidden: nobody has checked what the picture gives away."""
    if path.is_file():
        check_picture(path.stat().st_size)
    data = read(path)
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    size = reader.size()
    photographic = reader.format().data() in (b"jpeg", b"webp")
    check_picture(len(data), size.width() * size.height())
    if size.isEmpty() or (image := decoded(data)).isNull():
        raise NavigatorError(f"{path.name} is not a picture that can be read. Use PNG or JPEG.")
    left, top, right, bottom = NAV_BOX if sheet.view == "nav" else view
    width = min(right - left, (bottom - top) * image.width() / image.height())
    x, y = (left + right - width) / 2, (top + bottom - width * image.height() / image.width()) / 2
    picture = bare_picture(image, lossy=photographic and not image.hasAlphaChannel())
    backdrop = r.Backdrop(
        id=new_id(), name=path.stem[:500], known="hidden", picture=picture.id, system=sheet.system, view=sheet.view
    )
    box_of(Campaign(records=[picture]), backdrop)  # makes it ready to paint, off the window's thread
    return [replace(backdrop, x=round(x, 4), y=round(y, 4), width=float(f"{width:.6g}")), picture]
