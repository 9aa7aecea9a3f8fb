"""The galaxy's lanes, drawn a kind at a time."""

import numpy as np

from navigator.campaign.indexes import KNOWN, LANE_KINDS, Galaxy
from navigator.campaign.shapes import Floats, Ints
from navigator.render import glyphs
from navigator.render.canvas import Canvas, clipped, dotted
from navigator.render.ink import SECRET_DASH, mix, ramp
from navigator.render.theme import Theme

WIDTHS = {"minor": 1.0, "major": 2.0, "wormhole": 1.3}
# Lanes begin to fade at the first count in view and are gone by the second: first all, then the major ones alone.
FADE = (4_000, 9_000)
_WAVE = 12.0


def shade_of(theme: Theme, kind: str) -> str:
    if kind == "wormhole":
        return mix(theme.good, theme.space, 0.2)
    return mix(theme.muted, theme.space, 0.2 if kind == "major" else 0.42)


def segments_of(canvas: Canvas, lanes: Ints) -> Floats:
    galaxy = canvas.campaign.index(Galaxy)
    return canvas.camera.pixels(galaxy.xy.take(galaxy.ends.take(lanes, 0), 0)).reshape(-1, 4)


def paint_lanes(canvas: Canvas, lanes: Ints, room: float) -> Ints:
    """Returns those drawn. `room` is the pixels between neighbouring systems."""
    galaxy, drawn = canvas.campaign.index(Galaxy), [lanes[:0]]
    kinds, faintness = galaxy.lane_kind.take(lanes), 0.45 + 0.55 * ramp(room, 8, 50)
    for kind in WIDTHS:
        mine = kinds == LANE_KINDS[kind]
        rivals = len(lanes) if kind == "minor" else np.count_nonzero(mine) * (2 if len(lanes) > FADE[0] else 1)
        if alpha := ramp(int(rivals), FADE[1], FADE[0]):
            drawn.append(lanes[mine])
            _paint_kind(canvas, drawn[-1], kind, alpha * faintness, room)
    return np.concatenate(drawn)


def _paint_kind(canvas: Canvas, lanes: Ints, kind: str, alpha: float, room: float) -> None:
    galaxy, theme = canvas.campaign.index(Galaxy), canvas.theme
    segments, known, one_way = segments_of(canvas, lanes), galaxy.lane_known.take(lanes), galaxy.one_way.take(lanes)
    width = WIDTHS[kind] if room > 22 else 1.0
    for knowledge, code in KNOWN.items():
        if not len(some := segments[mine := known == code]):
            continue
        secret = knowledge != "charted" and not canvas.for_players
        shade = theme.secret if secret else shade_of(theme, kind)
        line = waves(canvas, some) if kind == "wormhole" else _near_view(canvas, some)
        dash = SECRET_DASH.get(knowledge, ()) if len(line) <= len(some) else ()
        canvas.lines(
            line, shade, max(width, 1.3) if dash and room > 22 else width, alpha * (0.85 if secret else 1), dash
        )
        long = np.hypot(*(some[:, 2:] - some[:, :2]).T) > 30
        canvas.lines(arrows(some[long & one_way[mine]], 0.62), shade, 1.6, alpha)
        if secret and room > 50:
            middles = (some[long, :2] + some[long, 2:]) / 2
            canvas.stamp((glyphs.seal, knowledge), middles.tolist(), (8, 8))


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
    if ((high - low).clip(0) * lengths).sum() > 8_000:
        return _near_view(canvas, segments)
    points, rows, run = dotted(segments, canvas.camera, _WAVE / 8)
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
