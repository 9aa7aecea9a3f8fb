"""Handing out: choose a format and whose copy, see it and what is new in it, and write the file."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QRadioButton,
    QSpinBox,
    QStackedWidget,
    QWidget,
)

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.space.indexes import Interiors
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.time.calendar import date_of
from navigator.errors import Cancelled, NavigatorError
from navigator.export import formats
from navigator.export.formats import FORMATS, Format, Options
from navigator.figures import count, number
from navigator.geometry.scene import Overlay, Sheet
from navigator.play.gate import Plot, Shown
from navigator.players.handouts import last_handout, record_handout
from navigator.progress import Progress
from navigator.render.draw.theme import theme
from navigator.render.print.atlas import MAX_SYSTEMS
from navigator.render.print.pictures import MAX_SIDE, MIN_SIDE, natural_size
from navigator.rulesets import rulebook
from navigator.ui.dialogs.careful import CarefulDialog
from navigator.ui.dialogs.export_parts import PicturePane, TablePane, listing, news
from navigator.ui.jobs import LatestJob, wait_for
from navigator.ui.map.view import MapView
from navigator.ui.widgets import ask, boxed, button, column, complain, label, row, set_role

_LONGEST_PREVIEW = 50_000  # bytes
_ID = Qt.ItemDataRole.UserRole


class ExportDialog(CarefulDialog):
    """Afterwards `edit` records the hand-out, if it was one. `source` is the open file, which is never written over."""

    def __init__(
        self,
        parent: QWidget | None,
        campaign: Campaign,
        sheet: Sheet,
        plot: Plot | None,
        source: Path | None = None,
    ) -> None:
        super().__init__(parent)
        self.edit: Edit | None = None
        self.path: Path | None = None
        self._campaign = campaign
        self._sheet = sheet
        self._plot = plot
        self._source = source
        self._is_gm = campaign.settings.audience == "gm"
        if not (prepared := wait_for(parent, "Preparing the hand-out", self._prepare)):
            self.deleteLater()
            raise Cancelled
        self._copies, revealed = prepared
        self._job = LatestJob(self)

        self.public = QRadioButton("Players' copy" if self._is_gm else "Without my notes")
        self.everything = QRadioButton("GM's copy" if self._is_gm else "With my notes")
        self.formats = QComboBox()
        self.maps = QComboBox()
        self.themes = QComboBox()
        for format in FORMATS.values():
            self.formats.addItem(format.title, format.id)
        self.themes.addItems(["Dark", "Light"])
        self.maps.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.across, self.down = (QSpinBox(minimum=MIN_SIDE, maximum=MAX_SIDE, suffix=" px") for _ in "xy")
        self.across.setAccessibleName("Width")
        self.down.setAccessibleName("Height")
        self.furniture = QCheckBox("Legend, rulers and title")
        self.route = QCheckBox("Include the plotted route")
        self.route.setEnabled(bool(plot))
        self.systems = QListWidget()
        self.revealed = listing("Newly revealed", revealed or ["Nothing"])
        self.all_systems = QCheckBox("All systems with maps")
        for ticked in (self.public, self.furniture, self.all_systems, *([self.route] if plot else [])):
            ticked.setChecked(True)
        self.counts = QCheckBox("Count this as a hand-out")
        self.counts.setToolTip("The next export then lists only what has been revealed since.")
        self.problem = label("", "danger")
        self._help = label("", "small")
        self._whose = label("", "heading")
        self.map = MapView()
        self.picture = PicturePane()
        self.table = TablePane()
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setAccessibleName("Preview")
        self.previews = QStackedWidget()
        for view in (self.map, self.picture, self.table, self.text):
            self.previews.addWidget(view)
        self._lay_out(len(revealed))

        self.everything.toggled.connect(self._copy_changed)
        self.formats.currentIndexChanged.connect(self._format_changed)
        self.maps.activated.connect(self._map_chosen)
        self.all_systems.toggled.connect(self._tick_systems)
        for box in (self.across, self.down):
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self._preview)
        for signal in (self.themes.currentIndexChanged, self.furniture.toggled, self.route.toggled):
            signal.connect(self._preview)
        self._copy_changed()

    @property
    def shown(self) -> Shown:
        return self._copies[self.everything.isChecked()]

    @property
    def copy(self) -> Campaign:
        return self.shown.campaign

    @property
    def _no_route(self) -> str:
        wanted = self.route.isChecked() and "route" in self.format.options
        return self.shown.no_route if wanted else ""

    @property
    def format(self) -> Format:
        return FORMATS[self.formats.currentData()]

    @property
    def _reader(self) -> QWidget:
        """The preview of a format that is no picture."""
        return self.table if self.format.suffix == ".csv" or self.format.id == "md" else self.text

    @property
    def options(self) -> Options:
        items = map(self.systems.item, range(self.systems.count()))
        return Options(
            sheet=self.maps.currentData(),
            size=(self.across.value(), self.down.value()),
            theme="light" if self.format.id == "pdf" else self.themes.currentText().lower(),
            bare=not self.furniture.isChecked(),
            systems=tuple(item.data(_ID) for item in items if item.checkState() == Qt.CheckState.Checked),
            route=self.shown.route if self.route.isChecked() and "route" in self.format.options else None,
            new=self.shown.new,
            changed=self.shown.changed,
            since=self.shown.since,
        )

    def export_to(self, path: Path | str) -> bool:
        """Write the file and close. If that fails, the dialog stays open and says why."""
        path = Path(path)
        copy = self.copy
        format = self.format
        options = self.options
        if self._no_route:
            self.problem.setText(self._no_route)
            return False
        counts = self._is_gm and self.public.isChecked() and self.counts.isChecked()

        def prepare(progress: Progress) -> dict[Path, bytes] | NavigatorError:
            try:
                formats.check_target(path, self._source)
                formats.check_not_gms(path, copy)
                if format.id == "notes":
                    formats.check_notes_folder(path, self._campaign, copy)
                return formats.exported_files(rulebook(), copy, format, options, path, progress)
            except NavigatorError as error:
                return error

        def write(files: dict[Path, bytes], progress: Progress) -> Edit | NavigatorError:
            try:
                formats.write_files(files, format, progress)
            except NavigatorError as error:
                return error
            return record_handout(self._campaign) if counts else Edit("Export", ())

        self._job.cancel()
        files = wait_for(self, "Exporting", prepare)
        if not isinstance(files, dict) or not self._may_replace([one for one in files if one != path and one.exists()]):
            self.problem.setText(str(files) if isinstance(files, NavigatorError) else "")
            return False
        outcome = wait_for(self, "Exporting", partial(write, files))
        if not isinstance(outcome, Edit):
            self.problem.setText(str(outcome or ""))
            return False
        if remarks := formats.remarks_on(copy, format, options, path, files):
            complain(self, "\n".join(["It has been written.", *remarks]))
        self.edit = outcome if outcome.changes else None
        self.path = path
        self.accept()
        return True

    def _may_replace(self, others: list[Path]) -> bool:
        """The chooser has asked only about the file that it named."""
        which = (
            f"{others[0].name} and {count(len(others) - 1, 'other file')}" if others[1:] else others and others[0].name
        )
        return (
            not others or ask(self, f"This would replace {which}.", "Replace", "Cancel", default="Cancel") == "Replace"
        )

    def done(self, result: int) -> None:
        self._job.cancel()
        super().done(result)

    def _prepare(self, progress: Progress) -> tuple[list[Shown], list[str]]:
        copies = [
            formats.copy_for(rulebook(), self._campaign, self._plot, everything=whole, progress=progress)
            for whole in (False, True)
        ]
        return copies, news(self._campaign) if self._is_gm else []

    def _lay_out(self, revealed: int) -> None:
        self._form = form = QFormLayout(verticalSpacing=8)
        self._size = row(self.across, label("×", wrap=False), self.down, None)
        form.addRow("Format", self.formats)
        form.addRow(self._help)
        form.addRow("Map", self.maps)
        form.addRow("Size", self._size)
        form.addRow("Theme", self.themes)
        for widget in (self.furniture, self.route, self.all_systems, self.systems):
            form.addRow(widget)
        self.systems.setMaximumHeight(150)
        self.systems.setAccessibleName("Systems in the atlas")

        last = last_handout(self._campaign)
        since = f"NEW SINCE {date_of(self._campaign.settings, last.when)}" if last else "IN THIS FIRST HAND-OUT"
        self.systems.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._new = boxed(column(label(f"{since} · {number(revealed)}", "heading"), self.revealed, self.counts))

        choices = column(row(self.public, self.everything, None, spacing=14), form, self._new, None, spacing=14)
        choices.setStretchFactor(self._new, 1)
        side = boxed(choices)
        side.setFixedWidth(310)
        self._frame = boxed(column(self._whose, self.previews, margin=10), "card")
        write = button("Export…", self._choose_file, role="primary", symbol="export")
        write.setDefault(True)
        foot = row(self.problem, button("Cancel", self.reject), write)
        foot.setStretchFactor(self.problem, 1)
        self.setLayout(column(row(side, self._frame, spacing=16), foot, spacing=12, margin=16))
        self.setWindowTitle("Hand out or export")
        self.resize(1100, 640)

    def _copy_changed(self) -> None:
        copy = self.copy
        secret = self.copy.settings.audience == "gm"
        inside = copy.index(Interiors).inside
        first = (self._sheet.system, copy.ship.location.system if copy.ship else "")
        systems = sorted(inside, key=lambda id: (id not in first, copy.systems[id].name.casefold()))[:MAX_SYSTEMS]
        self.maps.clear()
        self.systems.clear()
        self.maps.addItem("Galaxy", Sheet())
        for id in systems:
            for title, sheet in formats.sheets_of(copy, id):
                self.maps.addItem(title, replace(sheet, true_scale=self._sheet.true_scale))
                if self.maps.itemData(self.maps.count() - 1) == self._sheet:
                    self.maps.setCurrentIndex(self.maps.count() - 1)
            QListWidgetItem(title_of(copy.systems[id]), self.systems).setData(_ID, id)
        self._tick_systems()
        self._whose.setText("PREVIEW · GM'S COPY, WITH EVERY SECRET" if secret else "PREVIEW · WHAT THE PLAYERS KNOW")
        set_role(self._frame, "private" if secret else "card")
        self._new.setVisible(self._is_gm and not secret)
        self._suit_size()
        self._format_changed()

    def _tick_systems(self) -> None:
        for position in range(self.systems.count()):
            self.systems.item(position).setCheckState(self.all_systems.checkState())

    def _format_changed(self) -> None:
        format = self.format
        self._help.setText(format.help)
        self.counts.setChecked(format.whole)
        self._form.setRowVisible(self._size, "size" in format.options)
        self._form.setRowVisible(self.maps, format.drawn or format.whole)
        self._form.labelForField(self.maps).setProperty("text", "Map" if "sheet" in format.options else "Preview")
        parts = {"theme": self.themes, "bare": self.furniture, "route": self.route, "systems": self.systems}
        for option, widget in parts.items():
            self._form.setRowVisible(widget, option in format.options)
        self._form.setRowVisible(self.all_systems, "systems" in format.options)
        self._preview()

    def _map_chosen(self) -> None:
        self._sheet = self.maps.currentData()
        self._suit_size()
        self._preview()

    def _suit_size(self) -> None:
        longest = max(self.across.value(), self.down.value())
        size = natural_size(self.copy, self.maps.currentData(), longest if longest > MIN_SIDE else 2000)
        for box, side in zip((self.across, self.down), size, strict=True):
            with QSignalBlocker(box):
                box.setValue(side)

    def _preview(self) -> None:
        copy = self.copy
        format = self.format
        options = self.options
        self.problem.clear()
        # What was shown may be of the other copy, so it must not linger while this one is prepared.
        self.picture.show_bytes(b"")
        self.table.setRowCount(0)
        self.text.clear()
        self.map.set_overlay(Overlay())
        if format.whole:
            self.map.set_theme(theme(options.theme))
            self.map.show_sheet(copy, options.sheet)
        self.previews.setCurrentWidget(self.map if format.whole else self.picture if format.drawn else self._reader)
        # Nothing is painted behind the window's back: an abandoned job must not be inside Qt when the program ends.
        if format.whole or format.drawn:
            self._job.cancel()
            self._show(NavigatorError(self._no_route) if self._no_route else formats.route_overlay(options.route))
        else:
            table = FORMATS["log"] if format.id == "md" else format  # both logs have the same rows
            self._job.start(lambda progress: formats.exported(rulebook(), copy, table), self._show)

    def _show(self, preview: Overlay | bytes | NavigatorError) -> None:
        if isinstance(preview, NavigatorError):
            self.problem.setText(str(preview))
        elif isinstance(preview, Overlay) and self.format.whole:
            self.map.set_overlay(preview)
        elif isinstance(preview, Overlay):
            shrink = min(1200 / max(self.across.value(), self.down.value()), 1)
            across, down = (max(round(box.value() * shrink), MIN_SIDE) for box in (self.across, self.down))
            small = replace(self.options, size=(across, down), bare=self.options.bare or self.format.id == "foundry")
            self.picture.show_bytes(formats.picture(self.copy, FORMATS["png"], small, preview))
        elif self._reader is self.table:
            self.table.show_csv(preview)
        else:
            self.text.setPlainText(preview[:_LONGEST_PREVIEW].decode(errors="ignore"))

    def _choose_file(self) -> None:
        format = self.format
        folder = self._source.parent if self._source else Path()
        if format.id == "notes":
            if chosen := QFileDialog.getExistingDirectory(self, "Choose where the folder of notes goes", str(folder)):
                name = formats.file_name(self.copy, format)
                self.export_to(chosen if Path(chosen).name == name else Path(chosen, name))
            return
        chooser = QFileDialog(self, "Export", str(folder), f"{format.title.split(' (')[0]} (*{format.suffix})")
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setDefaultSuffix(format.suffix)
        chooser.selectFile(formats.file_name(self.copy, format))
        if chooser.exec():
            self.export_to(chooser.selectedFiles()[0])
        chooser.deleteLater()
