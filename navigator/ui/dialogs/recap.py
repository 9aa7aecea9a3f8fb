"""The recap of an evening, to copy for chat or save, with a picture of the track."""

from pathlib import Path
from urllib.parse import quote

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage, QPixmap
from PySide6.QtWidgets import QDialog, QFileDialog, QPlainTextEdit, QTextBrowser, QWidget

from navigator.campaign.records import LogEntry
from navigator.document.backups import write_over
from navigator.errors import NavigatorError
from navigator.export.markdown import described
from navigator.export.posts import track_picture
from navigator.files.saving import unused_name, write_atomically
from navigator.play.gate import Shown
from navigator.play.on_air import OnAir
from navigator.players.recap import as_markdown, messages, recap
from navigator.travel.fly import logbook
from navigator.ui.dialogs.discord import post_to_discord
from navigator.ui.forms.editors import Combo
from navigator.ui.player.mentions import settle_mentions
from navigator.ui.widgets import ask, boxed, button, column, label, row

_LONGEST_NOTE = 4000


class RecapDialog(QDialog):
    def __init__(self, parent: QWidget, on_air: OnAir) -> None:
        super().__init__(parent)
        self._on_air = on_air
        self.setWindowTitle("Recap")
        self.resize(980, 560)
        self.since = Combo()
        self.since.setAccessibleName("Since")
        self.since.setMinimumWidth(260)
        starts = [
            ("Since the campaign was opened", on_air.session.began),
            ("Since the last hand-out", None),
            ("The whole log", 0.0),
        ]
        self.since.fill([(title, index) for index, (title, _) in enumerate(starts)], 0)
        self._starts = [hour for _, hour in starts]
        self.since.activated.connect(self.refresh)
        self.text = QTextBrowser(openLinks=False)
        self.track = label()
        self.status = label("", "muted")
        self.copy = button("", self._copy_next, role="primary", symbol="chat-text")
        self.parts: list[str] = []
        self.post = button("Post to Discord…", self._post)
        self.note = QPlainTextEdit(placeholderText="A note on the evening, for the players", tabChangesFocus=True)
        self.note.setAccessibleName("A note on the evening")
        self.note.setFixedHeight(64)
        self.note.setVisible(not on_air.session.is_players_file)
        self._note = self._tonights_note()
        self.note.setPlainText(self._note.story)
        self.note.textChanged.connect(self._keep_note)
        foot = row(
            self.copy,
            button("Copy the picture", self._copy_picture, symbol="image"),
            button("Save…", self._save),
            self.post,
            self.status,
            button("Done", self.accept),
        )
        foot.setStretchFactor(self.status, 1)
        self.setLayout(
            column(row(self.since, None), row(boxed(column(self.text, self.note)), self.track), foot, margin=12)
        )
        self.refresh()

    def _tonights_note(self) -> LogEntry:
        """The note that was written in this sitting, since anything last happened; or else a new one."""
        campaign = self._on_air.session.campaign
        last = next(reversed(campaign.log.values()), None)
        is_latest = last and last.kind == "note" and last.when == campaign.settings.clock
        return last if last and is_latest and self._on_air.is_tonights(last) else logbook.noted(campaign, "")

    def _keep_note(self) -> None:
        """It goes into the log as it is typed, so that closing the dialog loses nothing."""
        session = self._on_air.session
        text = self.note.toPlainText()
        if len(text) > _LONGEST_NOTE:
            self.status.setText(f"A note holds {_LONGEST_NOTE:,} characters, and the rest of this one is left out.")
        note = replace(session.campaign.log.get(self._note.id, self._note), story=text[:_LONGEST_NOTE])
        put, drop = ([note], []) if text.strip() or note.notes else ([], [note])
        session.record(session.campaign.edit("Write a note on the evening", put, drop), note.id)
        self._retell()

    def _retell(self) -> Shown:
        shown = self._on_air.recap_of(self._starts[self.since.currentData()])
        story = recap(shown.campaign, shown.since, shown.new)
        self._markdown = as_markdown(story)
        self.parts = messages(story)
        scrolled = self.text.verticalScrollBar().value()
        self.text.setHtml(described(self._markdown))
        self.text.verticalScrollBar().setValue(scrolled)
        self._next = 0
        self._label_copy()
        return shown

    def _is_settled(self) -> bool:
        """Asks about any text that names a secret, such as the note that has just been typed."""
        session = self._on_air.session
        revision = session.campaign.revision
        settled = settle_mentions(self, session)
        if revision != session.campaign.revision:
            self._retell()
        return settled

    def refresh(self) -> None:
        shown = self._retell()
        self._picture = track_picture(shown.campaign, shown.since)
        self.track.setPixmap(
            QPixmap.fromImage(
                QImage.fromData(self._picture).scaledToWidth(480, Qt.TransformationMode.SmoothTransformation)
            )
        )
        self.track.setFixedWidth(480)

    def _label_copy(self) -> None:
        self.copy.setText(f"Copy part {self._next + 1} of {len(self.parts)}" if self.parts[1:] else "Copy for chat")

    def _copy_next(self) -> None:
        if not self._is_settled():
            return
        QGuiApplication.clipboard().setText(self.parts[self._next])
        self._next = (self._next + 1) % len(self.parts)
        self.status.setText("Copied. It holds only what the players know.")
        self._label_copy()

    def _copy_picture(self) -> None:
        QGuiApplication.clipboard().setImage(QImage.fromData(self._picture))
        self.status.setText("Copied.")

    def _post(self) -> None:
        if self._is_settled():
            post_to_discord(self, self._on_air, None, self._retell())

    def _save(self) -> None:
        """The picture goes beside it."""
        if not self._is_settled():
            return
        if not (name := QFileDialog.getSaveFileName(self, "Save the recap", "Recap.md", "Markdown (*.md)")[0]):
            return
        path = Path(name)
        beside = path.with_name(f"{path.stem} track.png")
        question = f"The picture goes beside the recap as “{beside.name}”, and there is a file of that name already."
        if beside.exists():
            answer = ask(self, question, "Keep both", "Replace it", "Cancel")
            if answer == "Cancel":
                return
            beside = unused_name(beside) if answer == "Keep both" else beside
        try:
            write_atomically(beside, self._picture)
            write_over(path, f"{self._markdown}\n![The track]({quote(beside.name)})\n".encode())
            self.status.setText(f"Saved, with {beside.name}.")
        except NavigatorError as error:
            self.status.setText(str(error))
