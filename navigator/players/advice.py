"""The routes to offer for a course: as they truly are, and as the crew believes them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from msgspec import structs

from navigator.campaign.campaign import Campaign
from navigator.campaign.editing.references import mended
from navigator.campaign.fleet import believed_at
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import in_orbit, is_placed, loosened
from navigator.campaign.trips import Course, Line, Step
from navigator.errors import NavigatorError
from navigator.players.chart_details import unshared_on
from navigator.progress import Progress, unwatched
from navigator.travel.fly.fleet.intercepts import journey_for, with_the_meeting
from navigator.travel.fly.fleet.paths import are_together
from navigator.travel.fly.flights import after
from navigator.travel.fly.pace import fuel_by
from navigator.travel.plan.departure import Departure
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.journeys import Planner, itinerary_of, plan_journey
from navigator.travel.plan.safety import safest_of
from navigator.travel.plan.supplies import outlook
from navigator.travel.ruleset import Rulebook

GOALS = {"time": "Fastest", "safety": "Safest", "fuel": "Least fuel", "jumps": "Fewest jumps"}
# Another route is offered before the fastest if it arrives this much more often, or loses a ship this much less often.
MORE_ARRIVALS = 0.05
FEWER_LOSSES = 0.005


@dataclass(frozen=True)
class Option:
    label: str
    truth: Itinerary
    believed: Itinerary | None = None  # the same route, by what the players know
    secret: bool = False  # only someone who knew the GM's secrets would choose it
    guessed: bool = False  # the crew chose it only for want of details, such as starports and zones, that a chart gives

    @property
    def short_label(self) -> str:
        """For a route that is best by several goals: the first, or the two that a captain asks about."""
        goals = self.known.goals
        if len(goals) < 2:
            return self.label
        return "Fastest, safest" if {"time", "safety"} <= set(goals) else GOALS[goals[0]]

    @property
    def known(self) -> Itinerary:
        """The route as whoever chooses it sees it."""
        return self.believed or self.truth


def options(
    rulebook: Rulebook,
    campaign: Campaign,
    players: Campaign | None,
    ship: Ship,
    course: Course,
    progress: Progress = unwatched,
    *,
    every_goal: bool = True,
) -> list[Option]:
    return Advice(rulebook, campaign, players, ship, course).options(progress, every_goal=every_goal)


class Advice:
    """The routes for one course. Work that is done for the first of them serves again when all are asked for."""

    def __init__(
        self, rulebook: Rulebook, campaign: Campaign, players: Campaign | None, ship: Ship, course: Course
    ) -> None:
        self._rulebook = rulebook
        self._campaign = campaign
        self._players = players
        self._ship = ship
        self._course = course
        self._truly = _departure(rulebook, campaign, ship, course)
        self._theirs: tuple[Ship, Course, Departure] | None = None
        if players and (theirs := crews_course(rulebook, campaign, players, ship, course)):
            self._theirs = *theirs, replace(_departure(rulebook, players, *theirs), memory=self._truly.memory)

    def options(self, progress: Progress = unwatched, *, every_goal: bool = True) -> list[Option]:
        """The crew's routes first, since those are the ones they can ask for; then any that secrets make better."""
        try:
            offered = list(self._crews(progress, every_goal))
        except NavigatorError:
            offered = []  # they know of no way; the GM may
        if offered and not every_goal:
            return offered
        known = [way_of(option.truth) for option in offered]
        try:
            best = _routes(self._truly, self._ship, self._course, progress, every_goal, [one.truth for one in offered])
        except NavigatorError as error:
            if not any(option.guessed for option in offered):
                raise
            # The crew still sees a way, as through a red zone that it has not been told of.
            notes = (Line(str(error), tone="danger"),)
            return [replace(option, truth=replace(option.truth, notes=notes)) for option in offered]
        for label, truth in best:
            if guess := next((one for one in offered if one.guessed and _same_calls(one.truth, truth)), None):
                # A crew that has to guess where there is fuel takes the best that it finds when it gets there.
                flown = truth if way_of(truth) == way_of(guess.truth) else guess.truth
                offered[offered.index(guess)] = Option(guess.label, flown, guess.believed)
            if way_of(truth) not in known and not (
                self._course.quarry and offered and as_good(self._campaign, offered[0].truth, truth)
            ):
                offered.append(Option(label, truth, secret=self._players is not None))
        return offered

    def _crews(self, progress: Progress, every_goal: bool) -> Iterator[Option]:
        if not (self._players and self._theirs):
            return
        ship, course, departure = self._theirs
        for label, believed in _routes(departure, ship, course, progress, every_goal):
            aimed = structs.replace(self._course, end=believed.course.end)
            truth = as_it_is(self._rulebook, self._campaign, self._players, self._ship, believed, aimed, self._truly)
            yield Option(label, truth, believed, guessed=bool(unshared_on(self._campaign, truth)))


