"""`navigator info`"""

import argparse
from pathlib import Path

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.names import find
from navigator.campaign.parts.locations import Location, orbit_name
from navigator.campaign.records import Place
from navigator.campaign.space.ephemeris import ellipse_of, goes_round, xy_of
from navigator.campaign.space.whereabouts import anchored, body_of, location_of, orbit_of, satellite_orbit, title_of
from navigator.campaign.time.calendar import date_of, read_date
from navigator.cli.campaigns import summary
from navigator.cli.report import Report
from navigator.errors import NavigatorError
from navigator.figures import number
from navigator.files.saving import load
from navigator.travel.stages.inside import KM_AN_AU


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path)
    parser.add_argument("--place", metavar="NAME", help="say where this body is, from its star")
    parser.add_argument("--at", metavar="WHEN", help="a date, or a time from now such as 14 d (default: now)")


def run(args: argparse.Namespace) -> Report:
    if args.place is None and args.at is not None:
        raise NavigatorError("--at says when to look for a body. Name one with --place.")
    campaign = load(args.campaign)
    if args.place is None:
        return summary(campaign)
    hour = campaign.settings.clock if args.at is None else read_date(campaign.settings, args.at)
    return _position(campaign, _body_called(campaign, args.place), hour)


def _body_called(campaign: Campaign, name: str) -> Place:
    """A system's name stands for its main world."""
    found = find(campaign, name, campaign.ship.location.system if campaign.ship else "")
    if place := campaign.places.get(anchored(campaign, found).place):
        return place
    if found == Location(system=found.system):
        raise NavigatorError(f"“{name}” is a system with no main world. Name one of its places, as System/Place.")
    raise NavigatorError(f"“{name}” is not a body. Name a planet, a moon or a base.")


def _position(campaign: Campaign, place: Place, hour: float) -> Report:
    location = location_of(place)
    orbit = orbit_of(campaign, location, hour)
    body = body_of(campaign, location)
    if not orbit and not (body and body.kind == "star"):
        raise NavigatorError(f"{title_of(place)} has no orbit, so it has no position from its star.")
    x, y = xy_of(orbit) if orbit else (0.0, 0.0)
    lines = [f"{title_of(place)}, {date_of(campaign.settings, hour)}", orbit_name(orbit) if orbit else "At the centre"]
    if body and (circling := satellite_orbit(campaign, location, hour)):
        right, up = xy_of(circling)
        x += right / KM_AN_AU
        y += up / KM_AN_AU
        lines.append(f"{orbit_name(circling, of_planet=True)} from {title_of(body)}")
    lines.append(f"x {number(x, 4)} AU, y {number(y, 4)} AU from its star")
    path = ellipse_of(campaign, place)
    days = path.period / 24 if path and campaign.settings.planets_move and goes_round(place) else None
    lines.append(f"It goes round in {number(days)} days." if days else "It does not move in its orbit.")
    data = {"name": place.name, "x_au": x, "y_au": y, "quadrant": orbit and orbit.quadrant, "period_days": days}
    return Report("\n".join(lines), data)
