"""The panes of the import dialog: a table's columns, the choices, and what was skipped or guessed."""

import re
from collections.abc import Iterable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from navigator.campaign.typed import read_number
from navigator.figures import count
from navigator.files.importers.choices import Choices
from navigator.files.importers.guess.corrections import assigned
from navigator.files.importers.importing import Imported
from navigator.files.importers.notices import grouped
from navigator.files.importers.read.roles import ROLES, ROLES_OF, Roles, kind_of
from navigator.files.importers.read.tables import Table
from navigator.ui.dialogs.rules import rules_combo
from navigator.ui.forms.editors import Combo
from navigator.ui.widgets import clear, column, icon, label, row, scrolling, tip

_MOST_COLUMNS, _MOST_ROWS, _MOST_GROUPS = 100, 300, 200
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


def without_flags(text: str) -> str:
    """A message less its hints for the command line."""
    return re.sub(r" \(--[^)]*\)", "", text)


def _combo(name: str, items: Iterable[tuple[str, object]]) -> Combo:
    combo = Combo()
    combo.setAccessibleName(name)
    for text, value in items:
        combo.addItem(text, value)
    return combo


def _brief(text: str, most: int) -> str:
    line = " ".join(text[: most * 4].split())
    return line if len(line) <= most else line[: most - 1] + "…"


