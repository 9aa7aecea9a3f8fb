"""Tables of nav points and of bodies: the insides of systems."""

import re
from collections import Counter
from contextlib import suppress
from statistics import median

from msgspec.structs import replace

from navigator.campaign.fields import FAR, Point
from navigator.campaign.parts.locations import NAV_SQUARES, Orbit, is_coordinates, read_orbit, read_square
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Band, Place, Terrain, new_id
from navigator.campaign.space.indexes import has_interior, places_in
from navigator.errors import NavigatorError
from navigator.files.importers.build.draft import Fields, Gate, LaneChain, Star
from navigator.files.importers.formats.rows import Rows
from navigator.files.importers.notices import Doubt, Where, quoted
from navigator.files.importers.read import cells
from navigator.files.importers.read.units import GRAVITIES, KM, KM_AN_AU
from navigator.files.limits import check_counts

_HEAVIEST = 1000
_SUN = 0.001  # AU: nothing circles a star closer than this
_POSITIONS = ("square", "square-x", "orbit")
_BELT = re.compile(r"(?i)(belt|asteroid field|asteroids)$")
_JUMP_TO = re.compile(r"(?i)\bto ([^()]+)")
_NO_PLANET = {"star", "sun", "primary", "none", "-"}


def read_places(rows: Rows, system: str) -> None:
    """`system` is the name or id of the one for rows that name none."""
    draft = rows.draft
    check_counts({"places": len(draft.records) + len(rows.table.rows)})
    places: list[tuple[Where, Star, Place, str]] = []
    suns = {cells.key_of(rows["name"]) for _ in rows.again() if _is_star(rows["kind"])} | _NO_PLANET
    listed = {cells.key_of(rows["name"]) for _ in rows.again()}
    placed, bodies = any(role in rows.columns for role in _POSITIONS), Counter[str]()
    home = system or rows.table.title
    km = rows.unit("orbit", KM, "orbits were read as AU")
    g = rows.unit("gravity", GRAVITIES, "gravity was read as g")
    for where in rows:
        if rows.is_total():
            continue
        home = rows["system"] or system or home  # people write a system's name once, beside its first place
        key = cells.key_of(rows["parent"])
        parent = "" if key in suns or (key == cells.key_of(home) and key not in listed) else rows["parent"]
        square, orbit = _square(rows), _orbit(rows, km, in_km=bool(parent))
        if not square and not orbit and not parent and placed:
            draft.drop(where, "it has no position", quoted(" ".join(rows.row)))
        elif star := _system(rows, home):
            if not placed and not parent:
                orbit = spaced_orbit(slot := bodies[star.id], slot)
                bodies[star.id] += 1
                draft.guess(f"{rows.table.name} gives no orbits, so its bodies were spaced out.")
            if _BELT.search(rows["kind"]) and not parent:
                draft.records.append(_belt(rows, star, square, orbit))
                continue
            in_orbit = "planet" if orbit and orbit.radius else "star"
            fields = _fields(rows, g, "moon" if parent else in_orbit if orbit else "nav-point")
            place = Place(id=new_id(), system=star.id, square=square, orbit=orbit, **fields)
            places.append((where, star, place, parent))
            if not parent:
                _lead_on(rows, star, place)
    _doubt_units(rows, [place for _, _, place, parent in places if not parent], km, g)
    stars = {star.id: star for _, star, _, _ in places}
    named = {(place.system, cells.key_of(place.name)): place for id in stars for place in places_in(draft.into, id)}
    named |= {(star.id, cells.key_of(place.name)): place for _, star, place, parent in places if not parent}
    for where, star, place, parent in places:
        planet = named.get((star.id, cells.key_of(parent))) if parent else None
        if planet:
            place = replace(place, parent=planet.parent or planet.id)
        elif parent:
            draft.note(where, "skipped, as there is no planet of that name for it to circle", quoted(parent))
            continue
        draft.records.append(place)
    on_nav_map = {star.id for _, star, place, _ in places if place.square}
    for id, star in stars.items():
        if not has_interior(draft.into, id):
            star.fields["model"] = "nav" if id in on_nav_map else "orbits"


def _doubt_units(rows: Rows, places: list[Place], km: float | None, g: float | None) -> None:
    """With no unit in the header, figures too large for most bodies are in another one."""
    radii = [place.orbit.radius for place in places if place.orbit and place.orbit.radius]
    weights = [place.gravity for place in places if place.kind != "star"]
    for role, unit, figures, limit, taken, likely in (
        ("orbit", km, radii, 50, "AU", "million km"),
        ("gravity", g, weights, 3, "g", "m/s2"),
    ):
        if not unit and median(figures or [0]) > limit:
            told = f"In {rows.table.name}, {quoted(rows.header(role))} was read as {taken}, and is high for that"
            grave = role == "orbit" and len(figures) > 2
            rows.draft.doubts.append(Doubt(f"{told}. Put its unit in the header, such as “({likely})”.", grave))


def spaced_orbit(slot: int, turn: int) -> Orbit:
    """An orbit for a body that has none. `slot` counts outward from 0, and `turn` picks the quadrant."""
    return Orbit(turn * 3 % 4 + 1, round(0.7 + 0.5 * slot + 0.3 * slot**2, 2))


