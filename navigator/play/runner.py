"""The GM's side of a trip: asking for its dice, confirming a risk, and stepping the clock."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.records import Encounter, Ship
from navigator.campaign.space.whereabouts import stop_name, title_of
from navigator.campaign.trips import Flight
from navigator.geometry.scene import Sheet
from navigator.play import missions
from navigator.play.commands import Advance, Arrive, Command, Go, Mode, MoveShip, Stop
from navigator.play.game import Game
from navigator.play.next_roll import flown_together
from navigator.play.plotter import Plotter
from navigator.play.signals import Signal
from navigator.travel.fly import pace
from navigator.travel.fly.encounters import going_on, waiting
from navigator.travel.fly.fleet.company import no_launch
from navigator.travel.fly.flights import flight_of
from navigator.travel.ruleset import Stage
from navigator.travel.stages.run import Run

ClockStep = Literal["hour", "turn", "event", "arrival"]
_LONG = 20_000  # ships times hours, from which moving the clock gets a bar of progress


class TripRunner:
    def __init__(self, plotter: Plotter) -> None:
        self.plotter = plotter
        self.session = plotter.session
        self.game = Game(self.session)
        self.changed = Signal()
        self.flew = self.game.flew
        self.play_out = False
        self.confirming: Mode | None = None
        self.held_up: Callable[[], None] | None = None  # what waits for the GM's word to pass an encounter by
        self._passed_by: set[str] = set()
        self._asking_of: tuple[str, Stage] | None = None  # the ship and the stage that the dice are for
        self.game.set_out.connect(self._set_out)
        self.game.asked_changed.connect(self.changed.emit)
        plotter.changed.connect(self._plan_changed)
        self.session.edited.connect(lambda: self.cancel() if self.held_up and not self.unanswered else None)
        self.session.opened.connect(self.cancel)

    @property
    def run(self) -> Run | None:
        """The dice of the stage that is waiting for an answer."""
        return self.game.dice

    @property
    def flight(self) -> Flight | None:
        return flight_of(self.session.campaign.ship)

    @property
    def stage(self) -> Stage | None:
        """The next one to roll, if the ship can set out on it now."""
        plotter = self.plotter
        option = self.plotter.option
        flight = self.flight
        if self.session.is_players_file or not self.session.campaign.ship or plotter.what_if:
            return None
        if flight and not ((plotter.drafting or plotter.action) and self.can_stop):
            return None
        return option.truth.stages[0] if option and option.truth.stages else None

    @property
    def stages(self) -> Sequence[Stage]:
        """Those that one press of Roll flies, if nothing comes up on the way."""
        option = self.plotter.option
        stage = self.stage
        if not (option and stage):
            return ()
        return (stage,) if self.play_out or self.plotter.action else flown_together(option.truth)

    @property
    def refusal(self) -> str:
        ship = self.session.campaign.ship
        stage = self.stage
        if not (ship and stage) or self.plotter.overruled:
            return ""
        wreck = ship.status == "destroyed" and stage.step.kind != "repair"
        if wreck:
            return f"{title_of(ship)} has been destroyed."
        grounded = "" if self.plotter.action else no_launch(self.session.rulebook, self.session.campaign, ship)
        return missions.why_not_now(self.session.campaign) or grounded or stage.plan.refusal

    @property
    def unanswered(self) -> list[Encounter]:
        campaign = self.session.campaign
        # In front of the players, even to ask about a ship that sees them unseen would give it away.
        noticed = (one for one in waiting(campaign) if not (self.game.in_public and one.contact == "is-seen"))
        return [one for one in (*going_on(campaign), *noticed) if one.id not in self._passed_by]

    @property
    def can_go(self) -> bool:
        return bool(self.stage) and not self.refusal and not self.run

    @property
    def can_stop(self) -> bool:
        flight = self.flight
        return not flight or pace.soonest_stop(flight) <= flight.flown

    def risk(self, mode: Mode) -> float:
        """The chance of losing a ship."""
        option = self.plotter.option
        stage = self.stage
        if not (option and stage):
            return 0.0
        endings = option.truth.endings
        if mode == "all" or not endings.losses:
            return endings.destroyed
        return sum(losses.destroyed for losses in endings.losses[: len(self.stages)])

    def go(self, mode: Mode, *, confirmed: bool = False) -> None:
        if not (self.can_go and (stage := self.stage)):
            return
        if self._is_held_up(partial(self.go, mode, confirmed=confirmed)):
            return
        self.confirming = mode if self.risk(mode) > 0 and not confirmed else None
        ship = self.session.campaign.ship
        assert ship
        self._asking_of = ship.id, stage
        if not self.confirming:
            self.do(self._going(ship, mode))
        self.changed.emit()

    def answered(self) -> None:
        """Goes on after the GM has answered `run`, as far as the next roll to type or decision to make."""
        with self.session.saying_refusals():
            self.game.go_on()
        self.changed.emit()

    def do(self, command: Command | Go, *, long: bool = False) -> bool:
        """False, with a message, if the game refuses it."""
        with self.session.saying_refusals():
            self.game.do(command, long=long)
            return True
        return False

    def set_play_out(self, play_out: bool) -> None:
        self.play_out = play_out
        self.changed.emit()

    def cancel(self) -> None:
        self.confirming = self._asking_of = self.held_up = None
        self.game.cancel()
        self.changed.emit()

    def advance(self, by: ClockStep) -> None:
        if self.run:
            return  # the dice being asked for are for a stage that begins now
        if self._is_held_up(partial(self.advance, by)):
            return
        self.do(Arrive() if by == "arrival" and self.flight else Advance(self._hours_in(by)))

    def advance_to(self, hour: float) -> None:
        """Moves the clock to that hour, or to the first thing that halts it."""
        if self.run or self._is_held_up(partial(self.advance_to, hour)):
            return
        campaign = self.session.campaign
        hours = max(hour - campaign.settings.clock, 0)
        self.do(Advance(hours), long=hours * len(campaign.ships) > _LONG)

    def pass_by(self) -> None:
        """The encounters go on waiting, and hold nothing up again."""
        self._passed_by |= {one.id for one in self.unanswered}
        held = self.held_up
        self.held_up = None
        if held:
            held()
        self.changed.emit()

    def stop(self) -> None:
        """A draft course is kept, to be flown from where the ship stops."""
        if self.session.campaign.ship:
            self.do(Stop())

    def place(self, location: Location) -> None:
        if self.session.campaign.ship:
            with self.session.at_once():
                if self.do(MoveShip(location)):
                    self.plotter.clear()

    def _is_held_up(self, act: Callable[[], None]) -> bool:
        """Asking a second time is an answer."""
        if self.held_up:
            self._passed_by |= {one.id for one in self.unanswered}
        self.held_up = act if self.unanswered else None
        if self.held_up:
            self.changed.emit()
        return bool(self.held_up)

    def _hours_in(self, by: ClockStep) -> float:
        flight = self.flight
        campaign = self.session.campaign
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
        asked = self._asking_of
        stage = self.stage
        ship = self.session.campaign.ship
        if not (asked and stage and ship and (asked[0], asked[1].passage) == (ship.id, stage.passage)):
            self.confirming = None
            self.game.cancel()
        self.held_up = self.held_up if self.unanswered else None
        self.changed.emit()

    def _going(self, ship: Ship, mode: Mode) -> Go:
        """The command for the route or the action that is plotted."""
        plotter = self.plotter
        option = plotter.option
        assert option
        stages = option.truth.stages if mode == "all" else self.stages
        last = next((stage.step for stage in reversed(stages) if stage.step.start != stage.step.end), None)
        name = f"Fly: {stop_name(self.session.campaign, last.end, last.start)}" if last else stages[0].title
        seen = ship.course_seen
        if plotter.drafting:
            seen = "gm-only" if option.secret else "shown" if plotter.shown else "unshown"
        together = 1 if mode == "all" else len(stages)
        return Go(name, option.truth, mode, bool(plotter.action), seen, self.play_out, together)

    def _set_out(self, go: Go, entry: str) -> None:
        self.plotter.flown(entry)
        if go.play_out and go.mode != "all" and go.stage.track:
            self._look_at(go.stage.track)

    def _look_at(self, track: Track) -> None:
        """A stage that is played out is watched on a map where the ship can be seen to move."""
        sheet = self.session.sheet
        if (sheet.system, sheet.around) != (track.system, track.around):
            self.session.show(Sheet(track.view, track.system, track.around))
