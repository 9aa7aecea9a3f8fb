"""The panes of the import dialog: the choices, the doubts, what was skipped or guessed, and what players may read."""

import re
from collections.abc import Iterable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from navigator.campaign.typed import read_number
from navigator.files.importers.build.flatten import PLANES
from navigator.files.importers.choices import Choices
from navigator.files.importers.notices import Doubt, grouped
from navigator.files.importers.read.roles import ROLES
from navigator.files.importers.result import Imported
from navigator.ui.dialogs.rules import rules_combo
from navigator.ui.forms.editors import Combo
from navigator.ui.icons import icon
from navigator.ui.widgets import column, label, row, set_role, tip

_MOST_ROWS = 300
_MOST_GROUPS = 200
_MOST_DETAILS = 200
_FLAGS = re.compile(r" \((--[a-z]+)(.*?)\)(?=[.:;]|$)", re.MULTILINE)
_CONTROLS = {
    "--ruleset": "Rules",
    "--scale": "Parsecs a unit",
    "--y": "Y points",
    "--plane": "Plane",
    "--decimal": "Decimal mark",
    "--encoding": "Encoding",
    "--share": "Players may read",
    "--use": "Columns",
    "--skip": "Columns",
}
_ENCODINGS = {
    "Automatic": "",
    "Unicode": "utf_8",
    "Western": "cp1252",
    "Western (Mac)": "mac_roman",
    "Central European": "cp1250",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Turkish": "cp1254",
    "Japanese": "cp932",
    "Chinese": "gb18030",
    "Korean": "cp949",
}


def with_controls(text: str) -> str:
    """A message with the dialog's controls in place of the command line's flags."""

    def control(flags: re.Match[str]) -> str:
        if flags[1] != "--map":
            return f" (see {_CONTROLS[flags[1]]})" if flags[1] in _CONTROLS else ""
        titles = [ROLES[role].title if role in ROLES else "Detail" for role in re.findall(r"([\w-]+)=", flags[2])]
        return f" (choose {(' or ' if ' or ' in flags[2] else ' and ').join(titles)} under Columns)"

    return _FLAGS.sub(control, text)


def combo_of(name: str, items: Iterable[tuple[str, object]]) -> Combo:
    combo = Combo()
    combo.setAccessibleName(name)
    for text, value in items:
        combo.addItem(text, value)
    return combo


class ChoicesPane(QWidget):
    """Whatever is left blank or automatic is guessed, and the guess shows through."""

    changed = Signal()

    def __init__(self, ruleset: str, system: str) -> None:
        super().__init__()
        self.ruleset = rules_combo()
        self.ruleset.setCurrentIndex(max(self.ruleset.findData(ruleset), 0))
        self.up = combo_of("Y points", [("Automatic", None), ("Up", True), ("Down", False)])
        self.grid = combo_of("Grid", [("Automatic", None), ("None", "none"), ("Squares", "square"), ("Hexes", "hex")])
        self.decimal = combo_of("Decimal mark", [("Automatic", ""), ("Point: 1.5", "."), ("Comma: 1,5", ",")])
        self.encoding = combo_of("Encoding", _ENCODINGS.items())
        self.scale = QLineEdit()
        self.grid_size = QLineEdit()
        self.system = QLineEdit(system)
        self.hidden = QCheckBox("Start hidden")
        self.hidden.setToolTip(tip("Players see none of it until you reveal it."))
        self.plane = combo_of("Plane", [("Automatic", ""), *((" and ".join(plane), plane) for plane in PLANES)])
        fields: list[tuple[str, QWidget, str]] = [
            ("Rules", self.ruleset, "For a new campaign. A map in unknown units is scaled to suit them."),
            ("Parsecs a unit", self.scale, "How far one of the file's units, squares or hexes is."),
            ("Y points", self.up, "Which way the file's y runs on the map."),
            ("Grid", self.grid, "Drawn over the galaxy."),
            ("Grid size, pc", self.grid_size, "Across one square or hex."),
            ("Plane", self.plane, "Which two axes of a map with three are drawn. The third is kept as a detail."),
            ("Places go into", self.system, "The system for a table of nav points or bodies that names none."),
            ("Decimal mark", self.decimal, "Needed only where a number such as 1,234 leaves it open."),
            ("Encoding", self.encoding, "Choose one if letters look wrong."),
        ]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for at, (title, field, hint) in enumerate(fields):
            field.setAccessibleName(title)
            field.setToolTip(tip(hint))
            grid.addLayout(column(label(title, "small", wrap=False), field, spacing=2), *divmod(at, 5))
            grid.setColumnStretch(at % 5, 3 if at % 5 == 0 else 2)
        grid.addWidget(self.hidden, 1, 4, Qt.AlignmentFlag.AlignBottom)
        for combo in (self.ruleset, self.up, self.plane, self.grid, self.decimal):
            combo.currentIndexChanged.connect(self.changed)
        for line in (self.scale, self.grid_size, self.system):
            line.textChanged.connect(self.changed)
        self.hidden.toggled.connect(self.changed)

    def choices(self) -> Choices:
        """Raises `NavigatorError` for what cannot be a scale or a size."""
        scale, size = (read_number(one.text()) if one.text().strip() else None for one in (self.scale, self.grid_size))
        return Choices(
            ruleset=self.ruleset.currentData(),
            plane=self.plane.currentData(),
            scale=scale,
            up=self.up.currentData(),
            grid=self.grid.currentData(),
            grid_size=size,
            decimal=self.decimal.currentData(),
            system=self.system.text().strip(),
            hidden=self.hidden.isChecked(),
        )

    def show_guesses(self, imported: Imported) -> None:
        settings = imported.campaign.settings
        self.scale.setPlaceholderText(f"{imported.scale:.6g}" if imported.scale else "")
        self.grid_size.setPlaceholderText(f"{settings.grid_size:.6g}" if settings.grid != "none" else "")
        if self.up.currentData() is None:
            self.up.setItemText(0, f"Auto: {'up' if imported.up else 'down'}")
        self.plane.setEnabled(bool(imported.plane))
        if not self.plane.currentData():
            self.plane.setItemText(0, f"Auto: {' and '.join(imported.plane)}" if imported.plane else "Flat")
        if self.grid.currentData() is None:
            self.grid.setItemText(0, f"Auto: {self.grid.itemText(self.grid.findData(settings.grid)).lower()}")


