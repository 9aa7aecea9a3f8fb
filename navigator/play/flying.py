"""Setting out, moving the clock, and what comes of both. It all happens in a draft, which becomes one edit."""

from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.editing.draft import Draft
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.ship_state import CourseSeen
from navigator.campaign.records import Ship
from navigator.campaign.trips import Course, Flight, Step, Trip
from navigator.errors import NavigatorError
from navigator.generate.charting import crews_systems, surveyed
from navigator.play import discoveries, last_roll, missions
from navigator.players.advice import options
from navigator.players.campaign import players_campaign
from navigator.progress import Progress
from navigator.travel.fly import clock, encounters, flights, pace
from navigator.travel.fly.edits_in_play import with_consequences
from navigator.travel.fly.fleet import company
from navigator.travel.fly.fleet.paths import are_together
from navigator.travel.fly.fleet.self_steering import is_closing_in
from navigator.travel.fly.flights import flight_of
from navigator.travel.fly.logbook import is_theirs
from navigator.travel.ruleset import Rulebook, Stage
from navigator.travel.stages.formation import left_behind
from navigator.travel.stages.run import Run
from navigator.travel.stages.staging import company_of
from navigator.travel.voyage import Upcoming, is_off_course, next_stage


class Flew(NamedTuple):
    """A part of a stage that the active ship has flown, for the map to play back."""

    ship: str
    flight: Flight  # as it was before
    hour: float  # of that flight, which the ship has come to


