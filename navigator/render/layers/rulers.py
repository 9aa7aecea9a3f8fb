"""What stands round the edge of a map: rulers, the scale bar, notices and a hint when it is empty."""

import math

from PySide6.QtCore import QRectF

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import NAV_SQUARES
from navigator.campaign.space.indexes import has_interior, places_in, terrain_in
from navigator.campaign.space.whereabouts import location_of, title_of
from navigator.figures import dotted, nearest, number
from navigator.geometry.backdrops import backdrops_on
from navigator.geometry.camera import Box
from navigator.geometry.projection import is_sketch, on_nav_map, outline_of, position
from navigator.geometry.scene import Sheet
from navigator.render.draw.canvas import Canvas
from navigator.render.draw.pens import colour
from navigator.render.draw.text import Style, write
from navigator.render.layers.area_looks import caption, look_of
from navigator.render.layers.galaxy_grid import Ticks, grid_ticks
from navigator.render.layers.interior import system_wide
from navigator.render.layers.legend import entries, legend_height, paint_legend
from navigator.render.layers.nav import map_rect

_RULER = (28.0, 20.0)  # the width of the one down the left, and the height of the one along the top


def is_ruled(campaign: Campaign, sheet: Sheet) -> bool:
    gridded = campaign.settings.grid != "none" and "grid" not in campaign.settings.style.layers_off
    return (sheet.view == "nav" and not is_sketch(campaign, sheet)) or (sheet.view == "galaxy" and gridded)


def frame_of(campaign: Campaign, sheet: Sheet, width: float, scale: float = 0.0) -> Box:
    """The pixels taken on each side by rulers and the legend."""
    ruled = is_ruled(campaign, sheet)
    return _RULER[0] * ruled, _RULER[1] * ruled, 0, legend_height(entries(campaign, sheet, scale), width)


def paint_notices(canvas: Canvas) -> list[Box]:
    """These lie on the map. Returns their boxes, which labels keep off."""
    frame = frame_of(canvas.campaign, canvas.sheet, canvas.camera.width, canvas.map_scale)
    boxes = list[Box]()
    sketch = is_sketch(canvas.campaign, canvas.sheet)
    if canvas.sheet.view == "nav" and not sketch and not (ruled := _ruled(canvas)).isEmpty():
        boxes.append((ruled.left() - _RULER[0], ruled.top(), ruled.left() - 4, ruled.bottom()))
        boxes.append((ruled.left(), ruled.top() - _RULER[1], ruled.right(), ruled.top() - 4))
    if canvas.sheet.view != "galaxy":
        boxes += _paint_system_wide(canvas, (frame[0] + 12, frame[1] + 22))
    if canvas.sheet.view != "nav" or sketch:
        boxes.append(_paint_scale(canvas, (frame[0] + 14, canvas.camera.height - frame[3] - 14)))
    if hint := _hint(canvas):
        middle = (canvas.camera.width / 2, canvas.camera.height / 2 + (60 if canvas.sheet.view == "orbits" else 0))
        write(canvas, hint[0], Style(16, canvas.theme.muted, True), middle, 0.5, canvas.camera.width - 20)
        if not canvas.for_players:
            write(canvas, hint[1], Style(13, canvas.theme.muted), (middle[0], middle[1] + 24), 0.5, canvas.camera.width)
    return boxes


def paint_frame(canvas: Canvas, cursor: Point | None) -> float:
    """Returns the legend's height."""
    paint_rulers(canvas, cursor)
    return paint_legend(canvas)


def paint_rulers(canvas: Canvas, cursor: Point | None) -> None:
    if canvas.sheet.view == "nav" and is_ruled(canvas.campaign, canvas.sheet):
        _paint_nav_rulers(canvas, cursor)
    elif canvas.sheet.view == "galaxy":
        _paint_rulers(canvas, grid_ticks(canvas), canvas.rect.adjusted(*_RULER, 0, 0))


def _ruled(canvas: Canvas) -> QRectF:
    return map_rect(canvas) & canvas.rect.adjusted(*_RULER, 0, 0)


def _paint_nav_rulers(canvas: Canvas, cursor: Point | None) -> None:
    """They hug the map, and stay at the edge of the view once the map's has left it."""
    camera = canvas.camera
    theme = canvas.theme
    shown = _ruled(canvas)
    every = next((step for step in (1, 2, 5, 10, 20) if step * camera.scale >= 34), 50)
    across, down = (
        [(camera.to_pixel((n, n))[axis], f"{n:02}") for n in range(0, NAV_SQUARES, every)] for axis in (0, 1)
    )
    if shown.isEmpty():
        return
    if not cursor or not on_nav_map(cursor):
        _paint_rulers(canvas, (across, down), shown)
        return
    column, row = nearest(cursor[0]), nearest(cursor[1])
    x, y = camera.to_pixel((column, row))
    style = Style(11, theme.accent, True, backing="plate")
    clear = [tick for tick in across if abs(tick[0] - x) > 21], [tick for tick in down if abs(tick[0] - y) > 14]
    _paint_rulers(canvas, clear, shown)
    write(canvas, f"{column:02}", style, (x, shown.top() - _RULER[1] / 2), 0.5)
    write(canvas, f"{row:02}", style, (shown.left() - _RULER[0] / 2, y), 0.5)


