"""The welcome screen: the samples, recent files and ways to begin."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from navigator.bundled import bundled
from navigator.files.samples import FIRST_SAMPLE, SAMPLES, load_sample, rules_of
from navigator.ui.shell.file_actions import FileActions
from navigator.ui.widgets import boxed, button, column, label, row, scrolling


class Welcome(QWidget):
    def __init__(self, files: FileActions, trigger: Callable[[str], None]) -> None:
        super().__init__()
        logo = label(wrap=False)
        title = label("Star-Map Navigator", wrap=False)
        logo.setPixmap(QIcon(str(bundled("resources", "icon.svg"))).pixmap(56, 56))
        title.setStyleSheet("font-size: 26px; font-weight: 600;")
        motto = label(
            "Plot a route, read the odds, roll it, and show the players only what they know.", "muted", wrap=False
        )
        samples = column(label("SAMPLES", "heading"), spacing=8)
        self.cards: dict[str, QPushButton] = {}
        for name in sorted(SAMPLES, key=lambda name: name != FIRST_SAMPLE):
            settings = load_sample(name).settings
            rules = rules_of(name)
            self.cards[name] = _card(settings.name, rules, settings.description, partial(files.open_sample, name))
            samples.addWidget(self.cards[name])
        samples.addStretch()
        ways = [
            ("New campaign", "new", "file-plus"),
            ("Generate a galaxy…", "generate_galaxy", "sparkle"),
            ("Import a map…", "import", "download-simple"),
            ("Open a file…", "open", "folder-open"),
            ("Read the manual", "manual", "book-open"),
        ]
        begin = [
            button(text, partial(trigger, command), role="choice", symbol=symbol) for text, command, symbol in ways
        ]
        recent = [
            button(Path(name).stem, partial(files.open, Path(name)), role="choice", symbol="clock", hint=name)
            for name in files.preferences.recent[:6]
        ]
        none = [label("Campaigns that you save or open will be listed here.", "muted")] if not recent else []
        side = boxed(
            column(label("BEGIN", "heading"), *begin, label("RECENT", "heading"), *recent, *none, None, spacing=8)
        )
        side.setFixedWidth(240)
        back = button("Back to the map", partial(trigger, "escape"), role="primary")
        head = row(logo, column(title, motto, spacing=0), None, back, spacing=16)
        page = boxed(column(head, row(samples, side, spacing=28), spacing=22, margin=28))
        page.setMaximumWidth(1040)
        centred = row(None, page, None)
        centred.setStretch(1, 100)
        self.setLayout(column(scrolling(boxed(centred))))


def _card(title: str, rules: str, description: str, open_it: Callable[[], None]) -> QPushButton:
    card = button("", open_it, role="choice")
    card.setAccessibleName(f"{title}, a sample for {rules}")
    text = label(description, "muted")
    text.setAlignment(Qt.AlignmentFlag.AlignTop)
    heading = row(label(title, "title", wrap=False), None, label(rules, "accent", wrap=False))
    card.setLayout(column(heading, text, spacing=2, margin=12))
    card.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    card.setFixedHeight(90)
    return card
