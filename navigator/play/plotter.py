"""The course being drafted for the active ship, and the routes found for it. A draft is outside the history."""

from collections.abc import Callable
from dataclasses import replace as with_changes
from functools import partial
from typing import Any

from msgspec.structs import replace

from navigator.campaign.campaign import Edit
from navigator.campaign.editing.asides import is_only_notes
from navigator.campaign.editing.references import mended
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Journey, Ship
from navigator.campaign.space.whereabouts import in_orbit
from navigator.campaign.trips import Course, Order
from navigator.errors import NavigatorError
from navigator.play.drafts import NOWHERE, Draft, cleared, destination_of, progress_of, still_stands, stops_of
from navigator.play.gate import Plot
from navigator.play.route_search import RouteSearch
from navigator.play.searches import DraftSearch, for_action, for_the_rest
from navigator.play.session import Session
from navigator.play.signals import Signal
from navigator.players.advice import Option, first_choice
from navigator.players.questions import Adviser, Settled
from navigator.travel.fly.flights import at_next_stop, flight_of, still_to_go
from navigator.travel.fly.pace import INSTANT
from navigator.travel.plan.questions.requests import MOST_COMPARED, Request
from navigator.travel.plan.questions.sought import Sought
from navigator.travel.ruleset import Offer, Ruleset
from navigator.travel.voyage import keeps_time

# Edits to these never change a route.
_ASIDE = frozenset({"log", "journeys", "pins", "handouts", "pictures", "backdrops", "encounters"})
_LARGE = 2000  # systems


