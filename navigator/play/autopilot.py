"""Flying a whole journey with nobody to ask: decisions take their defaults, and every halt is passed."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from navigator.campaign.fleet import leader_of
from navigator.campaign.records import LogEntry, Ship
from navigator.campaign.trips import Course, Flight, Status
from navigator.play.flying import Flying
from navigator.travel.fly.fleet.company import apart
from navigator.travel.fly.flights import flight_of
from navigator.travel.fly.pace import INSTANT, burns
from navigator.travel.passage import Roll
from navigator.travel.stages.formation import left_behind
from navigator.travel.stages.run import Run
from navigator.travel.stages.staging import company_of
from navigator.travel.voyage import Ending, ending_if_refused, ending_of, is_at, keeps_time, worst_ending


class ShipFlown(NamedTuple):
    ship: Ship  # as it is afterwards
    arrived: bool
    hours: float  # until its own journey ended
    fuel: float  # burnt, whatever was taken on

    @property
    def ending(self) -> Ending:
        return "arrives" if self.arrived else ending_of(self.ship)


@dataclass(frozen=True)
class Flown:
    """A wing has arrived only if every ship has. It is destroyed if any ship is, or else stranded if any is."""

    ships: tuple[ShipFlown, ...]  # the ship that set out in the lead comes first
    hours: float
    entries: tuple[LogEntry, ...]

    @property
    def arrived(self) -> bool:
        return all(one.arrived for one in self.ships)

    @property
    def ending(self) -> Ending:
        return worst_ending(one.ending for one in self.ships)

    @property
    def status(self) -> Status:
        statuses = [one.ship.status for one in self.ships]
        return next((bad for bad in ("destroyed", "stranded") if bad in statuses), statuses[0])


class Autopilot:
    """It counts time and fuel from when it is made."""

    def __init__(self, flying: Flying, typed: Iterable[str] = (), hours: float = math.inf) -> None:
        """`typed` rolls are used in the order in which the rules ask. It flies for at most so many `hours`."""
        self._flying = flying
        self._campaign = flying.campaign
        self.unused = deque(typed)
        self._began = self._campaign.settings.clock
        self._until = self._began + hours
        self._log = dict(self._campaign.log)
        wing = company_of(self._campaign, flying.ship)
        self._wing = [ship.id for ship in wing if ship is wing[0] or not ship.shadowing]
        self._left: set[str] = set()  # behind
        self._burnt = dict.fromkeys(self._wing, 0.0)
        self._hours = dict.fromkeys(self._wing, 0.0)

    def fly(self) -> None:
        """The active ship's journey, until it ends, a stage is refused or the time is up.

        If the leader drops out, the ship that takes over becomes the active one and flies the rest.
        """
        flying = self._flying
        while flight_of(flying.ship) or self._set_out():
            flight = flight_of(flying.ship)
            assert flight
            last = keeps_time(flying.ship) and not (flying.ship.trip and flying.ship.trip.ahead)
            if not self.fly_to(flight.result.hours) or last:
                return
        # A ship whose stage has gone wrong may be longer about it than the rest of the wing.
        while left := [one.result.hours - one.flown for one in self._flights().values()]:
            if not self._pass_time(min(left)):
                return

    def fly_to(self, hour: float) -> bool:
        """Flies to that hour of the stage in flight. It returns False if the time ran out first."""
        entry = getattr(flight_of(self._flying.ship), "entry", "")
        while (flight := flight_of(self._flying.ship)) and flight.entry == entry:
            if hour <= flight.flown + INSTANT and hour < flight.result.hours:
                break
            if not self._pass_time(hour - flight.flown):
                return False
        return True

    def flown(self, course: Course | None) -> Flown:
        """What has come of the flight, for ships that were to fly that course."""
        campaign = self._campaign
        changed = (one for id, one in campaign.log.items() if one is not self._log.get(id))
        entries = tuple(one for one in changed if not one.ship or one.ship in self._wing)
        ships = (
            ShipFlown(
                campaign.ships[id], self._has_arrived(campaign.ships[id], course), self._hours[id], self._burnt[id]
            )
            for id in self._wing
        )
        return Flown(tuple(ships), campaign.settings.clock - self._began, entries)

    def _has_arrived(self, ship: Ship, course: Course | None) -> bool:
        campaign = self._campaign
        leader = leader_of(campaign, ship)
        if not course or ship.status != "ready" or ship.trip or leader.trip:
            return False
        if quarry := campaign.ships.get(course.quarry):
            return not apart(self._flying.rulebook, campaign, ship, quarry, to_dock=False)
        return is_at(ship.location, course.end) and not leader.interrupted and ship.id not in self._left

    def _flights(self) -> dict[str, Flight]:
        ships = (self._campaign.ships[id] for id in self._wing)
        return {ship.id: flight for ship in ships if (flight := flight_of(ship)) and not keeps_time(ship)}

    def _pass_time(self, hours: float) -> bool:
        """False if the time has run out."""
        campaign = self._campaign
        began = campaign.settings.clock
        left = self._until - began
        if left <= INSTANT < hours:
            return False
        flights = {id: flight for id in self._wing if (flight := flight_of(campaign.ships[id]))}
        self._flying.pass_time(max(min(hours, left), 0), halting=False)
        for id, flight in flights.items():
            reached = min(flight.flown + campaign.settings.clock - began + INSTANT, flight.result.hours)
            now = flight_of(campaign.ships[id])
            reached = now.flown if now and now.entry == flight.entry else reached
            self._burnt[id] += sum(max(fuel, 0.0) for fuel in burns(flight, reached))
            self._hours[id] = campaign.settings.clock - self._began
        return True

    def _set_out(self) -> bool:
        flying = self._flying
        if not (upcoming := flying.upcoming()):
            return False
        if not upcoming.stage or upcoming.refusal:
            clock = self._campaign.settings.clock
            flying.news.append(upcoming.refusal)
            if ending_if_refused(flying.rulebook, self._campaign, flying.ship, upcoming, clock) == "stranded":
                flying.put(replace(flying.ship, status="stranded"))
            return False
        run = Run(upcoming.stage.passage, flying.random)
        while run.ask:
            if self.unused and isinstance(run.ask, Roll):
                run.type(self.unused.popleft())
            else:
                run.roll()
        self._left |= {one.id for one in left_behind(upcoming.stage)}
        flying.set_out(upcoming.stage, run)
        return True
