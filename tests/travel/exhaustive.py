"""Compares route search with trying every route, for any interstellar ruleset.

Each route is priced through the ruleset's own steps, plans and odds, so nothing here shares a line with its `Costs`.
"""

import math
from itertools import combinations, product
from random import Random

import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Lane, Settings, Ship, System
from navigator.campaign.trips import Course, Hop
from navigator.errors import NavigatorError
from navigator.rulesets import rulebook
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.journeys import GOALS, plan_journey, stages_for

# Lower is better.
MEASURES = {
    "time": lambda journey: journey.hours,
    "safety": lambda journey: -journey.success,
    "fuel": lambda journey: journey.fuel,
    "jumps": lambda journey: len(journey.hops),
}


def small_map(ruleset, random, systems=5):
    """Systems s0, s1… at the ruleset's own spacing, with one-way and parallel lanes, and a ship at s0."""
    side = ruleset.spacing * math.sqrt(systems)
    stars = [
        System(
            id=f"s{n}", name=f"S{n}", x=random.uniform(0, side), y=random.uniform(0, side), port=random.random() < 0.6
        )
        for n in range(systems)
    ]
    pairs = [pair for pair in combinations(stars, 2) if random.random() < 2.6 / systems]
    pairs += random.sample(pairs, min(len(pairs), random.randint(0, 1)))
    kinds = ("major", "minor", "minor", "wormhole")
    lanes = [
        Lane(id=f"l{n}", a=a.id, b=b.id, kind=random.choice(kinds), one_way=random.random() < 0.15)
        for n, (a, b) in enumerate(random.sample(pair, 2) for pair in pairs)
    ]
    grid, size = ruleset.grid
    settings = Settings(id="settings", local=ruleset.local, interstellar=ruleset.id, grid=grid, grid_size=size)
    return Campaign(settings, [*stars, *lanes, Ship(id="ship", name="Ship", location=Location(system="s0"))])


def random_course(campaign, random, deep_space=True):
    """To the last system; sometimes by a waypoint, round something, by lanes only, or from or to deep space."""
    *others, last = list(campaign.systems)[1:]
    course = Course(end=Location(system=last), lanes_only=random.random() < 0.3)
    if others and random.random() < 0.25:
        course = replace(course, via=(Location(system=random.choice(others)),))
    if random.random() < 0.25:
        course = replace(course, avoid=(random.choice([*campaign.systems, *campaign.lanes]),))
    if deep_space and not course.lanes_only and (draw := random.random()) < 0.2:
        a, b = random.sample(list(campaign.systems.values()), 2)
        point = Location(point=(0.4 * a.x + 0.6 * b.x, 0.7 * a.y + 0.3 * b.y))
        course = replace(course, start=point) if draw < 0.1 else replace(course, end=point)
    return course


def walks(campaign, start, course, off_lane, most_hops):
    """Every run of hops through the waypoints to the end, those that revisit a system included."""
    stops = [stop.system for stop in (*course.via, course.end)]
    barred = set(course.avoid) - {start.system, *stops}
    hops = [Hop(lane.a, lane.b, lane.id) for lane in campaign.lanes.values()]
    hops += [Hop(lane.b, lane.a, lane.id) for lane in campaign.lanes.values() if not lane.one_way]
    if off_lane and not course.lanes_only:
        origins, targets = {*campaign.systems, start.system}, {*campaign.systems, course.end.system}
        hops += [Hop(a, b) for a, b in product(sorted(origins), sorted(targets)) if a != b]
    hops = [hop for hop in hops if hop.target not in barred and hop.lane not in barred]

    def onward(walk, here, reached):
        for hop in (hop for hop in hops if hop.origin == here):
            if hop.target == stops[-1] and reached == len(stops) - 1:
                yield (*walk, hop)
            if hop.target and len(walk) + 1 < most_hops:
                passed = reached < len(stops) - 1 and hop.target == stops[reached]
                yield from onward((*walk, hop), hop.target, reached + passed)

    return onward((), start.system, 0)


def every_journey(book, campaign, course, acts=("",), most_hops=4):
    """All that the rules allow. `acts` lists the values of `Hop.act`, or is `acts(campaign, hop)` that does."""
    ruleset, start = book.interstellar(campaign), course.start or campaign.ship.location
    ship = replace(campaign.ship, location=start)
    for walk in walks(campaign, start, course, ruleset.off_lane(campaign, ship), most_hops):
        for chosen in product(*(acts(campaign, hop) if callable(acts) else acts for hop in walk)):
            hops = [replace(hop, act=act) for hop, act in zip(walk, chosen, strict=True)]
            try:
                steps = ruleset.steps(campaign, ship, course, start, course.end, hops)
                journey = Itinerary(course, stages_for(book, campaign, ship, steps))
            except NavigatorError:
                continue
            if not journey.refusal:
                yield journey


def assert_best(book, campaign, course, journeys, measures=MEASURES):
    """No journey among these beats search by any goal. Returns whether there was any to compare with."""
    for goal in (goal for goal in GOALS if goal in measures):
        measure = measures[goal]
        best = min(journeys, key=measure, default=None)
        try:
            found = plan_journey(book, campaign, campaign.ship, replace(course, goal=goal))
        except NavigatorError as error:
            assert best is None, f"{goal}: “{error}”, but this will do: {best.hops}"
            continue
        assert not set(course.avoid) & {hop.lane for hop in found.hops}
        if best is not None:
            told = f"{goal}: search has {measure(found)} by {found.hops}; the best is {measure(best)} by {best.hops}"
            assert not found.refusal, f"{told}; {found.refusal}"
            assert measure(found) <= measure(best) or measure(found) == pytest.approx(measure(best), rel=1e-7), told
    return bool(journeys)


def compare(
    ruleset, seed, dress=None, *, choose=None, acts=("",), systems=5, most_hops=4, measures=MEASURES, book=None
):
    """Check all four goals on one random map, and return whether it had a route.

    dress(campaign, random) gives records to add or replace: lanes, regions, the ship, the settings.
    choose(course, random) gives the course with the ruleset's own choices.
    """
    random, book = Random(seed), book or rulebook()
    campaign = small_map(book[ruleset], random, systems)
    if dress:
        campaign.apply(campaign.edit("Dress", put=list(dress(campaign, random))))
    course = random_course(campaign, random)
    course = choose(course, random) if choose else course
    return assert_best(book, campaign, course, list(every_journey(book, campaign, course, acts, most_hops)), measures)
