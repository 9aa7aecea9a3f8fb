"""What can be asked of the game. Each command is one step to undo, however many dice and hours it takes."""

from dataclasses import dataclass
from itertools import dropwhile
from random import Random
from typing import Literal, Protocol

from msgspec.structs import replace

from navigator.campaign.campaign import Edit
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.ship_state import CourseSeen
from navigator.campaign.records import Ship
from navigator.play.flying import Flying
from navigator.travel.fly.flights import flight_of
from navigator.travel.fly.pace import INSTANT
from navigator.travel.passage import Passage
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.ruleset import Stage
from navigator.travel.stages.run import Run
from navigator.travel.words.trip_account import summed_up

Mode = Literal["roll", "type", "all"]


class Command(Protocol):
    @property
    def name(self) -> str:
        """What the Edit menu calls it."""

    def run(self, flying: Flying) -> None:
        """Raises `NavigatorError` to refuse, and nothing is then changed."""


@dataclass(frozen=True)
class Go:
    """Sets the active ship out on a route, or on an action. The game asks for its dice first.

    With `type` the table is asked for each roll. With `all` the program rolls stage after stage.
    """

    name: str
    route: Itinerary
    mode: Mode = "roll"
    action: bool = False
    seen: CourseSeen = "unshown"
    play_out: bool = False  # the clock then waits for the GM to move it
    stages: int = 1  # how many of the route's stages it flies, if nothing comes up on the way

    @property
    def stage(self) -> Stage:
        return self.route.stages[0]


@dataclass(frozen=True)
class Answer:
    """Answers the roll being asked for with the dice that were typed, or with None has the program cast them."""

    typed: str | None = None


@dataclass(frozen=True)
class Rolled:
    """A `Go` with the dice of each stage so far. If a later stage wants dice, it leaves that in `Flying.wants`.

    It is then run again from the start with those dice too, and `luck` makes all else fall as it did.
    """

    go: Go
    dice: tuple[tuple[Passage, Run], ...]
    luck: int = 0

    @property
    def name(self) -> str:
        return self.go.name

    def run(self, flying: Flying) -> None:
        go = self.go
        before = flying.ship
        _, first = self.dice[0]
        if go.stages > 1:
            flying.random = Random(self.luck)
        if go.action:
            flying.take_action(go.stage, first)
        else:
            flying.take_course(go.route.course, go.route.steps, go.seen)
            flying.set_out(go.stage, first)
        if go.mode == "all":
            self._fly_the_rest(flying)
            self._sum_up(flying, before)
        elif go.play_out:
            flying.pass_time(0, halting=True)
        elif go.stages > 1:
            self._fly_together(flying)
        else:
            flying.fly_out(halting=True)

    def _fly_together(self, flying: Flying) -> None:
        """The dice that stay on show are the last that were cast, and the trail is that of all the stages."""
        shown = flying.ship.last_roll
        cast = iter(self.dice[1:])
        for planned in self.go.route.stages[1 : self.go.stages]:
            if not flying.fly_out_quietly():
                break
            upcoming = flying.upcoming()
            if not (upcoming and upcoming.stage) or upcoming.refusal or upcoming.stage.step != planned.step:
                break
            dice = Run(upcoming.stage.passage, flying.random)
            if asked := dice.ask is not None:
                passage, answered = next(cast, (None, dice))
                if not passage:
                    flying.wants = upcoming.stage
                    return
                if passage != upcoming.stage.passage:  # the GM has edited something since they were cast
                    break
                dice = answered
            flying.set_out(upcoming.stage, dice)
            shown = flying.ship.last_roll if asked else shown
        else:
            flying.fly_out(halting=True)
        if shown and not flight_of(flying.ship):
            flying.put(replace(flying.ship, last_roll=replace(shown, flown=tuple(flying.entries))))

    def _fly_the_rest(self, flying: Flying) -> None:
        """It stops where the GM must hear why a stage is refused."""
        while not flying.fly_out(halting=False) and (upcoming := flying.upcoming()):
            if not upcoming.stage or upcoming.refusal:
                return
            dice = Run(upcoming.stage.passage, flying.random)
            dice.finish()
            flying.set_out(upcoming.stage, dice)

    def _sum_up(self, flying: Flying, before: Ship) -> None:
        """Several stages get one account, and keep their trail on the map."""
        campaign = flying.campaign
        ship = campaign.ships[before.id]
        written = dropwhile(lambda entry: entry.id != flying.entries[0], campaign.log.values())
        entries = [entry for entry in written if entry.ship == ship.id]
        if ship.last_roll and (summary := summed_up(campaign, before, self.go.route, entries)):
            roll = replace(ship.last_roll, flown=tuple(entry.id for entry in entries), summary=summary)
            flying.put(replace(ship, last_roll=roll))


@dataclass(frozen=True)
class Advance:
    """Moves the clock by so many hours, or until something halts it."""

    hours: float
    name: str = "Advance the clock"

    def run(self, flying: Flying) -> None:
        flying.pass_time(self.hours, halting=True)


@dataclass(frozen=True)
class Arrive:
    """Flies the rest of the stage in hand, or until something halts the clock."""

    name: str = "Advance the clock"

    def run(self, flying: Flying) -> None:
        flying.fly_out(halting=True)


@dataclass(frozen=True)
class Stop:
    name: str = "Stop"

    def run(self, flying: Flying) -> None:
        flying.stop()


@dataclass(frozen=True)
class MoveShip:
    """The GM's word puts the ship there, whatever the rules say."""

    location: Location
    name: str = "Move ship"

    def run(self, flying: Flying) -> None:
        flying.place(self.location)


@dataclass(frozen=True)
class EndEncounter:
    """Makes the changes that an encounter came to, and lets its time pass while the ships in it hold their places."""

    edit: Edit
    hours: float = 0.0
    holding: tuple[str, ...] = ()
    fly_on: bool = False

    @property
    def name(self) -> str:
        return self.edit.name

    def run(self, flying: Flying) -> None:
        flying.apply(self.edit)
        until = flying.campaign.settings.clock + self.hours
        halted = False
        # The time has been spent, so whatever else comes up in it waits for the GM until it is over.
        while (left := until - flying.campaign.settings.clock) > INSTANT:
            if flying.pass_time(left, halting=True, holding=self.holding):
                halted = True
                # Trouble that will not wait, such as a stall, keeps the clock from moving at all.
                if until - flying.campaign.settings.clock >= left:
                    break
        if self.fly_on and not halted and flying.campaign.ship:
            flying.fly_out(halting=True)
