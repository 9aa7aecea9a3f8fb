"""With one screen: rolling and answering under the players' eyes. It shows nothing that the crew does not know."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QLineEdit

from navigator.campaign.records import Encounter
from navigator.errors import NavigatorError
from navigator.play import fights
from navigator.play.commands import Mode
from navigator.play.fight_control import FightControl
from navigator.play.fleet import Fleet
from navigator.play.on_air import OnAir
from navigator.travel.fly import encounters
from navigator.travel.passage import Roll
from navigator.ui.widgets import button, clear, label, row


class TableControls(QFrame):
    def __init__(self, on_air: OnAir, fleet: Fleet, leave: Callable[[], None]) -> None:
        super().__init__()
        self.on_air = on_air
        self.runner = on_air.runner
        self.fleet = fleet
        self._leave = leave
        self.setProperty("role", "foot")
        self._row = row(margin=6)
        self._state = object()
        self.typed: QLineEdit | None = None
        self.setLayout(self._row)
        for signal in (self.runner.changed, self.runner.session.changed):
            signal.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        runner = self.runner
        ask = runner.run.ask if runner.run else None
        prompt = self.on_air.shown().prompt
        waiting = runner.unanswered
        fighting = bool(encounters.going_on(runner.session.campaign))
        # Whether the true map refuses a stage is a secret, so the buttons are there either way.
        if (state := (id(ask), waiting[:1], fighting, bool(runner.stage), bool(runner.flight))) == self._state:
            return
        self._state = state
        self.typed = None
        clear(self._row)
        self.note = label("Esc or V goes back to the GM's view.", "muted")
        self._row.addWidget(self.note, 1)
        if prompt:
            self.typed = QLineEdit(placeholderText=prompt.notation or "The dice")
            self.typed.returnPressed.connect(self._enter)
            self._row.addWidget(self.typed)
            self.typed.setFocus()
        if ask:
            self._add("Roll it" if isinstance(ask, Roll) else "Go on", "R", self._throw)
        elif fighting:
            self.note.setText("Damage and losses are written on the sheet, in the GM's view.")
            self._add("Resume", "Y", partial(FightControl(runner).finish, fly_on=True))
        elif waiting:
            self._add("Let it happen", "Y", partial(self._answer, waiting[0], used=True))
            self._add("Pass it by", "X", partial(self._answer, waiting[0], used=False))
        elif runner.stage:
            self._add("Roll", "R", partial(self._go, "roll"))
            self._add("Type dice", "T", partial(self._go, "type"))
        self._add("GM's view", "Esc", self._leave)

    def _add(self, text: str, key: str, act: Callable[[], None]) -> None:
        made = button(f"{text} ({key})", role="flat")
        made.setShortcut(QKeySequence(key))
        made.clicked.connect(lambda: act())
        self._row.addWidget(made)

    def _go(self, mode: Mode) -> None:
        if self.runner.can_go:
            self.runner.go(mode, confirmed=True)  # asking first would give away a hidden risk
        else:
            self.note.setText("This needs the GM's own view.")

    def _throw(self) -> None:
        if run := self.runner.run:
            run.roll()
            self.runner.answered()

    def _enter(self) -> None:
        if (run := self.runner.run) and self.typed:
            try:
                run.type(self.typed.text())
            except NavigatorError:
                self.note.setText("Those dice cannot show that.")
            else:
                self.runner.answered()

    def _answer(self, met: Encounter, *, used: bool) -> None:
        session = self.runner.session
        if met.other and used:
            self.fleet.notice(met)
        elif met.other:
            self.fleet.answer(met, None)
        else:
            campaign = session.campaign
            session.record(fights.opened(campaign, met) if used else encounters.dismissed(campaign, [met]))
