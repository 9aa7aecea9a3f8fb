"""The File menu's work: opening, saving, importing and handing out, without ever losing a change."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QWidget

from navigator.campaign.campaign import Campaign
from navigator.campaign.indexes import Galaxy
from navigator.campaign.records import Journey, new_id
from navigator.campaign.whereabouts import name_of, title_of
from navigator.document import notebook
from navigator.document.backups import Backup
from navigator.document.document import ChangedElsewhere, Document
from navigator.document.recovery import abandoned
from navigator.errors import Cancelled
from navigator.figures import count
from navigator.files import saving
from navigator.files.samples import load_sample
from navigator.players import handouts
from navigator.progress import Progress
from navigator.ui.plotter import Plotter
from navigator.ui.shell.preferences import Preferences
from navigator.ui.widgets import ask
from navigator.ui.work import wait_for

if TYPE_CHECKING:
    from navigator.ui.dialogs.generate import GalaxyDialog
    from navigator.ui.dialogs.importing import ImportDialog

D = TypeVar("D", bound=QDialog)
_CAMPAIGNS = "Campaigns (*.starmap)"


class FileActions(QObject):
    saved = Signal()

    def __init__(self, window: QWidget, plotter: Plotter, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self.plotter, self.session, self.preferences = window, plotter, plotter.session, preferences

    def may_close(self) -> bool:
        """Whether the open campaign can be put away, after asking about any changes."""
        _commit_typing()
        if not self.session.document.dirty:
            return True
        question = f"Save the changes to “{self.session.campaign.settings.name}”?"
        answer = ask(self._window, question, "Save", "Discard", "Cancel")
        return answer == "Discard" or (answer == "Save" and self.save())

    def new(self) -> None:
        self._switch("Starting", lambda: Document(Campaign()))

    def open_sample(self, name: str) -> None:
        self._switch("Opening", lambda: Document(load_sample(name)))

    def open(self, path: Path | None = None) -> None:
        if not (path := path or self.choose("Open a campaign")):
            return
        session = self.session
        if not (document := self._read(f"Opening {path.name}", lambda: Document.open(path), can_cancel=True)):
            return
        theirs, ours = document.campaign, session.campaign
        handout = theirs.settings.audience == "players" and theirs.settings.id == ours.settings.id
        if handout and not session.is_players_file and theirs.journeys:
            question = f"{path.name} holds a player's route for this campaign."
            if ask(self._window, question, "Plot it here", "Open their file") == "Plot it here":
                document.close()
                self._take_routes(theirs)
                return
        if self.may_close():
            self.show(document, ours if handout and session.is_players_file else None)
        else:
            document.close()

    def show(self, document: Document, annotated: Campaign | None = None) -> None:
        """Open a document. A hand-out takes on the player's notes from the one before."""
        kept = notebook.carry_into(document, annotated)
        self.session.open(document)
        if document.path:
            self.preferences.remember(document.path)
        self.saved.emit()
        if kept:
            self.session.said.emit("Your pins, routes and notes from the earlier hand-out are kept.")

    def save(self, path: Path | None = None) -> bool:
        _commit_typing()
        document = self.session.document
        if not (path := path or document.path or self.choose("Save the campaign", saving_as=self._suggested())):
            return False

        def write(overwrite: bool) -> Callable[[Progress], bool]:
            def work(progress: Progress) -> bool:
                try:
                    document.save(path, overwrite=overwrite)
                except ChangedElsewhere:
                    return False
                notebook.keep(document.campaign)
                return True

            return work

        done = wait_for(self._window, f"Saving {path.name}", write(False), can_cancel=False)
        if done is False:
            question = f"{path.name} has been changed by another program since it was opened here."
            answer = ask(self._window, question, "Save as another file", "Replace it", "Cancel")
            if answer == "Save as another file":
                return self.save_as()
            done = answer == "Replace it" and wait_for(self._window, "Saving", write(True), can_cancel=False)
        if done:
            self.preferences.remember(path)
            self.saved.emit()
        return bool(done)

    def save_as(self) -> bool:
        path = self.choose("Save the campaign as", saving_as=self._suggested())
        return bool(path) and self.save(path)

    def restore(self, backup: Backup) -> None:
        path = self.session.document.path
        if self._switch("Restoring", lambda: Document(backup.load(), path, dirty=True)):
            self.session.said.emit(f"This is the campaign as of {backup.when:%d %b %Y %H:%M}. Save to keep it.")

    def offer_recovery(self) -> None:
        for recovery in abandoned():
            question = f"“{recovery.name}” has changes from {recovery.when:%d %b %Y %H:%M} that were never saved."
            answer = ask(self._window, question, "Recover them", "Discard them", "Decide later")
            if answer == "Discard them":
                recovery.discard()
            elif answer == "Recover them" and self._switch("Recovering", recovery.restore):
                return

    def import_maps(self, paths: Sequence[Path] = (), pasted: str = "") -> None:
        from navigator.ui.dialogs.importing import ImportDialog

        session = self.session
        dialog = ImportDialog(self._window, session.campaign, paths, pasted, session.sheet.system)
        if self._make_campaign(dialog) and dialog.edit:
            session.apply(dialog.edit)

    def generate_galaxy(self) -> None:
        from navigator.ui.dialogs.generate import GalaxyDialog

        self._make_campaign(GalaxyDialog(self._window))

    def generate_system(self, system: str) -> None:
        from navigator.ui.dialogs.generate import SystemDialog

        dialog = _run(SystemDialog(self._window, self.session.campaign, system))
        if dialog and dialog.edit and self.session.apply(dialog.edit):
            self.session.enter(system)

    def export(self) -> None:
        from navigator.ui.dialogs.export import ExportDialog

        _commit_typing()
        session, ship, option = self.session, self.session.campaign.ship, self.plotter.option
        course = option.truth.course if option and not self.plotter.action else None
        parts = (session.campaign, session.sheet, course, ship.id if ship else "", session.document.path)
        try:
            dialog = _run(ExportDialog(self._window, *parts))
        except Cancelled:
            return
        if dialog:
            if dialog.edit:
                session.apply(dialog.edit)
            session.said.emit(f"Written to {dialog.path}")

    def journey(self) -> Journey:
        """The plotted course, as a record to keep."""
        campaign, option = self.session.campaign, self.plotter.option
        course = option.truth.course if option and not option.truth.hops else self.plotter.course
        return Journey(id=new_id(), name=f"To {name_of(campaign, course.end)}"[:500], course=course)

    def propose(self) -> None:
        journey, campaign = self.journey(), self.session.campaign
        if not (path := self.choose("Save a route for the GM", saving_as="Proposed route.starmap")):
            return

        def write(progress: Progress) -> bool:
            saving.save(handouts.proposal(campaign, journey), path)
            return True

        if path == self.session.document.path:
            self.session.said.emit("That is your own file. Give the route another name.")
        elif wait_for(self._window, "Saving", write):
            self.session.said.emit(f"Send {path.name} to the GM.")

    def open_proposal(self) -> None:
        if (path := self.choose("Open a player's route")) and (theirs := self._read_campaign(path)):
            self._take_routes(theirs)

    def choose(self, title: str, kinds: str = _CAMPAIGNS, saving_as: str = "") -> Path | None:
        folder = Path(self.preferences.recent[0]).parent if self.preferences.recent else Path.home()
        if not saving_as:
            name = QFileDialog.getOpenFileName(self._window, title, str(folder), kinds)[0]
            return Path(name) if name else None
        if not (name := QFileDialog.getSaveFileName(self._window, title, str(folder / saving_as), kinds)[0]):
            return None
        path = Path(name if name.lower().endswith(".starmap") else f"{name}.starmap")
        unasked = path != Path(name) and path.exists()
        return None if unasked and ask(self._window, f"Replace {path.name}?", "Replace", "Cancel") == "Cancel" else path

    def _make_campaign(self, dialog: "ImportDialog | GalaxyDialog") -> bool:
        """Whether it was accepted. If the GM will not leave the open campaign after all, the dialog comes back."""
        accepted = dialog.exec()
        while accepted and dialog.campaign:
            if self._switch("Opening", partial(Document, dialog.campaign, dirty=True)):
                break
            accepted = dialog.exec()
        _put_away(dialog)
        return bool(accepted)

    def _suggested(self) -> str:
        name = "".join(letter for letter in self.session.campaign.settings.name if letter.isalnum() or letter in " -'")
        return f"{name.strip()[:80] or 'Campaign'}.starmap"

    def _read_campaign(self, path: Path) -> Campaign | None:
        return wait_for(self._window, f"Reading {path.name}", lambda _: saving.load(path))

    def _take_routes(self, theirs: Campaign) -> None:
        session = self.session
        journeys = wait_for(self._window, "Reading", lambda _: handouts.proposals(session.campaign, theirs))
        if journeys and session.put("Add a player's route", *journeys):
            self.plotter.set_course(journeys[-1].course)
            session.said.emit(f"Kept {count(len(journeys), 'route')}. This one is “{title_of(journeys[-1])}”.")
        elif journeys is not None:
            session.said.emit("That file holds no routes.")

    def _read(self, title: str, make: Callable[[], Document], *, can_cancel: bool = False) -> Document | None:
        """Only a document with nothing unsaved can be abandoned: any other has recovery files already."""

        def work(progress: Progress) -> Document:
            document = make()
            document.campaign.index(Galaxy)  # here, rather than in the first frame
            return document

        return wait_for(self._window, title, work, can_cancel=can_cancel)

    def _switch(self, title: str, make: Callable[[], Document]) -> bool:
        if document := self.may_close() and self._read(title, make):
            self.show(document)
        return bool(document)


def _commit_typing() -> None:
    """A half-typed field counts only once it loses the focus."""
    if widget := QApplication.focusWidget():
        widget.clearFocus()
        widget.setFocus()


def _run(dialog: D) -> D | None:
    accepted = dialog.exec()
    _put_away(dialog)
    return dialog if accepted else None


def _put_away(dialog: QDialog) -> None:
    dialog.deleteLater()
    if window := dialog.parentWidget():
        window.activateWindow()  # when a dialog and its file chooser close together, the keys may be left with neither
