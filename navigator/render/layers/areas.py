"""Terrain and regions: soft, textured and named."""

import math
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QTransform

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.fields import Point
from navigator.campaign.parts.shapes import Belt, Circle, Polygon, Shape
from navigator.campaign.records import Region
from navigator.geometry.camera import Camera
from navigator.render.draw.canvas import Canvas, polygon
from navigator.render.draw.pens import colour, pen, ramp
from navigator.render.draw.text import Style
from navigator.render.draw.textures import cloud, cloud_bounds, motif
from navigator.render.draw.theme import SECRET_DASH
from navigator.render.labels.placement import Label
from navigator.render.layers.area_looks import Area, Look, look_of

_THINNEST_BELT = 6.0  # pixels
_FEW_CORNERS = 400  # a wide pen is slow round more
_LONG_OUTLINE = 400  # pixels across, past which dashes wider than a pixel would take a quarter of a frame
_ROUND_A_BELT = (115, 65, 245, 295, 160, 20, 200, 340, 90, 270, 135, 45, 225, 315)


def path_of(shape: Shape) -> QPainterPath:
    path = QPainterPath()
    if isinstance(shape, Polygon):
        for corners in (shape.corners, *shape.holes):
            path.addPolygon(polygon(corners))
            path.closeSubpath()
        return path
    for radius in (shape.radius,) if isinstance(shape, Circle) else (shape.outer, shape.inner):
        if radius:
            path.addPath(circle(shape.centre, radius))
    return path


def circle(centre: Point, radius: float) -> QPainterPath:
    return QTransform(radius, 0, 0, radius, *centre).map(_unit_circle())


@cache
def _unit_circle() -> QPainterPath:
    """In sixteen arcs. Qt's four stray from a true circle by pixels once it is zoomed into."""
    handle = 4 / 3 * math.tan(math.tau / 64)
    rays = [complex(math.cos(n * math.tau / 16), math.sin(n * math.tau / 16)) for n in range(17)]
    path = QPainterPath(QPointF(1, 0))
    for start, end in pairwise(rays):
        points = (start * complex(1, handle), end * complex(1, -handle), end)
        path.cubicTo(*(QPointF(point.real, point.imag) for point in points))
    path.closeSubpath()
    return path


@dataclass
class Figure:
    """What is worked out once for a shape, in world coordinates."""

    shape: Shape
    clouds: dict[tuple[str, int], QImage] = field(default_factory=dict)

    @cached_property
    def path(self) -> QPainterPath:
        return path_of(self.shape)

    @cached_property
    def bounds(self) -> QRectF:
        return self.path.boundingRect()

    @cached_property
    def size(self) -> float:
        return max(self.bounds.width(), self.bounds.height())

    @cached_property
    def cloud_bounds(self) -> QRectF:
        return cloud_bounds(self.bounds)

    @cached_property
    def seats(self) -> list[Point]:
        """Where its name may go, the best first."""
        if isinstance(shape := self.shape, Belt):
            x, y = shape.centre
            reach = (shape.inner + shape.outer) / 2
            return [(x + reach * math.cos(a), y - reach * math.sin(a)) for a in map(math.radians, _ROUND_A_BELT)]
        if isinstance(shape, Circle):  # what it surrounds, often a smaller one, is in the middle
            x, y = shape.centre
            spots = [(0, 0), (0, -0.76), (0, 0.76), (0, -0.4), (0, 0.4), (-0.55, 0), (0.55, 0)]
            return [(x + across * shape.radius, y + down * shape.radius) for across, down in spots]
        box = self.bounds
        shares = (0.5, 0.41, 0.59, 0.32, 0.68, 0.23, 0.77, 0.14, 0.86, 0.05, 0.95)
        points = [(box.x() + box.width() * a, box.y() + box.height() * b) for a in shares for b in shares]
        inside = [point for point in points if self.path.contains(QPointF(*point))] or points[:1]
        x, y = (sum(axis) / len(inside) for axis in zip(*inside, strict=True))
        return sorted(inside, key=lambda point: math.hypot((point[0] - x) * 1.5, point[1] - y))[:40]


