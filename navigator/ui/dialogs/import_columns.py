"""The import dialog's list of a table's columns: what each was taken for and why, to be corrected."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from navigator.figures import count, shortened
from navigator.files.importers.guess.corrections import Correction
from navigator.files.importers.guess.decisions import Decision
from navigator.files.importers.notices import Mend
from navigator.files.importers.read.roles import ROLES, ROLES_OF
from navigator.files.importers.read.tables import Table
from navigator.files.importers.readings import corrections_of
from navigator.ui.dialogs.import_parts import combo_of
from navigator.ui.forms.editors import Combo
from navigator.ui.widgets import clear, column, label, row, scrolling, set_role, show_text, tip

_MOST_COLUMNS = 100
_OFFERED = [role for role in ROLES if ROLES[role].headers]


class ColumnsPane(QWidget):
    """One table at a time. What the user chooses here outlasts the adding and removing of other files."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.decisions: Sequence[Decision] = ()
        self.combos: list[Combo] = []
        self.picker = combo_of("Table", ())
        self.used = QCheckBox()
        self._corrections: list[Correction] = []
        self._wanted: dict[str, bool] = {}  # by table, where the user has said
        self._before_answers: tuple[list[Correction], dict[str, bool]] | None = None
        self._reasons: list[QLabel] = []
        self._listed: Table | None = None
        self._about = label("", "muted")
        self._list = column(spacing=7)
        content = QWidget()
        content.setLayout(column(self._list, None))
        self.setLayout(column(self.picker, self.used, self._about, scrolling(content)))
        self.used.setToolTip(tip("Untick it to leave this table out."))
        self.picker.currentIndexChanged.connect(self._show)
        self.used.clicked.connect(self._use)
        self.show_decisions(())

    def corrections(self, tables: Sequence[Table]) -> list[Correction]:
        widths = {table.name: len(table.header) for table in tables}
        return [one for one in self._corrections if int(one.column) <= widths.get(one.file, 0)]

    def wanted(self, tables: Sequence[Table], used: bool) -> list[str]:
        """The tables that the user has ticked, or else unticked."""
        return [table.name for table in tables if self._wanted.get(table.name) is used]

    def amend(self, mend: Mend) -> None:
        """Take the reading that the user has picked."""
        self._before_answers = self._before_answers or (list(self._corrections), dict(self._wanted))
        self._corrections += corrections_of(mend)
        self._wanted |= dict.fromkeys(mend.skip, False) | dict.fromkeys(mend.use, True)

    def take_back(self) -> None:
        if self._before_answers:
            self._corrections, self._wanted = self._before_answers
        self._before_answers = None

    def forget(self, source: str) -> None:
        """Other cells may be pasted under the same name."""
        self._corrections = [one for one in self._corrections if not one.file.startswith(source)]
        self._wanted = {name: used for name, used in self._wanted.items() if not name.startswith(source)}

    def show_decisions(self, decisions: Sequence[Decision], instead: str = "") -> None:
        same = [one.table for one in decisions] == [one.table for one in self.decisions]
        self.decisions = decisions
        with QSignalBlocker(self.picker):
            if not same:
                self.picker.clear()
                self.picker.addItems([""] * len(decisions))
                merits = [(bool(one.doubts), not one.skipped, len(one.roles)) for one in decisions]
                self.picker.setCurrentIndex(merits.index(max(merits)) if merits else -1)
            for at, one in enumerate(decisions):
                self.picker.setItemText(at, f"{one.table.name}: {'left out' if one.skipped else one.kind}")
        self.picker.setVisible(len(decisions) > 1)
        self.used.setVisible(bool(decisions))
        self._show()
        if not decisions:
            self._about.setText(instead)
            self._about.show()

    def _show(self) -> None:
        decision = self.decisions[self.picker.currentIndex()] if self.decisions else None
        if (decision and decision.table) is not self._listed:
            self._fill(decision)
        if not decision:
            return
        self.used.setChecked(not decision.skipped)
        rows = count(len(decision.table.rows), "row")
        self.used.setText(f"Read its {rows}" + ("" if decision.skipped else f" as {decision.kind}"))
        self._about.setText(f"Left out, as {decision.skipped}.")
        self._about.setVisible(bool(decision.skipped))
        for combo, said, role, reason in zip(
            self.combos, self._reasons, decision.roles, decision.reasons, strict=False
        ):
            combo.setCurrentIndex(combo.findData(role))
            show_text(said, reason)
            set_role(said, "small" if role or not decision.doubts else "warning")

    def _fill(self, decision: Decision | None) -> None:
        clear(self._list)
        self.combos = []
        self._reasons = []
        self._listed = decision.table if decision else None
        if not decision:
            return
        table = decision.table
        # The roles of this kind of table come first. Choosing another changes its kind.
        offered = sorted(_OFFERED, key=lambda role: role not in ROLES_OF[decision.kind])
        for at, role in enumerate(decision.roles[:_MOST_COLUMNS]):
            fixed = [role] if role and role not in offered else []
            titles = [(ROLES[one].title, one) for one in fixed or offered]
            combo = combo_of(f"Use of {table.heading(at)}", titles if fixed else [("Detail", ""), *titles])
            combo.setFixedWidth(132)
            combo.setMaxVisibleItems(20)
            combo.activated.connect(lambda _, at=at: self._assign(table, at))
            values = ", ".join(shortened(cells[at].replace("\n", " › "), 30) for cells in table.rows[:8] if cells[at])
            heading = label(shortened(table.heading(at), 26), wrap=False)
            reason = label("", "small")
            line = row(column(heading, label(shortened(values, 36), "small", wrap=False), reason, spacing=0), combo)
            line.setContentsMargins(0, 0, 4, 0)
            self._list.addLayout(line)
            self.combos.append(combo)
            self._reasons.append(reason)

    def _assign(self, table: Table, at: int) -> None:
        self._corrections.append(Correction(table.name, self.combos[at].currentData(), str(at + 1)))
        self.changed.emit()

    def _use(self, used: bool) -> None:
        self._wanted[self.decisions[self.picker.currentIndex()].table.name] = used
        self.changed.emit()
