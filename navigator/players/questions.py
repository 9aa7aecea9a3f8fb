"""A table's question, turned into courses. Whatever the crew could work out is worked out on what the crew knows."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple, get_args

from msgspec import structs

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship, Thing
from navigator.campaign.space.whereabouts import in_orbit
from navigator.campaign.trips import Course, Goal
from navigator.errors import NavigatorError
from navigator.figures import number
from navigator.players.advice import GOALS, Advice, Option, crews_course, first_choice, priced
from navigator.progress import Progress, unwatched
from navigator.travel.plan.questions.floors import Floors
from navigator.travel.plan.questions.leaving import leaving_at
from navigator.travel.plan.questions.nearest import MOST_PLANNED, nearest
from navigator.travel.plan.questions.ordering import EXACT_UP_TO, best_order
from navigator.travel.plan.questions.requests import Destination, Request
from navigator.travel.plan.questions.sought import Sought
from navigator.travel.ruleset import Rulebook
from navigator.travel.words.choices import traits


class Settled(NamedTuple):
    course: Course
    note: str = ""  # how it was come to, such as "The nearest of 12 that fit “shipyard”."
    exact: bool = True  # otherwise a better may exist, and the note says so


@dataclass(frozen=True)
class Adviser:
    """Answers for one ship. `players` is what its crew knows, where that is less than `campaign`.

    To answer players directly, give their campaign as `campaign`, and no `players`.
    """

    rulebook: Rulebook
    campaign: Campaign
    players: Campaign | None
    ship: Ship

    def leaving_at(self, hour: float | None, quarry: str = "", progress: Progress = unwatched) -> "Adviser":
        """The same adviser for a ship that waits until that hour. With None it leaves now."""
        if hour is None:
            return self
        campaign, ship = leaving_at(self.rulebook, self.campaign, self.ship, hour, quarry, progress)
        players = self.players
        if players:
            players = leaving_at(self.rulebook, players, players.ships.get(ship.id, self.ship), hour)[0]
        return Adviser(self.rulebook, campaign, players, ship)

    def courses(self, request: Request, usual: Course, progress: Progress = unwatched) -> list[Settled]:
        """A course for each end of the request. `usual` gives the goal, what to avoid and the rules' choices."""
        asked = structs.replace(usual, start=request.start, via=request.via)
        found = [self.course_to(end, asked, progress) for end in request.ends]
        if not request.any_order:
            return found
        return [self.in_best_order(one.course, progress, keep_end=not request.listed) for one in found]

    def course_to(self, end: Destination, course: Course, progress: Progress = unwatched) -> Settled:
        if isinstance(end, Sought):
            return self._to_the_nearest(end, structs.replace(course, quarry=""), progress)
        if isinstance(end, Ship):
            return Settled(structs.replace(course, end=end.location, quarry=end.id))
        return Settled(structs.replace(course, end=end, quarry=""))

    def in_best_order(self, course: Course, progress: Progress = unwatched, *, keep_end: bool = True) -> Settled:
        """A ship to meet, a landing and a return to the start always stay at the end."""
        keep_end = keep_end or has_fixed_end(course, self.ship)
        campaign, ship, known = self._as_known(course)
        ordered = best_order(self.rulebook, campaign, ship, known, progress, keep_end=keep_end)
        end = course.end if keep_end else ordered.course.end
        note = "This is the best order."
        if not ordered.exact:
            many = len(course.via) + (not keep_end) > EXACT_UP_TO
            why = f"with more than {EXACT_UP_TO} stops" if many else "on a map with this much to work out"
            note = f"This is the best order found: {why}, only the likeliest orders are tried."
        return Settled(structs.replace(course, via=ordered.course.via, end=end), note, ordered.exact)

    def advice(self, course: Course) -> Advice:
        return Advice(self.rulebook, self.campaign, self.players, self.ship, course)

    def options(self, course: Course, progress: Progress = unwatched, *, every_goal: bool = True) -> list[Option]:
        return self.advice(course).options(progress, every_goal=every_goal)

    def offered_first(self, course: Course, progress: Progress = unwatched) -> Option:
        """The route that would be offered first, with its odds worked out."""
        found = self.options(course, progress)
        return priced([found[first_choice(found)]], progress)[0]

    def side_by_side(self, courses: Sequence[Course], progress: Progress = unwatched) -> list[Option | str]:
        """For each course, the route that would be offered first, or else why there is none.

        The routes have no label, since each screen names the destination as its own viewers know it.
        """
        found: list[Option | str] = []
        for course in courses:
            try:
                option = self.offered_first(course, progress)
            except NavigatorError as error:
                found.append(str(error))
            else:
                found.append(replace(option, label=""))
        return found

    def least_hours(self, course: Course, progress: Progress = unwatched) -> float:
        """No route is faster than this. It takes far less work than a route does."""
        course = structs.replace(course, goal="time")
        if course.quarry or not all(stop.system for stop in course.via):
            return 0.0
        return Floors(self.rulebook, self.campaign, self.ship, course, progress).least([*course.via, course.end])

    def _to_the_nearest(self, wanted: Sought, course: Course, progress: Progress) -> Settled:
        """One that the crew has not charted is the answer only if they can reach none that they have."""
        here = course.start or self.ship.location
        places = [place for place in wanted.places if place.system not in course.avoid]
        if not places:
            raise NavigatorError(f"Everywhere that fits “{wanted.name}” is being avoided.")
        course = structs.replace(course, end=Location(system=here.system) if here.system else here)
        campaign, ship, known = self._as_known(course)
        charted = [place for place in places if _is_charted(campaign, place)]
        found = None
        if charted and (len(charted) < len(places) or campaign is not self.campaign):
            with suppress(NavigatorError):
                found = nearest(self.rulebook, campaign, ship, known, charted, progress)
        among = len(charted if found else places)
        found = found or nearest(self.rulebook, self.campaign, self.ship, course, places, progress)
        if among == 1:
            note = f"This is the only one that fits “{wanted.name}”."
        elif found.exact:
            note = f"This is the nearest of {number(among)} that fit “{wanted.name}”."
        else:
            note = f"This is the best of the {MOST_PLANNED} closest that fit “{wanted.name}”, of {number(among)}."
        return Settled(structs.replace(course, end=found.end), note, found.exact)

    def _as_known(self, course: Course) -> tuple[Campaign, Ship, Course]:
        """The crew's map, ship and course if they know all of it, and otherwise the true ones."""
        if self.players and (theirs := crews_course(self.rulebook, self.campaign, self.players, self.ship, course)):
            return self.players, *theirs
        return self.campaign, self.ship, course


