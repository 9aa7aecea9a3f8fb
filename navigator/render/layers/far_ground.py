"""From far off, a large galaxy's clouds and the tints of its territories are painted once, into its glow."""

from collections.abc import Container

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from navigator.campaign.space.importance import Same
from navigator.geometry.backdrops import backdrops_on
from navigator.geometry.camera import Camera
from navigator.geometry.culling import regions_in
from navigator.render.draw.canvas import SMOOTH, Canvas, fill_round
from navigator.render.draw.pens import colour
from navigator.render.layers.area_looks import layer_of
from navigator.render.layers.areas import paint_body
from navigator.render.layers.glow import glow_of

_MOST_STRETCH = 2.1  # past which the picture's pixels would show in a cloud


def paint_far_ground(canvas: Canvas) -> Container[str]:
    """Space itself, and the glow. Returns the regions whose bodies have been painted with it."""
    campaign = canvas.campaign
    painter = canvas.painter
    if not (glow := glow_of(canvas)):
        painter.fillRect(canvas.rect.toAlignedRect(), colour(canvas.theme.space))
        return ()
    picture, within = glow
    bodies = frozenset[str]()
    whole = canvas.to_pixels.mapRect(within)
    sharp = whole.width() * canvas.ratio <= _MOST_STRETCH * picture.width()
    if canvas.fast and sharp and not canvas.poster and not backdrops_on(campaign, canvas.sheet):
        given = Same(picture), campaign.settings.style, canvas.for_players
        picture, bodies = campaign.derived(
            "far ground", ("regions", "factions"), lambda: _with_bodies(canvas, *glow), given
        )
    with canvas.saved():
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        fill_round(painter, whole if canvas.fast else QRectF(), canvas.rect, canvas.theme.space)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not canvas.fast)
        painter.drawImage(whole, picture)
    return bodies


def _with_bodies(canvas: Canvas, glow: QImage, within: QRectF) -> tuple[QImage, frozenset[str]]:
    campaign = canvas.campaign
    picture = glow.copy()
    side = glow.width()
    camera = Camera((within.center().x(), within.center().y()), side / within.width(), side, side)
    with QPainter(picture) as painter:
        painter.setRenderHints(SMOOTH)
        whole = Canvas(painter, campaign, canvas.sheet, camera, canvas.theme)
        regions = [one for one in regions_in(campaign, camera.box()) if canvas.shows(layer_of(one))]
        return picture, frozenset(one.id for one in regions if paint_body(whole, one, _MOST_STRETCH))
