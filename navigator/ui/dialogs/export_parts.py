"""The panes that preview what a dialog will write or read: a picture, a table and a list of what is new."""

import csv
import io
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QListWidget, QTableWidget, QTableWidgetItem, QWidget

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Lane, Record, Thing
from navigator.campaign.space.whereabouts import title_of
from navigator.figures import number
from navigator.files.csv_cells import unguarded
from navigator.players.handouts import newly_revealed

_MOST_ROWS = 200  # in any list here; a galaxy may have a hundred thousand
_FIRST = {"systems": 0, "places": 1, "terrain": 2, "regions": 3, "lanes": 5}  # any other kind comes before lanes


class PicturePane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pixmap = QPixmap()

    def show_bytes(self, data: bytes) -> None:
        self.pixmap = QPixmap()
        self.pixmap.loadFromData(data)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.pixmap.isNull():
            ratio = self.devicePixelRatioF()
            keep = Qt.AspectRatioMode.KeepAspectRatio
            shown = self.pixmap.scaled(self.size() * ratio, keep, Qt.TransformationMode.SmoothTransformation)
            shown.setDevicePixelRatio(ratio)
            spare = self.size() - shown.deviceIndependentSize().toSize()
            with QPainter(self) as painter:
                painter.drawPixmap(spare.width() // 2, spare.height() // 2, shown)


class TablePane(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.verticalHeader().hide()
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)

    def show_csv(self, data: bytes) -> None:
        # Cut short, since the csv module refuses a very long field.
        text = data.decode("utf-8-sig")[:100_000]
        header, *rows = islice(csv.reader(io.StringIO(text, newline="")), _MOST_ROWS)
        self.setColumnCount(len(header))
        self.setHorizontalHeaderLabels(header)
        self.setRowCount(len(rows))
        for down, cells in enumerate(rows):
            for across, cell in enumerate(cells):
                self.setItem(down, across, QTableWidgetItem(" ".join(unguarded(cell).split())[:60]))
        self.resizeColumnsToContents()


def listing(name: str, lines: list[str], most: int = _MOST_ROWS) -> QListWidget:
    """A list that is only read. Past `most` lines, it says how many more there are."""
    made = QListWidget()
    made.setAccessibleName(name)
    made.setSelectionMode(QListWidget.SelectionMode.NoSelection)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setWordWrap(True)
    made.addItems(lines[:most])
    if len(lines) > most:
        made.addItem(f"and {number(len(lines) - most)} more")
    return made


def news(campaign: Campaign) -> list[str]:
    """What is newly revealed, by kind and then by name."""
    lines = [(_FIRST.get(record.table, 4), _line(campaign, record)) for record in newly_revealed(campaign)]
    return [line for _, line in sorted(lines, key=lambda pair: (pair[0], pair[1].casefold()))]


def _line(campaign: Campaign, record: Record) -> str:
    title = title_of(record)
    if isinstance(record, Lane) and not record.name:
        title = " – ".join(title_of(campaign.systems[end]) for end in (record.a, record.b))
    elif system := campaign.systems.get(getattr(record, "system", "")):
        title += f", in {title_of(system)}"
    detected = isinstance(record, Thing) and record.known == "detected"
    return f"{type(record).__name__}: {title}{' (only detected)' if detected else ''}"