class DoubtBar(QWidget):
    """The first reason to think that the result is wrong. A grave one must be overruled."""

    def __init__(self) -> None:
        super().__init__()
        self.text = label("", "warning")
        self.anyway = QCheckBox("Import it anyway")
        self._grave: Doubt | None = None
        self.setLayout(line := row(self.text, self.anyway, spacing=12))
        line.setStretchFactor(self.text, 1)
        self.hide()

    @property
    def allows(self) -> bool:
        return not self._grave or self.anyway.isChecked()

    def show_doubts(self, doubts: Sequence[Doubt]) -> None:
        grave = next((doubt for doubt in doubts if doubt.grave), None)
        if grave != self._grave:
            self._grave = grave
            self.anyway.setChecked(False)
        self.text.setText(with_controls(doubts[0].text) if doubts else "")
        set_role(self.text, "danger" if grave else "warning")
        self.anyway.setVisible(bool(grave))
        self.setVisible(bool(doubts))


class SharePane(QWidget):
    """The import's details, each the GM's alone until it is ticked."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.list = QListWidget()
        self.list.setAccessibleName("Details that players may read")
        self.list.setToolTip(tip("Ticked details are shared: players read them once the thing is charted."))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.all = QCheckBox("All")
        self._details: Sequence[str] = ()
        self._ticked: set[str] = set()
        self.setLayout(column(row(label("PLAYERS MAY READ", "heading", wrap=False), None, self.all), self.list))
        self.list.itemChanged.connect(self._tick)
        self.all.clicked.connect(self._tick_all)
        self.hide()

    @property
    def shared(self) -> list[str]:
        return sorted(self._ticked)

    def show_details(self, details: Sequence[str]) -> None:
        if details != self._details:
            self._details = details
            self._fill()
        self.setVisible(bool(details))

    def _fill(self) -> None:
        self.list.clear()
        for detail in self._details[:_MOST_DETAILS]:
            item = QListWidgetItem(detail)
            item.setCheckState(Qt.CheckState.Checked if detail in self._ticked else Qt.CheckState.Unchecked)
            self.list.addItem(item)
        self.all.setChecked(self._ticked.issuperset(self._details))

    def _tick(self, item: QListWidgetItem) -> None:
        self._ticked.discard(item.text())
        if item.checkState() == Qt.CheckState.Checked:
            self._ticked.add(item.text())
        self.all.setChecked(self._ticked.issuperset(self._details))
        self.changed.emit()

    def _tick_all(self, ticked: bool) -> None:
        self._ticked = set(self._details) if ticked else set()
        self._fill()
        self.changed.emit()


class NoticesPane(QTreeWidget):
    """Guesses about the whole map, then each cause with its rows folded under it."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Skipped or guessed")
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(14)

    def show_notices(self, imported: Imported) -> None:
        self.clear()
        for doubt in imported.doubts[1:]:  # the first is above the map
            _item(self, doubt.text).setIcon(0, icon("warning", "danger" if doubt.grave else "warning"))
        for guess in imported.guesses:
            _item(self, guess).setIcon(0, icon("lightbulb", "accent"))
        groups = grouped(imported.notices)
        for group in groups[:_MOST_GROUPS]:
            first = group[0]
            files = len({notice.where.source for notice in group})
            source = first.where.source if files == 1 else f"{files:,} files"
            item = _item(self, str(first) if len(group) == 1 else f"{source}: {first.cause} ({len(group):,})")
            item.setIcon(0, icon("warning", "warning"))
            for notice in group[:_MOST_ROWS] if len(group) > 1 else ():
                where = notice.where.part if files == 1 else str(notice.where)
                _item(item, ": ".join(filter(None, [where, notice.detail])))
            if len(group) > _MOST_ROWS:
                _item(item, f"and {len(group) - _MOST_ROWS:,} more")
        if len(groups) > _MOST_GROUPS:
            _item(self, f"and {len(groups) - _MOST_GROUPS:,} more")
        if not self.topLevelItemCount():
            _item(self, "Nothing was skipped or guessed.").setIcon(0, icon("check", "good"))


def _item(parent: QTreeWidget | QTreeWidgetItem, text: str) -> QTreeWidgetItem:
    item = QTreeWidgetItem(parent, [with_controls(text)])
    item.setToolTip(0, tip(item.text(0)))
    return item
