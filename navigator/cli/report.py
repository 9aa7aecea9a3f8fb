"""A command's answer, as text or as one JSON object."""

import argparse
import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from navigator.campaign.trips import Line
from navigator.travel.passage import Odds, Plan


@dataclass(frozen=True)
class Report:
    text: str
    data: Mapping[str, object]
    warnings: Sequence[str] = ()


def add_json(parser: argparse.ArgumentParser) -> None:
    # With no default, the flag counts before or after a sub-command's name.
    parser.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help="print one JSON object")


def show(report: Report, *, as_json: bool) -> None:
    for warning in report.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    print(json.dumps(report.data, default=float) if as_json else report.text)


def plan_data(plan: Plan) -> dict[str, object]:
    return {"hours": plan.hours, "fuel": plan.fuel, **plan.values}


def odds_data(odds: Odds) -> dict[str, object]:
    return {"success": odds.success, **odds.values}


def lines_text(lines: Iterable[Line]) -> list[str]:
    def text(line: Line) -> str:
        why = "; ".join(filter(None, [line.why.rstrip("."), ("house rule" if line.house else "")]))
        return "  " + ": ".join(filter(None, [line.text, line.value])) + (f" [{why}]" if why else "")

    return list(map(text, lines))
