"""`navigator fly`: a journey rolled and flown, by the same code as in the window."""

import argparse
import dataclasses
import math
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import LogEntry
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.campaign.trips import Course
from navigator.campaign.typed import read_number
from navigator.cli.campaigns import check_out, write_out
from navigator.cli.courses import Planned, add_course_flags, planned, take_ship, wait_to_depart
from navigator.cli.report import Report
from navigator.cli.wing_names import distinct_names
from navigator.document.document import Document
from navigator.errors import NavigatorError
from navigator.figures import count, duration, number
from navigator.files.saving import load
from navigator.play.autopilot import Autopilot, Flown, ShipFlown
from navigator.play.flying import Flying
from navigator.play.game import Game
from navigator.play.gate import for_players
from navigator.play.session import Session
from navigator.players.advice import steps_of
from navigator.travel.fly.encounters import waiting
from navigator.travel.fly.fleet.company import no_launch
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


@dataclass
class _Fly:
    """The whole flight as one command, which keeps what the report needs."""

    args: argparse.Namespace
    hours: float
    players: Campaign | None
    name: str = "Fly"
    plan: Planned | None = None
    flown: Flown | None = None
    unused: int = 0  # typed rolls

    def run(self, flying: Flying) -> None:
        autopilot = Autopilot(flying, self.args.roll, self.hours)
        asked = self.args.end is not None
        self.plan = _set_course(flying, autopilot, self.args, self.players) if asked else None
        course = self.plan.truth.course if self.plan else _bound_for(flying, asked=asked)
        autopilot.fly()
        self.flown = autopilot.flown(course)
        self.unused = len(autopilot.unused)


def run(args: argparse.Namespace) -> Report:
    hours = _checked(args)
    campaign = load(args.campaign)
    if campaign.settings.audience == "players":
        raise NavigatorError(f"{args.campaign} is a players' file. Ships are flown in the GM's campaign.")
    active = campaign.settings.active_ship
    take_ship(campaign, args)
    players = wait_to_depart(campaign, args)
    session = Session(Document(campaign, recoverable=False))
    session.random.seed(args.seed)
    command = _Fly(args, hours, players)
    done = Game(session, as_the_crew=args.players or args.end is None).do(command)
    assert command.flown
    report = _report(session, command.flown, command.plan, args, unused=command.unused)
    if not (args.players or command.flown.arrived):
        report = dataclasses.replace(report, warnings=[*report.warnings, *done.news])
    # A wing that has lost its leader goes on under another.
    leader = campaign.ships.get(active)
    active = active if leader and leader.status != "destroyed" else ""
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


def _set_course(
    flying: Flying, autopilot: Autopilot, args: argparse.Namespace, players: Campaign | None
) -> Planned | None:
    """None if the time ran out before a ship under way could change course."""
    flight = flight_of(flying.ship)
    if flight and args.start is None and not autopilot.fly_to(soonest_stop(flight)):
        return None
    plan = planned(flying.campaign, flying.ship, args, players)
    if (args.start is not None or args.launch) and plan.start != flying.ship.location:
        flying.place(plan.start)
    if flying.ship.status == "destroyed":
        raise NavigatorError(f"{title_of(flying.ship)} has been destroyed.")
    if why := no_launch(flying.rulebook, flying.campaign, flying.ship):
        raise NavigatorError(why)
    course = replace(plan.truth.course, start=None)
    flying.take_course(course, steps_of(plan.truth), "gm-only" if plan.gm_only else "unshown")
    return plan


def _bound_for(flying: Flying, *, asked: bool) -> Course | None:
    if not (trip := flying.ship.trip):
        raise NavigatorError(f"{title_of(flying.ship)} is on no trip. Give --to.")
    if asked:
        return None
    return trip.course or Course(end=trip.flight.step.end if trip.flight else trip.ahead[-1].end)


def _report(session: Session, flown: Flown, plan: Planned | None, args: argparse.Namespace, *, unused: int) -> Report:
    campaign = told = session.campaign
    warnings = [*filter(None, [plan.secrets]), *plan.notes] if plan else []
    warnings += [f"{count(unused, 'typed roll')} went unused."] if unused else []
    if args.players:
        told = for_players(session.rulebook, campaign).campaign
        # A hidden ship in the wing is no part of what the crew sees happen.
        known = [one._replace(ship=told.ships[one.ship.id]) for one in flown.ships if one.ship.id in told.ships]
        flown = dataclasses.replace(flown, ships=tuple(known) or flown.ships[:1])
    elif met := len(waiting(campaign)):
        warnings.append(f"{count(met, 'encounter is', 'encounters are')} left waiting for the GM.")
    leader = flown.ships[0]
    lines = [_heading(told, one) for one in flown.ships]
    lines += [_line(told, entry, wing=len(flown.ships) > 1) for entry in flown.entries if entry.id in told.log]
    data: dict[str, object] = {"arrived": flown.arrived, "status": flown.status, "hours": flown.hours}
    data |= {"fuel": leader.fuel, "gm_only": bool(plan and plan.gm_only), "at": name_of(told, leader.ship.location)}
    data["ships"] = {
        name: {"arrived": one.arrived, "status": one.ship.status, "hours": one.hours, "fuel": one.fuel}
        for name, one in zip(distinct_names([one.ship for one in flown.ships]), flown.ships, strict=True)
    }
    return Report("\n".join(lines), data, warnings)


def _heading(campaign: Campaign, flown: ShipFlown) -> str:
    ship = flown.ship
    stuck = ship.status == "ready" and not flown.arrived
    state = (
        "has arrived"
        if flown.arrived
        else "has not arrived, and is"
        if stuck
        else f"is {ship.status.replace('-', ' ')}"
    )
    where = name_of(campaign, ship.location)
    return f"{title_of(ship)} {state} at {where}, after {duration(flown.hours)} and {number(flown.fuel)} fuel."


def _line(campaign: Campaign, entry: LogEntry, *, wing: bool) -> str:
    account = account_of(campaign, campaign.log[entry.id])
    way = " → ".join(filter(None, [account.origin, account.destination]))
    roll = f" (rolled {account.roll})" if account.roll else ""
    whose = f"{account.ship}, " if wing and account.ship else ""
    return f"  {whose}{account.title}: {way}. {account.outcome}{roll}"
