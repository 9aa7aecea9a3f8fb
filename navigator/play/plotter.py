"""The course being drafted for the active ship, and the routes found for it. A draft is outside the history."""

from dataclasses import replace as with_changes
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from navigator.campaign.campaign import Edit
from navigator.campaign.editing.references import mended
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Journey, Ship
from navigator.campaign.space.whereabouts import in_orbit
from navigator.campaign.trips import Course, Order
from navigator.play.gate import Plot
from navigator.play.route_search import RouteSearch
from navigator.play.session import Session
from navigator.play.signals import Signal
from navigator.players.advice import Option, first_choice, onward, options
from navigator.travel.fly.fleet.self_steering import keeps_time
from navigator.travel.fly.flights import at_next_stop, flight_of, still_to_go
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.ruleset import Offer, Ruleset
from navigator.travel.stages.upkeep import action_stage

NOWHERE = Location()
# Edits to these never change a route.
_ASIDE = frozenset({"log", "journeys", "pins", "handouts", "pictures", "backdrops", "encounters"})
_LARGE = 2000  # systems


class _Draft(NamedTuple):
    course: Course = Course(end=NOWHERE)
    shown: bool = False


class Plotter:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.changed = Signal()
        self.aimed = Signal()  # at a new destination or action
        self.course, self._shown = _Draft()
        self.action: tuple[Ruleset, Offer] | None = None
        self.chosen = 0
        self.overruled = self._picked = False
        self._search = RouteSearch(session.workers, self._found)
        self._ship_id = ""
        self._set_aside: dict[str, _Draft] = {}  # by ship, while another is active
        self._flown: dict[str, _Draft] = {}  # by log entry, to be plotted again if the trip is undone
        session.opened.connect(self._opened)
        session.edited.connect(self._edited)
        self._follow_ship()

    @property
    def options(self) -> list[Option]:
        return self._search.options

    @property
    def option(self) -> Option | None:
        return self.options[self.chosen] if self.options else None

    @property
    def problem(self) -> str:
        return self._search.problem

    @property
    def busy(self) -> bool:
        return self._search.busy

    @property
    def drafting(self) -> bool:
        return self.course.end != NOWHERE

    @property
    def shown(self) -> bool:
        """Whether the GM is showing the draft. That is for one destination: the next plot is their own again."""
        ship = self.session.campaign.ship
        bound = ship.trip.course if ship and ship.trip and ship.course_seen == "shown" else None
        secret = self.option and self.option.secret
        return self.drafting and not secret and (self._shown or bool(bound and bound.end == self.course.end))

    @property
    def plot(self) -> Plot | None:
        """The draft, as the gate takes it."""
        ship = self.ship if self.drafting else None
        return Plot(ship, self.course, self.option) if ship else None

    @property
    def open_course(self) -> Course | None:
        """The one that the GM can still change: the draft, or what is left of a journey between two stages."""
        ship = self.session.campaign.ship
        if self.drafting or self.action or not (ship and ship.trip and ship.trip.course) or ship.trip.flight:
            return self.course if self.drafting else None
        return still_to_go(ship.trip.course, ship.location, ship.trip.ahead)

    @property
    def ship(self) -> Ship | None:
        """As it will be when it can set out. A what-if with no ship is flown by an ordinary one."""
        campaign = self.session.campaign
        if campaign.ship:
            return at_next_stop(self.session.rulebook, campaign, campaign.ship)
        return Ship(id="what-if", location=self.course.start) if self.course.start else None

    def set_course(self, course: Course) -> None:
        self._shown &= (course.end, course.quarry) == (self.course.end, self.course.quarry)
        self.course, self.action, self.overruled = course, None, False
        self.replan()

    def take_up(self, journey: Journey) -> None:
        """For the ship that it was kept for, if it names one."""
        if journey.ship not in ("", self._ship_id):
            self.session.activate(journey.ship)
        self._picked = True  # its goal was chosen when it was kept
        self.set_course(journey.course)

    def amend(self, **changes: Any) -> None:
        self.set_course(replace(self.course, **changes))

    def aim(self, end: Location, quarry: str = "") -> None:
        self._picked = False
        self.amend(end=end, ticks={}, goal="time", quarry=quarry)
        self.aimed.emit()

    def chase(self, ship: Ship) -> None:
        self.aim(ship.location, ship.id)

    def go_on_to(self, end: Location, quarry: str = "") -> None:
        """The destination becomes a stop on the way to this one."""
        if self.drafting:
            last = self.option.truth.course.end if self.course.quarry and self.option else self.course.end
            self.course = replace(self.course, via=(*self.course.via, in_orbit(last)))
        self.aim(end, quarry)

    def move_stop(self, index: int, by: int) -> None:
        """Among all the stops, of which the destination is the last."""
        stops = [*self.course.via, self.course.end]
        last = len(stops) - (2 if self.course.quarry else 1)
        if 0 <= index + by <= last and index <= last:
            stops.insert(index + by, stops.pop(index))
            self.amend(via=tuple(map(in_orbit, stops[:-1])), end=stops[-1])

    def drop_stop(self, index: int) -> None:
        stops = [*self.course.via, self.course.end]
        quarry = self.course.quarry if index < len(stops) - 1 else ""
        del stops[index]
        self.amend(via=tuple(stops[:-1]), end=stops[-1] if stops else NOWHERE, quarry=quarry)

    def give_order(self, order: Order) -> None:
        others = tuple(one for one in self.course.orders if one.at != order.at)
        self.amend(orders=(*others, order) if order.halt or order.note else others)

    def clear(self) -> None:
        self.set_course(_cleared(self.course))

    def show(self, shown: bool) -> None:
        self._shown = shown

    def take_action(self, ruleset: Ruleset, offer: Offer) -> None:
        self.course, self._shown = replace(self.course, end=NOWHERE, start=None, via=(), quarry=""), False
        self.action, self.overruled = (ruleset, offer), False
        self.replan()
        self.aimed.emit()

    def choose(self, index: int) -> None:
        if index >= len(self.options):
            return  # a button left from the last search
        self.chosen, self.overruled, self._picked = index, False, True
        self._shown &= not self.options[index].secret
        self.course = replace(self.course, goal=next(iter(self.options[index].truth.goals), "time"))
        self.changed.emit()

    def overrule(self) -> None:
        self.overruled = True
        self.changed.emit()

    def cancel_search(self) -> None:
        self._search.cancel()

    def flown(self, entry: str) -> None:
        """The ship has set out on the draft, or on the action, with this entry in the log."""
        if self.drafting:
            self._flown[entry] = _Draft(self.course, self._shown)
        self.course, self._shown = _cleared(self.course), False
        self.action, self.overruled = None, False

    def replan(self) -> None:
        session, ship, course, action = self.session, self.ship, self.course, self.action
        under_way = session.campaign.ship
        if not ship or not (action or self.drafting or (under_way and under_way.trip)):
            self._search.clear()
            self._found()
            return
        rulebook, campaign, players = (
            session.rulebook,
            session.snapshot(),
            session.crews_campaign(chasing=bool(course.quarry)),
        )
        if action:
            self._search.start(lambda _: [Option("", Itinerary(course, (action_stage(campaign, ship, *action),)))])
        elif under_way and keeps_time(under_way) and not self.drafting:
            self._search.clear()
            self._found()
        elif under_way and not self.drafting:
            self._search.start(lambda _: onward(rulebook, campaign, players, under_way), large=self._large)
        else:
            find = partial(options, rulebook, campaign, players, ship, course)
            self._search.start(partial(find, every_goal=False), find, large=self._large)

    @property
    def _large(self) -> bool:
        return len(self.session.campaign.systems) > _LARGE

    def _found(self) -> None:
        wanted = (index for index, one in enumerate(self.options) if self.course.goal in one.truth.goals)
        unasked = self.options and not self._picked and self.course.goal == "time"
        self.chosen = first_choice(self.options) if unasked else next(wanted, 0)
        self.changed.emit()

    def _opened(self) -> None:
        self._ship_id, self._set_aside, self._flown = "", {}, {}
        self.course, self._shown = _Draft()
        self._follow_ship()
        self.set_course(self.course)

    def _edited(self, edit: Edit) -> None:
        if edit.tables <= _ASIDE:
            return
        campaign = self.session.campaign
        self._follow_ship()
        self._follow_history(edit)
        course = mended(campaign, self.course, campaign.holds, self.session.rulebook.schemas)
        self.course = course if course and _stops(course) == _stops(self.course) else Course(end=NOWHERE)
        if self.action:
            ruleset, offer = self.action
            fresh = ruleset.offers(campaign, campaign.ship) if campaign.ship else ()
            match = next((one for one in fresh if one.kind == offer.kind and not one.unavailable), None)
            self.action = (ruleset, with_changes(match, form=offer.form)) if match else None
        if self.drafting and self._large:
            self._search.after_a_lull(self.replan)
        else:
            self.replan()

    def _follow_ship(self) -> None:
        """Each ship has its own draft. A campaign's first ship takes over the what-if."""
        ship = self.session.campaign.ship
        if (active := ship.id if ship else "") == self._ship_id:
            return
        if self._ship_id:
            self._set_aside[self._ship_id] = _Draft(self.course, self._shown)
            self.course, self._shown = self._set_aside.pop(active, _Draft())
        self._ship_id, self.action, self.overruled, self._picked = active, None, False, False
        self._offer_interrupted()

    def _follow_history(self, edit: Edit) -> None:
        """A trip that is undone is plotted again, ready to roll anew; and cleared again if it is redone."""
        ships = (change for change in edit.changes if change.record.id == self._ship_id)
        was, now = next(ships, (None, None))
        moved_on = isinstance(was, Ship) and isinstance(now, Ship) and _progress(was) != _progress(now)
        if moved_on and isinstance(was, Ship) and was.interrupted == self.course:
            self.course = _cleared(self.course)
        for change in edit.changes:
            if not (draft := self._flown.get(change.record.id)):
                continue
            if not change.before and draft.course == self.course:
                self.course, self._shown = _cleared(self.course), False
            elif not change.after and not self.drafting:
                self.course, self._shown = draft
        if moved_on:
            self._offer_interrupted()

    def _offer_interrupted(self) -> None:
        """After a mishap the old destination is offered from here: again after each repair or recovery."""
        ship = self.session.campaign.ship
        if ship and ship.interrupted and ship.status != "destroyed" and not (flight_of(ship) or self.drafting):
            self.course, self._shown = ship.interrupted, False


def _progress(ship: Ship) -> object:
    return ship.interrupted, ship.last_roll, flight_of(ship) is None


def _cleared(course: Course) -> Course:
    """With no route. How the crew likes to travel, and what it avoids, outlast one."""
    return replace(course, end=NOWHERE, start=None, via=(), orders=(), quarry="", ticks={}, goal="time")


def _stops(course: Course) -> tuple[object, ...]:
    return course.start, *course.via, course.end, course.quarry
