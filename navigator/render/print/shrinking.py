"""Scaling pictures down until they fit in so many bytes."""

import math
from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from navigator.render.draw.images import decoded, encoded, is_opaque

_SMALLEST_SIDE = 64
_A_LITTLE_LESS = 0.92  # so that the next try is likely to be the last


def shrunk_to_fit(pictures: Mapping[str, bytes], room: int) -> dict[str, bytes]:
    """The small ones stay as they are, and the large ones share the room that those leave."""
    fitted = {}
    for done, (id, data) in enumerate(sorted(pictures.items(), key=lambda pair: len(pair[1]))):
        share = room // (len(pictures) - done)
        fitted[id] = data if len(data) <= share else _shrunk(data, share)
        room -= len(fitted[id])
    return fitted


def _shrunk(data: bytes, room: int) -> bytes:
    whole = decoded(data).convertToFormat(QImage.Format.Format_ARGB32)
    if whole.isNull():
        return b""
    opaque = is_opaque(whole)
    image = whole
    while len(written := encoded(image, lossy=opaque)) > room and image.width() > _SMALLEST_SIDE:
        width = int(image.width() * math.sqrt(max(room, 1) / len(written)) * _A_LITTLE_LESS)
        image = whole.scaledToWidth(max(width, _SMALLEST_SIDE), Qt.TransformationMode.SmoothTransformation)
    return written
