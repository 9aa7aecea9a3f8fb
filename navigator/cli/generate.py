"""`navigator generate`"""

import argparse
import secrets
from pathlib import Path

from navigator.campaign.naming.names import find
from navigator.campaign.space.indexes import has_interior
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.typed import read_number
from navigator.cli.campaigns import add_out, check_out, summary, write_out
from navigator.cli.report import Report
from navigator.errors import NavigatorError
from navigator.files.checks import check_edit
from navigator.files.saving import load
from navigator.generate.galaxy import MAX_GENERATED, SHAPES, generate_galaxy
from navigator.generate.lore import read_lore
from navigator.generate.replacement import contents_of, replace_interior
from navigator.rulesets import rulebook

_GALAXY_FLAGS = ("systems", "ruleset", "tables", "shape", "interiors")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--systems", metavar="N", help=f"how many, from 1 to {MAX_GENERATED:,}")
    parser.add_argument("--seed", metavar="S", help="a number or a word that repeats the map (default: a random one)")
    parser.add_argument(
        "--ruleset", metavar="ID", help=f"{', '.join(rulebook().names)}, or a rule file (default: jumps)"
    )
    parser.add_argument("--tables", type=Path, metavar="FILE", help="your own copy of the tables that describe worlds")
    parser.add_argument("--shape", type=str.lower, choices=SHAPES)
    parser.add_argument("--interiors", action="store_true", help="also fill every system with planets")
    parser.add_argument("--into", type=Path, metavar="CAMPAIGN", help="instead, build one system of this campaign")
    parser.add_argument("--system", metavar="NAME", help="with --into: the system, which is built from its details")
    parser.add_argument("--replace", action="store_true", help="with --into: replace what is in the system already")
    add_out(parser)


def run(args: argparse.Namespace) -> Report:
    check_out(args)
    return _galaxy(args) if args.into is None and args.system is None and not args.replace else _interior(args)


def _interior(args: argparse.Namespace) -> Report:
    if args.into is None or args.system is None:
        raise NavigatorError("To build one system, give both --into CAMPAIGN and --system NAME.")
    if stray := next((flag for flag in _GALAXY_FLAGS if getattr(args, flag) not in (None, False)), None):
        raise NavigatorError(f"--{stray} is for a new galaxy, and does not go with --into.")
    campaign = load(args.into)
    if campaign.settings.audience == "players":
        raise NavigatorError(f"{args.into} is a players' copy. Only the GM's campaign can have systems built in it.")
    system = campaign.systems[find(campaign, args.system).system]
    if has_interior(campaign, system.id) and not args.replace:
        raise NavigatorError(f"{title_of(system)} has an interior already. Add --replace to build over all of it.")
    campaign.apply(check_edit(campaign, replace_interior(campaign, system.id, args.seed or "", rulebook().schemas)))
    write_out(campaign, args)
    report = summary(campaign)
    return Report(f"{report.text}\nBuilt {title_of(system)}: {contents_of(campaign, system.id)}", report.data)


def _galaxy(args: argparse.Namespace) -> Report:
    if args.systems is None:
        raise NavigatorError("Give --systems N for a new galaxy, or --into CAMPAIGN and --system NAME for one system.")
    try:
        systems = int(read_number(args.systems, whole=True))
    except NavigatorError as error:
        raise NavigatorError(f"--systems: {error}") from error
    seed = str(secrets.randbelow(1_000_000)) if args.seed is None else args.seed
    ruleset = "jumps" if args.ruleset is None else args.ruleset
    campaign = generate_galaxy(
        rulebook(), systems, seed, ruleset, args.shape or SHAPES[0], args.interiors, lore=read_lore(args.tables)
    )
    write_out(campaign, args)
    report = summary(campaign)
    return Report(f"{report.text}\nSeed: {seed}", {**report.data, "seed": seed})
