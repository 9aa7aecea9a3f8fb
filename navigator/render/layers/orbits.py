"""The orbit view: four quadrants round a star, or round a planet with its moons and rings."""

import math

import numpy as np
from PySide6.QtGui import QPainterPath

from navigator.campaign.records import Place
from navigator.campaign.space.ephemeris import Ellipse
from navigator.figures import number
from navigator.geometry.markers import RADII, place_markers
from navigator.geometry.projection import drawn_radius, framing, is_sketch, orbit_point
from navigator.geometry.spread import lane_of
from navigator.render.draw import glyphs
from navigator.render.draw.canvas import Canvas, polygon
from navigator.render.draw.pens import colour
from navigator.render.draw.text import Style
from navigator.render.draw.theme import SECRET_DASH, mix
from navigator.render.labels.placement import Label, Layout
from navigator.render.layers.areas import circle, fill
from navigator.render.layers.backdrops import paint_backdrops
from navigator.render.layers.interior import paint_places, paint_terrain
from navigator.render.layers.nav import paint_haze

# Lanes are named near the axes, since bodies stand at mid-quadrant.
_LANE_SEATS = (270, 90, 0, 180, 250, 290, 70, 110, 20, 340, 160, 200)
_BODIES = ("star", "planet", "gas-giant", "moon")


def paint_orbits(canvas: Canvas, layout: Layout) -> None:
    painter = canvas.painter
    theme = canvas.theme
    camera = canvas.camera
    sheet = canvas.sheet
    x, y = centre = camera.to_pixel((0, 0))
    rim = framing(canvas.campaign, sheet)[2] * camera.scale
    if theme.dark:
        fill(painter, circle(centre, rim), colour(mix(theme.space, theme.raised, 0.3)))
    paint_backdrops(painter, canvas.campaign, sheet, camera, canvas.ratio)
    paint_haze(canvas, canvas.rect)
    canvas.rules(np.array([x]), np.array([y]), canvas.rect, theme.muted, 0.25)
    _paint_dial(canvas, rim)
    terrain = paint_terrain(canvas)
    lanes = _paint_lanes(canvas)
    spots = paint_places(canvas, layout)
    system = canvas.campaign.systems[sheet.system]
    if not sheet.around and all(spot.anchor != centre for spot in spots):
        primary = (
            (glyphs.contact, 7.0) if canvas.is_contact(system) else (glyphs.star, system.star, RADII["star"] * 0.85)
        )
        canvas.stamp(primary, [centre], (40, 40))
        layout.glyphs.add_disc(centre, RADII["star"])
    layout.labels += [*_quadrants(canvas, rim), *lanes, *terrain]


def _paint_dial(canvas: Canvas, rim: float) -> None:
    x, y = canvas.camera.to_pixel((0, 0))
    turns = np.arange(72)
    rays = np.column_stack([np.cos(turns * math.tau / 72), np.sin(turns * math.tau / 72)])
    ticks = np.hstack([rays * rim, rays * (rim + np.where(turns % 9, 4, 9))[:, None]]) + np.array([x, y, x, y])
    canvas.lines(ticks[turns % 18 > 0], canvas.theme.muted, 1, 0.35)
    canvas.lines(ticks[turns % 18 == 0], canvas.theme.accent, 2, 0.7)


def _paint_lanes(canvas: Canvas) -> list[Label]:
    theme = canvas.theme
    sheet = canvas.sheet
    camera = canvas.camera
    lanes: dict[tuple[float, float, float], tuple[Ellipse, list[Place]]] = {}
    for spot in place_markers(canvas.campaign, sheet, camera):
        if not spot.host and (path := lane_of(canvas.campaign, sheet, spot.record)):
            shape = float(f"{path.radius:.7g}"), path.eccentricity, path.periapsis if path.eccentricity else 0.0
            lanes.setdefault(shape, (path, []))[1].append(spot.record)
            if spot.pixel != spot.anchor:  # mid-quadrant was taken
                canvas.lines(np.array([[*spot.anchor, *spot.pixel]]), theme.muted, 1.5, 0.5)
    labels = []
    to_scale = not is_sketch(canvas.campaign, sheet)
    for shape in sorted(lanes):
        path, places = lanes[shape]
        reach = float(drawn_radius(sheet, path.radius)) * camera.scale
        secrecy = min(map(canvas.secrecy, places))
        alpha = 0.5 if any(place.kind in _BODIES and not canvas.is_contact(place) for place in places) else 0.22
        line = (theme.secret, alpha + 0.1, SECRET_DASH[secrecy]) if secrecy else (theme.muted, alpha, ())
        canvas.thread(_outline(canvas, path, reach), *line)
        if reach > 20 and to_scale:
            seats = tuple(camera.to_pixel(orbit_point(sheet, seat, path.distance_at(seat))) for seat in _LANE_SEATS)
            text = f"{number(path.radius, 0)} km" if sheet.around else f"{number(path.radius, 3)} AU"
            labels.append(Label(f"lane {shape}", text, Style(11, theme.muted, backing="chip"), centres=seats))
    return labels


def _outline(canvas: Canvas, path: Ellipse, reach: float) -> QPainterPath:
    if not path.eccentricity:
        return circle(canvas.camera.to_pixel((0, 0)), reach)
    # With this many corners, no side strays from the curve by more than a fifth of a pixel.
    degrees, radii = np.array(path.outline(min(round(7 * math.sqrt(reach)) + 48, 2000))).T
    drawn = drawn_radius(canvas.sheet, radii) * canvas.camera.scale
    x, y = canvas.camera.to_pixel((0, 0))
    outline = QPainterPath()
    outline.addPolygon(
        polygon(np.column_stack([x + drawn * np.cos(np.radians(degrees)), y - drawn * np.sin(np.radians(degrees))]))
    )
    return outline


def _quadrants(canvas: Canvas, rim: float) -> list[Label]:
    """Beyond the rim, or as near to it as the view allows."""
    camera = canvas.camera
    style = Style(20, mix(canvas.theme.muted, canvas.theme.space, 0.25), True, 1.0)
    x, y = camera.to_pixel((0, 0))
    labels = []
    for quadrant, (across, down) in enumerate(((1, -1), (-1, -1), (-1, 1), (1, 1)), 1):
        seats = []
        for reach in (rim * 0.707 + 46, rim * 0.707 + 80):
            left = min(max(x + across * reach, 44), camera.width - 44)
            top = min(max(y + down * reach, 64), camera.height - 84)
            seats += [(left, top)] if (left - x) * across > 24 and (top - y) * down > 16 else []
        if seats:
            labels.append(Label(f"quadrant {quadrant}", f"Q{quadrant}", style, centres=tuple(seats)))
    return labels
