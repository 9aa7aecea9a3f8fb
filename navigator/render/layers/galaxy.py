"""The galaxy map. Its cost follows what is in view, and detail thins out with distance."""

import math
from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.parts.shapes import Bools, Floats, Ints
from navigator.campaign.records import Lane, System
from navigator.campaign.space.importance import ranks
from navigator.campaign.space.indexes import Galaxy, spacing
from navigator.campaign.style.marks import caption_of, filtered_out
from navigator.errors import NavigatorError
from navigator.geometry.camera import Box
from navigator.geometry.culling import Culled, regions_in
from navigator.render.draw.canvas import Canvas
from navigator.render.draw.text import Style
from navigator.render.labels.dense import DenseLabels, name_crowd
from navigator.render.labels.full import CAPTION_ROOM
from navigator.render.labels.placement import Label, Layout, Memory
from navigator.render.layers.area_looks import layer_of
from navigator.render.layers.areas import paint_area
from navigator.render.layers.backdrops import paint_backdrops
from navigator.render.layers.far_ground import paint_far_ground
from navigator.render.layers.galaxy_grid import paint_grid
from navigator.render.layers.hex_marks import paint_hex_marks
from navigator.render.layers.hexes import hex_detail, paint_hexes, paint_subsectors
from navigator.render.layers.lanes import paint_lanes, segments_of
from navigator.render.layers.prominence import radii_of, radius_of
from navigator.render.layers.provinces import paint_provinces
from navigator.render.layers.stars import out_of_reach, paint_stars
from navigator.rulesets import rulebook
from navigator.travel.ruleset import Badge

ALL_NAMED = 130  # systems that the view has room for, up to which each gets a label of its own
_BADGE_ROOM = 56.0
_LARGER_PAST = 40, 80  # pixels between neighbours, at which names grow


class Stars(NamedTuple):
    """How many systems and lanes were drawn, and their names if they are a crowd."""

    systems: int = 0
    lanes: int = 0
    detail: tuple[float, ...] = ()  # how far the stars and each kind of lane were thinned out for their number
    crowd: DenseLabels | None = None

    def matches(self, other: "Stars") -> bool:
        """Whether parts of the two paintings could lie side by side with no seam to be seen."""
        return all(abs(mine - theirs) < 0.2 for mine, theirs in zip(self.detail, other.detail, strict=True))


class _Badges:
    """Remembers the ruleset's badges for systems and lanes until the next edit."""

    def __init__(self, campaign: Campaign) -> None:
        self.asked: dict[str, Badge | None] = {}
        self.bare: set[int] = set()  # the slots of lanes that have none

    def update(self, edit: Edit) -> None:
        self.asked.clear()
        self.bare.clear()


def room_of(canvas: Canvas) -> float:
    """Pixels between neighbouring systems."""
    return canvas.room or spacing(canvas.campaign) * canvas.camera.scale


def paint_galaxy(
    canvas: Canvas, layout: Layout, reachable: Bools | None, inside: Box, memory: Memory, crowd: DenseLabels | None
) -> Stars:
    """`memory` and `crowd` are the last painting's names, which keep their places."""
    campaign = canvas.campaign
    camera = canvas.camera
    room = room_of(canvas)
    bodies = paint_far_ground(canvas)
    paint_backdrops(canvas.painter, campaign, canvas.sheet, camera, canvas.ratio)
    paint_grid(canvas)
    regions = [one for one in regions_in(campaign, camera.box(40)) if canvas.shows(layer_of(one))]
    areas = [paint_area(canvas, region, region.shape, body=region.id not in bodies) for region in regions]
    areas += paint_provinces(canvas)
    paint_subsectors(canvas)
    hexes = hex_detail(campaign, camera.scale)
    culled = Culled(campaign, camera.box(max(20, min(hexes, 220) * 0.6)))
    galaxy = culled.galaxy
    slots = culled.systems()
    lanes = np.zeros(0, np.intp)
    alphas = list[float]()
    if canvas.shows("lanes"):
        with canvas.saved(1 if reachable is None else 0.55):
            lanes, alphas = paint_lanes(canvas, culled, len(slots), room)
    count = len(slots)
    slots = paint_hexes(canvas, layout, slots, reachable) if hexes else slots
    stars = Stars(count, len(lanes), (paint_stars(canvas, slots, room, reachable), *alphas))
    paint_hex_marks(canvas, slots)

    named_areas = [label for label in areas if label][: 400 if canvas.poster else 40]
    if not canvas.shows("names"):
        layout.labels += named_areas
        return stars
    # Judged by the scale rather than by the count, so that a pan does not change how names are set.
    roomy = min(len(campaign.systems), camera.width * camera.height / room**2) <= ALL_NAMED
    if not hexes and (not roomy or canvas.room or len(slots) > 2 * ALL_NAMED):
        layout.labels += named_areas
        return stars._replace(crowd=name_crowd(canvas, slots, room, reachable, inside, crowd))
    # A name may stay in view for a while after a pan has taken its star out.
    kept = [galaxy.slot[id] for id in memory.kept(camera) if id in campaign.systems]
    slots = np.array(list({*slots.tolist(), *kept}), np.intp)
    slots = slots[~filtered_out(campaign).take(slots)]
    slots = slots[np.argsort(ranks(campaign)[0].take(slots))]
    radii = radii_of(campaign, slots, room).tolist()
    dimmed = out_of_reach(slots, reachable).tolist()
    for slot, radius, dim in zip(slots.tolist(), radii, dimmed, strict=True):
        name = _label(canvas, campaign.systems[galaxy.ids[slot]], room, radius, dim=dim)
        layout.labels.append(name)
        layout.glyphs.add_disc(name.pixel, radius + 2)
    layout.labels += named_areas
    if len(lanes) <= 600:
        layout.lines = layout.lines.and_also(segments := segments_of(canvas, lanes))
        layout.labels += _lane_badges(canvas, lanes, segments) if room >= _BADGE_ROOM else []
    return stars


