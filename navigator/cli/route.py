"""`navigator route`: the best way between named places."""

import argparse

from navigator.cli.courses import add_course_flags, planned, take_ship, wait_to_depart
from navigator.cli.report import Report
from navigator.cli.route_report import route_report
from navigator.files.saving import load
from navigator.homebrew.adoption import newer_preset


def configure(parser: argparse.ArgumentParser) -> None:
    add_course_flags(parser, needs_end=True)


def run(args: argparse.Namespace) -> Report:
    campaign = load(args.campaign)
    ship = take_ship(campaign, args).id
    players = wait_to_depart(campaign, args)
    plan = planned(campaign, campaign.ships[ship], args, players)
    report = route_report(plan.campaign, plan.route, plan.start)
    warnings = [*filter(None, [plan.secrets]), *plan.notes, *report.warnings]
    if newer := newer_preset(campaign.settings):
        warnings.append(f"There is a newer {newer.id} preset, which the window offers. {newer.news}")
    return Report(report.text, {**report.data, "gm_only": plan.gm_only}, warnings)
