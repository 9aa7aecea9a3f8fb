"""`navigator sample`"""

import argparse

from navigator.cli.campaigns import add_out, summary, write_out
from navigator.cli.report import Report
from navigator.document.samples import begun_from_sample
from navigator.files.samples import SAMPLES


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", type=str.lower, choices=SAMPLES)
    add_out(parser)


def run(args: argparse.Namespace) -> Report:
    campaign = begun_from_sample(args.name)
    write_out(campaign, args)
    return summary(campaign)
