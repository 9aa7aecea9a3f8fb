"""Sectors Without Number exports: entities by type and id, each naming its parent."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from navigator.campaign.parts.locations import Orbit
from navigator.campaign.records import Band, Place, Terrain, new_id
from navigator.campaign.space.grids import hex_centre
from navigator.files.importers.build.draft import Draft, Fields, Frame, Star
from navigator.files.importers.formats.place_tables import spaced_orbit
from navigator.files.importers.notices import Where, quoted
from navigator.files.importers.read import cells
from navigator.files.importers.read.tables import cell_text

_FRAME = Frame("hexes", None, False)
_TAG_LISTS = ("enemies", "friends", "complications", "things", "places")


@dataclass(eq=False)
class _Entity:
    where: Where
    type: str
    data: dict[str, Any]
    children: list["_Entity"] = field(default_factory=list)
    used: bool = False

    @property
    def attributes(self) -> dict[str, Any]:
        return found if isinstance(found := self.data.get("attributes"), dict) else {}


def read_swn(draft: Draft, source: str, export: dict[str, Any]) -> None:
    entities = {
        id: _Entity(Where(source, f"{_worded(type).lower()} {quoted(cell_text(data.get('name')))}"), type, data)
        for type, table in export.items()
        if isinstance(table, dict)
        for id, data in table.items()
        if isinstance(data, dict)
    }
    sectors: dict[str, list[_Entity]] = defaultdict(list)
    for entity in sorted(entities.values(), key=lambda entity: (entity.type != "planet", entity.where.part)):
        parent = cell_text(entity.data.get("parent"))
        if entity.type in ("system", "blackHole"):
            sectors[parent].append(entity)
        elif parent in entities and entity.type != "sector":
            entities[parent].children.append(entity)
    for id, systems in sectors.items():
        first, sector = draft.free_column, entities.get(id)
        for system in systems:
            _read_system(draft, system, first, hidden=bool(sector and _is_hidden(sector)))
    for sector in (entity for entity in entities.values() if entity.type == "sector"):
        fields = _fields(draft, sector, hidden=False)
        draft.title = draft.title or fields["name"]
        draft.gm_notes += [f"{key}: {value}" for key, value in fields["details"]] + [fields["notes"]]
    for entity in entities.values():
        if not entity.used:
            draft.note(entity.where, "skipped, as it is in no system on the map")
    if any(system.children for systems in sectors.values() for system in systems):
        draft.guess("Sectors Without Number gives no orbits, so planets, belts and stations were spaced out.")


def _worded(key: str) -> str:
    """`techLevel` is "Tech level"."""
    return "".join(f" {letter}" if letter.isupper() else letter for letter in cell_text(key)).strip().capitalize()


def _is_hidden(entity: _Entity) -> bool:
    return cell_text(entity.data.get("isHidden")).lower() not in ("", "no", "false", "0")


def _fields(draft: Draft, entity: _Entity, *, hidden: bool) -> Fields:
    entity.used = True
    notes = []
    for note in (child for child in entity.children if child.type == "note"):
        note.used = True
        notes.append("\n".join(filter(None, map(cell_text, (note.data.get("name"), note.attributes.get("content"))))))
    return {
        "name": draft.name(entity.where, " ".join(cell_text(entity.data.get("name")).split())),
        "known": "hidden" if hidden or _is_hidden(entity) else "charted",
        "details": tuple(_details(entity)),
        "notes": "\n\n".join(notes),
    }


def _details(entity: _Entity) -> Iterator[tuple[str, str]]:
    if entity.type not in ("sector", "system", "planet", "moon"):
        yield "Type", _worded(entity.type)
    for key, value in entity.attributes.items():
        if key == "tags" and isinstance(value, list):
            yield from (("Tag", _tag(tag)) for tag in value)
        elif text := cell_text(value):
            yield _worded(key), text


def _tag(tag: Any) -> str:
    if not isinstance(tag, dict):
        return _worded(tag)
    lists = [
        f"{key.capitalize()}: {'; '.join(map(cell_text, tag[key]))}"
        for key in _TAG_LISTS
        if isinstance(tag.get(key), list)
    ]
    return "\n".join(filter(None, [cell_text(tag.get("name")), cell_text(tag.get("description")), *lists]))


def _read_system(draft: Draft, system: _Entity, first_column: int, *, hidden: bool) -> None:
    try:
        column, row = cells.hex_in(f"{cell_text(system.data.get('x'))},{cell_text(system.data.get('y'))}")
    except ValueError:
        return
    hex = cells.Cell(column + first_column, row)
    draft.free_column = max(draft.free_column, hex.column + 2 + hex.column % 2)
    fields = _fields(draft, system, hidden=hidden) | {"model": "orbits"}
    if system.type == "blackHole":
        fields["star"] = "black-hole"
    star = draft.add(Star(system.where, fields, _FRAME, hex_centre(*hex), hex), hex=hex)
    first = len(draft.records)
    for slot, body in enumerate(child for child in system.children if child.type != "note"):
        orbit = spaced_orbit(slot, slot - column - row)
        _read_body(draft, body, star.id, orbit, hidden=fields["known"] == "hidden")
    # Whether it has a port is no secret, so a hidden station must not make one.
    known = fields["known"]
    fields["port"] = any(
        isinstance(one, Place) and one.has_fuel and one.known == known for one in draft.records[first:]
    )


def _read_body(draft: Draft, body: _Entity, system: str, orbit: Orbit, *, hidden: bool) -> None:
    fields = _fields(draft, body, hidden=hidden)
    is_belt, id = body.type == "asteroidBelt", new_id()
    if is_belt:
        band = Band(round(orbit.radius - 0.15, 2), round(orbit.radius + 0.15, 2))
        draft.records.append(Terrain(id=id, system=system, kind="asteroid-belt", band=band, **fields))
    else:
        draft.records.append(Place(id=id, system=system, orbit=orbit, **_nature(draft, body), **fields))
    # A map has no satellites of satellites, so a moon's base circles the planet beside its moon.
    waiting = [(child, body, fields["known"] == "hidden") for child in body.children]
    for slot, (child, host, host_hidden) in enumerate(waiting):
        if child.used:
            continue
        fields = _fields(draft, child, hidden=host_hidden)
        if host is not body or is_belt:
            fields["details"] += (("Location", cell_text(host.data.get("name"))),)
        around = Orbit((orbit.quadrant + slot) % 4 + 1, orbit.radius if is_belt else 90_000.0 * (slot + 1))
        parent = "" if is_belt else id
        fields |= _nature(draft, child)
        draft.records.append(Place(id=new_id(), system=system, parent=parent, orbit=around, **fields))
        waiting += [(grandchild, child, fields["known"] == "hidden") for grandchild in child.children]


def _nature(draft: Draft, body: _Entity) -> Fields:
    if body.type not in ("planet", "moon"):
        return {"kind": "base", "no_fuel": body.type == "orbitalRuin"}
    nature: Fields = {"kind": body.type, "gravity": 1.0 if body.type == "planet" else 0.2}
    try:
        nature["atmosphere"] = cells.ATMOSPHERE.read(air := cell_text(body.attributes.get("atmosphere")))
    except ValueError:
        draft.note(body.where, "its atmosphere was not understood, and was left as none", quoted(air))
    return nature
