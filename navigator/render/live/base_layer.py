"""The picture that a live view keeps of its map."""

import numpy as np
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage

_EDGE = 8  # dust and lines stop a little short at the picture's edge, so that is painted anew with a bare strip


class BaseLayer:
    """It lies in a longer run of memory, so that a slide moves where it starts rather than every pixel."""

    def __init__(self, width: int = 1, height: int = 1) -> None:
        self.width, self.height = width, height
        self._pixels = np.zeros(2 * width * height, np.uint32)
        self._start = self._middle = width * height // 2
        self.image = self._picture()

    def can_slide(self, right: int, down: int) -> bool:
        return max(abs(right), abs(down)) < min(self.width, self.height) / 3

    def slide(self, right: int, down: int) -> list[QRect]:
        """Returns the strips that are left bare: one down a side, and one along the top or the bottom."""
        size = self.width * self.height
        by = down * self.width + right
        if not 0 <= self._start - by <= size:
            self._pixels[self._middle : self._middle + size] = self._pixels[self._start : self._start + size]
            self._start = self._middle
        self._start -= by
        self.image = self._picture()
        wide, high = abs(right) + _EDGE, abs(down) + _EDGE
        return [
            QRect(0 if right > 0 else self.width - wide, 0, wide, self.height),
            QRect(0, 0 if down > 0 else self.height - high, self.width, high),
        ]

    def _picture(self) -> QImage:
        return QImage(self._pixels[self._start :].data, self.width, self.height, QImage.Format.Format_RGB32)
