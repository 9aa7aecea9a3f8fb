"""What the commands that make or read a campaign have in common."""

import argparse
from pathlib import Path

from navigator.campaign.campaign import Campaign
from navigator.cli.report import Report
from navigator.errors import NavigatorError
from navigator.figures import count
from navigator.files.saving import save


def add_out(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", required=True, type=Path, metavar="CAMPAIGN", help="the .starmap file to write")
    parser.add_argument("--force", action="store_true", help="replace the file if it exists")


def check_out(args: argparse.Namespace) -> None:
    if args.out.suffix.lower() != ".starmap":
        raise NavigatorError(f"A campaign's file name ends in .starmap, and {args.out} does not.")
    if args.out.exists() and not args.force:
        raise NavigatorError(f"{args.out} already exists. Add --force to replace it.")


def write_out(campaign: Campaign, args: argparse.Namespace) -> None:
    check_out(args)
    save(campaign, args.out)


def summary(campaign: Campaign) -> Report:
    settings = campaign.settings
    counts = {table: len(campaign.tables[table]) for table in ("systems", "lanes", "places", "ships")}
    tally = ", ".join(count(amount, table[:-1]) for table, amount in counts.items())
    rules = f"Rules: {settings.interstellar} between the stars, {settings.local} inside systems"
    copy = " (players' copy)" if settings.audience == "players" else ""
    data = {"name": settings.name, **counts, "ruleset": settings.interstellar, "local_ruleset": settings.local}
    return Report(f"{settings.name}{copy}\n{tally}\n{rules}", data | {"audience": settings.audience})
