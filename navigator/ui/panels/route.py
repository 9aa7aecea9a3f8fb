"""The answer for a plotted course, the routes on offer and its stops; and folded beneath, all the detail."""

from dataclasses import replace as with_changes
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from navigator.campaign.editing.details import sharing
from navigator.campaign.fields import Field, fields_of
from navigator.campaign.records import Settings
from navigator.campaign.trips import Course
from navigator.figures import worded
from navigator.play.plotter import Plotter
from navigator.players.chart_details import unshared_on
from navigator.travel.fly.flights import flight_of
from navigator.travel.fly.pace import soonest_stop
from navigator.travel.plan.gauges import is_worth_a_chart
from navigator.ui.forms.bound import RecordForms
from navigator.ui.forms.editors import Tick
from navigator.ui.forms.form import Form
from navigator.ui.panels.answer import AnswerCard
from navigator.ui.panels.journey_chart import JourneyChart
from navigator.ui.panels.parts import Fold
from navigator.ui.panels.questions import QuestionBar
from navigator.ui.panels.route_cards import RouteCards
from navigator.ui.panels.stops import StopList
from navigator.ui.panels.working import WorkingPanel
from navigator.ui.widgets import boxed, button, clear, column, label

_HOW = "How to fly it"


class _CourseForms(RecordForms):
    """The rulesets' choices for this one trip."""

    def __init__(self, plotter: Plotter) -> None:
        super().__init__(plotter.session, columns=2)
        self._plotter = plotter

    def store(self, name: str, changed: list[Any], field: str) -> None:
        self._plotter.set_course(changed[0])


