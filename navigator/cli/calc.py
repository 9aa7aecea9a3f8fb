"""`navigator calc`: one trip without a map."""

import argparse
from random import Random

from navigator.cli.flags import add_flags, read_flags
from navigator.cli.report import Report, add_json, lines_text, odds_data, plan_data
from navigator.errors import NavigatorError
from navigator.figures import count, duration, number, percent, worded
from navigator.rulesets import rulebook
from navigator.travel.stages.run import Run


def configure(parser: argparse.ArgumentParser) -> None:
    names = parser.add_subparsers(required=True, metavar="NAME")
    for ruleset in rulebook().rulesets.values():
        for name, schema in ruleset.calculators.items():
            purpose = (schema.__doc__ or ruleset.name).replace("%", "%%")
            one = names.add_parser(name, help=purpose.splitlines()[0], description=schema.__doc__)
            add_flags(one, schema)
            one.add_argument("--roll", action="append", default=[], help="a roll from the table; repeat it in order")
            one.add_argument("--seed", type=int, help="let the program roll whatever was not typed")
            add_json(one)
            one.set_defaults(schema=schema)


def run(args: argparse.Namespace) -> Report:
    passage = read_flags(args, args.schema).passage()
    plan = passage.plan()
    if plan.refusal:
        raise NavigatorError(plan.refusal)
    odds = passage.odds()
    data = {"plan": plan_data(plan), "odds": odds_data(odds)}
    warnings = [line.strip() for line in lines_text(plan.warnings)]
    text = [f"Plan: {duration(plan.hours)}" + (f", {number(plan.fuel)} fuel" if plan.fuel else "")]
    text += lines_text(plan.working or plan.figures)
    text += [f"Odds: {percent(odds.success)} success"]
    text += [f"  {outcome.label}: {percent(outcome.chance)}" for outcome in odds.outcomes]
    text += [f"  Ship destroyed: {percent(odds.destroyed)}"] if odds.destroyed else []
    if args.roll or args.seed is not None:
        rolled = Run(passage, Random(args.seed))
        result = rolled.finish(args.roll)
        shown = [(ask, throw) for ask, throw in rolled.throws if not ask.concealed]
        warnings += [throw.warning for _, throw in shown if throw.warning]
        if unused := args.roll[len(shown) :]:
            warnings.append(f"The rules asked for {count(len(shown), 'roll')}, so {', '.join(unused)} went unused.")
        rolls = [{"for": ask.label, "dice": ask.dice.notation, "roll": throw.text} for ask, throw in shown]
        data["result"] = {"outcome": result.outcome, "hours": result.hours, **result.values, "rolls": rolls}
        text += [f"Result: {worded(result.outcome).lower()}, {duration(result.hours)}"]
        text += [f"  {ask.label} ({ask.dice.notation}): {throw.text}" for ask, throw in shown]
        text += lines_text(result.lines) + [f"  {event.text}" for event in result.events]
    return Report("\n".join(text), data, warnings)
