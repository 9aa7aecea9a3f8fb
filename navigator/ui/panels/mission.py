"""A mission on the Details tab: its briefing, its course, its objectives and its own things."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QMenu, QSizePolicy, QWidget

from navigator.campaign.campaign import Campaign
from navigator.campaign.mission_records import MOST_OBJECTIVES, Mission, Objective, ObjectiveState
from navigator.campaign.records import Encounter, Place, Record, Ship, System, Thing
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.campaign.trips import Line
from navigator.errors import NavigatorError
from navigator.figures import spaced, with_arrows, worded
from navigator.play import missions
from navigator.play.fleet import Act
from navigator.play.mission_control import MissionControl
from navigator.play.mission_things import things_of
from navigator.players.missions import results, return_line
from navigator.travel.fly.encounters import group_text
from navigator.ui.forms.bound import OWN, RecordForms
from navigator.ui.forms.editors import Text, Tick
from navigator.ui.forms.naming import NameBox
from navigator.ui.panels.act_buttons import ActButtons
from navigator.ui.panels.parts import Lines
from navigator.ui.panels.record_rows import record_data
from navigator.ui.widgets import add_item, button, clear, column, label, literal, row, tip

_SIGNS: dict[ObjectiveState, str] = {"open": "circle", "met": "check-circle", "failed": "x-circle"}
_TITLES = {"description": "Briefing, for the players"}
_LAST = ("deadline", "known", "debrief", "notes", "details")


class MissionDetails(QWidget):
    def __init__(self, control: MissionControl) -> None:
        super().__init__()
        self.control = control
        self.session = session = control.session
        self._id = ""
        self._objectives_shown: object = None
        self._things_shown: object = None
        self.acts = ActButtons()
        self.results = Lines(reasons=False)
        self.first = RecordForms(session, order=("name", "description"))
        self.last = RecordForms(session, order=_LAST)
        self.course = label("", "muted")
        self.destination = NameBox(lambda: session.campaign)
        self.destination.setPlaceholderText("Or type a destination, for a job")
        self.destination.setAccessibleName("Destination")
        self.destination.picked.connect(self._bind)
        self.destination.returnPressed.connect(self._bind_to_typed)
        self.texts: list[Text] = []
        self._objectives = column(spacing=3)
        self.new_objective = QLineEdit(placeholderText="Add an objective", maxLength=500)
        self.new_objective.setAccessibleName("Add an objective")
        self.new_objective.editingFinished.connect(self._add_objective)
        self._things_title = label("ITS OWN THINGS", "heading")
        self._things = column(spacing=0)
        self.briefed: dict[str, Tick] = {}
        course = (label("COURSE", "heading"), self.course, self.destination)
        objectives = (label("OBJECTIVES", "heading"), self._objectives, self.new_objective)
        things = (self._things_title, self._things)
        self.setLayout(column(self.acts, self.results, self.first, *course, *objectives, *things, self.last))
        self.hide()
        control.plotter.changed.connect(lambda: self.show_mission(self.mission) if self.isVisible() else None)

    @property
    def mission(self) -> Mission | None:
        return self.session.campaign.missions.get(self._id)

    def show_mission(self, mission: Mission | None) -> None:
        if self.mission and (not mission or mission.id != self._id):
            self._add_objective()
        self._id = mission.id if mission else ""
        self.setVisible(bool(mission))
        if not mission:
            return
        done = mission.state == "done"
        self.acts.show_acts(self._acts_for(mission))
        outcome = [Line(*fact) for fact in results(self.session.campaign, mission)] if done else []
        self.results.show_lines([*outcome, *map(return_line, mission.returns)])
        self.first.show_fields(Mission, [mission], lambda field: field.name in ("name", "description"), [OWN], _TITLES)
        self.last.show_fields(Mission, [mission], lambda field: field.name in _LAST, [OWN])
        self.course.setText(self._course_text(mission))
        self.destination.setVisible(not done and not mission.course)
        self.new_objective.setVisible(not done and len(mission.objectives) < MOST_OBJECTIVES)
        try:
            things = things_of(self.session.campaign, mission)
        except NavigatorError as error:
            things = []
            self.course.setText(str(error))
        self._show_objectives(mission)
        self._show_things(mission, things)

    def _acts_for(self, mission: Mission) -> list[Act]:
        control = self.control

        def act(text: str, run: Callable[[Mission], None], symbol: str) -> Act:
            return Act(text, partial(run, mission), symbol)

        # Beginning it, putting it away and finishing it are in the bar above the map.
        acts = [act("Prepare it", control.prepare, "pencil-simple")] if mission.state == "ready" else []
        if mission.state == "done":
            acts.append(act("Fly it again", control.copy, "copy"))
        if mission.known == "charted":
            screen = "debrief" if mission.state == "done" else "briefing"
            acts.append(act(f"Show the {screen}", control.show, "identification-card"))
        is_another = control.plotter.drafting and control.plotter.course != mission.course
        if is_another and mission.state in ("ready", "active"):
            acts.append(act("Use the plotted course", control.keep_course, "bookmark-simple"))
        if mission.state != "done" and missions.course_of(self.session.campaign, mission):
            acts.append(act("Plot its course", control.plot, "path"))
        return acts

    def _course_text(self, mission: Mission) -> str:
        campaign = self.session.campaign
        if not (course := missions.course_of(campaign, mission)):
            return "Plot one on the map with the Plot tool." if not mission.stowed else "It is kept with its things."
        ship = campaign.ships.get(mission.ship)
        quarry = campaign.ships.get(course.quarry)
        end = title_of(quarry) if quarry else name_of(campaign, course.end)
        if mission.state != "active" and mission.stowed and course.via:
            stops = [f"{len(course.via)} stops" if course.via[1:] else "1 stop", end]
        else:
            stops = [*(name_of(campaign, stop) for stop in course.via), end]
        return (f"{title_of(ship)}: " if ship else "To ") + with_arrows(stops)

    def _show_objectives(self, mission: Mission) -> None:
        shown = (mission.id, [(one.state, one.target) for one in mission.objectives])
        if shown != self._objectives_shown:
            self._objectives_shown = shown
            for text in self.texts:
                text.blockSignals(True)
            clear(self._objectives)
            self.texts = [self._objective_line(index, one) for index, one in enumerate(mission.objectives)]
        for text, objective in zip(self.texts, mission.objectives, strict=True):
            text.put(objective.text)

    def _objective_line(self, index: int, objective: Objective) -> Text:
        itself = ". It ticks itself" if objective.target and objective.state == "open" else ""
        state = button("", role="flat", symbol=_SIGNS[objective.state], hint=f"{worded(objective.state)}{itself}")
        state.setMenu(menu := QMenu(state))
        for progress in get_args(ObjectiveState):
            add_item(menu, worded(progress), partial(self._mark, index, progress))
        text = Text()
        text.line.setMaxLength(500)
        text.line.setAccessibleName(f"Objective {index + 1}")
        text.changed.connect(lambda: self._reword(index, text.get()))
        remove = button("", partial(self._reword, index, ""), role="flat", symbol="x", hint="Remove this objective")
        self._objectives.addLayout(row(state, text, remove, spacing=2))
        return text

    def _show_things(self, mission: Mission, things: list[Record]) -> None:
        targets = {one.target for one in mission.objectives}
        shown = (mission.id, mission.state, mission.briefed, targets, things)
        if shown == self._things_shown:
            return
        self._things_shown = shown
        self.briefed = {}
        clear(self._things)
        self._things_title.setVisible(bool(things) or mission.state == "preparing")
        if not things and mission.state == "preparing":
            hint = "Add nav points, hazards, ships and encounters to the map. They stay hidden until it begins."
            self._things.addWidget(label(hint, "muted"))
        on_the_map = mission.state in ("preparing", "active")
        to_come = mission.state in ("preparing", "ready")
        for thing in things:
            name = button(title_of(thing), partial(self.session.select, [thing.id]), role="fold")
            name.setIcon(record_data(thing, Qt.ItemDataRole.DecorationRole, ""))
            name.setEnabled(on_the_map)
            name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            line = row(name, spacing=2, grow=0)
            if to_come and isinstance(thing, Thing):
                line.addWidget(self._briefing_tick(mission, thing))
            if mission.state != "done" and isinstance(thing, Encounter | Ship) and thing.id not in targets:
                hint = f"Make beating {title_of(thing)} an objective"
                line.addWidget(button("", partial(self._aim_at, thing), role="flat", symbol="target", hint=hint))
            if on_the_map:
                hint = f"Take {title_of(thing)} out of the mission, and leave it on the map"
                line.addWidget(button("", partial(self._let_go, thing), role="flat", symbol="sign-out", hint=hint))
            self._things.addLayout(line)
            if not on_the_map and (written := _written_on(self.session.campaign, thing)):
                self._things.addWidget(label(written, "small"))

    def _briefing_tick(self, mission: Mission, thing: Thing) -> Tick:
        tick = self.briefed[thing.id] = Tick(literal("Briefed"))
        tick.box.setAccessibleName(f"{title_of(thing)} is in the briefing")
        tick.setToolTip(tip("It is charted for the players when the mission begins."))
        tick.put(thing.id in mission.briefed)
        tick.changed.connect(partial(self._brief, thing.id))
        return tick

    def _change(self, name: str, **changes: object) -> None:
        if mission := self.mission:
            self.session.put(f"Change {title_of(mission)}: {name}", replace(mission, **changes))

    def _brief(self, id: str) -> None:
        if mission := self.mission:
            others = tuple(one for one in mission.briefed if one != id)
            self._change("briefing", briefed=others if id in mission.briefed else (*others, id))

    def _let_go(self, thing: Record) -> None:
        if mission := self.mission:
            self.control.let_go(mission, thing)

    def _aim_at(self, thing: Record) -> None:
        """The players read objectives, so it is not worded from the name of something that they do not know."""
        if mission := self.mission:
            objective = Objective(text="Defeat any hostile craft", target=thing.id)
            self._change("objectives", objectives=(*mission.objectives, objective))

    def _add_objective(self) -> None:
        text = self.new_objective.text().strip()
        self.new_objective.clear()
        if text and (mission := self.mission):
            self._change("objectives", objectives=(*mission.objectives, Objective(text=text)))

    def _reword(self, index: int, text: str) -> None:
        """An objective with no text is removed."""
        if mission := self.mission:
            kept = [replace(mission.objectives[index], text=text)] if text else []
            self._change(
                "objectives", objectives=(*mission.objectives[:index], *kept, *mission.objectives[index + 1 :])
            )

    def _mark(self, index: int, state: ObjectiveState) -> None:
        if mission := self.mission:
            self.session.record(missions.marked(self.session.campaign, mission, index, state))

    def _bind_to_typed(self) -> None:
        typed = self.destination.text().strip()
        if found := self.destination.found()[:1] if typed else []:
            self._bind(found[0].id)
        elif typed:
            self.session.said.emit(f"Nothing is called “{typed}”.")

    def _bind(self, id: str) -> None:
        end = self.session.campaign.get(id)
        mission = self.mission
        if mission and isinstance(end, Place | System):
            self.destination.clear()
            self.session.put(f"Change {title_of(mission)}: destination", missions.bound_for(mission, end))


def _written_on(campaign: Campaign, thing: Record) -> str:
    """A stowed thing cannot be selected, so its text is read here."""
    group = tuple(id for id in thing.group if id in campaign.roster) if isinstance(thing, Encounter) else ()
    craft = group_text(campaign, Encounter(id="", group=group))
    return spaced(craft and f"{craft}.", getattr(thing, "description", ""), getattr(thing, "notes", ""))