class RoutePanel(QWidget):
    unfolded = Signal(QWidget)

    def __init__(self, plotter: Plotter, uses: QLayout) -> None:
        """`uses` holds what can be done with the route, and goes above the folds."""
        super().__init__()
        self.plotter = plotter
        self.session = plotter.session
        self._action_title = label("", "title")
        self._action = column()
        self.action_form: Form | None = None
        self._acting: object = None
        self.answer = AnswerCard()
        self._share = button("Share those details", self._share_details, symbol="eye")
        self._cards = RouteCards(plotter.choose)
        self.choices = self._cards.cards
        self.stops = StopList(plotter)
        self.questions = QuestionBar(plotter)
        self.chart = JourneyChart()
        self.working = WorkingPanel(plotter)
        self.options = RecordForms(self.session, columns=2)
        self.trip = _CourseForms(plotter)
        self.lanes_only = Tick("Keep to the lanes")
        self.lanes_only.changed.connect(self._lanes_only_changed)
        self.how = Fold(_HOW, boxed(column(self.options, self.trip)))
        self.chart_fold = Fold("Charts", self.chart)
        self.working_fold = Fold("Odds and working", self.working)
        folds = (self.how, self.chart_fold, self.working_fold)
        for fold in folds:
            fold.toggled.connect(partial(self._toggled, fold))
        parts = (self._action_title, self._action, self.questions, self.answer, self._share, self._cards, self.stops)
        self.setLayout(column(*parts, self.lanes_only, uses, column(*folds, spacing=0)))
        plotter.changed.connect(self.refresh)

    def refresh(self) -> None:
        plotter = self.plotter
        campaign = self.session.campaign
        option = plotter.option
        self._show_action()
        offered = [] if plotter.busy else plotter.options
        self._cards.show_options(campaign, offered, plotter.chosen, comparing=len(plotter.compared) > 1)
        if option and option.truth.stages:
            self.answer.show_option(campaign, option, self._sets_out(), final=not plotter.busy)
            if not (plotter.drafting or plotter.action):
                self.answer.mark_as_the_rest(in_flight=bool(flight_of(campaign.ship)))
        elif plotter.busy and plotter.least_hours:
            self.answer.show_least(plotter.least_hours)
        self.answer.setVisible(bool(option.truth.stages if option else plotter.busy and plotter.least_hours))
        self._share.setVisible(bool(option and option.secret and not plotter.busy and self._unshared()))
        self._show_folded()

    def _unshared(self) -> list[str]:
        routes = (option.truth for option in self.plotter.options)
        return list(dict.fromkeys(name for route in routes for name in unshared_on(self.session.campaign, route)))

    def _share_details(self) -> None:
        self.session.apply(sharing(self.session.campaign, self._unshared(), shared=True))

    def _toggled(self, fold: Fold) -> None:
        self._show_folded()
        if fold.opened:
            self.unfolded.emit(fold)

    def _show_folded(self) -> None:
        """What a closed fold holds is not filled in, since most are never opened."""
        option = self.plotter.option
        route = option.truth if option and option.truth.stages else None
        charted = route if route and not self.plotter.busy and is_worth_a_chart(route) else None
        self.chart_fold.setVisible(bool(charted))
        self.chart.show_journey(charted if self.chart_fold.opened else None)
        self.working_fold.setVisible(bool(route))
        if self.working_fold.opened:
            self.working.refresh()
        self._show_how()

    def _sets_out(self) -> float:
        """On the clock. A new course begins where the ship can first stop, and the old one when its stage is over."""
        campaign = self.session.campaign
        plotter = self.plotter
        if plotter.departs is not None:
            return plotter.departs
        if not (flight := flight_of(campaign.ship)) or plotter.course.start:
            return campaign.settings.clock
        free = soonest_stop(flight) if plotter.drafting or plotter.action else flight.result.hours
        return campaign.settings.clock + free - flight.flown

    def _lanes_only_changed(self) -> None:
        if course := self.plotter.open_course:
            self.plotter.set_course(replace(course, lanes_only=self.lanes_only.get()))

    def _show_how(self) -> None:
        plotter = self.plotter
        campaign = self.session.campaign
        course = plotter.open_course
        ship = plotter.ship
        if not (course and ship):
            self.how.hide()
            self.lanes_only.hide()
            return
        if plotter.busy and not plotter.option and not self.how.isHidden():
            return  # or the control that the GM has just used would vanish while the route is found again
        local, stellar = self.session.rulebook.in_use(campaign)
        start = course.start or ship.location
        between = not start.system or start.system != course.end.system
        stages = plotter.option.truth.stages if plotter.option else ()
        used = {stage.step.ruleset for stage in stages} | {stellar.id if between else local.id}
        met = {stage.step.kind for stage in stages} | {stage.track.view for stage in stages if stage.track}

        def applies(field: Field) -> bool:
            return field.editor != "none" and (not field.only or field.only in met)

        rulesets = [one for one in (local, stellar) if one.id in used]
        options = [field for one in rulesets if Settings in one.fields for field in fields_of(one.fields[Settings])]
        choices = [one.fields[Course].of(course) for one in rulesets if Course in one.fields]
        chosen = [(field, getattr(values, field.name)) for values in choices for field in fields_of(type(values))]
        chosen = [(field, value) for field, value in chosen if applies(field)]
        self.lanes_only.setVisible(between and stellar.off_lane(campaign, ship))
        self.lanes_only.put(course.lanes_only)
        self.how.setVisible(bool(chosen) or any(one.quick and applies(one) for one in options))
        changed = [_choice_words(field, value) for field, value in chosen if value != field.default]
        self.how.set_title(f"{_HOW}: {', '.join(changed)}" if changed else _HOW)
        if self.how.opened:
            self.options.show_fields(Settings, [campaign.settings], lambda one: one.quick and applies(one), used)
            self.options.setEnabled(not self.session.is_players_file)
            self.trip.show_fields(Course, [course], applies, used)

    def _show_action(self) -> None:
        offer = self.plotter.action[1] if self.plotter.action else None
        self._action_title.setVisible(bool(offer))
        self._action_title.setText(offer.label if offer else "")
        if self._acting != (acting := offer and (offer.kind, type(offer.form))):
            self._acting = acting
            self.action_form = None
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


def _choice_words(field: Field, value: object) -> str:
    """Such as "pilot flies" or "boost dice 2", so that a choice is not forgotten while it is folded away."""
    said = ("" if value else "off") if isinstance(value, bool) else worded(str(value))
    return f"{field.title} {said}".strip().lower()
