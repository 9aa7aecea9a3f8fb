"""The routes for a plotted course and the answer for the chosen one, with each stage's check and working beneath."""

from dataclasses import replace as with_changes
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QBoxLayout, QWidget

from navigator.campaign.records import Settings
from navigator.campaign.trips import Course, Line
from navigator.figures import duration, number, percent
from navigator.play.plotter import Plotter
from navigator.travel.fly.flights import flight_of
from navigator.travel.fly.pace import soonest_stop
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.ruleset import Stage
from navigator.travel.words.totals import stage_name
from navigator.ui.forms.bound import RecordForms
from navigator.ui.forms.editors import Combo, Tick
from navigator.ui.forms.form import Form
from navigator.ui.panels.answer import AnswerCard
from navigator.ui.panels.parts import Fold, Lines
from navigator.ui.panels.route_cards import RouteCards
from navigator.ui.widgets import boxed, clear, column, label, literal, row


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
        self._cards, self.answer = RouteCards(plotter.choose), AnswerCard()
        self.choices = self._cards.cards
        self.chance, self.time, self.fuel = self.answer.chance, self.answer.time, self.answer.fuel
        self.belief, self.warnings, self.chart = self.answer.belief, self.answer.warnings, self.answer.chart
        self.stages = Combo()
        self.stages.setAccessibleName("Stage")
        self.stages.activated.connect(self._show_stage)
        self.figures, self.outcomes, self.working = Lines(reasons=False), Lines(reasons=False), Lines()
        self._facts = row(self.figures, self.outcomes)
        self.check = Fold("Check", boxed(self._facts))
        self._ticks = column(spacing=2)
        self.ticks: dict[str, Tick] = {}
        self._ticks_fold = Fold("Terrain counted", boxed(self._ticks))
        self._working_fold = Fold("Working", self.working)
        self.options, self.trip = RecordForms(self.session, columns=2), _CourseForms(plotter)
        self.lanes_only = Tick("Keep to the lanes")
        self.lanes_only.changed.connect(self._lanes_only_changed)
        self._how = Fold("How to fly it", boxed(column(self.lanes_only, self.options, self.trip)), opened=True)
        folds = (self.check, self._ticks_fold, self._working_fold, self._how)
        self.setLayout(column(self._action_title, self._action, self._cards, self.answer, self.stages, *folds))
        plotter.changed.connect(self.refresh)

    def refresh(self) -> None:
        plotter, campaign, option = self.plotter, self.session.campaign, self.plotter.option
        self._show_action()
        self._cards.show_options(plotter.options, plotter.chosen)
        self._show_how()
        stages = option.truth.stages if option else ()
        for part in (self.answer, self.check, self._working_fold, self._ticks_fold):
            part.setVisible(bool(stages))
        self.stages.setVisible(len(stages) > 1)
        if not option or not stages:
            self.chart.show_journey(None)
            return
        self.answer.show_option(campaign, option, self._sets_out())
        names = [
            (f"{at + 1} of {len(stages)} · {stage_name(campaign, option.truth, at)} · {duration(stage.plan.hours)}", at)
            for at, stage in enumerate(stages)
        ]
        same = [self.stages.itemText(i) for i in range(self.stages.count())] == [name for name, _ in names]
        leading = next((i for i, stage in enumerate(stages) if stage.track), 0) if plotter.drafting else 0
        self.stages.fill(names, self.stages.currentIndex() if same else leading)
        self._show_stage()

    def _sets_out(self) -> float:
        """On the clock. A new course begins where the ship can first stop, and the old one when its stage is over."""
        campaign, plotter = self.session.campaign, self.plotter
        if not (flight := flight_of(campaign.ship)) or plotter.course.start:
            return campaign.settings.clock
        free = soonest_stop(flight) if plotter.drafting or plotter.action else flight.result.hours
        return campaign.settings.clock + free - flight.flown

    def _show_stage(self) -> None:
        if not self.plotter.option:
            return
        itinerary = self.plotter.option.truth
        stage = itinerary.stages[self.stages.currentIndex()]
        plan, odds = stage.plan, stage.odds
        damage = [Line("Damage", f"{number(odds.damage, 1)} expected")] if odds.damage else []
        self.figures.show_lines([*plan.figures, *damage])
        likely = [outcome for outcome in odds.outcomes if outcome.chance]
        self.outcomes.show_lines([Line(one.label, percent(one.chance)) for one in likely] if len(likely) > 1 else [])
        lines = (*self.figures.lines, *self.outcomes.lines)
        beside = all(len(line.text) + len(line.value) <= 24 for line in lines)
        self._facts.setDirection(QBoxLayout.Direction.LeftToRight if beside else QBoxLayout.Direction.TopToBottom)
        self._facts.setSpacing(18 if beside else 6)
        self._facts.setStretch(0, 1 if beside else 0)
        self._facts.setStretch(1, 1 if beside else 0)
        self.check.set_title(_check_title(itinerary, stage))
        self.check.setVisible(bool(lines))
        self.working.show_lines([*plan.working, *(plan.warnings if len(itinerary.stages) > 1 else ())])
        self._working_fold.setVisible(bool(self.working.lines))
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


def _check_title(itinerary: Itinerary, stage: Stage) -> str:
    if stage.odds.success == 1:
        return "Figures"
    title = f"Check: passes {percent(stage.odds.success)}"
    return title if stage.odds.success == itinerary.success else f"{title} · all of them {percent(itinerary.success)}"
