"""The flags that `route` and `fly` share, and the route that they ask for."""

import argparse
import dataclasses
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fleet import believed_at
from navigator.campaign.naming.names import find, folded, ship_called
from navigator.campaign.naming.search import called
from navigator.campaign.parts.locations import Location, is_coordinates
from navigator.campaign.records import Ship, Thing, new_id
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.space.whereabouts import is_placed, name_of, title_of
from navigator.campaign.style.columns import systems_with
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.play.gate import Plot, Showing, for_players
from navigator.play.what_if import with_figures
from navigator.players.advice import as_good, as_it_is, crews_course, offered_first, options, way_of
from navigator.players.questions import Adviser
from navigator.players.secrets_behind import secrets_behind
from navigator.rulesets import rulebook
from navigator.travel.fly.fleet.intercepts import journey_for
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.journeys import GOALS
from navigator.travel.plan.questions.leaving import leaving_at, read_departure, waiting_until
from navigator.travel.plan.questions.ordering import EXACT_UP_TO
from navigator.travel.plan.questions.requests import described


@dataclass(frozen=True)
class Planned:
    campaign: Campaign  # the one that it was planned on: with --players, theirs
    route: Itinerary
    truth: Itinerary  # the same route on the true map
    start: Location
    gm_only: bool = False
    secrets: str = ""  # a sentence on those that bear on it
    notes: tuple[str, ...] = ()  # how its end or its order was chosen, where a better may exist


def add_course_flags(parser: argparse.ArgumentParser, *, needs_end: bool) -> None:
    where = "a system, a place, System/Place or System/27x27"
    ends = f"{where}; a ship to meet; or the nearest with DETAIL=VALUE, with fuel, or of a kind such as base"
    parser.add_argument("campaign", type=Path)
    parser.add_argument("--from", dest="start", metavar="A", help=f"{where}; otherwise where the ship is")
    parser.add_argument("--to", dest="end", metavar="B", required=needs_end, help=ends)
    parser.add_argument(
        "--by", type=folded, choices=GOALS, help="what to be best by; otherwise the route that the window offers first"
    )
    parser.add_argument("--lanes-only", action="store_true", help="never leave the lanes")
    parser.add_argument("--via", action="append", default=[], metavar="NAME", help="a waypoint; repeat it in order")
    parser.add_argument(
        "--any-order",
        action="store_true",
        help=f"visit the --via stops in the best order, which is exact for up to {EXACT_UP_TO}",
    )
    parser.add_argument("--depart", metavar="WHEN", help="a what-if: set out at that date, or after so long")
    parser.add_argument(
        "--avoid",
        action="append",
        default=[],
        metavar="NAME",
        help="a system, a region, a faction's territory, a lane by name or as A--B, or DETAIL=VALUE; may be repeated",
    )
    parser.add_argument("--ship", metavar="NAME", help="otherwise the active ship, or a standard one if there is none")
    parser.add_argument("--launch", action="store_true", help="start from the surface of A")
    parser.add_argument("--land", action="store_true", help="end on the surface of B")
    parser.add_argument("--players", action="store_true", help="plan on what the crew knows")
    parser.add_argument(
        "--set",
        dest="figures",
        action="append",
        default=[],
        metavar="FIELD=VALUE",
        help="a what-if on the ship, such as fuel=20; may be repeated",
    )


def take_ship(campaign: Campaign, args: argparse.Namespace) -> Ship:
    """Make the ship that the flags ask for the campaign's active one, with its what-ifs."""
    ship = _ship(campaign, args.ship) if args.ship is not None else campaign.ship
    if args.players and args.ship is None and ship and ship.known != "charted":
        ship = next((one for one in campaign.ships.values() if one.crewed and one.known == "charted"), ship)
    if not ship and args.start is None:
        raise NavigatorError("This campaign has no ship to start from. Give --from.")
    ship = ship or Ship(id=new_id(), name="Standard ship", crewed=True, location=find(campaign, args.start))
    ship = with_figures(rulebook(), campaign, ship, args.figures)
    campaign.apply(campaign.edit("", [ship, replace(campaign.settings, active_ship=ship.id)]))
    return ship


