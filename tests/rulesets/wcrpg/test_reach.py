import itertools

import pytest

from navigator.campaign.parts.shapes import Polygon, contains
from navigator.rulesets.wcrpg import RULESET
from tests.rulesets.wcrpg.world import orbit, square, stage, terrain, world


def outline(campaign):
    track = RULESET.reach(campaign, campaign.ship, campaign.ship.location)
    assert track.points[0][1] == pytest.approx(track.points[-1][1])
    return track


@pytest.mark.parametrize("count", ["simple", "real"])
def test_the_outline_holds_the_squares_that_the_fuel_reaches(count):
    options = {"count": count, "fuel_factors": {"moderate": 1.5}}
    campaign = world(terrain("nebula"), start=square(8, 50), fuel=6.0, options=options)
    shape, squares = Polygon(outline(campaign).points), [(x, y) for x in range(0, 40, 3) for y in range(20, 80, 2)]
    assert contains(shape, squares).tolist() == [not stage(campaign, square(*one)).plan.refusal for one in squares]


@pytest.mark.parametrize("method", ["simple", "realistic"])
@pytest.mark.parametrize("fuel", [2.0, 9.0, 30.0])
def test_each_quadrant_ends_where_the_fuel_does(method, fuel):
    campaign = world(model="orbits", start=orbit(2, 2.0), fuel=fuel, options={"method": method})
    points = outline(campaign).points
    arcs = [(a, b) for a, b in itertools.pairwise(points) if abs(a[0] - b[0]) == 90 and a[1]]
    assert arcs
    for (start, radius), (end, _) in arcs:
        quadrant, outward = int(min(start, end) // 90) % 4 + 1, 0.01 if end > start else -0.01
        assert not stage(campaign, orbit(quadrant, radius - outward)).plan.refusal
        assert stage(campaign, orbit(quadrant, radius + outward)).plan.refusal


def test_an_empty_tank_reaches_nowhere():
    campaign = world(fuel=0.0)
    assert RULESET.reach(campaign, campaign.ship, campaign.ship.location) is None
