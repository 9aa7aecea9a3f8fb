"""The order in which Tab visits a window's parts.

Qt keeps them in the order they were made, but the panels remake their parts with every plot.
"""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget


def order_as_laid_out(window: QWidget) -> None:
    for one, following in pairwise(_stops(window)):
        QWidget.setTabOrder(one, following)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
        yield widget
    children = [one for one in widget.children() if isinstance(one, QWidget) and one.isVisible() and not one.isWindow()]
    laid_out = {one: rank for rank, one in enumerate(_widgets_in(widget.layout()))}
    for child in sorted(children, key=lambda one: (laid_out.get(one, len(laid_out)), one.y(), one.x())):
        yield from _stops(child)


def _widgets_in(layout: QLayout | None) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count())) if layout else ()):
        if widget := item.widget():
            yield widget
        else:
            yield from _widgets_in(item.layout())
