"""The layout of the GM's window: the desk of panes round the map, and any page that covers it."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QSplitter, QStackedWidget, QTabWidget, QWidget

from navigator.ui.shell.preferences import Preferences
from navigator.ui.widgets import boxed, column


class Panes(QStackedWidget):
    def __init__(self, left: QWidget, brushes: QWidget, map: QWidget, log: QWidget, side: QWidget) -> None:
        super().__init__()
        self._map = map
        self._cover: QWidget | None = None
        self._optional = {"places": left, "log": log}
        side.setMinimumWidth(340)
        self._middle = middle = column(brushes, map, spacing=0)
        middle.setStretch(1, 1)  # or a tall window gives the brushes half of its extra height
        chart = boxed(middle)
        upper = _splitter(Qt.Orientation.Horizontal, {left: 190, chart: 730}, chart)
        main = _splitter(Qt.Orientation.Vertical, {upper: 540, log: 118}, upper)
        main.setStretchFactor(0, 2)  # a taller window also shows more of the log
        main.setStretchFactor(1, 1)
        whole = _splitter(Qt.Orientation.Horizontal, {main: 920, side: 360}, main)
        self._splitters = {"upper": upper, "main": main, "whole": whole}
        self._column = column(whole, spacing=0, grow=0)
        self.desk = boxed(self._column)
        self.addWidget(self.desk)

    def put_on_top(self, bar: QWidget) -> None:
        self._column.insertWidget(0, bar)

    def put_under_map(self, bar: QWidget) -> None:
        self._middle.insertWidget(self._middle.indexOf(self._map) + 1, bar)

    def cover(self, page: QWidget) -> None:
        """Until `show_desk`."""
        self.show_desk()
        self._cover = page
        self.setCurrentIndex(self.addWidget(page))

    def show_desk(self) -> None:
        if page := self._cover:
            self._cover = None
            self.setCurrentWidget(self.desk)
            self.removeWidget(page)
            page.deleteLater()
            self._map.setFocus()

    def restore(self, preferences: Preferences) -> None:
        for name in self._optional.keys() & preferences.hidden:
            self._optional[name].hide()
        for name, splitter in self._splitters.items():
            splitter.restoreState(QByteArray(preferences.layout.get(name, b"")))

    def store(self, preferences: Preferences) -> None:
        preferences.layout |= {name: bytes(one.saveState().data()) for name, one in self._splitters.items()}
        preferences.hidden = [name for name, panel in self._optional.items() if panel.isHidden()]


def tabs(pages: dict[str, QWidget]) -> QTabWidget:
    made = QTabWidget(documentMode=True)
    made.tabBar().setDrawBase(False)
    made.tabBar().setAccessibleName(", ".join(pages))
    for title, page in pages.items():
        made.addTab(page, title)
    return made


def _splitter(direction: Qt.Orientation, sizes: dict[QWidget, int], growing: QWidget) -> QSplitter:
    splitter = QSplitter(direction, handleWidth=1, childrenCollapsible=False)
    for index, part in enumerate(sizes):
        splitter.addWidget(part)
        splitter.setStretchFactor(index, int(part is growing))
    splitter.setSizes(list(sizes.values()))
    return splitter
