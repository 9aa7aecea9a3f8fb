"""`navigator route`: the best way between named places."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from navigator.campaign.campaign import Campaign
from navigator.campaign.indexes import Galaxy
from navigator.campaign.locations import Location, is_coordinates
from navigator.campaign.names import find, folded
from navigator.campaign.records import Ship, Thing
from navigator.campaign.trips import Course
from navigator.campaign.whereabouts import is_placed, name_of, title_of
from navigator.cli.report import Report
from navigator.cli.route_report import route_report
from navigator.errors import NavigatorError
from navigator.files.saving import load
from navigator.rulesets import rulebook
from navigator.travel.journeys import GOALS, plan_journey


def configure(parser: argparse.ArgumentParser) -> None:
    where = "a system, a place, System/Place or System/27x27"
    parser.add_argument("campaign", type=Path)
    parser.add_argument("--from", dest="start", metavar="A", help=f"{where}; otherwise where the ship is")
    parser.add_argument("--to", dest="end", metavar="B", required=True, help=where)
    parser.add_argument("--by", type=folded, choices=GOALS, default="time", help="what to be best by (default: time)")
    parser.add_argument("--lanes-only", action="store_true", help="never leave the lanes")
    parser.add_argument("--via", action="append", default=[], metavar="NAME", help="a waypoint; repeat it in order")
    parser.add_argument(
        "--avoid",
        action="append",
        default=[],
        metavar="NAME",
        help="a system, a region, a faction's territory, or a lane by its name or as A--B; may be repeated",
    )
    parser.add_argument("--ship", metavar="NAME", help="otherwise the active ship, or a standard one if there is none")
    parser.add_argument("--launch", action="store_true", help="start from the surface of A")
    parser.add_argument("--land", action="store_true", help="end on the surface of B")


def run(args: argparse.Namespace) -> Report:
    campaign = load(args.campaign)
    ship = _ship(campaign, args.ship) if args.ship is not None else campaign.ship
    if args.start is not None:
        start = find(campaign, args.start)
    elif ship:
        start = ship.location
    else:
        raise NavigatorError("This campaign has no ship to start from. Give --from.")
    *via, end = (_find(campaign, name, start) for name in (*args.via, args.end))
    start, end = _landed(campaign, start) if args.launch else start, _landed(campaign, end) if args.land else end
    avoid = tuple(id for name in args.avoid for id in _avoided(campaign, name))
    course = Course(start=start, end=end, via=tuple(via), goal=args.by, lanes_only=args.lanes_only, avoid=avoid)
    journey = plan_journey(rulebook(), campaign, ship or Ship(id="standard", location=Location()), course)
    if journey.refusal:
        raise NavigatorError(" ".join([journey.refusal, *(f"{note.text}. {note.why}" for note in journey.notes)]))
    return route_report(campaign, journey, start)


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
    if "--" in name:
        if not (ids := list(_lanes_between(campaign, name))):
            raise NavigatorError(f"There is no lane “{name}” to avoid.")
        return ids
    if (location := find(campaign, name)) != Location(system=location.system):
        raise NavigatorError(f"“{name}” is inside a system. Avoid a system, a lane or a region.")
    return [location.system]


def _lanes_between(campaign: Campaign, pair: str) -> Iterator[str]:
    a, b = (find(campaign, name).system for name in pair.split("--", 1))
    lanes = (campaign.lanes[id] for id in campaign.index(Galaxy).lanes_at(a))
    return (lane.id for lane in lanes if {lane.a, lane.b} == {a, b})


def _is_called(thing: Thing, name: str) -> bool:
    return thing.id == name.strip() or (bool(thing.name) and folded(thing.name) == folded(name))