def _paint_rulers(canvas: Canvas, ticks: tuple[Ticks, Ticks], beside: QRectF) -> None:
    if not any(ticks):
        return
    style = Style(11, canvas.theme.muted, backing="")
    shade = colour(canvas.theme.space, 0.92)
    wide, high = _RULER
    left = beside.left()
    top = beside.top()
    canvas.painter.fillRect(QRectF(left - wide, top - high, beside.width() + wide, high - 1), shade)
    canvas.painter.fillRect(QRectF(left - wide, top - 1, wide - 1, beside.height() + 1), shade)
    for x, text in ticks[0]:
        if left <= x <= beside.right():
            write(canvas, text, style, (x, top - high / 2), 0.5)
    for y, text in ticks[1]:
        if top <= y <= beside.bottom():
            write(canvas, text, style, (left - wide / 2, y), 0.5)


def _paint_scale(canvas: Canvas, corner: Point) -> Box:
    x, y = corner
    sheet = canvas.sheet
    style = Style(11, canvas.theme.muted)
    if is_sketch(canvas.campaign, sheet):
        measured = "on the nav map" if sheet.view == "orbits" else "in the orbit view"
        width = write(
            canvas, f"No scale: trips are measured {measured}", style._replace(backing="plate"), corner, longest=380
        )
    elif sheet.view == "orbits" and not sheet.true_scale:
        width = write(canvas, "Distances compressed", style, corner)
    else:
        power = 10 ** math.floor(math.log10(140 / canvas.camera.scale))
        length = next((step * power for step in (5, 2) if step * power * canvas.camera.scale <= 140), power)
        bar = length * canvas.camera.scale
        unit = "pc" if sheet.view == "galaxy" else "km" if sheet.around else "AU"
        for part in ((x, y + 3, round(bar), 1), (x, y - 3, 1, 6), (x + round(bar) - 1, y - 3, 1, 6)):
            canvas.painter.fillRect(QRectF(*part), colour(canvas.theme.muted))
        width = bar + 8 + write(canvas, f"{number(length, 6)} {unit}", style, (x + bar + 8, y))
    return x, y - 8, x + width, y + 8


def _paint_system_wide(canvas: Canvas, corner: Point) -> list[Box]:
    x, y = corner
    terrain = system_wide(canvas.campaign, canvas.sheet.system)
    if canvas.sheet.view == "nav":
        rect = map_rect(canvas)
        x, y = max(x, rect.left() + 12), max(y, rect.top() + 22)
    boxes = []
    for row, one in enumerate(terrain[:6]):
        shade = canvas.theme.secret if canvas.secrecy(one) else look_of(canvas, one).shade
        text = dotted(*caption(canvas, one))
        text = f"and {len(terrain) - 5} more" if row == 5 and len(terrain) > 6 else f"System-wide: {text}"
        width = write(canvas, text, Style(12, shade, backing="plate"), (x, y + 24 * row), longest=380)
        boxes.append((x, y + 24 * row - 10, x + width, y + 24 * row + 10))
    return boxes


def _hint(canvas: Canvas) -> tuple[str, str] | None:
    campaign = canvas.campaign
    sheet = canvas.sheet
    if backdrops_on(campaign, sheet):
        return None
    if sheet.view == "galaxy":
        empty = not campaign.systems and not campaign.regions
        return ("No systems charted yet", "Place one with Edit, or generate or import a galaxy.") if empty else None
    places = [place for place in places_in(campaign, sheet.system) if place.id != sheet.around]
    if sheet.view == "orbits":  # the star in the middle is there whatever else is
        places = [place for place in places if place.kind != "star" or (place.orbit and place.orbit.radius)]
    if any(position(campaign, sheet, location_of(place)) for place in places):
        return None
    if any(outline_of(sheet, terrain) for terrain in terrain_in(campaign, sheet.system)):
        return None
    if sheet.view == "nav" and any(position(campaign, sheet, ship.location) for ship in campaign.ships.values()):
        return None  # the words would be written across a ship
    if planet := campaign.places.get(sheet.around):
        return f"Nothing circles {title_of(planet)}", "Add moons, bases and rings with Edit."
    if places and has_interior(campaign, sheet.system):
        other = "orbits" if sheet.view == "nav" else "nav map"
        field = "a square" if sheet.view == "nav" else "an orbit"
        return (
            "Nothing is on this map yet",
            f"This system's places are on its {other}. Give one {field} to see it here.",
        )
    return "Nothing charted here yet", "Build this system, or add places with Edit."
