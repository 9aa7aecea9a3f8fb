"""`navigator generate`"""

import argparse
import secrets
from pathlib import Path

from navigator.campaign.typed import read_number
from navigator.cli.campaigns import add_out, check_out, summary, write_out
from navigator.cli.report import Report
from navigator.errors import NavigatorError
from navigator.generate.galaxy import MAX_GENERATED, SHAPES, generate_galaxy
from navigator.generate.lore import read_lore
from navigator.rulesets import rulebook


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--systems", required=True, metavar="N", help=f"how many, from 1 to {MAX_GENERATED:,}")
    parser.add_argument("--seed", metavar="S", help="a number or a word that repeats the map (default: a random one)")
    parser.add_argument(
        "--ruleset", default="jumps", metavar="ID", help=f"{', '.join(rulebook().names)}, or a rule file"
    )
    parser.add_argument("--tables", type=Path, metavar="FILE", help="your own copy of the tables that describe worlds")
    parser.add_argument("--shape", default=SHAPES[0], type=str.lower, choices=SHAPES)
    parser.add_argument("--interiors", action="store_true", help="also fill every system with planets")
    add_out(parser)


def run(args: argparse.Namespace) -> Report:
    check_out(args)
    try:
        systems = int(read_number(args.systems, whole=True))
    except NavigatorError as error:
        raise NavigatorError(f"--systems: {error}") from error
    seed = str(secrets.randbelow(1_000_000)) if args.seed is None else args.seed
    campaign = generate_galaxy(
        rulebook(), systems, seed, args.ruleset, args.shape, args.interiors, lore=read_lore(args.tables)
    )
    write_out(campaign, args)
    report = summary(campaign)
    return Report(f"{report.text}\nSeed: {seed}", {**report.data, "seed": seed})
