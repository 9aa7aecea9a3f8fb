"""The legend: a strip along the bottom that explains only what this sheet holds, and on a nav map what is in view."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import bounds
from navigator.campaign.records import Place, Region, Ship, Terrain, Thing
from navigator.campaign.space.indexes import KNOWN, LANE_KINDS, STARS, Galaxy, Interiors, places_in, terrain_in
from navigator.campaign.space.named_routes import named_routes
from navigator.campaign.space.whereabouts import location_of
from navigator.geometry.camera import Box, overlap
from navigator.geometry.markers import RADII, lying_in_wait
from navigator.geometry.projection import outline_of, position
from navigator.geometry.scene import Sheet
from navigator.render.draw import glyphs, signs
from navigator.render.draw.canvas import Canvas, polygon
from navigator.render.draw.pens import colour, pen
from navigator.render.draw.shapes import LANE_WIDTHS, lane_shade
from navigator.render.draw.text import Style, baseline, fitted, take_up
from navigator.render.draw.textures import swatch
from navigator.render.draw.theme import Theme, hue, kind_name, legible
from navigator.render.layers.area_looks import OWN_LOOKS, layer_of
from navigator.render.layers.hex_marks import mark_entries
from navigator.render.layers.hexes import hex_detail
from navigator.render.layers.interior import system_wide
from navigator.render.layers.lanes import route_shade
from navigator.render.layers.style_legend import Entry, heading, hex_entries, style_entries

_STYLE = Style(11, "", backing="")
_ROW, _PAD, _GLYPH, _GAP = 20, 5, 23, 12
_MOST_ROWS = 4


def entries(campaign: Campaign, sheet: Sheet, scale: float = 0.0, view: Box | None = None) -> tuple[Entry, ...]:
    """From close by, which the `scale` says, a Traveller map has more symbols. A nav map lists only its `view`."""
    if "legend" in campaign.settings.style.layers_off:
        return ()
    tables = ("systems", "lanes", "places", "terrain", "regions", "factions", "ships", "encounters", "settings")
    if view and sheet.view == "nav":
        return campaign.derived("legend in view", tables, lambda: tuple(_entries(campaign, sheet, view)), (sheet, view))
    listed = campaign.derived("legend", tables, lambda: tuple(_entries(campaign, sheet)), sheet)
    if sheet.view == "galaxy" and hex_detail(campaign, scale):
        return *(entry for entry in listed if entry[0][0] is not glyphs.star), *hex_entries(campaign)
    if sheet.view == "galaxy" and (marks := mark_entries(campaign, scale)):
        return *listed, *marks
    return listed


def legend_height(listed: tuple[Entry, ...], width: float) -> float:
    rows = _flow(listed, int(width))
    return len(rows) * _ROW + 2 * _PAD if rows else 0


def paint_legend(canvas: Canvas) -> float:
    """Returns its height."""
    camera = canvas.camera
    theme = canvas.theme
    listed = entries(canvas.campaign, canvas.sheet, canvas.map_scale, None if canvas.poster else camera.box())
    if not (height := legend_height(listed, camera.width)):
        return 0
    top = camera.height - height
    canvas.painter.fillRect(QRectF(0, top, camera.width + 1, height + 1), colour(theme.space, 0.94))
    canvas.painter.fillRect(QRectF(0, top, camera.width + 1, 1), colour(theme.border, 0.6))
    for number, row in enumerate(_flow(listed, int(camera.width))):
        reach = (sum(size for _, size in row) / 2, _ROW / 2 + 2)
        canvas.stamp((_row, tuple(row)), [(camera.width / 2, top + _PAD + _ROW * (number + 0.5))], reach)
    return height


def _entries(campaign: Campaign, sheet: Sheet, view: Box | None = None) -> list[Entry]:
    for_players = campaign.settings.audience == "players"
    off = campaign.settings.style.layers_off
    things: list[Thing] = [ship for ship in campaign.ships.values() if position(campaign, sheet, ship.location)]
    things = [] if "ships" in off else things
    listed: list[Entry] = []
    if sheet.view == "galaxy":
        things += campaign.regions.values()
        listed, knowledge = _of_galaxy(campaign, for_players)
    elif sheet.system in campaign.systems:
        things += [one for one in places_in(campaign, sheet.system) if position(campaign, sheet, location_of(one))]
        things += [one for one in terrain_in(campaign, sheet.system) if outline_of(sheet, one)]
        things += system_wide(campaign, sheet.system)
        knowledge = set()
    else:
        return []
    things = [one for one in things if not isinstance(one, Terrain | Region) or layer_of(one) not in off]
    things = [one for one in things if not view or _is_in_view(campaign, sheet, one, view)]
    knowledge |= {thing.known for thing in things}
    shown = [thing for thing in things if thing.known == "charted" or not for_players]
    places = {thing.kind for thing in shown if isinstance(thing, Place)}
    if "star" in places:
        star = campaign.systems[sheet.system].star
        listed.append(((glyphs.star, star, 4.0), kind_name(star)))
    listed += [((glyphs.place, kind, 5.5), kind_name(kind)) for kind in RADII if kind in places - {"star"}]
    areas = [thing for thing in shown if isinstance(thing, Terrain | Region)]
    listed += [
        ((_area, kind), kind_name(kind))
        for kind in sorted({area.kind for area in areas if not area.hazard or area.kind != "unknown"})
    ]
    own = {
        (one.name or "Hazard", OWN_LOOKS[one.look], one.colour)
        for area in areas
        if (one := area.hazard) and area.kind == "unknown"
    }
    listed += [((_area, kind, shade), name) for name, kind, shade in sorted(own)]
    if any(isinstance(thing, Ship) for thing in shown):
        listed.append(((_ship,), "Ship"))
    if for_players:
        return listed + ([((glyphs.contact, 5.5), "Unknown contact")] if knowledge - {"charted"} else [])
    if sheet.view == "galaxy" and lying_in_wait(campaign, sheet):  # elsewhere each has its name beside it
        listed.append(((signs.swords,), "Encounter"))
    secrets = {"detected": "Only detected", "hidden": "Hidden from players"}
    return listed + [((glyphs.seal, known), name) for known, name in secrets.items() if known in knowledge]


def _is_in_view(campaign: Campaign, sheet: Sheet, thing: Thing, view: Box) -> bool:
    """What has no position, such as a nebula that fills the system, is always in view."""
    if isinstance(thing, Ship | Place):
        point = position(campaign, sheet, thing.location if isinstance(thing, Ship) else location_of(thing))
        return not point or overlap((*point, *point), view)
    shape = outline_of(sheet, thing) if isinstance(thing, Terrain) else None
    return not shape or overlap(bounds(shape), view)


def _of_galaxy(campaign: Campaign, for_players: bool) -> tuple[list[Entry], set[str]]:
    galaxy = campaign.index(Galaxy)
    systems = galaxy.alive & ((galaxy.known == KNOWN["charted"]) | (not for_players))
    lanes = galaxy.lane_alive & ((galaxy.lane_known == KNOWN["charted"]) | (not for_players))
    listed: list[Entry] = [
        ((glyphs.star, star, 4.0), kind_name(star).removesuffix(" star") if code < 5 else kind_name(star))
        for star, code in STARS.items()
        if (systems & (galaxy.star == code)).any()
    ]
    listed = style_entries(campaign, listed)
    if campaign.index(Interiors).inside:
        listed.append(((_mapped,), "Has a map"))
    lanes &= "lanes" not in campaign.settings.style.layers_off
    named = np.zeros(len(lanes), bool)
    named[[galaxy.lane_slot[id] for route in named_routes(campaign).values() for id in route.lanes]] = True
    named &= galaxy.lane_kind != LANE_KINDS["wormhole"]
    for kind, code in LANE_KINDS.items():
        alike = lanes & (galaxy.lane_kind == code)
        listed += [((_route, kind), f"{kind.capitalize()} route")] if (alike & named).any() else []
        listed += [((_lane, kind), kind_name(kind))] if (alike & ~named).any() else []
    listed += [((_lane, "minor", True), "One way")] if (lanes & galaxy.one_way).any() else []
    known = np.concatenate([galaxy.known[galaxy.alive], galaxy.lane_known[galaxy.lane_alive]])
    return listed, {name for name, code in KNOWN.items() if (known == code).any()}


@lru_cache(maxsize=16)
def _flow(listed: tuple[Entry, ...], width: int) -> list[list[tuple[Entry, float]]]:
    """Rows of even length, each entry with its width. The last entries give way before the map is crowded out."""
    for kept in range(len(listed), min(len(listed) - 1, 5), -1):
        more: tuple[Entry, ...] = (((heading,), f"and {len(listed) - kept} more"),) if kept < len(listed) else ()
        if rows := _rows(listed[:kept] + more, width):
            return rows
    return []


def _rows(listed: tuple[Entry, ...], width: int) -> list[list[tuple[Entry, float]]]:
    sized = [(entry, _GLYPH + fitted(entry[1], _STYLE)[1] + _GAP) for entry in listed]
    total = sum(size for _, size in sized)
    for count in range(1, _MOST_ROWS + 1):
        rows: list[list[tuple[Entry, float]]] = [[] for _ in range(count)]
        run = 0.0
        for entry, size in sized:
            rows[int((run + size / 2) / total * count)].append((entry, size))
            run += size
        if sized and max(sum(size for _, size in row) for row in rows) <= width - 4:
            return rows
    return []


def _row(painter: QPainter, theme: Theme, row: tuple[tuple[Entry, float], ...]) -> None:
    x = (_GAP - sum(size for _, size in row)) / 2
    for (glyph, name), size in row:
        painter.save()
        painter.translate(round(x) + 9, 0)
        glyph[0](painter, theme, *glyph[1:])
        painter.restore()
        titling = glyph[0] is heading
        take_up(painter, _STYLE._replace(shade=theme.text if titling else theme.muted, bold=titling))
        painter.drawText(round(x + _GLYPH - 2 * titling), baseline(_STYLE, 0), fitted(name, _STYLE)[0])
        x += size


def _lane(painter: QPainter, theme: Theme, kind: str, one_way: bool = False) -> None:
    painter.setPen(pen(lane_shade(theme, kind), LANE_WIDTHS[kind] + 0.2))
    painter.drawPolyline(polygon((x, 1.9 * math.sin(x * math.pi / 6) * (kind == "wormhole")) for x in range(-9, 10)))
    if one_way:
        painter.drawLines([QLineF(3, 0, -2, 4), QLineF(3, 0, -2, -4)])


def _route(painter: QPainter, theme: Theme, kind: str) -> None:
    painter.setPen(pen(route_shade(theme, kind == "major"), LANE_WIDTHS[kind] + 0.2))
    painter.drawLine(QLineF(-9, 0, 9, 0))


def _area(painter: QPainter, theme: Theme, kind: str, own: str = "") -> None:
    shade = legible(theme, own) if own else hue(theme, kind)
    painter.setPen(pen(shade, 1, 0.7))
    painter.setBrush(colour(shade, 0.18))
    painter.drawRoundedRect(QRectF(-9.5, -6.5, 19, 13), 3, 3)
    if kind != "territory":
        swatch(painter, kind, shade)


def _ship(painter: QPainter, theme: Theme) -> None:
    glyphs.ship(painter, theme, theme.accent, 5.5, -45, "ready", False)


def _mapped(painter: QPainter, theme: Theme) -> None:
    glyphs.disc(painter, 2.5, theme.muted)
    glyphs.ring(painter, 6.5, theme.muted, 1, 0.75)
