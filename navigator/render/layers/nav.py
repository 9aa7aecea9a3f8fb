"""The nav map: a hundred squares each way, with 00x00 at the top left."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath

from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import NAV_SQUARES
from navigator.figures import nearest
from navigator.geometry.projection import NAV_BOX, on_nav_map
from navigator.render.draw.canvas import Canvas
from navigator.render.draw.pens import NO_BRUSH, colour, pen, ramp
from navigator.render.draw.textures import motif
from navigator.render.draw.theme import mix
from navigator.render.labels.placement import Layout
from navigator.render.layers.area_looks import look_of
from navigator.render.layers.backdrops import paint_backdrops
from navigator.render.layers.interior import paint_places, paint_terrain, system_wide


def map_rect(canvas: Canvas) -> QRectF:
    return QRectF(QPointF(*canvas.camera.to_pixel(NAV_BOX[:2])), QPointF(*canvas.camera.to_pixel(NAV_BOX[2:])))


def paint_nav(canvas: Canvas, layout: Layout) -> None:
    painter = canvas.painter
    theme = canvas.theme
    camera = canvas.camera
    rect = map_rect(canvas)
    shown = rect & canvas.rect
    if theme.dark:
        painter.fillRect(shown, colour(mix(theme.space, theme.raised, 0.3)))
    paint_backdrops(painter, canvas.campaign, canvas.sheet, camera, canvas.ratio)
    paint_haze(canvas, shown)
    edges = np.arange(NAV_SQUARES + 1) - 0.5
    xs, ys = camera.pixels(np.column_stack([edges, edges])).T
    canvas.rules(xs, ys, shown, theme.muted, 0.035 * ramp(camera.scale, 3, 6) + 0.075 * ramp(camera.scale, 7, 24))
    canvas.rules(xs[::10], ys[::10], shown, theme.muted, 0.15)
    with canvas.saved():
        painter.setClipRect(rect.toAlignedRect() & canvas.rect.toAlignedRect(), Qt.ClipOperation.IntersectClip)
        terrain = paint_terrain(canvas)
    _paint_frame(canvas, rect)
    paint_places(canvas, layout)
    layout.labels += terrain


def paint_haze(canvas: Canvas, within: QRectF) -> None:
    """Terrain that fills the system."""
    for terrain in [one for one in system_wide(canvas.campaign, canvas.sheet.system) if not one.shape][:2]:
        with canvas.rastered(within) as painter:
            painter.setOpacity(0.4)
            painter.setBrushOrigin(
                QPointF((QPointF(*canvas.camera.to_pixel((0, 0))) * canvas.ratio).toPoint()) / canvas.ratio
            )
            painter.fillRect(within, motif(*look_of(canvas, terrain)[:2], canvas.ratio, 0.4)[0])


def _paint_frame(canvas: Canvas, rect: QRectF) -> None:
    xs, ys = np.array([rect.left(), rect.right()]), np.array([rect.top(), rect.bottom()])
    canvas.rules(xs, ys, rect & canvas.rect, canvas.theme.muted, 0.3)
    corners = QPainterPath()
    for x, across in zip(xs, (14, -14), strict=True):
        for y, down in zip(ys, (14, -14), strict=True):
            corners.moveTo(x + across, y)
            corners.lineTo(x, y)
            corners.lineTo(x, y + down)
    canvas.painter.strokePath(corners, pen(canvas.theme.accent, 2, 0.7))


def paint_cursor(canvas: Canvas, cursor: Point) -> None:
    """The square under the cursor, with its row and column running out to the rulers."""
    if not on_nav_map(cursor):
        return
    painter = canvas.painter
    accent = canvas.theme.accent
    side = canvas.camera.scale
    rect = map_rect(canvas)
    x, y = canvas.camera.to_pixel((nearest(cursor[0]) - 0.5, nearest(cursor[1]) - 0.5))
    for band in (QRectF(x, rect.top(), side, y - rect.top()), QRectF(rect.left(), y, x - rect.left(), side)):
        painter.fillRect(band & canvas.rect, colour(accent, 0.05))
    painter.fillRect(QRectF(x, y, side, side), colour(accent, 0.3 - 0.2 * ramp(side, 8, 40)))
    painter.setPen(pen(accent, 1, 0.9))
    painter.setBrush(NO_BRUSH)
    painter.drawRect(QRectF(x, y, side, side))
