"""A Vega Strike `.system` file as a nav map: its objects in game units, fitted to the 100×100 grid."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import NAV_SQUARES, Orbit
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Place, StarClass, Terrain, TerrainKind, new_id
from navigator.figures import nearest
from navigator.files.importers.build.draft import Draft, Fields, Gate, Star
from navigator.files.importers.notices import Where, quoted
from navigator.files.importers.read.cells import number_in
from navigator.files.importers.sources import Document

_OBJECTS = ("planet", "jump", "unit", "asteroid", "nebula", "enhancement", "building", "vehicle")
_MARGIN = 8  # squares left clear round the rim
_TERRAIN: dict[str, tuple[TerrainKind, str, float]] = {
    "asteroids": ("asteroid-belt", "Asteroid belt", 5.0),
    "nebula": ("nebula", "Nebula", 12.0),
}
# The game's own gravity is a number for its flight model, and 20 g would ground every ship.
_GRAVITY = {"planet": 1.0, "moon": 0.2, "gas-giant": 2.5}
_BREATHABLE = re.compile("agri|pleasure|univers|industr|church|ocean|earth|m_class|forest|tropic|trantor")


@dataclass(eq=False)
class _Object:
    element: Element
    kind: str
    at: Point
    host: "_Object | None"  # the planet that it circles
    id: str = field(default_factory=new_id)

    @property
    def name(self) -> str:
        return re.sub("^Jump ?To ?", "Jump to ", spoken(self.element.get("name", "")), flags=re.IGNORECASE)


def spoken(name: str) -> str:
    return " ".join(name.replace("_", " ").split())


def read_interior(draft: Draft, document: Document, star: Star) -> None:
    # A file repeats an object for each level of graphical detail, and for each layer of its surface.
    unique: dict[object, _Object] = {}
    for one in _objects(draft, document):
        unique.setdefault((one.kind, one.at, one.kind in _TERRAIN or one.name), one)
    objects = list(unique.values())
    if suns := [one for one in objects if one.kind == "star"]:
        star.fields["star"] = _star_class(suns[0].element)
    to_square = _fitted([one.at for one in objects if one.kind != "star"])
    taken: set[Point] = set()
    satellites = dict.fromkeys(objects, 0)
    places = []
    for one in objects:
        where, square = Where(document.name, quoted(one.name)), to_square(one.at)
        if one.kind in _TERRAIN:
            kind, name, radius = _TERRAIN[one.kind]
            draft.records.append(Terrain(id=one.id, system=star.id, name=name, kind=kind, shape=Circle(square, radius)))
            continue
        if not all(0 <= axis < NAV_SQUARES for axis in square):
            continue  # only a star: the games hang it far outside the space that one flies in
        fields: Fields = _fields(one) | {"name": draft.name(where, one.name)}
        if one.host in satellites and one.kind in ("moon", "base"):
            satellites[one.host] += 1
            fields |= {
                "parent": one.host.id,
                "orbit": Orbit(satellites[one.host] % 4 + 1, 90_000.0 * satellites[one.host]),
            }
        else:
            taken.add(fields.setdefault("square", _free_square(square, taken)))
        places.append(Place(id=one.id, system=star.id, **fields))
        draft.gates += [Gate(where, star, one.id, to) for to in one.element.get("destination", "").split()]
    draft.records += places
    star.fields |= {"model": "nav", "port": any(place.has_fuel for place in places)}


def _objects(draft: Draft, document: Document) -> Iterator[_Object]:
    """An object's position counts from the one that it is written inside."""
    waiting: list[tuple[Element, Point, _Object | None]] = [(child, (0.0, 0.0), None) for child in document.root]
    for element, (x, y), host in waiting:
        if element.tag == "condition":
            waiting += [(child, (x, y), host) for child in element]
        if element.tag not in _OBJECTS:
            continue
        try:
            dx, dy = _offset(element)
        except ValueError as error:
            where = Where(document.name, quoted(spoken(element.get("name", ""))))
            draft.note(where, "skipped, as its position is not a number", quoted(str(error)))
            continue
        kind = _kind(element, host)
        if host and kind == "moon" and (dx, dy) == (0, 0):
            continue  # a layer of clouds
        yield (one := _Object(element, kind, (x + dx, y + dy), host))
        inner = host or (one if kind in ("planet", "gas-giant") else None)
        waiting += [(child, one.at, inner) for child in element]


