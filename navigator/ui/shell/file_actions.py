"""The File menu's work: opening, saving, importing and handing out, without ever losing a change."""

import gc
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from platformdirs import user_documents_path
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QWidget

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Journey, new_id
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.collector import collector_paused
from navigator.document import notebook
from navigator.document.backups import Backup, last_sound
from navigator.document.document import ChangedElsewhere, Document
from navigator.document.recovery import Recovery, abandoned
from navigator.document.samples import begun_from_sample
from navigator.errors import Cancelled, NavigatorError
from navigator.figures import count
from navigator.play.gate import rest_of_journey
from navigator.play.missions import on_its_mission
from navigator.play.plotter import Plotter
from navigator.players import own_notes
from navigator.progress import Progress
from navigator.ui.jobs import wait_for
from navigator.ui.shell.preferences import Preferences
from navigator.ui.widgets import ask, complain

if TYPE_CHECKING:
    from navigator.ui.dialogs.generate import GalaxyDialog
    from navigator.ui.dialogs.importing import ImportDialog

D = TypeVar("D", bound=QDialog)
_CAMPAIGNS = "Campaigns (*.starmap)"
_LARGE = 10_000  # systems


class FileActions(QObject):
    saved = Signal()

    def __init__(self, window: QWidget, plotter: Plotter, preferences: Preferences) -> None:
        super().__init__(window)
        self._window = window
        self.plotter = plotter
        self.session = plotter.session
        self.preferences = preferences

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
        self._switch("Opening", lambda: Document(on_its_mission(begun_from_sample(name))))

    def open(self, path: Path | None = None) -> None:
        if not (path := path or self.choose("Open a campaign")):
            return
        session = self.session
        if not (document := self._open_or_offer_backup(path)):
            return
        theirs, ours = document.campaign, session.campaign
        handout = theirs.settings.audience == "players" and theirs.settings.id == ours.settings.id
        if handout and not session.is_players_file and theirs.journeys:
            question = f"{path.name} holds a player's route for this campaign."
            if ask(self._window, question, "Plot it here", "Open their file") == "Plot it here":
                document.close()
                self._take_routes(theirs)
                return
        unsaved = session.document.dirty
        if not self.may_close():
            document.close()
        elif unsaved and not session.document.dirty and session.document.is_at(path):
            document.close()  # it was read before the save, and what is open is now that file
        else:
            self.show(document, ours if handout and session.is_players_file else None)

    def offer_backup(self, path: Path, trouble: str) -> None:
        """For a file that cannot be opened: say why, and offer its last backup if it has one."""
        if not (found := wait_for(self._window, "Looking for a backup", lambda _: last_sound(path))):
            complain(self._window, trouble)
            return
        backup, campaign = found
        question = f"{trouble}\n\nIts last backup is from {backup.when:%d %b %Y %H:%M}."
        if ask(self._window, question, "Open the backup", "Cancel") == "Cancel":
            return
        # A damaged file is never replaced, so the backup becomes a campaign that has none yet.
        if self._switch("Restoring", lambda: Document(campaign, None if path.exists() else path, dirty=True)):
            self.session.said.emit(f"This is the campaign as of {backup.when:%d %b %Y %H:%M}. Save to keep it.")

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
        # Read first: saving what is open makes a backup, which may push this one out.
        campaign = wait_for(self._window, "Reading the backup", lambda _: backup.load())
        if campaign and self._switch("Restoring", lambda: Document(campaign, path, dirty=True)):
            self.session.said.emit(f"This is the campaign as of {backup.when:%d %b %Y %H:%M}. Save to keep it.")

    def offer_recovery(self) -> None:
        for recovery in abandoned():
            question = f"“{recovery.name}” has changes from {recovery.when:%d %b %Y %H:%M} that were never saved."
            recover = "Recover them"
            if newer := recovery.overtaken:
                question += f" Its file is newer: it was saved on {newer:%d %b %Y at %H:%M}, and will stay as it is."
                recover = "Recover them as a copy"
            answer = ask(self._window, question, recover, "Discard them", "Decide later")
            if answer == "Discard them":
                recovery.discard()
            elif answer == recover and self._recover(recovery):
                return

    def import_maps(self, paths: Sequence[Path] = (), pasted: str = "") -> None:
        from navigator.files.importers.notes.folder import holds_notes
        from navigator.ui.dialogs.import_notes import read_notes
        from navigator.ui.dialogs.importing import ImportDialog

        session = self.session
        if not pasted and holds_notes(paths):
            read_notes(self._window, session, paths[0])
            return
        dialog = ImportDialog(self._window, session.campaign, paths, pasted, session.sheet.system)
        if self._make_campaign(dialog) and dialog.edit:
            session.apply(dialog.edit)

    def generate_galaxy(self) -> None:
        from navigator.ui.dialogs.generate import GalaxyDialog

        self._make_campaign(GalaxyDialog(self._window))

    def generate_system(self, system: str) -> None:
        from navigator.generate.charting import crews_systems
        from navigator.ui.dialogs.generate import SystemDialog

        dialog = _run(SystemDialog(self._window, self.session.campaign, system))
        in_sight = system in crews_systems(self.session.campaign)
        if dialog and dialog.edit and self.session.apply(dialog.edit, in_sight=in_sight):
            self.session.enter(system)

    def export(self) -> None:
        from navigator.ui.dialogs.export import ExportDialog
        from navigator.ui.player.mentions import settle_mentions

        _commit_typing()
        session = self.session
        if not settle_mentions(self._window, session):
            return
        plot = self.plotter.plot or rest_of_journey(session.rulebook, session.campaign, session.campaign.ship)
        parts = (session.campaign, session.sheet, plot, session.document.path)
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
        campaign = self.session.campaign
        option = self.plotter.option
        course = option.truth.course if option and not option.truth.hops else self.plotter.course
        ship = campaign.ship.id if campaign.ship and not course.start else ""
        return Journey(id=new_id(), name=f"To {name_of(campaign, course.end)}"[:500], course=course, ship=ship)

    def choose(self, title: str, kinds: str = _CAMPAIGNS, saving_as: str = "") -> Path | None:
        folder = Path(self.preferences.recent[0]).parent if self.preferences.recent else user_documents_path()
        folder = folder if folder.is_dir() else Path.home()
        if not saving_as:
            name = QFileDialog.getOpenFileName(self._window, title, str(folder), kinds)[0]
            return Path(name) if name else None
        if not (name := QFileDialog.getSaveFileName(self._window, title, str(folder / saving_as), kinds)[0]):
            return None
        path = Path(name if name.lower().endswith(".starmap") else f"{name}.starmap")
        unasked = path != Path(name) and path.exists()
        return None if unasked and ask(self._window, f"Replace {path.name}?", "Replace", "Cancel") == "Cancel" else path

    def _open_or_offer_backup(self, path: Path) -> Document | None:
        def work(progress: Progress) -> Document | NavigatorError:
            try:
                with collector_paused():
                    document = Document.open(path)
                    if len(document.campaign.systems) > _LARGE:
                        gc.freeze()  # or the collector's first pass would walk every table
                return document
            except NavigatorError as error:
                return error

        opened = wait_for(self._window, f"Opening {path.name}", work)
        if isinstance(opened, NavigatorError):
            self.offer_backup(path, str(opened))
            return None
        return opened

    def _recover(self, recovery: Recovery) -> bool:
        if not self.may_close():
            return False
        if recovered := wait_for(self._window, "Recovering", lambda _: recovery.recover(), can_cancel=False):
            self.show(recovered.document)
            if recovered.warning:
                complain(self._window, recovered.warning)
        return bool(recovered)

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

    def _take_routes(self, theirs: Campaign) -> None:
        session = self.session
        journeys = wait_for(self._window, "Reading", lambda _: own_notes.proposals(session.campaign, theirs))
        if journeys and session.put("Add a player's route", *journeys):
            self.plotter.take_up(journeys[-1])
            whose = f", for {title_of(ship)}" if (ship := session.campaign.ship) else ""
            session.said.emit(f"Kept {count(len(journeys), 'route')}. This one is “{title_of(journeys[-1])}”{whose}.")
        elif journeys is not None:
            session.said.emit("That file holds no routes.")

    def _switch(self, title: str, make: Callable[[], Document]) -> bool:
        """It cannot be cancelled: a document with anything unsaved has recovery files as soon as it is made."""
        if not self.may_close():
            return False
        if document := wait_for(self._window, title, lambda _: _ready(make()), can_cancel=False):
            self.show(document)
        return bool(document)


def _ready(document: Document) -> Document:
    document.campaign.index(Galaxy)  # on the worker, rather than in the first frame
    return document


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
