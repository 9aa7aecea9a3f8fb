"""Paints a campaign through a camera."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from navigator.campaign.campaign import Campaign
from navigator.render.camera import Box, Camera
from navigator.render.scene import Overlay, Sheet
from navigator.render.spots import place_spots
from navigator.render.theme import Theme

NOTHING = Overlay()


def margins(campaign: Campaign, sheet: Sheet, width: float, text_scale: float = 1.0) -> Box:
    return (40, 40, 40, 50)


def paint(
    painter: QPainter,
    campaign: Campaign,
    sheet: Sheet,
    camera: Camera,
    theme: Theme,
    overlay: Overlay = NOTHING,
    text_scale: float = 1.0,
) -> None:
    painter.fillRect(QRectF(0, 0, camera.width, camera.height), QColor(theme.space))
    painter.setPen(QColor(theme.text))
    for spot in place_spots(campaign, sheet, camera):
        painter.drawEllipse(QPointF(*spot.pixel), spot.radius, spot.radius)


class Easel:
    def paint(self, *args) -> None:
        paint(*args)
