"""The foot of the side panel: whatever the GM can do next, from rolling to advancing the clock."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QMenu, QPushButton

from navigator.campaign.fleet import wingmen
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.campaign.trips import Flight
from navigator.errors import NavigatorError
from navigator.figures import percent, rough_duration, worded
from navigator.play.fleet import Fleet
from navigator.play.next_roll import asks
from navigator.play.runner import TripRunner
from navigator.travel.fly import pace
from navigator.travel.passage import Decision, Roll
from navigator.travel.stages.run import Run
from navigator.travel.stages.upkeep import remedies
from navigator.travel.words.totals import stage_name, totals
from navigator.ui.forms.editors import Tick
from navigator.ui.forms.form import Form
from navigator.ui.panels.dice import DiceTray, symbol_icon
from navigator.ui.panels.parts import Gauge
from navigator.ui.widgets import add_item, button, clear, column, label, release_focus, row, set_role


class Controls(QFrame):
    def __init__(self, runner: TripRunner, fleet: Fleet) -> None:
        super().__init__()
        self._fleet = fleet
        self.runner = runner
        self.plotter = runner.plotter
        self.session = runner.session
        self.setProperty("role", "foot")
        self._layout = column(margin=10)
        self.setLayout(self._layout)
        self.buttons: dict[str, QPushButton] = {}
        self.typed: QLineEdit | None = None
        self.form: Form | None = None
        self.note = label()
        self._asking: object = None
        runner.changed.connect(self.refresh)

    def refresh(self) -> None:
        runner = self.runner
        ask = runner.run.ask if runner.run else None
        if ask is not None and ask is self._asking:
            return  # keep what is half typed
        had_focus = next((text for text, one in self.buttons.items() if one.hasFocus()), "")
        release_focus(self)
        clear(self._layout)
        self._asking, self.buttons, self.typed, self.form, self.note = ask, {}, None, None, label()
        if runner.run and isinstance(ask, Roll):
            self._ask_roll(runner.run, ask)
        elif runner.run and isinstance(ask, Decision):
            self._ask_decision(runner.run, ask)
        elif runner.held_up:
            self._say("⚠ An encounter is still unanswered. Let time run past it?", "warning")
            self._row(self._button("Go on anyway", runner.pass_by, hint="Or press the same key again"), self._cancel())
        elif mode := runner.confirming:
            self._say(f"⚠ There is a {percent(runner.risk(mode))} chance of losing the ship.", "danger")
            self._row(self._button("Risk it", partial(runner.go, mode, confirmed=True), "danger"), self._cancel())
        elif runner.flight and not runner.stage and not self.session.is_players_file:
            self._in_flight(runner.flight)
        else:
            self._before_going()
        self.setVisible(self._layout.count() > 0)
        if had_focus in self.buttons and not (self.typed or self.form):
            self.buttons[had_focus].setFocus()

    def _button(self, text: str, act: Any, role: str = "", symbol: str = "", hint: str = "") -> QPushButton:
        self.buttons[text] = button(text, act, role=role, symbol=symbol, hint=hint)
        return self.buttons[text]

    def _cancel(self) -> QPushButton:
        return self._button("Cancel", self.runner.cancel)

    def _row(self, *parts: Any) -> None:
        self._layout.addLayout(row(*parts))

    def _say(self, text: str, role: str = "muted") -> None:
        self.note = label(text, role)
        self._layout.addWidget(self.note)

    def _before_going(self) -> None:
        runner = self.runner
        plotter = self.plotter
        option = self.plotter.option
        gm = not self.session.is_players_file
        ship = self.session.campaign.ship
        if plotter.busy and not option:
            doing = label(f"{plotter.doing or 'Finding the route'}…", "muted")
            self._row(doing, self._button("Cancel", plotter.cancel_search))
        elif plotter.busy and plotter.drafting:
            hint = "Stop looking for other routes"
            self._row(
                label("Comparing routes…", "muted"), self._button("Use this one", plotter.cancel_search, hint=hint)
            )
        elif plotter.problem and not option:
            self._say(plotter.problem, "warning")
            if gm and ship and plotter.drafting:
                self._row(self._button("Overrule: move the ship there", partial(runner.place, plotter.course.end)))
        elif option and not option.truth.stages:
            self._say("Already there.")
        elif option and gm and ship and plotter.departs is not None and not plotter.course.start:
            self._say("A what-if: no time has passed.")
            wait = self._button("Wait until then", partial(runner.advance_to, plotter.departs), "primary", "hourglass")
            self._row(wait, self._button("Leave now", partial(plotter.leave_at, None)))
        elif runner.refusal:
            self._say(f"⚠ {runner.refusal}", "danger")
            self._row(self._button("Overrule", plotter.overrule, hint="Go whatever the rules say. The log notes it."))
        elif option and runner.stage:
            self._ready(len(option.truth.stages))
        elif option and gm and plotter.course.start:
            self._say("A what-if: no ship will move.")
            if ship:
                self._row(self._button("Start from the ship", partial(plotter.amend, start=None)))
        if gm and runner.flight:
            self._row(None, self._button("Keep to the old course", plotter.clear, "flat", hint="Esc"))
        elif gm and ship and ship.trip and not (plotter.drafting or plotter.action):
            self._row(None, self._button("Abandon the journey", runner.stop, "flat"))
        elif gm and ship and ship.status != "ready" and not plotter.action:
            self._in_trouble(ship)
        if gm and ship and plotter.drafting and (leader := self.session.campaign.ships.get(ship.leader)):
            self._layout.insertWidget(
                0, label(f"{title_of(ship)} will leave {title_of(leader)} to fly this.", "warning")
            )

    def _in_trouble(self, ship: Ship) -> None:
        if not self._layout.count():
            self._say(f"⚠ {title_of(ship)} is {ship.status.replace('-', ' ')}.", "danger")
        planned = stage.step.kind if (stage := self.runner.stage) else ""
        ways_out = [
            way for way in remedies(self.session.rulebook, self.session.campaign, ship) if way[1].kind != planned
        ]
        acts = [
            self._button(way[1].label, partial(self.plotter.take_action, *way), "flat", "wrench") for way in ways_out
        ]
        if acts:
            self._row(*acts[:2], None)
        elif ship.status == "stranded" and not ship.fuel:
            self._layout.addWidget(
                label("If help comes, type the fuel that it brings among the ship's figures.", "muted")
            )

    def _ready(self, stages: int) -> None:
        runner = self.runner
        together = self.runner.stages
        dice = any(map(asks, together))
        verb = ("Divert and roll" if dice else "Divert") if runner.flight else "Roll" if dice else "Go"
        if runner.flight and self.plotter.action:
            self._say("The ship stops here first.")
        elif (ship := self.session.campaign.ship) and ship.aboard and self.plotter.drafting and stages == 1:
            self._say(f"Launches from {title_of(self.session.campaign.ships[ship.aboard])}.")
        elif (stages > len(together) or (ship and ship.status != "ready")) and self.plotter.option:
            chief = next((index for index, stage in enumerate(together) if stage.step.hops), 0)
            self._say(f"Next: {stage_name(self.session.campaign, self.plotter.option.truth, chief)}")
        option = self.plotter.option
        if option and not (self.plotter.drafting or self.plotter.action) and (roll := totals(option.truth).roll):
            self._layout.addWidget(named := label(roll, "accent"))
            named.setStyleSheet("font-size: 16px; font-weight: 600;")
        parts = [self._button(verb, partial(runner.go, "roll"), "primary", "dice-five" if dice else "play", "R")]
        if dice:
            hint = "Type the table's dice, or override the result (T)"
            parts.append(self._button("Type dice", partial(runner.go, "type"), hint=hint))
        if stages > len(together):
            hint = "Roll and fly every stage at once (Shift+R)"
            parts.append(self._button(f"All {stages}", partial(runner.go, "all"), symbol="fast-forward", hint=hint))
        self._row(*parts)
        self.play_out = Tick("Play it out hour by hour")
        self.play_out.put(runner.play_out)
        self.play_out.changed.connect(lambda: runner.set_play_out(self.play_out.get()))
        ticks = [self.play_out]
        campaign = self.session.campaign
        if (leader := campaign.ship) and wingmen(campaign, leader) and not self.plotter.action:
            ticks.append(each_rolls := Tick("Each ship rolls"))
            each_rolls.put(leader.each_rolls)
            each_rolls.changed.connect(lambda: self._fleet.set_each_rolls(campaign.ships[leader.id], each_rolls.get()))
        self._row(*ticks)

    def _in_flight(self, flight: Flight) -> None:
        runner = self.runner
        campaign = self.session.campaign
        result = flight.result
        gauge = Gauge("Progress")
        gauge.show_level(flight.flown / (result.hours or 1))
        done = "gone" if pace.stays_put(flight) else "flown"
        self._say(f"{rough_duration(flight.flown)} {done}, {rough_duration(result.hours - flight.flown)} to go", "")
        self._layout.addWidget(gauge)
        steps = [self._button("+1 hour", partial(runner.advance, "hour"), hint="H")]
        if self.session.rulebook.interstellar(campaign).turn_hours(campaign) and flight.step.hops:
            steps = [self._button("+1 turn", partial(runner.advance, "turn"), hint="U"), *steps]
        steps.append(self._button("Next event", partial(runner.advance, "event"), hint="N"))
        self._row(*steps)
        at = name_of(campaign, pace.whereabouts(flight, pace.soonest_stop(flight)))
        stop = self._button("Stop here" if runner.can_stop else "Fly on and stop", runner.stop, hint=f"At {at}")
        self._row(self._button("Arrive", partial(runner.advance, "arrival"), "primary", "play", "A"), stop)
        if self.plotter.drafting or self.plotter.action:
            self._say(self.plotter.problem or f"The rules allow no change of course before {at}.", "warning")

    def _so_far(self, run: Run) -> None:
        tray = DiceTray()
        self._layout.addWidget(tray)
        asked, last = next((pair for pair in reversed(run.throws) if not pair[0].concealed), (None, None))
        tray.show_faces(last.faces if last else ())
        if asked and last and not last.faces and run.ask and last.text not in run.ask.label:
            self._say(f"{asked.label}: {last.text}")
        if last and last.warning:
            self._layout.addWidget(label(f"⚠ {last.warning}", "warning"))

    def _ask_roll(self, run: Run, ask: Roll) -> None:
        self._so_far(run)
        self._layout.addWidget(label(ask.label, "title"))
        self._say(", ".join(filter(None, [ask.dice.notation, ask.needs])), "accent")
        typed = self.typed = QLineEdit(
            placeholderText="The symbols shown, or 0 for none" if ask.dice.symbols else "The total rolled"
        )
        typed.setAccessibleName(f"Roll for {ask.label}")
        taps = QGridLayout()
        taps.setSpacing(4)
        for index, symbol in enumerate(ask.dice.symbols):
            tap = self._button(symbol.name, partial(typed.insert, symbol.key), hint=f"Or type {symbol.key}")
            tap.setIcon(symbol_icon(symbol))
            tap.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # after a click, Return still enters the roll
            taps.addWidget(tap, *divmod(index, 3))
        self._layout.addLayout(taps)

        def answer(act: Any) -> None:
            try:
                act()
            except NavigatorError as error:
                self.note.setText(str(error))
                set_role(self.note, "danger")
                typed.selectAll()
            else:
                self.runner.answered()

        enter = partial(answer, lambda: run.type(typed.text()))
        typed.returnPressed.connect(enter)
        self._row(typed, self._button("Enter", enter, "primary"))
        parts = [self._button("Roll it", partial(answer, run.roll), symbol="dice-five")]
        if ask.outcomes:
            parts.append(override := self._button("Override", None, hint="Call the result yourself"))
            override.setMenu(menu := QMenu(override))
            for outcome in ask.outcomes:
                add_item(menu, worded(outcome), partial(answer, partial(run.force, outcome)))
        self._row(*parts, self._cancel())
        self.show()
        typed.setFocus()

    def _ask_decision(self, run: Run, ask: Decision[Any]) -> None:
        self._so_far(run)
        self._layout.addWidget(label(ask.label, "title"))
        form = self.form = Form(type(ask.default), self.session.campaign, most=ask.most)
        self._say("")  # above the form, which would otherwise move under the pointer as this grows
        self._layout.addWidget(form)
        values = ask.default

        def accept() -> None:
            run.decide(values)
            self.runner.answered()

        def preview(name: str = "", value: object = None) -> None:
            nonlocal values
            values = replace(values, **{name: value}) if name else values
            form.show_values([values])
            try:
                text = ask.preview(values)
                valid = True
            except NavigatorError as error:
                text = str(error)
                valid = False
            self.note.setText(text)
            set_role(self.note, "accent" if valid else "danger")
            self.buttons["Accept"].setEnabled(valid)

        self._row(self._button("Accept", accept, "primary"), self._cancel())
        form.edited.connect(preview)
        preview()
        self.show()
        self.buttons["Accept"].setAutoDefault(True)  # so that Enter presses it
        self.buttons["Accept"].setFocus()
