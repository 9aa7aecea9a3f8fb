"""Folded away under the answer: each stage's exact odds, the terrain that it counts, and its working."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from navigator.campaign.trips import Line
from navigator.figures import duration, number, percent
from navigator.play.plotter import Plotter
from navigator.travel.ruleset import Stage
from navigator.travel.words.totals import stage_name
from navigator.ui.forms.editors import Combo, Tick
from navigator.ui.panels.parts import Lines
from navigator.ui.widgets import clear, column, label, literal


class WorkingPanel(QWidget):
    def __init__(self, plotter: Plotter) -> None:
        super().__init__()
        self.plotter = plotter
        self.session = plotter.session
        self.stages = Combo()
        self.stages.setAccessibleName("Stage")
        self.stages.activated.connect(self._show_stage)
        self.figures = Lines(reasons=False)
        self.outcomes = Lines(reasons=False)
        self.working = Lines()
        self.ticks: dict[str, Tick] = {}
        self._ticks = column(spacing=2)
        self._ticks_heading = label("TERRAIN COUNTED", "heading")
        self._working_heading = label("WORKING", "heading")
        parts = (self.figures, self.outcomes, self._ticks_heading, self._ticks, self._working_heading, self.working)
        self.setLayout(column(self.stages, *parts))

    def refresh(self) -> None:
        if not (option := self.plotter.option) or not (stages := option.truth.stages):
            return
        campaign = self.session.campaign
        names = [
            (f"{at + 1} of {len(stages)} · {stage_name(campaign, option.truth, at)} · {duration(stage.plan.hours)}", at)
            for at, stage in enumerate(stages)
        ]
        same = [self.stages.itemText(i) for i in range(self.stages.count())] == [name for name, _ in names]
        leading = next((i for i, stage in enumerate(stages) if stage.track), 0) if self.plotter.drafting else 0
        self.stages.fill(names, self.stages.currentIndex() if same else leading)
        self.stages.setVisible(len(stages) > 1)
        self._show_stage()

    def _show_stage(self) -> None:
        if not self.plotter.option:
            return
        itinerary = self.plotter.option.truth
        stage = itinerary.stages[self.stages.currentIndex()]
        plan = stage.plan
        odds = stage.odds
        figures = list(plan.figures)
        figures += [Line("Damage", f"{number(odds.damage, 1)} expected")] if odds.damage else []
        figures += [Line("This stage passes", percent(odds.success))] if odds.success < 1 else []
        figures += [Line("Every stage passes", percent(itinerary.success))] if itinerary.success < odds.success else []
        self.figures.show_lines(figures)
        likely = [outcome for outcome in odds.outcomes if outcome.chance]
        self.outcomes.show_lines([Line(one.label, percent(one.chance)) for one in likely] if len(likely) > 1 else [])
        self.working.show_lines([*plan.working, *plan.warnings])
        self._working_heading.setVisible(bool(self.working.lines))
        self._show_ticks(stage)

    def _show_ticks(self, stage: Stage) -> None:
        ticks = stage.ticks if self.plotter.open_course and not self.session.is_players_file else ()
        self._ticks_heading.setVisible(bool(ticks))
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
