"""`navigator info`"""

import argparse
from pathlib import Path

from navigator.cli.campaigns import summary
from navigator.cli.report import Report
from navigator.files.saving import load


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path)


def run(args: argparse.Namespace) -> Report:
    return summary(load(args.campaign))
