"""Holds a journey's endings to the frequencies of seeded flights, each rolled and then flown by the clock."""

import math
from collections import Counter
from random import Random

from msgspec.structs import replace

from navigator.rulesets import rulebook
from navigator.travel.fly import clock, flights
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.stages.run import Run

ENDINGS = ("arrives", "destroyed", "stranded", "astray")


def fly_once(book, campaign, journey, random):
    """The ending and the hours. The campaign is left as it was."""
    edits, began, ahead, id = [], campaign.settings.clock, list(journey.steps), campaign.ship.id

    def apply(edit):
        edits.append(edit)
        campaign.apply(edit)

    ending = None
    while ahead and not ending:
        step, *ahead = ahead
        stage = book[step.ruleset].stage(campaign, campaign.ship, step)
        if stage.plan.refusal:
            ending = "stranded" if "fuel" in stage.plan.refusal else "astray"
            break
        run = Run(stage.passage, random)
        run.finish()
        apply(flights.begin(book, campaign, campaign.ship, stage, run, journey.course, ahead))
        while flights.flight_of(campaign.ship):
            apply(clock.advance(book, campaign, id, 1e8, random, halting=False).edit)
        ship = campaign.ship
        if ship.status != "ready":
            ending = ship.status if ship.status in ENDINGS else "astray"
        elif ahead and ship.location not in (ahead[0].start, step.end):
            ahead = list(plan_journey(book, campaign, replace(ship, trip=None), journey.course).steps)
    aloft = journey.course.end.surface is not None and campaign.ship.location.surface is None
    hours = campaign.settings.clock - began
    for edit in reversed(edits):
        campaign.apply(edit.reversed())
    return ending or ("astray" if aloft else "arrives"), hours


def assert_as_flown(campaign, journey, times, book=None):
    """Within four standard errors, and the half point that a sample is allowed. A certainty has no exception."""
    endings, random = journey.endings, Random(7)
    flown = [fly_once(book or rulebook(), campaign, journey, random) for _ in range(times)]
    found = Counter(ending for ending, _ in flown)
    assert math.isclose(sum(getattr(endings, ending) for ending in ENDINGS), 1)
    for ending in ENDINGS:
        _assert_near(ending, found[ending], times, getattr(endings, ending), 0 if endings.exact else 0.005)
    if hours := [hours for ending, hours in flown if ending == "arrives"]:
        for share in (0.5, 0.9):
            by = endings.hours_by(share) + 1e-6
            expected = sum(chance for hour, chance in endings.arrivals if hour <= by) / endings.arrives
            _assert_near(f"by {by} h", sum(hour <= by for hour in hours), len(hours), min(expected, 1), 0.02)
    return found


def _assert_near(what, found, times, chance, slack):
    allowed = 4 * math.sqrt(chance * (1 - chance) / times) + (1 / times if 0 < chance < 1 else 0) + slack
    assert abs(found / times - chance) <= allowed, f"{what}: {found} of {times}, against {chance:.4f}"
