"""Advances the clock from moment to moment. One long step gives the same result as many short ones."""

from collections.abc import Collection
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from random import Random

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.fields import FAR
from navigator.campaign.fleet import hull_of, leader_of
from navigator.campaign.records import Encounter, Ship
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.time.dated import turning_points
from navigator.campaign.time.timeline import between
from navigator.campaign.trips import Flight, Trip
from navigator.progress import Progress, unwatched
from navigator.travel.fly import encounters
from navigator.travel.fly.edit_builder import EditBuilder
from navigator.travel.fly.fleet.contacts import Lookout
from navigator.travel.fly.fleet.self_steering import SelfSteering, departure_of, is_free
from navigator.travel.fly.flights import flight_of
from navigator.travel.fly.pace import INSTANT, whereabouts
from navigator.travel.fly.underway import Underway
from navigator.travel.ruleset import Rulebook
from navigator.travel.stages.upkeep import no_waiting
from navigator.travel.voyage import keeps_time
from navigator.travel.words.notices import Notice

MOST_MOMENTS_AT_ONE_HOUR = 5000  # timetables whose legs take no time would otherwise never let the clock move
_MOMENTS_A_REPORT = 200


@dataclass
class Passing:
    """What came of moving the clock."""

    edit: Edit = field(default_factory=lambda: Edit("", ()))
    hours: float = 0.0
    paused: bool = False  # by an encounter, a contact, an incident, a stop, or trouble that will not wait
    news: list[str] = field(default_factory=list)  # for the GM


def advance(
    rulebook: Rulebook,
    campaign: Campaign,
    in_hand: str,
    hours: float,
    random: Random,
    *,
    halting: bool = True,
    holding: Collection[str] = (),
    in_public: bool = False,
    progress: Progress = unwatched,
) -> Passing:
    """Move the clock and every ship. It stops early where the ship in hand ends its stage, and for what needs the GM.

    Unless `halting`, random encounters and incidents are logged at their own hour and place, and passed.
    The ships that are `holding` stay where they are meanwhile, as in a fight, and fly on afterwards.
    `in_public`, a ship that sees the crew unseen leaves its card without a halt, which the players would notice.
    """
    ships = Underway(EditBuilder(rulebook, campaign), in_hand, random, halting=halting, holding=holding)
    return _Schedule(ships, random, progress, in_public=in_public).advance(hours)