def _offset(element: Element) -> Point:
    """The centre of its orbit, and from there along the orbit's two axes as far as `position` has it start."""
    x, y, ri, rj, si, sj, angle = (
        number_in(element.get(key) or "0") for key in ("x", "y", "ri", "rj", "si", "sj", "position")
    )
    return x + ri * math.cos(angle) + si * math.sin(angle), y + rj * math.cos(angle) + sj * math.sin(angle)


def _kind(element: Element, host: _Object | None) -> str:
    file = element.get("file", "").lower()
    if element.tag == "jump" or element.get("destination"):
        return "jump-point"
    if element.tag == "asteroid" or re.search("afield|asteroid_?field", file):
        return "asteroids"
    if element.tag == "nebula":
        return "nebula"
    if element.tag != "planet":
        return "moon" if file == "moon" else "nav-point" if re.search("asteroid$|buoy|beacon", file) else "base"
    if "light" in element.attrib or re.search(r"^stars/|\bsun\b", file):
        return "star"
    if re.search("invisible|jump", file):
        return "nav-point"
    return "moon" if host else "gas-giant" if re.search("gas|jupiter|saturn|uranus|neptune", file) else "planet"


def _fields(one: _Object) -> Fields:
    element, file = one.element, one.element.get("file", "")
    fields: Fields = {"kind": one.kind}
    details = [("Faction", spoken(element.get("faction", ""))), ("Leads to", element.get("destination", ""))]
    if one.kind in (*_GRAVITY, "base"):
        details.append(("Type", spoken(re.sub(r"^.*/|\.\w+$", "", file.split("|")[0])).capitalize()))
    if one.kind in _GRAVITY:
        has_air = any(child.tag in ("atmosphere", "fog") for child in element) or _BREATHABLE.search(file.lower())
        fields["gravity"] = _GRAVITY[one.kind]
        fields["atmosphere"] = "very-thick" if one.kind == "gas-giant" else "moderate" if has_air else "none"
    return fields | {"details": tuple(detail for detail in details if detail[1])}


def _star_class(sun: Element) -> StarClass:
    """By the colour that it is tinted."""
    try:
        red, green, blue = (min(number_in(sun.get(key, "")), 1) for key in ("red", "green", "blue"))
    except ValueError:
        return "yellow"
    if blue > red * 1.1:
        return "blue"
    if blue >= red * 0.85:
        return "white"
    return "yellow" if green >= red * 0.75 else "orange" if green >= red * 0.45 else "red"


def _fitted(points: list[Point]) -> Callable[[Point], Point]:
    """To squares, as large as they fit and in proportion. The game's y points up."""
    xs, ys = zip(*(points or [(0.0, 0.0)]), strict=True)
    span = max(max(xs) - min(xs), max(ys) - min(ys)) or 1.0
    scale, middle = (NAV_SQUARES - 1 - 2 * _MARGIN) / max(span, 1e-6), (NAV_SQUARES - 1) / 2
    centre = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    return lambda at: (
        float(nearest(middle + (at[0] - centre[0]) * scale)),
        float(nearest(middle - (at[1] - centre[1]) * scale)),
    )


def _free_square(square: Point, taken: set[Point]) -> Point:
    """Two places in one square could not be told apart on the map."""
    steps = [(0, 0), *((dx * far, dy * far) for far in (2, 4, 6) for dx in (1, -1, 0) for dy in (0, 1, -1))]
    near = ((square[0] + dx, square[1] + dy) for dx, dy in steps)
    return next((one for one in near if one not in taken and min(one) >= 0 and max(one) < NAV_SQUARES), square)