class Figures:
    def __init__(self, campaign: Campaign) -> None:
        self._kept: dict[str, Figure] = {}

    def update(self, edit: Edit) -> None:
        for change in edit.changes:
            if not change.after:
                self._kept.pop(change.record.id, None)

    def of(self, id: str, shape: Shape) -> Figure:
        figure = self._kept.get(id)
        if not figure or (figure.shape is not shape and figure.shape != shape):
            figure = self._kept[id] = Figure(shape)
        return figure


def outline(canvas: Canvas, figure: Figure) -> QPainterPath:
    """In pixels."""
    shape = figure.shape
    path = figure.path
    if isinstance(shape, Belt) and (lack := _THINNEST_BELT / canvas.camera.scale - shape.outer + shape.inner) > 0:
        path = path_of(Belt(shape.centre, max(shape.inner - lack / 2, 0), shape.outer + lack / 2))
    return canvas.to_pixels.map(path)


def paint_area(canvas: Canvas, area: Area, shape: Shape, *, body: bool = True) -> Label | None:
    """Its `body` is left out where `paint_body` has painted it already."""
    figure = canvas.campaign.index(Figures).of(area.id, shape)
    size = figure.size * canvas.camera.scale
    least, full = _detail_sizes(canvas)
    if size < 3 or (not body and size < least and area.kind != "territory" and area.known == "charted"):
        return None
    look = look_of(canvas, area)
    whole = canvas.to_pixels.mapRect(figure.cloud_bounds)
    if canvas.needs(whole.adjusted(-6, -6, 6, 6)):
        detail = ramp(size, least, full) if size > least else 0
        path = None
        if look.kind == "territory":
            path = outline(canvas, figure)
        if body or (detail and path is None):
            _paint_inside(canvas, area.id, look, figure, path, detail, cloud_too=body)
        if look.secrecy or detail or path is not None:
            _paint_edge(canvas, look, outline(canvas, figure) if path is None else path, size, detail)
    return _label(canvas, area.id, look, figure, size) if size >= least else None


def paint_body(canvas: Canvas, region: Region, stretch: float) -> bool:
    """Only its tint or its cloud, on a picture that may be stretched so far. False if that could not hold it."""
    figure = canvas.campaign.index(Figures).of(region.id, region.shape)
    look = look_of(canvas, region)
    whole = canvas.to_pixels.mapRect(figure.cloud_bounds)
    held = look.kind == "territory"
    if not canvas.rect.contains(whole) or not (held or _cloudiness(canvas, figure, stretch) == 1):
        return False
    _paint_inside(canvas, region.id, look, figure, outline(canvas, figure) if held else None, 0, cloud_too=True)
    return True


def _paint_inside(
    canvas: Canvas,
    id: str,
    look: Look,
    figure: Figure,
    territory: QPainterPath | None,
    detail: float,
    *,
    cloud_too: bool,
) -> None:
    painter = canvas.painter
    with canvas.saved(0.7) if look.secrecy == "hidden" else nullcontext():
        if territory is None:
            _paint_weather(canvas, id, look, figure, detail, cloud_too=cloud_too)
            return
        fill(painter, territory, colour(look.shade, 0.075))
        if not canvas.fast and figure.size * canvas.camera.scale > 150 and territory.elementCount() <= _FEW_CORNERS:
            painter.strokePath(territory, pen(look.shade, 6, 0.07))


def _paint_edge(canvas: Canvas, look: Look, path: QPainterPath, size: float, detail: float) -> None:
    if look.secrecy and size < _LONG_OUTLINE and not canvas.fast:
        canvas.painter.strokePath(path, pen(canvas.theme.secret, 1.3, 0.75, SECRET_DASH[look.secrecy]))
    elif look.secrecy:
        canvas.thread(path, canvas.theme.secret, 0.9, SECRET_DASH[look.secrecy])
    else:
        canvas.thread(path, look.shade, 0.6 if look.kind == "territory" else 0.3 * detail)


def _detail_sizes(canvas: Canvas) -> Point:
    """The pixels across at which an area's name, outline and motif begin, and at which they are whole."""
    return (80, 160) if canvas.fast else (50, 70) if canvas.sheet.view == "galaxy" else (12, 30)


