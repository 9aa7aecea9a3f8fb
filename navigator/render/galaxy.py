"""The galaxy map. Its cost follows what is in view, and detail thins out with distance."""

import math
from collections.abc import Iterable

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.indexes import KNOWN, LANE_KINDS, Galaxy, Interiors
from navigator.campaign.records import System
from navigator.campaign.shapes import Bools, Ints
from navigator.errors import NavigatorError
from navigator.render.areas import paint_area
from navigator.render.backdrops import paint_backdrops
from navigator.render.canvas import Canvas
from navigator.render.culling import Culled, regions_in
from navigator.render.galaxy_grid import paint_grid
from navigator.render.labels import Label, Layout
from navigator.render.lanes import paint_lanes, segments_of
from navigator.render.lettering import Style
from navigator.render.stars import MOST_GLYPHS, paint_stars, radius_for, shuffled, spacing
from navigator.rulesets import rulebook
from navigator.travel.ruleset import Interstellar

_NAME_CELL = (100.0, 60.0)  # pixels: in a crowd, only the foremost system in each such cell is named
_ALL_NAMED = 260  # systems in view
_BADGE_ROOM = 60.0


def room_of(canvas: Canvas) -> float:
    """Pixels between neighbouring systems."""
    return spacing(canvas.campaign) * canvas.camera.scale


def paint_galaxy(canvas: Canvas, layout: Layout, reachable: Bools | None, kept: Iterable[str]) -> tuple[int, int]:
    """Returns how many systems and lanes were drawn. `kept` are the labels that a pan must not take away."""
    campaign, camera, room = canvas.campaign, canvas.camera, room_of(canvas)
    paint_backdrops(canvas.painter, campaign, canvas.sheet, camera, canvas.ratio)
    paint_grid(canvas)
    areas = [paint_area(canvas, region, region.shape) for region in regions_in(campaign, camera.box(40))]
    culled = Culled(campaign, camera.box(20))
    slots = culled.systems()
    with canvas.saved(1 if reachable is None else 0.55):
        lanes = paint_lanes(canvas, culled.lanes(), room)
    paint_stars(canvas, slots, room, reachable)

    if len(slots) <= MOST_GLYPHS:
        layout.glyphs.add_points(camera.pixels(culled.galaxy.xy.take(slots, 0)), radius_for(room) + 0.5)
    if len(lanes) <= 800:
        layout.lines.add_lines(segments_of(canvas, lanes))
    names, named_areas = _names(canvas, slots, reachable, kept), [label for label in areas if label][:40]
    layout.labels += names + named_areas if len(slots) <= 80 else named_areas + names
    if room >= _BADGE_ROOM and len(lanes) <= 400:
        layout.labels += _lane_badges(canvas, lanes)
    return len(slots), len(lanes)


def system_label(canvas: Canvas, system: System, *, strong: bool = False, dim: bool = False) -> Label:
    theme, room, secrecy = canvas.theme, room_of(canvas), canvas.secrecy(system)
    radius, contact = radius_for(room), canvas.is_contact(system)
    shade = theme.secret if secrecy else theme.muted if contact or dim else theme.text
    style = Style(14 if room > 90 else 13 if room > 50 or strong else 12, shade, (strong or room > 90) and not contact)
    note = None
    if room >= _BADGE_ROOM and not contact and (rules := _rules(canvas.campaign)):
        badge = rules.badge(canvas.campaign, system)
        note = badge and (badge.text, Style(11, theme.muted if badge.tone == "plain" else theme.tone(badge.tone)))
    name = "Unknown contact" if contact else system.name
    pixel = canvas.camera.to_pixel((system.x, system.y))
    return Label(system.id, name, style, pixel, radius + (8 if secrecy and radius >= 4 else 4.5), note=note)


