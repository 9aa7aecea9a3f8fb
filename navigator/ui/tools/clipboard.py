"""Copy, paste and duplicate, within a campaign or between two."""

import math
import re
from itertools import count
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from navigator.campaign.campaign import Campaign
from navigator.campaign.editing.copies import Parcel, idle, packed, parcel_of, renewed, with_contents
from navigator.campaign.editing.references import mended
from navigator.campaign.fields import Point
from navigator.campaign.fleet import free_berths
from navigator.campaign.mission_records import Mission
from navigator.campaign.naming.names import Names, folded
from navigator.campaign.records import Backdrop, Lane, Pin, Place, Record, Region, Ship, System, Terrain, new_id
from navigator.campaign.space.indexes import places_in, terrain_in
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.space.worlds import main_world
from navigator.errors import NavigatorError
from navigator.geometry.projection import location_at, position
from navigator.geometry.scene import Sheet
from navigator.play.missions import fresh_copy
from navigator.play.session import Session
from navigator.players.standing import stands
from navigator.ui.forms.consequences import next_satellite_orbit
from navigator.ui.forms.naming import subject
from navigator.ui.tools import making
from navigator.ui.tools.arranging import anchor_of, home_of, moved, put_at
from navigator.ui.tools.edit import EditTool

MIME = "application/x-starmap-records"
_NUDGE = 28  # pixels
_COPY = re.compile(r" copy( \d+)?$")


def copy(session: Session) -> None:
    campaign = session.campaign
    records = {one.id: one for one in _chosen(session)}
    # What is secret only because of where it is must stay so wherever it is pasted.
    for one in records.values():
        if isinstance(one, Place | Terrain | Backdrop) and not _is_part(one, records) and not stands(campaign, one):
            records[one.id] = replace(one, known="hidden")
    data = QMimeData()
    data.setData(MIME, packed(parcel_of(campaign, list(records.values()), session.rulebook.schemas)))
    QGuiApplication.clipboard().setMimeData(data)


def release() -> None:
    """Call this before the program ends, or Qt deletes the clipboard's data after Python has gone, and crashes."""
    if copied() and (QGuiApplication.clipboard().ownsClipboard() or QGuiApplication.platformName() == "offscreen"):
        QGuiApplication.clipboard().clear()


def copied() -> bytes:
    data = QGuiApplication.clipboard().mimeData()
    return bytes(data.data(MIME).data()) if data else b""


def duplicate(tool: EditTool) -> None:
    session = tool.session
    records = _chosen(tool.session)
    if all(isinstance(one, Ship) and (one.crewed or one.aboard) for one in records):
        _add_wingmen(session, [one for one in records if isinstance(one, Ship)])
        return
    session.show(home_of(session.campaign, session.sheet, records[0]))
    _set_down(tool, Parcel(records, []), None, "Duplicate", rehome=False)


def paste(tool: EditTool, parcel: Parcel, at: Point | None) -> None:
    """Puts the first thing at `at`, or else a little to the side of where it was. The rest keep their distances."""
    if tool.session.sheet.system and any(isinstance(one, System | Region) for one in parcel.records):
        tool.session.show(Sheet())
        at = None
    _set_down(tool, parcel, at, "Paste", rehome=True)


def _chosen(session: Session) -> list[Record]:
    if not (records := with_contents(session.campaign, session.selected)):
        raise NavigatorError("A lane is copied with the systems at its ends. Select those too.")
    schemas = session.rulebook.schemas
    return [fresh_copy(session.campaign, one, schemas) if isinstance(one, Mission) else one for one in records]


def _add_wingmen(session: Session, originals: list[Ship]) -> None:
    """A copy of a players' ship, or of one in a hangar, joins its wing: in the same place, and as much theirs."""
    campaign = session.campaign.copy()
    made = []
    for original in originals:
        twin = replace(idle(original), id=new_id(), pilot="", leader=original.leader or original.id)
        carrier = campaign.ships.get(twin.aboard)
        if original.trip or original.status == "destroyed" or original.berths:
            twin = replace(twin, leader="")
        if carrier and not free_berths(campaign, carrier):
            twin = replace(twin, leader="", aboard="")
        made.append(_told_apart(campaign, session.sheet, twin, same_side=True))
        campaign.tables["ships"][twin.id] = made[-1]
    if session.put(
        f"Duplicate {subject(campaign, originals)}", *made, making.keeping_active(session.campaign, originals[0])
    ):
        session.select(one.id for one in made)


