"""One editor for each plain kind of value. They get and put values as JSON holds them."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QColorDialog, QComboBox, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from navigator.campaign.locations import read_square, square_name
from navigator.campaign.typed import read_number
from navigator.ui.widgets import button, label, row

SEVERAL = "Several"


class Editor(QWidget):
    changed = Signal()  # by the user, never by `put`

    def get(self) -> Any:
        """Raises `NavigatorError` for text that is no such value."""
        raise NotImplementedError

    def put(self, value: Any) -> None:
        raise NotImplementedError

    def put_several(self) -> None:
        """Show that the things being edited differ here."""

    def hold(self, control: QWidget, *beside: QWidget | None) -> None:
        self.setLayout(row(control, *beside, spacing=4))
        self.setFocusProxy(control)


class Combo(QComboBox):
    """Never wider than its place, and deaf to a wheel that is scrolling the panel."""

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

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class _Spin(QSpinBox):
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
        self.choices, self.combo = choices, Combo()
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
        self.spin = _Spin(minimum=least, maximum=most, suffix=f" {unit}" if unit else "")
        self.spin.setKeyboardTracking(False)
        self.spin.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.spin.valueChanged.connect(self.changed)
        self.hold(self.spin)

    def get(self) -> int:
        return self.spin.value()

    def put(self, value: Any) -> None:
        self.spin.blockSignals(True)
        self.spin.setValue(value)
        self.spin.blockSignals(False)


class Text(Editor):
    def __init__(self, unit: str = "", blank: str = "") -> None:
        super().__init__()
        self.line, self._blank = QLineEdit(), blank
        self.line.setMinimumWidth(36)
        self.line.editingFinished.connect(self._finished)
        self.hold(self.line, *([label(unit, "small", wrap=False)] if unit else []))

    def get(self) -> Any:
        return self.line.text().strip()

    def put(self, value: Any) -> None:
        self.line.setPlaceholderText(self._blank)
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
        self._whole, self._optional = whole, optional
        self._shown: tuple[str, Any] = ("", None)

    def get(self) -> float | None:
        text = self.line.text().strip()
        if text and text == self._shown[0]:
            return self._shown[1]  # type: ignore[no-any-return]
        return None if self._optional and not text else read_number(text, whole=self._whole)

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
        Editor.__init__(self)
        self.line, self._blank = QLineEdit(), ""
        self.line.editingFinished.connect(self._finished)
        self._swatch = button("", self._choose, hint="Choose a colour")
        self.hold(self.line, self._swatch)

    def put(self, value: Any) -> None:
        super().put(value)
        self._swatch.setStyleSheet(f"background: {QColor(value).name()}")

    def get(self) -> str:
        colour = QColor(text := self.line.text().strip())
        return colour.name() if colour.isValid() else text

    def _choose(self) -> None:
        if (colour := QColorDialog.getColor(QColor(self.line.text()), self)).isValid():
            self.line.setText(colour.name())
            self.changed.emit()


class Prose(Editor):
    def __init__(self) -> None:
        super().__init__()
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setFixedHeight(72)
        self.text.textChanged.connect(self.changed)
        self.hold(self.text)

    def get(self) -> str:
        return self.text.toPlainText()

    def put(self, value: Any) -> None:
        self.text.setPlaceholderText("")
        if value != self.get():
            self.text.blockSignals(True)
            self.text.setPlainText(value)
            self.text.blockSignals(False)

    def put_several(self) -> None:
        self.put("")
        self.text.setPlaceholderText(SEVERAL)
