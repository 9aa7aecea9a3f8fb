"""A thing's picture in its details, where one can be dropped, pasted or chosen."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QFileDialog, QWidget

from navigator.campaign.records import Record
from navigator.play.session import Session
from navigator.render.draw.images import decoded
from navigator.ui.pictures import SUFFIXES, give_picture, picture_in
from navigator.ui.widgets import button, column, label, row


class PortraitBox(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._id = ""
        self._shown = ""
        self.view = label()
        self.view.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.choose = button(
            "Picture…", self._choose, role="flat", symbol="image", hint="Or drop one here, or paste it"
        )
        self.remove = button("", partial(self._give, None), role="flat", symbol="x", hint="Remove the picture")
        self.setLayout(column(self.view, row(self.choose, self.remove, None), spacing=2))

    def show_record(self, record: Record | None) -> None:
        self._id = record.id if record and hasattr(record, "portrait") else ""
        picture = self.session.campaign.pictures.get(getattr(record, "portrait", ""))
        gm = not self.session.is_players_file
        self.setVisible(bool(self._id and (gm or picture)))
        self.view.setVisible(bool(picture))
        self.choose.setVisible(gm)
        self.remove.setVisible(gm and bool(picture))
        if picture and picture.id != self._shown:
            self._shown = picture.id
            image = decoded(picture.data).scaled(
                300, 150, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            )
            self.view.setPixmap(QPixmap.fromImage(image))

    def take(self, data: QMimeData | None) -> bool:
        """Whether that was a picture, and there is something to give it to."""
        if not (self.can_take(data) and (source := picture_in(data)) is not None):
            return False
        self._give(source)
        return True

    def can_take(self, data: QMimeData | None) -> bool:
        return bool(self._id) and not self.session.is_players_file and picture_in(data) is not None

    def _choose(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Choose a picture", "", f"Pictures (*{' *'.join(SUFFIXES)})")[0]:
            self._give(Path(name))

    def _give(self, source: Path | QImage | None) -> None:
        if record := self.session.campaign.get(self._id):
            give_picture(self.session, record, source)
