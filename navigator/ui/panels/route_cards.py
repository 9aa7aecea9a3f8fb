"""The routes on offer, one to a row."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QStyle, QStyleOptionButton, QWidget

from navigator.players.advice import Option
from navigator.render.draw.theme import font
from navigator.travel.words.totals import extent, totals
from navigator.ui.style import current_theme
from navigator.ui.widgets import column, literal, tip

_LINE = 16  # pixels
_MARGIN = 8
_LEFT, _RIGHT = (
    side | Qt.AlignmentFlag.AlignVCenter for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)


class RouteCard(QPushButton):
    """A route's name and totals, and beneath them any risk to the ship, and whether only the GM knows of it."""

    def __init__(self) -> None:
        super().__init__()
        self.name = self.figures = self.danger = self.secret = ""
        self.setProperty("role", "route")
        self.setCheckable(True)
        self.setAutoDefault(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_option(self, option: Option) -> None:
        words, refused = totals(option.truth), bool(option.truth.refusal)
        self.name = option.short_label
        # The planned time, since that is what the fastest is fastest by.
        self.figures = " · ".join(filter(None, ["Refused" if refused else words.verdict, words.time, words.fuel]))
        self.danger = f"⚠ {words.danger}" if words.danger else ""
        self.secret = "GM only" if option.secret else ""
        title = option.label + (" (GM only)" if option.secret else "")
        self.setText(literal(" · ".join(filter(None, [title, self.figures, self.danger]))))
        self.setToolTip(tip("\n".join(filter(None, [title, str(words), extent(option.truth).capitalize()]))))
        self.setAccessibleName(self.text())
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(120, _LINE * (2 if self.danger or self.secret else 1) + 10)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, frame = current_theme(), QStyleOptionButton()
        self.initStyleOption(frame)
        first = QRect(_MARGIN, 5, self.width() - 2 * _MARGIN, _LINE)
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButtonBevel, frame, painter, self)

            def write(text: str, line: QRect, side: Qt.AlignmentFlag, colour: str, *, bold: bool = False) -> int:
                painter.setFont(font(12, bold))
                painter.setPen(QColor(colour))
                fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, line.width())
                painter.drawText(line, side, fitted)
                return painter.fontMetrics().horizontalAdvance(fitted) + _MARGIN

            second = first.translated(0, _LINE)
            taken = write(self.name, first, _LEFT, theme.accent if self.isChecked() else theme.text, bold=True)
            write(self.figures, first.adjusted(taken, 0, 0, 0), _RIGHT, theme.text if self.isChecked() else theme.muted)
            taken = write(self.secret, second, _LEFT, theme.secret)
            write(self.danger, second.adjusted(taken, 0, 0, 0), _RIGHT, theme.danger)


class RouteCards(QWidget):
    def __init__(self, choose: Callable[[int], None]) -> None:
        super().__init__()
        self.cards: list[RouteCard] = []
        self._choose = choose
        self._rows = column(spacing=3)
        self.setLayout(self._rows)
        self.hide()

    def show_options(self, options: Sequence[Option], chosen: int) -> None:
        """A lone route needs no card."""
        options = options if len(options) > 1 else []
        while len(self.cards) < len(options):
            card = RouteCard()
            card.clicked.connect(partial(self._clicked, len(self.cards)))
            self._rows.addWidget(card)
            self.cards.append(card)
        for index, card in enumerate(self.cards):
            if index < len(options):
                card.show_option(options[index])
                card.setChecked(index == chosen)
            card.setVisible(index < len(options))
        self.setVisible(bool(options))

    def _clicked(self, index: int, checked: bool = False) -> None:
        self._choose(index)
