"""Holds a journey's endings to the frequencies of seeded flights, each flown as `navigator fly` would."""

import math
from collections import Counter
from random import Random

from navigator.play.autopilot import Autopilot
from navigator.play.flying import Flying
from navigator.progress import unwatched
from navigator.rulesets import rulebook

ENDINGS = ("arrives", "destroyed", "stranded", "astray")


def setting_out(campaign, journey, random, book=None):
    """A draft of the campaign in which the active ship has taken the journey, and has yet to roll."""
    flying = Flying(book or rulebook(), campaign, random, as_the_crew=False, progress=unwatched)
    flying.take_course(journey.course, journey.steps, "unshown")
    return flying


def fly_once(book, campaign, journey, random):
    """The campaign is left as it was."""
    autopilot = Autopilot(setting_out(campaign, journey, random, book))
    autopilot.fly()
    return autopilot.flown(journey.course)


def assert_as_flown(campaign, journey, times, book=None):
    """Within four standard errors, and the half point that a sample is allowed. A certainty has no exception."""
    endings, random = journey.endings, Random(7)
    flights = [fly_once(book, campaign, journey, random) for _ in range(times)]
    found = Counter(flight.ending for flight in flights)
    slack = 0 if endings.exact else 0.005
    assert math.isclose(sum(getattr(endings, ending) for ending in ENDINGS), 1)
    for ending in ENDINGS:
        _assert_near(ending, found[ending], times, getattr(endings, ending), slack)
    for place, own in enumerate(endings.ships):
        theirs = Counter(flight.ships[place].ending for flight in flights)
        for ending in ENDINGS:
            _assert_near(f"{own.ship} {ending}", theirs[ending], times, getattr(own, ending), slack)
    if hours := [flight.hours for flight in flights if flight.arrived]:
        inside = sum(stage.plan.hours for stage in journey.stages if stage.step.kind == "transit")
        for share in (0.5, 0.9):
            # Where planets move, a transit's time is taken as the same while it changes by less than a hundredth.
            by = endings.hours_by(share) + 1e-6 + (inside / 100 if campaign.settings.planets_move else 0)
            expected = sum(chance for hour, chance in endings.arrivals if hour <= by) / endings.arrives
            _assert_near(f"by {by} h", sum(hour <= by for hour in hours), len(hours), min(expected, 1), 0.02)
    _assert_shortages(endings, flights)
    return found


def _assert_shortages(endings, flights):
    chances = {(one.ship, one.store): one.chance for one in endings.shortages}
    arrived = [one.ship for flight in flights for one in flight.ships if one.arrived]
    short = Counter((ship.id, store.name) for ship in arrived for store in ship.stores if store.left < 0)
    for key in chances.keys() | short.keys():
        _assert_near(f"{key} runs out", short[key], len(flights), chances.get(key, 0.0), 0.02)


def _assert_near(what, found, times, chance, slack):
    chance = min(max(chance, 0.0), 1.0)
    allowed = 4 * math.sqrt(chance * (1 - chance) / times) + (2 / times if 0 < chance < 1 else 0) + slack
    assert abs(found / times - chance) <= allowed + 1e-9, f"{what}: {found} of {times}, against {chance:.4f}"
