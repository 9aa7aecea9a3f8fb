"""Importing maps: add files, correct what was guessed beside a preview, then start a campaign or merge."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QMimeData, QSignalBlocker, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QFileDialog, QListWidget, QStackedLayout, QWidget

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.parts.own_rule import OWN_BETWEEN
from navigator.campaign.records import Place
from navigator.campaign.space.indexes import Galaxy, Interiors
from navigator.campaign.space.whereabouts import location_of, title_of
from navigator.errors import NavigatorError
from navigator.figures import count
from navigator.files.importers.choices import Choices
from navigator.files.importers.importing import import_map, stands_alone
from navigator.files.importers.result import Imported, Question, Reading, Refused
from navigator.files.importers.sources import SUFFIXES, Sources, open_sources, pasted_name
from navigator.geometry.projection import sheet_of
from navigator.geometry.scene import Sheet
from navigator.progress import Progress
from navigator.rulesets import rulebook
from navigator.ui.dialogs.careful import CarefulDialog
from navigator.ui.dialogs.import_columns import ColumnsPane
from navigator.ui.dialogs.import_parts import ChoicesPane, DoubtBar, NoticesPane, SharePane, with_controls
from navigator.ui.dialogs.import_readings import ReadingsPane
from navigator.ui.jobs import LatestJob, wait_for
from navigator.ui.map.view import MapView
from navigator.ui.style import current_theme
from navigator.ui.widgets import boxed, button, column, label, row, set_role

_PAUSE = 0.2  # seconds after a change, before the preview follows
_INVITATION = (
    "Drop files here, add them, or paste cells from a spreadsheet.\n\n"
    "Tables of systems, lanes, nav points or bodies (CSV, TSV, Excel)\nGeoJSON and JSON\n"
    "Traveller sectors with their XML\nSectors Without Number exports\nVega Strike and Privateer universes"
)
_TALLIED = ("systems", "lanes", "places", "regions")


class ImportDialog(CarefulDialog):
    """Once accepted, either `campaign` is a new one or `edit` merges into the one given.

    `system` is the id of the one on screen, which tables of nav points and bodies go into.
    """

    def __init__(
        self,
        parent: QWidget | None,
        campaign: Campaign | None,
        paths: Iterable[Path | str] = (),
        pasted: str = "",
        system: str = "",
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import a map")
        self.setAcceptDrops(True)
        self.campaign: Campaign | None = None
        self.edit: Edit | None = None
        self._into = campaign.copy() if campaign else None  # other threads read it
        self._system = campaign.systems.get(system) if campaign else None
        self._paths: list[Path] = []
        self._pasted: list[str] = []
        self._sources: Sources | None = None
        self._shown: tuple[Choices, bool, Imported] | None = None
        self._job = LatestJob(self)

        self.files = QListWidget()
        self.columns = ColumnsPane()
        self.notices = NoticesPane()
        self.map = MapView()
        ruleset = campaign.settings.interstellar if campaign else Choices.ruleset
        ruleset = (
            campaign.settings.own_rule.id
            if campaign and campaign.settings.own_rule and ruleset == OWN_BETWEEN
            else ruleset
        )
        self._rules_chosen = False
        self._usual_rules = ruleset
        self.choices = ChoicesPane(ruleset, title_of(self._system) if self._system else "")
        self.doubts = DoubtBar()
        self.share = SharePane()
        self.readings = ReadingsPane()
        self.ask_again = button("Choose again", self._ask_again, hint="Go back to the readings of these files.")
        self.merged = QCheckBox("Preview it merged")
        self.status = label("", "muted")
        self._message = label("", "muted")
        self.new = button("New campaign", lambda: self._finish(merge=False), role="primary")
        self.merge = button("Merge", lambda: self._finish(merge=True), hint="Add it to the open campaign, as one edit.")
        self.remove = button("", self._remove, symbol="trash", hint="Remove the file from the list")
        self._lay_out()
        for signal in (self.columns.changed, self.choices.changed, self.share.changed, self.merged.toggled):
            signal.connect(self._changed)
        self.readings.chosen.connect(self._choose)
        self.doubts.anyway.toggled.connect(lambda: self._offer(bool(self._shown)))
        self.choices.ruleset.currentIndexChanged.connect(self._choose_rules)
        self.choices.encoding.currentIndexChanged.connect(self._open)
        QShortcut(QKeySequence.StandardKey.Paste, self).activated.connect(self.paste)
        self.add(paths, pasted)

    def _lay_out(self) -> None:
        self.map.set_theme(current_theme())
        self.files.setAccessibleName("Files")
        self.files.setFixedHeight(76)
        self.files.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.share.setFixedWidth(200)
        self._message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._message.setMargin(30)
        adders = row(
            button("Files…", self._pick_files, symbol="file-plus"),
            button("Folder…", self._pick_folder, symbol="folder-plus"),
            button("Paste", self.paste, symbol="clipboard-text", hint="Cells copied from a spreadsheet"),
            None,
            self.remove,
        )
        side = boxed(left := column(adders, self.files, label("COLUMNS", "heading"), self.columns))
        left.setStretchFactor(self.columns, 1)
        side.setFixedWidth(372)
        self._pages = QStackedLayout()
        self._pages.addWidget(self._message)
        self._pages.addWidget(self.map)
        self._pages.addWidget(self.readings)
        card = boxed(column(self._pages, margin=1), "card")
        below = boxed(row(column(label("SKIPPED OR GUESSED", "heading"), self.notices), self.share, spacing=10))
        below.setFixedHeight(136)
        # While there is a question, its maps take the room of the notices, of which there are none yet.
        self._pages.currentChanged.connect(lambda: below.setHidden(self._pages.currentWidget() is self.readings))
        self._about_files = boxed(column(self.choices, below, spacing=8))
        right = column(self.doubts, card, self._about_files, spacing=8)
        right.setStretchFactor(card, 1)
        foot = row(
            self.status, self.ask_again, self.merged, button("Cancel", self.reject), self.merge, self.new, spacing=8
        )
        foot.setStretchFactor(self.status, 1)
        self.setLayout(column(row(side, right, spacing=16), foot, spacing=10, margin=14))
        self.ask_again.hide()
        if not self._into:
            self.merged.hide()
            self.merge.hide()
        self.resize(1180, 680)

    @property
    def busy(self) -> bool:
        return self._job.busy

    def add(self, paths: Iterable[Path | str] = (), pasted: str = "") -> None:
        self._paths = list(dict.fromkeys([*self._paths, *map(Path, paths)]))
        self._pasted += [pasted] if pasted.strip() else []
        self.typed |= bool(self._pasted)
        self._open()

    def paste(self) -> None:
        self._take(QGuiApplication.clipboard().mimeData())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self._take(event.mimeData())

    def done(self, result: int) -> None:
        self._job.cancel()
        super().done(result)

    def _take(self, data: QMimeData | None) -> None:
        if data and (paths := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]):
            self.add(paths)
        elif data and data.text().strip():
            self.add(pasted=data.text())
        else:
            self.status.setText("There is nothing to paste. Copy some cells in a spreadsheet first.")

    def _pick_files(self) -> None:
        kinds = f"Maps ({' '.join(f'*{suffix}' for suffix in SUFFIXES)});;All files (*)"
        if paths := QFileDialog.getOpenFileNames(self, "Add files", "", kinds)[0]:
            self.add(paths)

    def _pick_folder(self) -> None:
        if path := QFileDialog.getExistingDirectory(self, "Add a folder"):
            self.add([path])

    def _remove(self) -> None:
        at = self.files.currentRow()
        if at >= len(self._paths):
            del self._pasted[at - len(self._paths)]
            self.columns.forget(pasted_name(1))
        elif at >= 0:
            del self._paths[at]
        self._open()

    def _open(self) -> None:
        paths = list(self._paths)
        pasted = list(self._pasted)
        encoding = self.choices.encoding.currentData()
        self._job.cancel()
        self._sources = self._shown = None
        self.files.clear()
        self.files.addItems([path.name for path in paths] + [pasted_name(at + 1) for at in range(len(pasted))])
        self.files.setCurrentRow(self.files.count() - 1)
        self.remove.setEnabled(bool(paths or pasted))
        self._about_files.setVisible(bool(paths or pasted))
        if not paths and not pasted:
            self.columns.show_decisions((), "The columns of tables appear here.")
            self._say(_INVITATION)
            return
        self._say("Reading…")
        self._job.start(
            lambda progress: open_sources(paths, pasted, encoding=encoding, progress=progress), self._opened
        )

    def _opened(self, sources: Sources | NavigatorError) -> None:
        if isinstance(sources, NavigatorError):
            self._say(sources)
            return
        self._sources = sources
        may_merge = bool(self._into and self._into.systems)
        self._job.start(lambda _: may_merge and not stands_alone(sources), self._begin)

    def _begin(self, merge: bool | NavigatorError) -> None:
        self.merged.setChecked(merge is True)
        self._preview()

    def _choices(self) -> Choices:
        """Raises `NavigatorError` for what cannot be a scale or a size. The doubt bar does the refusing."""
        tables = self._sources.tables if self._sources else []
        choices = self.choices.choices()
        return replace(
            choices,
            ruleset=choices.ruleset if self._rules_chosen else self._usual_rules,
            fit_rules=not self._rules_chosen,
            columns=self.columns.corrections(tables),
            use=self.columns.wanted(tables, True),
            skip=self.columns.wanted(tables, False),
            share=self.share.shared,
            anyway=True,
        )

    def _choose_rules(self) -> None:
        self._rules_chosen = True
        self._changed()

    def _choose(self, reading: Reading) -> None:
        self.columns.amend(reading.mend)
        self.ask_again.show()
        self._preview()

    def _ask_again(self) -> None:
        self.columns.take_back()
        self.ask_again.hide()
        self._preview()

    def _changed(self) -> None:
        if self._sources:
            self._job.later(_PAUSE, self._preview)

    def _work(self, choices: Choices, merge: bool) -> Callable[[Progress], Imported]:
        sources = self._sources
        into = self._into if merge else None
        assert sources
        if merge and self._system and choices.system == title_of(self._system):
            choices = replace(choices, system=self._system.id)  # its name may not be its alone

        def work(progress: Progress) -> Imported:
            imported = import_map(rulebook(), sources, choices, into, progress)
            imported.campaign.index(Galaxy)  # here, not in the first paint
            imported.campaign.index(Interiors)
            return imported

        return work

    def _preview(self) -> None:
        self._job.cancel()
        merge = self.merged.isChecked()
        self.choices.ruleset.setEnabled(not merge)
        try:
            choices = self._choices()
        except NavigatorError as error:
            self._say(error)
            return
        self.status.setText("Drawing the preview…")
        self._job.start(self._work(choices, merge), lambda imported: self._show(choices, merge, imported))

    def _show(self, choices: Choices, merge: bool, imported: Imported | NavigatorError) -> None:
        if isinstance(imported, Imported | Refused):
            self.columns.show_decisions(imported.decisions, "These files have no columns to choose.")
            self.choices.system.setEnabled(any(one.kind == "places" for one in imported.decisions))
        if isinstance(imported, NavigatorError):
            self._say(imported)
            if isinstance(imported, Question):
                self.readings.show_readings(imported.asked, imported.readings)
                self._pages.setCurrentWidget(self.readings)
            return
        if not (merge or self._rules_chosen):
            with QSignalBlocker(self.choices.ruleset):
                self.choices.ruleset.setCurrentIndex(self.choices.ruleset.findData(imported.ruleset))
        self._shown = choices, merge, imported
        self.map.show_sheet(imported.campaign, _sheet_for(imported))
        self._pages.setCurrentWidget(self.map)
        self.map.fit()
        self.doubts.show_doubts(imported.doubts)
        self.notices.show_notices(imported)
        self.share.show_details(imported.details)
        self.choices.show_guesses(imported)
        tally = [count(amount, table[:-1]) for table in _TALLIED if (amount := imported.counts[table])]
        self.status.setText(", ".join(tally) + (f" for {imported.campaign.settings.name}" if merge and tally else ""))
        self._offer(True)

    def _say(self, news: str | NavigatorError) -> None:
        """In place of the map."""
        self._message.setText(with_controls(str(news)))
        set_role(self._message, "danger" if isinstance(news, NavigatorError) else "muted")
        self._pages.setCurrentWidget(self._message)
        self._shown = None
        self.doubts.show_doubts(())
        self.notices.clear()
        self.status.clear()
        self._offer(False)

    def _offer(self, ready: bool) -> None:
        for one, merges in ((self.new, False), (self.merge, True)):
            one.setEnabled(ready and self.doubts.allows)
            set_role(one, "primary" if merges == self.merged.isChecked() else "")

    def _finish(self, *, merge: bool) -> None:
        self._job.cancel()
        try:
            choices = self._choices()
        except NavigatorError as error:
            self._say(error)
            return
        if self._shown and self._shown[:2] == (choices, merge):
            imported: Imported | None = self._shown[2]
        else:
            imported = wait_for(self, "Importing", self._work(choices, merge))
        if not imported:
            self._preview()
            return
        self.doubts.show_doubts(imported.doubts)
        if not self.doubts.allows:  # the preview was of other choices
            self._show(choices, merge, imported)
            return
        self.campaign, self.edit = (None, imported.edit) if merge else (imported.campaign, None)
        self.accept()


def _sheet_for(imported: Imported) -> Sheet:
    """The galaxy, unless all that came is the inside of one system."""
    if imported.counts["systems"] > 1 or imported.counts["lanes"] > 1:
        return Sheet()
    places = [change.after for change in imported.edit.changes if isinstance(change.after, Place)]
    inside_one = len({place.system for place in places}) == 1
    return sheet_of(imported.campaign, location_of(places[0])) if inside_one else Sheet()
