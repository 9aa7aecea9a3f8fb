"""The course being drafted and the routes found for it. None of it enters the campaign or its history."""

from dataclasses import replace as with_changes
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.references import mended
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.players.advice import Option, onward, options
from navigator.progress import Progress
from navigator.travel.flights import at_next_stop, still_to_go
from navigator.travel.itinerary import Itinerary
from navigator.travel.logbook import is_theirs
from navigator.travel.reveals import has_secrets
from navigator.travel.ruleset import Offer, Ruleset
from navigator.travel.upkeep import action_stage
from navigator.ui.session import Session
from navigator.ui.work import LatestJob

NOWHERE = Location()
# Edits to these never change a route.
_ASIDE = frozenset({"log", "journeys", "pins", "handouts", "pictures", "backdrops", "encounters"})
# With more systems than this, searching again would slow a drag, so it waits for a lull in the edits.
_LARGE = 2000
# Unasked, the fastest route leads only if the crew gives it this share of the safest one's chance.
_LONG_SHOT = 0.25


class Plotter(QObject):
    changed = Signal()
    aimed = Signal()  # at a new destination or action

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.course = Course(end=NOWHERE)
        self.action: tuple[Ruleset, Offer] | None = None
        self.options: list[Option] = []
        self.chosen = 0
        self.problem = ""
        self.overruled = self._picked = False
        self._planned: Course | None = None  # the draft last worked out, which flying it clears
        self._flown: dict[str, Course] = {}  # by log entry, to be plotted again if the trip is undone
        self._errand = LatestJob(self, patience=0.025)
        # The last answer stays up for a moment, so that a quick search does not blank the panel.
        self._slow = QTimer(self, singleShot=True, interval=120)
        self._slow.timeout.connect(self.changed)
        self.changed.connect(self._slow.stop)
        self._lull = QTimer(self, singleShot=True, interval=250)
        self._lull.timeout.connect(self.replan)
        # On a large map the first route is drawn before the search for the others begins, which would slow that.
        self._more = QTimer(self, singleShot=True, interval=80)
        self._more.timeout.connect(self._find_more)
        session.opened.connect(lambda: self.set_course(Course(end=NOWHERE)))
        session.edited.connect(self._edited)

    @property
    def drafting(self) -> bool:
        return self.course.end != NOWHERE

    @property
    def open_course(self) -> Course | None:
        """The one that the GM can still change: the draft, or what is left of a journey between two stages."""
        ship = self.session.campaign.ship
        if self.drafting or self.action or not (ship and ship.trip and ship.trip.course) or ship.trip.flight:
            return self.course if self.drafting else None
        return still_to_go(ship.trip.course, ship.location, ship.trip.ahead)

    @property
    def busy(self) -> bool:
        return self._errand.busy or self._lull.isActive() or self._more.isActive()

    @property
    def option(self) -> Option | None:
        return self.options[self.chosen] if self.options else None

    @property
    def ship(self) -> Ship | None:
        """As it will be when it can set out. A what-if with no ship is flown by an ordinary one."""
        campaign = self.session.campaign
        if campaign.ship:
            return at_next_stop(self.session.rulebook, campaign, campaign.ship)
        return Ship(id="what-if", location=self.course.start) if self.course.start else None

    @property
    def _large(self) -> bool:
        return len(self.session.campaign.systems) > _LARGE

    def crews_campaign(self) -> Campaign | None:
        """What the active ship's crew knows, if that is less than the truth."""
        session, ship = self.session, self.session.campaign.ship
        deceived = (
            ship and is_theirs(session.campaign, ship) and not session.is_players_file and has_secrets(session.campaign)
        )
        return session.players() if deceived else None

    def set_course(self, course: Course) -> None:
        self.course, self.action, self.overruled = course, None, False
        self.replan()

    def amend(self, **changes: Any) -> None:
        self.set_course(replace(self.course, **changes))

    def aim(self, end: Location) -> None:
        self._picked = False
        self.amend(end=end, ticks={}, goal="time")
        self.aimed.emit()

    def clear(self) -> None:
        self.set_course(cleared(self.course))

    def take_action(self, ruleset: Ruleset, offer: Offer) -> None:
        self.course = replace(self.course, end=NOWHERE, start=None, via=())
        self.action, self.overruled = (ruleset, offer), False
        self.replan()
        self.aimed.emit()

    def choose(self, index: int) -> None:
        if index >= len(self.options):
            return  # a button left from the last search
        self.chosen, self.overruled, self._picked = index, False, True
        self.course = replace(self.course, goal=next(iter(self.options[index].truth.goals), "time"))
        self.changed.emit()

    def overrule(self) -> None:
        self.overruled = True
        self.changed.emit()

    def cancel_search(self) -> None:
        self._stop()
        self.problem = "" if self.options else "The search was cancelled."
        self.changed.emit()

    def replan(self) -> None:
        self._stop()
        campaign, rulebook, ship, course = self.session.campaign, self.session.rulebook, self.ship, self.course
        self.options, self.problem, self.chosen = [], "", 0
        self._planned = course if self.drafting else None
        if not ship or not (self.action or self.drafting or (campaign.ship and campaign.ship.trip)):
            self.changed.emit()
            return
        action, players, under_way = self.action, self.crews_campaign(), campaign.ship

        def first(progress: Progress) -> list[Option]:
            if action:
                return _priced([Option("", Itinerary(course, (action_stage(campaign, ship, *action),)))], progress)
            if course.end == NOWHERE and under_way:
                return _priced(onward(rulebook, campaign, players, under_way), progress)
            return _priced(options(rulebook, campaign, players, ship, course, progress, every_goal=False), progress)

        def first_found(found: list[Option] | NavigatorError) -> None:
            self._take(found)
            if not (self.drafting and self.options):
                self.changed.emit()
            elif self._large:
                self._more.start()
                self.changed.emit()
            else:
                self._find_more()
                if self._errand.busy:
                    self.changed.emit()

        self._errand.start(first, first_found, long=self._large)
        if self.busy and not self.options:
            self._slow.start()

    def _find_more(self) -> None:
        campaign, rulebook, ship, course = self.session.campaign, self.session.rulebook, self.ship, self.course
        players = self.crews_campaign()
        assert ship
        self._errand.start(
            lambda progress: _priced(options(rulebook, campaign, players, ship, course, progress), progress),
            self._take_more,
            long=self._large,
        )

    def _take(self, found: list[Option] | NavigatorError) -> None:
        if isinstance(found, NavigatorError):
            self.problem = str(found)
        else:
            self.options = found
            self.chosen = next((i for i, one in enumerate(found) if self.course.goal in one.truth.goals), 0)
            chances = [0 if one.secret else (one.believed or one.truth).success for one in found]
            if (
                found
                and not self._picked
                and not found[self.chosen].secret
                and chances[self.chosen] < max(chances) * _LONG_SHOT
            ):
                self.chosen = chances.index(max(chances))

    def _take_more(self, found: list[Option] | NavigatorError) -> None:
        if not isinstance(found, NavigatorError):
            self._take(found)
        self.changed.emit()

    def _edited(self, edit: Edit) -> None:
        if edit.tables <= _ASIDE:
            return
        campaign = self.session.campaign
        self._follow_history(edit)
        course = mended(campaign, self.course, campaign.holds, self.session.rulebook.schemas)
        self.course = course if course and _stops(course) == _stops(self.course) else Course(end=NOWHERE)
        if self.action:
            ruleset, offer = self.action
            fresh = ruleset.offers(campaign, campaign.ship) if campaign.ship else ()
            match = next((one for one in fresh if one.kind == offer.kind and not one.unavailable), None)
            self.action = (ruleset, with_changes(match, form=offer.form)) if match else None
        if self.drafting and self._large:
            self._stop()
            self.options = []
            self._lull.start()
        else:
            self.replan()

    def _follow_history(self, edit: Edit) -> None:
        """A trip that is undone is plotted again, ready to roll anew; and cleared again if it is redone."""
        for before, after in (change for change in edit.changes if change.record.table == "log"):
            if after and not before and self._flown.get(after.id) == self.course:
                self.course = cleared(self.course)
            elif after and not before and self._planned and not self.drafting:
                self._flown[after.id] = self._planned
            elif before and not after and not self.drafting:
                self.course = self._flown.get(before.id, self.course)

    def _stop(self) -> None:
        self._errand.cancel()
        self._lull.stop()
        self._more.stop()


def cleared(course: Course) -> Course:
    """With no route. How the crew likes to travel, and what it avoids, outlast one."""
    return replace(course, end=NOWHERE, start=None, via=(), ticks={}, goal="time")


def _stops(course: Course) -> tuple[Location | None, ...]:
    return course.start, *course.via, course.end


def _priced(found: list[Option], progress: Progress) -> list[Option]:
    """Work the odds out here, off the window's thread. Each stage keeps its own."""
    for option in found:
        for itinerary in filter(None, [option.truth, option.believed]):
            for stage in itinerary.stages:
                progress(0, "Working out the odds")
                _ = stage.plan, stage.odds
    return found
