"""A grid of buttons for whatever can be done at the moment, two to a row where their words fit."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from navigator.play.fleet import Act
from navigator.ui.widgets import button, clear

_HALF_A_ROW = 100  # pixels of text that a button has room for, with two to a row in the narrowest panel


class ActButtons(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._acts: list[Act] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)

    def show_acts(self, acts: list[Act]) -> None:
        before = self._acts
        self._acts = acts
        if [one.label for one in before] != [one.label for one in acts]:
            clear(self._grid)
            fits = all(self.fontMetrics().horizontalAdvance(act.label) <= _HALF_A_ROW for act in acts)
            for index, act in enumerate(acts):
                made = button(act.label, partial(self._run, index), symbol=act.symbol, hint=act.label)
                made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                self._grid.addWidget(made, *divmod(index, 2 if fits else 1))
        self.setVisible(bool(acts))

    def _run(self, index: int) -> None:
        self.window().setFocus()
        self._acts[index].run()
