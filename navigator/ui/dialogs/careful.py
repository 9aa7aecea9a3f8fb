"""A dialog that asks before Esc or its close button throws away what has been typed in it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QDialog, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from navigator.ui.widgets import ask

KEEP, DISCARD = "Keep working", "Discard it"


class CarefulDialog(QDialog):
    """Use it for any dialog whose fields count only once it is accepted. Its Cancel button asks nothing."""

    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.typed = False  # set it for other work too, such as a paste
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        # A field that is made later, as in a table's cell, is watched from when it first takes the keys.
        application.focusChanged.connect(self._watch)

    def showEvent(self, event: QShowEvent) -> None:
        for field in self.findChildren(QWidget):
            self._watch(None, field)
        super().showEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape or self._may_discard():
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._may_discard():
            super().closeEvent(event)
        else:
            event.ignore()

    def _may_discard(self) -> bool:
        if not (self.typed and self.isVisible()):
            return True
        # Esc chooses the last answer, so that pressing it twice loses nothing either.
        return ask(self, "Close this, and lose what you have entered?", DISCARD, KEEP, default=KEEP) == DISCARD

    def _watch(self, _left: QWidget | None, field: QWidget | None) -> None:
        if not (field and self.isAncestorOf(field)) or field.property("watched for typing"):
            return
        field.setProperty("watched for typing", True)
        line = field.findChild(QLineEdit) if isinstance(field, QAbstractSpinBox) else field
        if isinstance(line, QLineEdit):
            line.textEdited.connect(self._note_typing)
        elif isinstance(field, QPlainTextEdit | QTextEdit) and not field.isReadOnly():
            field.undoAvailable.connect(self._note_typing)

    def _note_typing(self, change: object) -> None:
        """A text box says False when the program, and not the user, has filled it."""
        self.typed |= change is not False