def _belt(rows: Rows, star: Star, square: Point | None, orbit: Orbit | None) -> Terrain:
    shape = Circle(square, 5.0) if square else None
    band = Band(orbit.radius * 0.9, min(orbit.radius * 1.1, FAR)) if orbit else None
    return Terrain(id=new_id(), system=star.id, kind="asteroid-belt", shape=shape, band=band, **rows.fields())


def _lead_on(rows: Rows, star: Star, place: Place) -> None:
    """A column that says where a jump point leads makes the lane. "Jump to Oss" only joins one that there is."""
    if place.kind != "jump-point":
        return
    if not cells.is_nothing(to := rows["leads"]):
        rows.draft.chains.append(LaneChain(rows.where, [star, to], {"known": place.known}, both_listed=True))
        rows.draft.gates.append(Gate(rows.where, star, place.id, to))
    elif named := _JUMP_TO.search(place.name):
        rows.draft.gates.append(Gate(rows.where, star, place.id, named[1]))


def _is_star(kind: str) -> bool:
    with suppress(ValueError):
        return cells.PLACE_KIND.read(kind) == "star"
    return False


def _system(rows: Rows, name: str) -> Star | None:
    found = rows.draft.find(name)
    if len(found) > 1:
        rows.note("skipped, as several systems have that name", quoted(name))
        return None
    if not found and (rows.draft.into.systems or any(star.frame for star in rows.draft.stars[:1])):
        rows.note("its system was not on the map, and was added beside it", quoted(name))
    return found[0] if found else rows.draft.add(Star(rows.where, {"name": rows.draft.name(rows.where, name)}))


def _fields(rows: Rows, g: float | None, usual: str) -> Fields:
    """`g` is the header's unit of gravity, if it gives one."""
    fields = rows.fields(kind=("kind", cells.PLACE_KIND.read), atmosphere=("atmosphere", cells.ATMOSPHERE.read))
    if fields["name"].isdecimal() and rows.header("name").casefold().startswith("nav"):
        fields["name"] = f"Nav {fields['name']}"
    if "kind" not in fields:
        fields["kind"] = usual if cells.is_nothing(rows["leads"]) else "jump-point"
        with suppress(ValueError):
            if (implied := cells.PLACE_KIND.read(fields["name"])) in ("jump-point", "base") and not rows["kind"]:
                fields["kind"] = implied
    gravity = rows.number("gravity", {"g": 1})
    if gravity and g not in (None, 1) and not cells.unit_in(rows["gravity"]):
        gravity = float(f"{gravity * (g or 1):.2g}" if gravity * (g or 1) < 0.1 else f"{gravity * (g or 1):.2f}")
    if gravity is not None and 0 <= gravity <= _HEAVIEST:
        fields["gravity"] = gravity
    elif gravity is not None:
        rows.note(f"gravity runs from 0 to {_HEAVIEST:,} g, and was left at 1", quoted(rows["gravity"]))
    return fields


def _square(rows: Rows) -> Point | None:
    x, y = rows.number("square-x"), rows.number("square-y")
    if x is not None and y is not None:
        if min(x, y) >= 0 and max(x, y) <= NAV_SQUARES - 1:
            return x, y
        rows.note("the square is off the nav map, which runs from 00x00 to 99x99", f"{x:g}x{y:g}")
    try:
        return read_square(rows["square"].strip("().")) if rows["square"] else None
    except NavigatorError as error:
        rows.note("the square was not understood", str(error))
        return None


def _orbit(rows: Rows, km: float | None, *, in_km: bool) -> Orbit | None:
    """A satellite's is in km, and any other in AU. `km` is the header's unit, if it gives one."""
    cell = rows["orbit"]
    if cell[:1] in ("q", "Q") and is_coordinates(cell):
        try:
            return read_orbit(cell)
        except NavigatorError as error:
            rows.note("the orbit was not understood", str(error))
            return None
    radius = rows.number("orbit", {"km": 1, "au": KM_AN_AU} if in_km else {"km": 1 / KM_AN_AU, "au": 1})
    if radius is None:
        return None
    if (
        (km or 1) not in (1, KM_AN_AU) and not in_km and cells.unit_in(cell) == "km" and radius < _SUN
    ):  # "150 km" under "million km"
        radius, cell = radius * KM_AN_AU, ""
    if km not in (None, KM_AN_AU) and not cells.unit_in(cell):
        radius = float(f"{radius * (km or 1) / (1 if in_km else KM_AN_AU):.{6 if in_km else 4}g}")
    elif in_km and radius < 1 and not cells.unit_in(cell):  # no moon is that close: the column's AU hold for it too
        radius *= KM_AN_AU
    if not 0 <= radius <= FAR:
        rows.note("an orbit cannot have that radius", quoted(cell))
        return None
    quadrant = rows.read("quadrant", cells.QUADRANT.read)
    if not quadrant and radius and not _BELT.search(rows["kind"]):
        rows.note("has no quadrant, and was put in the first")
    return Orbit(quadrant or 1, radius)
