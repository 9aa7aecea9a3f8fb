"""Pieces that several panels show: lines of working, a gauge, and a section that folds."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from navigator.campaign.trips import Line
from navigator.figures import spaced
from navigator.ui.forms.form import HOUSE
from navigator.ui.icons import icon
from navigator.ui.style import current_theme
from navigator.ui.widgets import button, column, literal

# Colour never carries a meaning alone.
SIGNS = {"warning": "⚠ ", "danger": "⚠ "}
_MOST_LINES = 300


class Lines(QLabel):
    """Each line's text with its value at the right, and its reason beneath."""

    def __init__(self, *, reasons: bool = True) -> None:
        super().__init__()
        self.lines: Sequence[Line] = ()
        self._reasons = reasons
        self.setTextFormat(Qt.TextFormat.RichText)  # so every piece of text below is escaped
        self.setWordWrap(True)
        self.setMinimumWidth(1)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.hide()

    def show_lines(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        more = [Line(f"… and {len(lines) - _MOST_LINES:,} more")] if len(lines) > _MOST_LINES else []
        rows = "".join(map(self._row, [*lines[:_MOST_LINES], *more]))
        self.setText(f'<table width="100%" cellspacing="0" cellpadding="1">{rows}</table>')
        self.setVisible(bool(lines))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.lines:
            self.show_lines(self.lines)

    def _row(self, line: Line) -> str:
        theme = current_theme()
        colour = theme.tone(line.tone)
        text = escape(SIGNS.get(line.tone, "") + line.text + (f" {HOUSE}" if line.house else ""))
        wrap = "" if len(line.value) > 22 else " white-space:pre"
        value = f'<td align="right" style="color:{colour}; padding-left:8px;{wrap}">{escape(line.value)}</td>'
        html = f'<tr><td colspan="{1 if line.value else 2}" style="color:{colour}">{text}</td>'
        html += f"{value if line.value else ''}</tr>"
        why = spaced(line.why, "(house rule)" if line.house else "")
        if why and self._reasons:
            style = f"color:{theme.muted}; font-size:11px; font-weight:400; padding-bottom:3px"
            html += f'<tr><td colspan="2" style="{style}">{escape(why)}</td></tr>'
        return html


def gauge_shade(reading: str) -> str:
    """The theme's name for the colour of one of a ship's gauges, which is the same on both screens."""
    return {"shields": "accent", "armor": "warning", "hull": "good"}.get(reading, "text")


class Gauge(QWidget):
    """A bar, with the part about to be spent drawn hollow."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._level = self._spent = self._struck = 0.0
        self.shade = "accent"
        self._fading = QVariantAnimation(self, startValue=1.0, endValue=0.0, duration=1400)
        self._fading.valueChanged.connect(lambda: self.update())
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(60, 8)

    def show_level(self, level: float, spent: float = 0.0) -> None:
        self._level, self._spent = min(max(level, 0), 1), max(spent, 0)
        self.update()

    def strike(self, level: float) -> None:
        """What it has just lost glows, and fades."""
        if level < self._level:
            self._struck = self._level
            self._fading.stop()
            self._fading.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        lost = QColor(theme.danger)
        lost.setAlphaF(self._fading.currentValue() if self._struck else 0.0)
        colour = QColor(theme.danger if self._spent > self._level else getattr(theme, self.shade))
        faint = QColor(colour.red(), colour.green(), colour.blue(), 90)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for share, fill in (
                (1, QColor(theme.border)),
                (self._struck, lost),
                (self._level, faint),
                (self._level - self._spent, colour),
            ):
                if share > 0:
                    painter.setBrush(fill)
                    painter.drawRoundedRect(QRectF(0, 1, self.width() * share, self.height() - 2), 3, 3)


class Fold(QWidget):
    toggled = Signal()

    def __init__(self, title: str, content: QWidget) -> None:
        super().__init__()
        self.content = content
        self.head = button(title, lambda: self.set_open(not self.opened), role="fold")
        self.head.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._body = QWidget()
        self._body.setLayout(column(content))
        self.setLayout(column(self.head, self._body, spacing=2))
        self.set_open(False)

    def set_title(self, title: str) -> None:
        self.head.setText(literal(title))

    def set_open(self, opened: bool) -> None:
        self.opened = opened
        self._body.setVisible(opened)
        self.head.setIcon(icon("caret-down" if opened else "caret-right", "muted"))
        self.toggled.emit()
