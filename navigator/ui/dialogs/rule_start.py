"""The rule editor's first question."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from navigator.campaign.parts.own_rule import Rule
from navigator.campaign.records import Settings
from navigator.homebrew.starters import blank_rule, starters
from navigator.ui.widgets import button, column, label, row

_CARD = 340, 68


class StartPage(QWidget):
    def __init__(self, settings: Settings, start: Callable[[Rule], None], *others: QPushButton) -> None:
        """`others` are further ways on, such as opening a file."""
        super().__init__()
        grid = QGridLayout()
        grid.setSpacing(10)
        self.cards: dict[str, QPushButton] = {}
        for at, starter in enumerate(starters(settings)):
            card = self.cards[starter.title] = button("", partial(start, starter.rule), role="choice")
            card.setAccessibleName(starter.title)
            card.setAccessibleDescription(starter.example)
            lines = label(starter.title, "title", wrap=False), label(starter.example, "muted", wrap=False)
            for line in lines:
                line.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            card.setLayout(column(*lines, spacing=2, margin=12))
            card.setFixedSize(*_CARD)
            grid.addWidget(card, *divmod(at, 2))
        self.blank = button("A blank form", partial(start, blank_rule(settings)), symbol="file")
        question = label("Which of these is most like your game?", "figure")
        promise = label("You can change any part of it afterwards.", "muted")
        middle = column(None, question, promise, grid, row(self.blank, *others, None), None, spacing=14)
        self.setLayout(row(None, middle, None))
