"""The sheet of an open encounter: the GM's notes, a row for each craft on both sides, and Resume."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QMenu, QSizePolicy, QToolButton, QWidget

from navigator.campaign.parts.fights import Combatant, CombatFate, Fight
from navigator.campaign.records import Encounter
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.typed import read_duration, read_number
from navigator.errors import NavigatorError
from navigator.figures import duration, number, worded
from navigator.play import fight_warnings, fights
from navigator.play.fight_control import FightControl
from navigator.travel.fly import encounters
from navigator.travel.fly.harm import LAYERS
from navigator.ui.forms.editors import Prose, Text
from navigator.ui.forms.groups import fill_with_craft
from navigator.ui.icons import icon
from navigator.ui.panels.parts import Lines
from navigator.ui.widgets import (
    boxed,
    button,
    clear,
    column,
    label,
    literal,
    release_focus,
    row,
    scrolling,
    set_role,
    show_text,
    tip,
)

_FATES: dict[CombatFate, str] = {"destroyed": "x-circle", "fled": "sign-out", "ejected": "eject"}
_BOX_WIDTH = 58
_MOST = 1_000_000_000


def _amount(text: str, *, whole: bool) -> float:
    """Hits come one at a time, so "30+45" is read as their sum."""
    total = sum(read_number(part, whole=whole) for part in text.split("+") if part.strip())
    if not 0 <= total <= _MOST:
        raise NavigatorError(f"“{text}” must be from 0 to {_MOST:,}.")
    return total


def _minutes_or_duration(text: str) -> float:
    """Fights are short, so a bare number is minutes."""
    bare = text.replace(".", "").replace(",", "").isdecimal()
    hours = 0.0 if not text else read_number(text) / 60 if bare else read_duration(text)
    if not 0 <= hours <= _MOST:
        raise NavigatorError(f"A fight cannot take “{text}”.")
    return hours


class SheetRow(QFrame):
    def __init__(self, name: str, combatant: Combatant, *, burns_fuel: bool, edited: Callable[..., None]) -> None:
        """`edited` is called with the name of the field that the GM has changed, and its new value."""
        super().__init__()
        self.name = label(name, wrap=False)
        self.name.setToolTip(tip(name))
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.state = label("", "small")
        self.damage = self._box("damage", f"Damage to {name}", "Such as 40, or 30+45.", edited)
        self.fuel = self._box("fuel", f"Fuel burnt by {name}", "", edited)
        self.keep = QCheckBox("Keep")
        self.keep.setFixedWidth(_BOX_WIDTH)
        self.keep.setAccessibleName(f"Keep {name} as a ship")
        self.keep.setToolTip(tip("If it survives, it stays on the map as a ship."))
        self.keep.clicked.connect(lambda kept: edited("keep", kept))
        self.fates = {fate: self._fate_button(fate, name, edited) for fate in _FATES}
        top = row(self.name, self.damage, self.fuel, self.keep, *self.fates.values(), spacing=3, grow=0)
        self.setLayout(column(top, self.state, spacing=0))
        self.fuel.setVisible(burns_fuel and bool(combatant.ship))
        self.keep.setVisible(not combatant.ship)

    def show_row(self, combatant: Combatant, state: str) -> None:
        for box, amount in ((self.damage, combatant.damage), (self.fuel, combatant.fuel)):
            if box.line.property("role") != "wrong":
                box.put(f"{amount:.12g}" if amount else None)
        gone = combatant.fate in ("destroyed", "ejected")
        self.keep.setChecked(combatant.keep and not gone)
        self.keep.setEnabled(not gone)
        for fate, toggle in self.fates.items():
            toggle.setChecked(fate == combatant.fate)
        show_text(self.state, state)
        set_role(self.name, "danger" if gone else "muted" if combatant.fate else "")

    def _box(self, field: str, name: str, hint: str, edited: Callable[..., None]) -> Text:
        box = Text(blank=field)
        box.setFixedWidth(_BOX_WIDTH)
        box.line.setStyleSheet("padding: 3px; font-size: 11px;")
        box.line.setAccessibleName(name)
        box.setToolTip(tip(f"{name}. {hint}".strip()))
        box.changed.connect(lambda: edited(field, box))
        return box

    def _fate_button(self, fate: CombatFate, name: str, edited: Callable[..., None]) -> QToolButton:
        toggle = QToolButton(self)
        toggle.setCheckable(True)
        toggle.setIcon(icon(_FATES[fate], "muted"))
        toggle.setIconSize(QSize(16, 16))
        toggle.setStyleSheet("padding: 2px;")
        toggle.setAccessibleName(f"{name} {fate}")
        toggle.setToolTip(tip(worded(fate)))
        toggle.clicked.connect(lambda chosen: edited("fate", fate if chosen else ""))
        return toggle


class EncounterSheet(QWidget):
    def __init__(self, control: FightControl) -> None:
        super().__init__()
        self.control = control
        self.session = control.session
        self.rows: list[SheetRow] = []
        self._built_for: object = None
        self._refused: dict[Text, str] = {}
        self.title = label("", "title")
        self.notes = Prose()
        self.notes.text.setAccessibleName("GM notes")
        self.notes.changed.connect(lambda: control.write_notes(self.notes.get()))
        self._build_scan()
        self._rows = column(spacing=5)
        self.join = button("Another craft joins", role="flat", symbol="plus")
        self.join.setMenu(menu := QMenu(self))
        menu.aboutToShow.connect(lambda: fill_with_craft(menu, self.session.campaign, control.reinforce))
        self._page = boxed(
            column(self.title, self.notes, self._scan, self._rows, row(self.join, None), None, margin=10)
        )
        self.setLayout(column(scrolling(self._page), self._foot(), spacing=0))
        self.session.changed.connect(self.refresh)

    def refresh(self) -> None:
        session = self.session
        campaign = self.session.campaign
        encounter = self.control.encounter
        if not encounter:
            self._built_for = None
            return
        fight = fights.sheet_of(encounter)
        self._build_rows(encounter, fight)
        self.title.setText(encounter.name or encounters.summary(campaign, encounter))
        self.notes.put(encounter.notes)
        self.notes.text.setPlaceholderText("GM notes")
        for sheet_row, combatant in zip(self.rows, fight.rows, strict=True):
            sheet_row.show_row(combatant, self._state_of(combatant))
        if self.hours not in self._refused:
            self.hours.put(duration(fight.hours) if fight.hours else None)
        self.line.put(fight.line)
        self.join.setVisible(bool(campaign.roster))
        self._show_scan(encounter, fight)
        warnings = fight_warnings.warnings(session.rulebook, campaign, encounter)
        self.warnings.show_lines(warnings)
        flying = self.control.can_resume
        self.end.setVisible(flying)
        self.resume.setText(("Resume anyway" if warnings else "Resume") if flying else "End the encounter")
        self.resume.setAccessibleName(self.resume.text())
        set_role(self.resume, "danger" if warnings and flying else "primary")

    def go_to_craft(self, place: int) -> None:
        """Puts the cursor in the damage of one of the craft that are still fighting, counting from 0."""
        combatants = fights.sheet_of(self.control.encounter).rows if self.control.encounter else ()
        fighting = [line for line, one in zip(self.rows, combatants, strict=True) if one.craft and not one.fate]
        for line in fighting[place : place + 1]:
            line.damage.line.setFocus()
            line.damage.line.selectAll()

    def _build_scan(self) -> None:
        self.scan_note = label("", "muted")
        self.scan = button("", lambda: self.control.scan(None), symbol="crosshair")
        self.scan_roll = QLineEdit(placeholderText="or type d%")
        self.scan_roll.setAccessibleName("The roll to size up the other side")
        self.scan_roll.setFixedWidth(92)
        self.scan_roll.returnPressed.connect(lambda: self.control.scan(self.scan_roll.text()))
        self._scan = boxed(column(row(self.scan, self.scan_roll, None), self.scan_note, spacing=2))

    def _foot(self) -> QWidget:
        self.hours = Text(blank="Time taken")
        self.hours.setFixedWidth(92)
        self.hours.line.setAccessibleName("Time taken")
        self.hours.setToolTip(tip("Such as 10 min. The clock moves on by this much while the ships hold their place."))
        self.hours.changed.connect(self._hours_typed)
        self.line = Text(blank="A line for the players")
        self.line.line.setMaxLength(2000)
        self.line.line.setAccessibleName("A line for the players")
        self.line.changed.connect(lambda: self._write(line=self.line.get()))
        self.problem = label("", "danger")
        self.problem.hide()
        self.warnings = Lines(reasons=False)
        hint = "End the encounter, and fly the rest of the course"
        self.resume = button("Resume", partial(self._finish, fly_on=True), role="primary", symbol="play", hint=hint)
        hint = "End the encounter, and leave the ships here for you to choose"
        self.end = button("End and hold", partial(self._finish, fly_on=False), hint=hint)
        for ending in (self.resume, self.end):
            # A press must not store a half-typed figure and then be taken as the answer to the warning that it brings.
            ending.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        parts = (row(self.hours, self.line), self.problem, self.warnings, row(self.resume, self.end))
        return boxed(column(*parts, margin=10), "foot")

    def _build_rows(self, encounter: Encounter, fight: Fight) -> None:
        rulebook = self.session.rulebook
        campaign = self.session.campaign
        names = self._names(fight)
        if (shape := (encounter.id, names)) == self._built_for:
            return
        self._built_for = shape
        self._refused = {}
        self.problem.hide()
        self.hours.mark(wrong=False)
        self.scan_roll.clear()
        for old in self.rows:
            old.damage.blockSignals(True)
            old.fuel.blockSignals(True)
        clear(self._rows)
        self.rows = []
        for index, (name, one) in enumerate(zip(names, fight.rows, strict=True)):
            if not index or one.opposing != fight.rows[index - 1].opposing:
                side = label("THE OTHER SIDE" if one.opposing else "THE PLAYERS' SIDE", "heading", wrap=False)
                self._rows.addLayout(row(side, None, label(" · ".join(_FATES), "small", wrap=False)))
            burns = bool(fights.tank_rules(rulebook, campaign, fights.subject_of(campaign, one)))
            self.rows.append(SheetRow(name, one, burns_fuel=burns, edited=partial(self._row_edited, index)))
            self._rows.addWidget(self.rows[-1])

    def _names(self, fight: Fight) -> list[str]:
        """Craft of one kind are numbered."""
        campaign = self.session.campaign
        kinds = Counter(one.craft for one in fight.rows)
        seen = Counter[str]()
        names = []
        for one in fight.rows:
            seen[one.craft] += 1
            if one.ship:
                names.append(campaign.ships[one.ship].pilot or title_of(campaign.ships[one.ship]))
            else:
                names.append(title_of(campaign.roster[one.craft]) + (f" {seen[one.craft]}" * (kinds[one.craft] > 1)))
        return names

    def _state_of(self, combatant: Combatant) -> str:
        rulebook = self.session.rulebook
        campaign = self.session.campaign
        ship = fights.after(rulebook, campaign, combatant)
        parts = [title_of(ship)] if ship.pilot else []
        parts += [worded(combatant.fate)] if combatant.fate else []
        if ship.status != "destroyed":
            layers = LAYERS if fights.has_hull(rulebook, campaign, combatant) else ()
            parts += (f"{layer} {getattr(ship, layer):,}" for layer in layers)
            ruleset = fights.tank_rules(rulebook, campaign, ship) if combatant.ship else None
            tank = ruleset and ruleset.tank(campaign, ship)
            parts += [f"{number(tank.level, 1)} {tank.unit}"] if tank else []
        return " · ".join(parts)

    def _show_scan(self, encounter: Encounter, fight: Fight) -> None:
        best = fights.lookout(self.session.rulebook, self.session.campaign, encounter)
        self._scan.setVisible(bool(best))
        if not best:
            return
        who = best.ship.pilot or title_of(best.ship)
        made = fight.scan_roll is not None
        if made:
            release_focus(self._scan)
        self.scan.setText(literal(best.scan.name))
        self.scan.setAccessibleName(best.scan.name)
        self.scan.setVisible(not made)
        self.scan_roll.setVisible(not made)
        result = "passed, and the players see their figures" if fight.scanned else "failed"
        needs = f"{who}, {best.scan.needs} or under"
        self.scan_note.setText(f"{best.scan.name} {result} (rolled {fight.scan_roll})." if made else needs)
        set_role(self.scan_note, "good" if fight.scanned else "small")

    def _row_edited(self, index: int, field: str, value: object) -> None:
        if not (encounter := self.control.encounter):
            return
        rows = list(fights.sheet_of(encounter).rows)
        if isinstance(value, Text):
            if (amount := self._read(value, partial(_amount, whole=field == "damage"))) is None:
                return
            value = amount
        if field == "damage" and isinstance(value, int):
            rows[index] = fights.with_damage(self.session.rulebook, self.session.campaign, rows[index], value)
        else:
            rows[index] = replace(rows[index], **{field: value})
        self._write(rows=tuple(rows))

    def _hours_typed(self) -> None:
        if (hours := self._read(self.hours, _minutes_or_duration)) is not None:
            self._write(hours=hours)

    def _read(self, box: Text, reader: Callable[[str], float]) -> float | None:
        """What cannot be read stays in its box, and holds up the ending until it is put right."""
        value = None
        self._refused.pop(box, None)
        try:
            value = reader(box.get())
        except NavigatorError as error:
            self._refused[box] = f"{box.line.accessibleName()}: {error}"
        box.mark(wrong=value is None)
        show_text(self.problem, " ".join(self._refused.values()))
        return value

    def _write(self, **changes: object) -> None:
        if encounter := self.control.encounter:
            self.control.write(replace(fights.sheet_of(encounter), **changes))

    def _finish(self, *, fly_on: bool) -> None:
        warned = self.warnings.lines
        self.window().setFocus(Qt.FocusReason.OtherFocusReason)  # This stores whatever is half typed.
        # A figure that has only now been stored may have brought a warning, which the GM must see first.
        if not self._refused and not (fly_on and self.warnings.lines and self.warnings.lines != warned):
            self.control.finish(fly_on=fly_on)