def wait_to_depart(campaign: Campaign, args: argparse.Namespace) -> Campaign | None:
    """Moves the campaign on to the hour that --depart gives, if it gives one.

    With --players it then returns the map to plan on, which holds only what the crew knew before the wait.
    """
    if args.depart is None:
        return None
    if getattr(args, "out", None):
        raise NavigatorError("--depart is a what-if and is never saved, so it does not go with --out.")
    ship = campaign.ship
    assert ship
    hour = read_departure(campaign.settings, args.depart)
    players = for_players(rulebook(), campaign).campaign if args.players else None
    if players and ship.id in players.ships:
        players = leaving_at(rulebook(), players, players.ships[ship.id], hour)[0]
    quarry = args.end and not described(rulebook(), campaign, ship, args.end) and ship_called(campaign, args.end)
    campaign.apply(waiting_until(rulebook(), campaign, ship, hour, quarry.id if quarry else ""))
    return players


def planned(campaign: Campaign, ship: Ship, args: argparse.Namespace, players: Campaign | None = None) -> Planned:
    """Raises `NavigatorError` for a route that the rules refuse, too. `players` is from `wait_to_depart`."""
    if args.players:
        players = players or for_players(rulebook(), campaign).campaign
        if getattr(players.ships.get(ship.id), "known", "") != "charted":
            raise NavigatorError("The players do not know this ship, so they cannot plan its route.")
        course, notes = _course(players, players.ships[ship.id], args)
        plan = _as_the_crew(campaign, players, ship, course, any_goal=not args.by)
    else:
        course, notes = _course(campaign, ship, args)
        plan = _as_the_gm(campaign, ship, course, any_goal=not args.by)
    if plan.route.refusal:
        raise NavigatorError(" ".join([plan.route.refusal, *(f"{note.text}. {note.why}" for note in plan.route.notes)]))
    return dataclasses.replace(plan, notes=notes)


def _as_the_crew(campaign: Campaign, players: Campaign, ship: Ship, course: Course, *, any_goal: bool) -> Planned:
    theirs = players.ships[ship.id]
    start = course.start or theirs.location
    course = replace(course, start=None) if start == theirs.location else course
    course = _as_they_would_choose(campaign, players, ship, course) if any_goal else course
    shown = for_players(rulebook(), campaign, Showing(plot=Plot(ship, course)), players)
    if not shown.route:
        raise NavigatorError(shown.no_route)
    course = replace(course, end=shown.route.course.end)
    if believed_at(campaign, ship):  # what they would fly depends on where they turn out to be
        truth = options(rulebook(), campaign, players, ship, course, every_goal=False)[0].truth
        return Planned(players, shown.route, truth, start)
    return Planned(players, shown.route, as_it_is(rulebook(), campaign, players, ship, shown.route, course), start)


def _as_they_would_choose(campaign: Campaign, players: Campaign, ship: Ship, course: Course) -> Course:
    """The course with the goal of the route that the crew would be offered first."""
    believed = replace(ship, location=believed_at(campaign, ship) or ship.location)
    with suppress(NavigatorError):  # the gate says why there is no route
        if theirs := crews_course(rulebook(), campaign, players, believed, course):
            return replace(course, goal=offered_first(rulebook(), players, *theirs).goals[0])
    return course


def _as_the_gm(campaign: Campaign, ship: Ship, course: Course, *, any_goal: bool) -> Planned:
    route = (offered_first if any_goal else journey_for)(rulebook(), campaign, ship, course)
    start = course.start or ship.location
    if campaign.settings.audience == "players":
        return Planned(campaign, route, route, start)
    # Would a crew in this ship, whoever's it is, have plotted the same?
    course = replace(course, start=None) if start == ship.location else course
    aboard = campaign.copy()
    aboard.apply(aboard.edit("", [replace(ship, known="charted", believed=None, last_seen=None)]))
    players = for_players(rulebook(), aboard).campaign
    course = _as_they_would_choose(aboard, players, ship, course) if any_goal else course
    shown = for_players(rulebook(), aboard, Showing(plot=Plot(ship, course)), players)
    aimed = replace(course, end=shown.route.course.end) if shown.route else course
    theirs = shown.route and as_it_is(rulebook(), campaign, shown.campaign, ship, shown.route, aimed)
    gm_only = not theirs or (not as_good(campaign, theirs, route) if course.quarry else way_of(theirs) != way_of(route))
    names = ", ".join(secrets_behind(campaign, route, shown.route)[:3])
    if gm_only:
        names = names or ", ".join(secrets_behind(campaign, theirs, shown.route)[:3] if theirs else ())
        cause = names or ", ".join(secrets_behind(campaign, route)) or "what the crew does not know"
        return Planned(campaign, route, route, start, True, f"GM only: this route depends on {cause}. See --players.")
    return Planned(campaign, route, route, start, False, f"The crew does not know of {names}." if names else "")


