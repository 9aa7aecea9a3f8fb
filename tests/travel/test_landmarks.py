"""Landmarks steer search on large maps, and must never change its answer, whatever has been edited since."""

from random import Random

import pytest
from msgspec.structs import replace

from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Lane
from navigator.campaign.trips import Course
from navigator.generate.galaxy import generate_galaxy
from navigator.rulesets import rulebook
from navigator.rulesets.jumps.fields import LaneFields
from navigator.travel.plan.routes import network


@pytest.fixture
def hours(monkeypatch):
    """The best route's hours, and its length, which settles a tie. Both are 0 where there is no route."""

    def by_the_best_route(on, a, b, large):
        monkeypatch.setattr(network, "LARGE", large)
        course = Course(start=Location(system=a), end=Location(system=b))
        net = network.Network(rulebook().interstellar(on), on, replace(on.ship, location=course.start), course)
        costs = net.costs("time")
        route = net.shortest(costs) or []
        return costs.floor()[route].sum(), net.legs.length[route].sum()

    return by_the_best_route


@pytest.mark.parametrize("added", [1, 3, 9])
def test_routes_are_as_quick_as_without_them_after_lanes_come_go_and_change(hours, added):
    campaign, random = generate_galaxy(rulebook(), 1500, 2), Random(added)
    ids, lanes = list(campaign.systems), list(campaign.lanes.values())

    for _ in range(2):
        hours(campaign, *random.sample(ids, 2), 0)
    shortcuts = [Lane(id=f"new{n}", a=a, b=b) for n in range(added) for a, b in [random.sample(ids, 2)]]
    slow = [lane for lane in lanes[8:] if lane.rules]
    changed = [LaneFields(hours=0.1).on(lanes[7]), *(replace(lane, rules={}) for lane in slow[: added - 1])]
    campaign.apply(campaign.edit("", [*shortcuts, *changed], slow[-2:]))
    for a, b in [random.sample(ids, 2) for _ in range(25)]:
        assert hours(campaign, a, b, 0) == pytest.approx(hours(campaign.copy(), a, b, 10**9))


def test_routes_are_as_quick_as_without_them_where_lanes_run_one_way(hours):
    campaign, random = generate_galaxy(rulebook(), 1500, 3), Random(1)
    one_way = [replace(lane, one_way=True) for lane in random.sample(list(campaign.lanes.values()), 300)]
    campaign.apply(campaign.edit("", one_way))
    plain, ends = campaign.copy(), [random.sample(list(campaign.systems), 2) for _ in range(40)]
    expected = [hours(plain, a, b, 10**9) for a, b in ends]
    assert sum(taken > 0 for taken, _ in expected) > 20
    assert [hours(campaign, a, b, 0) for a, b in ends] == [pytest.approx(one) for one in expected]