class Flying:
    """What a command can do. It acts on the active ship."""

    def __init__(
        self, rulebook: Rulebook, campaign: Campaign, random: Random, *, as_the_crew: bool, progress: Progress
    ) -> None:
        """A ship that the dice put off its course plans again, `as_the_crew` on what they know."""
        self.rulebook = rulebook
        self.campaign = Draft(campaign)
        self.random = random
        self.news: list[str] = []
        self.flew: list[Flew] = []
        self.entries: list[str] = []  # the log entries of the stages that it has begun
        self.wants: Stage | None = None  # a stage whose dice must be cast before the command can be done
        self.time_passed = False
        self.in_public = False
        self._before = campaign
        self._as_the_crew = as_the_crew
        self._progress = progress

    @property
    def ship(self) -> Ship:
        assert self.campaign.ship
        return self.campaign.ship

    def finished(self, name: str) -> Edit:
        """All that was done, with what the crews have come across and the objectives that they have met."""
        campaign = self.campaign
        self._survey()
        for id, ship in list(campaign.ships.items()):
            before = self._before.ships.get(id, ship)
            # A crew that finds its bearings has only then come to where it is.
            was = before.believed or before.location
            if was != (ship.believed or ship.location):
                self.put(discoveries.after_moving(campaign, ship, entered=ship.location.system != was.system))
        campaign.apply(missions.progress(campaign))
        return campaign.as_edit(name)

    def apply(self, edit: Edit) -> None:
        """An edit of the GM's, with whatever follows from it for ships in flight."""
        edit, news = with_consequences(self.rulebook, self.campaign, edit)
        self.campaign.apply(edit)
        self.news += news

    def put(self, *ships: Ship) -> None:
        self.campaign.apply(self.campaign.edit("", ships))

    def take_course(self, course: Course, steps: Sequence[Step], seen: CourseSeen) -> None:
        """Gives up whatever the ship was doing, for a journey whose first stage is yet to be rolled.

        A ship in a hangar launches, and one in another's wing leaves it.
        """
        was = self.ship.trip
        self._break_off()
        if self.ship.aboard:
            self.campaign.apply(company.launched(self.rulebook, self.campaign, self.ship))
        scheduled = bool(was and was.scheduled and was.course == course)
        trip = Trip(course=course, ahead=tuple(steps), scheduled=scheduled) if steps else None
        self.put(replace(self.ship, trip=trip, course_seen=seen, interrupted=None, leader="", shadowing=False))

    def upcoming(self) -> Upcoming | None:
        """The next stage of the ship's journey, if it is between two stages."""
        trip = self.ship.trip
        if not trip or trip.flight or not trip.ahead:
            return None
        ships = company_of(self.campaign, self.ship)
        return next_stage(self.rulebook, self.campaign, ships, trip.ahead[0], self.campaign.settings.clock)

    def set_out(self, stage: Stage, run: Run) -> None:
        """Begins the next stage of the ship's journey, whose dice are cast. No time passes yet."""
        trip = self.ship.trip
        assert trip
        self._begin(stage, run, trip.course, trip.ahead[1:])

    def take_action(self, stage: Stage, run: Run) -> None:
        """Between two stages of a journey, the ship keeps its place in it."""
        trip = self.ship.trip
        flight = flight_of(self.ship)
        kept = trip if trip and (not flight or pace.stays_put(flight)) else Trip()
        self._break_off()
        if self.ship.status == "ready":
            self.put(replace(self.ship, interrupted=None))
        self._begin(stage, run, kept.course, kept.ahead)

    def pass_time(self, hours: float, *, halting: bool, holding: Collection[str] = ()) -> bool:
        """Whether something cut the time short. Unless `halting`, random encounters and incidents do not."""
        campaign = self.campaign
        if why := missions.why_not_now(campaign):
            raise NavigatorError(why)
        active = campaign.ship
        in_hand = active.id if active else ""
        trips = {id: ship.trip for id, ship in campaign.ships.items() if ship.trip and ship.trip.flight}
        waiting = len(encounters.waiting(campaign))
        passing = clock.advance(
            self.rulebook,
            campaign,
            in_hand,
            hours,
            self.random,
            halting=halting,
            holding=holding,
            in_public=self.in_public,
            progress=self._progress,
        )
        campaign.apply(passing.edit)
        self._survey()
        self.time_passed |= bool(hours)
        self.news += passing.news
        if len(encounters.waiting(campaign)) > waiting and in_hand not in trips:
            self.news.append("An encounter waits on the Travel tab.")
        self.put(*(self._after(campaign.ships[id], trip) for id, trip in trips.items()))
        if (flight := flight_of(active)) and in_hand not in holding:
            now = flight_of(campaign.ships[in_hand])
            reached = now.flown if now else min(flight.flown + passing.hours + pace.INSTANT, flight.result.hours)
            self.flew.append(Flew(in_hand, flight, reached))
        return passing.paused

    def fly_out(self, *, halting: bool) -> bool:
        """Flies to the end of the stage, and over the last stretch to a quarry. True if something cut that short."""
        while flight := flight_of(self.ship):
            if self.pass_time(flight.result.hours - flight.flown, halting=halting):
                return True
            if not is_closing_in(flight_of(self.ship)):
                break
        return False

    def fly_out_quietly(self) -> bool:
        """Flies to the end of the stage. False after a halt, news or harm, which the GM must hear first."""
        before = self._condition()
        return not (self.fly_out(halting=True) or self.news) and self._condition() == before

    def _condition(self) -> object:
        ships = company_of(self.campaign, self.ship)
        met = [one.id for one in encounters.waiting(self.campaign)]
        return met, [(ship.id, ship.shields, ship.armor, ship.hull) for ship in ships]

    def stop(self) -> None:
        """Stops the ship here, or at the next place where the rules allow it."""
        if (flight := flight_of(self.ship)) and (wait := pace.soonest_stop(flight) - flight.flown) > 0:
            self.pass_time(wait, halting=True)
        flight = flight_of(self.ship)
        if self.ship.trip and not (flight and pace.soonest_stop(flight) > flight.flown):
            self.campaign.apply(flights.stop(self.rulebook, self.campaign, self.ship))

    def place(self, location: Location) -> None:
        self.campaign.apply(flights.placed(self.rulebook, self.campaign, self.ship, location))
        self.put(replace(self.ship, interrupted=None))

    def _survey(self) -> None:
        if charted := list(surveyed(self.campaign, crews_systems(self.campaign))):
            self.campaign.apply(self.campaign.edit("", charted))

    def _break_off(self) -> None:
        if flight_of(self.ship):
            self.campaign.apply(flights.stop(self.rulebook, self.campaign, self.ship))

    def _begin(self, stage: Stage, run: Run, course: Course | None, ahead: Sequence[Step]) -> None:
        self.campaign.apply(flights.begin(self.rulebook, self.campaign, self.ship, stage, run, course, ahead))
        self.news += [f"{one.line.text}. {one.line.why}" for one in left_behind(stage)]
        flight = flight_of(self.ship)
        assert flight
        self.entries.append(flight.entry)
        self.put(replace(self.ship, last_roll=last_roll.kept(self.campaign.log[flight.entry], run)))

    def _after(self, ship: Ship, was: Trip) -> Ship:
        """The ship once the clock has moved, from the trip that it had before."""
        assert was.flight
        ship = discoveries.after_flying(self.campaign, ship, was.flight)
        if flight_of(ship) or not was.course or was.scheduled:
            return ship
        course = flights.still_to_go(was.course, ship.location, was.ahead)
        if ship.status != "ready":
            return replace(ship, interrupted=course, course_seen="unshown")  # the new plan is the GM's to show
        if not ship.trip:
            return replace(ship, course_seen="unshown", interrupted=ship.interrupted or self._hunt_of(ship))
        aims_afresh = course.quarry and not ship.trip.ahead[1:]
        if aims_afresh or is_off_course(ship.location, was.flight.step, ship.trip.ahead[0]):
            return self._replanned(ship, ship.trip, course)
        return ship

    def _hunt_of(self, ship: Ship) -> Course | None:
        """The players roll their own dice, so their standing order is a course that is offered at every stop."""
        quarry = self.campaign.ships.get(ship.hunts) if ship.crewed else None
        if not quarry or are_together(self.campaign, ship.location, quarry.location):
            return None
        return Course(end=ship.location, quarry=quarry.id)

    def _replanned(self, ship: Ship, trip: Trip, course: Course) -> Ship:
        """The dice put the ship somewhere else than planned, such as nearer its port."""
        campaign = self.campaign
        free = replace(ship, trip=None)
        as_the_crew = self._as_the_crew and is_theirs(campaign, ship)
        players = players_campaign(self.rulebook, campaign) if as_the_crew else None
        try:
            way = options(self.rulebook, campaign, players, free, course, every_goal=False)[0]
        except NavigatorError:
            return replace(free, interrupted=course)
        if way.secret:  # a way that only the GM knows is offered, but never taken unasked
            return replace(free, interrupted=course)
        return replace(ship, trip=replace(trip, ahead=way.truth.steps)) if way.truth.steps else free
