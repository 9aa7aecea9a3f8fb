"""One editor for each plain kind of value. They get and put values as JSON holds them."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QColorDialog,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from navigator.campaign.parts.locations import read_square, square_name
from navigator.campaign.units import read_measure
from navigator.errors import NavigatorError
from navigator.ui.widgets import button, label, row, set_role

SEVERAL = "Several"
_TABBED = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class Editor(QWidget):
    changed = Signal()  # by the user, never by `put`

    def get(self) -> Any:
        """Raises `NavigatorError` for text that is no such value."""
        raise NotImplementedError

    def put(self, value: Any) -> None:
        raise NotImplementedError

    def put_several(self) -> None:
        """Show that the things being edited differ here."""

    def forget(self) -> None:
        """Drop whatever was begun and never stored, since other things are about to be shown."""

    def mark(self, *, wrong: bool) -> None:
        set_role(self.focusProxy() or self, "wrong" if wrong else "")

    def hold(self, control: QWidget, *beside: QWidget | None) -> None:
        self.setLayout(row(control, *beside, spacing=4))
        self.setFocusProxy(control)


class Combo(QComboBox):
    """Never wider than its place, and deaf to a wheel that is scrolling the panel."""

    _tabbed_to = False

    def __init__(self) -> None:
        super().__init__()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(3)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(16)

    def fill(self, choices: Sequence[tuple[str, Any]], current: Any = None) -> None:
        if [(self.itemText(i), self.itemData(i)) for i in range(self.count())] != list(choices):
            self.clear()
            for text, value in choices:
                self.addItem(text, value)
        self.setCurrentIndex(next((i for i, (_, value) in enumerate(choices) if value == current), -1))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 28, 480))
        super().showPopup()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._tabbed_to = event.reason() in _TABBED
        super().focusInEvent(event)

    def event(self, event: QEvent) -> bool:
        """For someone tabbing through a form, H means Hidden. After a click it is the window's shortcut again."""
        asked = self._tabbed_to and event.type() == QEvent.Type.ShortcutOverride
        if asked and isinstance(event, QKeyEvent) and event.text().isalnum():
            event.accept()
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class _Spin(QSpinBox):
    several = False

    def textFromValue(self, value: int) -> str:
        return "" if self.several else super().textFromValue(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Tick(Editor):
    def __init__(self, text: str = "") -> None:
        super().__init__()
        self.box = QCheckBox(text)
        self.box.clicked.connect(self._clicked)
        self.hold(self.box)

    def get(self) -> bool:
        return self.box.isChecked()

    def put(self, value: Any) -> None:
        self.box.setChecked(bool(value))
        self.box.setTristate(False)

    def put_several(self) -> None:
        self.box.setCheckState(Qt.CheckState.PartiallyChecked)

    def _clicked(self) -> None:
        self.box.setTristate(False)
        self.changed.emit()


class Choice(Editor):
    def __init__(self, choices: Sequence[tuple[str, Any]]) -> None:
        super().__init__()
        self.choices = choices
        self.combo = Combo()
        self.combo.activated.connect(self.changed)
        self.hold(self.combo)

    def get(self) -> Any:
        return self.combo.currentData()

    def put(self, value: Any) -> None:
        self.combo.fill(self.choices, value)

    def put_several(self) -> None:
        self.combo.setPlaceholderText(SEVERAL)
        self.combo.setCurrentIndex(-1)


class Count(Editor):
    def __init__(self, least: int, most: int, unit: str) -> None:
        super().__init__()
        self.spin = _Spin(minimum=least, maximum=most)
        self._suffix = f" {unit}" if unit else ""
        self.spin.setKeyboardTracking(False)
        self.spin.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.spin.lineEdit().setPlaceholderText(SEVERAL)
        self.spin.lineEdit().textEdited.connect(self._typed)
        self.spin.valueChanged.connect(self.changed)
        self.spin.editingFinished.connect(self._finished)
        self._unsaid = False
        self.hold(self.spin)

    def get(self) -> int:
        return self.spin.value()

    def put(self, value: Any) -> None:
        with QSignalBlocker(self.spin):
            self.spin.several = self._unsaid = False
            self.spin.setSuffix(self._suffix)
            self.spin.setValue(value)

    def put_several(self) -> None:
        self.spin.several = True
        self.spin.setSuffix("")

    def _typed(self) -> None:
        self._unsaid |= self.spin.several
        self.spin.several = False

    def _finished(self) -> None:
        """The number typed for several things may be the one that the first of them has already."""
        if self._unsaid:
            self._unsaid = False
            self.changed.emit()


class Text(Editor):
    def __init__(self, unit: str = "", blank: str = "") -> None:
        super().__init__()
        self.line = QLineEdit()
        self.blank = blank
        self.line.setMinimumWidth(36)
        self.line.editingFinished.connect(self._finished)
        self.hold(self.line)
        if unit:  # inside the box, so that a column of boxes keeps one edge
            unit = "times" if unit == "×" else unit  # the sign would look like a button that clears it
            self.unit = label(unit, "small", wrap=False)
            self.unit.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self.line.setLayout(inside := row(None, self.unit))
            inside.setContentsMargins(0, 0, 7, 0)
            self.line.setTextMargins(0, 0, self.unit.fontMetrics().horizontalAdvance(unit), 0)

    def get(self) -> Any:
        return self.line.text().strip()

    def put(self, value: Any) -> None:
        self.line.setPlaceholderText(self.blank)
        if not (self.line.hasFocus() and self.line.isModified()):
            self.line.setText("" if value is None else self.written(value))
            self.line.setCursorPosition(0)

    def written(self, value: Any) -> str:
        return str(value)

    def put_several(self) -> None:
        self.line.clear()
        self.line.setPlaceholderText(SEVERAL)

    def _finished(self) -> None:
        if self.line.isModified():
            self.line.setModified(False)
            self.changed.emit()


class Number(Text):
    def __init__(self, unit: str, *, whole: bool, optional: bool) -> None:
        super().__init__(unit, "Not set" if optional else "")
        self._unit = unit
        self._whole = whole
        self._optional = optional
        self._shown: tuple[str, Any] = ("", None)

    def get(self) -> float | None:
        text = self.line.text().strip()
        if text and text == self._shown[0]:
            return self._shown[1]  # type: ignore[no-any-return]
        return None if self._optional and not text else read_measure(text, self._unit, whole=self._whole)

    def written(self, value: Any) -> str:
        # What is shown is rounded, but editing a neighbour must not round what is stored.
        self._shown = (f"{round(value, 4) or value:.12g}", value)
        return self._shown[0]


class Square(Text):
    def get(self) -> Any:
        return read_square(text) if (text := self.line.text().strip()) else None

    def written(self, value: Any) -> str:
        return square_name(value)


class Colour(Text):
    def __init__(self) -> None:
        super().__init__()
        self._swatch = button("", self._choose, hint="Choose a colour")
        self._swatch.setFixedWidth(44)
        (self.layout() or row()).addWidget(self._swatch)

    def put(self, value: Any) -> None:
        super().put(value)
        self._swatch.setStyleSheet(f"background: {QColor(value).name()}")

    def get(self) -> str:
        text = self.line.text().strip()
        if not (colour := next((one for one in map(QColor, (text, f"#{text}")) if one.isValid()), None)):
            raise NavigatorError(f"“{text}” is not a colour. Write one as #5aa9e6, or by its name.")
        return colour.name()

    def _choose(self) -> None:
        if (colour := QColorDialog.getColor(QColor(self.line.text()), self)).isValid():
            self.line.setText(colour.name())
            self.changed.emit()


class Prose(Editor):
    def __init__(self) -> None:
        super().__init__()
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text.document().setDocumentMargin(2)
        self.text.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.text.textChanged.connect(self.changed)
        self.hold(self.text)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._fit(QSizeF())

    def get(self) -> str:
        return self.text.toPlainText()

    def put(self, value: Any) -> None:
        self.text.setPlaceholderText("")
        if value != self.get():
            with QSignalBlocker(self.text):
                self.text.setPlainText(value)

    def put_several(self) -> None:
        self.put("")
        self.text.setPlaceholderText(f"{SEVERAL}: typing here replaces them all")

    def forget(self) -> None:
        self.text.document().clearUndoRedoStacks()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Text that was put in before the box had a width wraps only now, and Qt does not report that."""
        super().resizeEvent(event)
        QTimer.singleShot(0, self, lambda: self._fit(self.text.document().size()))

    def _fit(self, size: QSizeF) -> None:
        """It grows with its text, whose height Qt gives in lines."""
        lines = min(max(round(size.height()), 1) + 1, 12)
        self.text.setFixedHeight(lines * (self.text.fontMetrics().lineSpacing() + 1) + 16)
