"""The import dialog's question: each way to read the files as a small map, to choose between."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Track
from navigator.files.importers.readings import tally
from navigator.files.importers.result import Reading
from navigator.geometry.scene import DrawnRoute, Overlay, Sheet
from navigator.render.print.pictures import png
from navigator.ui.dialogs.export_parts import PicturePane
from navigator.ui.style import current_theme
from navigator.ui.widgets import boxed, button, clear, column, label, row

_ACROSS = 3
_SIZE = (440, 480)
_MOST_STRESSED = 300


class ReadingsPane(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.question = label("", "warning")
        self.buttons: list[QPushButton] = []
        self._grid = QGridLayout()
        self.setLayout(layout := column(self.question, self._grid, spacing=8, margin=10))
        layout.setStretchFactor(self._grid, 1)

    def show_readings(self, question: str, readings: Sequence[Reading]) -> None:
        self.question.setText(f"{question} {'Which is right?' if len(readings) > 1 else 'Is this right?'}")
        clear(self._grid)
        self.buttons = []
        for at, reading in enumerate(readings):
            self._grid.addWidget(self._card(reading, len(readings)), *divmod(at, _ACROSS))
        for across in range(_ACROSS):
            self._grid.setColumnStretch(across, int(across < len(readings)))

    def _card(self, reading: Reading, among: int) -> QWidget:
        size = _SIZE if among <= _ACROSS else (_SIZE[0], _SIZE[1] // 2)
        picture = PicturePane()
        campaign = reading.imported.campaign
        picture.show_bytes(png(campaign, Sheet(), size, current_theme(), furniture=False, overlay=_lanes_of(campaign)))
        choose = button("Choose", partial(self.chosen.emit, reading))
        choose.setAccessibleName(f"Choose: {reading.mend.title}")
        self.buttons.append(choose)
        title = label(reading.mend.title)
        title.setAlignment(Qt.AlignmentFlag.AlignTop)
        foot = row(counts := label(tally(reading), "small"), choose)
        foot.setStretchFactor(counts, 1)
        card = column(picture, title, foot, spacing=4, margin=8)
        card.setStretchFactor(picture, 1)
        return boxed(card, "card")


def _lanes_of(campaign: Campaign) -> Overlay:
    """Readings often differ in nothing but their lanes, which are too faint to compare on a small map."""
    lanes = campaign.lanes.values() if len(campaign.lanes) <= _MOST_STRESSED else ()
    ends = ((campaign.systems[lane.a], campaign.systems[lane.b]) for lane in lanes)
    return Overlay(tuple(DrawnRoute(Track(view="galaxy", points=((a.x, a.y), (b.x, b.y))), "logged") for a, b in ends))
