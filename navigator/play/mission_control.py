"""What the GM does with missions, and what each act means for the plotter and the players' screen."""

from collections.abc import Callable
from itertools import count

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.editing.references import Schemas
from navigator.campaign.mission_records import Mission
from navigator.campaign.records import Journey, Record
from navigator.campaign.space.whereabouts import title_of
from navigator.play import missions
from navigator.play.mission_things import things_of
from navigator.play.on_air import OnAir
from navigator.play.refit import refitting

_Step = Callable[[Campaign, Mission, Schemas], Edit]


class MissionControl:
    def __init__(self, on_air: OnAir) -> None:
        self.on_air = on_air
        self.plotter = on_air.plotter
        self.session = on_air.session

    def add(self, name: str) -> bool:
        edit = missions.drafted(self.session.campaign, name, self.session.rulebook.schemas)
        if added := self.session.record(edit):
            self.session.select([edit.changes[0].record.id])
        return added

    def prepare(self, mission: Mission) -> None:
        if now := self._take(missions.laid_out, mission):
            self._look_at(now)

    def put_away(self, mission: Mission) -> None:
        self._take(missions.put_away, self._with_any_plot(mission))

    def begin(self, mission: Mission) -> None:
        """Its course is plotted, ready to roll, and the players see its briefing."""
        if now := self._take(missions.begun, self._with_any_plot(mission)):
            self.session.select([])
            self.plot(now)
            self.show(now, asked=False)

    def can_refit(self, mission: Mission) -> bool:
        """It is offered between one mission and the next, while the wing is the worse for the last."""
        campaign = self.session.campaign
        between = mission.state == "ready" and any(one.state == "done" for one in campaign.missions.values())
        return between and bool(refitting(self.session.rulebook, campaign, mission).changes)

    def refit(self, mission: Mission) -> None:
        self.session.record(refitting(self.session.rulebook, self.session.campaign, mission))

    def finish(self, mission: Mission) -> None:
        if now := self._take(missions.finished, mission):
            self.session.select([now.id])
            self.show(now, asked=False)

    def copy(self, mission: Mission) -> None:
        session = self.session
        # The players read its name, so it is numbered and not called a copy.
        taken = {one.name for one in session.campaign.missions.values()}
        name = next(name for number in count(2) if (name := f"{title_of(mission)[:480]} {number}") not in taken)
        with session.saying_refusals():
            twin = missions.fresh_copy(session.campaign, mission, session.rulebook.schemas)
            if session.put(f"Copy {title_of(mission)}", replace(twin, name=name)):
                session.select([twin.id])

    def show(self, mission: Mission, *, asked: bool = True) -> None:
        """Puts its briefing or its debrief on the players' screen. Unasked, that is only done while they have one."""
        if asked or self.session.watched:
            self.on_air.show_card(mission.id)

    def plot(self, mission: Mission) -> None:
        plotter = self.plotter
        if not (course := missions.course_of(self.session.campaign, mission)):
            return
        plotter.compared = ()  # the choice has been made
        if mission.course:
            plotter.take_up(Journey(id=mission.id, course=course, ship=mission.ship))
            plotter.aimed.emit()
        elif plotter.drafting and not plotter.what_if and plotter.course.end == course.end:
            plotter.replan()  # a job leaves the way open, so the one that the table has just chosen stands
            plotter.aimed.emit()
        else:
            plotter.clear()
            plotter.aim(course.end)
        self._look_at(mission)

    def awaits_its_plot(self, mission: Mission) -> bool:
        """Whether it has begun but nobody has set out, and its course is off the map, as after reopening the file."""
        campaign = self.session.campaign
        just_begun = mission.state == "active" and mission.began == campaign.settings.clock
        busy = self.plotter.drafting or (campaign.ship and campaign.ship.trip)
        return just_begun and not busy and bool(missions.course_of(campaign, mission))

    def keep_course(self, mission: Mission) -> None:
        """The course that is plotted becomes the mission's."""
        session = self.session
        course = self.plotter.course
        points = missions.unbriefed_course(session.campaign, mission, course) if session.hiding else ()
        kept = missions.with_course(session.campaign, replace(mission, briefed=(*mission.briefed, *points)), course)
        if self.plotter.drafting and session.put(f"Set the course of {title_of(mission)}", kept):
            self.plotter.clear()
            if points:
                session.said.emit("The nav points of its course are now in the briefing. All else stays hidden.")

    def let_go(self, mission: Mission, thing: Record) -> None:
        """The thing stays on the map when the mission leaves it."""
        things = tuple(id for id in mission.things if id != thing.id)
        self.session.put(f"Take {title_of(thing)} out of {title_of(mission)}", replace(mission, things=things))

    def take_in(self, mission: Mission, thing: Record) -> None:
        grown = replace(mission, things=(*mission.things, thing.id))
        self.session.put(f"Put {title_of(thing)} into {title_of(mission)}", grown)

    def _with_any_plot(self, mission: Mission) -> Mission:
        """A course plotted while preparing a mission that has none was plainly meant for it."""
        if mission.state == "preparing" and self.plotter.drafting and not mission.course:
            self.keep_course(mission)
        return self.session.campaign.missions[mission.id]

    def _take(self, step: _Step, mission: Mission) -> Mission | None:
        session = self.session
        with session.saying_refusals():
            session.document.apply(step(session.campaign, mission, session.rulebook.schemas))
            return session.campaign.missions[mission.id]
        return None

    def _look_at(self, mission: Mission) -> None:
        """Opens the map of a mission that is flown within one system, if another is on show."""
        session = self.session
        campaign = self.session.campaign
        course = mission.course
        systems = {stop.system for stop in (*course.via, course.end)} if course else set()
        systems |= {getattr(thing, "system", "") for thing in things_of(campaign, mission)}
        if len(systems := systems - {""}) == 1 and session.sheet.system not in systems:
            session.enter(systems.pop())