def system_label(canvas: Canvas, system: System, room: float, *, strong: bool = False) -> Label:
    radius = radius_of(canvas.campaign, canvas.campaign.index(Galaxy).slot[system.id], room)
    return _label(canvas, system, room, radius, strong=strong)


def _label(
    canvas: Canvas, system: System, room: float, radius: float, *, strong: bool = False, dim: bool = False
) -> Label:
    key = system.id, bisect_left(_LARGER_PAST, room), room >= _BADGE_ROOM, room >= CAPTION_ROOM, strong, dim
    if not (words := canvas.kept.get(key)):
        words = canvas.kept[key] = _words(canvas, system, room, strong=strong, dim=dim)
    name, style, note, secret = words
    radius += 2 * system.landmark
    pixel = canvas.camera.to_pixel((system.x, system.y))
    return Label(system.id, name, style, pixel, radius + (8 if secret and radius >= 4 else 4.5), (), note)


def _words(
    canvas: Canvas, system: System, room: float, *, strong: bool, dim: bool
) -> tuple[str, Style, tuple[str, Style] | None, bool]:
    """A system's name, its style, the line under it, and whether it is a secret."""
    theme = canvas.theme
    secrecy = canvas.secrecy(system)
    contact = canvas.is_contact(system)
    shade = theme.secret if secrecy else theme.muted if contact or dim else theme.text
    step = bisect_left(_LARGER_PAST, room)
    style = Style(12 + max(step, strong), shade, (strong or step == 2) and not contact)
    style = style._replace(size=style.size + 1, bold=True) if system.landmark else style
    campaign = canvas.campaign
    note = None
    if room >= _BADGE_ROOM and not contact and (badge := _badge(canvas.campaign, system)):
        note = badge.text, Style(11, theme.muted if badge.tone == "plain" else theme.tone(badge.tone))
    if room >= CAPTION_ROOM and (caption := caption_of(campaign, system)):
        note = (f"{note[0]} · {caption}", note[1]) if note else (caption, Style(11, theme.muted))
    return "Unknown contact" if contact else system.name, style, note, bool(secrecy)


def _lane_badges(canvas: Canvas, lanes: Ints, segments: Floats) -> list[Label]:
    campaign = canvas.campaign
    theme = canvas.theme
    ids = canvas.campaign.index(Galaxy).lane_ids
    labels = []
    bare = campaign.index(_Badges).bare
    for row, slot in enumerate(lanes.tolist()):
        if slot in bare:
            continue
        lane = campaign.lanes[ids[slot]]
        x1, y1, x2, y2 = segments[row].tolist()
        if not (badge := _badge(campaign, lane)):
            bare.add(slot)
        elif math.hypot(x2 - x1, y2 - y1) > 56 and not canvas.is_contact(lane):
            shares = (0.5, 0.35, 0.65) if lane.known == "charted" and not lane.one_way else (0.3, 0.78)
            seats = tuple([(x1 + (x2 - x1) * share, y1 + (y2 - y1) * share) for share in shares])
            style = Style(11, theme.muted, backing="chip")
            if badge.tone != "plain":
                style = Style(10, theme.tone(badge.tone), True, backing="plate")
            labels.append(Label(lane.id, badge.text, style, centres=seats))
    return labels


def _badge(campaign: Campaign, record: System | Lane) -> Badge | None:
    asked = campaign.index(_Badges).asked
    if record.id not in asked:
        try:
            asked[record.id] = rulebook().interstellar(campaign).badge(campaign, record)
        except NavigatorError:  # a map can still be drawn whose ruleset is not installed
            asked[record.id] = None
    return asked[record.id]
