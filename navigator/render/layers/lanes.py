"""The galaxy's lanes, drawn a kind at a time."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import Floats, Ints
from navigator.campaign.space.indexes import KNOWN, LANE_KINDS, Galaxy
from navigator.campaign.space.named_routes import named_routes
from navigator.geometry.culling import Culled
from navigator.render.draw import glyphs
from navigator.render.draw.canvas import Canvas, clipped
from navigator.render.draw.pens import ramp
from navigator.render.draw.shapes import LANE_WIDTHS, lane_shade
from navigator.render.draw.theme import SECRET_DASH, Theme, hue

# A kind of lane begins to fade when its pixels in view reach the first figure, and is gone by the second.
# Starting a line costs as much as drawing `_LINE_COST` pixels of it.
_FADE, _LINE_COST = (220_000, 300_000), 25
_WAVE = 12.0
_MOST_WAVES, _MOST_RIPPLE = 150, 12_000  # wormholes in view, and their pixels


def route_shade(theme: Theme, major: bool) -> str:
    """The colour of a lane that is part of a named route, and of its lettering."""
    return hue(theme, "major-route" if major else "minor-route")


def segments_of(canvas: Canvas, lanes: Ints) -> Floats:
    galaxy = canvas.campaign.index(Galaxy)
    return canvas.camera.pixels(galaxy.xy.take(galaxy.ends.take(lanes, 0), 0)).reshape(-1, 4)


class _Set(NamedTuple):
    """Lanes of one kind that are drawn alike."""

    known: str
    one_way: bool
    named: bool
    slots: Ints
    ends: Ints  # two rows of their systems' slots


def paint_lanes(canvas: Canvas, culled: Culled, systems: int, room: float) -> tuple[Ints, list[float]]:
    """Returns those drawn, and how strongly each kind was.

    `systems` is how many are in view, and `room` the pixels between neighbours.
    """
    campaign = canvas.campaign
    drawn = [np.zeros(0, np.intp)]
    alphas = dict.fromkeys(LANE_WIDTHS, 0.0)
    kinds = campaign.derived("lanes by kind", ["lanes"], lambda: _by_kind(campaign))
    each = min(room, 60) + _LINE_COST
    share = systems / max(len(campaign.systems), 1)
    roomier = max(canvas.camera.width * canvas.camera.height / 1e6, 1) if canvas.poster else 1
    for kind, sets in kinds.items():
        if sum(len(one.slots) for one in sets) * share * each > _FADE[1] * roomier * (3 if room > 8 else 0.7):
            continue  # too many to be worth counting
        seen = [one.slots.compress(culled.crossing(one.ends)) for one in sets]
        alphas[kind] = alpha = ramp(sum(map(len, seen)) * each / roomier, _FADE[1], _FADE[0])
        alpha *= 0.6 + 0.4 * ramp(room, 8, 50) if kind == "minor" and not canvas.poster else 1
        for one, lanes in zip(sets, seen, strict=True):
            if alpha and len(lanes):
                drawn.append(lanes)
                _paint_set(canvas, segments_of(canvas, lanes), kind, one, alpha, room)
    return np.concatenate(drawn), list(alphas.values())


def _by_kind(campaign: Campaign) -> dict[str, list[_Set]]:
    galaxy = campaign.index(Galaxy)
    kinds: dict[str, list[_Set]] = {kind: [] for kind in LANE_WIDTHS}
    codes = np.where(galaxy.lane_alive, (galaxy.lane_kind * 6 + galaxy.lane_known * 2 + galaxy.one_way) * 2, -2)
    codes[[galaxy.lane_slot[id] for route in named_routes(campaign).values() for id in route.lanes]] += 1
    present = set(np.flatnonzero(np.bincount(codes[codes >= 0])).tolist())
    for kind, known, one_way, named in product(LANE_WIDTHS, KNOWN, (False, True), (False, True)):
        if (code := (LANE_KINDS[kind] * 6 + KNOWN[known] * 2 + one_way) * 2 + named) in present:
            slots = np.flatnonzero(codes == code)
            kinds[kind].append(_Set(known, one_way, named, slots, np.ascontiguousarray(galaxy.ends.take(slots, 0).T)))
    return kinds


def _paint_set(canvas: Canvas, segments: Floats, kind: str, lanes: _Set, alpha: float, room: float) -> None:
    secret = lanes.known != "charted" and not canvas.for_players
    route = lanes.named and kind != "wormhole"
    shade = route_shade(canvas.theme, kind == "major") if route else lane_shade(canvas.theme, kind)
    shade = canvas.theme.secret if secret else shade
    width = LANE_WIDTHS[kind] * canvas.trim**0.45 if room > 22 or len(canvas.campaign.lanes) < 3_000 else 1.0
    if route and canvas.poster and not secret and kind == "major":
        canvas.lines(_near_view(canvas, segments), shade, width * 4, 0.07)
    alpha *= 0.8 if route else 1
    line = waves(canvas, segments) if kind == "wormhole" else _near_view(canvas, segments)
    dash = SECRET_DASH.get(lanes.known, ()) if len(line) <= len(segments) else ()
    canvas.lines(line, shade, max(width, 1.3) if dash and room > 22 else width, alpha * (0.85 if secret else 1), dash)
    if secret or lanes.one_way:
        long = segments[np.hypot(*(segments[:, 2:] - segments[:, :2]).T) > 30]
        if lanes.one_way:
            canvas.lines(arrows(long, 0.62), shade, 1.6, alpha)
        if secret and room > 50:
            canvas.stamp((glyphs.seal, lanes.known), ((long[:, :2] + long[:, 2:]) / 2).tolist(), (8, 8))


def _near_view(canvas: Canvas, segments: Floats) -> Floats:
    """Those that run far beyond the view, cut short: Qt would work out every dash of them."""
    if not len(segments) or np.abs(segments).max() < 20_000:
        return segments
    low, high = clipped(segments, canvas.camera)
    start = segments[:, :2]
    along = segments[:, 2:] - segments[:, :2]
    cut: Floats = np.hstack([start + along * low[:, None], start + along * high[:, None]])[low < high]
    return cut


def waves(canvas: Canvas, segments: Floats) -> Floats:
    """Wormholes ripple, unless there are too many to afford it."""
    if len(segments) > _MOST_WAVES:
        return _near_view(canvas, segments)
    step = _WAVE / (4 if canvas.fast else 8)
    ripples = [np.zeros((0, 2), complex)]
    low, high = clipped(segments, canvas.camera)
    spans = zip(segments.view(complex).tolist(), low.tolist(), high.tolist(), strict=True)
    seen = [(start, end - start, first, last) for (start, end), first, last in spans if first < last and start != end]
    if sum(abs(along) * (last - first) for _, along, first, last in seen) > _MOST_RIPPLE:
        return _near_view(canvas, segments)
    for start, along, first, last in seen:
        steps = abs(along) / step
        run = np.arange(math.ceil(first * steps), math.floor(last * steps) + 1) * step
        points = start + (run - 1.9j * np.sin(run * (math.tau / _WAVE))) * (along / abs(along))
        ripples.append(points.repeat(2)[1:-1].reshape(-1, 2))
    return np.concatenate(ripples).view(float)


def arrows(segments: Floats, share: float, size: float = 5.0) -> Floats:
    """A chevron on each, pointing to its end."""
    along = segments[:, 2:] - segments[:, :2]
    tips = segments[:, :2] + along * share
    back = along / np.maximum(np.hypot(*along.T), 1e-9)[:, None] * -size
    side = back[:, ::-1] * (0.8, -0.8)
    return np.vstack([np.hstack([tips, tips + back + side]), np.hstack([tips, tips + back - side])])