def _course(campaign: Campaign, ship: Ship, args: argparse.Namespace) -> tuple[Course, tuple[str, ...]]:
    """The course that the flags ask for, with a note on any choice in it that may not be the best."""
    start = ship.location if args.start is None else find(campaign, args.start)
    wanted = described(rulebook(), campaign, ship, args.end)
    quarry = None if wanted else ship_called(campaign, args.end, start.system)
    via = [_find(campaign, name, start) for name in args.via]
    end = start if wanted else quarry.location if quarry else _find(campaign, args.end, start)
    start = _landed(campaign, start) if args.launch else start
    # A whole class of systems, such as region=Rim, may hold the course's own stops.
    stops = {stop.system for stop in (start, *via, end)}
    avoid = tuple(id for name in args.avoid for id in _avoided(campaign, name) if not ("=" in name and id in stops))
    course = Course(
        start=start, end=end, via=tuple(via), goal=args.by or "time", lanes_only=args.lanes_only, avoid=avoid
    )
    course = with_figures(rulebook(), campaign, replace(course, quarry=quarry.id if quarry else ""), args.figures)
    adviser = Adviser(rulebook(), campaign, None, ship)
    choices = []
    if wanted:
        choices.append(adviser.course_to(wanted, course))
        course = choices[-1].course
    if args.land:
        course = replace(course, end=_landed(campaign, course.end))
    if args.any_order:
        choices.append(adviser.in_best_order(course))
        course = choices[-1].course
    return course, tuple(choice.note for choice in choices if not choice.exact)


def _find(campaign: Campaign, name: str, start: Location) -> Location:
    """Bare coordinates are in the start's system. So is a name that several places share, from a spot inside it."""
    try:
        return find(campaign, name)
    except NavigatorError:
        return find(campaign, name, start.system if is_placed(start) or is_coordinates(name) else "")


def _landed(campaign: Campaign, location: Location) -> Location:
    if not (place := campaign.places.get(location.place)) or not place.has_surface:
        raise NavigatorError(f"{name_of(campaign, location)} has no surface. Name a planet or a moon.")
    return Location(system=place.system, place=place.id, surface=location.surface or "")


def _ship(campaign: Campaign, name: str) -> Ship:
    ships = [ship for ship in campaign.ships.values() if _is_called(ship, name)]
    ships = ships or called(campaign.ships.values(), name)
    if len(ships) == 1:
        return ships[0]
    listed = ", ".join(f"{title_of(ship)} [id {ship.id}]" for ship in ships or campaign.ships.values())
    problem = f"“{name}” could be any of {len(ships)}" if ships else f"No ship is called “{name}”. The campaign has"
    raise NavigatorError(f"{problem}: {listed or 'none'}.")


def _avoided(campaign: Campaign, name: str) -> list[str]:
    """The ids of everything that goes by the name."""
    factions = {faction.id for faction in campaign.factions.values() if _is_called(faction, name)}
    things: list[Thing] = [*campaign.systems.values(), *campaign.lanes.values(), *campaign.regions.values()]
    ids = [thing.id for thing in things if _is_called(thing, name)]
    ids += [region.id for region in campaign.regions.values() if region.faction in factions]
    if ids or factions:
        return ids
    if "=" in name:
        return list(systems_with(campaign, *name.split("=", 1)))
    if "--" in name:
        if not (ids := list(_lanes_between(campaign, name))):
            raise NavigatorError(f"There is no lane “{name}” to avoid.")
        return ids
    try:
        location = find(campaign, name)
    except NavigatorError:
        areas: list[Thing] = [*campaign.regions.values(), *campaign.lanes.values()]
        if not (alike := called(areas, name)):
            raise
        return [thing.id for thing in alike]
    if location != Location(system=location.system):
        raise NavigatorError(f"“{name}” is inside a system. Avoid a system, a lane or a region.")
    return [location.system]


def _lanes_between(campaign: Campaign, pair: str) -> Iterator[str]:
    a, b = (find(campaign, name).system for name in pair.split("--", 1))
    lanes = (campaign.lanes[id] for id in campaign.index(Galaxy).lanes_at(a))
    return (lane.id for lane in lanes if {lane.a, lane.b} == {a, b})


def _is_called(thing: Thing, name: str) -> bool:
    return thing.id == name.strip() or (bool(thing.name) and folded(thing.name) == folded(name))