def distinct(found: Sequence[Option]) -> list[Option]:
    """Routes that differ in nothing a table would notice are one, which is then the best by the goals of them all."""
    if len(found) < 2:
        return list(found)
    first = found[first_choice(found)]
    alike: dict[object, list[Option]] = {}
    for option in found:
        alike.setdefault(traits(option.truth), []).append(option)
    return [_as_one(group, first) for group in alike.values()]


def _as_one(group: list[Option], first: Option) -> Option:
    """The one that would be offered first stands for the rest. A secret route that is no better is dropped."""
    group = [option for option in group if not option.secret] or group
    kept = next((option for option in group if option is first), group[0])
    if len(group) == 1:
        return kept
    goals = [goal for goal in get_args(Goal) if any(goal in option.truth.goals for option in group)]
    truth = kept.truth.best_for(*goals)
    truth.kept.update(kept.truth.kept)
    label = ", ".join(GOALS[goal] for goal in goals).capitalize()
    return replace(kept, label=label, truth=truth, believed=kept.believed and kept.believed.best_for(*goals))


def has_fixed_end(course: Course, ship: Ship) -> bool:
    """Whether its end is plainly meant to come last."""
    comes_back = in_orbit(course.end) == in_orbit(course.start or ship.location)
    return bool(course.quarry) or course.end.surface is not None or comes_back


def _is_charted(campaign: Campaign, location: Location) -> bool:
    things = [campaign.get(id) for id in (location.system, location.place) if id]
    return all(isinstance(thing, Thing) and thing.known == "charted" for thing in things)
