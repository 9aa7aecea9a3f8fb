"""What the commands that make or read a campaign have in common."""

import argparse
from pathlib import Path

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.own_rule import OWN_BETWEEN, OWN_INSIDE
from navigator.cli.report import Report
from navigator.document.backups import write_over
from navigator.errors import NavigatorError
from navigator.figures import count
from navigator.files.saving import explained, proven


def add_out(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", required=True, type=Path, metavar="CAMPAIGN", help="the .starmap file to write")
    parser.add_argument("--force", action="store_true", help="replace the file if it exists, after backing it up")


def check_out(args: argparse.Namespace) -> None:
    if args.out.suffix.lower() != ".starmap":
        raise NavigatorError(f"A campaign's file name ends in .starmap, and {args.out} does not.")
    check_free(args.out, args.force)


def check_free(path: Path, force: bool) -> None:
    """No file of any kind is replaced unasked."""
    with explained(f"write {path}"):
        if path.exists() and not force:
            raise NavigatorError(f"{path} already exists. Add --force to replace it.")


def write_out(campaign: Campaign, args: argparse.Namespace) -> None:
    check_out(args)
    write_over(args.out, proven(campaign))


def summary(campaign: Campaign) -> Report:
    settings = campaign.settings
    counts = {table: len(campaign.tables[table]) for table in ("systems", "lanes", "places", "ships")}
    tally = ", ".join(count(amount, table[:-1]) for table, amount in counts.items())
    own = settings.own_rule.id if settings.own_rule else OWN_BETWEEN
    stellar, local = (own if id in (OWN_BETWEEN, OWN_INSIDE) else id for id in (settings.interstellar, settings.local))
    rules = f"Rules: {stellar} between the stars, {local} inside systems"
    copy = " (players' copy)" if settings.audience == "players" else ""
    data = {"name": settings.name, **counts, "ruleset": stellar, "local_ruleset": local}
    return Report(f"{settings.name}{copy}\n{tally}\n{rules}", data | {"audience": settings.audience})
