"""Qt's colours and pens, shared among all that paints, beside the theme's hues that they are made from."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

from navigator.render.draw.theme import Dash

NO_PEN, NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush


@lru_cache(maxsize=2048)
def colour(name: str, alpha: float = 1.0) -> QColor:
    shade = QColor(name)
    shade.setAlphaF(min(max(alpha, 0), 1))
    return shade


@lru_cache(maxsize=2048)
def pen(name: str, width: float = 1.0, alpha: float = 1.0, dash: Dash = ()) -> QPen:
    cap = Qt.PenCapStyle.FlatCap if dash else Qt.PenCapStyle.RoundCap
    line = QPen(colour(name, alpha), width, Qt.PenStyle.SolidLine, cap, Qt.PenJoinStyle.RoundJoin)
    if dash:
        line.setDashPattern([length / (width or 1) for length in dash])
    return line


def ramp(value: float, none: float, full: float) -> float:
    """From 0 at `none` to 1 at `full`, in steps coarse enough for pens to be shared. Detail fades by it."""
    return round(min(max((value - none) / (full - none), 0), 1) * 20) / 20
