"""A route as the command line prints it."""

from itertools import groupby
from typing import get_args

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.space.named_routes import route_words
from navigator.campaign.space.whereabouts import name_of
from navigator.campaign.trips import Step
from navigator.cli.report import Report, lines_text, odds_data, plan_data
from navigator.cli.wing_names import distinct_names
from navigator.figures import duration, fuel_used, percent
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.supplies import outlook
from navigator.travel.voyage import Ending
from navigator.travel.words.totals import extent, totals


def route_report(campaign: Campaign, journey: Itinerary, start: Location) -> Report:
    stops = [name_of(campaign, stop) for stop in _stops(journey, start)]
    jumps = len(journey.hops)
    summary = [extent(journey), f"planned at {duration(journey.hours)}"]
    summary += [f"every roll passes {percent(journey.success)}"] if journey.success < 1 else []
    plan_text = ", ".join(filter(None, summary))
    named = route_words(campaign, journey.hops)
    text = [
        f"{stops[0]} → {stops[-1]}, by {named}" if named else " → ".join(stops),
        str(totals(journey)),
        f"{plan_text[0].upper()}{plan_text[1:]}:",
    ]
    stages = []
    for stage in journey.stages:
        origin, target = (name_of(campaign, end) for end in _ends(stage.step))
        where = origin if origin == target else f"{origin} → {target}"
        figures = list(filter(None, [duration(stage.plan.hours), fuel_used(stage.plan.fuel)]))
        figures += [f"{percent(stage.odds.success)} to pass"] if stage.odds.success < 1 else []
        text.append(f"  {stage.title}: {where} ({', '.join(figures)})")
        figured = {"plan": plan_data(stage.plan), "odds": odds_data(stage.odds)}
        stages.append({"title": stage.title, "from": origin, "to": target, **figured})
    plan: dict[str, object] = {"hours": journey.hours, "fuel": journey.fuel}
    odds = _odds_data(journey)
    if len(journey.stages) == 1:  # the ruleset's own figures do not add up over several
        plan = plan_data(journey.stages[0].plan) | plan
        odds = odds_data(journey.stages[0].odds) | odds
    notes = [line.strip() for line in lines_text(journey.notes)]
    ahead = outlook(journey).lines
    text += lines_text([line for line in ahead if line.tone == "plain"])
    notes += [line.strip() for line in lines_text([line for line in ahead if line.tone != "plain"])]
    warnings = [line.strip() for stage in journey.stages for line in lines_text(stage.plan.warnings)]
    data = {"stops": stops, "jumps": jumps, "plan": plan, "odds": odds, "stages": stages, "notes": notes}
    data["ships"] = _ships_data(journey)
    data["summary"] = text[1]
    return Report("\n".join(text), data, list(dict.fromkeys(notes + warnings)))


def _odds_data(journey: Itinerary) -> dict[str, object]:
    endings = journey.endings
    return {
        "success": journey.success,
        "arrives": endings.arrives,
        "destroyed": endings.destroyed,
        "stranded": endings.stranded,
        "astray": endings.astray,
        "ships": _ships_data(journey),
        "exact": endings.exact,
        "expected_damage": endings.damage,
        "likely_hours": endings.likely_hours,
        "nine_in_ten_hours": endings.hours_by(0.9),
    }


def _ships_data(journey: Itinerary) -> dict[str, object]:
    """Each ship's own endings, by its name."""
    company = {ship.id: ship for ship in journey.departure.company} if journey.departure else {}
    endings = journey.endings.ships
    names = distinct_names([company[one.ship] for one in endings])
    return {
        name: {ending: getattr(one, ending) for ending in get_args(Ending)} | {"expected_damage": one.damage}
        for name, one in zip(names, endings, strict=True)
    }


def _ends(step: Step) -> list[Location]:
    """A stage between the stars goes from system to system, wherever in them."""
    return [Location(system=end.system) if step.hops and end.system else end for end in (step.start, step.end)]


def _stops(journey: Itinerary, start: Location) -> list[Location]:
    """The two ends as asked for, and between them each system passed through or, inside one, each waypoint."""
    course = journey.course
    reached = [Location(system=hop.target) if hop.target else step.end for step in journey.steps for hop in step.hops]
    between = reached[:-1] if reached else course.via
    return [stop for stop, _ in groupby([start, *between, course.end])]
