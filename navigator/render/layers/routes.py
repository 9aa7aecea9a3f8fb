"""Routes, ranges and rulers, with the marks along them."""

import math
from itertools import chain
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QPainterPath

from navigator.campaign.parts.locations import Track
from navigator.campaign.parts.shapes import Floats
from navigator.geometry.markers import place_markers
from navigator.geometry.projection import orbit_point, track_points
from navigator.geometry.scene import DrawnRoute
from navigator.render.draw import glyphs, signs
from navigator.render.draw.canvas import Canvas, clipped, polygon
from navigator.render.draw.pens import colour, pen
from navigator.render.draw.shapes import mark_shade
from navigator.render.draw.text import Style
from navigator.render.draw.theme import Dash
from navigator.render.labels.placement import Label, Layout
from navigator.render.layers.lanes import arrows
from navigator.render.layers.nav import map_rect
from navigator.travel.tracks import part_of, point_at, shares_of


class Stroke(NamedTuple):
    colour: str  # the name of one of the theme's
    width: float
    alpha: float
    dash: Dash = ()


# From the bottom up.
STROKES = {
    "range": Stroke("good", 1.5, 0.8, (3, 4)),
    "traffic": Stroke("text", 1.2, 0.42, (5, 4)),
    "travelled": Stroke("accent", 2, 0.45, (2, 4)),
    "alternative": Stroke("muted", 2, 0.8, (9, 5)),
    "logged": Stroke("warning", 2.5, 0.95),
    "planned": Stroke("accent", 3, 1),
    "trail": Stroke("accent", 3, 0.8),
    "live": Stroke("text", 1.5, 0.85, (7, 5)),
    "ruler": Stroke("warning", 1.5, 1),
}
DRY = Stroke("danger", 2.5, 1, (5, 5))
_Layer = tuple[str, float, float, Dash]  # colour, width, alpha and dash
_ORDER = list(STROKES)
_GRAIN, _MOST_ARROWS = 6, 400
_LIGHT_TRAFFIC = 40  # routes, each of which is drawn by itself
_MARK_RADII = {"turn": 5.0, "drift": 12.0}


def paint_routes(canvas: Canvas, layout: Layout, routes: tuple[DrawnRoute, ...]) -> None:
    if len(traffic := [route for route in routes if route.style == "traffic"]) > _LIGHT_TRAFFIC:
        _paint_heavy_traffic(canvas, traffic)
        routes = tuple(route for route in routes if route.style != "traffic")
    drawn = canvas.campaign.derived("joined routes", [], lambda: _joined(routes), routes) if canvas.fast else routes
    for route in sorted(drawn, key=lambda route: _ORDER.index(route.style)):
        if (line := line_of(canvas, route.track)) is None:
            continue
        stroke = STROKES[route.style]
        dry = _dry_at(route)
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
    for number, route in enumerate(routes):
        if route.marks and track_points(canvas.sheet, route.track) is not None:
            _paint_marks(canvas, layout, route, f"route {number}")


def _paint_heavy_traffic(canvas: Canvas, routes: list[DrawnRoute]) -> None:
    """All in one stroke of hairlines. A stretch that many ships share is drawn once, so that it stays as faint."""

    def stretches() -> Floats:
        lines = (line for route in routes if (line := track_points(canvas.sheet, route.track)) is not None)
        every = [np.hstack([line[:-1], line[1:]]) for line in lines]
        return np.unique(np.concatenate([np.empty((0, 4)), *every]), axis=0)

    ends = canvas.campaign.derived("traffic stretches", [], stretches, (canvas.sheet, routes))
    pixels = canvas.camera.pixels(ends.reshape(-1, 2)).reshape(-1, 4)
    low, high = clipped(pixels, canvas.camera)
    start = pixels[:, :2]
    run = pixels[:, 2:] - pixels[:, :2]
    in_view = np.hstack([start + run * low[:, None], start + run * high[:, None]])[low <= high]
    stroke = STROKES["traffic"]
    canvas.lines(in_view, getattr(canvas.theme, stroke.colour), 1 / canvas.ratio, stroke.alpha, stroke.dash)


def _dry_at(route: DrawnRoute) -> float:
    return min((mark.share for mark in route.marks if mark.kind == "dry"), default=1.0)


def _joined(routes: tuple[DrawnRoute, ...]) -> tuple[DrawnRoute, ...]:
    """A way across a large galaxy has dozens of stages, which are quicker drawn as one line."""
    runs: list[list[DrawnRoute]] = []
    for route in routes:
        last = runs[-1][-1] if runs else None
        alike = last and last.style == route.style and last.track.view == route.track.view == "galaxy"
        meets = last and alike and last.track.points[-1:] == route.track.points[:1]
        if last and meets and _dry_at(last) == _dry_at(route) == 1:
            runs[-1].append(route)
        else:
            runs.append([route])
    return tuple(
        DrawnRoute(Track(view="galaxy", points=tuple(chain(*(one.track.points for one in run)))), run[0].style)
        if len(run) > 1
        else run[0]
        for run in runs
    )


