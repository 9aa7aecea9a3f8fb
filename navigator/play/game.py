"""The game, with no window. A command gives one edit, its news, and what is now asked of whom."""

from collections.abc import Sequence
from typing import NamedTuple

from navigator.campaign.campaign import Edit
from navigator.campaign.trips import Step
from navigator.errors import NavigatorError
from navigator.play.commands import Answer, Command, Go, Rolled
from navigator.play.flying import Flying
from navigator.play.session import Session
from navigator.play.signals import Signal
from navigator.progress import Progress, unwatched
from navigator.travel.passage import Ask, Passage, Roll
from navigator.travel.stages.run import Run
from navigator.travel.words.notices import lines_of

THE_GM = ""  # who may give any command. A player is known by the id of the ship that they have taken.


class Asked(NamedTuple):
    ship: str  # whose roll or decision it is
    ask: Ask
    number: int  # it changes with each new ask, so that a late answer is not taken for the next one's


class Done(NamedTuple):
    edit: Edit | None = None  # None if nothing has changed, as when dice are still wanted
    news: tuple[str, ...] = ()  # for the GM
    asked: Asked | None = None


class _Pending(NamedTuple):
    go: Go
    ship: str
    passage: Passage
    dice: Run
    luck: int
    earlier: tuple[tuple[Passage, Run], ...] = ()  # the dice of the stages that are flown before this one
    number: int = 0  # of this stage in the route


class Game:
    def __init__(self, session: Session, *, as_the_crew: bool = True) -> None:
        """A ship that the dice put off its course plans again, `as_the_crew` on what they know."""
        self.session = session
        self.taken: set[str] = set()  # the ships whose open rolls wait for their players
        self.in_public = False  # the players watch the GM's controls, so nothing that they cannot see may halt the game
        self.asked_changed = Signal()
        self.flying_on = Signal()  # the clock is about to move
        self.set_out = Signal()  # a Go, and the id of its log entry
        self.flew = Signal()  # a ship's id, its Flight as it was, and the hour that it has come to
        self._as_the_crew = as_the_crew
        self._pending: _Pending | None = None
        self._stages_asked = 0

    @property
    def dice(self) -> Run | None:
        """The dice of the stage that is waiting for an answer."""
        return self._pending.dice if self._pending else None

    @property
    def steps(self) -> Sequence[Step]:
        """The route as far as the stage that is waiting for an answer, which is the last of these."""
        return self._pending.go.route.steps[: self._pending.number + 1] if self._pending else ()

    @property
    def asked(self) -> Asked | None:
        if not (pending := self._pending) or not (ask := pending.dice.ask):
            return None
        ship = ask.ship if isinstance(ask, Roll) else ""
        return Asked(ship or pending.ship, ask, self._stages_asked * 10_000 + len(pending.dice.throws))

    def do(self, command: Command | Go | Answer, by: str = THE_GM, *, long: bool = False) -> Done:
        """Raises `NavigatorError` if it is refused, and nothing is then changed.

        A command that may be `long` is done by a worker, with a bar of progress. If it is cancelled, nothing changes.
        """
        asked = self.asked
        if isinstance(command, Answer):
            if not (asked and self.dice and isinstance(asked.ask, Roll)) or by not in (THE_GM, asked.ship):
                raise NavigatorError("No roll is being asked of you.")
            if command.typed is None:
                self.dice.roll()
            else:
                self.dice.type(command.typed)
            return self.go_on()
        if by != THE_GM:
            raise NavigatorError("Only the GM can do that.")
        if isinstance(command, Go):
            ship = self.session.campaign.ship
            assert ship
            passage = command.stage.passage
            random = self.session.random
            luck = random.getrandbits(64) if command.stages > 1 else 0
            return self._ask(_Pending(command, ship.id, passage, Run(passage, random), luck))
        return self._carry_out(command, long=long)

    def go_on(self) -> Done:
        """Casts the dice that nobody is to be asked for, and flies the stage once they are all in."""
        if not (pending := self._pending):
            return Done()
        while pending.dice.ask and not self._is_asked_of_somebody(pending):
            pending.dice.roll()
        if not pending.dice.result:
            self.asked_changed.emit()
            return Done(asked=self.asked)
        self.cancel()
        return self._carry_out(Rolled(pending.go, (*pending.earlier, (pending.passage, pending.dice)), pending.luck))

    def cancel(self) -> None:
        """Throws away the dice cast so far."""
        if self._pending:
            self._pending = None
            self.asked_changed.emit()

    def _ask(self, pending: _Pending) -> Done:
        self._pending = pending
        self._stages_asked += 1
        return self.go_on()

    def _is_asked_of_somebody(self, pending: _Pending) -> bool:
        ask = pending.dice.ask
        if pending.go.mode == "all":
            return False
        if not isinstance(ask, Roll):
            return True
        # To ask for dice for what the table does not know of would give that away before it strikes.
        known = (getattr(self.session.campaign.get(id), "known", "charted") for id in ask.sources)
        a_players = bool(ask.told) and (ask.ship or pending.ship) in self.taken
        return (pending.go.mode == "type" or a_players) and all(state == "charted" for state in known)

    def _carry_out(self, command: Command, *, long: bool = False) -> Done:
        session = self.session

        def work(progress: Progress) -> tuple[Flying, Edit]:
            flying = Flying(
                session.rulebook, session.campaign, session.random, as_the_crew=self._as_the_crew, progress=progress
            )
            flying.in_public = self.in_public
            command.run(flying)
            return flying, flying.finished(command.name)

        if not (finished := session.workers.wait_or_cancel(command.name, work) if long else work(unwatched)):
            return Done()
        flying, edit = finished
        if flying.wants and isinstance(command, Rolled):
            passage = flying.wants.passage
            dice = Run(passage, session.random)
            flown = len(flying.entries)
            return self._ask(_Pending(command.go, flying.ship.id, passage, dice, command.luck, command.dice, flown))
        with session.at_once():
            if flying.time_passed:
                self.flying_on.emit()
            session.document.apply(edit)
            if isinstance(command, Rolled):
                self.set_out.emit(command.go, flying.entries[0])
            if flying.news:
                session.said.emit(" ".join(lines_of(flying.news)))
            for flew in flying.flew:
                self.flew.emit(*flew)
        return Done(edit, tuple(lines_of(flying.news)))