def _set_down(tool: EditTool, parcel: Parcel, at: Point | None, verb: str, *, rehome: bool) -> None:
    session = tool.session
    campaign = tool.session.campaign
    sheet = tool.session.sheet
    records: dict[str, Any] = {one.id: one for one in renewed(parcel.records, session.rulebook.schemas)}
    # What was copied for its own sake, not as part of something else.
    if not (tops := [id for id, one in records.items() if not _is_part(one, records)]):
        return
    name = f"{verb} {subject(campaign, [records[id] for id in tops])}"
    if rehome:
        homeless = [one for one in records.values() if _system_of(one) not in records]
        records |= {one.id: _rehomed(session, one, records, at or tool.map_view.camera.centre) for one in homeless}
    around = [*filter(None, [campaign.systems.get(sheet.system)]), *places_in(campaign, sheet.system)]
    scratch = Campaign(campaign.settings, [*around, *records.values()])
    anchor = next(filter(None, (anchor_of(scratch, sheet, records[id]) for id in tops)), None)
    target = anchor and (tool.snapped(at) if at else _aside(tool, anchor))
    for id in tops:
        record = moved(scratch, sheet, records[id], anchor, target) if anchor and target else records[id]
        records[id] = _told_apart(campaign, sheet, record)
    if anchor and target and sheet.view == "nav":  # moons with squares of their own keep beside their planet
        moons = [one for one in records.values() if isinstance(one, Place) and one.parent in tops]
        records |= {one.id: moved(scratch, sheet, one, anchor, target) for one in moons}
    records |= {one.id: one for one in parcel.shared if not campaign.get(one.id)}

    def present(id: str) -> bool:
        return id in records or campaign.get(id) is not None

    kept = [one for record in records.values() if (one := mended(scratch, record, present, session.rulebook.schemas))]
    kept += [making.keeping_active(campaign, one) for one in kept if isinstance(one, Ship)][:1]
    if any(isinstance(one, Place) and one.system == sheet.system for one in kept):
        kept += making.first_use(campaign, sheet)
    if session.put(name, *kept):
        session.select(id for id in tops if campaign.get(id))
        if target and not tool.map_view.camera.sees(tool.map_view.camera.to_pixel(target), 0):
            tool.map_view.look_at(target)


def _system_of(record: Any) -> str:
    return str(getattr(getattr(record, "location", record), "system", ""))


def _is_part(record: Any, records: dict[str, Any]) -> bool:
    owners = (_system_of(record), getattr(record, "parent", ""), getattr(getattr(record, "location", ""), "place", ""))
    return isinstance(record, Lane) or any(id in records for id in owners)


def _aside(tool: EditTool, point: Point) -> Point:
    """A point near this one, but far enough off to be seen and for snapping not to bring it back."""
    nudge = _NUDGE / tool.map_view.camera.scale
    if tool.session.sheet.view == "orbits":
        stretch = 1 + nudge / (math.hypot(*point) or 1)
        return point[0] * stretch, point[1] * stretch
    x, y = (-1 if tool.session.sheet.view == "nav" and axis > 85 else 1 for axis in point)
    tries = (tool.snapped((point[0] + x * nudge * 2**step, point[1] + y * nudge * 2**step)) for step in range(12))
    return next((one for one in tries if one != tool.snapped(point)), point)


def _rehomed(session: Session, record: Record, records: dict[str, Any], at: Point) -> Record:
    """The record moved onto the sheet on show. If it has no position there, it is put at `at`."""
    campaign = session.campaign
    sheet = session.sheet
    if isinstance(record, Backdrop):
        return replace(record, system=sheet.system, view=sheet.view)
    if isinstance(record, Ship | Pin):
        if record.location.place in records:
            return replace(record, location=replace(record.location, system=sheet.system))
        # With a place or a system that is here, it would not follow the pointer.
        known = not record.location.system or record.location.system in campaign.systems
        held = known and all(map(campaign.get, filter(None, (record.location.place, record.location.around))))
        point = position(campaign, sheet, record.location) if held else None
        return replace(record, location=location_at(campaign, sheet, point or at))
    if not isinstance(record, Place | Terrain):
        return record
    if not sheet.system:
        raise NavigatorError(f"Open a system to paste {title_of(record)} into.")
    record = replace(record, system=sheet.system)
    if record.parent and record.parent not in records:
        planets = [one.id for one in session.selected if getattr(one, "kind", "") in ("planet", "gas-giant")]
        here = {one.id for one in places_in(campaign, sheet.system) if not one.parent}
        if not (parent := next((id for id in (sheet.around, *planets, record.parent) if id in here), "")):
            raise NavigatorError(f"Select the planet that {title_of(record)} is to circle, and paste again.")
        return replace(record, parent=parent)
    if not record.parent and sheet.around:
        raise NavigatorError(f"{title_of(record)} is no satellite. Back out of this view to paste it.")
    unplaced = isinstance(record, Place) and not (record.square if sheet.view == "nav" else record.orbit)
    return put_at(campaign, sheet, record, at) if isinstance(record, Place) and unplaced else record


def _told_apart(campaign: Campaign, sheet: Sheet, record: Any, *, same_side: bool = False) -> Record:
    """The copy with a name and a role of its own, if its original is still here."""
    if isinstance(record, Ship) and not same_side and any(ship.crewed for ship in campaign.ships.values()):
        record = replace(record, crewed=False)  # or the players would see through its eyes too
    if isinstance(record, Place) and record.parent in campaign.places and not sheet.around:
        record = replace(record, orbit=next_satellite_orbit(campaign, campaign.places[record.parent]), in_roche=False)
    if isinstance(record, Place) and main_world(campaign, record.system):
        record = replace(record, main=False)
    if isinstance(record, Place | Terrain):
        others: Any = [*places_in(campaign, record.system), *terrain_in(campaign, record.system)]
    else:
        others = () if isinstance(record, System) else campaign.tables[record.table].values()
    names = {one.name for one in others}

    def taken(name: str) -> bool:
        return bool(campaign.index(Names).named.get(folded(name))) if isinstance(record, System) else name in names

    if not record.name or not taken(record.name):
        return record  # type: ignore[no-any-return]
    stem = _COPY.sub("", record.name)[:480]
    name = next(name for n in count(1) if not taken(name := f"{stem} copy" + (f" {n}" if n > 1 else "")))
    return replace(record, name=name)  # type: ignore[no-any-return]