def fill(painter: QPainter, path: QPainterPath, brush: QBrush | QColor) -> None:
    """With a hard edge, which is much quicker, and which an outline covers or is too faint to see."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.fillPath(path, brush)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _thickness(shape: Shape) -> float:
    return 1 - shape.inner / shape.outer if isinstance(shape, Belt) else 1.0


def _cloudiness(canvas: Canvas, figure: Figure, stretch: float = 1.0) -> float:
    """Stretching a picture over the whole view would take a third of a frame, so from close by a mist takes over."""
    size = figure.size * canvas.camera.scale * stretch
    largest = 520 if canvas.fast else 2400
    return 0 if _thickness(figure.shape) <= 0.05 else 1 if size < largest * 0.7 else ramp(size, largest, largest * 0.7)


def _paint_weather(canvas: Canvas, id: str, look: Look, figure: Figure, detail: float, *, cloud_too: bool) -> None:
    kind = look.kind
    shade = look.shade
    size = figure.size * canvas.camera.scale
    whole = canvas.to_pixels.mapRect(figure.cloud_bounds)
    cloudy = _cloudiness(canvas, figure)
    strength = (0.42 if kind == "nebula" else 0.3) * (1 if canvas.theme.dark else 0.8)
    with canvas.rastered(whole) as painter:
        opacity = painter.opacity()
        if cloudy and cloud_too:
            side = 32 if size < 32 else 64 if size < 64 and canvas.fast else 128 if size < 400 else 256
            if (shade, side) not in figure.clouds:
                figure.clouds[shade, side] = cloud(figure.path, shade, side, 0.05 * _thickness(figure.shape), id)
            painter.setOpacity(opacity * cloudy * strength)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not canvas.fast or size >= 100)
            painter.drawImage(whole, figure.clouds[shade, side])
        for mist, share in ((0.0, cloudy * detail), (strength, 1 - cloudy)) if detail or cloudy < 1 else ():
            if share:
                brush, period = motif(kind, shade, canvas.ratio, mist)
                anchor = whole.center() * canvas.ratio
                painter.setOpacity(opacity * share)
                painter.setBrushOrigin(QPointF(round(anchor.x()) % period, round(anchor.y()) % period) / canvas.ratio)
                fill(painter, outline(canvas, figure), brush)


def _label(canvas: Canvas, id: str, look: Look, figure: Figure, size: float) -> Label | None:
    camera = canvas.camera
    seats: Sequence[Point] = _Seats(figure.seats, camera)
    if look.kind == "territory":
        style = Style(round((14 if size > 260 else 11) * canvas.trim**0.4), look.ink, True, 2.0)
    else:
        style = Style(12, look.ink, False, 0.5)
        bounds = canvas.to_pixels.mapRect(figure.bounds)
        drop = 20 if look.note else 13
        outside = [(bounds.center().x(), bounds.bottom() + drop), (bounds.center().x(), bounds.top() - drop)]
        seats = (*outside, *seats) if size < 130 else (*seats, *outside)
    if size > camera.height and not _any_seen(camera, seats):  # from within, it is named at the top
        spots = [(camera.width * share, y) for y in (56, 96, camera.height - 90) for share in (0.5, 0.25, 0.75)]
        seats = tuple([spot for spot in spots if figure.path.contains(QPointF(*camera.to_world(spot)))])
    return Label(id, look.name, style, centres=seats, note=look.note) if seats else None


@dataclass(frozen=True, slots=True)
class _Seats(Sequence[Point]):
    """In pixels, each worked out when it is tried. The first is mostly free."""

    world: list[Point]
    camera: Camera

    def __len__(self) -> int:
        return len(self.world)

    def __getitem__(self, index: Any) -> Any:
        return self.camera.to_pixel(self.world[index])

    def __iter__(self) -> Iterator[Point]:
        return map(self.camera.to_pixel, self.world)


def _any_seen(camera: Camera, seats: Sequence[Point]) -> bool:
    if not isinstance(seats, _Seats):
        return any(map(camera.sees, seats))
    left, top, right, bottom = camera.box()
    return any(left <= x <= right and top <= y <= bottom for x, y in seats.world)
