"""The box in which a formula is typed, which completes names, and the list of those names beside it."""

import re
from collections.abc import Callable, Mapping
from html import escape

from PySide6.QtCore import QEvent, QObject, QStringListModel, Qt, QUrl, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QTextBrowser

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.own_rule import Rule
from navigator.errors import NavigatorError
from navigator.homebrew.formulas import formula
from navigator.homebrew.vocabulary import Path, names_at, takes_dice
from navigator.homebrew.way import words_for
from navigator.ui.forms.editors import Text
from navigator.ui.style import current_theme

Names = Mapping[str, str]  # what can be typed, and what it means
_MOST_PLACES = 8  # of the map's own regions that are offered for `crosses`
_ARITHMETIC: Names = {
    "min(a, b)": "the smaller; max(a, b) is the larger",
    "floor(a)": "rounded down; also ceil(a) and round(a)",
    "sqrt(a)": "the square root",
    "(a if test else b)": "one or the other; a test takes <, =, and, or, not",
    "choose(key, 'a', 1, 'b', 2)": "the value after the one that matches",
}


def names_for(rule: Rule, path: Path, campaign: Campaign) -> Names:
    """What may be typed at that place in the rule, with each function written out for this map."""
    places = {word for region in campaign.regions.values() for word in words_for(region, campaign.factions)}
    stores = [
        *(one.name for one in rule.stores),
        *(one.name for one in (campaign.ship.stores if campaign.ship else ())),
    ]
    asked = {
        "crosses:": [
            "nebula",
            "hazard",
            "hostile",
            *sorted(places - {"", "unknown", "nebula", "hazard"})[:_MOST_PLACES],
        ],
        "store:": list(filter(None, stores)) or ["Air"],
    }
    names = {}
    for name, meaning in names_at(rule, path).items():
        if name == "faces:":
            names["faces(6)"] = meaning
        elif name.endswith(":"):
            for at, value in enumerate(asked.get(name, ["Name"])):
                names[f"{name[:-1]}({value!r})"] = "" if at else meaning
        elif name:
            names[name] = meaning
    return names | ({"1d6": "dice, such as 2D, d66 or 2d20kh1"} if takes_dice(path) else {}) | dict(_ARITHMETIC)


class FormulaBox(Text):
    focused = Signal()

    def __init__(self, names: Callable[[], Names]) -> None:
        super().__init__()
        self.names = names
        self._matches = QStringListModel(self)
        self.completer = QCompleter(self._matches, self)
        self.completer.setWidget(self.line)
        self.completer.activated.connect(self._complete)
        self.line.textEdited.connect(self._offer)
        self.line.installEventFilter(self)

    def insert(self, text: str) -> None:
        self.line.setFocus()
        self.line.deselect()
        before = self.line.text()[: self.line.cursorPosition()]
        self.line.insert(f" {text}" if before[-1:].strip("( ") else text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self.focused.emit()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """While its list is open, Enter and Esc are for the list and not for the dialog."""
        popup = self.completer.popup()
        if not (popup and popup.isVisible()):
            event.ignore()
        elif event.key() == Qt.Key.Key_Escape:
            popup.hide()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            popup.hide()
            self._complete(popup.currentIndex().data() or "")
        else:
            event.ignore()

    def _word(self) -> str:
        found = re.search(r"(?<![\w'\"])[A-Za-z]\w*$", self.line.text()[: self.line.cursorPosition()])
        return found[0] if found else ""

    def _offer(self) -> None:
        word = self._word().lower()
        names = self.names()
        popup = self.completer.popup()
        assert popup
        matches = [name for name in names if word and name.startswith(word) and name != word]
        if not matches or _is_complete(self.line.text(), names):
            popup.hide()
            return
        self._matches.setStringList(matches)
        self.completer.complete()
        popup.setCurrentIndex(self.completer.completionModel().index(0, 0))

    def _complete(self, name: str) -> None:
        if name:
            self.line.cursorBackward(True, len(self._word()))
            self.line.insert(name)


def _is_complete(text: str, names: Names) -> bool:
    try:
        return all(name in names or ":" in name for name in formula(text).names)
    except NavigatorError:
        return False


class NameList(QTextBrowser):
    """The names that the formula being typed may use. A click puts one in."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Names that this formula can use")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.anchorClicked.connect(self._insert)
        self.names: list[str] = []
        self._box: FormulaBox | None = None

    def show_names(self, names: Names, box: FormulaBox | None = None) -> None:
        self.names = list(names)
        if box and box is not self._box:
            box.destroyed.connect(lambda: setattr(self, "_box", None if self._box is box else self._box))
        self._box = box
        theme = current_theme()
        rows = (
            f'<p style="margin:{5 if meaning else 0}px 0 0">'
            f'<a href="#{at}" style="color:{theme.accent}; text-decoration:none">{escape(name)}</a> '
            f'<span style="color:{theme.muted}; font-size:11px">{escape(meaning)}</span></p>'
            for at, (name, meaning) in enumerate(names.items())
        )
        self.setHtml("".join(rows))

    def _insert(self, link: QUrl) -> None:
        if self._box:
            self._box.insert(self.names[int(link.fragment())])
