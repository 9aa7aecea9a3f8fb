"""`navigator fly`: a journey rolled and flown, by the same code as in the window."""

import argparse
import dataclasses
import math
from pathlib import Path

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import LogEntry
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.campaign.typed import read_number
from navigator.cli.campaigns import check_out, write_out
from navigator.cli.courses import Planned, add_course_flags, planned, take_ship
from navigator.cli.report import Report
from navigator.document.document import Document
from navigator.errors import NavigatorError
from navigator.figures import count, duration, number
from navigator.files.saving import load
from navigator.play.autopilot import Autopilot, Flown
from navigator.play.flying import Flying
from navigator.play.gate import for_players
from navigator.play.session import Session
from navigator.players.advice import steps_of
from navigator.travel.fly.encounters import waiting
from navigator.travel.fly.fleet.company import apart, no_launch
from navigator.travel.fly.flights import flight_of
from navigator.travel.fly.pace import soonest_stop
from navigator.travel.words.entries import account_of


def configure(parser: argparse.ArgumentParser) -> None:
    add_course_flags(parser, needs_end=False)
    add = parser.add_argument
    add("--roll", action="append", default=[], metavar="R", help="a roll as thrown; repeat it in the order asked for")
    add("--seed", type=int, metavar="N", help="for the rolls that are not typed")
    add("--for", dest="hours", metavar="HOURS", help="end after so many hours, with the ship under way")
    add("--out", type=Path, metavar="CAMPAIGN", help="write the campaign afterwards; otherwise nothing is written")
    add("--force", action="store_true", help="replace that file if it exists")


def run(args: argparse.Namespace) -> Report:
    hours = _checked(args)
    campaign = load(args.campaign)
    if campaign.settings.audience == "players":
        raise NavigatorError(f"{args.campaign} is a players' file. Ships are flown in the GM's campaign.")
    active = campaign.settings.active_ship
    take_ship(campaign, args)
    session = Session(Document(campaign, recoverable=False))
    session.random.seed(args.seed)
    flying = Flying(session, as_the_crew=args.players or args.end is None)
    autopilot = Autopilot(flying, args.roll, hours)
    with flying.one_act("Fly"):
        plan = _set_course(flying, autopilot, args) if args.end is not None else None
        end = plan.truth.course.end if plan else _bound_for(flying, asked=args.end is not None)
        autopilot.fly()
    flown = autopilot.flown(end)
    if plan and (quarry := campaign.ships.get(plan.truth.course.quarry)):
        met = flown.status == "ready" and not apart(session.rulebook, campaign, flying.ship, quarry)
        flown = dataclasses.replace(flown, arrived=met)
    report = _report(session, flown, plan, args, unused=len(autopilot.unused))
    if args.out:
        campaign.apply(campaign.edit("", [replace(campaign.settings, active_ship=active)] if active else []))
        write_out(campaign, args)
    return report


def _checked(args: argparse.Namespace) -> float:
    """Gives the hours to fly for."""
    if args.out and args.figures:
        raise NavigatorError("--set is a what-if and is never saved, so it does not go with --out.")
    if args.out:
        check_out(args)
    if args.end is None and (args.start is not None or args.via or args.avoid or args.launch or args.land):
        raise NavigatorError("Give --to, to say where that route ends. Without it the ship goes on with its trip.")
    hours = math.inf if args.hours is None else read_number(args.hours)
    if hours < 0:
        raise NavigatorError("--for is a number of hours, zero or more.")
    return hours


def _set_course(flying: Flying, autopilot: Autopilot, args: argparse.Namespace) -> Planned | None:
    """None if the time ran out before a ship under way could change course."""
    flight = flight_of(flying.ship)
    if flight and args.start is None and not autopilot.fly_to(soonest_stop(flight)):
        return None
    plan = planned(flying.session.campaign, flying.ship, args)
    if (args.start is not None or args.launch) and plan.start != flying.ship.location:
        flying.place(plan.start)
    if flying.ship.status == "destroyed":
        raise NavigatorError(f"{title_of(flying.ship)} has been destroyed.")
    if why := no_launch(flying.session.rulebook, flying.session.campaign, flying.ship):
        raise NavigatorError(why)
    course = replace(plan.truth.course, start=None)
    flying.take_course(course, steps_of(plan.truth), "gm-only" if plan.gm_only else "unshown")
    return plan


def _bound_for(flying: Flying, *, asked: bool) -> Location | None:
    if not (trip := flying.ship.trip):
        raise NavigatorError(f"{title_of(flying.ship)} is on no trip. Give --to.")
    if asked:
        return None
    return trip.course.end if trip.course else trip.flight.step.end if trip.flight else trip.ahead[-1].end


def _report(session: Session, flown: Flown, plan: Planned | None, args: argparse.Namespace, *, unused: int) -> Report:
    campaign = told = session.campaign
    ship = campaign.ship
    assert ship
    warnings = [plan.secrets] if plan and plan.secrets else []
    warnings += [f"{count(unused, 'typed roll')} went unused."] if unused else []
    if args.players:
        told = for_players(session.rulebook, campaign).campaign
        ship = told.ships.get(ship.id, ship)
    elif met := len(waiting(campaign)):
        warnings.append(f"{count(met, 'encounter is', 'encounters are')} left waiting for the GM.")
    stuck = ship.status == "ready" and not flown.arrived
    state = "has arrived" if flown.arrived else "can go no further" if stuck else f"is {ship.status.replace('-', ' ')}"
    where = name_of(told, ship.location)
    heading = f"{title_of(ship)} {state} at {where}, after {duration(flown.hours)} and {number(flown.fuel)} fuel."
    lines = [_line(told, entry) for entry in flown.entries if entry.id in told.log]
    data = {"arrived": flown.arrived, "status": flown.status, "hours": flown.hours, "fuel": flown.fuel}
    return Report("\n".join([heading, *lines]), data | {"gm_only": bool(plan and plan.gm_only), "at": where}, warnings)


def _line(campaign: Campaign, entry: LogEntry) -> str:
    account = account_of(campaign, campaign.log[entry.id])
    way = " → ".join(filter(None, [account.origin, account.destination]))
    roll = f" (rolled {account.roll})" if account.roll else ""
    return f"  {account.title}: {way}. {account.outcome}{roll}"