def _departure(rulebook: Rulebook, campaign: Campaign, ship: Ship, course: Course) -> Departure:
    return Departure.of(rulebook, campaign, structs.replace(ship, location=course.start or ship.location))


def as_good(campaign: Campaign, theirs: Itinerary, truth: Itinerary) -> bool:
    """Whether the crew's guess at a meeting place is the true one, near enough."""
    return are_together(campaign, theirs.course.end, truth.course.end)


def priced(found: list[Option], progress: Progress = unwatched) -> list[Option]:
    """The same options, with every figure worked out that would otherwise be when first read."""
    for option in found:
        for itinerary in filter(None, [option.truth, option.believed]):
            for stage in itinerary.stages:
                progress(0, "Working out the odds")
                _ = stage.plan, stage.odds
            itinerary.price(progress)
        outlook(option.truth, progress)
    return found


def first_choice(found: Sequence[Option]) -> int:
    """Which option to offer first: the fastest, unless another is much safer by what the crew believes.

    It is one that only the GM knows of only where the crew knows of none, or can only guess at one.
    """
    guessing = any(option.guessed for option in found)
    open_to = [index for index, option in enumerate(found) if not (option.guessed if guessing else option.secret)]
    open_to = open_to or list(range(len(found)))
    if len(open_to) < 2:
        return open_to[0] if open_to else 0
    fastest = next((index for index in open_to if "time" in found[index].known.goals), open_to[0])
    quick = found[fastest].known

    def is_worth_the_time(route: Itinerary) -> bool:
        if bool(quick.refusal) != bool(route.refusal):
            return bool(quick.refusal)
        fewer_losses = round(quick.endings.destroyed - route.endings.destroyed, 9) >= FEWER_LOSSES
        return fewer_losses or round(route.endings.arrives - quick.endings.arrives, 9) >= MORE_ARRIVALS

    better = [index for index in open_to if index != fastest and is_worth_the_time(found[index].known)]
    return safest_of(better, lambda index: found[index].known.prospect) if better else fastest


def _same_calls(first: Itinerary, second: Itinerary) -> bool:
    return [(hop.lane, hop.target) for hop in first.hops] == [(hop.lane, hop.target) for hop in second.hops]


def offered_first(
    rulebook: Rulebook, campaign: Campaign, ship: Ship, course: Course, progress: Progress = unwatched
) -> Itinerary:
    """The route that the window would offer first, to somebody who knows just this campaign."""
    found = options(rulebook, campaign, None, ship, course, progress)
    return found[first_choice(found)].truth


def as_it_is(
    rulebook: Rulebook,
    campaign: Campaign,
    players: Campaign,
    ship: Ship,
    believed: Itinerary,
    course: Course,
    shared: Departure | None = None,
) -> Itinerary:
    """The crew's route on the true map. It never bends round anything that they do not know."""
    steps = [structs.replace(step, ticks=course.ticks) for step in steps_of(believed)]
    start = course.start or ship.location
    real = [part for step in steps for part in _by_real_points(rulebook, campaign, players, ship, course, step)]
    if real != steps or _loose(campaign, players, start) != start:
        steps = list(_joined_up(rulebook, campaign, ship, course, real))
    truth = itinerary_of(
        rulebook, campaign, ship, structs.replace(believed.course, orders=course.orders), steps, shared
    )
    return with_the_meeting(replace(truth, goals=believed.goals, notes=believed.notes))