class Plotter:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.changed = Signal()
        self.aimed = Signal()  # at a new destination or action
        self.course, self._shown = Draft()
        self.action: tuple[Ruleset, Offer] | None = None
        self.chosen = 0
        self.overruled = self._picked = False
        self.departs: float | None = None  # the hour of a what-if that sets out later
        self.compared: tuple[Course, ...] = ()  # the destinations that are side by side, the draft's among them
        self.note = ""  # how the draft was come to, such as that it is the nearest of twelve
        self._has_plotted = False  # since the campaign was opened
        self._when_final: Callable[[], None] | None = None
        self._search = RouteSearch(session.workers, self._found)
        self._ship_id = ""
        self._set_aside: dict[str, Draft] = {}  # by ship, while another is active
        self._flown: dict[str, Draft] = {}  # by log entry, to be plotted again if the trip is undone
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
    def doing(self) -> str:
        """What is being worked out before any route can be, such as "Finding the nearest"."""
        return self._search.doing

    @property
    def least_hours(self) -> float:
        """Until there is a route: a time that none can beat, or 0."""
        return self._search.least_hours

    @property
    def what_if(self) -> bool:
        """Whether the draft starts somewhere else or at a later hour, so that the ship cannot fly it now."""
        return bool(self.course.start) or (self.drafting and self.departs is not None)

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
        return Plot(ship, self.course, None if self.busy else self.option) if ship else None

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

    @property
    def adviser(self) -> Adviser | None:
        """For a worker, which can ask it anything about the active ship without touching the game."""
        session = self.session
        players = session.crews_campaign() if self.ship else None
        return Adviser(session.rulebook, session.snapshot(), players, self.ship) if self.ship else None

    def set_course(self, course: Course, note: str = "") -> None:
        moved = destination_of(course) != destination_of(self.course)
        self._shown &= not moved
        if moved and destination_of(course) not in map(destination_of, self.compared):
            self.compared = ()
        if course.end == NOWHERE:
            self.departs = None
        self.course = course
        self.note = note
        self.action = None
        self.overruled = False
        self.replan()

    def ask(self, request: Request) -> None:
        """Plot what was typed. The choices for the trip, such as what to avoid, stay as they are."""
        if request.departs is not None:
            self.departs = self._later(request.departs)
        if request.via or request.start:
            self.compared = ()
        usual = replace(self.course, orders=(), ticks={}, goal="time")
        campaign = self.session.campaign
        start = request.start if campaign.ship else request.start or self.course.start
        if campaign.ship and start == campaign.ship.location:
            start = None
        request = with_changes(request, start=start)
        self.course = replace(self.course, start=start)
        if not (adviser := self.adviser):
            raise NavigatorError("There is no ship. Say where to start from, such as “Tamsin to Kesh”.")
        departs = self.departs
        if request.any_order or any(isinstance(end, Sought) for end in request.ends):
            doing = "Trying each order" if request.any_order else "Finding the nearest"
            self.action = None
            self._search.settle(
                doing, lambda progress: adviser.leaving_at(departs).courses(request, usual, progress), self._take
            )
        else:
            self._take(adviser.courses(request, usual))

    def put_in_order(self, course: Course, *, keep_end: bool) -> None:
        """Plot that course with its stops in the best order."""
        if not (adviser := self.adviser):
            return
        departs = self.departs
        self._search.settle(
            "Trying each order",
            lambda progress: adviser.leaving_at(departs).in_best_order(course, progress, keep_end=keep_end),
            lambda settled: self.set_course(settled.course, settled.note),
        )

    def leave_at(self, hour: float | None) -> None:
        """A what-if for the draft. With None, or an hour that has come, the ship leaves now."""
        self.departs = self._later(hour)
        self.replan()

    def compare(self, comparing: bool) -> None:
        """While comparing, each new destination is set beside the others and does not replace them."""
        self.compared = (self.course,) if comparing and self.drafting else ()
        self.replan()

    def when_final(self, act: Callable[[], None]) -> None:
        """Acts now, or once the search has ended: the first route to be found may not be the one that is offered."""
        if self.busy:
            self._when_final = act
        else:
            act()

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
        course = replace(self.course, end=end, ticks={}, goal="time", quarry=quarry)
        if self.compared and end != NOWHERE and destination_of(course) not in map(destination_of, self.compared):
            self.compared = (*self.compared, course)[-MOST_COMPARED:]
        self.set_course(course)
        self.aimed.emit()

    def chase(self, ship: Ship) -> None:
        self.aim(ship.location, ship.id)

    def go_on_to(self, end: Location, quarry: str = "") -> None:
        """The destination becomes a stop on the way to this one."""
        self.compared = ()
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
        self.set_course(cleared(self.course))

    def show(self, shown: bool) -> None:
        self._shown = shown

    def take_action(self, ruleset: Ruleset, offer: Offer) -> None:
        self.course, self._shown = replace(self.course, end=NOWHERE, start=None, via=(), quarry=""), False
        self.action, self.overruled = (ruleset, offer), False
        self._drop_questions()
        self.replan()
        self.aimed.emit()

    def choose(self, index: int) -> None:
        if index >= len(self.options):
            return  # a button left from the last search
        self.chosen, self.overruled, self._picked = index, False, True
        self._shown &= not self.options[index].secret
        truth = self.options[index].truth
        self.course = replace(self.course, goal=next(iter(truth.goals), "time"))
        if len(self.compared) > 1:
            asked = next(one for one in self.compared if destination_of(one) == destination_of(truth.course))
            self.course = replace(self.course, end=asked.end, quarry=asked.quarry)
        self.changed.emit()

    def overrule(self) -> None:
        self.overruled = True
        self.changed.emit()

    def cancel_search(self) -> None:
        self._when_final = None
        self._search.cancel()

    def flown(self, entry: str) -> None:
        """The ship has set out on the draft, or on the action, with this entry in the log."""
        if self.drafting:
            self._flown[entry] = Draft(self.course, self._shown)
        self.course, self._shown = cleared(self.course), False
        self.action, self.overruled = None, False
        self._drop_questions()

    def replan(self) -> None:
        self._when_final = None
        if self.drafting and not (self._has_plotted or self._large) and (ship := self.ship):
            # The first plot may have to wait while the players' map is made, and its first figure need not.
            self._has_plotted = True
            alone = Adviser(self.session.rulebook, self.session.snapshot(), None, ship)
            self._search.estimate(DraftSearch(alone, self.course, self.departs).least, self._search_again)
        else:
            self._search_again()

    def _search_again(self) -> None:
        ship = self.session.campaign.ship
        # A ship that keeps to its timetable rolls nothing, so there is nothing to plan for it.
        on_a_trip = ship and ship.trip and not keeps_time(ship)
        if not (self.action or self.drafting or on_a_trip) or not (adviser := self.adviser):
            self._search.clear()
            self._found()
        elif self.action:
            self._search.start(partial(for_action, adviser, self.course, *self.action))
        elif ship and not self.drafting:
            self._search.start(partial(for_the_rest, adviser, ship), large=self._large)
        else:
            draft = DraftSearch(adviser, self.course, self.departs)
            if len(self.compared) > 1:
                self._search.start(partial(draft.side_by_side, self.compared), large=self._large)
            else:
                self._search.start(draft.whole, draft.first, None if self._large else draft.least, large=self._large)

    @property
    def _large(self) -> bool:
        return len(self.session.campaign.systems) > _LARGE

    def _later(self, hour: float | None) -> float | None:
        return hour if hour is not None and hour > self.session.campaign.settings.clock + INSTANT else None

    def _take(self, settled: list[Settled]) -> None:
        self._picked = False
        courses = [one.course for one in settled]
        kept = self.compared if len(courses) == 1 else ()
        distinct = {destination_of(course): course for course in (*kept, *courses)}
        self.compared = tuple(distinct.values())[-MOST_COMPARED:] if kept or len(distinct) > 1 else ()
        self.set_course(courses[0], settled[0].note if len(settled) == 1 else "")
        self.aimed.emit()

    def _drop_questions(self) -> None:
        self.departs = None
        self.compared = ()
        self.note = ""

    def _found(self) -> None:
        if len(self.compared) > 1 and self.options:
            ends = [destination_of(one.truth.course) for one in self.options]
            self.choose(ends.index(destination_of(self.course)) if destination_of(self.course) in ends else 0)
        else:
            wanted = (index for index, one in enumerate(self.options) if self.course.goal in one.truth.goals)
            unasked = len(self.options) > 1 and not self._picked and self.course.goal == "time"
            self.chosen = first_choice(self.options) if unasked else next(wanted, 0)
            self.changed.emit()
        if not self.busy and (act := self._when_final):
            self._when_final = None
            act()

    def _opened(self) -> None:
        self._ship_id, self._set_aside, self._flown = "", {}, {}
        self._has_plotted = False
        self.course, self._shown = Draft()
        self._drop_questions()
        self._follow_ship()
        self.set_course(self.course)

    def _edited(self, edit: Edit) -> None:
        if edit.tables <= _ASIDE or is_only_notes(edit):
            return
        campaign = self.session.campaign
        self._follow_ship()
        self._follow_history(edit)
        course = mended(campaign, self.course, campaign.holds, self.session.rulebook.schemas)
        self.course = course if course and stops_of(course) == stops_of(self.course) else Course(end=NOWHERE)
        self.departs = self._later(self.departs) if self.drafting else None
        self.compared = tuple(one for one in self.compared if self.drafting and still_stands(campaign, one))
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
            self._set_aside[self._ship_id] = Draft(self.course, self._shown)
            self.course, self._shown = self._set_aside.pop(active, Draft())
        self._ship_id, self.action, self.overruled, self._picked = active, None, False, False
        self._drop_questions()
        self._offer_interrupted()

    def _follow_history(self, edit: Edit) -> None:
        """A trip that is undone is plotted again, ready to roll anew; and cleared again if it is redone."""
        ships = (change for change in edit.changes if change.record.id == self._ship_id)
        was, now = next(ships, (None, None))
        moved_on = isinstance(was, Ship) and isinstance(now, Ship) and progress_of(was) != progress_of(now)
        if moved_on and isinstance(was, Ship) and was.interrupted == self.course:
            self.course = cleared(self.course)
        for change in edit.changes:
            if not (draft := self._flown.get(change.record.id)):
                continue
            if not change.before and draft.course == self.course:
                self.course, self._shown = cleared(self.course), False
            elif not change.after and not self.drafting:
                self.course, self._shown = draft
        if moved_on:
            self._offer_interrupted()

    def _offer_interrupted(self) -> None:
        """After a mishap the old destination is offered from here: again after each repair or recovery."""
        ship = self.session.campaign.ship
        if ship and ship.interrupted and ship.status != "destroyed" and not (flight_of(ship) or self.drafting):
            self.course, self._shown = ship.interrupted, False
