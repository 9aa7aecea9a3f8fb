"""The answer to a plotted course: the figures first, then the odds, with the working folded beneath."""

from dataclasses import replace as with_changes
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QPushButton, QSizePolicy, QWidget

from navigator.campaign.calendar import date_of
from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Settings
from navigator.campaign.trips import Course, Line
from navigator.campaign.whereabouts import stop_name
from navigator.figures import count, duration, number, percent
from navigator.players.advice import Option, secrets_behind
from navigator.travel.itinerary import Itinerary
from navigator.travel.ruleset import Stage
from navigator.ui.forms.bound import RecordForms
from navigator.ui.forms.editors import Combo, Tick
from navigator.ui.forms.form import Form
from navigator.ui.panels.odds import ArrivalChart
from navigator.ui.panels.parts import Fold, Lines
from navigator.ui.plotter import Plotter
from navigator.ui.widgets import boxed, button, clear, column, label, literal, row, tip


def totals(itinerary: Itinerary) -> str:
    jumps = count(len(itinerary.hops), "jump") if itinerary.hops else ""
    fuel = f"{number(itinerary.fuel, 1)} fuel" if itinerary.fuel else ""
    return " · ".join(filter(None, [duration(itinerary.hours), jumps, fuel, percent(itinerary.success)]))


def belief(campaign: Campaign, option: Option) -> str:
    """What the crew expects, beside the truth."""
    truth, believed = option.truth, option.believed
    names = secrets_behind(campaign, truth, believed)
    cause = ", ".join(names[:2]) + " and more" * (len(names) > 2) or "what they do not know"
    if option.secret:
        return f"The crew would not know to plot this: it depends on {cause}."
    if believed and (expected := percent(believed.success)) != (real := percent(truth.success)):
        return f"They expect {expected}; with {cause} it is {real}."
    if believed and (totals(believed), believed.destroyed) != (totals(truth), truth.destroyed):
        return f"They expect {totals(believed)}; with {cause} it is {totals(truth)}."
    return f"The crew does not know of {cause}." if names and believed else ""


class _CourseForms(RecordForms):
    """The rulesets' choices for this one trip."""

    def __init__(self, plotter: Plotter) -> None:
        super().__init__(plotter.session, columns=2)
        self._plotter = plotter

    def store(self, name: str, changed: list[Any], field: str) -> None:
        self._plotter.set_course(changed[0])


