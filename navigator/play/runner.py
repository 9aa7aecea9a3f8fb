"""The GM's side of a trip: asking for its dice, confirming a risk, and stepping the clock."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Literal

from msgspec.structs import replace

from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.parts.ship_state import CourseSeen
from navigator.campaign.records import Encounter, LogEntry, Ship
from navigator.campaign.space.whereabouts import stop_name, title_of
from navigator.campaign.trips import Flight
from navigator.geometry.scene import Sheet
from navigator.play.flying import Flying
from navigator.play.plotter import Plotter
from navigator.play.signals import Signal
from navigator.players.advice import steps_of
from navigator.travel.fly import pace
from navigator.travel.fly.encounters import waiting
from navigator.travel.fly.fleet.company import no_launch
from navigator.travel.fly.flights import flight_of
from navigator.travel.passage import Roll
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.ruleset import Stage
from navigator.travel.stages.run import Run
from navigator.travel.words.trip_account import summed_up

Mode = Literal["roll", "type", "all"]
ClockStep = Literal["hour", "turn", "event", "arrival"]


class TripRunner:
    def __init__(self, plotter: Plotter) -> None:
        self.plotter, self.session = plotter, plotter.session
        self.flying = Flying(self.session)
        self.changed = Signal()
        self.flew = self.flying.flew
        self.play_out = False
        self.confirming: Mode | None = None
        self.run: Run | None = None
        self.held_up: Callable[[], None] | None = None  # what waits for the GM's word to pass an encounter by
        self._passed_by: set[str] = set()
        self._mode: Mode = "roll"
        self._asking_of: tuple[str, Stage] | None = None  # the ship and the stage that the dice are for
        plotter.changed.connect(self._plan_changed)
        self.session.edited.connect(lambda: self.cancel() if self.held_up and not self.unanswered else None)
        self.session.opened.connect(self.cancel)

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
        if wreck:
            return f"{title_of(ship)} has been destroyed."
        grounded = "" if self.plotter.action else no_launch(self.session.rulebook, self.session.campaign, ship)
        return grounded or stage.plan.refusal

    @property
    def unanswered(self) -> list[Encounter]:
        return [one for one in waiting(self.session.campaign) if one.id not in self._passed_by]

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
        if self._is_held_up(partial(self.go, mode, confirmed=confirmed)):
            return
        self.confirming = mode if self.risk(mode) > 0 and not confirmed else None
        self._asking_of = self.flying.ship.id, stage
        if not self.confirming:
            self._mode, self.run = mode, Run(stage.passage, self.session.random)
        self.answered()

    def answered(self) -> None:
        """Go on with the run, as far as the dice that the GM wants to type or a decision."""
        run = self.run
        while run and run.ask and (self._mode == "all" or (isinstance(run.ask, Roll) and not self._is_asked(run.ask))):
            run.roll()
        if run and run.result and self._asking_of:
            self.run = None
            stage, option = self._asking_of[1], self.plotter.option
            before, written = self.flying.ship, len(self.session.campaign.log)
            with self.flying.one_act(self._name_of(stage)):
                self._fly(stage, run)
                if option and self._mode == "all":
                    self._sum_up(before, option.truth, written)
        self.changed.emit()

    def set_play_out(self, play_out: bool) -> None:
        self.play_out = play_out
        self.changed.emit()

    def cancel(self) -> None:
        self.run = self.confirming = self._asking_of = self.held_up = None
        self.changed.emit()

    def advance(self, by: ClockStep) -> None:
        if self.run:
            return  # the dice being asked for are for a stage that begins now
        if self._is_held_up(partial(self.advance, by)):
            return
        with self.flying.one_act("Advance the clock"):
            if by == "arrival" and self.flight:
                self.flying.fly_out(play_out=self.play_out)
            else:
                self.flying.pass_time(self._hours_in(by), play_out=True)

    def advance_to(self, hour: float) -> None:
        """As far as that hour, or the first thing that halts the clock."""
        if self.run or self._is_held_up(partial(self.advance_to, hour)):
            return
        with self.flying.one_act("Advance the clock"):
            self.flying.pass_time(max(hour - self.session.campaign.settings.clock, 0), play_out=self.play_out)

    def pass_by(self) -> None:
        """The encounters go on waiting, and hold nothing up again."""
        self._passed_by |= {one.id for one in self.unanswered}
        held, self.held_up = self.held_up, None
        if held:
            held()
        self.changed.emit()

    def stop(self) -> None:
        """A draft course is kept, to be flown from where the ship stops."""
        if self.session.campaign.ship:
            with self.flying.one_act("Stop"):
                self.flying.stop()

    def place(self, location: Location) -> None:
        if self.session.campaign.ship:
            with self.flying.one_act("Move ship"):
                if self.flying.place(location):
                    self.plotter.clear()

    def _is_held_up(self, act: Callable[[], None]) -> bool:
        """Asking a second time is an answer."""
        if self.held_up:
            self._passed_by |= {one.id for one in self.unanswered}
        self.held_up = act if self.unanswered else None
        if self.held_up:
            self.changed.emit()
        return bool(self.held_up)

    def _is_asked(self, ask: Roll) -> bool:
        """Of the table. Dice for what it does not know of would give that away before it strikes."""
        known = (getattr(self.session.campaign.get(id), "known", "charted") for id in ask.sources)
        return self._mode == "type" and all(state == "charted" for state in known)

    def _hours_in(self, by: ClockStep) -> float:
        flight, campaign = self.flight, self.session.campaign
        if flight and by in ("event", "arrival"):
            return (pace.next_event(flight) if by == "event" else flight.result.hours) - flight.flown
        if by != "turn":
            return 1.0
        turn = self.session.rulebook.interstellar(campaign).turn_hours(campaign) or 1.0
        if not flight:
            return turn
        ends = (event.hour - flight.flown for event in flight.result.events[flight.passed :] if event.kind == "turn")
        return min(turn, next((hours for hours in ends if hours > 0), turn))

    def _plan_changed(self) -> None:
        """Dice half cast belong to the ship and the plan that they were asked for."""
        asked, stage, ship = self._asking_of, self.stage, self.session.campaign.ship
        if not (asked and stage and ship and (asked[0], asked[1].passage) == (ship.id, stage.passage)):
            self.run = self.confirming = None
        self.held_up = self.held_up if self.unanswered else None
        self.changed.emit()

    def _fly(self, stage: Stage, run: Run) -> None:
        """The stage that was rolled and, if the GM asked for all, each one after it until something stops the ship."""
        flying, every = self.flying, self._mode == "all"
        slowly = self.play_out and not every
        if not (entry := self._set_out(stage, run)):
            return
        self.plotter.flown(entry.id)
        if slowly and stage.track:
            self._look_at(stage.track)
        while not (flying.pass_time(0, play_out=True) if slowly else flying.fly_out(play_out=False)):
            if not (every and (following := flying.next_stage())):
                return
            run = Run(following.passage, self.session.random)
            run.finish()
            if not flying.set_out(following, run):
                return

    def _set_out(self, stage: Stage, run: Run) -> LogEntry | None:
        plotter, flying, option = self.plotter, self.flying, self.plotter.option
        assert option
        if plotter.action:
            return flying.take_action(stage, run)
        seen: CourseSeen = flying.ship.course_seen
        if plotter.drafting:
            seen = "gm-only" if option.secret else "shown" if plotter.shown else "unshown"
        flying.take_course(option.truth.course, steps_of(option.truth), seen)
        return flying.set_out(stage, run)

    def _name_of(self, stage: Stage) -> str:
        option = self.plotter.option
        last = (option.truth.stages[-1] if option and self._mode == "all" else stage).step
        if stage.step.start == stage.step.end:
            return stage.title
        return f"Fly: {stop_name(self.session.campaign, last.end, last.start)}"

    def _sum_up(self, before: Ship, planned: Itinerary, written: int) -> None:
        """Several stages get one account, and keep their trail on the map."""
        campaign, ship = self.session.campaign, self.flying.ship
        entries = [entry for entry in islice(campaign.log.values(), written, None) if entry.ship == ship.id]
        if ship.last_roll and (summary := summed_up(campaign, before, planned, entries)):
            roll = replace(ship.last_roll, flown=tuple(entry.id for entry in entries), summary=summary)
            self.flying.put(replace(ship, last_roll=roll))

    def _look_at(self, track: Track) -> None:
        """A stage that is played out is watched on a map where the ship can be seen to move."""
        sheet = self.session.sheet
        if (sheet.system, sheet.around) != (track.system, track.around):
            self.session.show(Sheet(track.view, track.system, track.around))