class _Schedule:
    """Finds each next moment. A ship that nobody watches is brought up to the clock only at its own, and at the end."""

    def __init__(self, ships: Underway, random: Random, progress: Progress, *, in_public: bool) -> None:
        self._ships = ships
        self._in_public = in_public
        self._builder = ships.builder
        self._campaign = ships.builder.campaign
        self._progress = progress
        self._order = {id: place for place, id in enumerate(self._campaign.ships)}
        self._turning_points = turning_points(self._campaign)
        self._steering = SelfSteering(self._builder, random, ships.news)
        self._due: dict[str, float] = {}  # each ship's next moment
        self._queue: list[tuple[float, int, str]] = []  # the same, soonest first, with some that are out of date
        self._hunters = [ship.id for ship in self._campaign.ships.values() if ship.hunts and not ship.crewed]
        self._trails: dict[str, object] = {}  # where each hunter's quarry was bound when it last looked

    def advance(self, hours: float) -> Passing:
        builder = self._builder
        ships = self._ships
        began = builder.clock
        until = began + hours
        in_hand = self._campaign.ships.get(ships.in_hand)
        if in_hand and (flight := ships.flight_of(in_hand)):
            last = FAR if keeps_time(in_hand) else flight.result.hours
            reached = flight.flown + hours
            until = ships.began(flight) + (last if reached > last - INSTANT else reached)
        elif in_hand and hours and (why := no_waiting(builder.rulebook, self._campaign, in_hand)):
            return Passing(paused=True, news=[f"{title_of(in_hand)}: {why}"])
        ships.check_all()
        until = began if ships.paused else until
        for ship in list(builder.ships.values()) if hours else ():
            if ship.id not in ships.holding and (ship.id not in ships.watched or keeps_time(ship)):
                self._steering.go_on(builder.latest(ship))

        lookout = Lookout(builder, ships.crews, ships.path_of, until)
        builder.moved.update(builder.ships)
        stuck = 0
        for moments in count(1):
            before = builder.clock
            self._pass_to_next_moment(until, lookout)
            if ships.paused or (builder.clock >= until and not self._unfinished(until)):
                break
            stuck = stuck + 1 if builder.clock == before else 0
            if stuck > MOST_MOMENTS_AT_ONE_HOUR:
                ships.paused = True
                ships.news.append("The clock has paused, since a ship's timetable goes round and round in no time.")
                break
            if moments % _MOMENTS_A_REPORT == 0:
                self._progress(min((builder.clock - began) / (until - began or 1), 1.0), "Moving the ships")
        ships.catch_up()
        changes = (f"{change.text}." for change in between(self._campaign, began, builder.clock))
        news = dict.fromkeys([*ships.news, *changes])
        return Passing(builder.edit("Advance"), builder.clock - began, ships.paused, list(news))

    def _unfinished(self, until: float) -> bool:
        """Whether a stage that takes no time has just been begun."""
        flights = filter(None, map(self._ships.flight_of, self._builder.ships.values()))
        return any(self._ships.began(one) + one.result.hours <= until for one in flights)

    def _pass_to_next_moment(self, until: float, lookout: Lookout) -> None:
        builder = self._builder
        ships = self._ships
        clock = builder.clock
        moved = self._reschedule()
        if until > clock:
            self._set_out_those_due()
            moved |= self._reschedule()
        planned = self._planned()
        contacts = lookout.coming(moved)
        turning = next((hour for hour in self._turning_points if hour > clock + INSTANT), FAR)
        idle = (event for id in ships.watched for event in ships.idle(builder.ships[id], clock, until - clock))
        moments = [self._soonest(), turning, *(when for when, _, _ in planned), *(change.hour for change in contacts)]
        moments += [clock + event.hour for event in idle if event.text]
        now = max(min([until, *(moment for moment in moments if moment < until - INSTANT)]), clock)
        builder.put(self._campaign.settings, clock=now)

        # A ship is lost from view only once time moves on: the clock may be halting at the moment that it jumps.
        contacts = [
            one for one in contacts if one.hour <= now + INSTANT and (one.kind != "loses" or one.hour < until - INSTANT)
        ]
        awake = {*ships.watched, *self._due_by(now + INSTANT), *(one.theirs for one in contacts)}
        awake |= {id for id in builder.attached if leader_of(builder.present, builder.ships[id]).id in awake}
        ended = ships.bring_up(
            builder.ships if turning <= now + INSTANT else sorted(awake, key=self._order.__getitem__)
        )
        for when, encounter, id in planned:
            if when <= now + INSTANT and builder.latest(encounter).state == "planned":
                flight = flight_of(ship := builder.ships[id])
                there = whereabouts(flight, flight.flown) if flight else ship.location
                builder.put(encounter, state="met", ship=id, at=there, met_hour=now)
                ships.paused = True
        for change in sorted(contacts, key=lambda change: (change.kind == "loses", change.kind == "meets")):
            ships.paused |= lookout.happen(change) and not (self._in_public and change.kind == "is-seen")
        for id, trip, flight in ended:
            self._go_on(builder.ships[id], trip, flight)

    def _reschedule(self) -> set[str]:
        """Works out the next moment of each ship that has changed, and gives their ids."""
        moved = self._builder.moved
        self._builder.moved = set()
        for id in moved:
            if (hour := self._ships.next_moment(self._builder.ships[id])) != self._due.get(id):
                self._due[id] = hour
                heappush(self._queue, (hour, self._order[id], id))
        return moved

    def _soonest(self) -> float:
        while self._queue and self._due.get(self._queue[0][2]) != self._queue[0][0]:
            heappop(self._queue)
        return self._queue[0][0] if self._queue else FAR

    def _due_by(self, hour: float) -> list[str]:
        """Takes those ships off the queue. They go back on it when they are next rescheduled."""
        due = []
        while self._soonest() <= hour and self._queue:
            id = heappop(self._queue)[2]
            del self._due[id]
            self._builder.moved.add(id)
            due.append(id)
        return sorted(due, key=self._order.__getitem__)

    def _set_out_those_due(self) -> None:
        """Ships leave by their timetables, and hunters go after a quarry that has made a new move."""
        builder = self._builder
        ships = self._ships
        soon = builder.clock + INSTANT
        for id in self._due_by(soon):
            if departure_of(builder.ships[id], soon) == soon and id not in ships.holding:
                ships.catch_up([id])
                self._steering.depart(builder.ships[id])
        for id in self._hunters:
            hunter = builder.ships[id]
            quarry = builder.ships.get(hunter.hunts)
            if quarry and is_free(hunter) and id not in ships.holding:
                flight = flight_of(hull_of(builder.present, quarry))
                if self._trails.get(id) != (trail := (flight.entry if flight else quarry.location, hunter.location)):
                    self._trails[id] = trail
                    ships.catch_up([id, quarry.id])
                    self._steering.hunt(builder.ships[id])

    def _planned(self) -> list[tuple[float, Encounter, str]]:
        """They are planned for the players: another ship passes them by."""
        builder = self._builder
        waiting = [one for one in self._campaign.encounters.values() if builder.latest(one).state == "planned"]
        ships = sorted((builder.ships[id] for id in self._ships.hulls), key=lambda ship: bool(ship.leader))
        return [
            (builder.clock + wait, encounter, ship.id)
            for encounter in waiting
            for ship in ships
            if ship.id not in self._ships.holding
            and (wait := encounters.falls_in(builder.present, encounter, ship)) is not None
        ]

    def _go_on(self, ship: Ship, trip: Trip, flight: Flight) -> None:
        """Decides what a ship does next, once it and its whole wing have ended a stage."""
        in_hand = ship.id == self._ships.in_hand
        if ship.id in self._hunters and ship.status == "ready" and not ship.leader:
            self._builder.put(ship, trip=None)  # it looks for its quarry afresh at every stop
            return
        if trip.course and trip.course.quarry and not ship.trip and ship.status == "ready":
            self._ships.catch_up()
            ship = self._steering.close_in(ship, trip.course, flight.result.hours)
        elif not in_hand or keeps_time(ship):
            ship = self._steering.go_on(ship)
        routine = ship.status == "ready" and (ship.leader or (trip.scheduled and not ship.trip))
        if not (in_hand or flight_of(ship) or routine):
            words = ("has arrived", "have arrived")
            if ship.trip:
                words = "waits for its next roll", "wait for their next rolls"
            elif ship.status != "ready":
                words = f"is {ship.status}", f"are {ship.status}"
            self._ships.news.append(Notice(title_of(ship), *words))