class ColumnsPane(QWidget):
    """One table at a time: each column with its first values, and what it is taken for."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.tables: Sequence[Table] = ()
        self.roles: list[Roles] = []
        self.corrections: dict[tuple[str, ...], Roles] = {}  # by a table's name and header
        self.combos: list[Combo] = []
        self.picker, self._about = _combo("Table", ()), label("", "muted")
        self.picker.currentIndexChanged.connect(self._fill)
        self._list = column(spacing=5)
        content = QWidget()
        content.setLayout(column(self._list, None))
        self.setLayout(column(self.picker, self._about, scrolling(content)))
        self.show_tables((), [])

    def show_tables(self, tables: Sequence[Table], roles: list[Roles], instead: str = "") -> None:
        self.picker.clear()
        self.tables, self.roles = tables, roles
        self.picker.addItems([table.name for table in tables])
        self.picker.setCurrentIndex(max(range(len(tables)), key=lambda at: len(tables[at].header), default=-1))
        self.picker.setVisible(len(tables) > 1)
        if not tables:
            self._about.setText(instead)

    def _fill(self) -> None:
        clear(self._list)
        self.combos = []
        if (shown := self.picker.currentIndex()) < 0:
            return
        table, roles = self.tables[shown], self.roles[shown]
        own = ROLES_OF[kind_of(roles)]
        # The roles of this kind of table come first. Choosing another changes its kind.
        offered = sorted((role for role in ROLES if ROLES[role].headers), key=lambda role: role not in own)
        for at in range(min(len(roles), _MOST_COLUMNS)):
            fixed = [] if not roles[at] or roles[at] in offered else [roles[at]]
            titles = [(ROLES[role].title, role) for role in fixed or offered]
            combo = _combo(f"Use of {table.title(at)}", titles if fixed else [("Detail", ""), *titles])
            combo.setFixedWidth(132)
            combo.setMaxVisibleItems(20)
            combo.activated.connect(lambda _, at=at: self._assign(at))
            values = _brief(
                ", ".join(_brief(cells[at].replace("\n", " › "), 30) for cells in table.rows[:8] if cells[at]), 36
            )
            words = column(
                label(_brief(table.title(at), 26), wrap=False), label(values, "small", wrap=False), spacing=0
            )
            self._list.addLayout(line := row(words, combo))
            line.setContentsMargins(0, 0, 4, 0)
            self.combos.append(combo)
        self._show_roles()

    def _show_roles(self) -> None:
        table, roles = self.tables[self.picker.currentIndex()], self.roles[self.picker.currentIndex()]
        for combo, role in zip(self.combos, roles, strict=False):
            combo.setCurrentIndex(combo.findData(role))
        self._about.setText(f"{count(len(table.rows), 'row')} of {kind_of(roles)}. Details are the GM's alone.")

    def _assign(self, at: int) -> None:
        shown = self.picker.currentIndex()
        self.roles[shown] = assigned(self.roles[shown], at, self.combos[at].currentData())
        self.corrections[self.tables[shown].name, *self.tables[shown].header] = self.roles[shown]
        self._show_roles()
        self.changed.emit()


class ChoicesPane(QWidget):
    """Whatever is left blank or automatic is guessed, and the guess shows through."""

    changed = Signal()

    def __init__(self, ruleset: str, system: str) -> None:
        super().__init__()
        self.ruleset = rules_combo()
        self.ruleset.setCurrentIndex(self.ruleset.findData(ruleset))
        self.up = _combo("Y points", [("Automatic", None), ("Up", True), ("Down", False)])
        self.grid = _combo("Grid", [("Automatic", None), ("None", "none"), ("Squares", "square"), ("Hexes", "hex")])
        self.decimal = _combo("Decimal mark", [("Automatic", ""), ("Point: 1.5", "."), ("Comma: 1,5", ",")])
        self.encoding = _combo("Encoding", _ENCODINGS.items())
        self.scale, self.grid_size, self.system = QLineEdit(), QLineEdit(), QLineEdit(system)
        self.hidden = QCheckBox("Start hidden from players")
        fields: list[tuple[str, QWidget, str]] = [
            ("Rules", self.ruleset, "For a new campaign. A map in unknown units is scaled to suit them."),
            ("Parsecs a unit", self.scale, "How far one of the file's units, squares or hexes is."),
            ("Y points", self.up, "Which way the file's y runs on the map."),
            ("Grid", self.grid, "Drawn over the galaxy."),
            ("Grid size, pc", self.grid_size, "Across one square or hex."),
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
        grid.addWidget(self.hidden, 1, 3, 1, 2, Qt.AlignmentFlag.AlignBottom)
        for combo in (self.ruleset, self.up, self.grid, self.decimal):
            combo.currentIndexChanged.connect(self.changed)
        for line in (self.scale, self.grid_size, self.system):
            line.textChanged.connect(self.changed)
        self.hidden.toggled.connect(self.changed)

    def choices(self, roles: Sequence[Roles]) -> Choices:
        """Raises `NavigatorError` for what cannot be a scale or a size."""
        scale, size = (read_number(one.text()) if one.text().strip() else None for one in (self.scale, self.grid_size))
        return Choices(
            ruleset=self.ruleset.currentData(),
            roles=list(roles),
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
        if self.grid.currentData() is None:
            self.grid.setItemText(0, f"Auto: {self.grid.itemText(self.grid.findData(settings.grid)).lower()}")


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
        for guess in imported.guesses:
            _item(self, guess).setIcon(0, icon("lightbulb", "accent"))
        groups = grouped(imported.notices)
        for group in groups[:_MOST_GROUPS]:
            first = group[0]
            item = _item(
                self, str(first) if len(group) == 1 else f"{first.where.source}: {first.cause} ({len(group):,})"
            )
            item.setIcon(0, icon("warning", "warning"))
            for notice in group[:_MOST_ROWS] if len(group) > 1 else ():
                _item(item, ": ".join(filter(None, [notice.where.part, notice.detail])))
            if len(group) > _MOST_ROWS:
                _item(item, f"and {len(group) - _MOST_ROWS:,} more")
        if len(groups) > _MOST_GROUPS:
            _item(self, f"and {len(groups) - _MOST_GROUPS:,} more")
        if not self.topLevelItemCount():
            _item(self, "Nothing was skipped or guessed.").setIcon(0, icon("check", "good"))


def _item(parent: QTreeWidget | QTreeWidgetItem, text: str) -> QTreeWidgetItem:
    item = QTreeWidgetItem(parent, [without_flags(text)])
    item.setToolTip(0, tip(item.text(0)))
    return item
