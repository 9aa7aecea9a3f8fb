"""The galaxy's lanes, drawn a kind at a time."""

import numpy as np

from navigator.campaign.indexes import KNOWN, LANE_KINDS, Galaxy
from navigator.campaign.shapes import Floats, Ints
from navigator.render import glyphs
from navigator.render.canvas import Canvas, clipped, dotted
from navigator.render.culling import Culled
from navigator.render.ink import SECRET_DASH, mix, ramp
from navigator.render.theme import Theme

WIDTHS = {"minor": 1.0, "major": 2.0, "wormhole": 1.3}
# A kind of lane begins to fade when its pixels in view reach the first figure, and is gone by the second.
# Starting a line costs as much as drawing `_LINE_COST` pixels of it.
_FADE, _LINE_COST = (220_000, 300_000), 25
_WAVE = 12.0


def shade_of(theme: Theme, kind: str) -> str:
    if kind == "wormhole":
        return mix(theme.good, theme.space, 0.2)
    return mix(theme.muted, theme.space, 0.2 if kind == "major" else 0.36)


def segments_of(canvas: Canvas, lanes: Ints) -> Floats:
    galaxy = canvas.campaign.index(Galaxy)
    return canvas.camera.pixels(galaxy.xy.take(galaxy.ends.take(lanes, 0), 0)).reshape(-1, 4)


def paint_lanes(canvas: Canvas, culled: Culled, systems: int, room: float) -> tuple[Ints, list[float]]:
    """Returns those drawn, and how strongly each kind was.

    `systems` is how many are in view, and `room` the pixels between neighbours.
    """
    campaign, drawn, alphas = canvas.campaign, [np.zeros(0, np.intp)], dict.fromkeys(WIDTHS, 0.0)
    kinds = campaign.derived("lanes by kind", ["lanes"], lambda: _by_kind(culled.galaxy))
    each, share = min(room, 60) + _LINE_COST, systems / max(len(campaign.systems), 1)
    for kind, (slots, ends) in kinds.items():
        if len(slots) * share * each > _FADE[1] * (3 if room > 8 else 0.7):  # too many to be worth counting
            continue
        lanes = slots[culled.crossing(ends)]
        if alpha := ramp(len(lanes) * each, _FADE[1], _FADE[0]):
            drawn.append(lanes)
            alphas[kind] = alpha
            _paint_kind(canvas, lanes, kind, alpha * (0.6 + 0.4 * ramp(room, 8, 50) if kind == "minor" else 1), room)
    return np.concatenate(drawn), list(alphas.values())


def _by_kind(galaxy: Galaxy) -> dict[str, tuple[Ints, Ints]]:
    slots = {kind: np.flatnonzero(galaxy.lane_alive & (galaxy.lane_kind == LANE_KINDS[kind])) for kind in WIDTHS}
    return {
        kind: (some, np.ascontiguousarray(galaxy.ends.take(some, 0).T)) for kind, some in slots.items() if len(some)
    }


def _paint_kind(canvas: Canvas, lanes: Ints, kind: str, alpha: float, room: float) -> None:
    if not len(lanes):
        return
    galaxy, theme = canvas.campaign.index(Galaxy), canvas.theme
    segments, known, one_way = segments_of(canvas, lanes), galaxy.lane_known.take(lanes), galaxy.one_way.take(lanes)
    width = WIDTHS[kind] if room > 22 or len(canvas.campaign.lanes) < 3_000 else 1.0
    for code in np.flatnonzero(np.bincount(known)).tolist():
        some, knowledge = segments.compress(mine := known == code, 0), list(KNOWN)[code]
        secret = knowledge != "charted" and not canvas.for_players
        shade = theme.secret if secret else shade_of(theme, kind)
        line = waves(canvas, some) if kind == "wormhole" else _near_view(canvas, some)
        dash = SECRET_DASH.get(knowledge, ()) if len(line) <= len(some) else ()
        canvas.lines(
            line, shade, max(width, 1.3) if dash and room > 22 else width, alpha * (0.85 if secret else 1), dash
        )
        if not secret and not one_way.any():
            continue
        long = np.hypot(*(some[:, 2:] - some[:, :2]).T) > 30
        if len(pointed := some[long & one_way[mine]]):
            canvas.lines(arrows(pointed, 0.62), shade, 1.6, alpha)
        if secret and room > 50:
            middles = (some[long, :2] + some[long, 2:]) / 2
            canvas.stamp((glyphs.seal, knowledge), middles, (8, 8))


def _near_view(canvas: Canvas, segments: Floats) -> Floats:
    """Those that run far beyond the view, cut short: Qt would work out every dash of them."""
    if not len(segments) or np.abs(segments).max() < 20_000:
        return segments
    low, high = clipped(segments, canvas.camera)
    start, along = segments[:, :2], segments[:, 2:] - segments[:, :2]
    cut: Floats = np.hstack([start + along * low[:, None], start + along * high[:, None]])[low < high]
    return cut


def waves(canvas: Canvas, segments: Floats) -> Floats:
    """Wormholes ripple, unless there are too many to afford it."""
    (low, high), along = clipped(segments, canvas.camera), segments[:, 2:] - segments[:, :2]
    lengths = np.maximum(np.hypot(*along.T), 1e-9)
    if ((high - low).clip(0) * lengths).sum() > 12_000:
        return _near_view(canvas, segments)
    points, rows, run = dotted(segments, canvas.camera, _WAVE / (4 if canvas.hurried else 8))
    points += (along[:, ::-1] * (1, -1) / lengths[:, None])[rows] * 1.9 * np.sin(run * 2 * np.pi / _WAVE)[:, None]
    rippled: Floats = np.hstack([points[:-1], points[1:]])[rows[:-1] == rows[1:]]
    return rippled


def arrows(segments: Floats, share: float, size: float = 5.0) -> Floats:
    """A chevron on each, pointing to its end."""
    along = segments[:, 2:] - segments[:, :2]
    tips = segments[:, :2] + along * share
    back = along / np.maximum(np.hypot(*along.T), 1e-9)[:, None] * -size
    side = back[:, ::-1] * (0.8, -0.8)
    return np.vstack([np.hstack([tips, tips + back + side]), np.hstack([tips, tips + back - side])])
