"""Shockwaves, shields, and the orbits and hops that go with them."""

from random import Random

import pytest
from msgspec.structs import replace

from navigator.campaign.parts.dates import Dates
from navigator.campaign.parts.locations import Orbit
from navigator.campaign.parts.shapes import Circle
from navigator.rulesets.wcrpg.fields import Vessel
from navigator.travel.fly import flights
from navigator.travel.stages.run import Run
from tests.rulesets.wcrpg.world import (
    at,
    change_ship,
    fly,
    offers,
    place,
    rulebook,
    square,
    stage,
    terrain,
    wait,
    world,
)

STURDY = {"shields": 0, "full_shields": 0, "armor": 9000, "full_armor": 9000}
ACE = {"piloting": 200}
HOME = place("home", square=(0.0, 50.0))


def put(campaign, record):
    campaign.apply(campaign.edit("", [record]))


def set_out(campaign, planned, *typed):
    run = Run(planned.passage, Random(0))
    run.finish(map(str, typed))
    campaign.apply(flights.begin(rulebook(), campaign, campaign.ship, planned, run))


def waves(campaign):
    return sum("A shockwave" in line.text for entry in campaign.log.values() for line in entry.truth.lines)


@pytest.mark.parametrize("start", [square(5, 5), at("home"), at("home", "")])
def test_a_shockwave_strikes_a_ship_at_rest_once(start):
    campaign = world(HOME, terrain("nova", erupting=True), start=start, **STURDY)
    armor = wait(campaign, 0).armor
    assert 100 <= 9000 - armor <= 1000
    assert (wait(campaign, 50).armor, waves(campaign)) == (armor, 1)


def test_a_shockwave_strikes_only_the_first_transit():
    campaign = world(terrain("nova", erupting=True), vessel=ACE, **STURDY)
    assert fly(campaign, stage(campaign, square(9, 50)), 50, 10, 2, 2).armor == 9000 - 100 - 40
    assert fly(campaign, stage(campaign, square(0, 50)), 50, 2, 2).armor == 9000 - 140 - 40


def test_a_shockwave_strikes_a_ship_under_way_and_again_if_the_nova_recurs():
    campaign = world(vessel=ACE, **STURDY)
    set_out(campaign, stage(campaign, square(90, 50)), 50)
    wait(campaign, 1)
    for erupting, struck in ((True, 1), (True, 1), (False, 1), (True, 2)):
        put(campaign, terrain("nova", erupting=erupting))
        assert (wait(campaign, 0.1).status, waves(campaign)) == ("under-way", struck)


def test_a_hypernova_destroys_a_ship_under_way_at_its_date():
    campaign = world(terrain("hypernova", erupting=True, dates=Dates(start=1.0)), vessel=ACE)
    planned = stage(campaign, square(72, 50))
    assert [line.text for line in planned.plan.warnings] == ["Secret hypernova erupts"]
    ship = fly(campaign, planned, 50)
    assert (ship.status, ship.trip, ship.location.square, campaign.settings.clock) == ("destroyed", None, (36, 50), 1)
    assert next(iter(campaign.log.values())).told.outcome == "Destroyed"


def test_a_blow_rolled_earlier_goes_through_what_is_left_by_then():
    campaign = world(terrain("dense-dust", shape=Circle((18, 50), 1)), vessel=ACE)
    set_out(campaign, stage(campaign, square(72, 50)), 50, 30)
    change_ship(campaign, shields=5, armor=5, hull=20)
    assert wait(campaign, 2).status == "destroyed"


@pytest.mark.parametrize(("options", "after"), [(None, 200), ({"recharge_hours": None}, 50)])
def test_shields_are_full_after_an_hour_without_damage(options, after):
    campaign = world(options=options, shields=50)
    assert wait(campaign, 0.99).shields == 50
    assert wait(campaign, 0.01).shields == after


@pytest.mark.parametrize(("second", "armor"), [(30, 170), (60, 200)])
def test_shields_recharge_between_hazards_an_hour_apart(second, armor):
    """The ship flies 36 squares an hour."""
    belts = [terrain("dense-dust", str(x), shape=Circle((x, 50), 1)) for x in (10, second)]
    campaign = world(*belts, vessel=ACE, shields=50, full_shields=50)
    assert fly(campaign, stage(campaign, square(62, 50)), 50, 40, 40).armor == armor
    assert wait(campaign, 1).shields == 50


def test_the_odds_count_on_the_recharge():
    """Each belt is 5d10. Only a throw of all tens gets through 49 shields, and it takes two to end the ship."""
    belts = [terrain("dense-dust", str(x), shape=Circle((x, 50), 1)) for x in (10, 90)]
    campaign = world(*belts, vessel=ACE, shields=49, full_shields=49, speed=25.0, armor=0, hull=2)
    odds = stage(campaign, square(95, 50)).odds
    assert (odds.destroyed, odds.damage) == pytest.approx((1e-10, 55), rel=1e-3)


@pytest.mark.parametrize(("up", "left"), [(True, (190, 200)), (False, (200, 190))])
def test_shields_can_be_up_or_down_for_a_landing(up, left):
    campaign = world(HOME, start=at("home"))
    ship = fly(campaign, stage(campaign, at("home", ""), "landing", rules={"shields_up": up}), 44)  # DC 34
    assert (ship.shields, ship.armor) == left


def test_a_stall_cannot_be_waited_out():
    campaign = world(HOME, start=at("home", ""))
    fly(campaign, stage(campaign, at("home"), "launch"), 99)
    clock = campaign.settings.clock
    assert (wait(campaign, 8).status, campaign.settings.clock) == ("stalled", clock)


def test_the_gm_can_shorten_an_orbit_and_a_boost_restores_it():
    campaign = world(HOME, start=at("home"))
    assert "shorten" in offers(campaign)
    assert Vessel.of(fly(campaign, stage(campaign, kind="shorten", rules={"lasts": 6}))).orbit_ends == 6
    assert Vessel.of(fly(campaign, stage(campaign, kind="boost"), 20)).orbit_ends == 27 * 365 * 24


def test_moon_to_moon_is_no_shorter_by_way_of_the_planet():
    moons = [place(id, "moon", parent="home", orbit=Orbit(1, km)) for id, km in (("io", 1e5), ("luna", 8.2e5))]
    campaign = world(HOME, *moons, start=at("io"), vessel=ACE, options={"method": "simple"})
    # Half of 720,000 km in one quadrant, at 100 kps.
    for via in ((), (at("home"),)):
        assert stage(campaign, at("luna"), via=via).plan.hours == pytest.approx(1)
    fly(campaign, stage(campaign, at("home")), 50)
    assert (campaign.settings.clock, stage(campaign, at("luna")).plan.hours) == pytest.approx((0, 1))
    put(campaign, replace(campaign.settings, clock=1.0))
    assert stage(campaign, at("luna")).plan.hours == 0