def line_of(canvas: Canvas, track: Track) -> Floats | None:
    points = track_points(canvas.sheet, track)
    return None if points is None else _docked(canvas, canvas.camera.pixels(points))


def _docked(canvas: Canvas, line: Floats) -> Floats:
    """With its ends carried on to any glyph that had to stand along its lane."""
    for spot in place_markers(canvas.campaign, canvas.sheet, canvas.camera):
        if spot.pixel != spot.anchor and not spot.host:
            for end in (line, line[::-1]):
                if math.dist(end[0], spot.anchor) < 0.5:
                    ease = np.linspace(1, 0, max(len(end) // 3, 1))[:, None] ** 2
                    end[: len(ease)] += ease * np.subtract(spot.pixel, spot.anchor)
    return line


def _paint_line(canvas: Canvas, line: Floats | None, stroke: Stroke) -> None:
    if line is None or len(line) < 2:
        return
    low, high = clipped(np.hstack([line[:-1], line[1:]]), canvas.camera)
    if not len(seen := np.flatnonzero(low <= high)):
        return
    run = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(line, axis=0).T))])
    first = seen[0]
    last = seen[-1]
    shade = getattr(canvas.theme, stroke.colour)
    solid = stroke.width > 2 and not stroke.dash
    layers: list[_Layer] = (
        [(shade, stroke.width + 7, 0.12, ())] if solid and len(line) < 400 and not canvas.fast else []
    )
    layers += [(canvas.theme.space, stroke.width + 2, 0.7, ())] if stroke.alpha == 1 else []
    _lay(canvas, line, run, slice(first, last + 2), [*layers, (shade, stroke.width, stroke.alpha, stroke.dash)])
    if solid and run[-1] > 60:
        step = run[-1] / (run[-1] // 130 + 1)
        start, end = np.interp([first + low[first], last + high[last]], np.arange(len(run)), run) / step - 0.5
        spots = (np.arange(math.ceil(start), min(end, start + _MOST_ARROWS)) + 0.5) * step
        ends = [np.interp(spots + lead, run, line[:, axis]) for lead in (-2, 2) for axis in (0, 1)]
        canvas.lines(arrows(np.column_stack(ends), 1, 7), shade, 2.4)


def _lay(canvas: Canvas, line: Floats, run: Floats, seen: slice, layers: list[_Layer]) -> None:
    """`run` is the pixels along the line to each corner."""
    if not canvas.fast:
        points = polygon(line.tolist())  # whole, or its dashes would jump as its start left the view
        for layer in layers:
            canvas.painter.setPen(pen(*layer))
            canvas.painter.drawPolyline(points)
        return
    # From afar hundreds of corners crowd together. Dashes start anew at each, so those kept are a dash apart.
    passed = np.diff(run[seen] // max(sum(layers[-1][3]), _GRAIN))
    line = line[seen][np.concatenate([[True], (passed[:-1] > 0) | (passed[1:] > 1), [True]])]
    for shade, width, alpha, dash in layers:  # hairlines side by side look thinner than a pen
        canvas.lines(np.hstack([line[:-1], line[1:]]), shade, width * 1.3, alpha, dash)


def _paint_range(canvas: Canvas, line: Floats) -> None:
    stroke = STROKES["range"]
    outline = QPainterPath()
    outline.addPolygon(polygon(line.tolist()))
    outline.closeSubpath()
    with canvas.saved() as painter:
        if canvas.sheet.view == "nav":
            painter.setClipRect((map_rect(canvas) & canvas.rect).toAlignedRect())
        painter.fillPath(outline, colour(canvas.theme.good, 0.06))
        painter.strokePath(outline, pen(canvas.theme.good, stroke.width, stroke.alpha, stroke.dash))


def _paint_marks(canvas: Canvas, layout: Layout, route: DrawnRoute, key: str) -> None:
    last = (-1e9, -1e9)
    shares = shares_of(route.track)
    xs, ys = (np.interp([mark.share for mark in route.marks], shares, axis) for axis in np.array(route.track.points).T)
    for number, mark in enumerate(route.marks):
        point = mark.point or (float(xs[number]), float(ys[number]))
        if route.track.straight and not mark.point:
            point = point_at(route.track, mark.share)
        pixel = canvas.camera.to_pixel(orbit_point(canvas.sheet, *point) if route.track.view == "orbits" else point)
        crowded = mark.kind in ("turn", "stop") and abs(pixel[0] - last[0]) + abs(pixel[1] - last[1]) < 14
        if crowded or not canvas.camera.sees(pixel, 20):
            continue
        last = pixel
        radius = _MARK_RADII.get(mark.kind, 9.0)
        canvas.stamp((glyphs.draw_mark, mark.kind), [pixel], (14, 14))
        style = Style(12, mark_shade(canvas.theme, mark.kind), mark.kind == "dry")
        label = Label(f"{key} mark {number}", mark.label, style, pixel, radius)
        if route.style != "live":  # a line that follows the cursor must not send other labels scurrying
            layout.glyphs.add_disc(pixel, radius)
            (layout.urgent if mark.kind == "dry" else layout.labels).append(label)