def _by_real_points(
    rulebook: Rulebook, campaign: Campaign, players: Campaign, ship: Ship, course: Course, step: Step
) -> Sequence[Step]:
    """A run of jumps, taken one by one if any of its jump points is not on the crew's map."""
    ruleset = rulebook.interstellar(campaign)
    lanes = [(campaign.lanes[hop.lane], players.lanes[hop.lane]) for hop in step.hops if hop.lane]
    if not ruleset.jump_points or all(
        (one.a_point, one.b_point) == (told.a_point, told.b_point) for one, told in lanes
    ):
        return [step]
    return [part for hop in step.hops for part in ruleset.steps(campaign, ship, course, step.start, step.end, [hop])]


def _joined_up(rulebook: Rulebook, campaign: Campaign, ship: Ship, course: Course, steps: list[Step]) -> Iterator[Step]:
    """The same jumps and waypoints, with the crossings between them flown from where the ship really is."""
    here, via = course.start or ship.location, list[Location]()

    def crossing(end: Location, via: Sequence[Location]) -> list[Step]:
        if not (here.system and is_placed(end)) or (end == here and not via):
            return []
        inside = structs.replace(course, start=None, end=end, via=tuple(via), goal="time")
        return steps_of(plan_journey(rulebook, campaign, structs.replace(ship, location=here), inside))

    for step in steps:
        if step.kind == "transit":
            via += [*step.via, step.end]
            continue
        if step.hops and not via and not rulebook.interstellar(campaign).jump_points:
            yield from crossing(in_orbit(here), ())
            # The crew knows a hidden system only as a point in deep space, and the leg is flown as from one.
            step = structs.replace(step, start=in_orbit(here)) if step.start.system else step
        elif step.start.system == here.system:
            yield from crossing(step.start, via[:-1])
        yield step
        here, via = step.end, []
    if via or (is_placed(course.end) and course.end.system == here.system):
        yield from crossing(via[-1] if via else course.end, via[:-1])


def _loose(campaign: Campaign, players: Campaign, location: Location) -> Location:
    return loosened(campaign, location, players.holds)


def crews_course(
    rulebook: Rulebook, campaign: Campaign, players: Campaign, ship: Ship, course: Course
) -> tuple[Ship, Course] | None:
    """The ship and course in the players' campaign; None if either names something that they do not know."""
    if course.quarry:
        if not (quarry := players.ships.get(course.quarry)):
            return None
        course = structs.replace(course, end=quarry.location)
    via = tuple(_as_a_point(campaign, stop) for stop in course.via)
    course = structs.replace(course, via=via, end=_as_a_point(campaign, course.end))
    theirs = mended(campaign, course, players.holds, rulebook.schemas)
    told = players.ships.get(ship.id) if ship.id in campaign.ships else ship  # or a what-if's stand-in
    if not (theirs and told and told.known == "charted"):
        return None
    if (theirs.start, theirs.via, theirs.end) != (course.start, course.via, course.end):
        return None
    where = _loose(campaign, players, ship.location)
    return structs.replace(told, location=where, fuel=ship.fuel, status=ship.status), structs.replace(theirs, orders=())


def _as_a_point(campaign: Campaign, location: Location) -> Location:
    """A crew makes for a main world that it has yet to chart by making for its system."""
    place = campaign.places.get(location.place)
    waits = place and place.main and place.unsurveyed and location.surface is None
    return Location(system=location.system) if waits else location


def steps_of(itinerary: Itinerary) -> list[Step]:
    return [stage.step for stage in itinerary.stages]


def way_of(itinerary: Itinerary) -> list[object]:
    return [(step.end, step.via, step.hops) for step in steps_of(itinerary)]


