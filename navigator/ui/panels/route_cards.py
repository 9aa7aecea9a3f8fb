"""The routes on offer, or the destinations being compared, one to a row."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QStyle, QStyleOptionButton, QWidget

from navigator.campaign.campaign import Campaign
from navigator.figures import dotted
from navigator.players.advice import Option
from navigator.render.draw.theme import font
from navigator.travel.fly.fleet.intercepts import bound_for
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.words.choices import RouteSummary, destination_card, route_cards
from navigator.travel.words.totals import extent, totals
from navigator.ui.style import current_theme
from navigator.ui.widgets import column, literal, tip

_LINE = 16  # pixels
_MARGIN = 8
_ROOM = 294  # for a line of text, in the narrowest panel
_LEFT, _RIGHT = (
    side | Qt.AlignmentFlag.AlignVCenter for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)


class RouteCard(QPushButton):
    """A name and its figures; and beneath them any risk, any lesser detail, and whether only the GM knows of it."""

    def __init__(self) -> None:
        super().__init__()
        self.name = ""
        self.card = RouteSummary("")
        self.secret = False
        self.setProperty("role", "route")
        self.setCheckable(True)
        self.setAutoDefault(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_option(self, name: str, card: RouteSummary, option: Option) -> None:
        self.name = name
        self.card = card
        self.secret = option.secret
        title = f"{name} (GM only)" if option.secret else name
        self.setText(literal(dotted(title, card.figures, card.risk and f"⚠ {card.risk}", card.detail)))
        whole = [option.label, str(totals(option.truth)), extent(option.truth).capitalize(), card.detail]
        self.setToolTip(tip("\n".join(filter(None, whole))))
        self.setAccessibleName(self.text())
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(120, _LINE * (1 + len(self._lower_lines())) + 10)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        frame = QStyleOptionButton()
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

            taken = write(self.card.figures, first, _RIGHT, theme.text)
            shade = theme.accent if self.isChecked() else theme.text
            write(self.name, first.adjusted(0, 0, -taken, 0), _LEFT, shade, bold=True)
            for row, (text, colour) in enumerate(self._lower_lines(), 1):
                write(text, first.translated(0, row * _LINE), _LEFT, getattr(theme, colour))

    def _lower_lines(self) -> list[tuple[str, str]]:
        """Each with the name of its colour in the theme. Risks that would not fit on one line get one each."""
        risks = self.card.risks
        lines: list[tuple[str, str]] = [(f"⚠ {risk.text}", risk.tone) for risk in risks]
        if risks and QFontMetrics(font(12)).horizontalAdvance(f"⚠ {self.card.risk}") <= _ROOM:
            lines = [(f"⚠ {self.card.risk}", risks[0].tone)]
        lines += [(self.card.detail, "muted")] if self.card.detail else []
        return lines + ([("GM only", "secret")] if self.secret else [])


class RouteCards(QWidget):
    def __init__(self, choose: Callable[[int], None]) -> None:
        super().__init__()
        self.cards: list[RouteCard] = []
        self._choose = choose
        self._rows = column(spacing=3)
        self.setLayout(self._rows)
        self.hide()

    def show_options(self, campaign: Campaign, options: Sequence[Option], chosen: int, *, comparing: bool) -> None:
        """A lone route needs no card."""
        options = options if len(options) > 1 or comparing else []
        routes = [option.truth for option in options]
        if comparing:
            names = [bound_for(campaign, route.course) for route in routes]
            cards = [destination_card(route) for route in routes]
        else:
            names = [_name(option, routes) for option in options]
            cards = route_cards(routes)
        while len(self.cards) < len(options):
            card = RouteCard()
            card.clicked.connect(partial(self._clicked, len(self.cards)))
            self._rows.addWidget(card)
            self.cards.append(card)
        for index, card in enumerate(self.cards):
            if index < len(options):
                card.show_option(names[index], cards[index], options[index])
                card.setChecked(index == chosen)
            card.setVisible(index < len(options))
        self.setVisible(bool(options))

    def _clicked(self, index: int, checked: bool = False) -> None:
        self._choose(index)


def _name(option: Option, routes: Sequence[Itinerary]) -> str:
    """The fastest route is the fastest if every roll passes. One that is planned to be slower may get there sooner."""
    own = option.truth
    slower = (route for route in routes if route.hours > own.hours and totals(route).time != totals(own).time)
    is_beaten = any((route.endings.likely_hours or math.inf) < (own.endings.likely_hours or 0) for route in slower)
    return "Fastest with luck" if is_beaten and "time" in own.goals else option.short_label
