"""Vega Strike and Privateer universes: sectors of systems, each with its jumps. `vega_systems` reads their insides."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from xml.etree.ElementTree import Element

from navigator.campaign.fields import Point
from navigator.files.importers.build.draft import Area, Draft, Frame, LaneChain, Star
from navigator.files.importers.formats.vega_systems import read_interior, spoken
from navigator.files.importers.notices import Where
from navigator.files.importers.read.cells import axes_in, key_of
from navigator.files.importers.sources import Document

# The games draw their sector maps with y running down.
_FRAME = Frame(up=False, plane="xy")
_USED = ("xyz", "jumps")
_TEMPLATES = ("unknown_sector/min", "unknown_sector/max")


class _Sector(NamedTuple):
    points: list[Point]
    holder: str  # the faction with most of its systems


def read_universes(draft: Draft, universes: Sequence[Document], plane: str) -> None:
    for universe in universes:
        sectors = {
            spoken(sector.get("name", "")): _read_sector(draft, universe.name, sector)
            for sector in universe.root.iter("sector")
        }
        if plane in ("", _FRAME.plane):
            _outline_sectors(draft, universe.name, sectors)


def read_interiors(draft: Draft, universes: Sequence[Document], interiors: Sequence[Document]) -> None:
    if universes and len(folders := {document.path.parent.name for document in interiors}) == 1:
        draft.title = spoken(folders.pop())
    if universes and not interiors:
        draft.guess("Every system is a bare point. Add the folder of .system files for their nav maps.")
    filled: set[str] = set()
    for document in interiors:
        path, name = document.path, spoken(document.root.get("name") or document.path.stem)
        where, key = Where(document.name), f"{path.parent.name}/{path.stem}"
        found = draft.find(key) or draft.find(path.stem) or draft.find(name)
        # A namesake that another file has filled is of another sector.
        found = [star for star in found if star.id not in filled]
        if len(found) > 1:
            draft.note(where, "skipped, as several systems have its name: put it in a folder named after its sector")
            continue
        if not found and universes:
            draft.note(where, "its system is not in the universe, and was added to the map")
        star = found[0] if found else draft.add(Star(where, {"name": draft.name(where, name)}), [key, path.stem])
        filled.add(star.id)
        if key_of(name) == key_of(star.name):
            star.fields["name"] = name  # the universe may have 17-ar for 17-AR
        first = len(draft.gates)
        read_interior(draft, document, star)
        if not found:  # otherwise the map already says where its lanes run
            draft.chains += [LaneChain(where, [star, gate.to], {"one_way": True}, True) for gate in draft.gates[first:]]


def _variables(element: Element) -> dict[str, str]:
    return {variable.get("name", "").lower(): variable.get("value", "") for variable in element.findall("var")}


def _read_sector(draft: Draft, source: str, sector: Element) -> _Sector:
    points: list[Point] = []
    holders: Counter[str] = Counter()
    for system in sector.iter("system"):
        key = f"{sector.get('name', '')}/{system.get('name', '')}"
        where, variables = Where(source, key), _variables(sector) | _variables(system)
        if key.startswith(_TEMPLATES) and not any(map(variables.get, _USED)):
            draft.note(where, "skipped, as it is only the game's pattern for random systems")
            continue
        details = [("Sector", spoken(sector.get("name", ""))), ("Id", key)]
        details += [(spoken(k).capitalize(), value) for k, value in variables.items() if value and k not in _USED]
        star = Star(where, {"name": draft.name(where, spoken(system.get("name", ""))), "details": tuple(details)})
        with suppress(ValueError):
            x, y, *z = axes_in(variables.get("xyz", ""))
            star.at, star.z, star.frame = (x, y), z[0] if z else None, _FRAME
            points.append(star.at)
        draft.add(star, [key])
        holders[spoken(variables.get("faction", "")).title()] += 1
        # Each system lists where one can jump from it, so a jump that only one end lists is one-way.
        draft.chains += [
            LaneChain(where, [star, to], {"one_way": True}, True) for to in variables.get("jumps", "").split()
        ]
    return _Sector(points, max(holders, key=holders.__getitem__, default=""))


def _outline_sectors(draft: Draft, source: str, sectors: dict[str, _Sector]) -> None:
    """As territories, unless they lie across one another when seen from above."""
    import shapely

    hulls = {name: shapely.MultiPoint(points).convex_hull for name, (points, _) in sectors.items() if len(points) > 3}
    areas = [hull.area for hull in hulls.values()]
    if len(hulls) < 2 or sum(areas) > 1.2 * shapely.union_all(list(hulls.values())).area:
        return
    for name, hull in hulls.items():
        outline = hull.buffer(0.03 * max(areas) ** 0.5, quad_segs=3)
        if isinstance(outline, shapely.Polygon):
            where, corners = Where(source, name), [(x, y) for x, y in outline.exterior.coords[:-1]]
            holder = draft.name(where, sectors[name].holder)
            fields = {"name": draft.name(where, name), "kind": "territory", "faction": holder and draft.faction(holder)}
            draft.areas.append(Area(where, _FRAME, [corners], fields))
