"""Rolling a stage and flying it. However many dice and hours that takes, it is one step to undo."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from navigator.campaign.campaign import Edit
from navigator.campaign.locations import Location, Track
from navigator.campaign.records import LogEntry, Ship
from navigator.campaign.trips import Course, Flight, Step
from navigator.campaign.whereabouts import stop_name, title_of
from navigator.dice.throws import Throw
from navigator.errors import NavigatorError
from navigator.figures import duration
from navigator.geometry.scene import Sheet
from navigator.players.advice import options, steps_of
from navigator.travel import encounters, flights, pace
from navigator.travel.flights import flight_of
from navigator.travel.journeys import stages_for
from navigator.travel.passage import Roll
from navigator.travel.ruleset import Stage
from navigator.travel.run import Run
from navigator.ui.plotter import Plotter, cleared

Mode = Literal["roll", "type", "all"]


@dataclass(frozen=True)
class Rolled:
    """The dice of the last stage, which the log keeps only as text."""

    entry: str
    throws: tuple[tuple[Roll, Throw[Any]], ...]
    lines: slice  # where the entry's lines say what the dice did: after the working, and before the events


class Helm(QObject):
    changed = Signal()
    flew = Signal(str, object, float)  # a ship's id, its Flight as it was, and the hour that it has come to
    # The ship has moved: the ids of what it flew along or was struck by, and whether it is in another system.
    arrived = Signal(object, bool)

    def __init__(self, plotter: Plotter) -> None:
        super().__init__(plotter)
        self.plotter, self.session = plotter, plotter.session
        self.play_out = False
        self.confirming: Mode | None = None
        self.run: Run | None = None
        self.last: Rolled | None = None
        self._mode: Mode = "roll"
        self._met: set[str] = set()
        self._asking_of: Stage | None = None
        self._interrupted: dict[str, Course] = {}  # by ship: where it was bound when it came to grief
        plotter.changed.connect(self._plan_changed)
        self.session.opened.connect(self._opened)

    @property
    def flight(self) -> Flight | None:
        return flight_of(self.session.campaign.ship)

    @property
    def stage(self) -> Stage | None:
        """The next one to roll, if the ship can set out on it now."""
        plotter, option, flight = self.plotter, self.plotter.option, self.flight
        if self.session.is_players_file or not self.session.campaign.ship or plotter.course.start:
            return None
        if flight and not ((plotter.drafting or plotter.action) and self.can_stop):
            return None
        return option.truth.stages[0] if option and option.truth.stages else None

    @property
    def refusal(self) -> str:
        ship, stage = self.session.campaign.ship, self.stage
        if not (ship and stage) or self.plotter.overruled:
            return ""
        wreck = ship.status == "destroyed" and stage.step.kind != "repair"
        return f"{title_of(ship)} has been destroyed." if wreck else stage.plan.refusal

    @property
    def can_go(self) -> bool:
        return bool(self.stage) and not self.refusal and not self.run

    @property
    def can_stop(self) -> bool:
        flight = self.flight
        return not flight or pace.soonest_stop(flight) <= flight.flown

    def risk(self, mode: Mode) -> float:
        """The chance of losing the ship."""
        option, stage = self.plotter.option, self.stage
        return 0.0 if not (option and stage) else option.truth.destroyed if mode == "all" else stage.odds.destroyed

    def go(self, mode: Mode, *, confirmed: bool = False) -> None:
        if not (self.can_go and (stage := self.stage)):
            return
        self.confirming = mode if self.risk(mode) > 0 and not confirmed else None
        self._asking_of = stage
        if not self.confirming:
            self._mode, self.run = mode, Run(stage.passage, self.session.random)
        self.answered()

    def answered(self) -> None:
        """Go on with the run, as far as the dice that the GM wants to type or a decision."""
        run, stage = self.run, self._asking_of
        while run and run.ask and (self._mode == "all" or (self._mode == "roll" and isinstance(run.ask, Roll))):
            run.roll()
        if run and stage and run.result:
            self.run = None
            written = len(self.session.campaign.log)
            with self._under_way():
                self._set_out(stage, run)
            if self._mode == "all":
                self._sum_up(written)
        self.changed.emit()

    def set_play_out(self, play_out: bool) -> None:
        self.play_out = play_out
        self.changed.emit()

    def cancel(self) -> None:
        self.run = self.confirming = self._asking_of = None
        self.changed.emit()

    def advance(self, by: Literal["hour", "turn", "event", "arrival"]) -> None:
        if self.run:
            return  # the dice being asked for are for a stage that begins now
        flight, campaign = self.flight, self.session.campaign
        hours = self.session.rulebook.interstellar(campaign).turn_hours(campaign) or 1 if by == "turn" else 1.0
        if flight and by in ("event", "arrival"):
            hours = (pace.next_event(flight) if by == "event" else flight.result.hours) - flight.flown
        elif flight and by == "turn":
            turns = (
                e.hour for e in flight.result.events[flight.passed :] if e.kind == "turn" and e.hour > flight.flown
            )
            hours = min(hours, next(turns, flight.flown + hours) - flight.flown)
        with self._under_way():
            self._pass(hours, object(), play_out=self.play_out or by != "arrival")

    def stop(self) -> None:
        """Here, or at the next place where the rules allow it. A draft course is kept, to be flown from there."""
        session, flight, step = self.session, self.flight, object()
        with self._under_way():
            if flight and not self.can_stop:
                self._pass(pace.soonest_stop(flight) - flight.flown, step, play_out=False, name="Stop")
            if (ship := session.campaign.ship) and ship.trip and self.can_stop:
                session.apply(flights.stop(session.rulebook, session.campaign, ship), step)

    def place(self, location: Location) -> None:
        session, ship = self.session, self.session.campaign.ship
        with self._under_way():
            if ship and session.apply(flights.placed(session.rulebook, session.campaign, ship, location)):
                self._interrupted.pop(ship.id, None)
                self.plotter.clear()

    @contextmanager
    def _under_way(self) -> Iterator[None]:
        """One act of the GM's, however many stages it flies."""
        before, revision = self.session.campaign.ship, self.session.campaign.revision
        with self.session.at_once():
            yield
        ship = self.session.campaign.ship
        if before and ship and revision != self.session.campaign.revision:
            if ship.location != before.location:
                self.arrived.emit(tuple(self._met), ship.location.system != before.location.system)
            if not ship.trip:
                self._met = set()

    def _opened(self) -> None:
        self._met, self._interrupted, self.last = set(), {}, None
        self.cancel()

    def _plan_changed(self) -> None:
        """Dice half cast belong to the plan that they were asked for."""
        asked, stage, flight = self._asking_of, self.stage, self.flight
        if (self.run or self.confirming) and not (asked and stage and asked.passage == stage.passage):
            self.run = self.confirming = None
        entry = self.session.campaign.log.get(flight.entry) if flight else None
        if flight and entry and not (self.last and self.last.entry == entry.id):  # reopened, or another ship
            events = sum(bool(event.text) for event in flight.result.events[: flight.passed])
            end = len(entry.account.lines) - events
            self.last = Rolled(entry.id, (), slice(end - len(flight.result.lines), end))
        self.changed.emit()

    def _ship(self) -> Ship:
        assert self.session.campaign.ship
        return self.session.campaign.ship

    def _set_out(self, stage: Stage, run: Run) -> None:
        session, plotter, step = self.session, self.plotter, object()
        assert plotter.option
        trip, itinerary = self._ship().trip, plotter.option.truth
        course: Course | None = itinerary.course
        ahead = steps_of(itinerary)[1:]
        last = (itinerary.stages[-1] if self._mode == "all" else stage).step
        name = f"Fly to {stop_name(session.campaign, last.end, last.start)}"
        if plotter.action:  # between two stages of a journey, it keeps its place
            at_rest = not self.flight or pace.stays_put(self.flight)
            course, ahead = (trip.course, list(trip.ahead)) if trip and at_rest else (None, [])
        else:
            self._interrupted.pop(self._ship().id, None)
        name = stage.title if stage.step.start == stage.step.end else name
        if self.flight:
            session.apply(Edit(name, flights.stop(session.rulebook, session.campaign, self._ship()).changes), step)
        plotter.course = cleared(plotter.course)
        plotter.action, plotter.overruled = None, False
        while True:
            edit = flights.begin(session.rulebook, session.campaign, self._ship(), stage, run, course, ahead)
            if not (session.apply(Edit(name, edit.changes), step) and run.result):
                return
            entry = next(change.record for change in edit.changes if isinstance(change.record, LogEntry))
            throws = tuple(throw for throw in run.throws if not throw[0].concealed)
            end = len(entry.account.lines)
            self.last = Rolled(entry.id, throws, slice(end - len(run.result.lines), end))
            slowly = self.play_out and self._mode != "all"
            if slowly and stage.track:
                self._look_at(stage.track)
            paused = self._pass(0 if slowly else run.result.hours, step, play_out=slowly)
            trip = self._ship().trip
            if (
                self._mode != "all"
                or paused
                or not trip
                or trip.flight
                or not (following := self._following(trip.ahead))
            ):
                return
            stage, ahead = following, list(trip.ahead[1:])
            run = Run(stage.passage, session.random)
            run.finish()

    def _sum_up(self, written: int) -> None:
        """The result card shows only the last of several stages."""
        accounts = [entry.account for entry in islice(self.session.campaign.log.values(), written, None)]
        if len(accounts) > 1:
            badly = sum(account.tone in ("warning", "danger") for account in accounts)
            hours = duration(sum(account.hours for account in accounts))
            trouble = f"{badly} went badly: see the log." if badly else "All went well."
            self.session.said.emit(f"{len(accounts)} stages in {hours}. {trouble}")

    def _look_at(self, track: Track) -> None:
        """A stage that is played out is watched on a map where the ship can be seen to move."""
        sheet = self.session.sheet
        if (sheet.system, sheet.around) != (track.system, track.around):
            self.session.show(Sheet(track.view, track.system, track.around))

    def _following(self, ahead: tuple[Step, ...]) -> Stage | None:
        """The next stage, unless the GM must first hear why it is refused."""
        try:
            stage = stages_for(self.session.rulebook, self.session.campaign, self._ship(), ahead[:1])[0]
            return None if stage.plan.refusal else stage
        except NavigatorError:
            return None

    def _pass(self, hours: float, step: object, *, play_out: bool, name: str = "Advance the clock") -> bool:
        """Whether something cut the time short."""
        session, before = self.session, self.session.campaign.ship
        waiting = len(encounters.waiting(session.campaign))
        passing = flights.advance(
            session.rulebook, session.campaign, before.id if before else "", hours, session.random, play_out=play_out
        )
        if not session.apply(Edit(name, passing.edit.changes), step):
            return True
        flight, met = flight_of(before), len(encounters.waiting(session.campaign)) > waiting
        if news := passing.news + ["An encounter waits on the Travel tab."] * (met and not flight):
            session.said.emit(" ".join(news))
        if before and before.trip and flight:
            passed = flight.result.events[: self.flight.passed if self.flight else None]
            # What the crew did not notice, such as a post that saw them pass, is not theirs to chart.
            self._met |= {id for event in passed if event.told for id in event.sources}
            self.flew.emit(before.id, flight, self.flight.flown if self.flight else flight.result.hours)
            if not self.flight:
                self._stage_over(flight, before.trip.course, before.trip.ahead, step)
        return passing.paused

    def _stage_over(self, flight: Flight, course: Course | None, ahead: tuple[Step, ...], step: object) -> None:
        ship = self._ship()
        if flight.result.status == "ready":
            self._met |= {id for hop in flight.step.hops for id in (hop.lane, hop.target)}
        course = course and flights.still_to_go(course, ship.location, ahead)
        if course and ship.status != "ready":
            self._interrupted[ship.id] = course
        elif course and ship.trip and ship.location != ahead[0].start:
            self._replan(ship, course, step)
        # The journey is over, and a new plan is offered from here: again after each repair or recovery.
        if ship.status != "destroyed" and not self.plotter.drafting and (course := self._interrupted.get(ship.id)):
            self.plotter.course = course
            if ship.status == "ready":
                del self._interrupted[ship.id]

    def _replan(self, ship: Ship, course: Course, step: object) -> None:
        """The dice put the ship somewhere else than planned, such as nearer its port."""
        session = self.session
        assert ship.trip
        try:
            players, free = self.plotter.crews_campaign(), replace(ship, trip=None)
            way = options(session.rulebook, session.campaign, players, free, course, every_goal=False)[0]
            # A way that only the GM knows is offered, but never taken unasked.
            ahead = () if way.secret else tuple(steps_of(way.truth))
            self.plotter.course = course if way.secret else self.plotter.course
        except NavigatorError:
            ahead, self.plotter.course = (), course
        session.put("Replan", replace(ship, trip=replace(ship.trip, ahead=ahead) if ahead else None), merge=step)
