"""Small widgets in the program's style. Whatever they show is plain text, since it may be a user's."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from navigator.ui.icons import icon

L = TypeVar("L", bound=QBoxLayout)
# None is a stretch.
Part = QWidget | QLayout | None


def label(text: str = "", role: str = "", *, wrap: bool = True) -> QLabel:
    """Roles: title, heading, figure, muted, small, accent, good, warning, danger, secret."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    if wrap:
        made.setMinimumWidth(1)  # one long word must not widen a panel
    return made


def show_text(widget: QLabel, *lines: str) -> None:
    """Empty lines are left out, and a label with nothing to say takes no room."""
    widget.setText("\n".join(filter(None, lines)))
    widget.setVisible(any(lines))


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def tip(text: str) -> str:
    """Plain text as a tooltip, which Qt would otherwise read as HTML."""
    return f"<p>{html.escape(text).replace(chr(10), '<br>')}</p>" if text else ""


def literal(text: str) -> str:
    """Plain text for a button or a menu, where & would underline a letter and a tab would split it."""
    return " ".join(text.split()).replace("&", "&&")


def button(
    text: str, on_click: Callable[[], object] | None = None, *, role: str = "", symbol: str = "", hint: str = ""
) -> QPushButton:
    """Roles: primary, danger, flat."""
    made = QPushButton(icon(symbol, "on_accent" if role == "primary" else "text") if symbol else QIcon(), literal(text))
    made.setProperty("role", role)
    made.setIconSize(QSize(16, 16))
    made.setAutoDefault(False)
    made.setToolTip(tip(hint))
    made.setAccessibleName(text or hint)
    if on_click:
        made.clicked.connect(lambda: on_click())
    return made


def add_item(menu: QMenu, text: str, run: Callable[[], object], symbol: str = "") -> QAction:
    action = menu.addAction(icon(symbol) if symbol else QIcon(), literal(text))
    action.triggered.connect(lambda: run())
    return action


def row(*parts: Part, spacing: int = 6, margin: int = 0, grow: int | None = None) -> QHBoxLayout:
    """None is an empty stretch. `grow` is the index of the part that takes the spare room."""
    return _filled(QHBoxLayout(), parts, spacing, margin, grow)


def column(*parts: Part, spacing: int = 6, margin: int = 0, grow: int | None = None) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin, grow)


def _filled(layout: L, parts: tuple[Part, ...], spacing: int, margin: int, grow: int | None) -> L:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    if grow is not None:
        layout.setStretch(grow, 1)
    return layout


def boxed(layout: QLayout, role: str = "") -> QFrame:
    """Roles: card, bar."""
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def scrolling(content: QWidget) -> QScrollArea:
    """Scrolls up and down only: the content takes whatever width there is."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    area.setWidget(content)
    return area


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if inner := item.layout():
            clear(inner)
            inner.deleteLater()
        elif widget := item.widget():
            if widget.hasFocus() and isinstance(widget, QPushButton):
                widget.window().setFocus()  # rather than whatever comes next, which Space would then press
            widget.hide()
            widget.deleteLater()


def ask(parent: QWidget | None, text: str, *answers: str, default: str = "") -> str:
    """The answer chosen. Enter chooses the `default` or else the first, and Esc chooses the last."""
    box = QMessageBox(parent)
    box.setWindowTitle("Star-Map Navigator")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    buttons = [box.addButton(literal(answer), QMessageBox.ButtonRole.ActionRole) for answer in answers]
    usual = buttons[answers.index(default) if default else 0]
    set_role(usual, "primary")
    box.setDefaultButton(usual)
    box.setEscapeButton(buttons[-1])
    box.exec()
    chosen = next((a for a, one in zip(answers, buttons, strict=True) if one is box.clickedButton()), answers[-1])
    box.deleteLater()
    return chosen


def complain(parent: QWidget | None, text: str) -> None:
    ask(parent, text, "OK")


def release_focus(part: QWidget) -> None:
    """Call this before a part hides, or Qt passes its focus to a text box, which swallows the GM's next key."""
    if (focused := part.window().focusWidget()) and part.isAncestorOf(focused):
        part.window().setFocus()
