"""Routes, ranges and rulers, with the marks along them."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QPainterPath

from navigator.campaign.locations import Track
from navigator.campaign.shapes import Floats
from navigator.render import signs
from navigator.render.canvas import Canvas, polygon
from navigator.render.ink import Dash, colour, pen
from navigator.render.labels import Label, Layout
from navigator.render.lanes import arrows
from navigator.render.lettering import Style
from navigator.render.nav import map_rect
from navigator.render.projection import orbit_point, track_points
from navigator.render.scene import Route
from navigator.render.spots import place_spots
from navigator.travel.tracks import part_of, shares_of


class Stroke(NamedTuple):
    colour: str  # the name of one of the theme's
    width: float
    alpha: float
    dash: Dash = ()


# From the bottom up.
STROKES = {
    "range": Stroke("good", 1.5, 0.8, (3, 4)),
    "travelled": Stroke("accent", 2, 0.45, (2, 4)),
    "alternative": Stroke("muted", 2, 0.8, (9, 5)),
    "logged": Stroke("warning", 2.5, 0.95),
    "planned": Stroke("accent", 3, 1),
    "live": Stroke("text", 1.5, 0.85, (7, 5)),
    "ruler": Stroke("warning", 1.5, 1),
}
DRY = Stroke("danger", 2.5, 1, (5, 5))
_ORDER = list(STROKES)
_MARK_RADII = {"turn": 5.0, "drift": 12.0}


def paint_routes(canvas: Canvas, layout: Layout, routes: tuple[Route, ...]) -> None:
    mine = [(route, line) for route in routes if (line := line_of(canvas, route.track)) is not None]
    for route, line in sorted(mine, key=lambda pair: _ORDER.index(pair[0].style)):
        stroke = STROKES[route.style]
        dry = min((mark.share for mark in route.marks if mark.kind == "dry"), default=1.0)
        if route.style == "range":
            _paint_range(canvas, line)
        elif dry < 1:
            _paint_line(canvas, line_of(canvas, part_of(route.track, 0, max(dry, 0))), stroke)
            _paint_line(canvas, line_of(canvas, part_of(route.track, max(dry, 0), 1)), DRY._replace(width=stroke.width))
        else:
            _paint_line(canvas, line, stroke)
        if route.style == "ruler":
            canvas.stamp((signs.handle,), line.tolist() if len(line) < 100 else line[[0, -1]].tolist(), (6, 6))
        if route.style in ("planned", "logged"):
            layout.lines = layout.lines.and_also(np.hstack([line[:-1], line[1:]]))
    for number, (route, _) in enumerate(mine):
        _paint_marks(canvas, layout, route, f"route {number}")


def line_of(canvas: Canvas, track: Track) -> Floats | None:
    points = track_points(canvas.sheet, track)
    return None if points is None else _docked(canvas, canvas.camera.pixels(points))


def _docked(canvas: Canvas, line: Floats) -> Floats:
    """With its ends carried on to any glyph that had to stand along its lane."""
    for spot in place_spots(canvas.campaign, canvas.sheet, canvas.camera):
        if spot.pixel != spot.anchor and not spot.host:
            for end in (line, line[::-1]):
                if math.dist(end[0], spot.anchor) < 0.5:
                    ease = np.linspace(1, 0, max(len(end) // 3, 1))[:, None] ** 2
                    end[: len(ease)] += ease * np.subtract(spot.pixel, spot.anchor)
    return line


def _paint_line(canvas: Canvas, line: Floats | None, stroke: Stroke) -> None:
    if line is None or len(line) < 2:
        return
    painter, shade, points = canvas.painter, getattr(canvas.theme, stroke.colour), polygon(line.tolist())
    solid = stroke.width > 2 and not stroke.dash
    for layer in (
        *([pen(shade, stroke.width + 7, 0.12)] if solid and len(line) < 400 else []),
        *([pen(canvas.theme.space, stroke.width + 2, 0.7)] if stroke.alpha == 1 else []),
        pen(shade, stroke.width, stroke.alpha, stroke.dash),
    ):
        painter.setPen(layer)
        painter.drawPolyline(points)
    if solid:
        run = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(line, axis=0).T))])
        count = min(int(run[-1] // 130) + (run[-1] > 60), 400)
        spots = (np.arange(count) + 0.5) * run[-1] / max(count, 1)
        ends = [np.interp(spots + lead, run, line[:, axis]) for lead in (-2, 2) for axis in (0, 1)]
        canvas.lines(arrows(np.column_stack(ends), 1, 7), shade, 2.4)


def _paint_range(canvas: Canvas, line: Floats) -> None:
    stroke, outline = STROKES["range"], QPainterPath()
    outline.addPolygon(polygon(line.tolist()))
    outline.closeSubpath()
    with canvas.saved() as painter:
        if canvas.sheet.view == "nav":
            painter.setClipRect((map_rect(canvas) & canvas.rect).toAlignedRect())
        painter.fillPath(outline, colour(canvas.theme.good, 0.06))
        painter.strokePath(outline, pen(canvas.theme.good, stroke.width, stroke.alpha, stroke.dash))


def _paint_marks(canvas: Canvas, layout: Layout, route: Route, key: str) -> None:
    if not route.marks:
        return
    last, shares = (-1e9, -1e9), shares_of(route.track)
    xs, ys = (np.interp([mark.share for mark in route.marks], shares, axis) for axis in np.array(route.track.points).T)
    for number, mark in enumerate(route.marks):
        point = mark.point or (float(xs[number]), float(ys[number]))
        pixel = canvas.camera.to_pixel(orbit_point(canvas.sheet, *point) if route.track.view == "orbits" else point)
        crowded = mark.kind in ("turn", "stop") and abs(pixel[0] - last[0]) + abs(pixel[1] - last[1]) < 14
        if crowded or not canvas.camera.sees(pixel, 20):
            continue
        last, radius = pixel, _MARK_RADII.get(mark.kind, 9.0)
        canvas.stamp((signs.mark, mark.kind), [pixel], (14, 14))
        style = Style(12, signs.mark_shade(canvas.theme, mark.kind), mark.kind == "dry")
        label = Label(f"{key} mark {number}", mark.label, style, pixel, radius)
        if route.style != "live":  # a line that follows the cursor must not send other labels scurrying
            layout.glyphs.add_disc(pixel, radius)
            (layout.urgent if mark.kind == "dry" else layout.labels).append(label)
