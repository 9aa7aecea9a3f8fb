import math
from random import Random

import pytest

from navigator.campaign.parts.locations import Location
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.rulesets import rulebook
from navigator.travel.plan.reach import reachable
from tests.travel.exhaustive import small_map
from tests.travel.sectors import at, chain, changed, lane, plan, row, sector, three_systems


def reach(campaign, hours, **course):
    reached = reachable(rulebook(), campaign, campaign.ship, Course(end=Location(), **course), hours)
    return "".join(system for system, within in zip(campaign.systems, reached, strict=True) if within)


def test_within_a_time():
    campaign = sector(row("ABCDEF"), *chain("ABCD"), lane("EA", one_way=True))
    assert [reach(campaign, hours) for hours in (0, 1, 2.5, math.inf)] == ["A", "AB", "ABC", "ABCD"]
    assert reach(campaign, 9, avoid=("C",)) == "AB"
    assert reach(campaign, 1, start=at("C")) == "BCD"


def test_on_the_fuel_aboard():
    assert reach(sector(row("ABCD"), *chain("ABCD"), fuel=10), None) == "ABC"


def test_time_counts_stops_for_fuel():
    campaign = sector(row("ABCD"), *chain("ABCD"), fuel=5, dry="A")  # filling up at B takes over four hours
    assert [reach(campaign, hours) for hours in (6, 7, 8)] == ["AB", "ABC", "ABCD"]


def test_crossings_count():
    # Launch 4, transit 2 and jump 5 reach B; transit 10 and jump 5 more reach C.
    assert [reach(three_systems(fuel=fuel), None) for fuel in (10, 11, 25, 26)] == ["A", "AB", "AB", "ABC"]


@pytest.mark.parametrize("ruleset", ["jumps", "psiwars", "ffg", "moo3", "brp"])
@pytest.mark.parametrize("seed", range(4))
def test_it_agrees_with_the_route_finder(ruleset, seed):
    campaign = changed(small_map(rulebook()[ruleset], Random(seed), 7), "ship", fuel=10, tank=10)
    times = {}
    for system in campaign.systems:
        try:
            journey = plan(campaign, Location(system=system))
        except NavigatorError:
            continue
        times |= {} if journey.refusal else {system: journey.hours}
    for hours in times.values():
        assert reach(campaign, hours) == "".join(system for system in times if times[system] <= hours + 1e-9)


@pytest.mark.parametrize("hours", [-1, math.nan])
def test_a_bad_time(hours):
    with pytest.raises(NavigatorError, match="zero or more"):
        reach(sector(row("A")), hours)


def test_past_its_budget_it_goes_by_the_pace_so_far(monkeypatch):
    names = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    campaign = sector(row(names), *chain(names), local="plain", fuel=0, tank=5)  # an hour to fill, an hour to jump
    assert reach(campaign, 41) == names[:21]
    monkeypatch.setattr("navigator.travel.plan.reach.BUDGET", 20)
    assert reach(campaign, 41) == names[:21]
