"""Borders and regions. Each lists the hexes just inside it, all the way round."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from navigator.campaign.fields import Point
from navigator.campaign.space.grids import hex_centre
from navigator.files.importers.build.draft import Area, Draft, Fields, Frame
from navigator.files.importers.formats.traveller.metadata import Sector
from navigator.files.importers.formats.traveller.polities import UNALIGNED, colour_of, polity
from navigator.files.importers.notices import Where
from navigator.files.importers.read.cells import hex_in

FRAME = Frame("hexes", 1.0, False)
# A hair larger than a hex, so that neighbours fuse.
_SPOKES = [(0.5775 * math.cos(k * math.pi / 3), 0.5775 * math.sin(k * math.pi / 3)) for k in range(6)]


class _Piece(NamedTuple):
    where: Where
    shape: Any
    name: str  # "" if its label is not to be shown


def read_borders(draft: Draft, sectors: Sequence[Sector]) -> None:
    """What one polity holds on both sides of a sector's edge becomes one territory."""
    pieces: dict[tuple[str, str, str], list[_Piece]] = {}
    for sector in sectors:
        for where, element in (*sector.elements("border"), *sector.elements("region")):
            if not (centres := _centres(element.text or "", sector.shift)):
                draft.note(where, "skipped, as it is not a list of hexes")
                continue
            code, label = element.get("allegiance", ""), " ".join(element.get("label", "").split())
            holder = draft.name(where, polity(code, sector, sectors) or label or code)
            name = draft.name(where, label) or holder
            held = element.tag == "border" and holder not in ("", *UNALIGNED)
            faction = draft.faction(holder, colour_of(element, holder, sector)) if held else ""
            kind = "nebula" if not held and "nebula" in f"{name} {code}".casefold() else "territory"
            shown = element.get("showlabel", "").lower() != "false"
            pieces.setdefault((kind, faction, name), []).append(_Piece(where, _shape(centres), name if shown else ""))
    for (kind, faction, _), own in pieces.items():
        _add_areas(draft, own, {"kind": kind, "faction": faction})


def _centres(text: str, shift: tuple[int, int]) -> list[Point]:
    try:
        return [hex_centre(column + shift[0], row + shift[1]) for column, row in map(hex_in, text.split())]
    except ValueError:
        return []


def _shape(centres: list[Point]) -> Any:
    import shapely

    hexes = [shapely.Polygon([(x + dx, y + dy) for dx, dy in _SPOKES]) for x, y in centres]
    path = shapely.LineString([*centres, centres[0]]).buffer(0.2)
    whole = max(shapely.get_parts(shapely.union_all([*hexes, path])), key=lambda part: part.area)
    return shapely.Polygon(whole.exterior)


def _add_areas(draft: Draft, pieces: list[_Piece], fields: Fields) -> None:
    import shapely

    for part in shapely.get_parts(shapely.union_all([piece.shape for piece in pieces])):
        inside = [piece for piece in pieces if part.intersects(piece.shape.representative_point())] or pieces
        rings = [part.exterior, *(hole for hole in part.interiors if shapely.Polygon(hole).area > 0.5)]
        corners = [[(x, y) for x, y in ring.simplify(0.02).coords[:-1]] for ring in rings]
        draft.areas.append(Area(inside[0].where, FRAME, corners, fields | {"name": max(one.name for one in inside)}))
