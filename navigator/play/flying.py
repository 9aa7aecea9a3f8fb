"""Setting out, moving the clock, and what comes of both. The window and `navigator fly` share it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from navigator.campaign.campaign import Edit
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.ship_state import CourseSeen
from navigator.campaign.records import LogEntry, Ship
from navigator.campaign.trips import Course, Step, Trip
from navigator.errors import NavigatorError
from navigator.play import discoveries, last_roll
from navigator.play.session import Session
from navigator.play.signals import Signal
from navigator.players.advice import options, steps_of
from navigator.travel.fly import clock, encounters, flights, pace
from navigator.travel.fly.fleet import company
from navigator.travel.fly.fleet.self_steering import CLOSING
from navigator.travel.fly.flights import flight_of
from navigator.travel.plan.journeys import stages_for
from navigator.travel.ruleset import Stage
from navigator.travel.stages.run import Run


class Flying:
    """All of it acts on the active ship, inside `one_act`."""

    def __init__(self, session: Session, *, as_the_crew: bool = True) -> None:
        """A ship that the dice put off its course plans again, `as_the_crew` on what they know."""
        self.session = session
        self.flying_on = Signal()  # the clock is about to move
        self.flew = Signal()  # a ship's id, its Flight as it was, and the hour that it has come to
        self._as_the_crew = as_the_crew
        self._name, self._step = "", object()

    @property
    def ship(self) -> Ship:
        assert self.session.campaign.ship
        return self.session.campaign.ship

    @contextmanager
    def one_act(self, name: str) -> Iterator[None]:
        """However many dice and hours it takes, it is one step to undo."""
        campaign = self.session.campaign
        self._name, self._step = name, object()
        # A crew that finds its bearings has only then come to where it is.
        places = {id: ship.believed or ship.location for id, ship in campaign.ships.items()}
        with self.session.at_once():
            yield
            moved = [
                ship
                for id, ship in campaign.ships.items()
                if places.get(id, here := ship.believed or ship.location) != here
            ]
            self.put(
                *(
                    discoveries.after_moving(campaign, ship, entered=ship.location.system != places[ship.id].system)
                    for ship in moved
                )
            )

    def apply(self, edit: Edit) -> bool:
        return self.session.record(Edit(self._name, edit.changes), self._step)

    def put(self, *ships: Ship) -> bool:
        return self.apply(self.session.campaign.edit("", ships))

    def take_course(self, course: Course, steps: Sequence[Step], seen: CourseSeen) -> None:
        """Give up whatever the ship was doing, for a journey whose first stage is yet to be rolled.

        A ship in a hangar launches, and one in another's wing leaves it."""
        was = self.ship.trip
        self._break_off()
        if self.ship.aboard:
            self.apply(company.launched(self.session.rulebook, self.session.campaign, self.ship))
        scheduled = bool(was and was.scheduled and was.course == course)
        trip = Trip(course=course, ahead=tuple(steps), scheduled=scheduled) if steps else None
        self.put(replace(self.ship, trip=trip, course_seen=seen, interrupted=None, leader="", shadowing=False))

    def next_stage(self) -> Stage | None:
        """Of the ship's journey, unless the GM must first hear why it is refused."""
        session, trip = self.session, self.ship.trip
        if not trip or trip.flight or not trip.ahead:
            return None
        try:
            stage = stages_for(session.rulebook, session.campaign, self.ship, trip.ahead[:1])[0]
        except NavigatorError:
            return None
        return None if stage.plan.refusal else stage

    def set_out(self, stage: Stage, run: Run) -> LogEntry | None:
        """On the next stage of its journey, whose dice are cast. No time passes yet."""
        trip = self.ship.trip
        assert trip
        return self._begin(stage, run, trip.course, trip.ahead[1:])

    def take_action(self, stage: Stage, run: Run) -> LogEntry | None:
        """Between two stages of a journey, the ship keeps its place in it."""
        trip, flight = self.ship.trip, flight_of(self.ship)
        kept = trip if trip and (not flight or pace.stays_put(flight)) else Trip()
        self._break_off()
        if self.ship.status == "ready":
            self.put(replace(self.ship, interrupted=None))
        return self._begin(stage, run, kept.course, kept.ahead)

    def pass_time(self, hours: float, *, play_out: bool) -> bool:
        """Whether something cut the time short."""
        session, campaign, active = self.session, self.session.campaign, self.session.campaign.ship
        if hours:
            self.flying_on.emit()
        trips = {id: ship.trip for id, ship in campaign.ships.items() if ship.trip and ship.trip.flight}
        waiting = len(encounters.waiting(campaign))
        in_hand = active.id if active else ""
        passing = clock.advance(session.rulebook, campaign, in_hand, hours, session.random, play_out=play_out)
        if not self.apply(passing.edit):
            return True
        met = len(encounters.waiting(campaign)) > waiting and in_hand not in trips
        if news := [*passing.news, *(["An encounter waits on the Travel tab."] if met else [])]:
            session.said.emit(" ".join(news))
        self.put(*(self._after(campaign.ships[id], trip) for id, trip in trips.items()))
        if flight := flight_of(active):
            now = flight_of(self.ship)
            self.flew.emit(in_hand, flight, now.flown if now else flight.result.hours)
        return passing.paused

    def fly_out(self, *, play_out: bool) -> bool:
        """To the end of the stage, and over the last stretch to a quarry. Whether something cut that short."""
        while flight := flight_of(self.ship):
            if self.pass_time(flight.result.hours - flight.flown, play_out=play_out):
                return True
            if not ((flight := flight_of(self.ship)) and CLOSING in flight.result.values):
                break
        return False

    def stop(self) -> None:
        """Here, or at the next place where the rules allow it."""
        if (flight := flight_of(self.ship)) and (wait := pace.soonest_stop(flight) - flight.flown) > 0:
            self.pass_time(wait, play_out=False)
        flight = flight_of(self.ship)
        if self.ship.trip and not (flight and pace.soonest_stop(flight) > flight.flown):
            self.apply(flights.stop(self.session.rulebook, self.session.campaign, self.ship))

    def place(self, location: Location) -> bool:
        session = self.session
        moved = self.apply(flights.placed(session.rulebook, session.campaign, self.ship, location))
        return moved and self.put(replace(self.ship, interrupted=None))

    def _break_off(self) -> None:
        if flight_of(self.ship):
            self.apply(flights.stop(self.session.rulebook, self.session.campaign, self.ship))

    def _begin(self, stage: Stage, run: Run, course: Course | None, ahead: Sequence[Step]) -> LogEntry | None:
        session = self.session
        if not self.apply(flights.begin(session.rulebook, session.campaign, self.ship, stage, run, course, ahead)):
            return None
        flight = flight_of(self.ship)
        assert flight
        entry = session.campaign.log[flight.entry]
        self.put(replace(self.ship, last_roll=last_roll.kept(entry, run)))
        return entry

    def _after(self, ship: Ship, was: Trip) -> Ship:
        """The ship once the clock has moved, from the trip that it had before."""
        assert was.flight
        ship = discoveries.after_flying(self.session.campaign, ship, was.flight)
        if flight_of(ship) or not was.course or was.scheduled:
            return ship
        course = flights.still_to_go(was.course, ship.location, was.ahead)
        if ship.status != "ready":
            return replace(ship, interrupted=course, course_seen="unshown")  # the new plan is the GM's to show
        if ship.trip and (ship.location != ship.trip.ahead[0].start or (course.quarry and not ship.trip.ahead[1:])):
            return self._replanned(ship, ship.trip, course)
        return ship if ship.trip else replace(ship, course_seen="unshown")

    def _replanned(self, ship: Ship, trip: Trip, course: Course) -> Ship:
        """The dice put the ship somewhere else than planned, such as nearer its port."""
        session, free = self.session, replace(ship, trip=None)
        players = session.crews_campaign(ship, chasing=bool(course.quarry)) if self._as_the_crew else None
        try:
            way = options(session.rulebook, session.campaign, players, free, course, every_goal=False)[0]
        except NavigatorError:
            return replace(free, interrupted=course)
        if way.secret:  # a way that only the GM knows is offered, but never taken unasked
            return replace(free, interrupted=course)
        return replace(ship, trip=replace(trip, ahead=tuple(steps))) if (steps := steps_of(way.truth)) else free
