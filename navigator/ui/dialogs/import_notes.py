"""Reading a folder of notes: what it changes, and a question wherever the campaign has changed the same thing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFileDialog,
    QListWidget,
    QPlainTextEdit,
    QRadioButton,
    QVBoxLayout,
    QWidget,
)

from navigator.campaign.campaign import Campaign, Edit
from navigator.errors import NavigatorError
from navigator.figures import count
from navigator.files.importers.notes.folder import Folder, open_folder
from navigator.files.importers.notes.merging import Clash, Merged, Side, Wishes, merge_notes
from navigator.files.importers.notes.parts import PROSE
from navigator.play.session import Session
from navigator.progress import Progress
from navigator.ui.dialogs.export_parts import listing
from navigator.ui.dialogs.import_parts import SharePane, with_controls
from navigator.ui.jobs import wait_for
from navigator.ui.player.mentions import settle_mentions
from navigator.ui.widgets import boxed, button, column, label, row, scrolling

_MOST_LINES = 500
_MOST_CLASHES = 50
_SIDES: dict[Side, str] = {"notes": "The note’s", "campaign": "The campaign’s", "both": "Both"}


def read_notes(parent: QWidget, session: Session, path: Path | None = None) -> None:
    """With no `path`, it asks for the folder."""
    if not path:
        if not (chosen := QFileDialog.getExistingDirectory(parent, "Read a folder of notes")):
            return
        path = Path(chosen)
    campaign = session.campaign.snapshot()

    def work(progress: Progress) -> tuple[Folder, Merged]:
        folder = open_folder(path, progress=progress)
        merged = merge_notes(campaign, folder, Wishes(), progress)
        if reason := merged.why_nothing():
            raise NavigatorError(with_controls(reason))
        return folder, merged

    if not (opened := wait_for(parent, "Reading the notes", work)):
        return
    dialog = NotesDialog(parent, campaign, *opened)
    dialog.exec()
    dialog.deleteLater()
    if dialog.edit and session.campaign.revision != campaign.revision:  # A player's phone may have answered a roll.
        dialog.edit = merge_notes(session.campaign, opened[0], dialog.wishes).edit
    if dialog.edit and dialog.edit.changes and session.apply(dialog.edit):
        settle_mentions(parent, session)
        session.said.emit("The notes have been read.")


def read_notes_again(parent: QWidget, session: Session) -> None:
    """A folder that has moved is asked for."""
    for folder in list(session.campaign.note_folders.values()):
        read_notes(parent, session, Path(folder.path) if Path(folder.path).exists() else None)


class NotesDialog(QDialog):
    """Once accepted, `edit` brings the notes in."""

    def __init__(self, parent: QWidget | None, campaign: Campaign, folder: Folder, merged: Merged) -> None:
        super().__init__(parent)
        self.setWindowTitle("Read notes")
        self.edit: Edit | None = None
        self._campaign = campaign
        self._folder = folder
        self.cards = [ClashCard(clash, self._offer) for clash in merged.clashes[:_MOST_CLASHES]]
        nothing = "Nothing else." if self.cards else "Nothing has changed in the notes."
        self.changes = listing("What changes", merged.changes or [nothing], _MOST_LINES)
        self.hidden = QCheckBox("New systems start hidden")
        self.share = SharePane()
        self.take = button("Read them in", self._finish, role="primary")
        self._waiting = label("", "warning", wrap=False)

        read = f"{count(merged.matched + merged.added, 'note')} about the map, in {folder.path.name}"
        page = column(label(read, "title"), spacing=8, margin=14)
        if self.cards:
            self._add_questions(page, len(merged.clashes))
        lists = row(column(label("WHAT CHANGES", "heading"), self.changes), self.share, spacing=12, grow=0)
        self.share.setFixedWidth(200)
        page.addLayout(lists, 2)
        unmatched = (f"{file}: nothing on the map has its name, and it has no position" for file in merged.unmatched)
        if skipped := [*(with_controls(str(notice)) for notice in merged.notices), *unmatched]:
            page.addWidget(label("SKIPPED", "heading"))
            page.addWidget(listing("Skipped", skipped, _MOST_LINES), 1)
        page.addLayout(row(self.hidden, None, self._waiting, button("Cancel", self.reject), self.take, spacing=8))
        self.setLayout(page)
        for listed in self.findChildren(QListWidget) if self.cards else ():  # The questions need the room.
            listed.setMaximumHeight(90)
        self.hidden.setVisible(bool(merged.added))
        self.share.show_details(list(merged.details))
        self.resize(860, 660 if self.cards else 460)
        self._offer()

    @property
    def wishes(self) -> Wishes:
        answers = {card.clash.key: side for card in self.cards if (side := card.side)}
        return Wishes(answers, hidden=self.hidden.isChecked(), share=self.share.shared)

    def _add_questions(self, page: QVBoxLayout, clashes: int) -> None:
        heading = label(f"CHANGED ON BOTH SIDES · {clashes:,}", "heading", wrap=False)
        for_all = [button(f"All: {title.lower()}", partial(self._answer_all, side)) for side, title in _SIDES.items()]
        page.addLayout(row(heading, None, *(for_all if clashes > 1 else [])))
        more = clashes - len(self.cards)
        later = [label(f"The other {more:,} are asked about when you read the notes again.", "muted")] if more else []
        page.addWidget(scrolling(boxed(column(*self.cards, *later, None))), 9)

    def _answer_all(self, side: Side) -> None:
        for card in self.cards:
            card.choices.get(side, card.choices["campaign"]).setChecked(True)

    def _offer(self) -> None:
        waiting = sum(not card.side for card in self.cards)
        self.take.setEnabled(not waiting)
        self._waiting.setText(f"{waiting:,} still to choose" if waiting else "")

    def _finish(self) -> None:
        wishes = self.wishes
        merged = wait_for(
            self, "Reading the notes", lambda progress: merge_notes(self._campaign, self._folder, wishes, progress)
        )
        if merged:
            self.edit = merged.edit
            self.accept()


class ClashCard(QWidget):
    """The two versions side by side. Neither is chosen at first."""

    def __init__(self, clash: Clash, on_choice: Callable[[], None]) -> None:
        super().__init__()
        self.clash = clash
        sides = [side for side in _SIDES if side != "both" or clash.can_keep_both]
        self.choices = {side: QRadioButton(_SIDES[side]) for side in sides}
        for choice in self.choices.values():
            choice.toggled.connect(on_choice)
        height = 84 if clash.part in PROSE else 40
        theirs = column(self.choices["notes"], _version(clash.in_note, "The note's version", height), spacing=2)
        both = [self.choices["both"]] if "both" in self.choices else []
        ours = column(
            row(self.choices["campaign"], None, *both),
            _version(clash.in_campaign, "The campaign's version", height),
            spacing=2,
        )
        self.setLayout(column(boxed(column(label(clash.about), row(theirs, ours, spacing=10), margin=8), "card")))

    @property
    def side(self) -> Side | None:
        return next((side for side, choice in self.choices.items() if choice.isChecked()), None)


def _version(text: str, name: str, height: int) -> QPlainTextEdit:
    box = QPlainTextEdit(text, readOnly=True, placeholderText="Nothing", tabChangesFocus=True)
    box.setAccessibleName(name)
    box.setFixedHeight(height)
    return box
