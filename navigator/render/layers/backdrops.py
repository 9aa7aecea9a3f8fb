"""Pictures behind a map."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Backdrop
from navigator.geometry.backdrops import backdrops_on, box_of
from navigator.geometry.camera import Camera
from navigator.geometry.scene import Sheet
from navigator.render.draw.images import decoded


def paint_backdrops(painter: QPainter, campaign: Campaign, sheet: Sheet, camera: Camera, ratio: float) -> None:
    if "backdrops" in campaign.settings.style.layers_off:
        return
    for backdrop in backdrops_on(campaign, sheet):
        left, top, right, bottom = box_of(campaign, backdrop)
        whole = QRectF(*camera.to_pixel((left, top)), (right - left) * camera.scale, (bottom - top) * camera.scale)
        shown = whole & QRectF(0, 0, camera.width, camera.height)
        sizes = _sizes(campaign, backdrop)
        if shown.isEmpty() or sizes[0].isNull():
            continue
        image = next((size for size in reversed(sizes) if size.width() >= whole.width() * ratio), sizes[0])
        across, down = image.width() / whole.width(), image.height() / whole.height()
        part = shown.translated(-whole.topLeft())
        painter.setOpacity(backdrop.opacity)
        source = QRectF(part.x() * across, part.y() * down, part.width() * across, part.height() * down)
        painter.drawImage(shown, image, source)
        painter.setOpacity(1)


def _sizes(campaign: Campaign, backdrop: Backdrop) -> list[QImage]:
    picture = campaign.pictures.get(backdrop.picture)
    return _halvings(picture.data if picture else b"")


@lru_cache(maxsize=8)
def _halvings(data: bytes) -> list[QImage]:
    """Largest first. Qt samples only four pixels as it shrinks, which shimmers beyond half size."""
    sizes = [decoded(data).convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)]
    while min(sizes[-1].width(), sizes[-1].height()) > 128:
        sizes.append(sizes[-1].scaledToWidth(sizes[-1].width() // 2, Qt.TransformationMode.SmoothTransformation))
    return sizes
