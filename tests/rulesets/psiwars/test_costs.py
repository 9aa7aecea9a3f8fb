from itertools import accumulate
from random import Random

import pytest

from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_parts import Hazard
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Lane, Region, System
from navigator.campaign.trips import Course
from navigator.generate.galaxy import generate_galaxy
from navigator.rulesets import rulebook
from navigator.rulesets.psiwars.fields import Approach, Chart, Choices, Crew, Current, Options, Storm, SystemPair
from navigator.travel.plan.journeys import GOALS
from navigator.travel.plan.reach import reachable
from tests.rulesets.psiwars.maps import chain, plan
from tests.travel.exhaustive import assert_best, compare, every_journey


def dress(campaign, random):
    systems = list(campaign.systems.values())
    for lane in campaign.lanes.values():
        yield Current(random.choice([0, 0, 2, 4, 7]), random.choice([0, 0, 2])).on(lane)
    yield Approach(random.randint(0, 10)).on(random.choice(systems))
    for n in range(random.randint(0, 2)):
        shape = Circle((random.uniform(0, 50), random.uniform(0, 50)), random.uniform(3, 15))
        yield Storm(random.randint(1, 4)).on(Region(id=f"storm{n}", kind="storm", shape=shape))
    yield Crew(
        navigation=random.choice([9, 12, 16]),
        rating=random.choice([1, 1, 2]),
        burnt=random.choice([0, 0, 1]),
        area_knowledge=random.choice([10, 16]),
        smooth_jump=True,
        smuggler_lanes=(SystemPair(*random.sample(list(campaign.systems), 2)),),
        charts=(Chart(*random.sample(list(campaign.systems), 2), 3),),
    ).on(campaign.ship)
    options = Options(random.random() < 0.25, random.random() < 0.25, refuel_hours=random.choice([24.0, 0.25]))
    yield options.on(campaign.settings)


def choose(course, random):
    return Choices(
        time_taken=random.choice([0, 0, -2, 3]),
        rush=random.choice([0, 0, 4]),
        precision=random.choice([0, 0, 3]),
        complementary=random.random() < 0.3,
        plotted=random.random() < 0.2,
        milk_run=random.random() < 0.2,
    ).on(course)


def acts(campaign, hop):
    port = hop.origin and campaign.systems[hop.origin].port and not Options.of(campaign.settings).ignore_fuel
    return ("", "stop", "refuel") if port else ("", "stop")


@pytest.mark.parametrize("seeds", [range(start, start + 4) for start in range(0, 12, 4)])
def test_search_equals_exhaustive_search(seeds):
    assert sum(compare("psiwars", seed, dress, choose=choose, acts=acts, systems=4, most_hops=3) for seed in seeds)


def best_along_a_chain(seed):
    """Longer routes than a whole map allows, where it all turns on where to drop out and where to refuel."""
    random = Random(seed)
    xs = list(accumulate(random.uniform(5, 45) for _ in range(5)))
    campaign = chain(xs, [0] * 4, ports=random.sample("abcd", 3))
    campaign.apply(campaign.edit("Dress", list(dress(campaign, random))))
    course = choose(Course(end=Location(system="e"), lanes_only=True), random)
    return assert_best(rulebook(), campaign, course, list(every_journey(rulebook(), campaign, course, acts)))


def test_stops_equal_exhaustive_search():
    assert sum(map(best_along_a_chain, range(12)))


def test_one_hard_skip_is_safer_than_two_that_are_nearly_as_hard():
    campaign = chain([0, 100, 50], [5, 5])
    safest = plan(campaign, "c", "safety", lanes_only=False)
    assert ([hop.lane for hop in safest.hops], safest.success) == ([""], pytest.approx(20 / 216))


def test_the_route_doubles_back_through_a_port_when_it_must():
    campaign = chain([0, -10, -20], [0, 0], ports="b", crew=Crew(burnt=1))
    journey = plan(campaign, Location(point=(120.0, 0.0)), lanes_only=False)
    assert [stage.step.kind for stage in journey.stages] == ["skip", "refuel", "skip", "skip"]


def test_a_smuggler_lane_far_off_the_lanes_is_found_on_a_large_map():
    stars = [System(id=f"s{n}", x=float(n % 25 * 3), y=float(n // 25 * 3 + 1)) for n in range(1000)]
    crew = Crew(rating=4, area_knowledge=16, smuggler_lanes=(SystemPair("b", "c"),))
    campaign = chain([0, 3, 69, 72], [0], crew=crew, extra=[*stars, Lane(id="cd", a="c", b="d")])
    assert plan(campaign, "d", "safety", lanes_only=False).success == pytest.approx(160 / 216)


def test_reach():
    campaign = chain([0, 80, 160, 240], [0, 0, 0], ports="c")
    course = Course(end=Location(system="a"), lanes_only=True)
    for hours, systems in [(None, 3), (4.4, 1), (4.5, 2), (37.4, 3), (37.5, 4)]:
        assert reachable(rulebook(), campaign, campaign.ship, course, hours).sum() == systems


@pytest.mark.parametrize("goal", GOALS)
def test_a_generated_galaxy_can_be_crossed(goal):
    campaign = generate_galaxy(rulebook(), 300, 1, "psiwars")
    here = campaign.systems[campaign.ship.location.system]
    farthest = max(campaign.systems.values(), key=lambda one: (one.port, abs(one.x - here.x) + abs(one.y - here.y)))
    journey = plan(campaign, farthest.id, goal, lanes_only=False)
    assert (journey.refusal, journey.hops[-1].target) == ("", farthest.id)


def mined(campaign, random):
    yield from dress(campaign, random)
    xs, ys = zip(*((one.x, one.y) for one in campaign.systems.values()), strict=True)
    for number in range(2):
        centre = random.uniform(min(xs), max(xs)), random.uniform(min(ys), max(ys))
        shape = Circle(centre, (max(xs) - min(xs)) * random.uniform(0.1, 0.4))
        yield Region(id=f"mines{number}", hazard=Hazard(modifier=-random.randint(1, 4)), shape=shape)


def test_a_hazard_counts_for_just_the_skips_that_fly_through_it():
    assert sum(compare("psiwars", seed, mined, choose=choose, acts=acts, systems=4, most_hops=3) for seed in range(6))
