"""The rule editor's live example: the rule as it stands, on a real trip from the open map."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_rule import OWN_BETWEEN, OwnField, Rule
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.homebrew.adoption import fitted_to
from navigator.homebrew.values import schemas_of
from navigator.play import rule_trial
from navigator.play.rule_trial import Tried
from navigator.play.session import Session
from navigator.progress import Progress
from navigator.ui.forms.editors import Combo
from navigator.ui.forms.form import Form
from navigator.ui.jobs import LatestJob
from navigator.ui.panels.parts import Fold, Lines
from navigator.ui.widgets import boxed, clear, column, label, row, show_text

_FEW = 5  # with more of a ship's fields than this, they start folded away


class RuleExample(QWidget):
    def __init__(self, session: Session, plotted: Location | None) -> None:
        super().__init__()
        self._session = session
        self._ship = ship = rule_trial.ship_to_try(session.campaign)
        self._ends = rule_trial.ends_to_try(session.campaign, ship, plotted) if ship else []
        self._rule = Rule()
        self._fields: tuple[OwnField, ...] | None = None
        self.figures: dict[type, dict[str, Any]] = {Ship: {}, Course: {}}  # as the GM has changed them here
        self.job = LatestJob(self)

        self.to = Combo()
        self.to.setAccessibleName("Example's destination")
        self.to.addItems([name_of(session.campaign, end) for end in self._ends])
        self.to.setVisible(bool(self._ends))
        self.to.activated.connect(self._work_out)
        where = f"{name_of(session.campaign, ship.location)} to" if ship and self._ends else "One jump, of distance 1"
        self.answer = label("", "title")
        self.refusal = label("", "warning")
        self.odds = Lines(reasons=False)
        self.working = Lines()
        self.forms: dict[type, Form] = {}
        self._forms = column()
        real = ship and ship.id in session.campaign.ships
        note = label("What you change here of the ship is kept when you use the rule." if real else "", "small")
        note.setVisible(bool(real))
        self._fold = Fold(f"{title_of(ship) if ship else 'The ship'}, and its trip", boxed(column(self._forms, note)))
        trip = row(label(where, "muted", wrap=False), self.to, grow=1)
        working = Fold("How it is worked out", self.working)
        self.setLayout(column(trip, self.answer, self.refusal, self.odds, self._fold, working, spacing=6))

    def show_rule(self, rule: Rule) -> None:
        """The rule must have no mistakes."""
        if rule.fields != self._fields:
            self._show_fields(rule)
        self._rule = rule
        self._work_out()

    def _show_fields(self, rule: Rule) -> None:
        self._fields = rule.fields
        self._schemas = schemas_of(fitted_to(self._session.campaign, rule).fields)
        clear(self._forms)
        self.forms = {
            kind: Form(self._schemas[kind], self._session.campaign) for kind in self.figures if kind in self._schemas
        }
        for kind, form in self.forms.items():
            form.edited.connect(partial(self._edited, kind))
            self._forms.addWidget(form)
        self._fold.setVisible(bool(self.forms))
        self._fold.set_open(sum(len(form.fields) for form in self.forms.values()) <= _FEW)
        self._show_figures()

    def _show_figures(self) -> None:
        for kind, form in self.forms.items():
            held = self._ship.rules.get(OWN_BETWEEN, {}) if self._ship and kind is Ship else {}
            form.show_values([self._schemas[kind].declared_in(held | self.figures[kind])])

    def _edited(self, kind: type, name: str, value: object) -> None:
        self.figures[kind][name] = value
        self._show_figures()
        self._work_out()

    def _work_out(self) -> None:
        rulebook = self._session.rulebook
        rule = self._rule
        work: Callable[[Progress], Tried]
        if self._ship and self._ends:
            ship = rule_trial.with_figures(self._ship, self.figures[Ship])
            course = Course(end=self._ends[self.to.currentIndex()], rules={OWN_BETWEEN: dict(self.figures[Course])})
            work = partial(rule_trial.tried, rulebook, self._session.campaign.snapshot(), rule, ship, course)
            self.job.start(work, self._show)
        else:
            figures = self.figures[Ship] | self.figures[Course]
            self.job.start(lambda _: rule_trial.tried_alone(rulebook, rule, figures), self._show)

    def _show(self, tried: Tried | NavigatorError) -> None:
        if isinstance(tried, NavigatorError):
            tried = Tried("", str(tried), (), ())
        for shown, text in ((self.answer, tried.answer), (self.refusal, tried.risk and f"⚠ {tried.risk}")):
            show_text(shown, text)
        self.odds.show_lines(tried.odds)
        self.working.show_lines(tried.working)