class RoutePanel(QWidget):
    def __init__(self, plotter: Plotter) -> None:
        super().__init__()
        self.plotter, self.session = plotter, plotter.session
        self._action_title, self._action = label("", "title"), column()
        self.action_form: Form | None = None
        self._acting: object = None
        self.choices: list[QPushButton] = []
        self._choices = QGridLayout()
        self._choices.setSpacing(4)
        self.time, self.fuel, self.chance = (label("", "figure", wrap=False) for _ in range(3))
        self._captions = [label("", "small", wrap=False) for _ in range(3)]
        pairs = zip((self.time, self.fuel, self.chance), self._captions, strict=True)
        time, fuel, chance = (column(figure, caption, spacing=0) for figure, caption in pairs)
        self.stages = Combo()
        self.stages.setAccessibleName("Stage")
        self.stages.activated.connect(self._show_stage)
        self.belief = label("", "secret")
        self.figures, self.outcomes, self.warnings = Lines(reasons=False), Lines(reasons=False), Lines()
        self.working, self.chart = Lines(), ArrivalChart()
        self._ticks = column(spacing=2)
        self.ticks: dict[str, Tick] = {}
        self._ticks_fold = Fold("Terrain counted", boxed(self._ticks))
        self._working_fold = Fold("Working", self.working)
        self.options, self.trip = RecordForms(self.session, columns=2), _CourseForms(plotter)
        self.lanes_only = Tick("Keep to the lanes")
        self.lanes_only.changed.connect(self._lanes_only_changed)
        self._how = Fold("How to fly it", boxed(column(self.lanes_only, self.options, self.trip)), opened=True)
        headline = row(time, None, fuel, None, chance)
        self._facts = facts = row(self.figures, self.outcomes)
        parts = (self.belief, self.stages, facts, self.chart, self.warnings)
        self._answer = boxed(column(headline, *parts, margin=10), "card")
        folds = (self._how, self._ticks_fold, self._working_fold)
        self.setLayout(column(self._action_title, self._action, self._choices, self._answer, *folds))
        self.chance.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._captions[2].setAlignment(Qt.AlignmentFlag.AlignRight)
        plotter.changed.connect(self.refresh)

    def refresh(self) -> None:
        plotter, campaign, option = self.plotter, self.session.campaign, self.plotter.option
        self._show_action()
        self._show_choices()
        self._show_how()
        stages = option.truth.stages if option else ()
        for part in (self._answer, self._working_fold, self._ticks_fold):
            part.setVisible(bool(stages))
        if not option or not stages:
            return
        itinerary, several = option.truth, len(stages) > 1
        self.time.setText(duration(itinerary.hours))
        taken = -sum(min(stage.plan.fuel, 0) for stage in stages)
        self.fuel.setText(number(itinerary.fuel, 1) if itinerary.fuel else f"+{number(taken, 1)}" if taken else "")
        self.chance.setText(percent(itinerary.success))
        arrival = date_of(campaign.settings, campaign.settings.clock + itinerary.hours)
        good = [outcome.label.lower() for outcome in stages[0].odds.outcomes if outcome.tone == "good"]
        success = "all succeed" if several else good[-1] if good and len(good[-1]) < 16 else "success"
        captions = (f"until {arrival}", "fuel" * bool(self.fuel.text()), success)
        for caption, text in zip(self._captions, captions, strict=True):
            caption.setText(text)
        self.belief.setText(belief(campaign, option))
        self.belief.setVisible(bool(self.belief.text()))
        names = [(_stage_name(campaign, i, stages), i) for i in range(len(stages))]
        same = [self.stages.itemText(i) for i in range(self.stages.count())] == [name for name, _ in names]
        leading = next((i for i, stage in enumerate(stages) if stage.track), 0) if plotter.drafting else 0
        self.stages.fill(names, self.stages.currentIndex() if same else leading)
        self.stages.setVisible(several)
        self._show_stage()

    def _show_stage(self) -> None:
        if not self.plotter.option:
            return
        itinerary = self.plotter.option.truth
        stage = itinerary.stages[self.stages.currentIndex()]
        plan, odds = stage.plan, stage.odds
        risk = [Line("Chance of losing the ship", percent(itinerary.destroyed), tone="danger")]
        later = [Line(one.plan.refusal, tone="danger") for one in itinerary.stages[1:] if one.plan.refusal]
        self.warnings.show_lines([*risk * (itinerary.destroyed > 0), *later[:1], *itinerary.notes, *plan.warnings])
        damage = [Line("Damage", f"{number(odds.damage, 1)} expected")] if odds.damage else []
        self.figures.show_lines([*plan.figures, *damage])
        likely = [outcome for outcome in odds.outcomes if outcome.chance]
        self.outcomes.show_lines([Line(one.label, percent(one.chance)) for one in likely] * (len(likely) > 1))
        lines = (*self.figures.lines, *self.outcomes.lines)
        beside = all(len(line.text) + len(line.value) <= 24 for line in lines) and all(
            len(one.label) < 12 for one in likely
        )
        self._facts.setDirection(QBoxLayout.Direction.LeftToRight if beside else QBoxLayout.Direction.TopToBottom)
        self._facts.setSpacing(18 if beside else 6)
        self._facts.setStretch(0, 3 * beside)
        self._facts.setStretch(1, 2 * beside)
        self.chart.show_arrivals(odds.arrivals, plan.hours)
        self.working.show_lines(plan.working)
        self._working_fold.setVisible(bool(plan.working))
        self._show_ticks(stage)

    def _show_ticks(self, stage: Stage) -> None:
        ticks = stage.ticks if self.plotter.open_course and not self.session.is_players_file else ()
        self._ticks_fold.setVisible(bool(ticks))
        self._ticks_fold.set_title(f"Terrain counted: {sum(tick.on for tick in ticks)} of {len(ticks)}")
        if list(self.ticks) != [tick.id for tick in ticks]:
            clear(self._ticks)
            self.ticks = {tick.id: Tick() for tick in ticks}
            for id, box in self.ticks.items():
                box.changed.connect(partial(self._ticked, id))
                self._ticks.addWidget(box)
        for tick in ticks:
            self.ticks[tick.id].box.setText(literal(tick.label))
            self.ticks[tick.id].put(tick.on)

    def _ticked(self, id: str) -> None:
        if course := self.plotter.open_course:
            self.plotter.set_course(replace(course, ticks=course.ticks | {id: self.ticks[id].get()}))

    def _lanes_only_changed(self) -> None:
        if course := self.plotter.open_course:
            self.plotter.set_course(replace(course, lanes_only=self.lanes_only.get()))

    def _show_choices(self) -> None:
        options = self.plotter.options if len(self.plotter.options) > 1 else []
        while len(self.choices) < len(options):
            choice = button("", partial(self.plotter.choose, len(self.choices)), role="route")
            choice.setCheckable(True)
            choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._choices.addWidget(choice, *divmod(len(self.choices), 2))
            self.choices.append(choice)
        for index, choice in enumerate(self.choices):
            choice.setVisible(index < len(options))
            if index < len(options):
                option = options[index]
                name, cost = option.label + " (GM only)" * option.secret, totals(option.truth).split(" · ")
                first, *others = option.label.split(", ")
                short = (
                    name if len(name) < 24 else first + ("… (GM only)" if option.secret else f" and {len(others)} more")
                )
                choice.setText(f"{short}\n{cost[0]} · {cost[-1]}\n{' · '.join(cost[1:-1])}".strip())
                choice.setToolTip(tip(f"{name}\n{totals(option.truth)}"))
                choice.setAccessibleName(choice.text())
                choice.setChecked(index == self.plotter.chosen)

    def _show_how(self) -> None:
        plotter, campaign, ship = self.plotter, self.session.campaign, self.plotter.ship
        course = plotter.open_course
        self._how.setVisible(bool(course))
        if not (course and ship):
            return
        local, stellar = self.session.rulebook.in_use(campaign)
        start = course.start or ship.location
        between = not start.system or start.system != course.end.system
        stages = plotter.option.truth.stages if plotter.option else ()
        used = {stage.step.ruleset for stage in stages} | {stellar.id if between else local.id}
        self.lanes_only.setVisible(between and stellar.off_lane(campaign, ship))
        self.lanes_only.put(course.lanes_only)
        self.options.show_fields(Settings, [campaign.settings], lambda field: field.quick, used)
        self.options.setEnabled(not self.session.is_players_file)
        self.trip.show_fields(Course, [course], lambda field: True, used)
        self._how.setVisible(bool(self.options.forms or self.trip.forms or not self.lanes_only.isHidden()))

    def _show_action(self) -> None:
        offer = self.plotter.action[1] if self.plotter.action else None
        self._action_title.setVisible(bool(offer))
        self._action_title.setText(offer.label if offer else "")
        if self._acting != (acting := offer and (offer.kind, type(offer.form))):
            self._acting, self.action_form = acting, None
            clear(self._action)
            if offer and offer.form:
                self.action_form = Form(type(offer.form), self.session.campaign)
                self.action_form.edited.connect(self._action_edited)
                self._action.addWidget(self.action_form)
        if self.action_form and offer and offer.form:
            self.action_form.show_values([offer.form])

    def _action_edited(self, name: str, value: object) -> None:
        if self.plotter.action:
            ruleset, offer = self.plotter.action
            assert offer.form
            self.plotter.take_action(ruleset, with_changes(offer, form=replace(offer.form, **{name: value})))


def _stage_name(campaign: Campaign, index: int, stages: tuple[Stage, ...]) -> str:
    stage = stages[index]
    start, end = stage.step.start, stage.step.end
    where = f"{'at' if start == end else 'to'} {stop_name(campaign, end, start)}"
    return f"{index + 1} of {len(stages)} · {stage.title} {where} · {duration(stage.plan.hours)}"
