"""Flying a whole journey with nobody to ask: decisions take their defaults, and every halt is passed."""

import math
from collections import deque
from dataclasses import dataclass

from navigator.campaign.parts.locations import Location
from navigator.campaign.records import LogEntry
from navigator.campaign.trips import Status
from navigator.play.flying import Flying
from navigator.travel.fly.fleet.self_steering import keeps_time
from navigator.travel.fly.flights import flight_of
from navigator.travel.fly.pace import INSTANT
from navigator.travel.passage import Roll
from navigator.travel.stages.run import Run


@dataclass(frozen=True)
class Flown:
    arrived: bool
    status: Status
    hours: float
    fuel: float  # burnt, whatever was taken on
    entries: tuple[LogEntry, ...]


class Autopilot:
    """It counts time and fuel from when it is made."""

    def __init__(self, flying: Flying, typed: list[str] | None = None, hours: float = math.inf) -> None:
        """`typed` rolls are used in the order in which the rules ask. It flies for at most so many `hours`."""
        self._flying, self._campaign = flying, flying.session.campaign
        self.unused = deque(typed or ())
        self._began = self._campaign.settings.clock
        self._until = self._began + hours
        self._log = dict(self._campaign.log)

    def fly(self) -> None:
        """The active ship's journey, until it ends, a stage is refused or the time is up."""
        flying = self._flying
        while flight_of(flying.ship) or self._set_out():
            flight = flight_of(flying.ship)
            assert flight
            last = keeps_time(flying.ship) and not (flying.ship.trip and flying.ship.trip.ahead)
            if not self.fly_to(flight.result.hours) or last:
                return

    def fly_to(self, hour: float) -> bool:
        """To that hour of the stage in flight. False if the time ran out first."""
        flying = self._flying
        entry = getattr(flight_of(flying.ship), "entry", "")
        while (
            (flight := flight_of(flying.ship))
            and flight.entry == entry
            and (hour > flight.flown + INSTANT or hour >= flight.result.hours)
        ):
            left, revision = self._until - self._campaign.settings.clock, self._campaign.revision
            if left <= INSTANT < hour - flight.flown:
                return False
            flying.pass_time(max(min(hour - flight.flown, left), 0), play_out=False)
            if revision == self._campaign.revision:
                return False  # the edit was refused
        return True

    def flown(self, end: Location | None) -> Flown:
        ship, log = self._flying.ship, self._campaign.log
        entries = [one for id, one in log.items() if one is not self._log.get(id) and one.ship in ("", ship.id)]
        before = {id: entry.account.fuel for id, entry in self._log.items()}
        fuel = sum(max(entry.account.fuel - before.get(entry.id, 0), 0) for entry in entries)
        there = end is not None and (ship.location.system == end.system if end.system else ship.location == end)
        arrived = there and ship.status == "ready" and not (ship.trip or ship.interrupted)
        return Flown(arrived, ship.status, self._campaign.settings.clock - self._began, fuel, tuple(entries))

    def _set_out(self) -> bool:
        if not (stage := self._flying.next_stage()):
            return False
        run = Run(stage.passage, self._flying.session.random)
        while run.ask:
            if self.unused and isinstance(run.ask, Roll):
                run.type(self.unused.popleft())
            else:
                run.roll()
        return self._flying.set_out(stage, run) is not None