def _routes(
    departure: Departure,
    ship: Ship,
    course: Course,
    progress: Progress,
    every_goal: bool,
    on_offer: Sequence[Itinerary] = (),
) -> list[tuple[str, Itinerary]]:
    rulebook = departure.rulebook
    campaign = departure.campaign
    if course.quarry:
        return [("Intercept", journey_for(rulebook, campaign, ship, course, progress))]
    planner = Planner(rulebook, campaign, ship, course, progress, departure, on_offer=on_offer)
    start = course.start or ship.location
    if not start.system or any(stop.system != start.system for stop in (*course.via, course.end)):
        if not every_goal:
            return [(GOALS[course.goal], planner.best(course.goal))]
        found = planner.alternatives()
        return [(", ".join(GOALS[goal] for goal in route.goals).capitalize(), route) for route in found]
    direct = planner.best("time")
    label = "As plotted" if course.via else "Direct"
    transits = [step for step in direct.steps if step.kind == "transit"]
    ways = [direct]
    if every_goal and len(transits) == 1:
        # The way round is a course with waypoints of its own, so that they are kept when it is planned again.
        safest = planner.best("safety")
        via = next((step.via for step in safest.steps if step.kind == "transit"), course.via)
        ways.append(safest.best_for("safety", course=structs.replace(safest.course, via=via, goal="time")))
    if ways[1:] and ways[1].steps != direct.steps and safest_of(ways, lambda way: way.prospect) is ways[1]:
        return [(label, direct), ("Safest route", ways[1])]
    return [(label, direct)]


def onward(rulebook: Rulebook, campaign: Campaign, players: Campaign | None, ship: Ship) -> list[Option]:
    """What is left of the journey that a ship has begun, past the stage in flight."""
    trip = ship.trip
    if not trip or not trip.ahead or (trip.flight and trip.flight.result.status != "ready"):
        return []
    if trip.flight:
        ship = after(rulebook, campaign, ship, trip.flight.result.hours)
    truth = itinerary_of(rulebook, campaign, ship, trip.course or Course(end=trip.ahead[-1].end), trip.ahead)
    return [Option("", truth, as_believed(rulebook, campaign, players, ship, truth) if players else None)]


def as_believed(
    rulebook: Rulebook, campaign: Campaign, players: Campaign, ship: Ship, truth: Itinerary
) -> Itinerary | None:
    """The same route on the players' campaign; None if they do not know all of it."""
    theirs = crews_course(rulebook, campaign, players, ship, truth.course)
    steps = [step for one in steps_of(truth) if (step := crews_step(rulebook, campaign, players, one))]
    with suppress(NavigatorError):
        if theirs and len(steps) == len(truth.stages):
            return itinerary_of(rulebook, players, *theirs, steps)
    return None


def expected(rulebook: Rulebook, campaign: Campaign, players: Campaign, ship: Ship) -> Itinerary | None:
    """A journey begun, as the crew expects it to go: the stage in flight, if any, and those ahead.

    The dice already cast play no part, or the players could read the fate of the trip from it.
    """
    trip, theirs = ship.trip, players.ships.get(ship.id)
    if not (trip and trip.course and theirs and theirs.known == "charted") or believed_at(campaign, ship):
        return None
    steps = list(trip.ahead)
    if flight := trip.flight:
        steps.insert(0, flight.step)
        if flight.flown and (burnt := fuel_by(flight, flight.flown)):
            theirs = rulebook[flight.step.ruleset].burn(players, theirs, -burnt)
    known = [step for one in steps if (step := crews_step(rulebook, campaign, players, one))]
    with suppress(NavigatorError):
        if known and len(known) == len(steps):
            end = _loose(campaign, players, trip.course.end)
            return itinerary_of(
                rulebook,
                players,
                theirs,
                Course(end=end, quarry=trip.course.quarry if trip.course.quarry in players.ships else ""),
                known,
            )
    return None


def crews_step(rulebook: Rulebook, campaign: Campaign, players: Campaign, step: Step) -> Step | None:
    """None if it goes by or to something that the players do not know. They always know where they set out from."""
    theirs = mended(campaign, step, players.holds, rulebook.schemas)

    def way(step: Step) -> object:
        return step.via, step.end, [hop.target for hop in step.hops]

    return theirs if theirs and way(theirs) == way(step) else None
