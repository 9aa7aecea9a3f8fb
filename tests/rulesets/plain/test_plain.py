from random import Random

import pytest
from msgspec.structs import replace

from navigator.campaign.parts.locations import Location, Orbit
from navigator.campaign.parts.shapes import Circle
from navigator.errors import NavigatorError
from navigator.rulesets.plain import RULESET
from navigator.rulesets.plain.speed import Options
from navigator.travel.stages.run import Run
from tests.rulesets.wcrpg.world import at, orbit, place, square, step, terrain, world

PLACES = (
    place("home", square=(0.0, 0.0), orbit=Orbit(1, 3.0)),
    place("moon", "moon", parent="home", orbit=Orbit(2, 360_000.0)),
    place("giant", "gas-giant", square=(30.0, 40.0), orbit=Orbit(2, 4.0), no_fuel=True),
)


def stage(campaign, end=None, kind="transit", **fields):
    return RULESET.stage(campaign, campaign.ship, replace(step(campaign, end, kind, **fields), ruleset="plain"))


@pytest.mark.parametrize(
    ("model", "end", "via", "km", "kps"),
    [
        ("nav", at("giant"), (), 500_000, 100),
        ("nav", at("giant"), (square(30, 0),), 700_000, 100),
        ("orbits", at("giant"), (), 5 * 150e6, 40_000),
        ("orbits", orbit(3, 1.0), (), 4 * 150e6, 40_000),
        ("orbits", at("moon"), (), 360_000, 100),
    ],
)
def test_a_transit_is_distance_over_speed_with_no_roll_fuel_or_terrain(model, end, via, km, kps):
    campaign = world(*PLACES, terrain("black-hole", shape=Circle((15, 20), 9)), model=model, start=at("home"))
    planned = stage(campaign, end, via=via)
    result = Run(planned.passage, Random(0)).result
    assert (result.hours, result.fuel, result.stoppable) == (pytest.approx(km / kps / 3600), 0, True)
    assert (planned.plan.hours, planned.plan.refusal, planned.odds.success) == (result.hours, "", 1)
    assert RULESET.tank(campaign, campaign.ship) is None


def test_the_house_values_are_settings():
    campaign = world(*PLACES, model="orbits", start=at("home"))
    campaign.settings = Options(cruise=1, landing_minutes=90).on(campaign.settings)
    assert stage(campaign, at("giant")).plan.hours == pytest.approx(5 * 150e6 / 100 / 3600)
    assert stage(campaign, kind="landing").plan.hours == 1.5


@pytest.mark.parametrize(("kind", "start", "end"), [("launch", "Port", None), ("landing", None, "")])
def test_launch_and_landing_are_offered_and_move_the_ship(kind, start, end):
    campaign = world(*PLACES, start=at("home", start))
    assert [offer.kind for offer in RULESET.offers(campaign, campaign.ship)] == [kind]
    assert Run(stage(campaign, kind=kind).passage, Random(0)).result.end == at("home", end)


def test_refuelling_fills_the_tank_where_there_is_fuel():
    assert stage(world(*PLACES, start=at("home"), fuel=40.0), kind="refuel").plan.fuel == -100
    assert not stage(world(start=Location(system="sol"), fuel=40.0), kind="refuel").plan.refusal
    campaign = world(*PLACES, start=at("giant"), fuel=40.0)
    assert "no fuel" in stage(campaign, kind="refuel").plan.refusal
    assert "no surface" in stage(campaign, kind="landing").plan.refusal


def test_a_system_with_no_inner_map_takes_no_time_to_cross():
    campaign = world(start=Location(system="sol"))
    assert stage(campaign).plan.hours == 0
    assert stage(campaign, square(36, 50)).plan.hours == 1


def test_a_ship_with_no_speed_is_refused():
    with pytest.raises(NavigatorError, match="speed of 0"):
        stage(world(speed=0.0), square(9, 9))