def _names(canvas: Canvas, slots: Ints, reachable: Bools | None, kept: Iterable[str]) -> list[Label]:
    campaign, camera, theme, galaxy = canvas.campaign, canvas.camera, canvas.theme, canvas.campaign.index(Galaxy)
    crowd, (rank, foremost) = len(slots), _ranks(campaign)
    if crowd > _ALL_NAMED:
        if crowd > 6_000:
            slots = foremost[: len(foremost) * 3_000 // crowd]
            slots = slots[galaxy.alive.take(slots)]
        staying = np.array([galaxy.slot[id] for id in kept if id in galaxy.slot], np.intp)
        slots = np.union1d(_champions(canvas, slots, rank, 1 if crowd <= 4_000 else 2.2), staying)
        slots = slots[galaxy.alive.take(slots)]
    slots = slots[np.argsort(rank.take(slots))]
    dim = np.zeros(len(slots), bool) if reachable is None else ~np.append(reachable, False).take(slots, mode="clip")
    systems = [campaign.systems[galaxy.ids[slot]] for slot in slots.tolist()]
    if (room := room_of(canvas)) >= _BADGE_ROOM and len(systems) <= 120:
        return [system_label(canvas, system, dim=faint) for system, faint in zip(systems, dim.tolist(), strict=True)]
    # In a crowd, names are set plainly, and only dust is worth parting them from with a halo.
    size, backing, labels = 13 if room > 50 else 12, "halo" if crowd > 4_000 or crowd <= 120 else "", []
    plain, faint, secret = (Style(size, shade, backing=backing) for shade in (theme.text, theme.muted, theme.secret))
    pixels, clearance = camera.pixels(galaxy.xy.take(slots, 0)).tolist(), radius_for(room) + 1.5
    for system, pixel, dimmed in zip(systems, pixels, dim.tolist(), strict=True):
        if system.known == "charted":
            labels.append(Label(system.id, system.name, faint if dimmed else plain, pixel, clearance))
        elif not canvas.for_players:
            labels.append(Label(system.id, system.name, secret, pixel, clearance + 3))
    if room >= _BADGE_ROOM and (rules := _rules(campaign)):
        for at, label in enumerate(labels):
            if badge := rules.badge(campaign, campaign.systems[label.key]):
                shade = theme.muted if badge.tone == "plain" else theme.tone(badge.tone)
                labels[at] = label._replace(note=(badge.text, Style(11, shade)))
    return labels


def _champions(canvas: Canvas, slots: Ints, rank: Ints, spread: float) -> Ints:
    """The foremost in each cell. The cells are fixed to the map, and change size only every quarter of a doubling."""
    camera, xy = canvas.camera, canvas.campaign.index(Galaxy).xy.take(slots, 0)
    left, top, right, bottom = camera.box(20)
    seen = (xy[:, 0] >= left) & (xy[:, 0] <= right) & (xy[:, 1] >= top) & (xy[:, 1] <= bottom)
    slots, xy, scale = slots[seen], xy[seen], 2 ** (math.floor(4 * math.log2(camera.scale)) / 4)
    order = np.argsort(rank.take(slots))
    column, row = (np.floor(xy[:, axis] * scale / (_NAME_CELL[axis] * spread)) for axis in (0, 1))
    cells = column % 4096 * 4096 + row % 4096
    return slots[order[np.unique(cells[order], return_index=True)[1]]]


def _ranks(campaign: Campaign) -> tuple[Ints, Ints]:
    """Each slot's place in the queue for a name, and the slots in that order. Hubs and mapped systems come first."""
    galaxy = campaign.index(Galaxy)

    def rank() -> tuple[Ints, Ints]:
        count = len(galaxy.ids)
        weights = galaxy.lane_alive * (1 + 2 * (galaxy.lane_kind == LANE_KINDS["major"]))
        worth = sum(np.bincount(galaxy.ends[:, end], weights, count) for end in (0, 1)) + np.zeros(count)
        if len(inside := campaign.index(Interiors).inside) < 2_000:
            worth[[galaxy.slot[id] for id in list(inside) if id in galaxy.slot]] += 10
        worth[galaxy.known != KNOWN["charted"]] /= 2
        # Sixteen bits, which numpy sorts in one pass.
        keys = (63 - worth.clip(0, 63).astype(np.intp) << 10 | shuffled(np.arange(count)) >> 6).astype(np.uint16)
        order = np.argsort(keys, kind="stable")
        places = np.empty(count, np.intp)
        places[order] = np.arange(count)
        return places, order

    return campaign.derived("name ranks", ["systems", "lanes", "places"], rank)


def _lane_badges(canvas: Canvas, lanes: Ints) -> list[Label]:
    campaign, labels = canvas.campaign, list[Label]()
    if not (rules := _rules(campaign)):
        return labels
    for slot, (x1, y1, x2, y2) in zip(lanes.tolist(), segments_of(canvas, lanes).tolist(), strict=True):
        lane = campaign.lanes[campaign.index(Galaxy).lane_ids[slot]]
        if math.hypot(x2 - x1, y2 - y1) > 56 and not canvas.is_contact(lane) and (badge := rules.badge(campaign, lane)):
            shares = (0.5, 0.35, 0.65) if lane.known == "charted" and not lane.one_way else (0.3, 0.78)
            seats = tuple((x1 + (x2 - x1) * share, y1 + (y2 - y1) * share) for share in shares)
            shade = canvas.theme.muted if badge.tone == "plain" else canvas.theme.tone(badge.tone)
            labels.append(Label(lane.id, badge.text, Style(10, shade, True, backing="plate"), centres=seats))
    return labels


def _rules(campaign: Campaign) -> Interstellar | None:
    """A map can still be drawn whose ruleset is not installed."""
    try:
        return rulebook().interstellar(campaign)
    except NavigatorError:
        return None
