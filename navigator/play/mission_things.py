"""A mission's own things. They are on the map only while it is being prepared or flown, and are stowed in it otherwise.

So nothing else in the program has to ask whether a nav point or a ship belongs to a mission that has not begun.
"""

from collections.abc import Callable, Iterable, Sequence

import msgspec
from msgspec.structs import replace

from navigator.campaign.campaign import TYPE_OF_TABLE, Campaign, Change, Edit
from navigator.campaign.editing.copies import idle
from navigator.campaign.editing.references import Schemas, mended, references, rewired
from navigator.campaign.editing.removal import removal
from navigator.campaign.fields import plain
from navigator.campaign.mission_records import Mission, Stowed
from navigator.campaign.records import Encounter, Picture, Place, Record, Region, Ship, Terrain, Thing, new_id
from navigator.campaign.space.indexes import places_in
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError

_MAP = ("systems", "lanes", "places")


def being_prepared(campaign: Campaign) -> Mission | None:
    return next((mission for mission in campaign.missions.values() if mission.state == "preparing"), None)


def can_belong(record: Record) -> bool:
    """Stars, planets, jump points and borders are the map itself, and the players' ships outlast any mission."""
    match record:
        case Place():
            return record.kind in ("nav-point", "base")
        case Region():
            return record.kind != "territory"
        case Ship():
            return not record.crewed
        case Encounter():
            return record.state == "planned"
    return isinstance(record, Terrain)


def adopting(campaign: Campaign, edit: Edit) -> Edit:
    """A GM's edit, with whatever it adds given to the mission being prepared, and hidden until that begins.

    An edit that also adds to the map itself, as generating or importing a system does, is left as it is.
    """
    mission = being_prepared(campaign)
    if not mission or "missions" in edit.tables:
        return edit
    added = [after for before, after in edit.changes if after and not before]
    own = {record.id: record for record in added if can_belong(record)}
    if not own or any(record.table in _MAP and record.id not in own for record in added):
        return edit
    told = (one.id for one in own.values() if isinstance(one, Place | Terrain | Region) and one.known == "charted")
    grown = replace(mission, things=(*mission.things, *own), briefed=(*mission.briefed, *told))
    hidden = (Change(None, replace(one, known="hidden")) for one in own.values() if isinstance(one, Thing))
    return edit.then(Edit("", (*hidden, Change(mission, grown))))


def things_of(campaign: Campaign, mission: Mission) -> list[Record]:
    """They come from the map while the mission is out on it, and otherwise from what it has stowed."""
    if mission.state in ("preparing", "active"):
        return list(filter(None, map(campaign.get, mission.things)))
    return stowed_in(mission)


def stowed_in(mission: Mission) -> list[Record]:
    try:
        return [msgspec.convert(values, TYPE_OF_TABLE[table]) for table, values in (mission.stowed or Stowed()).records]
    except (msgspec.ValidationError, KeyError) as error:
        raise NavigatorError(f"One of the things of {title_of(mission)} is damaged: {error}.") from error


def stowing(records: Sequence[Record], course: Course | None) -> Stowed | None:
    pictures = dict.fromkeys(portrait for record in records if (portrait := getattr(record, "portrait", "")))
    packed = tuple((record.table, plain(idle(record) if isinstance(record, Ship) else record)) for record in records)
    return Stowed(records=packed, course=plain(course), pictures=tuple(pictures)) if records else None


def staying(campaign: Campaign, things: Iterable[Record]) -> list[Ship]:
    """Those of a mission's ships that have become the players', or are home to ships that are."""
    crews = [ship for ship in campaign.ships.values() if ship.crewed and ship.status != "destroyed"]
    needed = {id for ship in crews for id in (ship.id, ship.aboard, ship.home)}
    return [one for one in things if isinstance(one, Ship) and (one.crewed or one.id in needed)]


def taken_off(campaign: Campaign, mission: Mission, things: Sequence[Record], schemas: Schemas) -> tuple[Edit, Mission]:
    """The edit that takes these things off the map, and the mission as that leaves it."""
    edit = removal(campaign, "", things, schemas)
    after = next((new for _, new in edit.changes if isinstance(new, Mission) and new.id == mission.id), mission)
    # What is stowed goes on showing its pictures.
    changes = tuple(change for change in edit.changes if not isinstance(change.record, Picture))
    return Edit("", changes), replace(after, things=())


def set_out(campaign: Campaign, mission: Mission, schemas: Schemas) -> tuple[Mission, list[Record]]:
    """The mission with its things ready for the map, less any whose system has been deleted meanwhile."""
    if any(campaign.holds(record.id) for record in stowed_in(mission)):
        mission = with_new_ids(mission, schemas)
    records = {record.id: record for record in stowed_in(mission)}

    def present(id: str) -> bool:
        return id in records or campaign.holds(id)

    systems = {id for record in records.values() for table, id in references(record) if table == "systems"}
    around = Campaign(
        campaign.settings, [*(one for id in systems for one in places_in(campaign, id)), *records.values()]
    )
    while True:
        sound = {id: whole for id, one in records.items() if (whole := _without_lost(around, one, present, schemas))}
        if sound == records:
            break
        records = sound
    course = _stowed_course(mission)
    if not (course and all(present(id) for _, id in references(course))):
        course = mission.course
    destination = mission.destination or (end_of(course) if course else "")
    return replace(mission, things=tuple(records), course=course, destination=destination), list(records.values())


def end_of(course: Course) -> str:
    """The id of the place or system where a course ends. One that ends at a ship or in open space has none."""
    end = course.end
    return "" if course.quarry or (end.square and not end.place) else end.place or end.system


def with_new_ids(mission: Mission, schemas: Schemas) -> Mission:
    """The mission with its stowed things under other ids, so that they can be on the map beside the originals."""
    records = stowed_in(mission)
    course = _stowed_course(mission)
    ids = {record.id: new_id() for record in records}
    renewed = [replace(rewired(record, ids, schemas), id=ids[record.id]) for record in records]
    return replace(
        mission,
        stowed=stowing(renewed, course and rewired(course, ids, schemas)),
        briefed=tuple(ids[id] for id in mission.briefed if id in ids),
        objectives=tuple(replace(one, target=ids.get(one.target, one.target)) for one in mission.objectives),
    )


def _without_lost(around: Campaign, record: Record, present: Callable[[str], bool], schemas: Schemas) -> Record | None:
    """The record without what has been deleted since it was stowed, or None if it cannot stand so."""
    lost = {id: table for table, id in references(record) if not present(id)}
    if "systems" in lost.values() or getattr(record, "parent", "") in lost:
        return None
    # Where a deleted place was is no longer known, so whatever was at it is now simply in its system.
    record = rewired(record, {id: "" for id, table in lost.items() if table == "places"}, schemas)
    return mended(around, record, present, schemas) if lost else record


def _stowed_course(mission: Mission) -> Course | None:
    try:
        return msgspec.convert(mission.stowed.course, Course) if mission.stowed and mission.stowed.course else None
    except msgspec.ValidationError as error:
        raise NavigatorError(f"The course of {title_of(mission)} is damaged: {error}.") from error
